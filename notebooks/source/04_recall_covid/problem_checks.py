"""The checks and hints of problem set 04."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    ProofStep,
    Property,
    Slip,
    Value,
    count_slips,
    drawn,
    on_data,
)

from .exercises import ppv

RATES = {"prevalence": (0.02, 0.4), "sensitivity": (0.6, 0.95), "specificity": (0.6, 0.95)}


def two_kits(rng: np.random.Generator, size: int) -> tuple[Array, ...]:
    return tuple(rng.integers(0, 2, (3, size)))


def kit_trial(rng: Random) -> Givens:
    infected = rng.choice([40, 50, 60, 75, 80])
    missed = rng.randint(4, infected // 2)
    return {
        "people": rng.randrange(300, 601, 50),
        "flagged": rng.randrange(infected + 10, 141, 5),
        "found": infected - missed,
        "missed": missed,
    }


@drawn(kit_trial)
def p04_by_hand(people: int = 400, flagged: int = 80, found: int = 36, missed: int = 14) -> Value:
    cleared, infected = people - flagged, found + missed
    tn = cleared - missed
    counts = {"tp": found, "fp": flagged - found, "fn": missed, "tn": tn}
    return Value(
        prompt=_(
            "A kit is tried on {people} people. It flags {flagged}, and clears the other "
            "{cleared}. A laboratory then finds that {found} of the flagged people are infected, "
            "and so are {missed} of the cleared people.\n\n"
            "What is the kit's recall? Give a fraction such as `1 / 3`, or at least two decimals.",
            cleared=cleared,
        ),
        code=f"kit_recall = {found} / {infected}",
        answer=found / infected,
        decimals=2,
        slips=[
            *count_slips("precision", "specificity", "accuracy", **counts),
            Slip(
                "miss_rate",
                _("This is the share of the infected who were missed."),
                missed / infected,
            ),
            Slip(
                "over_all_cases", _("This divides by everybody, infected or not."), found / people
            ),
            Slip(
                "npv", _("This is the share of the cleared people who are healthy."), tn / cleared
            ),
            Slip(
                "prevalence",
                _("This is the prevalence: the share who are infected."),
                infected / people,
            ),
            Slip(
                "wrong_denominator", _("This divides those found by those missed."), found / missed
            ),
        ],
        hints=[
            _("Recall starts from all the infected people. How many are there?"),
            _("Some of the infected people were flagged, and some were cleared."),
            _("Divide the infected people who were flagged by those two groups together."),
        ],
    )


def limits(rng: Random) -> Givens:
    return {"lowest": rng.randint(90, 99) / 100, "limit": rng.choice([0.02, 0.04, 0.05, 0.1, 0.2])}


@drawn(limits)
def p04_good_test(lowest: float = 0.99, limit: float = 0.1) -> Property:
    def needs(prevalence: float, sensitivity: float, specificity: float) -> Iterator[Need]:
        def yours(share: float) -> Message:
            return _("Yours is {share:g}.", share=share)

        yield Need(
            "nobody_ill", prevalence > 0, _("Somebody must be ill."), _("Your prevalence is 0.")
        )
        yield Need(
            "low_sensitivity",
            sensitivity >= lowest,
            _("The sensitivity must be at least {lowest}."),
            yours(sensitivity),
        )
        yield Need(
            "low_specificity",
            specificity >= lowest,
            _("The specificity must be at least {lowest}."),
            yours(specificity),
        )
        share = ppv(prevalence, sensitivity, specificity)
        yield Need(
            "ppv_too_high",
            share < limit,
            _("The PPV must be below {limit}."),
            yours(round(share, 3)),
        )

    rare = next(share for share in (0.01, 0.001, 0.0001) if ppv(share, lowest, lowest) < limit)
    return Property(
        prompt=_(
            "Invent an illness and a test for it. Give three shares between 0 and 1, so that:\n\n"
            "- the prevalence is above 0;\n"
            "- the sensitivity and the specificity are both at least {lowest};\n"
            "- and yet the PPV is below {limit}.\n\n"
            "Many answers are right."
        ),
        code=f"prevalence = {rare}\nsensitivity = {lowest}\nspecificity = {lowest}",
        parts={"prevalence": "share", "sensitivity": "share", "specificity": "share"},
        needs=needs,
        hints=[
            _(
                "The false alarms must be more than {times:g} times the true alarms.",
                times=1 / limit - 1,
            ),
            _("With a specificity of 1 there are no false alarms, so keep it as low as you may."),
            _("Now make the illness rarer, until the true alarms are few enough."),
        ],
    )


class Promise(NamedTuple):
    """What a bank promises, and the metric that measures it."""

    metric: str
    story: Message
    silent_on: Message
    hints: list[Message]


PROMISES = {
    "to_customers": Promise(
        "specificity",
        _(
            'Blocking an honest payment can cost the bank a customer, so it makes a promise: "Of '
            'every 1,000 honest payments, we block at most one."\n\n'
            "Which one metric tells the bank whether it keeps this promise, however common fraud "
            "is?"
        ),
        _("The promise says nothing about missed frauds."),
        [
            _("Are the honest payments a row of the confusion matrix, or a column?"),
            _("Look for the metric whose denominator is all the cases that are truly negative."),
        ],
    ),
    "to_insurer": Promise(
        "recall",
        _(
            "An insurer pays for each fraud that gets through, so the bank makes it a promise: "
            '"Of every 100 frauds, at most five get through."\n\n'
            "Which one metric tells the bank whether it keeps this promise, however common fraud "
            "is?"
        ),
        _("The promise says nothing about honest payments that are blocked."),
        [
            _("Are the frauds a row of the confusion matrix, or a column?"),
            _("Look for the metric whose denominator is all the cases that are truly positive."),
        ],
    ),
    "to_police": Promise(
        "precision",
        _(
            'The police look into every blocked payment, so the bank makes them a promise: "Of '
            'every 100 payments that we block, at most ten are honest."\n\n'
            "Which one metric tells the bank whether it keeps this promise?"
        ),
        _("The promise says nothing about missed frauds."),
        [
            _("Are the blocked payments a row of the confusion matrix, or a column?"),
            _("Look for the metric whose denominator is all the cases that were flagged."),
        ],
    ),
}


@drawn(lambda rng: {"promise": rng.choice(list(PROMISES))})
def p04_which_metric(promise: str = "to_customers") -> Value:
    metric, story, silent_on, hints = PROMISES[promise]
    other_whole = _("The promise is about another whole.")
    options = [
        Slip("accuracy", _("Accuracy mixes both mistakes."), "accuracy", silent_on),
        Slip(
            "precision",
            _("Precision is a share of the blocked payments."),
            "precision",
            other_whole,
        ),
        Slip("recall", _("Recall looks only at the frauds."), "recall", other_whole),
        Slip(
            "specificity",
            _("Specificity looks only at the honest payments."),
            "specificity",
            other_whole,
        ),
    ]
    return Value(
        prompt=_(
            "A bank's model blocks card payments that it flags as fraud. Fraud is the positive "
            'class. {story} Answer with one of `"accuracy"`, `"precision"`, `"recall"` or '
            '`"specificity"`, in quotes.',
            story=story,
        ),
        code=f'metric_to_watch = "{metric}"',
        answer=metric,
        choices=[option.gives for option in options],
        slips=[option for option in options if option.gives != metric],
        hints=[_("The promise is about a share. What is its whole?"), *hints],
    )


@on_data(
    hints=[
        _("Look at the printed names. Which label means malignant?"),
        _("`metrics.recall` and `metrics.precision` take the positive label as `positive=`."),
        _("Pass `positive=0` to both. The baseline is the share of `test_y` that equals 0."),
    ],
    explanation=_(
        "Cancer has label 0, so it must be named as the positive class. The model's precision is "
        "far above the baseline. But it misses many cancers, and the recall of label 1 hides that."
    ),
)
def u04_cancers() -> Value:
    from sklearn.datasets import load_breast_cancer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    tumours = load_breast_cancer(as_frame=True)
    train_x, test_x, train_y, test_y = train_test_split(
        tumours.data[["mean radius"]], tumours.target, stratify=tumours.target, random_state=0
    )
    cancer = test_y.to_numpy() == 0
    flagged = LogisticRegression().fit(train_x, train_y).predict(test_x) == 0
    recall, precision, baseline = flagged[cancer].mean(), cancer[flagged].mean(), cancer.mean()
    of_benign = (1 - flagged[~cancer].mean(), 1 - cancer[~flagged].mean())
    benign = _("Your recall and precision take label 1 as positive, and label 1 is benign.")
    return Value(
        answer=(recall, precision, baseline),
        parts=("cancer_recall", "cancer_precision", "cancer_baseline"),
        decimals=2,
        slips=[
            Slip("benign_is_positive", benign, (*of_benign, 1 - baseline)),
            Slip("benign_scores", benign, (*of_benign, baseline)),
            Slip(
                "benign_baseline",
                _("Your baseline is the share of benign tumours, which have label 1."),
                (recall, precision, 1 - baseline),
            ),
            Slip(
                "swapped",
                _("Recall and precision have changed places."),
                (precision, recall, baseline),
                _("The truth is the first argument, and the prediction is the second."),
            ),
        ],
    )


ENTRIES = [
    p04_by_hand,
    ProofStep(
        "p04_test_twice",
        name=_("the PPV after two positive results"),
        reference=lambda prevalence, *rates: ppv(ppv(prevalence, *rates), *rates),
        ranges=RATES,
        slips=[
            Slip("one_test", _("Your function gives the PPV after only one test."), ppv),
            Slip(
                "squares_ppv",
                _("Your function multiplies the PPV by itself, which lowers it."),
                lambda *rates: ppv(*rates) ** 2,
                _("The second test meets another crowd: only the people who were flagged."),
            ),
            Slip(
                "squares_false_share",
                _("Your function squares the share of the alarms that are false."),
                lambda *rates: 1 - (1 - ppv(*rates)) ** 2,
                _("Count the ill and the healthy people who are flagged twice, each on their own."),
            ),
            Slip(
                "squares_specificity",
                _("Your function counts a healthy person who is flagged by either test."),
                lambda share, found, cleared: ppv(share, found**2, cleared**2),
                _("A false alarm now needs both tests to be wrong."),
            ),
            Slip(
                "squares_prevalence",
                _("Your function uses the prevalence twice."),
                lambda *rates: ppv(*rates) ** 2 / (ppv(*rates) ** 2 + (1 - ppv(*rates)) ** 2),
                _("A person is tested twice, but is ill or healthy only once."),
            ),
            Slip(
                "finds_all_again",
                _("Your function uses the sensitivity only once."),
                lambda share, found, cleared: ppv(share, found, 1 - (1 - cleared) ** 2),
                _("The second test can miss too."),
            ),
            Slip(
                "clears_nobody_again",
                _("Your function uses the specificity only once."),
                lambda share, found, cleared: ppv(share, found**2, cleared),
                _("The second test clears most of the false alarms."),
            ),
            Slip(
                "not_divided",
                _("Your function gives the share of the crowd who are ill and flagged twice."),
                lambda share, found, cleared: share * found**2,
                _("PPV divides by everybody who is flagged twice."),
            ),
        ],
        hints=[
            _("Follow the ill people and the healthy people through both tests, as two groups."),
            _(
                "Each test keeps the share `sensitivity` of the ill people who take it. What "
                "share of the healthy people does it keep?"
            ),
            _(
                "In Bayes' rule, multiply the true alarms and the false alarms once more, each by "
                "the share that the second test keeps."
            ),
        ],
    ),
    Function(
        "p04_find_the_bug",
        name=_("the recall of the two kits together"),
        reference=lambda y_true, first, second: np.mean((first | second)[y_true == 1]),
        inputs=two_kits,
        slips=[
            Slip(
                "exactly_one",
                _("Your function finds a person only when exactly one kit flags them."),
                lambda y_true, first, second: np.mean((first != second)[y_true == 1]),
            ),
            Slip(
                "needs_both",
                _("Your function finds a person only when both kits flag them."),
                lambda y_true, first, second: np.mean((first & second)[y_true == 1]),
                _("One is enough."),
            ),
            Slip(
                "counts_twice",
                _("Your function counts a person twice when both kits flag them."),
                lambda y_true, first, second: np.mean((first + second)[y_true == 1]),
            ),
            Slip(
                "precision",
                _("Your function computes precision."),
                lambda y_true, first, second: np.mean(y_true[(first | second) == 1]),
                _("It divides by the flagged people."),
            ),
            Slip(
                "better_kit",
                _("Your function gives the recall of the better kit."),
                lambda y_true, *kits: max(np.mean(kit[y_true == 1]) for kit in kits),
                _("Each kit can find people whom the other one misses."),
            ),
        ],
        hints=[
            _("Try one infected person, and every pair of answers that the two kits can give."),
            _("A recall can never be above 1. When does `found` grow too large?"),
            _(
                "Make one mask for the people whom either kit flags, and count that. `|` means "
                '"or".'
            ),
        ],
    ),
    p04_good_test,
    p04_which_metric,
    ProofStep(
        "p04_accuracy_from_rates",
        name=_("the accuracy"),
        reference=lambda prevalence, sensitivity, specificity: (
            prevalence * sensitivity + (1 - prevalence) * specificity
        ),
        ranges=RATES,
        slips=[
            Slip(
                "equal_weights",
                _("Your formula gives both rates the same weight."),
                lambda share, found, cleared: (found + cleared) / 2,
                _("The two rows differ in size."),
            ),
            Slip(
                "weights_swapped",
                _("Your formula has the weights swapped."),
                lambda share, found, cleared: (1 - share) * found + share * cleared,
                _("Sensitivity is about the ill."),
            ),
            Slip(
                "flagged_share",
                _("Your formula gives the share that is flagged."),
                lambda share, found, cleared: share * found + (1 - share) * (1 - cleared),
                _("It has FP in place of TN."),
            ),
            Slip(
                "leaves_out_tn",
                _("Your formula gives TP / N."),
                lambda share, found, cleared: share * found,
                _("The true negatives are right too."),
            ),
            Slip(
                "leaves_out_tp",
                _("Your formula gives TN / N, which is step 2."),
                lambda share, found, cleared: (1 - share) * cleared,
                _("Go on to step 3."),
            ),
            Slip(
                "prevalence_twice",
                _("Your formula takes the specificity of the ill people."),
                lambda share, found, cleared: share * (found + cleared),
                _("It is about the healthy."),
            ),
            Slip(
                "missing_brackets",
                _("Brackets are missing around `1 - prevalence`."),
                lambda share, found, cleared: share * found + 1 - share * cleared,
                _("Python multiplies first."),
            ),
            Slip(
                "unweighted_specificity",
                _("Your formula applies the specificity to everybody, not only to the healthy."),
                lambda share, found, cleared: share * found + cleared,
            ),
        ],
        hints=[
            _("What share of the crowd is healthy?"),
            _("The specificity says what share of those people is cleared. That gives TN / N."),
            _("Accuracy is TP / N + TN / N. Put in step 1 and your step 2."),
        ],
    ),
    u04_cancers,
]
