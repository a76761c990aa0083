"""The quizzes of lesson 10."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q10_confident_mistake",
        _(
            "Ana says that the chance of snow is 0.01. Ben says 0.0001. It snows. How do their "
            "penalties for that day compare?"
        ),
        [
            Option(
                _("They are equal under both metrics, as both expected no snow"),
                _("Accuracy would treat them alike. These metrics score the probability itself."),
            ),
            Option(
                _("Ben pays about 100 times as much under log loss"),
                _(
                    "His q is 100 times smaller, but the logarithm turns that into one added step "
                    "of 4.6."
                ),
            ),
            Option(
                _("Ben pays about twice as much under both metrics"),
                _("Brier stops at 1. Ana already pays 0.98, so Ben cannot pay much more."),
            ),
            Option(
                _("Ben pays double under log loss, and about the same under Brier"),
                _("Log loss charges 4.6 and 9.2. Brier charges 0.98 and almost 1."),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q10_calibration",
        _(
            "A model gives 0.6 to every loan that later fails, and 0.4 to every loan that is "
            "repaid. There are many loans of each kind. What is true of this model?"
        ),
        [
            Option(
                _("It ranks perfectly, so it is calibrated too"),
                _(
                    "Ranking is only about order. Calibration needs 60% of the loans at 0.6 to "
                    "fail."
                ),
            ),
            Option(
                _("It ranks perfectly, but it is not calibrated"),
                _(
                    "Every failed loan is above every repaid one. But where it says 0.6, all the "
                    "loans fail, not 60% of them."
                ),
                right=True,
            ),
            Option(
                _("It ranks poorly, because its probabilities are so close"),
                _("The size of the gap does not matter to a ranking. Its average precision is 1."),
            ),
        ],
    ),
    Quiz(
        "q10_threshold",
        _(
            "A calibrated model gives a pipe a 0.2 chance of leaking. A missed leak costs 900, "
            "and a false alarm costs 100. Right decisions cost nothing. Should the pipe be "
            "flagged?"
        ),
        [
            Option(
                _("Yes, because 0.2 is above the threshold of 0.1"),
                _(
                    "The threshold is 100 / (100 + 900). Flagging costs 0.8 × 100 = 80 on "
                    "average, and clearing costs 0.2 × 900 = 180."
                ),
                right=True,
            ),
            Option(
                _("No, because 0.2 is below the threshold of 0.5"),
                _(
                    "One half fits equal costs. The pipe is probably fine, but clearing it costs "
                    "more."
                ),
            ),
            Option(
                _("No, because 0.2 is below the threshold of 0.9"),
                _(
                    "This swaps the costs. Costly misses lower the threshold, so that more is "
                    "flagged."
                ),
            ),
            Option(
                _("Yes, because any chance of a costly leak is too much"),
                _(
                    "False alarms add up too. At a chance of 0.05, flagging costs 95 and clearing "
                    "45."
                ),
            ),
        ],
    ),
]
