"""The quizzes of lesson 01."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q01_what_counts",
        _(
            "A model sees 10 apples, 8 pears and 2 plums. It is right about 9 of the apples, 6 of "
            "the pears and neither plum. What is its accuracy?"
        ),
        [
            Option(
                _("0.55, the mean of the three classes' shares"),
                _(
                    "That gives the 2 plums as much weight as the 10 apples. Accuracy counts "
                    "cases, not classes."
                ),
            ),
            Option(
                _("0.75, the share of all the fruit"),
                _(
                    "It is right 9 + 6 + 0 = 15 times out of 20. Each case counts once, whatever "
                    "its class."
                ),
                right=True,
            ),
            Option(
                _("0.90, the share in the largest class"),
                _("That looks only at the apples. The pears and plums are cases too."),
            ),
            Option(
                _("It has none, because there are three classes"),
                _("Accuracy only asks whether two labels agree, so any number of classes will do."),
            ),
        ],
    ),
    Quiz(
        "q01_training_score",
        _(
            "A model learns to name birds from 500 recordings. On those same recordings, its "
            "accuracy is 1. What does that tell you about new recordings?"
        ),
        [
            Option(
                _("It will get nearly all of them right"),
                _("It may have memorised the 500 recordings. Memory does not help with new ones."),
            ),
            Option(
                _("It will do badly, because it has overfitted"),
                _(
                    "It may, as the deepest tree did on the loans. But a good model can also be "
                    "perfect in training, so we cannot know yet."
                ),
            ),
            Option(
                _("Very little, without a held-out score"),
                _(
                    "A good model and one that only memorises can both score 1 in training. Only "
                    "unseen cases tell them apart."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q01_baseline",
        _(
            "In a factory, 2 bottles in every 100 are cracked. A model sorts bottles into cracked "
            "and not cracked. On held-out bottles, its accuracy is 0.97. How good is that score?"
        ),
        [
            Option(
                _("It is below a guess that takes no skill"),
                _(
                    'Always answering "not cracked" scores 0.98. The model may still find cracks, '
                    "but this score does not show it."
                ),
                right=True,
            ),
            Option(
                _("It is far above the baseline of 0.5"),
                _(
                    "0.5 is the baseline only when two classes have the same size. Here one class "
                    "holds 98 bottles in 100."
                ),
            ),
            Option(
                _("It shows that most cracked bottles are found"),
                _(
                    "The bottles that are not cracked decide the score. A model can score 0.97 "
                    "without finding one cracked bottle."
                ),
            ),
            Option(
                _("It is good, because the bottles were held out"),
                _("Held-out data makes the score fair. Only a baseline can say if it is good."),
            ),
        ],
    ),
]
