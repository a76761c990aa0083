"""The checks and hints of problem set 07."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.messages import _, counted
from course_tools.tutor.inputs import Array, numbers
from course_tools.tutor.kinds import (
    ANY_METRIC,
    Function,
    Givens,
    Need,
    Property,
    RegressionMetric,
    Slip,
    Value,
    drawn,
    insist,
    on_data,
    row,
)


def two_parts(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    # An odd number of training cases has a single middle value, so every median agrees.
    return numbers(rng, size | 1), numbers(rng, size + 1)


def guessing(guess: Callable[[Array, Array], Any]) -> Callable[[Array, Array], float]:
    """The MAE on the test data of the constant that `guess` makes from the two parts."""
    return lambda y_train, y_test: float(np.mean(np.abs(y_test - guess(y_train, y_test))))


def opposite_winners(y_true: Array, first: Array, second: Array) -> Iterator[Need]:
    for name, y_pred in [("first", first), ("second", second)]:
        exact = np.sum(y_true == y_pred)
        yield Need(
            "exactly_right",
            exact == 0,
            _("No prediction may be exactly right."),
            counted(
                "`{name}` equals the truth in {exact} of {count} case.",
                "`{name}` equals the truth in {exact} of {count} cases.",
                name=name,
                exact=exact,
                count=len(y_true),
            ),
        )
    # The margin keeps a tie from passing through the computer's rounding.
    mae = [metrics.mae(y_true, y_pred) for y_pred in (first, second)]
    yield Need(
        "mae_not_lower",
        mae[0] < mae[1] * (1 - 1e-9),
        _("`first` must have the lower MAE."),
        _("It has {first:.4g}, and `second` {second:.4g}.", first=mae[0], second=mae[1]),
    )
    mse = [metrics.mse(y_true, y_pred) for y_pred in (first, second)]
    yield Need(
        "mse_not_lower",
        mse[1] < mse[0] * (1 - 1e-9),
        _("`second` must have the lower MSE."),
        _("It has {second:.4g}, and `first` {first:.4g}.", first=mse[0], second=mse[1]),
    )


def four_days(rng: Random) -> Givens:
    truth = [rng.randint(12, 26) for _day in range(4)]
    return {"truth": truth, "predicted": [each + rng.randint(-6, 6) for each in truth]}


@drawn(four_days)
def p07_by_hand(
    truth: Sequence[int] = (20, 15, 18, 22), predicted: Sequence[int] = (19, 16, 15, 27)
) -> Value:
    residuals = [real - guess for real, guess in zip(truth, predicted, strict=True)]
    insist(min(residuals) < 0 < max(residuals))
    sse, bias = sum(each**2 for each in residuals), abs(sum(residuals)) / 4
    return Value(
        prompt=_(
            "A model predicts the temperature at noon, in °C.\n\n"
            "| Day | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n"
            "| Truth | {truth} |\n| Prediction | {predicted} |\n\n"
            "What is its RMSE? Give a number. If you round it, keep at least two decimals.",
            truth=row(truth),
            predicted=row(predicted),
        ),
        code=f"noon_rmse = ({sse} / 4) ** 0.5",
        answer=(sse / 4) ** 0.5,
        decimals=2,
        slips=[
            Slip("no_root", _("This is the MSE."), sse / 4, _("One step is left.")),
            Slip(
                "mae",
                _("This is the MAE."),
                sum(map(abs, residuals)) / 4,
                _("Take the root after the mean, not before it."),
            ),
            Slip(
                "not_divided",
                _("This is the root of the sum of the squares, not of their mean."),
                sse**0.5,
            ),
            Slip(
                "root_before_dividing",
                _("This takes the root first, and divides afterwards."),
                sse**0.5 / 4,
            ),
            Slip(
                "sum_of_squares",
                _("This is the sum of the squares."),
                sse,
                _("Two steps are left."),
            ),
            Slip("n_minus_one", _("This divides by 3, but there are 4 days."), (sse / 3) ** 0.5),
            *(
                Slip(
                    "signs_cancel",
                    _("This lets high and low guesses cancel out."),
                    mean,
                    _("Square them first."),
                )
                for mean in (bias, -bias)
            ),
        ],
        hints=[
            _("Read the name from right to left: error, squared, mean, root."),
            _("Work out the four residuals, and square each of them."),
            _("Add the squares, divide by the number of days, and take the square root last."),
        ],
    )


def towns(rng: Random) -> Givens:
    north, south = rng.sample(range(10, 61, 10), 2)
    north_rmse, south_rmse = rng.sample(range(2, 10), 2)
    return {"north": north, "south": south, "north_rmse": north_rmse, "south_rmse": south_rmse}


@drawn(towns)
def p07_two_towns(
    north: int = 30, south: int = 10, north_rmse: int = 2, south_rmse: int = 6
) -> Value:
    both, sse = north + south, north * north_rmse**2 + south * south_rmse**2
    weighted = (north * north_rmse + south * south_rmse) / both
    return Value(
        prompt=_(
            "A delivery app was tested in two towns.\n\n"
            "| Town | Deliveries | RMSE (minutes) |\n|---|---|---|\n"
            "| North | {north} | {north_rmse} |\n| South | {south} | {south_rmse} |\n\n"
            "What is its RMSE on all {both} deliveries together? Give an expression, or at least "
            "two decimals.",
            both=both,
        ),
        code=(
            f"overall_rmse = (({north} * {north_rmse}**2 + {south} * {south_rmse}**2) / {both})"
            " ** 0.5"
        ),
        answer=(sse / both) ** 0.5,
        decimals=2,
        slips=[
            Slip(
                "mean_of_scores",
                _("This is the mean of the two scores."),
                (north_rmse + south_rmse) / 2,
                _("The towns differ in size, and roots do not add up."),
            ),
            Slip(
                "weights_the_roots",
                _("This weights the two RMSEs by size, which works for MAE."),
                weighted,
                _("Here, go back to the squares."),
            ),
            Slip(
                "ignores_sizes",
                _("This gives both towns the same weight, but one has more deliveries."),
                ((north_rmse**2 + south_rmse**2) / 2) ** 0.5,
            ),
            Slip(
                "no_root",
                _("This is the MSE of all the deliveries."),
                sse / both,
                _("One step is left."),
            ),
            Slip(
                "no_square",
                _("This treats the two scores as MSEs."),
                weighted**0.5,
                _("Square them first."),
            ),
            Slip(
                "not_divided",
                _("This is the root of the total squared error, not of its mean."),
                sse**0.5,
            ),
        ],
        hints=[
            _("Roots cannot be added up, but squared errors can."),
            _("Undo the RMSE for each town: square it, and multiply by the number of deliveries."),
            _("Add the two totals, divide by the number of all the deliveries, and take the root."),
        ],
    )


def fines(rng: Random) -> Givens:
    least = rng.randint(4, 8)
    even = least + rng.choice([0.5, 1, 1.5])
    models = [
        (rng.randint(2, least - 2), least + rng.randint(1, 3)),
        (least - 1, least),
        (even, even),
    ]
    return {
        "price": rng.randint(2, 5),
        "deliveries": rng.choice([40, 50, 60, 80, 100]),
        "models": rng.sample(models, 3),
    }


@drawn(fines)
def p07_smallest_fine(
    price: int = 2,
    deliveries: int = 50,
    models: Sequence[tuple[float, float]] = ((2, 5), (3, 4), (4.5, 4.5)),
) -> Value:
    mae = {name: model[0] for name, model in zip("ABC", models, strict=True)}
    rmse = {name: model[1] for name, model in zip("ABC", models, strict=True)}
    best, least_mae = min(rmse, key=rmse.__getitem__), min(mae, key=mae.__getitem__)
    even = next(name for name in mae if mae[name] == rmse[name])
    rate = price * deliveries
    fine = {name: rate * rmse[name] ** 2 for name in rmse}
    return Value(
        prompt=_(
            "A shop pays a fine for each delivery, whether it is early or late. The fine, in "
            "dollars, is {price} times the square of the error in minutes. So an error of 3 "
            "minutes costs {example} dollars. Three models were scored on the same {deliveries} "
            "held-out deliveries.\n\n"
            "| Model | MAE (minutes) | RMSE (minutes) |\n|---|---|---|\n{rows}\n\n"
            "Which model has the smallest total fine for these {deliveries} deliveries? Give its "
            "letter in quotes, and that total in dollars.",
            example=price * 3**2,
            rows="\n".join(f"| {row([name, mae[name], rmse[name]])} |" for name in mae),
        ),
        code=f'best_model = "{best}"\ntotal_fine = {price} * {rmse[best]}**2 * {deliveries}',
        answer=(best, fine[best]),
        parts=["best_model", "total_fine"],
        choices=list(mae),
        slips=[
            Slip(
                "chooses_by_mae",
                _("This fine is right for that model, but MAE does not rank squared errors."),
                (least_mae, fine[least_mae]),
            ),
            *(
                Slip(
                    "uses_mae",
                    _("This works from the MAE, which does not tell you the squared errors."),
                    (name, rate * mae[name] ** power),
                )
                for name, power in [(least_mae, 2), (least_mae, 1), (best, 2)]
            ),
            Slip(
                "no_square",
                _("This multiplies the RMSE without squaring it."),
                (best, rate * rmse[best]),
                _("The fine is for squares."),
            ),
            Slip(
                "mean_not_total",
                _("This is the mean fine for one delivery, not the total."),
                (best, fine[best] / deliveries),
            ),
            Slip(
                "no_price",
                _("This is the total squared error."),
                (best, fine[best] / price),
                _("Each unit of it has a price."),
            ),
            Slip(
                "squares_the_price",
                _("This squares the price too."),
                (best, fine[best] * price),
                _("Only the error is squared."),
            ),
            Slip(
                "smallest_gap",
                _("This model's errors are all of one size, but that does not make them small."),
                (even, fine[even]),
            ),
        ],
        hints=[
            _("Does the fine grow like a length, or like an area? Which column measures that?"),
            _("The square of the RMSE is the mean squared error of one delivery."),
            _(
                "Multiply the MSE by the number of deliveries, and by the price of one square "
                "minute."
            ),
        ],
    )


@on_data(
    hints=[
        _(
            "Fit with `LinearRegression().fit(train_area, train_price)`, then predict for "
            "`test_area`."
        ),
        _("The baseline for MAE guesses the median of the training prices for every test house."),
        _(
            "`np.full(len(test_price), train_price.median())` is the baseline's "
            "prediction. Use `metrics.mae` twice."
        ),
    ],
    explanation=_(
        "The living area alone beats the baseline. But its MAE is well above that of "
        "the lesson's model, which has five features and the same test houses."
    ),
)
def u07_one_feature() -> Value:
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import train_test_split

    from course_lib import datasets

    sales = datasets.ames()
    train_area, test_area, train_price, test_price = train_test_split(
        sales[["living_area"]], sales["price"] / 1000, random_state=0
    )
    model = LinearRegression().fit(train_area, train_price)
    estimate = model.predict(test_area)
    mae = metrics.mae(test_price, estimate)
    baseline = np.mean(abs(test_price - train_price.median()))
    return Value(
        answer=(mae, baseline),
        parts=["area_mae", "constant_mae"],
        decimals=2,
        slips=[
            Slip(
                "mean_not_median",
                _("Your baseline guesses the mean."),
                (mae, np.mean(abs(test_price - train_price.mean()))),
                _("Which constant has the lowest MAE?"),
            ),
            Slip(
                "scores_training_data",
                _("Your model's MAE is from the training data."),
                (metrics.mae(train_price, model.predict(train_area)), baseline),
                _("Score it on the test houses."),
            ),
            Slip(
                "rmse",
                _("Your model's score is its RMSE."),
                (metrics.rmse(test_price, estimate), baseline),
                _("MAE takes no squares."),
            ),
        ],
    )


ENTRIES = [
    p07_by_hand,
    RegressionMetric(
        "p07_worst_share",
        name=_("the worst case's share of the squared error"),
        may_call=ANY_METRIC,
        formula="max(e ** 2) / SSE",
        slips=[
            Slip(
                "lengths_not_squares",
                _("Your function gives the share of the absolute error, not of the squared error."),
                "max(abs(e)) / sum(abs(e))",
            ),
            *(
                Slip(
                    "largest_signed",
                    _("Your function picks the worst residual before it removes the signs."),
                    formula,
                    _("The worst prediction can be too high or too low."),
                )
                for formula in ("max(e) ** 2 / SSE", "min(e) ** 2 / SSE")
            ),
            Slip(
                "no_square",
                _("Your function never squares the residuals, so their signs can cancel."),
                "max(e) / sum(e)",
            ),
            Slip(
                "position_not_value",
                _("Your function divides the position of the largest square, not its size."),
                lambda y, p: np.argmax((y - p) ** 2) / np.sum((y - p) ** 2),
                _("`argmax` gives a position."),
            ),
            Slip(
                "divides_by_mean",
                _("Your function divides by the mean of the squares, not by their total."),
                "max(e ** 2) / mean(e ** 2)",
            ),
            Slip(
                "top_not_squared",
                _("Your function divides a length by an area."),
                "max(abs(e)) / SSE",
                _("Square the worst error too."),
            ),
            Slip(
                "not_divided",
                _("Your function gives the largest square, not its share."),
                "max(e ** 2)",
            ),
            Slip(
                "best_case",
                _("Your function uses the smallest error, which is the best case."),
                "min(e ** 2) / SSE",
            ),
        ],
        hints=[
            _("Think of the picture with the squares. Which part of the total area do you want?"),
            _("Make an array of the squared residuals. The worst case has the largest one."),
            _("`np.max` gives the largest value of an array. Divide that by the array's sum."),
        ],
    ),
    Function(
        "p07_find_the_bug",
        name=_("the MAE of the baseline"),
        reference=guessing(lambda train, test: np.median(train)),
        inputs=two_parts,
        slips=[
            Slip(
                "mean_of_test",
                _("Your function guesses the mean of the test data."),
                guessing(lambda train, test: np.mean(test)),
                _("Which constant suits MAE, and which data may a model learn from?"),
            ),
            Slip(
                "mean_not_median",
                _("Your function guesses the mean, which is the constant that suits MSE."),
                guessing(lambda train, test: np.mean(train)),
                _("It does learn from the right data."),
            ),
            Slip(
                "learns_from_test",
                _("Your function takes its guess from the test data, which a model may not see."),
                guessing(lambda train, test: np.median(test)),
                _("The kind of constant is right."),
            ),
            Slip(
                "learns_from_both",
                _("Your function takes its guess from both parts, so it has seen the test data."),
                guessing(lambda train, test: np.median([*train, *test])),
            ),
            Slip(
                "scores_on_training",
                _("Your function scores the guess on the training data, not on the test data."),
                lambda train, test: np.mean(np.abs(train - np.median(train))),
            ),
            Slip(
                "median_of_errors",
                _("Your function takes the median of the errors."),
                lambda train, test: np.median(np.abs(test - np.median(train))),
                _("MAE is always their mean."),
            ),
        ],
        hints=[
            _("One of the two arguments is never used. What is it there for?"),
            _("Both faults are in the line that makes the guess."),
            _(
                "The mean is the best constant for MSE. Lesson 07 found another one for MAE, and "
                "NumPy has a function of that name."
            ),
        ],
    ),
    p07_two_towns,
    Property(
        "p07_opposite",
        parts={"y_true": "numbers", "first": "numbers", "second": "numbers"},
        needs=opposite_winners,
        hints=[
            _("Only the residuals matter. Choose those first, and then add any truth."),
            _("One large error has a very large square. Which model should have that error?"),
            _(
                "Give `first` small errors and one large one. Give `second` errors of one size, a "
                "little above the MAE of `first`."
            ),
        ],
    ),
    p07_smallest_fine,
    u07_one_feature,
]
