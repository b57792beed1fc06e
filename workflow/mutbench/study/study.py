"""A study, checked and resolved."""

from collections import Counter
from collections.abc import Iterable, Sequence

from mutbench.clustering.registry import CLUSTERERS
from mutbench.errors import InputError
from mutbench.names import COEXPRESSION, NONE, Settings
from mutbench.representations.registry import BASELINES, CONTROLS
from mutbench.study.cohorts import CohortPlan, NetworkPlan
from mutbench.study.extending import extended
from mutbench.study.files import InputFiles, StudyFiles
from mutbench.study.methods import ListedMethod
from mutbench.study.validation import check_known, schema, validated
from mutbench.survival.registry import MODELS

OUTCOME_KEYS = {"endpoint", "response"}
CLINICAL = BASELINES["clinical"]


class Study:
    """Raises `InputError` for whatever can be found wrong without opening a data file.

    Attributes
    ----------
    settings
        With every default filled in.
    method_gene_sets
        The files of gene sets, and any gene table, of each listed method that takes some, by its key.
    work
        The study whose folder holds the prepared files and the jobs' results: this one, or the one it only adds to.
    """

    def __init__(self, given: Settings):
        whole, self.work = extended(given)
        self.settings = settings = validated(whole, schema())
        self.name: str = settings["study"]
        self.files = files = StudyFiles(settings["sources"])
        genes = settings.get("genes")
        outcomes = {
            each["name"]: {key: each[key] for key in OUTCOME_KEYS & each.keys()} for each in settings["cohorts"]
        }
        for each in settings["cohorts"]:
            if not outcomes[each["name"]]:
                each |= outcomes.get(each.get("validates"), {})
        cohorts = [CohortPlan.of(each, genes, files) for each in settings["cohorts"]]
        networks = [NetworkPlan.of(each, genes, files) for each in settings["networks"]]
        self.methods = [ListedMethod.of(each) for each in settings["representations"]]
        if any(cohort.may_have_covariates for cohort in cohorts):
            self.methods += _clinical_baseline(self.methods)
        _check_distinct("cohort", (cohort.name for cohort in cohorts), "Rename one.")
        _check_distinct("network", (network.name for network in networks), "Rename one.")
        _check_distinct("representation", (each.key for each in self.methods), "Give one a `variant:` name.")
        self.cohorts = {cohort.name: cohort for cohort in cohorts}
        self.networks = {network.name: network for network in networks}
        self.ontology = {role: files.resolve(path, "ontology") for role, path in settings.get("ontology", {}).items()}
        if self.ontology and genes:
            self.ontology["symbols"] = files.resolve(genes, "genes")
        self.gene_sets = files.resolve(settings["gene_sets"], "gene_sets") if "gene_sets" in settings else None
        self.method_gene_sets = {each.key: self._gene_set_files(each) for each in self.methods if each.gene_sets}
        rules = settings["randomisation"]
        self.randomisation: list[Settings] = rules if isinstance(rules, list) else [rules]
        self._check_references()

    @property
    def simulated(self) -> bool:
        from_simulation = any(file.entry and file.entry.simulated for file in self.files.used.values())
        return self.settings["simulated"] or from_simulation

    @property
    def fixed_networks(self) -> list[NetworkPlan]:
        return [network for network in self.networks.values() if network.name != COEXPRESSION]

    def key_of_gene_sets(self, listed: ListedMethod) -> str:
        """Return the first listed method that takes the same files. A rival that is only refitted has no entry."""
        return next(each.key for each in self.methods if each.gene_sets == listed.gene_sets)

    def _gene_set_files(self, listed: ListedMethod) -> InputFiles:
        references = {f"sets_{number}": path for number, path in enumerate(listed.gene_sets, 1)}
        references |= {"symbols": self.settings["genes"]} if "genes" in self.settings else {}
        return {role: self.files.resolve(path, f"gene sets of {listed.name}") for role, path in references.items()}

    def _check_references(self) -> None:
        known = {
            "cohorts": self.cohorts,
            "networks": [*self.networks, NONE],
            "representations": [listed.name for listed in self.methods],
            "variants": [*{listed.variant for listed in self.methods}, *CONTROLS],
            "models": MODELS,
            "clusterers": CLUSTERERS,
            "pool": [name for name, cohort in self.cohorts.items() if "mutations" in cohort.files],
        }
        narrowing = [
            *((f"cohort {name}", cohort.settings) for name, cohort in self.cohorts.items()),
            *((f"network {name}", network.settings) for name, network in self.networks.items()),
            *((f"representation {each.name}", each.settings) for each in self.methods),
            *((f"representation {each.name}", each.settings.get("clustering", {})) for each in self.methods),
            *((f"pool {name}", {"cohorts": members}) for name, members in self.settings.get("pools", {}).items()),
            *(("randomisation", rule) for rule in self.randomisation),
            *((task, self.settings[task]) for task in ("survival", "clustering")),
        ]
        for where, settings in narrowing:
            for key, names in known.items():
                check_known(key.removesuffix("s").replace("pool", "cohort"), settings.get(key, ()), names, where)
        trained = [name for name, cohort in self.cohorts.items() if "validates" not in cohort.settings]
        for name in self.cohorts.keys() - trained:
            check_known("cohort", [self.cohorts[name].settings["validates"]], trained, f"cohort {name}")
        if taken := self.settings.get("pools", {}).keys() & {"pooled", "exomes", "panels"}:
            raise InputError(f"In pools: every study has a pool called {min(taken)}. Give yours another name.")
        if "focus" in self.settings:
            check_known("representation", [self.settings["focus"]], known["representations"], "focus")
        for listed in self.methods:
            if listed.method.network == "prior" and not self.networks:
                raise InputError(
                    f"{listed.name} needs a gene network. Add one, such as "
                    "`networks: [{name: pc, edges: pathway_commons_v7}]`, or list other `representations:`."
                )
            if listed.method.ontology and not self.ontology:
                raise InputError(
                    f"{listed.name} needs an ontology. Add `ontology: {{obo: go_basic, annotations: goa_human}}`."
                )


def _clinical_baseline(methods: Sequence[ListedMethod]) -> list[ListedMethod]:
    """Every contest on survival has it. A study that lists it decides for itself where it runs."""
    wanted = any("survival" in each.tasks for each in methods)
    return [ListedMethod.of(CLINICAL)] if wanted and all(each.name != CLINICAL for each in methods) else []


def _check_distinct(what: str, names: Iterable[str], remedy: str) -> None:
    # Regardless of case, since names become folders and some file systems ignore it.
    listed = list(names)
    counts = Counter(name.casefold() for name in listed)
    if repeated := [name for name in listed if counts[name.casefold()] > 1]:
        raise InputError(f"The {what} {repeated[0]!r} is listed twice. {remedy}")
