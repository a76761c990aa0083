"""What a learner's function did, and the test that every explanation of it must pass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import numpy as np

from course_lib.messages import Message
from course_tools.tutor.exercise import Exercise, Slip
from course_tools.tutor.feedback import Paragraph
from course_tools.tutor.running import calls
from course_tools.tutor.running.calls import AnyFunction, Arguments, Outcome, reference_value, run
from course_tools.tutor.running.functions import Editable, editable
from course_tools.tutor.running.values import finite_numbers, is_finite, same

_FRESH_SIZES = (5, 6, 8, 10, 13, 16, 21, 27, 34, 44, 55, 70)


@dataclass(frozen=True, eq=False)
class Trial:
    """One call of the learner's function. It is made when its outcome is first needed."""

    answer: AnyFunction
    arguments: Arguments
    expected: Any
    divides_by_zero: bool = False
    seconds: float = calls.SECONDS_PER_CALL

    @cached_property
    def outcome(self) -> Outcome:
        return run(self.answer, self.arguments, self.seconds)

    @cached_property
    def passed(self) -> bool:
        return self.outcome.error is None and same(self.outcome.value, self.expected)

    @cached_property
    def size(self) -> int:
        return len(finite_numbers(self.arguments))

    def of(self, answer: AnyFunction, seconds: float = calls.SECONDS_PER_CALL) -> "Trial":
        """The same call of another function."""
        return Trial(answer, self.arguments, self.expected, self.divides_by_zero, seconds)


@dataclass(frozen=True)
class Cause:
    """Why an answer is wrong. `shown_by` says which trials make a good example of it."""

    id: str | None
    headline: Message
    details: Sequence[Paragraph] = ()
    about_formula: bool = True
    shown_by: Callable[[Trial], bool] = lambda trial: trial.outcome.is_defined


def code_slip(mistake: str, headline: Message, *details: Paragraph) -> Cause:
    """A cause that lies in the code, so that a question about the formula would mislead."""
    return Cause(mistake, headline, details, about_formula=False)


def is_per_case(argument: Any, size: int) -> bool:
    return isinstance(argument, np.ndarray) and argument.shape == (size,)


@dataclass(frozen=True, eq=False, kw_only=True)
class Diagnosable(Exercise, ABC):
    """What a diagnosis asks of an exercise: inputs, right results, and the causes it knows."""

    name: Message
    slips: Sequence[Slip] = ()
    if_undefined: float | None = None

    @abstractmethod
    def argument_names(self) -> list[str]: ...

    @abstractmethod
    def right_value(self, arguments: Arguments) -> Any:
        """The plain value of the reference, or nan where it is undefined."""

    @abstractmethod
    def draw(self, rng: np.random.Generator, size: int) -> Arguments: ...

    def allows(self, arguments: Arguments) -> bool:
        return True

    def known_slips(self, evidence: "Evidence") -> Iterator[Cause]:
        """The lesson's slips that give just what the answer gives."""
        for slip in self.slips:
            if self.gives_the_same(evidence, slip.gives):
                yield Cause(slip.id, slip.headline, [slip.detail] if slip.detail else [])

    def gives_the_same(self, evidence: "Evidence", slip: Any) -> bool:
        return evidence.matches_function(slip)

    def causes(self, evidence: "Evidence") -> Iterator[Cause]:
        """The confirmed causes that this kind of exercise can search for."""
        return iter(())

    def misreadings(self, evidence: "Evidence") -> Iterator[Cause]:
        """Ways to misread the task, which explain even a result of the wrong form."""
        return iter(())

    def wrong_variables(self, evidence: "Evidence") -> Iterator[Cause]:
        """What is wrong with the values of the answer's own variables."""
        return iter(())

    def trial(self, answer: AnyFunction, arguments: Arguments) -> Trial | None:
        """The answer's trial on these arguments, or None if the exercise leaves them out."""
        if not self.allows(arguments):
            return None
        expected = self.right_value(arguments)
        if is_finite(expected):
            return Trial(answer, arguments, expected)
        if self.if_undefined is None:
            return None
        return Trial(answer, arguments, float(self.if_undefined), divides_by_zero=True)

    def trials(self, answer: AnyFunction, sizes: Sequence[int], *seed: int) -> Iterator[Trial]:
        return (trial.of(answer) for trial in _drawn_trials(self, tuple(sizes), seed))

    def small_inputs(self, size: int) -> Iterator[Arguments]:
        """Where to look for a smallest counterexample."""
        rng = np.random.default_rng(size)
        return (self.draw(rng, size) for _try in range(40))


@lru_cache(maxsize=32)
def _drawn_trials(
    exercise: Diagnosable, sizes: tuple[int, ...], seed: tuple[int, ...]
) -> list[Trial]:
    """Every attempt at an exercise meets the same inputs, so they are drawn once."""
    rng = np.random.default_rng(seed)
    found: list[Trial] = []
    for size in sizes:
        drawn = (exercise.draw(rng, size) for _try in range(12))
        trials = (exercise.trial(exercise.right_value, arguments) for arguments in drawn)
        found += islice(filter(None, trials), 1)
    return found


