import numpy as np
import pytest
from numba import njit
from numba.core.errors import TypingError

from mutbench.numerics.lanes import LANES, each, lane_array, vectors


@njit
def fill_first(array):
    vectors(array)[0] = each(1)


def test_vectors_are_the_last_axis():
    fill_first(array := lane_array(2))
    assert array.sum(axis=1).tolist() == [LANES, 0]


@pytest.mark.parametrize("array", [lane_array(2).astype(float), lane_array(2).T, lane_array(4)[::2]])
def test_another_type_or_layout_does_not_compile(array):
    with pytest.raises(TypingError, match="C-contiguous float32"):
        fill_first(array)


@pytest.mark.parametrize("part", [slice(1, LANES + 1), slice(LANES - 1)], ids=["misaligned", "ragged"])
def test_an_array_that_is_not_whole_aligned_vectors_is_refused(part):
    array = lane_array(2)
    with pytest.raises(ValueError, match="lane_array"):
        fill_first(array.ravel()[part])
    assert not np.any(array)
