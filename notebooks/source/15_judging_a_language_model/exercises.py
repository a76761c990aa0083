"""The checks and hints of lesson 15's exercises."""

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
    insist,
)


def answer_counts(rng: Random) -> Givens:
    return {
        "right": rng.randrange(100, 181, 5),
        "wrong": rng.randint(8, 30),
        "no_label": rng.randrange(35, 71, 5),
    }


@drawn(answer_counts)
def count_every_answer(right: int = 135, wrong: int = 15, no_label: int = 50) -> Value:
    asked = right + wrong + no_label
    return Value(
        prompt=_(
            "An invented model gives the right label {right} times, and the wrong label {wrong} "
            "times. Another {no_label} of its answers are no label. What is its accuracy, if "
            "those count as wrong? Give a fraction, or at least two decimals."
        ),
        code=f"accuracy_of_all = {right} / ({right} + {wrong} + {no_label})",
        answer=right / asked,
        decimals=2,
        slips=[
            Slip(
                "drops_no_label",
                _("This leaves out the answers that are no label."),
                right / (right + wrong),
                _("The model was asked about those cases too."),
            ),
            Slip(
                "no_label_is_right",
                _("This counts the answers that are no label as right."),
                (right + no_label) / asked,
            ),
            Slip(
                "share_labelled",
                _("This is the share of the answers that are a label."),
                (right + wrong) / asked,
                _("Some of those labels are wrong."),
            ),
            Slip(
                "error_rate",
                _("This is the share of the answers that are not right."),
                1 - right / asked,
            ),
        ],
        hints=[
            _("How many times was the model asked?"),
            _("There are three kinds of answer, and all of them belong in the denominator."),
            _("Divide {right} by the sum of the three counts."),
        ],
        explanation=_(
            "The model was asked {asked} times, and was right {right} times. Without the answers "
            "that are no label, its accuracy would seem to be {seeming:.2f}.",
            asked=asked,
            seeming=right / (right + wrong),
        ),
    )


