"""What a project's checks share: the split, the folds, the choice and the one look at the test."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from course_lib.messages import Listing, Message, _
from course_tools.course.text import shorten
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.feedback import Code, Feedback, Paragraph, advise, not_attempted, not_yet
from course_tools.tutor.inputs import Array

TARGETS = {"loans": "bad", "hotel": "price"}
# What a prediction costs for each unit too low, and too high. For a loan, too low is a miss.
COSTS = {"loans": (4, 1), "hotel": (3, 1)}
NEARLY_CHEAPEST = 1.02


class Fault(Exception):
    """Ends a check. Its arguments are those of `not_yet`."""


def need(holds: Any, mistake: str | None, headline: Message, *details: Paragraph) -> None:
    if not holds:
        raise Fault(mistake, headline, *details)


def agree(given: Any, expected: Any) -> bool:
    """Whether the numbers are the same, but for rounding to two decimals."""
    return np.shape(given) == np.shape(expected) and np.allclose(given, expected, 0, 0.0051)


def same_rows(given: Any, expected: Any) -> bool:
    """Whether two Series hold the same predictions for the same rows, in any order."""
    given, expected = given.sort_index(), expected.sort_index()
    return given.index.equals(expected.index) and agree(given, expected)


def need_repeatable(name: str, first: Any, again: Any) -> None:
    headline = _("`{name}` gives other predictions each time.", name=name)
    detail = _("Give `random_state=0` to each model and splitter that uses chance.")
    need(same_rows(first, again), "not_repeatable", headline, detail)


def is_numbers(value: Any, dimensions: int) -> bool:
    """Whether this is a Series (1) or a DataFrame (2) of numbers, with no gaps."""
    is_table = hasattr(value, "iloc") and value.ndim == dimensions and value.size > 0
    return is_table and value.to_numpy().dtype.kind in "fiub" and np.isfinite(value).all(axis=None)


def cost_function(too_low: float, too_high: float) -> Callable[[Any, Any], float]:
    def mean_cost(y_true: Any, y_pred: Any) -> float:
        errors = np.asarray(y_true, float) - np.asarray(y_pred, float)
        return float(np.mean(np.maximum(too_low * errors, -too_high * errors)))

    return mean_cost


class Project:
    """What the learner has handed over so far, and the calculations that the steps share."""

    def __init__(self, entries: dict[str, Any], brief: str) -> None:
        self.entries, self.brief = entries, brief
        self.is_loans, self.target = self.brief == "loans", TARGETS[self.brief]

    def __getitem__(self, key: str) -> Any:
        return self.entries[key]

    @cached_property
    def data(self) -> Any:
        from course_lib import datasets

        return datasets.loans() if self.is_loans else datasets.hotel_bookings()

    @cached_property
    def all_rows(self) -> Any:
        import pandas as pd

        return pd.concat([self["train"], self["test"]]).sort_index()

    def cost(self, rows: Any, decisions: Any) -> float:
        return cost_function(*COSTS[self.brief])(self.data[self.target].loc[rows.index], decisions)

    def baseline_on(self, rows: Any) -> Any:
        return self["baseline"]

    def decide(self, predictions: Any, setting: float) -> Any:
        return predictions >= setting if self.is_loans else predictions + setting

    def costs(self, predictions: dict[str, Any], settings: Any) -> Array:
        """The mean cost, with a row for each setting and a column for each model."""
        series = predictions.values()
        return np.array([[self.cost(y, self.decide(y, at)) for y in series] for at in settings])

    def is_like_the_use(self, fitted: Any, judged: Any) -> bool:
        """For the hotel, later can mean a later arrival or a later day of booking."""
        if self.is_loans:
            return True
        arrival = self.data["arrival"]
        booked = arrival - self.data["days_ahead"].to_numpy().astype("timedelta64[D]")
        return any(day[fitted.index].max() <= day[judged.index].min() for day in (arrival, booked))

    def predict(self, name: str, fitted: Any, judged: Any) -> Any:
        import pandas as pd
        from sklearn.base import clone

        try:
            model = clone(self["models"][name]).fit(fitted[self["features"]], fitted[self.target])
            inputs = judged[self["features"]]
            values = model.predict_proba(inputs)[:, 1] if self.is_loans else model.predict(inputs)
            return pd.Series(values, index=judged.index, dtype=float)
        except Exception as error:
            headline = _("The model `{name}` stopped with an error.", name=name)
            raise Fault("model_error", headline, Code(shorten(str(error), 400))) from error

    def folds(self, rows: Any) -> list[tuple[Any, Any]]:
        from course_lib.models import folds

        try:
            return list(folds(rows, self["splitter"], self.target, self.entries.get("by")))
        except Exception as error:
            headline = _("`splitter` cannot divide the training rows into folds.")
            raise Fault("splitter_error", headline, Code(shorten(str(error), 400))) from error

    def cross_predict(self, name: str, rows: Any) -> Any:
        import pandas as pd

        return pd.concat([self.predict(name, *fold) for fold in self.folds(rows)])


def waits(number: int, mistake: str = "waits", *details: Paragraph) -> Feedback:
    way_on = _("Finish that step. Then run each answer cell from there to here again.")
    headline = _("This step waits for step {number}.", number=number)
    return not_yet(mistake, headline, *details, advise(way_on))


Work = TypeVar("Work", bound=Project)


@dataclass(frozen=True, eq=False)
class Step(Exercise, Generic[Work]):
    """`inspect` is quick, and later steps repeat it. `confirm` may fit models."""

    brief: str = field(default="", kw_only=True)
    number: ClassVar[int]
    keys: ClassVar[tuple[str, ...]]
    waits_for: ClassVar[tuple[type["Step[Any]"], ...]] = ()

    def project(self, answer: dict[str, Any]) -> Work:
        raise NotImplementedError

    def inspect(self, project: Work) -> None:
        """Raise a Fault if later steps cannot build on this one."""

    def confirm(self, project: Work) -> list[Message]:
        """Raise a Fault, or say what the answer has shown."""
        raise NotImplementedError

    def blanks(self, answer: dict[str, Any]) -> list[str]:
        return [f"`{key}`" for key in self.keys if answer.get(key, ...) is ...]

    def is_sound(self, project: Work) -> bool:
        if self.blanks(project.entries):
            return False
        try:
            self.inspect(project)
        except Fault:
            return False
        return True

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        if not isinstance(answer, dict):
            return not_yet("wrong_form", _("The answer should be the dictionary of this step."))
        project, blanks = self.project(answer), self.blanks(answer)
        is_blank = len(blanks) == len(self.keys)
        if earlier := next((step for step in self.waits_for if not step().is_sound(project)), None):
            return waits(earlier.number, "not_attempted" if is_blank else "waits")
        if is_blank:
            return not_attempted(self.id)
        if blanks:
            where = _("Replace the `...` in: {names}.", names=Listing(blanks))
            return not_yet("partly_blank", _("A part of the answer is still blank."), where)
        try:
            self.inspect(project)
            headline, *details = self.confirm(project)
        except Fault as fault:
            return self.refusal(fault, answer)
        return Feedback(True, None, headline, tuple(details))

    def refusal(self, fault: Fault, answer: dict[str, Any]) -> Feedback:
        return not_yet(*fault.args)


class Split(Step[Work]):
    keys = ("train", "test")

    def inspect(self, project: Work) -> None:
        data, train, test = project.data, project["train"], project["test"]
        for name, rows in {"train": train, "test": test}.items():
            is_table = isinstance(rows, type(data)) and project.target in rows and len(rows)
            headline = _(
                "`{name}` should be a table of rows of `data`, with the target column.", name=name
            )
            need(is_table, "wrong_form", headline)
            truth = data[project.target].reindex(rows.index)
            headline = _(
                "The targets in `{name}` are not those that the data has at these row numbers.",
                name=name,
            )
            detail = _("Keep the target and the row numbers as they are. Do not use `reset_index`.")
            need(agree(rows[project.target], truth), "other_rows", headline, detail)
            headline = _("`{name}` holds a row more than once.", name=name)
            need(rows.index.is_unique, "repeated_rows", headline)
        shared = len(train.index.intersection(test.index))
        headline = _("This is a leak: some rows are in both `train` and `test`.")
        detail = _("Shared rows: {rows:,}. Put each row in one part only.", rows=shared)
        need(not shared, "shared_rows", headline, detail)
        headline = _("This is a leak: some training bookings are later than some test bookings.")
        detail = _("In use, the model predicts later bookings. Hold out the last rows.")
        need(project.is_like_the_use(train, test), "not_like_the_use", headline, detail)
        shares = {"train": len(train) / len(data), "test": len(test) / len(data)}
        headline = _("Train on at least half of the rows, and test on at least a tenth.")
        detail = _("You train on {train:.0%}, and test on {test:.0%}.", **shares)
        need(shares["train"] >= 0.5 and shares["test"] >= 0.095, "sizes", headline, detail)
        bad = {"train": train[project.target].mean(), "test": test[project.target].mean()}
        headline = _("The two parts have very different shares of bad loans.")
        detail = _("They are {train:.0%} and {test:.0%}. Split at random.", **bad)
        are_alike = not project.is_loans or abs(bad["train"] - bad["test"]) < 0.1
        need(are_alike, "not_like_the_use", headline, detail)

    def confirm(self, project: Work) -> list[Message]:
        return [_("No row is shared, and the split fits the use. Keep `test` for the end.")]


class CrossValidation(Step[Work]):
    keys = ("features", "models", "splitter", "held_out")

    def inspect(self, project: Work) -> None:
        features, models, train = project["features"], project["models"], project["train"]
        columns = [name for name in train if name in project["test"]]
        headline = _("`features` should be a list of column names.")
        need(isinstance(features, list) and features, "wrong_form", headline)
        for name in features:
            headline = _("`{name}` is not a column of both `train` and `test`.", name=str(name))
            need(isinstance(name, str) and name in columns, "wrong_form", headline)
            is_copy = train[name].rank().corr(train[project.target].rank()) ** 2 > 0.999
            headline = _("This is a leak: the target is among the features.")
            detail = _(
                "`{name}` is the target, or follows it almost exactly. Remove it from `features`.",
                name=name,
            )
            need(not is_copy, "target_in_features", headline, detail)
        headline = _("`models` should be a dictionary of two or more models.")
        need(isinstance(models, dict) and len(models) >= 2, "wrong_form", headline)
        held_out = project["held_out"]
        has_each = isinstance(held_out, dict) and set(held_out) == set(models)
        headline = _(
            "`held_out` should hold the result of `cross_predict` under each model's name."
        )
        has_each = has_each and all(is_numbers(each, 1) for each in held_out.values())
        need(has_each, "wrong_form", headline)
        way_on = _("Run `cross_predict` on `train` alone, and keep its result as it is.")
        for each in held_out.values():
            is_renumbered = list(each.index) == list(range(len(train)))
            touches_test = each.index.isin(project["test"].index).any() and not is_renumbered
            headline = _("This is a leak: `held_out` has predictions for test rows.")
            need(not touches_test, "folds_touch_test", headline, way_on)
            headline = _("`held_out` has row numbers that are not in `train`.")
            need(each.index.isin(train.index).all(), "other_rows", headline, way_on)
        folds = project.folds(train)
        need(len(folds) >= 3, "few_folds", _("Use at least three folds."))
        for fitted, judged in folds:
            headline = _("This is a leak: a fold is judged on rows that it was fitted on.")
            need(not fitted.index.isin(judged.index).any(), "shared_rows", headline)
            headline = _("This is a leak: a fold is fitted on later bookings than it predicts.")
            detail = _("Use `TimeSeriesSplit`, on rows that are in order of time.")
            is_in_order = project.is_like_the_use(fitted, judged)
            need(is_in_order, "folds_not_like_the_use", headline, detail)

    def confirm(self, project: Work) -> list[Message]:
        train = project["train"]
        for name, given in project["held_out"].items():
            expected = project.cross_predict(name, train)
            if same_rows(given, expected):
                continue
            need_repeatable(name, expected, project.cross_predict(name, train))
            own = project.predict(name, train, train).reindex(given.index)
            headline = _(
                "This is a leak: `{name}` predicts the rows that it was fitted on.", name=name
            )
            detail = _("Use `cross_predict`.")
            need(not same_rows(given, own), "not_held_out", headline, detail)
            everything = project.cross_predict(name, project.all_rows)
            headline = _("This is a leak: the folds of these predictions include test rows.")
            detail = _("Give `cross_predict` only `train`.")
            matches = same_rows(given, everything[everything.index.isin(given.index)])
            need(not matches, "folds_touch_test", headline, detail)
            headline = _(
                "The predictions for `{name}` are not what this model, these features and this "
                "splitter give on `train`.",
                name=name,
            )
            detail = _("Compute them again with `cross_predict`.")
            raise Fault(None, headline, detail)
        return [_("Each prediction comes from a model that was fitted on other training rows.")]


class Choice(Step[Work]):
    keys = ("costs", "chosen", "setting")

    def inspect(self, project: Work) -> None:
        table, chosen, setting = (project[key] for key in self.keys)
        is_table = is_numbers(table, 2) and table.index.dtype.kind in "fi"
        headline = _(
            "`costs` should be a table of numbers, with a row for each setting and a column for "
            "each model."
        )
        need(is_table and set(table) == set(project["models"]), "wrong_form", headline)
        headline = _("`chosen` should be the name of one of your models.")
        need(isinstance(chosen, str) and chosen in table, "wrong_form", headline)
        need(isinstance(setting, Real), "wrong_form", _("`setting` should be one number."))
        held_out = {name: project["held_out"][name] for name in table}
        expected = project.costs(held_out, table.index)
        way_on = _(
            "Choose with `held_out` alone. If you have seen test costs, say so in your defence."
        )
        if not agree(table, expected):
            headline = _("This is a leak: `costs` holds the costs on the test rows.")
            matches = agree(table, self.costs_on("test", project))
            need(not matches, "chosen_on_test", headline, way_on)
            headline = _(
                "This is a leak: `costs` comes from the rows that the models were fitted on."
            )
            matches = agree(table, self.costs_on("train", project))
            need(not matches, "not_held_out", headline, way_on)
            headline = _("`costs` does not hold the mean costs of the predictions in `held_out`.")
            detail = _("Compare each prediction with the target at the same row number.")
            raise Fault(None, headline, detail)
        yours = project.costs({chosen: held_out[chosen]}, [setting]).item()
        facts = _(
            "On the held-out predictions, your choice costs {yours:.3f}. The lowest cost in your "
            "table is {best:.3f}.",
            yours=yours,
            best=expected.min(),
        )
        if not yours <= NEARLY_CHEAPEST * expected.min():
            on_test = self.costs_on("test", project)
            row, column = np.unravel_index(on_test.argmin(), on_test.shape)
            is_best_there = chosen == table.columns[column] and np.isclose(
                setting, table.index[row]
            )
            headline = _(
                "This choice is the cheapest on the test rows, and not on the held-out predictions."
            )
            detail = _("If the test rows led you to it, that is a leak.")
            need(not is_best_there, "best_on_test", headline, detail, facts, way_on)
            raise Fault("not_cheapest", _("Your table has a cheaper choice."), facts)
        settings = np.linspace(0, 1, 21) if project.is_loans else range(-50, 51, 5)
        headline = _("A setting that you did not try is clearly cheaper.")
        detail = _("Try a wider range, or smaller steps.")
        lowest = project.costs(held_out, settings).min()
        need(yours <= 1.05 * lowest, "few_settings", headline, detail)

    @staticmethod
    def costs_on(part: str, project: Work) -> Array:
        table, train = project["costs"], project["train"]
        predictions = {name: project.predict(name, train, project[part]) for name in table}
        return project.costs(predictions, table.index)

    def confirm(self, project: Work) -> list[Message]:
        return [_("The held-out predictions support this choice. Do not change it after the test.")]


@dataclass(frozen=True, eq=False)
class FinalTest(Step[Work]):
    keys: ClassVar[tuple[str, ...]] = ("predictions", "test_cost", "baseline_cost")
    # For each brief, the decisions of each different model that was tested, and their cost.
    looks: dict[str, list[tuple[Any, float]]] = field(default_factory=dict)

    def inspect(self, project: Work) -> None:
        given, rows = project["predictions"], project["test"].index.sort_values()
        headline = _("`predictions` should be the result of `fit_and_predict` for the test rows.")
        has_the_rows = is_numbers(given, 1) and given.index.sort_values().equals(rows)
        need(has_the_rows, "wrong_form", headline)
        for name in ("test_cost", "baseline_cost"):
            headline = _("`{name}` should be a number.", name=name)
            need(isinstance(project[name], Real), "wrong_form", headline)

    def confirm(self, project: Work) -> list[Message]:
        chosen, test, given = project["chosen"], project["test"], project["predictions"]
        expected = project.predict(chosen, project["train"], test)
        if not same_rows(given, expected):
            for fitted in (project.all_rows, test):
                headline = _("This is a leak: the model was fitted on the test rows.")
                detail = _("Fit on `train` alone.")
                matches = same_rows(given, project.predict(chosen, fitted, test))
                need(not matches, "fitted_on_test", headline, detail)
            need_repeatable(chosen, expected, project.predict(chosen, project["train"], test))
            headline = _("These are not the predictions of the chosen model, fitted on `train`.")
            detail = _("Hand over the result of `fit_and_predict`, with no threshold or shift.")
            raise Fault(None, headline, detail)
        decisions = project.decide(expected, project["setting"]).astype(float)
        cost, baseline = (
            project.cost(test, decisions),
            project.cost(test, project.baseline_on(test)),
        )
        caution = self.count_look(project, decisions, cost)
        headline = _("`test_cost` is not the mean cost of the test decisions at your setting.")
        need(agree(project["test_cost"], cost), "test_cost", headline)
        headline = _("`baseline_cost` is not the mean cost of your baseline on the test rows.")
        need(agree(project["baseline_cost"], baseline), "baseline_cost", headline)
        return [
            _(
                "A test row costs {cost:.2f} with your model, and {baseline:.2f} with the "
                "baseline.",
                cost=cost,
                baseline=baseline,
            ),
            *caution,
        ]

    def count_look(self, project: Work, decisions: Any, cost: float) -> list[Message]:
        """The same decisions again are no new look. A learner who admits a new one may go on."""
        seen, admitted = self.looks.setdefault(project.brief, []), project.entries.get("looks", 1)
        need(isinstance(admitted, int), "wrong_form", _("`looks` should be a whole number."))
        if not any(same_rows(decisions, earlier) for earlier, _cost in seen):
            seen.append((decisions, cost))
        first, first_cost = seen[0]
        headline = _("This is another look at test data, with a changed model, setting or split.")
        detail = _(
            "The first look gave a cost of {cost:.2f}. A choice that is made after a look can "
            "make the new cost too low.",
            cost=first_cost,
        )
        advice = _(
            "Go back to your first choice. Or write `looks={looks}`, and report every look in "
            "your defence.",
            looks=len(seen),
        )
        need(
            same_rows(decisions, first) or admitted >= len(seen),
            "second_look",
            headline,
            detail,
            advice,
        )
        return [
            _("You looked more than once, so this cost may be too low. Say so in your defence.")
        ] * (admitted > 1)
