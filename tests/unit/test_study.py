import re
import subprocess
import sys

import pytest
import yaml

from mutbench import InputError
from mutbench.io.sources.catalogue import catalogue
from mutbench.paths import PACKAGE, STUDIES, STUDY_SCHEMA
from mutbench.study.extending import read_study
from mutbench.study.grid import Grid
from mutbench.study.outputs import PAPERS
from mutbench.study.plan import plan_study
from mutbench.study.study import Study

COHORT = {"name": "A", "mutations": "demo_mutations", "clinical": "demo_clinical"}
BASE = {"cohorts": [COHORT], "networks": [{"name": name, "edges": "demo_network"} for name in ("one", "two")]}
SHIPPED = sorted(path.stem for path in STUDIES.glob("*.yaml"))


def plan(**settings):
    return plan_study(BASE | settings, files_must_exist=False).outputs


def statuses(task, **settings):
    return {
        (c.representation, c.network, c.randomisation): c.status for c in plan(**settings).grid.rows if c.task == task
    }


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_study_plans_and_names_only_catalogued_files(name):
    outputs = plan_study(read_study(name)).outputs
    assert outputs.grid.jobs
    assert set(outputs.study.files.used) <= set(catalogue())


def test_every_catalogued_file_is_used_by_a_shipped_study():
    used = {file for name in SHIPPED for file in plan_study(read_study(name)).outputs.study.files.used}
    # No shipped study has copy numbers that do not match their patients, but a user's may name them.
    assert used == set(catalogue()) - {"copy_number_prad"}


def test_what_a_study_leaves_out_is_the_papers_setting():
    jobs = {job.task: vars(job) for job in plan(representations=["netnorm"]).grid.jobs.values()}
    assert [jobs["survival"][key] for key in ("repeats", "folds", "inner_folds", "model")] == [4, 5, 5, "svm"]
    assert (jobs["clustering"]["subsamples"], jobs["clustering"]["clusters"]) == (1000, [2, 3, 4, 5, 6])


def test_the_crossing():
    ontology = {"obo": "demo_ontology", "annotations": "demo_annotations"}
    found = statuses(
        "survival",
        representations=["burden", "raw", {"name": "netnorm", "networks": ["two"]}, "go_onmf", "functional"],
        ontology=ontology,
        randomisation={"draws": 2, "networks": ["none", "two"]},
    )
    assert found == {
        ("burden", "none", "none"): "run",
        ("raw", "one", "none"): "run",
        ("raw", "two", "none"): "run",
        ("raw", "two", "labels"): "same",
        ("netnorm", "two", "none"): "run",
        ("netnorm", "two", "labels"): "run",
        ("go_onmf", "none", "none"): "run",
        ("go_onmf", "none", "annotations"): "run",
        ("go_onmf", "one", "none"): "run",
        ("go_onmf", "two", "none"): "run",
        ("go_onmf", "two", "labels"): "run",
        ("functional", "none", "none"): "skipped",
        ("clinical", "none", "none"): "run",
    }


def test_more_draws_keep_the_jobs_of_the_first():
    fewer, more = (plan(randomisation={"draws": draws}).grid.jobs for draws in (5, 12))
    assert fewer.items() < more.items()


def test_fig2_needs_no_clustering_and_no_draws():
    outputs = plan(randomisation={"draws": 3})
    tables = next(job.inputs for job in outputs.figures if job.name == "fig2")
    needed = {path for each in outputs.analyses if set(tables) & set(each.outputs.values()) for path in each.inputs}
    jobs = [outputs.grid.jobs[path] for path in needed & outputs.grid.jobs.keys()]
    assert {(job.task, job.randomisation, job.network) for job in jobs} == {
        ("survival", "none", "none"),
        ("survival", "none", "one"),
    }


def test_a_study_that_only_adds_shares_the_jobs_of_its_base():
    base = Grid(Study(read_study("tcga")))
    added = Grid(Study({"study": "mine", "extends": "tcga", "representations": ["hocus"]}))
    assert added.study.work == "tcga"
    assert base.jobs.items() < added.jobs.items()
    assert Study({"study": "mine", "extends": "tcga", "seed": 1}).work == "mine"


def test_a_child_keeps_its_bases_defaults_and_never_takes_its_name(tmp_path):
    (base := tmp_path / "base.yaml").write_text(
        "study: base\ncohorts: [{name: A, mutations: a}]\nnetworks: [coexpression]"
    )
    child = Study({"extends": str(base), "representations": ["hocus"]})
    assert [each.name for each in child.methods] == ["raw", "netnorm", "nsqn", "burden", "hocus"]
    assert (child.name, child.work) == ("base-extended", "base")
    assert Study({"extends": str(base), "seed": 1}).work == "base-extended"
    assert Study({"extends": str(base)}).name == "base"


