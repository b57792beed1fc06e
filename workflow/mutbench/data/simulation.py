"""Simulated cohorts with a known answer, for the demo, the tests and the benchmarks.

Genes fall into pathways, which are dense parts of a network with hubs. Each subtype's drivers are spread
thinly over one pathway, so that single genes say little and the network says more. Passengers outnumber
them, with a heavy-tailed count. The hazard of death depends on subtype and age.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from mutbench.names import Files
from mutbench.numerics.arrays import Array
from mutbench.seeds import stream

PATHWAY_SIZE = 40
SUBTYPES = 3
COUNTED_CLASSES = {"Missense_Mutation": 0.8, "Nonsense_Mutation": 0.1, "Frame_Shift_Del": 0.06, "Splice_Site": 0.04}
SILENT_SHARE = 0.25


@dataclass(frozen=True)
class Simulation:
    """A simulated cohort and its priors, the same for the same fields.

    `effect` is the log hazard ratio from one subtype to the next. `passengers` is a patient's median count of
    them, and `drivers` the mean count of those.
    """

    patients: int = 300
    genes: int = 600
    passengers: float = 9
    drivers: float = 6
    effect: float = 1.0
    edges_per_gene: int = 2
    seed: int = 0
    steps_in_a_pathway: int = 4

    def write(self, folder: Path) -> None:
        """Write mutations, clinical table and network as a user would bring them. The table has the true subtypes."""
        folder.mkdir(parents=True, exist_ok=True)
        self.calls().to_csv(folder / "mutations.maf", sep="\t", index=False)
        self.clinical().to_csv(folder / "clinical.tsv", sep="\t", index=False)
        self.edges().to_csv(folder / "network.sif", sep="\t", index=False, header=False)

    def write_further_layers(self, folder: Path) -> None:
        """Write expression and copy number, and the files of `write_knowledge`."""
        self.expression().to_csv(folder / "expression.tsv", sep="\t", float_format="%.3f")
        self.copy_number().to_csv(folder / "copy_number.tsv", sep="\t")
        self.write_knowledge(folder)

    def write_knowledge(self, folder: Path) -> None:
        """Write replication times, gene sets, and an ontology with its annotations."""
        times = stream(self.seed, "replication").integers(100, 1000, self.genes)
        replication = pd.DataFrame({"gene": self.gene_names, "replication_time": times})
        replication.to_csv(folder / "replication_times.tsv", sep="\t", index=False)
        members = pd.Series(self.gene_names).groupby(self.pathways).agg("\t".join)
        sets = [f"Simulated pathway {number + 1}\tsimulated\t{genes}\n" for number, genes in members.items()]
        for name, lines in {"pathways.gmt": sets, "ontology.obo": self._obo(), "annotations.gaf": self._gaf()}.items():
            (folder / name).write_text("".join(lines), encoding="utf-8")

    @property
    def patient_names(self) -> Array:
        return np.array([f"SIM-{number:05d}" for number in range(1, self.patients + 1)], dtype=object)

    @property
    def gene_names(self) -> Array:
        """The genes in pathway order. The names are shuffled, so that sorting them tells nothing."""
        numbers = stream(self.seed, "gene names").permutation(self.genes) + 1
        return np.array([f"SIMG{number}" for number in numbers], dtype=object)

    @property
    def subtypes(self) -> Array:
        """Each patient's subtype, from 0. Subtype s has its drivers in pathway s."""
        return stream(self.seed, "subtypes").integers(SUBTYPES, size=self.patients)

    @property
    def pathways(self) -> Array:
        """Each gene's pathway, from 0."""
        return np.arange(self.genes) // PATHWAY_SIZE

    def edges(self) -> pd.DataFrame:
        """Return the network as the rows of a SIF file, with some loops and repeats."""
        random = stream(self.seed, "network")
        first = np.repeat(np.arange(self.genes), 4)
        within = self.pathways[first] * PATHWAY_SIZE + random.integers(PATHWAY_SIZE, size=len(first))
        popularity = random.permutation(np.arange(1, self.genes + 1) ** -0.8)
        anywhere = np.repeat(np.arange(self.genes), self.edges_per_gene)
        hubs = random.choice(self.genes, len(anywhere), p=popularity / popularity.sum())
        ends = np.r_[first, anywhere], np.minimum(np.r_[within, hubs], self.genes - 1)
        names = self.gene_names
        return pd.DataFrame({"first": names[ends[0]], "relation": "interacts-with", "second": names[ends[1]]})

    def calls(self) -> pd.DataFrame:
        """Return the mutations as the rows of a MAF, silent ones included."""
        random = stream(self.seed, "calls")
        everyone = np.arange(self.patients)
        counts = random.lognormal(np.log(self.passengers / (1 - SILENT_SHARE)), 0.8, self.patients)
        carriers = np.repeat(everyone, np.ceil(counts).astype(int))
        lengths = random.lognormal(0, 0.6, self.genes)
        passengers = random.choice(self.genes, len(carriers), p=lengths / lengths.sum())
        driven = np.repeat(everyone, random.poisson(self.drivers, self.patients))
        # The first gene of a pathway is its frequent driver.
        places = random.integers(PATHWAY_SIZE, size=len(driven))
        places[random.random(len(driven)) <= 0.08] = 0
        drivers = self.subtypes[driven] * PATHWAY_SIZE + places
        classes = random.choice(list(COUNTED_CLASSES), len(carriers) + len(driven), p=[*COUNTED_CLASSES.values()])
        classes[: len(carriers)][random.random(len(carriers)) < SILENT_SHARE] = "Silent"
        return pd.DataFrame(
            {
                "Hugo_Symbol": self.gene_names[np.r_[passengers, drivers]],
                "Variant_Classification": classes,
                "Tumor_Sample_Barcode": self.patient_names[np.r_[carriers, driven]],
            }
        )

    def clinical(self) -> pd.DataFrame:
        """Return a row for each patient, with the outcome in days, covariates and the true subtype."""
        random = stream(self.seed, "clinical")
        age = random.normal(62, 10, self.patients).round()
        severity = self.subtypes - 1
        death = random.exponential(1500 / np.exp(self.effect * severity + 0.02 * (age - 62)))
        last_seen = random.uniform(200, 4500, self.patients)

        def levels(names: list[str], shift: float) -> Array:
            latent = shift * severity + random.normal(size=self.patients)
            return np.array(names)[pd.qcut(latent, len(names), labels=False)]

        return pd.DataFrame(
            {
                "patient": self.patient_names,
                "time": np.ceil(np.minimum(death, last_seen)).astype(int),
                "event": (death <= last_seen).astype(int),
                "age": age.astype(int),
                "sex": random.choice(["female", "male"], self.patients),
                "stage": levels(["Stage I", "Stage II", "Stage III", "Stage IV"], 0.3),
                "grade": levels(["G1", "G2", "G3"], 0.6),
                "histology": levels(["type A", "type B"], 1.2),
                "true_subtype": self.subtypes + 1,
            }
        )

    def expression(self) -> pd.DataFrame:
        """Genes by patients, for nine patients in ten. A pathway's genes vary together, and more in its subtype."""
        random = stream(self.seed, "expression")
        activity = random.normal(size=(self.pathways[-1] + 1, self.patients))
        activity[self.subtypes, np.arange(self.patients)] += 2.5
        values = 0.8 * activity[self.pathways] + random.normal(size=(self.genes, self.patients))
        return self._genes_by_patients(values).loc[:, random.random(self.patients) < 0.9]

    def copy_number(self) -> pd.DataFrame:
        """Genes by patients, from -2 to 2 in segments of ten genes. Each subtype tends to gain a run of its own."""
        random = stream(self.seed, "copy number")
        segments = random.normal(0, 0.45, (self.genes // 10 + 1, self.patients))
        segments += np.arange(len(segments))[:, None] // 3 == self.subtypes
        return self._genes_by_patients(segments.round().clip(-2, 2).astype(int)[np.arange(self.genes) // 10])

    def _genes_by_patients(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, pd.Index(self.gene_names, name="gene"), self.patient_names)

    def _obo(self) -> Iterator[str]:
        """A root, a term for each pathway, and leaves for its steps."""
        stanza = "\n[Term]\nid: {}\nname: simulated {}\nnamespace: biological_process\n"
        yield "format-version: 1.2\n" + stanza.format(_term(-1), "process")
        for pathway in range(self.pathways[-1] + 1):
            yield stanza.format(_term(pathway), f"pathway {pathway + 1}") + f"is_a: {_term(-1)}\n"
            for step in range(1, self.steps_in_a_pathway + 1):
                name = f"pathway {pathway + 1}, step {step}"
                yield stanza.format(_term(pathway, step), name) + f"relationship: part_of {_term(pathway)}\n"

    def _gaf(self) -> Iterator[str]:
        steps = stream(self.seed, "annotations").integers(self.steps_in_a_pathway + 1, size=self.genes)
        yield "!gaf-version: 2.2\n"
        for gene, pathway, step in zip(self.gene_names, self.pathways, steps, strict=True):
            fields = ["SIM", gene, gene, "involved_in", _term(pathway, step), "SIM", "IDA", "", "P"]
            yield "\t".join([*fields, "", "", "protein", "taxon:9606", "20270101", "SIM", "", ""]) + "\n"


def write_demo(job: None, inputs: Files, outputs: Sequence[str]) -> None:
    """Write the demo's simulated files."""
    Simulation().write(folder := Path(outputs[0]).parent)
    Simulation().write_further_layers(folder)


def _term(pathway: int, step: int = 0) -> str:
    return f"SIM:{pathway + 1:06d}{step}"
