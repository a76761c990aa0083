"""The README's table of the lessons and their times, which `course build` keeps in step."""

import re

from course_lib import paths
from course_tools.authoring import masters
from course_tools.course import index, languages
from course_tools.course.writing import write_whole

_ROWS = re.compile(r"(?:^\| \[\d\d .*\n)+", re.M)


def table() -> str:
    """The rows: each lesson's sittings, its optional part and its problem set."""
    problem_sets = {master.parent: master for master in masters.problem_sets()}
    rows = []
    for lesson, master in zip(index.lessons(), masters.lessons(), strict=True):
        core, optional = masters.sittings(master)
        problems = problem_sets.get(master.parent)
        marked = masters.sittings(problems)[0][0] if problems else ""
        folder = languages.edition().relative_to(paths.NOTEBOOKS.parent).as_posix()
        link = f"[{lesson.title}]({folder}/{lesson.name}.ipynb)"
        rows.append(
            f"| {link} | {' + '.join(map(str, core))} | {sum(optional) or ''} | {marked} |\n"
        )
    return "".join(rows)


def update_readme() -> None:
    suffix = "" if languages.current() == languages.ORIGINAL else f".{languages.current()}"
    readme = paths.NOTEBOOKS.parent / f"README{suffix}.md"
    if readme.exists():  # an installed course has none
        old = readme.read_text("utf-8")
        if (new := _ROWS.sub(lambda _: table(), old, count=1)) != old:
            write_whole(readme, new)
