"""Infer a regression formula, by trying the likely ways to combine its pieces.

Each table maps a piece to the mistake's id and the words for it, in case it is not the right one.
"""

import ast
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis.evidence import Cause, Trial
from course_tools.tutor.diagnosis.formulas import (
    Named,
    Search,
    Variables,
    computes,
    raw_value_of,
    with_legend,
)

Fault = tuple[str, Message]
_Table = dict[str, Fault]
_Choice = tuple[str, ...]

_MEANINGS = {
    "e": _("Here `e` is `y_true - y_pred`."),
    "n": _("Here `n` is the number of cases."),
    "SSR": _("Here `SSR` is the sum of squares of the predictions around the truth's mean."),
}
_NAMED: Named = [
    ("mse", "mean((y_true - y_pred) ** 2)", _("MSE"), _("It averages the squared errors.")),
    (
        "rmse",
        "sqrt(mean((y_true - y_pred) ** 2))",
        _("RMSE"),
        _("It takes the square root of MSE."),
    ),
    (
        "mae",
        "mean(abs(y_true - y_pred))",
        _("MAE"),
        _("It averages the sizes of the errors, with no square."),
    ),
    ("r2", "1 - SSE / SST", _("plain R²"), _("It compares the errors with those of the mean.")),
    (
        "relative_error",
        "SSE / SST",
        _("the relative error"),
        _("That is the share of the error that is left. It is never subtracted from 1."),
    ),
    (
        "squared_correlation",
        "correlation(y_true, y_pred) ** 2",
        _("the squared correlation"),
        _("It equals R² only in special cases, and does not notice a biased prediction."),
    ),
    (
        "correlation",
        "correlation(y_true, y_pred)",
        _("the correlation"),
        _("It does not notice a biased prediction."),
    ),
    (
        "explained_variance",
        "1 - var(e) / var(y_true)",
        _("the explained variance"),
        _("A variance first takes away the mean error, so a biased prediction goes unnoticed."),
    ),
    (
        "error_variance",
        "var(e)",
        _("the variance of the errors"),
        _("A variance first takes away the mean error, so a biased prediction goes unnoticed."),
    ),
    (
        "error_spread",
        "std(e)",
        _("the standard deviation of the errors"),
        _("A standard deviation first takes away the mean error."),
    ),
    (
        "mixes_sum_and_mean",
        "1 - (SSE / n) / SST",
        _("a mean over a sum"),
        _("The errors are averaged, but the spread is added up. Treat both alike."),
    ),
    (
        "mixes_sum_and_mean",
        "1 - SSE / (SST / n)",
        _("a sum over a mean"),
        _("The errors are added up, but the spread is averaged. Treat both alike."),
    ),
    (
        "adjusted_r2",
        "1 - (SSE / (n - 2)) / (SST / (n - 1))",
        _("adjusted R² for one feature"),
        _("It divides the two sums by different numbers."),
    ),
    (
        "divides_each_case",
        "1 - mean(e ** 2 / (y_true - mean(y_true)) ** 2)",
        _("a mean of fractions"),
        _("It divides case by case. Add up each part first, and divide once."),
    ),
    (
        "divides_each_case",
        "1 - sum(e ** 2 / (y_true - mean(y_true)) ** 2)",
        _("a sum of fractions"),
        _("It divides case by case. Add up each part first, and divide once."),
    ),
    ("no_baseline", "1 - SSE / n", _("1 minus MSE"), _("Nothing compares it with a baseline.")),
    (
        "no_baseline",
        "1 - SSE",
        _("1 minus the squared error"),
        _("Nothing compares it with a baseline."),
    ),
    (
        "ssr_over_sst",
        "SSR / SST",
        _("the spread of the predictions over that of the truth"),
        _("It equals R² only for least squares on its training data."),
    ),
    (
        "ssr_over_sst",
        "SSR / (SSR + SSE)",
        _("a share of two other sums"),
        _("SSR + SSE equals SST only for least squares on its training data."),
    ),
    (
        "ssr_for_sse",
        "1 - SSR / SST",
        _("1 minus the explained share"),
        _("SSR stands where the errors belong: it never compares a prediction with its truth."),
    ),
]
# R² has two sums, so its search is far larger, and tries only the common pieces.
_COMMON_DIFFERENCES: _Table = {
    "y_true - y_pred": ("wrong_difference", _("It compares the truth with the prediction.")),
    "y_pred - y_true": ("wrong_difference", _("It compares the truth with the prediction.")),
    "y_true - mean(y_true)": ("wrong_difference", _("It compares the truth with its own mean.")),
    "y_true - mean(y_pred)": ("wrong_centre", _("It centres on the mean of the predictions.")),
    "y_pred - mean(y_true)": (
        "wrong_difference",
        _("It compares the predictions with the truth's mean."),
    ),
    "y_pred - mean(y_pred)": ("wrong_difference", _("It measures the spread of the predictions.")),
    "y_true - median(y_true)": ("wrong_centre", _("It centres on the median, not the mean.")),
    "y_true": ("no_difference", _("Nothing is subtracted from the truth.")),
    "y_pred": ("no_difference", _("Nothing is subtracted from the predictions.")),
    "y_true + y_pred": (
        "adds_values",
        _("It adds the prediction to the truth. An error is a difference."),
    ),
    "y_true ** 2 - y_pred ** 2": (
        "squares_first",
        _("It squares the values before it subtracts them."),
    ),
    "y_pred ** 2 - y_true ** 2": (
        "squares_first",
        _("It squares the values before it subtracts them."),
    ),
}
_DIFFERENCES: _Table = _COMMON_DIFFERENCES | {
    "abs(y_true) - abs(y_pred)": ("abs_first", _("It drops the signs before it subtracts.")),
    "abs(y_pred) - abs(y_true)": ("abs_first", _("It drops the signs before it subtracts.")),
    "(y_true - y_pred) / y_true": ("relative_errors", _("It divides each error by the truth.")),
    "100 * (y_true - y_pred) / y_true": (
        "relative_errors",
        _("It gives each error in percent of the truth."),
    ),
    "abs(y_true) + abs(y_pred)": (
        "adds_values",
        _("It adds the two sizes. An error is a difference."),
    ),
    "y_true[:, None] - y_pred": ("all_pairs", _("It compares every truth with every prediction.")),
}
_COMMON_POWERS: _Table = {
    "({}) ** 2": ("squared", _("It squares each difference.")),
    "abs({})": ("not_squared", _("It takes the size of each difference, with no square.")),
    "({})": (
        "errors_cancel",
        _("The differences keep their signs when they are added, so they cancel."),
    ),
    "({}) * 2": ("doubles", _("It doubles each difference: `* 2` is not `** 2`.")),
}
_POWERS: _Table = _COMMON_POWERS | {
    "({}) != 0": ("counts_misses", _("It counts the errors, and ignores how large they are.")),
    "2 ** ({})": ("wrong_power", _("The power is the wrong way round.")),
    "max({}, 0)": ("one_sided", _("It leaves out the errors in one direction.")),
}
_TOTALS: _Table = {
    "sum({})": ("sum_not_mean", _("It adds up, and does not divide by the number of cases.")),
    "mean({})": ("mean_not_sum", _("It takes a mean, not a sum.")),
    "median({})": ("median", _("It takes the median, not the mean.")),
    "max({})": ("largest_only", _("It keeps only the largest value.")),
    "sum({}) / n": ("all_pairs", _("So it adds up more differences than there are cases.")),
    "sum({}) / (n - 1)": ("n_minus_one", _("It divides by n − 1, not by the number of cases n.")),
    "sum({}) * n / 2": ("missing_brackets", _("Without brackets, `/ 2 * n` multiplies by n.")),
    "sum({}) / (2 * n)": (
        "halved",
        _("It divides by 2 as well. Some books do that to tidy a derivative."),
    ),
}
_COMMON_TOTALS = ["sum({})", "mean({})", "median({})", "sum({}) / (n - 1)"]
_LAST_STEPS: _Table = {
    "{}": ("no_root", _("It takes no square root at the end.")),
    "abs({})": ("abs_after_sum", _("The absolute value comes after the sum.")),
    "({}) ** 2": ("square_after_sum", _("The square comes after the sum.")),
    "({}) ** 2 / n": ("square_after_sum", _("The square comes after the sum.")),
    "sqrt({})": ("extra_root", _("It takes a square root at the end.")),
    "sqrt({}) / n": ("root_before_mean", _("It takes the root before it divides.")),
}
_COMMON_LAST_STEPS = ["{}", "({}) ** 2", "sqrt({})"]
_WRONG_COMPARISONS: _Table = {
    "{a} / {b}": ("relative_error", _("The fraction is not subtracted from 1.")),
    "1 - {b} / {a}": ("upside_down", _("The fraction is upside down.")),
    "{b} / {a}": ("upside_down", _("The fraction is upside down, and not subtracted from 1.")),
    "(1 - {a}) / {b}": ("wrong_brackets", _("The brackets put the 1 inside the fraction.")),
    "{a} / {b} - 1": ("wrong_sign", _("The subtraction is the wrong way round.")),
    "{b} / {a} - 1": (
        "upside_down",
        _("The fraction divides by the model's errors, not the baseline's."),
    ),
}
_STEPS = (_DIFFERENCES, _POWERS, _TOTALS, _LAST_STEPS)
_COMMON_STEPS = (_COMMON_DIFFERENCES, _COMMON_POWERS, _COMMON_TOTALS, _COMMON_LAST_STEPS)


