"""The checks and hints of lesson 12's exercises."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from course_lib.messages import Message, _
from course_tools.tutor.feedback import Feedback, not_yet
from course_tools.tutor.kinds import (
    ANY_METRIC,
    CountMetric,
    Givens,
    Need,
    Property,
    RegressionMetric,
    Slip,
    Value,
    drawn,
    on_data,
)
from course_tools.tutor.running.values import plain, same, show

METRICS = ["accuracy", "precision", "recall", "log loss", "MAE", "RMSE"]


def cheapest_threshold(name: str, *, cost_fn: int) -> Property:
    """Passes every threshold that costs no more than the cheapest of the lesson's `thresholds`."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    from course_lib import datasets, metrics

    jobs = datasets.computing_jobs(prepared=True)
    is_long = (jobs.pop("length") == "long").to_numpy(dtype=int)
    x, _test_x, y, _test_y = train_test_split(jobs, is_long, stratify=is_long, random_state=0)
    train_x, valid_x, train_y, valid_y = train_test_split(x, y, stratify=y, random_state=0)
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
    scores = model.fit(train_x, train_y).predict_proba(valid_x)[:, 1]

    def cost(threshold: float) -> int:
        counts = metrics.confusion_counts(valid_y, scores >= threshold)
        return counts.fp + cost_fn * counts.fn

    best = min((percent / 100 for percent in range(0, 91, 2)), key=cost)

    def needs(threshold: float) -> Iterator[Need]:
        is_cheapest = cost(threshold) <= cost(best)
        yours = _(
            "At your threshold, FP + {price} × FN is {cost} on the validation jobs. Compute this "
            "for each of `thresholds`, and take the lowest.",
            price=cost_fn,
            cost=cost(threshold),
        )
        too_low = _("This threshold is too low: a higher one is cheaper.")
        too_high = _("This threshold is too high: a lower one is cheaper.")
        yield Need("too_low", is_cheapest or threshold > best, too_low, yours)
        yield Need("too_high", is_cheapest, too_high, yours)

    return Property(parts={name: "share"}, needs=needs)


class Client(NamedTuple):
    """A story, the metric that it needs, and why some metrics that come close do not fit."""

    story: Message
    metric: str
    near_misses: dict[str, Message]
    hint: Message
    explanation: Message


ALIKE = _("Accuracy counts the airline's two mistakes alike, and they are not.")
AIRLINES = {
    "cracks": Client(
        _("An **airline** scans engine parts for cracks. A flagged part gets a cheap second look."),
        "recall",
        {
            "accuracy": ALIKE,
            "precision": _("Precision guards against false alarms, which cost the airline little."),
        },
        _("The airline fears a miss."),
        _(
            "A missed crack is a disaster and a false alarm is cheap, so the airline puts recall "
            "first. It also needs a floor on precision, or flagging every part would win."
        ),
    ),
    "tickets": Client(
        _(
            "An **airline** flags forged tickets. A flagged passenger may not fly, and gets no "
            "second look. A missed forgery costs little."
        ),
        "precision",
        {
            "accuracy": ALIKE,
            "recall": _("Recall guards against misses, which cost the airline little."),
        },
        _("The airline fears a false alarm."),
        _(
            "A false alarm stops an honest passenger and a miss is cheap, so the airline puts "
            "precision first. It also needs a floor on recall, or flagging almost no ticket would "
            "win."
        ),
    ),
}
INSURER = Client(
    _(
        "An **insurer** sets each customer's price from the stated chance of a claim. A confident "
        "mistake would be very costly."
    ),
    "log loss",
    {
        "MAE": _("MAE scores an amount, but the insurer's model states a chance."),
        "RMSE": _(
            "RMSE would rank the insurer's models fairly, as Brier does, but one metric on the "
            "list is made for probabilities."
        ),
    },
    _("The insurer acts on the probability itself."),
    _("The insurer turns the probability into a price, so log loss fits."),
)
POWER_COMPANIES = {
    "large errors": Client(
        _(
            "A **power company** predicts tomorrow's demand. Small errors cost little, but a "
            "large one, in either direction, is very expensive."
        ),
        "RMSE",
        {"MAE": _("MAE charges each unit of error alike, but the power company does not.")},
        _("The power company needs large errors to count far more."),
        _("RMSE squares the errors, so the large ones that the power company fears count most."),
    ),
    "fixed fine": Client(
        _(
            "A **power company** predicts tomorrow's demand. It pays the same fine for each unit "
            "of error, in either direction."
        ),
        "MAE",
        {
            "RMSE": _(
                "RMSE charges more for each unit of a large error, but the power company's fine "
                "does not."
            )
        },
        _("The power company needs each unit of error to count the same."),
        _("MAE charges each unit of error alike, as the power company's fine does."),
    ),
}


