from ._inputs import from_long as from_long
from .analysis.api import analyze as analyze
from .cohen import (
    CohenKappa as CohenKappa,
    ScottPi as ScottPi,
    cohen_kappa as cohen_kappa,
    heidke_skill_score as heidke_skill_score,
    scott_pi as scott_pi,
)
from .fleiss import FleissKappa as FleissKappa, fleiss_kappa as fleiss_kappa
from .gwet import GwetAC as GwetAC, gwet_ac1 as gwet_ac1
from .influence import leave_one_out as leave_one_out
from .intraclass import ICC as ICC, icc as icc, icc_forms as icc_forms
from .krippendorff import (
    KrippendorffAlpha as KrippendorffAlpha,
    krippendorff_alpha as krippendorff_alpha,
)
from .limits import (
    BlandAltman as BlandAltman,
    RatioLimits as RatioLimits,
    bland_altman as bland_altman,
)
from .pairwise import PairwiseKappa as PairwiseKappa, pairwise_kappa as pairwise_kappa
from .prevalence import kappa_at_prevalence as kappa_at_prevalence
from .result import (
    Agreement as Agreement,
    Coefficient as Coefficient,
    Estimate as Estimate,
    Result as Result,
)
from .run_permutation import (
    RunPermutationKappa as RunPermutationKappa,
    run_permutation_kappa as run_permutation_kappa,
    runs as runs,
)
from .scales import interpret as interpret
