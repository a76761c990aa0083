"""The quizzes of lesson 09."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q09_which_average",
        _(
            "A test set has 980 sparrows, 10 owls and 10 eagles. A model finds every sparrow, and "
            "calls all the other birds sparrows too. Each species matters equally. Which score "
            "shows the failure?"
        ),
        [
            Option(
                _("Micro F1, because it adds up the mistakes of all classes"),
                _("Micro F1 is accuracy, here 0.98. Twenty mistakes are few among 1,000 birds."),
            ),
            Option(
                _("Weighted F1, because its weights correct for the uneven classes"),
                _(
                    "The weights are the class sizes, so the sparrows get 98% of the weight. It is "
                    "0.97."
                ),
            ),
            Option(
                _("Macro F1, because it gives each class's F1 the same weight"),
                _(
                    "The three F1 scores are 0.99, 0 and 0, so the mean is 0.33. Each class's own "
                    "F1 still depends on the class sizes."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q09_mcc",
        _(
            "A test set has 900 positives and 100 negatives. A model flags 90% of the positives, "
            "and also 90% of the negatives. Its F1 is 0.9. What is its MCC?"
        ),
        [
            Option(
                _("0, because a flag says nothing about the truth"),
                _("Both classes are flagged equally often. The top is 810 × 10 − 90 × 90 = 0."),
                right=True,
            ),
            Option(
                _("0.5, because the model is only guessing"),
                _("It is guessing, but 0.5 is its balanced accuracy. MCC runs from −1 to 1."),
            ),
            Option(
                _("0.9, because precision and recall are both 0.9"),
                _(
                    "They are, but neither uses TN. MCC sees that only 10 of 100 negatives are "
                    "cleared."
                ),
            ),
            Option(
                _("−0.8, because most negatives are called positive"),
                _(
                    "A negative MCC needs the negatives to be flagged more often than the "
                    "positives."
                ),
            ),
        ],
    ),
    Quiz(
        "q09_batches",
        _(
            "Two batches have 100 cases each. In the first, a model finds 2 of the 2 positives. "
            "In the second, it finds 9 of the 18. What is its recall on all 200 cases?"
        ),
        [
            Option(
                _("0.75, the mean of the two recalls"),
                _(
                    "That gives 2 positives as much weight as 18. Batches of equal size can hold "
                    "very different numbers of positives."
                ),
            ),
            Option(
                _("0.55, from the counts of both batches"),
                _(
                    "It finds 2 + 9 = 11 of the 2 + 18 = 20 positives. Add the counts, then "
                    "divide once."
                ),
                right=True,
            ),
            Option(
                _("0.055, the found cases out of all 200"),
                _("Recall divides by the positives, not by all the cases."),
            ),
        ],
    ),
]
