"""Exercises whose answer is a function. They are judged by what the function does."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis import diagnose, results
from course_tools.tutor.diagnosis.evidence import Diagnosable, Evidence, Trial
from course_tools.tutor.exercise import with_givens
from course_tools.tutor.exercises.value_kinds import partly_blank
from course_tools.tutor.feedback import Code, Feedback, Paragraph, not_attempted, not_yet
from course_tools.tutor.running.calls import AnyFunction, Arguments, reference_value
from course_tools.tutor.running.functions import has_empty_body
from course_tools.tutor.running.values import has_blank, is_blank, plain, show

ANY_METRIC = ("*",)
COUNTING = ("confusion_counts", "confusion_matrix")

_SIZES = (*[1, 2, 3, 4] * 4, *[5, 6, 7, 9, 11] * 2, 14, 17, 20, 23, 29, 37, 48, 61, 83, 130, 301)
_UNSEEN_SIZES = (*[4, 5, 6, 7] * 2, 8, 10, 12, 15, 19, 26, 33, 52, 75, 110)
_COURSE_NAMES = {
    "multilabel_confusion_matrix": "confusion_matrix",
    "mean_squared_error": "mse",
    "root_mean_squared_error": "rmse",
    "mean_absolute_error": "mae",
    "mean_absolute_percentage_error": "mape",
    "mean_pinball_loss": "quantile_loss",
    "matthews_corrcoef": "mcc",
    "brier_score_loss": "brier",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionExercise(Diagnosable):
    """Gives the verdict on a function. `kinds` explains the fields."""

    ask: Message | None = None
    may_call: Sequence[str] = ANY_METRIC

    def result_names(self) -> list[str]:
        """The names of the result's parts, where it has several."""
        return []

    def fixed_inputs(self) -> Iterator[Arguments]:
        """Inputs that matter too much to be left to chance."""
        return iter(())

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        if (refusal := self._refuse_form(answer)) is not None:
            return refusal
        if has_empty_body(answer):
            return not_attempted(self.id)
        fixed = filter(None, (self.trial(answer, each) for each in self.fixed_inputs()))
        planned = chain(fixed, self.trials(answer, _SIZES, 0))
        if unseen_seed is not None:
            planned = chain(planned, self.trials(answer, _UNSEEN_SIZES, 1, unseen_seed % 2**64))
        trials = []
        for trial in planned:
            if (refusal := self._refuse_at_once(trial)) is not None:
                return refusal
            trials.append(trial)
        evidence = Evidence(self, answer, trials)
        if not evidence.failures and evidence.decimals is None:
            if unguarded := next(results.nan_by_accident(evidence, self._inputs), None):
                return not_yet(unguarded.id, unguarded.headline, *unguarded.details)
            return Feedback(True, None, _("Your function computes {name}.", name=self.name))
        cause = diagnose(evidence)
        example = self.example(evidence.smallest_failure(cause))
        ask = self.ask if cause.about_formula else None
        return not_yet(cause.id, cause.headline, *cause.details, *example, ask)

    def _refuse_form(self, answer: Any) -> Feedback | None:
        names = self.argument_names()
        if not callable(answer):
            says = _("The answer should be a function.")
            advice = _("Hand over its name, with no brackets after it.")
            yours = _("You gave `{value}`.", value=show(answer))
            return not_yet("not_a_function", says, advice, yours)
        try:
            inspect.signature(answer).bind(*names)
        except TypeError:
            says = _("Your function should take `({x})`, in this order.", x=", ".join(names))
            return not_yet("wrong_arguments", says, _("Keep the `def` line that you were given."))
        except ValueError:
            pass  # Some built-in functions have no signature to read.
        return None

    def _refuse_at_once(self, trial: Trial) -> Feedback | None:
        outcome = trial.outcome
        if is_blank(outcome.value) or outcome.stopped_at_blank:
            return not_attempted(self.id)
        if has_blank(outcome.value):
            return partly_blank(outcome.value, self.result_names())
        for called in outcome.metrics_called:
            known_as = _COURSE_NAMES.get(called, called.removesuffix("_score"))
            if self.may_call != ANY_METRIC and known_as not in self.may_call:
                says = _("Your answer calls the ready-made `{name}`.", name=called)
                why = _("This exercise asks you to write the steps yourself, with NumPy or a loop.")
                way = _("To compare your result with the library's, do that outside your function.")
                return not_yet("calls_library", says, why, way)
        if outcome.never_ended:
            says = _("Your function was stopped, because it took too long.")
            return not_yet("endless_loop", says, *self.example(trial))
        return None

    def input_lines(self, arguments: Arguments) -> list[str]:
        pairs = zip(self.argument_names(), arguments, strict=True)
        return [f"{name} = {show(value, 6)}" for name, value in pairs]

    def _inputs(self, trial: Trial) -> list[Paragraph]:
        return [_("Here is an example:"), Code("\n".join(self.input_lines(trial.arguments)))]

    def example(self, trial: Trial) -> list[Paragraph]:
        outcome, digits = trial.outcome, 4
        while digits < 12 and show(outcome.value, digits) == show(trial.expected, digits):
            digits += 2
        yours = type(outcome.error).__name__ if outcome.error else show(outcome.value, digits)
        says = _("Your function gives `{yours}`, but the right result is `{right}`.")
        if outcome.never_ended:
            says = _("Your function does not end in time, but the right result is `{right}`.")
        elif outcome.error:
            says = _("Your function stops with `{yours}`, but the right result is `{right}`.")
        values = {"yours": yours, "right": show(trial.expected, digits)}
        return [*self._inputs(trial), with_givens(says, values)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Function(FunctionExercise):
    """A function of any signature, compared with `reference` on `inputs(rng, size)`."""

    reference: AnyFunction
    inputs: Callable[[np.random.Generator, int], Arguments]
    always_try: Sequence[Arguments] = ()

    def argument_names(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def right_value(self, arguments: Arguments) -> Any:
        return reference_value(self.reference, arguments)

    def draw(self, rng: np.random.Generator, size: int) -> Arguments:
        return self.inputs(rng, size)

    def fixed_inputs(self) -> Iterator[Arguments]:
        return iter(self.always_try)


@dataclass(frozen=True, eq=False, kw_only=True)
class ProofStep(FunctionExercise):
    """A formula of a few numbers, each drawn from its range and kept if `only_if` holds."""

    name: Message = _("the formula of this step")
    reference: AnyFunction
    ranges: Mapping[str, tuple[float, float]]
    only_if: Callable[..., bool] | None = None

    def argument_names(self) -> list[str]:
        return list(self.ranges)

    def right_value(self, arguments: Arguments) -> Any:
        return reference_value(self.reference, arguments)

    def allows(self, arguments: Arguments) -> bool:
        return self.only_if is None or bool(plain(self.only_if(*arguments)))

    def draw(self, rng: np.random.Generator, size: int) -> Arguments:
        # A small size means a round number. A range of two ints gives whole numbers.
        return tuple(
            int(rng.integers(low, high + 1))
            if isinstance(low, int) and isinstance(high, int)
            else min(max(round(rng.uniform(low, high), 1 if size < 5 else 3), low), high)
            for low, high in self.ranges.values()
        )