def pieces(y_true: Any, y_pred: Any) -> Variables:
    errors, centre = y_true - y_pred, y_true.mean()
    sse, sst = np.sum(errors**2), np.sum((y_true - centre) ** 2) if np.ptp(y_true) else 0.0
    sums = {"SSE": sse, "SST": sst, "SSR": np.sum((y_pred - centre) ** 2)}
    r2 = 1 - sse / sst if sst else np.nan
    return {"y_true": y_true, "y_pred": y_pred, "e": errors, "n": len(errors), "R2": r2, **sums}


def causes(search: Search) -> Iterator[Cause]:
    return (with_legend(cause, _MEANINGS) for cause in _formulas(search))


def _formulas(search: Search) -> Iterator[Cause]:
    yield from search.named(_NAMED)
    # The probe has errors of both signs, and is long enough for formulas not to agree by chance.
    probes = [t for t in search.evidence.telling if isinstance(t.outcome.value, float)]
    probes = [t for t in probes if len(set(np.sign(t.arguments[0] - t.arguments[1]))) > 1]
    probe = next((t for t in probes if len(t.arguments[0]) < 40), None)
    if probe and isinstance(probe.expected, float):
        is_relative = np.isclose(probe.expected, search.variables(probe)["R2"])
        yield from (_two_sums if is_relative else _one_sum)(search, probe)
    yield from search.missing_brackets()
    yield from search.near_misses(("y_true", "y_pred"), ("SSE", "SST", "SSR"))


