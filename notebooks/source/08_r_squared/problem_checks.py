"""The checks and hints of problem set 08."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from course_lib import metrics
from course_lib.messages import Listing, _
from course_tools.tutor.inputs import Array, numbers
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    ProofStep,
    Property,
    Slip,
    Value,
    drawn,
    insist,
    on_data,
)

from .exercises import PART_GONE, PART_LEFT, lengths, squares, sse


def two_forecasts(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array]:
    return numbers(rng, size), numbers(rng, size), numbers(rng, size)


def truth_and_r2(rng: np.random.Generator, size: int) -> tuple[Array, float]:
    y_true = numbers(rng, size + 1)
    y_true[0] += np.ptp(y_true) == 0
    return y_true, float(rng.choice([-3, -0.5, 0, 0.2, 0.36, 0.75, 0.9, 1]))


def late_bus(rng: Random) -> Givens:
    return {"guess": rng.randint(2, 10), "delays": sorted(rng.sample(range(1, 14), 4))}


@drawn(late_bus)
def p08_by_hand(guess: int = 5, delays: Sequence[int] = (4, 6, 8, 10)) -> Value:
    mean, remainder = divmod(sum(delays), 4)
    insist(remainder == 0 and abs(guess - mean) <= 4)
    error, sst = squares(delays, guess), squares(delays, mean)
    return Value(
        prompt=_(
            "In the training data, a bus is {guess} minutes late on average. So a simple model "
            "always predicts {guess}. On four test days, the bus is {delays} minutes late.\n\n"
            "What is the model's R² on the test days? Give a fraction such as `1 / 3`, or at "
            "least two decimals.",
            delays=Listing(delays),
        ),
        code=f"bus_r2 = 1 - {error} / {sst}",
        answer=1 - error / sst,
        decimals=2,
        slips=[
            Slip(
                "constant_is_zero",
                _("Only one constant guess scores 0, and that is the mean of the test data."),
                0,
                _("SST uses that mean, not the training mean."),
            ),
            Slip("complement", _("This is SSE / SST."), error / sst, _("R² is 1 minus that.")),
            Slip(
                "wrong_sign",
                _("This has the wrong sign."),
                error / sst - 1,
                _("Is the model better than the test mean?"),
            ),
            Slip(
                "upside_down",
                _("This is 1 − SST / SSE."),
                1 - sst / error,
                _("The model's error belongs on top."),
            ),
            Slip(
                "lengths_not_squares",
                _("This uses absolute errors."),
                1 - lengths(delays, guess) / lengths(delays, mean),
                _("R² uses squares."),
            ),
        ],
        hints=[
            _("SSE comes from the model's guess. SST comes from the mean of the four test days."),
            _("Those two constants differ. Add up the squared distances of the truth from each."),
            _(
                "Divide the sum around {guess} by the sum around {mean}, and subtract the result "
                "from 1.",
                mean=mean,
            ),
        ],
    )


def two_models(rng: Random) -> Givens:
    variance, tenths_left = rng.randrange(20, 101, 10), rng.randint(1, 7)
    mse_a = variance * tenths_left // 10
    return {
        "mse_a": mse_a,
        "r2_a": (10 - tenths_left) / 10,
        "mse_b": rng.randrange(mse_a + 1, variance),
    }


@drawn(two_models)
def p08_second_model(mse_a: int = 12, r2_a: float = 0.7, mse_b: int = 18) -> Value:
    left, growth = 1 - r2_a, mse_b / mse_a
    variance = round(mse_a / left)
    return Value(
        prompt=_(
            "Two models were scored on the same test data.\n\n"
            "| Model | MSE | R² |\n|---|---|---|\n| A | {mse_a} | {r2_a} |\n| B | {mse_b} | ? |\n\n"
            "What is the R² of model B? Give a fraction such as `1 / 3`, or at least two decimals."
        ),
        code=f"r2_of_b = 1 - {mse_b} / {variance}",
        answer=1 - mse_b / variance,
        decimals=2,
        slips=[
            Slip("complement", PART_LEFT, mse_b / variance, PART_GONE),
            *(
                Slip(
                    "scales_r2",
                    _("This scales R² itself."),
                    value,
                    _("What grows in step with the MSE is 1 − R²."),
                )
                for value in (r2_a / growth, r2_a * growth)
            ),
            Slip(
                "part_gone",
                _(
                    "This takes A's MSE as {r2_a} of the baseline's, but {r2_a} is the part that "
                    "is gone."
                ),
                1 - r2_a * growth,
            ),
            Slip(
                "squares_mse",
                _("This squares the MSEs, which are squared already."),
                1 - left * growth**2,
            ),
            Slip(
                "upside_down",
                _("This shrinks the error that is left, but B has the larger MSE."),
                1 - left / growth,
            ),
            Slip(
                "baseline_mse",
                _("This is the MSE of guessing the mean."),
                variance,
                _("Now compare B with it."),
            ),
        ],
        hints=[
            _("Both models are compared with the same baseline. Can A's row tell you its MSE?"),
            _("R² = 1 − MSE / variance. Put in A's numbers, and solve for the variance."),
            _(
                "A's MSE of {mse_a} is {left:g} of the variance. Use that same variance for B.",
                left=left,
            ),
        ],
    )


def high_r2(rng: Random) -> Givens:
    return {"least_r2": rng.randint(70, 99) / 100}


@drawn(high_r2)
def p08_smaller_errors(least_r2: float = 0.9) -> Property:
    def needs(
        truth_a: Array, predicted_a: Array, truth_b: Array, predicted_b: Array
    ) -> Iterator[Need]:
        for name, truth in [("truth_a", truth_a), ("truth_b", truth_b)]:
            yield Need(
                "constant_truth",
                np.ptp(truth) > 0,
                _("The truth must vary, or R² is undefined."),
                _("`{name}` is constant.", name=name),
            )
        clinics = [(truth_a, predicted_a), (truth_b, predicted_b)]
        a, b = (metrics.r2(*clinic) for clinic in clinics)
        yield Need(
            "r2_too_low",
            a > least_r2 - 1e-9,
            _("R² at A must be at least {least_r2}."),
            _("It is {r2:.4g}.", r2=a),
        )
        yield Need(
            "r2_not_negative",
            b < -1e-9,
            _("R² at B must be negative."),
            _("It is {r2:.4g}.", r2=round(b, 9) + 0),
        )
        a, b = (metrics.rmse(*clinic) for clinic in clinics)
        yield Need(
            "rmse_not_lower",
            b < a * (1 - 1e-9),
            _("B must have the lower RMSE."),
            _("It has {b:.4g}, and A has {a:.4g}.", a=a, b=b),
        )

    long_wait = 10 + round(8 / (1 - least_r2))  # A higher R² needs waits that are further apart.
    return Property(
        prompt=_(
            "Two clinics each have a model that predicts the wait in minutes. Invent the truth "
            "and the predictions for both. Write four lists of numbers, of the same length, so "
            "that:\n\n"
            "- at clinic A, R² is at least {least_r2};\n- at clinic B, R² is negative;\n"
            "- and yet clinic B has the lower RMSE.\n\nMany answers are right."
        ),
        code=(
            f"truth_a = [10, {long_wait}]\npredicted_a = [15, {long_wait - 5}]\n"
            "truth_b = [10, 11]\npredicted_b = [11, 10]"
        ),
        parts=dict.fromkeys(["truth_a", "predicted_a", "truth_b", "predicted_b"], "numbers"),
        needs=needs,
        hints=[
            _("R² measures the errors against the spread of the truth. RMSE does not."),
            _("Make the waits at A very different from each other, and those at B almost equal."),
            _(
                "Let B's waits differ by one minute, and its errors be two. Give A larger errors, "
                "but waits that are hours apart."
            ),
        ],
    )


@on_data(
    hints=[
        _("The truth is `today`. Each of the other two arrays is a prediction."),
        _("R² is 1 − SSE / SST. It can be negative."),
        _("Call `metrics.r2` twice, with the truth first."),
    ],
    explanation=_(
        "Yesterday's count is worse than the mean. Far fewer people come at weekends, "
        "so this forecast is far off on Saturdays and Mondays. Last week's count is "
        "from the same day of the week, and removes 80% of the mean's squared error."
    ),
)
def u08_train_riders() -> Value:
    from course_lib import datasets

    riders = datasets.train_riders()["riders"].to_numpy()
    today, forecasts = riders[7:], (riders[6:-1], riders[:-7])
    by_day, by_week = (metrics.r2(today, each) for each in forecasts)
    return Value(
        answer=(by_day, by_week),
        parts=["yesterday_r2", "last_week_r2"],
        decimals=2,
        slips=[
            Slip(
                "squared_correlation",
                _("These are the squared correlations."),
                tuple(np.corrcoef(today, each)[0, 1] ** 2 for each in forecasts),
                _("R² compares SSE with SST."),
            ),
            Slip(
                "complement",
                _("These are SSE / SST, the parts of the error that are left."),
                (1 - by_day, 1 - by_week),
                _("R² is the part that is gone."),
            ),
            Slip(
                "swaps_forecasts",
                _("Your two scores have changed places."),
                (by_week, by_day),
                _("Check which forecast each one uses."),
            ),
        ],
    )


ENTRIES = [
    p08_by_hand,
    Function(
        "p08_skill",
        name=_("the skill score"),
        reference=lambda y_true, y_pred, y_baseline: (
            1 - sse(y_true, y_pred) / sse(y_true, y_baseline)
        ),
        inputs=two_forecasts,
        slips=[
            Slip(
                "complement",
                _(
                    "Your function gives the part of the baseline's error that is left, not the "
                    "part that is gone."
                ),
                lambda y, p, b: sse(y, p) / sse(y, b),
            ),
            Slip(
                "plain_r2",
                _("Your function computes R²."),
                lambda y, p, b: 1 - sse(y, p) / sse(y, y.mean()),
                _("It compares with the mean, not with `y_baseline`."),
            ),
            Slip(
                "mean_of_baseline",
                _("Your function takes the mean of `y_baseline`."),
                lambda y, p, b: 1 - sse(y, p) / sse(y, b.mean()),
                _("Each case has its own baseline prediction."),
            ),
            Slip(
                "upside_down",
                _("Your function has the two errors the wrong way round."),
                lambda y, p, b: 1 - sse(y, b) / sse(y, p),
                _("The model's belongs on top."),
            ),
            Slip(
                "baseline_against_model",
                _("Your function compares the baseline with the model's predictions."),
                lambda y, p, b: 1 - sse(y, p) / sse(p, b),
                _("An error is a distance from the truth."),
            ),
            Slip(
                "lengths_not_squares",
                _("Your function uses absolute errors, not squared ones."),
                lambda y, p, b: 1 - np.sum(np.abs(y - p)) / np.sum(np.abs(y - b)),
            ),
            Slip(
                "extra_root",
                _("Your function compares the RMSEs."),
                lambda y, p, b: 1 - np.sqrt(sse(y, p) / sse(y, b)),
                _("Compare the squared errors, with no root."),
            ),
            Slip(
                "not_divided",
                _(
                    "Your function gives the squared error that is removed, not its part of the "
                    "baseline's."
                ),
                lambda y, p, b: sse(y, b) - sse(y, p),
            ),
        ],
        hints=[
            _("In R² = 1 − SSE / SST, which of the two sums belongs to the baseline?"),
            _("Work out two sums of squared errors. Both are measured from `y_true`."),
            _("Write R², but put `y_baseline` where the mean of the truth was."),
        ],
    ),
    Function(
        "p08_find_the_bug",
        name=_("the RMSE"),
        reference=lambda y_true, r2: np.sqrt((1 - r2) * np.var(y_true)),
        inputs=truth_and_r2,
        slips=[
            Slip(
                "part_gone",
                _("Your function takes R² as the part of the error that is left."),
                lambda y, r2: np.sqrt(r2 * np.var(y)),
                PART_GONE,
            ),
            Slip(
                "no_root",
                _("Your function gives the MSE, not its root."),
                lambda y, r2: (1 - r2) * np.var(y),
            ),
            Slip(
                "not_divided",
                _("Your function takes the root of SSE, without dividing by the number of cases."),
                lambda y, r2: np.sqrt((1 - r2) * np.var(y) * len(y)),
            ),
            Slip(
                "squares_r2",
                _("Your function squares `r2`, which already is R²."),
                lambda y, r2: np.sqrt((1 - r2**2) * np.var(y)),
            ),
            Slip(
                "sign_slip",
                _("Your function adds R² where it should subtract it."),
                lambda y, r2: np.sqrt((1 + r2) * np.var(y)),
            ),
            Slip(
                "outside_the_root",
                _("Your function leaves 1 − R² outside the root."),
                lambda y, r2: (1 - r2) * np.std(y),
                _("It is a part of the squared error."),
            ),
        ],
        hints=[
            _("Try it with an R² of 1. What RMSE does a perfect model have?"),
            _("Is R² the part of SST that is left, or the part that is gone?"),
            _("Solve R² = 1 − SSE / SST for SSE, and compare that with the line for `sse`."),
        ],
    ),
    p08_second_model,
    ProofStep(
        "p08_proof_step",
        name=_("the gain in R²"),
        reference=lambda b, v: b**2 / v,
        ranges={"b": (-4.0, 4.0), "v": (0.5, 9.0)},
        slips=[
            Slip(
                "wrong_sign",
                _("Your function gives the change in SSE / SST."),
                lambda b, v: -(b**2) / v,
                _("When that falls, R² rises."),
            ),
            Slip(
                "no_square",
                _("Your function uses b, not its square."),
                lambda b, v: b / v,
                _("The gain is never negative."),
            ),
            Slip(
                "squares_variance",
                _("Your function squares v."),
                lambda b, v: b**2 / v**2,
                _("The variance is already a mean of squares."),
            ),
            Slip(
                "not_divided",
                _("Your function gives the fall in MSE."),
                lambda b, v: b**2,
                _("R² measures it against the baseline."),
            ),
            Slip(
                "last_term_lost",
                _("Your result is twice the gain."),
                lambda b, v: 2 * b**2 / v,
            ),
            Slip(
                "sign_slip",
                _("Your result is three times the gain."),
                lambda b, v: 3 * b**2 / v,
                _("The two terms with b in step 1 have opposite signs."),
            ),
            Slip(
                "complement",
                _("Your function gives 1 minus the gain."),
                lambda b, v: 1 - b**2 / v,
                _("The 1s of the two R² values cancel."),
            ),
        ],
        hints=[
            _("Put step 2 into step 1. The last two terms then join into one."),
            _("The two R² values differ by the fall in SSE, divided by SST."),
            _("SSE falls by n·b². Divide that by the SST of step 3, and cancel what you can."),
        ],
    ),
    p08_smaller_errors,
    u08_train_riders,
]
