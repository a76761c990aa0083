"""The eight steps of a project, judged against what its brief says in words."""

from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.messages import Listing, Message, _
from course_tools.course.text import shorten
from course_tools.tutor.feedback import Code
from course_tools.tutor.inputs import Array
from course_tools.tutor.running.calls import quietly, run

from . import steps
from .steps import COSTS, NEARLY_CHEAPEST, Fault, agree, cost_function, is_numbers, need

LATE = {"loans": ["expenses", "debt", "bad"], "hotel": ["nights", "meals", "price"]}
WATCHED = {"loans": ["job", "home"], "hotel": ["channel", "room"]}
HARM = {"loans": "refused", "hotel": "too_high"}
FEWEST_ROWS = 30
NEARLY_ALL = 0.9


class Project(steps.Project):
    """Its costs are in the unit that the learner's metric has."""

    @cached_property
    def trials(self) -> tuple[Array, Array]:
        """Some true values, and several sets of predictions for them."""
        rng = np.random.default_rng(0)
        if self.is_loans:
            return np.arange(20) % 4 // 3, rng.integers(0, 2, (10, 20))
        return 10.0 * rng.integers(5, 15, 20), 10.0 * rng.integers(5, 15, (10, 20))

    def metric(self, y_true: Array, y_pred: Array) -> float:
        with quietly():
            outcome = run(self["metric"], (y_true, y_pred))
        if error := outcome.error:
            shown = Code(shorten(f"{type(error).__name__}: {error}", 400))
            raise Fault("metric_error", _("Your metric stopped with an error."), shown)
        is_number = isinstance(outcome.value, Real) and outcome.is_defined
        need(is_number, "wrong_form", _("Your metric should `return` one number."))
        return float(outcome.value)

    @cached_property
    def unit(self) -> float:
        truth, (first, *_others) = self.trials
        return self.metric(truth, first) / cost_function(*COSTS[self.brief])(truth, first)

    def cost(self, rows: Any, decisions: Any) -> float:
        return self.unit * super().cost(rows, decisions)

    def baseline_on(self, rows: Any) -> Any:
        start = 0 if self.is_loans else self.data["earlier_price"].loc[rows.index]
        return start + self["baseline"]

    def harm(self, predictions: Any) -> Any:
        """For each row that can be wronged: 1 for a refused good loan, or the amount too high."""
        truth = self.data[self.target].loc[predictions.index]
        too_high = (self.decide(predictions, self["setting"]) - truth).clip(lower=0)
        return too_high[truth == 0] if self.is_loans else too_high

    def harm_by(self, column: str, predictions: Any) -> Any:
        return self.harm(predictions).groupby(self.data[column]).agg(["size", "mean"])

    def about_who_pays(self, predictions: Any) -> list[Message]:
        """The learner's worst group, and every other that is all but shut out."""
        groups = [(self["column"], self["worst"])]
        for column in WATCHED[self.brief] if self.is_loans else []:
            table = self.harm_by(column, predictions)
            is_shut_out = (table["size"] >= FEWEST_ROWS) & (table["mean"] >= NEARLY_ALL)
            groups += [(column, group) for group in table.index[is_shut_out]]
        present = [x for x in groups if x[1] in self.harm_by(x[0], predictions).index]
        said = [self._about(*each, predictions) for each in dict.fromkeys(present)]
        return said and [*said, _("Your defence must say so.")]

    def _about(self, column: str, group: str, predictions: Any) -> Message:
        is_member, harm = self.data[column] == group, self.harm(predictions)
        own, others = harm[is_member.loc[harm.index]], harm[~is_member.loc[harm.index]]
        facts = {"column": column, "group": group, "own": own.mean(), "others": others.mean()}
        if not self.is_loans:
            return _(
                "Where `{column}` is `{group}`, the mean amount too high is {own:.2f}, in {rows:,} "
                "rows. In the other rows it is {others:.2f}.",
                rows=len(own),
                **facts,
            )
        refused = self.decide(predictions[is_member.loc[predictions.index]], self["setting"])
        return _(
            "Where `{column}` is `{group}`, your model refuses {refused:,} of {rows:,} people. It "
            "refuses {own:.0%} of the good customers there, and {others:.0%} of them elsewhere.",
            refused=int(refused.sum()),
            rows=len(refused),
            **facts,
        )


class Step(steps.Step[Project]):
    def project(self, answer: dict[str, Any]) -> Project:
        return Project(answer, self.brief)


