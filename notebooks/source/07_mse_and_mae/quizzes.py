"""The quizzes of lesson 07."""

from course_lib.messages import _
from course_tools.tutor.kinds import (
    Option,
    Quiz,
)

ENTRIES = [
    Quiz(
        "q07_units",
        _(
            "A model predicts people's height in centimetres, with an MSE of 9. You rewrite all "
            "the heights and predictions in millimetres, so each is 10 times as large. What is "
            "the MSE now?"
        ),
        [
            Option(
                _("It is 9."),
                _(
                    "The model is no worse, but MSE has a unit. Its number changes when the unit "
                    "does."
                ),
            ),
            Option(
                _("It is 30."),
                _("That is the new RMSE: 3 centimetres are 30 millimetres. MSE is its square."),
            ),
            Option(
                _("It is 90."),
                _("MAE and RMSE grow 10 times, because they are lengths. MSE is an area."),
            ),
            Option(
                _("It is 900."),
                _(
                    "Each residual is 10 times as large, so each square is 100 times as large. "
                    "The unit is now square millimetres."
                ),
                right=True,
            ),
        ],
    ),
    Quiz(
        "q07_outlier",
        _(
            "Each of 100 predictions is wrong by 1, so MAE and MSE are both 1. Then a typing "
            "mistake makes one of them wrong by 101. What are the scores now?"
        ),
        [
            Option(
                _("MAE is 1, and MSE is 103."),
                _(
                    "MAE is a mean, not a median, so the outlier does change it. The total length "
                    "goes from 100 to 200."
                ),
            ),
            Option(
                _("MAE is 2, and MSE is 103."),
                _(
                    "The lengths add up to 200, and the squares to 99 + 10,201. One case now "
                    "makes 99% of the squared error."
                ),
                right=True,
            ),
            Option(
                _("MAE is 2, and MSE is 4."),
                _(
                    "MSE is not the square of MAE. Each residual is squared before the mean, and "
                    "101² is 10,201."
                ),
            ),
            Option(
                _("MAE is 1, and MSE is 4."),
                _("One case moves both scores more than that. It adds 100 to the total length."),
            ),
        ],
    ),
    Quiz(
        "q07_baseline",
        _(
            "Five past repairs took 1, 1, 2, 3 and 13 hours. You must use the same guess for every "
            "repair, and each hour of error costs the same. Which guess would have cost least?"
        ),
        [
            Option(
                _("1 hour, the most common time."),
                _(
                    "The most common value is the baseline for accuracy. Here its errors add up "
                    "to 15 hours, and another guess does better."
                ),
            ),
            Option(
                _("2 hours, the median."),
                _(
                    "Equal costs for each hour mean MAE, and the median has the least MAE. Its "
                    "errors add up to 14 hours."
                ),
                right=True,
            ),
            Option(
                _("4 hours, the mean."),
                _(
                    "The mean is best for squared errors. The long repair raises it above the "
                    "other four, and its errors add up to 18 hours."
                ),
            ),
            Option(
                _("7 hours, halfway between the extremes."),
                _(
                    "That keeps the worst error small, but it is far from every repair. Its "
                    "errors add up to 27 hours."
                ),
            ),
        ],
    ),
]
