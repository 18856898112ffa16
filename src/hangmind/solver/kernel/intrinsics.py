# mypy: disable-error-code="no-untyped-call, import-untyped"
"""What Numba lacks: raw pointers, wrapping arithmetic, atomics, vectors and mutual recursion.

Each is a few instructions of portable LLVM, which picks the best ones that the processor has.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import extending, from_dtype, njit, types
from numba.core import cgutils

from hangmind.solver.layout import SearchRecord

Pointer = Any
Vector = Any
Search = Any
"""A `layout.SearchRecord`."""

LANES = 32
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}
"""The kernel has no arrays, allocates nothing and raises nothing, so it needs no runtime."""

_F = TypeVar("_F", bound=Callable[..., Any])
_Emit = Callable[..., Any]

_BIT, _I32, _I64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_I64, LANES)


class _VectorType(types.Type):
    """One whole number for each of `LANES` letters."""


@extending.register_model(_VectorType)
class _VectorModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


INT, FLAG, POINTER = types.int64, types.boolean, types.CPointer(types.int64)
RECORD = from_dtype(np.dtype(SearchRecord))
_LANES = _VectorType("Vector")


def compiled(function: _F) -> _F:
    """Make `function` a part of the kernel. It is compiled into whatever calls it."""
    return extending.register_jitable(**_OPTIONS)(function)


def compile_unit(function: Callable[..., Any], signature: Any) -> Any:
    """Compile `function` by itself, to be called by its address."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    return njit(**options)(function).get_compile_result(signature)


def _instruction(result: Any, *arguments: Any) -> Callable[[_Emit], _Emit]:
    """Turn `emit(builder, *values)` into a function of this signature that kernels can call."""

    def define(emit: _Emit) -> _Emit:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            made = emit(builder, *values)
            return context.get_dummy_value() if result is types.none else made

        typed = result(*arguments), generate
        # Numba reads the number of arguments from the function that types the call.
        typers = lambda _: typed, lambda _, a: typed, lambda _, a, b: typed
        typer = typers[len(arguments)]
        typer.__name__ = emit.__name__
        return cast(_Emit, extending.intrinsic(typer))

    return define


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    shape = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), values)


@_instruction(POINTER, INT)
def at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _I64.as_pointer())


@_instruction(types.CPointer(types.int32), INT)
def at_32_bits(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _I32.as_pointer())


@_instruction(types.CPointer(types.float64), INT)
def at_floats(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, ir.DoubleType().as_pointer())


@_instruction(POINTER, POINTER, INT)
def past(builder: Any, pointer: Any, count: Any) -> Any:
    return builder.gep(pointer, [count])


@_instruction(INT, INT)
def bit_count(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_instruction(INT, INT)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, _BIT(0))


@_instruction(INT, INT)
def highest_bit(builder: Any, bits: Any) -> Any:
    return builder.sub(_I64(63), builder.ctlz(bits, _BIT(0)))


# Numba tells LLVM that `+`, `-` and `*` never overflow. Hashes and masks of 64 bits need these.


@_instruction(INT, INT, INT)
def wrapping_add(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right)


@_instruction(INT, INT, INT)
def wrapping_sub(builder: Any, left: Any, right: Any) -> Any:
    return builder.sub(left, right)


@_instruction(INT, INT, INT)
def wrapping_mul(builder: Any, left: Any, right: Any) -> Any:
    return builder.mul(left, right)


@_instruction(INT, INT)
def without_lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.and_(bits, builder.sub(bits, _I64(1)))


@_instruction(INT, POINTER)
def atomic_load(builder: Any, pointer: Any) -> Any:
    return builder.load_atomic(pointer, "monotonic", 8)


@_instruction(INT, POINTER, INT)
def atomic_swap(builder: Any, pointer: Any, value: Any) -> Any:
    return builder.atomic_rmw("xchg", pointer, value, "acquire")


@_instruction(types.none, POINTER, INT)
def atomic_store(builder: Any, pointer: Any, value: Any) -> None:
    builder.store_atomic(value, pointer, "release", 8)


@_instruction(types.none, POINTER)
def prefetch(builder: Any, pointer: Any) -> None:
    for_writing, keep, data = _I32(1), _I32(3), _I32(1)
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, for_writing, keep, data)


@_instruction(INT)
def release_gil(builder: Any) -> Any:
    """Returns the thread's state, for `acquire_gil`."""
    return _call(builder, "PyEval_SaveThread", _I64)


@_instruction(types.none, INT)
def acquire_gil(builder: Any, thread_state: Any) -> None:
    _call(builder, "PyEval_RestoreThread", ir.VoidType(), thread_state)


