"""Read a lecturer's `course.toml`, and make it the course in use. See docs/own_course.md."""

import json
import os
import re
import shutil
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from course_lib import paths
from course_lib.messages import Listing, say
from course_tools.course import images, index, languages
from course_tools.course.lesson import MASTERS, PROBLEMS, checks_in, number_of

_KEYS = {"lessons": list, "title": str, "author": str, "logo": str, "lectures": list}
_CLUTTER = shutil.ignore_patterns(".*", "__pycache__", "*.ipynb")


class _Mistake(Exception):
    """A key of the file, and what is wrong with it."""


@contextmanager
def in_use(place: Path | None) -> Iterator[None]:
    """Use this selection inside the block, and in the processes that it starts."""
    before = os.environ.pop(index.SETTING, None)
    os.environ[index.SETTING] = str(place.resolve()) if place else ""
    index.forget()
    try:
        yield
    finally:
        del os.environ[index.SETTING]
        os.environ.update({} if before is None else {index.SETTING: before})
        index.forget()


@contextmanager
def from_file(named: Path, build_own: Callable[[list[Path]], None]) -> Iterator[None]:
    """`named` is a file or a route. `build_own` gets a copy of each of the lecturer's folders."""
    file = file_named(named)
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        with _naming_mistakes(file):
            manifest, own = _manifest(file)
        copies = [
            Path(shutil.copytree(each, root / paths.SOURCE.name / each.name, ignore=_CLUTTER))
            for each in own
        ]
        (root / index.MANIFEST).write_text(json.dumps(manifest), "utf-8")
        with in_use(root):
            if copies:
                build_own(copies)
            with _naming_mistakes(file):
                _refuse_unknown_sittings()
            _name_missing_lessons()
            yield


def file_named(named: Path) -> Path:
    routes = {route.stem: route for route in sorted(paths.ROUTES.glob("*.toml"))}
    if named.is_file():
        return named
    if str(named) in routes:
        return routes[str(named)]
    why = say(
        "There is no file {file}. The routes are: {known}.", file=named, known=Listing(list(routes))
    )
    raise ValueError(why)


def own_problem_sets(named: Path) -> list[Path]:
    with _naming_mistakes(file := file_named(named)):
        return [folder for folder in _manifest(file)[1] if (folder / PROBLEMS).exists()]


@contextmanager
def _naming_mistakes(file: Path) -> Iterator[None]:
    try:
        yield
    except _Mistake as error:
        key, cause = error.args
        raise ValueError(say("{file}, `{key}`: {cause}", file=file, key=key, cause=cause)) from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ValueError(
            say(
                "{file} cannot be read: {cause}. Save it as UTF-8, and put each text and each "
                'lesson in plain quotes, as in `lessons = ["01", "02"]`.',
                file=file,
                cause=error,
            )
        ) from None


def _manifest(file: Path) -> tuple[dict[str, Any], list[Path]]:
    """What the file says, as a learner's copy keeps it, and the lecturer's own folders."""
    given: dict[str, Any] = {"lessons": []} | tomllib.loads(file.read_text("utf-8-sig"))
    for key, value in given.items():
        if key not in _KEYS:
            nearest = get_close_matches(key, _KEYS, n=1, cutoff=0)[0]
            raise _Mistake(key, say("there is no such key. Is it `{key}`?", key=nearest))
        if not isinstance(value, _KEYS[key]):
            is_list = _KEYS[key] is list
            raise _Mistake(key, say("give a list in [ ].") if is_list else say("give a text."))
    if not given["lessons"]:
        raise _Mistake("lessons", say('name at least one, as in `lessons = ["01", "02"]`.'))
    folders = [_folder(name, file.parent) for name in given["lessons"]]
    names = [folder.name for folder in folders]
    numbers = list(map(number_of, names))
    if twice := [number for number in numbers if numbers.count(number) > 1]:
        raise _Mistake("lessons", say("{name} stands twice.", name=twice[0]))
    manifest = given | {"version": index.VERSION, "lessons": names}
    if logo := manifest.get("logo"):
        try:
            manifest["logo"] = images.as_address(file.parent / str(logo))
        except ValueError as error:
            raise _Mistake("logo", error) from None
    return manifest, [folder for folder in folders if folder.parent != paths.SOURCE]


def _folder(name: object, beside: Path) -> Path:
    folder = (beside / str(name)).resolve()
    if any((folder / master).is_file() for master in MASTERS):
        if not re.fullmatch(r"\w[\w-]*", folder.name) or folder.name in index.RESERVED:
            raise _Mistake(
                "lessons",
                say(
                    "rename the folder {name!r}. Use letters, digits, - and _, and none of these "
                    "names: {taken}.",
                    name=folder.name,
                    taken=Listing(index.RESERVED),
                ),
            )
        return folder
    for lesson in index.stock():
        if str(name).zfill(2) in (lesson.number, lesson.name):
            return lesson.folder
    raise _Mistake(
        "lessons",
        say(
            "{name!r} is neither a lesson from {first} to {last}, nor a folder beside this file "
            "that holds `lesson.py` or `problems.py`.",
            name=name,
            first=index.stock()[0].number,
            last=index.stock()[-1].number,
        ),
    )


def _refuse_unknown_sittings() -> None:
    for lecture in index.course().lectures:
        if not (lecture and isinstance(lecture, list)):
            example = '`lectures = [["01.1", "02.1"], ["03"]]`'
            raise _Mistake(
                "lectures", say("give a list for each, as in {example}.", example=example)
            )
        for name in lecture:
            if not isinstance(name, str) or name not in index.stretches():
                known = ", ".join(index.stretches())
                why = say(
                    "{name!r} is not in this course. It has: {known}.", name=name, known=known
                )
                raise _Mistake("lectures", why)


def _name_missing_lessons() -> None:
    numbers = [lesson.number for lesson in index.lessons()]
    for place, lesson in enumerate(index.lessons()):
        for needed in (each for each in lesson.needs if each not in numbers[:place]):
            names = {"lesson": lesson.number, "needed": needed}
            print(
                say("Lesson {lesson} builds on lesson {needed}, which comes after it.", **names)
                if needed in numbers
                else say("Lesson {lesson} builds on lesson {needed}, which is left out.", **names)
            )


def packed() -> bytes:
    """The selection in use, for a learner's copy. It has no master and no problem's solution."""
    root = index.course().folder
    assert root
    files = {root / index.MANIFEST: (root / index.MANIFEST).read_bytes()}
    for lesson in (each for each in index.lessons() if not each.is_stock):
        editions = [languages.edition(language, root) for language in languages.available()]
        notebooks = [edition / place.notebook for edition in editions for place in lesson.notebooks]
        data = [lesson.folder / name for name in lesson.files]
        checks = checks_in(lesson.folder)
        files |= {file: file.read_bytes() for file in (*checks, *notebooks, *data)}
        files[lesson.record] = lesson.for_students().as_json().encode()
    with ZipFile(archive := BytesIO(), "w") as packing:
        for file, content in files.items():
            packing.writestr(ZipInfo(file.relative_to(root).as_posix()), content, ZIP_DEFLATED)
    return archive.getvalue()
