"""What remembers a learner in their copy: the home notebook, practice, and where to open."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from course_lib import paths
from course_lib.messages import say
from course_tools.course import index, languages, ways
from course_tools.course.cells import PYTHON, has_tag
from course_tools.course.lesson import Lesson
from course_tools.tutor.learner import events

NAME = index.HOME


def _cell(name: str, kind: str, source: str) -> dict[str, Any]:
    blank: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {
        "cell_type": kind,
        "id": name,
        "metadata": {},
        "source": source.splitlines(True),
        **blank,
    }


def notebook() -> str:
    imports = "from course_lib import practice, progress"
    course = index.course()
    logo = course.logo and f'<img alt="" height="64" src="{course.logo}">'
    start = say("Choose *Run → Run All Cells*, to see your progress and to get your review.")
    title = ways.as_typed(course.title) or say("Home")
    opening = [
        f"# {title}",
        logo,
        ways.as_typed(course.author),
        start,
    ]
    practised = [lesson.number for lesson in course.lessons if lesson.has_practice]
    cells = [
        _cell("title", "markdown", "\n\n".join(filter(None, opening))),
        _cell("progress", "code", f"{languages.opening()}{imports}\n\nprogress()"),
        _cell(
            "about-review",
            "markdown",
            say(
                "## Review\n\nA skill is due at once if you got it wrong, or needed a hint or the "
                "solution. Each time that you get a due skill right without help, it waits three "
                "times as long: 1 day, then 3, 9, 27 and at most 81.\n\nFor one lesson alone, "
                'write its number between the brackets: `practice("{lesson}")`.',
                lesson=next(iter(practised), "01"),
            ),
        ),
        _cell("review", "code", "practice()"),
        _cell(
            "about-file",
            "markdown",
            say(
                "Your progress is in the file `{file}`, and it never leaves this computer. To "
                "begin again, run `progress().start_afresh()` in a new cell. The old file is kept.",
                file=events.FILE_NAME,
            )
            + "\n\n"
            + say(
                "To add your progress from somewhere else, download its file, and run "
                '`progress().merge("~/Downloads/{file}")`. On the course\'s website, use the '
                "button at the top of the page instead.",
                file=events.FILE_NAME,
            ),
        ),
    ]
    metadata = {**PYTHON, "course": {"language": languages.current()}}
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def add_practice(cells: list[dict[str, Any]], lesson: Lesson) -> None:
    """End a lesson's core with an answer box. Its questions are random, so nbval cannot hold it."""
    if not lesson.has_practice:
        return
    ends = (
        n for n, cell in enumerate(cells) if has_tag(cell, "divider") or has_tag(cell, "sources")
    )
    end = next(ends, len(cells))
    about = say(
        "## Practice\n\nRun the next cell for questions with fresh numbers. Do as many as you "
        "like. [Home]({home}) has your progress, and a review of all that you have met.",
        home=NAME,
    )
    code = f'from course_lib import practice\n\npractice("{lesson.number}")'
    cells[end:end] = [_cell("about-practice", "markdown", about), _cell("practice", "code", code)]


def left_off(directory: Path) -> Path | None:
    """The notebook that the learner last answered in or saved, if they have begun."""
    return max(_traces(directory), default=(0, None))[1]


def _traces(directory: Path) -> Iterator[tuple[float, Path]]:
    answers = (
        e for e in reversed(events.read(directory / events.FILE_NAME).events) if not e.variant
    )
    folder = languages.folder_in(directory)
    if (latest := next(answers, None)) and (place := index.place_of(latest.id)):
        own = folder / place.notebook
        copies = [own, *own.parent.glob(f"{own.stem}_fresh*.ipynb")]
        with suppress(OSError):
            yield latest.time, max(copies, key=lambda path: (_has_run(path), path.stat().st_mtime))
    for path in (*folder.glob("*.ipynb"), *folder.glob(f"{paths.PROBLEMS.name}/*.ipynb")):
        if _has_run(path):
            yield path.stat().st_mtime, path


def _has_run(path: Path) -> bool:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        return any(cell.get("execution_count") for cell in json.loads(path.read_bytes())["cells"])
    return False
