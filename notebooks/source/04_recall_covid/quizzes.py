"""The quizzes of lesson 04."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q04_which_metric",
        _(
            "Of 100 bridges, 20 have cracks. A drone flags 30 bridges, and 15 of those have "
            "cracks. What is its recall?"
        ),
        [
            Option(_("15 / 30"), _("That divides by the flagged bridges, so it is the precision.")),
            Option(_("15 / 100"), _("That divides by all the bridges, with or without cracks.")),
            Option(
                _("5 / 20"), _("That is the share of the cracked bridges that the drone missed.")
            ),
            Option(
                _("15 / 20"),
                _("Recall starts from the 20 bridges that really have cracks. The drone found 15."),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q04_prevalence",
        _(
            "A test moves from a hospital, where many are ill, to a school, where few are. Its "
            "sensitivity and specificity both stay at 0.9. What happens to its PPV?"
        ),
        [
            Option(
                _("It stays the same, because the test is the same"),
                _(
                    "PPV belongs to a test and a crowd. It mixes both rows of the matrix, so "
                    "their sizes matter."
                ),
            ),
            Option(
                _("It falls, because more of the alarms come from healthy people"),
                _(
                    "There are fewer ill people to find, and more healthy people to flag by "
                    "mistake."
                ),
                right=True,
            ),
            Option(
                _("It rises, because there are fewer ill people to miss"),
                _(
                    "There are fewer misses, but misses are not in the PPV. True alarms are, and "
                    "they become fewer too."
                ),
            ),
            Option(
                _("It falls, because the test misses a larger share of the ill"),
                _(
                    "The sensitivity is the same, so it misses the same share. The cause is the "
                    "false alarms."
                ),
            ),
        ],
    ),
    Quiz(
        "q04_costly_mistake",
        _(
            "A robot pulls up every plant that it flags as a weed. A missed weed does little "
            "harm. A young fruit tree that is pulled up is lost. Which metric do you watch most "
            "closely?"
        ),
        [
            Option(
                _("Recall, because the robot's job is to find weeds"),
                _(
                    "Recall counts the misses, which are cheap here. Pulling up every plant would "
                    "give a recall of 1."
                ),
            ),
            Option(
                _("Accuracy, because it counts both kinds of mistake"),
                _("It counts a lost tree and a missed weed alike, but one costs far more."),
            ),
            Option(
                _("Precision, because a false alarm costs a tree"),
                _(
                    "A tree that is flagged as a weed is a false positive, and FP is in the "
                    "denominator of precision. Set a goal for it, then compare robots on recall."
                ),
                right=True,
            ),
        ],
    ),
]
