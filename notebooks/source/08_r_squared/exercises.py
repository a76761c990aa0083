"""The checks and hints of lesson 08's exercises."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, median

import numpy as np

from course_lib import metrics
from course_lib.messages import Listing, _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    Givens,
    Need,
    Property,
    RegressionMetric,
    Slip,
    Value,
    drawn,
    insist,
    row,
)

PART_LEFT = _("This is SSE / SST, the part of the error that is left.")
PART_GONE = _("R² is the part that is gone.")


def sse(y_true: Array, y_pred: Array | float) -> float:
    return float(np.sum((y_true - y_pred) ** 2))


def squares(values: Sequence[int], centre: float = 0) -> float:
    return sum((value - centre) ** 2 for value in values)


def written_squares(values: Sequence[int], centre: int = 0) -> str:
    return " + ".join(str((value - centre) ** 2) for value in values)


def lengths(values: Sequence[int], centre: int = 0) -> int:
    return sum(abs(value - centre) for value in values)


def three_cases(rng: Random) -> Givens:
    truth = sorted(rng.sample(range(1, 15), 3))
    return {"truth": truth, "predicted": [each + rng.randint(-4, 4) for each in truth]}


@drawn(three_cases)
def r2_by_hand(truth: Sequence[int] = (1, 4, 10), predicted: Sequence[int] = (3, 3, 7)) -> Value:
    mean, remainder = divmod(sum(truth), 3)
    residuals = [real - guess for real, guess in zip(truth, predicted, strict=True)]
    error, sst = squares(residuals), squares(truth, mean)
    insist(remainder == 0 and min(predicted) > 0 and error < sst)
    return Value(
        prompt=_(
            "The truth is ${truth}$. A model predicts ${predicted}$. What is its R²?",
            truth=", ".join(map(str, truth)),
            predicted=", ".join(map(str, predicted)),
        ),
        code=f"three_case_r2 = 1 - {error} / {sst}",
        answer=1 - error / sst,
        decimals=2,
        slips=[
            Slip("complement", PART_LEFT, error / sst, PART_GONE),
            Slip(
                "upside_down",
                _("This is 1 − SST / SSE."),
                1 - sst / error,
                _("The model's error belongs on top."),
            ),
            Slip(
                "sst_of_predictions",
                _("This takes SST from the predictions."),
                1 - error / squares(predicted, fmean(predicted)),
                _("SST comes from the truth alone."),
            ),
            Slip(
                "wrong_centre",
                _("This centres SST on the median."),
                1 - error / squares(truth, median(truth)),
                _("The baseline guesses the mean."),
            ),
            Slip(
                "wrong_centre",
                _("This centres SST on the mean of the predictions, not of the truth."),
                1 - error / squares(truth, fmean(predicted)),
            ),
            Slip(
                "not_squared",
                _("This adds the lengths of the errors, not their squares."),
                1 - lengths(residuals) / lengths(truth, mean),
            ),
            Slip(
                "ssr_for_sst",
                _("This compares the predictions with the mean."),
                1 - error / squares(predicted, mean),
                _("SST compares the truth with it."),
            ),
            Slip(
                "mean_over_sum",
                _("This divides a mean by a sum."),
                1 - error / 3 / sst,
                _("Both are sums."),
            ),
            Slip(
                "not_centred",
                _("This squares the truth itself."),
                1 - error / squares(truth),
                _("First subtract its mean."),
            ),
            Slip(
                "sum_over_mean",
                # Many other mistakes give 0 too, so that value does not confirm this one.
                _("This is the score of a model that only ties with the mean.")
                if 3 * error == sst
                else _("This divides a sum by a mean."),
                1 - 3 * error / sst,
                _("SSE and SST are both sums. Work out each of them."),
            ),
        ],
        hints=[
            _("You need two sums of squares: the model's, and that of always guessing the mean."),
            _(
                "The mean of the truth is {mean}. SST adds up the squared distances of the truth "
                "from {mean}.",
                mean=mean,
            ),
            _(
                "The residuals are {residuals}. Add their squares, divide by SST, and subtract "
                "from 1.",
                residuals=Listing([row([each]) for each in residuals]),
            ),
        ],
        explanation=_(
            "The mean of the truth is {mean}, so SST = {sst_terms} = {sst}. The model has SSE = "
            "{sse_terms} = {sse}. It leaves {sse}/{sst} of the baseline's error, so it removes "
            "about {r2:.2f}.",
            mean=mean,
            sst_terms=written_squares(truth, mean),
            sst=sst,
            sse_terms=written_squares(residuals),
            sse=error,
            r2=1 - error / sst,
        ),
    )


def even_steps(rng: Random) -> Givens:
    # With equal steps, twice SST is the square of a whole number.
    start, step = rng.randint(1, 12), rng.randint(2, 6)
    return {"truth": [start, start + step, start + 2 * step]}


@drawn(even_steps)
def r2_minus_one(truth: Sequence[int] = (2, 4, 6)) -> Property:
    low, mean, high = truth
    sst = squares(truth, mean)

    def needs(y_pred: Array) -> Iterator[Need]:
        yield Need(
            "wrong_length",
            len(y_pred) == 3,
            _("Give three predictions."),
            _("You gave {count}.", count=len(y_pred)),
        )
        error, r2 = sse(np.array(truth), y_pred), metrics.r2(truth, y_pred)
        yours = _(
            "Your SSE is {sse:.4g}, and SST is {sst}, so R² is {r2:.4g}.", sse=error, sst=sst, r2=r2
        )
        yield Need(
            "ties_the_mean",
            abs(r2) > 1e-9,
            _("These predictions only tie with the mean, and R² is 1 minus SSE / SST."),
            yours,
        )
        yield Need(
            "correlation_minus_one",
            not np.array_equal(y_pred, truth[::-1]),
            _("Reversing the truth makes the correlation −1, but R² is not the correlation."),
            yours,
        )
        # The margin lets a square root pass when it is rounded to two decimals.
        yield Need("errors_too_small", r2 < -0.99, _("These errors are too small."), yours)
        yield Need("errors_too_large", r2 > -1.01, _("These errors are too large."), yours)

    return Property(
        prompt=_(
            "The truth is ${truth}$. Give three predictions whose R² is exactly $-1$. There are "
            "many right answers.",
            truth=", ".join(map(str, truth)),
        ),
        code=f"my_predictions = {[low, mean, high + (high - low)]}",
        parts={"my_predictions": "numbers"},
        needs=needs,
        hints=[
            _("Put −1 into R² = 1 − SSE / SST. How large must SSE be, compared with SST?"),
            _(
                "SST is {terms} = {sst}, and SSE must be twice that.",
                terms=written_squares(truth, mean),
                sst=sst,
            ),
            _(
                "The three squared errors must add up to {sse}. Two of the predictions can be "
                "perfect.",
                sse=2 * sst,
            ),
        ],
        explanation=_(
            "R² is −1 when SSE is twice SST. Here SST is {sst}, so any errors whose squares add "
            "up to {sse} will do. One error of {error} is enough, although the other two are 0.",
            sst=sst,
            sse=2 * sst,
            error=high - low,
        ),
    )


ENTRIES = [
    r2_by_hand,
    RegressionMetric(
        "r2",
        name=_("R²"),
        formula="1 - SSE / SST",
        other_forms=["(SST - SSE) / SST"],
        may_call=["mse"],
        ask=(
            _(
                "R² compares the model's squared errors with those of a baseline. What does that "
                "baseline predict?"
            )
        ),
        hints=[
            _(
                "R² compares two sums of squared errors: the model's, and that of always "
                "predicting the mean of the truth."
            ),
            _(
                "SSE is `np.sum((y_true - y_pred) ** 2)`. SST is the same, with `np.mean(y_true)` "
                "in place of `y_pred`."
            ),
            _(
                "SSE / SST is the share of the baseline's error that is left. R² is the rest: "
                "subtract that share from 1."
            ),
        ],
        explanation=(
            _(
                "SSE is the model's squared error, and SST is that of always predicting the mean "
                "of the truth. R² = 1 − SSE/SST is 1 for a perfect model, 0 for one as good as "
                "the mean, and negative for a worse one."
            )
        ),
    ),
    r2_minus_one,
    RegressionMetric(
        "adjusted_r2",
        name=_("adjusted R²"),
        extras={"n_features": [1, 2, 3]},
        formula="1 - (1 - R2) * (n - 1) / (n - n_features - 1)",
        only_if="n > n_features + 1",
        may_call=["r2", "mse"],
        slips=[
            Slip(
                "not_adjusted",
                _("Your function computes plain R², with no adjustment for the features."),
                "R2",
            ),
            Slip(
                "fraction_upside_down",
                _("Your fraction of n and p has its top and bottom swapped."),
                "1 - (1 - R2) * (n - n_features - 1) / (n - 1)",
            ),
            Slip(
                "scales_r2",
                _("Your function multiplies R² by the fraction."),
                "R2 * (n - 1) / (n - n_features - 1)",
                _("It is the error that is left, 1 − R², that must grow."),
            ),
            Slip(
                "no_minus_one",
                _("Your function divides by n − p."),
                "1 - (1 - R2) * (n - 1) / (n - n_features)",
                _("A − 1 is missing there."),
            ),
            Slip(
                "complement",
                _("Your function gives the adjusted error that is left."),
                "(1 - R2) * (n - 1) / (n - n_features - 1)",
                _("The first “1 −” is missing."),
            ),
            Slip(
                "squares_r2",
                _("Your function squares R² again."),
                "1 - (1 - R2 ** 2) * (n - 1) / (n - n_features - 1)",
                _("`metrics.r2` already gives R²."),
            ),
        ],
        hints=[
            _("You need three numbers: R², the number of cases n, and the number of features p."),
            _("`metrics.r2(y_true, y_pred)` gives R², and `len(y_true)` gives n."),
            _(
                "Multiply `(1 - r2)` by `(n - 1)`, and divide by `(n - n_features - 1)`. Then "
                "subtract all that from 1."
            ),
        ],
        explanation=_(
            "1 − R² is the part of the error that is left. The fraction is above 1, and grows "
            "with each feature. So a new feature raises adjusted R² only if it removes enough "
            "error to make up for that."
        ),
    ),
]
