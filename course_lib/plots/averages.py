"""The picture of averaging over classes: each class's weight is the width of its bar."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.messages import say
from course_lib.plots import style
from course_lib.plots.labels import write
from course_lib.plots.style import Picture, canvas, described, styled


@styled
def class_weights(y_true: ArrayLike, y_pred: ArrayLike, *, title: str) -> Picture:
    """Each class's recall, first with equal widths and then with the widths of its cases."""
    truth, prediction = np.asarray(y_true), np.asarray(y_pred)
    labels, sizes = np.unique(truth, return_counts=True)
    recalls = np.array([np.mean(prediction[truth == label] == label) for label in labels])
    weights = {say("macro"): np.ones(len(labels)), say("weighted"): sizes}
    figure, panels = canvas(title, panels=2, width=10, height=4.2, sharey=True)
    alt = [say("Bar chart.")]
    for axes, (name, widths) in zip(panels, weights.items(), strict=True):
        middles, mean = np.cumsum(widths) - widths / 2, np.average(recalls, weights=widths)
        axes.bar(middles, recalls, widths, color=style.FAINT, edgecolor="white", linewidth=3)
        axes.axhline(mean, color=style.METRIC_COLOURS["recall"], linestyle="--")
        write(axes, f"{name} {mean:.2f}", (0, mean), (6, 4), weight="bold")
        axes.set_xticks(middles, labels.astype(str))
        axes.set(xlim=(0, widths.sum()), ylim=(0, 1.1))
        alt.append(f"{name}: {mean:.2f}.")
    panels[0].set_ylabel(say("recall"))
    return described(figure, *alt)
