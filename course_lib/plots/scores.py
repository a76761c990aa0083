"""Pictures of scores: a ranking with its threshold, the two curves, and calibration."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike

from course_lib import metrics
from course_lib.messages import say
from course_lib.metrics.inputs import Floats
from course_lib.plots import style
from course_lib.plots.labels import draw_outcome, mark_points, name_rows, outcomes, write
from course_lib.plots.style import Picture, canvas, described, styled


@styled
def ranking(y_true: ArrayLike, scores: ArrayLike, *, threshold: float, title: str) -> Picture:
    """The cases from the lowest score to the highest, cut at the threshold."""
    order = np.argsort(scores, kind="stable")
    truth, ranked = np.asarray(y_true)[order], np.asarray(scores)[order]
    verdicts = outcomes(truth, ranked >= threshold)
    figure, (axes,) = canvas(title, width=10, height=3.2)
    for x, verdict in enumerate(verdicts):
        draw_outcome(axes, verdict, x, 2)
        axes.text(x, 0, f"{ranked[x]:g}", ha="center", va="center", size=15)
        axes.text(x, 1, str(truth[x]), ha="center", va="center", size=15)
    cut = float(np.sum(ranked < threshold)) - 0.5
    axes.axvline(cut, color=style.INK)
    axes.axvspan(cut, len(ranked) - 0.5, color="#EEF0F3", zorder=0)
    write(axes, say("← not flagged"), (cut, -0.9), (-8, 0))
    write(axes, say("flagged: score ≥ {t:g} →", t=threshold), (cut, -0.9), (8, 0), weight="bold")
    name_rows(axes, len(ranked), [say("Score"), say("Truth"), say("Outcome")], (2.7, -1.4))
    row = ", ".join(verdicts)
    return described(figure, say("Cases in rising order of score: {outcomes}.", outcomes=row))


@styled
def precision_recall(
    y_true: ArrayLike, scores: ArrayLike, *, title: str, marks: Mapping[str, float] | None = None
) -> Picture:
    """The curve, with its area shaded and the named thresholds marked."""
    curve = metrics.precision_recall_curve(y_true, scores)
    recall, precision = np.append(curve.recall, 0), np.append(curve.precision, curve.precision[-1])
    figure, (axes,) = canvas(title, width=8, height=5)
    drawn = _visible(recall, precision)
    axes.step(*drawn, where="post", color=style.INK)
    axes.fill_between(*drawn, step="post", color="#EEF0F3")
    base = curve.precision[0]
    axes.axhline(base, color=style.MUTED, linestyle="--", linewidth=1.5)
    shift = 8, -4 if base > 0.1 else 4  # a low line has no room below it
    write(axes, say("flag all: {share:.2f}", share=base), (0, base), shift, color=style.MUTED)
    _unit_square(axes, say("recall"), say("precision"))
    positions = {name: np.searchsorted(curve.thresholds, at) for name, at in (marks or {}).items()}
    marked = mark_points(axes, {name: (recall[i], precision[i]) for name, i in positions.items()})
    area = say("The area is {area:.3f}.", area=metrics.average_precision(y_true, scores))
    return described(figure, say("Precision against recall."), area, *marked)


@styled
def roc(y_true: ArrayLike, scores: ArrayLike, *, title: str) -> Picture:
    """The ROC curve, with its area shaded."""
    figure, (axes,) = canvas(title, width=7, height=5.2)
    return described(figure, *_draw_roc(axes, y_true, scores))


def _draw_roc(axes: Axes, y_true: ArrayLike, scores: ArrayLike) -> list[str]:
    curve = metrics.roc_curve(y_true, scores)
    drawn = _visible(curve.fpr, curve.tpr)
    axes.plot(*drawn, color=style.INK, clip_on=False)
    axes.fill_between(*drawn, color="#EEF0F3")
    axes.plot([0, 1], [0, 1], "--", color=style.MUTED, linewidth=1.5)
    write(axes, say("guessing"), (0.5, 0.5), (6, -6), color=style.MUTED)
    _unit_square(axes, say("false positive rate"), say("recall"))
    axes.set_aspect("equal")
    area = say("The area is {area:.3f}.", area=metrics.roc_auc(y_true, scores))
    return [say("Recall against false positive rate."), area]


@styled
def pairs(y_true: ArrayLike, scores: ArrayLike, *, title: str) -> Picture:
    """Whether the positive case of each pair scores higher, beside the ROC curve of that shape."""
    truth, values = np.asarray(y_true), np.asarray(scores)
    positives, negatives = np.sort(values[truth == 1]), np.sort(values[truth == 0])[::-1]
    wins = (np.sign(positives[:, None] - negatives) + 1) / 2
    figure, (axes, beside) = canvas(title, panels=2, width=11, height=5.2)
    shades = ListedColormap(["white", "#EEF0F3", style.FAINT])
    axes.pcolormesh(wins[::-1], cmap=shades, vmin=0, vmax=1, edgecolors=style.MUTED, lw=0.5)
    for (row, column), win in np.ndenumerate(wins[::-1]):
        sign, colour = {1: ("✓", style.INK), 0.5: ("½", style.INK), 0: ("✗", style.RUST)}[win]
        axes.text(column + 0.5, row + 0.5, sign, color=colour, ha="center", va="center", size=18)
    axes.set_xticks(np.arange(len(negatives)) + 0.5, [f"{score:g}" for score in negatives])
    axes.set_yticks(np.arange(len(positives)) + 0.5, [f"{score:g}" for score in positives[::-1]])
    axes.set(xlabel=say("score of the negative case"), ylabel=say("score of the positive case"))
    axes.set_box_aspect(1)
    alt = say("A grid of {n} pairs, {right:g} ranked right.", n=wins.size, right=wins.sum())
    return described(figure, alt, *_draw_roc(beside, y_true, scores))


@styled
def reliability(y_true: ArrayLike, models: Mapping[str, ArrayLike], *, title: str) -> Picture:
    """In five bands of stated probability, the share of the cases that were positive."""
    truth = np.asarray(y_true)
    figure, panels = canvas(title, panels=len(models), width=10, height=5, sharey=True)
    alt = []
    for axes, (name, stated) in zip(panels, models.items(), strict=True):
        points, counts = _bands(truth, np.asarray(stated), [0.2, 0.4, 0.6, 0.8])
        axes.plot([0, 1], [0, 1], "--", color=style.MUTED, linewidth=1.5)
        write(axes, say("calibrated"), (1, 1), (5, 5), color=style.MUTED)  # beyond every point
        axes.plot(*np.transpose(points), "o-", color=style.INK, ms=9, clip_on=False)
        _unit_square(axes, say("stated probability"), say("share that were positive"))
        for (x, y), count in zip(points, map(str, counts), strict=True):
            write(axes, count, (x, y), (-6, 8) if y > x else (6, -8), size=12)
            if y > x:  # room for the count on the left
                axes.set_xlim(left=min(axes.get_xlim()[0], x - 0.05 * (len(count) + 1)))
        axes.set_title(name, pad=24)  # room for a count at height 1
        axes.set(aspect="equal", xticks=np.arange(6) / 5, ylim=(-0.12, 1.03))  # and for one at 0
        axes.label_outer()
        bands_read = [say("{stated:.2f} gave {seen:.2f}", stated=x, seen=y) for x, y in points]
        alt.append(f"{name}: {', '.join(bands_read)}.")
    return described(figure, say("Reliability diagram."), *alt)


@styled
def reliability_close_up(y_true: ArrayLike, stated: ArrayLike, *, title: str) -> Picture:
    """For probabilities that crowd into one band: five bands of equal counts, on axes that fit."""
    probabilities = np.asarray(stated)
    edges = np.quantile(probabilities, [0.2, 0.4, 0.6, 0.8])
    points, counts = _bands(np.asarray(y_true), probabilities, edges)
    figure, (axes,) = canvas(title, width=6, height=5.2)
    axes.plot([0, 1], [0, 1], "--", color=style.MUTED, linewidth=1.5)
    axes.plot(*np.transpose(points), "o-", color=style.INK, ms=9)
    room = 0.08 * (float(np.ptp(points)) or 0.1)
    ends = np.min(points) - room, np.max(points) + room
    axes.set(xlabel=say("stated probability"), ylabel=say("share that were positive"))
    axes.set(xlim=ends, ylim=ends, aspect="equal")
    axes.locator_params(nbins=4)
    sizes = "–".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    axes.set_title(say("Cases for each point: {sizes}", sizes=sizes))
    read = [say("{stated:.3g} gave {seen:.3g}", stated=x, seen=y) for x, y in points]
    return described(figure, say("Reliability diagram."), f"{', '.join(read)}.")


def _bands(
    truth: Floats, stated: Floats, edges: Floats | list[float]
) -> tuple[list[tuple[float, float]], list[int]]:
    """Each band's mean probability and share of positives, and its count."""
    bands = np.digitize(stated, edges)
    members = [bands == band for band in np.unique(bands)]
    return [(stated[m].mean(), truth[m].mean()) for m in members], [m.sum() for m in members]


def _visible(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Without the points that lie within a pixel of the one before, as most of a million do."""
    keep = np.diff(np.rint(1000 * np.array([x, y])), prepend=-1).any(axis=0)
    return x[keep], y[keep]


def _unit_square(axes: Axes, x_label: str, y_label: str) -> None:
    axes.set(xlabel=x_label, ylabel=y_label, xlim=(0, 1.02), ylim=(0, 1.03))
