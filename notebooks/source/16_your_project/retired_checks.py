"""The project as release 80cde4a had it. Worked lessons and stored submissions call these."""

from dataclasses import replace
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.feedback import Feedback, not_yet
from course_tools.tutor.inputs import Array, labels
from course_tools.tutor.kinds import Function, Slip, on_data

from . import steps
from .steps import (
    COSTS,
    NEARLY_CHEAPEST,
    TARGETS,
    Fault,
    Project,
    agree,
    cost_function,
    is_numbers,
    need,
    waits,
)


def prices(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    return 10.0 * rng.integers(5, 15, size), 10.0 * rng.integers(5, 15, size)


class Retired(steps.Step[Project]):
    """The learner named the brief, and each brief stated its costs."""

    uses_metric: ClassVar[bool] = False

    def project(self, answer: dict[str, Any]) -> Project:
        return Project(answer, answer["brief"])

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        if isinstance(answer, dict) and str(answer.get("brief")) not in TARGETS:
            return not_yet("no_brief", _('`brief` should be `"loans"` or `"hotel"`.'))
        return super().judge(answer, unseen_seed)

    def refusal(self, fault: Fault, answer: dict[str, Any]) -> Feedback:
        # A wrong metric spoils the costs of later steps, so that is the cause to name.
        if self.uses_metric and not Metric(self.id).judge(answer, None):
            return waits(Metric.number, "waits", *fault.args[1:])
        return super().refusal(fault, answer)


class Metric(Retired):
    number, keys = 1, ("metric",)

    def confirm(self, project: Project) -> list[Message]:
        low, high = COSTS[project.brief]
        right = cost_function(low, high)
        slips = [
            Slip(
                "swapped_costs",
                _("Your function gives each kind of mistake the cost of the other kind."),
                cost_function(high, low),
            ),
            Slip(
                "equal_costs",
                _("Your function gives both kinds of mistake a cost of 1."),
                cost_function(1, 1),
            ),
            Slip(
                "total",
                _("Your function gives the total cost, and not the mean for one row."),
                lambda y_true, y_pred: len(y_true) * right(y_true, y_pred),
            ),
        ]
        inputs = labels if project.is_loans else prices
        exercise = Function(
            self.id, name=_("the mean cost"), reference=right, inputs=inputs, slips=slips
        )
        verdict = exercise.judge(project["metric"], None)
        need(verdict.passed, verdict.mistake, verdict.headline, *verdict.details)
        return [_("Your function gives the mean cost of this brief.")]


class Split(Retired, steps.Split[Project]):
    number = 2


class Baseline(Retired):
    number, keys, waits_for = 3, ("baseline",), (Split,)
    uses_metric = True

    def inspect(self, project: Project) -> None:
        given, train = project["baseline"], project["train"]
        headline = _("`baseline` should be one number: the prediction for every row.")
        need(isinstance(given, Real), "wrong_form", headline)
        headline = _(
            "`baseline` should be a decision: 0 to accept every loan, or 1 to refuse every loan."
        )
        need(given in (0, 1) or not project.is_loans, "wrong_form", headline)
        low, high = COSTS[project.brief]
        best = np.quantile(train[project.target], low / (low + high), method="inverted_cdf")
        costs = {"yours": project.cost(train, given), "best": project.cost(train, best)}
        headline = _("Another constant is cheaper on the training rows.")
        detail = _("Yours costs {yours:.2f}, and the cheapest costs {best:.2f}.", **costs)
        need(costs["yours"] <= NEARLY_CHEAPEST * costs["best"], "weak_baseline", headline, detail)

    def confirm(self, project: Project) -> list[Message]:
        cost = project.cost(project["train"], project["baseline"])
        return [_("With no model, a training row costs {cost:.2f} on average.", cost=cost)]


class CrossValidation(Retired, steps.CrossValidation[Project]):
    number, waits_for = 4, (Split,)


class Choice(Retired, steps.Choice[Project]):
    number, waits_for = 5, (Split, CrossValidation)
    uses_metric = True


class FinalTest(Retired, steps.FinalTest[Project]):
    number, waits_for = 6, (Split, Baseline, CrossValidation, Choice)
    uses_metric = True


class Groups(Retired):
    number, keys, waits_for = 7, ("column", "groups"), (*FinalTest.waits_for, FinalTest)
    uses_metric = True

    def confirm(self, project: Project) -> list[Message]:
        column, table, test = project["column"], project["groups"], project["test"]
        headline = _("`column` should name a column of `test` that is not the target.")
        need(
            isinstance(column, str) and column in test and column != project.target,
            "wrong_form",
            headline,
        )
        parts = dict(list(test.groupby(column, observed=True)))
        headline = _("Choose a column with 2 to 12 different values.")
        need(2 <= len(parts) <= 12, "number_of_groups", headline)
        has_columns = is_numbers(table, 2) and {"rows", "model", "baseline"} <= set(table)
        headline = _(
            "`groups` should be a table of numbers, with the columns `rows`, `model` and "
            "`baseline`."
        )
        need(has_columns, "wrong_form", headline)
        headline = _(
            "`groups` should have one row for each value of `{name}` in the test rows.", name=column
        )
        need(set(table.index) == set(parts), "missing_group", headline)
        decisions = project.decide(project["predictions"], project["setting"])
        for group, rows in parts.items():
            model, baseline = (
                project.cost(rows, decisions[rows.index]),
                project.cost(rows, project["baseline"]),
            )
            for name, value in {"rows": len(rows), "model": model, "baseline": baseline}.items():
                headline = _("The column `{name}` does not agree with the test rows.", name=name)
                detail = _("Look at the group `{group}`.", group=str(group))
                need(agree(table.loc[group, name], value), f"group_{name}", headline, detail)
        smallest = min(map(len, parts.values()))
        return [
            _("The table is right. Rows in the smallest group: {rows:,}.", rows=smallest),
            _("The fewer rows a group has, the more its cost depends on chance."),
        ]


@on_data(
    hints=[
        _("Count or add up each kind of mistake on its own. Then give each its cost."),
        _(
            "Loans: a miss is `(y_true == 1) & (y_pred == 0)`. Hotel: `np.maximum(y_true - "
            "y_pred, 0)` is the amount too low."
        ),
        _(
            "Multiply each kind by its cost, add the two, and take `np.mean`. Then write "
            "`mean_cost` in place of the last `...`."
        ),
    ],
    explanation=_(
        "A miss is a prediction that is too low by 1, so one formula serves both briefs."
    ),
)
def project_metric() -> Exercise:
    return Metric()


@on_data(
    hints=[
        _("Read the use in your brief. Which rows will the model meet?"),
        _("The loans have no dates, so split them at random. The bookings are in order of time."),
        _(
            "Give `train_test_split` either `random_state=0` for the loans, or `shuffle=False` "
            "for the hotel."
        ),
    ],
    explanation=_("The test rows differ from the training rows in the way that new rows will."),
)
def project_split() -> Exercise:
    return Split()


@on_data(
    hints=[
        _("Try several constants, as the example does. Use only `train`."),
        _(
            "The loans have two constants, 0 and 1. For the hotel, try the prices `range(50, 250, "
            "5)`."
        ),
        _(
            "Print `mean_cost(train[target], constant)` for each, and hand over the cheapest "
            "constant."
        ),
    ],
    explanation=_("A weak baseline makes any model look good, so take the cheapest constant."),
)
def project_baseline() -> Exercise:
    return Baseline()


@on_data(
    hints=[
        _("Copy the example, and change the names. The target is not a feature."),
        _(
            "Loans: use `LogisticRegression()` and `DecisionTreeClassifier(max_depth=3, "
            "random_state=0)`. Hotel: use `Ridge()` and `DecisionTreeRegressor(max_depth=3, "
            "random_state=0)`."
        ),
        _(
            "The splitter is `KFold(5, shuffle=True, random_state=0)` for the loans, and "
            "`TimeSeriesSplit(5)` for the hotel."
        ),
    ],
    explanation=_("The folds imitate the use, as the split does, and hold no test row."),
)
def project_folds() -> Exercise:
    return CrossValidation()


@on_data(
    hints=[
        _("Copy the example's two loops. Use `held_out`, and not `test`."),
        _("Loans: try `np.arange(0.05, 1, 0.05)`. Hotel: try `range(-30, 35, 5)`."),
        _(
            "The cost of one entry is `mean_cost(train.loc[values.index, target], decide(values, "
            "setting))`."
        ),
    ],
    explanation=_("The model and its setting are chosen together, on held-out predictions."),
)
def project_choice() -> Exercise:
    return Choice()


@on_data(
    hints=[
        _("Fit the chosen model on all of `train`, and predict `test`."),
        _("Use `fit_and_predict(models[chosen], train, test, features, target)`."),
        _(
            "Give `mean_cost` the column `test[target]`, once with `decide(predictions, setting)` "
            "and once with `baseline`."
        ),
    ],
    explanation=_("No choice used the test rows, so no choice has made this cost too low."),
)
def project_test() -> Exercise:
    return FinalTest()


@on_data(
    hints=[
        _('Try the column `"job"` for the loans, or `"channel"` for the hotel.'),
        _("Copy the example's loop, with `test.groupby(column)`."),
        _("The decisions for one group are `decide(predictions[rows.index], setting)`."),
    ],
    explanation=_("Each group has its own baseline, because some groups are harder than others."),
)
def project_groups() -> Exercise:
    return Groups()


SOLUTIONS = {
    project_metric: """
def mean_cost(y_true, y_pred):
    too_low = np.maximum(y_true - y_pred, 0)
    too_high = np.maximum(y_pred - y_true, 0)
    cost_too_low = 4 if brief == "loans" else 3
    return np.mean(cost_too_low * too_low + too_high)


step1 = {"brief": brief, "metric": mean_cost}
""",
    project_split: """
if brief == "loans":
    train, test = train_test_split(data, stratify=data[target], random_state=0)
else:
    train, test = train_test_split(data, shuffle=False)

step2 = dict(step1, train=train, test=test)
""",
    project_baseline: """
constants = [0, 1] if brief == "loans" else range(50, 250, 5)
constant_costs = pd.Series(dtype=float)
for constant in constants:
    constant_costs.loc[constant] = mean_cost(train[target], constant)
baseline = constant_costs.idxmin()

step3 = dict(step2, baseline=baseline)
""",
    project_folds: """
if brief == "loans":
    features = ["years_in_job", "job", "home", "records", "income", "assets", "amount", "price"]
    linear, tree = LogisticRegression(), DecisionTreeClassifier(max_depth=4, random_state=0)
    splitter = KFold(5, shuffle=True, random_state=0)
else:
    features = ["days_ahead", "adults", "children", "room", "meals", "channel", "earlier_price"]
    linear, tree = Ridge(), DecisionTreeRegressor(max_depth=4, random_state=0)
    splitter = TimeSeriesSplit(5)

models = {"linear": prepared(linear), "tree": prepared(tree)}
held_out = {}
for name, model in models.items():
    held_out[name] = cross_predict(model, train, splitter, features, target)

step4 = dict(step3, features=features, models=models, splitter=splitter, held_out=held_out)
""",
    project_choice: """
settings = np.arange(0.05, 1, 0.05) if brief == "loans" else range(-30, 35, 5)
costs = pd.DataFrame()
for name, values in held_out.items():
    truth = train.loc[values.index, target]
    for setting in settings:
        costs.loc[setting, name] = mean_cost(truth, decide(values, setting))
chosen = costs.min().idxmin()
setting = costs[chosen].idxmin()

step5 = dict(step4, costs=costs, chosen=chosen, setting=setting)
""",
    project_test: """
predictions = fit_and_predict(models[chosen], train, test, features, target)
test_cost = mean_cost(test[target], decide(predictions, setting))
baseline_cost = mean_cost(test[target], baseline)

step6 = dict(
    step5, predictions=predictions, test_cost=test_cost, baseline_cost=baseline_cost, looks=1
)
""",
    project_groups: """
column = "job" if brief == "loans" else "channel"
groups = pd.DataFrame()
for group, rows in test.groupby(column):
    decisions = decide(predictions[rows.index], setting)
    groups.loc[group, "rows"] = len(rows)
    groups.loc[group, "model"] = mean_cost(rows[target], decisions)
    groups.loc[group, "baseline"] = mean_cost(rows[target], baseline)
print(groups.round(2))

step7 = dict(step6, column=column, groups=groups)
""",
}

EXERCISES = [replace(step, code=code) for step, code in SOLUTIONS.items()]
PROBLEMS = [replace(step, id=step.id.replace("project", "p16")) for step in SOLUTIONS]
ENTRIES = [*EXERCISES, *PROBLEMS]
