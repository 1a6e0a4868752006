"""Time each call of raterlib beside its fastest peer, and print a Markdown table.

Run `python benchmarks/library.py [WORD...] [--seed N]`; words select rows. It needs the `bench`
extra, and irrCAC, which pins an old SciPy: `pip install --no-deps irrCAC==0.4.4`.

The ratings are simulated. Their sizes, labels and gaps are drawn from the seed, so another seed
gives inputs that nobody has tuned to. Every tool starts from the same ratings, so a peer's time
includes the tabulating or dropping that it needs. Each peer's answer is checked against
raterlib's, and the exit status is 1 if one differs.
"""

import argparse
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, groupby

import krippendorff
import numpy as np
import pandas as pd
import pingouin
import seaborn
from irrCAC import raw, table as tabulated
from matplotlib.figure import Figure
from scipy import stats
from sklearn.metrics import cohen_kappa_score
from statsmodels.graphics.agreement import mean_diff_plot
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats import inter_rater

import raterlib as rl
from raterlib import plots

SECONDS_PER_TOOL = 0.1
LARGE = 1_000  # from this many items the target is twice the peer's speed, and below it, no slower


@dataclass(frozen=True)
class Case:
    call: str
    items: int
    shape: str
    ours: Callable[[], object]
    peers: dict[str, Callable[[], object]] = field(default_factory=dict)
    tolerance: float = 1e-7


class Ratings:
    """Raters who give the true label 70% of the time, and otherwise guess."""

    def __init__(self, rng, items, raters=None, labels=None, *, text=False, gaps=False):
        raters, labels = raters or rng.integers(3, 10), labels or rng.integers(2, 10)
        truth, guesses = (rng.integers(labels, size=(items, k)) for k in (1, raters))
        table = np.where(rng.random((items, raters)) < 0.7, truth, guesses)
        self.scale = [f"label {n:03}" if text else n for n in np.unique(table).tolist()]
        if text:
            table = np.array([f"label {n:03}" for n in range(labels)], dtype=object)[table]
        self.missing = rng.uniform(0.02, 0.15) if gaps else 0
        if gaps:
            table = np.where(rng.random(table.shape) < self.missing, np.nan, table)
        self.table, self.frame, self.columns = table, pd.DataFrame(table), table.T.copy()
        self.shape = f"{items:,} x {raters}, {labels} {'text ' * text}labels"
        self.shape += f", {self.missing:.0%} missing" * bool(gaps)

    def complete(self, columns=slice(None)):
        table = self.table[:, columns]
        return table[~pd.isna(table).any(axis=1)] if self.missing else table

    def long(self):
        long = self.frame.melt(ignore_index=False, var_name="rater").reset_index(names="item")
        return long.dropna()

    def irrcac(self, method, weights=None):
        tool = raw.CAC(self.frame, weights or "identity", self.scale, digits=9)
        return value_and_se(getattr(tool, method)())

    def case(self, call, ours, peers=None, tolerance=1e-7):
        return Case(call, len(self.table), self.shape, ours, peers or {}, tolerance)


def value_and_se(irrcac_result):
    return irrcac_result["est"]["coefficient_value"], irrcac_result["est"]["se"]


def with_interval(result):
    result.confidence_interval()
    return result.value, result.se


def crosstab(pair):
    if pair.dtype == object:  # statsmodels' own tabulation can't take text
        counts = pd.crosstab(pair[:, 0], pair[:, 1])
        labels = counts.index.union(counts.columns)
        return counts.reindex(index=labels, columns=labels, fill_value=0).to_numpy()
    return inter_rater.to_table(pair)[0]


def statsmodels_kappa(counts, weights=None):
    return inter_rater.cohens_kappa(counts, wt=weights, return_results=False)


def statsmodels_interval(counts, weights=None):
    result = inter_rater.cohens_kappa(counts, wt=weights)
    return result.kappa, result.std_kappa


def statsmodels_fleiss(table):
    return inter_rater.fleiss_kappa(inter_rater.aggregate_raters(table)[0])


