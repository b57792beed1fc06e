"""The page, from made-up tables. `tests/deployment/browser.py` checks what only a browser can."""

import base64
import io
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from itertools import product

import numpy as np
import pandas as pd
import pytest

from mutbench.io.tidy import write_table
from mutbench.overview.verdicts.contenders import Planned
from mutbench.overview.verdicts.leaderboard import judge_survival
from mutbench.overview.verdicts.pools import Observed
from mutbench.overview.verdicts.sentences import verdicts
from mutbench.report import views
from mutbench.report.columns import columns
from mutbench.report.manuscript import bibliography
from mutbench.report.page import write_report
from mutbench.representations.registry import METHODS
from mutbench.runtime.records import Provenance
from mutbench.study.grid import Grid
from mutbench.study.outputs import Outputs
from mutbench.study.study import Study

HOSTILE = """=1+1</td></pre><script>alert("x")</script><img src=x onerror='y'>{{ 7 * 7 }}{% raw %}$\\alpha$&amp;<!--"""
ROLES = ("study", "cohort", "network", "variant", "patient", "gene", "covariate", "path", "failure", "setting")
PLAIN = {role: f"plain_{role}" for role in ROLES}
NOTE = {"kind": "cohort", "name": "A", "what": "patients left out", "number": 1}
RUN = ["cohort", "representation", "variant", "network"]
TESTS = ("prognostic", "beyond_count", "beyond_clinical")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def download(self, name):
        address = next(attributes["href"] for _, attributes in self.tags if attributes.get("download") == name)
        return base64.b64decode(address.partition(",")[2])


def made_up_tables(names=PLAIN, cohorts=2):
    """Mutation count, NetNorM and a variant of it run on both tasks. HOCUS fails."""
    random, network = np.random.default_rng(0), names["network"]
    cohorts = [f"{names['cohort']}{number}" for number in range(cohorts)]
    methods = [("burden", "default", "none"), ("netnorm", "default", network), ("netnorm", names["variant"], network)]
    runs = pd.DataFrame([(cohort, *method) for cohort, method in product(cohorts, methods)], columns=RUN)
    runs = runs.assign(randomisation="none", draw=0)
    survival = runs.merge(pd.DataFrame({"model": "svm", "repeat": 1, "fold": range(1, 6)}), "cross")
    survival = survival.assign(c_index=random.uniform(0.5, 0.6, len(survival)), train_patients=240, test_patients=60)
    survival = survival.assign(selected=3, on_edge=False)
    judged = judge_survival(survival, dict.fromkeys(cohorts, Observed(100)), Planned(network, "svm"))
    clustering = runs.assign(clusterer="nmf", clusters=2, subsamples=10, patients=300, pac=0.1, largest_share=0.6)
    tests = clustering.drop(columns="patients").assign(
        label=runs["representation"] + runs["variant"],
        exploratory=runs["variant"] != "default",
        reported=True,
        events=100,
        endpoint="OS",
        listed_variant=runs["variant"],
        degenerate=False,
        **dict.fromkeys(TESTS, True),
        **dict.fromkeys([f"{test}_p_holm" for test in TESTS], 1e-5),
        **dict.fromkeys(["logrank_p", "p_permutation", "p_any_clusters", "p_beyond_count"], 1e-6),
        **dict.fromkeys(["p_beyond_clinical", "null_pac", "p_stability", "seed_ari"], np.nan),
        **dict.fromkeys(["p_replication", "replication_p_holm", "known_ami"], np.nan),
    )
    priors = pd.DataFrame(columns=["randomisation", "p"])
    jobs = pd.concat([runs.assign(task="survival", model="svm"), runs.assign(task="clustering", model="none")])
    failure = runs[:1].assign(representation="hocus", task="survival", status="failed")
    sizes = {"patients": 300, "with_survival": 300, "events": 100, "endpoint": "OS", "simulated": True}
    sizes |= {"yes": np.nan, "delayed_entries": np.nan}
    return judged | {
        "cohorts": pd.DataFrame({"cohort": cohorts, **sizes, "covariates": names["covariate"]}),
        "networks": pd.DataFrame({"network": [network], "genes": 50, "edges": 70}),
        "coverage": pd.DataFrame({"cohort": cohorts, "most_mutated_outside": names["gene"]}),
        "intake": pd.DataFrame([{**NOTE, "file": f"{names['patient']}.maf", "examples": names["patient"]}]),
        "grid": pd.concat([jobs.assign(status="run"), failure.assign(reason=names["failure"])]),
        "costs": jobs.assign(cpu_seconds=np.arange(len(jobs)) + 1.0, peak_memory_mb=np.arange(len(jobs)) + 100.0),
        "survival": survival,
        "clustering": clustering,
        "subtype_tests": tests,
        "subtype_priors": priors,
        "subtype_genes": tests.assign(
            subtype="1", name=names["gene"], patients=9, median_mutations=3, follows=None
        ).assign(kind="gene", gene=names["gene"], share=0.9, share_elsewhere=0.1),
        "risk_genes": judged["leaderboard"]
        .assign(rank=1, gene=names["gene"], direction="higher", effect=0.4)
        .assign(carriers=9, steadiness=1.0),
        "subtype_curves": pd.DataFrame({"panel": cohorts}),
        "verdicts": verdicts(judged["leaderboard"], judged["comparisons"], tests, priors),
    }