class SeparateChoices(Value):
    """Each slip has one wrong choice. An answer with several is told about each of them."""

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        feedback = super().judge(answer, unseen_seed)
        if feedback.passed or feedback.mistake:
            return feedback
        first, *others = (
            slip
            for slip in self.slips
            for given, wrong, right in zip(plain(answer), slip.gives, self.answer, strict=True)
            if wrong != right and same(given, wrong)
        )
        yours = _("You gave `{value}`.", value=show(answer))
        return not_yet(first.id, first.headline, *(slip.headline for slip in others), yours)


def client_stories(rng: Random) -> Givens:
    return {"airline": rng.choice([*AIRLINES]), "power_company": rng.choice([*POWER_COMPANIES])}


@drawn(client_stories)
def three_clients(airline: str = "cracks", power_company: str = "large errors") -> Value:
    clients = {
        "airline": AIRLINES[airline],
        "insurer": INSURER,
        "power_company": POWER_COMPANIES[power_company],
    }
    right = {name: client.metric for name, client in clients.items()}
    other_kind = {
        "airline": _("The airline acts on a yes or no, and `{metric}` does not score that."),
        "insurer": _(
            "The insurer uses the stated chance itself, and `{metric}` sees only a yes or no."
        ),
        "power_company": _(
            "The power company predicts an amount, and `{metric}` does not score amounts."
        ),
    }
    return SeparateChoices(
        prompt=_(
            'Choose the metric to put first for each invented client: `"accuracy"`, '
            '`"precision"`, `"recall"`, `"log loss"`, `"MAE"` or `"RMSE"`.\n\n- {stories[0]}\n- '
            "{stories[1]}\n- {stories[2]}",
            stories=[client.story for client in clients.values()],
        ),
        code="\n".join(f'{name} = "{metric}"' for name, metric in right.items()),
        answer=tuple(right.values()),
        parts=list(clients),
        choices=METRICS,
        slips=[
            Slip(
                f"{name}_metric",
                client.near_misses.get(
                    metric, replace(other_kind[name], values={"metric": metric})
                ),
                tuple((right | {name: metric}).values()),
            )
            for name, client in clients.items()
            for metric in METRICS
            if metric != client.metric
        ],
        hints=[
            _("For each client, is the model's answer a yes or no, a probability or an amount?"),
            _(
                "Find those rows in the lesson's table. Then ask which mistake the client fears "
                "most."
            ),
            _(
                "{sentences[0]} {sentences[1]} {sentences[2]}",
                sentences=[client.hint for client in clients.values()],
            ),
        ],
        explanation=_(
            "{sentences[0]} {sentences[1]} {sentences[2]}",
            sentences=[client.explanation for client in clients.values()],
        ),
    )


