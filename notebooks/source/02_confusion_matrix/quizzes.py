"""The quizzes of lesson 02."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q02_false_negative",
        _(
            "A smoke alarm looks for fires, so a fire is the positive class. Which of these is a "
            "false negative?"
        ),
        [
            Option(
                _("There is no fire, and the alarm rings"),
                _('The alarm said "positive", and that was false. This is a false positive.'),
            ),
            Option(
                _("There is no fire, and the alarm is silent"),
                _('The alarm said "negative", and that was true. This is a true negative.'),
            ),
            Option(
                _("There is a fire, and the alarm rings"),
                _('A fire is bad news, but "negative" does not mean bad. This is a true positive.'),
            ),
            Option(
                _("There is a fire, and the alarm is silent"),
                _('The alarm said "negative", and that was false. It missed the fire.'),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q02_positive_class",
        _(
            'With "cracked" as the positive class, a camera that checks eggs has TP 8, FP 3, FN 2 '
            'and TN 87. Now make "whole" the positive class. What is FP?'
        ),
        [
            Option(
                _("3"),
                _(
                    "These are whole eggs that were called cracked. They are now missed "
                    "positives: FN."
                ),
            ),
            Option(
                _("2"),
                _(
                    "A false positive is now a cracked egg that was called whole. Those 2 eggs "
                    "were the false negatives before."
                ),
                right=True,
            ),
            Option(_("87"), _("These whole eggs were called whole. They are still right: now TP.")),
            Option(
                _("8"), _("These cracked eggs were called cracked. They are still right: now TN.")
            ),
        ],
    ),
    Quiz(
        "q02_three_classes",
        _(
            "A matrix has the truth in rows, and the classes in the order cat, dog, fox. Its rows "
            "are `7 2 0`, `1 6 3` and `0 5 4`. How many foxes were called dogs?"
        ),
        [
            Option(
                _("5"), _("Take the row of the true foxes, and the column for dog."), right=True
            ),
            Option(
                _("3"), _("That is the dog row and the fox column: dogs that were called foxes.")
            ),
            Option(_("8"), _("That adds the mistakes in both directions. Each has its own cell.")),
            Option(_("13"), _("That is the whole dog column: every animal that was called a dog.")),
        ],
    ),
]
