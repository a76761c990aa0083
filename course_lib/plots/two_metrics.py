"""Precision and recall together: how a threshold trades them, and how F1 joins them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from course_lib import metrics
from course_lib.messages import say
from course_lib.plots.charts import lines
from course_lib.plots.labels import draw_outcome, name_rows
from course_lib.plots.style import Picture, canvas, described, styled


def trade_off(y_true: ArrayLike, scores: ArrayLike, *, title: str) -> Picture:
    """Precision and recall against the threshold."""
    curve = metrics.precision_recall_curve(y_true, scores)
    shares = {say("precision"): curve.precision, say("recall"): curve.recall}
    return lines(
        curve.thresholds,
        shares,
        title=title,
        x_label=say("threshold"),
        y_label=say("share"),
        y_range=(0, 1.03),
        colour_as=["precision", "recall"],
    )


@styled
def two_lists(models: Mapping[str, metrics.Counts], *, title: str) -> Picture:
    """Each model's flagged cases, above the positive ones. F1 is the share of TP in both rows."""
    figure, (unused,) = canvas(title, width=12, height=0.7 + 1.9 * len(models))
    unused.remove()
    panels = figure.subplots(len(models), squeeze=False)[:, 0]
    longest = max(counts.tp + max(counts.fp, counts.fn) for counts in models.values())
    for axes, (name, counts) in zip(panels, models.items(), strict=True):
        for y, (mistake, count) in enumerate([("FP", counts.fp), ("FN", counts.fn)]):
            for x, outcome in enumerate(np.repeat(["TP", mistake], [counts.tp, count])):
                draw_outcome(axes, outcome, x, y)
        name_rows(axes, longest, [say("flagged"), say("truly positive")], (1.6, -0.6))
        found, marks = 2 * counts.tp, 2 * counts.tp + counts.fp + counts.fn
        heading = say("{name}: {tp} of {n} marks are TP", name=name, tp=found, n=marks)
        axes.set_title(heading, loc="left", size=16)
    return described(figure, *(f"{axes.get_title('left')}." for axes in panels))
