"""Practice for R². All the stories are invented."""

from dataclasses import replace
from random import Random
from statistics import mean
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

STORIES = {
    "fruit": _("A model predicts how many kilograms of fruit a tree gives."),
    "ward": _("A model predicts how many days a patient stays in hospital."),
    "bikes": _("A model predicts how many bicycles a shop rents out in a day."),
    "battery": _("A model predicts how many hours a battery lasts."),
}


def four_cases(rng: Random) -> Givens:
    centre, offsets = rng.randint(10, 25), rng.sample(range(-3, 4), 3)
    truth = [centre + each for each in (*offsets, -sum(offsets))]  # so that the mean is whole
    return {
        "story": rng.choice(list(STORIES)),
        "truth": truth,
        "predicted": [each + rng.choice([-3, -2, -1, -1, 0, 1, 1, 2, 3]) for each in truth],
    }


@drawn(four_cases)
def s08_from_a_table(story: str, truth: list[int], predicted: list[int]) -> Value:
    centre = sum(truth) // 4
    squares = [(y - y_hat) ** 2 for y, y_hat in zip(truth, predicted, strict=True)]
    spread = [(y - centre) ** 2 for y in truth]
    sse, sst = sum(squares), sum(spread)
    insist(sse < 3 * sst)
    return Value(
        setting=STORIES[story],
        prompt=_(
            "| Case | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| Truth | {y} |\n| Prediction | "
            "{y_hat} |\n\nWhat is its R²? Give a division, or at least two decimals.",
            y=row(truth),
            y_hat=row(predicted),
        ),
        answer=1 - sse / sst,
        decimals=2,
        slips=[
            Slip(
                "complement", _("This is SSE / SST, which is not yet subtracted from 1."), sse / sst
            ),
            Slip(
                "upside_down",
                _("This is 1 − SST / SSE."),
                1 - sst / sse,
                _("The error of guessing the mean belongs in the bottom."),
            ),
            Slip(
                "sst_of_predictions",
                _("This takes SST from the predictions, not from the truth."),
                1 - sse / sum((y_hat - mean(predicted)) ** 2 for y_hat in predicted),
            ),
            Slip(
                "not_squared",
                _("This adds the lengths of the errors, not their squares."),
                1 - sum(each**0.5 for each in squares) / sum(each**0.5 for each in spread),
            ),
            Slip(
                "mean_over_sum",
                _("This divides a mean, the MSE, by a sum, the SST."),
                1 - sse / 4 / sst,
            ),
        ],
        hints=[
            _(
                "You need two sums of squared errors: the model's (SSE), and that of always "
                "guessing the mean of the truth (SST)."
            ),
            _(
                "The mean of the truth is {centre}. R² = 1 − SSE / SST, and it can be negative.",
                centre=centre,
            ),
        ],
        explanation=_(
            "The mean of the truth is {centre}, so SST = {spread} = {sst}. The model has SSE = "
            "{squares} = {sse}. So R² = 1 − {sse} / {sst} = {r2}.",
            centre=centre,
            spread=" + ".join(map(str, spread)),
            sst=sst,
            squares=" + ".join(map(str, squares)),
            sse=sse,
            r2=row([round(1 - sse / sst, 2)]),
        ),
    )


def two_errors(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "mse": rng.randint(2, 45),
        "variance": rng.choice([10, 20, 25, 50]),
    }


@drawn(two_errors)
def s08_from_the_mse(story: str, mse: int, variance: int) -> Value:
    r2 = 1 - mse / variance
    slips = [
        Slip(
            "complement",
            _(
                "This is the model's error divided by the mean's, which is not yet subtracted "
                "from 1."
            ),
            mse / variance,
        ),
        Slip("upside_down", _("This has the two errors the wrong way round."), 1 - variance / mse),
        Slip(
            "squares_mse",
            _("This squares the MSEs, which are squared already."),
            1 - (mse / variance) ** 2,
        ),
        Slip(
            "wrong_sign",
            _("This has the wrong sign."),
            -r2,
            _("Is the model better or worse than the mean?"),
        ),
    ]
    return Value(
        setting=STORIES[story],
        prompt=_(
            "On the test data, its MSE is {mse}. Always guessing the mean of the test data has an "
            "MSE of {variance}. What is the model's R²?"
        ),
        answer=r2,
        decimals=2,
        slips=slips,
        hints=[
            _("Both MSEs are over the same cases, so their ratio equals SSE / SST."),
            _("Divide the model's error by the error of the mean. R² is 1 minus that."),
        ],
        explanation=_(
            "The model's squared error is {mse} / {variance} = {left:g} times that of the mean. "
            "So R² = 1 − {left:g} = {r2}. Above 0 is better than the mean, and below 0 is worse.",
            left=mse / variance,
            r2=row([r2]),
        ),
    )


