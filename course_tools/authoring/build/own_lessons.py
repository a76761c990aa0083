"""Build a lecturer's own folders as the course's are built: the index, then the notebooks."""

import re
from contextlib import chdir
from pathlib import Path

from course_lib.messages import say
from course_tools.authoring.build import indexing, notebooks
from course_tools.course import index, languages, selection
from course_tools.course.lesson import Lesson, checks_in
from course_tools.course.writing import write_whole
from course_tools.tutor.exercises import registry


def build(folders: list[Path], *, run: bool = True) -> None:
    """Without `run`, only the index is written."""
    with selection.in_use(None):  # the selection is not complete yet
        lessons = list(map(_indexed, folders))
    for lesson in lessons:
        write_whole(lesson.record, lesson.as_json())
    index.forget()
    _refuse_clashes()
    for place in (place for lesson in lessons for place in lesson.notebooks if run):
        for language in languages.available():
            with languages.in_edition(language):
                write_whole(place.original, notebooks.generate(place.master))


def _indexed(folder: Path) -> Lesson:
    for file in checks_in(folder):
        if re.search(rb"(?m)^# %%", file.read_bytes()):
            raise ValueError(
                say(
                    "{folder}/{file} has cells, but only `lesson.py` and `problems.py` are read. "
                    "Rename it, or move it out of the folder.",
                    folder=folder.name,
                    file=file.name,
                )
            )
    try:
        with chdir(folder):  # where its checks find its data
            lesson = indexing.lesson_in(folder)
            registry.try_out(registry.listed_in(folder))
    except Exception as error:  # the lecturer's code can raise anything
        cause = error if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        raise ValueError(
            say("{file} cannot be used: {cause}", file=folder.name, cause=cause)
        ) from error
    return lesson


def _refuse_clashes() -> None:
    """One id has one meaning, and files that come to lie side by side have different names."""
    seen: dict[str, tuple[str, object]] = {}
    for lesson in index.lessons():
        things: dict[str, object] = dict.fromkeys(lesson.items, lesson)
        things |= {name: (lesson.folder / name).read_bytes() for name in lesson.files}
        for name, thing in things.items():
            other, its = seen.setdefault(name, (lesson.name, thing))
            if its != thing:
                raise ValueError(
                    say(
                        "{first} and {second} each have their own {name}. Rename one.",
                        first=other,
                        second=lesson.name,
                        name=name,
                    )
                )
