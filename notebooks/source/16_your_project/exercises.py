"""The checks and hints of lesson 16's exercises."""

from course_lib.messages import _
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.kinds import on_data

from . import briefs, retired_checks


@on_data(
    hints=[
        _(
            "There are two mistakes: accepting a bad loan, and refusing a good one. What does "
            "each lose, compared with the right decision?"
        ),
        _(
            "An accepted bad loan is `(y_true == 1) & (y_pred == 0)`. A refused good loan "
            "loses what it would have earned."
        ),
        _(
            "Multiply each kind of mistake by the euros that it loses. Add the two, and take "
            "`np.mean`."
        ),
    ],
    explanation=_(
        "The bank counts euros, so the metric does too. Accuracy would count both "
        "mistakes alike, and recall would reward refusing everyone."
    ),
)
def loan_metric() -> Exercise:
    return briefs.Metric(brief="loans")


@on_data(
    hints=[
        _(
            "The bank decides within a minute of getting the form. Go through the brief's "
            "table, row by row."
        ),
        _("A customer signs only after the bank has accepted. A letter takes days."),
        _("Three columns come too late, and the target is one of them."),
    ],
    explanation=_(
        "The table was put together after the loans had ended. Only the brief says what "
        "the bank knew when it decided."
    ),
)
def loan_columns() -> Exercise:
    return briefs.Columns(brief="loans")


@on_data(
    hints=[
        _(
            "Which rows will the model meet in use? Do the rows have dates, or several rows "
            "for one person?"
        ),
        _(
            "New applications are like these, and each person applies once. So a random split "
            "imitates the use."
        ),
        _("Use `train_test_split` on `data`, with `random_state=0`. It returns two tables."),
    ],
    explanation=_("The test rows differ from the training rows in the way that new rows will."),
)
def loan_split() -> Exercise:
    return briefs.Split(brief="loans")


@on_data(
    hints=[
        _("With no model, the bank can accept everyone or refuse everyone."),
        _(
            "`np.full(len(train), 0)` accepts everyone. Give it to your metric, with the true "
            "values."
        ),
        _("Print the metric for 0 and for 1. Hand over the decision with the lower value."),
    ],
    explanation=_(
        "So many loans are bad that accepting everyone loses money. A model must beat "
        "refusing everyone."
    ),
)
def loan_baseline() -> Exercise:
    return briefs.Baseline(brief="loans")


@on_data(
    hints=[
        _("`features` can be all of `before`. The folds can be random, because the split is."),
        _("Start with an empty dictionary `held_out`, and loop over `models.items()`."),
        _(
            'In the loop, store `cross_predict(model, train, splitter, features, "bad")` as '
            "`held_out[name]`."
        ),
    ],
    explanation=_("The folds imitate the use, as the split does, and hold no test row."),
)
def loan_folds() -> Exercise:
    return briefs.CrossValidation(brief="loans")


@on_data(
    hints=[
        _(
            "You need two loops: one over `held_out.items()`, and one over the thresholds "
            "inside it."
        ),
        _(
            'For the predictions `values`, the truth is `train.loc[values.index, "bad"]`. The '
            "decisions are `(values >= threshold).astype(int)`."
        ),
        _(
            "`costs.min()` gives the lowest cost of each model. Use `.idxmin()` on that, and "
            "then on the chosen column."
        ),
    ],
    explanation=_("The model and its setting are chosen together, on held-out predictions."),
)
def loan_choice() -> Exercise:
    return briefs.Choice(brief="loans")


@on_data(
    hints=[
        _('Keep the good customers first: `good = train[train["bad"] == 0]`.'),
        _(
            "`held_out[chosen].loc[rows.index] >= setting` says who is refused among `rows`. "
            "Its mean is the share."
        ),
        _(
            "In the loop, store `len(rows)` and that share. Do it for both columns, and "
            "compare their highest shares."
        ),
    ],
    explanation=_(
        "The mean cost adds up all groups, so it cannot show that one group bears the false alarms."
    ),
)
def loan_refused() -> Exercise:
    return briefs.WhoPays(brief="loans")


@on_data(
    hints=[
        _('Use `fit_and_predict(models[chosen], train, test, features, "bad")`.'),
        _(
            "Turn the predictions into decisions, at your threshold. The baseline's decisions "
            "are `np.full(len(test), baseline)`."
        ),
        _(
            "Give `metrics.bootstrap_interval` your metric, the true values and your "
            "decisions. Give the baseline's decisions as `versus`."
        ),
    ],
    explanation=_("No choice used the test rows, so no choice has made this cost too low."),
)
def loan_test() -> Exercise:
    return briefs.FinalTest(brief="loans")


ENTRIES = [
    loan_metric,
    loan_columns,
    loan_split,
    loan_baseline,
    loan_folds,
    loan_choice,
    loan_refused,
    loan_test,
    *retired_checks.EXERCISES,
]
