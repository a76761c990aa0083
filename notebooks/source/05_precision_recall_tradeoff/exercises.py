"""The checks and hints of lesson 05's exercises."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np

from course_lib import metrics
from course_lib.messages import Message, _
from course_tools.tutor.inputs import Array, scored_cases, scores_and_threshold
from course_tools.tutor.kinds import (
    COUNTING,
    Function,
    Givens,
    Need,
    Property,
    Slip,
    Value,
    drawn,
    insist,
    row,
)

SCORES = (0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95)
INFECTED = (0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1)
TIE_IS_FLAGGED = _("A score that equals the threshold is flagged too.")


def precision_and_recall(y_true: Array, flagged: Array) -> tuple[float, float]:
    tp = np.sum(flagged & (y_true == 1))
    return tp / np.sum(flagged), tp / np.sum(y_true == 1)


def gaps(y_true: Array, scores: Array) -> Array:
    """For each pair of a positive and a negative case, how far the positive one is ahead."""
    return np.asarray(scores[y_true == 1][:, None] - scores[y_true == 0])


def credits(y_true: Array, scores: Array, tie: float = 0.5) -> Array:
    return np.heaviside(gaps(y_true, scores), tie)


def flagging(rule: Callable[[Array, float], Array]) -> Callable[..., tuple[float, float]]:
    """`at_threshold`, with this rule for which scores are flagged."""
    return lambda y_true, scores, threshold: precision_and_recall(y_true, rule(scores, threshold))


def dividing(*divisors: str) -> Callable[..., tuple[float, ...]]:
    """`at_threshold`, with TP divided by these counts."""

    def at_threshold(y_true: Array, scores: Array, threshold: float) -> tuple[float, ...]:
        tp, fp, fn = (
            np.sum((y_true == truth) & ((scores >= threshold) == flag))
            for truth, flag in [(1, True), (0, True), (1, False)]
        )
        counts = {"flagged": tp + fp, "positive": tp + fn, "all": len(y_true), "FP": fp, "FN": fn}
        return tuple(tp / counts[divisor] for divisor in divisors)

    return at_threshold


def twelve_people(rng: Random) -> Givens:
    return {
        "scores": [step / 20 for step in sorted(rng.sample(range(1, 20), 12))],
        "infected": [int(rng.random() < place / 12) for place in range(12)],
    }


def people_table(scores: Sequence[float], infected: Sequence[int]) -> Message:
    return _(
        "Twelve invented people stand in the order of their test scores, and 1 means infected. A "
        "person is flagged when their score is at least the threshold.\n\n"
        "| Score | {scores} |\n{rule}\n| Infected | {infected} |",
        scores=row(scores),
        rule="|---" * (len(scores) + 1) + "|",
        infected=row(infected),
    )


def people_and_thresholds(rng: Random) -> Givens:
    people = twelve_people(rng)
    scores = people["scores"]
    return people | {"strict": rng.choice(scores[7:10]), "loose": rng.choice(scores[1:5])}


@drawn(people_and_thresholds)
def other_thresholds(
    scores: Sequence[float] = SCORES,
    infected: Sequence[int] = INFECTED,
    strict: float = 0.75,
    loose: float = 0.2,
) -> Value:
    everybody, ill = len(scores), sum(infected)

    def shares(flagged: int) -> tuple[float, float]:
        tp = sum(infected[-flagged:])
        return tp / flagged, tp / ill

    few, many = (sum(score >= line for score in scores) for line in (strict, loose))
    strict_tp, loose_tp = sum(infected[-few:]), sum(infected[-many:])
    insist(2 <= strict_tp <= loose_tp - 2 and few - strict_tp <= many - loose_tp - 2)
    (strict_p, strict_r), (loose_p, loose_r) = shares(few), shares(many)
    return Value(
        setting=people_table(scores, infected),
        prompt=_(
            "What are the precision and the recall at a strict threshold of {strict}? And at a "
            "loose one of {loose}? A score that equals the threshold is flagged."
        ),
        code=(
            f"strict_precision = {strict_tp} / {few}\nstrict_recall = {strict_tp} / {ill}\n"
            f"loose_precision = {loose_tp} / {many}\nloose_recall = {loose_tp} / {ill}"
        ),
        answer=(strict_p, strict_r, loose_p, loose_r),
        decimals=2,
        parts=["strict_precision", "strict_recall", "loose_precision", "loose_recall"],
        slips=[
            *(
                Slip(
                    "tie_not_flagged",
                    _("This leaves out a person on the line."),
                    shares(a) + shares(b),
                    TIE_IS_FLAGGED,
                )
                for a, b in [(few - 1, many - 1), (few - 1, many), (few, many - 1)]
            ),
            Slip(
                "swaps_precision_and_recall",
                _("Precision and recall have changed places."),
                (strict_r, strict_p, loose_r, loose_p),
                _(
                    "Precision is out of the flagged people, and recall is out of the infected "
                    "ones."
                ),
            ),
            Slip(
                "swaps_thresholds",
                _("The two thresholds have changed places."),
                (loose_p, loose_r, strict_p, strict_r),
                _("The strict one flags fewer people."),
            ),
            Slip(
                "recall_of_everybody",
                _("Your recalls divide by all twelve people."),
                (strict_p, strict_tp / everybody, loose_p, loose_tp / everybody),
                _("Recall looks only at the infected ones."),
            ),
            Slip(
                "precision_of_everybody",
                _("Your precisions divide by all twelve people."),
                (strict_tp / everybody, strict_r, loose_tp / everybody, loose_r),
                _("Precision looks only at the flagged."),
            ),
            Slip(
                "flags_everybody",
                _("A precision of {ill}/12 flags all twelve people.", ill=ill),
                (strict_p, strict_r, *shares(everybody)),
                _("Those to the left of the loose threshold are not flagged."),
            ),
            Slip(
                "count_not_share",
                _("These are counts of true positives, not shares."),
                (strict_tp, strict_tp, loose_tp, loose_tp),
            ),
        ],
        hints=[
            _("Put the line at the threshold. Everybody on it or to its right is flagged."),
            _("For each threshold, count the flagged people, and the infected people among them."),
            _(
                "Divide the flagged infected people by all the flagged people for precision, and "
                "by all the infected people for recall."
            ),
        ],
        explanation=_(
            "At {strict}, {few} people are flagged and {strict_tp} of them are infected, but "
            "{missed} infections are missed. At {loose}, {many} are flagged: {loose_tp} of the "
            "{ill} infected people, and {healthy} healthy ones. The scores did not change. Moving "
            "the line traded misses for false alarms.",
            few=few,
            strict_tp=strict_tp,
            missed=ill - strict_tp,
            many=many,
            loose_tp=loose_tp,
            ill=ill,
            healthy=many - loose_tp,
        ),
    )


def people_and_price(rng: Random) -> Givens:
    return twelve_people(rng) | {"price": rng.randint(5, 10)}


@drawn(people_and_price)
def cheapest_threshold(
    scores: Sequence[float] = SCORES, infected: Sequence[int] = INFECTED, price: int = 5
) -> Property:
    healthy = infected.count(0)
    insist(healthy <= price)  # Then no miss can pay.
    cleared = infected.index(1)
    alarms = healthy - cleared
    insist(cleared >= 1 and alarms >= 2)
    too_low, best = scores[cleared - 1], scores[cleared]

    def needs(threshold: float) -> Iterator[Need]:
        yield Need(
            "not_a_threshold",
            threshold <= 1,
            _("This is above every score, so it flags nobody."),
            _("Give the threshold, not its cost."),
        )
        counts = metrics.confusion_counts(infected, np.array(scores) >= threshold)
        paid = {"fp": counts.fp, "fn": counts.fn, "cost": counts.fp + price * counts.fn}
        yours = _("Yours has FP = {fp} and FN = {fn}, and costs {cost}.", **paid)
        yield Need(
            "tie_not_flagged",
            threshold != too_low,
            _("This threshold flags the healthy person whose score equals it."),
            _(
                "A score that equals the threshold is flagged too. Yours has FP = {fp} and FN = "
                "{fn}, and costs {cost}.",
                **paid,
            ),
        )
        yield Need(
            "misses_cost_more",
            counts.fn == 0,
            _(
                "A lower threshold is cheaper, because one miss costs as much as {price} false "
                "alarms."
            ),
            yours,
        )
        yield Need(
            "needless_false_alarms",
            counts.fp == alarms,
            _("A higher threshold finds the same infections with fewer false alarms."),
            yours,
        )

    return Property(
        setting=people_table(scores, infected),
        prompt=_(
            "A false alarm costs 1, and a missed infection costs {price}. Which threshold has the "
            "lowest total cost?"
        ),
        code=f"my_threshold = {best}",
        parts={"my_threshold": "number"},
        needs=needs,
        hints=[
            _("At any threshold, the cost is the false alarms plus {price} times the misses."),
            _(
                "There are only {healthy} healthy people. Is a miss ever the cheaper choice?",
                healthy=healthy,
            ),
            _("Find every infection, and put the line as far to the right as that allows."),
        ],
        explanation=_(
            "At {best} nobody is missed, and {alarms} false alarms cost {alarms}. One miss alone "
            "would cost {price}, and a line further left only adds false alarms. Any threshold "
            "above {too_low} and up to {best} flags the same people, so it is as good.",
            best=best,
            alarms=alarms,
            too_low=too_low,
        ),
    )


ENTRIES = [
    other_thresholds,
    Function(
        "at_threshold",
        name=_("the precision and recall at the threshold"),
        reference=flagging(lambda scores, threshold: scores >= threshold),
        inputs=scores_and_threshold,
        slips=[
            Slip(
                "tie_not_flagged",
                _("Your function flags only the scores above the threshold."),
                flagging(lambda scores, threshold: scores > threshold),
                TIE_IS_FLAGGED,
            ),
            *(
                Slip(
                    "flags_low_scores",
                    _("Your function flags the low scores."),
                    flagging(rule),
                    _("A high score means more likely positive."),
                )
                for rule in (np.less, np.less_equal)
            ),
            *(
                Slip(
                    "fixed_threshold",
                    _("Your function always cuts at 0.5, whatever `threshold` is."),
                    flagging(rule),
                )
                for rule in (lambda scores, at: scores >= 0.5, lambda scores, at: scores > 0.5)
            ),
            Slip(
                "swaps_precision_and_recall",
                _("Your function gives recall first, and precision second."),
                dividing("positive", "flagged"),
                _("Precision is out of the flagged cases, and recall is out of the positive ones."),
            ),
            Slip(
                "recall_of_everybody",
                _("Your recall divides by all the cases."),
                dividing("flagged", "all"),
                _("Recall looks only at the positive ones."),
            ),
            Slip(
                "precision_of_everybody",
                _("Your precision divides by all the cases, not by the flagged ones."),
                dividing("all", "positive"),
                _("`len` of a mask counts False too."),
            ),
            Slip(
                "both_of_everybody",
                _("Both of your values divide by all the cases."),
                dividing("all", "all"),
            ),
            Slip(
                "precision_twice",
                _("Both of your values are the precision."),
                dividing("flagged", "flagged"),
                _("Which cases does recall divide by?"),
            ),
            Slip(
                "recall_twice",
                _("Both of your values are the recall."),
                dividing("positive", "positive"),
                _("Which cases does precision divide by?"),
            ),
            Slip(
                "counts_true_negatives",
                _("Your function counts every right prediction as a TP."),
                lambda y, s, t: np.sum((s >= t) == y) / np.array([np.sum(s >= t), np.sum(y)]),
                _("A TP is flagged and positive."),
            ),
            Slip(
                "divides_by_mistakes",
                _("Your function computes TP / FP and TP / FN."),
                dividing("FP", "FN"),
                _("Each bottom must include TP too."),
            ),
        ],
        hints=[
            _("First turn the scores into predictions. The rest is as in lessons 03 and 04."),
            _(
                "`scores >= threshold` is a mask of the flagged cases. TP counts those that are "
                "flagged and positive."
            ),
            _(
                "Divide TP by the number flagged, and then TP by the number of positives. Return "
                "both, with a comma between them."
            ),
        ],
        explanation=_(
            "One comparison turns scores into predictions, and `>=` flags a score that equals the "
            "threshold. Both metrics have TP on top. The bottom of recall never moves, but the "
            "bottom of precision changes with the threshold."
        ),
    ),
    cheapest_threshold,
    Function(
        "auc_from_pairs",
        name=_("the AUC"),
        may_call=COUNTING,
        reference=lambda y_true, scores: np.mean(credits(y_true, scores)),
        inputs=scored_cases,
        slips=[
            Slip(
                "tie_loses",
                _("Your function gives a tied pair nothing."),
                lambda y, scores: np.mean(credits(y, scores, tie=0)),
                _("A tie counts as half."),
            ),
            Slip(
                "tie_wins",
                _("Your function gives a tied pair a whole point."),
                lambda y, scores: np.mean(credits(y, scores, tie=1)),
                _("A tie counts as half."),
            ),
            Slip(
                "ties_left_out",
                _("Your function leaves the tied pairs out."),
                lambda y, scores: np.sum(gaps(y, scores) > 0) / np.sum(gaps(y, scores) != 0),
                _("They are pairs too, and count as half."),
            ),
            Slip(
                "tie_counted_twice",
                _("Your function counts a tie as a win, and then adds a half as well."),
                lambda y, scores: np.mean(credits(y, scores, tie=1.5)),
            ),
            Slip(
                "ranks_backwards",
                _(
                    "Your function rewards the pairs in which the negative case has the higher "
                    "score."
                ),
                lambda y, scores: np.mean(credits(y, -scores)),
            ),
            Slip(
                "not_divided",
                _("Your function gives the number of pairs ranked right, not their share."),
                lambda y, scores: np.sum(credits(y, scores)),
            ),
            Slip(
                "divides_by_cases",
                _("Your function divides by the number of cases, not by the number of pairs."),
                lambda y, scores: np.sum(credits(y, scores)) / len(y),
            ),
            *(
                Slip(
                    "divides_by_all_pairs",
                    _("Your function divides by all the pairs of cases."),
                    wrong,
                    _("Only the pairs of one positive and one negative case count."),
                )
                for wrong in (
                    lambda y, scores: np.sum(credits(y, scores)) / len(y) ** 2,
                    lambda y, scores: np.sum(credits(y, scores)) / (len(y) * (len(y) - 1) / 2),
                )
            ),
            Slip(
                "pairs_side_by_side",
                _(
                    "Your function pairs the first positive with the first negative, and so on, "
                    "as `zip` does."
                ),
                lambda y, scores: np.mean(np.diag(credits(y, scores))),
                _("Every positive must meet every negative."),
            ),
            Slip(
                "first_positive_only",
                _("Your function uses only the first positive case."),
                lambda y, scores: np.mean(credits(y, scores)[0]),
            ),
        ],
        hints=[
            _(
                "`scores[y_true == 1]` holds the scores of the positive cases. Get the negatives "
                "too."
            ),
            _(
                "Put a loop over the negatives inside a loop over the positives. Each round is a "
                "pair."
            ),
            _(
                "Add 1 if the positive scores higher, and 0.5 if the two are equal. After both "
                "loops, divide by the number of positives times the number of negatives."
            ),
        ],
        explanation=_(
            "Every positive meets every negative once. A tie earns half, as tossing a coin would "
            "on average. Only the order of the scores is used, so AUC needs no threshold."
        ),
    ),
]
