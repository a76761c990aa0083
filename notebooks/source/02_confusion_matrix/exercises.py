"""The checks and hints of lesson 02's exercises."""

from collections.abc import Sequence
from random import Random

from course_lib.messages import Listing, _
from course_tools.tutor.kinds import (
    FourCounts,
    Givens,
    Slip,
    Value,
    drawn,
    insist,
    row,
)

OUTCOMES = {(1, 1): "TP", (0, 1): "FP", (1, 0): "FN", (0, 0): "TN"}
FP_FN_SWAPPED = _("FP and FN have changed places.")


def fp_fn_swapped(gives: object) -> Slip:
    return Slip(
        "fp_fn_swapped", FP_FN_SWAPPED, gives, _("A false positive was flagged, but is negative.")
    )


def tp_tn_swapped(gives: object) -> Slip:
    return Slip(
        "tp_tn_swapped",
        _("TP and TN have changed places."),
        gives,
        _("A true positive is positive, and was flagged."),
    )


def travellers(rng: Random) -> Givens:
    counts = rng.sample(range(1, 7), 4)
    insist(sum(counts) <= 14)
    truth, prediction = zip(*rng.sample(list(OUTCOMES), sum(counts), counts=counts), strict=True)
    return {"truth": truth, "prediction": prediction, "in_lesson": False}


@drawn(travellers)
def tally_by_eye(
    truth: Sequence[int] = (1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1),
    prediction: Sequence[int] = (1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0),
    in_lesson: bool = True,
) -> Value:
    columns = [OUTCOMES[case] for case in zip(truth, prediction, strict=True)]
    tp, fp, fn, tn = map(columns.count, OUTCOMES.values())
    from_further_up = Slip(
        "earlier_group",
        _("These are the counts of the ten travellers."),
        (6, 2, 1, 1),
        _("Use the two rows printed above."),
    )
    return Value(
        prompt=_(
            "In this invented group, 1 means positive and 0 means negative. Count its four "
            "outcomes on paper, and fill them in below.\n\n"
            "{header}\n"
            "| **Truth** | {truth} |\n"
            "| **Prediction** | {prediction} |",
            header=f"| |{' |' * len(columns)}\n|---|{'---|' * len(columns)}",
            truth=row(truth),
            prediction=row(prediction),
        ),
        code=f"my_tp = {tp}\nmy_fp = {fp}\nmy_fn = {fn}\nmy_tn = {tn}",
        answer=(tp, fp, fn, tn),
        parts=["my_tp", "my_fp", "my_fn", "my_tn"],
        is_tally=True,
        slips=[
            fp_fn_swapped((tp, fn, fp, tn)),
            tp_tn_swapped((tn, fp, fn, tp)),
            Slip(
                "other_positive", _("These counts take 0 as the positive class."), (tn, fn, fp, tp)
            ),
            Slip(
                "fn_tn_swapped",
                _("FN and TN have changed places."),
                (tp, fp, tn, fn),
                _("In a true negative, the prediction 0 is right."),
            ),
            *([from_further_up] if in_lesson else []),
        ],
        hints=[
            _("Take one column at a time, and give it one of the four names."),
            _(
                "The prediction gives the second letter: P for 1, and N for 0. The first letter "
                "is T if the truth agrees, and F if it does not."
            ),
            _(
                "The first three columns are {outcomes}. Your four counts must add up to the "
                "number of columns.",
                outcomes=Listing(columns[:3]),
            ),
        ],
        explanation=_(
            "From the left, the columns are {outcomes}. Each case has exactly one outcome, so the "
            "counts add up to {cases}. Use that to check a tally.",
            outcomes=Listing(columns),
            cases=len(columns),
        ),
    )


def report(rng: Random) -> Givens:
    return {
        "tp": rng.randrange(30, 91, 5),
        "fp": rng.randint(5, 25),
        "fn": rng.randint(2, 15),
        "tn": rng.randrange(60, 301, 5),
    }


@drawn(report)
def read_other_layout(tp: int = 40, fp: int = 15, fn: int = 5, tn: int = 140) -> Value:
    return Value(
        prompt=_(
            "A report on an invented test prints this table. How many healthy people did that "
            "test rightly clear?\n\n"
            "| | Truth: infected | Truth: healthy |\n"
            "|---|---|---|\n"
            "| **Prediction: infected** | {tp} | {fp} |\n"
            "| **Prediction: healthy** | {fn} | {tn} |"
        ),
        code=f"people_cleared = {tn}",
        answer=tn,
        slips=[
            Slip(
                "true_positives",
                _("These people are infected, and the test found them."),
                tp,
                _("In this table, the top left cell is not TN."),
            ),
            Slip("false_positives", _("These people are healthy, but they were flagged."), fp),
            Slip("false_negatives", _("These people were cleared, but they are infected."), fn),
            Slip("all_right", _("This adds both kinds of right answer."), tp + tn),
            Slip(
                "all_negatives", _("This is all the healthy people, cleared or flagged."), fp + tn
            ),
            Slip("all_cleared", _("This is everybody who was cleared, rightly or not."), fn + tn),
            Slip("all_flagged", _("This is everybody who was flagged."), tp + fp),
        ],
        hints=[
            _("What is the truth about a person who was rightly cleared? What did the test say?"),
            _(
                "Read the axes. Here the truth is in the columns, and the prediction is in the "
                "rows."
            ),
            _('Go down the column "Truth: healthy", to the row in which the test was right.'),
        ],
        explanation=_(
            "A rightly cleared person is healthy, and the test says healthy. That column and that "
            "row meet at {tn}. In our layout TN is at the top left, but here it is at the bottom "
            "right. So trust the names on the axes, not the positions."
        ),
    )


ENTRIES = [
    tally_by_eye,
    FourCounts(
        "confusion_counts",
        ask=_("For each count, what was predicted, and was that true or false?"),
        hints=[
            _(
                "Each count is the number of cases that meet two conditions: one on the truth, "
                "and one on the prediction."
            ),
            _(
                "The second letter is the prediction. So a false positive has prediction 1 and "
                "truth 0."
            ),
            _(
                "`np.sum((y_true == 0) & (y_pred == 1))` is FP. Write the other three in the same "
                "way, and return `tp, fp, fn, tn`."
            ),
        ],
        explanation=(
            _(
                "Each comparison makes a mask, and `&` keeps the cases where both masks are True. "
                "The sum of a mask counts its True entries. Every case lands in exactly one of "
                "the four counts."
            )
        ),
    ),
    read_other_layout,
]
