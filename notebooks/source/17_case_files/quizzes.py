"""The quizzes of lesson 17."""

from course_lib.messages import _
from course_tools.tutor.kinds import Option, Quiz

ENTRIES = [
    Quiz(
        "q17_it_runs",
        _("You run an author's code, and get the same score. What have you learned?"),
        [
            Option(
                _("The model will score about the same in real use"),
                _("That holds only if the test imitates the use. Running it again cannot tell."),
            ),
            Option(
                _("The score comes from this code"),
                _("That is all. You must still read whether the code tests what the claim says."),
                right=True,
            ),
            Option(
                _("The score is not due to luck"),
                _("The same rows bring the same luck each time."),
            ),
        ],
    ),
    Quiz(
        "q17_after_a_flaw",
        _("You find a flaw in the test of some other model. What do you know about that model?"),
        [
            Option(
                _("It is worse than its baseline"),
                _("It may be. But a good model can also have a flawed test."),
            ),
            Option(
                _("It is only a little worse than the author says"),
                _("A flaw can change a score a little, or reverse the result."),
            ),
            Option(
                _("Little, until the test is repaired"),
                _("A flaw takes away the evidence. The honest number tells you what is left."),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q17_first_step",
        _("A language model writes an evaluation, and calls it fair. What is the best check?"),
        [
            Option(
                _("Follow the rows and columns through the code"),
                _("The code makes the number. Compare each step with the real use."),
                right=True,
            ),
            Option(
                _("Ask the language model how sure it is"),
                _("A confident answer is one more claim. It is not evidence."),
            ),
            Option(
                _("See whether the score looks neither too high nor too low"),
                _("A flawed score can look ordinary, and a sound one can look strange."),
            ),
        ],
    ),
]
