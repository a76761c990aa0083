"""Exercises on real data, whose right answer is worked out only when one is checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from course_lib.messages import Message
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.feedback import Feedback


@dataclass(frozen=True, eq=False, kw_only=True)
class OnData(Exercise):
    """`make` loads the data or fits the model, and gives the exercise that judges."""

    make: Callable[[], Exercise]

    @cached_property
    def worked_out(self) -> Exercise:
        return replace(self.make(), id=self.id)

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        return self.worked_out.judge(answer, unseen_seed)


def on_data(
    *, hints: Sequence[Message], explanation: Message | None = None
) -> Callable[[Callable[[], Exercise]], OnData]:
    """Mark a function that makes an exercise from real data. Its name is the exercise's id."""
    return lambda make: OnData(make.__name__, make=make, hints=hints, explanation=explanation)
