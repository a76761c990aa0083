"""The checks and hints of lesson 03's exercises."""

from math import nan
from random import Random

from course_lib.messages import _
from course_tools.tutor.kinds import (
    CountMetric,
    Givens,
    Slip,
    Value,
    drawn,
)


def filter_counts(rng: Random) -> Givens:
    flagged = rng.randrange(20, 81, 5)
    return {
        "messages": rng.randrange(150, 501, 50),
        "flagged": flagged,
        "real": rng.randint(2, flagged // 2 - 1),
        "missed": rng.randint(5, 30),
    }


@drawn(filter_counts)
def precision_by_hand(
    messages: int = 200, flagged: int = 40, real: int = 4, missed: int = 14
) -> Value:
    spam = flagged - real
    return Value(
        prompt=_(
            "An invented filter sorts {messages} messages. It puts {flagged} in the spam folder, "
            "and {real} of those are real messages. Another {missed} spam messages reach the "
            "inbox. What is its precision?"
        ),
        code=f"folder_precision = {spam} / {flagged}",
        answer=spam / flagged,
        decimals=3,  # With two, the accuracy would pass for it.
        slips=[
            Slip(
                "false_alarm_share",
                _("This is the share of the spam folder that is real."),
                real / flagged,
            ),
            Slip(
                "recall",
                _("This is the share of all the spam that was flagged."),
                spam / (spam + missed),
                _(
                    "Precision looks only inside the spam folder, so the spam in the inbox plays "
                    "no part."
                ),
            ),
            Slip(
                "accuracy",
                _("This is the accuracy."),
                1 - (real + missed) / messages,
                _("It counts the inbox too."),
            ),
            Slip(
                "over_all_cases",
                _("This divides by all the messages, flagged or not."),
                spam / messages,
            ),
            Slip(
                "flagged_share",
                _("This is the share of the messages that were flagged."),
                flagged / messages,
            ),
            Slip(
                "count_not_share",
                _("This is TP, the number of right flags, not their share."),
                spam,
            ),
            Slip(
                "flagged_as_tp",
                _("This takes all {flagged} flagged messages as spam."),
                flagged / (flagged + real),
                _("The {real} real ones are among the {flagged}."),
            ),
            Slip(
                "misses_in_denominator",
                _("This adds the missed spam to the folder."),
                spam / (flagged + missed),
            ),
            Slip(
                "wrong_denominator",
                _("This divides the right flags by the wrong ones."),
                spam / real,
            ),
            Slip("upside_down", _("This divides all the flags by the right ones."), flagged / spam),
        ],
        hints=[
            _("Precision looks only at the spam folder. Which numbers describe that folder?"),
            _(
                "The folder holds {flagged} messages, and {real} of them are real. How many are "
                "spam?"
            ),
            _("Divide the spam in the folder by all that is in the folder."),
        ],
        explanation=_(
            "The folder holds {flagged} − {real} = {spam} spam messages, so the precision is "
            "{spam} / {flagged} = {precision:.3g}. The {messages} and the {missed} are not "
            "needed: precision never looks at the inbox.",
            spam=spam,
            precision=spam / flagged,
        ),
    )


ENTRIES = [
    precision_by_hand,
    CountMetric(
        "precision",
        name=_("precision"),
        formula="TP / (TP + FP)",
        ask=_("Which cases does precision look at?"),
        hints=[
            _("Precision looks only at the cases that were flagged. How many of those were right?"),
            _(
                "The flagged cases are those with `y_pred == 1`. The right ones among them also "
                "have `y_true == 1`."
            ),
            _(
                "Count TP with `np.sum((y_true == 1) & (y_pred == 1))`, then divide by the number "
                "of flagged cases."
            ),
        ],
        explanation=(
            _(
                "The flagged cases are the true positives and the false positives. Precision is "
                "the share of them that is right: TP / (TP + FP). The cases that were not flagged "
                "play no part."
            )
        ),
    ),
    CountMetric(
        "safe_precision",
        name=_("precision"),
        formula="TP / (TP + FP)",
        if_undefined=nan,
        ask=_("Which cases does precision look at?"),
        hints=[
            _("When is the denominator of precision 0?"),
            _("Count the flagged cases first, and look at that count before you divide."),
            _("Write `if flagged == 0:` and return `np.nan` there. Otherwise, divide as before."),
        ],
        explanation=(
            _(
                "With nothing flagged, precision is 0/0, which has no value. A 0 would claim that "
                "every flagged case was wrong, and a 1 that every one was right. `nan`, not a "
                "number, claims neither."
            )
        ),
    ),
]
