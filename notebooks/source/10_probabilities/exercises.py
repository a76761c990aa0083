"""The checks and hints of lesson 10's exercises."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.messages import _
from course_tools.tutor.kinds import (
    COUNTING,
    Function,
    Slip,
    Value,
    drawn,
)

Array = NDArray[Any]


def forecasts(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    """Labels and probabilities. No probability is 0 or 1."""
    steps = 10 if size < 8 else 100
    y_true = (rng.random(size) < rng.choice([0.3, 0.6])).astype(int)
    return y_true, rng.integers(1, steps, size) / steps


def given_to_truth(y_true: Array, p: Array) -> Array:
    return np.where(y_true == 1, p, 1 - p)


@drawn(lambda rng: {"cost": rng.randint(3, 30)})
def threshold_from_costs(cost: int = 19) -> Value:
    threshold = cost / (cost + 1)
    return Value(
        prompt=_(
            "Losing a real message costs {cost} times as much as letting a spam through. Spam is "
            "positive, and the filter\nis calibrated. From what probability should it flag a "
            "message?"
        ),
        code=f"spam_threshold = {cost} / ({cost} + 1)",
        answer=threshold,
        decimals=3,
        slips=[
            Slip(
                "costs_swapped",
                _("The two costs have changed places."),
                1 / (cost + 1),
                _("A real message that is flagged as spam is a false positive."),
            ),
            Slip(
                "ratio_of_costs",
                _("This divides one cost by the other."),
                1 / cost,
                _("The bottom of the formula is their sum."),
            ),
            Slip(
                "not_a_probability",
                _("This is a cost, or a ratio of costs."),
                cost,
                _("A threshold lies between 0 and 1."),
            ),
            Slip(
                "total_of_19",
                _("This takes {cost} as the sum of the two costs."),
                (cost - 1) / cost,
                _("It is the larger cost alone."),
            ),
            Slip("missing_brackets", _("The sum in the bottom needs brackets around it."), 2),
            Slip(
                "default", _("This is the default, which fits only when the costs are equal."), 0.5
            ),
            Slip(
                "costs_of_the_jobs",
                _("This threshold is for the costs of the jobs in the lesson."),
                0.2,
            ),
        ],
        hints=[
            _("Spam is positive. Is a lost real message a false positive or a false negative?"),
            _("Let a spam that gets through cost 1. What does the other mistake cost?"),
            _("Divide the cost of a false positive by the sum of the two costs."),
        ],
        explanation=_(
            "A lost real message is a false positive, so it costs {cost} and a false negative "
            "costs 1. The threshold is {cost} / ({cost} + 1) = {threshold:.3g}. There, flagging "
            "loses one real message for every {cost} spams that it stops, and the two costs "
            "balance.",
            threshold=threshold,
        ),
    )


ENTRIES = [
    Function(
        "brier",
        name=_("the Brier score"),
        may_call=COUNTING,
        reference=lambda y_true, p: np.mean((y_true - p) ** 2),
        inputs=forecasts,
        always_try=[(np.array([1, 0, 1]), np.array([1.0, 0.0, 0.0]))],
        ask=_("What does one case pay, and how are the cases put together?"),
        slips=[
            Slip(
                "absolute_not_squared",
                _("Your function takes the size of each residual, as MAE does."),
                lambda y, p: np.mean(np.abs(y - p)),
                _("Brier squares it."),
            ),
            *(
                Slip(
                    "not_squared",
                    _(
                        "Your function does not square the residuals, so they can cancel each "
                        "other."
                    ),
                    lambda y, p, sign=sign: sign * np.mean(y - p),
                )
                for sign in (1, -1)
            ),
            Slip(
                "doubled",
                _("Your function doubles the residuals."),
                lambda y, p: np.mean((y - p) * 2),
                _("`* 2` doubles, and `** 2` squares."),
            ),
            Slip(
                "square_of_mean",
                _("Your function takes the mean first, and then squares it."),
                lambda y, p: np.mean(y - p) ** 2,
                _("Square each residual first."),
            ),
            Slip(
                "square_of_sum",
                _("Your function adds the residuals first, and then squares."),
                lambda y, p: np.sum(y - p) ** 2 / len(y),
                _("Square each one first."),
            ),
            Slip(
                "squares_only_p",
                _("Your function squares `p` before it subtracts."),
                lambda y, p: np.mean(y - p**2),
                _("Put brackets around the residual."),
            ),
            *(
                Slip(
                    "uses_threshold",
                    _("Your function turns each probability into 0 or 1 first."),
                    lambda y, p, flag=flag: np.mean(y != flag(p, 0.5)),
                    _("Brier scores the probability itself."),
                )
                for flag in (np.greater, np.greater_equal)
            ),
            Slip(
                "as_if_all_positive",
                _("Your function treats every truth as 1."),
                lambda y, p: np.mean((1 - p) ** 2),
                _("On a dry day, the residual is 0 − p."),
            ),
            Slip(
                "wrong_side",
                _("Your function reads `p` as the probability of a 0."),
                lambda y, p: np.mean(given_to_truth(y, p) ** 2),
                _("It is the probability of a 1."),
            ),
        ],
        hints=[
            _("This is the MSE of lesson 07, with the probability as the prediction."),
            _("`y_true - p` gives the residual of every case at once."),
            _("Square the residuals with `** 2`, and then take `np.mean` of the squares."),
        ],
        explanation=_(
            "The residual is the distance from the probability to what happened, 0 or 1. Squaring "
            "makes every residual count as a penalty, and a large one count much more. There is "
            "no threshold, so 0.6 and 0.99 are no longer the same answer."
        ),
    ),
    Function(
        "log_loss",
        name=_("the log loss"),
        may_call=COUNTING,
        reference=lambda y_true, p: np.mean(-np.log(given_to_truth(y_true, p))),
        inputs=forecasts,
        always_try=[(np.array([1, 0]), np.array([0.001, 0.999]))],
        ask=_("What probability did each case give to what really happened?"),
        slips=[
            Slip(
                "as_if_all_positive",
                _("Your function uses `p` for every case."),
                lambda y, p: np.mean(-np.log(p)),
                _("Where the truth is 0, q is 1 − p."),
            ),
            *(
                Slip(
                    "positives_only",
                    _("Your function charges only the cases whose truth is 1."),
                    gives,
                    _("A case whose truth is 0 also has a penalty."),
                )
                for gives in [
                    lambda y, p: np.mean(-y * np.log(p)),
                    lambda y, p: np.mean(-np.log(p[y == 1])),
                ]
            ),
            Slip(
                "wrong_side",
                _("Your function takes the probability of what did not happen."),
                lambda y, p: np.mean(-np.log(given_to_truth(y, 1 - p))),
                _("`p` and `1 - p` have changed places."),
            ),
            Slip(
                "log_of_mean",
                _("Your function takes the mean of q first, and then the logarithm."),
                lambda y, p: -np.log(np.mean(given_to_truth(y, p))),
                _("Each case needs its own penalty."),
            ),
            *(
                Slip(
                    "other_logarithm",
                    _("Your function uses the logarithm to base {base}.", base=base),
                    lambda y, p, base=base: np.mean(-np.log(given_to_truth(y, p))) / np.log(base),
                    _("Use the natural one, `np.log`."),
                )
                for base in (2, 10)
            ),
            Slip(
                "no_logarithm",
                _("Your function gives the mean of q."),
                lambda y, p: np.mean(given_to_truth(y, p)),
                _("Turn each q into a penalty first."),
            ),
            Slip(
                "minus_on_one_part",
                _("Your minus sign reaches only the cases whose truth is 1."),
                lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)),
                _("Check your brackets."),
            ),
            Slip(
                "one_minus_log",
                _("Your function takes 1 minus the logarithm of p, not the logarithm of 1 − p."),
                lambda y, p: -np.mean(np.where(y == 1, np.log(p), 1 - np.log(p))),
            ),
            Slip(
                "ignores_truth",
                _("Your function takes the probability of the likelier label."),
                lambda y, p: np.mean(-np.log(np.maximum(p, 1 - p))),
                _("The truth decides which probability counts."),
            ),
        ],
        hints=[
            _(
                "First find q for each case: the probability that was given to what really "
                "happened."
            ),
            _(
                "`np.where(mask, a, b)` takes `a` where the mask is True, and `b` elsewhere. A "
                "loop with `if` works too."
            ),
            _(
                "Let q be `p` where `y_true == 1`, and `1 - p` elsewhere. Then take the mean of "
                "minus `np.log(q)`."
            ),
        ],
        explanation=_(
            "`p` is the probability of a 1, so a case whose truth is 0 was given 1 − p. The "
            "logarithm of a probability is never positive, so the minus sign makes it a penalty. "
            "Taking it case by case lets one tiny q raise the whole score."
        ),
    ),
    threshold_from_costs,
]
