from .clustering.nmf.clusterer import ConsensusNMF as ConsensusNMF
from .data.cohort import Cohort as Cohort
from .data.network import Network as Network
from .errors import InputError as InputError
from .io.cohorts import read_cohort as read_cohort
from .io.formats.gene_ontology import read_ontology as read_ontology
from .io.networks import read_network as read_network
from .prediction.saved import load_models as load_models
from .prediction.scoring import score_patients as score_patients
from .prediction.search import PatientIndex as PatientIndex
from .representations.baselines import Burden as Burden
from .representations.baselines import Raw as Raw
from .representations.functional import Functional as Functional
from .representations.gene_ontology import GOONMF as GOONMF
from .representations.gene_ontology import GOProfiles as GOProfiles
from .representations.hocus import HOCUS as HOCUS
from .representations.netnorm import NetNorM as NetNorM
from .representations.shared.coexpression import coexpression_network as coexpression_network
from .representations.smoothed import NBS as NBS
from .representations.smoothed import NS as NS
from .representations.smoothed import NSQN as NSQN
from .representations.smoothed import SCN as SCN
from .representations.smoothed import SimpNSQN as SimpNSQN
from .representations.weighted import WeightedProfiles as WeightedProfiles
from .survival.svm.estimator import SparseSurvivalSVM as SparseSurvivalSVM

__version__: str
