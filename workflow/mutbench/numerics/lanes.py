"""A SIMD vector of 16 float32 lanes, for numba's kernels.

Numba does not keep vectors in registers across the short loops of a sparse or narrow product, so the type is
spelled out here. LLVM splits it on processors with narrower registers.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.cpu import CPUContext
from numba.core.datamodel import DataModelManager
from numba.core.errors import TypingError
from numba.core.typing import Context as TypingContext
from numba.core.typing import Signature
from numba.extending import lower_builtin, models, register_model, type_callable

from mutbench.numerics.arrays import Array

LANES = 16
TILE = 4

# Numba's annotations count the typing context among the arguments that a caller passes.
intrinsic: Any = extending.intrinsic
Vectors: TypeAlias = Any
"""One vector, or a pointer to some. They exist only in compiled code."""
Values: TypeAlias = Sequence[ir.Value]
Lowered: TypeAlias = tuple[Signature, Callable[..., ir.Value]]

_LLVM_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: DataModelManager, vector: _Vector):
        super().__init__(manager, vector, _LLVM_VECTOR)


_VECTOR = _Vector("LaneVector")


def _define(operation: Callable[..., object], instruction: str) -> None:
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
def each(_: TypingContext, value: types.Type) -> Lowered:
    """Put the same value in every lane."""

    def build(context: CPUContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        first = builder.insert_element(_LLVM_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _VECTOR(types.float32), build


@intrinsic
def rounded_product(_: TypingContext, a: _Vector, b: _Vector) -> Lowered:
    """Multiply. Unlike `a * b`, it is never fused with a sum, so the result is the same on every processor."""
    return _VECTOR(a, b), lambda context, builder, signature, args: builder.fmul(*args)


@intrinsic
def if_above(_: TypingContext, a: _Vector, b: _Vector, then: _Vector, otherwise: _Vector) -> Lowered:
    """Take each lane from `then` where `a > b`, and from `otherwise` elsewhere."""
    signature = _VECTOR(a, b, then, otherwise)
    return signature, lambda _, builder, __, args: builder.select(builder.fcmp_ordered(">", *args[:2]), *args[2:])


@intrinsic
def vectors(_: TypingContext, array: types.Array) -> Lowered:
    """View an array from `lane_array` as a flat sequence of vectors. Any other array is refused."""
    if not (isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"):
        raise TypingError(f"Vectors need a C-contiguous float32 array, not {array}.")

    def build(context: CPUContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        view, whole = context.make_array(array)(context, builder, args[0]), cgutils.intp_t
        misplaced = builder.urem(builder.ptrtoint(view.data, whole), whole(4 * LANES))
        ragged = builder.urem(view.nitems, whole(LANES))
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, builder.or_(misplaced, ragged))):
            context.call_conv.return_user_exc(builder, ValueError, ("Vectors need an array from lane_array.",))
        return builder.bitcast(view.data, _LLVM_VECTOR.as_pointer())

    return types.CPointer(_VECTOR)(array), build


@intrinsic
def registers(_: TypingContext, rows: types.UniTuple) -> Lowered:
    """Reserve `TILE` vectors on the stack for each item of the tuple `rows`; the compiler moves them to registers."""
    signature = types.CPointer(_VECTOR)(rows)
    return signature, lambda _, builder, __, args: cgutils.alloca_once(builder, _LLVM_VECTOR, size=TILE * len(rows))


def lane_array(*shape: int) -> Array:
    """Zeros of `shape` by lanes, aligned as vector loads require."""
    size = int(np.prod(shape)) * LANES
    padded = np.zeros(size + LANES, np.float32)
    skipped = -padded.ctypes.data // padded.itemsize % LANES
    return padded[skipped : skipped + size].reshape(*shape, LANES)
