"""HOCUS on tumour masks, from NIfTI files to figures. All masks here are simulated."""

import nibabel
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from mutbench.data.simulation import Simulation
from tests.workflow.project import Project

FIGURES = ["fig4", "fig5ab", "fig5c", "fig5d", "fig6", "figs10"]
SHAPE = (40, 48, 30)
AFFINE = np.array([[-3.0, 0, 0, 60], [0, 3, 0, -80], [0, 0, 4, -50], [0, 0, 0, 1]])
CENTRES_MM = np.array([[-30, 30, 20], [30, 10, -10], [0, -45, 10]])
RADII_MM = np.array([20, 23, 26])


def write_masks(simulation, folder):
    """A ball for each patient, near its subtype's centre. Returns the volumes in ml."""
    folder.mkdir()
    random, volumes = np.random.default_rng(0), {}
    places = nibabel.affines.apply_affine(AFFINE, np.moveaxis(np.indices(SHAPE), 0, -1))
    for patient, subtype in zip(simulation.patient_names, simulation.subtypes, strict=True):
        distances = np.linalg.norm(places - random.normal(CENTRES_MM[subtype], 3), axis=-1)
        mask = distances < random.normal(RADII_MM[subtype], 2)
        nibabel.save(nibabel.Nifti1Image(mask.astype(np.uint8), AFFINE), folder / f"{patient}.nii.gz")
        volumes[patient] = mask.sum() * 3 * 3 * 4 / 1000
    return pd.Series(volumes)


def test_image_clusters_are_found_located_measured_and_drawn(tmp_path):
    simulation = Simulation(patients=90, genes=200)
    simulation.write(tmp_path)
    simulation.write_further_layers(tmp_path)
    volumes = write_masks(simulation, tmp_path / "masks")
    study = {
        "study": "images",
        "simulated": True,
        "cohorts": [{"name": "MASKS", "voxels": "masks", "clinical": "clinical.tsv", "expression": "expression.tsv"}],
        "networks": [{"name": "simulated", "edges": "network.sif"}],
        "representations": [{"name": "hocus", "layer": "voxels", "tasks": ["clustering"]}],
        "clustering": {"subsamples": 20, "clusters": [2, 3, 4]},
        "papers": {"hocus": {}},
    }
    project = Project(tmp_path).with_study(study)
    project.run(*(f"hocus_{name}" for name in FIGURES), cores=1)

    assert all((project.results / "figures" / "hocus" / f"{name}.png").is_file() for name in FIGURES)
    found, views, genes = (project.table(f"hocus/{name}") for name in ("volumes", "views", "differential"))
    truth = pd.Series(simulation.subtypes, simulation.patient_names)[found["patient"]].to_numpy()
    assert adjusted_rand_score(truth, found["subtype"]) == 1
    assert list(found["size"]) == pytest.approx(list(volumes[found["patient"]]))
    planted = dict(zip(found["subtype"], truth, strict=True))
    axes = {"sagittal": [1, 2], "coronal": [0, 2], "axial": [0, 1]}
    assert views.groupby(["subtype", "view"]).ngroups == 9
    for (subtype, view), pixels in views.groupby(["subtype", "view"]):
        middle = np.average(pixels[["x", "y"]], axis=0, weights=pixels["with_tumour"])
        assert middle == pytest.approx(CENTRES_MM[planted[subtype], axes[view]], abs=3)
    # The last subtype has the highest hazard, and raises the expression of the pathway with its number.
    assert planted[genes["subtype"].iloc[0]] == 2
    assert set(genes.nlargest(20, "statistic")["gene"]) <= set(simulation.gene_names[simulation.pathways == 2])
