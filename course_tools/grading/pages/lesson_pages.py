"""The section that teaches a problem, as a page among the results. A browser opens no notebook."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

from course_tools.course import languages
from course_tools.course.index import place_of
from course_tools.course.lesson import Place, in_words
from course_tools.render import markup
from course_tools.render.outputs import blocks_of
from course_tools.tutor.learner.review import skill_behind

_HEADING = re.compile(r"(?m)^###? (.+)")


def place_that_teaches(problem_id: str, mistake: str) -> Place | None:
    """The whole lesson where no section is known, and None for a lecturer's own problem."""
    if not (asked := place_of(problem_id)):
        return None
    if heading := in_words(asked.lesson.items[problem_id].taught_in):
        return Place(asked.lesson, heading=heading)
    skill = skill_behind(problem_id, mistake)
    places = filter(None, map(place_of, skill.covers if skill else ()))
    return next((each for each in places if not each.in_problems), Place(asked.lesson))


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