class Metric(Step):
    """A fitted line says what the function charges for each kind of mistake."""

    number, keys = 1, ("metric",)

    def inspect(self, project: Project) -> None:
        headline = _("`metric` should be your function itself, with no brackets or quotes.")
        need(callable(project["metric"]), "wrong_form", headline)
        truth, trials = project.trials
        given = np.array([project.metric(truth, each) for each in trials])
        kinds = [cost_function(1, 0), cost_function(0, 1), lambda *_both: 1.0]
        amounts = np.array([[kind(truth, each) for kind in kinds] for each in trials])
        low, high, offset = fit = np.linalg.lstsq(amounts, given, rcond=None)[0]
        slack = 1e-4 * np.ptp(given)
        ask = _("Take one mistake of each kind. How much money does each lose, by the brief?")
        headline = _("Your metric does not rise in step with the money that is lost.")
        detail = _("In precision or F1, what one mistake adds depends on the other rows.")
        if not project.is_loans:
            detail = _("By the brief, an error that is twice as large loses twice as much.")
        need(
            slack and np.allclose(amounts @ fit, given, 0, slack),
            "not_money",
            headline,
            detail,
            ask,
        )
        headline = _("Your metric counts only one kind of mistake. The brief has two.")
        need(min(abs(low), abs(high)) > slack, "one_kind", headline, ask)
        ratio, right = low / high, np.divide(*COSTS[project.brief])
        headline = _("Your metric counts both kinds of mistake alike, as accuracy and MAE do.")
        need(not np.isclose(ratio, 1), "equal_costs", headline, ask)
        headline = _("Your metric gives each kind of mistake the cost of the other kind.")
        need(not np.isclose(ratio, 1 / right), "swapped_costs", headline, ask)
        headline = _("Your metric weighs the two kinds of mistake differently from the brief.")
        detail = (
            _("It counts one accepted bad loan as {ratio:.3g} refused good loans.", ratio=ratio)
            if project.is_loans
            else _("It counts one euro too low as {ratio:.3g} euros too high.", ratio=ratio)
        )
        need(np.isclose(ratio, right), "other_costs", headline, detail, ask)
        headline = _("Your metric fits the brief, but the later steps need it in another form.")
        detail = _("Make it 0 when every prediction is right, and higher for worse predictions.")
        need(high > 0 and abs(offset) <= slack, "not_a_loss", headline, detail)
        twice = project.metric(np.tile(truth, 2), np.tile(trials[0], 2))
        headline = _("Your function gives the total cost, and not the mean for one row.")
        need(np.isclose(twice, given[0]), "total", headline)

    def confirm(self, project: Project) -> list[Message]:
        return [_("Your metric is a mean cost, and weighs the mistakes as the brief does.")]


class Columns(Step):
    number, keys = 2, ("before", "after")

    def inspect(self, project: Project) -> None:
        before, after = project["before"], project["after"]
        for name in self.keys:
            given = project[name]
            is_list = isinstance(given, list) and all(isinstance(each, str) for each in given)
            need(is_list, "wrong_form", _("`{name}` should be a list of column names.", name=name))
        columns, placed = list(project.data), before + after
        odd = [
            x
            for x in dict.fromkeys(columns + placed)
            if (columns.count(x), placed.count(x)) != (1, 1)
        ]
        headline = _("Put each column of `data` in exactly one list, and nothing else.")
        names = Listing([f"`{shorten(name, 40)}`" for name in odd])
        need(not odd, "wrong_form", headline, _("Look at: {names}.", names=names))
        ask = _("Find the moment of the decision in the brief. What has happened by then?")
        headline = _("This is a leak: a column in `before` is known only after the decision.")
        need(set(after) >= set(LATE[project.brief]), "known_later", headline, ask)
        headline = _("A column in `after` is already known when the decision is made.")
        need(set(after) <= set(LATE[project.brief]), "known_in_time", headline, ask)

    def confirm(self, project: Project) -> list[Message]:
        return [_("Only the columns in `before` can be features.")]


class Split(Step, steps.Split[Project]):
    number = 3


class Baseline(Step):
    number, keys, waits_for = 4, ("baseline",), (Metric, Split)

    def inspect(self, project: Project) -> None:
        given, train = project["baseline"], project["train"]
        need(isinstance(given, Real), "wrong_form", _("`baseline` should be one number."))
        headline = _(
            "`baseline` should be a decision: 0 to accept every loan, or 1 to refuse every loan."
        )
        need(given in (0, 1) or not project.is_loans, "wrong_form", headline)
        low, high = COSTS[project.brief]
        own = project.baseline_on(train)
        errors = project.data[project.target].loc[train.index] - own
        best = own + np.quantile(errors, low / (low + high), method="inverted_cdf")
        costs = {"yours": project.cost(train, own), "best": project.cost(train, best)}
        headline = _("Another baseline of this kind is cheaper on the training rows.")
        detail = _("Yours costs {yours:.2f}, and the cheapest costs {best:.2f}.", **costs)
        need(costs["yours"] <= NEARLY_CHEAPEST * costs["best"], "weak_baseline", headline, detail)

    def confirm(self, project: Project) -> list[Message]:
        cost = project.cost(project["train"], project.baseline_on(project["train"]))
        return [_("With no model, a training row costs {cost:.2f} on average.", cost=cost)]


class CrossValidation(Step, steps.CrossValidation[Project]):
    number, waits_for = 5, (Columns, Split)

    def inspect(self, project: Project) -> None:
        super().inspect(project)
        headline = _("Use a splitter that predicts each row at most once.")
        need(all(x.index.is_unique for x in project["held_out"].values()), "repeats", headline)
        for name in project["features"]:
            headline = _("This is a leak: a feature is known only after the decision.")
            detail = _("Remove `{name}` from `features`.", name=name)
            need(name not in LATE[project.brief], "known_later", headline, detail)


