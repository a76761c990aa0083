"""The quizzes of lesson 08."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q08_zero",
        _("Three parcels weigh 2, 5 and 8 kg. Which of these predictions has an R² of exactly 0?"),
        [
            Option(
                _("0, 0 and 0 kg"),
                _(
                    "R² = 0 means a tie with the mean, not a guess of 0. Here SSE is 93 and SST "
                    "is 18, so R² is far below 0."
                ),
            ),
            Option(_("2, 5 and 8 kg"), _("These are perfect. Their error is 0, so their R² is 1.")),
            Option(
                _("5, 5 and 5 kg"),
                _(
                    "This guesses the mean, so SSE and SST are both 18. None of the baseline's "
                    "error is gone."
                ),
                right=True,
            ),
            Option(
                _("8, 5 and 2 kg"),
                _(
                    "0 is not the worst score. These have an SSE of 72, four times SST, so R² is "
                    "−3."
                ),
            ),
        ],
    ),
    Quiz(
        "q08_negative",
        _("A model of rents has an R² of −2 on the test data. What does that tell you?"),
        [
            Option(
                _("Its squared error is three times that of guessing the mean."),
                _(
                    "1 − SSE / SST = −2 gives SSE / SST = 3. The baseline is far better than this "
                    "model."
                ),
                right=True,
            ),
            Option(
                _("Its squared error is twice that of guessing the mean."),
                _("Twice the error gives 1 − 2 = −1. Remember the 1 at the front."),
            ),
            Option(
                _("Its predictions go down when the true rents go up."),
                _(
                    "They need not. Predictions that follow the rents closely, "
                    "but are all far too high, also get a negative R²."
                ),
            ),
            Option(
                _("The code has a bug, because a square is never negative."),
                _(
                    "Despite its name, R² is not a square. It is negative whenever SSE is above "
                    "SST."
                ),
            ),
        ],
    ),
    Quiz(
        "q08_same_score",
        _(
            "Two models of crop yield both have R² 0.8 on the same test fields. A's residual plot "
            "has no pattern. B's is a clear U. What follows?"
        ),
        [
            Option(
                _("A has a lower MSE than B."),
                _("On the same data, SST is the same. So equal R² means equal MSE."),
            ),
            Option(
                _("They make about the same error on each field."),
                _(
                    "Only the totals of their squared errors agree. The plots show that the "
                    "errors fall in different places."
                ),
            ),
            Option(
                _("B has missed a curve, so it can be improved."),
                _(
                    "B guesses too low at both ends, and too high in the middle. A pattern in the "
                    "residuals can be learned, and R² does not show it."
                ),
                right=True,
            ),
            Option(
                _("B is better, because its errors are more regular."),
                _(
                    "A regular error is something that the model failed to learn. Good residuals "
                    "have no shape."
                ),
            ),
        ],
    ),
]
