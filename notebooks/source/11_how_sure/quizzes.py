"""The quizzes of lesson 11."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q11_interval",
        _(
            "A test set has 10,000 cases, and 10 are positive. The interval for recall is too "
            "wide. Which change would narrow it most?"
        ),
        [
            Option(
                _("Add 90,000 more negative cases"),
                _("Recall never looks at a negative. Its interval would not move at all."),
            ),
            Option(
                _("Ask for 99% confidence, not 95%"),
                _("To contain the true value more often, an interval must be wider."),
            ),
            Option(
                _("Add 90 more positive cases"),
                _(
                    "The positives are the trials of recall. Ten times as many make the interval "
                    "about a third as wide."
                ),
                right=True,
            ),
            Option(
                _("Copy each positive case 20 times"),
                _(
                    "The formula would give a narrow range, but not a 95% interval. Copies are "
                    "not new trials, so you know no more than before."
                ),
            ),
        ],
    ),
    Quiz(
        "q11_clusters",
        _(
            "A model turns speech into text. You test it on 5,000 sentences, read by 25 people. "
            "You want an interval for its score on new people. What should each resample draw?"
        ),
        [
            Option(
                _("5,000 sentences, from all of them together"),
                _(
                    "One person's sentences share a voice, so they tend to go well or badly "
                    "together. This interval would be too narrow."
                ),
            ),
            Option(
                _("25 people, each with all their sentences"),
                _(
                    "A new test would bring new people, so the resamples must change who is in "
                    "them. Some people come twice, and others not at all."
                ),
                right=True,
            ),
            Option(
                _("200 sentences from each of the 25 people"),
                _(
                    "Every resample then has the same 25 voices. It cannot show how the score "
                    "changes with other people."
                ),
            ),
        ],
    ),
    Quiz(
        "q11_paired",
        _(
            "On the same test set, model A's accuracy has the interval 0.80 to 0.88, and model "
            "B's has 0.83 to 0.91. What can you say from these intervals alone?"
        ),
        [
            Option(
                _("They are equally good, because the intervals overlap"),
                _(
                    "Overlap does not show that. Both intervals come from the same cases, "
                    "and B may win in nearly every resample."
                ),
            ),
            Option(
                _("Too little: we need an interval for B minus A"),
                _(
                    "Take the difference inside each resample. That removes what both share, and "
                    "the interval may or may not include 0."
                ),
                right=True,
            ),
            Option(
                _("B is better, because both of its ends are higher"),
                _(
                    "That only repeats that B scored higher on this test set. The lead could be "
                    "due to chance."
                ),
            ),
        ],
    ),
    Quiz(
        "q11_best_of_many",
        _(
            "A team tries 300 similar settings on one test set. The best scores 0.93, and most "
            "score near 0.89. What should they expect from the winner on fresh data?"
        ),
        [
            Option(
                _("About 0.93, because no setting was trained on the test set"),
                _("The test set chose the winner. Choosing uses the data, as training does."),
            ),
            Option(
                _("About 0.93, if its Wilson interval lies above 0.89"),
                _(
                    "That interval is for one model, named in advance. Among 300 tries, some "
                    "pass it by chance."
                ),
            ),
            Option(
                _("About 0.5, because the winner led only by chance"),
                _(
                    "Chance explains its lead, not its whole score. Settings like it reach about "
                    "0.89."
                ),
            ),
            Option(
                _("Less than 0.93, because part of its lead was chance"),
                _(
                    "The highest of many scores is usually raised by chance, which does not "
                    "repeat. Measure the winner again on fresh data."
                ),
                right=True,
            ),
        ],
    ),
]
