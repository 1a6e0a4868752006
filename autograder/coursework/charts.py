"""In a handout this file is a copy of `raterlib/charts.py`, since students have no raterlib."""

from raterlib.charts import bars, curve, heatmap, histogram, timelines

__all__ = ["bars", "curve", "heatmap", "histogram", "timelines"]
