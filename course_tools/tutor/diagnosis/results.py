"""Causes that show in the result itself: its type, its unit or its rounding."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_lib.messages import _, counted
from course_tools.course.text import shorten
from course_tools.tutor.diagnosis.errors import Meaning
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial, code_slip
from course_tools.tutor.feedback import Code, Paragraph
from course_tools.tutor.running.calls import first_warning, reference_value
from course_tools.tutor.running.values import is_finite, same, show


def rounded_or_percent(evidence: Evidence) -> Iterator[Cause]:
    if not all(trial.outcome.is_defined for trial in evidence.failures):
        return
    decimals = evidence.decimals
    margin = None if decimals is None else 0.5 * 10**-decimals
    if not evidence.failures or (decimals and evidence.matches(_times(1), within=margin)):
        says = counted(
            "Your formula is right, but the result is rounded to {count} decimal.",
            "Your formula is right, but the result is rounded to {count} decimals.",
            count=decimals or 0,
        )
        advice = _("Return the full number, and round only when you print it.")
        yield code_slip("rounded", says, advice)
    if evidence.matches(_times(100), within=1 if decimals == 0 else margin):
        both = _("Do not multiply by 100, and do not round.")
        advice = _("Do not multiply by 100.") if decimals is None else both
        says = _("Your formula is right, but the result is in percent.")
        yield code_slip("percent", says, advice)


def _times(factor: float) -> Any:
    def scale(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(scale, value))
        return factor * value if isinstance(value, float) else value

    return lambda trial: scale(trial.expected)


def nearly_right(evidence: Evidence) -> Iterator[Cause]:
    def is_close(trial: Trial) -> bool:
        scale = max(1, abs(trial.expected)) if isinstance(trial.expected, float) else 1
        return same(trial.outcome.value, trial.expected, within=0.012 * scale)

    if all(map(is_close, evidence.trials)) and all(map(is_close, evidence.fresh)):
        yield code_slip("inexact", _("Your result is always close, but not exact."))


def zero_over_zero(evidence: Evidence) -> Iterator[Cause]:
    """For exercises that must handle 0/0."""
    wanted, failures = evidence.exercise.if_undefined, evidence.failures
    if wanted is None:
        return
    if all(trial.divides_by_zero for trial in failures):
        outcome = failures[0].outcome
        mistake = "wrong_value_at_zero"
        says = _("Your formula is right, but it gives `{x}` for 0/0.", x=show(outcome.value))
        if isinstance(outcome.error, ZeroDivisionError) or not is_finite(outcome.value):
            mistake = "no_guard"
            says = _("Your formula is right, but it divides by zero when the denominator is 0.")
        elif outcome.error:
            mistake, error = "guard_crashes", type(outcome.error).__name__
            says = _("Your formula is right, but it stops with `{error}` at 0/0.", error=error)
        then = _("If it is 0, return `{x}`.", x=show(wanted))
        if not is_finite(wanted):
            then = _('If it is 0, return `nan`, "not a number". Write it `np.nan`, without quotes.')
        advice = _("Test the denominator before you divide.")
        yield Cause(mistake, says, [advice, then], False, lambda trial: True)
    elif len(failures) < len(evidence.trials) * 0.75 and all(
        trial.divides_by_zero or same(trial.outcome.value, float(wanted)) for trial in failures
    ):
        says = _("Your function gives `{x}` where the result is defined.", x=show(wanted))
        why = _("It does that when the numerator is 0. The test belongs on the denominator.")
        trials = (*evidence.trials, *evidence.fresh)
        details = [why] if all(t.passed == (t.expected != 0) for t in trials) else []
        yield Cause("wrong_guard", says, details, False, lambda trial: not trial.divides_by_zero)


def nan_by_accident(
    evidence: Evidence, example: Callable[[Trial], list[Paragraph]]
) -> Iterator[Cause]:
    """NumPy's own 0/0 is nan too, so a function with no guard gives the right value."""
    code = getattr(evidence.answer, "__code__", None)
    if code and {"where", "nan"} <= set(code.co_names):
        return  # `np.where(n == 0, np.nan, a / n)` is a guard, though it works out both sides.
    for trial in evidence.trials:
        if trial.divides_by_zero and (warning := first_warning(evidence.answer, trial.arguments)):
            details = [
                _("NumPy then gives `nan` by accident, with a `RuntimeWarning`."),
                _("Plain Python numbers would stop with an error."),
                *_at(warning[1]),
                *example(trial),
                _("Your function warns, but the right result is `nan` with no warning."),
            ]
            if code and "ZeroDivisionError" in code.co_names:
                details.append(_("NumPy raises no error here, so your `except` never runs."))
            says = _("Your formula is right, but it still divides 0 by 0.")
            test = _("Test the denominator with `if` before you divide, and return `np.nan` there.")
            yield Cause("no_guard", says, [*details, test])


def _at(line: str) -> list[Paragraph]:
    return [_("It happens at this line:"), Code(shorten(line))] if line else []


def _has_wrong_form(trial: Trial) -> bool:
    given, expected = trial.outcome.value, trial.expected
    if trial.outcome.error or trial.passed:
        return False
    if isinstance(expected, tuple) and isinstance(given, tuple) and given and expected:
        return type(given[0]) is not type(expected[0])
    return type(given) is not type(expected)


def wrong_form(evidence: Evidence) -> Iterator[Cause]:
    odd = [trial for trial in evidence.trials if _has_wrong_form(trial)]
    # `if array:` runs with one case and stops with more. Then the error is the thing to explain.
    errors = (trial.outcome.error for trial in evidence.trials)
    if odd and len(odd) >= sum(not isinstance(e, ZeroDivisionError | None) for e in errors):
        mistake, headline, *details = _describe_form(evidence, odd)
        yield Cause(mistake, headline, details, False, _has_wrong_form)