def pair_cases(data, weights=None):
    (x, y), name = data.columns, "`cohen_kappa`" + f", {weights}" * bool(weights)
    peers = {
        "scikit-learn": lambda: cohen_kappa_score(*data.complete().T, weights=weights),
        "statsmodels": lambda: statsmodels_kappa(crosstab(data.complete()), weights),
    }
    yield data.case(name, lambda: rl.cohen_kappa(x, y, weights=weights).value, peers)
    yield data.case(
        f"{name}, interval",
        lambda: with_interval(rl.cohen_kappa(x, y, weights=weights)),
        {"statsmodels": lambda: statsmodels_interval(crosstab(data.complete()), weights)},
    )
    if weights:
        return

    def irrcac():
        return value_and_se(
            tabulated.CAC(pd.DataFrame(crosstab(data.complete())), digits=9).scott()
        )

    peers = {"statsmodels": lambda: statsmodels_fleiss(data.complete())}
    peers["irrCAC"] = lambda: irrcac()[0]
    yield data.case("`scott_pi`", lambda: rl.scott_pi(x, y).value, peers)
    yield data.case(
        "`scott_pi`, interval", lambda: with_interval(rl.scott_pi(x, y)), {"irrCAC": irrcac}
    )


def pairwise_cases(data):
    def over_pairs(kappa):
        pairs = [list(pair) for pair in combinations(range(len(data.columns)), 2)]
        return lambda: np.mean([kappa(data.complete(pair)) for pair in pairs])

    def ours():
        return rl.pairwise_kappa(data.frame)

    peers = {
        "scikit-learn loop": over_pairs(lambda pair: cohen_kappa_score(*pair.T)),
        "statsmodels loop": over_pairs(lambda pair: statsmodels_kappa(crosstab(pair))),
    }
    yield data.case("`pairwise_kappa`", lambda: np.nanmean(ours().grid.to_numpy()), peers)
    # No peer has an interval for this mean. Conger's kappa is its nearest relative with one.
    conger = {"irrCAC's Conger": lambda: data.irrcac("conger")}
    if len(data.scale) < 20:  # irrCAC takes many seconds on more
        yield data.case("`pairwise_kappa`, interval", lambda: with_interval(ours()), conger, 0.05)


def panel_cases(data, weights=None):
    table, level = data.table, "interval" if weights else "nominal"
    by_rater = data.columns.astype(str) if table.dtype == object else data.columns
    calls = {
        "fleiss": ("fleiss_kappa", {"weights": weights, "missing": "keep"}),
        "gwet": ("gwet_ac1", {"weights": weights}),
        "krippendorff": ("krippendorff_alpha", {"level": level}),
    }
    for method, (call, options) in calls.items():

        def ours(call=call, options=options):
            return getattr(rl, call)(table, **options)

        def irrcac(method=method):
            return data.irrcac(method, weights)

        peers = {"irrCAC": lambda irrcac=irrcac: irrcac()[0]}
        if method == "fleiss" and not (weights or data.missing):
            peers["statsmodels"] = lambda: statsmodels_fleiss(table)
        if method == "krippendorff" and len(data.scale) ** 2 * len(table) < 10**8:
            peers[method] = lambda: krippendorff.alpha(by_rater, level_of_measurement=level)
        name = f"`{call}`" + ", squared gaps" * bool(weights)
        yield data.case(name, lambda ours=ours: ours().value, peers)
        yield data.case(
            f"{name}, interval", lambda ours=ours: with_interval(ours()), {"irrCAC": irrcac}
        )


def count_cases(data):
    counts, square = inter_rater.aggregate_raters(data.table)[0], crosstab(data.table[:, :2])
    yield data.case(
        "`fleiss_kappa`, counts",
        lambda: rl.fleiss_kappa(counts=counts).value,
        {"statsmodels": lambda: inter_rater.fleiss_kappa(counts)},
    )
    yield data.case(
        "`heidke_skill_score`",
        lambda: rl.heidke_skill_score(square).value,
        {"statsmodels": lambda: statsmodels_kappa(square)},
    )
    yield data.case(
        "`heidke_skill_score`, interval",
        lambda: with_interval(rl.heidke_skill_score(square)),
        {"statsmodels": lambda: statsmodels_interval(square)},
    )


def incomplete_cases(data):
    long = data.long()
    yield data.case(
        "`fleiss_kappa`, dropping gaps",
        lambda: rl.fleiss_kappa(data.table).value,
        {"statsmodels": lambda: statsmodels_fleiss(data.complete())},
    )
    yield data.case(
        "`krippendorff_alpha`, ordinal",
        lambda: rl.krippendorff_alpha(data.table, level="ordinal").value,
        {"krippendorff": lambda: krippendorff.alpha(data.columns, level_of_measurement="ordinal")},
    )
    yield data.case(
        "`from_long`",
        lambda: rl.from_long(long, item="item", rater="rater", rating="value").shape,
        {"pandas": lambda: long.pivot(index="item", columns="rater", values="value").shape},
    )


def pingouin_icc(long):
    names = {"targets": "item", "raters": "rater", "ratings": "value", "nan_policy": "omit"}
    return pingouin.intraclass_corr(long, **names)["ICC"].to_numpy()