def _combine(tables: Sequence[Iterable[str]], variables: Variables) -> tuple[list[_Choice], Any]:
    """Every way to nest one piece from each table, and its value."""
    found: dict[_Choice, Any] = {(piece,): raw_value_of(piece, variables) for piece in tables[0]}
    for table in tables[1:3]:
        found = {
            (*choice, piece): raw_value_of(piece.format("x"), {**variables, "x": value})
            for choice, value in found.items()
            for piece in table
        }
    totals = {**variables, "x": np.array(list(found.values()))}
    values = np.stack([raw_value_of(piece.format("x"), totals) for piece in tables[3]], axis=1)
    return [(*choice, piece) for choice, piece in product(found, tables[3])], values.ravel()


def _written(choice: _Choice) -> str:
    text = choice[0]
    for piece in choice[1:]:
        text = text if piece == "({})" else piece.format(text)
    return text


def _close(values: Any, probe: Trial, search: Search) -> Any:
    decimals = search.evidence.decimals
    return np.isclose(values, probe.outcome.value, rtol=1e-5, atol=10.0 ** -(decimals or 6))


def _faults(choice: _Choice, right: _Choice) -> list[Fault]:
    steps = zip(_STEPS, choice, right, strict=True)
    faults = [table[mine] for table, mine, wanted in steps if mine != wanted]
    if choice[0] == "y_pred - y_true" and right[0] == "y_true - y_pred" and len(faults) > 1:
        faults = faults[1:]  # The direction does not matter once the rest is right.
    explain_the_signs = ("squares_first", "abs_first", "no_difference")
    if faults and faults[0][0] in explain_the_signs:
        faults = [fault for fault in faults if fault[0] != "errors_cancel"]
    if faults and faults[-1][0].endswith(("after_sum", "before_mean")):
        faults = [faults[-1], *(fault for fault in faults[:-1] if fault[0] != "sum_not_mean")]
    return faults


