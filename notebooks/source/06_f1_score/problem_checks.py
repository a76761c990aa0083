"""The checks and hints of problem set 06."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import harmonic_mean
from typing import NamedTuple

import numpy as np

from course_lib import metrics
from course_lib.messages import Message, _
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
    insist,
    on_data,
)

from .exercises import ARITHMETIC, HARMONIC, floor


def three_classes_and_one(rng: np.random.Generator, size: int) -> tuple[Array, Array, int]:
    y_true, y_pred = labels(rng, size, classes=3)
    return y_true, y_pred, int(rng.choice(y_true))


def f1_with(y_true: Array, y_pred: Array, positive: int, mistakes: Array) -> float:
    """F1 for one class, with this mask taken as its mistakes."""
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return float(2 * tp / (2 * tp + np.sum(mistakes)))


def higher_f1_more_mistakes(y_true: Array, first: Array, second: Array) -> Iterator[Need]:
    for name, y_pred in [("first", first), ("second", second)]:
        yield Need(
            "no_true_positive",
            (y_true & y_pred).any(),
            _("Each model needs at least one true positive."),
            _("`{name}` has none.", name=name),
        )
    f1 = [metrics.f1(y_true, y_pred) for y_pred in (first, second)]
    yield Need(
        "f1_not_higher",
        f1[0] > f1[1] + 1e-9,
        _("`first` must have the higher F1."),
        _("It has {first:.3g}, and `second` {second:.3g}.", first=f1[0], second=f1[1]),
    )
    mistakes = [np.sum(y_true != y_pred) for y_pred in (first, second)]
    yield Need(
        "not_more_mistakes",
        mistakes[0] > mistakes[1],
        _("`first` must make more mistakes."),
        _("It makes {first}, and `second` {second}.", first=mistakes[0], second=mistakes[1]),
    )


def leaf_counts(rng: Random) -> Givens:
    fp, fn, tp = rng.randint(2, 20), rng.randint(2, 20), rng.randint(6, 30)
    return {"tn": rng.choice([100, 150, 200]) - fp - fn - tp, "fp": fp, "fn": fn, "tp": tp}


@drawn(leaf_counts)
def p06_by_hand(tn: int = 68, fp: int = 4, fn: int = 16, tp: int = 12) -> Value:
    photos, mistakes = tn + fp + fn + tp, fp + fn
    precision, recall, f1 = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + mistakes)
    return Value(
        prompt=_(
            "A model looks for diseased leaves in {photos} photos. Diseased is the positive "
            "class.\n\n"
            "| | Prediction: healthy | Prediction: diseased |\n|---|---|---|\n"
            "| **Truth: healthy** | {tn} | {fp} |\n| **Truth: diseased** | {fn} | {tp} |\n\n"
            "What is its F1? Give a fraction such as `1 / 3`, or at least two decimals.",
            photos=photos,
        ),
        code=f"leaf_f1 = {2 * tp} / ({2 * tp} + {fp} + {fn})",
        answer=f1,
        decimals=2,
        slips=[
            Slip(
                "accuracy",
                _("This is the accuracy."),
                1 - mistakes / photos,
                _("F1 does not use the true negatives."),
            ),
            Slip("precision", _("This is the precision alone."), precision),
            Slip("recall", _("This is the recall alone."), recall),
            Slip("arithmetic_mean", ARITHMETIC, (precision + recall) / 2, HARMONIC),
            Slip(
                "wrong_positive",
                _("This takes healthy as the positive class."),
                2 * tn / (2 * tn + mistakes),
            ),
            Slip(
                "tp_counted_once",
                _("This is TP / (TP + FP + FN)."),
                tp / (tp + mistakes),
                _("F1 counts TP twice."),
            ),
            Slip("no_factor_two", _("This is half of F1."), f1 / 2, _("A factor 2 is missing.")),
        ],
        hints=[
            _("Read the axes first. Which cell holds the diseased leaves that were flagged?"),
            _("You need TP and the two kinds of mistake. One of the four cells is not used."),
            _("Divide twice TP by the sum of twice TP and all the mistakes."),
        ],
    )


class Claim(NamedTuple):
    f1: float
    precision: float | None = None
    recall: float | None = None

    def trap(self) -> str:
        """The id of the slip that judges this claim wrongly."""
        lowest = min(value for value in (self.precision, self.recall) if value)
        insist(abs(lowest - floor(self.f1)) > 0.015 and lowest != self.f1)
        if lowest < floor(self.f1):
            return "forgets_the_floor"
        if self.precision and self.recall:
            gap = abs(harmonic_mean([self.precision, self.recall]) - self.f1)
            insist(not 1e-9 < gap < 0.03)
            return "only_the_floor" if gap > 1e-9 else "doubts_right_f1"
        return "f1_as_floor" if lowest < self.f1 else "doubts_high_precision"

    def as_row(self, seller: str) -> Message:
        cells = {name: value or _("not given") for name, value in self._asdict().items()}
        return _("| {seller} | {f1} | {precision} | {recall} |", seller=seller, **cells)


# A list with several faults is told the first of these.
WRONG_LISTS = {
    "f1_as_floor": (
        _("Your list rejects a value that is below its F1, but not below the floor."),
        None,
    ),
    "doubts_high_precision": (
        _("Your list rejects a high precision with a low F1."),
        _("A low recall explains that."),
    ),
    "doubts_right_f1": (_("Your list rejects an F1 that fits its precision and recall."), None),
    "forgets_the_floor": (_("Your list misses a value that is below its floor."), None),
    "only_the_floor": (
        _("Your list misses a claim that respects the floor, and is still impossible."),
        None,
    ),
}


def five_claims(rng: Random) -> Givens:
    claims = [Claim(rng.randint(3, 5) / 10, precision=rng.choice([0.9, 0.95, 1.0]))]
    for tenths in rng.sample(range(5, 10), 3):
        below = (2 * tenths - rng.randint(1, 5)) / 20
        claims.append(Claim(tenths / 10, **{rng.choice(["precision", "recall"]): below}))
    # The harmonic mean of each of these pairs has two decimals, so no rounding is needed.
    pair = rng.sample(rng.choice([(0.6, 0.4), (0.9, 0.3), (0.9, 0.6), (0.7, 0.3), (1.0, 0.6)]), 2)
    claims.append(
        Claim(round(harmonic_mean(pair) + rng.choice([-0.1, -0.05, 0, 0, 0.05]), 2), *pair)
    )
    return {"claims": rng.sample(claims, len(claims))}


@drawn(five_claims)
def p06_impossible_claims(
    claims: Sequence[Claim] = (
        Claim(0.5, recall=0.35),
        Claim(0.8, precision=0.6),
        Claim(0.4, precision=1.0),
        Claim(0.7, precision=0.9, recall=0.75),
        Claim(0.9, recall=0.85),
    ),
) -> Value:
    sellers = dict(zip("ABCDE", claims, strict=True))
    traps = {seller: claim.trap() for seller, claim in sellers.items()}
    impossible = {
        each for each in sellers if traps[each] in ("forgets_the_floor", "only_the_floor")
    }
    insist(len(impossible) in (2, 3) and {"f1_as_floor", "forgets_the_floor"} <= {*traps.values()})
    possible = set(sellers) - impossible
    slips = [Slip("lists_the_possible", _("These are the claims that can be true."), possible)]
    for misjudged in (each for size in range(1, 5) for each in combinations(sellers, size)):
        fault = min((traps[seller] for seller in misjudged), key=list(WRONG_LISTS).index)
        headline, detail = WRONG_LISTS[fault]
        slips.append(Slip(fault, headline, impossible ^ set(misjudged), detail))
    return Value(
        prompt=_(
            "Five sellers describe their kits. Each seller's numbers come from one test, and none "
            "of them is rounded.\n\n"
            "| Seller | F1 | Precision | Recall |\n|---|---|---|---|\n{A}\n{B}\n{C}\n{D}\n{E}\n\n"
            "Which sellers' claims are impossible? Give a list of all their letters, each in "
            'quotes, such as `["X", "Y", "Z"]`.',
            **{seller: claim.as_row(seller) for seller, claim in sellers.items()},
        ),
        code=f"impossible = {json.dumps(sorted(impossible))}",
        answer=impossible,
        choices=list(sellers),
        slips=slips,
        hints=[
            _("What does each F1 guarantee about precision and recall?"),
            _(
                "Work out the floor z / (2 − z) for each seller, and compare the given values "
                "with it."
            ),
            _("One seller gives all three numbers. There you can compute F1 yourself."),
        ],
    )


@on_data(
    hints=[
        _('The rule\'s predictions are `jobs["compounds"] >= 1000`.'),
        _("The baseline flags every job: `np.ones(len(jobs))`."),
        _("Use `metrics.f1` twice. The floor of an F1 of z is z / (2 − z)."),
    ],
    explanation=_(
        "The rule's F1 of 0.34 is about three times the baseline's 0.11. Its "
        "precision is 0.27 and its recall is 0.44, and both are above the floor of "
        "0.20. Most of its flags are still false alarms."
    ),
)
def u06_long_jobs() -> Value:
    from course_lib import datasets

    jobs = datasets.computing_jobs()
    is_long, flagged = jobs["length"] == "long", jobs["compounds"] >= 1000
    f1, baseline = metrics.f1(is_long, flagged), metrics.f1(is_long, np.ones(len(jobs)))
    least = f1 / (2 - f1)
    return Value(
        answer=(f1, baseline, least),
        parts=["rule_f1", "flag_all_f1", "rule_floor"],
        decimals=2,
        slips=[
            Slip(
                "baseline_precision",
                _("Your baseline is the prevalence."),
                (f1, is_long.mean(), least),
                _("That is the precision of flagging every job. What is its F1?"),
            ),
            Slip(
                "flags_nothing",
                _("Your baseline is the F1 of flagging no job."),
                (f1, 0, least),
                _("Flag every job instead."),
            ),
            Slip(
                "half_of_f1",
                _("Your floor is half of F1."),
                (f1, baseline, f1 / 2),
                _("Divide by 2 − z."),
            ),
        ],
    )


ENTRIES = [
    p06_by_hand,
    ProofStep(
        "p06_baseline",
        name=_("the F1 of flagging every case"),
        reference=lambda prevalence: 2 * prevalence / (prevalence + 1),
        ranges={"prevalence": (0.01, 1.0)},
        slips=[
            Slip(
                "precision", _("Your function gives the baseline's precision alone."), lambda p: p
            ),
            Slip("arithmetic_mean", ARITHMETIC, lambda p: (p + 1) / 2, HARMONIC),
            Slip("no_factor_two", _("Your function gives half of the F1."), lambda p: p / (p + 1)),
            Slip(
                "share_of_negatives",
                _("Your function takes the share of negative cases as the precision."),
                lambda p: 2 * (1 - p) / (2 - p),
            ),
            Slip(
                "uses_the_floor",
                _("Your function computes the floor z / (2 − z), but the prevalence is not an F1."),
                lambda p: p / (2 - p),
            ),
            Slip(
                "recall_of_half",
                _("Your function takes the recall as one half."),
                lambda p: p / (p + 0.5),
                _("This baseline flags every case."),
            ),
        ],
        hints=[
            _("Imagine 100 cases, of which 20 are positive, and flag them all."),
            _("How many positives are missed? What share of the flagged cases is positive?"),
            _(
                "One of precision and recall is 1, and the other is the prevalence. Take their "
                "harmonic mean."
            ),
        ],
    ),
    Function(
        "p06_find_the_bug",
        name=_("the F1 of the positive class"),
        reference=lambda y_true, y_pred, positive: f1_with(
            y_true, y_pred, positive, (y_true == positive) != (y_pred == positive)
        ),
        inputs=three_classes_and_one,
        may_call=[*COUNTING, "precision", "recall"],
        slips=[
            Slip(
                "counts_other_mistakes",
                _("Your function also counts the mix-ups between the two negative classes."),
                lambda t, p, positive: f1_with(t, p, positive, t != p),
                _("For the positive class, are those false alarms, misses, or neither?"),
            ),
            Slip(
                "only_misses",
                _("Your function counts the misses, but not the false alarms."),
                lambda t, p, positive: f1_with(t, p, positive, (t != p) & (t == positive)),
            ),
            Slip(
                "only_false_alarms",
                _("Your function counts the false alarms, but not the misses."),
                lambda t, p, positive: f1_with(t, p, positive, (t != p) & (p == positive)),
            ),
            Slip(
                "counts_true_negatives",
                _("Your function counts the true negatives as mistakes too."),
                lambda t, p, positive: f1_with(t, p, positive, (t != positive) | (p != positive)),
            ),
            Slip(
                "only_true_negatives",
                _("Your function counts the true negatives in place of the mistakes."),
                lambda t, p, positive: f1_with(t, p, positive, (t != positive) & (p != positive)),
            ),
            Slip(
                "fixed_positive",
                _("Your function scores class 1, whatever `positive` is."),
                lambda t, p, positive: f1_with(t, p, 1, (t == 1) != (p == 1)),
            ),
        ],
        hints=[
            _(
                "Let class 0 be positive. A flower of class 1 is called class 2. Is that an FP or "
                "FN?"
            ),
            _("`mistakes` should be FP + FN for the positive class. What else does it count?"),
            _(
                "Count FP and FN one at a time. In each, one array equals `positive`, and the "
                "other does not."
            ),
        ],
    ),
    ProofStep(
        "p06_proof_step",
        name=_("k, the number of mistakes for each true positive"),
        reference=lambda z: 2 * (1 - z) / z,
        ranges={"z": (0.05, 1.0)},
        ask=_("A perfect model has z = 1. How many mistakes does it make?"),
        slips=[
            Slip(
                "gives_the_floor",
                _("Your function gives the floor, which is 1 / (1 + k)."),
                lambda z: z / (2 - z),
            ),
            Slip(
                "one_too_many",
                _("Your function gives 1 + k."),
                lambda z: (2 - z) / z,
            ),
            Slip(
                "no_factor_two",
                _("Your function gives half of k."),
                lambda z: (1 - z) / z,
                _("TP is counted twice in F1."),
            ),
            Slip(
                "upside_down",
                _("Your function gives TP / M, but k is M / TP."),
                lambda z: z / (2 * (1 - z)),
            ),
            Slip(
                "not_divided",
                _("Your function gives z times k."),
                lambda z: 2 * (1 - z),
                _("One division is left to do."),
            ),
            Slip(
                "sign_slip",
                _("Your function adds a term that should be subtracted."),
                lambda z: 2 * (1 + z) / z,
                _("A term changes its sign when it moves to the other side."),
            ),
        ],
        hints=[
            _("Multiply both sides of step 1 by the bottom of the fraction."),
            _("You now have 2z·TP + z·M = 2·TP. Gather the terms with TP on the right."),
            _("Take TP out as a common factor, and divide both sides by z. What multiplies TP?"),
        ],
    ),
    Property(
        "p06_more_mistakes",
        parts={"y_true": "labels", "first": "labels", "second": "labels"},
        needs=higher_f1_more_mistakes,
        hints=[
            _(
                "F1 depends on two things: the number of mistakes, and the number of true "
                "positives."
            ),
            _("Let `first` flag freely, and let `second` flag very little."),
            _(
                "Make half of the cases positive. Let `first` flag everything, and `second` one "
                "positive. If their F1 is equal, add cases."
            ),
        ],
    ),
    p06_impossible_claims,
    u06_long_jobs,
]
