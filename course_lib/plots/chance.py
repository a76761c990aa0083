"""The picture of the bootstrap: sets of cases, drawn at random from another set."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from course_lib.messages import say
from course_lib.plots import style
from course_lib.plots.style import Picture, canvas, described, styled


@styled
def draws(sources: Mapping[str, ArrayLike], *, size: int, title: str) -> Picture:
    """Each source of right (True) and wrong cases, beside three sets that are drawn from it."""
    figure, (unused,) = canvas(title, width=10, height=0.8 + 2.6 * len(sources))
    unused.remove()
    rows = figure.subplots(len(sources), 5, squeeze=False, width_ratios=[3, 1.4, 3, 3, 3])
    rng, alt = np.random.default_rng(0), [say("A dot is a right answer, and a cross a wrong one.")]
    for (first, between, *others), (name, values) in zip(rows, sources.items(), strict=True):
        source = np.asarray(values, dtype=bool)
        first.set_title(name, weight="bold")
        whole = _marks(first, source)
        between.annotate("", (1, 0.5), (0, 0.5), arrowprops={"color": style.INK})
        between.text(0.5, 0.6, say("draw {size}", size=size), ha="center", in_layout=False)
        between.axis("off")
        parts = [_marks(axes, rng.choice(source, size)) for axes in others]
        alt.append(f"{name}: {whole} → {', '.join(parts)}.")
    return described(figure, *alt)


def _marks(axes: Axes, right: NDArray[np.bool_]) -> str:
    """One mark for each case, in a square. Returns the label that it writes below them."""
    side = int(np.ceil(len(right) ** 0.5))
    row, column = np.divmod(np.arange(len(right)), side)
    axes.plot(column[right], row[right], "o", color="#9AA5B1", ms=80 / side, mew=0)
    axes.plot(column[~right], row[~right], "X", color=style.RUST, ms=125 / side, mew=0)
    label = say("accuracy {score:.2f}", score=right.mean())
    axes.set(xlabel=label, xticks=[], yticks=[], aspect="equal", frame_on=False)
    return label
