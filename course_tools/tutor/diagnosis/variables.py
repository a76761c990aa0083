"""Look at the learner's own variables. One called `fn` that does not hold FN shows the place."""

import re
from collections.abc import Iterator

import numpy as np

from course_lib.messages import _
from course_tools.tutor.diagnosis.count_formulas import COUNTS, as_sum, count_rows
from course_tools.tutor.diagnosis.evidence import Cause
from course_tools.tutor.diagnosis.formulas import Search, names_in, substitute, value_of
from course_tools.tutor.running.values import same

# A quantity, the names that learners give it, and the words for it.
_NAMES = {
    "TP": (r"tp|true_?pos(itives?)?", _("the number of true positives")),
    "FP": (r"fp|false_?pos(itives?)?", _("the number of false positives")),
    "FN": (r"fn|false_?neg(atives?)?", _("the number of false negatives")),
    "TN": (r"tn|true_?neg(atives?)?", _("the number of true negatives")),
    "P": (r"prec(ision)?", _("precision")),
    "R": (r"rec(all)?", _("recall")),
    "R2": (r"r2|r_?squared", _("plain R²")),
    "SSE": (r"sse|rss|ss_?res", _("the sum of the squared errors")),
    "SST": (r"sst|tss|ss_?tot(al)?", _("the sum of squares of the truth around its mean")),
}


def wrong_variables(search: Search) -> Iterator[Cause]:
    """A cause for each variable that the formula needs, and that belies its name."""
    trials = [*search.evidence.trials, *search.evidence.fresh]
    trials = [trial for trial in trials if trial.size > 12 and not trial.divides_by_zero]
    if len(trials) < 10:
        return
    form, own_names = search.forms[0], trials[-1].outcome.variables
    known = search.variables(trials[0])
    needed = names_in(f"{form} {substitute(form, P='TP FP', R='TP FN')}")
    for quantity, (pattern, words) in _NAMES.items():
        for name in own_names if quantity in needed else ():
            held = [trial.outcome.variables.get(name) for trial in trials]
            if not re.fullmatch(pattern, name.lower()) or None in held:
                continue
            if quantity == "R2" and held == [trial.outcome.value for trial in trials]:
                continue  # The name is used again, for the adjusted value.

            def holds(formula: str, held: list[float | None] = held) -> bool:
                right = (value_of(formula, search.variables(trial)) for trial in trials)
                return all(same(a, b) or np.isnan(b) for a, b in zip(held, right, strict=True))

            # Shares in place of counts, and means in place of sums, are other right routes.
            scales = (" / n", " / (n - 1)") if "SSE" in known else (" / N", " * 100")
            if any(holds(quantity + scale) for scale in ("", *scales)):
                continue
            says = _("Your variable `{name}` does not hold {quantity}.", name=name, quantity=words)
            details = []
            if len(set(held)) == 1:
                details = [_("It is always {number:g}.", number=held[0])]
            elif quantity in COUNTS and np.isfinite(values := np.array(held)).all():
                weights = np.linalg.lstsq(count_rows(search, trials), values)[0]
                if holds(formula := as_sum(tuple(round(weight) for weight in weights))):
                    details = [_("It counts `{formula}`.", formula=formula)]
            yield Cause("wrong_quantity", says, details)
