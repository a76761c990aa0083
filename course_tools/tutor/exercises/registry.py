"""Find an exercise or a quiz by its id, in the lessons' folders."""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from course_lib.messages import say
from course_tools.course import index
from course_tools.course.fingerprint import digest
from course_tools.course.lesson import ItemKind
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises.givens import Family
from course_tools.tutor.exercises.quizzes import Quiz

Entry = Exercise | Quiz
EntryKind = TypeVar("EntryKind", bound=Entry)

_own: dict[str, Entry | Family] = {}  # a lecturer's, which come before the course's


def use_own(source: str) -> list[Entry | Family]:
    """Take the entries of this text of an exercises.py, in place of any earlier one's."""
    global _own
    module = sys.modules["own_exercises"] = ModuleType("own_exercises")
    exec(compile(source, "exercises.py", "exec"), vars(module))
    _own = {entry.id: entry for entry in module.ENTRIES} if source else {}
    return list(_own.values())


def try_out(listed: Iterable[Entry | Family]) -> None:
    """Raise here what would otherwise go wrong for a student."""
    for entry in listed:
        if isinstance(entry, Family):
            for exercise in map(entry.variant, range(20)):
                list(map(str, [exercise.prompt, *exercise.hints]))


def is_problem(entry_id: str) -> bool:
    if entry_id in _own:
        return not re.match(r"u\d\d_", entry_id)  # a handout brings no index
    item = index.item(entry_id)
    return item is not None and item.kind == "problem"


def homes() -> list[Path]:
    """The folders of the course in use."""
    return [lesson.folder for lesson in index.lessons()]


@cache
def load(file: Path) -> ModuleType:
    """A file in a lesson's folder. The folder becomes a package, so its files can share code."""
    package = ModuleType(f"lesson_{digest(file.parent)}")
    package.__path__ = [str(file.parent)]
    sys.modules.setdefault(package.__name__, package)
    return import_module(f"{package.__name__}.{file.stem}")


def files_in(lesson: Path) -> list[Path]:
    """The files that list a lesson's exercises, quizzes and problems."""
    files = (lesson / f"{name}.py" for name in ("exercises", "quizzes", "problem_checks"))
    return [file for file in files if file.exists()]


def listed_in(lesson: Path) -> list[Entry | Family]:
    return [entry for file in files_in(lesson) for entry in load(file).ENTRIES]


def entries(among: Iterable[Path] | None = None) -> list[Entry]:
    """The entries of these lessons, or of all, as the course prints them."""
    listed = (entry for lesson in among or homes() for entry in listed_in(lesson))
    return [entry.first if isinstance(entry, Family) else entry for entry in listed]


def families() -> list[Family]:
    """The exercises that can be asked with other numbers."""
    return [each for lesson in homes() for each in listed_in(lesson) if isinstance(each, Family)]


def home_of(entry_id: str) -> Path | None:
    """The folder of the lesson that has this exercise, quiz or skill."""
    lesson = index.lesson_with(entry_id)
    return lesson.folder if lesson else None


def _as_listed(entry_id: str, beside: Path | None = None) -> Entry | Family | None:
    if entry_id in _own:
        return _own[entry_id]
    places = filter(None, (beside and beside.parent, home_of(entry_id)))
    listed = (entry for home in places for entry in listed_in(home))
    return next((entry for entry in listed if entry.id == entry_id), None)


def family_of(entry_id: str) -> Family | None:
    """All the variants of this exercise, if it has givens."""
    listed = _as_listed(entry_id)
    return listed if isinstance(listed, Family) else None


def find(entry_id: str, kind: type[EntryKind], *, beside: Path | None = None) -> EntryKind:
    """The entry with this id. The error for a mistyped id names the nearest ones.

    One in the folder of the master `beside` need not be in the index yet.
    """
    if not isinstance(entry_id, str):
        raise ValueError(say('The id comes first, in quotes, as in check("accuracy", accuracy).'))
    if listed := _as_listed(entry_id, beside):
        entry = listed.first if isinstance(listed, Family) else listed
        if isinstance(entry, kind):
            return entry
        call = "quiz()" if isinstance(entry, Quiz) else "check()"
        raise ValueError(say("{id!r} belongs to {call}, so use that.", id=entry_id, call=call))
    kinds: list[ItemKind] = ["quiz"] if kind is Quiz else ["exercise", "problem"]
    known = [name for lesson in index.lessons() for name in lesson.ids(*kinds)] + list(_own)
    known += [entry.id for entry in listed_in(beside.parent)] if beside else []
    typed = entry_id.strip().lower()
    nearest = get_close_matches(typed, known) or get_close_matches(typed, known, cutoff=0)
    ids = {"id": entry_id, "nearest": ", ".join(map(repr, nearest))}
    raise ValueError(
        say("There is no quiz called {id!r}. The nearest ids are: {nearest}.", **ids)
        if kind is Quiz
        else say("There is no exercise called {id!r}. The nearest ids are: {nearest}.", **ids)
    )
