"""How long a notebook takes a beginner, by one formula, and where they can stop."""

import math
import re
from collections.abc import Sequence

from nbformat import NotebookNode

from course_lib.messages import Listing, say
from course_tools.course.cells import has_tag, is_for_learners

LONGEST_SITTING = 45

# Minutes, for a reader with no statistics whose first language is not English.
_WORD, _FORMULA, _LINE_OF_CODE = 1 / 80, 1.5, 0.3
_EXERCISE, _POINT, _GUESS = 5, 4, 1
_CALLS = {"plots.": 1.5, "widgets.": 5, "quiz(": 2, "report(": 4}


def minutes(cells: Sequence[NotebookNode]) -> int:
    """The time for these cells of a master, rounded up to five minutes."""
    shown = filter(is_for_learners, cells)
    total = sum(_minutes(cell) + cell.metadata.get("extra_minutes", 0) for cell in shown)
    return 5 * math.ceil(total / 5)


def _minutes(cell: NotebookNode) -> float:
    if has_tag(cell, "sources") or has_tag(cell, "stop"):
        return 0
    if "answer" in cell.metadata:
        return float(_POINT * cell.metadata.get("points", 0) or _EXERCISE)
    if cell.cell_type == "markdown":
        prose, formulas = re.subn(r"(?s)\$\$.+?\$\$", "", cell.source.partition("\n@notes")[0])
        words = len(re.sub("<<.+?>>", "0", prose).split())
        return words * _WORD + formulas * _FORMULA + _GUESS * ("guess" in cell.metadata)
    lines = re.findall(r"(?m)^ *(?!from |import |quiz\()[^\s)\]}]", cell.source)
    calls = sum(cost for call, cost in _CALLS.items() if call in cell.source)
    return len(lines) * _LINE_OF_CODE + calls


def sittings(cells: Sequence[NotebookNode]) -> tuple[list[int], list[int]]:
    """The minutes of each sitting of the core, and of each in the optional part."""
    core: list[list[NotebookNode]] = [[]]
    optional: list[list[NotebookNode]] = []
    for cell in cells:
        if has_tag(cell, "divider") or (has_tag(cell, "unmarked") and not optional):
            optional.append([])
        elif has_tag(cell, "stop"):
            (optional or core).append([])
        (optional or core)[-1].append(cell)
    return [*map(minutes, core)], [*map(minutes, optional)]


def refuse_long_sittings(core: list[int], optional: list[int], name: str) -> None:
    for number, length in enumerate(core + optional, start=1):
        if length > LONGEST_SITTING:
            raise ValueError(
                say(
                    "{name}: sitting {number} takes {length} minutes, and the limit is {limit}. "
                    'Cut or move something, or add a cell with `tags=["stop"]`.',
                    name=name,
                    number=number,
                    length=length,
                    limit=LONGEST_SITTING,
                )
            )


def write_times(
    cells: Sequence[NotebookNode], core: list[int], optional: list[int], *, is_problem_set: bool
) -> None:
    """Put the times in place of `@time`, and into each place to stop."""
    time = (
        _time_for_problems(core, optional) if is_problem_set else _time_for_lesson(core, optional)
    )
    starts = [cell for cell in cells if has_tag(cell, "stop") or has_tag(cell, "divider")]
    for cell, following in zip(starts, [*core, *optional][1:], strict=False):
        if has_tag(cell, "stop"):
            cell.source = f"---\n\n{_how_to_stop(following)} {cell.source.strip()}\n\n---"
        else:
            cell.source = cell.source.replace("@time", _optional(optional))
    for cell in cells:
        cell.metadata.pop("extra_minutes", None)
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace("@time", time)


def _time_for_lesson(core: list[int], optional: list[int]) -> str:
    sentences = [
        _core(core),
        say("The optional part takes {minutes} more.", minutes=sum(optional)) if optional else "",
        say(
            "You can look things up in the [cheat sheet]({sheet}) and the [glossary]({glossary}).",
            sheet="cheat_sheet.md",
            glossary="glossary.md",
        ),
    ]
    return " ".join(filter(None, sentences))


def _time_for_problems(core: list[int], optional: list[int]) -> str:
    marked = say(
        "**Time:** about {minutes} minutes. You can stop after any problem.", minutes=sum(core)
    )
    unmarked = say(
        "The last problem has no points, and takes {minutes} more.", minutes=sum(optional)
    )
    return f"{marked} {unmarked}" if optional else marked


def _core(each_sitting: list[int]) -> str:
    if len(each_sitting) == 1:
        return say("**Time:** about {minutes} minutes.", minutes=each_sitting[0])
    return say(
        "**Time:** {count} sittings, of about {times} minutes.",
        count=len(each_sitting),
        times=_times(each_sitting),
    )


def _optional(each_sitting: list[int]) -> str:
    if len(each_sitting) == 1:
        return say(
            "*This part is optional. It takes about {minutes} minutes.*", minutes=each_sitting[0]
        )
    return say(
        "*This part is optional. It takes {count} sittings, of about {times} minutes.*",
        count=len(each_sitting),
        times=_times(each_sitting),
    )


def _times(each_sitting: list[int]) -> Listing:
    """English names the unit once, after the list. Korean puts it after each number."""
    return Listing([say("{minutes}", minutes=length) for length in each_sitting])


def _how_to_stop(following: int) -> str:
    return say(
        "**You can stop here.** Save with *File → Save Notebook*. When you come back, click this "
        "text, and choose *Kernel → Restart Kernel and Run up to Selected Cell*. The next sitting "
        "takes about {minutes} minutes.",
        minutes=following,
    )