NEEDS = {
    "r2": _("What part of the squared error of guessing the mean does the model remove?"),
    "mae": _("How far from the truth is a prediction on average, in the unit of the truth?"),
    "correlation": _(
        "When we draw the predictions against the truth, how closely do the dots follow some "
        "straight line?"
    ),
    "residual_plot": _(
        "Is the model too high for its small predictions, and too low for its large ones?"
    ),
}
TOOLS = {
    "r2": _("R²"),
    "mae": _("The MAE"),
    "correlation": _("The correlation"),
    "residual_plot": _("A residual plot"),
}
WHAT_IT_TELLS = {
    "r2": _(
        "R² compares the model's squared error with that of guessing the mean. It is one number, "
        "with no unit."
    ),
    "mae": _(
        "The MAE is the mean length of the errors. It is one number, in the unit of the truth."
    ),
    "correlation": _(
        "The correlation measures how closely two lists follow a straight line, even if their "
        "values are far apart."
    ),
    "residual_plot": _(
        "A residual plot shows each error against its prediction. It shows patterns, and gives no "
        "score."
    ),
}


def need(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "tool": rng.choice(list(NEEDS)),
        "cases": rng.randrange(80, 900, 10),
    }


@drawn(need)
def s08_which_tool(story: str, tool: str, cases: int) -> Choice:
    return Choice(
        setting=STORIES[story],
        prompt=_(
            'It is tested on {cases} cases. A colleague asks: "{need}" What answers this most '
            "directly?",
            need=NEEDS[tool],
        ),
        right=TOOLS[tool],
        slips=[
            Slip(other, WHAT_IT_TELLS[other], TOOLS[other], _("That is not what was asked."))
            for other in TOOLS
            if other != tool
        ],
        hints=[
            _("Can one number answer the question? If so, does that number have a unit?"),
            _(
                "One option uses a baseline, one has a unit, one accepts any straight line, and "
                "one shows every case."
            ),
        ],
        explanation=WHAT_IT_TELLS[tool],
    )


FLAWS = {
    "negative": _("It forgets that SSE can be larger than SST."),
    "correlation": _("It forgets that predictions can rise with the truth, but be far off."),
    "share": _("It confuses a share of the squared error with a share of the cases."),
    "other_data": _("It compares two scores that have different baselines."),
    "training": _("It trusts a score from the cases that the model learned from."),
}
WHY_NOT = {
    "negative": _("SSE can be larger, but this claim is not about the sign of R²."),
    "correlation": _("That can happen, but this claim does not use the correlation."),
    "share": _("This claim does not count right predictions."),
    "other_data": _("This claim does not compare two models."),
    "training": _("Nothing here says that the score comes from the training data."),
}


def report(rng: Random) -> Givens:
    claim = rng.choice(list(FLAWS))
    return {
        "story": rng.choice(list(STORIES)),
        "claim": claim,
        "score": rng.randint(81, 97) / (-100 if claim == "negative" else 100),
    }


@drawn(report)
def s08_flawed_claim(story: str, claim: str, score: float) -> Choice:
    claims = {
        "negative": _(
            'Its R² on test data is −{size}. A colleague says: "R² is never negative, so the code '
            'has a bug." What is wrong with this claim?',
            size=-score,
        ),
        "correlation": _(
            "The correlation between its predictions and the truth is {score}. A colleague says: "
            '"So its R² must be {score}², which is about {square:.2f}." What is wrong with this '
            "claim?",
            square=score**2,
        ),
        "share": _(
            'Its R² on test data is {score}. A colleague says: "So {score:.0%} of its predictions '
            'are right." What is wrong with this claim?'
        ),
        "other_data": _(
            "Its R² on test data is {score}. Another model has 0.6 on a different test set. A "
            'colleague says: "So the first model has the smaller errors." What is wrong with this '
            "claim?"
        ),
        "training": _(
            'Its R² on its training data is {score}. A colleague says: "So it will score about '
            '{score} on new cases." What is wrong with this claim?'
        ),
    }
    worked = {
        "negative": _(
            "1 − SSE / SST = −{size} means that SSE is {times:g} times SST. The model has more "
            "squared error than guessing the mean. That needs no bug.",
            size=-score,
            times=1 - score,
        ),
        "correlation": _(
            "Add 1,000 to every prediction. The correlation stays {score}, but SSE becomes very "
            "large, and R² falls below 0. So the correlation does not give R²."
        ),
        "share": _(
            "R² = {score} means that SSE is {rest:.0%} of SST, so {score:.0%} of the mean's "
            "squared error is gone. R² counts no right answers: every prediction may be a little "
            "wrong.",
            rest=1 - score,
        ),
        "other_data": _(
            "Say that the variances are 100 and 5. Then the first MSE is (1 − {score}) × 100 = "
            "{mse:.0f}, and the other is (1 − 0.6) × 5 = 2. The higher R² has the larger errors.",
            mse=100 * (1 - score),
        ),
        "training": _(
            "The model was fitted to the cases that gave {score}. To know how it does on new "
            "cases, measure R² on test data that it has not seen."
        ),
    }
    return Choice(
        setting=STORIES[story],
        prompt=claims[claim],
        right=FLAWS[claim],
        slips=[Slip(flaw, WHY_NOT[flaw], FLAWS[flaw]) for flaw in FLAWS if flaw != claim],
        hints=[
            _("R² = 1 − SSE / SST. What does each of the two sums measure?"),
            _("Ask which cases the number comes from, and what it compares the predictions with."),
        ],
        explanation=worked[claim],
    )


