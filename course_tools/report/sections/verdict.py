"""The page's one verdict. With one for each metric, some would name a winner by luck."""

import math
from typing import Literal, NamedTuple

from course_lib.messages import Listing, Message, _
from course_tools.report import intervals
from course_tools.report.input.cases import Cases
from course_tools.report.input.spreadsheet import refuse
from course_tools.report.intervals import Estimate
from course_tools.report.sections import measures
from course_tools.report.sections.measures import NAMES, Measure, written
from course_tools.report.wording import Text

Finding = Literal["better", "worse", "unclear", "none"]

_HEADLINES: dict[Finding, Message] = {
    "better": _("The model is better than {rival}."),
    "worse": _("The model is worse than {rival}."),
    "unclear": _("These cases show no clear difference between the model and {rival}."),
    "none": _("There is no verdict."),
}
# Without `decide_by`, the first that has a value decides. None depends on which class is positive.
_REASONS = {
    "cost": _("The cost decides, because the mistakes were given prices."),
    "mae": _("MAE decides, because a few large errors sway it less than RMSE or R²."),
    "balanced_accuracy": _("Balanced accuracy decides, because it counts every class equally."),
    "accuracy": _("Accuracy decides, because balanced accuracy has no value here."),
    "roc_auc": _("ROC AUC decides, because it judges scores without a threshold."),
    "brier": _("The Brier score decides, because only the probabilities can be compared."),
}
_MEDIAN_OR_MEAN = _(
    "MAE and RMSE point different ways here. MAE favours predictions of the median, and RMSE "
    "those of the mean. If you need the mean, as for a total, give `decide_by='rmse'`."
)
_NEEDS_DECISIONS = _(
    "The cost decides, but scores have no cost until a threshold turns them into decisions."
)


class Verdict(NamedTuple):
    outcome: Finding
    metric: str
    lead: Estimate  # the model minus its rival
    rival: Message
    evidence: list[Message]
    grounds: list[Message]  # why this metric, and what its interval assumes

    @property
    def headline(self) -> Message:
        return Message(_HEADLINES[self.outcome].template, {"rival": self.rival})


def decide(cases: Cases, lines: dict[str, Measure], decide_by: str | None) -> Verdict:
    """Against the second model, or else the baseline."""
    rival = _("the second model") if cases.other else _("the baseline")
    ids = _candidates(cases, decide_by)
    if not ids:
        return Verdict("none", "cost", Estimate(math.nan), rival, [_NEEDS_DECISIONS], [])
    leads = ((id, lead_in(id, cases)) for id in ids)
    defined = ((id, lead) for id, lead in leads if not math.isnan(lead.value))
    id, lead = next(defined, None) or (ids[0], lead_in(ids[0], cases))

    line = lines[id]
    named = rival if cases.other else _("{value} ({note})", value=rival, note=line.baseline_rule)
    both = _(
        "{metric} is {ours} for the model, and {theirs} for {rival}.",
        metric=NAMES[id],
        ours=written(id, line.estimate.value),
        theirs=written(id, _of_rival(id, cases, lines)),
        rival=named,
    )
    evidence = [both, *(measures.direction(id) or [_("Higher is better.")])]
    chosen = _("{metric} decides, because the author of this report chose it.", metric=NAMES[id])
    grounds = [chosen if decide_by else _REASONS[id]]
    if id == "mae":
        in_rmse = lines["rmse"].estimate.value - _of_rival("rmse", cases, lines)
        grounds += [_MEDIAN_OR_MEAN] * (lead.value * in_rmse < 0)
    if (side := lead.lies(0)) is None:
        if why := lead.why_undefined or lead.why_no_interval:
            evidence += [_("The difference has no interval, because {reason}.", reason=why)]
        return Verdict("none", id, lead, rival, evidence, grounds)

    gap: dict[str, Text] = {"gap": written(id, lead.value), "range": measures.ends(id, lead)}
    evidence += [_("The difference is {gap}, with a 95% interval of {range}.", **gap)]
    is_ahead = (side == "below") == (id in intervals.LOWER_IS_BETTER)
    outcome: Finding = "unclear" if side == "around" else "better" if is_ahead else "worse"
    if outcome == "unclear":
        evidence += [_("The interval includes 0, but that does not show that the two are equal.")]
    return Verdict(outcome, id, lead, rival, evidence, [*grounds, *lead.assumptions])


def lead_in(id: str, cases: Cases) -> Estimate:
    if cases.other:
        return intervals.lead(id, cases.rows, cases.model, cases.other, cases.costs)
    return intervals.lead_over_baseline(id, cases.rows, cases.model, cases.costs)


def _of_rival(id: str, cases: Cases, lines: dict[str, Measure]) -> float:
    if cases.other:
        return intervals.estimate(id, cases.rows, cases.other, cases.costs).value
    return lines[id].baseline


def _candidates(cases: Cases, decide_by: str | None) -> list[str]:
    possible = measures.comparable(cases)
    if cases.costs:
        if decide_by not in (None, "cost"):
            refuse(_("With costs, the cost decides. Leave out `decide_by=`, or the two costs."))
        return ["cost"] * ("cost" in possible)
    if decide_by is None:
        first = ["roc_auc"] * (cases.decisions_from == "default")
        return [id for id in (*first, *_REASONS) if id in possible]
    if decide_by not in possible:
        names = Listing([f"`{id!r}`" for id in possible], "or")
        found = _("This report cannot decide by {given!r}.", given=decide_by)
        refuse(found, _("With these columns, `decide_by=` takes {names}.", names=names))
    return [decide_by]
