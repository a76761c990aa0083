"""The quizzes of lesson 06."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q06_floor",
        _("A seller tells you only that a kit's F1 is 0.5. How low could its precision be?"),
        [
            Option(
                _("As low as 1/2, and no lower."),
                _(
                    "F1 lies between precision and recall, so one of them can be below it. "
                    "Precision 0.4 and recall 2/3 also give 0.5."
                ),
            ),
            Option(
                _("As low as 1/3, and no lower."),
                _(
                    "The floor is 0.5 / (2 − 0.5) = 1/3. The kit is at its floor when its recall "
                    "is 1."
                ),
                right=True,
            ),
            Option(
                _("As low as 1/4, and no lower."),
                _(
                    "That is z / 2, which the contour never reaches. Even with recall 1, a "
                    "precision of 1/4 gives an F1 of only 0.4."
                ),
            ),
            Option(
                _("As low as 0, if its recall is 1."),
                _("That would give an arithmetic mean of 0.5. As precision goes to 0, so does F1."),
            ),
        ],
    ),
    Quiz(
        "q06_true_negatives",
        _(
            "A kit has TP 30, FP 10, FN 10 and TN 50. Then 900 more healthy people are tested, "
            "and it clears them all. What happens to its scores?"
        ),
        [
            Option(
                _("Accuracy and F1 both rise."),
                _(
                    "Accuracy does. But the new people are all true negatives, and F1 does not "
                    "count those."
                ),
            ),
            Option(
                _("Accuracy rises, and F1 falls."),
                _(
                    "A lower prevalence lowers F1 only through new false alarms. Here there are "
                    "none."
                ),
            ),
            Option(
                _("Accuracy rises, and F1 stays."),
                _(
                    "Accuracy goes from 0.8 to 0.98. TP, FP and FN have not changed, so F1 stays "
                    "at 0.75."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q06_low_f1",
        _("A model that looks for faulty parts has an F1 of 0.3. What do you know for certain?"),
        [
            Option(
                _("At least one of precision and recall is 0.3 or less."),
                _(
                    "F1 lies between the two, so they cannot both be above it. It does not say "
                    "which is low, so look at both before you move the threshold."
                ),
                right=True,
            ),
            Option(
                _("Both precision and recall are 0.3 or less."),
                _(
                    "One of them can be perfect. Recall 1 and a precision of about 0.18 give this "
                    "F1."
                ),
            ),
            Option(
                _("It misses most of the faulty parts."),
                _(
                    "It may. Or it may find them all, and raise many false alarms. F1 is the same "
                    "when precision and recall change places."
                ),
            ),
            Option(
                _("It is wrong about most of the parts."),
                _(
                    "F1 is not accuracy. With TP 3, FP 7, FN 7 and TN 983, F1 is 0.3 and accuracy "
                    "is 0.986."
                ),
            ),
        ],
    ),
]
