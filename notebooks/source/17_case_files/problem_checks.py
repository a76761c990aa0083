"""The checks and hints of problem set 17."""

from collections.abc import Sequence
from random import Random

import numpy as np

from course_lib import metrics
from course_lib.messages import _
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, on_data, row

from .exercises import FIRST_HINT, ON_TRAINING_ROWS, Case

# The same for each case, so that no hint tells a sound one from a flawed one.
HINTS = [
    FIRST_HINT,
    _("Write down which rows train, which rows are scored, and what each prediction uses."),
    _("Then try other guesses that take no skill. Does one of them beat the author's baseline?"),
]
NOT_RMSE = _("This uses the MAE. The question asks for the RMSE.")
WEAK_GUESS = _("This compares with a weak guess. Another guess with no skill does better.")


@on_data(hints=HINTS)
def p17_houses() -> Case:
    from sklearn.tree import DecisionTreeRegressor

    from course_lib import datasets

    houses = datasets.ames().sample(frac=1, random_state=0)
    price = houses.pop("price").to_numpy() / 1000
    tree = DecisionTreeRegressor(random_state=0).fit(houses[:2400], price[:2400])
    predicted = tree.predict(houses)

    def rmse(start: int) -> float:
        return metrics.rmse(price[start:], predicted[start:])

    slips = [
        Slip("training_rows", ON_TRAINING_ROWS, rmse(-1000)),
        Slip("training_rows", ON_TRAINING_ROWS, rmse(0)),
        Slip("some_rows", _("This leaves out some rows that are fair to use."), rmse(-500)),
        Slip("mae", NOT_RMSE, metrics.mae(price[2400:], predicted[2400:])),
        Slip("no_root", _("This is the MSE. Take its square root."), rmse(2400) ** 2),
    ]
    return Case(verdict="B", honest=Value(answer=rmse(2400), decimals=1, slips=slips))


@on_data(hints=HINTS)
def p17_riders() -> Case:
    from sklearn.linear_model import LinearRegression

    from course_lib import datasets

    riders = datasets.train_riders()["riders"].to_numpy() / 1000
    days = np.arange(364, len(riders))
    inputs = np.column_stack([riders[days - gap] for gap in [1, 7, 8, 14, 364]])
    forecast = LinearRegression().fit(inputs[:-728], riders[364:-728]).predict(inputs[-728:])
    truth = riders[-728:]
    day_before, week_before, year_before = (riders[days - gap][-728:] for gap in [1, 7, 364])
    own = metrics.rmse(truth, forecast)
    gain = metrics.rmse(truth, year_before) - own
    slips = [
        Slip("weak_baseline", WEAK_GUESS, metrics.rmse(truth, day_before) - own),
        Slip("weak_baseline", WEAK_GUESS, metrics.rmse(truth, week_before) - own),
        Slip("weak_baseline", WEAK_GUESS, metrics.rmse(truth, riders[days - 14][-728:]) - own),
        Slip("weak_baseline", WEAK_GUESS, truth.std() - own),
        Slip("mae", NOT_RMSE, metrics.mae(truth, year_before) - metrics.mae(truth, forecast)),
        Slip("no_baseline", _("This is the model's own RMSE, not a difference."), own),
        Slip("sign", _("Subtract the model's RMSE from the baseline's."), -gain),
    ]
    return Case(
        verdict="A",
        honest=Value(answer=gain, decimals=2, slips=slips),
        tempting={
            "C": _("They choose only the baseline, which makes the test harder for the model."),
            "G": _("The split is by time, and the claim gives no interval."),
        },
    )


