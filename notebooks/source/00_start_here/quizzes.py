"""The quizzes of lesson 00."""

from course_lib.messages import _
from course_tools.tutor.kinds import Option, Quiz

ENTRIES = [
    Quiz(
        "q00_mask",
        _("Let `x = np.array([2, 5, 7, 9])`. What does `np.sum((x > 3) & (x < 8))` give?"),
        [
            Option(_("12"), _("That adds the values 5 and 7. A mask holds only True and False.")),
            Option(
                _("4"), _("All four values meet one condition or the other. `&` asks for both.")
            ),
            Option(
                _("2"),
                _(
                    "Only 5 and 7 meet both conditions. Each True counts as 1, so the sum counts "
                    "them."
                ),
                right=True,
            ),
            Option(
                _("0.5"), _("That is the mean of the mask: the share of True. The sum is a count.")
            ),
        ],
    ),
]
