"""Hands the rules to numba, from outside: they are not changed, and there is no second copy."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any

from numba import njit, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from caravan import rules
from caravan.batch.records import numbers_in
from caravan.logbook.records import EVENTS
from caravan.rules.camp import tell_day
from caravan.rules.dice import splitmix
from caravan.rules.state import moved, tell, tell_die
from caravan.rules.summary import FIGURES, Summary

# The rules allocate nothing, so they need no reference counting; and no divisor of theirs can be 0.
OPTIONS = {"_nrt": False, "boundscheck": True, "error_model": "numpy", "no_rewrites": True}

# Inlining what runs most days doubles the speed. Inlining these too would only slow the compile.
RARE = frozenset(
    (
        *("repack", "muster", "shed_load", "abandon_vehicles", "restock", "forage", "can_feast"),
        *("lose_members", "injure", "start_recovery", "tend_injured", "tend_animals"),
        *("change_morale", "move_morale", "face_unrest", "desert", "apply_change", "hold_events"),
        *("days_by_way", "fight"),
    )
)


def rule_functions() -> Iterator[Callable[..., Any]]:
    for found in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}."):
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


def _jit(body: Callable[..., Any], *, inline: bool) -> Any:
    return njit(body, forceinline=inline, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)


def _compile(rule: Callable[..., Any], body: Callable[..., Any]) -> None:
    """Like `register_jitable`, which would compile a rule again for each kind of caller."""
    compiled = _jit(body, inline=rule.__name__ not in RARE)

    class Call(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, keywords: Any) -> Any:
            plain = tuple(map(types.unliteral, args))
            return types.Dispatcher(compiled).get_call_type(self.context, plain, keywords)

        def get_impl_key(self, call: Any) -> Any:
            return compiled.get_overload(call.args)

    infer_global(rule)(Call)


def _unsigned(hash: Callable[[int, int], int]) -> Callable[[int, int], Any]:
    """The hash works on unsigned numbers, as its masks make them in Python."""
    compiled = _jit(hash, inline=True)
    return lambda seed, index: types.int64(compiled(types.uint64(seed), types.uint64(index)))


def teach_numba() -> None:
    """Events and the listener become nothing, and a summary becomes a row of floats."""
    silent = (tell, moved, tell_day, *EVENTS.values())
    for function in silent:
        _stand_in(function, types.none, _nothing)
    _stand_in(Summary, types.UniTuple(types.float64, len(FIGURES)), _floats)
    _stand_in(tell_die, types.int64, _last_argument)
    for rule in rule_functions():
        if rule not in (*silent, tell_die):
            _compile(rule, _unsigned(rule) if rule is splitmix else rule)
