"""An exercise as a function of its givens, so that it can be asked again with other numbers."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from course_tools.tutor.exercise import Exercise, with_givens

Givens = dict[str, Any]

_MOST_DRAWS = 5000


class _Absurd(Exception):
    """These givens make no sensible story."""


def insist(holds: object) -> None:
    """Draw again unless this holds."""
    if not holds:
        raise _Absurd


def row(values: Iterable[object]) -> str:
    """The cells of one row of a prompt's table."""
    cells = (f"{value:g}" if isinstance(value, float) else str(value) for value in values)
    return " | ".join(cells).replace("-", "−")


@dataclass(frozen=True)
class Family:
    """All the variants of one exercise. The defaults of `make` are the givens of variant 0."""

    make: Callable[..., Exercise]
    draw: Callable[[Random], Givens]

    @property
    def id(self) -> str:
        return self.make.__name__

    @cached_property
    def first(self) -> Exercise:
        return self._exercise({}, 0)

    def variant(self, number: int) -> Exercise:
        if number == 0:
            return self.first
        # Python's own generator: NumPy's may change its numbers from one version to the next.
        rng = Random(f"{self.id} {number}")
        for _ in range(_MOST_DRAWS):
            try:
                exercise = self._exercise(self.draw(rng), number)
            except (_Absurd, ZeroDivisionError):
                continue
            if exercise.tells_slips_apart():
                return exercise
        raise RuntimeError(self.id, number)

    def _exercise(self, drawn: Givens, number: int) -> Exercise:
        call = self._signature.bind(**drawn)
        call.apply_defaults()
        exercise = with_givens(self.make(**call.arguments), call.arguments)
        return replace(exercise, id=self.id, variant=number, givens=call.arguments)

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.make)


def drawn(draw: Callable[[Random], Givens]) -> Callable[[Callable[..., Exercise]], Family]:
    """Mark a function that makes an exercise from givens. Its name is the exercise's id."""
    return lambda make: Family(make, draw)
