"""The names that study files, jobs and tables share."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

Settings: TypeAlias = Mapping[str, Any]
"""Values from a study file, which a JSON schema has checked."""
Files: TypeAlias = Mapping[str, str]
"""Where a step finds each of its inputs, by name."""
Task: TypeAlias = Literal["survival", "clustering"]
TASKS: tuple[Task, ...] = ("survival", "clustering")

LAYERS = ("mutations", "expression", "copy_number", "features", "voxels")
"""The kinds of data that a cohort can have for each patient."""

NONE = "none"
"""The network or randomisation of a result that has none."""
DEFAULT = "default"
"""The variant of a method that a study lists plainly."""
WITH_CLINICAL = "with_clinical"
"""The variant of a method that has the clinical covariates beside it."""
OUTSIDE_FOLDS = "outside_folds"
"""The variant of a user's features that may have seen the test patients."""
COEXPRESSION = "coexpression"
"""The network that is built from each cohort's own expression."""
NULL_COHORT = "null_cohort"
"""The randomisation that keeps only each patient's and each gene's mutation count."""
HALF = "half"
"""The randomisation that finds subtypes in half of the patients, and assigns the others to them."""
UNASSIGNED = "unassigned"
"""The subtype of a patient whom no subsample could place."""

RUN, SKIPPED, SAME, FAILED = "run", "skipped", "same", "failed"
"""The statuses in `grid.tsv`."""

IDENTITY = ["cohort", "representation", "variant", "network", "randomisation", "draw"]
"""The columns that say which result a row of a table belongs to."""
FOLD = [*IDENTITY, "model", "repeat", "fold"]
"""The columns that identify one test fold of a survival model."""
CLUSTERING = [*IDENTITY, "clusterer", "clusters"]
"""The columns that identify one clustering."""
SOLUTION = ["cohort", "representation", "variant", "network", "clusterer", "clusters"]
"""The columns that identify one clustering with the real network and ontology."""

SIGNIFICANT = 0.05
"""The level of every two-sided test, in tables and in figures."""

OVERALL_SURVIVAL = "OS"
"""The endpoint of a cohort that names no other."""
DIFFERENT_ENDPOINTS = "different endpoints: "
"""How the endpoint of a pool starts, if its cohorts do not share one."""


def joint_endpoint(endpoints: Iterable[str]) -> str:
    """Return the endpoint that some cohorts share, or else `DIFFERENT_ENDPOINTS` and a list. Case does not count."""
    names = list({str(name).casefold(): str(name) for name in endpoints if name != NONE}.values())
    return DIFFERENT_ENDPOINTS + ", ".join(names) if len(names) > 1 else next(iter(names), OVERALL_SURVIVAL)


def outcome_name(endpoints: Iterable[str]) -> str:
    """Return what a sentence calls some cohorts' outcome: `survival`, another endpoint's name, or `the outcome`."""
    if (endpoint := joint_endpoint(endpoints)).startswith(DIFFERENT_ENDPOINTS):
        return "the outcome"
    return "survival" if endpoint.upper() == OVERALL_SURVIVAL else endpoint


def capitalised(text: str) -> str:
    """Raise the first letter and, unlike `str.capitalize`, leave the others."""
    return text[:1].upper() + text[1:]


def higher_risk_means(endpoint: str, yes_or_no: bool) -> str:
    """Say what a model's higher score predicts."""
    return f"yes for {endpoint}" if yes_or_no else f"an earlier {endpoint} event"
