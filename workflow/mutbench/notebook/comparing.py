"""Run a study's survival task on data that are in memory. The plan, the jobs and the verdicts are the workflow's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias, TypedDict, Unpack

import pandas as pd
from sklearn.base import BaseEstimator

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.data.ontology import Ontology
from mutbench.errors import InputError
from mutbench.io.formats.gmt import read_gene_sets
from mutbench.io.networks import read_network
from mutbench.io.source import File
from mutbench.names import LAYERS, OUTSIDE_FOLDS, SKIPPED, Settings
from mutbench.notebook.result import Comparison
from mutbench.overview.gather_survival import scored_folds
from mutbench.overview.verdicts.contenders import COUNT, Planned
from mutbench.overview.verdicts.leaderboard import judge_survival
from mutbench.overview.verdicts.pools import Observed
from mutbench.overview.verdicts.sentences import verdicts
from mutbench.overview.verdicts.subtypes import COLUMNS as SUBTYPE_COLUMNS
from mutbench.representations.base import Representation
from mutbench.representations.registry import METHODS, USER_METHOD_COLOUR, Method
from mutbench.results.inputs import COLUMNS
from mutbench.study.grid import Grid
from mutbench.study.methods import ListedMethod
from mutbench.study.study import Study
from mutbench.study.validation import check_known
from mutbench.tasks.jobs import SurvivalJob, method_key
from mutbench.tasks.priors import Priors
from mutbench.tasks.running import job_tables
from mutbench.tasks.survival import survival_rows

Own: TypeAlias = BaseEstimator | pd.DataFrame
Entered: TypeAlias = str | Settings | Own | tuple[str, Own]
IN_MEMORY = "in memory"
"""What the plan has in place of each file."""
PROTOCOL = ("repeats", "folds", "inner_folds", "models", "C")


class CompareSettings(TypedDict, total=False):
    """The keywords of `compare`, which explains them."""

    name: str
    seed: int
    repeats: int
    folds: int
    inner_folds: int
    models: Sequence[str]
    C: Sequence[float]
    draws: int
    ontology: Ontology
    survival: Settings
    randomisation: Settings | Sequence[Settings]


def compare(
    cohort: Cohort,
    representations: Sequence[Entered] | Mapping[str, Own],
    network: Network | File | Mapping[str, Network | File] | None = None,
    **settings: Unpack[CompareSettings],
) -> Comparison:
    """Find out which representations predict a cohort's outcome, with the folds, models and verdicts of a study.

    Parameters
    ----------
    cohort : Cohort
        From `read_cohort`, with an outcome.
    representations : sequence or mapping
        Each item is a built-in method's name, a mapping as in a study file, a scikit-learn transformer, a DataFrame
        of patients by features, or a pair of a name and one of the last two. The mutation count and the clinical
        covariates join them as rivals. A DataFrame may have seen the test patients, so its verdicts are exploratory.
    network : Network, path or mapping of name to either, optional
        A transformer whose parameter `network` is None gets it too. Random draws derive from a network's name, which
        is "network" unless it is given.
    name : str, default "cohort"
        What the tables call the cohort.
    seed : int, default 0
    repeats, folds, inner_folds : int, default 4, 5, 5
    models : sequence of str, default ("count_ridge",)
        The verdicts use the first.
    C : sequence of float, optional
        Fixed values for the SVM.
    draws : int, default 0
        The number of networks with shuffled gene names, against which the real one is tested.
    ontology : Ontology, optional
        From `read_ontology`, for the methods that need it.
    survival, randomisation : mapping, optional
        Those sections of a study file, in place of the keywords above.

    Returns
    -------
    Comparison
        It has `leaderboard`, `comparisons`, `verdicts`, `survival` and `predictions` as a study's tables, and `plot()`.

    Raises
    ------
    InputError
        If a setting or a method is unknown, or the cohort has too few events.
    """
    check_known("setting", settings, CompareSettings.__annotations__, "compare")
    if not isinstance(cohort, Cohort) or cohort.outcome.empty:
        raise InputError("compare needs a cohort with an outcome, from `read_cohort(mutations, clinical)`.")
    given = network if isinstance(network, Mapping) else {} if network is None else {"network": network}
    networks = {name: each if isinstance(each, Network) else read_network(each) for name, each in given.items()}
    items = list(representations.items() if isinstance(representations, Mapping) else representations)
    study = _study(cohort, items, list(networks), settings)
    grid, listed = Grid(study), {each.key: each for each in study.methods}
    results = []
    for job in (job for job in grid.jobs.values() if isinstance(job, SurvivalJob)):
        if lacking := set(job.layers.values()) - cohort.layers.keys():
            raise InputError(f"{job.representation} needs {min(lacking)}. Read the cohort in that way instead.")
        files = (listed.get(method_key(job.representation, job.variant)) or listed[job.representation]).gene_sets
        priors = Priors(
            networks.get(job.network),
            settings.get("ontology") if job.ontology else None,
            tables={name: grid.inputs[job.path][name] for name in job.feature_tables},
            on_panel=bool(cohort.panel),
            gene_sets=read_gene_sets(list(files)) if files else None,
        )
        # Here an error in the user's own method is theirs to see at once.
        results.append(job_tables(replace(job, own=False), partial(survival_rows, job, cohort, priors)))
    return _judged(cohort, grid, results)


def _study(cohort: Cohort, items: Sequence[Entered], networks: Sequence[str], settings: Settings) -> Study:
    named = [item for item in items if isinstance(item, str | Mapping)]
    files = {layer: IN_MEMORY for layer in (*LAYERS, "clinical") if layer in (*cohort.layers, "clinical")}
    protocol = {key: settings[key] for key in PROTOCOL if key in settings}
    given = {
        "cohorts": [{"name": settings.get("name", "cohort"), **files, "covariates": list(cohort.covariates)}],
        "networks": [{"name": name, "edges": IN_MEMORY} for name in networks],
        "representations": named if COUNT in named or {"name": COUNT} in named else [COUNT, *named],
        "seed": settings.get("seed", 0),
        "survival": {"models": ["count_ridge"], **settings.get("survival", {}), **_as_lists(protocol)},
        "clustering": {"cohorts": []},
    }
    study = Study(
        given | ({"ontology": {"obo": IN_MEMORY, "annotations": IN_MEMORY}} if "ontology" in settings else {})
    )
    for own in (_own_method(item, bool(networks)) for item in items if not isinstance(item, str | Mapping)):
        if own.name in METHODS or any(own.name == each.name for each in study.methods):
            raise InputError(f"The name {own.name!r} is taken. Enter the method as a pair, such as ('mine', method).")
        study.methods.append(own)
    rules = settings.get("randomisation", {"draws": settings.get("draws", 0)})
    study.randomisation = [rules] if isinstance(rules, Mapping) else list(rules)
    return study


def _as_lists(settings: Settings) -> Settings:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in settings.items()}


def _own_method(item: Own | tuple[str, Own], has_network: bool) -> ListedMethod:
    name, own = item if isinstance(item, tuple) else (type(item).__name__.replace("DataFrame", "features"), item)
    method = partial(Method, name, "The user's own method.", colour=USER_METHOD_COLOUR, network="unused")
    if isinstance(own, pd.DataFrame):
        table = method(estimator="representations.user_methods:GivenFeatures", layers=(), fixed={"table": own})
        return ListedMethod(name, table, {"variant": OUTSIDE_FOLDS})
    if isinstance(own, Representation):
        return ListedMethod(
            name, method(estimator="representations.user_methods:as_it_is", fixed={"representation": own}), {}
        )
    if not all(hasattr(own, needed) for needed in ("fit", "transform", "get_params")) or isinstance(own, type):
        raise InputError(f"{name} is no name, DataFrame or instance of a scikit-learn transformer.")
    transformer = method(
        estimator="representations.user_methods:UserTransformer",
        network="prior" if has_network and own.get_params().get("network", 0) is None else "unused",
        fixed={"transformer": own, "settings": {}},
        seeded=True,
    )
    return ListedMethod(name, transformer, {})


def _judged(cohort: Cohort, grid: Grid, results: Sequence[Mapping[str, pd.DataFrame]]) -> Comparison:
    def table(of_job: Mapping[str, pd.DataFrame], name: str) -> pd.DataFrame:
        return of_job.get(name, pd.DataFrame(columns=COLUMNS[name]))

    skipped = {row.representation: row.reason for row in grid.rows if row.status == SKIPPED}
    for rows in (table(each, "skipped") for each in results):
        skipped |= dict(zip(rows["representation"], rows["reason"], strict=True))
    tables = scored_folds(
        ([table(each, "survival"), table(each, "predictions")] for each in results), lambda _: cohort.outcome
    )
    if tables["survival"].empty:
        raise InputError(" ".join(dict.fromkeys(skipped.values())))
    plan = Planned.of_study(list(grid.study.networks), grid.study.settings)
    tables |= judge_survival(tables["survival"], Observed.of_all(dict.fromkeys(grid.study.cohorts, cohort)), plan)
    no_subtypes = (pd.DataFrame(columns=SUBTYPE_COLUMNS[name]) for name in ("subtype_tests", "subtype_priors"))
    return Comparison(
        **tables, verdicts=verdicts(tables["leaderboard"], tables["comparisons"], *no_subtypes), skipped=skipped
    )