@_instruction(INT, INT)
def call_python(builder: Any, function: Any) -> Any:
    """Call the object at this address. Not 0 if its result is true, or if it raises."""
    result = _call(builder, "PyObject_CallNoArgs", _I64, function)
    truth = cgutils.alloca_once_value(builder, _I32(1))
    with builder.if_then(builder.icmp_unsigned("!=", result, _I64(0))):
        builder.store(_call(builder, "PyObject_IsTrue", _I32, result), truth)
        _call(builder, "Py_DecRef", ir.VoidType(), result)
    return builder.zext(builder.load(truth), _I64)


@_instruction(_LANES, POINTER)
def load(builder: Any, pointer: Any) -> Any:
    return builder.load(builder.bitcast(pointer, _VECTOR.as_pointer()), align=8)


@_instruction(types.none, POINTER, _LANES)
def store(builder: Any, pointer: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(pointer, _VECTOR.as_pointer()), align=8)


def _repeat(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), value, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, LANES)(None))


@_instruction(_LANES, INT)
def repeated(builder: Any, value: Any) -> Any:
    return _repeat(builder, value)


@_instruction(_LANES, _LANES, _LANES)
def added(builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right)


@_instruction(_LANES, _LANES, _LANES)
def smaller(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_signed("<", left, right), left, right)


@_instruction(_LANES, _LANES, INT)
def overlaps(builder: Any, vector: Any, bits: Any) -> Any:
    """How many of `bits` each lane has."""
    common = builder.and_(vector, _repeat(builder, bits))
    return _call(builder, f"llvm.ctpop.v{LANES}i64", _VECTOR, common)


@_instruction(_LANES, _LANES, INT)
def only(builder: Any, vector: Any, mask: Any) -> Any:
    """The lanes that the low bits of `mask` pick, and zeros elsewhere."""
    picked = builder.bitcast(builder.trunc(mask, ir.IntType(LANES)), ir.VectorType(_BIT, LANES))
    return builder.select(picked, vector, _VECTOR(None))


@_instruction(INT, _LANES, INT)
def above(builder: Any, vector: Any, bound: Any) -> Any:
    """A mask of the lanes that are greater than `bound`."""
    greater = builder.icmp_signed(">", vector, _repeat(builder, bound))
    return builder.zext(builder.bitcast(greater, ir.IntType(LANES)), _I64)


@_instruction(_LANES, _LANES, INT)
def ranked(builder: Any, counts: Any, first: Any) -> Any:
    """`64 * count + 63 - letter` in each lane, where the letters are numbered from `first`."""
    tie_breaks = builder.sub(_VECTOR([63 - lane for lane in range(LANES)]), _repeat(builder, first))
    return builder.add(builder.shl(counts, _VECTOR([6] * LANES)), tie_breaks)


@_instruction(INT, _LANES)
def largest(builder: Any, vector: Any) -> Any:
    """The largest lane. All must fit in 31 bits, which every processor compares quickly."""
    narrow = builder.trunc(vector, ir.VectorType(_I32, LANES))
    return builder.zext(_call(builder, f"llvm.vector.reduce.smax.v{LANES}i32", _I32, narrow), _I64)


@_instruction(INT, _LANES)
def largest_wide(builder: Any, vector: Any) -> Any:
    return _call(builder, f"llvm.vector.reduce.smax.v{LANES}i64", _I64, vector)


def named(kind: type, *members: Any) -> Any:
    """Numba's type for a NamedTuple whose members have these types."""
    return types.BaseTuple.from_types(members, kind)


def address_of(function: Callable[..., Any], signature: Any) -> _Emit:
    """A kernel function that returns the address of `function`."""

    def address(context: Any, builder: Any, *_: Any) -> Any:
        unit = compile_unit(function, signature)
        context.add_linking_libs([unit.library])
        return builder.ptrtoint(context.declare_function(builder.module, unit.fndesc), _I64)

    return cast(_Emit, extending.intrinsic(lambda _: (INT(), address)))


def caller(signature: Any) -> _Emit:
    """A kernel function `call(address, arguments)`, for functions of this signature."""
    shape = signature.return_type, signature.args

    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention = context.call_conv
        target = builder.inttoptr(values[0], convention.get_function_type(*shape).as_pointer())
        arguments = cgutils.unpack_tuple(builder, values[1])
        return convention.call_function(builder, target, *shape, arguments)[1]

    calling = signature.return_type(INT, types.Tuple(signature.args))
    return cast(_Emit, extending.intrinsic(lambda _, address, arguments: (calling, call)))