def wrong_length(evidence: Evidence) -> Iterator[Cause]:
    """A result that always has the same length, which is not the right one."""
    results = [(trial.outcome.value, trial.expected) for trial in evidence.telling]
    if results and all(isinstance(x, tuple) for pair in results for x in pair):
        given, right = ({len(x) for x in each} for each in zip(*results, strict=True))
        if len(given) == 1 and given != right:
            says = _("Your result always has the length {length}.", length=min(given))
            should = _("The right length is {length}.", length=min(right))
            if len(right) > 1:
                should = _("The right length depends on the input.")
            yield code_slip("wrong_length", says, should)


def _always(evidence: Evidence, holds: Callable[[Trial], bool]) -> bool:
    """Whether this holds wherever the function is wrong, on long and fresh inputs too."""
    trials = (*evidence.trials, *evidence.fresh)
    return all(t.passed or (not t.outcome.error and holds(t)) for t in trials)


def _sums_up(evidence: Evidence, summary: Any) -> bool:
    """Whether of the right result and the given one, the number is this summary of the values."""

    def holds(trial: Trial) -> bool:
        pair = trial.outcome.value, trial.expected
        one, several = pair if isinstance(trial.expected, tuple) else reversed(pair)
        is_flat = isinstance(several, tuple) and all(isinstance(x, float) for x in several)
        return is_flat and same(one, reference_value(summary, (several,)))

    return _always(evidence, holds)


def _describe_form(evidence: Evidence, odd: list[Trial]) -> Meaning:
    trial = max(odd, key=lambda trial: trial.size)
    given, expected = trial.outcome.value, trial.expected
    if given is None:
        if any(each.outcome.value is not None for each in evidence.trials):
            return "sometimes_no_return", _("For some inputs, your function returns nothing.")
        if trial.outcome.printed:
            says = _("Your function prints, but it does not return anything.")
            why = _("`print` only shows a value. `return` hands it back.")
            return "prints_no_return", says, why
        return "no_return", _("Your function returns nothing."), _("`return` hands back a result.")
    if isinstance(given, str):
        says = _("Your function returns text.")
        if _always(evidence, _text_is_right):
            says = _("Your formula is right, but it returns text.")
        return "returns_text", says, _("Return the number itself, as it is.")
    if given is evidence.answer:
        says = _("Your function returns its own name, not its result.")
        return "returns_itself", says, _("Return the variable that holds the result.")
    if callable(given):
        return "returns_function", _("Your function returns another function, not its result.")
    if isinstance(expected, float):
        if isinstance(given, tuple):
            return _several_for_one(evidence, given, odd)
        return "wrong_type", _("Your function should return one number.")
    if isinstance(given, tuple):
        if isinstance(expected[0], tuple):
            return "wrong_type", _("Your function returns one row of values, not a table.")
        return "returns_array", _("Your function returns arrays where single numbers belong.")
    if _sums_up(evidence, np.mean):
        says = _("Your function returns the mean of the values, which is one number.")
        return "returns_summary", says, _("Return the values themselves, all of them, in a list.")
    return "wrong_type", _("Your function should return several values in a tuple, list or array.")


def _several_for_one(evidence: Evidence, given: tuple[Any, ...], odd: list[Trial]) -> Meaning:
    if _always(evidence, lambda each: same(each.outcome.value, (each.expected,))):
        says = _("Your formula is right, but the number is inside an array, list or tuple.")
        return "returns_array", says, _("Return the number alone.")
    if len({len(t.outcome.value) for t in odd if isinstance(t.outcome.value, tuple)}) == 1:
        if given and isinstance(given[0], tuple):
            return "returns_array", _("Your function returns a table of values, not one number.")
        if len(given) == 1:
            return "returns_array", _("Your function returns an array or list, not one number.")
        return "returns_several", counted(
            "Your function returns {count} value, not one number.",
            "Your function returns {count} values, not one number.",
            count=len(given),
        )
    steps = [
        (np.mean, _("The last step is missing: it never takes the mean of those values.")),
        (np.sum, _("The last step is missing: it never takes the sum of those values.")),
    ]
    missing = [step for summary, step in steps if _sums_up(evidence, summary)][:1]
    return "returns_array", _("Your function returns a whole array, not one number."), *missing


def _text_is_right(trial: Trial) -> bool:
    found = re.findall(r"(-?\d+\.(\d+))", text := str(trial.outcome.value))
    if not found or not isinstance(trial.expected, float):
        return False
    expected = trial.expected * (100 if "%" in text else 1)
    return same(float(found[-1][0]), expected, within=0.5 * 10 ** -len(found[-1][1]))


# A piece of NumPy's warning, the mistake's id, and what it means.
_WARNINGS = [
    ("sqrt|power", "root_of_negative", _("Your function takes the root of a negative number.")),
    ("log", "log_of_zero", _("Your function takes the logarithm of 0, or of a negative number.")),
    ("empty slice", "empty_mean", _("Your function takes the mean of no values at all.")),
    ("divide", "divides_by_zero", _("Your function divides by zero.")),
    ("", "not_finite", _("Your function gives `nan` or `inf`.")),
]


def not_a_number(evidence: Evidence) -> Iterator[Cause]:
    if 2 * sum(trial.outcome.is_defined for trial in evidence.failures) < len(evidence.failures):
        undefined = [trial for trial in evidence.failures if not trial.outcome.is_defined]
        message, line = first_warning(evidence.answer, undefined[-1].arguments) or ("", "")
        mistake, says = next(row[1:] for row in _WARNINGS if re.search(row[0], message))
        yield Cause(mistake, says, _at(line), shown_by=lambda trial: not trial.outcome.is_defined)
