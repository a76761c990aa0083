"""The checks and hints of lesson 09's exercises."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.messages import _
from course_tools.tutor.kinds import (
    COUNTING,
    CountMetric,
    Function,
    Givens,
    Slip,
    Value,
    drawn,
    row,
)

Array = NDArray[Any]
Row = tuple[int, int, int]

TOTALS = "(TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)"


def uneven_classes(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    """Two to five classes of different sizes, whose numbers do not always start at 0."""
    labels = np.arange(rng.integers(2, 6)) + rng.choice([0, 0, 0, 1])
    y_true = rng.choice(labels, size, p=rng.dirichlet(np.full(len(labels), 3)))
    return y_true, np.where(rng.random(size) < 0.5, y_true, rng.choice(labels, size))


def recalls(y_true: Array, y_pred: Array, labels: Array | None = None) -> Array:
    """The recall of each class. One with no true case gets 0, as a learner's guard gives it."""
    labels = np.unique(y_true) if labels is None else labels
    return np.array(
        [np.sum(y_pred[y_true == k] == k) / max(np.sum(y_true == k), 1) for k in labels]
    )


def unguarded(y_true: Array, y_pred: Array, classes: int) -> Any:
    """Macro recall over `range(classes)`. It is nan when one of those has no true case."""
    return np.mean([np.mean(y_pred[y_true == k] == k) for k in range(classes)])


def missed_as_zero(predictions: Array, label: int) -> Any:
    found = np.sum(predictions == label)
    return found / (found + np.sum(predictions == 0))


def photo_counts(rng: Random) -> Givens:
    return {
        "cats": (rng.randint(5, 9), rng.randint(0, 1), rng.randint(0, 2)),
        "dogs": (rng.randint(0, 2), rng.randint(2, 5), rng.randint(0, 2)),
        "birds": (rng.randint(0, 2), rng.randint(1, 2), rng.randint(2, 6)),
    }


@drawn(photo_counts)
def one_class_by_eye(cats: Row = (8, 0, 0), dogs: Row = (1, 1, 0), birds: Row = (0, 1, 1)) -> Value:
    matrix = np.array([cats, dogs, birds])
    tp, called, real, photos = birds[2], matrix[:, 2].sum(), sum(birds), matrix.sum()
    precision, recall = tp / called, tp / real
    return Value(
        setting=_(
            "A model names the animal in each photo. This is its invented confusion matrix.\n\n| "
            "| Called cat | Called dog | Called bird |\n|---|---|---|---|\n| **Really cat** | "
            "{cats} |\n| **Really dog** | {dogs} |\n| **Really bird** | {birds} |",
            cats=row(cats),
            dogs=row(dogs),
            birds=row(birds),
        ),
        prompt=_(
            'Read the precision and the recall of the class "bird" from the confusion matrix.'
        ),
        code=f"bird_precision = {tp} / {called}\nbird_recall = {tp} / {real}",
        answer=(precision, recall),
        parts=["bird_precision", "bird_recall"],
        decimals=2,
        slips=[
            Slip(
                "rows_for_columns",
                _("Precision and recall have changed places."),
                (recall, precision),
                _("Precision reads the column of a class, and recall reads its row."),
            ),
            Slip(
                "row_twice",
                _("Both numbers fit the birds' row."),
                (recall, recall),
                _(
                    'Precision looks only at the photos that were called "bird". Check also that '
                    "you did not read the dogs."
                ),
            ),
            Slip(
                "column_twice",
                _("Your recall leaves out a missed bird."),
                (precision, precision),
                _("It must look at the whole row of true birds."),
            ),
            Slip(
                "other_class",
                _("These are the scores of the cats, not the birds."),
                (cats[0] / matrix[:, 0].sum(), cats[0] / sum(cats)),
            ),
            Slip(
                "divides_by_all",
                _("These divide by all {photos} photos.", photos=photos),
                (tp / photos, tp / photos),
                _("Use the total of one column, or of one row."),
            ),
            Slip(
                "counts",
                _("These are counts of photos."),
                (called, real),
                _("Each score is a share."),
            ),
            Slip(
                "percent",
                _("These are in percent."),
                (100 * precision, 100 * recall),
                _("Give shares, such as 0.25."),
            ),
        ],
        hints=[
            _('Find the cell where the truth and the prediction are both "bird". That is TP.'),
            _('Precision asks: of the photos that were called "bird", what share are birds?'),
            _(
                "Divide TP by the total of the bird column for precision, and of the bird row for "
                "recall."
            ),
        ],
        explanation=_(
            "The birds' TP is {tp}. Their column adds up to {called}, so the precision is "
            "{tp}/{called}. Their row adds up to {real}, so the recall is {tp}/{real}. A bird "
            "that is called a dog lowers the birds' recall, and also the dogs' precision.",
            tp=tp,
            called=called,
            real=real,
        ),
    )


