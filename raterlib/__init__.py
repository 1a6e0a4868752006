"""Rater agreement statistics. A table has a row per item and a column per rater.

Plots are in `raterlib.plots`, which is imported separately because Matplotlib is slow to load.
"""

import lazy_loader

# The names are listed in __init__.pyi. Each loads on first use, so that `--help` needs no pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
