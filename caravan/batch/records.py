"""Teaches numba to read a packed block as the attrs object that it came from.

A record or a sequence is one pointer. numba's own arrays are seven words each, and passing a world
of them to every rule makes the compile several times as long.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from caravan.batch.layout import WORD, Rows, fields_of, is_record
from caravan.rules.state import State

_I64 = ir.IntType(64)
_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.none}


class Packed(types.Type):  # type: ignore[misc]
    """A pointer to a record, or to the place of a sequence."""

    def __init__(self, kind: Any, *, changing: bool) -> None:
        self.kind, self.changing = kind, changing
        super().__init__(f"{'changing ' * changing}{kind.__name__}")


register_model(Packed)(models.OpaqueModel)


def _type_of(kind: Any, holder: Packed) -> Any:
    if isinstance(kind, Rows) or is_record(kind):
        return Packed(kind, changing=holder.changing)
    return _NUMBERS[kind] if kind in _NUMBERS else types.IntEnumMember(kind, types.int64)


def _at(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(
        pointer, [_I64(offset) if isinstance(offset, int) else offset], inbounds=True
    )


def _load(builder: Any, pointer: Any, stored: Any, *, changing: bool) -> Any:
    value = builder.load(builder.bitcast(pointer, stored.as_pointer()))
    if not changing:  # so that a store to the state does not make LLVM read the world again
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _read(context: Any, builder: Any, pointer: Any, kind: Any, holder: Packed) -> Any:
    if kind is None:
        return context.get_dummy_value()
    if isinstance(kind, Rows) or is_record(kind):
        return pointer
    if isinstance(holder.kind, Rows) and holder.kind.narrow:
        return builder.sext(_load(builder, pointer, ir.IntType(32), changing=False), _I64)
    stored = ir.DoubleType() if kind is float else _I64
    value = _load(builder, pointer, stored, changing=holder.changing)
    return builder.icmp_signed("!=", value, _I64(0)) if kind is bool else value


def _write(context: Any, builder: Any, pointer: Any, kind: Any, value: Any, given: Any) -> None:
    if isinstance(given, types.Float) and kind is not float:
        raise errors.TypingError("A float would be cut short here, and not in Python.")
    value = context.cast(builder, value, given, types.float64 if kind is float else types.int64)
    builder.store(value, builder.bitcast(pointer, value.type.as_pointer()))


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Packed

    def generic_resolve(self, record: Packed, name: str) -> Any:
        return _type_of(fields_of(record.kind)[name][0], record)


@lower_getattr_generic(Packed)  # type: ignore[untyped-decorator]
def _get_field(context: Any, builder: Any, record: Packed, pointer: Any, name: str) -> Any:
    kind, offset = fields_of(record.kind)[name]
    return _read(context, builder, _at(builder, pointer, offset), kind, record)


@lower_setattr_generic(Packed)  # type: ignore[untyped-decorator]
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, offset = fields_of(signature.args[0].kind)[name]
    _write(context, builder, _at(builder, args[0], offset), kind, args[1], signature.args[1])


@type_callable(len)  # type: ignore[untyped-decorator]
def _type_len(context: Any) -> Any:
    return lambda rows: types.int64 if isinstance(rows, Packed) else None


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_get_row(context: Any) -> Any:
    return lambda rows, index: _type_of(rows.kind.kind, rows) if isinstance(rows, Packed) else None


@type_callable(operator.setitem)  # type: ignore[untyped-decorator]
def _type_set_row(context: Any) -> Any:
    return lambda rows, index, value: types.none if isinstance(rows, Packed) else None


@lower_builtin(len, Packed)  # type: ignore[untyped-decorator]
def _count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    if fixed := signature.args[0].kind.fixed:
        return _I64(fixed)
    return _load(builder, _at(builder, args[0], WORD), _I64, changing=False)


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Every index is checked: a bug in a rule raises, and reads no stray memory."""
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    outside = builder.icmp_unsigned(">=", index, _count(context, builder, signature, args))
    with cgutils.if_unlikely(builder, outside):
        context.call_conv.return_user_exc(builder, IndexError)
    rows = signature.args[0].kind
    first = (
        args[0]
        if rows.fixed
        else _at(builder, args[0], _load(builder, args[0], _I64, changing=False))
    )
    return _at(builder, first, builder.mul(index, _I64(rows.stride)))


@lower_builtin(operator.getitem, Packed, types.Any)  # type: ignore[untyped-decorator]
def _get_row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    rows = signature.args[0]
    return _read(context, builder, _row(context, builder, signature, args), rows.kind.kind, rows)


@lower_builtin(operator.setitem, Packed, types.Any, types.Any)  # type: ignore[untyped-decorator]
def _set_row(context: Any, builder: Any, signature: Any, args: Any) -> None:
    pointer = _row(context, builder, signature, args)
    _write(context, builder, pointer, signature.args[0].kind.kind, args[2], signature.args[2])


def numbers_in(context: Any, builder: Any, value: Any, kind: Any) -> list[tuple[Any, Any]]:
    """Each field of a flat record with its type, or else the one number."""
    if not isinstance(kind, Packed):
        return [(value, kind)]
    return [
        (_read(context, builder, _at(builder, value, offset), of, kind), _type_of(of, kind))
        for of, offset in fields_of(kind.kind).values()
    ]


def viewer(record: type) -> Any:
    """A compiled function that sees an array's bytes as a record of this class."""

    def view(context: Any, block: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            data = context.make_array(block)(context, builder, args[0]).data
            return builder.bitcast(data, cgutils.voidptr_t)

        return Packed(record, changing=record is State)(block), lower

    return intrinsic(view)


@intrinsic  # type: ignore[untyped-decorator]
def copy_block(context: Any, target: Any, source: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to, of = (context.make_array(signature.args[n])(context, builder, args[n]) for n in (0, 1))
        cgutils.raw_memcpy(builder, to.data, of.data, of.nitems, of.itemsize)

    return types.none(target, source), lower
