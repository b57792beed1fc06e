"""Every representation that a study can name. This module imports none of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mutbench.names import TASKS, WITH_CLINICAL, Settings, Task

USER_METHOD_COLOUR = "#44AA99"
ALPHAS = tuple(tenths / 10 for tenths in range(1, 10))


@dataclass(frozen=True)
class Method:
    """What planning a study needs to know about a representation.

    Attributes
    ----------
    description
        One sentence for the report.
    estimator
        A subclass of `Representation`, as `module:class`.
    network
        `prior`: it needs one, and also runs on randomised ones. `optional`: it also runs without.
        `genes`: it only keeps the network's genes. `any`: as `prior` if the study has one.
        `unused`: it takes none.
    gene_sets
        The catalogued files of gene sets that it takes, unless the study gives its own.
    takes_variants
        Whether it uses `Cohort.variants`, and so more than which genes are mutated.
    outside_network
        Whether it also uses genes that its network lacks, so that `raw` on that network is no fair rival.
    features
        `binary` is 0/1 for each gene, `smoothed` is smoothed and quantile normalised, and `single` is one column.
        Those of a user's method are `unknown`.
    baseline
        The part that it plays in the verdicts, as a rival of all other methods.
    rivals_control
        If it has only some of the patients, the control under which its rivals are refitted on those.
    parameters
        The JSON schema of each parameter that a study can set.
    grid
        The values that survival tunes over. The estimator's `grid` adds those that depend on the patients.
    tuned
        The parameters that a study can give a list of values for.
    variants_by
        A parameter of `grid` whose every value is clustered, as a variant of its own.
    choice
        How the clustering to report is chosen: see `results.choosing.reported`.
    components
        A parameter that equals the number of subtypes when it is clustered.
    clusterer_options
        Passed to this method's own clusterer, unless the study says otherwise.
    seconds
        Roughly, the CPU seconds of 20 folds of the SVM on a typical cohort.
    seeded
        Whether its estimator takes a `random_state`.
    fixed
        Parameters of its estimator that no study sets.
    """

    title: str
    description: str
    estimator: str
    colour: str
    citation: str = ""
    layers: Sequence[str] = ("mutations",)
    network: Literal["prior", "optional", "genes", "any", "unused"] = "prior"
    ontology: bool = False
    gene_sets: Sequence[str] = ()
    takes_variants: bool = False
    outside_network: bool = False
    tasks: Sequence[Task] = TASKS
    features: Literal["binary", "smoothed", "single", "other", "unknown"] = "other"
    baseline: Literal["count", "clinical"] | None = None
    rivals_control: str | None = None
    parameters: Mapping[str, Settings] = field(default_factory=dict)
    grid: Mapping[str, Sequence[object]] = field(default_factory=dict)
    tuned: Sequence[str] = ()
    variants_by: str | None = None
    choice: Literal["stability", "silhouette"] = "stability"
    components: str | None = None
    clusterer: str = "nmf"
    clusterer_options: Settings = field(default_factory=dict)
    seconds: float = 20
    seeded: bool = False
    fixed: Settings = field(default_factory=dict)


def _whole(least: int, most: int = 1_000_000) -> Settings:
    return {"type": "integer", "minimum": least, "maximum": most}


_ALPHA = {"alpha": {"type": "number", "minimum": 0, "maximum": 0.99}}
_SHARE = {"type": "number", "exclusiveMinimum": 0, "maximum": 1}
_FLAG = {"type": "boolean"}
_SMOOTHED: Settings = {"parameters": _ALPHA, "tuned": ("alpha",)}
_FIRST_PARTS = ["burden", "burden_curve", "genes", "neighbourhoods", "hub_weights", "shrinking"]
_VARIANT_PARTS = ["load", "purity", "fractions", "second_hits", "hotspots", "kinds", "variants"]

METHODS = {
    "burden": Method(
        "Mutation count",
        "The number of mutated genes: the rival that every other representation has to beat.",
        "representations.baselines:Burden",
        "#000000",
        network="unused",
        clusterer="kmeans_1d",
        features="single",
        baseline="count",
        seconds=1,
    ),
    "raw": Method(
        "Raw",
        "The binary mutation matrix itself.",
        "representations.baselines:Raw",
        "#999999",
        network="genes",
        features="binary",
        seconds=1,
    ),
    "drivers": Method(
        "Driver genes",
        "The mutations of 516 known cancer genes, which were picked by TCGA's mutations but not by its outcomes.",
        "representations.gene_lists:Drivers",
        "#666666",
        "bailey2018",
        network="unused",
        gene_sets=("bailey_drivers", "oncogenic_pathways"),
        features="binary",
        seconds=1,
    ),
    "pathways": Method(
        "Pathways",
        "Whether each of ten oncogenic pathways has a mutated gene. They were drawn up from TCGA's mutations too.",
        "representations.gene_lists:Pathways",
        "#8C6D31",
        "sanchezvega2018",
        network="unused",
        gene_sets=("oncogenic_pathways",),
        clusterer="kmeans",
        clusterer_options={"column_share": 1.0},
        seconds=1,
    ),
    "netnorm": Method(
        "NetNorM",
        "Give every patient exactly k mutations.",
        "representations.netnorm:NetNorM",
        "#0072B2",
        "lemorvan2017",
        parameters={"k": _whole(1)},
        tuned=("k",),
        features="binary",
        seconds=10,
    ),
    "nsqn": Method(
        "NSQN",
        "Network smoothing, then quantile normalisation (Hofree et al. 2013, as NetNorM's authors ran it).",
        "representations.smoothed:NSQN",
        "#E69F00",
        "lemorvan2017",
        features="smoothed",
        grid={"alpha": ALPHAS},
        **_SMOOTHED,
    ),
    "ns": Method(
        "NS",
        "Network smoothing alone, the NetNorM paper's control for quantile normalisation.",
        "representations.smoothed:NS",
        "#DDCC77",
        "lemorvan2017",
        grid={"alpha": ALPHAS},
        **_SMOOTHED,
    ),
    "simpnsqn": Method(
        "SimpNSQN",
        "NSQN whose smoothing stops at a mutated gene's direct neighbours.",
        "representations.smoothed:SimpNSQN",
        "#D55E00",
        "lemorvan2017",
        features="smoothed",
        grid={"alpha": ALPHAS},
        **_SMOOTHED,
    ),
    "nbs": Method(
        "NBS",
        "The profiles of network-based stratification (Hofree et al. 2013), as pyNBS computes them.",
        "representations.smoothed:NBS",
        "#56B4E9",
        "hofree2013",
        features="smoothed",
        clusterer="netnmf",
        seconds=5,
        clusterer_options={"min_drawn_mutations": 11},
        **_SMOOTHED,
    ),
    "scn": Method(
        "SCN",
        "The profiles that are stratified on a significant co-expression network.",
        "representations.smoothed:SCN",
        "#009E73",
        "scn",
        features="smoothed",
        clusterer="netnmf_hc",
        seconds=5,
        **_SMOOTHED,
    ),
    "functional": Method(
        "Functional",
        "Functional mutations: those that recur among the patients with the most similar expression.",
        "representations.functional:Functional",
        "#999933",
        "functional",
        layers=("mutations", "expression"),
        network="unused",
        parameters={
            "neighbours": _whole(2),
            "variable_genes": _whole(2),
            "min_correlation": {"type": "number", "minimum": -1, "maximum": 1},
            "ranks": _FLAG,
            "significance": _SHARE,
        },
        tuned=("neighbours", "significance"),
        features="binary",
        rivals_control="with_expression",
        seconds=10,
    ),
    "go_mp": Method(
        "GO-MP",
        "Mutations as weights on the leaves of the Gene Ontology.",
        "representations.gene_ontology:GOProfiles",
        "#CC79A7",
        "kim2015",
        network="optional",
        ontology=True,
        seconds=3,
    ),
    "go_onmf": Method(
        "GO-ONMF",
        "A few loadings for each patient, on nearly disjoint sets of leaf terms.",
        "representations.gene_ontology:GOONMF",
        "#882255",
        "kim2015",
        network="optional",
        ontology=True,
        parameters={"n_components": _whole(1, 1000), "starts": _whole(1, 1000)},
        grid={"n_components": tuple(range(2, 11))},
        tuned=("n_components",),
        clusterer="onmf",
        components="n_components",
        seeded=True,
    ),
    "hocus": Method(
        "HOCUS",
        "Describe patients by their similarities to each other, to a higher order.",
        "representations.hocus:HOCUS",
        "#332288",
        "graim2017",
        network="optional",
        parameters={
            "layer": {"enum": ["mutations", "expression", "copy_number", "features", "voxels"]},
            "order": _whole(1, 4),
            "similarity": {"enum": ["shared", "hamming", "jaccard", "tfidf", "pearson"]},
            "squaring": _FLAG,
            "min_patients": _whole(0),
        },
        grid={"order": (1, 2, 3, 4)},
        tuned=("order",),
        variants_by="order",
        clusterer="kmeans",
        choice="silhouette",
        clusterer_options={"column_share": 1.0},
    ),
    "mutbench": Method(
        "mutbench (own entry)",
        "The project's own representation: weighted genes, with their allele fractions, hotspots and second hits.",
        "representations.variant_profiles:VariantProfiles",
        "#AA4499",
        takes_variants=True,
        outside_network=True,
        parameters={"without": {"enum": [*_FIRST_PARTS, *_VARIANT_PARTS]}},
        clusterer="kmeans",
        seconds=3,
    ),
    "mutbench_v1": Method(
        "mutbench v1",
        "The first version of the project's own representation, which knows only which genes are mutated.",
        "representations.weighted:WeightedProfiles",
        "#D9A6D0",
        tasks=("survival",),
        outside_network=True,
        parameters={"without": {"enum": _FIRST_PARTS}},
        seconds=6,
    ),
    "clinical": Method(
        "Clinical",
        "Clinical covariates as features: the other rival of a representation of mutations.",
        "representations.clinical:Clinical",
        "#117733",
        layers=(),
        network="unused",
        baseline="clinical",
        seconds=1,
        tasks=("survival",),
    ),
}


@dataclass(frozen=True)
class Control:
    """A change to a representation that a study asks for with `control:`. It names the variant.

    Attributes
    ----------
    wrapper
        A representation that takes the original one.
    layers
        The prepared layers to read as well as, or in place of, the method's own.
    needs_binary
        Whether it applies only to a method whose features are `binary`.
    tuned
        Whether it clusters at the parameters that survival chose, so that no test of survival holds its level.
    adds_baseline
        The baseline whose features it adds, and against which it is therefore a planned comparison.
    """

    tasks: Sequence[Task]
    wrapper: str | None = None
    model: str | None = None
    layers: Mapping[str, str] = field(default_factory=dict)
    takes_variants: bool = False
    needs_binary: bool = False
    tuned: bool = False
    adds_baseline: str | None = None


CONTROLS = {
    "with_silent": Control(TASKS, layers={"mutations": "mutations_with_silent"}),
    "with_expression": Control(TASKS, layers={"expression": "expression"}),
    "with_count": Control(("survival",), wrapper="representations.controls:WithCount"),
    "with_proxies": Control(("survival",), wrapper="representations.controls:WithProxies"),
    WITH_CLINICAL: Control(("survival",), wrapper="representations.controls:WithClinical", adds_baseline="clinical"),
    "with_allele_fraction": Control(
        ("survival",), wrapper="representations.controls:WithAlleleFraction", takes_variants=True
    ),
    "best_gene": Control(("survival",), model="best_gene", needs_binary=True),
    "tuned_on_survival": Control(("clustering",), tuned=True),
}
BASELINES = {method.baseline: name for name, method in METHODS.items() if method.baseline}
"""The name of the method that plays each part."""
