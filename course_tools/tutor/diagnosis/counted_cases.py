"""Find out which cases a function counts above and below the line, whatever its arguments are.

Many results are one total over the cases, divided by another. Repeat the cases of one input in many
mixes, and the results tell the weight of each case in both totals. The reference's weights are
found in the same way, so an exercise has to declare nothing.
"""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product, takewhile
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis.count_formulas import weight_fault
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial, is_per_case

Case = dict[str, Any]  # each argument's value for one case

_MOST_CASES = 14
_SIGNS = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
}


def causes(evidence: Evidence) -> Iterator[Cause]:
    # Fresh inputs, and those that the function gets right, keep a condition from saying too much.
    wrong, fine = ([t for t in evidence.telling if t.passed == passed] for passed in (False, True))
    found = list(takewhile(bool, (_weigh(evidence, trial) for trial in wrong[:5])))
    if len(found) < 3:
        return
    found += (_weigh(evidence, trial) for trial in (*fine[:2], *evidence.fresh[4:7]))
    cases = [case for weights in found for case, _each in weights]
    given, right = np.stack([each for weights in found for _case, each in weights], axis=-1)
    above = list(_faults(_("The numerator"), cases, given[0], right[0]))
    below = list(_faults(_("The denominator"), cases, given[1], right[1]))
    if below and given[1].any() and (right[0] < 0).any():
        return  # A difference of two shares is not written with one denominator.
    if not right[1].any():
        above = list(_faults(_("Your total"), cases, given[0], right[0]))
        below = [_("The right result is a count, not a share.")] if below else []
    elif not given[1].any():
        below = [_("It is never divided by the number of cases.")]
    faults = [fault for fault in (*above, *below) if fault]
    if not faults or len(faults) < len(above + below):
        return
    mistake, says = "wrong_counts", _("Your function does not count the right cases.")
    if right[1].any() and not below:
        mistake = "wrong_numerator"
        says = _("Written as one fraction, your result has a wrong numerator.")
    elif not above:
        mistake = "wrong_denominator"
        says = _("Written as one fraction, your result has a wrong denominator.")
    yield Cause(mistake, says, faults)


def _weigh(evidence: Evidence, trial: Trial) -> list[tuple[Case, Any]]:
    """The trial's different cases, each with its weights: given and right, above and below."""
    size, names = np.size(trial.arguments[0]), evidence.exercise.argument_names()
    if not all(is_per_case(a, size) or np.isscalar(a) for a in trial.arguments):
        return []

    def taken(rows: Any) -> tuple[Any, ...]:
        return tuple(a[rows] if is_per_case(a, size) else a for a in trial.arguments)

    rows = list({taken(row): row for row in range(size)}.values())[:_MOST_CASES]
    # There are more mixes than weights. The spare ones confirm the fit.
    rng = np.random.default_rng(0)
    repeats = rng.integers(1, 6, (2 * len(rows) + 10, len(rows)))
    mixes = (taken(rng.permutation(np.repeat(rows, each))) for each in repeats)
    trials = [t for mix in mixes if (t := evidence.exercise.trial(evidence.answer, mix))]
    if len(trials) < len(repeats) or (right := _fit(repeats, [t.expected for t in trials])) is None:
        return []
    if (given := _fit(repeats, [t.outcome.value for t in trials])) is None:
        return []
    cases = (dict(zip(names, taken(row), strict=True)) for row in rows)
    return list(zip(cases, np.stack([given, right]).transpose(2, 0, 1), strict=True))


def _fit(repeats: Any, values: Sequence[Any]) -> Any:
    """The weights above and below the line, or None unless just one fraction gives the values."""
    if not all(isinstance(value, float) and np.isfinite(value) for value in values):
        return None
    rows = np.column_stack([repeats, np.ones(len(repeats))])
    _left, misfits, solutions = np.linalg.svd(np.hstack([rows, -np.array(values)[:, None] * rows]))
    if misfits[-1] > 1e-7 or misfits[-2] < 1e-5:
        return None
    top, bottom = np.where(abs(solutions[-1]) < 1e-5, 0, solutions[-1]).reshape(2, -1)
    # A fixed number beside the totals belongs to no case.
    if top[-1] or (bottom[-1] and bottom[:-1].any()) or not bottom.any():
        return None
    return np.array([top, bottom])[:, :-1] / min(bottom[bottom != 0], key=abs)


def _faults(part: Message, cases: list[Case], given: Any, right: Any) -> Iterator[Message | None]:
    """Each way in which the weights differ, or None where no condition describes its cases."""
    faults = [weight_fault(a, b) for a, b in zip(given, right, strict=True)]
    for fault in filter(None, dict.fromkeys(faults)):
        chosen = np.array([each == fault for each in faults])
        condition, is_exact = _condition(cases, chosen)
        where = _("cases where `{condition}`", condition=condition)
        if not is_exact:
            where = _("some cases where `{condition}`", condition=condition)
        # That some weights are too large or too small is true of almost any wrong formula,
        # and a loose condition on amounts is met by chance.
        is_telling = is_exact or not ((given * right)[chosen].any() or _amounts(cases))
        yield (
            replace(fault, values={"part": part, "counts": where})
            if condition and is_telling
            else None
        )


def _condition(cases: list[Case], chosen: Any) -> tuple[str, bool]:
    """The test that picks the chosen cases and the fewest others, and whether it is exact."""
    holding = {text: holds for text, holds in _tests(cases) if holds[chosen].all()}

    def picked(texts: Sequence[str]) -> int:
        return int(np.all([np.ones_like(chosen), *(holding[t] for t in texts)], axis=0).sum())

    best = min((texts for count in range(4) for texts in combinations(holding, count)), key=picked)
    return " and ".join(best), picked(best) == chosen.sum()


def _amounts(cases: list[Case]) -> list[str]:
    """The arguments that hold measurements or scores, not labels."""
    values = {name: {case[name] for case in cases} for name in cases[0]}
    return [name for name, x in values.items() if len(x) > 6 or isinstance(cases[0][name], float)]


def _tests(cases: list[Case]) -> Iterator[tuple[str, Any]]:
    """Comparisons of the arguments, the plainest first, each with the cases for which it holds."""
    columns = {name: np.array([case[name] for case in cases]) for name in cases[0]}
    labels = [name for name in columns if name not in _amounts(cases)]
    # From the end, so that `y_pred == positive` comes before `y_true == y_pred`.
    pairs = [(a, b) for b, a in combinations(reversed(columns), 2)]
    kinds = {name: (x.dtype.kind, name in labels) for name, x in columns.items()}
    pairs = [(a, b) for a, b in pairs if kinds[a] == kinds[b]]
    for (one, other), sign in product(pairs, ("==", "!=")):
        yield f"{one} {sign} {other}", _SIGNS[sign](columns[one], columns[other])
    for sign, name in product(("==", "!="), labels):
        for label in np.unique(columns[name]).tolist():
            yield f"{name} {sign} {label!r}", _SIGNS[sign](columns[name], label)
    for (one, other), sign in product(pairs, (">=", "<", ">", "<=")):
        if columns[one].dtype.kind != "U" and {*columns[one]} != {0, 1}:
            yield f"{one} {sign} {other}", _SIGNS[sign](columns[one], columns[other])
