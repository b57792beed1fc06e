"""A study of clustering run without Snakemake, so that a paper's analyses can be tested on many in seconds."""

import re
from dataclasses import replace
from pathlib import Path

from mutbench import read_cohort, read_network
from mutbench.data.cohort import pooled
from mutbench.io.formats.gene_ontology import read_ontology
from mutbench.io.stored import save_clinical, save_layer, save_network, save_ontology
from mutbench.io.tidy import read_table
from mutbench.loading import from_json, load, to_json
from mutbench.plotting.style import NothingToDraw
from mutbench.results.inputs import analyse
from mutbench.study.grid import ONTOLOGY_PATH, Grid
from mutbench.study.outputs import Outputs, table_path
from mutbench.study.study import Study
from mutbench.tasks.clustering import find_subtypes
from mutbench.tasks.jobs import ClusteringJob


class PaperRun:
    """The tables of the one paper under `papers:`. Files are named by absolute paths."""

    def __init__(self, folder, settings):
        self.folder, self.settings = folder, settings
        (self.paper,) = settings["papers"]
        self.outputs = Outputs(Grid(Study(settings)))
        self._prepare()
        for job in self.outputs.grid.jobs.values():
            inputs = self.outputs.grid.inputs[job.path]
            files = {name: self._path(path) for name, path in inputs.items() if name != "nearest"}
            find_subtypes(from_json(to_json(job), ClusteringJob), files, [self._path(job.path)])
        for job in self.outputs.analyses:
            if job.name == "tabulate_inputs" or job.name.startswith("analyse_"):
                self.analyse(job)

    def analyse(self, job, **settings):
        """`settings` replace the paper's."""
        job = replace(job, settings={**job.settings, **settings})
        analyse(job, self.inputs(job), list(map(self._path, job.outputs.values())))

    def inputs(self, job):
        return {path: self._path(path) for path in job.inputs}

    def job(self, analysis):
        return next(job for job in self.outputs.analyses if re.fullmatch(f"analyse_.*_{analysis}", job.name))

    def table(self, name):
        return read_table(self._path(table_path(self.paper, name)))

    def figures(self):
        """Those with something to draw, by name."""
        drawn = {}
        for job in self.outputs.figures:
            if job.paper == self.paper and not job.reason:
                tables = {name: read_table(self._path(path)) for name, path in job.tables}
                try:
                    drawn |= {job.name: load(job.function)(**tables)} if len(tables[job.tables[0][0]]) else {}
                except NothingToDraw:
                    continue
        return drawn

    def _prepare(self):
        self.cohorts = {}
        for name, plan in self.outputs.study.cohorts.items():
            files = {key: value for key, value in plan.settings.items() if key != "name"}
            cohort = pooled({each: self.cohorts[each] for each in plan.pool}) if plan.pool else read_cohort(**files)
            self.cohorts[name] = cohort
            save_clinical(cohort, self._path(plan.path("clinical")))
            for layer in plan.layers:
                save_layer(cohort, layer, self._path(plan.path(layer)))
        for plan in self.outputs.study.fixed_networks:
            save_network(read_network(plan.settings["edges"]), [], self._path(plan.path))
        if "ontology" in self.settings:
            save_ontology(read_ontology(*map(Path, self.settings["ontology"].values())), self._path(ONTOLOGY_PATH))

    def _path(self, planned):
        path = self.folder / planned.replace("<", "").replace(">", "")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


def awkward_cohorts(folder, simulation):
    """Cohorts of a simulation's genes: one without a clinical table, one too small, and one of equal patients."""
    calls, genes = simulation.calls(), simulation.gene_names
    patients = simulation.patient_names
    lists = {
        "007": calls[calls["Tumor_Sample_Barcode"].isin(patients[:12])].iloc[:, [2, 0]].to_numpy(),
        "TINY": [(patient, gene) for patient, gene in zip(patients[12:15], genes, strict=False)],
        "EQUAL": [(patient, gene) for patient in patients[15:27] for gene in genes[:12]],
    }
    for name, pairs in lists.items():
        (folder / f"{name}.tsv").write_text("patient\tgene\n" + "".join(f"{a}\t{b}\n" for a, b in pairs))
    clinical = {"clinical": str(folder / "clinical.tsv")}
    return [
        {"name": name, "mutations": str(folder / f"{name}.tsv"), **({} if name == "007" else clinical)}
        for name in lists
    ]
