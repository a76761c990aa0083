"""The checks and hints of problem set 05."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean

import numpy as np

from course_lib import metrics
from course_lib.messages import _, say
from course_tools.tutor.inputs import Array, scored_cases
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    Property,
    Slip,
    Value,
    drawn,
    insist,
    on_data,
    row,
)

from .exercises import TIE_IS_FLAGGED, precision_and_recall


def scores_and_promise(rng: np.random.Generator, size: int) -> tuple[Array, Array, float]:
    # These are exact in binary, so every way to compare a precision with them agrees.
    return *scored_cases(rng, size), float(rng.choice([0.5, 0.75, 0.75, 1.0]))


def curve(y_true: Array, scores: Array) -> list[tuple[float, float]]:
    """The precision and recall at each score, from the highest score down."""
    return [precision_and_recall(y_true, scores >= each) for each in np.unique(scores)[::-1]]


def best_recall(y_true: Array, scores: Array, promise: float) -> float:
    if not y_true.any():
        raise ValueError(say("Recall needs a positive case."))
    return max((r for p, r in curve(y_true, scores) if p >= promise), default=0)


def until_first_dip(y_true: Array, scores: Array, promise: float) -> float:
    best = 0.0
    for precision, recall in curve(y_true, scores):
        if precision < promise:
            break
        best = recall
    return best


def recalls_as_listed(y_true: Array, scores: Array, promise: float) -> list[float]:
    """The recall at each score that keeps the promise, in the order of the rows."""
    points = (precision_and_recall(y_true, scores >= each) for each in scores)
    return [recall for precision, recall in points if precision >= promise] or [0]


def untied(scores: Array, direction: int = 1) -> Array:
    """The scores as seen by code that takes tied cases one at a time."""
    return np.asarray(scores - direction * 1e-7 * np.arange(len(scores)))


def false_alarms(y_true: Array, scores: Array) -> int:
    return int(np.sum(scores[y_true == 0] >= scores[y_true == 1].min()))


def ap_and_goal_disagree(y_true: Array, first: Array, second: Array) -> Iterator[Need]:
    yield Need(
        "one_class", 0 < y_true.sum() < len(y_true), _("`y_true` needs at least one 1 and one 0.")
    )
    ap = [metrics.average_precision(y_true, scores) for scores in (first, second)]
    yield Need(
        "ap_not_higher",
        ap[0] > ap[1] + 1e-9,
        _("`first` must have the higher average precision."),
        _("It has {first:.3g}, and `second` {second:.3g}.", first=ap[0], second=ap[1]),
    )
    alarms = [false_alarms(y_true, scores) for scores in (first, second)]
    yield Need(
        "not_more_false_alarms",
        alarms[0] > alarms[1],
        _("To reach recall 1, `first` must need more false alarms than `second`."),
        _("It needs {first}, and `second` {second}.", first=alarms[0], second=alarms[1]),
    )


def machine_parts(rng: Random) -> Givens:
    return {
        "scores": [tenths / 10 for tenths in rng.sample(range(1, 10), 6)],
        "faulty": "".join(sorted(rng.sample("ABCDEF", rng.randint(2, 4)))),
    }


@drawn(machine_parts)
def p05_by_hand(
    scores: Sequence[float] = (0.6, 0.1, 0.9, 0.3, 0.4, 0.8), faulty: str = "ADF"
) -> Value:
    def stops(truth: list[bool]) -> list[tuple[int, int]]:
        """TP and the number flagged, at each positive case of this order."""
        return [(sum(truth[:place]), place) for place, each in enumerate(truth, 1) if each]

    by_score = sorted(zip(scores, "ABCDEF", strict=True), reverse=True)
    ranked = [part in faulty for score, part in by_score]
    count, total = len(faulty), sum(tp / flagged for tp, flagged in stops(ranked))
    insist(total < count)  # A perfect order leaves nothing to work out.
    fractions = " + ".join(f"{tp} / {flagged}" for tp, flagged in stops(ranked))
    slips = [
        Slip(
            "every_threshold",
            _("This is the mean precision at all six scores."),
            fmean(sum(ranked[:flagged]) / flagged for flagged in range(1, 7)),
            _("Stop only at the positive cases."),
        ),
        Slip("not_divided", _("This is the sum of the precisions, not their mean."), total),
        Slip("divides_by_cases", _("This divides by all the cases, not the positives."), total / 6),
        Slip(
            "flags_low_scores",
            _("This flags the low scores, not the high ones."),
            fmean(tp / flagged for tp, flagged in stops(ranked[::-1])),
        ),
    ]
    if not ranked[0]:  # Above the top score nothing is flagged, so there is no precision.
        above = fmean((tp - 1) / (flagged - 1) for tp, flagged in stops(ranked))
        slips.append(
            Slip(
                "tie_not_flagged", _("This leaves out the case on the line."), above, TIE_IS_FLAGGED
            )
        )
    return Value(
        prompt=_(
            "A camera gives six machine parts a score. The faulty parts are the positive cases.\n\n"
            "| Part | A | B | C | D | E | F |\n|---|---|---|---|---|---|---|\n"
            "| Truth | {A} | {B} | {C} | {D} | {E} | {F} |\n| Score | {scores} |\n\n"
            "What is the average precision (AP)? Give a fraction such as `1 / 3`, or at least two "
            "decimals.",
            scores=row(scores),
            **{part: _("faulty") if part in faulty else _("good") for part in "ABCDEF"},
        ),
        code=f"camera_ap = ({fractions}) / {count}",
        answer=total / count,
        decimals=2,
        slips=slips,
        hints=[
            _("Sort the parts by score, with the highest first."),
            _(
                "Put the threshold at the score of a faulty part. How many parts are flagged, and "
                "how many of those are faulty?"
            ),
            _(
                "Do that for each of the {count} faulty parts, and take the mean of the "
                "precisions.",
                count=count,
            ),
        ],
    )


def bank(rng: Random) -> Givens:
    return {
        "payments": rng.randrange(2000, 5001, 1000),
        "frauds": rng.choice([40, 50, 60, 80, 100, 120]),
        "alarm_price": rng.randint(2, 8),
        "miss_price": rng.choice([10, 12, 15, 20, 25, 30, 40, 50]),
        "precisions": sorted(rng.sample([0.1, 0.2, 0.4, 0.5, 0.6, 0.8, 1.0], 5), reverse=True),
        "recalls": [tenths / 10 for tenths in sorted(rng.sample(range(1, 11), 5))],
    }


@drawn(bank)
def p05_pay_least(
    payments: int = 2000,
    frauds: int = 50,
    alarm_price: int = 2,
    miss_price: int = 10,
    precisions: Sequence[float] = (1.0, 0.8, 0.6, 0.4, 0.2),
    recalls: Sequence[float] = (0.2, 0.4, 0.6, 0.8, 1.0),
) -> Value:
    rows = list(zip((0.9, 0.7, 0.5, 0.3, 0.1), precisions, recalls, strict=True))
    mistakes = {}
    for threshold, precision, recall in rows:
        tp = round(recall * frauds)
        insist(round(tp / precision, 6).is_integer())
        mistakes[threshold] = (round(tp / precision) - tp, frauds - tp)
    shares = {threshold: (1 - precision, 1 - recall) for threshold, precision, recall in rows}

    def by_cost(
        amounts: Mapping[float, tuple[float, float]], alarm: int, miss: int
    ) -> list[tuple[float, float]]:
        costs = [(threshold, alarm * fp + miss * fn) for threshold, (fp, fn) in amounts.items()]
        return sorted(costs, key=lambda pair: pair[1])

    (best, least), *dearer = by_cost(mistakes, alarm_price, miss_price)
    insist(least < dearer[0][1])
    fp, fn = mistakes[best]
    return Value(
        prompt=_(
            "A bank's validation data has {payments:,} payments, and {frauds} of them are frauds. "
            "A false alarm costs {alarm_price} dollars, for a phone call. A missed fraud costs "
            "{miss_price} dollars. Right decisions cost nothing.\n\n"
            "| Threshold | Precision | Recall |\n|---|---|---|\n{rows}\n\n"
            "Which of these five thresholds has the lowest total cost on this data? Give the "
            "threshold, and its total cost in dollars.",
            rows="\n".join(f"| {row(map(str, each))} |" for each in rows),
        ),
        code=f"best_threshold = {best}\ntotal_cost = {alarm_price} * {fp} + {miss_price} * {fn}",
        answer=(best, least),
        parts=["best_threshold", "total_cost"],
        slips=[
            Slip(
                "swaps_prices",
                _("This swaps the prices of a false alarm and a miss."),
                by_cost(mistakes, miss_price, alarm_price)[0],
            ),
            *(
                Slip("counts_mistakes", _("This counts the mistakes, without their prices."), pair)
                for pair in dict.fromkeys([by_cost(mistakes, 1, 1)[0], (best, fp + fn)])
            ),
            Slip(
                "prices_shares",
                _("This puts prices on 1 − precision and 1 − recall."),
                by_cost(shares, alarm_price, miss_price)[0],
                _("Turn them into counts first."),
            ),
            Slip(
                "false_alarms_of_positives",
                _("This takes the false alarms as a share of the {frauds} frauds."),
                by_cost(shares, alarm_price * frauds, miss_price * frauds)[0],
                _("Precision is a share of the flagged payments."),
            ),
            *(
                Slip(
                    "not_cheapest", _("This cost is right, but another threshold costs less."), pair
                )
                for pair in dearer
            ),
        ],
        hints=[
            _("Prices belong to mistakes, so you need FP and FN for each row."),
            _("Recall times the number of frauds is TP. The other frauds are the misses."),
            _("TP divided by the precision is the number flagged. Those that are not TP are FP."),
        ],
    )


def measured_costs(rng: Random) -> Givens:
    validation = rng.sample(range(30, 80), 3)
    return {"validation": validation, "test": [cost + rng.randint(-8, 14) for cost in validation]}


@drawn(measured_costs)
def p05_what_to_report(
    validation: Sequence[int] = (64, 41, 47), test: Sequence[int] = (70, 52, 45)
) -> Value:
    thresholds = (0.2, 0.4, 0.6)
    chosen, best_on_test = validation.index(min(validation)), test.index(min(test))
    insist(len({*validation, *test}) == 6 and test[chosen] > validation[chosen])
    return Value(
        prompt=_(
            "A colleague has measured the total cost of three thresholds, on two parts of the "
            "data that have the same size.\n\n"
            "| Threshold | Cost on the validation data | Cost on the test data |\n"
            "|---|---|---|\n{rows}\n\n"
            "You must choose the cheapest threshold, and tell your manager fairly what it "
            "will cost on new data. Which cost in the table do you report? Give the number.",
            rows="\n".join(
                f"| {row(each)} |" for each in zip(thresholds, validation, test, strict=True)
            ),
        ),
        code=f"reported_cost = {test[chosen]}",
        answer=test[chosen],
        slips=[
            Slip(
                "reports_validation",
                _(
                    "This cost comes from the data that chose the threshold, so it tends to "
                    "flatter."
                ),
                validation[chosen],
            ),
            Slip(
                "chooses_on_test",
                _("This lets the test data choose the threshold."),
                test[best_on_test],
            ),
            Slip(
                "wrong_way_round",
                _("This chooses on the test data, and reports on validation."),
                validation[best_on_test],
            ),
            Slip(
                "mixes_parts",
                _("This mixes in the data that chose the threshold."),
                (validation[chosen] + test[chosen]) / 2,
            ),
            Slip(
                "threshold_not_cost",
                _("This is a threshold."),
                thresholds[chosen],
                _("Give a cost."),
            ),
        ],
        hints=[
            _("There are two steps: choose a threshold, and then measure it."),
            _("Each step has its own part of the data. Which part may make choices?"),
            _("Choose the row with one column, and read the result from the other column."),
        ],
    )


@on_data(
    hints=[
        _('The truth is `is_long`, and the scores are `jobs["compounds"]`. You need no threshold.'),
        _(
            "`metrics.average_precision` and `metrics.roc_auc` take the truth first, then "
            "the scores."
        ),
        _("The baseline of AP is the prevalence: the mean of `is_long`."),
    ],
    explanation=_(
        "An AP of 0.25 looks low, but it is about four times its baseline of 0.06. "
        "The AUC is 0.80, against a baseline of 0.5. So size helps to find long jobs, "
        "but it is far from perfect."
    ),
)
def u05_long_jobs() -> Value:
    from course_lib import datasets

    jobs = datasets.computing_jobs()
    is_long, size = jobs["length"] == "long", jobs["compounds"]
    ap, auc = metrics.average_precision(is_long, size), metrics.roc_auc(is_long, size)
    prevalence = is_long.mean()
    return Value(
        answer=(ap, auc, prevalence),
        parts=["jobs_ap", "jobs_auc", "baseline_ap"],
        decimals=2,
        slips=[
            Slip(
                "baseline_of_auc",
                _("Your baseline is that of AUC."),
                (ap, auc, 0.5),
                _("What is the precision when every job is flagged?"),
            ),
            Slip(
                "baseline_of_accuracy",
                _("Your baseline is the share of jobs that are not long."),
                (ap, auc, 1 - prevalence),
                _("That is the baseline of accuracy."),
            ),
            Slip(
                "swaps_ap_and_auc",
                _("Your AP and AUC have changed places."),
                (auc, ap, prevalence),
                _("AP belongs to the precision–recall curve."),
            ),
        ],
    )


ENTRIES = [
    p05_by_hand,
    p05_pay_least,
    Function(
        "p05_best_recall",
        name=_("the best recall at the minimum precision"),
        reference=best_recall,
        inputs=scores_and_promise,
        always_try=[
            (np.array([0, 1]), np.array([0.8, 0.4]), 0.5),
            (np.array([0, 1]), np.array([0.8, 0.4]), 0.75),
            (np.array([1, 0]), np.array([0.5, 0.5]), 1.0),
            (np.array([0, 1]), np.array([0.5, 0.5]), 1.0),
            (np.array([1, 0]), np.array([0.502, 0.501]), 1.0),
        ],
        slips=[
            Slip(
                "stops_at_first_dip",
                _("Your function stops as soon as the precision is too low."),
                until_first_dip,
                _("At a lower threshold, the precision can come back up."),
            ),
            Slip(
                "promise_exceeded",
                _("Your function wants a precision above the minimum."),
                lambda y, scores, promise: best_recall(y, scores, promise + 1e-9),
                _("A precision that equals the minimum is also enough."),
            ),
            Slip(
                "tie_not_flagged",
                _("Your function flags only the scores above each threshold."),
                lambda y, s, promise: max(
                    (r for p, r in curve(y, s)[:-1] if p >= promise), default=0
                ),
                TIE_IS_FLAGGED,
            ),
            Slip(
                "splits_ties",
                _("Your function takes tied cases one at a time."),
                lambda y, scores, promise: best_recall(y, untied(scores), promise),
                _("A threshold flags all or none."),
            ),
            Slip(
                "strictest_threshold",
                _("Your function takes the highest threshold that reaches the minimum."),
                lambda y, s, promise: next((r for p, r in curve(y, s) if p >= promise), 0),
                _("That one has the least recall."),
            ),
            Slip(
                "swaps_precision_and_recall",
                _("Your function applies the minimum to recall, and returns the best precision."),
                lambda y, s, promise: max(p for p, r in curve(y, s) if r >= promise),
            ),
            Slip(
                "first_not_best",
                _("Your function takes the first threshold that reaches the minimum."),
                lambda y, s, promise: recalls_as_listed(y, s, promise)[0],
                _("The scores are not sorted, so a later one can have more recall."),
            ),
            Slip(
                "last_not_best",
                _("Your function takes the last threshold that reaches the minimum."),
                lambda y, s, promise: recalls_as_listed(y, s, promise)[-1],
                _("Compare each recall with the best one so far."),
            ),
            Slip(
                "returns_precision",
                _("Your function returns the best precision, not the best recall."),
                lambda y, s, promise: max(p for p, r in curve(y, s) if p >= promise),
            ),
            Slip(
                "returns_threshold",
                _("Your function returns a threshold, not the recall at that threshold."),
                lambda y, s, promise: min(t for t in s if np.mean(y[s >= t]) >= promise),
            ),
        ],
        hints=[
            _("Loop over the scores, and use each one as the threshold."),
            _("At each threshold, compute the precision and the recall of `scores >= threshold`."),
            _(
                "Start with `best = 0`. If the precision is at least the minimum, and the recall "
                "is above `best`, keep that recall. Do not leave the loop early."
            ),
        ],
    ),
    Function(
        "p05_find_the_bug",
        name=_("the false alarms needed for recall 1"),
        reference=false_alarms,
        inputs=scored_cases,
        always_try=[(np.array(y), np.array([0.5, 0.5])) for y in ([1, 0], [0, 1])],
        slips=[
            *(
                Slip(
                    "splits_ties",
                    _(
                        "Your function takes tied cases one at a time, so the order of the rows "
                        "changes its result."
                    ),
                    wrong,
                    _("A threshold flags all of them or none."),
                )
                for wrong in (
                    lambda y, scores: false_alarms(y, untied(scores)),
                    lambda y, scores: false_alarms(y, untied(scores, -1)),
                )
            ),
            Slip(
                "tie_not_flagged",
                _("Your function clears the negatives that tie with a positive."),
                lambda y, scores: false_alarms(y, scores + 1e-7 * y),
                TIE_IS_FLAGGED,
            ),
            Slip(
                "counts_all_flagged",
                _("Your function counts every flagged case."),
                lambda y, scores: false_alarms(y, scores) + np.sum(y),
                _("Only the negative ones are false alarms."),
            ),
            Slip(
                "highest_positive",
                _(
                    "Your threshold is the highest score of a positive case, so it misses the "
                    "others."
                ),
                lambda y, scores: np.sum(scores[y == 0] >= scores[y == 1].max()),
            ),
        ],
        hints=[
            _("Try it on one positive and one negative case with the same score, in both orders."),
            _("The loop can stop between two cases that have the same score. Can a threshold?"),
            _(
                "Find the threshold first: the lowest score of a positive case. Then count the "
                "negative cases that it flags."
            ),
        ],
    ),
    Property(
        "p05_higher_ap",
        parts={"y_true": "labels", "first": "numbers", "second": "numbers"},
        needs=ap_and_goal_disagree,
        hints=[
            _("AP looks at every positive case. Recall 1 depends only on the lowest-scoring one."),
            _("Two positive and two negative cases are enough. Think of each model as an order."),
            _(
                "Let `first` put one positive at the very top, and the other at the very bottom. "
                "Let `second` keep them together."
            ),
        ],
    ),
    p05_what_to_report,
    u05_long_jobs,
]
