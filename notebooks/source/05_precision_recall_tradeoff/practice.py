"""Practice for thresholds and the ROC curve. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import Listing, _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

MODELS = {
    "rails": _("A model gives each rail a score. A cracked rail is positive."),
    "reviews": _("A model gives each review a score. A fake review is positive."),
    "plants": _("A model gives each plant a score. A diseased plant is positive."),
}


def ranked_cases(rng: Random) -> Givens:
    scores = sorted(score / 20 for score in rng.sample(range(1, 20), 9))
    truth = [int(rng.random() < score) for score in scores]
    insist(3 <= sum(truth) <= 6)
    return {
        "story": rng.choice(list(MODELS)),
        "scores": scores,
        "truth": truth,
        "threshold": rng.choice(scores[2:7]),
    }


@drawn(ranked_cases)
def s05_at_a_threshold(
    story: str, scores: list[float], truth: list[int], threshold: float
) -> Value:
    cut, positives = scores.index(threshold), sum(truth)
    tp, flagged = sum(truth[cut:]), len(truth) - cut

    def rates(labels: list[int]) -> tuple[float, float]:
        return sum(labels) / len(labels), sum(labels) / positives

    precision, recall = rates(truth[cut:])
    return Value(
        setting=MODELS[story],
        prompt=_(
            "What are the precision and the recall at a threshold of {threshold}? Give divisions, "
            "or at least two decimals.\n\n| Score | {values} |\n{rule}\n| **Truth** | {labels} |",
            values=row(scores),
            rule="|---|" + "---|" * len(truth),
            labels=row(truth),
        ),
        answer=(precision, recall),
        parts=["precision", "recall"],
        decimals=2,
        slips=[
            Slip(
                "tie_not_flagged",
                _("This does not flag the case whose score equals the threshold."),
                rates(truth[cut + 1 :]),
            ),
            Slip("flags_low_scores", _("This flags the low scores."), rates(truth[: cut + 1])),
            Slip(
                "swaps_precision_and_recall",
                _("Precision and recall have changed places."),
                (recall, precision),
            ),
            Slip(
                "recall_of_everybody",
                _("This recall divides by all the cases."),
                (precision, tp / len(truth)),
            ),
            Slip(
                "precision_of_everybody",
                _("This precision divides by all the cases."),
                (tp / len(truth), recall),
            ),
        ],
        hints=[
            _("Flag each case whose score is {threshold} or more. How many of them are positive?"),
            _(
                "Precision divides that count by the flagged cases, and recall by the positive "
                "ones."
            ),
        ],
        explanation=_(
            "There are {flagged} scores of {threshold} or more, and TP is {tp}. There are "
            "{positives} positive cases in all. So the precision is {tp} / {flagged} = "
            "{precision:.3f}, and the recall is {tp} / {positives} = {recall:.3f}.",
            flagged=flagged,
            tp=tp,
            positives=positives,
            precision=precision,
            recall=recall,
        ),
    )


def priced_mistakes(rng: Random) -> Givens:
    alarm, miss = rng.sample([1, 2, 3, 5, 10], 2)
    return {
        "story": rng.choice(list(MODELS)),
        "alarm": alarm,
        "miss": miss,
        "fps": sorted(rng.sample(range(1, 40), 3), reverse=True),
        "fns": sorted(rng.sample(range(1, 40), 3)),
    }


@drawn(priced_mistakes)
def s05_lowest_cost(story: str, alarm: int, miss: int, fps: list[int], fns: list[int]) -> Value:
    mistakes = list(zip(fps, fns, strict=True))
    costs = [alarm * fp + miss * fn for fp, fn in mistakes]
    return Value(
        setting=MODELS[story],
        prompt=_(
            "A false alarm costs {alarm}, and a miss costs {miss}. These are the counts on the "
            "validation data. What is the total cost of the cheapest threshold?\n\n| Threshold | "
            "low | middle | high |\n|---|---|---|---|\n| **FP** | {fp} |\n| **FN** | {fn} |",
            fp=row(fps),
            fn=row(fns),
        ),
        answer=min(costs),
        slips=[
            Slip(
                "swaps_prices",
                _("This gives each mistake the price of the other."),
                min(miss * fp + alarm * fn for fp, fn in mistakes),
                _("FP counts the false alarms, and FN counts the misses."),
            ),
            Slip(
                "counts_mistakes",
                _("This counts the mistakes, without their prices."),
                min(map(sum, mistakes)),
            ),
            *(
                Slip(
                    "not_cheapest",
                    _("This is the cost of one threshold, but another costs less."),
                    cost,
                )
                for cost in sorted(costs)[1:]
            ),
        ],
        hints=[
            _("Work out one total for each column."),
            _("The total is {alarm} × FP + {miss} × FN. Take the lowest of the three."),
        ],
        explanation=_(
            "The totals, from the left, are {sums}. The lowest is {lowest}.",
            sums=Listing(
                [
                    f"{alarm} × {fp} + {miss} × {fn} = {alarm * fp + miss * fn}"
                    for fp, fn in mistakes
                ]
            ),
            lowest=min(costs),
        ),
    )


GOALS = {
    "smoke": (
        "lower",
        _(
            "A smoke alarm finds {percent}% of the fires in its validation data. A miss costs far "
            "more than a false alarm, so it must find more."
        ),
    ),
    "mail": (
        "raise",
        _(
            "A spam filter has a precision of {percent}% on its validation data. Users want fewer "
            "real messages flagged, even if more spam gets through."
        ),
    ),
    "cameras": (
        "auc",
        _(
            "Two cameras score parts, and {percent}% of the parts are good. You have no threshold "
            "yet. You ask which camera more often scores a faulty part above a good one."
        ),
    ),
    "report": (
        "test_data",
        _(
            "You chose a threshold that has a recall of {percent}% on the validation data. Now "
            "you need a fair estimate of its recall on new cases."
        ),
    ),
}
STEPS = {
    "lower": _("Lower the threshold."),
    "raise": _("Raise the threshold."),
    "auc": _("Compute the AUC of the scores."),
    "test_data": _("Measure one threshold on test data."),
}
WHAT_IT_DOES = {
    "lower": _("A lower threshold flags more cases, so it can remove misses and add false alarms."),
    "raise": _(
        "A higher threshold flags fewer cases, so it can remove false alarms and add misses."
    ),
    "auc": _("The AUC judges the order of the scores, and uses no single threshold."),
    "test_data": _("Test data measures a choice that is already made, and changes no prediction."),
}


def goal(rng: Random) -> Givens:
    return {"story": rng.choice(list(GOALS)), "percent": rng.randint(70, 92)}


@drawn(goal)
def s05_next_step(story: str, percent: int) -> Choice:
    step, setting = GOALS[story]
    return Choice(
        setting=setting,
        prompt=_("Which step fits that goal?"),
        right=STEPS[step],
        slips=[
            Slip(other, WHAT_IT_DOES[other], STEPS[other], _("That is not the goal here."))
            for other in STEPS
            if other != step
        ],
        hints=[
            _("Is the goal to change the predictions, or to measure something?"),
            _(
                "To change them, ask which mistake must become rarer. To measure, ask whether a "
                "threshold is already chosen."
            ),
        ],
        explanation=WHAT_IT_DOES[step],
    )


def roc_point(rng: Random) -> Givens:
    fpr, recall = sorted(rng.sample(range(1, 10), 2))
    insist(fpr <= 4 and recall >= 6)
    return {
        "story": rng.choice(list(MODELS)),
        "fpr": fpr / 10,
        "recall": recall / 10,
        "positives": rng.randrange(20, 101, 10),
        "negatives": rng.randrange(200, 901, 100),
    }


@drawn(roc_point)
def s05_from_the_roc_curve(
    story: str, fpr: float, recall: float, positives: int, negatives: int
) -> Value:
    def picture() -> "Picture":
        from course_lib import plots

        across, up = [0, fpr / 3, fpr, 0.7, 1], [0, 0.6 * recall, recall, (recall + 3) / 4, 1]
        drawing = plots.lines(
            across,
            {"ROC": up},
            title=say("The model's ROC curve"),
            x_label=say("false positive rate"),
            y_label=say("recall"),
            points={say("your threshold"): (fpr, recall)},
        )
        tenths = [step / 10 for step in range(11)]
        drawing.figure.axes[0].set(xticks=tenths, yticks=tenths, ylim=(0, 1.03))
        return drawing

    tp, fp = round(recall * positives), round(fpr * negatives)
    return Value(
        picture=picture,
        setting=MODELS[story],
        prompt=_(
            "The curve comes from {positives} positive and {negatives} negative cases. What are "
            "TP and FP at the marked threshold?"
        ),
        answer=(tp, fp),
        parts=["TP", "FP"],
        slips=[
            Slip(
                "swaps_axes",
                _("This reads each rate from the other axis."),
                (round(fpr * positives), round(recall * negatives)),
            ),
            Slip(
                "false_alarms_of_positives",
                _("This takes the false alarms from the positive cases."),
                (tp, round(fpr * positives)),
            ),
            Slip(
                "false_alarms_of_everybody",
                _("This takes the false alarms from all the cases."),
                (tp, round(fpr * (positives + negatives))),
            ),
            Slip(
                "specificity",
                _("The second number counts the negative cases that are cleared."),
                (tp, negatives - fp),
            ),
            Slip(
                "share_not_count",
                _("These are the two rates, not numbers of cases."),
                (recall, fpr),
            ),
        ],
        hints=[
            _("Read the dot's two rates from the axes."),
            _(
                "Recall is a share of the positive cases. The false positive rate is a share of "
                "the negative cases."
            ),
        ],
        explanation=_(
            "The dot has recall {recall} and false positive rate {fpr}. So TP is {recall} × "
            "{positives} = {tp}, and FP is {fpr} × {negatives} = {fp}. The precision is {tp} / "
            "({tp} + {fp}) = {precision:.2f}, which the curve does not show.",
            tp=tp,
            fp=fp,
            precision=tp / (tp + fp),
        ),
    )


def two_groups(rng: Random) -> Givens:
    positives, negatives = rng.sample(range(3, 10), 3), rng.sample(range(1, 8), rng.randint(3, 4))
    insist(len(set(positives) & set(negatives)) == 1)
    return {
        "story": rng.choice(list(MODELS)),
        "positives": [score / 10 for score in positives],
        "negatives": [score / 10 for score in negatives],
    }


@drawn(two_groups)
def s05_auc_from_pairs(story: str, positives: list[float], negatives: list[float]) -> Value:
    beaten = [sum(positive > negative for negative in negatives) for positive in positives]
    wins, pairs = sum(beaten), len(positives) * len(negatives)
    auc = (wins + 0.5) / pairs
    return Value(
        setting=MODELS[story],
        prompt=_(
            "The positive cases score {high}. The negative cases score {low}. What is the AUC? "
            "Give a division, or at least two decimals.",
            high=Listing(positives),
            low=Listing(negatives),
        ),
        answer=auc,
        decimals=2,
        slips=[
            Slip("tie_loses", _("This counts the tie as a wrong pair."), wins / pairs),
            Slip("tie_wins", _("This counts the tie as a right pair."), (wins + 1) / pairs),
            Slip(
                "ranks_backwards",
                _("This is the share of the pairs that are ranked wrongly."),
                1 - auc,
            ),
            Slip("not_divided", _("This is a number of pairs, not their share."), wins + 0.5),
            Slip(
                "divides_by_cases",
                _("This divides by the number of cases, not of pairs."),
                (wins + 0.5) / len(positives + negatives),
            ),
        ],
        hints=[
            _("Pair each positive case with each negative case. How many pairs are there?"),
            _("A pair counts 1 if the positive case scores higher, and one half if it is a tie."),
        ],
        explanation=_(
            "There are {rows} × {columns} = {pairs} pairs. Take the positive cases in turn, and "
            "count the negative cases below each: {beaten} = {wins}. One more pair is a tie, "
            "which counts as half. So the AUC is {credit} / {pairs} = {auc:.3f}.",
            rows=len(positives),
            columns=len(negatives),
            pairs=pairs,
            beaten=" + ".join(map(str, beaten)),
            wins=wins,
            credit=wins + 0.5,
            auc=auc,
        ),
    )


CLAIMS = {
    "ap_baseline": _(
        "Of {count} seeds, a share of {score} grow, and those are positive. A model has an "
        'average precision (AP) of {score}. Its maker says: "That is far above the baseline, '
        'which is 0.5."'
    ),
    "chooses_on_test": _(
        "A student tries {count} thresholds on the test data. The best has an accuracy of "
        '{score}. She says: "That is a fair estimate for new cases."'
    ),
    "auc_as_precision": _(
        'One payment in {count} is a fraud, and a model has an AUC of {score}. The bank says: "So '
        'about that share of its alarms are frauds."'
    ),
    "precision_always_rises": _(
        'A filter flags {count} messages, with a precision of {score}. Its maker says: "If I '
        'raise the threshold, the precision cannot fall."'
    ),
}
FLAWS = {
    "ap_baseline": _("It compares the score with the baseline of another metric."),
    "chooses_on_test": _("It measures a choice on the data that was used to make it."),
    "auc_as_precision": _("It confuses a share of the pairs with a share of the flags."),
    "precision_always_rises": _("It forgets that a higher threshold can remove a true positive."),
}
WHY_NOT = {
    "ap_baseline": _("This claim does not compare anything with a baseline."),
    "chooses_on_test": _("Nobody here picks the best of several results."),
    "auc_as_precision": _("The AUC is a share of pairs, but this claim does not use the AUC."),
    "precision_always_rises": _("That can happen, but this claim is not about a higher threshold."),
}
WORKED = {
    "ap_baseline": _(
        "0.5 is the baseline of the AUC. The baseline of AP is the prevalence, here {score}. "
        "Giving all {count} seeds the same score has the same AP as this model."
    ),
    "chooses_on_test": _(
        "The best of {count} results is partly luck, so {score} is likely to be too high. Choose "
        "on validation data, and measure once on test data."
    ),
    "auc_as_precision": _(
        "An AUC of {score} is the share of pairs in which the fraud scores above the honest "
        "payment. With only one fraud in {count}, most alarms can still be false."
    ),
    "precision_always_rises": _(
        "The lowest of the {count} flagged scores may be a true positive. If only that one loses "
        "its flag, TP falls and FP stays. Then the precision falls below {score}."
    ),
}


def claim(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(CLAIMS)),
        "count": rng.randrange(200, 901, 100),
        "score": rng.randint(80, 96) / 100,
    }


@drawn(claim)
def s05_flawed_claim(story: str, count: int, score: float) -> Choice:
    return Choice(
        setting=CLAIMS[story],
        prompt=_("What is wrong with this claim?"),
        right=FLAWS[story],
        slips=[Slip(flaw, WHY_NOT[flaw], FLAWS[flaw]) for flaw in FLAWS if flaw != story],
        hints=[
            _("What does the {score} count, and on which cases?"),
            _("Can that number be true while the claim is false? Try a small example."),
        ],
        explanation=WORKED[story],
    )


SKILLS = [
    Skill(s05_at_a_threshold, "compute", covers=["other_thresholds", "at_threshold"], places=True),
    Skill(s05_lowest_cost, "compute", covers=["cheapest_threshold", "p05_pay_least"]),
    Skill(s05_next_step, "choose", covers=["q05_default_threshold"]),
    Skill(s05_from_the_roc_curve, "read a picture", covers=["q05_auc_meaning"]),
    Skill(s05_auc_from_pairs, "compute", covers=["auc_from_pairs"]),
    Skill(
        s05_flawed_claim,
        "find the flaw",
        covers=[
            "q05_where_to_choose",
            "q05_raise_threshold",
            "q05_auc_meaning",
            "p05_what_to_report",
        ],
    ),
]
