"""Read the Jupytext masters, and derive from them what learners get."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from hashlib import sha256
from itertools import dropwhile
from pathlib import Path

import jupytext
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_lib import paths
from course_lib.messages import say
from course_tools.authoring.masters import endings, guesses, pacing, translated, typos
from course_tools.course import images, index, languages, markers, ways
from course_tools.course.cells import PYTHON, add_tag, has_tag, is_for_learners
from course_tools.course.lesson import LESSON, PROBLEMS
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry

_FOR_THE_INDEX = ("teaches", "part", "needs", "short_path", "section")
_LAYOUT = ("cell_marker", "lines_to_next_cell", "lines_to_end_of_cell_marker")


def lessons() -> list[Path]:
    """The lessons' masters, in order."""
    return sorted(paths.SOURCE.glob(f"[0-9][0-9]_*/{LESSON}"))


def decks() -> list[Path]:
    """The lessons of the course in use, then any master that is only a deck."""
    if index.course().folder:
        return [lesson.folder / LESSON for lesson in index.lessons() if lesson.sittings]
    return sorted(paths.SOURCE.glob(f"*/{LESSON}"))


def problem_sets() -> list[Path]:
    """The problem sets' masters, in order."""
    return sorted(paths.SOURCE.glob(f"[0-9][0-9]_*/{PROBLEMS}"))


def is_problem_set(master: Path) -> bool:
    return master.name == PROBLEMS


def is_stock(master: Path) -> bool:
    """The house rules on numbers, minutes and translation bind only the course's own masters."""
    return master.resolve().is_relative_to(paths.SOURCE)


def name_of(master: Path) -> str:
    """A master in a lesson's folder takes the folder's name."""
    return master.resolve().parent.name if master.name in (LESSON, PROBLEMS) else master.stem


def generated_path(master: Path, root: Path) -> Path:
    """Where this master's notebook belongs in a folder of notebooks."""
    folder = root / paths.PROBLEMS.name if is_problem_set(master) else root
    return folder / f"{name_of(master)}.ipynb"


def as_written(master: Path) -> NotebookNode:
    """The master's own cells, without those that are made from them."""
    notebook = deepcopy(_parsed(master.read_text("utf-8-sig")))
    for cell in notebook.cells:
        typos.refuse(cell, f"{master.parent.name}/{master.name}")
    return notebook


@cache
def _parsed(text: str) -> NotebookNode:
    notebook: NotebookNode = jupytext.reads(text, fmt="py:percent")
    for cell in notebook.cells:
        for layout in _LAYOUT:
            cell.metadata.pop(layout, None)
    return notebook


def with_prompts(master: Path) -> list[NotebookNode]:
    """The master's cells, with the prompts and answer cells of its exercises."""
    notebook = as_written(master)
    translated.translate(notebook, master)
    cells = [cell for written in notebook.cells for cell in _with_exercise(written, master)]
    for cell in dropwhile(lambda cell: not has_tag(cell, "unmarked"), cells):
        add_tag(cell, "unmarked")
    return cells


def sittings(master: Path) -> tuple[list[int], list[int]]:
    """The minutes of the core's sittings and of the optional ones. All editions have the same."""
    with languages.speaking(languages.ORIGINAL):
        return pacing.sittings(with_prompts(master))


def read(master: Path) -> NotebookNode:
    """The master as a notebook, with its prompts, times, checks, solutions and markers."""
    cells = with_prompts(master)
    pacing.write_times(cells, *sittings(master), is_problem_set=is_problem_set(master))
    points = {
        cell.metadata.answer: cell.metadata.points
        for cell in cells
        if {"answer", "points"} <= cell.metadata.keys()
    }
    notebook: NotebookNode = new_notebook(metadata=from_dict(PYTHON))
    for cell in guesses.with_votes(_with_ways_on(cells, master)):
        for mark in _FOR_THE_INDEX:
            cell.metadata.pop(mark, None)
        if cell.cell_type == "markdown":
            cell.source = images.embedded(cell.source, master.parent)
        if "written" in cell.metadata:
            notebook.cells += _with_room_to_write(cell)
        elif "answer" not in cell.metadata:
            notebook.cells.append(cell)
        elif is_problem_set(master) and not has_tag(cell, "unmarked"):
            notebook.cells += _with_test(cell)
        else:
            notebook.cells += _with_check_and_help(cell)
    if is_problem_set(master):
        notebook.metadata.course = {"problem_set": name_of(master)}
        for cell in notebook.cells:
            if cell.cell_type == "code":
                add_tag(cell, "raises-exception")  # "Run All" goes on past a wrong answer
        notebook.cells += endings.ending(name_of(master), points, is_stock=is_stock(master))
    in_problems = is_problem_set(master)
    notebook.cells = list(ways.followed(notebook.cells, name_of(master), in_problems=in_problems))
    _choose_language(notebook)
    if not is_stock(master):
        _import_the_tutor(notebook.cells, in_problems=in_problems)
    _name_cells(notebook.cells)
    return notebook


def _with_ways_on(cells: list[NotebookNode], master: Path) -> list[NotebookNode]:
    """A lesson leads on from the end of its core and, on the short path, from its first sitting."""
    lesson = next((each for each in index.lessons() if each.folder / LESSON == master), None)
    if lesson in index.short_path() and lesson:
        stop = next((n for n, cell in enumerate(cells) if has_tag(cell, "stop")), len(cells))
        text = ways.along_the_short_path(lesson)
        cells.insert(stop, new_markdown_cell(text, metadata={"tags": ["short-path"]}))
    if lesson and not any(has_tag(cell, "onward") for cell in cells):
        cells.append(new_markdown_cell(metadata={"tags": ["onward"]}))
    return cells


