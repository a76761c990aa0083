"""The checks and hints of problem set 14."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    ProofStep,
    Property,
    Slip,
    Value,
    drawn,
    on_data,
    row,
)

from .exercises import grouped_labels


def hospitals(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array]:
    size = min(size, 8)
    return (
        rng.integers(1, 11, size) / 10,
        rng.integers(1, 6, size) * 100,
        rng.integers(1, 6, size) / 10,
    )


def recalls_of(y_true: Array, y_pred: Array, groups: Array) -> list[float]:
    """The recall of each group that has a positive case."""
    return [
        y_pred[(groups == name) & (y_true == 1)].mean() for name in np.unique(groups[y_true == 1])
    ]


def reversed_when_pooled(
    a_right: Array, a_pages: Array, b_right: Array, b_pages: Array
) -> Iterator[Need]:
    right, pages = np.array([a_right, b_right]), np.array([a_pages, b_pages])
    yield Need(
        "not_two_counts",
        len(a_right) == 2 and not np.any(right % 1) and not np.any(pages % 1),
        _("Each list must hold two whole numbers."),
        _("They count pages: first the adults', then the children's."),
    )
    yield Need(
        "impossible_counts",
        bool(np.all((right >= 0) & (right <= pages) & (pages >= 1))),
        _("Each model needs at least one page of each kind, and from none to all of them right."),
        _("Compare each number of right pages with its number of pages."),
    )
    for a, b in (right / pages).T:
        yield Need(
            "not_better_in_each",
            a > b,
            _("A must have the higher accuracy on each kind of page."),
            _("On one kind, A has {a:.3g} and B has {b:.3g}.", a=a, b=b),
        )
    a, b = right.sum(axis=1) / pages.sum(axis=1)
    yield Need(
        "not_reversed",
        a < b,
        _("A must have the lower pooled accuracy."),
        _("A has {a:.3g}, and B has {b:.3g}.", a=a, b=b),
    )


def two_branches(rng: Random) -> Givens:
    return {
        "north": (
            rng.randint(20, 60),
            rng.randint(25, 60),
            rng.randint(5, 20),
            rng.randint(60, 140),
        ),
        "south": (
            rng.randint(20, 60),
            rng.randint(8, 24),
            rng.randint(5, 20),
            rng.randint(150, 300),
        ),
    }


@drawn(two_branches)
def p14_by_hand(
    north: Sequence[int] = (45, 30, 15, 70), south: Sequence[int] = (30, 15, 20, 235)
) -> Value:
    tp, fp, fn, tn = np.transpose([north, south])

    def gap(rates: Array) -> float:
        return float(rates[0] - rates[1])

    return Value(
        prompt=_(
            "A bank's model flags card payments as fraud, in two regions.\n\n| Region | TP | FP | "
            "FN | TN |\n|---|---|---|---|---|\n| North | {north} |\n| South | {south} |\n\nWhat "
            "is the false positive rate in the north, minus that in the south? Give at least "
            "three decimals, or let Python calculate it.",
            north=row(north),
            south=row(south),
        ),
        code=f"fpr_gap = {fp[0]} / {fp[0] + tn[0]} - {fp[1]} / {fp[1] + tn[1]}",
        answer=gap(fp / (fp + tn)),
        decimals=3,
        slips=[
            Slip(
                "one_minus_precision",
                _("This divides each region's false alarms by its flagged payments."),
                gap(fp / (fp + tp)),
                _("The false positive rate divides by the negative cases."),
            ),
            Slip(
                "over_all_cases",
                _("This divides each region's false alarms by all its payments."),
                gap(fp / (tp + fp + fn + tn)),
            ),
            Slip(
                "over_true_negatives",
                _("This divides FP by TN alone."),
                gap(fp / tn),
                _("The false positives are negative cases too."),
            ),
            Slip(
                "wrong_order",
                _("This is the south minus the north, or the gap in specificity."),
                -gap(fp / (fp + tn)),
            ),
            Slip(
                "pooled",
                _("This is the pooled false positive rate."),
                float(fp.sum() / (fp + tn).sum()),
            ),
        ],
        hints=[
            _("The false positive rate looks only at the honest payments."),
            _("In each region, the honest payments are FP and TN."),
            _("Compute FP / (FP + TN) for each region, and then subtract."),
        ],
    )


@on_data(
    hints=[
        _("Make a mask of the old houses from `year_built`."),
        _("Use that mask on `price`, on `predicted` and on `baseline`."),
        _("Divide the model's MAE on those houses by the baseline's MAE on the same houses."),
    ]
)
def p14_old_houses() -> Value:
    from sklearn.model_selection import train_test_split

    from course_lib import datasets

    train, test = train_test_split(datasets.ames(), random_state=0)
    line = np.polyfit(train["living_area"], train["price"], 1)
    model = abs(test["price"] - np.polyval(line, test["living_area"]))
    baseline = abs(test["price"] - train["price"].median())
    old = test["year_built"] < 1950

    def decided(ratio: float) -> tuple[float, str]:
        return float(ratio), "yes" if ratio < 0.9 else "no"

    ratio, decision = decided(model[old].mean() / baseline[old].mean())
    return Value(
        answer=(ratio, decision),
        parts=["old_ratio", "use_model"],
        choices=["yes", "no"],
        decimals=2,
        slips=[
            Slip(
                "pooled",
                _("This is the ratio for all the test houses."),
                decided(model.mean() / baseline.mean()),
            ),
            Slip(
                "other_group",
                _("This is the ratio for the houses from 1950 or later."),
                decided(model[~old].mean() / baseline[~old].mean()),
            ),
            Slip(
                "pooled_baseline",
                _("This scores the model on the old houses, but the baseline on all the houses."),
                decided(model[old].mean() / baseline.mean()),
                _("Score both on the same rows."),
            ),
            Slip(
                "reciprocal",
                _("This divides the baseline's MAE by the model's."),
                decided(1 / ratio),
            ),
            Slip(
                "wrong_decision",
                _("The ratio is right, but the decision does not follow the office's rule."),
                (ratio, "no" if decision == "yes" else "yes"),
            ),
        ],
    )


ENTRIES = [
    p14_by_hand,
    Function(
        "p14_lowest_recall",
        name=_("the lowest recall of any group"),
        reference=lambda y_true, y_pred, groups: min(recalls_of(y_true, y_pred, groups)),
        inputs=grouped_labels,
        always_try=[(np.array([0, 1, 1]), np.array([0, 1, 0]), np.array(["A", "B", "B"]))],
        slips=[
            Slip(
                "pooled",
                _("Your function computes the pooled recall, over all the groups."),
                lambda y_true, y_pred, groups: np.mean(y_pred[y_true == 1]),
            ),
            Slip(
                "highest",
                _("Your function gives the highest recall."),
                lambda y_true, y_pred, groups: max(recalls_of(y_true, y_pred, groups)),
            ),
            Slip(
                "mean_of_groups",
                _("Your function gives the mean of the groups' recalls."),
                lambda y_true, y_pred, groups: np.mean(recalls_of(y_true, y_pred, groups)),
            ),
            Slip(
                "precision",
                _("Your function gives the lowest precision."),
                lambda y_true, y_pred, groups: min(recalls_of(y_pred, y_true, groups)),
            ),
            Slip(
                "undefined_as_zero",
                _("Your function gives recall 0 to a group with no positive case."),
                lambda y_true, y_pred, groups: (
                    min(recalls_of(y_true, y_pred, groups))
                    * (set(groups) == set(groups[y_true == 1]))
                ),
                _("Its recall is undefined, so leave it out."),
            ),
        ],
        hints=[
            _("Loop over `np.unique(groups)`, and collect the recalls in a list."),
            _("`(groups == name) & (y_true == 1)` is the mask of one group's positive cases."),
            _(
                "Add a recall to the list only if that mask has a True. Then return the `min` of "
                "the list."
            ),
        ],
    ),
    Function(
        "p14_find_the_bug",
        name=_("the pooled recall"),
        reference=lambda recalls, patients, prevalences: np.average(
            recalls, weights=patients * prevalences
        ),
        inputs=hospitals,
        slips=[
            Slip(
                "weighted_by_patients",
                _("Your function weights each hospital by all its patients."),
                lambda recalls, patients, prevalences: np.average(recalls, weights=patients),
                _("Which patients does recall look at?"),
            ),
            Slip(
                "mean_of_groups",
                _("Your function gives every hospital the same weight."),
                lambda recalls, patients, prevalences: np.mean(recalls),
            ),
            Slip(
                "weighted_by_prevalence",
                _("Your function weights each hospital by its prevalence, whatever its size."),
                lambda recalls, patients, prevalences: np.average(recalls, weights=prevalences),
            ),
            Slip(
                "over_all_cases",
                _(
                    "Your function divides the patients who are found by all the patients, ill or "
                    "not."
                ),
                lambda recalls, patients, prevalences: np.average(
                    recalls * prevalences, weights=patients
                ),
            ),
        ],
        hints=[
            _("The pooled recall is all the true positives, divided by all the positive cases."),
            _("How many positive cases does each hospital have?"),
            _("Use `patients * prevalences` in place of `patients`, in both sums."),
        ],
    ),
    Property(
        "p14_simpson",
        parts={
            "a_right": "numbers",
            "a_pages": "numbers",
            "b_right": "numbers",
            "b_pages": "numbers",
        },
        needs=reversed_when_pooled,
        hints=[
            _("Let one kind of page be much harder for both models."),
            _("The pooled accuracy is close to the accuracy on the kind with the most pages."),
            _(
                "Give A mostly hard pages, and B mostly easy ones. Let A be only a little better "
                "on each kind."
            ),
        ],
    ),
    p14_old_houses,
    ProofStep(
        "p14_fpr_ratio",
        name=_("the ratio of the false positive rates"),
        reference=lambda p_a, p_b: p_a * (1 - p_b) / (p_b * (1 - p_a)),
        ranges={"p_a": (0.1, 0.9), "p_b": (0.1, 0.9)},
        slips=[
            Slip(
                "prevalence_ratio",
                _("Your formula gives the ratio of the prevalences."),
                lambda p_a, p_b: p_a / p_b,
                _("The factor 1 − p differs between the groups too."),
            ),
            Slip(
                "reciprocal",
                _("Your formula divides B's rate by A's."),
                lambda p_a, p_b: p_b * (1 - p_a) / (p_a * (1 - p_b)),
            ),
            Slip(
                "difference",
                _("Your formula subtracts the two values of p / (1 − p)."),
                lambda p_a, p_b: p_a / (1 - p_a) - p_b / (1 - p_b),
                _("Step 2 divides."),
            ),
            Slip(
                "missing_brackets",
                _("Your formula divides by 1 − p in both groups."),
                lambda p_a, p_b: p_a / (1 - p_a) / p_b / (1 - p_b),
                _("Divide by the whole of B's fraction, in brackets."),
            ),
        ],
        hints=[
            _("Which factors in step 1 are the same in both groups?"),
            _("The factors with PPV and recall cancel. Only p / (1 − p) is left in each equation."),
            _("Divide A's value of p / (1 − p) by B's value."),
        ],
    ),
]