ENTRIES = [
    one_class_by_eye,
    Function(
        "macro_recall",
        name=_("macro recall"),
        may_call=COUNTING,
        reference=lambda y_true, y_pred: np.mean(recalls(y_true, y_pred)),
        inputs=uneven_classes,
        always_try=[(np.array([0, 0, 2]), np.array([0, 1, 2]))],
        ask=_("Which labels does `y_true` really hold, and what is the recall of each?"),
        slips=[
            Slip(
                "accuracy",
                _("Your function weights each case equally, not each class."),
                lambda t, p: np.mean(t == p),
                _("That is micro or weighted recall, and both equal accuracy."),
            ),
            *(
                Slip(
                    "macro_precision",
                    _("Your function averages precisions."),
                    gives,
                    _(
                        "It divides by the cases that were predicted as a class, not by those "
                        "that really are in it."
                    ),
                )
                for gives in [
                    lambda t, p: np.mean(recalls(p, t)),
                    lambda t, p: np.mean(recalls(p, t, np.unique(t))),
                ]
            ),
            Slip(
                "classes_from_prediction",
                _("Your function takes its classes from `y_pred`."),
                lambda t, p: np.mean(recalls(t, p, np.unique(p))),
                _("A class that the model never names is then left out, although it was missed."),
            ),
            Slip(
                "classes_without_cases",
                _("Your function also averages over classes that are not in `y_true`."),
                lambda t, p: np.mean(recalls(t, p, np.union1d(t, p))),
                _("Such a class has no recall."),
            ),
            *(
                Slip(
                    "assumes_labels",
                    _("Your function assumes that the classes are 0, 1, 2 and so on, with no gap."),
                    gives,
                    _("Loop over the labels that `np.unique(y_true)` gives."),
                )
                for gives in [
                    lambda t, p: np.mean(recalls(t, p, np.arange(len(set(t))))),
                    lambda t, p: np.mean(recalls(t, p, np.arange(max(t) + 1))),
                    lambda t, p: unguarded(t, p, len(set(t))),
                    lambda t, p: unguarded(t, p, max(t) + 1),
                    lambda t, p: unguarded(t, p, max(*t, *p) + 1),
                    lambda t, p: unguarded(t, p, 3),
                ]
            ),
            Slip(
                "hit_is_always_one",
                _("Your function counts a case as found when the prediction is 1."),
                lambda t, p: np.mean([np.mean(p[t == k] == 1) for k in np.unique(t)]),
                _("With many classes, a case is found when the prediction is its own class."),
            ),
            Slip(
                "miss_is_always_zero",
                _("Your function counts a miss only when the prediction is 0."),
                lambda t, p: np.mean([missed_as_zero(p[t == k], k) for k in np.unique(t)]),
                _("With many classes, every prediction other than the case's own class is a miss."),
            ),
            Slip(
                "sum_of_recalls",
                _(
                    "Your function adds up the recalls, but does not divide by the number of "
                    "classes."
                ),
                lambda t, p: np.sum(recalls(t, p)),
            ),
            Slip(
                "divides_by_cases",
                _("Your function divides the sum of the recalls by the number of cases."),
                lambda t, p: np.sum(recalls(t, p)) / len(t),
                _("There is one recall for each class."),
            ),
            Slip(
                "three_classes",
                _("Your function always divides by 3."),
                lambda t, p: np.sum(recalls(t, p)) / 3,
                _("There can be any number of classes."),
            ),
            Slip(
                "class_out_of_all",
                _("Your function divides each class's TP by all the cases."),
                lambda t, p: np.mean(t == p) / len(set(t)),
                _("Recall divides by the cases of that class alone."),
            ),
            Slip(
                "counts_not_recalls",
                _("Your function averages the classes' TP counts."),
                lambda t, p: np.sum(t == p) / len(set(t)),
                _("Turn each into a recall first."),
            ),
            Slip(
                "counts_true_negatives",
                _("Your function averages each class's accuracy against the rest."),
                lambda t, p: np.mean([(t == k) == (p == k) for k in np.unique(t)]),
                _("Recall looks only at the cases that really are in the class."),
            ),
            Slip(
                "first_class_only",
                _("Your function gives the recall of the first class only."),
                lambda t, p: recalls(t, p)[0],
            ),
            Slip(
                "last_class_only",
                _("Your function gives the recall of the last class only."),
                lambda t, p: recalls(t, p)[-1],
            ),
        ],
        hints=[
            _(
                "Start with one class. Of the cases that really have its label, what share were "
                "found?"
            ),
            _("`y_pred[y_true == label]` holds the predictions for the true cases of one class."),
            _(
                "For each label in `np.unique(y_true)`, find the share of those predictions that "
                "equal the label. Collect the shares in a list, and return its mean."
            ),
        ],
        explanation=_(
            "The mask `y_true == label` picks one row of the confusion matrix. The share of that "
            "row with the right prediction is the class's recall. The plain mean then gives each "
            "class equal weight, however few cases it has."
        ),
    ),
    CountMetric(
        "mcc",
        name=_("MCC"),
        formula=f"(TP * TN - FP * FN) / sqrt({TOTALS})",
        other_forms=[f"(TP * TN - FP * FN) / ({TOTALS}) ** 0.5"],
        ask=_("Compare your top and your bottom with the formula, one at a time."),
        slips=[
            Slip(
                "no_root",
                _("Your function leaves out the square root in the bottom."),
                f"(TP * TN - FP * FN) / ({TOTALS})",
            ),
            Slip(
                "half_not_root",
                _("Your function divides by 2 where it needs a square root."),
                f"(TP * TN - FP * FN) / ({TOTALS}) / 2",
                _("`x ** 1 / 2` is half of x. Write `x ** 0.5`."),
            ),
            Slip(
                "half_not_root",
                _("Your function halves the bottom, and does not take its square root."),
                f"(TP * TN - FP * FN) / ({TOTALS} / 2)",
                _("Write `x ** 0.5` for the root of x."),
            ),
            Slip(
                "root_of_one_total",
                _("Your square root covers only the last of the four totals."),
                "(TP * TN - FP * FN) / ((TP + FP) * (TP + FN) * (TN + FP) * sqrt(TN + FN))",
                _("Put brackets around their whole product."),
            ),
            Slip(
                "adds_totals",
                _("Your function adds the four totals in the bottom."),
                "(TP * TN - FP * FN) / sqrt(2 * N)",
                _("Brackets side by side in a formula are multiplied."),
            ),
            Slip(
                "adds_diagonals",
                _("Your function adds the counts on each diagonal."),
                f"(TP + TN - FP - FN) / sqrt({TOTALS})",
                _("The dot in the top means multiply."),
            ),
        ],
        hints=[
            _("Get the four counts first. Then compute the top and the bottom on separate lines."),
            _("The top is `tp * tn - fp * fn`. Python needs a `*` between brackets too."),
            _(
                "Multiply the four sums in brackets, take `np.sqrt` of the whole product, and "
                "divide the top by it."
            ),
        ],
        explanation=_(
            "The top is positive when TP · TN is larger than FP · FN. It is 0 when "
            "positives and negatives are flagged equally often. The bottom scales it to lie "
            "between −1 and 1, whatever the number of cases."
        ),
    ),
]
