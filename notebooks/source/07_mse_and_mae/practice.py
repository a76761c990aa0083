"""Practice for MAE, MSE and RMSE. All the stories are invented."""

from dataclasses import replace
from random import Random
from statistics import mean, median
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

STORIES = {
    "bus": _("A bus company predicts how many minutes a journey takes."),
    "bread": _("A baker predicts how many loaves she sells in a day."),
    "heat": _("A farmer predicts the temperature in a greenhouse, in degrees."),
    "beds": _("A hospital predicts how many beds it needs for a night."),
}


def four_cases(rng: Random) -> Givens:
    # RMSE is drawn more often, because most of its draws are refused below.
    truth = rng.sample(range(12, 35), 4)
    return {
        "story": rng.choice(list(STORIES)),
        "metric": rng.choices(["MAE", "MSE", "RMSE"], [1, 1, 8])[0],
        "truth": truth,
        "predicted": [each + rng.randint(-7, 7) for each in truth],
    }


@drawn(four_cases)
def s07_score_by_hand(story: str, metric: str, truth: list[int], predicted: list[int]) -> Value:
    residuals = [y - y_hat for y, y_hat in zip(truth, predicted, strict=True)]
    insist(min(residuals) < 0 < max(residuals))
    mae, mse = mean(map(abs, residuals)), mean(each**2 for each in residuals)
    insist(metric != "RMSE" or (2 * mse**0.5).is_integer())  # a root that needs no calculator
    scores = {"MAE": mae, "MSE": mse, "RMSE": mse**0.5}
    other_metrics = {
        "MAE": Slip("mae", _("This is the MAE, which squares nothing."), mae),
        "MSE": Slip(
            "no_root" if metric == "RMSE" else "mse",
            _("This is the MSE, the mean of the squares."),
            mse,
        ),
        "RMSE": Slip("rmse", _("This is the RMSE, the square root of the MSE."), mse**0.5),
    }
    total = {"MAE": 4 * mae, "MSE": 4 * mse, "RMSE": (4 * mse) ** 0.5}[metric]
    slips = [slip for name, slip in other_metrics.items() if name != metric]
    slips.append(Slip("not_divided", _("This does not divide by the number of cases."), total))
    if metric == "MSE":
        slips.append(
            Slip(
                "squares_the_mean",
                _("This is the square of the MAE."),
                mae**2,
                _("Square each residual before you take the mean."),
            )
        )
    else:
        slips.append(
            Slip(
                "signs_cancel",
                _("This lets high and low predictions cancel out."),
                abs(mean(residuals)),
            )
        )
    worked = {
        "MAE": _(
            "The residuals are {residuals}. Their lengths add up to {lengths} = {length:g}. So "
            "the MAE is {length:g} / 4 = {mae:g}."
        ),
        "MSE": _(
            "The residuals are {residuals}. Their squares add up to {squares} = {area:g}. So the "
            "MSE is {area:g} / 4 = {mse:g}."
        ),
        "RMSE": _(
            "The residuals are {residuals}. Their squares add up to {squares} = {area:g}. The MSE "
            "is {area:g} / 4 = {mse:g}, and the RMSE is √{mse:g} = {rmse:g}."
        ),
    }[metric]
    return Value(
        setting=STORIES[story],
        prompt=_(
            "| Case | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| Truth | {y} |\n| Prediction | "
            "{y_hat} |\n\nWhat is the {metric}? Do not round it.",
            y=row(truth),
            y_hat=row(predicted),
        ),
        answer=float(scores[metric]),
        decimals=2,
        slips=slips,
        hints=[
            _("Start with the four residuals: the truth minus the prediction."),
            _(
                "MAE is the mean of their lengths. MSE is the mean of their squares. RMSE is the "
                "square root of MSE."
            ),
        ],
        explanation=replace(
            worked,
            values={
                "residuals": ", ".join(row([each]) for each in residuals),
                "lengths": " + ".join(str(abs(each)) for each in residuals),
                "squares": " + ".join(str(each**2) for each in residuals),
                "length": 4 * mae,
                "area": 4 * mse,
                "mae": mae,
                "mse": mse,
                "rmse": mse**0.5,
            },
        ),
    )


def two_models(rng: Random) -> Givens:
    small = rng.randint(2, 9)
    return {
        "story": rng.choice(list(STORIES)),
        "cost": rng.choice(["length", "square"]),
        "steady": rng.choice("AB"),
        "small": small,
        "large": rng.randrange(2 * small + 1, 4 * small),
    }


