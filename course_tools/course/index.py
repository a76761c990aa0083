"""What stands where in the course: the lessons, their topics, and each exercise's section."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from course_lib import paths
from course_lib.messages import Message, say
from course_tools.course import languages

HOME = "home.ipynb"  # only a learner's copy has it


class Lesson(NamedTuple):
    name: str  # of its folder, and of its notebook without ".ipynb"
    title: str
    topics: tuple[str, ...]  # from the master's first line: `# %% [markdown] teaches="f1"`

    @property
    def folder(self) -> Path:
        return paths.SOURCE / self.name


class Place(NamedTuple):
    """A section of a lesson or of its problem set."""

    lesson: Lesson
    in_problems: bool = False
    heading: str = ""
    is_optional: bool = False

    @property
    def notebook(self) -> Path:
        """Within a copy of the course."""
        return Path(paths.PROBLEMS.name if self.in_problems else "", f"{self.lesson.name}.ipynb")

    @property
    def label(self) -> str:
        return f"{self.lesson.title} › {self.heading}" if self.heading else self.lesson.title


def lessons() -> list[Lesson]:
    """In the course's order, with their titles in the current language."""
    return [lesson._replace(title=Message(lesson.title).wording) for lesson in _as_written()]


@cache
def _as_written() -> list[Lesson]:
    # The masters are read as text, since a learner has no Jupytext.
    found = []
    for master in paths.in_each_lesson("lesson.py"):
        marker, _newline, text = master.read_text("utf-8").partition("\n")
        name, headings = master.parent.name, re.findall(r"^# (?!%%)(.+)", text, re.M)
        topics = "".join(re.findall(r'\bteaches="([^"]*)"', marker)).split()
        found.append(Lesson(name, headings[0] if headings else name, tuple(topics)))
    return found


def lesson_on(topic: str) -> Lesson:
    """The first lesson that teaches this topic."""
    for lesson in lessons():
        if topic in lesson.topics:
            return lesson
    raise LookupError(
        say(
            "No lesson teaches {topic!r}. Add it to `teaches=` in the first line of a `lesson.py`.",
            topic=topic,
        )
    )


def places(lesson: Lesson) -> dict[str, Place]:
    """Where each exercise, quiz and problem of the lesson stands, in the order of reading."""
    return _places(lesson, languages.edition())


@cache
def _places(lesson: Lesson, edition: Path) -> dict[str, Place]:
    found = {}
    for place in (Place(lesson), Place(lesson, in_problems=True)):
        file = edition / place.notebook
        for cell in json.loads(file.read_bytes())["cells"] if file.exists() else []:
            source, marks = "".join(cell["source"]), cell["metadata"]
            if {"divider", "unmarked"} & set(marks.get("tags", ())):
                place = place._replace(is_optional=True)
            if cell["cell_type"] == "markdown":
                for heading in re.findall(r"^## (.+)", source, re.M):
                    place = place._replace(heading=heading.strip())
            elif "answer" in marks or marks.get("nbgrader", {}).get("solution"):
                found[cell["id"]] = place
            for quiz in re.findall(r'^quiz\("(\w+)"', source, re.M):
                found[quiz] = place._replace(is_optional=True)  # a click is not always recorded
    return found


def place_of(exercise_id: str) -> Place | None:
    found = (places(lesson).get(exercise_id) for lesson in lessons())
    return next(filter(None, found), None)
