"""The section that teaches a problem, as a page among the results. A browser opens no notebook."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from course_tools.course import languages
from course_tools.course.index import place_of
from course_tools.course.lesson import Place, in_words
from course_tools.grading.pages.markup import teachers_text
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
    """A lesson's anchors, text, code, printed output and figures, each with its kind."""
    for cell in json.loads((languages.edition() / notebook).read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] != "markdown":
            yield "code", source
        else:
            for piece in re.split(r"(?m)^(?=###? )", source):
                if heading := _HEADING.match(piece):
                    yield "anchor", anchor_of(heading[1])
                yield "html", teachers_text(piece)
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if "image/png" in data:
                yield "png", "".join(data["image/png"])
            else:
                yield "output", "".join(output.get("text") or data.get("text/plain", ""))
