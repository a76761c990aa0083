"""The quizzes of lesson 15."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q15_best_prompt",
        _(
            "You try 50 prompts on the same 100 messages. The best has an accuracy of 0.93. What "
            "should you expect from it on new messages?"
        ),
        [
            Option(
                _("Probably 0.93, because the model was not trained again"),
                _(
                    "Choosing a prompt is tuning too. The choice used these messages, so they "
                    "cannot also judge it."
                ),
            ),
            Option(
                _("Probably less than 0.93"),
                _(
                    "The best of many scores usually includes some luck, and new messages do not "
                    "repeat it. Measure it on messages that played no part in the choice."
                ),
                right=True,
            ),
            Option(
                _("Probably the mean accuracy of the 50 prompts"),
                _(
                    "Prompts really differ, so the best one is usually better than the mean. Only "
                    "a part of its lead is luck."
                ),
            ),
        ],
    ),
    Quiz(
        "q15_contamination",
        _(
            "A language model scores well on a test set that has been public for ten years. Which "
            "check shows best whether it works on messages that it has never seen?"
        ),
        [
            Option(
                _("Split the test set again, with another seed"),
                _("Both parts are still public, so both may have been in its training data."),
            ),
            Option(
                _("Put a bootstrap interval on the score"),
                _("An interval measures chance. It cannot show that the model has seen the cases."),
            ),
            Option(
                _("Test it on messages written after it was trained"),
                _("Those cannot have been in its training data. You must label them yourself."),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q15_other_cases",
        _(
            "You measured a judge's sensitivity and specificity on English text messages. You "
            "want to correct its rate on Korean e-mails. What must you do first?"
        ),
        [
            Option(
                _("Label some Korean e-mails, and measure both again"),
                _(
                    "The correction assumes the same sensitivity and specificity in both sets. "
                    "Another language or kind of text can change them."
                ),
                right=True,
            ),
            Option(
                _("Nothing, because the formula works at any true rate"),
                _(
                    "The true rate may differ between the sets. The sensitivity and the "
                    "specificity must stay the same."
                ),
            ),
            Option(
                _("Let the judge read more Korean e-mails"),
                _(
                    "More unlabelled cases make the judge's rate more exact. They do not show how "
                    "often it is wrong."
                ),
            ),
        ],
    ),
]
