"""The checks for the lesson and its homework."""

from random import Random

from course_lib.messages import _
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, on_data


def wind_farm(rng: Random) -> Givens:
    return {
        "both": rng.randint(5, 15),
        "failed": rng.randint(16, 25),
        "warned": rng.randint(26, 40),
    }


STORY = (
    "Of a wind farm's turbines, {failed} failed and {warned} had a warning. {both} of them had a "
    "warning and failed."
)


@drawn(wind_farm)
def failures_found(both: int = 15, failed: int = 20, warned: int = 30) -> Value:
    return Value(
        prompt=_(STORY + " What is the recall?"),
        code=f"recall = {both} / {failed}",
        answer=both / failed,
        decimals=2,
        slips=[Slip("precision", _("This divides by the warnings."), both / warned)],
        hints=[_("Look only at the {failed} turbines that failed.")],
        explanation=_("Of the {failed} failures, {both} had a warning: {both} / {failed}."),
    )


@drawn(wind_farm)
def right_warnings(both: int = 12, failed: int = 16, warned: int = 40) -> Value:
    return Value(
        prompt=_(STORY + " What share of the warnings was right?"),
        code=f"precision = {both} / {warned}",
        answer=both / warned,
        decimals=2,
        slips=[Slip("recall", _("This divides by the failures."), both / failed)],
        hints=[_("Look only at the {warned} warnings.")],
    )


@on_data(hints=[_("Join two masks with `&`.")])
def needless_visits() -> Value:
    import pandas as pd

    inspections = pd.read_csv("inspections.csv")
    return Value(answer=int((inspections["warned"] > inspections["failed"]).sum()))


ENTRIES = [failures_found, right_warnings, needless_visits]
