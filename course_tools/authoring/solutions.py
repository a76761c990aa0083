"""Write the solved lessons and problem sets."""

from pathlib import Path

import nbformat

from course_lib.messages import say
from course_tools.authoring import masters
from course_tools.authoring.build import notebooks
from course_tools.course.lesson import Place
from course_tools.course.writing import write_new
from course_tools.workspace import learners_copy


def write_solutions(out: Path) -> None:
    """Write every solved notebook under its usual name, and over nobody's work."""
    files = {out / place.notebook: _solved(place) for place in learners_copy.notebooks()}
    files |= {out / name: text for name, text in learners_copy.reference_pages().items()}
    for path, text in files.items():
        if path.exists() and path.read_text("utf-8", errors="replace") != text:
            raise ValueError(
                say(
                    "{path} is already there, and may hold somebody's work. Nothing was written. "
                    "Give --out a new folder.",
                    path=path,
                )
            )
    for path, text in files.items():
        write_new(path, text)
    print(
        say(
            "The solved lessons are in {lessons}, and the problem sets in {problems}.",
            lessons=out,
            problems=out / "problems",
        )
    )


def _solved(place: Place) -> str:
    # The generated notebook has the prose with its numbers filled in, so nothing needs to run.
    notebook = nbformat.reads(learners_copy.learners_copy(place), as_version=4)
    marked = masters.read(place.master)
    solved = masters.for_learners(marked, solved=True)
    blank = masters.for_learners(marked, solved=False)
    code = {a.id: a.source for a, b in zip(solved.cells, blank.cells, strict=True) if a != b}
    for cell in notebook.cells:
        cell.source = code.get(cell.id, cell.source)
    return notebooks.as_text(notebook)
