"""Lesson 12: choosing a metric."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import isclose
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.messages import Message, _
from course_tools.tutor.feedback import Feedback, not_yet
from course_tools.tutor.kinds import (
    ANY_METRIC,
    CountMetric,
    Function,
    Givens,
    Need,
    Option,
    ProofStep,
    Property,
    Quiz,
    RegressionMetric,
    Slip,
    Value,
    drawn,
    on_data,
    row,
)
from course_tools.tutor.running.values import plain, same, show

Array = NDArray[Any]

METRICS = ["accuracy", "precision", "recall", "log loss", "MAE", "RMSE"]
# At equal prices the capstone's cost changes little between these thresholds. From 0.58 up it is
# as much as 55% above the lowest, but those suit version 1's lesson, whose notebooks must pass.
CHEAP_THRESHOLDS = (0.28, 0.7)


def labels_and_prices(rng: np.random.Generator, size: int) -> tuple[Array, int, int]:
    cost_fp, cost_fn = rng.choice([1, 2, 3, 5, 10], 2, replace=False)
    return (rng.random(size) < rng.choice([0.2, 0.4, 0.7])).astype(int), int(cost_fp), int(cost_fn)


def rule_costs(y_true: Array, cost_fp: float, cost_fn: float) -> Array:
    """The mean costs of flagging every case, and of flagging none."""
    return np.array([np.mean(y_true == 0) * cost_fp, np.mean(y_true == 1) * cost_fn])


def two_cost_curves(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    steps = 10 if size < 8 else 1000
    return rng.permutation(steps)[:size] / steps, rng.permutation(steps)[:size] / steps


def cheap_at_equal_prices(threshold: float) -> Iterator[Need]:
    yield Need(
        "old_prices",
        threshold > 0.18,
        _("A threshold this low fits the old prices, where a miss cost ten times as much."),
        _("Now a false alarm costs the same as a miss. Search again with equal prices."),
    )
    search = _("Count FP + FN at each threshold, and look for the lowest total.")
    yield Need(
        "too_low",
        round(threshold, 9) >= CHEAP_THRESHOLDS[0],
        _("This threshold is too low: it raises more false alarms than it saves misses."),
        search,
    )
    yield Need(
        "too_high",
        round(threshold, 9) <= CHEAP_THRESHOLDS[1],
        _("This threshold is too high: it adds more misses than it saves false alarms."),
        search,
    )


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


def four_nights(rng: Random) -> Givens:
    needed = rng.sample(range(8, 17), 4)
    errors = rng.sample([rng.randint(1, 4), 0, -rng.randint(1, 3), -rng.randint(2, 5)], 4)
    predicted = [nurses + error for nurses, error in zip(needed, errors, strict=True)]
    return {"times": rng.choice([3, 4, 9]), "needed": needed, "predicted": predicted}


@drawn(four_nights)
def p12_by_hand(
    times: int = 4,
    needed: Sequence[int] = (10, 12, 8, 15),
    predicted: Sequence[int] = (12, 9, 8, 10),
) -> Value:
    errors = np.subtract(needed, predicted)
    missing, spare = errors[errors > 0].sum(), -errors[errors < 0].sum()
    tau, wrong_tau = times / (times + 1), (times - 1) / times

    def loss(price: float) -> Any:
        return (price * missing + (1 - price) * spare) / 4

    charges = " + ".join(f"{tau if e > 0 else 1 - tau:g} * {abs(e)}" for e in errors if e)
    return Value(
        prompt=_(
            "A model predicts how many nurses a ward will need. One nurse too few is {times} "
            "times as bad as one too many.\n\n| Night | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| "
            "Needed | {needed} |\n| Predicted | {predicted} |\n\nFind the $\\tau$ that fits these "
            "costs. What is the model's quantile loss at that $\\tau$? Give the loss alone, as a "
            "calculation or a number.",
            needed=row(needed),
            predicted=row(predicted),
        ),
        code=f"nurse_loss = ({charges}) / 4",
        answer=loss(tau),
        slips=[
            Slip(
                "prices_swapped",
                _("The prices have changed places."),
                loss(1 - tau),
                _("Too few costs more."),
            ),
            Slip(
                "prices_not_scaled",
                _("This uses the prices {times} and 1."),
                (times * missing + spare) / 4,
                _("They must add up to 1."),
            ),
            Slip(
                "total_not_scaled",
                _("This is the total at prices {times} and 1."),
                times * missing + spare,
                _("Scale, then average."),
            ),
            Slip(
                "not_divided",
                _("This is the total loss, not the mean over the nights."),
                4 * loss(tau),
            ),
            Slip(
                "skips_exact_night",
                _("This leaves out night {night}.", night=abs(errors).argmin() + 1),
                4 * loss(tau) / 3,
                _("A loss of 0 counts too."),
            ),
            Slip(
                "negative_loss",
                _("This gives night {night} a negative loss.", night=errors.argmin() + 1),
                (tau * missing - (1 - tau) * spare) / 4,
                _("No loss is below 0."),
            ),
            Slip(
                "wrong_tau",
                _(
                    "This uses τ = {tau:.3g}, which fits prices of {price} and 1.",
                    tau=wrong_tau,
                    price=times - 1,
                ),
                loss(wrong_tau),
            ),
            Slip(
                "mae",
                _("This is the MAE, which has one price for both directions."),
                abs(errors).mean(),
            ),
        ],
        hints=[
            _("τ is the price of being too low, after the two prices are scaled to add up to 1."),
            _(
                "For each night, note whether the prediction is too low or too high, and by how "
                "much."
            ),
            _(
                "Charge τ for each missing nurse, and 1 − τ for each spare one. Average over all "
                "nights."
            ),
        ],
    )


def three_models(rng: Random) -> Givens:
    """The middle model is cheapest when a miss costs about `price` false alarms."""
    price, fewer, more = rng.randint(3, 8), rng.randint(2, 4), rng.randint(2, 4)
    fp, fn = rng.randint(2, 9) + more * (price - 1), rng.randint(5, 9)
    models = [
        (fp + fewer * (price + 1), fn - fewer),
        (fp, fn),
        (fp - more * (price - 1), fn + more),
    ]
    return {"models": rng.sample(models, 3)}


@drawn(three_models)
def p12_prices(models: Sequence[tuple[int, int]] = ((30, 2), (14, 6), (4, 10))) -> Property:
    named = dict(zip("ABC", models, strict=True))
    careful, middle, eager = sorted(named, key=lambda name: named[name][0])
    fp, fn = named[middle]

    def needs(cost_fp: float, cost_fn: float) -> Iterator[Need]:
        yield Need("free_mistake", min(cost_fp, cost_fn) > 0, _("Both prices must be above 0."))
        costs = {name: counts[0] * cost_fp + counts[1] * cost_fn for name, counts in named.items()}
        cost = costs.pop(middle)
        for rival, theirs in costs.items():
            yield Need(
                f"not_cheaper_than_{rival.lower()}",
                cost < theirs and not isclose(cost, theirs),
                _("{middle} must be cheaper than {rival}.", middle=middle, rival=rival),
                _(
                    "At your prices, {middle} costs {cost:g} and {rival} {theirs:g}.",
                    middle=middle,
                    cost=cost,
                    rival=rival,
                    theirs=theirs,
                ),
            )

    price = next(x for x in count(1) if all(need.holds for need in needs(1, x)))
    return Property(
        prompt=_(
            "Three models were tested on the same cases.\n\n| Model | FP | FN "
            "|\n|---|---|---|\n{rows}\n\nModel {middle} has neither the fewest false alarms, nor "
            "the fewest misses, nor the fewest mistakes in all. Invent a price for each kind of "
            "mistake, both above 0, so that {middle} is cheaper than each of the others.\n\nMany "
            "answers are right.",
            rows="\n".join(f"| {name} | {row(counts)} |" for name, counts in named.items()),
            middle=middle,
        ),
        code=f"cost_fp = 1\ncost_fn = {price}",
        parts={"cost_fp": "number", "cost_fn": "number"},
        needs=needs,
        hints=[
            _("Only the ratio of the prices matters. Let a false positive cost 1."),
            _("Call the price of a miss x. Write each model's total cost in terms of x."),
            _(
                "{middle} beats {careful} when {fp} + {fn}x < {theirs[0]} + {theirs[1]}x. Do the "
                "same for {eager}, and pick an x that fits both.",
                middle=middle,
                careful=careful,
                eager=eager,
                fp=fp,
                fn=fn,
                theirs=named[careful],
            ),
        ],
    )


class TaxOffice(NamedTuple):
    """A story, the metric that it needs, why each other metric does not fit, and two hints."""

    story: Message
    metric: str
    slips: list[Slip]
    hints: list[Message]


ACCURACY = Slip(
    "accuracy", _("Accuracy needs a threshold, and rewards flagging nobody."), "accuracy"
)
RECALL = Slip("recall", _("Recall needs a threshold, and rewards flagging everybody."), "recall")
TAX_OFFICES = {
    "order": TaxOffice(
        _(
            "A tax office uses a model to sort the tax returns, with the most suspicious first. "
            "Few returns are false. Inspectors start at the top, and work down until their time "
            "runs out. Nobody knows yet how far they will get. They never see the model's scores."
        ),
        "average precision",
        [
            ACCURACY,
            Slip(
                "f1",
                _("F1 scores one threshold."),
                "F1",
                _("Nobody knows yet where the work will stop."),
            ),
            Slip(
                "log_loss",
                _("Log loss judges the stated probabilities, which the inspectors never see."),
                "log loss",
            ),
            RECALL,
        ],
        [
            _("Would their work change if every score were divided by ten?"),
            _(
                "Find the metric that judges only the order, over all the places where they might "
                "stop."
            ),
        ],
    ),
    "chances": TaxOffice(
        _(
            "A tax office uses a model to state the chance that each tax return is false. Few "
            "returns are false. Inspectors multiply each chance by the tax at risk, and add up "
            "the results to estimate the lost tax. No return is flagged, and the returns are not "
            "sorted."
        ),
        "log loss",
        [
            ACCURACY,
            Slip(
                "average_precision",
                _(
                    "Average precision judges only the order, so it cannot see that every chance "
                    "is too low."
                ),
                "average precision",
            ),
            Slip("f1", _("F1 scores one threshold."), "F1", _("The inspectors use no threshold.")),
            RECALL,
        ],
        [
            _("Would their estimate change if every chance were divided by ten?"),
            _("Find the metric that judges the stated probabilities themselves."),
        ],
    ),
    "flags": TaxOffice(
        _(
            "A tax office uses a model that flags or clears each tax return, and gives no scores. "
            "Few returns are false. Inspectors take a cheap second look at every flagged return, "
            "and a missed false return is very expensive. The office already rejects any model "
            "that raises too many false alarms."
        ),
        "recall",
        [
            Slip(
                "accuracy",
                _("Accuracy counts a miss and a false alarm alike, and the office does not."),
                "accuracy",
            ),
            Slip(
                "average_precision",
                _("Average precision judges an order, and this model gives only a yes or no."),
                "average precision",
            ),
            Slip(
                "f1", _("F1 counts a miss and a false alarm alike, and the office does not."), "F1"
            ),
            Slip(
                "log_loss",
                _("Log loss judges stated probabilities, and this model states none."),
                "log loss",
            ),
        ],
        [
            _("Which of the two mistakes costs the office more?"),
            _("Find the metric that falls with every miss, and ignores the false alarms."),
        ],
    ),
}


@drawn(lambda rng: {"use": rng.choice([*TAX_OFFICES])})
def p12_which_metric(use: str = "order") -> Value:
    office = TAX_OFFICES[use]
    return Value(
        prompt=_(
            '{story}\n\nWhich metric should the office put first: `"accuracy"`, `"average '
            'precision"`, `"F1"`, `"log loss"` or `"recall"`? Give its name, in quotes.',
            story=office.story,
        ),
        code=f'tax_metric = "{office.metric}"',
        answer=office.metric,
        choices=["accuracy", "average precision", "F1", "log loss", "recall"],
        slips=office.slips,
        hints=[
            _(
                "What do the inspectors get from the model: a yes or no, a probability, or "
                "something else?"
            ),
            *office.hints,
        ],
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
        _("Spam is positive. Which mistake is a lost real message?"),
        _("`metrics.confusion_counts(sms_is_spam, says_free)` gives the counts."),
        _("Divide 20 × FP + FN by the number of messages. Do the same for each baseline."),
    ],
    explanation=_(
        "The filter has a higher accuracy than flagging no message, but it costs more. Its few "
        "false alarms are expensive, and it misses most of the spam. At these prices, do not use "
        "it."
    ),
)
def u12_one_word() -> Value:
    from course_lib import datasets, metrics

    sms = datasets.sms_spam()
    is_spam = sms["is_spam"].to_numpy()
    counts = metrics.confusion_counts(is_spam, ["free" in text.lower() for text in sms["text"]])

    def costs(cost_fp: int, cost_fn: int) -> tuple[float, float]:
        total = cost_fp * counts.fp + cost_fn * counts.fn
        return total / len(sms), rule_costs(is_spam, cost_fp, cost_fn).min()

    return Value(
        answer=costs(20, 1),
        parts=["filter_cost", "no_model_cost"],
        decimals=2,
        slips=[
            Slip("costs_swapped", _("Each mistake is charged the other's price."), costs(1, 20)),
            Slip("no_prices", _("This counts the mistakes without prices."), costs(1, 1)),
            Slip(
                "not_divided",
                _("These are total costs, not means."),
                costs(20 * len(sms), len(sms)),
            ),
        ],
    )


ENTRIES = [
    three_clients,
    Quiz(
        "q12_order",
        _(
            "Two clinics use one model to put patients in order of risk. The illness is ten times "
            "as common in the second. You want to compare how well it separates ill from healthy "
            "people in each. Which metric fits?"
        ),
        [
            Option(
                _("Average precision"),
                _("It rises with the share of positives, even if the model is no better."),
            ),
            Option(_("Accuracy"), _("It needs a threshold, and depends on the class sizes.")),
            Option(
                _("ROC AUC"),
                _(
                    "It is the chance that an ill person scores above a healthy one. That does "
                    "not depend on how many there are of each."
                ),
                right=True,
            ),
        ],
    ),
    read_a_report,
    Quiz(
        "q12_floor",
        _(
            "Misses are costly, and users need a precision of at least 0.4. Three thresholds give "
            "these scores on validation data. Which do you choose?"
        ),
        [
            Option(_("Recall 0.99, precision 0.1"), _("Its precision is below the floor.")),
            Option(
                _("Recall 0.9, precision 0.45"),
                _("Of the two that reach the floor, it has the higher recall."),
                right=True,
            ),
            Option(
                _("Recall 0.7, precision 0.8"),
                _("It has the best F1, but another reaches the floor with fewer misses."),
            ),
        ],
    ),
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
    Quiz(
        "q12_quantile",
        _(
            "A fish shop predicts its sales, and buys that much. A spare kilo wastes 4 coins. A "
            "missing kilo loses 1 coin. Which τ fits, and how should the shop guess?"
        ),
        [
            Option(
                _("τ = 0.8, and guess high on purpose"),
                _("τ is the price of being too low. Here that is the cheap mistake."),
            ),
            Option(
                _("τ = 0.2, and guess low on purpose"),
                _(
                    "τ = 1 / (1 + 4). The best guess is enough on only one day in five, because "
                    "waste costs more than lost sales."
                ),
                right=True,
            ),
            Option(
                _("τ = 0.25, and guess low on purpose"),
                _(
                    "The direction is right. But the prices must add up to 1, so divide by their "
                    "sum."
                ),
            ),
            Option(
                _("τ = 0.5, and guess the typical day"),
                _("The median is best only when too low and too high cost the same."),
            ),
        ],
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
    Property(
        "capstone_threshold",
        parts={"equal_cost_threshold": "share"},
        needs=cheap_at_equal_prices,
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
            "The cost changes little over a wide range of thresholds, so many answers are right. "
            "With both prices at 1, the mean cost is 1 − accuracy. A defence could be: “We judge "
            "by the share of wrong decisions, because both mistakes cost this centre the same. We "
            "chose the threshold on the validation jobs, and did not use the test jobs.”"
        ),
    ),
    Quiz(
        "q12_defence",
        _(
            'A report says: "We chose mean cost in advance, from the prices of both mistakes. On '
            "5,000 held-out payments, our fraud model costs 0.30 a payment (95% interval 0.26 to "
            '0.34)." What is missing?'
        ),
        [
            Option(
                _("The cost of the best rule that needs no model"),
                _(
                    "Without a baseline, 0.30 means nothing. If flagging no payment costs 0.20, "
                    "the model loses money."
                ),
                right=True,
            ),
            Option(
                _("The accuracy, to show that the model is usually right"),
                _(
                    "When fraud is rare, even flagging nothing is usually right. Cost fits this "
                    "decision."
                ),
            ),
            Option(
                _("The threshold that is cheapest on those 5,000 payments"),
                _("That would tune on the test data, and make the cost look lower than it is."),
            ),
        ],
    ),
    Quiz(
        "q12_scoring",
        _(
            "You pass a cost function to `make_scorer`, but forget `greater_is_better=False`. "
            "Three settings have mean costs of 0.2, 0.5 and 0.9. What does the search do?"
        ),
        [
            Option(
                _("It picks the setting that costs 0.2"),
                _(
                    "It cannot know that your number is a cost. You must tell it that lower is "
                    "better."
                ),
            ),
            Option(
                _("It picks the setting with the best accuracy"),
                _("Accuracy is used only when you give no `scoring=` at all."),
            ),
            Option(
                _("It picks the setting that costs 0.9"),
                _(
                    "The search always takes the highest score. So it picks the most expensive "
                    "setting, and gives no warning."
                ),
                right=True,
            ),
            Option(
                _("It stops with an error about the sign"),
                _(
                    "Any number is a valid score, so nothing stops it. That makes this slip easy "
                    "to miss."
                ),
            ),
        ],
    ),
    p12_by_hand,
    Function(
        "p12_baseline",
        name=_("the mean cost of the cheaper rule"),
        reference=lambda y_true, cost_fp, cost_fn: rule_costs(y_true, cost_fp, cost_fn).min(),
        inputs=labels_and_prices,
        ask=_("Which cases does each rule get wrong, and what kind of mistake is that?"),
        slips=[
            Slip(
                "costs_swapped",
                _("Each rule is charged the other's price."),
                lambda y, fp, fn: rule_costs(y, fn, fp).min(),
                _("Flagging everything makes false positives."),
            ),
            Slip(
                "costlier_rule",
                _("Your function takes the rule that costs more."),
                lambda y, fp, fn: rule_costs(y, fp, fn).max(),
                _("For a cost, lower is better."),
            ),
            Slip(
                "always_flags_all",
                _("Your function always prices flagging every case."),
                lambda y, fp, fn: rule_costs(y, fp, fn)[0],
                _("The other rule can be cheaper."),
            ),
            Slip(
                "always_flags_none",
                _("Your function always prices flagging no case."),
                lambda y, fp, fn: rule_costs(y, fp, fn)[1],
                _("The other rule can be cheaper."),
            ),
            *(
                Slip(
                    "majority_rule",
                    _("Your function always answers with the most common label."),
                    lambda y, fp, fn, under=under: rule_costs(y, fp, fn)[int(under(y.mean(), 0.5))],
                    _("That makes the fewest mistakes, but they may be the costly ones."),
                )
                for under in (np.less, np.less_equal)
            ),
            Slip(
                "adds_rules",
                _("Your function adds the costs of the two rules."),
                lambda y, fp, fn: rule_costs(y, fp, fn).sum(),
                _("You would follow only one."),
            ),
        ],
        hints=[
            _("If you flag every case, which cases do you get wrong? And if you flag none?"),
            _(
                "Flagging all pays `cost_fp` for each negative. Flagging none pays for each "
                "positive."
            ),
            _(
                "Divide each of the two totals by the number of cases, and return the smaller "
                "result."
            ),
        ],
    ),
    Function(
        "p12_find_the_bug",
        name=_("the cost to report"),
        reference=lambda validation_costs, test_costs: test_costs[np.argmin(validation_costs)],
        inputs=two_cost_curves,
        slips=[
            Slip(
                "tunes_on_test_data",
                _("Your function lets the test data choose the threshold, and then judge it too."),
                lambda validation, test: test.min(),
            ),
            Slip(
                "reports_validation_cost",
                _(
                    "Your function lets the validation data choose the threshold, and then judge "
                    "it too."
                ),
                lambda validation, test: validation.min(),
            ),
            Slip(
                "sets_swapped",
                _("Your function chooses on the test data, and reports on the validation data."),
                lambda validation, test: validation[test.argmin()],
            ),
            Slip(
                "costliest_threshold",
                _("Your function chooses the most expensive threshold."),
                lambda validation, test: test[validation.argmax()],
                _("For a cost, lower is better."),
            ),
            Slip(
                "both_sets",
                _("Your function chooses with both sets, so the test data still helps to choose."),
                lambda validation, test: test[np.argmin(validation + test)],
            ),
            Slip(
                "position_not_cost",
                _("Your function returns the position of the threshold, not its cost."),
                lambda validation, test: validation.argmin(),
            ),
        ],
        hints=[
            _("The function does two jobs: it chooses, and it reports. Which data does each use?"),
            _("Data that made a choice cannot also judge it."),
            _("Find the position in one array, and read the cost at that position in the other."),
        ],
    ),
    p12_prices,
    p12_which_metric,
    ProofStep(
        "p12_proof_step",
        name=_("the change in the mean loss"),
        reference=lambda s, tau: s - tau,
        ranges={"s": (0.05, 0.95), "tau": (0.05, 0.95)},
        slips=[
            Slip(
                "fall_as_rise",
                _("Your function adds the fall of step 2."),
                lambda s, tau: s * (1 - tau) + (1 - s) * tau,
                _("A fall is negative."),
            ),
            Slip(
                "days_not_weighted",
                _("Your function counts the two kinds of day alike."),
                lambda s, tau: 1 - 2 * tau,
                _("Weight each by its share."),
            ),
            Slip(
                "shares_swapped",
                _("The two shares have changed places."),
                lambda s, tau: 1 - s - tau,
                _("s is the share of the days in step 1."),
            ),
            Slip(
                "fall_on_every_day",
                _("Your function gives every day the fall."),
                lambda s, tau: s * (1 - tau) - tau,
                _("Step 2 covers only a share of them."),
            ),
            Slip("rise_only", _("Your function leaves out step 2."), lambda s, tau: s * (1 - tau)),
            Slip(
                "wrong_sign",
                _("Your sign is reversed."),
                lambda s, tau: tau - s,
                _("A rise is positive."),
            ),
        ],
        hints=[
            _("What share of the days does step 1 cover? And step 2?"),
            _("Multiply each change by its share of the days."),
            _("Take s times the rise, minus 1 − s times the fall."),
        ],
    ),
    u12_one_word,
]
