"""Run a simulated study through the workflow, and read what each job asked for and what it used."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

from mutbench.data.simulation import Simulation
from mutbench.io.sources.catalogue import catalogue
from mutbench.representations.registry import METHODS
from tests.workflow.project import ENVIRONMENT, Project

ASKED = re.compile(r"rule (\w+):\n(?: .*\n)*? +log: (\S+)\n(?: .*\n)*? +resources: .*?runtime=(\d+).*?mem_mb=(\d+)")
USED = re.compile(r"Took ([\d.]+) CPU seconds and (\d+) MB")


def exome_sized(patients):
    """20,000 genes, a network of two million edges, about 100 mutations a patient and 13,000 leaf terms."""
    return Simulation(patients, 20_000, passengers=95, edges_per_gene=107, steps_in_a_pathway=26)


def write_cohort(simulation, folder):
    folder.mkdir(parents=True)
    simulation.write(folder)
    simulation.write_knowledge(folder)
    # pandas takes minutes to format 180 million numbers, so they are two digits each, laid out as bytes.
    expression = simulation.expression()
    tenths = (50 + 10 * expression.to_numpy()).clip(0, 99).astype(np.uint8)
    cells = np.full((*tenths.shape, 4), list(b"\t0.0"), np.uint8)
    cells[..., 1] += tenths // 10
    cells[..., 3] += tenths % 10
    with (folder / "expression.tsv").open("wb") as file:
        file.write("\t".join(["gene", *expression.columns]).encode() + b"\n")
        file.writelines(
            gene.encode() + row.tobytes() + b"\n" for gene, row in zip(expression.index, cells, strict=True)
        )


def every_method(folder: Path, simulations):
    """A project with a cohort for each simulation, all on the first one's network and ontology."""
    cohorts = []
    for simulation in simulations:
        name = f"N{simulation.patients}"
        if not (folder / name).exists():
            write_cohort(simulation, folder / name)
        files = {"mutations": f"{name}/mutations.maf", "clinical": f"{name}/clinical.tsv"}
        cohorts += [{"name": name} | files, {"name": f"{name}E", "expression": f"{name}/expression.tsv"} | files]
    names = [cohort["name"] for cohort in cohorts]
    first, few_rounds = names[0], {"clustering": {"subsamples": 2}}
    own = {name: {"cohorts": names[::2]} for name in METHODS}
    # On a cohort of its own, since every other method would be refitted on its patients for comparison.
    own["functional"] = {"cohorts": names[1::2]}
    for name, method in METHODS.items():
        own[name] |= {"networks": ["none"]} if method.network == "optional" else {}
        own[name] |= few_rounds if method.clusterer.startswith("netnmf") else {}
    study = {
        "study": "scale",
        "simulated": True,
        "cohorts": cohorts,
        "networks": [{"name": "simulated", "edges": f"{first}/network.sif"}],
        "ontology": {"obo": f"{first}/ontology.obo", "annotations": f"{first}/annotations.gaf"},
        "representations": [{"name": name} | own[name] for name in METHODS],
        "survival": {"repeats": 1, "folds": 2, "inner_folds": 2},
        "clustering": {"subsamples": 16, "clusters": [3]},
    }
    return Project(folder).with_study(study)


def demo(folder: Path, simulation):
    """The demo's study, with every method, analysis and figure, on a simulation of any size."""
    simulation.write(folder / "data")
    simulation.write_further_layers(folder / "data")
    sources = {name: str(folder / "data" / entry.simulated) for name, entry in catalogue().items() if entry.simulated}
    return Project(folder).with_study({"study": "sized", "extends": "demo", "simulated": True, "sources": sources})


def run(project, *arguments, cores):
    """Snakemake's output goes to a file, so that a long run can be followed and a stopped one resumed."""
    with (project.folder / "snakemake.log").open("a") as log:
        command = project.command(*arguments, cores=cores)
        subprocess.run(command, cwd=project.folder, env=ENVIRONMENT, stdout=log, stderr=log, check=True)


def jobs(folder):
    """A row for each finished job of the runs in this folder."""
    rows = {}
    for printed in sorted(folder.glob(".snakemake/log/*.log")):
        for rule, log, minutes, memory in ASKED.findall(printed.read_text()):
            if (folder / log).exists() and (used := USED.search((folder / log).read_text())):
                job = log.partition("/logs/")[2].removesuffix(".log")
                rows[log] = rule, job, float(used[1]), int(used[2]), int(minutes), int(memory)
    return pd.DataFrame(rows.values(), columns=["rule", "job", "seconds", "peak_mb", "asked_minutes", "asked_mb"])