PATTERNS = {
    "curve": _("The errors follow a curve that the model missed."),
    "outlier": _("One case has a far larger error than the rest."),
    "too_high": _("The model predicts too high for every case."),
    "too_low": _("The model predicts too low for every case."),
}
HOW_IT_LOOKS = {
    "curve": _(
        "With a missed curve, the dots at both ends lie on one side of 0, and those in the middle "
        "on the other."
    ),
    "outlier": _("With one outlier, a single dot lies far from 0, and all the others lie near it."),
    "too_high": _(
        "A prediction that is too high has a negative residual, so all the dots would lie below 0."
    ),
    "too_low": _(
        "A prediction that is too low has a positive residual, so all the dots would lie above 0."
    ),
}


def pattern_of_errors(rng: Random) -> Givens:
    pattern, sign, odd_one = rng.choice(list(PATTERNS)), rng.choice([-1, 1]), rng.randrange(9)
    shape = {
        "curve": [sign * ((place - 4) ** 2 - 7) for place in range(9)],
        "outlier": [sign * 12 * (place == odd_one) for place in range(9)],
        "too_high": [-5] * 9,
        "too_low": [5] * 9,
    }[pattern]
    noise = rng.sample([-1, 0, 1] * 3, 9)
    return {
        "story": rng.choice(list(STORIES)),
        "pattern": pattern,
        "residuals": [a + b for a, b in zip(shape, noise, strict=True)],
    }


@drawn(pattern_of_errors)
def s08_residual_plot(story: str, pattern: str, residuals: list[int]) -> Choice:
    listed = ", ".join(row([each]) for each in residuals)

    def picture() -> "Picture":
        from course_lib import plots

        plot = plots.fits(
            {say("The model"): (range(15, 42, 3), residuals)},
            {"": (0, 0)},
            title=say("A residual plot of nine test cases"),
            x_label=say("prediction"),
            y_label=say("residual"),
        )
        return replace(
            plot,
            alt=say(
                "A residual plot. From the lowest prediction to the highest, the residuals are "
                "{residuals}.",
                residuals=listed,
            ),
        )

    return Choice(
        picture=picture,
        setting=STORIES[story],
        prompt=_("What does its residual plot show?"),
        right=PATTERNS[pattern],
        slips=[
            Slip(
                f"sees_{other}",
                HOW_IT_LOOKS[other],
                PATTERNS[other],
                _("This picture does not look like that."),
            )
            for other in PATTERNS
            if other != pattern
        ],
        hints=[
            _(
                "Follow the dots from left to right. Which lie above the line at 0, and which "
                "below?"
            ),
            _(
                "A residual is the truth minus the prediction. What is its sign when the "
                "prediction is too high?"
            ),
        ],
        explanation=_(
            "From left to right, the residuals are {listed}. Each is the truth minus the "
            "prediction. {pattern} R² alone does not show this.",
            listed=listed,
            pattern=PATTERNS[pattern],
        ),
    )


SKILLS = [
    Skill(s08_from_a_table, "compute", covers=["r2_by_hand", "r2", "p08_by_hand"], places=True),
    Skill(
        s08_from_the_mse,
        "compute",
        covers=["q08_zero", "r2_minus_one", "p08_skill", "p08_find_the_bug", "p08_second_model"],
    ),
    Skill(s08_flawed_claim, "find the flaw", covers=["q08_negative", "p08_smaller_errors"]),
    Skill(s08_residual_plot, "read a picture", covers=["q08_same_score"]),
    Skill(s08_which_tool, "choose", covers=["q08_same_score"]),
]
