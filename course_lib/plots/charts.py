"""Plain charts: bars, histograms, lines and intervals."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from course_lib.messages import _, say
from course_lib.plots import style
from course_lib.plots.labels import DASHES, colour_of, label_line_ends, mark_points, number, write
from course_lib.plots.style import Picture, canvas, described, styled


@styled
def bars(
    table: pd.DataFrame, *, title: str, limit: float | None = None, colour_as: Sequence[str] = ()
) -> Picture:
    """A panel for each column of the table, with a bar for each row."""
    height = 1.5 + 0.5 * len(table)
    figure, panels = canvas(title, panels=table.shape[1], height=height, sharey=True)
    alt = []
    for n, (axes, (name, values)) in enumerate(zip(panels, table.items(), strict=True)):
        colour = colour_of(n, colour_as) if n < len(colour_as) else style.MUTED
        drawn = axes.barh(table.index.astype(str), values, 0.65, color=colour)
        axes.bar_label(drawn, [number(value) for value in values], padding=4)
        axes.set(title=name, xticks=[], xlim=(min(0, values.min()), 1.3 * (limit or values.max())))
        axes.spines["bottom"].set_visible(False)
        axes.tick_params(length=0)
        alt.append(f"{name}: " + ", ".join(f"{k} = {number(v)}" for k, v in values.items()) + ".")
    panels[0].invert_yaxis()
    return described(figure, say("Bar chart."), *alt)


@styled
def histograms(
    groups: Mapping[str, ArrayLike],
    *,
    title: str,
    x_label: str,
    y_label: str,
    bins: ArrayLike | int = 30,
    marks: Mapping[str, float] | None = None,
) -> Picture:
    """One histogram under another, on a shared scale, with named upright lines."""
    series = {name: np.asarray(values, dtype=float) for name, values in groups.items()}
    edges = np.histogram_bin_edges(np.concatenate(list(series.values())), bins)
    figure, (unused,) = canvas(title, height=2.4 + 1.2 * len(series))
    unused.remove()
    rows = figure.subplots(len(series), sharex=True, squeeze=False)[:, 0]
    alt, marks = [say("Histogram of {x}.", x=x_label)], marks or {}
    for axes, (name, values) in zip(rows, series.items(), strict=True):
        axes.hist(values, edges, color="#9AA5B1", edgecolor="white", linewidth=0.6)
        axes.set_title(name, loc="left")
        axes.set_ylabel(y_label)
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
        axes.margins(y=0.25)
        for position, x in enumerate(marks.values()):
            axes.axvline(x, color=colour_of(position), linestyle=DASHES[position + 1])
        low, high, mean = map(number, (values.min(), values.max(), values.mean()))
        alt.append(say("{name}: from {a} to {b}, mean {m}.", name=name, a=low, b=high, m=mean))
    rows[-1].set_xlabel(x_label)
    for position, (name, x) in enumerate(marks.items()):
        at_right_edge = x > np.interp(0.75, [0, 1], rows[0].get_xlim())
        side = -6 if x < max(marks.values()) or at_right_edge else 6
        top = (x, rows[0].get_ylim()[1])
        write(rows[0], name, top, (side, -2), color=colour_of(position), weight="bold")
        alt.append(say("Line: {name}, at {x}.", name=name, x=number(x)))
    return described(figure, *alt)


@styled
def lines(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    *,
    title: str,
    x_label: str,
    y_label: str,
    points: Mapping[str, tuple[float, float]] | None = None,
    y_range: tuple[float, float] | None = None,
    colour_as: Sequence[str] = (),
) -> Picture:
    """Named curves over the same x, with named points."""
    x = np.asarray(x, dtype=float)
    series = {name: np.asarray(values, dtype=float) for name, values in curves.items()}
    figure, (axes,) = canvas(title)
    alt = [say("Line chart of {y} against {x}.", y=y_label, x=x_label)]
    for position, (name, y) in enumerate(series.items()):
        axes.plot(x, y, DASHES[position], color=colour_of(position, colour_as))
        ends = {"name": name, "first": number(y[0]), "last": number(y[-1])}
        course = _("{name}: starts at {first}, ends at {last}, and lies between {low} and {high}.")
        alt.append(course.wording.format(**ends, low=number(y.min()), high=number(y.max())))
    axes.set(xlabel=x_label, ylabel=y_label, xlim=(x.min(), x.max()), ylim=y_range)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _place: number(value)))
    axes.grid(color=style.FAINT, linewidth=0.5)
    label_line_ends(axes, list(series))
    return described(figure, *alt, *mark_points(axes, points or {}))


@styled
def intervals(
    estimates: Mapping[str, tuple[float, float, float]],
    *,
    title: str,
    x_label: str,
    marks: Mapping[str, float] | None = None,
) -> Picture:
    """A dot on a bar for each (estimate, low, high), with named upright lines."""
    figure, (axes,) = canvas(title, height=1.6 + 0.65 * len(estimates))
    alt = [say("Intervals for {x}.", x=x_label)]
    for row, (name, (estimate, low, high)) in enumerate(estimates.items()):
        axes.plot([low, high], [row, row], color="#9AA5B1", linewidth=8, solid_capstyle="butt")
        axes.plot(estimate, row, "o", color=style.INK, ms=11)
        write(axes, f"{low:.2f}", (low, row), (-8, 0))
        write(axes, f"{high:.2f}", (high, row), (8, 0))
        facts = {"name": name, "estimate": estimate, "low": low, "high": high}
        alt.append(say("{name}: {estimate:.2f}, from {low:.2f} to {high:.2f}.", **facts))
    for name, x in (marks or {}).items():
        axes.axvline(x, color=style.INK, linestyle="--", linewidth=1.5)
        write(axes, name, (x, -0.6), (0, 3), weight="bold")
        alt.append(say("Line: {name}, at {x}.", name=name, x=number(x)))
    axes.set_yticks(range(len(estimates)), list(estimates))
    axes.set(xlabel=x_label, ylim=(len(estimates) - 0.4, -0.6))
    axes.margins(x=0.13)
    return described(figure, *alt)
