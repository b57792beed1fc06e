"""A methods paragraph that says only what ran, and the references that it cites."""

import re
from collections.abc import Iterator
from importlib.resources import files

import pandas as pd

from mutbench import __version__
from mutbench.names import COEXPRESSION, NONE, NULL_COHORT, Settings, outcome_name
from mutbench.overview.verdicts.contenders import PRIORS, main_rival, unusual_endpoint
from mutbench.overview.verdicts.phrases import listed
from mutbench.overview.verdicts.pools import FEWEST_EVENTS, POOLED
from mutbench.overview.verdicts.sentences import RIVALS
from mutbench.report.views import Tables, cohorts_with
from mutbench.results.jobs import ReportJob
from mutbench.statistics.paired import LEVEL
from mutbench.survival.registry import MODELS


def methods_paragraph(study: ReportJob, tables: Tables) -> str:
    """Write the paragraph. Citations are in Pandoc's form, `[@key]`."""
    ran = tables["grid"][tables["grid"]["status"] == "run"]
    validating = [each["name"] for each in study.settings.get("cohorts", ()) if "validates" in each]
    sentences = [
        *_data(study, tables["cohorts"][~tables["cohorts"]["cohort"].isin(validating)]),
        *_outcomes(tables),
        *_representations(study, ran),
        *_networks(tables["networks"], ran),
        *_survival(study.settings["survival"], tables),
        *_subtypes(tables, ran),
        *_randomisation(ran),
        *_papers(study),
    ]
    return " ".join(sentences)


def bibliography(paragraph: str) -> str:
    """Return the BibTeX entries that a paragraph cites."""
    return "\n".join(f"{entry}\n" for key, entry in _references().items() if f"[@{key}]" in paragraph)


def _references() -> dict[str, str]:
    entries = files("mutbench.report").joinpath("references.bib").read_text(encoding="utf-8").strip().split("\n\n")
    return {re.split("[{,]", entry)[1]: entry for entry in entries}


def _cited(name: str, key: str) -> str:
    """A key without an entry would break the manuscript's build."""
    return f"{name} [@{key}]" if key in _references() else name


def _data(study: ReportJob, cohorts: pd.DataFrame) -> Iterator[str]:
    sizes = []
    for row in cohorts.itertuples():
        outcome = f", {row.events:,} {row.endpoint} events" if row.with_survival else ""
        if pd.notna(row.yes):
            outcome = f", {row.yes:,.0f} yes and {row.with_survival - row.yes:,.0f} no for {row.endpoint}"
        sizes.append(f"{row.cohort} ({row.patients:,} patients{outcome})")
    kind = "simulated cohort" if study.simulated else "cohort"
    counted = f"one {kind}" if len(sizes) == 1 else f"{len(sizes)} {kind}s"
    yield (
        f"We compared representations of somatic mutations with mutbench {__version__} "
        f"(seed {study.settings['seed']}) in {counted}: {', '.join(sizes)}."
    )


def _outcomes(tables: Tables) -> Iterator[str]:
    if delayed := cohorts_with(tables, "delayed_entries"):
        yield f"In {listed(delayed)}, entry was delayed: patients were at risk, and comparable, only after it."
    if (yes_or_no := cohorts_with(tables, "yes")) and not _only_yes_or_no(tables):
        yield (
            f"In {listed(yes_or_no)}, the outcome was yes or no, so concordance was the area under the ROC curve, "
            "regression was logistic and the log-rank test was a chi-square test. No pool mixed the two kinds."
        )


def _only_yes_or_no(tables: Tables) -> bool:
    return len(cohorts_with(tables, "yes")) == (tables["cohorts"]["with_survival"] > 0).sum()


def _representations(study: ReportJob, ran: pd.DataFrame) -> Iterator[str]:
    titles_by_citation: dict[str, list[str]] = {}
    for name, method in study.methods.items():
        if name in set(ran["representation"]):
            titles_by_citation.setdefault(method.citation, []).append(method.title)
    uncited = ", ".join(titles_by_citation.pop("", []))
    cited = [_cited(listed(titles), citation) for citation, titles in titles_by_citation.items()]
    if uncited or cited:
        yield f"The representations were: {'; '.join(filter(None, [uncited, *cited]))}."


