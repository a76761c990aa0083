"""What the book's scripts know of the whole course: its lessons, questions and skills."""

import json
from collections.abc import Sequence
from typing import Any

from course_tools.course.lesson import Lesson
from course_tools.tutor import skills


def of_lesson(lesson: Lesson, asks: Sequence[str]) -> dict[str, Any]:
    """`asks` are what its page counts. `ids` are all that a progress file can hold of it."""
    own = skills.skills_of(lesson.folder)
    return {
        "name": lesson.name,
        "title": lesson.title,
        "asks": list(asks),
        "ids": sorted(lesson.items),
        "skills": [
            {"id": skill.id, "covers": list(skill.covers), "mistakes": sorted(skill.mistakes)}
            for skill in own
        ],
    }


def script(lessons: Sequence[dict[str, Any]]) -> str:
    return f"const COURSE = {json.dumps(lessons, ensure_ascii=False)};\n"
