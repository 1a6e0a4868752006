from .cohen import CohenKappa, cohen_kappa, heidke_skill_score
from .fleiss import FleissKappa, fleiss_kappa
from .gwet import gwet_ac1
from .influence import leave_one_out
from .intraclass import ICC, icc, icc_forms
from .krippendorff import KrippendorffAlpha, krippendorff_alpha
from .long import from_long
from .pairwise import PairwiseKappa, pairwise_kappa
from .prevalence import kappa_at_prevalence
from .result import Agreement, Result
from .run_permutation import RunPermutationKappa, run_permutation_kappa, runs
from .scales import interpret
from .scott import scott_pi

__all__ = [
    "ICC",
    "Agreement",
    "CohenKappa",
    "FleissKappa",
    "KrippendorffAlpha",
    "PairwiseKappa",
    "Result",
    "RunPermutationKappa",
    "cohen_kappa",
    "fleiss_kappa",
    "from_long",
    "gwet_ac1",
    "heidke_skill_score",
    "icc",
    "icc_forms",
    "interpret",
    "kappa_at_prevalence",
    "krippendorff_alpha",
    "leave_one_out",
    "pairwise_kappa",
    "run_permutation_kappa",
    "runs",
    "scott_pi",
]
