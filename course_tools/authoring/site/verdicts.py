"""Judge in advance whatever a reader could answer, so that a page needs no Python.

A rule gives ranges for each part of the answer, and then for their sum. The first rule that fits
gives the feedback, which is what the exercise itself said about an answer of that kind.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from course_lib.messages import Message
from course_tools.tutor.exercises.value_kinds import Value
from course_tools.tutor.feedback import Feedback
from course_tools.tutor.learner import attempts
from course_tools.tutor.running.values import TOLERANCE, plain
from course_tools.tutor.skills import Choice

Bounds = list[tuple[float, float]]  # each is a middle and a margin. None at all means any number.

_EXACT = 1e-9

# The messages that repeat the answer keep a field for it, which the page fills.
_ECHOES = {"value": "{value}", "yours": "{total}"}


class PageRule(NamedTuple):
    ranges: list[Bounds]
    passed: bool
    html: str
    outcome: dict[str, Any] | None  # for the progress file


def options_of(exercise: Value | Choice) -> list[str]:
    return list(exercise.options if isinstance(exercise, Choice) else exercise.choices)


def rules(exercise: Value | Choice) -> list[PageRule]:
    """A chosen option counts as a number: its place in the list."""
    exercise = replace(exercise, id="")  # or the feedback would send the reader to `hint(id)`
    if isinstance(exercise, Value) and not exercise.choices:
        return list(_for_numbers(exercise))
    options, found = options_of(exercise), []
    for places in product(range(len(options)), repeat=len(_parts(exercise.answer))):
        feedback = _judged(exercise, [options[place] for place in places])
        ranges: list[Bounds] = [[(place, 0)] for place in places]
        found.append(_rule(ranges, feedback))
    return found


def fits(numbers: Sequence[float], ranges: list[Bounds]) -> bool:
    return all(
        not some or any(abs(number - middle) <= margin for middle, margin in some)
        for number, some in zip([*numbers, sum(numbers)], ranges, strict=False)
    )


def _rule(ranges: list[Bounds], feedback: Feedback) -> PageRule:
    return PageRule(ranges, feedback.passed, feedback._repr_html_(), attempts.outcome(feedback))


def _for_numbers(exercise: Value) -> Iterator[PageRule]:
    earlier: list[list[Bounds]] = []
    for ranges in _kinds_of_answer(exercise):
        examples = product(*map(_examples, ranges, _parts(exercise.answer)))
        for example in examples:
            if fits(example, ranges) and not any(fits(example, each) for each in earlier):
                feedback = _judged(exercise, example)
                yield _rule(ranges, _with_fields(feedback))
                earlier.append(ranges)
                break


def _kinds_of_answer(exercise: Value) -> Iterator[list[Bounds]]:
    """The exercise's readings, and then the ways in which some parts can be right."""
    right, margin = _parts(exercise.answer), exercise.margin + _EXACT
    for reading in exercise.readings():
        # The page has a field for each part, so it allows no slip of another shape.
        if len(numbers := _parts(reading.target)) == len(right):
            yield [[_as_allowed(*each) for each in reading.ranges(number)] for number in numbers]
    for some_right in product(*([[(number, margin)], []] for number in right)):
        if exercise.is_tally:
            yield [*some_right, [(sum(right), _EXACT)]]
        yield list(some_right)


def _as_allowed(middle: float, margin: float | None) -> tuple[float, float]:
    """With the margin that `same` allows."""
    return middle, TOLERANCE * max(1, abs(middle)) if margin is None else margin + _EXACT


def _examples(ranges: Bounds, right: float) -> list[float]:
    inside = [middle + side * margin for side in (0, 0.99, -0.99) for middle, margin in ranges]
    # Far from any slip, and both ways, so that wrong counts can still have the right sum.
    return inside or [right + far for far in (1000, -1000, 2000)]


def _parts(answer: Any) -> tuple[Any, ...]:
    value = plain(answer)
    return value if isinstance(value, tuple) else (value,)


def _judged(exercise: Value | Choice, parts: Sequence[Any]) -> Feedback:
    return exercise.judge(tuple(parts) if len(parts) > 1 else parts[0], None)


def _with_fields(feedback: Feedback) -> Feedback:
    def opened(text: Any) -> Any:
        if not isinstance(text, Message):
            return text
        return replace(text, values={**text.values, **_ECHOES})

    return replace(
        feedback, headline=opened(feedback.headline), details=tuple(map(opened, feedback.details))
    )
