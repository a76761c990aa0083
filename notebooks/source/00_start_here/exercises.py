"""The checks and hints of lesson 00's exercises."""

from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import Function, Givens, Slip, Value, drawn, insist


def weather(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    # Days at the limit are common, so that `>` and `>=` differ.
    temperature = rng.choice([-3, 8, 14, 19, 20, 20, 21, 22, 25, 28, 31], size)
    return temperature, rng.integers(0, 2, size)


def rainy_days(rng: Random) -> Givens:
    days = rng.choice([5, 8, 10, 12, 15, 16, 20, 25, 30])
    rainy = rng.randint(2, days - 1)
    insist(days != 5 * rainy)  # The last hint would be the answer.
    return {"rainy": rainy, "days": days}


@drawn(rainy_days)
def share(rainy: int = 3, days: int = 4) -> Value:
    dry = days - rainy
    return Value(
        prompt=_(
            "It rained on {rainy} of the last {days} days. What share of the days had rain? You "
            "can write it as a division."
        ),
        code=f"rainy_share = {rainy} / {days}",
        answer=rainy / days,
        decimals=2,
        slips=[
            Slip(
                "count_not_share",
                _("{rainy} is the number of rainy days, not their share."),
                rainy,
                _("A share compares that part with the whole."),
            ),
            Slip(
                "whole_not_share",
                _("{days} is the number of all the days, not a share of them."),
                days,
            ),
            Slip("complement", _("This is the share of the days that were dry."), dry / days),
            Slip(
                "upside_down",
                _("This divides the whole by the part."),
                days / rainy,
                _("Divide the part by the whole."),
            ),
            Slip(
                "wrong_denominator", _("This divides the dry days by the rainy days."), dry / rainy
            ),
            Slip(
                "counts_twice",
                _("This counts the rainy days twice in the whole."),
                rainy / (days + rainy),
                _("They are among the {days} days."),
            ),
            Slip(
                "zero",
                _("A share of 0 means that it never rained."),
                0,
                _("If you divided with `//`, use `/`: it keeps the decimals."),
            ),
        ],
        hints=[
            _("A share is a part divided by the whole."),
            _("The part is the rainy days. The whole is all the days, rainy or dry."),
            _("Python divides with `/`. One day out of five would be `1 / 5`."),
        ],
        explanation=_(
            "The part is the {rainy} rainy days, and the whole is all {days} days. So the share "
            "is {rainy} / {days} = {share:.3g}. Many metrics are shares. For each, ask: which "
            "part, and of which whole?",
            share=rainy / days,
        ),
    )


ENTRIES = [
    share,
    Function(
        "warm_and_wet",
        name=_("the number of warm days with rain"),
        reference=lambda temperature, rain: np.sum((temperature > 20) & (rain == 1)),
        inputs=weather,
        always_try=[(np.array([degrees]), np.array([1])) for degrees in (19, 20, 21)],
        ask=_("Which two conditions must a day meet?"),
        slips=[
            Slip(
                "ties",
                _("Your function also counts days of exactly 20 degrees."),
                lambda temperature, rain: np.sum((temperature >= 20) & (rain == 1)),
                _("A warm day is above 20."),
            ),
            Slip(
                "dry_days",
                _("Your function counts the warm days without rain."),
                lambda temperature, rain: np.sum((temperature > 20) & (rain == 0)),
                _("A rainy day has a 1."),
            ),
            Slip(
                "cool_days",
                _("Your function counts the rainy days below 20 degrees."),
                lambda temperature, rain: np.sum((temperature < 20) & (rain == 1)),
                _("`>` means above."),
            ),
            Slip(
                "or_for_and",
                _("Your function counts the days that were warm or rainy."),
                lambda temperature, rain: np.sum((temperature > 20) | (rain == 1)),
                _("Both must hold."),
            ),
            Slip(
                "masks_compared",
                _("Your function also counts the days that were neither warm nor rainy."),
                lambda temperature, rain: np.sum((temperature > 20) == (rain == 1)),
                _("`==` between masks is True where both are False. Use `&`."),
            ),
            Slip(
                "ignores_rain",
                _("Your function counts every warm day, with or without rain."),
                lambda temperature, rain: np.sum(temperature > 20),
            ),
            Slip(
                "ignores_temperature",
                _("Your function counts every rainy day, warm or not."),
                lambda temperature, rain: np.sum(rain),
            ),
            Slip(
                "adds_counts",
                _("Your function adds the number of warm days to the number of rainy days."),
                lambda temperature, rain: np.sum(temperature > 20) + np.sum(rain),
                _("Join the two masks first, and count after that."),
            ),
            Slip(
                "share_not_count",
                _("Your function gives the share of such days, not their number."),
                lambda temperature, rain: np.mean((temperature > 20) & (rain == 1)),
                _("The mean of a mask is a share, and its sum is a count."),
            ),
            Slip(
                "adds_temperatures",
                _("Your function adds up the temperatures of those days."),
                lambda temperature, rain: np.sum(temperature[(temperature > 20) & (rain == 1)]),
                _("It should count the days."),
            ),
        ],
        hints=[
            _("Make one mask for the warm days, and another for the rainy days."),
            _("Join the two masks with `&`. Put brackets around each comparison."),
            _("`np.sum` counts the True values of the joined mask. Put `return` in front of it."),
        ],
        explanation=_(
            "Each comparison makes a mask, with one value for each day. `&` gives True only where "
            "both masks are True. True counts as 1, so the sum is the number of such days."
        ),
    ),
]