def judge_and_rate(rng: np.random.Generator, size: int) -> tuple[float, float, float]:
    steps = 10 if size < 10 else 100
    sensitivity, specificity = rng.integers(6 * steps // 10, steps, size=2) / steps
    true_rate = rng.integers(1, 10) / 10
    rate = true_rate * sensitivity + (1 - true_rate) * (1 - specificity)
    return round(float(rate), 3), float(sensitivity), float(specificity)


def two_judges(rng: Random) -> Givens:
    return {
        "first": rng.choice([10, 20, 30]),
        "second": rng.choice([15, 25, 35]),
        "agreed": rng.randint(66, 94),
    }


@drawn(two_judges)
def kappa_by_hand(first: int = 20, second: int = 10, agreed: int = 82) -> Value:
    both, odd = divmod(agreed + first + second - 100, 2)
    insist(not odd and 0 <= both <= min(first, second))
    a, b, agreement = first / 100, second / 100, agreed / 100
    chance = a * b + (1 - a) * (1 - b)
    insist(agreement > chance + 0.03)
    return Value(
        prompt=_(
            "Two invented judges read 100 messages. One flags {first}, and the other flags "
            "{second}. They agree on {agreed} messages. What is kappa? Give at least two decimals."
        ),
        code=f"judges_kappa = ({agreement:g} - {chance:g}) / (1 - {chance:g})",
        answer=(agreement - chance) / (1 - chance),
        decimals=2,
        slips=[
            Slip(
                "agreement", _("This is the agreement, with no correction for chance."), agreement
            ),
            Slip(
                "chance", _("This is the chance agreement."), chance, _("One more step is needed.")
            ),
            Slip(
                "not_divided",
                _("This is the agreement minus the chance agreement."),
                agreement - chance,
                _("Compare it with the largest difference that is possible."),
            ),
            Slip(
                "half_by_chance",
                _("This takes the chance agreement as one half."),
                2 * agreement - 1,
                _("Judges who seldom flag agree by chance more often than that."),
            ),
            Slip(
                "only_flags_agree",
                _("This counts chance agreement only where both judges flag."),
                (agreement - a * b) / (1 - a * b),
                _("They also agree when neither flags."),
            ),
        ],
        hints=[
            _("First find the chance agreement. There are two ways to agree."),
            _(
                "Multiply the two shares that are flagged. Do the same for the shares that are "
                "not flagged, and add."
            ),
            _(
                "Subtract the chance agreement from {agreement:g}. Divide by 1 minus the chance "
                "agreement.",
                agreement=agreement,
            ),
        ],
        explanation=_(
            "The chance agreement is {chance:.3g}, and the agreement is {agreement:g}. Kappa "
            "divides their difference by 1 − {chance:.3g}.",
            chance=chance,
            agreement=agreement,
        ),
    )


def ranked_results(rng: np.random.Generator, size: int) -> tuple[Array, int]:
    return rng.integers(2, size=size), int(rng.integers(1, size + 1))


ENTRIES = [
    count_every_answer,
    Function(
        "corrected_rate",
        name=_("the corrected rate"),
        reference=lambda rate, sensitivity, specificity: (
            (rate + specificity - 1) / (sensitivity + specificity - 1)
        ),
        inputs=judge_and_rate,
        ask=_("What rate would the judge report if no case were positive?"),
        slips=[
            Slip(
                "not_divided",
                _("Your function subtracts the false alarms, and does not divide."),
                lambda rate, sensitivity, specificity: rate + specificity - 1,
            ),
            Slip(
                "only_misses",
                _("Your function corrects for the misses, but not for the false alarms."),
                lambda rate, sensitivity, specificity: rate / sensitivity,
            ),
            Slip(
                "over_sensitivity",
                _("Your function divides by the sensitivity alone."),
                lambda rate, sensitivity, specificity: (rate + specificity - 1) / sensitivity,
                _("The denominator needs the specificity too."),
            ),
            Slip(
                "sensitivity_on_top",
                _("Your function has the sensitivity in the numerator."),
                lambda rate, sensitivity, specificity: (
                    (rate + sensitivity - 1) / (sensitivity + specificity - 1)
                ),
                _("The false alarms depend on the specificity."),
            ),
            Slip(
                "forwards",
                _("Your function goes from the true rate to the judge's rate."),
                lambda rate, sensitivity, specificity: (
                    rate * sensitivity + (1 - rate) * (1 - specificity)
                ),
                _("Here `rate` is the judge's rate."),
            ),
        ],
        hints=[
            _("Use the last formula above. `rate` is the judge's rate."),
            _(
                "The numerator is the judge's rate minus the share of false alarms, `1 - "
                "specificity`."
            ),
            _(
                "Divide by `sensitivity + specificity - 1`. Put brackets around the numerator and "
                "the denominator."
            ),
        ],
        explanation=_(
            "With no positives, the judge reports 1 − specificity. With only positives, it "
            "reports its sensitivity. The formula says how far its rate lies from the first of "
            "these towards the second."
        ),
    ),
    kappa_by_hand,
    Function(
        "recall_at_k",
        name=_("recall at k"),
        reference=lambda relevant, k: np.sum(relevant[:k]) / np.sum(relevant),
        inputs=ranked_results,
        slips=[
            Slip(
                "precision_at_k",
                _("Your function divides by k, which gives precision at k."),
                lambda relevant, k: np.mean(relevant[:k]),
            ),
            Slip(
                "over_all_cases",
                _("Your function divides by all the results, relevant or not."),
                lambda relevant, k: np.sum(relevant[:k]) / len(relevant),
            ),
            Slip(
                "one_too_many",
                _("Your function looks at k + 1 results."),
                lambda relevant, k: np.sum(relevant[: k + 1]) / np.sum(relevant),
            ),
            Slip(
                "count_not_share",
                _(
                    "Your function counts the relevant results among the first k, and does not "
                    "divide."
                ),
                lambda relevant, k: np.sum(relevant[:k]),
            ),
        ],
        hints=[
            _("Treat the first k results as flagged. What does recall divide by?"),
            _("`relevant[:k]` holds the first k results, and its sum is TP."),
            _("Divide that sum by the sum of the whole array."),
        ],
        explanation=_(
            "The relevant results among the first k are the true positives. Recall divides them "
            "by all the relevant results."
        ),
    ),
]
