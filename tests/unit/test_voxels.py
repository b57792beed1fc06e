"""All masks here are simulated."""

import sys

import nibabel
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from mutbench import read_cohort
from mutbench.clustering.consensus import find_consensus
from mutbench.clustering.kmeans import KMeansClusterer
from mutbench.errors import InputError, NotEnoughData
from mutbench.io.formats.nifti import read_masks
from mutbench.representations.hocus import HOCUS

SHAPE = (12, 9, 7)
AFFINE = np.diag([-1.0, 2, 3, 1])
SIDES = np.arange(40) % 2
MASKS = np.random.default_rng(0).random((40, *SHAPE)) < np.where(
    SIDES[:, None, None, None] == (np.indices(SHAPE)[0] < 5), 0.75, 0.01
)


def write(path, mask, affine=AFFINE):
    nibabel.save(nibabel.Nifti1Image(3 * mask.astype(np.uint8), affine), path)


@pytest.fixture
def folder(tmp_path):
    for number, mask in enumerate(MASKS):
        write(tmp_path / f"P.{number:02d}.nii{'.gz' * (number % 2)}", mask)
    return tmp_path


def test_columns_locate_the_frequent_voxels_and_volumes_stay_whole(folder):
    table = read_masks(folder)
    assert list(table.index) == [f"P.{number:02d}" for number in range(40)]
    x, y, z = np.unravel_index(table.columns, table.attrs["shape"])
    np.testing.assert_array_equal((x, y, z), np.nonzero(MASKS.sum(axis=0) >= 15))
    np.testing.assert_array_equal(table, MASKS[:, x, y, z])
    assert table.attrs["voxel_size"] == [1, 2, 3]
    np.testing.assert_allclose(list(table.attrs["volumes"].values()), 6 * MASKS.sum(axis=(1, 2, 3)))


def test_volumes_follow_their_masks_to_the_cohorts_patients(folder, tmp_path_factory):
    for name, mask in zip(["TCGA-AA-0001-01", "TCGA-AA-0001-02"], MASKS, strict=False):
        write(folder / f"{name}.nii", mask)
    calls = tmp_path_factory.mktemp("calls") / "calls.tsv"
    calls.write_text("sample\tgene\np.03\tTP53\nTCGA-AA-0001\tKRAS\n")
    masks = read_cohort(calls, voxels=folder).layers["voxels"]
    volumes = masks.attrs["volumes"]
    assert set(volumes) == set(masks.index)
    assert [volumes["p.03"], volumes["TCGA-AA-0001"]] == pytest.approx([6 * MASKS[3].sum(), 6 * MASKS[0].sum()])


def test_hocus_separates_left_from_right(folder):
    clusterer = KMeansClusterer(HOCUS(layer="voxels").to_cluster(read_masks(folder)))
    labels = find_consensus(clusterer, [2], 20, seed=0, column_share=1)["kmeans", 2].labels
    assert adjusted_rand_score(SIDES, labels) == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: write(folder / "Q.nii", MASKS[0][1:]), "Register"),
        (lambda folder: write(folder / "Q.nii", MASKS[0], abs(AFFINE)), "Register"),
        (lambda folder: write(folder / "Q.nii", MASKS[:2]), "three-dimensional"),
        (lambda folder: write(folder / "P.00.nii.gz", MASKS[0]), "two masks"),
        (lambda folder: (folder / "Q.nii").write_text("text"), "cannot be read"),
    ],
)
def test_unusable_masks_are_refused(folder, spoil, message):
    spoil(folder)
    with pytest.raises(InputError, match=message):
        read_masks(folder)


def test_too_few_masks_and_a_missing_extra_are_explained(folder, monkeypatch):
    with pytest.raises(NotEnoughData, match="No voxel has tumour in 41 of"):
        read_masks(folder, min_patients=41)
    with pytest.raises(InputError, match=r"no \.nii"):
        read_masks(folder / "absent")
    monkeypatch.setitem(sys.modules, "nibabel", None)
    with pytest.raises(InputError, match=r"mutbench\[images\]"):
        read_masks(folder)
