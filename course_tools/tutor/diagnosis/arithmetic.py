"""Results that are the right value with one more step done, or one step left out."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial
from course_tools.tutor.running.calls import Arguments, reference_value
from course_tools.tutor.running.values import finite_numbers, same, show

_Change = Callable[[float, float], float]
_Row = tuple[str, _Change, *tuple[Message, ...]]

ALSO_A_TOTAL = _("It also gives a total, where a mean or a share belongs.")
_CAN_BE_NEGATIVE = _("The right result can be negative.")
# The mistake's id, what the result is in terms of the right value x and n cases, and the words.
_CHANGES: list[_Row] = [
    ("wrong_sign", lambda x, n: -x, _("Your result has the wrong sign.")),
    ("complement", lambda x, n: 1 - x, _("Your function computes 1 minus {name}.")),
    (
        "upside_down",
        lambda x, n: 1 / x,
        _("Your fraction is upside down: it is 1 divided by {name}."),
    ),
    (
        "not_divided",
        lambda x, n: x * n,
        _("Your function gives a total, not a mean or a share."),
        _("It is never divided by the number of cases."),
    ),
    ("wrong_sign", lambda x, n: -x * n, _("Your result has the wrong sign."), ALSO_A_TOTAL),
    (
        "divided_by_n",
        lambda x, n: x / n,
        _("Your function computes {name}, and then divides it by the number of cases."),
    ),
    (
        "n_minus_one",
        lambda x, n: x * n / (n - 1),
        _("Your function divides by n − 1, not by the number of cases n."),
    ),
    (
        "n_plus_one",
        lambda x, n: x * n / (n + 1),
        _("Your function divides by n + 1, not by the number of cases n."),
    ),
    ("starts_at_one", lambda x, n: x + 1 / n, _("Your total is 1 too large before you divide.")),
    ("extra_root", lambda x, n: math.sqrt(x), _("Your function gives the square root of {name}.")),
    ("no_root", lambda x, n: x**2, _("Your function gives the square of {name}.")),
    ("drops_sign", lambda x, n: abs(x), _("Your function drops the minus sign."), _CAN_BE_NEGATIVE),
    (
        "clipped",
        lambda x, n: max(x, 0),
        _("Your function turns negative results into 0."),
        _CAN_BE_NEGATIVE,
    ),
    (
        "all_or_nothing",
        lambda x, n: x == 1,
        _("Your function gives 1 for a perfect result, and 0 for all others."),
    ),
    ("whole_number", lambda x, n: int(x), _("Your result is cut to a whole number.")),
    (
        "rounded",
        lambda x, n: round(x),
        _("Your formula is right, but the result is rounded to a whole number."),
        _("Return the full number."),
    ),
]


# The same for a result of several values x, as an array.
_REARRANGED: list[tuple[str, Callable[[Any], Any], Message]] = [
    ("reversed", lambda x: x[::-1], _("Your values are right, but in the opposite order.")),
    ("sorted", np.sort, _("Your values are right, but they are sorted.")),
    (
        "row_shares",
        lambda x: x / np.maximum(x.sum(axis=1, keepdims=True), 1),
        _("Your function divides each row by its total."),
    ),
    (
        "column_shares",
        lambda x: x / np.maximum(x.sum(axis=0), 1),
        _("Your function divides each column by its total."),
    ),
]


def causes(evidence: Evidence) -> Iterator[Cause]:
    for mistake, change, *words in (*_CHANGES, *_fitted_changes(evidence)):
        if evidence.matches(partial(_changed, change)):
            values = {"name": evidence.exercise.name, **words[0].values}
            yield Cause(mistake, replace(words[0], values=values), words[1:])


def rearranged(evidence: Evidence) -> Iterator[Cause]:
    def predict(change: Callable[[Any], Any], trial: Trial) -> Any:
        return reference_value(change, (np.array(trial.expected),))

    if not isinstance(evidence.longest.expected, tuple):
        return
    for mistake, change, says in _REARRANGED:
        if evidence.matches(partial(predict, change)):
            yield Cause(mistake, says)
    results = ((t.outcome.value, t.expected) for t in (*evidence.trials, *evidence.fresh))
    if all(same(*(tuple(sorted(finite_numbers(x))) for x in pair)) for pair in results):
        yield Cause("wrong_places", _("Your values are right, but some are in the wrong places."))


def cases_in(arguments: Arguments) -> float:
    """How many cases there are. A formula of a few numbers has none to be divided by."""
    return len(arguments[0]) if np.ndim(arguments[0]) else math.nan


def _changed(change: _Change, trial: Trial) -> Any:
    """The right result, with this change to each of its numbers."""

    def each(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(each, value))
        return (
            reference_value(change, (value, cases_in(trial.arguments)))
            if isinstance(value, float)
            else value
        )

    return each(trial.expected)


def _fitted_changes(evidence: Evidence) -> Iterator[_Row]:
    """Changes with one constant, read off a single number."""
    pairs = (
        (given, right, trial)
        for trial in evidence.telling
        for given, right in zip(
            finite_numbers(trial.outcome.value), finite_numbers(trial.expected), strict=False
        )
    )
    if found := next(filter(all, pairs), None):
        given, right, trial = found
        factor, shift = given / right, given - right
        size = np.round(cases_in(trial.arguments) / factor)
        name, number = evidence.exercise.name, show(abs(shift))
        times = _("Your result is always {factor} times {name}.", factor=show(factor), name=name)
        plus = _("Your result is always {name} plus {number}.", name=name, number=number)
        minus = _("Your result is always {name} minus {number}.", name=name, number=number)
        yield "wrong_factor", lambda x, n: x * factor, times
        yield "wrong_constant", lambda x, n: x + shift, plus if shift > 0 else minus
        if size > 1:
            yield "fixed_size", lambda x, n: x * n / size, fixed_size(size)


def fixed_size(size: float) -> Message:
    return _(
        "The divisor is always {size:g}, but the number of cases differs from input to input.",
        size=size,
    )