@dataclass(frozen=True, eq=False, kw_only=True)
class _Part(Diagnosable):
    """The task of giving one of the values of another task's result."""

    whole: Diagnosable
    place: int

    def argument_names(self) -> list[str]:
        return self.whole.argument_names()

    def right_value(self, arguments: Arguments) -> Any:
        values = self.whole.right_value(arguments)
        return values[self.place] if is_finite(values) else np.nan

    def draw(self, rng: np.random.Generator, size: int) -> Arguments:
        return self.whole.draw(rng, size)


@dataclass(frozen=True)
class Evidence:
    exercise: Diagnosable
    answer: AnyFunction
    trials: Sequence[Trial]

    @cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.passed]

    @cached_property
    def editable(self) -> Editable | None:
        return editable(self.answer)

    @property
    def longest(self) -> Trial:
        return self.trials[-1]

    @cached_property
    def fresh(self) -> list[Trial]:
        """Trials that no search looks at. They only confirm what a search found."""
        return list(self.exercise.trials(self.answer, _FRESH_SIZES, 2))

    @cached_property
    def telling(self) -> list[Trial]:
        """The trials that gave a value, the largest first: those tell formulas apart best."""
        usable = (t for t in self.trials if t.outcome.is_defined and not t.divides_by_zero)
        return sorted(usable, key=lambda trial: -trial.size)

    @cached_property
    def decimals(self) -> int | None:
        """The decimals that every result is rounded to, where the right results have more."""
        given = [x for trial in self.trials for x in finite_numbers(trial.outcome.value)]
        right = [x for trial in self.trials for x in finite_numbers(trial.expected)]
        for decimals in range(7):
            if all(abs(x - round(x, decimals)) < 1e-11 for x in given):
                cut = sum(abs(x - round(x, 6)) > 1e-8 * max(1, abs(x)) for x in right)
                return decimals if given and cut >= 3 else None
        return None

    def matches(
        self,
        predict: Callable[[Trial], Any],
        *,
        within: float | None = None,
        least_share: float = 0,
    ) -> bool:
        """Whether `predict` says what the learner's function gives, on fresh inputs too."""
        if within is None and (self.decimals or 0) >= 2:
            within = 0.5 * 10 ** -(self.decimals or 0)

        def agreeing(trials: Sequence[Trial]) -> list[Trial]:
            # Where either side is undefined, a guard or another route may differ: no evidence.
            found = []
            for trial in trials:
                if trial.outcome.is_defined and is_finite(predicted := predict(trial)):
                    if not same(trial.outcome.value, predicted, within=within):
                        return []
                    found.append(trial)
            return found

        if len(seen := agreeing(self.telling)) < max(10, least_share * len(self.telling)):
            return False
        explains = not self.failures or any(not trial.passed for trial in seen)
        # `0 / FP` agrees wherever the result is 0, and is undefined elsewhere. That shows nothing.
        is_fair = _vary(seen) or not _vary(self.telling)
        return explains and is_fair and len(agreeing(self.fresh)) >= 5

    def matches_function(self, function: AnyFunction, least_share: float = 0) -> bool:
        def predict(trial: Trial) -> Any:
            return reference_value(function, trial.arguments)

        return self.matches(predict, least_share=least_share) or self._fails_alike(predict)

    def _fails_alike(self, predict: Callable[[Trial], Any]) -> bool:
        """Whether `predict` gives the same values, and no value on just the same inputs."""

        def agrees(trial: Trial) -> bool:
            if trial.outcome.is_defined:
                return same(trial.outcome.value, predict(trial))
            return not is_finite(predict(trial))

        if len(self.telling) < 5 or all(trial.outcome.is_defined for trial in self.failures):
            return False
        return all(map(agrees, self.trials)) and all(map(agrees, self.fresh))

    def with_answer(self, other: AnyFunction) -> "Evidence":
        return Evidence(self.exercise, other, [trial.of(other) for trial in self.trials])

    def of_part(self, place: int, name: Message) -> "Evidence":
        def answer(*arguments: Any) -> Any:
            return self.answer(*arguments)[place]

        trials = [Trial(answer, trial.arguments, trial.expected[place]) for trial in self.trials]
        return Evidence(_Part(name=name, whole=self.exercise, place=place), answer, trials)

    def is_mended_by(self, function: AnyFunction) -> bool:
        """Whether this changed copy of the learner's function is right on every input."""

        def passes(trials: Sequence[Trial]) -> bool:
            # A change can make a loop endless, so the copy gets little time.
            return all(trial.of(function, seconds=0.1).passed for trial in trials)

        return passes(self.failures) and passes(self.trials) and passes(self.fresh)

    def smallest_failure(self, cause: Cause) -> Trial:
        def is_wrong(trial: Trial) -> bool:
            if self.failures:
                return not trial.passed
            return not same(trial.outcome.value, trial.expected, within=0)  # only rounded

        wrong = [trial for trial in self.trials if is_wrong(trial)]
        fitting = [trial for trial in wrong if cause.shown_by(trial)]
        best = min(fitting or wrong, key=lambda trial: trial.size)
        for size in range(1, 8):
            for arguments in self.exercise.small_inputs(size):
                if len(finite_numbers(arguments)) >= best.size:
                    break
                trial = self.exercise.trial(self.answer, arguments)
                if trial and trial.outcome.never_ended:
                    return best
                if trial and is_wrong(trial) and (not fitting or cause.shown_by(trial)):
                    return trial
        return best


def _vary(trials: Sequence[Trial]) -> bool:
    return not all(same(trial.outcome.value, trials[0].outcome.value) for trial in trials)
