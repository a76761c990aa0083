"""Pictures of a regression model's errors."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from course_lib.messages import say
from course_lib.plots import style
from course_lib.plots.labels import DASHES, colour_of, label_line_ends, number, write
from course_lib.plots.style import Picture, canvas, described, styled

_MOST_DOTS, _CELLS = 5_000, 90
_DENSITY = LinearSegmentedColormap.from_list("density", ["#9AA5B1", style.INK])


@styled
def errors(
    y_true: ArrayLike,
    predictions: Mapping[str, ArrayLike],
    *,
    title: str,
    y_label: str,
    squares: bool = False,
) -> Picture:
    """A few cases side by side, each residual as a length or as a square, all on one scale."""
    truth = np.asarray(y_true, dtype=float)
    residuals = {name: truth - np.asarray(y_pred) for name, y_pred in predictions.items()}
    largest = np.max(np.abs(list(residuals.values())), axis=0)
    gap = 0.35 * largest.max()
    widths = np.maximum(largest, gap)
    lefts = np.cumsum(widths + gap) - widths
    height = 4.8 if len(residuals) == 1 else 3.7
    figure, panels = canvas(title, panels=len(residuals), width=10, height=height, sharey=True)
    figure.set_layout_engine("compressed")  # with equal axes, the usual layout can cut off labels
    colour = style.METRIC_COLOURS["MSE" if squares else "MAE"]
    alt = [say("Drawn as squares.") if squares else say("Drawn as lengths.")]
    for axes, (name, misses) in zip(panels, residuals.items(), strict=True):
        for left, actual, miss in zip(lefts, truth, misses, strict=True):
            axes.plot([left, left], [actual - miss, actual], color=colour, linewidth=3)
            side = abs(miss) if squares else 0
            corner = (left, min(actual, actual - miss))
            axes.add_patch(Rectangle(corner, side, side, color=colour, alpha=0.2))
            text = number(miss**2) if squares else f"{miss:+g}".replace("-", "−").replace("+0", "0")
            inside = side > 0.4 * largest.max()
            at = (left + (side / 2 if inside else side), actual - miss / 2)
            shift = 0 if inside else 4 if side else 12
            write(axes, text, at, (shift, 0), color=colour, weight="bold")
        axes.plot(lefts, truth - misses, "_", color=style.INK, ms=16, mew=3)
        axes.plot(lefts, truth, "o", color=style.INK, ms=9)
        axes.set_xticks(lefts, [chr(ord("A") + case) for case in range(len(truth))])
        axes.set(title=name, xlim=(0, lefts[-1] + widths[-1] + gap / 2), ylabel=y_label)
        axes.set(xlabel=say("case  (● truth, ▬ prediction)"), aspect="equal" if squares else "auto")
        axes.margins(y=0.12)
        axes.label_outer()
        alt.append(say("{name}: residuals {all}.", name=name, all=", ".join(map(number, misses))))
    return described(figure, *alt)


@styled
def predicted_against_true(
    y_true: ArrayLike, y_pred: ArrayLike, *, title: str, unit: str = "", ring_worst: int = 0
) -> Picture:
    """A dot for each case. A perfect prediction lies on the diagonal."""
    truth, prediction = np.asarray(y_true), np.asarray(y_pred)
    figure, (axes,) = canvas(title, width=7.5, height=5.6)
    least, most = min(truth.min(), prediction.min()), max(truth.max(), prediction.max())
    spread = most - least or abs(most) or 1
    bottom = 0 if 0 < least < spread / 2 else least - 0.06 * spread
    top = most + 0.06 * max(most - bottom, spread)
    axes.plot([bottom, top], [bottom, top], "--", color=style.MUTED, linewidth=1.5)
    write(axes, say("perfect"), (0.88 * top + 0.12 * bottom,) * 2, (-6, 6), color=style.MUTED)
    if len(truth) <= _MOST_DOTS:
        size, alpha = (4, 0.4) if len(truth) > 100 else (7, 0.7)
        axes.plot(truth, prediction, "o", color=style.INK, ms=size, alpha=alpha, mew=0)
    else:  # a shaded cell wherever there is a case, so that no outlier is lost
        x, y = (((v - bottom) / (top - bottom) * _CELLS).astype(int) for v in (truth, prediction))
        cells = np.bincount(y * _CELLS + x, minlength=_CELLS**2).reshape(_CELLS, _CELLS)
        axes.imshow(cells, _DENSITY, "log", origin="lower", extent=(bottom, top, bottom, top))
    worst = pd.Series(np.abs(truth - prediction)).nlargest(ring_worst).index
    alt = [say("Prediction against truth for {n} cases.", n=len(truth))]
    for actual, guess in zip(truth[worst], prediction[worst], strict=True):
        axes.plot(actual, guess, "o", mfc="none", mec=style.RUST, ms=15, mew=2.5)
        words = say("off by {amount}", amount=number(abs(actual - guess)))
        shift = 12 if actual < (bottom + top) / 2 else -12
        write(axes, words, (actual, guess), (shift, 0), color=style.RUST, weight="bold")
        alt.append(say("Ringed: truth {x}, prediction {y}.", x=number(actual), y=number(guess)))
    axes.set_xlabel(say("truth ({unit})", unit=unit) if unit else say("Truth"))
    axes.set_ylabel(say("prediction ({unit})", unit=unit) if unit else say("Prediction"))
    if max(-bottom, top) >= 1e4:  # long numbers need room
        axes.locator_params(nbins=4)
    if top - bottom > 5_000 and max(-bottom, top) < 1e7:
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.0f}")
    axes.set(xlim=(bottom, top), ylim=(bottom, top), aspect="equal")
    return described(figure, *alt)


@styled
def fits(
    point_sets: Mapping[str, tuple[ArrayLike, ArrayLike]],
    lines: Mapping[str, tuple[float, float]],
    *,
    title: str,
    x_label: str,
    y_label: str,
    colour_as: Sequence[str] = (),
) -> Picture:
    """A panel for each set of (x, y) points, with the same (slope, intercept) lines in all."""
    n = len(point_sets)
    width, height = (9, 4.6) if n == 1 else (11, 3.6)
    figure, panels = canvas(title, panels=n, width=width, height=height, sharex=True, sharey=True)
    every_x = np.concatenate([np.asarray(x) for x, _y in point_sets.values()])
    span = np.array([every_x.min(), every_x.max()]) + np.ptp(every_x) * np.array([-0.06, 0.06])
    alt = [say("{y} against {x}.", y=y_label, x=x_label)]
    for axes, (name, (x, y)) in zip(panels, point_sets.items(), strict=True):
        axes.plot(x, y, "o", color=style.INK, ms=8, zorder=3)
        for position, (slope, intercept) in enumerate(lines.values()):
            colour = colour_of(position, colour_as, skip=4)
            axes.plot(span, slope * span + intercept, DASHES[position], color=colour)
        axes.set(title=name, xlabel=x_label, ylabel=y_label, xlim=tuple(span))
        axes.label_outer()
        low, high = number(np.min(y)), number(np.max(y))
        alt.append(say("{name}: {y} from {a} to {b}.", name=name, y=y_label, a=low, b=high))
    if any(lines):
        label_line_ends(panels[-1], list(lines))
    for name, (slope, _intercept) in lines.items():
        named = say("{name} line: slope {slope}.", name=name, slope=number(slope))
        alt.append(named if name else say("The line: slope {slope}.", slope=number(slope)))
    return described(figure, *alt)
