"""Practice for F1. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, count_slips, drawn
from course_tools.tutor.skills import Choice, Skill

from .exercises import f1_to_demand

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

RIVALS = {
    "weeds": _("Two models look for weeds"),
    "names": _("Two models look for names in a text"),
    "ships": _("Two models look for ships in photos"),
}


def f1_of(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


def two_models(rng: Random) -> Givens:
    a, b = ([tenths / 10 for tenths in rng.sample(range(1, 10), 2)] for _model in range(2))
    return {"story": rng.choice(list(RIVALS)), "a": a, "b": b}


@drawn(two_models)
def s06_on_the_map(story: str, a: list[float], b: list[float]) -> Value:
    def picture() -> "Picture":
        from course_lib import plots

        drawing = plots.lines(
            [0, 1],
            {"P = R": [0, 1]},
            title=str(RIVALS[story]),
            x_label=say("precision"),
            y_label=say("recall"),
            points={say("Model {number}", number=n): (x, y) for n, (x, y) in enumerate([a, b], 1)},
        )
        tenths = [step / 10 for step in range(11)]
        drawing.figure.axes[0].set(xticks=tenths, yticks=tenths, ylim=(0, 1))
        return drawing

    worse, (p, r) = sorted([a, b], key=lambda model: f1_of(*model))
    f1 = f1_of(p, r)
    return Value(
        picture=picture,
        prompt=_(
            "Each dot is a model. Which has the higher F1? Give that F1, with at least two "
            "decimals."
        ),
        answer=f1,
        decimals=2,
        slips=[
            Slip(
                "arithmetic_mean",
                _("This is the arithmetic mean of one dot's two values."),
                sum(worse) / 2,
                _("F1 is nearer to the smaller of precision and recall."),
            ),
            Slip(
                "arithmetic_mean", _("This is the right dot, but its arithmetic mean."), (p + r) / 2
            ),
            Slip(
                "lower_f1",
                _("This is the F1 of one dot, but the other has a higher F1."),
                f1_of(*worse),
            ),
            Slip("no_factor_two", _("This is PR / (P + R), without the 2."), f1 / 2),
            Slip("minimum", _("This is the smaller of one dot's two values."), min(p, r)),
        ],
        hints=[
            _("For each dot, read the precision P across and the recall R up."),
            _("Work out 2PR / (P + R) for both dots, and compare."),
        ],
        explanation=_(
            "Model {number} has precision {p} and recall {r}. Its F1 is 2 × {p} × {r} / ({p} + "
            "{r}) "
            "= {f1:.3f}. The other one has precision {other_p} and recall {other_r}, which give "
            "only {other:.3f}.",
            number=1 if [p, r] == a else 2,
            p=p,
            r=r,
            f1=f1,
            other_p=worse[0],
            other_r=worse[1],
            other=f1_of(*worse),
        ),
    )


SEARCHES = {
    "roads": _(
        "A camera looks for holes in roads. It finds {tp} holes, misses {fn}, and raises {fp} "
        "false alarms. It rightly clears {tn} pieces of road."
    ),
    "books": _(
        "A library search shows {tp} useful books and {fp} useless ones. It leaves out {fn} "
        "useful books and {tn} useless ones. Useful is positive."
    ),
    "sheep": _(
        "A test flags {tp} ill sheep and {fp} healthy ones. It clears {fn} ill sheep and {tn} "
        "healthy ones. Ill is positive."
    ),
}


def four_counts(rng: Random) -> Givens:
    tp, fp, fn = rng.randint(8, 40), rng.randint(2, 30), rng.randint(2, 30)
    return {
        "story": rng.choice(list(SEARCHES)),
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": rng.randrange(50, 400, 10),
    }


@drawn(four_counts)
def s06_from_the_counts(story: str, tp: int, fp: int, fn: int, tn: int) -> Value:
    bottom, precision, recall = 2 * tp + fp + fn, tp / (tp + fp), tp / (tp + fn)
    return Value(
        setting=SEARCHES[story],
        prompt=_("What is its F1? Give a division, or at least two decimals."),
        answer=2 * tp / bottom,
        decimals=2,
        slips=[
            *count_slips("precision", "recall", "accuracy", tp=tp, fp=fp, fn=fn, tn=tn),
            Slip(
                "arithmetic_mean",
                _("This is the arithmetic mean of precision and recall."),
                (precision + recall) / 2,
            ),
            Slip(
                "tp_counted_once",
                _("This counts TP only once, in the top and in the bottom."),
                tp / (tp + fp + fn),
            ),
            Slip(
                "no_factor_two",
                _("This counts TP twice in the bottom, but once in the top."),
                tp / bottom,
            ),
        ],
        hints=[
            _("Name the four counts. One of them is not in the formula of F1."),
            _("The top is 2 × TP. The bottom adds both kinds of mistake to that."),
        ],
        explanation=_(
            "TP is {tp}, FP is {fp} and FN is {fn}. So F1 is 2 × {tp} / (2 × {tp} + {fp} + {fn}) "
            "= {top} / {bottom} = {f1:.3f}. The {tn} true negatives are not in the formula.",
            top=2 * tp,
            bottom=bottom,
            f1=2 * tp / bottom,
        ),
    )


SELLERS = {
    "kit": _("A seller says only that a test kit has an F1 of {z}. How low could its recall be?"),
    "filter": _(
        "A report says only that a spam filter has an F1 of {z}. How low could its precision be?"
    ),
    "drone": _("A drone looks for forest fires, with an F1 of {z}. How low could its recall be?"),
}


def published(rng: Random) -> Givens:
    return {"story": rng.choice(list(SELLERS)), "z": rng.randint(30, 90) / 100}


@drawn(published)
def s06_floor(story: str, z: float) -> Value:
    return Value(
        setting=SELLERS[story],
        prompt=_("Give a division, or at least two decimals."),
        answer=z / (2 - z),
        decimals=2,
        slips=[
            Slip(
                "f1_as_floor",
                _("This is the F1 itself."),
                z,
                _("One value can be below F1, if the other is above it."),
            ),
            Slip(
                "arithmetic_mean",
                _("This would be the floor of the arithmetic mean."),
                max(2 * z - 1, 0.0),
            ),
            Slip(
                "floor_backwards",
                _("This is the F1 of a model with the values {z} and 1."),
                f1_of(z, 1),
            ),
            Slip(
                "half_of_f1",
                _("This is half of the F1."),
                z / 2,
                _("The other value cannot be more than 1, so the floor is higher."),
            ),
            Slip("upside_down", _("This is the reciprocal of the floor."), (2 - z) / z),
        ],
        hints=[
            _("At a fixed F1, one value is lowest when the other is 1."),
            _("Call the value x, and solve 1 / x + 1 / 1 = 2 / {z}."),
        ],
        explanation=_(
            "One value is lowest when the other is 1. That gives the floor z / (2 − z), where z "
            "is the F1. Here it is {z} / {bottom:.2f} = {floor:.3f}.",
            bottom=2 - z,
            floor=z / (2 - z),
        ),
    )


NEEDS = {
    "search": (
        "f1",
        _(
            "A search looks for a few useful pages among {cases:,}. You need one number that is "
            "high only if most results are useful and most useful pages are found."
        ),
    ),
    "typing": (
        "f1",
        _(
            "A program flags the few wrong words among {cases:,}. You need one number that is "
            "near 0 if it flags every word, and also if it finds almost no wrong word."
        ),
    ),
    "tiles": (
        "accuracy",
        _(
            "A machine sorts {cases:,} tiles into light and dark, which are equally common. You "
            "need one number that stays the same whichever class is called positive."
        ),
    ),
    "repair": (
        "both_values",
        _(
            "A camera checks {cases:,} parts, and its F1 is low. You need to know whether misses "
            "or false alarms are the larger problem."
        ),
    ),
}
METRICS = {
    "f1": _("The F1 score"),
    "accuracy": _("The accuracy"),
    "arithmetic_mean": _("(Precision + recall) / 2"),
    "both_values": _("Precision and recall, side by side"),
}
WHAT_IT_TELLS = {
    "f1": _(
        "F1 is one number that ignores TN, and it is high only when precision and recall both are."
    ),
    "accuracy": _(
        "Accuracy is one number that counts TP and TN alike, and FP and FN alike. It does not "
        "depend on which class is positive."
    ),
    "arithmetic_mean": _(
        "The arithmetic mean is at least one half for a model that flags everything."
    ),
    "both_values": _(
        "Precision and recall are two numbers: one falls with false alarms, and one with misses."
    ),
}


def need(rng: Random) -> Givens:
    return {"story": rng.choice(list(NEEDS)), "cases": rng.randrange(2000, 20001, 1000)}


@drawn(need)
def s06_which_metric(story: str, cases: int) -> Choice:
    metric, setting = NEEDS[story]
    return Choice(
        setting=setting,
        prompt=_("Which of these meets that need?"),
        right=METRICS[metric],
        slips=[
            Slip(other, WHAT_IT_TELLS[other], METRICS[other], _("That does not meet this need."))
            for other in METRICS
            if other != metric
        ],
        hints=[
            _("Do you need one number, or must the two kinds of mistake stay apart?"),
            _("Should the true negatives count? What should a model that flags everything score?"),
        ],
        explanation=WHAT_IT_TELLS[metric],
    )


CLAIMS = {
    "both_rise": _(
        "An old filter has a precision and a recall of {percent}%. A new one has a slightly "
        'higher F1 on the same {cases:,} messages. Its maker says: "So its precision is above '
        '{percent}% too."'
    ),
    "ignores_baseline": _(
        "Of {cases:,} seeds, {percent}% grow, and those are positive. A model predicts which will "
        'grow, with an F1 of {percent}%. Its maker says: "No guess without skill could reach that '
        'F1."'
    ),
    "counts_true_negatives": _(
        "A kit has an F1 of {percent}%. Then {cases:,} more healthy people are tested, and it "
        'clears them all. The seller says: "So its F1 is now higher."'
    ),
}
FLAWS = {
    "both_rise": _("F1 can rise while one of its two values falls."),
    "ignores_baseline": _("Flagging everything would give a higher F1 here."),
    "counts_true_negatives": _("The true negatives are not in the formula of F1."),
}
WHY_NOT = {
    "both_rise": _("That is true of F1, but this claim is not about precision or recall."),
    "ignores_baseline": _(
        "This story does not give the share of positives, so that baseline is unknown."
    ),
    "counts_true_negatives": _(
        "That is true of F1, but this claim does not rest on the true negatives."
    ),
}


def claim(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(CLAIMS)),
        "cases": rng.randrange(500, 3001, 100),
        "percent": rng.randint(70, 88),
    }


@drawn(claim)
def s06_flawed_claim(story: str, cases: int, percent: int) -> Choice:
    lower, higher = (percent - 2) / 100, (percent + 5) / 100
    worked = {
        "both_rise": _(
            "The old F1 is {percent}%. A precision of {lower:.0%} and a recall of {higher:.0%} "
            "give an F1 of {f1:.1%}. That F1 is higher, but the precision is lower.",
            lower=lower,
            higher=higher,
            f1=f1_of(lower, higher),
        ),
        "ignores_baseline": _(
            "Flagging every seed gives a precision of {percent}% and a recall of 100%. So the "
            "baseline of F1 is {f1:.1%}, which is above the model's {percent}%.",
            f1=f1_of(percent / 100, 1),
        ),
        "counts_true_negatives": _(
            "The {cases:,} new people are all true negatives. TP, FP and FN do not change, so F1 "
            "stays at {percent}%."
        ),
    }
    return Choice(
        setting=CLAIMS[story],
        prompt=_("Why is this claim wrong?"),
        right=FLAWS[story],
        slips=[Slip(flaw, WHY_NOT[flaw], FLAWS[flaw]) for flaw in FLAWS if flaw != story],
        hints=[
            _("F1 is 2PR / (P + R), or from the counts 2 TP / (2 TP + FP + FN)."),
            _("Put in numbers that fit the story. Can you make the claim false?"),
        ],
        explanation=worked[story],
    )


SKILLS = [
    Skill(s06_on_the_map, "read a picture", covers=["f1_by_hand"]),
    Skill(s06_from_the_counts, "compute", covers=["f1", "p06_by_hand"], places=True),
    Skill(s06_flawed_claim, "find the flaw", covers=["q06_true_negatives", "p06_baseline"]),
    Skill(s06_floor, "compute", covers=["q06_floor", "p06_impossible_claims"]),
    Skill(f1_to_demand, "compute", covers=["f1_to_demand"]),
    Skill(s06_which_metric, "choose", covers=["q06_low_f1"]),
]
