"""Hands the rules to numba, from outside: they are not changed, and there is no second copy."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from caravan import rules
from caravan.batch.pipeline import call_rule, compile_rule
from caravan.batch.records import numbers_in
from caravan.logbook.records import EVENTS
from caravan.rules.dice import splitmix
from caravan.rules.listener import ONLY_TOLD
from caravan.rules.state import tell_die
from caravan.rules.summary import FIGURES, Summary

# Inlining what runs most days doubles the speed. Inlining these too would only slow the compile.
_RARE = """
    repack muster shed_load abandon_vehicles restock forage can_feast lose_members injure
    start_recovery tend_injured tend_animals change_morale move_morale face_unrest desert
    apply_change hold_events_at days_by_way fight form_up heed can_halt follow_steps read_slowly
    breakfasts_before spend_day_halted lose_animals work_out whole size_up suffer_mishap blame
    embark
"""
RARE = frozenset(_RARE.split())


def rule_functions() -> Iterator[Callable[..., Any]]:
    for found in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        for _, rule in inspect.getmembers(importlib.import_module(found.name), inspect.isfunction):
            if rule.__module__ == found.name:
                yield rule


def _stand_in(function: Any, result: Any, lower: Callable[..., Any]) -> None:
    """In compiled code, a call of `function` has this type and is lowered like this."""
    parameters = inspect.signature(function)

    class Call(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, keywords: Any) -> Any:
            in_order = parameters.bind(*args, **keywords).args
            return signature(result, *in_order).replace(pysig=parameters)

    infer_global(function)(Call)
    lower_builtin(function, types.VarArg(types.Any))(lower)


def _nothing(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return context.get_dummy_value()


def _last_argument(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return args[-1]


def _floats(context: Any, builder: Any, call: Any, args: Any) -> Any:
    floats = []
    for value, kind in zip(args, call.args, strict=True):
        for part, of in numbers_in(context, builder, value, kind):
            number = types.int64 if isinstance(of, types.IntEnumMember) else of
            floats.append(context.cast(builder, part, number, types.float64))
    return context.make_tuple(builder, call.return_type, floats)


def _compile(rule: Callable[..., Any]) -> None:
    """Once, whoever calls it: so a literal is passed as a plain number."""
    inline = rule.__name__ not in RARE

    def compiled(args: Any) -> Any:
        if rule is splitmix:  # which works on unsigned numbers, as its masks make them in Python
            return compile_rule(rule, (types.uint64, types.uint64), inline)
        return compile_rule(rule, tuple(map(types.unliteral, args)), inline)

    class Call(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, keywords: Any) -> Any:
            call = compiled(args).signature
            return call.replace(return_type=types.int64) if rule is splitmix else call

    def lower(context: Any, builder: Any, call: Any, args: Any) -> Any:
        return call_rule(context, builder, compiled(call.args), args)

    infer_global(rule)(Call)
    lower_builtin(rule, types.VarArg(types.Any))(lower)


def teach_numba() -> None:
    """Events and the listener become nothing, and a summary becomes a row of floats."""
    functions = list(rule_functions())
    silent = (*ONLY_TOLD, *EVENTS.values())
    for function in silent:
        if function.__annotations__.get("return") is bool:
            _stand_in(function, types.boolean, lambda *_: cgutils.false_bit)
        else:
            _stand_in(function, types.none, _nothing)
    _stand_in(Summary, types.UniTuple(types.float64, len(FIGURES)), _floats)
    _stand_in(tell_die, types.int64, _last_argument)
    for rule in functions:
        if rule not in (*silent, tell_die):
            _compile(rule)
