"""The quizzes of lesson 14."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q14_small_group",
        _(
            "A model's pooled recall is 0.8. One group has 500 people, and 4 of them are "
            "positive. The model finds 2 of those. What should you report?"
        ),
        [
            Option(
                _("The model is worse for this group"),
                _(
                    "It may be. But with a true recall of 0.8, finding 2 or fewer of 4 happens in "
                    "about 18% of tests."
                ),
            ),
            Option(
                _("The model is equally good for this group"),
                _("The data do not show that either. The true recall could be far below 0.8."),
            ),
            Option(
                _("There are too few positives to judge"),
                _(
                    "The Wilson interval goes from 0.15 to 0.85. The 496 negative cases say "
                    "nothing about recall."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q14_many_groups",
        _(
            "You score a model in 40 towns. In one town, the 95% interval lies just below the "
            "pooled score. What is the best next step?"
        ),
        [
            Option(
                _("Test the model on new cases from that town"),
                _(
                    "Among 40 towns, one such result is likely by chance. New cases can show "
                    "whether it is real."
                ),
                right=True,
            ),
            Option(
                _("Report that town alone, as proof of a problem"),
                _(
                    "Your readers need to know that you looked at 40 towns. About 1 in 20 "
                    "intervals misses the true value."
                ),
            ),
            Option(
                _("Leave that town out, because the result is chance"),
                _("It may be chance, but you do not know that. A real problem would stay hidden."),
            ),
        ],
    ),
    Quiz(
        "q14_whose_question",
        _(
            "An honest customer asks: “Is my payment more likely to be blocked as fraud because "
            "of my group?” Which metric should you compare between the groups?"
        ),
        [
            Option(
                _("Precision"),
                _(
                    "That starts from the blocked payments. It says how far the bank can believe "
                    "a flag."
                ),
            ),
            Option(
                _("Recall"),
                _("That starts from the frauds, and this customer's payment is honest."),
            ),
            Option(
                _("The false positive rate"),
                _("It starts from the honest payments, and gives the share that is blocked."),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q14_proxy_label",
        _(
            "In two invented towns, people break a rule equally often. Town A has twice as many "
            "inspectors. The label is “was caught”. What will the data probably show?"
        ),
        [
            Option(
                _("The same prevalence in both towns"),
                _("The behaviour is the same. But the label records who was caught."),
            ),
            Option(
                _("A higher prevalence in town A"),
                _(
                    "More inspectors catch more people. A model can predict this label well, and "
                    "still be wrong about behaviour."
                ),
                right=True,
            ),
            Option(
                _("A higher prevalence in town A, but only in a small sample"),
                _("More rows make chance errors smaller. They do not remove a bias in the label."),
            ),
        ],
    ),
]
