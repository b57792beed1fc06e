"""Read tumour masks, already registered to one atlas, as a patients by voxels table."""

from pathlib import Path

import numpy as np
import pandas as pd

from mutbench.errors import InputError, NotEnoughData
from mutbench.numerics.arrays import Array

SUFFIXES = (".nii", ".nii.gz")
SAME_PLACE_MM = 1e-3


def read_masks(folder: str | Path, min_patients: int = 15) -> pd.DataFrame:
    """Read a folder with one NIfTI file for each patient, as patients by voxels, 0/1 in one byte each.

    A patient is a file's name without its extension; any value above 0 is tumour. Only the voxels with
    tumour in at least `min_patients` get a column. Its label is the voxel's position in the flattened
    grid, so `np.unravel_index(table.columns, table.attrs["shape"])` gives the coordinates.

    `attrs` holds plain values that JSON can store: `shape`; `voxel_size` (mm); `affine`, from coordinates to
    the atlas; and `volumes`, each patient's whole tumour in cubic mm, counted before any voxel is dropped.
    """
    paths = _mask_paths(Path(folder))
    masks: list[Array] = []
    volumes = {}
    for patient, path in paths.items():
        mask, affine = _read_mask(path)
        if not masks:
            first, shape, first_affine = path, mask.shape, affine
            counts = np.zeros(mask.size, np.min_scalar_type(len(paths)))
        if mask.shape != shape or not np.allclose(affine, first_affine, rtol=0, atol=SAME_PLACE_MM):
            raise InputError(
                f"{path} and {first} differ in shape ({mask.shape} and {shape}), voxel size or "
                "orientation. Register all masks to one atlas first."
            )
        tumour = mask.ravel()
        counts += tumour
        volumes[patient] = float(np.count_nonzero(tumour) * abs(np.linalg.det(affine[:3, :3])))
        masks.append(np.packbits(tumour))
    kept = np.flatnonzero(counts >= max(min_patients, 1))
    if not len(kept):
        raise NotEnoughData(
            f"No voxel has tumour in {min_patients} of the {len(paths)} masks in {folder}; the most is "
            f"{counts.max()}. Add masks, and check that the masks are registered to one atlas."
        )
    values = np.empty((len(masks), len(kept)), np.uint8)
    for row, packed in zip(values, masks, strict=True):
        row[:] = np.unpackbits(packed)[kept]
    patients = pd.Index(list(paths), dtype=object, name="patient")
    table = pd.DataFrame(values, patients, pd.Index(kept, name="voxel"), copy=False)
    table.attrs = {
        "shape": list(shape),
        "voxel_size": np.linalg.norm(affine[:3, :3], axis=0).tolist(),
        "affine": affine.tolist(),
        "volumes": volumes,
    }
    return table


def _mask_paths(folder: Path) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for suffix in SUFFIXES:
        for path in folder.glob(f"[!.]*{suffix}"):
            patient = path.name.removesuffix(suffix)
            if paths.setdefault(patient, path) != path:
                raise InputError(f"{folder} has two masks for {patient!r}. Keep one.")
    if not paths:
        raise InputError(f"{folder} has no .nii or .nii.gz file. Give a folder with a mask for each patient.")
    return dict(sorted(paths.items()))


def _read_mask(path: Path) -> tuple[Array, Array]:
    try:
        from nibabel import loadsave, squeeze_image
        from nibabel.filebasedimages import ImageFileError
    except ImportError as error:
        raise InputError("Reading tumour masks needs nibabel: pip install 'mutbench[images]'.") from error
    try:
        image = squeeze_image(loadsave.load(path))
        mask = np.asarray(image.dataobj) > 0
    except (ImageFileError, OSError, EOFError) as error:
        raise InputError(f"{path} cannot be read as NIfTI ({error}). Replace or remove it.") from error
    if mask.ndim != 3:
        raise InputError(f"{path} has the shape {mask.shape}. Give one three-dimensional mask in each file.")
    return mask, image.affine
