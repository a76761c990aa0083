"""The picture of when each column of a table becomes known."""

from collections.abc import Mapping, Sequence

from course_lib.messages import say
from course_lib.plots import style
from course_lib.plots.labels import write
from course_lib.plots.style import Picture, canvas, described, styled


@styled
def timeline(known: Mapping[str, Sequence[str]], *, predict_after: str, title: str) -> Picture:
    """Moments in order of time, each with the columns that it adds, and when we predict."""
    now = list(known).index(predict_after) + 0.5
    figure, (axes,) = canvas(title, height=3.6)
    axes.axvspan(now, len(known) - 0.5, color=style.FAINT, alpha=0.5, linewidth=0)
    axes.axvline(now, color=style.INK, linestyle="--")
    write(axes, say("we predict here"), (now, 1), (-8, -2), weight="bold")
    write(axes, say("not known yet"), (now, 1), (8, -2), weight="bold", color=style.RUST)
    alt = []
    for x, (moment, columns) in enumerate(known.items()):
        colour = style.BLUE if x < now else style.RUST
        axes.plot(x, 0, "o", color=colour, ms=14, clip_on=False, zorder=3)
        write(axes, "\n".join(columns), (x, 0), (0, 16), color=colour, size=16)
        alt.append(f"{moment}: {', '.join(columns)}.")
    axes.set_xticks(range(len(known)), list(known))
    axes.set(xlim=(-0.5, len(known) - 0.5), ylim=(0, 1), yticks=[])
    axes.tick_params(pad=10)
    axes.spines["left"].set_visible(False)
    return described(figure, *alt, say("We predict after this: {moment}.", moment=predict_after))