def test_the_demo_is_a_whole_study_under_both_of_its_names():
    assert read_study("demo") == read_study("config")


def test_a_validation_cohort_takes_the_endpoint_of_the_cohort_that_it_validates():
    cohorts = [COHORT | {"endpoint": "PFI"}, COHORT | {"name": "B", "validates": "A"}]
    assert plan(cohorts=cohorts).study.cohorts["B"].endpoint == "PFI"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"survivl": {}}, "Unknown key 'survivl' in the study. Did you mean 'survival'"),
        ({"clustering": {"subsample": 5}}, "'subsample' in clustering. Did you mean 'subsamples'"),
        ({"cohorts": [{"name": "A", "mutation": "x"}]}, "'mutation' in cohorts > item 1"),
        ({"cohorts": [COHORT | {"name": "../up"}]}, "part of file names"),
        ({"cohorts": [COHORT | {"name": 2020}]}, "Put it in quotes"),
        ({"cohorts": [COHORT, COHORT | {"name": "a"}]}, "listed twice"),
        ({"representations": ["NetNorM"]}, "Did you mean 'netnorm'"),
        ({"representations": [{"name": "nsqn", "alfa": 1}]}, "Did you mean 'alpha'"),
        ({"representations": [{"name": "nsqn", "alpha": [0.5, 1]}]}, "greater than the maximum"),
        ({"representations": [{"name": "raw", "cohorts": ["B"]}]}, "Unknown cohort 'B'"),
        ({"representations": ["go_onmf"]}, "needs an ontology"),
        ({"representations": [{"name": "own", "transformer": "nowhere.py:X"}]}, "nowhere.py does not exist"),
        (
            {
                "representations": [
                    {"name": "own", "transformer": "sklearn.decomposition.PCA", "grid": {"n_component": [1]}}
                ]
            },
            "'n_components'",
        ),
        ({"networks": []}, "needs a gene network"),
        ({"survival": {"C": ["1e-4"]}}, "write 1.0e-4"),
        ({"survival": {"models": ["svn"]}}, "Did you mean 'svm'"),
        ({"sources": {"nonsense": "x"}}, "Unknown source"),
        ({"papers": {"netnorm": {"figures": ["fig99"]}}}, "Unknown figure"),
        ({"extends": "tgca"}, "Did you mean 'tcga'"),
        ({"representations": [{"name": "raw", "clustering": {"clusterers": ["netnmf"]}}]}, "cannot cluster raw"),
        ({"randomisation": {"draws": 10**9}}, "greater than the maximum"),
        ({"survival": {"repeats": 1e9}}, "greater than the maximum"),
        ({"clustering": {"subsamples": 10**9}}, "greater than the maximum"),
        ({"pools": {"mine": ["A", "Z"]}}, "'Z'"),
        ({"representations": [{"name": "raw", "gene_sets": "reactome"}]}, "take `gene_sets:`"),
        ({"papers": {"scn": {"permutations": 10**9}}}, "greater than the maximum"),
    ],
)
def test_a_fault_is_named(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan(**settings)


def test_missing_files_are_listed_together():
    files = plan(cohorts=[{"name": "A", "mutations": "no.maf", "clinical": "tcga_cdrr"}]).study.files
    with pytest.raises(InputError, match=r"(?s)no\.maf.*did you mean 'tcga_cdr'"):
        files.check_all_exist()


def test_planning_imports_nothing_heavy():
    code = (
        "import sys; from mutbench.study import extending, plan, resources\n"
        "plan.plan_study(extending.read_study('demo'))\n"
        "print(sorted({'numpy', 'pandas', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True) == "[]\n"


def keys_of(rules):
    if isinstance(rules, dict):
        yield from rules.get("properties", ())
        for name, rule in rules.items():
            yield from keys_of(list(rule.values()) if name in ("properties", "$defs") else rule)
    elif isinstance(rules, list):
        for rule in rules:
            yield from keys_of(rule)


@pytest.mark.parametrize("paper", ["config", *PAPERS])
def test_the_manual_explains_every_key(paper):
    path = PAPERS[paper] / "schema.yaml" if paper in PAPERS else STUDY_SCHEMA
    page = STUDIES / "README.md" if paper == "config" else STUDIES.parent / "docs" / "papers" / f"{paper}.md"
    in_code = " ".join(re.findall(r"`[^`]+`", page.read_text().replace("```", "`")))
    assert set(keys_of(yaml.safe_load(path.read_text()))) <= set(re.findall(r"\w+", in_code))


def test_only_tables_of_times_lie_outside_the_folder_of_tables():
    tables = plan_study(read_study("demo")).outputs.tables
    assert [path for path in tables if "/tables/" not in path] == [
        "<study>/timings/costs.tsv",
        "<study>/timings/speed.tsv",
    ]
