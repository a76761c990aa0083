"""Read the key and the id from a copy of a handout, without running any of it."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from course_lib.messages import Listing, Message, _
from course_tools.course.ids import normal_id
from course_tools.course.text import shorten
from course_tools.grading.notebook.cells import Cell, statements
from course_tools.grading.notebook.problem_sets import Problem
from course_tools.tutor.learner.personal import Assignment, is_key

_KEY = re.compile(r"""^assignment\(\s*(?:key *= *)?["']([^"'\n]*)["']""", re.M)
_ID = re.compile(r"^[ \t]*student_id *=(?!=) *(.*)", re.M)
_CALL = re.compile(r"(assignment|show_problem)\(")
_IMPORT = re.compile(r"^from course_lib\.exercises import (assignment, )?show_problem *$", re.M)
_PERSONAL = re.compile(r",\s*personal=True,?(?=\s*\))")


@dataclass
class Copy:
    """A student's notebook. `cells` are without what a handout adds to its problem set."""

    cells: list[Cell]
    assignment: Assignment | None = None
    typed_id: str | None = None
    has_own_problems: bool = False
    notes: list[Message] = field(default_factory=list)
    doubts: dict[str, Message] = field(default_factory=dict)


def keys_in(cells: list[Cell]) -> tuple[str | None, list[str]]:
    """The key that the notebook was handed out with, if that is known, and those in its code."""
    issued = next(filter(is_key, (cell.id.removeprefix("key-") for cell in cells)), None)
    return issued, [key for cell in cells if cell.is_code for key in _KEY.findall(cell.source)]


def read_copy(cells: list[Cell], class_key: str | None) -> Copy:
    issued, typed_keys = keys_in(cells)
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    if not (issued or _IMPORT.search(code) or re.search(r"require\(.*personal=True", code)):
        return Copy(cells)
    notes, doubts = [], {}
    key = issued or next(filter(is_key, reversed(typed_keys)), class_key)
    if key is None:
        why = _("The key is missing or changed, so problems with personal numbers have no points.")
        doubts["key"] = why
    elif not typed_keys:
        notes.append(_("The key is missing from the code. The key {key} was used.", key=key))
    elif set(typed_keys) != {key}:
        notes.append(_("The key in the code was changed. The key {key} was used.", key=key))
    ids = [text for text in map(_id_written, _ID.findall(code)) if normal_id(text)]
    if not ids:
        notes.append(
            _("The student id is blank, so problems with personal numbers have no points.")
        )
    elif len(set(map(normal_id, ids))) > 1:
        several = Listing([shorten(each, 40) for each in ids[:5]])
        doubts["ids"] = _("The notebook gives the ids {ids}. The first was used.", ids=several)
    typed_id = ids[0] if ids else ""
    return Copy(
        [_as_public(cell) for cell in cells],
        Assignment(key or "", normal_id(typed_id) if key else ""),
        shorten(typed_id, 100),
        has_own_problems=bool(re.search(r'student_id,\s*problems="', code)),
        notes=notes,
        doubts=doubts,
    )


def _id_written(text: str) -> str:
    """What follows `student_id =`. An id that lacks its quotes counts, but no calculation does."""
    if bare := re.fullmatch(r"(?![0-9_]*_[0-9_]*\b|None\b)(\w[\w@.]*) *(#.*)?", text.strip()):
        return bare[1]
    if quoted := re.match(r"""(["'])([^"'\\]*)\1 *(#|$)""", text):
        return quoted[2].strip()
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        value = ast.literal_eval(text)
        return str(value) if normal_id(value) else ""
    return ""


def _as_public(cell: Cell) -> Cell:
    if not cell.is_code:
        return cell
    source = _PERSONAL.sub("", cell.source)
    if _CALL.search(source):
        kept = (each.text for each in statements(source) if not _CALL.match(each.code))
        source = _IMPORT.sub("", "\n".join(kept))
    return replace(cell, source=source)


def is_public_solution(problem: Problem, solution: str, answers: list[str]) -> bool:
    """Whether an answer is the solution, down to names that each writer would choose anew."""
    given = " ".join(part.source for part in problem.answers)
    own_names = set(re.findall(r"(?m)^ *(\w+) = ", solution)) - set(re.findall(r"\w+", given))
    return len(own_names) >= 2 and any(
        set(statements(solution)) <= set(statements(answer)) for answer in answers
    )
