"""The checks and hints of problem set 15."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array, labels
from course_tools.tutor.kinds import (
    COUNTING,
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

NO_LABEL = -1


def judge_of_answers(rng: Random) -> Givens:
    return {
        "cases": (rng.randrange(100, 401, 100), rng.randrange(500, 901, 100)),
        "percents": (rng.choice([80, 85, 90, 95]), rng.choice([55, 60, 65, 70])),
    }


@drawn(judge_of_answers)
def p15_by_hand(cases: Sequence[int] = (400, 600), percents: Sequence[int] = (90, 70)) -> Value:
    (good, bad), (sensitivity, specificity) = cases, (each / 100 for each in percents)
    found, total = good * sensitivity, good + bad
    return Value(
        prompt=_(
            "A judge passes or fails the answers of a chat program. A good answer is the positive "
            "class.\n\n| Good answers | Bad answers | The judge's sensitivity (%) | Its "
            "specificity (%) |\n|---|---|---|---|\n| {counts} |\n\nWhat share of all the answers "
            "does the judge pass? Give a fraction, or at least two decimals.",
            counts=row([*cases, *percents]),
        ),
        code=f"pass_rate = ({good} * {sensitivity:g} + {bad} * (1 - {specificity:g})) / {total}",
        answer=(found + bad * (1 - specificity)) / total,
        decimals=2,
        slips=[
            Slip(
                "true_rate",
                _("This is the share of the answers that are good."),
                good / total,
                _("The judge makes mistakes."),
            ),
            Slip(
                "no_false_alarms",
                _("This counts only the good answers that pass."),
                found / total,
                _("Some bad answers pass too."),
            ),
            Slip(
                "accuracy",
                _("This is the judge's accuracy."),
                (found + bad * specificity) / total,
                _("Specificity is the share of the bad answers that it fails."),
            ),
        ],
        hints=[
            _("Two kinds of answer pass: true positives and false positives."),
            _(
                "Sensitivity is the share of the good answers that pass. Specificity is the share "
                "of the bad answers that fail."
            ),
            _(
                "Count the good answers that pass and the bad answers that pass. Divide their sum "
                "by all the answers."
            ),
        ],
    )


def three_grades(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    return labels(rng, size, classes=3)


def chance_agreement(first: Array, second: Array, classes: Sequence[int] = (0, 1, 2)) -> float:
    return float(sum(np.mean(first == each) * np.mean(second == each) for each in classes))


def beyond(chance: float, first: Array, second: Array) -> float:
    return (float(np.mean(first == second)) - chance) / (1 - chance)


def some_unlabelled(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    y_true, y_pred = labels(rng, size)
    return y_true, np.where(rng.random(size) < 0.3, NO_LABEL, y_pred)


def agree_by_chance(first: Array, second: Array) -> Iterator[Need]:
    yield Need(
        "one_label",
        len(set(first)) == len(set(second)) == 2,
        _("Each judge must flag at least one message, and clear at least one."),
        _("Put both a 0 and a 1 in each list."),
    )
    agreement = np.mean(first == second)
    yield Need(
        "low_agreement",
        agreement >= 0.8,
        _("The judges must agree on at least 80% of the messages."),
        _("Their agreement is {agreement:.3g}.", agreement=agreement),
    )
    kappa = round(beyond(chance_agreement(first, second), first, second), 12)
    yield Need(
        "not_negative", kappa < 0, _("Kappa must be below 0."), _("It is {kappa:.3g}.", kappa=kappa)
    )


@on_data(
    hints=[
        _("One part of the messages makes the choice, and the other part gives the score."),
        _(
            'For wording A, the AUC is `metrics.roc_auc(validation["is_spam"], validation["A"])`. '
            "Print it for all six."
        ),
        _("Take the wording with the highest of the six. Compute its AUC again, on `held_out`."),
    ]
)
def p15_choose_a_wording() -> Value:
    from course_lib import datasets, metrics

    table = datasets.sms_answers().pivot(index="message", columns="wording", values="p_spam")
    table["is_spam"] = datasets.sms_spam()["is_spam"]
    validation, held_out = table[table.index % 2 == 0], table[table.index % 2 == 1]
    wordings = list("ABCDEF")
    best = max(wordings, key=lambda each: metrics.roc_auc(validation["is_spam"], validation[each]))
    return Value(
        answer=(best, metrics.roc_auc(held_out["is_spam"], held_out[best])),
        parts=("chosen_wording", "held_out_auc"),
        choices=wordings,
        decimals=3,
        slips=[
            Slip(
                "scored_on_validation",
                _("This is the AUC on the messages that chose the wording."),
                (best, metrics.roc_auc(validation["is_spam"], validation[best])),
            ),
            Slip(
                "scored_on_all",
                _("This is the AUC on all the messages, and about half of them chose the wording."),
                (best, metrics.roc_auc(table["is_spam"], table[best])),
            ),
            Slip(
                "labels_not_scores",
                _("This is the AUC of flags at a threshold of 0.5."),
                (best, metrics.roc_auc(held_out["is_spam"], held_out[best] >= 0.5)),
                _("AUC needs the scores themselves."),
            ),
        ],
    )


ENTRIES = [
    p15_by_hand,
    Function(
        "p15_kappa",
        name=_("Cohen's kappa"),
        may_call=[*COUNTING, "accuracy"],
        reference=lambda first, second: beyond(chance_agreement(first, second), first, second),
        inputs=three_grades,
        ask=_("How often would the two judges agree by chance?"),
        slips=[
            Slip(
                "agreement",
                _("Your function gives the agreement, with no correction for chance."),
                lambda first, second: np.mean(first == second),
            ),
            Slip(
                "equal_classes",
                _("Your function takes the chance agreement as one third."),
                lambda first, second: beyond(1 / 3, first, second),
                _("It depends on how often each judge gives each grade."),
            ),
            Slip(
                "two_classes",
                _("Your function leaves grade 2 out of the chance agreement."),
                lambda first, second: beyond(
                    chance_agreement(first, second, (0, 1)), first, second
                ),
            ),
            Slip(
                "not_divided",
                _("Your function subtracts the chance agreement, and does not divide."),
                lambda first, second: np.mean(first == second) - chance_agreement(first, second),
            ),
        ],
        hints=[
            _("You need two shares: the agreement, and the chance agreement."),
            _(
                "By chance, both give grade 0 with probability `np.mean(first == 0) * "
                "np.mean(second == 0)`."
            ),
            _("Add that product over the three grades. Then use the lesson's formula."),
        ],
    ),
    Function(
        "p15_find_the_bug",
        name=_("the share of all the spam that was flagged"),
        reference=lambda y_true, y_pred: np.sum(y_pred[y_true == 1] == 1) / np.sum(y_true == 1),
        inputs=some_unlabelled,
        slips=[
            Slip(
                "drops_no_label",
                _("Your function leaves out the spam that got no label."),
                lambda y_true, y_pred: (
                    np.sum(y_pred[y_true == 1] == 1) / np.sum(y_pred[y_true == 1] != NO_LABEL)
                ),
                _("That spam reaches the inbox too."),
            ),
            Slip(
                "no_label_is_flag",
                _("Your function counts an answer with no label as a flag."),
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1] != 0),
            ),
            Slip(
                "mean_of_labels",
                _("Your function takes the mean of the predictions, with their −1s."),
                lambda y_true, y_pred: np.mean(y_pred[y_true == 1]),
                _("Make a mask first."),
            ),
        ],
        hints=[
            _(
                "Try two spam messages. One is flagged, and the other gets no label. What should "
                "the recall be?"
            ),
            _("Which spam messages are in neither `tp` nor `fn`?"),
            _("Every spam message that was not flagged is a miss."),
        ],
    ),
    Property(
        "p15_agree_by_chance",
        parts={"first": "labels", "second": "labels"},
        needs=agree_by_chance,
        hints=[
            _("The chance agreement is high when both judges seldom flag."),
            _("Try ten messages, and let each judge flag only one."),
            _("Must they flag the same message?"),
        ],
    ),
    p15_choose_a_wording,
    ProofStep(
        "p15_no_bias",
        name=_("the true rate at which the judge has no bias"),
        reference=lambda sensitivity, specificity: (
            (1 - specificity) / (2 - sensitivity - specificity)
        ),
        ranges={"sensitivity": (0.5, 0.95), "specificity": (0.5, 0.95)},
        slips=[
            Slip(
                "complement",
                _("Your formula gives 1 − p, the share of negative cases."),
                lambda sensitivity, specificity: (
                    (1 - sensitivity) / (2 - sensitivity - specificity)
                ),
            ),
            Slip(
                "odds",
                _("Your formula gives p / (1 − p)."),
                lambda sensitivity, specificity: (1 - specificity) / (1 - sensitivity),
                _("p stands on both sides of step 2."),
            ),
            Slip(
                "correction_denominator",
                _("Your formula divides by sensitivity + specificity − 1."),
                lambda sensitivity, specificity: (
                    (1 - specificity) / (sensitivity + specificity - 1)
                ),
                _("That denominator belongs to the correction. Start again from step 2."),
            ),
        ],
        hints=[
            _("Multiply out the right side of step 2."),
            _("Move every term that holds p to the left side."),
            _(
                "The left side is p times the sum of 1 − sensitivity and 1 − specificity. Divide "
                "by that sum."
            ),
        ],
    ),
]
