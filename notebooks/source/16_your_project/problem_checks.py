"""The checks and hints of problem set 16."""

from course_lib.messages import _
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.kinds import on_data

from . import briefs, retired_checks


@on_data(
    hints=[
        _("What does the company lose when a promise is one euro too low? And one euro too high?"),
        _(
            "`np.maximum(y_true - y_pred, 0)` is the amount too low, or 0. The amount too "
            "high is similar."
        ),
        _(
            "A promise that is too low loses money in two ways. Add both, and take the mean "
            "over the rows."
        ),
    ],
)
def p16_hotel_metric() -> Exercise:
    return briefs.Metric(brief="hotel")


@on_data(
    hints=[
        _(
            "The company decides at the moment of booking. Go through the brief's table, row "
            "by row."
        ),
        _("A column about a later day can be known early. The date of arrival is an example."),
        _("Three columns come too late, and the target is one of them."),
    ],
)
def p16_hotel_columns() -> Exercise:
    return briefs.Columns(brief="hotel")


@on_data(
    hints=[
        _("Which bookings will the model meet in use?"),
        _("No training booking may be later than a test booking."),
        _("The rows are in order of arrival, so hold out the last ones, without shuffling."),
    ],
)
def p16_hotel_split() -> Exercise:
    return briefs.Split(brief="hotel")


@on_data(
    hints=[
        _("Too low is the costly mistake. Should the shift be above or below 0?"),
        _("Try the shifts `range(-50, 55, 5)` on `train`."),
        _('For each shift, give your metric the true prices and `train["earlier_price"] + shift`.'),
    ],
)
def p16_hotel_baseline() -> Exercise:
    return briefs.Baseline(brief="hotel")


@on_data(
    hints=[
        _("A price is an amount, so the models must be regression models."),
        _("Each fold must be fitted on earlier bookings than it predicts."),
        _("Use `cross_predict` with `TimeSeriesSplit(5)`, and only features from `before`."),
    ],
)
def p16_hotel_folds() -> Exercise:
    return briefs.CrossValidation(brief="hotel")


@on_data(
    hints=[
        _("A shift takes the place of the threshold. Add it to the held-out predictions."),
        _(
            "The earliest rows have no held-out prediction. Take the true prices at the row "
            "numbers that have one."
        ),
        _("Try the shifts `range(-50, 55, 5)` with each model."),
    ],
)
def p16_hotel_choice() -> Exercise:
    return briefs.Choice(brief="hotel")


@on_data(
    hints=[
        _("Use only the rows of `train` that have a held-out prediction."),
        _("The amount too high is the promise minus the true price, or 0 if that is negative."),
        _("Take its mean over all of a group's rows, with the zeros. Do it for both columns."),
    ],
)
def p16_hotel_guests() -> Exercise:
    return briefs.WhoPays(brief="hotel")


@on_data(
    hints=[
        _("Add your setting to the predictions, and the baseline's shift to `earlier_price`."),
        _("Are the test rows independent? Think of what the bookings of one day share."),
        _("`metrics.bootstrap_interval` takes `versus=` and `clusters=`."),
    ],
)
def p16_hotel_test() -> Exercise:
    return briefs.FinalTest(brief="hotel")


ENTRIES = [
    p16_hotel_metric,
    p16_hotel_columns,
    p16_hotel_split,
    p16_hotel_baseline,
    p16_hotel_folds,
    p16_hotel_choice,
    p16_hotel_guests,
    p16_hotel_test,
    *retired_checks.PROBLEMS,
]
