"""The checks and hints of lesson 13's exercises."""

from collections.abc import Sequence
from itertools import permutations, product
from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Slip,
    Value,
    drawn,
)


def four_parcels(rng: Random) -> Givens:
    days = sorted(rng.sample(range(1, 16), 4))
    return dict(zip("acbd", days, strict=True))


@drawn(four_parcels)
def two_folds(a: int = 1, b: int = 5, c: int = 4, d: int = 12) -> Value:
    one, two = np.array([a, b]), np.array([c, d])
    errors, both = np.abs([*(one - two.mean()), *(two - one.mean())]), np.array([*one, *two])
    return Value(
        prompt=_(
            "Four invented parcels are in two folds. Those in fold 1 took {a} and "
            "{b} days. Those in fold 2 took {c} and {d} days. The model "
            "predicts the mean of its training data. What is its cross-validated MAE?"
        ),
        code=f"cross_validated_mae = ({' + '.join(f'{error:g}' for error in errors)}) / 4",
        answer=errors.mean(),
        decimals=2,
        slips=[
            Slip(
                "own_fold",
                _("This predicts each fold from its own mean."),
                (np.ptp(one) + np.ptp(two)) / 4,
                _("A held-out fold is predicted from the other fold."),
            ),
            Slip(
                "all_rows",
                _("This predicts the mean of all four parcels."),
                np.abs(both - both.mean()).mean(),
                _("That mean includes the held-out parcels."),
            ),
            Slip(
                "sum_of_rounds",
                _("This adds the two rounds, and does not take their mean."),
                errors.sum() / 2,
            ),
            Slip(
                "sum_of_errors",
                _("This is the sum of the four errors, not their mean."),
                errors.sum(),
            ),
            Slip("squared", _("This is the mean of the squared errors."), np.mean(errors**2)),
        ],
        hints=[
            _("In round 1, fold 1 is held out. Which parcels does the model train on?"),
            _("Predict the mean of fold 2 for both parcels of fold 1. Then exchange the folds."),
            _("You now have four errors. Drop their signs, and take their mean."),
        ],
        explanation=_(
            "Round 1 predicts {one:g} for fold 1, and round 2 predicts {two:g} for fold 2. The "
            "mean of the four absolute errors is {mae:g}. No parcel helped to make its own "
            "prediction.",
            one=two.mean(),
            two=one.mean(),
            mae=errors.mean(),
        ),
    )


USES = {
    "group": _(
        "A hospital has ten scans of each patient. Its model will judge the scans of new patients."
    ),
    "time": _(
        "A shop has its sales for each day of five years. Its model will predict next month's "
        "sales."
    ),
    "random": _(
        "An archive has a million separate photos, and labels a random sample. Its model will "
        "label the rest."
    ),
}
WRONG_SPLITS = {
    "group": _("Your split for the hospital can put one patient's scans on both sides."),
    "time": _("Your split for the shop lets the model train on later days."),
    "random": _(
        "Your split for the archive tests on new groups or later photos, but its model will meet "
        "neither."
    ),
}
TASKS = ["task_a", "task_b", "task_c"]


def three_uses(rng: Random) -> Givens:
    return {"uses": rng.choice(list(permutations(USES)))}


@drawn(three_uses)
def choose_the_split(uses: Sequence[str] = ("time", "random", "group")) -> Value:
    others = [answer for answer in product(USES, repeat=3) if answer != tuple(uses)]
    first_wrong = [
        next(use for use, given in zip(uses, answer, strict=True) if use != given)
        for answer in others
    ]
    return Value(
        prompt=_(
            'Choose the split for each invented task: `"random"`, `"group"` or `"time"`.\n\n- '
            "**A.** {stories[0]}\n- **B.** {stories[1]}\n- **C.** {stories[2]}",
            stories=[USES[use] for use in uses],
        ),
        code="\n".join(f'{task} = "{use}"' for task, use in zip(TASKS, uses, strict=True)),
        answer=tuple(uses),
        parts=TASKS,
        choices=list(USES),
        slips=[
            Slip(f"needs_{use}", WRONG_SPLITS[use], answer)
            for use, answer in zip(first_wrong, others, strict=True)
        ],
        hints=[
            _("For each task, ask what is new about the rows that the model will meet."),
            _("Are they from new people, from a later time, or more rows of the same collection?"),
            _("The held-out rows must differ from the training rows in that same way."),
        ],
        explanation=_(
            "The hospital will meet new patients, so it holds out whole patients. The shop "
            "predicts the future, so it holds out later days. The archive's other photos differ "
            "from its sample only by chance, so a random split imitates that use."
        ),
    )