def _choose_language(notebook: NotebookNode) -> None:
    """The first cell that uses the library sets the language."""
    if opening := languages.opening():
        notebook.metadata.setdefault("course", {})["language"] = languages.current()
        for cell in filter(is_for_learners, notebook.cells):
            if cell.cell_type == "code" and "course_lib" in cell.source:
                cell.source = opening + cell.source
                return


def _import_the_tutor(cells: list[NotebookNode], *, in_problems: bool) -> None:
    """The cells that the build adds, and their feedback, name these. A lecturer need not know."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    imported = " ".join(re.findall(r"from course_lib import (.*)", code))
    names = ["hint"] if in_problems else ["check", "hint", "quiz", "solution"]
    if re.search(r"\b(check|quiz|require)\(", code) and not all(x in imported for x in names):
        source = f"{languages.opening()}from course_lib import {', '.join(names)}"
        # The grader skips an unmarked cell.
        cells.insert(1, new_code_cell(source, metadata={"tags": ["unmarked"] * in_problems}))


def for_learners(notebook: NotebookNode, *, solved: bool) -> NotebookNode:
    """A copy whose answer cells hold the solution or a blank, without the markers."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = (markers.solved if solved else markers.unanswered)(cell.source)
    return notebook


def _with_exercise(cell: NotebookNode, master: Path) -> Iterator[NotebookNode]:
    """A text cell that names an exercise gains its prompt, and is followed by its answer cell."""
    yield cell
    if name := cell.metadata.pop("exercise", None):
        exercise = registry.find(name, Exercise, beside=master)
        if exercise.prompt is None or not exercise.code:
            raise ValueError(say("The exercise {id} needs a `prompt` and its `code`.", id=name))
        cell.source = f"{cell.source.rstrip()}\n\n{exercise.prompt}"
        points = {"points": cell.metadata.pop("points")} if "points" in cell.metadata else {}
        yield new_code_cell(markers.marked(exercise.code), metadata={"answer": name, **points})


def _call(function: str, cell: NotebookNode) -> str:
    return f'{function}("{cell.metadata.answer}", {markers.handed_over(cell.source)})'


def _with_check_and_help(cell: NotebookNode) -> list[NotebookNode]:
    name = cell.metadata.answer
    if f'check("{name}"' not in cell.source:
        gap = "\n\n\n" if "def " in cell.source else "\n\n"
        cell.source += gap + _call("check", cell)
    advice = say("Stuck? Remove the # at the start of one line below, and run this cell.")
    # A space after the # would be left behind, and Python would refuse the indented line.
    help_cell = new_code_cell(f'# {advice}\n#hint("{name}")\n#solution("{name}")')
    if has_tag(cell, "unmarked"):
        add_tag(help_cell, "unmarked")
    return [cell, help_cell]


def _with_test(cell: NotebookNode) -> list[NotebookNode]:
    test = new_code_cell(f"from course_lib.exercises import require\n\n{_call('require', cell)}")
    name, points = _take_id_and_points(cell, "answer")
    # The comment lets the grader find the cell after an editor has dropped its metadata.
    cell.source = f"# Answer to {name}\n{cell.source}"
    cell.metadata.nbgrader = _for_nbgrader(name, is_test=False)
    test.metadata.nbgrader = _for_nbgrader(f"{name}_test", is_test=True) | {"points": points}
    return [cell, test]


def _with_room_to_write(question: NotebookNode) -> list[NotebookNode]:
    name, points = _take_id_and_points(question, "written")
    if (
        question.cell_type != "markdown"
        or has_tag(question, "unmarked")
        or markers.BEGIN in question.source
    ):
        raise ValueError(
            say(
                "The written question {id} must be a text cell, with no solution in it, above any "
                "`unmarked` cell.",
                id=name,
            )
        )
    marks = _for_nbgrader(name, is_test=False) | {"grade": True, "points": points}
    return [question, new_markdown_cell(str(markers.WRITE_HERE), metadata={"nbgrader": marks})]


def _take_id_and_points(cell: NotebookNode, kind: str) -> tuple[str, float]:
    name, points = cell.metadata.pop(kind), cell.metadata.pop("points", None)
    if not re.fullmatch(r"[A-Za-z_]\w{,50}", str(name), re.ASCII):
        raise ValueError(say("The id {id} must be like a name in Python: `my_problem`.", id=name))
    if not isinstance(points, int | float) or points < 0:
        raise ValueError(say("The problem {id} needs its points, such as `points=2`.", id=name))
    return name, points


def _for_nbgrader(grade_id: str, *, is_test: bool) -> dict[str, object]:
    kind = {"solution": not is_test, "grade": is_test, "locked": is_test, "task": False}
    return {"schema_version": 3, "grade_id": grade_id, **kind}


def _name_cells(cells: Sequence[NotebookNode]) -> None:
    """Give ids that depend on the content alone, so that a rebuild changes nothing."""
    seen: Counter[str] = Counter()
    for cell in cells:
        given = cell.metadata.get("answer") or cell.metadata.get("nbgrader", {}).get("grade_id")
        name = given or sha256(cell.source.encode()).hexdigest()[:8]
        cell.id = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1
