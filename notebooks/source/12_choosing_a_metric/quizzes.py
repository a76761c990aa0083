"""The quizzes of lesson 12."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q12_order",
        _(
            "Two clinics use one model to put patients in order of risk. The illness is ten times "
            "as common in the second. You want to compare how well it separates ill from healthy "
            "people in each. Which metric fits?"
        ),
        [
            Option(
                _("Average precision"),
                _("It rises with the share of positives, even if the model is no better."),
            ),
            Option(_("Accuracy"), _("It needs a threshold, and depends on the class sizes.")),
            Option(
                _("ROC AUC"),
                _(
                    "It is the chance that an ill person scores above a healthy one. That does "
                    "not depend on how many there are of each."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q12_floor",
        _(
            "Misses are costly, and users need a precision of at least 0.4. Three thresholds give "
            "these scores on validation data. Which do you choose?"
        ),
        [
            Option(_("Recall 0.99, precision 0.1"), _("Its precision is below the floor.")),
            Option(
                _("Recall 0.9, precision 0.45"),
                _("Of the two that reach the floor, it has the higher recall."),
                right=True,
            ),
            Option(
                _("Recall 0.7, precision 0.8"),
                _("It has the best F1, but another reaches the floor with fewer misses."),
            ),
        ],
    ),
    Quiz(
        "q12_quantile",
        _(
            "A fish shop predicts its sales, and buys that much. A spare kilo wastes 4 coins. A "
            "missing kilo loses 1 coin. Which τ fits, and how should the shop guess?"
        ),
        [
            Option(
                _("τ = 0.8, and guess high on purpose"),
                _("τ is the price of being too low. Here that is the cheap mistake."),
            ),
            Option(
                _("τ = 0.2, and guess low on purpose"),
                _(
                    "τ = 1 / (1 + 4). The best guess is enough on only one day in five, because "
                    "waste costs more than lost sales."
                ),
                right=True,
            ),
            Option(
                _("τ = 0.25, and guess low on purpose"),
                _(
                    "The direction is right. But the prices must add up to 1, so divide by their "
                    "sum."
                ),
            ),
            Option(
                _("τ = 0.5, and guess the typical day"),
                _("The median is best only when too low and too high cost the same."),
            ),
        ],
    ),
    Quiz(
        "q12_defence",
        _(
            'A report says: "We chose mean cost in advance, from the prices of both mistakes. On '
            "5,000 held-out payments, our fraud model costs 0.30 a payment (95% interval 0.26 to "
            '0.34)." What is missing?'
        ),
        [
            Option(
                _("The cost of the best rule that needs no model"),
                _(
                    "Without a baseline, 0.30 means nothing. If flagging no payment costs 0.20, "
                    "the model loses money."
                ),
                right=True,
            ),
            Option(
                _("The accuracy, to show that the model is usually right"),
                _(
                    "When fraud is rare, even flagging nothing is usually right. Cost fits this "
                    "decision."
                ),
            ),
            Option(
                _("The threshold that is cheapest on those 5,000 payments"),
                _("That would tune on the test data, and make the cost look lower than it is."),
            ),
        ],
    ),
    Quiz(
        "q12_scoring",
        _(
            "You pass a cost function to `make_scorer`, but forget `greater_is_better=False`. "
            "Three settings have mean costs of 0.2, 0.5 and 0.9. What does the search do?"
        ),
        [
            Option(
                _("It picks the setting that costs 0.2"),
                _(
                    "It cannot know that your number is a cost. You must tell it that lower is "
                    "better."
                ),
            ),
            Option(
                _("It picks the setting with the best accuracy"),
                _("Accuracy is used only when you give no `scoring=` at all."),
            ),
            Option(
                _("It picks the setting that costs 0.9"),
                _(
                    "The search always takes the highest score. So it picks the most expensive "
                    "setting, and gives no warning."
                ),
                right=True,
            ),
            Option(
                _("It stops with an error about the sign"),
                _(
                    "Any number is a valid score, so nothing stops it. That makes this slip easy "
                    "to miss."
                ),
            ),
        ],
    ),
]
