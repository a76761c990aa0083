"""The checks and hints of problem set 03."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array, labels
from course_tools.tutor.kinds import (
    ANY_METRIC,
    COUNTING,
    CountMetric,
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


def three_folders(rng: np.random.Generator, size: int) -> tuple[Array, Array, int]:
    y_true, y_pred = labels(rng, size, classes=3)
    return y_true, y_pred, int(rng.choice(y_pred))


def worse_together(y_true: Array, first: Array, second: Array) -> Iterator[Need]:
    both = first & second
    yield Need(
        "nothing_flagged",
        both.any(),
        _("At least one message must be flagged by both filters."),
        _("With nothing flagged, precision is undefined."),
    )
    together = y_true[both == 1].mean()
    for name, flags in [("first", first), ("second", second)]:
        alone = y_true[flags == 1].mean()
        yield Need(
            "not_lower",
            together < alone,
            _("The joined filter must have a lower precision than each filter alone."),
            _(
                "It has {together:.3g}, and `{name}` has {alone:.3g}.",
                together=together,
                name=name,
                alone=alone,
            ),
        )


def two_days(rng: Random) -> Givens:
    few, many = rng.choice([10, 15, 20]), rng.randrange(40, 81, 5)
    return {
        "monday": (rng.randrange(150, 401, 50), few, rng.randint(few // 2, few - 1)),
        "tuesday": (rng.randrange(200, 501, 50), many, rng.randint(many // 3, many - 5)),
    }


@drawn(two_days)
def p03_by_hand(
    monday: Sequence[int] = (200, 10, 9), tuesday: Sequence[int] = (300, 40, 20)
) -> Value:
    messages, flagged, spam = map(sum, zip(monday, tuesday, strict=True))
    first, second = monday[2] / monday[1], tuesday[2] / tuesday[1]
    return Value(
        prompt=_(
            "A spam filter runs for two days.\n\n"
            "| Day | Messages | Flagged | Flagged, and really spam |\n"
            "|---|---|---|---|\n"
            "| Monday | {monday} |\n"
            "| Tuesday | {tuesday} |\n\n"
            "What is its precision on all the messages of both days together? Give a fraction "
            "such as `1 / 3`, or at least two decimals.",
            monday=row(monday),
            tuesday=row(tuesday),
        ),
        code=f"two_day_precision = {spam} / {flagged}",
        answer=spam / flagged,
        decimals=2,
        slips=[
            Slip(
                "mean_of_shares",
                _("This is the mean of the two days' precisions."),
                (first + second) / 2,
                _("It gives Monday's few flags as much weight as Tuesday's many."),
            ),
            Slip("sum_of_shares", _("This adds the two days' precisions."), first + second),
            Slip(
                "weighted_by_messages",
                _("This weights each day's precision by its messages."),
                (first * monday[0] + second * tuesday[0]) / messages,
                _("Only the flagged ones count."),
            ),
            Slip(
                "false_alarm_share",
                _("This is the share of the flags that were wrong."),
                (flagged - spam) / flagged,
            ),
            Slip(
                "over_all_cases",
                _("This divides by all the messages, flagged or not."),
                spam / messages,
            ),
            Slip(
                "flagged_share",
                _("This is the share of the messages that were flagged."),
                flagged / messages,
            ),
            Slip("count_not_share", _("This is the number of right flags, not their share."), spam),
        ],
        hints=[
            _("Imagine that nobody emptied the spam folder between the two days."),
            _("How many messages are in it on Tuesday night? How many of those are spam?"),
            _("Add the counts first, and divide only once."),
        ],
    )


def bank_costs(rng: Random) -> Givens:
    saving = rng.choice([40, 50, 60, 75, 80, 100, 120, 150])
    return {"cost": rng.randint(5, saving * 2 // 5), "saving": saving}


@drawn(bank_costs)
def p03_break_even(cost: int = 12, saving: int = 80) -> Value:
    return Value(
        prompt=_(
            "A bank's model flags card payments as fraud, and a clerk checks every flagged "
            "payment. Each check costs {cost} euros, whatever it shows. Each fraud that is "
            "flagged is stopped, which saves {saving} euros.\n\n"
            "At what precision do the savings exactly pay for the checks? Give a share between 0 "
            "and 1, as a fraction or with at least two decimals."
        ),
        code=f"precision_needed = {cost} / {saving}",
        answer=cost / saving,
        decimals=2,
        slips=[
            Slip(
                "complement",
                _("This is the share of the flags that may be false."),
                (saving - cost) / saving,
            ),
            Slip(
                "upside_down",
                _("This is the number of checks that one fraud pays for."),
                saving / cost,
            ),
            Slip(
                "right_flags_are_free",
                _("This pays only for the checks of false alarms."),
                cost / (saving + cost),
                _("A right flag is checked too."),
            ),
            Slip(
                "wrong_denominator",
                _("This is the number of right flags for each false alarm, not for each flag."),
                cost / (saving - cost),
            ),
            Slip(
                "half",
                _("At this precision the bank already gains."),
                0.5,
                _("A lower one is enough."),
            ),
        ],
        hints=[
            _("Imagine 100 flagged payments. What does it cost to check them all?"),
            _("How many frauds must be among them, to save exactly that much?"),
            _("Precision is that number of frauds, as a share of the flagged payments."),
        ],
    )


@on_data(
    hints=[
        _("`sms_is_spam` is the truth, and `has_free` is the prediction."),
        _("`metrics.precision` takes the truth first, and the prediction second."),
        _("If every message is flagged, the precision is the share of spam in `sms_is_spam`."),
    ],
    explanation=_(
        "One word is far above the baseline, but its precision is below that of the lesson's "
        "filter. People also write 'free' to their friends, and all those messages would be lost."
    ),
)
def u03_one_word() -> Value:
    from course_lib import datasets

    sms = datasets.sms_spam()
    spam = sms["is_spam"].to_numpy() == 1
    flagged = sms["text"].str.contains("free", case=False).to_numpy(dtype=bool)
    precision, baseline = spam[flagged].mean(), spam.mean()
    return Value(
        answer=(precision, baseline),
        parts=("word_precision", "word_baseline"),
        decimals=2,
        slips=[
            Slip(
                "recall",
                _("Your precision divides by all the spam, not by the flagged messages."),
                (flagged[spam].mean(), baseline),
                _("Swapping the truth and the prediction has this effect."),
            ),
            Slip(
                "accuracy",
                _("Your precision is the accuracy, which also counts the inbox."),
                (np.mean(spam == flagged), baseline),
            ),
            Slip(
                "majority_baseline",
                _("Your baseline is the share of real messages, which is the one for accuracy."),
                (precision, 1 - baseline),
            ),
        ],
    )


ENTRIES = [
    p03_by_hand,
    Function(
        "p03_any_class",
        name=_("the precision of the chosen class"),
        may_call=COUNTING,
        reference=lambda y_true, y_pred, positive: np.mean(y_true[y_pred == positive] == positive),
        inputs=three_folders,
        ask=_("Which cases were put into the chosen class?"),
        slips=[
            Slip(
                "recall",
                _("Your function divides by the cases that really are in the class."),
                lambda y_true, y_pred, positive: np.mean(y_pred[y_true == positive] == positive),
                _("Precision divides by those that were put into it."),
            ),
            Slip(
                "ignores_positive",
                _("Your function always takes class 1 as positive."),
                lambda y_true, y_pred, positive: np.mean(y_true[y_pred == 1] == 1),
                _("Use the argument `positive`."),
            ),
            Slip(
                "only_zero_is_negative",
                _("Your function counts a false alarm only when the truth is 0."),
                lambda y_true, y_pred, positive: (
                    (tp := np.sum(y_true[y_pred == positive] == positive))
                    / (tp + np.sum(y_true[y_pred == positive] == 0))
                ),
                _("Every class but the chosen one is negative."),
            ),
            Slip(
                "counts_other_classes",
                _("Your function counts the right predictions of every class as TP."),
                lambda y_true, y_pred, positive: (
                    np.sum(y_true == y_pred) / np.sum(y_pred == positive)
                ),
                _("Only those of the chosen class are true positives."),
            ),
            Slip(
                "mean_of_labels",
                _("Your function takes the mean of the class numbers."),
                lambda y_true, y_pred, positive: np.mean(y_true[y_pred == positive]),
                _("That is a share only for 0s and 1s, so make a mask first."),
            ),
            Slip(
                "accuracy",
                _("Your function computes accuracy, over all the classes."),
                lambda y_true, y_pred, positive: np.mean(y_true == y_pred),
            ),
            Slip(
                "over_all_cases",
                _("Your function divides TP by all the cases, flagged or not."),
                lambda y_true, y_pred, positive: np.mean(
                    (y_true == positive) & (y_pred == positive)
                ),
            ),
        ],
        hints=[
            _("A case is flagged when its prediction is the chosen class."),
            _("`y_pred == positive` is the mask of the flagged cases."),
            _("Pick out the truth of those cases. What share of it equals `positive`?"),
        ],
    ),
    CountMetric(
        "p03_find_the_bug",
        name=_("the share of the spam folder that is real"),
        may_call=ANY_METRIC,
        formula="FP / (TP + FP)",
        slips=[
            Slip(
                "over_all_cases",
                _("Your function gives the lost messages as a share of all the messages."),
                "FP / N",
                _("The question is about the spam folder."),
            ),
        ],
        hints=[
            _(
                "Try ten messages, of which one is flagged, and that one is real. What should it "
                "give?"
            ),
            _(
                "`np.mean` divides by the length of the mask. Which messages does that length "
                "count?"
            ),
            _("Keep the count of the lost messages, but divide it by the size of the spam folder."),
        ],
    ),
    Property(
        "p03_worse_together",
        parts={"y_true": "labels", "first": "labels", "second": "labels"},
        needs=worse_together,
        hints=[
            _("The joined filter keeps only the flags on which the two agree. Those can be wrong."),
            _("Let both filters flag the same real message."),
            _("Now give each filter a right flag that the other one does not have."),
        ],
    ),
    p03_break_even,
    ProofStep(
        "p03_solve_for_fp",
        name=_("FP"),
        reference=lambda tp, precision: tp * (1 - precision) / precision,
        ranges={"tp": (2, 60), "precision": (0.1, 0.9)},
        slips=[
            Slip(
                "all_flagged",
                _("Your formula gives TP + FP, all the flagged cases."),
                lambda tp, precision: tp / precision,
                _("One more step is needed."),
            ),
            Slip(
                "share_of_tp",
                _("Your formula takes the share 1 − precision of TP."),
                lambda tp, precision: tp * (1 - precision),
                _("It is a share of all the flagged cases."),
            ),
            Slip(
                "shares_swapped",
                _("Your formula has precision and 1 − precision the wrong way round."),
                lambda tp, precision: tp * precision / (1 - precision),
                _("A higher precision must mean fewer false alarms."),
            ),
            Slip(
                "adds_tp",
                _("Your formula adds TP to the flagged cases."),
                lambda tp, precision: tp / precision + tp,
                _("It is a part of them."),
            ),
            Slip(
                "per_right_flag",
                _("Your formula gives FP / TP, the false alarms for each right flag."),
                lambda tp, precision: (1 - precision) / precision,
            ),
        ],
        hints=[
            _("FP stands only once in step 2. Get it alone on one side."),
            _(
                "Divide both sides by the precision. The left side is now the number of flagged "
                "cases."
            ),
            _("Take the true positives away from both sides."),
        ],
    ),
    u03_one_word,
]
