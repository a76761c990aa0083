"""Name the metric that a function computes for classes, for groups or at a threshold."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from course_lib.messages import _
from course_tools.tutor.diagnosis.count_formulas import MEANINGS, NAMED, pieces
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial
from course_tools.tutor.diagnosis.formulas import Variables, names_in, value_of, with_legend
from course_tools.tutor.running.values import same

# Each way to make two-class problems of the arguments, as pairs of a truth and a prediction.
Split = Callable[..., list[tuple[Any, Any]]]

_ONE: list[Split] = [
    lambda t, p: [(t == 1, p == 1)],
    lambda t, p, label: [(t == label, p == label)],
    lambda t, scores, threshold: [(t == 1, scores >= threshold)],
    lambda t, p, groups, name: [(t[groups == name] == 1, p[groups == name] == 1)],
]
_EACH: list[Split] = [
    lambda t, p: [(t == each, p == each) for each in np.unique(t)],
    lambda t, p: [(t == each, p == each) for each in np.union1d(t, p)],
    lambda t, p, groups: [(t[groups == g] == 1, p[groups == g] == 1) for g in np.unique(groups)],
]
# Ways to make one number of the values v, which come from n positive cases each.
_SUMMARIES = {
    "mean(v)": _("It then takes the mean."),
    "min(v)": _("It then takes the lowest."),
    "max(v)": _("It then takes the highest."),
    "sum(v)": _("It then adds up the results."),
    "sum(v * n) / sum(n)": _("It then takes a weighted mean."),
}


def causes(evidence: Evidence) -> Iterator[Cause]:
    if np.asarray(evidence.longest.arguments[0]).dtype.kind != "i":
        return  # The truth holds no labels.

    @cache
    def counts(split: Split, trial: Trial) -> list[Variables]:
        try:
            return [pieces(*pair) for pair in split(*trial.arguments)]
        except (TypeError, ValueError, IndexError):
            return []  # These arguments are of another kind.

    def value(split: Split, summary: str, formula: str, undefined: float, trial: Trial) -> Any:
        rows = [(value_of(formula, c), c["TP"] + c["FN"]) for c in counts(split, trial)]
        v, n = np.nan_to_num(np.reshape(rows, (-1, 2)).T, nan=undefined)
        return value_of(summary, {"v": v[np.isfinite(v)], "n": n[np.isfinite(v)]})

    def gives_right_results(split: Split, summary: str, formula: str) -> bool:
        values = (value(split, summary, formula, np.nan, trial) for trial in evidence.fresh)
        return all(map(same, values, (trial.expected for trial in evidence.fresh)))

    # A split fits the exercise if some metric gives the right results with it. Where one class is
    # asked for, a summary of all the classes is a likely slip too.
    splits = [(split, ["mean(v)"]) for split in _ONE] + [(split, _SUMMARIES) for split in _EACH]
    some_fits = False
    for split, summaries in splits:
        ways = list(product(summaries, NAMED)) if counts(split, evidence.longest) else []
        if any(gives_right_results(split, summary, row[1]) for summary, row in ways):
            some_fits = True
        elif not (some_fits and split in _EACH):
            continue
        # A class or group whose value is undefined is left out, or else counts as 0.
        for undefined, (summary, (mistake, formula, name, meaning)) in product((np.nan, 0), ways):
            # Weighted recall is accuracy, which is far more likely to be what was written.
            if mistake in ("recall", "miss_rate") and "n" in names_in(summary):
                continue
            if evidence.matches(partial(value, split, summary, formula, undefined)):
                says, details = _("Your function computes {name}, `{formula}`."), [meaning]
                if split in _EACH:
                    says = _("For each class or group, your function computes {name}, `{formula}`.")
                    details.append(_SUMMARIES[summary])
                says = replace(says, values={"name": name, "formula": formula})
                yield with_legend(Cause(mistake, says, details), MEANINGS)