@drawn(two_models)
def s07_cheaper_model(story: str, cost: str, steady: str, small: int, large: int) -> Choice:
    risky = "B" if steady == "A" else "A"
    residuals = {steady: row([small, -small, small, -small]), risky: row([0, 0, large, 0])}
    by_mae = _("Model {name}, because it has the lower MAE", name=risky)
    by_mse = _("Model {name}, because it has the lower MSE", name=steady)
    if cost == "length":
        rule = _("An error that is twice as large costs twice as much.")
        wrong = Slip(
            "chooses_by_mse",
            _("MSE counts an error that is twice as large four times as much."),
            by_mse,
            _("The costs here do not grow so fast."),
        )
        worked = _(
            "The cost follows the length of an error, as MAE does. Model {steady} has an MAE of "
            "{small}. Model {risky} has {large} / 4 = {mae:g}, which is lower.",
            risky=risky,
            mae=large / 4,
        )
    else:
        rule = _("An error that is twice as large costs four times as much.")
        wrong = Slip(
            "chooses_by_mae",
            _("MAE counts an error that is twice as large only twice as much."),
            by_mae,
            _("The costs here grow faster."),
        )
        worked = _(
            "The cost follows the square of an error, as MSE does. Model {risky} has an MSE of "
            "{large}² / 4 = {high:g}. Model {steady} has {small}² = {low}, which is lower.",
            risky=risky,
            high=large**2 / 4,
            low=small**2,
        )
    return Choice(
        setting=STORIES[story],
        prompt=_(
            "Here are the residuals of two models.\n\n| Case | 1 | 2 | 3 | 4 "
            "|\n|---|---|---|---|---|\n| Model A | {a} |\n| Model B | {b} |\n\n{rule} Too high "
            "and too low cost the same. Which model costs less, and why?",
            a=residuals["A"],
            b=residuals["B"],
            rule=rule,
        ),
        right=by_mae if cost == "length" else by_mse,
        slips=[
            wrong,
            Slip(
                "signs_cancel",
                _("Model {steady} has the higher MAE. High and low predictions do not cancel out."),
                _("Model {name}, because it has the lower MAE", name=steady),
            ),
            Slip(
                "counts_exact",
                _("Model {name} is exact more often, but it has the higher MSE.", name=risky),
                _("Model {name}, because it has the lower MSE", name=risky),
            ),
        ],
        hints=[
            _("Does the cost follow the length of an error, or its square?"),
            _("Say that an error of 1 costs 1. Add up the four costs of each model."),
        ],
        explanation=worked,
    )


def past_cases(rng: Random) -> Givens:
    past = [*rng.sample(range(10, 22), 4), rng.randint(30, 45)]
    past[-1] -= sum(past) % 5  # so that the mean is a whole number
    rng.shuffle(past)
    return {
        "story": rng.choice(list(STORIES)),
        "metric": rng.choice(["MAE", "MAE", "MSE", "RMSE"]),
        "past": past,
    }


@drawn(past_cases)
def s07_best_constant(story: str, metric: str, past: list[int]) -> Value:
    slips = [
        Slip(
            "midrange",
            _("This is halfway between the lowest and the highest value."),
            (min(past) + max(past)) / 2,
            _("It ignores the other three values."),
        )
    ]
    if metric == "MAE":
        answer = median(past)
        slips += [
            Slip(
                "mean_not_median",
                _("This is the mean, which is the constant that suits MSE."),
                mean(past),
            ),
            Slip("not_sorted", _("This is the middle of the list before it is sorted."), past[2]),
        ]
        worked = _(
            "MAE is lowest at the median. In rising order, the values are {values}. The middle "
            "one is {best:g}.",
            values=", ".join(map(str, sorted(past))),
            best=answer,
        )
    else:
        answer = mean(past)
        slips.append(
            Slip(
                "median_not_mean",
                _("This is the median, which is the constant that suits MAE."),
                median(past),
            )
        )
        worked = _(
            "{metric} is lowest at the mean. The five values add up to {total}, so their mean is "
            "{total} / 5 = {best:g}.",
            total=sum(past),
            best=answer,
        )
    return Value(
        setting=STORIES[story],
        prompt=_(
            "The five training cases have the values {values}. The baseline makes one constant "
            "guess for every case. Which guess has the lowest {metric} on these five?",
            values=", ".join(map(str, past)),
        ),
        answer=float(answer),
        slips=slips,
        hints=[
            _(
                "One value is an outlier. Does {metric} count its error by the length, or by the "
                "square?"
            ),
            _(
                "A large square pulls the best guess towards the outlier. With lengths, it only "
                "matters how many values lie on each side of the guess."
            ),
        ],
        explanation=worked,
    )


def one_large_error(rng: Random) -> Givens:
    residuals = [rng.choice([-3, -2, -1, 1, 2, 3]) for _case in range(4)]
    residuals.insert(rng.randrange(5), rng.choice([-7, -6, -5, -4, 4, 5, 6, 7]))
    return {"story": rng.choice(list(STORIES)), "residuals": residuals}