def score_cases(data):
    table, long, (x, y) = data.table, data.long(), data.columns[:2]
    yield data.case(
        "`icc`, interval",
        lambda: ((result := rl.icc(table)).value, result.confidence_interval())[0],
        {"pingouin": lambda: pingouin_icc(long)[1]},
    )
    yield data.case(
        "`icc_forms`",
        lambda: rl.icc_forms(table)["icc"].to_numpy(),
        {"pingouin": lambda: pingouin_icc(long)},
    )
    yield data.case(
        "`leave_one_out`",
        lambda: rl.leave_one_out(table)["icc"].to_numpy(),
        {"pingouin loop": lambda: [pingouin_icc(long[long.rater != r])[1] for r in data.frame]},
    )
    yield data.case(
        "`bland_altman`, interval of the bias",
        lambda: rl.bland_altman(x, y).confidence_interval(),
        {"SciPy's paired t": lambda: stats.ttest_rel(x, y).confidence_interval()},
    )


def mixed_model_cases(data):
    """A mixed model estimates the same variances by REML, so its answer is only near ours."""
    long = data.long()

    def mixed_model():
        fit = MixedLM(long["value"], np.ones(len(long)), long["item"]).fit()
        return fit.cov_re.iloc[0, 0] / (fit.cov_re.iloc[0, 0] + fit.scale)

    for model in ("oneway", "twoway"):

        def ours(model=model):
            result = rl.icc(data.table, model=model, missing="keep")
            return result.value, result.confidence_interval()

        peers = {"statsmodels' one-way mixed model": mixed_model}
        yield data.case(f"`icc`, {model}, gaps, interval", lambda o=ours: o()[0], peers, 0.05)


def rebuilt_chance(x, y, permutations):
    """The obvious NumPy loop: shuffle the run lengths, rebuild both sequences, compare."""
    rng, total = np.random.default_rng(0), 0
    readers = [
        (each["value"].to_numpy(), np.array(each["length"])) for each in map(rl.runs, (x, y))
    ]
    for _ in range(permutations):
        for _, lengths in readers:
            rng.shuffle(lengths[::2])
            rng.shuffle(lengths[1::2])
        first, second = (np.repeat(values, lengths) for values, lengths in readers)
        total += np.count_nonzero(first == second)
    return total / (permutations * len(x))


def record_cases(rng, seconds):
    events = int(rng.integers(2, 3 + seconds**0.4))
    changes = (np.sort(rng.choice(seconds, 2 * events, replace=False)) for _ in range(2))
    x, y = (np.searchsorted(each, range(seconds)) % 2 for each in changes)

    def by_groupby():
        found = [(value, len(list(run))) for value, run in groupby(x.tolist())]
        values, lengths = map(np.array, zip(*found, strict=True))
        return pd.DataFrame(
            {"value": values, "start": lengths.cumsum() - lengths, "length": lengths}
        )

    shape = f"{seconds:,} s, {events} events"
    yield Case("`runs`", seconds, shape, lambda: rl.runs(x), {"itertools": by_groupby})
    yield Case(
        "`run_permutation_kappa`",
        seconds,
        f"{shape}, 2,000 permutations",
        lambda: rl.run_permutation_kappa(x, y, permutations=2_000, rng=1).p_e,
        {"NumPy loop": lambda: rebuilt_chance(x, y, 2_000)},
        tolerance=0.02,
    )


def formula_cases(rng):
    value, shares = rng.uniform(0.1, 1), rng.uniform(0.1, 0.9, 50)
    words = ["poor", "fair", "moderate", "good", "very good"]
    yield Case(
        "`interpret`",
        1,
        "one value",
        lambda: words.index(rl.interpret(value, "altman")),
        {"pandas": lambda: pd.cut([value], np.linspace(0, 1, 6), labels=words).codes[0]},
    )
    tables = [np.array([[share - 0.1, 0.1], [0.1, 0.9 - share]]) for share in shares]
    yield Case(
        "`kappa_at_prevalence`",
        len(shares),
        f"{len(shares)} prevalences",
        lambda: rl.kappa_at_prevalence(0.8, shares),
        {"statsmodels loop": lambda: [statsmodels_kappa(table) for table in tables]},
    )


