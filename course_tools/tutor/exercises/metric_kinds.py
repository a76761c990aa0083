"""Exercises that ask for a metric. Its formula is text, so that near misses can be searched."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations_with_replacement, cycle, product
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis import count_formulas, four_counts, other_inputs
from course_tools.tutor.diagnosis import regression_formulas as regression
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial
from course_tools.tutor.diagnosis.formulas import Search, Variables, names_in, value_of
from course_tools.tutor.diagnosis.variables import wrong_variables
from course_tools.tutor.exercises.function_kinds import COUNTING, FunctionExercise
from course_tools.tutor.feedback import Feedback, not_yet
from course_tools.tutor.running.calls import Arguments
from course_tools.tutor.running.values import is_finite

# The (truth, prediction) of a TP, an FP, an FN and a TN.
_CELLS = np.array([(1, 1), (0, 1), (1, 0), (0, 0)])


@dataclass(frozen=True, eq=False, kw_only=True)
class FormulaExercise(FunctionExercise):
    """A function of `(y_true, y_pred, *extras)`."""

    formula: str
    other_forms: Sequence[str] = ()
    extras: Mapping[str, Sequence[float]] = field(default_factory=dict)
    only_if: str = "True"
    may_call: Sequence[str] = COUNTING

    @abstractmethod
    def pieces(self, y_true: Any, y_pred: Any) -> Variables:
        """The names that a formula may use."""

    @abstractmethod
    def draw_cases(self, rng: np.random.Generator, size: int) -> Arguments: ...

    def argument_names(self) -> list[str]:
        return ["y_true", "y_pred", *self.extras]

    def variables(self, arguments: Arguments) -> Variables:
        extras = dict(zip(self.extras, arguments[2:], strict=True))
        return {**self.pieces(*arguments[:2]), **extras}

    def right_value(self, arguments: Arguments) -> Any:
        return value_of(self.formula, self.variables(arguments))

    def allows(self, arguments: Arguments) -> bool:
        return self.only_if == "True" or value_of(self.only_if, self.variables(arguments)) == 1

    def draw(self, rng: np.random.Generator, size: int) -> Arguments:
        extras = (values[int(rng.integers(len(values)))] for values in self.extras.values())
        return (*self.draw_cases(rng, size), *extras)

    def with_extras(self, cases: Iterator[Arguments]) -> Iterator[Arguments]:
        return ((*a, *b) for a, b in zip(cases, cycle(product(*self.extras.values()))))

    def _search_in(self, evidence: Evidence) -> Search:
        @cache
        def variables(trial: Trial) -> Variables:
            return self.variables(trial.arguments)

        return Search(evidence, variables, (self.formula, *self.other_forms), tuple(self.extras))

    def wrong_variables(self, evidence: Evidence) -> Iterator[Cause]:
        return wrong_variables(self._search_in(evidence))

    def gives_the_same(self, evidence: Evidence, slip: Any) -> bool:
        if isinstance(slip, str):
            return self._search_in(evidence).matches(slip)
        return super().gives_the_same(evidence, slip)


@dataclass(frozen=True, eq=False, kw_only=True)
class CountMetric(FormulaExercise):
    """A formula of TP, FP, FN and TN, on arrays of 0s and 1s."""

    explain_counts: bool = False

    def pieces(self, y_true: Any, y_pred: Any) -> Variables:
        return count_formulas.pieces(y_true, y_pred)

    def allows(self, arguments: Arguments) -> bool:
        # With both labels in both arrays, no route to the formula divides by zero.
        both_labels = all(0 < labels.sum() < len(labels) for labels in arguments[:2])
        return (both_labels or self.if_undefined is not None) and super().allows(arguments)

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        """Where an array holds one label only, a wrong number fails, and no number is a caution.

        A right formula can meet 0/0 there on its way, or get a matrix smaller than 2×2.
        """
        feedback = super().judge(answer, unseen_seed)
        if not feedback.passed:
            return feedback
        edges = (
            a for a in self.fixed_inputs() if not self.allows(a) and FormulaExercise.allows(self, a)
        )
        trials = (Trial(answer, arguments, self.right_value(arguments)) for arguments in edges)
        for trial in trials:
            if not is_finite(trial.expected) or trial.passed:
                continue
            if trial.outcome.is_defined:
                says = _(
                    "Your function is wrong when all the truths, or all the predictions, are the "
                    "same label."
                )
                return not_yet("one_label", says, *self.example(trial))
            if not feedback.details:
                caution = _(
                    "One caution for real data: it can fail when all the truths, or all the "
                    "predictions, are the same label."
                )
                feedback = replace(feedback, details=(caution, *self.example(trial)))
            if trial.outcome.never_ended:
                break
        return feedback

    def input_lines(self, arguments: Arguments) -> list[str]:
        lines, counts = super().input_lines(arguments), self.variables(arguments)
        tally = ", ".join(f"{name} = {counts[name]:g}" for name in count_formulas.COUNTS)
        is_known = not self.explain_counts and not isinstance(self, FourCounts)
        return [*lines, f"# {tally}"] if is_known else lines

    def draw_cases(self, rng: np.random.Generator, size: int) -> Arguments:
        return _labels(rng.choice(4, size, p=rng.dirichlet([2, 2, 2, 2])))

    def fixed_inputs(self) -> Iterator[Arguments]:
        # Every way for some of the four counts to be zero.
        cells = (
            each for size in (1, 2, 3) for each in combinations_with_replacement(range(4), size)
        )
        return self.with_extras(map(_labels, cells))

    def small_inputs(self, size: int) -> Iterator[Arguments]:
        if size > 4:
            return super().small_inputs(size)
        return self.with_extras(map(_labels, product(range(4), repeat=size)))

    def misreadings(self, evidence: Evidence) -> Iterator[Cause]:
        return count_formulas.arrays_as_rates(self._search_in(evidence))

    def causes(self, evidence: Evidence) -> Iterator[Cause]:
        return count_formulas.causes(self._search_in(evidence), explain_counts=self.explain_counts)


@dataclass(frozen=True, eq=False, kw_only=True)
class FourCounts(CountMetric):
    """A function that returns `(tp, fp, fn, tn)`, or the counts in another `formula`'s order."""

    name: Message = _("the four counts")
    formula: str = "(TP, FP, FN, TN)"
    may_call: Sequence[str] = ()

    def allows(self, arguments: Arguments) -> bool:
        return True

    def result_names(self) -> list[str]:
        return names_in(self.formula.lower())

    def causes(self, evidence: Evidence) -> Iterator[Cause]:
        return four_counts.causes(self._search_in(evidence))


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionMetric(FormulaExercise):
    """A formula of two arrays of floats."""

    def pieces(self, y_true: Any, y_pred: Any) -> Variables:
        return regression.pieces(y_true, y_pred)

    def draw_cases(self, rng: np.random.Generator, size: int) -> Arguments:
        if size <= 4:
            lowest = rng.choice([1, 1, -4])
            return tuple(rng.integers(lowest, 7, (2, size)).astype(float))
        # Biased, reversed and noisy predictions: good ones make many wrong formulas look right.
        scale, centre = rng.choice([1, 4, 30]), rng.choice([-2, 0, 1, 6])
        y_true = rng.normal(centre, 1, size)
        slope, noise = rng.choice([1, 1, 0.6, -0.8]), rng.choice([0.3, 1.5])
        y_pred = slope * y_true + rng.normal(rng.normal(0, 0.7), noise, size)
        return np.round(scale * y_true, 2), np.round(scale * y_pred, 2)

    def fixed_inputs(self) -> Iterator[Arguments]:
        cases = [([1, 2], [3, 1]), ([0, 1, 5], [0, 1, 5]), ([1, 2, 6], [3, 3, 3])]
        return self.with_extras(tuple(np.array(each, dtype=float)) for each in cases)

    def causes(self, evidence: Evidence) -> Iterator[Cause]:
        yield from other_inputs.swapped_arguments(evidence)
        yield from regression.causes(self._search_in(evidence))


def _labels(cells: Any) -> Arguments:
    rows = _CELLS[list(cells)]
    return rows[:, 0].copy(), rows[:, 1].copy()
