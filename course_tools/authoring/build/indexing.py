"""Write what the masters and the checks in a lesson's folder say into the index."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode

from course_lib.messages import say
from course_tools.authoring import masters
from course_tools.authoring.masters import own_files, translated
from course_tools.course import index, languages, markers
from course_tools.course.cells import QUIZ_CALL, is_for_learners, with_sittings
from course_tools.course.lesson import MASTERS, Heading, Item, Lesson
from course_tools.course.writing import write_whole
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Quiz

_HEADING = re.compile(r"^(#{1,3}) +(.+?) *$", re.M)


def write(folders: list[Path]) -> None:
    for lesson in map(lesson_in, folders):
        write_whole(lesson.record, lesson.as_json())
    index.forget()


def stale(folders: list[Path]) -> list[str]:
    lessons = map(lesson_in, folders)
    return [each.name for each in lessons if _stored(each) != each.as_json()]


def _stored(lesson: Lesson) -> str:
    return lesson.record.read_text("utf-8") if lesson.record.exists() else ""


def lesson_in(folder: Path) -> Lesson:
    lesson, problems = (folder / name for name in MASTERS)
    present = [master for master in (lesson, problems) if master.exists()]
    cells = masters.as_written(present[0]).cells
    headings = [each for _cell, found in _headings(present[0]) for each in found]
    titles = [heading[languages.ORIGINAL] for level, heading in headings if level == 1]
    if not titles:
        raise ValueError(say("The lesson has no title. Start its first text cell with `# Title`."))
    sections = {heading[languages.ORIGINAL]: heading for _level, heading in reversed(headings)}
    items = dict(pair for master in present for pair in _placed(master, sections))
    core, optional = masters.sittings(lesson) if lesson in present else ([], [])
    about = cells[0].metadata
    return Lesson(
        root=folder.parents[1],
        name=folder.name,
        english_title=titles[0],
        starts_part=about.get("part", ""),
        topics=about.get("teaches", "").split(),
        needs=about.get("needs", "").split(),
        is_on_short_path=about.get("short_path", False),
        sittings=core,
        optional_sittings=optional,
        problem_minutes=masters.sittings(problems)[0][0] if problems in present else 0,
        items=items | {name: item for name, item in _listed(folder) if name not in items},
        files=own_files.named_in(folder),
    )


def _headings(master: Path) -> Iterator[tuple[NotebookNode, list[tuple[int, Heading]]]]:
    """Each cell, and the level and wordings of its headings. All editions have the same cells."""
    editions = {}
    for language in languages.available():
        with languages.speaking(language):
            editions[language] = masters.as_written(master)
            translated.translate(editions[language], master)
    for place, cell in enumerate(editions[languages.ORIGINAL].cells):
        is_prose = cell.cell_type == "markdown" and is_for_learners(cell)
        found = {
            language: _HEADING.findall(edition.cells[place].source) if is_prose else []
            for language, edition in editions.items()
        }
        yield (
            cell,
            [
                (len(marks), {language: each[number][1] for language, each in found.items()})
                for number, (marks, _words) in enumerate(found[languages.ORIGINAL])
            ],
        )


def _placed(master: Path, sections: dict[str, Heading]) -> Iterator[tuple[str, Item]]:
    """What the master's cells ask. `sections` are those of its lesson, by their English."""
    here = Item("exercise", "problems" if masters.is_problem_set(master) else "lesson")
    cells, headings_of_each = zip(*_headings(master), strict=True)
    for (cell, sitting), headings in zip(with_sittings(cells), headings_of_each, strict=True):
        here = replace(here, sitting=sitting)
        for heading in (heading for level, heading in headings if level == 2):
            here = replace(here, section=heading)
        if cell.cell_type == "code":
            yield from (
                (name, replace(here, kind="quiz")) for name in QUIZ_CALL.findall(cell.source)
            )
        if name := cell.metadata.get("answer") or cell.metadata.get("exercise"):
            yield name, _asked(cell, here, sections)


def _asked(cell: NotebookNode, here: Item, sections: dict[str, Heading]) -> Item:
    named = cell.metadata.get("section")
    if named and named not in sections:
        raise ValueError(say("The lesson has no section {heading!r}.", heading=named))
    code = cell.source if cell.cell_type == "code" else ""  # or its check holds the code
    return replace(
        here,
        kind="problem" if here.stands_in == "problems" and here.sitting else "exercise",
        points=cell.metadata.get("points", 0),
        taught_in=sections.get(named, {}),
        starter=markers.unanswered(code),
        solution=markers.solved(code),
    )


def _listed(folder: Path) -> Iterator[tuple[str, Item]]:
    """All that the checks list, such as the problems that only stored notebooks still ask."""
    for file in registry.files_in(folder):
        for entry in registry.load(file).ENTRIES:
            is_problem = file.name not in ("exercises.py", "quizzes.py")
            kind = "quiz" if isinstance(entry, Quiz) else "problem" if is_problem else "exercise"
            yield entry.id, Item(kind)  # type: ignore[arg-type]
    yield from ((skill.id, Item("skill")) for skill in skills.skills_of(folder))