def two_sides(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    return rng.integers(1, size + 3, size + 2), rng.integers(1, size + 3, size)


def values_in_folds(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    count = 2 if size < 3 else rng.integers(2, 6)
    fold = np.repeat(np.arange(1, count + 1), max(2, size // count))
    return rng.integers(1, 16, len(fold)), fold if size < 4 else rng.permutation(fold)


def held_out_errors(values: Array, fold: Array) -> Array:
    """A row of signed errors for each round."""
    return np.array([values[fold == n] - values[fold != n].mean() for n in np.unique(fold)])


ENTRIES = [
    two_folds,
    Function(
        "cross_validated_error",
        name=_("the cross-validated MAE"),
        reference=lambda values, fold: np.abs(held_out_errors(values, fold)).mean(),
        inputs=values_in_folds,
        slips=[
            Slip(
                "own_fold",
                _("This predicts each fold from its own mean."),
                lambda values, fold: np.mean(
                    [abs(values[fold == n] - values[fold == n].mean()) for n in np.unique(fold)]
                ),
                _("A held-out fold is predicted from all the other rows."),
            ),
            Slip(
                "all_rows",
                _("Your function predicts the mean of all the rows, held out or not."),
                lambda values, fold: np.abs(values - values.mean()).mean(),
            ),
            Slip(
                "first_round",
                _("Your function gives the MAE of the first round alone."),
                lambda values, fold: np.abs(held_out_errors(values, fold)[0]).mean(),
                _("Is `return` inside the loop?"),
            ),
            Slip(
                "last_round",
                _("Your function gives the MAE of the last round alone."),
                lambda values, fold: np.abs(held_out_errors(values, fold)[-1]).mean(),
                _("Keep each round's MAE in a list."),
            ),
            Slip(
                "sum_of_rounds",
                _("Your function adds the rounds, and does not take their mean."),
                lambda values, fold: np.abs(held_out_errors(values, fold)).mean(axis=1).sum(),
            ),
        ],
        hints=[
            _("Write a loop with one round for each number in `np.unique(fold)`."),
            _("In a round, `values[fold == number]` is held out. Which rows are for training?"),
            _(
                "Subtract the training mean from the held-out values, and keep the MAE in a list. "
                "After the loop, return the mean of the list."
            ),
        ],
        explanation=_(
            "Each round splits the rows, trains on one side, and scores on the other. For another "
            "model, only the line that predicts would change."
        ),
    ),
    Function(
        "known_group_share",
        name=_("the share of the held-out rows whose group is in training"),
        reference=lambda training, held_out: np.mean(np.isin(held_out, training)),
        inputs=two_sides,
        slips=[
            Slip(
                "training_rows",
                _("Your function gives a share of the training rows."),
                lambda training, held_out: np.mean(np.isin(training, held_out)),
                _("The question is about the held-out rows."),
            ),
            Slip(
                "count_not_share",
                _("Your function counts the rows, and does not give their share."),
                lambda training, held_out: np.sum(np.isin(held_out, training)),
            ),
            Slip(
                "groups_not_rows",
                _("Your function counts each held-out group once, however many rows it has."),
                lambda training, held_out: np.mean(np.isin(np.unique(held_out), training)),
            ),
            Slip(
                "complement",
                _("Your function gives the share of the rows whose group is new."),
                lambda training, held_out: 1 - np.mean(np.isin(held_out, training)),
            ),
        ],
        hints=[
            _("You need one True or False for each held-out row."),
            _(
                "The mask of `np.isin` is as long as its first argument. Which array must come "
                "first?"
            ),
            _("The mean of a mask is the share of its values that are True."),
        ],
        explanation=_(
            "The mask has one value for each held-out row, and its mean is the share. A split by "
            "group gives 0. Anything above 0 means that the test is partly about groups that the "
            "model knows."
        ),
    ),
    choose_the_split,
]
