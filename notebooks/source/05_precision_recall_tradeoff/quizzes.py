"""The quizzes of lesson 05."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q05_raise_threshold",
        _(
            "A filter flags 10 messages, and 8 are spam. You raise the threshold until one of the "
            "10 is no longer flagged. That one is spam. What happens?"
        ),
        [
            Option(
                _("Precision rises, and recall falls."),
                _(
                    "That is usual. But here a true positive left and both false alarms "
                    "stayed, so precision goes from 8/10 to 7/9."
                ),
            ),
            Option(
                _("Precision falls, and recall falls."),
                _(
                    "Precision goes from 8/10 to 7/9, about 0.78. One more spam is missed, so "
                    "recall falls too."
                ),
                right=True,
            ),
            Option(
                _("Precision stays, and recall falls."),
                _(
                    "The two false alarms stay, but they are now 2 of 9 flagged messages, not 2 "
                    "of 10."
                ),
            ),
            Option(
                _("Precision falls, and recall rises."),
                _(
                    "The two need not move in opposite directions. Flagging fewer messages can "
                    "never find more spam."
                ),
            ),
        ],
    ),
    Quiz(
        "q05_where_to_choose",
        _(
            "You try 200 thresholds on the test data. The cheapest costs 31, and you report that. "
            "What should you expect on a new batch of the same size?"
        ),
        [
            Option(
                _("About 31, because the model never trained on the test data."),
                _("The model did not, but the threshold did. Choosing is a kind of learning too."),
            ),
            Option(
                _("Less than 31, because the threshold is now the best one."),
                _(
                    "It is the best for those cases. New cases have other hard ones, in other "
                    "places."
                ),
            ),
            Option(
                _("More than 31, because the threshold was fitted to those cases."),
                _(
                    "The winner of 200 tries was partly lucky, and luck does not repeat. Choose "
                    "on validation data, and keep the test data for the report."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q05_default_threshold",
        _(
            "A model looks for cracks in bridges, with the default threshold of 0.5. A missed "
            "crack costs 100 times as much as a false alarm. What should you try first?"
        ),
        [
            Option(
                _("A lower threshold, so that more bridges are flagged."),
                _(
                    "That trades costly misses for cheap false alarms. Compare the total costs on "
                    "validation data to see how low to go."
                ),
                right=True,
            ),
            Option(
                _("A higher threshold, because safety matters."),
                _(
                    "A higher threshold flags fewer bridges, so it can only add misses. Here "
                    "those are the costly mistake."
                ),
            ),
            Option(
                _("The same threshold, because training has made it the best."),
                _(
                    "Training did not choose 0.5. It is a default, and knows nothing about your "
                    "costs."
                ),
            ),
        ],
    ),
    Quiz(
        "q05_auc_meaning",
        _(
            "A fraud model has an AUC of 0.9, and no tied scores. One payment in 1,000 is a "
            "fraud. What do you know?"
        ),
        [
            Option(
                _("Of the payments that it flags, 90% are frauds."),
                _(
                    "That is precision, which needs a threshold. With frauds this rare, it can be "
                    "very low although the AUC is high."
                ),
            ),
            Option(
                _("Of all the frauds, it finds 90%."),
                _("That is recall, which changes with the threshold. AUC uses no threshold."),
            ),
            Option(
                _("It is worse than never flagging anything, which scores 0.999."),
                _(
                    "Never flagging has an accuracy of 0.999. The baseline for AUC is 0.5, "
                    "however rare the frauds are."
                ),
            ),
            Option(
                _("In 90% of fraud–honest pairs, the fraud scores higher."),
                _(
                    "AUC is the share of such pairs that are ranked right. It judges the order, "
                    "and guarantees no precision."
                ),
                right=True,
            ),
        ],
    ),
]