def plot_cases(data):
    """Each is timed from the result to the laid-out figure, which is mostly Matplotlib's work."""

    def drawn(plot, panes=1):
        def draw():
            figure = Figure()
            plot(figure.subplots(panes))
            figure.draw_without_rendering()
            return 0

        return draw

    (x, y), grid, parts = data.columns[:2], rl.pairwise_kappa(data.table), rl.icc(data.table)
    shuffled = rl.run_permutation_kappa(x > 0, y > 0, permutations=2_000, rng=1)
    yield data.case(
        "`plots.bland_altman`",
        drawn(lambda ax: plots.bland_altman(rl.bland_altman(x, y), ax=ax)),
        {
            "statsmodels": drawn(lambda ax: mean_diff_plot(x, y, ax=ax)),
            "pingouin": drawn(lambda ax: pingouin.plot_blandaltman(x, y, ax=ax)),
        },
    )
    yield data.case(
        "`plots.kappa_grid`",
        drawn(lambda ax: plots.kappa_grid(grid, ax=ax)),
        {"seaborn": drawn(lambda ax: seaborn.heatmap(grid.grid, annot=True, ax=ax))},
    )
    without_peers = {
        "prevalence_curve": drawn(lambda ax: plots.prevalence_curve(0.8, ax=ax)),
        "variance_components": drawn(lambda ax: plots.variance_components(parts, ax=ax)),
        "run_permutation": drawn(
            lambda ax: plots.run_permutation(x > 0, y > 0, shuffled, axes=ax), 2
        ),
    }
    for name, draw in without_peers.items():
        yield data.case(f"`plots.{name}`", draw)


def cases(rng) -> Iterator[Case]:
    # A thousand items is the hardest size, where the target doubles and fixed costs still tell.
    small, medium, large = int(rng.integers(20, 100)), LARGE, int(rng.integers(40_000, 80_000))
    for items, complication in zip((small, medium, large), rng.permutation(3), strict=True):
        text, gaps, weighted = (complication == each for each in range(3))
        weights = "quadratic" if weighted else None
        yield from pair_cases(Ratings(rng, items, 2))
        yield from pair_cases(Ratings(rng, items, 2, text=bool(text), gaps=gaps), weights)
        yield from pairwise_cases(Ratings(rng, items, text=bool(text), gaps=gaps))
        yield from panel_cases(Ratings(rng, items))
        yield from panel_cases(Ratings(rng, items, text=bool(text), gaps=gaps), weights)
        yield from count_cases(Ratings(rng, items))
        yield from incomplete_cases(Ratings(rng, items, gaps=True))
        yield from score_cases(Ratings(rng, items, labels=100))
        yield from record_cases(rng, items)
    for items in (small, medium):  # the mixed model takes minutes on a large table
        yield from mixed_model_cases(Ratings(rng, items, labels=100, gaps=True))
    many = int(rng.integers(100, 400))
    yield from pair_cases(Ratings(rng, large, 2, many))
    for raters, labels in [(many // 5, None), (3, many)]:
        yield from pairwise_cases(Ratings(rng, 2 * medium, raters, labels))
        yield from panel_cases(Ratings(rng, 2 * medium, raters, labels))
    yield from formula_cases(rng)
    yield from plot_cases(Ratings(rng, small))


def best_time(call: Callable[[], object]) -> tuple[float, object]:
    """The least processor time of several runs, since other work only ever adds to it."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < SECONDS_PER_TOOL:
        start = time.process_time()
        answer = call()
        times.append(time.process_time() - start)
    return min(times), answer


def report(case: Case) -> bool:
    """Print the case's row, and say whether every peer gave our answer."""
    ours, answer = best_time(case.ours)
    peers = {name: best_time(call) for name, call in case.peers.items()}
    comparison = "none | | |"
    if peers:
        fastest = min(peers, key=lambda name: peers[name][0])
        peer, target = peers[fastest][0], 2 if case.items >= LARGE else 1
        verdict = "met" if peer / ours >= target else "**missed**"
        comparison = f"{fastest} | {peer * 1e3:.3f} | {peer / ours:.1f}x | {target}x {verdict}"
    print(f"| {case.call} | {case.shape} | {ours * 1e3:.3f} | {comparison} |", flush=True)
    differing = {
        name: theirs
        for name, (_, theirs) in peers.items()
        if not np.allclose(answer, theirs, rtol=0, atol=case.tolerance)
    }
    if differing:
        print(f"{case.call}, {case.shape}: we give {answer}, but {differing}", file=sys.stderr)
    return not differing


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=314)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| Call | Input | raterlib (ms) | Fastest peer | Peer (ms) | Ratio | Target |")
    print("| --- | --- | ---: | --- | ---: | ---: | --- |")
    found = sorted(cases(np.random.default_rng(options.seed)), key=lambda c: (c.call, c.items))
    chosen = [c for c in found if all(word in f"{c.call} {c.shape}" for word in options.words)]
    return int(False in [report(case) for case in chosen])


if __name__ == "__main__":
    sys.exit(main())
