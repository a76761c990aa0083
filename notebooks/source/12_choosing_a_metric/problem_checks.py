"""The checks and hints of problem set 12."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import isclose
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.messages import Message, _
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    ProofStep,
    Property,
    Slip,
    Value,
    drawn,
    on_data,
    row,
)

Array = NDArray[Any]


def labels_and_prices(rng: np.random.Generator, size: int) -> tuple[Array, int, int]:
    cost_fp, cost_fn = rng.choice([1, 2, 3, 5, 10], 2, replace=False)
    return (rng.random(size) < rng.choice([0.2, 0.4, 0.7])).astype(int), int(cost_fp), int(cost_fn)


def rule_costs(y_true: Array, cost_fp: float, cost_fn: float) -> Array:
    """The mean costs of flagging every case, and of flagging none."""
    return np.array([np.mean(y_true == 0) * cost_fp, np.mean(y_true == 1) * cost_fn])


def two_cost_curves(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    steps = 10 if size < 8 else 1000
    return rng.permutation(steps)[:size] / steps, rng.permutation(steps)[:size] / steps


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
