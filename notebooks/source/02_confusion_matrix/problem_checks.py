"""The checks and hints of problem set 02."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    ProofStep,
    Property,
    Slip,
    Value,
    drawn,
    insist,
    row,
)

from .exercises import FP_FN_SWAPPED, fp_fn_swapped, tp_tn_swapped


def some_classes(rng: np.random.Generator, size: int) -> tuple[Array, Array, int]:
    k = int(rng.integers(2, 5))
    return rng.integers(0, k, size), rng.integers(0, k, size), k


def class_matrix(y_true: Array, y_pred: Array, k: int) -> Array:
    return np.bincount(k * y_true + y_pred, minlength=k * k).reshape(k, k)


def garden_photos(rng: Random) -> Givens:
    def photos(is_right: bool) -> int:
        return rng.randint(10, 25) if is_right else rng.randint(1, 6)

    return {"table": [[photos(said == truth) for truth in range(3)] for said in range(3)]}


@drawn(garden_photos)
def p02_by_hand(table: Sequence[Sequence[int]] = ((20, 4, 1), (6, 18, 2), (2, 5, 12))) -> Value:
    cat, dog, fox = table  # What the camera said.
    tp, fp, fn, tn = fox[2], sum(fox[:2]), cat[2] + dog[2], sum(cat[:2]) + sum(dog[:2])
    diagonal = cat[0] + dog[1]
    return Value(
        prompt=_(
            "A garden camera names the animal in {photos} photos.\n\n"
            "| | Truth: cat | Truth: dog | Truth: fox |\n"
            "|---|---|---|---|\n"
            "| **Prediction: cat** | {cat} |\n"
            "| **Prediction: dog** | {dog} |\n"
            "| **Prediction: fox** | {fox} |\n\n"
            'The owner keeps hens, and only cares whether the animal is a fox. So "fox" is the '
            "positive class, and cats and dogs together are the negative class. Give the four "
            "counts, as whole numbers.",
            photos=tp + fp + fn + tn,
            cat=row(cat),
            dog=row(dog),
            fox=row(fox),
        ),
        code=f"tp = {tp}\nfp = {fp}\nfn = {fn}\ntn = {tn}",
        answer=(tp, fp, fn, tn),
        parts=["tp", "fp", "fn", "tn"],
        is_tally=True,
        slips=[
            Slip(
                "fp_fn_swapped",
                FP_FN_SWAPPED,
                (tp, fn, fp, tn),
                _("A false positive was flagged, but is negative. Which axis holds the truth?"),
            ),
            Slip(
                "diagonal_as_tn",
                _("Your TN counts only the cats and dogs that were named rightly."),
                (tp, fp, fn, diagonal),
                _("A cat that is called a dog is not a fox, and was not flagged as one."),
            ),
            Slip(
                "swapped_and_diagonal",
                _(
                    "FP and FN have changed places, and TN leaves out the mix-ups of cats with "
                    "dogs."
                ),
                (tp, fn, fp, diagonal),
                _("Read the axes. Then ask of each cell: a fox or not, and called a fox or not?"),
            ),
            tp_tn_swapped((tn, fp, fn, tp)),
            Slip("other_positive", _('These counts take "not fox" as positive.'), (tn, fn, fp, tp)),
        ],
        hints=[
            _("Read the axes first. Which cells hold real foxes? Which hold animals called fox?"),
            _(
                "The fox row and the fox column cross at TP. The rest of each is one kind of "
                "mistake."
            ),
            _("Every cell outside that row and that column is a true negative."),
        ],
    )


def company_claim(rng: Random) -> Givens:
    return {"fewest": rng.randint(1, 3), "lowest": rng.randint(70, 90) / 100}


@drawn(company_claim)
def p02_right_total(fewest: int = 1, lowest: float = 0.8) -> Property:
    def needs(y_true: Array, y_pred: Array) -> Iterator[Need]:
        infected, flagged, found = y_true.sum(), y_pred.sum(), np.sum(y_true & y_pred)
        yield Need(
            "nobody_infected",
            infected > 0,
            _("Nobody is infected."),
            _("In `y_true`, the number of 1s must be at least {fewest}."),
        )
        yield Need(
            "too_few_infected",
            infected >= fewest,
            _("The number of infected people must be at least {fewest}."),
            _("Yours is {infected}.", infected=infected),
        )
        yield Need(
            "totals_differ",
            flagged == infected,
            _("The kit must flag as many people as are infected."),
            _("Yours flags {flagged}, not {infected}.", flagged=flagged, infected=infected),
        )
        yield Need(
            "finds_someone",
            found == 0,
            _("The kit must find no infected person."),
            _("Yours finds {found}.", found=found),
        )
        accuracy = np.mean(y_true == y_pred)
        yield Need(
            "accuracy_too_low",
            accuracy >= lowest,
            _("The accuracy must be at least {lowest}."),
            _("Yours is {accuracy:.3g}.", accuracy=accuracy),
        )

    cleared = next(tn for tn in count() if tn / (tn + 2 * fewest) >= lowest)
    insist(cleared <= 18)  # The lists stay short enough to type.
    ones, zeros, rest = [1] * fewest, [0] * fewest, [0] * cleared
    return Property(
        prompt=_(
            'A company says: "Our kit flagged exactly as many people as were infected, and its '
            'accuracy is high." Show how little that proves. Write two lists of the same length, '
            "with 1 for infected and 0 for healthy, so that:\n\n"
            "- the number of infected people is at least {fewest};\n"
            "- the kit flags exactly as many people as are infected;\n"
            "- its accuracy is at least {lowest};\n"
            "- and yet it finds none of the infected people.\n\n"
            "Many answers are right."
        ),
        code=f"y_true = {ones + zeros + rest}\ny_pred = {zeros + ones + rest}",
        parts={"y_true": "labels", "y_pred": "labels"},
        needs=needs,
        hints=[
            _("Write the conditions with TP, FP, FN and TN. What must TP be?"),
            _("With no TP, equal totals need as many false alarms as misses."),
            _(
                "Start with as few misses and false alarms as you may. Which outcome can you add "
                "to raise accuracy?"
            ),
        ],
    )


def three_cameras(rng: Random) -> Givens:
    """One camera flags few frames, one flags many, and one lies between them."""
    cracked, sound = rng.randrange(40, 81, 10), rng.randrange(900, 1501, 50)
    mistakes = [
        (rng.randint(2, 9), rng.randint(15, 25)),
        (rng.randrange(120, 201, 10), rng.randint(1, 3)),
        (rng.randrange(30, 61, 5), rng.randint(5, 9)),
    ]
    rng.shuffle(mistakes)
    return {
        "miss_cost": rng.choice([50, 80, 100, 150, 200]),
        "alarm_cost": rng.choice([5, 10, 20]),
        "cameras": [(cracked - fn, fp, fn, sound - fp) for fp, fn in mistakes],
    }


@drawn(three_cameras)
def p02_cheapest(
    miss_cost: int = 100,
    alarm_cost: int = 10,
    cameras: Sequence[Sequence[int]] = ((30, 5, 20, 1145), (49, 150, 1, 1000), (44, 40, 6, 1110)),
) -> Value:
    alarms, misses = np.array(cameras)[:, 1:3].T
    costs, mistakes = miss_cost * misses + alarm_cost * alarms, misses + alarms
    best = costs.argmin()
    return Value(
        prompt=_(
            "Three cameras look for cracks in the same {frames:,} bicycle frames. A cracked frame "
            "is positive. Each miss costs {miss_cost} euros, and each false alarm costs "
            "{alarm_cost} euros. Right answers cost nothing.\n\n"
            "| Camera | TP | FP | FN | TN |\n"
            "|---|---|---|---|---|\n"
            "{rows}\n\n"
            "Choose the camera whose mistakes cost least in total. What do they cost? Give the "
            "number of euros, with no comma in it.",
            frames=sum(cameras[0]),
            rows="\n".join(
                f"| {name} | {row(f'{n:,}' for n in counts)} |"
                for name, counts in zip("ABC", cameras, strict=True)
            ),
        ),
        code=f"lowest_cost = {costs[best]}",
        answer=costs[best],
        slips=[
            Slip(
                "most_accurate",
                _("This is the cost of the camera with the fewest mistakes."),
                costs[mistakes.argmin()],
                _("Another one is cheaper."),
            ),
            Slip(
                "fewest_misses",
                _("This is the cost of the camera with the fewest misses."),
                costs[misses.argmin()],
                _("Another one is cheaper."),
            ),
            Slip(
                "costs_swapped",
                _("This gives the price of a miss to the false alarms, and the other way round."),
                min(miss_cost * alarms + alarm_cost * misses),
            ),
            *(
                Slip("counts_mistakes", _("This is a number of mistakes, not their cost."), number)
                for number in (mistakes.min(), mistakes[best])
            ),
            Slip(
                "misses_only",
                _("This is the cost of one camera's misses alone."),
                miss_cost * misses[best],
            ),
        ],
        hints=[
            _("Which column holds the misses, and which holds the false alarms?"),
            _("For each camera, multiply each kind of mistake by its own price."),
            _("Add each camera's two costs, and give the smallest of the three totals."),
        ],
    )


ENTRIES = [
    p02_by_hand,
    Function(
        "p02_class_matrix",
        name=_("the confusion matrix"),
        reference=class_matrix,
        inputs=some_classes,
        may_call=(),
        ask=_("Which row and which column does each case belong to?"),
        slips=[
            Slip(
                "transposed",
                _("Your matrix has the prediction in the rows."),
                lambda y_true, y_pred, k: class_matrix(y_pred, y_true, k),
                _("The truth belongs there."),
            ),
            Slip(
                "marks_not_counts",
                _("Your matrix never counts beyond 1."),
                lambda *given: np.minimum(class_matrix(*given), 1),
                _("A cell must go up by 1 for each of its cases."),
            ),
            Slip(
                "all_pairs",
                _("Your function pairs each truth with every prediction."),
                lambda y_true, y_pred, k: np.outer(
                    np.bincount(y_true, minlength=k), np.bincount(y_pred, minlength=k)
                ),
                _("A truth belongs with its own prediction."),
            ),
            Slip(
                "diagonal_only",
                _("Your matrix counts only the right predictions."),
                lambda *given: np.diag(np.diag(class_matrix(*given))),
                _("The mistakes have cells too."),
            ),
            Slip(
                "shared_rows",
                _("Every row of your matrix holds the totals of the columns."),
                lambda y_true, y_pred, k: [np.bincount(y_pred, minlength=k)] * k,
                _("Each row should count only the cases of its own class."),
            ),
            Slip(
                "shifted",
                _("Every count stands one row and one column too early."),
                lambda *given: np.roll(class_matrix(*given), -1, axis=(0, 1)),
                _("Classes and positions both start at 0, so do not subtract 1."),
            ),
            Slip(
                "share_not_count",
                _("Your matrix holds shares of all the cases, not counts."),
                lambda y_true, y_pred, k: class_matrix(y_true, y_pred, k) / len(y_true),
            ),
        ],
        hints=[
            _("Start with a matrix of zeros. Each case adds 1 to exactly one cell."),
            _(
                "`for truth, prediction in zip(y_true, y_pred):` goes through the cases one at a "
                "time."
            ),
            _(
                "The truth is the number of the row, and the prediction is the number of the "
                "column. Add to that cell with `+= 1`, and return the matrix after the loop."
            ),
        ],
    ),
    Function(
        "p02_find_the_bug",
        name=_("the matrix in the course's layout"),
        reference=lambda table: table[::-1, ::-1].T,
        inputs=lambda rng, size: (rng.choice(4 + 2 * size, (2, 2), replace=False),),
        slips=[
            fp_fn_swapped(lambda table: table[::-1, ::-1]),
            tp_tn_swapped(lambda table: table),
            Slip(
                "only_transposed",
                _(
                    "Your result has the truth in the rows, but the positive class still comes "
                    "first."
                ),
                lambda table: table.T,
            ),
        ],
        hints=[
            _("Write TP, FP, FN and TN into the four cells of the report's table."),
            _("`ravel` reads the top row from left to right, and then the bottom row."),
            _("Compare that order with the four names on the left of the `=`."),
        ],
    ),
    p02_right_total,
    p02_cheapest,
    ProofStep(
        "p02_fourth_count",
        name=_("TN"),
        reference=lambda n, positives, flagged, tp: n - positives - flagged + tp,
        ranges={"n": (20, 60), "positives": (6, 12), "flagged": (6, 12), "tp": (1, 5)},
        only_if=lambda n, positives, flagged, tp: n + tp >= positives + flagged,
        slips=[
            Slip(
                "tp_removed_twice",
                _("Your formula takes the true positives away twice."),
                lambda n, positives, flagged, tp: n - positives - flagged,
                _("They are among the positives, and also among the flagged cases."),
            ),
            Slip(
                "tp_removed_three_times",
                _("Your formula takes the true positives away three times."),
                lambda n, positives, flagged, tp: n - positives - flagged - tp,
                _("A minus in front of a bracket changes each sign inside it."),
            ),
            Slip(
                "missing_brackets",
                _("Your formula takes TP away where it should add it back."),
                lambda n, positives, flagged, tp: n - positives - flagged - 3 * tp,
                _("Put brackets around FN and FP before you subtract them."),
            ),
            Slip(
                "tp_left_in",
                _("Your formula gives TP + TN, all the right predictions."),
                lambda n, positives, flagged, tp: n - positives - flagged + 2 * tp,
            ),
            Slip(
                "all_negatives",
                _("Your formula gives all the negative cases."),
                lambda n, positives, flagged, tp: n - positives,
                _("Some of those are false alarms."),
            ),
            Slip(
                "all_cleared",
                _("Your formula gives all the cases that were not flagged."),
                lambda n, positives, flagged, tp: n - flagged,
                _("Some of those are misses."),
            ),
        ],
        hints=[
            _("The flagged cases are the true positives and one other outcome. Which?"),
            _("Write FP with `flagged` and `tp`, in the same way as step 1 writes FN."),
            _(
                "The four counts add up to `n`. Take the other three away, with brackets around "
                "each."
            ),
        ],
    ),
]
