"""Pictures of counted cases: rows of cases, confusion matrices and icon arrays."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from course_lib import metrics
from course_lib.messages import say
from course_lib.metrics.matrix import text_width
from course_lib.plots import style
from course_lib.plots.labels import draw_outcome, in_words, name_rows, outcomes
from course_lib.plots.style import Picture, canvas, described, styled

_PLACES = {"TN": (0, 0), "FP": (1, 0), "FN": (0, 1), "TP": (1, 1)}
_DENOMINATORS = {"precision": ("FP", "TP"), "recall": ("FN", "TP"), "specificity": ("TN", "FP")}


@styled
def cases(
    y_true: ArrayLike, y_pred: ArrayLike, *, title: str, groups: Iterable[str] = (), faces: str = ""
) -> Picture:
    """Each case's truth and prediction, and below them a tick or, for 0/1 labels, the outcome.

    `groups` has each case's group. Neighbours of one group get a line with its name above them.
    `faces` has a character for each case, which is drawn large above it, as its picture.
    """
    truth, prediction = np.asarray(y_true), np.asarray(y_pred)
    binary = {*truth, *prediction} <= {0, 1}
    ticks = [say("right") if agree else say("wrong") for agree in truth == prediction]
    verdicts = list(outcomes(truth, prediction)) if binary else ticks
    figure, (axes,) = canvas(title, height=3.8 if faces else 2.8)
    for x, face in enumerate(faces):
        axes.add_patch(Rectangle((x - 0.46, -1.95), 0.92, 1.4, fc="#FFF6E0", ec=style.MUTED))
        axes.text(x, -1.25, face, ha="center", va="center", size=44)
    for x, verdict in enumerate(verdicts):
        if truth[x] != prediction[x]:
            axes.add_patch(Rectangle((x - 0.46, -0.45), 0.92, 3, color="#EEF0F3", zorder=0))
        for y, label in enumerate((truth[x], prediction[x])):
            axes.text(x, y, str(label), ha="center", va="center", size=17)
        if binary:
            draw_outcome(axes, verdict, x, 2)
        else:
            sign, colour = ("✓", style.INK) if truth[x] == prediction[x] else ("✗", style.RUST)
            axes.text(x, 2, sign, color=colour, ha="center", va="center", size=26)
    last = say("Outcome") if binary else say("Right?")
    name_rows(
        axes, len(truth), [say("Truth"), say("Prediction"), last], (2.6, -2 if faces else -0.5)
    )
    n, row = len(truth), ", ".join(verdicts)
    alt = [say("A row of {n} cases: {outcomes}.", n=n, outcomes=row)]
    for name, run in groupby(enumerate(groups), key=lambda case: case[1]):
        places = [x for x, _group in run]
        axes.hlines(-0.6, places[0] - 0.4, places[-1] + 0.4, color=style.INK, lw=3)
        axes.text(float(np.mean(places)), -0.75, name, ha="center", size=15, weight="bold")
        axes.set_ylim(top=-1.2)
        alt.append(f"{name}: {', '.join(verdicts[x] for x in places)}.")
    return described(figure, *alt)


@styled
def confusion(
    y_true: ArrayLike,
    predictions: Mapping[str, ArrayLike],
    *,
    title: str,
    names: tuple[str, str] | None = None,
    frames: Sequence[str] = (),
) -> Picture:
    """A 2×2 matrix for each prediction. `frames` names a metric for each, to frame its cases."""
    width = 7 if len(predictions) == 1 else 10
    figure, panels = canvas(title, panels=len(predictions), width=width, height=4.4)
    alt = [say("Confusion matrix with the truth in rows.")]
    for position, (axes, name) in enumerate(zip(panels, predictions, strict=True)):
        c = metrics.confusion_counts(y_true, predictions[name])
        tally = {"TP": c.tp, "FP": c.fp, "FN": c.fn, "TN": c.tn}
        shown = _DENOMINATORS[frames[position]] if frames else tuple(_PLACES)
        for outcome, (x, y) in _PLACES.items():
            fill = style.OUTCOME_COLOURS[outcome] if outcome in shown else "#F3F4F6"
            ink = style.OUTCOME_TEXT_COLOURS[outcome] if outcome in shown else style.MUTED
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec="white", lw=3))
            axes.text(x, y - 0.2, outcome, color=ink, ha="center", va="center", size=15)
            axes.text(
                x,
                y + 0.13,
                f"{tally[outcome]:,}",
                color=ink,
                ha="center",
                va="center",
                size=26,
                weight="bold",
            )
        if frames:
            (left, top), (right, bottom) = _PLACES[shown[0]], _PLACES[shown[1]]
            corner, size = (left - 0.5, top - 0.5), (right - left + 1, bottom - top + 1)
            axes.add_patch(Rectangle(corner, *size, fill=False, ec=style.INK, lw=4, clip_on=False))
        _name_matrix_axes(axes, names or (say("negative"), say("positive")))
        axes.set_title(name, pad=10)
        alt.append(f"{name}: {in_words(tally)}.")
    return described(figure, *alt)


@styled
def class_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    title: str,
    order: Sequence[str | int] = (),
    names: Sequence[str] = (),
) -> Picture:
    """A K×K matrix. The darker a cell, the larger its share of its row.

    With more than ten classes, a cell that holds under 5% of its row has no number.
    """
    matrix = metrics.confusion_matrix(y_true, y_pred)
    labels = list(order or matrix.labels)
    table = pd.DataFrame(np.asarray(matrix), matrix.labels, matrix.labels)
    counts = table.reindex(index=labels, columns=labels, fill_value=0).to_numpy()
    names = names or [str(label) for label in labels]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure, (axes,) = canvas(title, width=8, height=max(5.2, 3.4 + 0.25 * len(labels)))
    axes.imshow(shares, cmap="Greys", vmin=-0.05, vmax=1.15, aspect="auto")
    size = min(20, 520 / len(labels) / max(2, len(str(counts.max()))))
    for row, column in np.argwhere(shares >= (0.05 if len(labels) > 10 else 0)):
        ink = "white" if shares[row, column] > 0.6 else style.INK
        count = str(counts[row, column])
        axes.text(column, row, count, c=ink, ha="center", va="center", size=size, in_layout=False)
    _name_matrix_axes(axes, names)
    if max(map(text_width, names)) * len(names) > 60:
        for name in axes.get_xticklabels():
            name.set(rotation=45, ha="right", rotation_mode="anchor")
    rows = "; ".join(f"{name}: {row.tolist()}" for name, row in zip(names, counts, strict=True))
    return described(figure, say("Confusion matrix with the truth in rows."), f"{rows}.")


def _name_matrix_axes(axes: Axes, names: Sequence[str]) -> None:
    axes.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5), frame_on=False)
    axes.set_xticks(range(len(names)), names)
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel(say("Prediction"), weight="bold")
    axes.set_ylabel(say("Truth"), weight="bold")
    axes.tick_params(length=0, pad=7)


@styled
def icon_arrays(groups: Mapping[str, metrics.Counts], *, title: str) -> Picture:
    """One mark for each person, in a panel for each group."""
    width = 8 if len(groups) == 1 else 10
    figure, panels = canvas(title, panels=len(groups), width=width, height=4.8)
    alt = []
    for axes, (name, counts) in zip(panels, groups.items(), strict=True):
        tally = {"TP": counts.tp, "FN": counts.fn, "FP": counts.fp, "TN": counts.tn}
        people = np.repeat(list(tally), list(tally.values()))
        columns = round((1.6 * len(people)) ** 0.5)
        row, column = np.divmod(np.arange(len(people)), columns)
        size = 44 * width / len(groups) / columns
        for outcome, count in tally.items():
            these, shape = people == outcome, style.OUTCOME_MARKERS[outcome]
            colour = style.OUTCOME_COLOURS[outcome]
            axes.plot(
                column[these],
                row[these],
                shape,
                color=colour,
                ms=size,
                mew=size / 4.5,
                mfc="white" if outcome in ("FN", "TN") else colour,
                label=f"{outcome} {count}",
                clip_on=False,
            )
        axes.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=4,
            frameon=False,
            markerscale=12 / size,
            columnspacing=0.6,
            handletextpad=0,
        )
        axes.set(title=name, xlim=(-1, columns), ylim=(row.max() + 1, -1), aspect="equal")
        axes.axis("off")
        alt.append(f"{name}: {in_words(tally)}.")
    return described(figure, say("One mark for each person."), *alt)
