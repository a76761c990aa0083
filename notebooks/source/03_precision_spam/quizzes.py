"""The quizzes of lesson 03."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q03_meaning",
        _(
            "A bank's model flags card payments as fraud. Its precision is 0.8. What does that "
            "mean?"
        ),
        [
            Option(
                _("Of every 10 frauds, it flags 8"),
                _(
                    "That starts from the frauds. Precision starts from the flagged payments, and "
                    "does not see the frauds that were missed."
                ),
            ),
            Option(
                _("Of every 10 payments, it is right about 8"),
                _("That is accuracy. Precision leaves out the payments that were not flagged."),
            ),
            Option(
                _("Of every 10 flagged payments, 8 are frauds"),
                _("The whole is the flagged payments, and the part is the frauds among them."),
                right=True,
            ),
            Option(
                _("Of every 10 honest payments, it flags 2"),
                _("The 2 false alarms are out of 10 flagged payments, not out of 10 honest ones."),
            ),
        ],
    ),
    Quiz(
        "q03_true_negatives",
        _(
            "A filter sorts 100 messages. It flags 30 spam and 10 real ones. Then 900 more real "
            "messages arrive, and it flags none of them. What happens to its precision?"
        ),
        [
            Option(
                _("It stays at 0.75"),
                _(
                    "The spam folder has not changed: 30 of its 40 messages are spam. True "
                    "negatives are not in the formula."
                ),
                right=True,
            ),
            Option(
                _("It rises towards 1"),
                _(
                    "The 900 right answers raise the accuracy. Precision counts only flagged "
                    "messages."
                ),
            ),
            Option(
                _("It falls to 0.03"),
                _(
                    "That divides the 30 by all 1,000 messages. Precision divides by the flagged "
                    "ones."
                ),
            ),
        ],
    ),
    Quiz(
        "q03_perfect_precision",
        _(
            "A camera checks 1,000 tyres and flags some as faulty. Its precision is exactly 1. "
            "What can you be sure of?"
        ),
        [
            Option(
                _("It flagged every faulty tyre"),
                _("Precision ignores misses. One right flag gives 1, with any number missed."),
            ),
            Option(
                _("It flagged no good tyre"),
                _("A precision of 1 means that FP is 0. FN can still be large."),
                right=True,
            ),
            Option(
                _("It made no mistakes at all"),
                _(
                    "It raised no false alarm. A miss is a mistake too, and precision cannot see "
                    "it."
                ),
            ),
            Option(
                _("It flagged very few tyres"),
                _(
                    "That is one way to reach 1. A camera that rightly flags 500 tyres reaches it "
                    "too."
                ),
            ),
        ],
    ),
]