@on_data(
    hints=[
        _("`report` takes the truth first, and the prediction second."),
        _('Run `report(swabs["pcr"], swabs["antigen"])`.'),
        _("Read the values of recall and precision. For accuracy, read its baseline."),
    ],
    explanation=_(
        "The accuracy is high, but so is its baseline, because few people are infected. Recall "
        "and precision show more: the test misses about three in ten infections, and about three "
        "in ten of its alarms are false."
    ),
)
def read_a_report() -> Value:
    from course_lib import datasets, metrics

    swabs = datasets.antigen_test()
    truth, result = swabs["pcr"], swabs["antigen"]
    recall, precision = metrics.recall(truth, result), metrics.precision(truth, result)
    baseline = 1 - truth.mean()
    return Value(
        answer=(recall, precision, baseline),
        parts=["kit_recall", "kit_precision", "baseline_accuracy"],
        decimals=2,
        slips=[
            Slip(
                "swapped",
                _("Recall and precision have changed places."),
                (precision, recall, baseline),
                _("That also happens when `report` gets the prediction first."),
            ),
            Slip(
                "score_not_baseline",
                _("Your last number is the test's accuracy, not its baseline."),
                (recall, precision, metrics.accuracy(truth, result)),
            ),
            Slip(
                "baseline_of_precision",
                _("Your last number is the share of positives, the baseline of precision."),
                (recall, precision, 1 - baseline),
            ),
        ],
    )


@on_data(
    hints=[
        _("A miss is now cheaper than before. Should the model flag more jobs, or fewer?"),
        _("Copy the cell with `queue_cost` from step 3. Give the function a new name and price."),
        _(
            "Make a list with the new cost of `valid_scores >= t`, for each `t` in `thresholds`. "
            "`np.argmin` gives the position of the cheapest threshold."
        ),
    ],
    explanation=_(
        "A cheaper miss raises the threshold. The formula of lesson 10 gives 1 / (1 + 4) = 0.2, "
        "which is close. A defence could be: “We judge by mean cost, with a miss at four times "
        "the price of a false alarm. We chose the threshold on the validation jobs, and did not "
        "use the test jobs.”"
    ),
)
def second_centre() -> Property:
    return cheapest_threshold("second_threshold", cost_fn=4)


@on_data(
    hints=[
        _("Both mistakes now have the same price. Should the model flag more jobs, or fewer?"),
        _(
            "For each `t` in `thresholds`, flag the jobs with `valid_scores >= t`. Compare "
            "those flags with `valid_y`."
        ),
        _(
            "Print `t` and `np.mean((valid_scores >= t) != valid_y)` in a loop. "
            "Take a threshold where that cost is lowest."
        ),
    ],
    explanation=_(
        "With both prices at 1, the mean cost is 1 − accuracy. A few thresholds around one half "
        "share the lowest cost. So the default threshold suits equal prices."
    ),
)
def capstone_threshold() -> Property:
    return cheapest_threshold("equal_cost_threshold", cost_fn=1)


