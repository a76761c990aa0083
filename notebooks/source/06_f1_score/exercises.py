"""The checks and hints of lesson 06's exercises."""

from random import Random

from course_lib.messages import _
from course_tools.tutor.kinds import (
    COUNTING,
    CountMetric,
    Givens,
    Slip,
    Value,
    drawn,
)

ARITHMETIC = _("This is the arithmetic mean of precision and recall.")
HARMONIC = _("F1 is their harmonic mean.")


def floor(f1: float) -> float:
    """The lowest precision or recall that this F1 allows."""
    return f1 / (2 - f1)


def uneven_kit(rng: Random) -> Givens:
    return {"precision": rng.randint(12, 19) / 20, "recall": rng.randint(2, 10) / 20}


@drawn(uneven_kit)
def f1_by_hand(precision: float = 0.9, recall: float = 0.3) -> Value:
    top, bottom = 2 * precision * recall, precision + recall
    f1 = top / bottom
    return Value(
        prompt=_("An invented kit has precision {precision} and recall {recall}. What is its F1?"),
        code=f"uneven_f1 = 2 * {precision} * {recall} / ({precision} + {recall})",
        answer=f1,
        decimals=2,
        slips=[
            Slip("arithmetic_mean", ARITHMETIC, bottom / 2, HARMONIC),
            Slip("no_factor_two", _("This is PR / (P + R)."), f1 / 2, _("A factor 2 is missing.")),
            Slip("not_divided", _("This is 2PR."), top, _("It is not yet divided by P + R.")),
            Slip("product", _("This is only the product of precision and recall."), top / 2),
            Slip(
                "geometric_mean",
                _("This is the square root of PR, another kind of mean."),
                (top / 2) ** 0.5,
            ),
            Slip("upside_down", _("This is 1 / F1."), 1 / f1, _("Take its reciprocal.")),
            Slip(
                "missing_brackets",
                _("This is what the formula gives if P + R has no brackets around it."),
                top / precision + recall,
                _("Python divides before it adds."),
            ),
            Slip(
                "minimum", _("This is the smaller of the two."), recall, _("F1 lies between them.")
            ),
        ],
        hints=[
            _(
                "F1 is the harmonic mean. Expect a value between the two, nearer to the smaller "
                "one."
            ),
            _("Use the form 2PR / (P + R), and work out its top and its bottom one at a time."),
            _(
                "The top is `2 * {precision} * {recall}`. Divide it by the sum, with brackets "
                "around the sum."
            ),
        ],
        explanation=_(
            "The top is {top:g} and the bottom is {bottom:g}, so F1 is {f1:.3g}. The arithmetic "
            "mean would be {mean:g}. F1 stays nearer to the weak recall, which a good precision "
            "cannot hide.",
            top=top,
            bottom=bottom,
            f1=f1,
            mean=bottom / 2,
        ),
    )


def needed_recall(rng: Random) -> Givens:
    return {"recall": rng.randint(40, 80) / 100}


@drawn(needed_recall)
def f1_to_demand(recall: float = 0.6) -> Value:
    top, bottom = 2 * recall, 1 + recall
    return Value(
        prompt=_(
            "A hospital needs a recall of at least {recall}. Sellers publish only their F1. What "
            "is the lowest F1 that guarantees this recall?"
        ),
        code=f"f1_to_demand = 2 * {recall} / (1 + {recall})",
        answer=top / bottom,
        decimals=2,
        slips=[
            Slip(
                "floor_forwards",
                _("This is the floor that an F1 of {recall} gives."),
                floor(recall),
                _("You need the F1 whose floor is {recall}."),
            ),
            Slip(
                "f1_as_floor",
                _(
                    "This F1 is no guarantee, because a high precision can lift F1 above the "
                    "recall."
                ),
                recall,
            ),
            Slip(
                "arithmetic_mean",
                _("This is enough, but a lower F1 is enough too."),
                bottom / 2,
                _("It is the arithmetic mean of {recall} and 1."),
            ),
            Slip(
                "no_factor_two",
                _("This is {recall} / {bottom:g}.", bottom=bottom),
                recall / bottom,
                _("A factor 2 is missing."),
            ),
            Slip(
                "sign_slip",
                _("This is {top:g} / {rest:g}, and F1 is never above 1.", top=top, rest=1 - recall),
                top / (1 - recall),
                _("Check your signs."),
            ),
        ],
        hints=[
            _(
                "An F1 of z guarantees a recall of z / (2 − z). This time you know the floor, not "
                "z."
            ),
            _("Solve z / (2 − z) = {recall}. Begin by multiplying both sides by 2 − z."),
            _("That gives z = {top:g} − {recall}z. Gather z on the left, and divide.", top=top),
        ],
        explanation=_(
            "z / (2 − z) = {recall} gives {bottom:g}z = {top:g}, so z = {f1:.3g}. That is the F1 "
            "of a kit with recall {recall} and perfect precision. A kit with a lower recall "
            "cannot reach it.",
            top=top,
            bottom=bottom,
            f1=top / bottom,
        ),
    )


