"""The README's table of the lessons and their times, which `course build` keeps in step."""

import re

from course_lib import paths
from course_tools.course import index, languages, ways
from course_tools.course.writing import write_whole

_ROWS = re.compile(r"(?:^\| \[\d\d .*\n)+", re.M)


def table() -> str:
    """The rows: each lesson's sittings, its optional part and its problem set."""
    folder = languages.edition().relative_to(paths.NOTEBOOKS.parent).as_posix()
    rows = []
    for lesson in index.stock():
        times = " + ".join(map(str, lesson.sittings))
        further = f"{sum(lesson.optional_sittings) or ''} | {lesson.problem_minutes or ''}"
        rows.append(f"| {ways.link(lesson, f'{folder}/')} | {times} | {further} |\n")
    return "".join(rows)


def update_readme() -> None:
    suffix = "" if languages.current() == languages.ORIGINAL else f".{languages.current()}"
    readme = paths.NOTEBOOKS.parent / f"README{suffix}.md"
    if readme.exists():  # an installed course has none
        old = readme.read_text("utf-8")
        if (new := _ROWS.sub(lambda _: table(), old, count=1)) != old:
            write_whole(readme, new)
