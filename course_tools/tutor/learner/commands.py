"""The functions that a notebook calls."""

import inspect
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from course_lib.messages import _
from course_tools.course import index, languages, markers
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Quiz
from course_tools.tutor.feedback import ORANGE, Code, Feedback, Note, NotPassed, advise, not_yet
from course_tools.tutor.learner import attempts, personal, points
from course_tools.tutor.learner.personal import HOW_TO_GIVE_ID, NO_ID, exercise_for
from course_tools.tutor.learner.recorded_quiz import RecordedQuiz
from course_tools.tutor.showing import in_notebook

_unseen_seed: ContextVar[int | None] = ContextVar("unseen_seed", default=None)
_hints_given: Counter[str] = Counter()
latest_answers: dict[str, Any] = {}  # by id, for the grader to report


def check(exercise_id: str, answer: Any) -> Feedback:
    """Say whether the answer is right and, if it is not, what it computes instead.

    A wrong or blank answer never raises an error. A fault of the check raises CheckerError.
    """
    return _check(exercise_id, answer, is_personal=False)


def _check(exercise_id: str, answer: Any, *, is_personal: bool) -> Feedback:
    if exercise := exercise_for(exercise_id, is_personal=is_personal):
        seed = _unseen_seed.get()
        is_graded = seed is not None  # then it is nobody's progress
        if not is_graded and personal.current:
            seed = personal.current.number("inputs")
        feedback = attempts.judge(exercise, answer, seed)
        if not is_graded and (feedback.passed or not _is_starter_code(exercise_id, answer)):
            attempts.note(exercise_id, exercise.variant, feedback, hints=_hints_given[exercise_id])
    else:
        feedback = not_yet("no_id", NO_ID, advise(HOW_TO_GIVE_ID))
    points.latest_verdicts[exercise_id] = feedback.passed
    latest_answers[exercise_id] = answer
    return feedback.show()


def _is_starter_code(exercise_id: str, answer: Any) -> bool:
    """A bug that the problem came with is not the learner's mistake."""
    with suppress(OSError, TypeError):  # it is no function, or its source is not kept
        item = index.item(exercise_id)
        return item is not None and inspect.getsource(answer).strip() in item.starter
    return False


def require(exercise_id: str, answer: Any, *, personal: bool = False) -> None:
    """Show the feedback of `check`, and raise NotPassed unless the answer is right.

    A handout's tests are `personal`: they never fall back on the public numbers.
    """
    feedback = _check(exercise_id, answer, is_personal=personal)
    if not in_notebook():
        # A console outside Jupyter may not be able to print the mathematical signs.
        encoding = sys.stdout.encoding or "utf-8"
        print(str(feedback).encode(encoding, "replace").decode(encoding))
    if not feedback.passed:
        raise NotPassed(feedback)


@contextmanager
def unseen_inputs(seed: int) -> Iterator[None]:
    """Inside this block, functions are also tried on inputs that a plain check never shows."""
    token = _unseen_seed.set(seed)
    try:
        yield
    finally:
        _unseen_seed.reset(token)


def hint(exercise_id: str) -> Note:
    """The next hint. Each call says a little more, and after the last they start again."""
    exercise, given_before = exercise_for(exercise_id), _hints_given[exercise_id]
    if exercise is None:
        return Note(NO_ID, (HOW_TO_GIVE_ID,), ORANGE).show()
    _hints_given[exercise_id] += 1
    more = []
    if _hints_given[exercise_id] % len(exercise.hints):
        more.append(_("Run this again for the next hint."))
    elif not registry.is_problem(exercise_id):
        more.append(_('For the whole answer, run `solution("{id}")`.', id=exercise_id))
    return attempts.hint(exercise, given_before, *more).show()


def solution(exercise_id: str) -> Note:
    """The explained solution of a lesson's exercise."""
    exercise = registry.find(exercise_id, Exercise)
    if registry.is_problem(exercise_id):
        why = _(
            'This problem is graded, so its solution is not shown. Try `hint("{id}")`.',
            id=exercise_id,
        )
        alone = _("If nobody grades you, the end of the problem set says how to see its solutions.")
        return Note(_("No solution here."), (why,) if personal.current else (why, alone)).show()
    attempts.note_solution(exercise_id, 0)
    return worked(exercise).show()


def worked(exercise: Exercise) -> Note:
    code = Code((markers.solved(exercise.code) or _masters_solution(exercise.id)).strip())
    return Note(_("Solution."), tuple(filter(None, (exercise.explanation, code))))


def _masters_solution(exercise_id: str) -> str:
    """Its comments are English, so in another language the explanation has to stand for them."""
    item = index.item(exercise_id)
    code = item.solution if item else ""
    if languages.current() == languages.ORIGINAL:
        return code
    return re.sub(r"^ *# .*\n|  # .*", "", code, flags=re.M)


def quiz(quiz_id: str) -> Quiz:
    """A multiple-choice question, with an explanation behind every option."""
    return RecordedQuiz(**vars(registry.find(quiz_id, Quiz))).show()
