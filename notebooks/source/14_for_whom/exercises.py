"""The checks and hints of lesson 14's exercises."""

from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array, labels
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Slip,
    Value,
    drawn,
    insist,
)


def grouped_labels(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array]:
    names = rng.choice(["A", "B", "C", "D"], rng.integers(2, 5), replace=False)
    return *labels(rng, size), rng.choice(names, size)


def one_group(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array, str]:
    y_true, y_pred, groups = grouped_labels(rng, size)
    return y_true, y_pred, groups, str(rng.choice(groups))


def ill_patients(rng: Random) -> Givens:
    return {
        "adults": rng.randrange(100, 301, 20),
        "children": rng.choice([20, 25, 40, 50]),
        "pooled": rng.randint(70, 88),
        "of_adults": rng.choice([85, 90, 95]),
    }


@drawn(ill_patients)
def hidden_recall(
    adults: int = 180, children: int = 20, pooled: int = 89, of_adults: int = 95
) -> Value:
    everybody = adults + children
    all_found, adults_found = everybody * pooled // 100, adults * of_adults // 100
    found = all_found - adults_found
    insist(everybody * pooled % 100 == 0 and 0 < found < children * pooled / 100)
    return Value(
        prompt=_(
            "An invented test is given to {adults} ill adults and {children} ill children. Its "
            "pooled recall is {pooled}%. For the adults, its recall is {of_adults}%. What is its "
            "recall for the children, as a share from 0 to 1?"
        ),
        code=f"child_recall = ({all_found} - {adults_found}) / {children}",
        answer=found / children,
        decimals=2,
        slips=[
            Slip(
                "equal_weights",
                _("This gives both groups the same weight in the pooled recall."),
                (2 * pooled - of_adults) / 100,
                _("There are more ill adults than ill children."),
            ),
            Slip("pooled", _("This is the pooled recall."), pooled / 100),
            Slip(
                "miss_rate",
                _("This is the share of the ill children who are missed."),
                1 - found / children,
            ),
            Slip(
                "over_all_cases",
                _("This divides the children who are found by all the ill patients."),
                found / everybody,
            ),
            Slip(
                "count_not_share",
                _("This is the number of children found, not their share."),
                found,
            ),
        ],
        hints=[
            _("Turn each recall into a number of people who are found."),
            _(
                "The test finds {count} patients in all. How many of them are adults?",
                count=all_found,
            ),
            _("The others who are found are children. Divide their number by {children}."),
        ],
        explanation=_(
            "The test finds {all_found} patients, and {adults_found} of them are adults. So it "
            "finds {found} of the {children} children. The pooled recall stays high because few "
            "of the ill patients are children.",
            all_found=all_found,
            adults_found=adults_found,
            found=found,
        ),
    )


def three_rates(rng: Random) -> Givens:
    return {
        "positives": rng.choice([100, 200, 300, 400]),
        "recall": rng.randrange(50, 91, 10),
        "precision": rng.choice([40, 60, 75, 80]),
    }


@drawn(three_rates)
def forced_fpr(positives: int = 400, recall: int = 90, precision: int = 75) -> Value:
    tp, negatives = positives * recall // 100, 1000 - positives
    flagged = 100 * tp // precision
    fp = flagged - tp
    insist(100 * tp % precision == 0 and fp < negatives)
    return Value(
        prompt=_(
            "In an invented group of 1,000 people, {positives} are positive. A model has recall "
            "{recall}% and precision {precision}% there. What is its false positive rate? Give a "
            "share, as a fraction or with three decimals."
        ),
        code=f"false_positive_rate = ({flagged} - {tp}) / {negatives}",
        answer=fp / negatives,
        decimals=3,
        slips=[
            Slip(
                "one_minus_precision",
                _("This is 1 − precision, the share of the flags that are false."),
                1 - precision / 100,
                _("The false positive rate divides by the negative cases."),
            ),
            Slip(
                "over_all_cases", _("This divides the false alarms by all the people."), fp / 1000
            ),
            Slip(
                "all_flagged",
                _("This counts every flagged person as a false alarm."),
                flagged / negatives,
            ),
            Slip(
                "share_of_tp",
                _("This takes the share 1 − precision of TP as the false alarms."),
                tp * (1 - precision / 100) / negatives,
                _("It is a share of all the flagged people."),
            ),
            Slip("count_not_share", _("This is the number of false alarms, not their share."), fp),
        ],
        hints=[
            _("Find TP first, then the number of flagged people, then FP."),
            _("TP is {tp}, and that is {precision}% of the flagged people.", tp=tp),
            _(
                "{flagged} people are flagged. Take away TP, and divide by the number of "
                "negatives.",
                flagged=flagged,
            ),
        ],
        explanation=_(
            "TP is {tp}. That is {precision}% of the flagged people, so {flagged} are flagged, "
            "and {fp} of them are false alarms. There are {negatives} negatives, so the rate is "
            "{fp} / {negatives}. The three given numbers allow no other value.",
            tp=tp,
            flagged=flagged,
            fp=fp,
            negatives=negatives,
        ),
    )


ENTRIES = [
    hidden_recall,
    Function(
        "group_recall",
        name=_("the recall of the chosen group"),
        reference=lambda y_true, y_pred, groups, name: np.mean(
            y_pred[(groups == name) & (y_true == 1)]
        ),
        inputs=one_group,
        ask=_("Which rows are both in the group and truly positive?"),
        slips=[
            Slip(
                "pooled",
                _("Your function computes the pooled recall, over all the groups."),
                lambda y_true, y_pred, groups, name: np.mean(y_pred[y_true == 1]),
            ),
            Slip(
                "precision",
                _("Your function computes the group's precision."),
                lambda y_true, y_pred, groups, name: np.mean(
                    y_true[(groups == name) & (y_pred == 1)]
                ),
                _("Recall divides by the cases that really are positive."),
            ),
            Slip(
                "all_positives",
                _("Your function divides by the positive cases of all the groups."),
                lambda y_true, y_pred, groups, name: (
                    np.sum(y_true & y_pred & (groups == name)) / np.sum(y_true)
                ),
            ),
            Slip(
                "over_all_cases",
                _("Your function divides by all the group's rows, positive or not."),
                lambda y_true, y_pred, groups, name: np.mean((y_true & y_pred)[groups == name]),
            ),
            Slip(
                "accuracy",
                _("Your function computes the group's accuracy."),
                lambda y_true, y_pred, groups, name: np.mean((y_true == y_pred)[groups == name]),
            ),
            Slip(
                "other_groups",
                _("Your function scores the rows outside the group."),
                lambda y_true, y_pred, groups, name: np.mean(
                    y_pred[(groups != name) & (y_true == 1)]
                ),
            ),
        ],
        hints=[
            _("First pick out the group's rows. Then compute recall as usual."),
            _("`groups == name` is the mask of the group's rows."),
            _(
                "Use that mask on `y_true` and on `y_pred`, and give both results to "
                "`metrics.recall`."
            ),
        ],
        explanation=_(
            "The same mask on both arrays keeps each truth beside its prediction. This works for "
            "any metric."
        ),
    ),
    forced_fpr,
]