def _confirmed(search: Search, formula: str, faults: Sequence[Fault]) -> Iterator[Cause]:
    if faults and search.matches(formula):
        tidy = ast.unparse(ast.parse(formula))  # without needless brackets
        yield computes(faults[0][0], tidy, *(words for _mistake, words in faults))


def _distance(choice: _Choice, right: _Choice) -> float:
    """How unlikely a learner is to write this choice. A mean for a sum costs little."""
    differing = sum(mine != wanted for mine, wanted in zip(choice, right, strict=True))
    return differing - 0.8 * (choice[2] == "mean({})")


def _one_sum(search: Search, probe: Trial) -> Iterator[Cause]:
    choices, values = _combine(_STEPS, search.variables(probe))
    rights = np.flatnonzero(np.isclose(values, probe.expected, rtol=1e-9, atol=0))
    if not len(rights):
        return
    right = choices[rights[0]]
    found = [choices[place] for place in np.flatnonzero(_close(values, probe, search))]
    for choice in sorted(found, key=lambda choice: len(_faults(choice, right)))[:12]:
        yield from _confirmed(search, _written(choice), _faults(choice, right))


def _two_sums(search: Search, probe: Trial) -> Iterator[Cause]:
    """For R²: a total of the errors, compared with a total of the spread."""
    choices, values = _combine(_COMMON_STEPS, search.variables(probe))
    sse = ("y_true - y_pred", "({}) ** 2", "sum({})", "{}")
    sst = ("y_true - mean(y_true)", *sse[1:])
    costs = [np.array([_distance(choice, right) for choice in choices]) for right in (sse, sst)]
    tops, bottoms = (np.flatnonzero(cost <= 2.5) for cost in costs)
    found = []
    for comparison in ("1 - {a} / {b}", *_WRONG_COMPARISONS):
        sums = {"a": values[tops, None], "b": values[bottoms]}
        grid = raw_value_of(comparison.format(a="a", b="b"), sums)
        for row, column in np.argwhere(_close(grid, probe, search)):
            a, b = tops[row], bottoms[column]
            cost = costs[0][a] + costs[1][b] + 0.9 * (comparison in _WRONG_COMPARISONS)
            found.append((cost, comparison, choices[a], choices[b]))
    for _cost, comparison, top, bottom in sorted(found)[:12]:
        # With the same differences above and below, the two would cancel into something else.
        if set(top[0].split()) == set(bottom[0].split()):
            continue
        # Two means are as good as two sums.
        total = "mean({})" if top[2] == "mean({})" and bottom[2] != "sum({})" else "sum({})"
        parts, faults = {}, []
        for place, name, choice, right in [("a", "SSE", top, sse), ("b", "SST", bottom, sst)]:
            parts[place] = name if choice == right else f"({_written(choice)})"
            if own := _faults(choice, (*right[:2], total, right[3])):
                look = _("Look at the part that stands in the place of {name}.", name=name)
                faults += [(f"{name.lower()}_{own[0][0]}", look), *own]
        faults += [_WRONG_COMPARISONS[comparison]] if comparison in _WRONG_COMPARISONS else []
        yield from _confirmed(search, comparison.format(**parts), faults)
