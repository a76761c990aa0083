"""A row's written answers as the pages show them: every version, with what its code gave."""

from dataclasses import dataclass

from course_lib.messages import Message, _
from course_tools.course.text import fenced
from course_tools.grading.marks.results import RanCell
from course_tools.grading.marks.rows import Row
from course_tools.grading.marks.spool import Spool
from course_tools.render.markup import students_text


@dataclass(frozen=True)
class Answer:
    html: str
    label: Message | None  # where there are several


def answers_of(row: Row, question: str, spool: Spool) -> list[Answer]:
    """The different texts, the newest first."""
    found: dict[str, tuple[str, list[RanCell]]] = {}
    for version in row.versions:
        details = spool.details_of(version)
        if text := details.written.get(question):
            found.setdefault(text, (version.file, details.written_code))
    answers = []
    for number, (text, (file, code)) in enumerate(found.items(), 1):
        label = _(
            "Text {number} of {total}, from {file}", number=number, total=len(found), file=file
        )
        answers.append(
            Answer(students_text(_with_outputs(text, code)), label if len(found) > 1 else None)
        )
    return answers


def _with_outputs(text: str, code: list[RanCell]) -> str:
    done = ""
    for cell in code:
        above, block, below = text.partition(fenced(cell.source))
        if block:
            ending = cell.result.error or cell.result.stopped or ""
            gave = f"{cell.result.output.rstrip()}\n{ending}".strip("\n")
            done, text = done + above + block, below
            done += f"\n\n{fenced(gave, 'output')}" if gave else ""
    return done + text
