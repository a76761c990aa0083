"""The quizzes of lesson 16."""

from course_lib.messages import _
from course_tools.tutor.kinds import Option, Quiz

ENTRIES = [
    Quiz(
        "q16_split",
        _("A model will predict next month's sales. Which rows should be the test data?"),
        [
            Option(
                _("A random quarter of the rows"),
                _(
                    "Then the model is fitted on days after those that it predicts. In use, it "
                    "cannot be."
                ),
            ),
            Option(
                _("The latest rows"),
                _("The model is fitted on the past and predicts later days, as in use."),
                right=True,
            ),
            Option(
                _("The rows with the highest sales"),
                _("Next month will have low sales too. The target must not decide the split."),
            ),
        ],
    ),
    Quiz(
        "q16_second_look",
        _(
            "The test cost disappoints you. You change the threshold, and the test cost falls. "
            "What do you report?"
        ),
        [
            Option(
                _("Only the new cost"),
                _(
                    "The test rows helped to choose the new threshold, so the new cost may be too "
                    "low."
                ),
            ),
            Option(
                _("The mean of the two costs"),
                _("That is the cost of neither threshold, and it hides the second look."),
            ),
            Option(
                _("Both costs, and what you changed"),
                _(
                    "The first cost is a fair estimate. The new threshold needs new rows to be "
                    "judged."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q16_small_group",
        _("In a group of 6 test rows, your model costs more than the baseline. What can you say?"),
        [
            Option(
                _("This group needs more rows before we can judge"),
                _(
                    "One mistake can change a mean of 6 rows greatly. Report the cost with the "
                    "group's size."
                ),
                right=True,
            ),
            Option(
                _("The model is worse than the baseline for such cases"),
                _("It may be. With 6 rows, chance can also give this result."),
            ),
            Option(
                _("The group is small, so it can be left out of the report"),
                _(
                    "Then the reader would not learn that the model is nearly untested for this "
                    "group."
                ),
            ),
        ],
    ),
]
