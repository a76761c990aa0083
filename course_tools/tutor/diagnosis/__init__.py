"""Work out why a function is wrong.

A cause is stated only once it is confirmed: by a repair that makes the function right, by a formula
that gives the learner's results on fresh inputs too, or by what the call itself shows.
Otherwise the feedback says what was observed, shows the smallest failing input, and stops.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np

from course_lib.messages import _
from course_tools.tutor.diagnosis import (
    arithmetic,
    behaviour,
    counted_cases,
    errors,
    named_metrics,
    other_inputs,
    repairs,
    results,
)
from course_tools.tutor.diagnosis.evidence import Cause, Evidence
from course_tools.tutor.feedback import advise
from course_tools.tutor.running.values import finite_numbers

Finder = Callable[[Evidence], Iterator[Cause]]


def _followed_by(cause: Cause, *others: Cause) -> Cause:
    more = (words for other in others for words in (other.headline, *other.details))
    return replace(cause, details=[*cause.details, *more])


def _with_repair(symptom: Finder, *mends: Finder) -> Finder:
    """What a function does says more with the slip behind it, where undoing that mends it."""

    def find(evidence: Evidence) -> Iterator[Cause]:
        for cause in symptom(evidence):
            mended = (mend for find in mends for mend in find(evidence))
            yield _followed_by(cause, *islice(mended, 1))

    return find


def _other_formula(evidence: Evidence) -> Iterator[Cause]:
    for cause in evidence.exercise.causes(evidence):
        if cause.id == "not_divided":  # as in `np.sum(t == p / n)`, where the division is there
            yield from repairs.misplaced_bracket(evidence)
        yield cause


def _formulas(evidence: Evidence) -> Iterator[Cause]:
    return chain(evidence.exercise.known_slips(evidence), evidence.exercise.causes(evidence))


def _formula_and_last_step(evidence: Evidence) -> Iterator[Cause]:
    """A wrong formula, and then one more slip: percent, or a total for a mean."""

    def in_shares(*arguments: Any) -> Any:
        return np.divide(evidence.answer(*arguments), 100)

    def as_mean(*arguments: Any) -> Any:
        return np.divide(evidence.answer(*arguments), arithmetic.cases_in(arguments))

    if 1 < max(finite_numbers([t.outcome.value for t in evidence.telling]), default=0) <= 100:
        rest = evidence.with_answer(in_shares)
        for cause in chain(_formulas(rest), named_metrics.causes(rest)):
            yield replace(cause, details=[*cause.details, _("It also multiplies that by 100.")])
    for cause in evidence.exercise.known_slips(evidence.with_answer(as_mean)):
        yield replace(cause, details=[*cause.details, arithmetic.ALSO_A_TOTAL])


def _one_of_a_pair(evidence: Evidence) -> Iterator[Cause]:
    """Each of two values gets a diagnosis of its own."""
    results = (x for trial in evidence.telling for x in (trial.expected, trial.outcome.value))
    if {tuple(map(type, x)) if isinstance(x, tuple) else None for x in results} != {(float, float)}:
        return
    finders: list[Finder] = [named_metrics.causes, arithmetic.causes]
    finders += [behaviour.ignored_argument, counted_cases.causes]
    headlines = [_("Your first value is wrong."), _("Your second value is wrong.")]
    parts = [evidence.of_part(place, _("the right value")) for place in (0, 1)]
    for part, other, says in zip(parts, parts[::-1], headlines, strict=True):
        if all(trial.passed for trial in part.telling):
            continue
        pair, others = Cause("one_of_a_pair", says), []
        if all(t.passed or t.outcome.error for t in (*other.trials, *other.fresh)):
            others = [Cause(None, _("The other value is right."))]
        for cause in (cause for find in finders for cause in find(part)):
            yield _followed_by(pair, Cause(None, _("For that value alone:")), cause, *others)
        if others:
            yield _followed_by(pair, *others, *islice(repairs.faulty_line(evidence), 1))


# The first cause that is found is the one that is told, so the order is part of the diagnosis.
STAGES: dict[str, list[Finder]] = {
    # The formula may be right. A search for another one would blame it.
    "around_the_formula": [
        results.rounded_or_percent,
        behaviour.outside_variables,
        behaviour.compared_list,
        results.zero_over_zero,
        errors.caught_errors,
    ],
    # Formulas can be compared only with results of the right form. A misreading explains the form.
    "form": [
        lambda evidence: evidence.exercise.misreadings(evidence),
        _with_repair(results.wrong_form, repairs.python_slips),
    ],
    # The lesson's own words for a mistake are better than any general ones.
    "known_slips": [
        _with_repair(lambda evidence: evidence.exercise.known_slips(evidence), repairs.python_slips)
    ],
    # A slip of Python garbles the formula, often into another one that has a name.
    "python": [
        repairs.python_slips,
        _with_repair(other_inputs.missing_classes, errors.crashes),
        partial(errors.crashes, but_not=ZeroDivisionError),
        _with_repair(behaviour.skipped_cases, repairs.faulty_line),
        repairs.missing_brackets,
        _with_repair(behaviour.constant, repairs.misplaced_bracket, repairs.faulty_line),
    ],
    # The code does what it says, so name what it computes.
    "formula": [
        _other_formula,
        results.wrong_length,
        named_metrics.causes,
        other_inputs.swapped_arguments,
        arithmetic.rearranged,
        arithmetic.causes,
    ],
    # These also fit some wrong formulas, and then the formula says more.
    "near_misses": [
        repairs.misplaced_bracket,
        repairs.comparisons,
        other_inputs.tied_scores,
        _formula_and_last_step,
    ],
    # The formula has no name, so say what it does with the arguments and with each case.
    "reading": [
        _with_repair(behaviour.ignored_argument, repairs.faulty_line),
        other_inputs.changed_arguments,
        counted_cases.causes,
        _one_of_a_pair,
    ],
    # No cause is confirmed, so say what the function is seen to do.
    "symptoms": [
        _with_repair(results.nearly_right, repairs.faulty_line),
        _with_repair(behaviour.special_cases, repairs.faulty_line),
        _with_repair(behaviour.order, repairs.faulty_line),
    ],
    # Trying every small change is slow, and shows the place but not the reason.
    "blind_repair": [repairs.faulty_line],
    # A division by zero, or a nan, is most often the effect of one of the causes above.
    "no_result": [errors.crashes, results.not_a_number],
}


def diagnose(evidence: Evidence) -> Cause:
    says = _("Your function does not compute {name}.", name=evidence.exercise.name)
    advice = _('Work the example by hand, or run `hint("{id}")`.', id=evidence.exercise.id)
    unknown = Cause(None, says, [advise(advice)])
    # An answer can return anything at all. If that trips a search, the verdict still stands.
    with suppress(Exception):
        cause = next((each for find in chain(*STAGES.values()) for each in find(evidence)), unknown)
        is_vague = cause.about_formula or cause.id == "depends_on_order"
        if is_vague and (clues := list(evidence.exercise.wrong_variables(evidence))):
            return _followed_by(*(clues if cause is unknown else [cause, *clues])[:2])
        return cause
    return unknown
