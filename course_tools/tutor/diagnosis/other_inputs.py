"""Explain a function by other inputs: those that it seems to read, or those that it gets right."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from course_lib.messages import _
from course_tools.tutor.diagnosis.behaviour import order_matters
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, is_per_case
from course_tools.tutor.running.calls import Arguments

# What a function can use in the place of an argument, by the argument's type.
_STAND_INS: dict[type, Sequence[str]] = {
    int: ["{} + 1", "{} - 1"],
    float: ["1 - {}", "{} ** 2", "{} ** 0.5", "{} * 2", "{} / 2", "{} / 100"],
    np.ndarray: ["np.round({})", "{} >= 0.5", "1 - {}", "abs({})", "np.sort({})", "-np.sort(-{})"],
}


def _reads(evidence: Evidence, **stand_ins: str) -> bool:
    """Whether the function is the reference, with these expressions for some of its arguments."""
    names = evidence.exercise.argument_names()

    def misread(*arguments: Any) -> Any:
        values = dict(zip(names, arguments, strict=True))
        try:
            # Only this module's own expressions come here, never a learner's text.
            changed = (eval(stand_ins.get(name, name), {"np": np}, values) for name in names)
            numbers = (a.astype(int) if getattr(a, "dtype", 0) == "bool" else a for a in changed)
            return evidence.exercise.right_value(tuple(numbers))
        except TypeError:
            return np.nan

    # A stand-in that leaves the reference undefined on many inputs can agree on the rest by chance.
    return evidence.matches_function(misread, least_share=0.75)


def _alike(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """The pairs of arguments that could be taken for each other."""
    examples = (np.asarray(a[0] if isinstance(a, list) else a) for a in evidence.longest.arguments)
    named = zip(evidence.exercise.argument_names(), examples, strict=True)
    for (one, a), (other, b) in combinations(named, 2):
        if (a.ndim, a.dtype) == (b.ndim, b.dtype):
            yield one, other


def swapped_arguments(evidence: Evidence) -> Iterator[Cause]:
    for one, other in _alike(evidence):
        if _reads(evidence, **{one: other, other: one}):
            says = _(
                "Your function has `{one}` and `{other}` the wrong way round.", one=one, other=other
            )
            yield Cause("swapped_arguments", says)


def changed_arguments(evidence: Evidence) -> Iterator[Cause]:
    """One argument, or two in the same way, changed before the right steps are taken."""
    names = evidence.exercise.argument_names()
    examples = dict(zip(names, evidence.longest.arguments, strict=True))
    uses = getattr(getattr(evidence.answer, "__code__", None), "co_names", ())
    for chosen in (*combinations(names, 1), *_alike(evidence)):
        for form in _STAND_INS.get(type(examples[chosen[0]]), ()):
            # Sorted arrays also give what `min` of two totals gives, and other slips.
            if "sort" in form and not any("sort" in name for name in uses):
                continue
            if _reads(evidence, **(stand_ins := {name: form.format(name) for name in chosen})):
                says = _(
                    "Your result is what the right steps give with `{used}` in place of `{given}`.",
                    used=", ".join(stand_ins.values()),
                    given=", ".join(chosen),
                )
                yield Cause("changed_argument", says)


def _is_right_after(evidence: Evidence, ease: Callable[[Arguments], Arguments | None]) -> bool:
    """Whether each failure has a difficulty, and the function is right once that is taken away.

    `ease` gives the arguments without the difficulty, or None if they do not have it.
    """
    if not all(ease(trial.arguments) for trial in evidence.failures):
        return False
    eased = (ease(t.arguments) or t.arguments for t in (*evidence.trials, *evidence.fresh))
    trials = [t for each in eased if (t := evidence.exercise.trial(evidence.answer, each))]
    return len(trials) >= 20 and all(trial.passed for trial in trials)


def tied_scores(evidence: Evidence) -> Iterator[Cause]:
    names = evidence.exercise.argument_names()

    def untied(arguments: Arguments) -> Arguments | None:
        scores = arguments[place := names.index("scores")]
        apart = scores + 1e-6 * np.arange(len(scores))
        is_tied = len(set(scores)) < len(scores)
        return (*arguments[:place], apart, *arguments[place + 1 :]) if is_tied else None

    if "scores" in names and _is_right_after(evidence, untied):
        says = _("Your function is right when all the scores differ, but not when there are ties.")
        by_row = _("Among tied scores, the order of the rows changes your result. It should not.")
        yield Cause(
            "ties", says, [by_row] if order_matters(evidence) else [], False, lambda t: True
        )


def missing_classes(evidence: Evidence) -> Iterator[Cause]:
    """For a truth and a prediction of several classes. A further number may say how many."""

    def with_every_class(arguments: Arguments) -> Arguments | None:
        y_true, y_pred, *others = arguments
        classes = np.arange(max(y_true.max() + 1, y_pred.max() + 1, *others))
        if {*classes} == {*y_true} == {*y_pred}:
            return None
        return np.append(y_true, classes), np.append(y_pred, classes), *others

    first, *others = arguments = evidence.longest.arguments
    are_labels = [is_per_case(a, np.size(first)) and a.dtype.kind == "i" for a in arguments[:2]]
    if are_labels != [True, True] or not all(isinstance(a, int) for a in others[1:]):
        return
    has_several = any(trial.arguments[0].max() > 1 for trial in evidence.trials)
    if has_several and _is_right_after(evidence, with_every_class):
        says = _("Your function is right only while every class has cases.")
        why = _("A class can be missing from an array, so the array does not tell all the classes.")
        yield Cause("missing_class", says, [why], False, lambda trial: True)
