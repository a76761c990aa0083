"""The checks and hints of lesson 01's exercises."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from course_lib.messages import Listing, _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    CountMetric,
    Function,
    Givens,
    Slip,
    Value,
    drawn,
    insist,
    row,
)

ANIMALS = {"bird": _("bird"), "cat": _("cat"), "dog": _("dog"), "fox": _("fox")}
GIVES_THE_LABEL = _("Your function gives the majority class itself, not how often it is right.")


def two_classes(rng: np.random.Generator, size: int) -> tuple[Array]:
    return ((rng.random(size) < rng.uniform(0.15, 0.85)).astype(int),)


@dataclass(frozen=True)
class Animals:
    """A row of a table. It is translated when it is shown."""

    labels: Sequence[str]

    def __str__(self) -> str:
        return row(ANIMALS[label] for label in self.labels)


def agreeing(truth: Sequence[str], prediction: Sequence[str]) -> list[int]:
    """The numbers of the photos whose two labels agree, from 1."""
    pairs = enumerate(zip(truth, prediction, strict=True), start=1)
    return [photo for photo, (animal, guess) in pairs if animal == guess]


def shuffled_photos(rng: Random) -> Givens:
    # Both rows hold the same animals, so comparing their totals gives a wrong answer.
    truth = rng.choices(["bird", "cat", "dog"], k=rng.randint(5, 10))
    prediction = rng.sample(truth, len(truth))
    insist(len(set(truth)) == 3 and len(agreeing(truth, prediction)) > 1)
    return {"truth": truth, "prediction": prediction, "in_lesson": False}


@drawn(shuffled_photos)
def count_correct(
    truth: Sequence[str] = ("dog", "cat", "bird", "dog", "dog"),
    prediction: Sequence[str] = ("dog", "dog", "bird", "cat", "dog"),
    in_lesson: bool = True,
) -> Value:
    columns = agreeing(truth, prediction)
    photos, right = len(truth), len(columns)
    wrong = photos - right
    from_further_up = [
        Slip(
            "eight_photos",
            _("This divides by eight, but this table has {photos} photos.", photos=photos),
            right / 8,
        ),
        Slip("earlier_model", _("This is the accuracy on the eight photos further up."), 6 / 8),
    ]
    return Value(
        prompt=_(
            "A model looks at {photos} new photos. What is its accuracy? You can write it as a "
            "division.\n\n"
            "{header}\n"
            "| **Truth** | {truth} |\n"
            "| **Prediction** | {prediction} |",
            photos=photos,
            header=f"| |{' |' * photos}\n|---|{'---|' * photos}",
            truth=Animals(truth),
            prediction=Animals(prediction),
        ),
        code=f"{'five_photo' if in_lesson else 'photo'}_accuracy = {right} / {photos}",
        answer=right / photos,
        decimals=2,
        slips=[
            Slip("error_rate", _("This is the share of wrong predictions."), wrong / photos),
            Slip(
                "count_not_share",
                _("This is the number of right predictions, not their share."),
                right,
            ),
            Slip("counts_mistakes", _("This is the number of wrong predictions."), wrong),
            Slip(
                "right_over_wrong",
                _("This divides the right predictions by the wrong ones."),
                right / wrong,
            ),
            Slip(
                "upside_down",
                _("This divides all the predictions by the right ones."),
                photos / right,
            ),
            *(from_further_up if in_lesson else []),
            Slip(
                "counts_labels",
                _("This divides by the {labels} labels.", labels=2 * photos),
                right / (2 * photos),
                _("A photo counts once."),
            ),
            Slip(
                "all_right",
                _("An accuracy of 1 means that every prediction is right."),
                1,
                _(
                    "The two rows hold the same animals, but not in the same places: compare one "
                    "column at a time."
                ),
            ),
            Slip(
                "miscounted", _("This counts one column too many as right."), (right + 1) / photos
            ),
        ],
        hints=[
            _("Each column of the table is one photo. Do its two labels agree?"),
            _("Count the columns in which they agree. The kind of animal does not matter."),
            _("Divide that count by the number of photos."),
        ],
        explanation=_(
            "Counted from the left, the labels agree on photos {columns}, so the accuracy is "
            "{right} / {photos} = {accuracy:.3g}. Both rows hold the same animals, but that earns "
            "nothing: each prediction is compared with the truth of its own photo.",
            columns=Listing(columns),
            right=right,
            photos=photos,
            accuracy=right / photos,
        ),
    )


ENTRIES = [
    count_correct,
    CountMetric(
        "accuracy",
        name=_("accuracy"),
        formula="(TP + TN) / N",
        other_forms=["(TP + TN) / (TP + TN + FP + FN)", "1 - (FP + FN) / N"],
        explain_counts=True,
        ask=_("Which predictions are right, and out of how many?"),
        slips=[
            Slip(
                "leaves_out_tn",
                _("Your function counts only the cases where both are 1."),
                "TP / N",
                _("A prediction of 0 is also right when the truth is 0."),
            ),
            Slip(
                "not_divided",
                _("Your function gives the number of right predictions, not their share."),
                "TP + TN",
            ),
        ],
        hints=[
            _("Accuracy is a share: the right predictions, out of all the predictions."),
            _("`y_true == y_pred` gives an array that is True wherever the prediction is right."),
            _("True counts as 1 and False as 0. Add up that array, and divide by its length."),
        ],
        explanation=_(
            "`y_true == y_pred` marks each right prediction with True. True counts as 1, so the "
            "sum of the marks is the number of right predictions, and their mean is the share."
        ),
    ),
    Function(
        "majority_baseline",
        name=_("the accuracy of the majority class"),
        reference=lambda y_true: max(np.mean(y_true), 1 - np.mean(y_true)),
        inputs=two_classes,
        always_try=[(np.array(labels),) for labels in ([0, 0], [1, 1], [0, 1])],
        ask=_("If you always give the most common label, on which cases are you right?"),
        slips=[
            Slip(
                "always_negative",
                _("Your function gives the share of 0s, even when 1 is the majority."),
                lambda y_true: np.mean(y_true == 0),
            ),
            Slip(
                "always_positive",
                _("Your function gives the share of 1s, even when 0 is the majority."),
                lambda y_true: np.mean(y_true),
            ),
            Slip(
                "largest_label",
                _("Your function divides the largest label by the number of cases."),
                lambda y_true: max(y_true) / len(y_true),
                _("`max(y_true)` is a label, not the size of a class."),
            ),
            Slip(
                "minority",
                _("Your function gives the share of the smaller class, not of the larger one."),
                lambda y_true: min(np.mean(y_true), 1 - np.mean(y_true)),
            ),
            Slip(
                "count_not_share",
                _(
                    "Your function gives the number of cases in the majority class, not their "
                    "share."
                ),
                lambda y_true: max(np.sum(y_true), np.sum(y_true == 0)),
            ),
            # A tie can go to either class.
            Slip("label_not_share", GIVES_THE_LABEL, lambda y_true: np.mean(y_true) > 0.5),
            Slip("label_not_share", GIVES_THE_LABEL, lambda y_true: np.mean(y_true) >= 0.5),
            Slip(
                "wrong_denominator",
                _(
                    "Your function divides the larger class by the smaller one, not by all the "
                    "cases."
                ),
                lambda y_true: max(np.bincount(y_true)) / min(np.bincount(y_true, minlength=2)),
            ),
        ],
        hints=[
            _("Suppose that you always answer 1. On what share of the cases are you right?"),
            _("`np.mean(y_true)` is the share of 1s. The rest of the cases are 0s."),
            _("Work out both shares. `max(a, b)` gives the larger of two numbers."),
        ],
        explanation=_(
            "A fixed answer is right on exactly the cases of that class. So its accuracy is the "
            "share of that class, and the majority class has the larger share. With two classes, "
            "this baseline is never below 0.5."
        ),
    ),
]
