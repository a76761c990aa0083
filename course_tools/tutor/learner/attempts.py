"""Judge an attempt, and add it to the learner's progress."""

from typing import Any

from course_lib.messages import Message, _
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.feedback import CheckerError, Feedback, Note, not_attempted
from course_tools.tutor.learner import events
from course_tools.tutor.learner.events import Event
from course_tools.tutor.running.calls import quietly
from course_tools.tutor.running.values import is_blank

# These say how an answer was written, and nothing of what the learner understands.
_NO_ATTEMPT = {
    "not_attempted",
    "partly_blank",
    "wrong_form",
    "percent",
    "rounded",
    "truncated",
    "imprecise",
}


def judge(exercise: Exercise, answer: Any, unseen_seed: int | None = None) -> Feedback:
    try:
        with quietly():
            if is_blank(answer):
                return not_attempted(exercise.id)
            feedback = exercise.judge(answer, unseen_seed)
    except Exception as error:
        raise CheckerError from error
    # A right method with a rounded step also gives wrong last decimals, and must keep its points.
    if feedback.mistake == "imprecise" and registry.is_problem(exercise.id):
        enough = _("This is close enough for the points, but its last decimals are not right.")
        return Feedback(True, None, enough, feedback.details)
    return feedback


def outcome(feedback: Feedback) -> dict[str, Any] | None:
    """What the progress file keeps of a mistake. None if this was no attempt."""
    if feedback.mistake in _NO_ATTEMPT:
        return None
    headline = events.as_data(feedback.headline) if feedback.mistake else None
    return {"mistake": feedback.mistake, "headline": headline}


def note(name: str, variant: int, feedback: Feedback, *, hints: int = 0) -> None:
    if kept := outcome(feedback):
        events.record(Event(events.now(), name, variant, feedback.passed, hints=hints, **kept))


def note_solution(name: str, variant: int) -> None:
    events.record(Event(events.now(), name, variant, saw_solution=True))


def hint(exercise: Exercise, given_before: int, *more: Message) -> Note:
    """Each hint says a little more, and after the last they start again."""
    index = given_before % len(exercise.hints)
    title = _("Hint {number} of {total}.", number=index + 1, total=len(exercise.hints))
    return Note(title, (exercise.hints[index], *more))
