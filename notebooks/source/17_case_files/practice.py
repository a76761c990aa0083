"""The practice questions of lesson 17."""

from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

STORIES = {
    "patients": _(
        "A clinic has {rows:,} visits, several by each patient. At the start of a visit, it will "
        "flag a risk of 0.2 or more. About 1 visit in 10 is positive."
    ),
    "customers": _(
        "A shop has {rows:,} orders, several by each customer. When an order arrives, it will "
        "flag a risk of 0.2 or more. About 1 order in 10 is positive."
    ),
    "machines": _(
        "A factory has {rows:,} runs, several on each machine. Before a run starts, it will flag "
        "a risk of 0.2 or more. About 1 run in 10 is positive."
    ),
}
UNITS = {
    "patients": (_("patients"), _("visits")),
    "customers": (_("customers"), _("orders")),
    "machines": (_("machines"), _("runs")),
}
# For each step: its sound form, its flawed form, the verdict on that, and the repair.
STEPS = {
    "columns": (
        _("We take the features as they stood a day before each prediction."),
        _("We take the features as they stood a day after each prediction."),
        _("A column is not known in time"),
        _("Step 1 uses values from after the prediction. Train again with earlier values."),
    ),
    "choice": (
        _("Of 20 models, we keep the best on the validation data."),
        _("Of 20 models, we keep the best on the test data."),
        _("The test rows helped to make a choice"),
        _("Step 2 lets the test rows choose the model. Choose on validation data."),
    ),
    "decision": (
        _("On the test data, we count a mistake with a threshold of 0.2."),
        _("On the test data, we count a mistake with a threshold of 0.5."),
        _("The real decision is not scored"),
        _("Step 3 scores a threshold that will not be used. Count the mistakes at 0.2."),
    ),
    "baseline": (
        _("We make fewer mistakes than a rule that flags nothing."),
        _("We make fewer mistakes than a rule that flags everything."),
        _("The baseline is too weak"),
        _("Step 4 compares with a rule that is nearly always wrong. Flagging nothing does better."),
    ),
    "clusters": (
        _("For the interval, we resample the {groups}."),
        _("For the interval, we resample the {members}."),
        _("Rows that belong together count as separate"),
        _("Step 5 makes the interval too narrow. Resample whole groups."),
    ),
}


def evaluation(rng: Random) -> Givens:
    story = rng.choice(list(STORIES))
    return {
        "story": story,
        "groups": UNITS[story][0],
        "members": UNITS[story][1],
        "flaw": rng.choice([*STEPS, "none"]),
        "rows": rng.randrange(2000, 9000, 100),
    }


@drawn(evaluation)
def s17_verdict(story: str, groups: object, members: object, flaw: str, rows: int) -> Choice:
    sound = _("The claim is sound")
    slips = [
        Slip(f"not_{step}", _("That step is done well here."), verdict, good)
        for step, (good, _bad, verdict, _repair) in STEPS.items()
        if step != flaw
    ]
    if flaw in STEPS:
        slips.append(Slip("believed", _("One of the steps does not fit the real use."), sound))
    return Choice(
        setting=STORIES[story],
        prompt=_(
            "An invented report claims that its model is useful. No group is in two parts of "
            "its split.\n\n1. {columns}\n2. {choice}\n3. {decision}\n4. {baseline}\n5. "
            "{clusters}\n\nWhat is your verdict?",
            **{step: forms[step == flaw] for step, forms in STEPS.items()},
        ),
        right=STEPS[flaw][2] if flaw in STEPS else sound,
        slips=slips,
        hints=[
            _("Compare each step with the real use, one at a time."),
            _("When is each value known? Which rows choose? What belongs together?"),
        ],
        explanation=STEPS[flaw][3]
        if flaw in STEPS
        else _("Each step fits the real use, so nothing needs repair."),
    )


def five_days(rng: Random) -> Givens:
    levels = [rng.randint(40, 80)]
    for _day in range(4):
        levels.append(levels[-1] + rng.choice([-6, -4, -3, -2, 1, 2, 3, 5, 7]))
    return {"levels": levels, "forecasts": [each + rng.randint(-8, 8) for each in levels[1:]]}


@drawn(five_days)
def s17_against_the_last_value(levels: list[int], forecasts: list[int]) -> Value:
    truth = np.array(levels[1:])
    own, naive = np.abs(truth - forecasts).mean(), np.abs(np.diff(levels)).mean()
    constant = np.abs(truth - truth.mean()).mean()
    insist(own > 0)
    return Value(
        prompt=_(
            "An invented firm forecasts a lake's level, one day ahead.\n\n| Day | 0 | 1 | 2 | 3 | "
            "4 |\n|---|---|---|---|---|---|\n| Level | {levels} |\n| Forecast | – | {forecasts} "
            "|\n\nThe baseline repeats the level of the day before. For days 1 to 4, divide the "
            "forecast's MAE by the baseline's. Give a division, or at least two decimals.",
            levels=row(levels),
            forecasts=row(forecasts),
        ),
        answer=own / naive,
        decimals=2,
        slips=[
            Slip(
                "reciprocal", _("This divides the baseline's MAE by the forecast's."), naive / own
            ),
            Slip("unchanged", _("This uses the mean level as the baseline."), own / constant),
            Slip("not_a_ratio", _("This is the forecast's MAE alone."), own),
        ],
        hints=[
            _("The baseline's errors are the changes from one day to the next."),
            _("Take the mean of the four absolute errors of each, and then divide."),
        ],
        explanation=_(
            "The forecast's MAE is {own:g}, and the baseline's is {naive:g}. The ratio is "
            "{ratio:.2f}. A forecast helps only if this is below 1.",
            own=own,
            naive=naive,
            ratio=own / naive,
        ),
    )


def mixed_test(rng: Random) -> Givens:
    seen, unseen = rng.randrange(100, 400, 20), rng.randrange(100, 400, 50)
    seen_right = seen - rng.randint(1, 9)
    right = seen_right + round(unseen * rng.uniform(0.55, 0.85))
    return {"rows": seen + unseen, "right": right, "seen": seen, "seen_right": seen_right}


@drawn(mixed_test)
def s17_repair_a_score(rows: int, right: int, seen: int, seen_right: int) -> Value:
    fair, fair_right = rows - seen, right - seen_right
    return Value(
        prompt=_(
            "An invented report says that a model is right on {right} of {rows} test rows. You "
            "find that {seen} of those rows were also training rows, and that it is right on "
            "{seen_right} of them. What accuracy should you expect on new rows? Give a division, "
            "or at least two decimals."
        ),
        answer=fair_right / fair,
        decimals=2,
        slips=[
            Slip("unchanged", _("This is the report's own accuracy."), right / rows),
            Slip("training_rows", _("This is the accuracy on training rows."), seen_right / seen),
            Slip(
                "all_rows",
                _("This removes the training rows from the right answers, but not from the total."),
                fair_right / rows,
            ),
        ],
        hints=[
            _("How many test rows were new to the model?"),
            _("How many of the right answers are on those rows?"),
        ],
        explanation=_(
            "Only {fair} rows were new, and the model is right on {fair_right} of them. So expect "
            "about {fair_right} / {fair} = {share:.2f}.",
            fair=fair,
            fair_right=fair_right,
            share=fair_right / fair,
        ),
    )


SKILLS = [
    Skill(s17_verdict, "find the flaw", covers=["q17_first_step", *(f"case_{n}" for n in "23456")]),
    Skill(s17_against_the_last_value, "compute", covers=["case_1", "p17_riders"]),
    Skill(s17_repair_a_score, "compute", covers=["q17_after_a_flaw", "p17_houses"]),
]
