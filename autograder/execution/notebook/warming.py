"""Does once in the server what every notebook would otherwise pay for.

A forked notebook copies each page of the server's memory that it writes to, and that is a third of
its time. So the server is also left in a state in which a notebook writes to few pages.
"""

import ctypes
import gc
import sys
from pathlib import Path

from autograder.execution.notebook.shell import GradingShell, make_shell

LIBRARIES = """
import decimal, fractions, itertools, math, statistics
import matplotlib.pyplot as plt, numpy as np, pandas as pd, scipy.stats
import statsmodels.api as sm, statsmodels.formula.api as smf, statsmodels.stats.inter_rater
from autograder.coursework.tables import parse_table

plt.plot([0, 1]), str(pd.DataFrame([1]))
"""
USUAL_WORK = """
toy = parse_table("a,b,c\\n1,0,1\\n2,1,1\\n3,0,0\\n4,1,0\\n")
names = [name for name in toy.columns if name != "a"]
pd.crosstab(toy["b"], toy["c"]), toy[names].sum(), toy.groupby("b").mean(), toy.head()
share = ((toy["b"] == toy["c"]).mean() + (1 - toy.b).sum()) / len(toy.drop(columns="a"))
grid = pd.DataFrame(np.nan, index=names, columns=names)
grid.loc["b", "c"] = pd.Series(np.array([1, 2])).iloc[0]
grid.mean(), grid.to_numpy(), np.linspace(0, 1, 3), np.random.default_rng(0).permutation(3)
sm.stats.anova_lm(smf.ols("value ~ C(a) + variable", toy.melt(id_vars="a")).fit())
"""
# Python rewrites a function into a faster form once it has run eight times.
ROUNDS = 9
# Python keeps small objects in pools, with one pool for each of these sizes.
POOL_SIZES = range(48, 513, 16)
FILLER_BYTES_PER_SIZE = 150_000
MADV_COLLAPSE = 25

_filler: list[bytes] = []


def warm_shell(for_many: bool) -> GradingShell:
    shell = make_shell()
    for source in (LIBRARIES, *[USUAL_WORK] * (ROUNDS if for_many else 1)):
        if error := shell.run(source):
            raise error
    shell.reset()
    if for_many:
        _fill_gaps()
    gc.freeze()  # Otherwise a collection would write to every page.
    gc.enable()
    return shell


def _fill_gaps() -> None:
    """A notebook's new objects then lie together, and not in a gap on each of many old pages."""
    for size in POOL_SIZES:
        length = size - sys.getsizeof(b"")
        _filler.extend(bytes(length) for _ in range(FILLER_BYTES_PER_SIZE // size))


def use_huge_pages() -> None:
    """They are quicker to fork and to release. Linux before 6.1 refuses, which does no harm."""
    advise = ctypes.CDLL(None).madvise
    advise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        addresses, access, _, _, inode, *_ = line.split()
        if access == b"rw-p" and inode == b"0":
            start, end = (int(address, 16) for address in addresses.split(b"-"))
            advise(start, end - start, MADV_COLLAPSE)