def _networks(networks: pd.DataFrame, ran: pd.DataFrame) -> Iterator[str]:
    used = networks[networks["network"].isin(ran["network"])]
    names = [f"{row.network} ({row.genes:,} genes, {row.edges:,} edges)" for row in used.itertuples()]
    if COEXPRESSION in set(ran["network"]):
        names.append("one of co-expression within each cohort")
    if names:
        yield f"The gene {'networks were' if len(names) > 1 else 'network was'} {listed(names)}."


def _survival(protocol: Settings, tables: Tables) -> Iterator[str]:
    survival, board = tables["survival"], tables["leaderboard"]
    if survival.empty:
        return
    yes_or_no = _only_yes_or_no(tables)
    models = [MODELS[name].yes_or_no_title if yes_or_no else MODELS[name].title for name in survival["model"].unique()]
    score = "the area under the ROC curve" if yes_or_no else "Harrell's concordance"
    repeats = f"{protocol['repeats']} repeats of " if protocol["repeats"] > 1 else ""
    yield (
        f"Models of {outcome_name(tables['cohorts']['endpoint'])} ({'; '.join(models)}) were scored by {score} in "
        f"{repeats}{protocol['folds']}-fold cross-validation, stratified by event and shared by all methods; any "
        f"parameter was tuned in {protocol['inner_folds']} inner folds of the training patients."
    )
    if len(board):
        yield (
            f"Methods were compared with {RIVALS[main_rival(board)]} by a paired t test whose variance allows "
            f"for overlapping training sets [@nadeau2003], one-sided at {LEVEL}, with Holm's adjustment. A method "
            "counted as beating another only if it beat chance too."
        )
    if len(pooled := board[board["cohort"] == POOLED]):
        cohorts = f"the cohorts with at least {FEWEST_EVENTS} events{unusual_endpoint(pooled)}"
        yield f"Pooled differences are means over {cohorts}, weighted by their events."
    if len(validation := tables["validation"]):
        yield (
            f"Models refitted on a whole cohort were validated on {listed(validation['validation'].astype(str))}, "
            "with bootstrap intervals."
        )


def _subtypes(tables: Tables, ran: pd.DataFrame) -> Iterator[str]:
    clustering, tests = tables["clustering"], tables["subtype_tests"]
    if (real := clustering[clustering["randomisation"] == NONE]).empty:
        return
    yield (
        f"Patients were divided into {_span(real['clusters'])} subtypes by consensus clustering over "
        f"{_span(real['subsamples'])} subsamples, and stability was measured as the proportion of ambiguous "
        "clustering (PAC). Each method's number of subtypes was chosen without outcomes."
    )
    if tests["p_replication"].notna().any():
        yield "Subtypes were also found in half of the patients, and tested beyond mutation count in the other half."
    if tests["known_ami"].notna().any():
        yield "Agreement with known subtypes was measured by the adjusted mutual information."
    if len(nulls := ran["draws"][ran["randomisation"] == NULL_COHORT]):
        yield f"PAC was compared with that of {_span(nulls)} null cohorts with each patient's and each gene's count."
    plain, model = ("chi-square", "logistic") if _only_yes_or_no(tables) else ("log-rank", "Cox")
    made = {
        "p_permutation": f"a permutation {plain} test",
        "p_beyond_count": f"{model} regression beyond mutation count",
        "p_beyond_clinical": f"{model} regression beyond that count and clinical covariates",
    }
    if used := [test for column, test in made.items() if tests[column].notna().any()]:
        outcome = outcome_name(tests["endpoint"])
        yield f"Subtypes were tested against {outcome} by {listed(used)}, with Holm's adjustment within each cohort."


def _randomisation(ran: pd.DataFrame) -> Iterator[str]:
    if len(drawn := ran[ran["randomisation"].isin(PRIORS)]):
        yield (
            f"Prior knowledge was tested against {_span(drawn['draws'])} randomised versions of it "
            f"({listed(drawn['randomisation'].map(PRIORS))})."
        )


def _papers(study: ReportJob) -> Iterator[str]:
    followed = [
        _cited(paper.title, paper.citation)
        for paper in study.papers.values()
        if paper.citation and any(not figure.reason for figure in paper.figures)
    ]
    if followed:
        yield f"Further analyses followed those published for {listed(followed)}."


def _span(counts: pd.Series) -> str:
    return " to ".join(dict.fromkeys(f"{end:,.0f}" for end in (counts.min(), counts.max())))
