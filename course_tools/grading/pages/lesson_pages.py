"""The section that teaches a problem, as a page among the results. A browser opens no notebook."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import nbformat

from course_lib import paths
from course_tools.course import languages
from course_tools.course.index import Lesson, Place, place_of
from course_tools.render import markup
from course_tools.render.outputs import blocks_of
from course_tools.tutor.learner.review import skill_behind

_HEADING = re.compile(r"(?m)^###? (.+)")


def place_that_teaches(problem_id: str, mistake: str) -> Place | None:
    """The whole lesson where no section is known, and None for a lecturer's own problem."""
    if not (asked := place_of(problem_id)):
        return None
    if heading := _named_section(asked.lesson, problem_id):
        return Place(asked.lesson, heading=heading)
    skill = skill_behind(problem_id, mistake)
    places = filter(None, map(place_of, skill.covers if skill else ()))
    return next((each for each in places if not each.in_problems), Place(asked.lesson))


def _named_section(lesson: Lesson, problem_id: str) -> str | None:
    """The heading that the problem's cell names with `section=`, in the current language."""
    master = lesson.folder / "problems.py"
    marker = rf'(?m)^# %% .*"{re.escape(problem_id)}".* section="([^"]+)"'
    if not master.exists() or not (named := re.search(marker, master.read_text("utf-8"))):
        return None
    notebook = Place(lesson).notebook
    english, ours = (_headings(each / notebook) for each in (paths.NOTEBOOKS, languages.edition()))
    return ours[english.index(named[1])]


@cache
def _headings(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    return [heading.strip() for text in texts for heading in _HEADING.findall(text)]


def page_of(place: Place) -> Path:
    return Path("lessons", place.notebook.with_suffix(".html"))


def anchor_of(heading: str) -> str:
    return heading.strip().replace(" ", "-")


def parts_of(notebook: Path) -> Iterator[tuple[str, str]]:
    """A lesson's anchors, and the HTML of its words, code and outputs, each with its kind."""
    text = (languages.edition() / notebook).read_text("utf-8")
    for cell in nbformat.v4.reads(text).cells:
        if cell.cell_type != "markdown":
            yield "code", markup.code(cell.source)
            yield from ((block.kind, block.html) for block in blocks_of(cell))
            continue
        for piece in re.split(r"(?m)^(?=###? )", cell.source):
            if heading := _HEADING.match(piece):
                yield "anchor", anchor_of(heading[1])
            yield "words", markup.teachers_text(piece)