ENTRIES = [
    f1_by_hand,
    CountMetric(
        "f1",
        name=_("F1"),
        formula="2 * P * R / (P + R)",
        other_forms=["2 * TP / (2 * TP + FP + FN)", "2 / (1 / P + 1 / R)", "2 * (P * R / (P + R))"],
        may_call=[*COUNTING, "precision", "recall"],
        ask=_("If precision and recall are equal, what should their harmonic mean be?"),
        slips=[
            Slip(
                "no_factor_two",
                _("Your function computes `P * R / (P + R)`, which is half of F1."),
                "P * R / (P + R)",
                _("A factor 2 is missing."),
            ),
            Slip(
                "clamped",
                _("Your function raises precision + recall to at least 1 before it divides."),
                "2 * P * R / max(P + R, 1)",
                _(
                    "That is safe for a count, but these are shares, and their sum can rightly be "
                    "below 1."
                ),
            ),
            Slip(
                "upside_down",
                _("Your function computes `2 * (P + R) / (P * R)`."),
                "2 * (P + R) / (P * R)",
                _("The sum and the product of precision and recall have changed places."),
            ),
        ],
        hints=[
            _("F1 is the harmonic mean of precision and recall. Work out those two first."),
            _("Take the reciprocal of each number, then their mean, then the reciprocal of that."),
            _(
                "For two numbers, that comes to twice their product, divided by their sum. Put "
                "brackets around the sum."
            ),
        ],
        explanation=(
            _(
                "The harmonic mean of precision P and recall R is 2PR / (P + R). It stays near "
                "the smaller of the two, so both must be high. Written in counts, it is 2TP / "
                "(2TP + FP + FN)."
            )
        ),
    ),
    f1_to_demand,
    CountMetric(
        "fbeta",
        name=_("F-beta"),
        extras={"beta": [0.5, 2.0, 3.0]},
        formula="(1 + beta ** 2) * TP / ((1 + beta ** 2) * TP + beta ** 2 * FN + FP)",
        other_forms=["(1 + beta ** 2) * P * R / (beta ** 2 * P + R)"],
        only_if="TP > 0",
        may_call=[*COUNTING, "precision", "recall"],
        ask=_("With a large β, which kind of mistake should cost more?"),
        slips=[
            Slip(
                "weight_on_false_alarms",
                _("Your function gives the weight β² to the wrong kind of mistake."),
                "(1 + beta ** 2) * TP / ((1 + beta ** 2) * TP + FN + beta ** 2 * FP)",
            ),
            Slip(
                "no_square",
                _("Your function uses β where the formula has β²."),
                "(1 + beta) * TP / ((1 + beta) * TP + beta * FN + FP)",
            ),
            Slip(
                "weight_on_both",
                _("Your function gives the weight β² to both kinds of mistake."),
                "(1 + beta ** 2) * TP / ((1 + beta ** 2) * TP + beta ** 2 * (FN + FP))",
            ),
            Slip(
                "squares_the_bracket",
                _("Your function uses (1 + β)² where the formula has 1 + β²."),
                "(1 + beta) ** 2 * TP / ((1 + beta) ** 2 * TP + beta ** 2 * FN + FP)",
            ),
            Slip(
                "doubles_beta",
                _("Your function doubles β."),
                "(1 + beta * 2) * TP / ((1 + beta * 2) * TP + beta * 2 * FN + FP)",
                _("A square is written `beta ** 2`, with two stars."),
            ),
            Slip(
                "ignores_beta",
                _("Your function computes F1, whatever β is."),
                "2 * P * R / (P + R)",
            ),
        ],
        hints=[
            _("Use the form with the counts. Work out TP, FP and FN first."),
            _("In Python, β² is `beta ** 2`. The top of the fraction appears again in its bottom."),
            _(
                "Set `top = (1 + beta ** 2) * tp`. The bottom is `top`, plus β² for each miss, "
                "plus 1 for each false alarm. Put brackets around the whole bottom."
            ),
        ],
        explanation=_(
            "In the bottom of the fraction, a miss weighs β² and a false alarm weighs 1. So with "
            "β = 2, one miss counts as much as four false alarms. With β = 1, this is F1."
        ),
    ),
]
