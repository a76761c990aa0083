"""Infer what each of the four returned numbers counts."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from course_lib.messages import _, counted
from course_tools.tutor.diagnosis.count_formulas import COUNTS, as_sum, count_rows
from course_tools.tutor.diagnosis.evidence import Cause, code_slip
from course_tools.tutor.diagnosis.formulas import Search, names_in, substitute

# What stands in the places of TP, FP, FN and TN.
_MIX_UPS = {
    "TP FN FP TN": (
        "fp_fn_swapped",
        _("FP and FN are swapped."),
        _("The second letter says what was predicted."),
    ),
    "TN FP FN TP": (
        "ravel_order",
        _("TP and TN are swapped."),
        _("TN, FP, FN, TP is the order of scikit-learn's `ravel()`."),
    ),
    "TN FN FP TP": (
        "labels_swapped",
        _("Your function treats 0 as the positive label."),
        _("Here 1 is positive."),
    ),
}


def causes(search: Search) -> Iterator[Cause]:
    form, values = search.forms[0], [trial.outcome.value for trial in search.evidence.telling]
    order = names_in(form)
    if len(values) < 10:
        return
    if len(values[0]) != len(order):
        says = counted(
            "Your function returns {count} value.",
            "Your function returns {count} values.",
            count=len(values[0]),
        )
        should = _("It should return `{names}`.", names=form.lower())
        yield code_slip("wrong_length", says, should)
    if search.matches(substitute(form, **{name: f"{name} / N" for name in COUNTS})):
        yield code_slip("shares", _("Your function returns shares, not counts."))
    if not all(len(v) == len(order) and all(isinstance(x, float) for x in v) for v in values):
        return
    fitted = np.linalg.lstsq(count_rows(search, search.evidence.telling), np.array(values))[0].T
    weights = [tuple(round(weight) for weight in row) for row in fitted]
    places = dict(zip(order, map(as_sum, weights), strict=True))
    formula = f"({', '.join(places.values())})"
    if not search.matches(formula):
        return
    returns = _("It returns `{formula}`, and should return `{right}`.", formula=formula, right=form)
    wrong = [name for name in order if places[name] != name]
    if mix_up := _MIX_UPS.get(" ".join(places.get(name, "") for name in COUNTS)):
        yield Cause(*mix_up[:2], [mix_up[2], returns])
    if sorted(places.values()) == sorted(order):
        if len(wrong) == 2:
            says = _("{one} and {other} are swapped.", one=wrong[1], other=wrong[0])
            yield Cause(f"{wrong[1]}_{wrong[0]}_swapped".lower(), says, [returns])
        yield Cause("wrong_order", _("The counts are in another order."), [returns])
    counts = _("In the place of {name}, your function counts `{formula}`.")
    first, *rest = (replace(counts, values={"name": n, "formula": places[n]}) for n in wrong)
    yield Cause(f"wrong_{'_'.join(wrong).lower()}", first, rest)
