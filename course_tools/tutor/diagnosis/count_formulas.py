"""Infer which formula of TP, FP, FN and TN a function computes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, permutations, product
from typing import Any

import numpy as np

from course_lib.messages import Listing, Message, _
from course_tools.tutor.diagnosis import arithmetic
from course_tools.tutor.diagnosis.evidence import Cause, Trial, code_slip
from course_tools.tutor.diagnosis.formulas import (
    Named,
    Search,
    Variables,
    brackets_missing_in,
    computes,
    names_in,
    substitute,
    value_of,
    with_legend,
    without_brackets,
)
from course_tools.tutor.running.values import plain, same

COUNTS = ("TP", "FP", "FN", "TN")
Weights = tuple[float, ...]  # of TP, FP, FN, TN and the number 1
Ratio = tuple[Weights, Weights]

MEANINGS = {
    "N": _("Here N is the number of cases."),
    **dict.fromkeys("PR", _("Here P is precision; R is recall.")),
}
# The pieces of a formula in words, for learners who have not met the four counts.
_WORDS = {
    "(TP + FP + FN + TN)": _("every case"),
    "(TP + TN)": _("right predictions"),
    "(FP + FN)": _("wrong predictions"),
    **dict.fromkeys(["(TP + FP)", "(FP + TP)"], _("1s in y_pred")),
    **dict.fromkeys(["(TP + FN)", "(FN + TP)"], _("1s in y_true")),
    "TP": _("right 1s"),
    "FP": _("wrong 1s"),
    "FN": _("wrong 0s"),
    "TN": _("right 0s"),
    "N": _("all cases"),
    "P": _("precision"),
    "R": _("recall"),
}
_PIECE = re.compile("|".join(map(re.escape, _WORDS)))
_WORDS_LEGEND = _(
    "Here “right 1s” counts the predictions of 1 that are right, “wrong 0s” the predictions of 0 "
    "that are wrong, and so on."
)
NAMED: Named = [
    (
        "accuracy",
        "(TP + TN) / N",
        _("accuracy"),
        _("It counts the right predictions of both classes."),
    ),
    (
        "error_rate",
        "(FP + FN) / N",
        _("the error rate"),
        _("It counts the predictions that are wrong."),
    ),
    (
        "precision",
        "TP / (TP + FP)",
        _("precision"),
        _("It divides by everyone who was flagged as positive."),
    ),
    ("recall", "TP / (TP + FN)", _("recall"), _("It divides by everyone who really is positive.")),
    (
        "specificity",
        "TN / (TN + FP)",
        _("specificity"),
        _("It divides by everyone who really is negative."),
    ),
    (
        "npv",
        "TN / (TN + FN)",
        _("the negative predictive value (NPV)"),
        _("It divides by everyone who was predicted negative."),
    ),
    (
        "false_positive_rate",
        "FP / (FP + TN)",
        _("the false positive rate"),
        _("It is the share of the truly negative cases that were flagged, or 1 minus specificity."),
    ),
    (
        "miss_rate",
        "FN / (FN + TP)",
        _("the miss rate"),
        _("It is the share of the truly positive cases that were missed, or 1 minus recall."),
    ),
    (
        "false_discovery_rate",
        "FP / (FP + TP)",
        _("the false discovery rate"),
        _("It is the share of the flagged cases that were wrong, or 1 minus precision."),
    ),
    (
        "false_omission_rate",
        "FN / (FN + TN)",
        _("the false omission rate"),
        _("It is the share of the cleared cases that were positive."),
    ),
    (
        "prevalence",
        "(TP + FN) / N",
        _("the share of cases that are truly positive"),
        _("It never looks at the predictions."),
    ),
    (
        "flagged_share",
        "(TP + FP) / N",
        _("the share of flagged cases"),
        _("It never looks at the truth."),
    ),
    ("f1", "2 * TP / (2 * TP + FP + FN)", _("F1"), _("It blends precision and recall.")),
    (
        "jaccard",
        "TP / (TP + FP + FN)",
        _("the Jaccard index"),
        _("It counts TP once, and divides by all the cases but TN."),
    ),
    (
        "negative_f1",
        "2 * TN / (2 * TN + FP + FN)",
        _("F1 of the negative class"),
        _("It treats 0 as the positive label."),
    ),
    (
        "balanced_accuracy",
        "(TP / (TP + FN) + TN / (TN + FP)) / 2",
        _("balanced accuracy"),
        _("It averages the recall of the two classes."),
    ),
    (
        "macro_precision",
        "(TP / (TP + FP) + TN / (TN + FN)) / 2",
        _("macro precision"),
        _("It averages the precision of the two classes."),
    ),
    (
        "arithmetic_mean",
        "(P + R) / 2",
        _("the arithmetic mean"),
        _("There a high value can make up for a low one."),
    ),
    ("geometric_mean", "sqrt(P * R)", _("the geometric mean"), _("That is another kind of mean.")),
    (
        "quadratic_mean",
        "sqrt((P ** 2 + R ** 2) / 2)",
        _("the quadratic mean"),
        _("That is another kind of mean."),
    ),
    (
        "minimum",
        "min(P, R)",
        _("the smaller of precision and recall"),
        _("It ignores the larger one."),
    ),
    (
        "maximum",
        "max(P, R)",
        _("the larger of precision and recall"),
        _("It ignores the smaller one."),
    ),
    (
        "arithmetic_mean",
        "P + R / 2",
        _("an arithmetic mean without its brackets"),
        _("Even with brackets, a high value could make up for a low one."),
    ),
    *(
        (
            "all_pairs",
            f"((TP + FN) * (TP + FP) + (TN + FP) * (TN + FN)) / {divisor}",
            _("the matches among all pairs"),
            _("It compares each truth with every prediction, not only with its own."),
        )
        for divisor in ("N", "N ** 2")
    ),
    (
        "compares_totals",
        "1 - abs(FP - FN) / N",
        _("how alike the two totals are"),
        _("It does not compare case by case, so opposite mistakes cancel."),
    ),
    *(
        (
            "errors_cancel",
            f"1 - ({difference}) / N",
            _("1 minus the mean difference"),
            _("Opposite mistakes cancel."),
        )
        for difference in ("FN - FP", "FP - FN")
    ),
]


def pieces(y_true: Any, y_pred: Any) -> Variables:
    tn, fp, fn, tp = map(float, np.bincount(2 * y_true + y_pred, minlength=4))
    precision = tp / (tp + fp) if tp + fp else np.nan
    recall = tp / (tp + fn) if tp + fn else np.nan
    counts = {"TP": tp, "FP": fp, "FN": fn, "TN": tn}
    return counts | {"N": tp + fp + fn + tn, "P": precision, "R": recall}


def causes(search: Search, *, explain_counts: bool) -> Iterator[Cause]:
    for cause in _formulas(search):
        yield _in_words(cause) if explain_counts else with_legend(cause, MEANINGS)


def _in_words(cause: Cause) -> Cause:
    """The cause, with words for the names in each value called `formula` or `counts`."""
    used: list[Any] = []

    def reworded(message: Any) -> Message:
        values = dict(message.values)
        if formula := values.get("formula"):
            whole = f"({formula})" if f"({formula})" in _WORDS else formula
            # Outside its fields this template has only signs, so it needs no translation.
            values["formula"] = Message(_PIECE.sub(r"{\g<0>}", whole), _WORDS)
            used.extend(_PIECE.findall(whole))
        if counts := values.get("counts"):
            together = f"({' + '.join(map(str, counts.items))})"
            parts = [together] if together in _WORDS else counts.items
            values["counts"] = Listing([_WORDS.get(part, part) for part in parts])
            used.extend(parts)
        return Message(message.template, values)

    headline, *details = map(reworded, [cause.headline, *cause.details])
    legend = [_WORDS_LEGEND] if set(COUNTS) & set(used) else []
    return replace(cause, headline=headline, details=[*details, *legend])


def arrays_as_rates(search: Search) -> Iterator[Cause]:
    """The right formula, with the two arrays themselves in the places of P and R."""
    form, evidence = search.forms[0], search.evidence
    if not {"P", "R"} <= set(names_in(form)):
        return
    put = {
        np.asarray: _("`y_true` and `y_pred`"),
        np.sum: _("the number of 1s in `y_true` and `y_pred`"),
        np.mean: _("the share of 1s in `y_true` and `y_pred`"),
    }
    advice = _(
        "P and R are not the two arrays, nor their totals. They are two numbers, precision and "
        "recall. Work those out first, from the counts."
    )

    def agrees(trial: Trial, first: Any, last: Any, order: str) -> bool:
        rates = dict(zip(order, map(first, trial.arguments[:2]), strict=True))
        value = value_of(form, {**search.variables(trial), **rates})
        return same(trial.outcome.value, plain(last(value)))

    # The last step is never `nanmean`: that gives the Jaccard index, which has likelier causes.
    for first, last, order in product(put, put, ("PR", "RP")):
        if all(agrees(t, first, last, order) for t in chain(evidence.trials, evidence.fresh)):
            says = _("Your function puts {values} in the places of P and R.", values=put[first])
            yield code_slip("arrays_as_rates", says, advice)


def _formulas(search: Search) -> Iterator[Cause]:
    yield from _unpacked_wrongly(search)
    yield from search.named(NAMED)
    yield from search.missing_brackets()
    yield from _unbracketed_rates(search)
    yield from _blends(search)
    yield from search.wrong_signs()
    yield from _ratio(search)
    yield from _wrong_ingredient(search)
    yield from search.near_misses((*COUNTS, "N"), ("P", "R"))


def _unpacked_wrongly(search: Search) -> Iterator[Cause]:
    """The right formula, with the names given to a flattened matrix in another order."""
    code = getattr(search.evidence.answer, "__code__", None)
    if code is None or not {"ravel", "flatten"} & set(code.co_names):
        return
    names = [name for name in code.co_varnames if name.upper() in COUNTS]
    really = dict(zip(map(str.upper, names), ("TN", "FP", "FN", "TP"), strict=False))
    in_counts = substitute(search.forms[0], P="(TP / (TP + FP))", R="(TP / (TP + FN))")
    if len(names) == 4 and search.matches(substitute(in_counts, **really)):
        says = _(
            "Your formula is right, but the counts are not in the order `{names}`.",
            names=", ".join(names),
        )
        why = _("The matrix has the truth in its rows and 0 first, so they come as TN, FP, FN, TP.")
        yield code_slip("ravel_order", says, why)


def _wrong_ingredient(search: Search) -> Iterator[Cause]:
    """The right formula, made from a wrong precision or recall."""
    ratios = [f"{a} / ({a} + {b})" for a, b in permutations(COUNTS, 2)]
    ratios += ["(TP + TN) / N", "TP / N", "TP / FP", "TP / FN"]
    rates = [("P", "wrong_precision"), ("R", "wrong_recall")]
    for form, (letter, mistake), ratio in product(search.forms, rates, ratios):
        if letter in names_in(form) and search.matches(substitute(form, **{letter: f"({ratio})"})):
            says = _(
                "Your result is what the right formula gives with `{formula}` in place of {rate}.",
                formula=ratio,
                rate=_WORDS[letter],
            )
            yield Cause(mistake, says)


def _unbracketed_rates(search: Search) -> Iterator[Cause]:
    """Precision or recall without its brackets, in a formula with or without its own."""
    rates = product(("P", "(TP / TP + FP)"), ("R", "(TP / TP + FN)"))
    for (p, r), form in product(list(rates)[1:], search.forms):
        for blend in (form, *without_brackets(form)) if "R" in names_in(form) else ():
            if search.matches(formula := substitute(blend, P=p, R=r)):
                yield brackets_missing_in(formula)


def _blends(search: Search) -> Iterator[Cause]:
    """Other ways to blend precision and recall, where the right formula has no further argument."""
    if search.extras or not {"P", "R"} <= set(names_in(search.forms[0])):
        return
    if search.matches("P * R / P + R"):
        yield brackets_missing_in("P * R / P + R")
    parts = ["(P * R)", "(P + R)", "(P - R)", "(R - P)", "P", "R", "(1 / P + 1 / R)", "1"]
    parts += ["(P + R + 1)", "(P * R) ** 2", "(P ** 2 + R ** 2)"]
    factors = ["2 * ", "", "0.5 * ", "4 * "]
    formulas = (
        f"{factor}{top} / {bottom}".replace(" * 1 /", " /").removesuffix(" / 1")
        for (top, bottom), factor in product(permutations(parts, 2), factors)
    )
    for formula in sorted(formulas, key=lambda formula: ("1 / P" in formula, len(formula))):
        if search.matches(formula):
            advice = _("That is not the right way to combine precision and recall.")
            yield computes("wrong_blend", formula, advice)


def count_rows(search: Search, trials: Sequence[Trial]) -> Any:
    return np.array([[*(search.variables(t)[name] for name in COUNTS), 1] for t in trials])


def fit_ratio(rows: Any, values: Sequence[Any]) -> Ratio | None:
    """Small whole weights with (top · row) / (bottom · row) = value on every row, if any.

    The condition is linear in the weights, top · row − value × bottom · row = 0, so one
    singular value decomposition searches all ratios of weighted sums at once.
    """
    if len(values) < 14 or not all(isinstance(value, float) for value in values):
        return None
    system = np.hstack([rows, -np.clip(values, -1e9, 1e9)[:, None] * rows])
    weights = np.linalg.svd(system / np.linalg.norm(system, axis=1, keepdims=True))[2][-1]
    weights /= np.abs(weights[np.abs(weights) > 1e-4]).min()
    for multiple in (1, 2, 3, 4, 5):
        whole = np.round(weights * multiple)
        if np.abs(whole - weights * multiple).max() < 0.02 and whole[5:].any():
            # Prefer TN / (1 - TP) to -TN / (TP - 1), but never divide by what is always negative.
            leading = whole[:5].sum() if whole[5:].min() < 0 < whole[5:].max() else whole[5:].sum()
            signed = [int(weight) for weight in whole * (-1 if leading < 0 else 1)]
            return tuple(signed[:5]), tuple(signed[5:])
    return None


def as_sum(weights: Weights) -> str:
    terms = list(zip(weights, (*COUNTS, ""), strict=True))
    if len(set(weights[:4])) == 1:
        terms = [(weights[0], "N"), terms[4]]
    text = ""
    for weight, name in sorted(terms, key=lambda term: term[0] < 0):
        if weight:
            factor = [] if abs(weight) == 1 and name else [f"{abs(weight):g}"]
            text += (" - " if weight < 0 else " + ") + " * ".join(filter(None, [*factor, name]))
    return text.removeprefix(" + ").replace(" - ", "-", text.startswith(" - ")) or "0"


def _bracketed(weights: Weights) -> str:
    return f"({text})" if " " in (text := as_sum(weights)) else text


def _ratio(search: Search) -> Iterator[Cause]:
    trials = search.evidence.telling
    # Small inputs come last, and are left out if need be: a guard for 0/0 may have changed them.
    for count in (len(trials), 18):
        rows = count_rows(search, trials[:count])
        found = fit_ratio(rows, [trial.outcome.value for trial in trials[:count]])
        if not found or max(map(abs, (*found[0][:4], *found[1][:4]))) > 20:
            continue
        right = fit_ratio(rows, [trial.expected for trial in trials[:count]])
        if right and sum(right[0][:4]) > 0:
            # Where the counts are the right ones, show them so: not 10 * TP / (10 * TP + 1).
            factor = sum(found[0][:4]) / sum(right[0][:4])
            if factor > 1 and np.allclose(np.array(found)[:, :4], factor * np.array(right)[:, :4]):
                found = tuple(w / factor for w in found[0]), tuple(w / factor for w in found[1])
        top, bottom = found
        formula = (
            as_sum(top) if as_sum(bottom) == "1" else f"{_bracketed(top)} / {_bracketed(bottom)}"
        )
        if search.matches(formula):
            mistake, remarks = _compare(found, right) if right else ("wrong_counts", [])
            ingredient = next(_wrong_ingredient(search), None)
            if ingredient and "(" in ingredient.headline.values["formula"]:
                mistake, remarks = str(ingredient.id), [ingredient.headline]
            yield computes(mistake, formula, *remarks)


def _compare(given: Ratio, right: Ratio) -> tuple[str, list[Message]]:
    top, bottom = given
    if as_sum(bottom) == "1" and as_sum(right[1]) != "1":
        return "not_divided", [_("That is a count, not a share.")]
    if not any(bottom[:4]) and top == right[0]:
        return "fixed_size", [arithmetic.fixed_size(bottom[4])]
    if given == right[::-1]:
        return "upside_down", [_("The fraction is upside down.")]
    if (top[:4], bottom[:4]) == (right[0][:4], right[1][:4]):
        says = _("The counts are the right ones, but a fixed number is added or taken away.")
        return "off_by_one", [says]
    above, below = map(_faults, (_("The numerator"), _("The denominator")), given, right)
    if not below:
        return "wrong_numerator", [_("The denominator is right."), *above]
    if not above:
        return "wrong_denominator", [_("The numerator is right."), *below]
    return "wrong_counts", above + below


def weight_fault(mine: float, wanted: float) -> Message | None:
    """What is wrong with this weight of some cases in a total."""
    if np.isclose(mine, wanted, rtol=1e-3):
        return None
    if not mine:
        return _("{part} leaves out {counts}.")
    if mine < 0 <= wanted:
        return _("{part} subtracts {counts}.")
    if not wanted:
        return _("{part} should not count {counts}.")
    if mine > wanted:
        return _("{part} gives {counts} too much weight.")
    return _("{part} gives {counts} too little weight.")


def _faults(part: Message, given: Weights, right: Weights) -> list[Message]:
    """The first two ways in which a weighted sum differs from the right one."""
    faults: dict[Message, list[object]] = {}
    for name, mine, wanted in zip((*COUNTS, _("a fixed number")), given, right, strict=True):
        if says := weight_fault(mine, wanted):
            faults.setdefault(says, []).append(name)
    first_two = list(faults.items())[:2]
    return [replace(s, values={"part": part, "counts": Listing(names)}) for s, names in first_two]