@on_data(hints=HINTS)
def p17_messages() -> Case:
    from course_lib import datasets

    answers = datasets.sms_answers().query("wording == 'E'")
    is_spam = datasets.sms_spam()["is_spam"].to_numpy()[answers["message"]]
    mistakes = np.sum((answers["p_spam"].to_numpy() >= 0.5) != is_spam)
    coin = np.random.default_rng(0).integers(2, size=len(is_spam))
    slips = [
        Slip("weak_baseline", WEAK_GUESS, np.sum(coin != is_spam) - mistakes),
        Slip("weak_baseline", WEAK_GUESS, np.sum(is_spam == 0) - mistakes),
        Slip("no_baseline", _("These are the model's own mistakes, not a difference."), mistakes),
        Slip("no_model", _("These are the baseline's mistakes, not a difference."), is_spam.sum()),
    ]
    return Case(verdict="E", honest=Value(answer=is_spam.sum() - mistakes, slips=slips))


def six_scores(rng: Random) -> Givens:
    scores = [each / 100 for each in rng.sample(range(70, 95), 6)]
    return {"valid": scores[:3], "test": scores[3:]}


@drawn(six_scores)
def p17_which_number(
    valid: Sequence[float] = (0.81, 0.88, 0.84), test: Sequence[float] = (0.79, 0.82, 0.86)
) -> Value:
    winner = int(np.argmax(valid))
    insist(test[winner] < min(max(test), max(valid)))
    return Value(
        prompt=_(
            "A team tries three models. It planned to choose one on the validation data, and to "
            "report how well that one does on new rows.\n\n| Accuracy | Model A | Model B | "
            "Model C |\n|---|---|---|---|\n| Validation data | {valid} |\n| Test data | {test} "
            "|\n\nIts report promises {best}. Which number should it promise?",
            valid=row(valid),
            test=row(test),
            best=max(test),
        ),
        code=f"promised = {test[winner]}",
        answer=test[winner],
        slips=[
            Slip("chosen_on_test", _("This lets the test rows choose the model."), max(test)),
            Slip(
                "validation_score",
                _("This score chose the winner, so it tends to be too good."),
                max(valid),
            ),
        ],
        hints=[
            _("One row of the table chooses, and the other judges."),
            _("Which model wins on the validation data?"),
            _("Stay in that model's column, and read the other row."),
        ],
    )


def three_bands(rng: Random) -> Givens:
    return {
        "faulty": [rng.randint(2, 9), rng.randint(8, 20), rng.randint(20, 40)],
        "good": [rng.randint(150, 300), rng.randint(100, 200), rng.randint(10, 40)],
        "miss": rng.randint(3, 6),
    }


@drawn(three_bands)
def p17_in_use(
    faulty: Sequence[int] = (4, 12, 30), good: Sequence[int] = (200, 150, 25), miss: int = 4
) -> Value:
    claimed = miss * (faulty[0] + faulty[1]) + good[2]
    return Value(
        prompt=_(
            "A factory stops each part whose score is at least 0.3. A missed faulty part costs "
            "{miss}, and a stopped good part costs 1.\n\n| Score | Below 0.3 | 0.3 to below 0.5 | "
            "0.5 or more |\n|---|---|---|---|\n| Faulty parts | {faulty} |\n| Good parts | {good} "
            "|\n\nA report gives a total cost of {claimed} for these parts. What would the "
            "factory really pay?",
            faulty=row(faulty),
            good=row(good),
            claimed=claimed,
        ),
        code=f"real_cost = {miss} * {faulty[0]} + {good[1]} + {good[2]}",
        answer=miss * faulty[0] + good[1] + good[2],
        slips=[
            Slip("other_threshold", _("This tests a threshold of 0.5."), claimed),
            Slip(
                "equal_costs",
                _("This counts the mistakes, without their costs."),
                faulty[0] + good[1] + good[2],
            ),
            Slip(
                "one_band",
                _("This leaves out the good parts with the highest scores."),
                miss * faulty[0] + good[1],
            ),
            Slip(
                "swapped_costs",
                _("This exchanges the two costs."),
                faulty[0] + miss * (good[1] + good[2]),
            ),
        ],
        hints=[
            _("Which columns of the table does the factory stop?"),
            _("The faulty parts that are not stopped are the misses."),
            _("Multiply the misses by their cost, and add the good parts that are stopped."),
        ],
    )


ENTRIES = [p17_houses, p17_riders, p17_messages, p17_which_number, p17_in_use]
