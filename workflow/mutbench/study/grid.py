"""Cross cohorts, representations, networks and random draws into jobs, and say why any combination has none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import filterfalse, product

from mutbench.clustering.registry import CLUSTERERS
from mutbench.errors import InputError
from mutbench.names import (
    COEXPRESSION,
    DEFAULT,
    HALF,
    NONE,
    NULL_COHORT,
    RUN,
    SAME,
    SKIPPED,
    TASKS,
    WITH_CLINICAL,
    Settings,
    Task,
)
from mutbench.representations.registry import CONTROLS
from mutbench.results.jobs import GridRow
from mutbench.study.cohorts import WITH_SILENT, CohortPlan
from mutbench.study.methods import ListedMethod
from mutbench.study.study import Study
from mutbench.survival.registry import MODELS
from mutbench.tasks.jobs import ClusteringJob, Job, SurvivalJob, method_key

ONTOLOGY_PATH = "<work>/ontology.npz"
GENE_SETS_PATH = "<work>/gene_sets/{}.npz"
DRAWS_IN_A_JOB = 5
MOST_JOBS = 100_000
NULL_SUBSAMPLES = 100
SUBSAMPLE_SHARE = 0.8

JobsWithInputs = Iterator[tuple[Job, dict[str, str]]]


class Grid:
    """The survival and clustering jobs of a study.

    Attributes
    ----------
    jobs, inputs
        Each job, and its input files by name, under the path of its results.
    rows
        Every combination that the study asks for, whether or not it has a job.
    """

    def __init__(self, study: Study):
        self.study = study
        self.jobs: dict[str, Job] = {}
        self.inputs: dict[str, dict[str, str]] = {}
        self.rows: list[GridRow] = []
        for task, cohort in product(TASKS, study.cohorts.values()):
            for listed in [*study.methods, *self._refitted_rivals(cohort)]:
                narrowed = [listed.settings, *[listed.clustering(study.settings)] * (task == "clustering")]
                if task in listed.tasks and all(_allows(each, cohorts=cohort.name) for each in narrowed):
                    for network in self._networks(task, cohort, listed):
                        self._add(task, _Combination(self, cohort, listed, network))

    def _refitted_rivals(self, cohort: CohortPlan) -> Iterator[ListedMethod]:
        """Refit the rivals of a method that has only the patients with some further layer, on those patients."""
        methods = [each for each in self.study.methods if "survival" in each.tasks]
        here = [each.method for each in methods if _allows(each.settings, cohorts=cohort.name)]
        first, keys = next(iter(self.study.networks), NONE), [each.key for each in self.study.methods]
        for control, rival in product(sorted({each.rivals_control for each in here if each.rivals_control}), methods):
            layers = CONTROLS[control].layers.keys()
            if layers <= set(cohort.layers) and rival.variant == DEFAULT and layers.isdisjoint(rival.layers):
                network = first if rival.method.network in ("prior", "genes", "any") else NONE
                narrowed = {"control": control, "tasks": ["survival"], "networks": [network]}
                if (refitted := replace(rival, settings={**rival.settings, **narrowed})).key not in keys:
                    yield refitted

    def _networks(self, task: Task, cohort: CohortPlan, listed: ListedMethod) -> list[str]:
        use, asked = listed.method.network, listed.settings.get("networks")
        if use == "unused" or "mutations" not in listed.layers:
            return [NONE]
        offered = [
            name
            for name, network in self.study.networks.items()
            if _allows(network.settings, cohorts=cohort.name, representations=listed.name, tasks=task)
        ]
        if use == "optional" or (use in ("genes", "any") and (not offered or NONE in (asked or ()))):
            offered.insert(0, NONE)
        return [name for name in offered if asked is None or name in asked]

    def _add(self, task: Task, combination: "_Combination") -> None:
        listed = combination.listed
        row = GridRow(task, combination.cohort.name, listed.name, listed.variant, combination.network, NONE, 0, RUN)
        if reason := combination.obstacle(task):
            self.rows.append(replace(row, status=SKIPPED, reason=reason))
            return
        real = list(combination.survival_jobs() if task == "survival" else combination.clustering_jobs())
        self.rows.append(replace(row, reason=combination.misfits(task)))
        jobs = list(real)
        for kind, rule in combination.randomisations(task).items():
            draws, subsamples = rule["draws"], rule.get("subsamples")
            ruled = [each for each in real if task == "clustering" or _allows(rule, models=each[0].algorithm)]
            if not ruled:
                continue
            drawn = replace(row, randomisation=kind, draws=draws)
            if listed.method.network == "genes" and kind not in (NULL_COHORT, HALF):
                self.rows.append(replace(drawn, status=SAME, reason="It uses only the network's genes, which stay."))
                continue
            self.rows.append(drawn)
            for first in range(1, draws + 1, DRAWS_IN_A_JOB):
                block = list(range(first, min(first + DRAWS_IN_A_JOB, draws + 1)))
                jobs += [_randomised(job, inputs, kind, block, subsamples) for job, inputs in ruled]
        for job, inputs in jobs:
            self.jobs[job.path], self.inputs[job.path] = job, inputs
        if len(self.jobs) > MOST_JOBS:
            raise InputError(f"The study has more than the limit of {MOST_JOBS:,} jobs. Ask for fewer `draws:`.")


@dataclass(frozen=True)
class _Combination:
    """One listed method on one cohort and network."""

    grid: Grid
    cohort: CohortPlan
    listed: ListedMethod
    network: str

    def obstacle(self, task: Task) -> str | None:
        cohort, layers = self.cohort, self.listed.layers
        needed = [*layers, "expression"] if self.network == COEXPRESSION else layers
        if missing := [layer for layer in needed if layer not in cohort.layers]:
            return f"The cohort has no {missing[0].replace('_', ' ')}."
        if "validates" in cohort.settings:
            return f"The cohort validates the models of {cohort.settings['validates']}, and is never trained on."
        if cohort.pool and (task == "survival" or WITH_SILENT in layers.values()):
            return "A pooled cohort is only clustered: its cancer types alone would predict survival."
        if task == "survival" and "clinical" not in cohort.files:
            return "The cohort has no clinical table."
        if task == "survival" and self.cohort.endpoint == NONE:
            return "The cohort has no outcome."
        if self.listed.control.tuned and not self._tuning():
            return "The same representation does not run on survival here."
        return self.misfits(task) if all(map(self.listed.misfit, self._clusterers())) else None

    def misfits(self, task: Task) -> str:
        """Say which of the study's clusterers are left out, since they cannot take this method's features."""
        return " ".join(filter(None, map(self.listed.misfit, self._clusterers()))) if task == "clustering" else ""

    def randomisations(self, task: Task) -> dict[str, Settings]:
        """Return the rule for each kind, with its `draws` and any `subsamples` or `models`."""
        found: dict[str, Settings] = {}
        listed, network = self.listed, self.network
        where = {"cohorts": self.cohort.name, "networks": network, "representations": listed.name, "tasks": task}
        for rule in self.grid.study.randomisation:
            if not rule.get("draws") or not _allows({"variants": [DEFAULT], **rule}, variants=listed.variant, **where):
                continue
            for kind in rule.get("kinds", ["labels"]):
                # Without a network, the labels to shuffle are those of the ontology's genes.
                kind = "annotations" if kind == "labels" and network == NONE else kind
                if listed.method.ontology if kind == "annotations" else network != NONE:
                    found[kind] = rule
        settings = self._clustering_settings()
        if (
            task == "clustering"
            and settings.get("nulls")
            and listed.variant == DEFAULT
            and "mutations" in listed.layers
        ):
            found[NULL_COHORT] = {
                "draws": settings["nulls"],
                "subsamples": settings.get("null_subsamples", NULL_SUBSAMPLES),
            }
        if task == "clustering" and settings.get("replication") and self._can_replicate():
            found[HALF] = {"draws": 1}
        return found

    def _can_replicate(self) -> bool:
        return "clinical" in self.cohort.files and self.cohort.endpoint != NONE and not self.listed.control.tuned

    def survival_jobs(self) -> JobsWithInputs:
        listed, settings = self.listed, self.grid.study.settings["survival"]
        shared, inputs = self._shared()
        own = listed.control.model
        for name in [own] if own else listed.settings.get("models", settings["models"]):
            model = MODELS[name]
            tuned = model.tunes_representation or (model.with_count and listed.asks_for_tuning)
            counted = {"mutations": "mutations"} if model.with_count else {}
            if counted and "mutations" not in self.cohort.layers:
                raise InputError(f"The model {name} needs mutations, which cohort {self.cohort.name} lacks.")
            job = SurvivalJob(
                **{**shared, "layers": {**counted, **shared["layers"]}},
                repeats=settings["repeats"],
                folds=settings["folds"],
                inner_folds=settings["inner_folds"],
                model=name,
                search=model.search,
                options={key: settings[key] for key in model.options if key in settings},
                grid=listed.grid if tuned else None,
                with_clinical=model.with_count and self._also_with_clinical(name),
            )
            yield job, {part: self.cohort.path(part) for part in [*counted, "clinical"]} | inputs

    def _also_with_clinical(self, model: str) -> bool:
        """Say whether the job is to ask what it adds to the covariates. The clinical baseline is the count's answer."""
        listed = self.listed
        here = {"cohorts": self.cohort.name, "networks": self.network, "models": model}
        apart = any(
            each.key == method_key(listed.name, WITH_CLINICAL)
            and _allows({"models": self.grid.study.settings["survival"]["models"], **each.settings}, **here)
            for each in self.grid.study.methods
        )
        return listed.variant == DEFAULT and not (listed.method.baseline or apart) and self.cohort.may_have_covariates

    def clustering_jobs(self) -> JobsWithInputs:
        method, given = self.listed.method, self._clustering_settings()
        shared, inputs = self._shared()
        inputs["patients"] = self.cohort.path(self.cohort.layers[0])
        if self.listed.control.tuned:
            inputs["tuning"] = self._tuning()[0]
        drivers: dict[str, list[str]] = {}
        for name in filterfalse(self.listed.misfit, self._clusterers()):
            drivers.setdefault(CLUSTERERS[name].driver, []).append(name)
        for driver, names in drivers.items():
            entry, files = CLUSTERERS[names[0]], dict(inputs)
            own_options = method.clusterer_options if driver == CLUSTERERS[method.clusterer].driver else {}
            settings = {**self.listed.parameters, **own_options, **given}
            job = ClusteringJob(
                **shared,
                driver=driver,
                clusterers=names,
                options={key: settings[key] for key in entry.options if key in settings},
                subsamples=settings.get("subsamples", entry.subsamples),
                clusters=sorted(settings.get("clusters", entry.clusters)),
                patient_share=settings.get("patient_share", SUBSAMPLE_SHARE),
                column_share=settings.get("column_share", SUBSAMPLE_SHARE),
                variants=self.listed.clustering_variants,
                takes_mutations=entry.takes_mutations,
                components=method.components,
                silhouettes=method.choice == "silhouette",
                exome_cutoffs=[key for key in entry.exome_cutoffs if key in settings and key not in given],
                tuned=list(method.tuned) if "tuning" in files else [],
            )
            if entry.nearest_genes and "network" in files:
                neighbours = settings.get("neighbours", entry.nearest_genes)
                files["nearest"] = f"<work>/nearest_genes/{self.network}/{neighbours}.npz"
            yield job, files

    def _shared(self) -> tuple[Settings, dict[str, str]]:
        """Return the fields of `Job`, and the inputs that both tasks have."""
        study, cohort, listed, method = self.grid.study, self.cohort, self.listed, self.listed.method
        seed, tables = study.settings["seed"], self._feature_tables()
        job = {"cohort": cohort.name, "representation": listed.name, "variant": listed.variant, "network": self.network}
        code = {"estimator": method.estimator, "wrapper": listed.control.wrapper, "own": method.features == "unknown"}
        data = {"layers": listed.layers, "feature_tables": list(tables), "ontology": method.ontology}
        data["takes_variants"] = method.takes_variants or listed.control.takes_variants
        parameters = listed.parameters | ({"random_state": seed} if method.seeded else {})
        inputs = {layer: cohort.path(part) for layer, part in listed.layers.items()} | tables
        for number, path in enumerate(listed.reads, 1):
            inputs[f"read_{number}"] = study.files.resolve(path, f"`reads:` of {listed.name}").original
        if self.network == COEXPRESSION:
            inputs["coexpressed"] = cohort.path("expression")
        elif self.network != NONE:
            inputs["network"] = study.networks[self.network].path
        if listed.gene_sets:
            inputs["gene_sets"] = GENE_SETS_PATH.format(study.key_of_gene_sets(listed))
        if method.ontology:
            inputs["ontology"] = ONTOLOGY_PATH
        return {**job, **code, **data, "seed": seed, "parameters": parameters}, inputs

    def _feature_tables(self) -> dict[str, str]:
        if "features" not in self.listed.settings:
            return {}
        study, pattern = self.grid.study, self.listed.settings["features"].replace("{cohort}", self.cohort.name)
        repeats, folds = (range(1, study.settings["survival"][key] + 1) for key in ("repeats", "folds"))
        if "{fold}" not in pattern:
            paths = {"table": pattern}
        elif "{repeat}" not in pattern and len(repeats) > 1:
            raise InputError(f"`features: {pattern}` needs {{repeat}} too: each repeat has other folds.")
        else:
            paths = {
                f"table_{repeat}_{fold}": pattern.replace("{repeat}", str(repeat)).replace("{fold}", str(fold))
                for repeat, fold in product(repeats, folds)
            }
        where = f"features of {self.listed.name}"
        return {name: study.files.resolve(path, where).original for name, path in paths.items()}

    def _clustering_settings(self) -> Settings:
        return self.listed.clustering(self.grid.study.settings)

    def _clusterers(self) -> list[str]:
        return sorted(self._clustering_settings().get("clusterers", [self.listed.method.clusterer]))

    def _tuning(self) -> list[str]:
        """Return the survival runs that chose this representation's parameters."""
        wanted = "survival", self.cohort.name, self.listed.name, DEFAULT, self.network, NONE
        return [
            path
            for path, job in self.grid.jobs.items()
            if (job.task, job.cohort, job.representation, job.variant, job.network, job.randomisation) == wanted
        ]


def _allows(settings: Settings, **names: str) -> bool:
    """Say whether these names pass the lists that narrow a part of the study. A list left out passes all."""
    return all(name in settings.get(key, [name]) for key, name in names.items())


def _randomised(
    job: Job, inputs: dict[str, str], kind: str, draws: list[int], subsamples: int | None
) -> tuple[Job, dict[str, str]]:
    if subsamples and isinstance(job, ClusteringJob):
        job = replace(job, subsamples=min(subsamples, job.subsamples))
    if isinstance(job, SurvivalJob):
        job = replace(job, with_clinical=False)
    inputs = {name: path for name, path in inputs.items() if name != "nearest" or kind != "degrees"}
    return replace(job, randomisation=kind, draws=draws), inputs
