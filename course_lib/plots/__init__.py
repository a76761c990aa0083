"""The pictures of the lessons.

Each function returns a `Picture`, which a notebook shows when it ends a cell. Its `.figure` is a
Matplotlib figure, and its `.alt` says in words what it shows. `title` is for the finding.
`colour_as=["MSE", "MAE"]` gives the first series the colours of those metrics.
"""

from course_lib.plots.averages import class_weights
from course_lib.plots.chance import draws
from course_lib.plots.charts import bars, histograms, intervals, lines
from course_lib.plots.contours import contours, floors
from course_lib.plots.counts import cases, class_matrix, confusion, icon_arrays
from course_lib.plots.crowd import crowd
from course_lib.plots.regions import decision_regions
from course_lib.plots.regression import errors, fits, predicted_against_true
from course_lib.plots.scores import pairs, precision_recall, ranking, reliability, roc
from course_lib.plots.timeline import timeline
from course_lib.plots.two_metrics import trade_off, two_lists

__all__ = [
    "bars",
    "cases",
    "class_matrix",
    "class_weights",
    "confusion",
    "contours",
    "crowd",
    "decision_regions",
    "draws",
    "errors",
    "fits",
    "floors",
    "histograms",
    "icon_arrays",
    "intervals",
    "lines",
    "pairs",
    "precision_recall",
    "predicted_against_true",
    "ranking",
    "reliability",
    "roc",
    "timeline",
    "trade_off",
    "two_lists",
]
