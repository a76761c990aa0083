"""The checks and hints of problem set 13."""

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

from .exercises import two_sides


def three_folds(rng: Random) -> Givens:
    sizes = [rng.choice([10, 20]), rng.choice([30, 40, 50]), rng.choice([100, 120, 140])]
    shares = [rng.uniform(0.3, 0.6), rng.uniform(0.6, 0.8), rng.uniform(0.85, 0.95)]
    return {
        "sizes": sizes,
        "right": [round(n * share) for n, share in zip(sizes, shares, strict=True)],
    }


@drawn(three_folds)
def p13_by_hand(
    sizes: Sequence[int] = (20, 40, 140), right: Sequence[int] = (10, 28, 126)
) -> Value:
    scores = np.divide(right, sizes)
    return Value(
        prompt=_(
            "A split by group holds out one of three hospitals in each round.\n\n| | Round 1 | "
            "Round 2 | Round 3 |\n|---|---|---|---|\n| Held-out patients | {sizes} |\n| Right "
            "predictions | {right} |\n\nWhat is the cross-validated accuracy, if every "
            "**patient** counts equally? Give a fraction, or at least two decimals.",
            sizes=row(sizes),
            right=row(right),
        ),
        code=f"patient_accuracy = {sum(right)} / {sum(sizes)}",
        answer=sum(right) / sum(sizes),
        decimals=2,
        slips=[
            Slip(
                "mean_of_shares",
                _("This is the mean of the three rounds' accuracies."),
                scores.mean(),
                _("It counts every hospital equally, whatever its size."),
            ),
            Slip("best_fold", _("This is the accuracy of the best round alone."), scores.max()),
            Slip(
                "error_rate",
                _("This is the share of the predictions that were wrong."),
                1 - sum(right) / sum(sizes),
            ),
        ],
        hints=[
            _("Every patient was held out once. How many patients are there?"),
            _("How many of all those predictions were right?"),
            _("Add the counts first, and divide only once."),
        ],
    )


def series(rng: np.random.Generator, size: int) -> tuple[Array]:
    return (rng.integers(1, 20, size + 1),)


def means_so_far(values: Array) -> Array:
    return np.asarray(np.cumsum(values) / np.arange(1, len(values) + 1))


def from_memory(patient: Array, label: Array, is_held_out: Array) -> Iterator[Need]:
    held = is_held_out == 1
    yield Need(
        "one_side_empty",
        0 < held.sum() < len(held),
        _("There must be a training row and a held-out row."),
        _("`is_held_out` needs both a 0 and a 1."),
    )
    memory = dict(zip(patient[~held][::-1], label[~held][::-1], strict=True))
    known = np.mean([memory.get(number, 0) for number in patient[held]] == label[held])
    yield Need(
        "not_perfect",
        known == 1,
        _("The model must be right on every held-out row."),
        _("Its accuracy is {accuracy:.3g}.", accuracy=known),
    )
    new = np.mean(label[held] == 0)
    yield Need(
        "good_without_memory",
        new <= 0.5,
        _("For new patients, the accuracy must be at most 0.5."),
        _("The model would predict 0 for them all, and score {accuracy:.3g}.", accuracy=new),
    )


@on_data(
    hints=[
        _("Fit on `calendar[:-364]` and `thousands[:-364]`. Predict for `calendar[-364:]`."),
        _("The truth for both forecasts is `thousands[-364:]`."),
        _("The baseline's predictions are the 364 values before those: `thousands[-728:-364]`."),
    ]
)
def p13_station() -> Value:
    from course_lib import datasets  # here, so that no other check waits for pandas

    station = datasets.train_riders()
    riders, day = station["riders"].to_numpy() / 1000, np.arange(len(station))
    calendar = np.column_stack([np.ones(len(day)), day, station["date"].dt.day_of_week >= 5])

    def errors(training: slice) -> Array:
        line = np.linalg.lstsq(calendar[training], riders[training], rcond=None)[0]
        return np.asarray(np.abs(riders - calendar @ line))

    def missed_by(days: int) -> Array:
        return np.asarray(np.abs(riders[-364:] - riders[-364 - days : -days]))

    past, future = slice(-364), slice(-364, None)
    model, baseline = errors(past)[future].mean(), missed_by(364).mean()
    better, worse = ("model", "baseline") if model < baseline else ("baseline", "model")
    return Value(
        answer=(model, baseline, better),
        parts=["model_mae", "baseline_mae", "better"],
        choices=["model", "baseline"],
        decimals=2,
        slips=[
            Slip(
                "trained_on_all",
                _("This model was trained on the held-out days too."),
                (errors(slice(None))[future].mean(), baseline, better),
            ),
            Slip(
                "training_error",
                _("This is the model's MAE on its training days."),
                (errors(past)[past].mean(), baseline, better),
            ),
            Slip(
                "other_weekday",
                _("This baseline goes back 365 days, to another day of the week."),
                (model, missed_by(365).mean(), "model"),
            ),
            Slip(
                "larger_error",
                _("This chooses the forecast with the larger error."),
                (model, baseline, worse),
            ),
        ],
    )