ENTRIES = [
    three_clients,
    read_a_report,
    RegressionMetric(
        "quantile_loss",
        name=_("the quantile loss"),
        extras={"quantile": [0.75, 0.9, 0.2]},
        formula="mean(where(e > 0, quantile * e, (quantile - 1) * e))",
        other_forms=["mean(max(quantile * e, (quantile - 1) * e))"],
        ask=_("What does one unit too low cost, and one unit too high?"),
        slips=[
            Slip(
                "prices_swapped",
                _("Your two prices have changed places."),
                "mean(where(e > 0, (1 - quantile) * e, -quantile * e))",
                _("A prediction that is too low pays τ, and then `y_true - y_pred` is positive."),
            ),
            Slip(
                "negative_loss",
                _("Your function gives a negative loss to a prediction that is too high."),
                "mean(where(e > 0, quantile * e, (1 - quantile) * e))",
                _("There, the size of the error is `y_pred - y_true`."),
            ),
            Slip(
                "not_divided",
                _("Your function gives the total loss."),
                "sum(where(e > 0, quantile * e, (quantile - 1) * e))",
                _("Take the mean over the cases."),
            ),
            Slip(
                "too_low_only",
                _("Your function charges only the predictions that are too low."),
                "mean(where(e > 0, quantile * e, 0))",
            ),
            Slip(
                "one_price",
                _("Your function charges τ in both directions."),
                "quantile * mean(abs(e))",
                _("Too high has another price."),
            ),
            Slip(
                "second_price_missing",
                _("Your function charges 1 for each unit too high."),
                "mean(where(e > 0, quantile * e, -e))",
                _("The two prices must add up to 1."),
            ),
            Slip(
                "fixed_quantile",
                _("Your function always uses the bakery's 0.75."),
                "mean(where(e > 0, 0.75 * e, -0.25 * e))",
                _("Use the argument `quantile`."),
            ),
            Slip(
                "mean_first",
                _("Your function takes the mean residual first, so errors cancel."),
                "max(quantile * mean(e), (quantile - 1) * mean(e))",
                _("Price each case."),
            ),
            Slip(
                "two_means",
                _("Your function adds a mean of the low predictions to a mean of the high ones."),
                "quantile * mean(e[e > 0]) + (quantile - 1) * mean(e[e <= 0])",
                _("Take one mean, over all the cases."),
            ),
        ],
        hints=[
            _("Start from the residuals, `y_true - y_pred`. Which sign means too low?"),
            _(
                "`np.where(residuals > 0, a, b)` takes `a` for the cases that are too low, and "
                "`b` for the others. Neither loss may be negative."
            ),
            _(
                "Too low costs `quantile` times the residual. Too high costs `1 - quantile` times "
                "minus the residual. Take the mean over all cases."
            ),
        ],
        explanation=_(
            "A positive residual means too low, and pays τ for each unit. A negative one pays 1 − "
            "τ for each unit of its size. Multiplying it by τ − 1 does both jobs: it sets the "
            "price, and removes the minus sign."
        ),
    ),
    CountMetric(
        "mean_cost",
        name=_("the mean cost"),
        may_call=ANY_METRIC,
        extras={"cost_fp": [1, 2, 0.5], "cost_fn": [10, 3, 7, 0.25]},
        formula="(cost_fp * FP + cost_fn * FN) / N",
        ask=_("What do all the mistakes cost together, and over how many cases is that shared?"),
        slips=[
            Slip(
                "costs_swapped",
                _("Each mistake is charged the other's price."),
                "(cost_fn * FP + cost_fp * FN) / N",
                _("A false positive has truth 0 and prediction 1."),
            ),
            Slip(
                "not_divided",
                _("Your function gives the total cost."),
                "cost_fp * FP + cost_fn * FN",
                _("Divide it by the number of cases."),
            ),
            Slip(
                "divides_by_mistakes",
                _("Your function divides by the number of mistakes."),
                "(cost_fp * FP + cost_fn * FN) / (FP + FN)",
                _("The right decisions are cases too, and they cost 0."),
            ),
            Slip(
                "divides_by_prices",
                _("Your function divides by the sum of the prices, not by the number of cases."),
                "(cost_fp * FP + cost_fn * FN) / (cost_fp + cost_fn)",
            ),
            Slip(
                "divides_by_two",
                _("Your function divides by 2, the kinds of mistake, not by the number of cases."),
                "(cost_fp * FP + cost_fn * FN) / 2",
            ),
            Slip(
                "fixed_prices",
                _("Your function always uses the prices 1 and 10."),
                "(FP + 10 * FN) / N",
                _("Use the two arguments."),
            ),
            Slip(
                "no_prices", _("Your function counts the mistakes without prices."), "(FP + FN) / N"
            ),
        ],
        hints=[
            _("Count the false positives and the false negatives first."),
            _(
                "A false positive has `y_true == 0` and `y_pred == 1`. `metrics.confusion_counts` "
                "gives both counts too."
            ),
            _(
                "Multiply each count by its own price, add the two, and divide by the number of "
                "cases."
            ),
        ],
        explanation=_(
            "Each kind of mistake is counted and priced on its own, and right decisions add "
            "nothing. Dividing by all the cases lets you compare test sets of different sizes. "
            "With both prices at 1, this is 1 minus accuracy."
        ),
    ),
    second_centre,
    capstone_threshold,
]
