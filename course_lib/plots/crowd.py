"""A crowd of people or messages, sorted into two boxes by a model's answer."""

from collections.abc import Mapping
from math import ceil
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from matplotlib.path import Path

from course_lib.metrics import Counts
from course_lib.plots import style
from course_lib.plots.style import Picture, canvas, described, styled

_BODY = Path([(-0.6, -1), (-0.6, 0), (-0.35, 0.2), (0.35, 0.2), (0.6, 0), (0.6, -1), (-0.6, -1)])
_PERSON = Path.make_compound_path(Path.circle((0, 0.65), 0.35), _BODY)
_ENVELOPE = Path([(-1, 0.7), (-1, -0.7), (1, -0.7), (1, 0.7), (0, -0.1), (-1, 0.7)])
_FLAP = Path([(-0.75, 0.7), (0, 0.1), (0.75, 0.7), (-0.75, 0.7)])
_LETTER = Path.make_compound_path(_ENVELOPE, _FLAP)


@styled
def crowd(
    groups: Mapping[str, Counts],
    *,
    title: str,
    names: tuple[str, str],
    boxes: tuple[str, str],
    abbreviations: bool = True,
    as_mail: bool = False,
) -> Picture:
    """One figure for each case, where the confusion matrix has its count.

    `names` are the negative and the positive class, and `boxes` the two answers, in that order.
    """
    tallies = np.array([[[c.tn, c.fp], [c.fn, c.tp]] for c in groups.values()])
    wide = max(5, ceil((2.6 * tallies.max()) ** 0.5))
    across = (wide, max(4, ceil(0.35 * len(groups) * wide)))  # with room for the labels
    rows = np.ceil(tallies / across).max(axis=(0, 2))
    lefts, width = (0, wide + 1.6), sum(across) + 2.6
    inches = 9 / width if len(groups) == 1 else 5 / width  # from one figure to the next
    letters = 15 if len(groups) == 1 else 12
    line = 0.42 / inches
    tops, height = (line, 2 * line + rows[0]), 2.2 * line + rows.sum()
    size = {"width": 9.4 if len(groups) == 1 else 10.8, "height": 1.4 + height * inches}
    figure, panels = canvas(title, panels=len(groups), **size)
    marker, points = (_LETTER, 52) if as_mail else (_PERSON, 64)
    look: dict[str, Any] = {"marker": marker, "ms": points * inches, "mew": 0, "ls": ""}
    alt = []
    for axes, name, tally in zip(panels, groups, tallies, strict=True):
        alt.append(f"{name}.")
        for column, outcomes in enumerate([("TN", "FN"), ("FP", "TP")]):
            left, room = lefts[column], across[column] + 1
            axes.add_patch(Rectangle((left, 0), room, height, fill=False, ec=style.MUTED, lw=1.5))
            axes.text(left + room / 2, -0.15 * line, boxes[column], ha="center", va="bottom")
            for row, outcome in enumerate(outcomes):
                count, colour = tally[row, column], style.OUTCOME_COLOURS[outcome]
                y, x = np.divmod(np.arange(count), across[column])
                axes.plot(left + 1 + x, tops[row] + 0.5 + y, color=colour, **look)
                label = f"{names[row]}: {count:,}" + f" ({outcome})" * abbreviations
                axes.text(left + 0.6, tops[row] - 0.15 * line, label, weight="bold", size=letters)
                alt.append(f"{boxes[column]}, {label}.")
        axes.set(xlim=(-0.03 * width, 1.03 * width), ylim=(height + 0.1, -0.8 * line))
        axes.set_title(name, weight="bold")
        axes.axis("off")
    return described(figure, *alt)