@drawn(one_large_error)
def s07_share_of_the_worst(story: str, residuals: list[int]) -> Value:
    lengths, squares = [abs(each) for each in residuals], [each**2 for each in residuals]
    worst, area = max(lengths), sum(squares)

    def picture() -> "Picture":
        from course_lib import plots

        predicted = [20, 22, 19, 23, 21]
        truth = [y_hat + each for y_hat, each in zip(predicted, residuals, strict=True)]
        return plots.errors(
            truth,
            {say("The model"): predicted},
            title=say("The residuals of five cases"),
            y_label=say("value"),
        )

    slips = [
        Slip(
            "lengths_not_squares",
            _("This is the share of the absolute error, not of the squared error."),
            worst / sum(lengths),
        ),
        Slip("top_not_squared", _("This divides a length by a sum of squares."), worst / area),
        Slip("not_divided", _("This is the largest square, not its share."), worst**2),
    ]
    if 0 < max(residuals) < worst:
        slips.append(
            Slip(
                "largest_signed",
                _("This takes the highest residual as the worst."),
                max(residuals) ** 2 / area,
                _("A negative residual can be further from 0."),
            )
        )
    return Value(
        picture=picture,
        setting=STORIES[story],
        prompt=_(
            "What share of the total squared error comes from the worst case? Give a division, or "
            "at least two decimals."
        ),
        answer=worst**2 / area,
        decimals=2,
        slips=slips,
        hints=[
            _("The worst case has the longest line, upwards or downwards."),
            _("Square all five residuals. Compare the largest square with the sum of all five."),
        ],
        explanation=_(
            "The squares add up to {squares} = {area}. The longest line has the length {worst}, "
            "and its square is {square}. So its share is {square} / {area} = {share:.2f}.",
            squares=" + ".join(map(str, squares)),
            area=area,
            worst=worst,
            square=worst**2,
            share=worst**2 / area,
        ),
    )


CLAIMS = {
    "unit": _(
        'A report says: "So the predictions are off by {mse} on average." What is wrong with this '
        "claim?"
    ),
    "direction": _(
        'A report says: "Both are above 0, so the model predicts too low." What is wrong with this '
        "claim?"
    ),
    "delete": _(
        'A report says: "Two cases make most of the MSE, so we delete them and score again." What '
        "is wrong with this plan?"
    ),
    "equal": _(
        'A report says: "So every prediction is off by exactly {mae}." What is wrong with this '
        "claim?"
    ),
}
FLAWS = {
    "unit": _("It confuses an area with a length."),
    "direction": _("It forgets that the residuals lose their signs."),
    "delete": _("It hides errors without asking what caused them."),
    "equal": _("It confuses a mean with each single case."),
}
WHY_NOT = {
    "unit": _("MSE is an area, but this report does not use it as a length."),
    "direction": _("They do, but this report says nothing about too high or too low."),
    "delete": _("This report leaves no case out."),
    "equal": _("This report does not say that all the errors have one size."),
}


def report(rng: Random) -> Givens:
    mae = rng.randint(2, 5)
    return {
        "story": rng.choice(list(STORIES)),
        "claim": rng.choice(list(CLAIMS)),
        "mae": mae,
        "mse": (mae + rng.randint(2, 4)) ** 2,
    }


@drawn(report)
def s07_flawed_claim(story: str, claim: str, mae: int, mse: int) -> Choice:
    worked = {
        "unit": _(
            "{mse} is the mean of the squared errors. The mean length of the errors is the MAE, "
            "so the predictions are off by {mae} on average."
        ),
        "direction": _(
            "A model that is always {mae} too high has an MAE of {mae}. So has a model that is "
            "always {mae} too low. Squares have no sign either. To see the direction, plot the "
            "predictions."
        ),
        "delete": _(
            "The MSE would fall below {mse}, but the model would be no better. First find out "
            "what the two cases are. If such cases will come again, they belong in the test."
        ),
        "equal": _(
            "If every error had the size {mae}, the MSE would be {mae}² = {square}. But it is "
            "{mse}, so some errors are larger than {mae}, and some are smaller.",
            square=mae**2,
        ),
    }
    return Choice(
        setting=_(
            "{story} On test data, the model has an MAE of {mae} and an MSE of {mse}.",
            story=STORIES[story],
        ),
        prompt=CLAIMS[claim],
        right=FLAWS[claim],
        slips=[Slip(flaw, WHY_NOT[flaw], FLAWS[flaw]) for flaw in FLAWS if flaw != claim],
        hints=[
            _("Say in words how MAE and MSE are computed from the residuals."),
            _("What happens to the sign of a residual? What happens to its size and its unit?"),
        ],
        explanation=worked[claim],
    )


SKILLS = [
    Skill(
        s07_score_by_hand,
        "compute",
        covers=["mae", "mse", "p07_by_hand", "p07_two_towns"],
        places=True,
    ),
    Skill(s07_cheaper_model, "choose", covers=["two_apps", "p07_opposite", "p07_smallest_fine"]),
    Skill(s07_best_constant, "compute", covers=["q07_baseline", "p07_find_the_bug"]),
    Skill(s07_share_of_the_worst, "read a picture", covers=["q07_outlier", "p07_worst_share"]),
    Skill(s07_flawed_claim, "find the flaw", covers=["q07_units"]),
]
