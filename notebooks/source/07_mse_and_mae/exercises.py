"""The checks and hints of lesson 07's exercises."""

from collections.abc import Sequence
from math import ceil
from random import Random

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Givens,
    RegressionMetric,
    Slip,
    Value,
    drawn,
)


def steady_and_risky(rng: Random) -> Givens:
    size = rng.randint(2, 6)
    # The one error is large enough to lose on MSE, and small enough to win on MAE.
    large = rng.randint(ceil(5**0.5 * size), 5 * size - 1)
    return {
        "steady": rng.sample([size, size, size, -size, rng.choice([size, -size])], 5),
        "risky": rng.sample([0, 0, 0, 0, large], 5),
    }


@drawn(steady_and_risky)
def two_apps(
    steady: Sequence[int] = (2, -2, 2, -2, 2), risky: Sequence[int] = (0, 0, 0, 0, 6)
) -> Value:
    length, area = sum(map(abs, steady)), sum(each**2 for each in steady)
    large, square = max(risky), max(risky) ** 2
    steady_mae, steady_mse, risky_mae, risky_mse = length / 5, area / 5, large / 5, square / 5
    signed_area = sum(each * abs(each) for each in steady)
    return Value(
        setting=_("Two invented apps predict the times of five deliveries, in minutes."),
        prompt=_(
            "The residuals of the steady app are ${steady}$. Those of the risky app are "
            "${risky}$. Work out MAE and MSE for both apps.",
            steady=", ".join(map(str, steady)),
            risky=", ".join(map(str, risky)),
        ),
        code=(
            f"steady_mae = {length} / 5\nsteady_mse = {area} / 5\n"
            f"risky_mae = {large} / 5\nrisky_mse = {square} / 5"
        ),
        answer=(steady_mae, steady_mse, risky_mae, risky_mse),
        decimals=2,
        parts=["steady_mae", "steady_mse", "risky_mae", "risky_mse"],
        slips=[
            Slip(
                "not_divided",
                _("These are totals."),
                (length, area, large, square),
                _("Divide each by the number of deliveries."),
            ),
            Slip(
                "signs_cancel",
                _("Your steady MAE lets late and early cancel out."),
                (sum(steady) / 5, steady_mse, risky_mae, risky_mse),
                _("Drop the signs first."),
            ),
            Slip(
                "squares_the_mean",
                _("Your risky MSE is the square of the MAE."),
                (steady_mae, steady_mse, risky_mae, risky_mae**2),
                _("Square each residual before the mean."),
            ),
            Slip(
                "rmse",
                _("These are MAE and RMSE."),
                (steady_mae, steady_mse**0.5, risky_mae, risky_mse**0.5),
                _("MSE has no square root."),
            ),
            Slip(
                "leaves_out_zeros",
                _("Your risky scores leave out the perfect deliveries."),
                (steady_mae, steady_mse, large, square),
                _("They are cases too."),
            ),
            Slip(
                "doubles",
                _("Your risky MSE doubles the residual."),
                (steady_mae, steady_mse, risky_mae, 2 * risky_mae),
                _("A square is `{large} ** 2`.", large=large),
            ),
            Slip(
                "negative_squares",
                _("Your steady MSE has negative squares in it."),
                (steady_mae, signed_area / 5, risky_mae, risky_mse),
                _("In Python, write `({negative}) ** 2`, with brackets.", negative=min(steady)),
            ),
            Slip(
                "swaps_metrics",
                _("MAE and MSE have changed places."),
                (steady_mse, steady_mae, risky_mse, risky_mae),
            ),
        ],
        hints=[
            _("The residuals are given, so you need neither the truth nor the predictions."),
            _("For MAE, drop the signs. For MSE, square each residual. Then take the mean."),
            _("Each of the four answers is a sum divided by 5. A residual of 0 is a case too."),
        ],
        explanation=_(
            "The steady app has a total length of {length} and a total area of {area}. The risky "
            "app has less length, {large}, but its one square has an area of {square}. Divide "
            "each by 5: the risky app wins on MAE, and the steady one on MSE.",
            length=length,
            area=area,
            large=large,
            square=square,
        ),
    )


ENTRIES = [
    RegressionMetric(
        "mse",
        name=_("MSE"),
        formula="mean((y_true - y_pred) ** 2)",
        ask=(
            _(
                "Read the name from right to left: error, squared, mean. Does your function take "
                "those steps, in that order?"
            )
        ),
        hints=[
            _("Read the name from right to left: error, squared, mean."),
            _("`y_true - y_pred` gives all the errors at once, and `** 2` squares each of them."),
            _("Put brackets around the difference, square it, and take `np.mean` of the result."),
        ],
        explanation=(
            _(
                "Subtracting the arrays gives one error for each case. Squaring comes before the "
                "mean, so errors in opposite directions cannot cancel, and large errors weigh far "
                "more than small ones."
            )
        ),
    ),
    RegressionMetric(
        "mae",
        name=_("MAE"),
        formula="mean(abs(y_true - y_pred))",
        ask=(
            _(
                "Read the name from right to left: error, absolute, mean. Does your function take "
                "those steps, in that order?"
            )
        ),
        hints=[
            _("Read the name from right to left: error, absolute, mean."),
            _("`y_true - y_pred` gives all the errors at once, and `np.abs` drops their signs."),
            _("Take `np.abs` of the difference first, and `np.mean` last."),
        ],
        explanation=(
            _(
                "The absolute value turns each error into a distance, so errors in opposite "
                "directions cannot cancel. Their mean is in the unit of the truth."
            )
        ),
    ),
    two_apps,
]
