"""Practice for precision. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist
from course_tools.tutor.skills import Choice, Skill

from .exercises import precision_by_hand

if TYPE_CHECKING:
    from course_lib.plots.style import Picture


def four_counts(rng: Random) -> Givens:
    tp, fp, fn = rng.randint(6, 45), rng.randint(2, 30), rng.randint(2, 30)
    return {"tp": tp, "fp": fp, "fn": fn, "tn": rng.randrange(50, 400, 10)}


@drawn(four_counts)
def s03_from_the_matrix(tp: int, fp: int, fn: int, tn: int) -> Value:
    def picture() -> "Picture":
        from course_lib import plots

        truth, flags = [1] * (tp + fn) + [0] * (fp + tn), [1] * tp + [0] * fn + [1] * fp + [0] * tn
        return plots.confusion(
            truth, {say("Faulty parts are positive"): flags}, title=say("A camera checks car parts")
        )

    return Value(
        picture=picture,
        prompt=_("What is the camera's precision? Give a division, or at least two decimals."),
        answer=tp / (tp + fp),
        decimals=2,
        slips=[
            Slip(
                "recall",
                _("This divides by all the parts that are faulty, which is a row."),
                tp / (tp + fn),
                _("Precision divides by the flagged parts, which are a column."),
            ),
            Slip(
                "accuracy",
                _("This is the accuracy."),
                (tp + tn) / (tp + fp + fn + tn),
                _("Precision leaves out the parts that were not flagged."),
            ),
            Slip(
                "false_alarm_share",
                _("This is the share of the flags that were wrong."),
                fp / (tp + fp),
            ),
            Slip(
                "over_all_cases",
                _("This divides by all the parts, flagged or not."),
                tp / (tp + fp + fn + tn),
            ),
        ],
        hints=[
            _("Precision looks only at the flagged parts. Which column holds them?"),
            _("The camera flagged {tp} + {fp} parts. How many of those are faulty?"),
        ],
        explanation=_(
            "The flagged parts are the right column: {tp} + {fp} = {flagged}. Of those, {tp} are "
            "faulty. So the precision is {tp} / {flagged} = {precision:.2f}.",
            flagged=tp + fp,
            precision=tp / (tp + fp),
        ),
    )


WORRIES = {
    "alarms": _(
        "A bank blocks each card that its model flags. Last month it blocked {flagged} cards. It "
        "asks: when we block a card, how often is it really stolen?"
    ),
    "all": _(
        "A machine sorts {flagged} apples a minute into red and green. Both mistakes are equally "
        "bad, and both colours are equally common. The owner asks: how often is it right?"
    ),
    "misses": _(
        "A model flagged {flagged} bridges as cracked. The engineers ask: how many cracked "
        "bridges did it not flag?"
    ),
}
ANSWERS = {
    "alarms": _("The precision"),
    "all": _("The accuracy"),
    "misses": _("The number of false negatives"),
}
WHAT_IT_TELLS = {
    "alarms": (
        "precision",
        _("Precision tells how often a flag is right, and looks at no other case."),
    ),
    "all": ("accuracy", _("Accuracy tells how often the model is right, over all the cases.")),
    "misses": ("misses", _("The false negatives are the positive cases that were not flagged.")),
}


def worry(rng: Random) -> Givens:
    return {"story": rng.choice(list(WORRIES)), "flagged": rng.randrange(40, 400, 5)}


@drawn(worry)
def s03_which_number(story: str, flagged: int) -> Choice:
    return Choice(
        setting=WORRIES[story],
        prompt=_("Which number answers that question?"),
        right=ANSWERS[story],
        slips=[
            Slip(*WHAT_IT_TELLS[other], ANSWERS[other], _("That is not what was asked."))
            for other in WORRIES
            if other != story
        ],
        hints=[
            _("Which cases is the question about: the flagged ones, the others, or all of them?"),
            _(
                "Precision starts from the flagged cases. Accuracy counts every case. A false "
                "negative was not flagged."
            ),
        ],
        explanation=WHAT_IT_TELLS[story][1],
    )


CLAIMS = {
    "few": _(
        "A filter sorts {messages:,} messages, and {spam} of them are spam. It flags {flagged}, "
        'and all of those are spam. Its maker says: "Its precision is 1, so it stops all the '
        'spam."'
    ),
    "none": _(
        "In {flagged} days, a filter sorts {messages:,} messages, and {spam} of them are spam. It "
        'flags none. A program prints a precision of 0, and a colleague says: "So all its alarms '
        'were false."'
    ),
    "baseline": _(
        "A filter sorts {messages:,} messages, and {spam} of them are spam. It flags {flagged} at "
        'random. Its maker says: "On average its precision is above 0, so it has learnt '
        'something."'
    ),
}
FLAWS = {
    "few": _("Precision does not count the spam that was missed."),
    "none": _("With nothing flagged, precision has no value."),
    "baseline": _("Even guessing has a precision near the share of spam."),
}
WHY_NOT = {
    "few": (
        "blind_to_misses",
        _("That is true of precision, but this claim says nothing about missed spam."),
    ),
    "none": ("undefined", _("This filter did flag some messages, so its precision has a value.")),
    "baseline": ("baseline", _("That is true of guessing, but this filter does not guess.")),
}
WORKED = {
    "few": _(
        "All {flagged} flags are right, so the precision is 1. But there are {spam} spam "
        "messages, and the others reach the inbox. Precision does not count them."
    ),
    "none": _(
        "There are no alarms, so precision is 0 / 0, which has no value. The program only puts 0 "
        "in its place."
    ),
    "baseline": _(
        "Of all {messages:,} messages, {spam} are spam. Random flags have the same share of spam, "
        "on average. That share is the baseline, and 0 is not."
    ),
}


def claim(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(CLAIMS)),
        "messages": rng.randrange(500, 3000, 100),
        "spam": rng.randrange(60, 300, 10),
        "flagged": rng.randint(3, 40),
    }


@drawn(claim)
def s03_flawed_claim(story: str, messages: int, spam: int, flagged: int) -> Choice:
    insist(spam < messages / 3)
    return Choice(
        setting=CLAIMS[story],
        prompt=_("What is wrong with this claim?"),
        right=FLAWS[story],
        slips=[Slip(*WHY_NOT[other], FLAWS[other]) for other in CLAIMS if other != story],
        hints=[
            _("Work out TP and FP for this filter. What does the formula give?"),
            _("Now read the claim again. Does it say more than TP / (TP + FP) can tell?"),
        ],
        explanation=WORKED[story],
    )


SKILLS = [
    Skill(
        precision_by_hand,
        "compute",
        covers=["precision_by_hand", "p03_by_hand", "q03_true_negatives"],
        places=True,
    ),
    Skill(
        s03_from_the_matrix,
        "read a picture",
        covers=["q03_meaning", "precision", "p03_any_class", "p03_find_the_bug"],
    ),
    Skill(s03_which_number, "choose", covers=["q03_meaning"]),
    Skill(s03_flawed_claim, "find the flaw", covers=["q03_perfect_precision", "safe_precision"]),
]
