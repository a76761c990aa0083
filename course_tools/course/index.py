"""The course in use: the whole stock course, or a lecturer's selection from it and their own.

A selection is a folder laid out like `notebooks/`, with the lecturer's own lessons and MANIFEST.
A command names it in SETTING, and a learner's copy holds it as the archive PACKED.
"""

import json
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

from course_lib import paths
from course_lib.messages import say
from course_tools.course.lesson import LESSON, Item, Lesson, Place

HOME = "home.ipynb"  # only a learner's copy has it
MANIFEST, PACKED, SETTING = "course.json", "this_course.zip", "COURSE_SELECTION"
STOCK_ONLY = {SETTING: ""}
VERSION = 1
# The copy and the site have pages of these names.
RESERVED = ["cheat_sheet", "glossary", "home", "index", "placement", "progress", "search"]


@dataclass(frozen=True)
class Course:
    lessons: list[Lesson]
    title: str = ""
    author: str = ""
    logo: str = ""  # a data: address
    lectures: list[list[str]] = field(default_factory=list)  # each a list such as 01.1, 02
    folder: Path | None = None  # of a selection


_unpacked: list[tempfile.TemporaryDirectory[str]] = []


@cache
def stock() -> list[Lesson]:
    return [Lesson.read(record) for record in sorted(paths.INDEX.glob("*.json"))]


def course() -> Course:
    return _course_in(os.environ[SETTING] if SETTING in os.environ else _packed_above(Path.cwd()))


@cache  # in the site's lab, each look at a file is slow
def _packed_above(here: Path) -> str:
    found = (folder / PACKED for folder in (here, *here.parents))
    return str(next(filter(os.path.isfile, found), ""))


@cache
def _course_in(place: str) -> Course:
    if not place:
        return Course(stock())
    try:
        folder = Path(place)
        if folder.is_file():
            _unpacked.append(scratch := tempfile.TemporaryDirectory())
            shutil.unpack_archive(place, folder := Path(scratch.name))
        manifest = json.loads((folder / MANIFEST).read_bytes())
        own = map(Lesson.read, folder.glob(f"{paths.INDEX.name}/*.json"))
        known = {lesson.name: lesson for lesson in (*stock(), *own)}
        if (version := manifest.pop("version")) != VERSION:
            raise ValueError(version)
        return Course([known[name] for name in manifest.pop("lessons")], **manifest, folder=folder)
    except (OSError, ValueError, KeyError, TypeError, BadZipFile) as error:
        raise ValueError(
            say(
                "{path} is damaged, or is from a newer course. Get it from your lecturer again, "
                "or update the course.",
                path=place,
            )
        ) from error


def forget() -> None:
    """Read the index again, after it has changed."""
    stock.cache_clear()
    _packed_above.cache_clear()
    _course_in.cache_clear()
    while _unpacked:
        _unpacked.pop().cleanup()


def lessons() -> list[Lesson]:
    return course().lessons


def title() -> str:
    return course().title or say("Is the model any good?")


def author() -> str:
    return course().author


def logo() -> str:
    return course().logo


def parts() -> list[tuple[str, list[Lesson]]]:
    """Each part's English title, and its lessons. A lecturer's selection is one untitled part."""
    found: list[tuple[str, list[Lesson]]] = []
    for lesson in lessons():
        starts = "" if course().folder else lesson.starts_part
        if starts or not found:
            found.append((starts, []))
        found[-1][1].append(lesson)
    return found


def short_path() -> list[Lesson]:
    """The lessons whose first sittings make the short path, if the course has them all."""
    path = [lesson for lesson in stock() if lesson.is_on_short_path]
    return path if set(path) <= set(lessons()) else []


def stretches() -> dict[str, tuple[Path, list[int]]]:
    """What a lecture can show, by name: a master, and its sittings. With none, it is all shown."""
    found: dict[str, tuple[Path, list[int]]] = {}
    for lesson in (each for each in lessons() if each.sittings):
        numbers = list(range(1, len(lesson.sittings) + 1))
        found[lesson.number] = Place(lesson).master, numbers
        found |= {f"{lesson.number}.{n}": (Place(lesson).master, [n]) for n in numbers}
    only_decks = sorted(paths.SOURCE.glob(f"[!0-9]*/{LESSON}"))
    return found | {master.parent.name: (master, []) for master in only_decks}


def lesson_with(item_id: str) -> Lesson | None:
    """A lesson that the selection leaves out still counts, as stored notebooks ask for its ids."""
    return next((lesson for lesson in (*lessons(), *stock()) if item_id in lesson.items), None)


def item(item_id: str) -> Item | None:
    lesson = lesson_with(item_id)
    return lesson.items[item_id] if lesson else None


def place_of(item_id: str) -> Place | None:
    lesson = lesson_with(item_id)
    return lesson.places().get(item_id) if lesson else None
