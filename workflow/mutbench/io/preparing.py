"""The steps that read a study's files, and store them in the form that the other steps load."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from mutbench.data.cohort import Cohort, pooled
from mutbench.io import stored
from mutbench.io.cohorts import CohortReader
from mutbench.io.formats.gene_ontology import read_ontology
from mutbench.io.formats.gmt import read_gene_sets
from mutbench.io.networks import read_network
from mutbench.io.source import Intake, ReadingJob, Source
from mutbench.io.splitting import split_by_cancer_type
from mutbench.names import Files, Settings


def split_file(job: ReadingJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Split a pan-cancer file into a table for each cancer type."""
    sources = job.sources(inputs)
    split_by_cancer_type(sources["whole"], sources["types"], Path(outputs[0]), sources.get("samples"))


def cohort_reader(sources: Mapping[str, Source], settings: Settings) -> CohortReader:
    """Return the reader of a planned cohort, whose files of panels are `panel_1`, `panel_2` and so on."""
    files = {role: file for role, file in sources.items() if not re.fullmatch(r"panel_\d+", role)}
    panels = [*(file for role, file in sources.items() if role not in files), *settings.get("panel", ())]
    return CohortReader({**settings, **files, "panel": panels, "part": None})


def prepare_cohort(job: ReadingJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Read the part of a cohort that the setting `part` names: one layer, or the clinical data."""
    part, reader = job.settings["part"], cohort_reader(job.sources(inputs), job.settings)
    cohort = None
    if path := inputs.get("patients"):
        cohort = Cohort(stored.load_patients(path), {}, samples=stored.load_part(path, "samples"))
    if part == "clinical" and cohort is not None:
        stored.save_clinical(reader.add_clinical(cohort), outputs[0])
    else:
        stored.save_layer(reader.add_layer(cohort, part), part, outputs[0])


def pool_cohorts(job: ReadingJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Join prepared cohorts into one, and write its mutations and its clinical data."""
    members = {name: stored.load_cohort({"mutations": inputs[name]}) for name in job.settings["pool"]}
    cohort = pooled(members, job.settings.get("top_genes"))
    stored.save_layer(cohort, "mutations", outputs[0])
    stored.save_clinical(cohort, outputs[1])


def prepare_network(job: ReadingJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Read a network."""
    sources, intake = job.sources(inputs), Intake()
    gene_tables = tuple(sources[role] for role in ("ids", "genes") if role in sources)
    network = read_network(sources["edges"], genes=gene_tables, intake=intake, **job.settings)
    stored.save_network(network, intake, outputs[0])


def prepare_gene_sets(job: ReadingJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Read the gene sets of one listed method."""
    files = job.sources(inputs)
    symbols = files.pop("symbols", None)
    stored.save_parts(outputs[0], {"members": read_gene_sets(list(files.values()), symbols).members})


def prepare_ontology(job: ReadingJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Read the Gene Ontology and its annotations."""
    files = job.sources(inputs)
    ontology = read_ontology(files["obo"], files["annotations"], files.get("genes"), symbols=files.get("symbols"))
    stored.save_ontology(ontology, outputs[0])
