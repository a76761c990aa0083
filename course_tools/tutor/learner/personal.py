"""Each student's own numbers, which follow from a handout's key and the student's id."""

import base64
import secrets
import zlib
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from course_lib.messages import _, say
from course_tools.course import markers
from course_tools.course.ids import normal_id
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.givens import Family
from course_tools.tutor.exercises.value_kinds import Value
from course_tools.tutor.feedback import GREEN, ORANGE, Note
from course_tools.tutor.learner import attempts
from course_tools.tutor.running.values import plain, same

NO_ID = _("Your numbers need your student id.")
HOW_TO_GIVE_ID = _(
    "In the first code cell, write your id in quotes in place of `...`, as in "
    '`student_id = "ab123"`. Then choose Run → Run All Cells.'
)
_MOST_VARIANTS = 50


@dataclass(frozen=True)
class Assignment:
    """One student's copy of a handout."""

    key: str
    student_id: str  # as `normal_id` gives it

    def number(self, purpose: str) -> int:
        return int(_digest(f"{self.key} {self.student_id} {purpose}")[:12], 16)

    def variant(self, family: Family) -> Exercise:
        """One that the public answer does not solve, if there is one."""
        for turn in range(_MOST_VARIANTS):
            exercise = family.variant(1 + self.number(f"{family.id} {turn}"))
            if not _shares_an_answer(exercise, family.first):
                break
        return exercise


current: Assignment | None = None


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "replace")).hexdigest()


def new_key() -> str:
    return _with_check_digits(secrets.token_hex(4))


def is_key(text: object) -> bool:
    """Whether it is a key as `new_key` made it. Its end gives a changed one away."""
    return isinstance(text, str) and text == _with_check_digits(text[:8])


def _with_check_digits(start: str) -> str:
    return f"{start}-{_digest(start)[:4]}"


def packed(source: str) -> str:
    """A lecturer's exercises.py as one line that nobody reads by accident. It is no secret."""
    return base64.b64encode(zlib.compress(source.encode())).decode()


def assignment(key: str, student_id: object, problems: str = "") -> Note:
    """Use this student's numbers from here on. `course assign` writes the call."""
    global current
    current = None
    try:
        own = zlib.decompress(base64.b64decode(problems)).decode() if problems else ""
    except (ValueError, zlib.error):
        own = None
    if own is None or not is_key(key):
        way_out = _("Copy this cell from a new download of the notebook, and write your id again.")
        return Note(_("The last lines of this cell were changed."), (way_out,), ORANGE).show()
    registry.use_own(own)
    current = Assignment(key, normal_id(student_id))
    if not current.student_id:
        return Note(NO_ID, (HOW_TO_GIVE_ID,), ORANGE).show()
    title = _("Your id is `{id}`.", id=str(student_id).strip())
    onward = _("Check it, as your numbers follow from it. To see them, choose Run → Run All Cells.")
    return Note(title, (onward,), GREEN).show()


def show_problem(problem_id: str) -> None:
    """Show a problem of a handout, with the student's own numbers."""
    from IPython.display import display_markdown

    if exercise := exercise_for(problem_id, is_personal=True):
        display_markdown(str(exercise.prompt), raw=True)
    else:
        Note(NO_ID, (HOW_TO_GIVE_ID,), ORANGE).show()


def exercise_for(exercise_id: str, *, is_personal: bool = False) -> Exercise | None:
    """The exercise as this student has it. None where that needs an id, and there is none."""
    if current is None:
        return None if is_personal else registry.find(exercise_id, Exercise)
    public = registry.find(exercise_id, Exercise)
    family = registry.family_of(exercise_id)
    if family is None or not registry.is_problem(exercise_id):
        return public
    return current.variant(family) if current.student_id else None


def fits_public_numbers(exercise_id: str, answer: Any) -> bool:
    """Whether the answer is right for variant 0, in a notebook that has numbers of its own."""
    family = registry.family_of(exercise_id) if current else None
    return family is not None and attempts.judge(family.first, answer).passed


def _shares_an_answer(exercise: Exercise, public: Exercise) -> bool:
    if isinstance(exercise, Value) and isinstance(public, Value):
        margin = None if exercise.decimals is None else 10.0**-exercise.decimals
        return same(plain(public.answer), plain(exercise.answer), within=margin)
    code, names = markers.marked(public.code), {"np": np}
    try:
        exec(markers.solved(code), names)
    except NameError as error:
        why = say("The `code` of {id} must import what it uses.", id=public.id)
        raise ValueError(why) from error
    return attempts.judge(exercise, eval(markers.handed_over(code), names)).passed