ENTRIES = [
    p13_by_hand,
    Function(
        "p13_forecast_error",
        name=_("the MAE of the forecasts"),
        reference=lambda values: np.mean(np.abs(values[1:] - means_so_far(values)[:-1])),
        inputs=series,
        slips=[
            Slip(
                "includes_itself",
                _("Your function includes each value in its own prediction."),
                lambda values: np.mean(np.abs(values - means_so_far(values))[1:]),
            ),
            Slip(
                "all_rows",
                _("Your function predicts the mean of all the values, which includes later ones."),
                lambda values: np.mean(np.abs(values[1:] - values.mean())),
            ),
            Slip(
                "last_value",
                _("Your function predicts from only the one value before."),
                lambda values: np.mean(np.abs(np.diff(values))),
            ),
            Slip(
                "counts_the_first",
                _("Your function divides by all the values, but the first has no prediction."),
                lambda values: np.sum(np.abs(values[1:] - means_so_far(values)[:-1])) / len(values),
            ),
            Slip(
                "signed_errors",
                _("Your function keeps the signs of the errors."),
                lambda values: np.mean(values[1:] - means_so_far(values)[:-1]),
            ),
        ],
        hints=[
            _("Loop over the positions, and start at position 1."),
            _("`values[:n]` holds the values before position `n`."),
            _("Collect the absolute error at each position, then take their mean."),
        ],
    ),
    Function(
        "p13_find_the_bug",
        name=_("the prepared held-out values"),
        reference=lambda training, held_out: held_out - np.mean(training),
        inputs=two_sides,
        slips=[
            Slip(
                "all_rows",
                _("Your function learns the mean from the held-out rows too."),
                lambda training, held_out: held_out - np.mean([*training, *held_out]),
            ),
            Slip(
                "own_mean",
                _("Your function subtracts the mean of the held-out rows."),
                lambda training, held_out: held_out - np.mean(held_out),
                _("The model was trained with a different mean."),
            ),
            Slip(
                "training_rows",
                _("Your function prepares the training rows, not the held-out ones."),
                lambda training, held_out: training - np.mean(training),
            ),
        ],
        hints=[
            _("Which line learns a number from the data?"),
            _("Which rows exist at the time when the model is trained?"),
            _("Compute the mean from those rows alone."),
        ],
    ),
    Property(
        "p13_from_memory",
        parts={"patient": "numbers", "label": "labels", "is_held_out": "labels"},
        needs=from_memory,
        hints=[
            _("The model can predict 1 only for a patient that it has seen."),
            _("Give a patient two rows with the same label. Hold out one of them."),
            _("At least half of the held-out rows need the label 1."),
        ],
    ),
    p13_station,
    ProofStep(
        "p13_leave_one_out",
        name=_("the held-out residual"),
        reference=lambda r, n: r * n / (n - 1),
        ranges={"r": (-5.0, 5.0), "n": (2, 30)},
        slips=[
            Slip(
                "training_residual",
                _("Your formula gives the residual of a model that trained on this row."),
                lambda r, n: r,
            ),
            Slip(
                "reciprocal",
                _("Your formula makes the residual smaller when the row is held out."),
                lambda r, n: r * (n - 1) / n,
            ),
            Slip(
                "change_only",
                _("Your formula gives only the change in the residual."),
                lambda r, n: r / (n - 1),
            ),
        ],
        hints=[
            _("Write y as y × (n − 1) / (n − 1), so that both terms have the same denominator."),
            _("The numerator is y × (n − 1) − n × m + y. Multiply out the bracket."),
            _("Two terms remain, and both have the factor n. Use r = y − m."),
        ],
    ),
]