def written(folder, tables, names=PLAIN, figure=b"png"):
    """The names reach the page although a study file could not hold them all."""
    (folder / "tables").mkdir(parents=True)
    (folder / "figures" / "overview").mkdir(parents=True)
    settings = {
        "simulated": True,
        "cohorts": [{"name": "A", "mutations": __file__, "clinical": __file__}],
        "networks": [{"name": "net", "edges": __file__}],
        "representations": ["burden", "netnorm", "hocus"],
        "papers": {},
    }
    study = Outputs(Grid(Study(settings))).report({})
    study = replace(
        study,
        name=names["study"],
        settings={**study.settings, "focus": names["setting"]},
        sources=[replace(study.sources[0], name=names["path"])],
        tables={name: f"<study>/tables/{name}.tsv" for name in tables},
    )
    for name, table in tables.items():
        write_table(table.assign(draws=0) if name == "grid" else table, folder / "tables" / f"{name}.tsv")
    for drawn in study.figures:
        (folder / drawn.path("png").removeprefix("<study>/")).write_bytes(figure)
    inputs = [path.replace("<study>", str(folder)) for path in study.inputs]
    outputs = [folder / "report.html", folder / "references.bib"]
    write_report(study, dict(zip(study.inputs, inputs, strict=True)), outputs, Provenance())
    return Page(folder / "report.html")


def test_hostile_names_stay_text(tmp_path):
    hostile = {role: HOSTILE + role for role in ROLES}
    page, plain = written(tmp_path / "a", made_up_tables(hostile), hostile), written(tmp_path / "b", made_up_tables())
    markup = [[(tag, set(attributes) - {"class"}) for tag, attributes in each.tags] for each in (page, plain)]
    assert markup[0] == markup[1]
    assert [role for role in ROLES if role != "setting" and hostile[role] not in page.text] == ["patient", "failure"]
    assert '</pre><script>alert("x")' in page.text.partition("focus: ")[2]
    assert "\n'=1+1" in page.download("subtype_tests.tsv").decode().replace('"', "")


def test_a_setting_that_names_a_patient_is_left_out():
    settings = {"cohorts": [{"name": "A", "mutations": "a.maf"}], "representations": ["burden"]}
    study = Study(settings | {"papers": {"go-onmf": {"queries": {"A": "P-0042"}}}})
    assert "P-0042" not in str(Outputs(Grid(study)).report({}).settings)


def test_a_cohort_can_have_the_name_of_a_column():
    grid = made_up_tables(cohorts=1)["grid"].assign(cohort="network")
    assert set(columns(views.grid_view({"grid": grid}))[-1].cells) == {"run", "failed"}


def test_each_score_has_the_costs_of_its_own_jobs():
    tables, costs = made_up_tables(), ["CPU seconds", "peak MB"]
    pooled = views.headline_view(tables).set_index("method")
    assert pooled.loc["NetNorM", costs].tolist() == [2 + 5, 104]
    assert set(pooled.index) == {"NetNorM", "Mutation count"}
    assert views.subtype_view(tables)[costs].to_numpy().tolist() == [[7 + job, 106 + job] for job in range(6)]


def test_numbers_are_written_alike_down_a_column():
    table = pd.DataFrame({"c": [0.5, -1e-5, np.nan], "adjusted p": [1, 3e-7, 0.02], "n": [1, 20_000, np.inf]})
    assert [column.cells for column in columns(table)] == [
        ["0.500", "0.000", ""],
        ["1.000", "3.0e-07", "0.020"],
        ["1", "20,000", "inf"],
    ]


def test_the_methods_paragraph_and_its_references_have_only_what_ran(tmp_path):
    paragraph = re.search(r"We compared.*", written(tmp_path, made_up_tables()).text)[0]
    assert "2 simulated cohorts" in paragraph
    assert "beyond mutation count" in paragraph
    assert not re.search("HOCUS|clinical covariates|randomised", paragraph)
    entries = re.findall(r"@article{(\w+),", (tmp_path / "references.bib").read_text())
    assert entries == re.findall(r"\[@(\w+)\]", paragraph) == ["lemorvan2017", "nadeau2003"]


@pytest.mark.parametrize("name", METHODS)
def test_every_method_is_described_and_its_paper_has_a_reference(name):
    settings = {
        "cohorts": [{"name": "A", "mutations": "demo_mutations"}],
        "networks": [{"name": "net", "edges": "demo_network"}],
        "ontology": {"obo": "demo_ontology", "annotations": "demo_annotations"},
        "representations": [name],
    }
    method = Outputs(Grid(Study(settings))).report({}).methods[name]
    assert re.fullmatch(r"[A-Z].{20,}\.", method.description)
    assert bool(bibliography(f"[@{method.citation}]")) == bool(method.citation)


def test_a_large_study_keeps_its_data_in_a_page_of_a_few_megabytes(tmp_path):
    tables, random = made_up_tables(cohorts=33), np.random.default_rng(0)
    tables["subtype_curves"] = pd.DataFrame({"time": random.random(10_000), "survival": random.random(10_000)})
    tables["intake"] = pd.DataFrame(NOTE | {"what": [f"note {number:0100}" for number in range(50_000)]})
    page = written(tmp_path, tables, figure=bytes(13_000_000))
    assert (tmp_path / "report.html").stat().st_size < 2_000_000
    assert ("a", {"href": "figures/overview/subtypes.png"}) in page.tags
    assert "The first 3000 of 50000 rows" in page.text
    packed = zipfile.ZipFile(io.BytesIO(page.download("subtype_curves.tsv.zip")))
    assert packed.read("subtype_curves.tsv") == (tmp_path / "tables" / "subtype_curves.tsv").read_bytes()
