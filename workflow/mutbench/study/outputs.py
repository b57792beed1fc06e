"""The analyses, figures and report that a study can make, each with the files that it needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import Template

from mutbench.loading import load
from mutbench.names import HALF, NONE, NULL_COHORT, TASKS, Settings, capitalised, outcome_name
from mutbench.paths import PACKAGE
from mutbench.results.declarations import Analysis, Figure, Maybe, Paper, Results
from mutbench.results.jobs import AnalysisJob, FigureJob, MethodSummary, PaperSummary, ReportJob, SourceSummary
from mutbench.study.files import StudyFile
from mutbench.study.grid import ONTOLOGY_PATH, Grid
from mutbench.study.validation import check_known, schema, validated
from mutbench.tasks.jobs import COEXPRESSION_BUILDER, ClusteringJob, Job, SurvivalJob

OVERVIEW = "overview"
LOADED_FOR = {"gene_sets": "io.formats.gmt", "expression": COEXPRESSION_BUILDER}
PAPERS = {path.parent.name.replace("_", "-"): path.parent for path in sorted(PACKAGE.glob("papers/*/schema.yaml"))}
"""The folder of each paper, by its name in study files."""


class Unavailable(Exception):
    """The study lacks something that a table or figure needs. The message names it."""


def paper_named(name: str) -> Paper:
    """Return the declaration of one of `PAPERS`, or of the overview."""
    return load("overview.declaration:PAPER" if name == OVERVIEW else f"papers.{PAPERS[name].name}.declaration:PAPER")


def table_path(paper: str, name: str) -> str:
    """Return where a paper's table, or else the overview's, is written. Without an extension it is tab-separated."""
    maker = next((each for each in paper_named(paper).analyses if name in each.tables), None)
    if maker is None:
        if paper == OVERVIEW:
            raise KeyError(f"No analysis makes the table {name}.")
        return table_path(OVERVIEW, name)
    folder = "timings" if name in maker.timed else "tables" if paper == OVERVIEW else f"tables/{paper}"
    return f"<study>/{folder}/{name}" if "." in name else f"<study>/{folder}/{name}.tsv"


def possible_results() -> Iterator[str]:
    """Yield the path of every table and figure that any study can make."""
    for name in [OVERVIEW, *PAPERS]:
        paper = paper_named(name)
        yield from (table_path(name, table) for analysis in paper.analyses for table in analysis.tables)
        yield from (f"<study>/figures/{name}/{each.name}.{kind}" for each in paper.figures for kind in ("pdf", "png"))


class Outputs:
    """The jobs that turn a study's results into tables and figures.

    Attributes
    ----------
    figures
        Every figure that is asked for, also those that cannot be drawn.
    tables
        What the default target makes: the study's own tables, and those of every paper that is followed in full.
    """

    def __init__(self, grid: Grid):
        self.grid, self.study = grid, grid.study
        asked = self.study.settings["papers"]
        check_known("paper", asked, PAPERS, "papers")
        self.papers = {name: paper_named(name) for name in [OVERVIEW, *asked]}
        self.settings = {OVERVIEW: self.study.settings} | {name: self._settings(name, asked[name]) for name in asked}
        self.analyses: list[AnalysisJob] = []
        self.figures: list[FigureJob] = []
        self.tables: list[str] = []
        self._unavailable: dict[str, str] = {}
        for name, paper in self.papers.items():
            for analysis in paper.analyses:
                try:
                    self.analyses.append(self._analysis(name, analysis))
                except Unavailable as reason:
                    self._unavailable |= {table_path(name, table): str(reason) for table in analysis.tables}
                else:
                    self.tables += [] if "figures" in self.settings[name] else self.analyses[-1].outputs.values()
            wanted = self.settings[name].get("figures", [figure.name for figure in paper.figures])
            self.figures += [self._figure(name, figure) for figure in paper.figures if figure.name in wanted]

    def report(self, further_tables: dict[str, str]) -> ReportJob:
        """Plan the report. `further_tables` are the study's own that no analysis makes, by name."""
        study, own = self.study, [name for analysis in self.papers[OVERVIEW].analyses for name in analysis.tables]
        papers = {}
        for name, paper in self.papers.items():
            claims = f"<study>/tables/{name}/published.tsv"
            figures = [job for job in self.figures if job.paper == name]
            about = paper.title, paper.citation, paper.caveat
            papers[name] = PaperSummary(*about, claims if claims in self.tables else None, figures)
        return ReportJob(
            name=study.name,
            simulated=study.simulated,
            settings={**study.settings, "papers": self._shown_paper_settings()},
            tables={name: path for name in own if (path := table_path(OVERVIEW, name)) in self.tables} | further_tables,
            listed_variants={name: each.variant for each in study.methods for name in each.clustering_variants},
            methods={
                each.name: MethodSummary(each.method.title, each.method.citation, each.method.description)
                for each in study.methods
            },
            sources=[
                SourceSummary(file.name, file.original, file.replaced, file.entry) for file in study.files.used.values()
            ],
            papers=papers,
        )

    def _shown_paper_settings(self) -> Settings:
        """Leave out of the page whatever a paper's schema marks as `writeOnly`, which names patients."""
        shown = {}
        for name, given in self.study.settings["papers"].items():
            rules = schema(PAPERS[name] / "schema.yaml").get("properties", {})
            hidden = {key: "(left out: it names patients)" for key in given or {} if "writeOnly" in rules.get(key, {})}
            shown[name] = {**(given or {}), **hidden}
        return shown

    def _settings(self, paper: str, given: Settings | None) -> Settings:
        rules, where = schema(PAPERS[paper] / "schema.yaml"), f"papers > {paper}"
        figures = {"figures": {"type": "array", "items": {"type": "string"}}}
        settings = validated(given or {}, {**rules, "properties": figures | rules.get("properties", {})}, where)
        check_known("figure", settings.get("figures", ()), [each.name for each in self.papers[paper].figures], where)
        for analysis in self.papers[paper].analyses:
            check_known("cohort", settings.get(analysis.cohorts or "", ()), self.study.cohorts, where)
        return settings

    def _figure(self, paper: str, figure: Figure) -> FigureJob:
        outcome = outcome_name(each.endpoint for each in self.study.cohorts.values() if "clinical" in each.files)
        title, caption = (
            Template(text).safe_substitute(outcome=outcome, Outcome=capitalised(outcome))
            for text in (figure.title, figure.caption)
        )
        job = FigureJob(paper, figure.name, title, caption, figure.function, self.study.simulated)
        job = replace(job, names_patients=figure.names_patients, if_empty=figure.if_empty)
        try:
            return replace(job, tables=[(name, self._table(paper, table)) for name, table in figure.arguments.items()])
        except Unavailable as reason:
            return replace(job, reason=str(reason))

    def _table(self, paper: str, name: str) -> str | None:
        path = table_path(paper, name)
        if path in self._unavailable and not isinstance(name, Maybe):
            raise Unavailable(self._unavailable[path])
        return None if path in self._unavailable else path

    def _analysis(self, paper: str, analysis: Analysis) -> AnalysisJob:
        study, settings = self.study, self.settings[paper]
        if analysis.needs and analysis.needs not in settings:
            raise Unavailable(f"It needs the setting `{analysis.needs}:`.")
        required = [layer for layer in analysis.layers if not isinstance(layer, Maybe)]
        listed = settings.get(analysis.cohorts or "", study.cohorts)
        cohorts = {name: study.cohorts[name] for name in listed if set(required) <= set(study.cohorts[name].layers)}
        if not cohorts:
            raise Unavailable(f"It needs a cohort with {' and '.join(required) or 'a place in its settings'}.")
        jobs = {job.path: job for results in analysis.results for job in self._jobs(results, list(cohorts))}
        real = [job for job in jobs.values() if job.randomisation == NONE]
        tables = {name: self._table(paper, name) for name in analysis.reads}
        files = {name: self._file(paper, name) for name in analysis.files}
        if "gene_sets" in files and study.gene_sets and "genes" in study.settings:
            files["symbols"] = study.files.resolve(study.settings["genes"], "genes")
        prefix = "tabulate" if paper == OVERVIEW else f"analyse_{PAPERS[paper].name}"
        return AnalysisJob(
            name=f"{prefix}_{analysis.name}",
            function=analysis.function,
            outputs={table: table_path(paper, table) for table in sorted(analysis.tables)},
            loaded=sorted([analysis.function, *(LOADED_FOR[name] for name in {*files, *required} & LOADED_FOR.keys())]),
            settings={key: settings[key] for key in analysis.settings if key in settings},
            seed=study.settings["seed"],
            simulated=study.simulated,
            cohorts=list(cohorts),
            networks=list(study.networks),
            cohort_files={
                name: {part: cohort.path(part) for part in ["clinical", *set(cohort.layers) & set(analysis.layers)]}
                for name, cohort in cohorts.items()
            },
            network_files={network.name: network.path for network in study.fixed_networks},
            result_files={task: [path for path, job in jobs.items() if job.task == task] for task in TASKS},
            survival_jobs=[job for job in real if isinstance(job, SurvivalJob)],
            clustering_jobs=[job for job in real if isinstance(job, ClusteringJob)],
            tables={name: path for name, path in tables.items() if path},
            files={name: (file.readable, file.description()) for name, file in files.items() if file},
            grid=self.grid.rows if analysis.grid else [],
            pairwise=analysis.pairwise,
        )

    def _file(self, paper: str, name: str) -> StudyFile | None:
        study = self.study
        if name == "ontology":
            file = StudyFile(name, ONTOLOGY_PATH) if study.ontology else None
        elif name == "gene_sets":
            file = study.gene_sets or self._file(paper, Maybe("ontology"))
        else:
            reference = self.settings[paper].get(name)
            file = study.files.resolve(reference, f"papers > {paper} > {name}") if reference else None
        if file is None and not isinstance(name, Maybe):
            raise Unavailable(f"It needs the setting `{name}:`.")
        return file

    def _jobs(self, wanted: Results, cohorts: Sequence[str]) -> list[Job]:
        networks = list(self.study.networks)[: {"all": None, "first": 1, "none": 0}[wanted.networks]]
        kinds = ["labels", "degrees", "annotations"]
        choices = {"no": [NONE], "too": [NONE, *kinds], "only": kinds, "nulls": [NULL_COHORT], "halves": [HALF]}
        further_models = self.study.settings["survival"]["models"][1:] if wanted.first_model_only else []
        jobs = [
            job
            for job in self.grid.jobs.values()
            if job.task == wanted.task
            and job.cohort in cohorts
            and job.network in [NONE, *networks]
            and job.randomisation in choices[wanted.randomised]
            and job.algorithm not in further_models
            and job.representation in (wanted.representations or [job.representation])
            and job.variant in (wanted.variants or [job.variant])
        ]
        if not jobs and not wanted.optional:
            what = " or ".join(wanted.representations or ["a representation"])
            control = "" if wanted.variants in (None, Results.variants) else f" as {' or '.join(wanted.variants or ())}"
            drawn = {"only": " with random draws", "nulls": " with null cohorts"}.get(wanted.randomised, "")
            raise Unavailable(f"It needs {what}{control} on {wanted.task}{drawn}.")
        return jobs
