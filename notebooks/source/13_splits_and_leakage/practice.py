"""Practice for splits and leakage. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

AMOUNTS = {
    "repairs": _("A garage notes the hours that four repairs took."),
    "pumpkins": _("A farmer weighs four pumpkins, in kilograms."),
    "calls": _("A help desk notes the minutes that four phone calls took."),
}


def four_values(rng: Random) -> Givens:
    a, b, c, d = rng.sample(range(1, 17), 4)
    return {"story": rng.choice(list(AMOUNTS)), "a": a, "b": b, "c": c, "d": d}


@drawn(four_values)
def s13_cross_validate(story: str, a: int, b: int, c: int, d: int) -> Value:
    one, two = (a + b) / 2, (c + d) / 2
    errors = [abs(a - two), abs(b - two), abs(c - one), abs(d - one)]
    return Value(
        setting=AMOUNTS[story],
        prompt=_(
            "Fold 1 holds {a} and {b}. Fold 2 holds {c} and {d}. The model predicts the mean of "
            "its training data. What is its cross-validated MAE?"
        ),
        answer=sum(errors) / 4,
        decimals=2,
        slips=[
            Slip(
                "own_fold",
                _("This predicts each fold from its own mean."),
                (abs(a - b) + abs(c - d)) / 4,
                _("A held-out fold is predicted from the other fold."),
            ),
            Slip(
                "all_rows",
                _("This predicts the mean of all four values."),
                sum(abs(value - (one + two) / 2) for value in (a, b, c, d)) / 4,
                _("That mean includes the held-out values."),
            ),
            Slip(
                "sum_of_rounds",
                _("This adds the two rounds, and does not take their mean."),
                sum(errors) / 2,
            ),
            Slip(
                "sum_of_errors",
                _("This is the sum of the four errors, not their mean."),
                sum(errors),
            ),
            Slip(
                "squared",
                _("This is the mean of the squared errors."),
                sum(error**2 for error in errors) / 4,
            ),
        ],
        hints=[
            _("In round 1, fold 1 is held out. Which values does the model train on?"),
            _(
                "Predict the mean of fold 2 for both values of fold 1. Then exchange the folds. "
                "Take the mean of the four errors, without their signs."
            ),
        ],
        explanation=_(
            "Round 1 trains on fold 2, and predicts {two:g} for {a} and {b}. Round 2 trains on "
            "fold 1, and predicts {one:g} for {c} and {d}. The mean of the four absolute errors "
            "is ({errors}) / 4 = {mae:g}.",
            one=one,
            two=two,
            errors=" + ".join(f"{error:g}" for error in errors),
            mae=sum(errors) / 4,
        ),
    )


GROUPS = {
    "patients": (_("Each row is a scan, and each patient is a group."), _("patient {letter}")),
    "speakers": (
        _("Each row is a voice recording, and each speaker is a group."),
        _("speaker {letter}"),
    ),
    "farms": (_("Each row is a soil sample, and each farm is a group."), _("farm {letter}")),
}


def two_sides(rng: Random) -> Givens:
    sides = [(1, 1), (1, 1), (0, 1), (1, 0), rng.choice([(1, 1), (0, 1)])]
    rng.shuffle(sides)
    return {
        "story": rng.choice(list(GROUPS)),
        "training": [used * rng.randint(3, 12) for used, _held in sides],
        "held_out": [held * rng.randint(1, 7) for _used, held in sides],
    }


@drawn(two_sides)
def s13_known_groups(story: str, training: list[int], held_out: list[int]) -> Value:
    setting, name = GROUPS[story]

    def picture() -> "Picture":
        import pandas as pd

        from course_lib import plots

        names = [name.wording.format(letter=letter) for letter in "ABCDE"]
        table = pd.DataFrame(
            {say("training rows"): training, say("held-out rows"): held_out}, names
        )
        return plots.bars(
            table, limit=max(training + held_out), title=say("The rows of each group in one split")
        )

    on_both_sides = [pair for pair in zip(training, held_out, strict=True) if all(pair)]
    trained, known = zip(*on_both_sides, strict=True)
    share = sum(known) / sum(held_out)
    return Value(
        picture=picture,
        setting=setting,
        prompt=_(
            "What share of the held-out rows belong to a group that is also in the training data? "
            "Give a division, or at least two decimals."
        ),
        answer=share,
        decimals=2,
        slips=[
            Slip(
                "training_rows",
                _("This is a share of the training rows."),
                sum(trained) / sum(training),
                _("The question is about the held-out rows."),
            ),
            Slip(
                "groups_not_rows",
                _("This counts each held-out group once, however many rows it has."),
                len(known) / sum(count > 0 for count in held_out),
            ),
            Slip(
                "complement",
                _("This is the share of the held-out rows whose group is new."),
                1 - share,
            ),
            Slip("count_not_share", _("This is a number of rows, not their share."), sum(known)),
        ],
        hints=[
            _("Which groups have rows in both panels?"),
            _("Add the held-out rows of those groups. Divide by all the held-out rows."),
        ],
        explanation=_(
            "The groups that are on both sides have {terms} = {known} held-out rows. There are "
            "{total} held-out rows in all. So the share is {known} / {total} = {share:.2f}. A "
            "split by group would give 0.",
            terms=" + ".join(map(str, known)),
            known=sum(known),
            total=sum(held_out),
            share=share,
        ),
    )


USES = {
    "drivers": (
        "group",
        _(
            "A firm has {rows:,} photos of 30 drivers, all taken on one day. Its model will tell "
            "whether other drivers are tired."
        ),
    ),
    "schools": (
        "group",
        _(
            "A team has {rows:,} essays from one exam in 20 schools. Its model will mark that "
            "exam in other schools."
        ),
    ),
    "river": (
        "time",
        _(
            "A town has the level of its river for each of the last {rows:,} days. Its model will "
            "predict the level for next week."
        ),
    ),
    "power": (
        "time",
        _(
            "A factory has its use of power for each of the last {rows:,} hours. Its model will "
            "predict the use for tomorrow."
        ),
    ),
    "coins": (
        "random",
        _(
            "A museum labels {rows:,} coins, picked by chance from its large collection. Its "
            "model will label the other coins of that collection."
        ),
    ),
    "stars": (
        "random",
        _(
            "Astronomers label {rows:,} stars, picked by chance from one large picture. Their "
            "model will label the other stars in that picture."
        ),
    ),
}
SPLITS = {
    "random": _("A random split of the rows"),
    "group": _("A split by group"),
    "time": _("A split by time"),
}
WHAT_IT_TESTS = {
    "random": _("A random split tests on more rows of the same collection."),
    "group": _("A split by group tests on groups that the model has never seen."),
    "time": _("A split by time tests on rows that come after all the training rows."),
}


def use(rng: Random) -> Givens:
    return {"story": rng.choice(list(USES)), "rows": rng.randrange(1000, 6000, 100)}


@drawn(use)
def s13_which_split(story: str, rows: int) -> Choice:
    split, setting = USES[story]
    return Choice(
        setting=setting,
        prompt=_("Which split imitates that use best?"),
        right=SPLITS[split],
        slips=[
            Slip(
                f"needs_{split}",
                WHAT_IT_TESTS[other],
                SPLITS[other],
                _("That does not describe the rows that this model will meet."),
            )
            for other in SPLITS
            if other != split
        ],
        hints=[
            _("What is new about the rows that the model will meet in real use?"),
            _("The held-out rows must differ from the training rows in that same way."),
        ],
        explanation=_(
            "{test} This model will meet such rows in real use, so that split imitates the use.",
            test=WHAT_IT_TESTS[split],
        ),
    )


STUDIES = {
    "patients": _(
        "A team has {rows:,} blood samples, several from each patient. Each patient is a group. "
        "The model is meant for new patients."
    ),
    "machines": _(
        "A team has {rows:,} sound recordings, several from each machine. Each machine is a "
        "group. The model is meant for new machines."
    ),
    "writers": _(
        "A team has {rows:,} handwritten pages, several from each writer. Each writer is a group. "
        "The model is meant for new writers."
    ),
}
SOUND = {
    "folds": _("We make five folds, and keep each group inside one fold."),
    "features": _("In each round, we select features with the training rows only."),
    "tuning": _("In each round, we choose the model's setting with the training rows only."),
    "result": _("We report the mean score of the five rounds."),
}
FLAWED = {
    "folds": _("We shuffle the rows, and cut them into five folds."),
    "features": _("We keep the features that best match the labels of the whole table."),
    "tuning": _("We try 50 settings on these folds, and keep the scores of the best one."),
    "result": _("We report the lowest and the highest round as a confidence interval."),
}
FLAWS = {
    "folds": _("One group can be on both sides of a split."),
    "features": _("The held-out labels help to select the features."),
    "tuning": _("The same folds choose the setting and judge it."),
    "result": _("The spread of the folds is taken for an interval."),
}
NOT_HERE = {
    "folds": (
        "needs_group",
        _("Each group stays inside one fold here, so it is never on both sides."),
    ),
    "features": (
        "all_rows",
        _("Here the features are selected again in each round, without the held-out rows."),
    ),
    "tuning": (
        "tuned_score",
        _("Here the setting is chosen inside each round, without the held-out rows."),
    ),
    "result": (
        "spread_of_folds",
        _("This team reports only the mean, and says nothing about the spread."),
    ),
}
MENDED = {
    "folds": _(
        "Step 1 puts rows of one group into different folds. So the test is partly about groups "
        "that the model knows, but its real use is not. Hold out whole groups."
    ),
    "features": _(
        "Step 2 uses all {rows:,} labels, so the features match the held-out labels too. Select "
        "the features inside each round, from the training rows only."
    ),
    "tuning": _(
        "Step 3 keeps the best of 50 scores. The winner is partly chosen for its luck on these "
        "folds, so its score tends to be too good. Use nested cross-validation, or a separate "
        "test set."
    ),
    "result": _(
        "Step 4 is wrong. With more folds, each fold is smaller and the spread grows, although we "
        "know as much as before. For an interval, use a test set."
    ),
}


def study(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STUDIES)),
        "flaw": rng.choice(list(FLAWS)),
        "rows": rng.randrange(200, 900, 50),
    }


@drawn(study)
def s13_flawed_study(story: str, flaw: str, rows: int) -> Choice:
    return Choice(
        setting=STUDIES[story],
        prompt=_(
            "The team describes its cross-validation:\n\n1. {folds}\n2. {features}\n3. "
            "{tuning}\n4. {result}\n\nWhat is wrong with it?",
            **SOUND | {flaw: FLAWED[flaw]},
        ),
        right=FLAWS[flaw],
        slips=[Slip(*NOT_HERE[other], FLAWS[other]) for other in FLAWS if other != flaw],
        hints=[
            _(
                "For each step, ask: does it use something that the model will not have in real "
                "use?"
            ),
            _("If no step does, check what the team says about its result."),
        ],
        explanation=MENDED[flaw],
    )


MOMENTS = ["first", "second", "third"]
RECORDS = {
    "parcels": (
        _("A shop has {rows:,} old orders. A model will predict whether a parcel is sent back."),
        [
            (_("when the order is placed"), _("The price of the order")),
            (_("when the parcel is packed"), _("The weight of the packed parcel")),
            (_("when the parcel arrives"), _("The days that the delivery took")),
        ],
    ),
    "students": (
        _("A school has {rows:,} old records. A model will predict whether a student passes."),
        [
            (_("on the first day of the course"), _("The student's age")),
            (_("after the first week"), _("The hours missed in the first week")),
            (_("after the middle exam"), _("The mark in the middle exam")),
        ],
    ),
}


def moment(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(RECORDS)),
        "when": rng.choice(MOMENTS),
        "rows": rng.randrange(1000, 6000, 100),
    }


@drawn(moment)
def s13_known_in_time(story: str, when: str, rows: int) -> Choice:
    setting, steps = RECORDS[story]
    now = MOMENTS.index(when)
    too_late = "known_too_late", _("That column is still empty when the model predicts.")
    earlier = "known_earlier", _("The model may use that column, but also a later one.")
    return Choice(
        setting=setting,
        prompt=_(
            "The prediction is made {moment}. Of the columns that the model may use, which "
            "becomes known last?",
            moment=steps[now][0],
        ),
        right=steps[now][1],
        slips=[
            Slip(*(too_late if step > now else earlier), column)
            for step, (_moment, column) in enumerate(steps)
            if step != now
        ],
        hints=[
            _("Put the columns in the order in which they become known."),
            _("Mark the moment of the prediction in that order."),
        ],
        explanation=_(
            "This column becomes known {moment}, just in time. Any later column is full in the "
            "old table, but would be empty in real use.",
            moment=steps[now][0],
        ),
    )


SKILLS = [
    Skill(s13_known_in_time, "choose", covers=["q13_known_when"]),
    Skill(
        s13_cross_validate,
        "compute",
        covers=["two_folds", "cross_validated_error", "q13_rounds", "p13_forecast_error"],
    ),
    Skill(s13_known_groups, "read a picture", covers=["known_group_share", "p13_from_memory"]),
    Skill(s13_which_split, "choose", covers=["choose_the_split"]),
    Skill(
        s13_flawed_study,
        "find the flaw",
        covers=["q13_which_leaks", "q13_tuned_score", "p13_find_the_bug"],
    ),
]
