"""The checks and hints of lesson 17's cases."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from course_lib import metrics
from course_lib.messages import Message, _
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.feedback import Feedback, not_yet
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import Slip, Value, on_data

if TYPE_CHECKING:
    from pandas import DataFrame

# For each verdict's letter: the id of the mistake, and what to say where that verdict is wrong.
VERDICTS = {
    "A": ("believed", _("The code runs, but its number does not support the claim.")),
    "B": ("not_training_rows", _("None of the rows that give this score was used for training.")),
    "C": ("not_chosen_on_test", _("The test rows choose neither the model nor its threshold.")),
    "D": ("not_known_late", _("Each prediction here uses only what is known at that time.")),
    "E": ("not_weak_baseline", _("A better guess with no skill would not change this claim.")),
    "F": ("not_other_decision", _("The code scores the same kind of prediction as will be used.")),
    "G": ("not_clusters", _("Counting groups in place of rows would not repair this claim.")),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Case(Exercise):
    """A verdict and a number. The number is judged second, so its feedback may name the flaw."""

    verdict: str
    honest: Value
    tempting: Mapping[str, Message] = field(default_factory=dict)  # more on some wrong verdicts
    also_fair: tuple[float, float] | None = None  # other sound methods give a number in here

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            return not_yet("wrong_form", _("Give two things: a verdict's letter, and a number."))
        wrong = [
            Slip(*VERDICTS[letter], letter, self.tempting.get(letter))
            for letter in VERDICTS
            if letter != self.verdict
        ]
        verdict = Value(answer=self.verdict, choices=list(VERDICTS), slips=wrong)
        feedback = verdict.judge(answer[0], unseen_seed)
        if not feedback.passed:
            return feedback
        feedback = replace(self.honest, id=self.id).judge(answer[1], unseen_seed)
        if self.also_fair and not feedback.passed and isinstance(answer[1], Real):
            low, high = self.also_fair
            if low < float(answer[1]) < high:
                headline = _("Sound methods differ a little here, and your number is among theirs.")
                feedback = Feedback(True, None, headline)
        return replace(feedback, details=(*feedback.details, _("Your verdict is right.")))


def fitted(rows: "DataFrame", features: list[str], target: str, **options: str) -> Any:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(solver="newton-cholesky", **options)
    return model.fit(rows[features], rows[target])


def risks(model: Any, rows: "DataFrame") -> Array:
    return np.asarray(model.predict_proba(rows[model.feature_names_in_])[:, 1])


def mean_cost(truth: Any, flagged: Array, miss: int) -> float:
    counts = metrics.confusion_counts(truth, flagged)
    return (miss * counts.fn + counts.fp) / len(flagged)


def loans_and_model() -> tuple["DataFrame", Any]:
    from course_lib import datasets

    loans = datasets.loans().sample(frac=1, random_state=0)
    features = ["years_in_job", "records", "amount", "price", "months", "age"]
    return loans, fitted(loans[:2000], features, "bad")


def two_trials() -> tuple["DataFrame", "DataFrame"]:
    from course_lib import datasets

    children = datasets.kidney_tumours()
    return children[children["trial"] == 3], children[children["trial"] == 4]


KNOWN_AT_THE_START = ["age_months", "stage", "unfavourable"]
FIRST_HINT = _("Imagine the day on which the model is used. Does the code imitate that day?")
UNCHANGED = _("This is the author's own number, with the flaw still in it.")
ON_TRAINING_ROWS = _("This score includes rows on which the model was trained.")


@on_data(
    hints=[
        FIRST_HINT,
        _("You must guess tomorrow's value, with no model. What would you say?"),
        _("`close[days - 1]` holds the value of the day before. Use it in place of `baseline`."),
    ],
    explanation=_(
        "A baseline is the best that you can do with no skill. For houses, that may be one price "
        "for all. But an index changes little in a day, so its last value is a far better guess. "
        "A mean of ten days is mostly older values, so it follows each rise and fall late."
    ),
)
def case_1() -> Case:
    from course_lib import datasets

    close = datasets.stock_index()["close"].to_numpy()
    truth, day_before = close[10:], close[9:-1]
    forecast = np.array([close[day - 10 : day].mean() for day in range(10, len(close))])

    def ratio(baseline: Any) -> float:
        return metrics.mae(truth, forecast) / float(np.mean(np.abs(truth - baseline)))

    nearer = _("Which value does the bank know each evening that is nearer to tomorrow's?")
    slips = [
        Slip("unchanged", UNCHANGED, ratio(truth.mean()), nearer),
        Slip(
            "constant_baseline",
            _("This compares with the median, which is still one value for all the days."),
            ratio(np.median(truth)),
            nearer,
        ),
        Slip(
            "constant_baseline",
            _("This compares with the mean of all earlier days, most of which are long ago."),
            ratio([close[:day].mean() for day in range(10, len(close))]),
            nearer,
        ),
        Slip("old_value", _("This compares with five days before."), ratio(close[5:-5]), nearer),
        Slip("old_value", _("This compares with ten days before."), ratio(close[:-10]), nearer),
        Slip("old_value", _("This compares with two days before."), ratio(close[8:-2]), nearer),
        Slip(
            "reciprocal",
            _("This divides the baseline's MAE by the forecast's. The claim does the opposite."),
            1 / ratio(day_before),
        ),
        Slip(
            "not_a_ratio",
            _("This is the MAE of a better baseline. The claim is a ratio of two MAEs."),
            metrics.mae(truth, day_before),
        ),
        Slip(
            "squared",
            _("This is a ratio of MSEs. The claim is a ratio of MAEs."),
            metrics.mse(truth, forecast) / metrics.mse(truth, day_before),
        ),
    ]
    return Case(
        verdict="E",
        honest=Value(answer=ratio(day_before), decimals=2, slips=slips),
        tempting={
            "B": _("Nothing is held out, but nothing is trained either."),
            "D": _(
                "The slice stops before `day`. Only the baseline uses later days, and that does "
                "not help the forecast."
            ),
        },
    )


@on_data(
    hints=[
        FIRST_HINT,
        _("Two things are learned from data: the model and `cut`. Which rows does each use?"),
        _("Nothing has used `rest`. Flag its rows with `screen` and `cut`, and score those."),
    ],
    explanation=_(
        "Choosing a threshold is a kind of training. Each candidate's precision is its real "
        "quality plus some luck, and the winner tends to have good luck. New rows keep the "
        "quality, but not the luck. So choose on validation data, and report on other rows."
    ),
)
def case_2() -> Case:
    loans, model = loans_and_model()
    pilot, rest = loans[2000:2200], loans[2200:]

    def precision(rows: "DataFrame", at: float) -> float:
        return metrics.precision(rows["bad"], risks(model, rows) >= at)

    def chosen_on(rows: "DataFrame") -> float:
        scores, bad = risks(model, rows), rows["bad"].to_numpy()
        return float(max(np.sort(scores)[:-9], key=lambda at: bad[scores >= at].mean()))

    cut = chosen_on(pilot)
    keep = _("The lender will use the threshold `cut`.")
    slips = [
        Slip("unchanged", UNCHANGED, precision(pilot, cut)),
        Slip(
            "chosen_again",
            _("This tests a new threshold, chosen on `rest`, that flags very few rows."),
            precision(rest, chosen_on(rest)),
            keep,
        ),
        Slip("training_rows", ON_TRAINING_ROWS, precision(loans[:2000], cut)),
        Slip("training_rows", ON_TRAINING_ROWS, precision(loans, cut)),
        Slip(
            "pilot_included",
            _("This still includes the pilot rows, which chose the threshold."),
            precision(loans[2000:], cut),
        ),
        *(
            Slip("other_threshold", _("This tests a threshold of 0.5."), precision(rows, 0.5), keep)
            for rows in (pilot, rest)
        ),
    ]
    return Case(
        verdict="C",
        honest=Value(answer=precision(rest, cut), decimals=2, slips=slips),
        tempting={"B": _("`fit` receives only `past`. Is anything else learned from data?")},
    )


@on_data(
    hints=[
        FIRST_HINT,
        _("What did the author draw at random? What does the bootstrap draw?"),
        _("Give `bootstrap_interval` each row's day as `clusters=`, and take `.high`."),
    ],
    explanation=_(
        "The bootstrap imitates doing the test again. A new test would draw other days, and a "
        "day brings all its bookings, with their shared season and demand. Resampling single "
        "bookings keeps nearly the same mix of days each time, so the MAE moves too little."
    ),
)
def case_3() -> Case:
    from sklearn.linear_model import LinearRegression

    from course_lib import datasets

    stays = datasets.hotel_bookings()
    old, new = stays[stays["arrival"] < "2017"], stays[stays["arrival"] >= "2017"]
    audit = new[new["arrival"].isin(new["arrival"].drop_duplicates().sample(30, random_state=0))]
    details = ["earlier_price", "adults", "children", "meals", "days_ahead"]
    quoted = LinearRegression().fit(old[details], old["price"]).predict(audit[details])
    price, day = audit["price"], audit["arrival"]
    by_day = metrics.bootstrap_interval(metrics.mae, price, quoted, clusters=day)
    means = audit.assign(quoted=quoted).groupby("arrival")[["price", "quoted"]].mean()
    slips = [
        Slip(
            "unchanged",
            UNCHANGED,
            metrics.bootstrap_interval(metrics.mae, price, quoted).high,
            _("More resamples, or another seed, do not change what is resampled."),
        ),
        Slip(
            "no_interval",
            _("This is the MAE itself. The claim is about the upper end of its interval."),
            metrics.mae(price, quoted),
        ),
        Slip("lower_end", _("This is the lower end. The claim is about the upper."), by_day.low),
        Slip(
            "means_of_days",
            _("This scores each day's mean price, in which errors of single bookings cancel."),
            metrics.bootstrap_interval(metrics.mae, means["price"], means["quoted"]).high,
            _("Keep every booking, and change only what is resampled."),
        ),
    ]
    return Case(
        verdict="G",
        # Another seed moves the end a little, so half a unit either way is right.
        honest=Value(answer=by_day.high, decimals=0, has_rounded_givens=True, slips=slips),
        # A bootstrap of days written by hand is not widened, but it too ends above the limit.
        also_fair=(27, by_day.high),
        tempting={
            "C": _("The days are drawn at random, and once."),
            "D": _("`earlier_price` comes from older stays."),
        },
    )


@on_data(
    hints=[
        FIRST_HINT,
        _("Which rows train, which rows choose, and which rows give the reported number?"),
        _("If each part has only one job, and the baseline is fair, nothing needs repair."),
    ],
    explanation=_(
        "The three parts have one job each, the costs are the lender's, and both baselines are "
        "shown. Trying many thresholds is safe when other rows judge the winner. Sound does not "
        "mean complete: the claim is about applications like these, and does not say who is "
        "refused."
    ),
)
def case_4() -> Case:
    loans, model = loans_and_model()
    valid, test, grid = loans[2000:3000], loans[3000:], np.arange(1, 100) / 100

    def cost(rows: "DataFrame", at: float) -> float:
        return mean_cost(rows["bad"], risks(model, rows) >= at, miss=5)

    best = float(grid[np.argmin([cost(valid, at) for at in grid])])
    slips = [
        Slip(
            "chosen_on_test",
            _("This chooses the threshold on the test rows, which adds a flaw."),
            min(cost(test, at) for at in grid),
        ),
        Slip(
            "validation_score",
            _("This is the cost on the rows that chose the threshold."),
            cost(valid, best),
        ),
        Slip("other_threshold", _("This tests a threshold of 0.5."), cost(test, 0.5)),
        Slip(
            "other_threshold",
            _("This tests the threshold 1/6, which follows from the costs."),
            cost(test, 1 / 6),
            _("That is a fair test too, but the claim is about `best`."),
        ),
        Slip("baseline", _("This is the cost of refusing everyone."), cost(test, 0)),
        Slip(
            "accuracy",
            _("This is the accuracy. The bold number is a cost."),
            metrics.accuracy(test["bad"], risks(model, test) >= best),
        ),
    ]
    return Case(
        verdict="A",
        honest=Value(answer=cost(test, best), decimals=2, slips=slips),
        tempting={
            "C": _("Look at which rows the search gives to `cost`."),
            "E": _("The author compares with the cheaper of refusing all and refusing none."),
            "F": _("The lender pays for its mistakes by their costs, not by their number."),
        },
    )


@on_data(
    hints=[
        FIRST_HINT,
        _("A child starts treatment today. Fill in the four features for that child."),
        _("Leave out `days_followed`, train again on `earlier`, and score on `later`."),
    ],
    explanation=_(
        "A table shows all its columns side by side, and hides when each was written. Here the "
        "model learned that a short record means a relapse. In real use, every record has just "
        "begun. For each column, ask when its value becomes known."
    ),
)
def case_5() -> Case:
    earlier, later = two_trials()
    everything = [*KNOWN_AT_THE_START, "days_followed"]

    def auc(features: list[str], rows: "DataFrame" = later) -> float:
        return metrics.roc_auc(rows["relapse"], risks(fitted(earlier, features, "relapse"), rows))

    labels = risks(fitted(earlier, KNOWN_AT_THE_START, "relapse"), later) >= 0.5
    slips = [
        Slip("unchanged", UNCHANGED, auc(everything)),
        Slip("training_rows", ON_TRAINING_ROWS, auc(KNOWN_AT_THE_START, earlier)),
        Slip(
            "labels_not_scores",
            _("This is the AUC of 0s and 1s. AUC needs the scores of `predict_proba`."),
            metrics.roc_auc(later["relapse"], 1 * labels),
        ),
        Slip(
            "not_trained_again",
            _("This sets the column to 0, but keeps the model that learned from it."),
            auc(everything, later.assign(days_followed=0)),
            _("Train a new model without it."),
        ),
    ]
    for name in KNOWN_AT_THE_START:
        others = [each for each in KNOWN_AT_THE_START if each != name]
        wrong = _("This leaves out `{name}`, which doctors know when treatment starts.", name=name)
        slips += [
            Slip("wrong_column", wrong, auc([*others, "days_followed"])),
            Slip("too_few_columns", wrong, auc(others)),
        ]
    return Case(
        verdict="D",
        honest=Value(answer=auc(KNOWN_AT_THE_START), decimals=2, slips=slips),
        tempting={
            "A": _("The split is careful. Is the split the only way for the outcome to leak?"),
            "G": _("Each child has one row, and is in one trial."),
        },
    )


@on_data(
    hints=[
        FIRST_HINT,
        _("Which children does the software scan? Which children does `predict` flag?"),
        _("Flag where `predict_proba(...)[:, 1]` is at least 0.2, and compute the cost again."),
    ],
    explanation=_(
        "A threshold of 0.2 fits these costs only if the probabilities are calibrated. Class "
        "weights train the model as if half of the children relapsed, so its probabilities are "
        "too high. The weights and the low threshold each allow for the costly miss, and "
        "together they allow for it twice. Test the whole system, as it will be used."
    ),
)
def case_6() -> Case:
    earlier, later = two_trials()
    weighted = fitted(earlier, KNOWN_AT_THE_START, "relapse", class_weight="balanced")
    unweighted = fitted(earlier, KNOWN_AT_THE_START, "relapse")

    def cost(model: Any, at: float, rows: "DataFrame" = later) -> float:
        return mean_cost(rows["relapse"], risks(model, rows) >= at, miss=4)

    other_model = _("This is the cost of a model without class weights.")
    keep = _("That may be a better model, but the claim is about `weighted`.")
    slips = [
        Slip("unchanged", UNCHANGED, cost(weighted, 0.5)),
        Slip("other_model", other_model, cost(unweighted, 0.2), keep),
        Slip("other_model", other_model, cost(unweighted, 0.5), keep),
        Slip("training_rows", ON_TRAINING_ROWS, cost(weighted, 0.2, earlier)),
        Slip("baseline", _("This is the cost with no scans."), cost(weighted, 1)),
        Slip(
            "total",
            _("This is the total cost. The claim is about the cost for each child."),
            cost(weighted, 0.2) * len(later),
        ),
    ]
    return Case(
        verdict="F",
        honest=Value(answer=cost(weighted, 0.2), decimals=2, slips=slips),
        tempting={
            "D": _("Age, stage and the kind of cells are known when treatment starts."),
            "E": _("Scanning every child costs more than scanning none."),
        },
    )


ENTRIES = [case_1, case_2, case_3, case_4, case_5, case_6]
