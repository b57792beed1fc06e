"""A SIMD vector of 16 float32 lanes, for numba's kernels.

Numba does not keep vectors in registers across the short loops of a sparse or narrow product, so the type is
spelled out here. LLVM splits it on processors with narrower registers.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from mutbench.numerics.arrays import Array

LANES = 16
TILE = 4

# Numba's annotations count the typing context among the arguments that a caller passes.
intrinsic: Any = extending.intrinsic

_LLVM_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector):
        super().__init__(manager, vector, _LLVM_VECTOR)


_VECTOR = _Vector("LaneVector")


def _define(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _VECTOR if a == b == _VECTOR else None)
    lower_builtin(operation, _VECTOR, _VECTOR)(
        lambda _, builder, __, args: getattr(builder, instruction)(*args, flags=("contract",))
    )


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@intrinsic
def each(_: Any, value: Any) -> Any:
    """The same value in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_LLVM_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _VECTOR(types.float32), build


@intrinsic
def rounded_product(_: Any, a: Any, b: Any) -> Any:
    """Unlike `a * b`, never fused with a sum, so the result is the same on every processor."""
    return _VECTOR(a, b), lambda context, builder, signature, args: builder.fmul(*args)


@intrinsic
def if_above(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[2], args[3])

    return _VECTOR(a, b, then, otherwise), build


@intrinsic
def vectors(_: Any, array: Any) -> Any:
    """An array from `lane_array`, as a flat sequence of vectors."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        return builder.bitcast(data, _LLVM_VECTOR.as_pointer())

    return types.CPointer(_VECTOR)(array), build


@intrinsic
def registers(_: Any, rows: Any) -> Any:
    """`TILE` vectors on the stack for each item of the tuple `rows`, which the compiler moves to registers."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once(builder, _LLVM_VECTOR, size=TILE * len(rows))

    return types.CPointer(_VECTOR)(rows), build


def lane_array(*shape: int) -> Array:
    """Zeros of `shape` by lanes, aligned as vector loads require."""
    size = int(np.prod(shape)) * LANES
    padded = np.zeros(size + LANES, np.float32)
    skipped = -padded.ctypes.data // padded.itemsize % LANES
    return padded[skipped : skipped + size].reshape(*shape, LANES)
