"""Practice for choosing a metric. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.exercise import with_givens
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

METRICS = {
    "recall": _("Recall, with a floor on precision"),
    "precision": _("Precision, with a floor on recall"),
    "accuracy": _("Accuracy, with the confusion matrix"),
    "order": _("Average precision, with its curve"),
    "auc": _("ROC AUC, with the ROC curve"),
    "log_loss": _("Log loss, with a reliability diagram"),
    "mae": _("MAE, with a residual plot"),
    "rmse": _("RMSE, with a residual plot"),
}
WHY_NOT = {
    "recall": _("Recall is for a yes or no where a miss is the costly mistake."),
    "precision": _("Precision is for a yes or no where a false alarm is the costly mistake."),
    "accuracy": _("Accuracy is for labels where every mistake costs the same."),
    "order": _("Average precision judges only an order, and changes with the share of positives."),
    "auc": _("ROC AUC judges only the order of the scores."),
    "log_loss": _("Log loss is for people who act on a stated probability."),
    "mae": _("MAE is for amounts where each unit of error costs the same."),
    "rmse": _("RMSE is for amounts where large errors cost far more."),
}
# For each right metric: a story, its tempting wrong metrics, and the id of that kind of mistake.
DECISIONS = {
    "recall": (
        _(
            "A model flags leaks in {cases:,} gas pipes. A missed leak is dangerous, and a false "
            "alarm means one short visit. Nobody can give exact costs."
        ),
        ["precision", "accuracy", "log_loss"],
        "airline_metric",
    ),
    "precision": (
        _(
            "A model flags copied work in {cases:,} essays. A flagged student fails the course, "
            "and a missed copy does little harm. Nobody can give exact costs."
        ),
        ["recall", "accuracy", "auc"],
        "airline_metric",
    ),
    "accuracy": (
        _(
            "A model sorts {cases:,} letters into five boxes. Each letter in a wrong box takes "
            "the same time to move, whichever box it is in."
        ),
        ["mae", "rmse", "precision"],
        "airline_metric",
    ),
    "order": (
        _(
            "A model sorts {cases:,} chemicals, and very few of them are useful. Chemists "
            "test them from the top, and do not know yet where they will stop. They never see the "
            "scores."
        ),
        ["recall", "log_loss", "mae"],
        "needs_order",
    ),
    "auc": (
        _(
            "One model sorts {cases:,} loans by risk in each of two banks. Bad loans are far more "
            "common in one bank. You want to compare how well it separates bad from good loans in "
            "each."
        ),
        ["order", "accuracy", "precision"],
        "needs_order",
    ),
    "log_loss": (
        _(
            "A model states the chance that each of {cases:,} hotel guests will cancel. The hotel "
            "adds up these chances to plan its rooms. No guest is flagged."
        ),
        ["auc", "order", "recall"],
        "insurer_metric",
    ),
    "mae": (
        _(
            "A model predicts the minutes that each of {cases:,} deliveries will take. The firm "
            "pays the same fine for each minute of error, early or late."
        ),
        ["rmse", "order", "log_loss"],
        "power_company_metric",
    ),
    "rmse": (
        _(
            "A model predicts the water level of a canal on {cases:,} days. Small errors cost "
            "almost nothing. One large error, in either direction, is very expensive."
        ),
        ["mae", "auc", "accuracy"],
        "power_company_metric",
    ),
}


def decision(rng: Random) -> Givens:
    return {"metric": rng.choice(list(DECISIONS)), "cases": rng.randrange(500, 5000, 100)}


@drawn(decision)
def s12_which_metric(metric: str, cases: int) -> Choice:
    story, others, mistake = DECISIONS[metric]
    reasons = {
        "order": _(
            "People use only the order, they start from the top, and positives are rare. Average "
            "precision judges that order, with no threshold."
        ),
        "auc": _(
            "ROC AUC is the chance that a bad loan scores above a good one. That does not depend "
            "on how many there are of each."
        ),
    }
    return Choice(
        setting=story,
        prompt=_("Which metric do you put first?"),
        right=METRICS[metric],
        slips=[
            Slip(mistake, WHY_NOT[other], METRICS[other], _("That does not fit this task."))
            for other in others
        ],
        hints=[
            _("How is the answer used: as a yes or no, an order, a probability or an amount?"),
            _(
                "Several metrics may fit that use. What does the story say about the costs, or "
                "about the share of positives?"
            ),
        ],
        explanation=reasons.get(metric)
        or _("{rule} This task is of that kind.", rule=WHY_NOT[metric]),
    )


TASKS = {
    "bottles": _("A model flags cracked bottles in a factory."),
    "payments": _("A model flags card payments as fraud."),
    "trees": _("A model flags ill trees in photos of a forest."),
}


def priced_counts(rng: Random) -> Givens:
    cost_fp, cost_fn = rng.sample([1, 2, 3, 5, 10], 2)
    tp, fp, fn = rng.randint(8, 40), rng.randint(3, 20), rng.randint(2, 12)
    counts = [tp, fp, fn, rng.choice([100, 200]) - tp - fp - fn]
    return {
        "task": rng.choice(list(TASKS)),
        "counts": counts,
        "cost_fp": cost_fp,
        "cost_fn": cost_fn,
    }


@drawn(priced_counts)
def s12_cost_and_baseline(task: str, counts: list[int], cost_fp: int, cost_fn: int) -> Value:
    tp, fp, fn, tn = counts
    n, total = sum(counts), cost_fp * fp + cost_fn * fn
    flag_all, flag_none = cost_fp * (fp + tn) / n, cost_fn * (tp + fn) / n
    model, baseline = total / n, min(flag_all, flag_none)
    return Value(
        setting=TASKS[task],
        prompt=_(
            "A false alarm costs {cost_fp}, and a miss costs {cost_fn}.\n\n| TP | FP | FN | TN "
            "|\n|---|---|---|---|\n| {cells} |\n\nWhat is the model's mean cost for each case? "
            "And what is the mean cost of the baseline: the cheaper of flagging every case and "
            "flagging none? Give divisions, or at least two decimals.",
            cells=row(counts),
        ),
        answer=(model, baseline),
        parts=["model_cost", "baseline_cost"],
        decimals=2,
        slips=[
            Slip(
                "costs_swapped",
                _("The model's two kinds of mistake are charged each other's price."),
                ((cost_fn * fp + cost_fp * fn) / n, baseline),
                _("A false alarm is FP, and a miss is FN."),
            ),
            Slip("not_divided", _("These are total costs, not means."), (total, baseline * n)),
            Slip(
                "divides_by_mistakes",
                _("This divides the model's total cost by the number of mistakes."),
                (total / (fp + fn), baseline),
                _("The right decisions are cases too, and they cost 0."),
            ),
            Slip(
                "no_prices",
                _("This counts the model's mistakes without prices."),
                ((fp + fn) / n, baseline),
            ),
            Slip(
                "costlier_rule",
                _("Your baseline is the rule that costs more."),
                (model, max(flag_all, flag_none)),
            ),
        ],
        hints=[
            _("Multiply FP and FN by their prices, and add. Divide by the number of all cases."),
            _(
                "Flagging every case makes each negative case a false alarm. Flagging none makes "
                "each positive case a miss."
            ),
        ],
        explanation=_(
            "There are {n} cases. The model costs ({fp} × {cost_fp} + {fn} × {cost_fn}) / {n} = "
            "{model:g}. Flagging every case costs {negatives} × {cost_fp} / {n} = {flag_all:g}. "
            "Flagging none costs {positives} × {cost_fn} / {n} = {flag_none:g}. The baseline is "
            "the cheaper rule: {baseline:g}.",
            n=n,
            fp=fp,
            fn=fn,
            model=model,
            negatives=fp + tn,
            positives=tp + fn,
            flag_all=flag_all,
            flag_none=flag_none,
            baseline=baseline,
        ),
    )


THRESHOLDS = [0.1, 0.2, 0.3, 0.4, 0.5]


def cost_curves(rng: Random) -> Givens:
    bottom, low = rng.randint(1, 3), rng.randint(15, 50)
    hundredths = [low + 5 * abs(place - bottom) + rng.randint(0, 3) for place in range(5)]
    return {
        "task": rng.choice(list(TASKS)),
        "validation": [cost / 100 for cost in hundredths],
        "test": [(cost + rng.randint(-5, 8)) / 100 for cost in hundredths],
    }


@drawn(cost_curves)
def s12_cost_to_report(task: str, validation: list[float], test: list[float]) -> Value:
    def picture() -> "Picture":
        import pandas as pd

        from course_lib import plots

        names = [say("threshold {value}", value=each) for each in THRESHOLDS]
        table = pd.DataFrame({say("validation data"): validation, say("test data"): test}, names)
        return plots.bars(
            table, limit=max(validation + test), title=say("Mean cost at five thresholds")
        )

    insist(test.count(min(test)) == 1)
    chosen = validation.index(min(validation))
    return Value(
        picture=picture,
        setting=TASKS[task],
        prompt=_(
            "A colleague computed all the costs in the picture. Choose the threshold in the fair "
            "way. Which mean cost do you then report?"
        ),
        answer=test[chosen],
        slips=[
            Slip(
                "tunes_on_test_data",
                _("This lets the test data choose the threshold, and then judge it too."),
                min(test),
            ),
            Slip(
                "reports_validation_cost",
                _("This lets the validation data choose the threshold, and then judge it too."),
                min(validation),
            ),
            Slip(
                "sets_swapped",
                _("This chooses on the test data, and reports on the validation data."),
                validation[test.index(min(test))],
            ),
            Slip(
                "costliest_threshold",
                _("This belongs to the most expensive threshold on the validation data."),
                test[validation.index(max(validation))],
                _("For a cost, lower is better."),
            ),
        ],
        hints=[
            _(
                "There are two steps: choose, and report. Data that made a choice cannot also "
                "judge it."
            ),
            _(
                "Find the cheapest row in the panel that is meant for choices. Then stay in that "
                "row."
            ),
        ],
        explanation=_(
            "On the validation data, the threshold {threshold} is the cheapest, at {lowest:g}. On "
            "the test data, that threshold costs {cost:g}, so report {cost:g}. Another test cost "
            "is lower, but the test data must not make the choice.",
            threshold=THRESHOLDS[chosen],
            lowest=min(validation),
            cost=test[chosen],
        ),
    )


def floor_and_scores(rng: Random) -> Givens:
    precisions = [each / 100 for each in sorted(rng.sample(range(15, 95, 6), 5))]
    recalls = [each / 100 for each in sorted(rng.sample(range(40, 100, 3), 5), reverse=True)]
    floor = rng.randint(3, 7) / 10
    return {
        "task": rng.choice(list(TASKS)),
        "floor": floor,
        "thresholds": [each / 20 for each in sorted(rng.sample(range(1, 19), 5))],
        "precisions": precisions,
        "recalls": recalls,
    }


@drawn(floor_and_scores)
def s12_with_a_floor(
    task: str, floor: float, thresholds: list[float], precisions: list[float], recalls: list[float]
) -> Value:
    first = sum(precision < floor for precision in precisions)
    insist(1 <= first <= 3)
    return Value(
        setting=TASKS[task],
        prompt=_(
            "A miss is the costly mistake, and the users need a precision of at least {floor}. "
            "These scores are from the validation data.\n\n| Threshold | {top} "
            "|\n|---|---|---|---|---|---|\n| Precision | {middle} |\n| Recall | {bottom} "
            "|\n\nWhich threshold do you choose?",
            top=row(thresholds),
            middle=row(precisions),
            bottom=row(recalls),
        ),
        answer=thresholds[first],
        slips=[
            Slip("below_floor", _("This threshold's precision is below the floor."), threshold)
            if place < first
            else Slip(
                "needless_misses",
                _("This threshold reaches the floor, but another one does so with fewer misses."),
                threshold,
            )
            for place, threshold in enumerate(thresholds)
            if place != first
        ],
        hints=[
            _("First remove the thresholds that the users cannot accept."),
            _("Of those that remain, which makes the costly mistake least often?"),
        ],
        explanation=_(
            "The thresholds from {threshold} upwards have a precision of at least {floor}. Among "
            "them, {threshold} has the highest recall, {recall:g}, so it has the fewest misses.",
            threshold=thresholds[first],
            recall=recalls[first],
        ),
    )


SOUND = {
    "metric": _("We chose mean cost as our metric before we saw any result."),
    "threshold": _("We chose the threshold on validation data."),
    "interval": _(
        "On the test data, the model costs {cost:.2f} a case (95% interval {low:.2f} to "
        "{high:.2f})."
    ),
    "baseline": _("The cheapest rule without a model costs twice as much."),
}
FLAWED = {
    "metric": _("We computed six metrics, and kept mean cost, because the model looks best on it."),
    "threshold": _("We tried many thresholds on the test data, and kept the cheapest."),
    "interval": _("On the test data, the model costs {cost:.2f} a case."),
    "baseline": _("That is a small cost, so the model is worth using."),
}
FLAWS = {
    "metric": _("The results decided which metric is reported."),
    "threshold": _("The threshold was chosen and judged on the same data."),
    "interval": _("It does not say how far chance could move the score."),
    "baseline": _("It does not say what people could do with no model."),
}
NOT_HERE = {
    "metric": ("metric_first", _("This team fixed its metric before it saw any result.")),
    "threshold": (
        "tunes_on_test_data",
        _("The validation data chose the threshold, and the test data judged it."),
    ),
    "interval": ("interval", _("The report gives an interval, which shows that.")),
    "baseline": (
        "baseline",
        _("The report compares the model with the cheapest rule that needs no model."),
    ),
}
MENDED = {
    "metric": _(
        "Among six metrics, one can often be found that looks good. Choose the metric from the "
        "decision, before you see any result."
    ),
    "threshold": _(
        "The test data chose the threshold, so {cost:.2f} tends to be too low. Choose on "
        "validation data, and use the test data once."
    ),
    "interval": _(
        "Another test set would not give exactly {cost:.2f}. The report needs an interval, to "
        "show how much the cost could differ."
    ),
    "baseline": _(
        "A cost of {cost:.2f} means nothing alone. Flagging every case, or none, may be cheaper. "
        "The report needs that baseline."
    ),
}


def written_report(rng: Random) -> Givens:
    return {
        "task": rng.choice(list(TASKS)),
        "flaw": rng.choice(list(FLAWS)),
        "cost": rng.randint(15, 45) / 100,
    }


@drawn(written_report)
def s12_flawed_report(task: str, flaw: str, cost: float) -> Choice:
    ends = {"low": cost - 0.04, "high": cost + 0.04}
    sentences = with_givens(SOUND | {flaw: FLAWED[flaw]}, ends)
    return Choice(
        setting=TASKS[task],
        prompt=_(
            "Its makers write:\n\n> {metric} {threshold} {interval} {baseline}\n\nWhat is wrong "
            "with this report?",
            **sentences,
        ),
        right=FLAWS[flaw],
        slips=[Slip(*NOT_HERE[other], FLAWS[other]) for other in FLAWS if other != flaw],
        hints=[
            _("Look at each choice that the team made. When did they make it, and on which data?"),
            _("Now look at the score. Which two things must stand beside every score?"),
        ],
        explanation=MENDED[flaw],
    )


SKILLS = [
    Skill(s12_which_metric, "choose", covers=["three_clients", "q12_order", "p12_which_metric"]),
    Skill(s12_cost_and_baseline, "compute", covers=["mean_cost", "p12_baseline", "u12_one_word"]),
    Skill(
        s12_cost_to_report,
        "read a picture",
        covers=["second_centre", "capstone_threshold", "p12_find_the_bug"],
    ),
    Skill(s12_flawed_report, "find the flaw", covers=["q12_defence", "read_a_report"]),
    Skill(s12_with_a_floor, "choose", covers=["q12_floor"]),
]