class Choice(Step, steps.Choice[Project]):
    number, waits_for = 6, (Metric, Columns, Split, CrossValidation)


class WhoPays(Step):
    number, keys, waits_for = 7, ("column", "groups", "worst"), (*Choice.waits_for, Choice)

    def inspect(self, project: Project) -> None:
        column, table, worst = (project[key] for key in self.keys)
        watched, harm = WATCHED[project.brief], HARM[project.brief]
        names = Listing([f'`"{name}"`' for name in watched], "or")
        headline = _("`column` should be {names}.", names=names)
        need(isinstance(column, str) and column in watched, "wrong_form", headline)
        headline = _(
            "`groups` should be a table of numbers, with the columns `rows` and `{name}`.",
            name=harm,
        )
        need(is_numbers(table, 2) and {"rows", harm} <= set(table), "wrong_form", headline)
        held_out = project["held_out"][project["chosen"]]
        tables = {name: project.harm_by(name, held_out) for name in watched}
        expected = tables[column]
        headline = _("`groups` should have one row for each value of `{name}`.", name=column)
        need(set(table.index) == set(expected.index), "missing_group", headline)
        headline = _(
            "The column `{name}` does not agree with your held-out predictions.", name="rows"
        )
        detail = (
            _("Count only the good customers of each group.")
            if project.is_loans
            else _("Count only the rows that have a held-out prediction.")
        )
        table = table.loc[expected.index]
        need(agree(table["rows"], expected["size"]), "group_rows", headline, detail)
        headline = _(
            "The column `{name}` does not agree with your held-out predictions.", name=harm
        )
        detail = _("Use the chosen model, at your setting.")
        need(agree(table[harm], expected["mean"]), "group_harm", headline, detail)
        headline = _("`worst` should be the name of one of the groups in your table.")
        need(isinstance(worst, str) and worst in expected.index, "wrong_form", headline)
        large = {name: x.loc[x["size"] >= FEWEST_ROWS, "mean"] for name, x in tables.items()}
        headline = _(
            "This group has too few rows to judge. Choose one with at least {least}.",
            least=FEWEST_ROWS,
        )
        need(worst in large[column].index, "small_group", headline)
        headline = _("Your table has a group that is treated worse.")
        need(large[column][worst] == large[column].max(), "not_the_worst", headline)
        headline = _("The other column has a group that is treated worse. Make its table too.")
        most = max(each.max() for each in large.values())
        need(large[column][worst] == most, "other_column", headline)

    def confirm(self, project: Project) -> list[Message]:
        return project.about_who_pays(project["held_out"][project["chosen"]])


class FinalTest(Step, steps.FinalTest[Project]):
    number, keys = 8, (*steps.FinalTest.keys, "interval")
    waits_for = (Metric, Columns, Split, Baseline, CrossValidation, Choice, WhoPays)

    def inspect(self, project: Project) -> None:
        super().inspect(project)
        given = project["interval"]
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        headline = _("`interval` should be the result of `metrics.bootstrap_interval`.")
        need(is_pair and all(isinstance(end, Real) for end in given), "wrong_form", headline)

    def confirm(self, project: Project) -> list[Message]:
        said, fair = super().confirm(project), [None]
        if not project.is_loans:
            days = project.data["arrival"].loc[project["test"].index]
            fair = [days, days.dt.isocalendar().week]
        if not any(self.matches(project, clusters) for clusters in fair):
            headline = _("This interval treats the rows as independent, so it is too narrow.")
            detail = _("Bookings that share a date of arrival have errors that are alike.")
            need(not self.matches(project, None), "not_clustered", headline, detail)
            headline = _("`interval` is not for your model's test cost minus the baseline's.")
            detail = _("Give your decisions as `y_pred`, and those of the baseline as `versus`.")
            raise Fault("interval", headline, detail)
        said += project.about_who_pays(project["predictions"])
        harm = project.harm(project["predictions"])
        is_member = project.data[project["column"]].loc[harm.index] == project["worst"]
        if harm[is_member].mean() < harm[~is_member].mean():
            said.append(
                _("On the test rows, this group does better than the rest. Give both results.")
            )
        return said

    @staticmethod
    def matches(project: Project, clusters: Any) -> bool:
        """Another seed, or another order of the rows, moves the ends a little."""
        test = project["test"]
        decisions = project.decide(project["predictions"].loc[test.index], project["setting"])
        with quietly():
            low, high = expected = project.unit * np.array(
                metrics.bootstrap_interval(
                    cost_function(*COSTS[project.brief]),
                    test[project.target],
                    decisions.astype(float),
                    versus=np.zeros(len(test)) + project.baseline_on(test),
                    clusters=clusters,
                )
            )
        slack = np.nan_to_num(0.1 * (high - low))
        return np.allclose(project["interval"], expected, 0, slack, equal_nan=True)
