"""The quizzes of lesson 13."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q13_known_when",
        _(
            "When a patient enters a hospital, a model predicts whether they will stay for more "
            "than a week. Which feature leaks?"
        ),
        [
            Option(
                _("The number of days of their last stay"),
                _("It may predict well, but that stay is over, so the number is known in time."),
            ),
            Option(
                _("The number of meals on their bill"),
                _(
                    "The bill is written when they leave, and a long stay causes many meals. On "
                    "the first day, this column is empty."
                ),
                right=True,
            ),
            Option(
                _("The number of medicines they bring"),
                _("The hospital can count these when the patient enters."),
            ),
        ],
    ),
    Quiz(
        "q13_rounds",
        _("You run 5-fold cross-validation on 100 rows. How is one row used?"),
        [
            Option(
                _("It is held out once, and used for training four times"),
                _(
                    "It is held out in the round of its own fold. In the other four rounds, it is "
                    "a training row."
                ),
                right=True,
            ),
            Option(
                _("It is held out four times, and used for training once"),
                _("Each round holds out only one fold, and trains on the other four."),
            ),
            Option(
                _("It is held out five times"),
                _("There are five rounds, but each holds out a different fold."),
            ),
            Option(
                _("It may never be held out"),
                _(
                    "That can happen with one split. Here every row is in a fold, and every fold "
                    "is held out."
                ),
            ),
        ],
    ),
    Quiz(
        "q13_which_leaks",
        _("You do one of these to the whole table, and then cross-validate. Which one leaks?"),
        [
            Option(
                _("Change every length from inches to centimetres"),
                _("That is a fixed rule. It learns nothing from other rows."),
            ),
            Option(
                _("Take the logarithm of each income"),
                _("Each result depends on its own row only, so nothing passes between the rows."),
            ),
            Option(
                _("Replace each town by the mean label of its rows"),
                _(
                    "That mean includes the held-out labels, so the feature holds a part of the "
                    "answer. Compute it inside the pipeline."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q13_tuned_score",
        _(
            "You cross-validate 200 settings. The best has accuracy 0.91, and its folds range "
            "from 0.88 to 0.94. What should you report?"
        ),
        [
            Option(
                _("0.91, because every row was held out"),
                _("The held-out rows chose the winner, so its score tends to be too good."),
            ),
            Option(
                _("Its accuracy on data not used so far"),
                _(
                    "Those rows did not choose the winner. Nested cross-validation is the other "
                    "fair way."
                ),
                right=True,
            ),
            Option(
                _("0.88 to 0.94, as a confidence interval"),
                _(
                    "The spread of the folds is not a confidence interval. These folds also chose "
                    "the winner."
                ),
            ),
        ],
    ),
]
