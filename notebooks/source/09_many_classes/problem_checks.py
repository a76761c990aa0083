"""The checks and hints of problem set 09."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from course_lib.messages import _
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
    row,
)

from .exercises import Array, Row, uneven_classes


def classes_and_label(rng: np.random.Generator, size: int) -> tuple[Array, Array, int]:
    y_true, y_pred = uneven_classes(rng, size)
    return y_true, y_pred, int(rng.choice(y_true))


def class_specificity(y_true: Array, y_pred: Array, label: int) -> float:
    return int(np.sum((y_true != label) & (y_pred != label))) / int(np.sum(y_true != label))


def batch_counts(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array]:
    return rng.integers(1, 6, size), rng.integers(0, 9, size), rng.integers(0, 4, size)


def f1_of(tp: Any, fp: Any, fn: Any) -> Any:
    return 2 * tp / (2 * tp + fp + fn)


def leaf_counts(rng: Random) -> Givens:
    return {
        "oak": (rng.randint(9, 16), rng.randint(1, 5), rng.randint(1, 5)),
        "ash": (rng.randint(0, 3), rng.randint(5, 10), rng.randint(0, 2)),
        "elm": (rng.randint(1, 2), rng.randint(0, 2), rng.randint(3, 6)),
    }


@drawn(leaf_counts)
def p09_by_hand(oak: Row = (12, 4, 4), ash: Row = (2, 8, 0), elm: Row = (1, 0, 4)) -> Value:
    matrix = np.array([oak, ash, elm])
    right, called, real = matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)
    precisions = right / called
    fractions = " + ".join(f"{top} / {bottom}" for top, bottom in zip(right, called, strict=True))
    return Value(
        prompt=_(
            "A model names the tree that a leaf came from. The rows are the truth, and the "
            "columns are the prediction.\n\n| | Called oak | Called ash | Called elm "
            "|\n|---|---|---|---|\n| **Really oak** | {oak} |\n| **Really ash** | {ash} |\n| "
            "**Really elm** | {elm} |\n\nWhat is its macro precision? Give a calculation such as "
            "`1 / 3`, or at least two decimals.",
            oak=row(oak),
            ash=row(ash),
            elm=row(elm),
        ),
        code=f"leaf_precision = ({fractions}) / 3",
        answer=precisions.mean(),
        decimals=2,
        slips=[
            Slip(
                "macro_recall",
                _("This is macro recall."),
                np.mean(right / real),
                _("Precision reads the columns."),
            ),
            Slip(
                "micro",
                _("This is the micro average, which gives each leaf the same weight."),
                right.sum() / real.sum(),
            ),
            Slip(
                "weighted",
                _("This weights each class by its size."),
                np.average(precisions, weights=real),
                _("Macro does not."),
            ),
            Slip(
                "not_divided",
                _("This is the sum of the precisions, not their mean."),
                precisions.sum(),
            ),
            Slip(
                "missing_brackets",
                _("Only the last precision is divided by 3."),
                precisions @ [1, 1, 1 / 3],
            ),
            Slip(
                "one_class",
                _("This is the score of one class."),
                precisions[0],
                _("Average all three."),
            ),
        ],
        hints=[
            _("Find the precision of each kind of tree first."),
            _(
                "Of the leaves that were called oak, what share are oak? Those leaves fill one "
                "column."
            ),
            _(
                "Divide each diagonal cell by the total of its column. Take the plain mean of the "
                "three."
            ),
        ],
    )


def blind_spot_limits(rng: Random) -> Givens:
    return {"least": rng.randint(85, 98) / 100, "most": rng.choice([0.01, 0.02, 0.05, 0.1, 0.2])}


@drawn(blind_spot_limits)
def p09_blind_spot(least: float = 0.9, most: float = 0.1) -> Property:
    def needs(tp: int, fp: int, fn: int, tn: int) -> Iterator[Need]:
        yield Need(
            "no_positives",
            tp + fn > 0,
            _("There must be a positive case."),
            _("Your TP + FN is 0."),
        )
        yield Need(
            "no_negatives",
            tn + fp > 0,
            _("There must be a negative case."),
            _("Your TN + FP is 0."),
        )
        recall, specificity = tp / (tp + fn), tn / (tn + fp)
        yield Need(
            "low_balanced_accuracy",
            round(recall + specificity, 9) >= 2 * least,
            _("Balanced accuracy must be at least {least}."),
            _(
                "Yours is the mean of recall {recall:.4g} and specificity {specificity:.4g}.",
                recall=recall,
                specificity=specificity,
            ),
        )
        yield Need(
            "high_precision",
            tp / (tp + fp) <= most,
            _("Precision must be at most {most}."),
            _("Yours is {tp} / {flagged}.", tp=tp, flagged=tp + fp),
        )

    false_alarms = round(10 / most)
    cleared = round(false_alarms * least / (1 - least))
    return Property(
        prompt=_(
            "Invent the four counts of a model with two classes, as whole numbers, so that:\n\n- "
            "there is at least one positive case, and at least one negative case;\n- its balanced "
            "accuracy is at least {least};\n- and yet its precision is at most {most}.\n\nMany "
            "answers are right."
        ),
        code=f"tp = 10\nfp = {false_alarms}\nfn = 0\ntn = {cleared}",
        parts={"tp": "count", "fp": "count", "fn": "count", "tn": "count"},
        needs=needs,
        hints=[
            _("Balanced accuracy reads the rows, and precision reads a column. Make one row huge."),
            _(
                "Start with a few positives, all found. How many false alarms make precision low "
                "enough?"
            ),
            _(
                "Now add true negatives until the specificity is high. They do not change "
                "precision."
            ),
        ],
    )


def waste_sorters(rng: Random) -> Givens:
    lowest = [(88, 50, 36), (60, 60, 80), (72, 80, 60)]
    models = [tuple((low + rng.randint(0, 11)) / 100 for low in lows) for lows in lowest]
    sizes = rng.randrange(700, 901, 50), rng.randrange(100, 201, 50), rng.randrange(30, 61, 10)
    return {"sizes": sizes, "models": rng.sample(models, 3)}


@drawn(waste_sorters)
def p09_which_model(
    sizes: Row = (800, 150, 50),
    models: Sequence[Sequence[float]] = ((0.98, 0.6, 0.4), (0.72, 0.72, 0.84), (0.85, 0.9, 0.66)),
) -> Value:
    def winner(weights: Row) -> str:
        scores = np.average(models, axis=1, weights=weights)
        insist(np.sum(scores > scores.max() - 0.01) == 1)
        return "ABC"[scores.argmax()]

    best = winner((1, 1, 1))
    return Value(
        prompt=_(
            "A machine sorts waste. The test set has {sizes[0]} pieces of paper, {sizes[1]} of "
            "glass and {sizes[2]} of metal. The table shows each model's recall for each "
            "class.\n\n| Model | Paper | Glass | Metal |\n|---|---|---|---|\n{rows}\n\nThe "
            "machine will work in a town where the three kinds are equally common. Assume that "
            "the recalls stay the same. Which model will sort the most pieces correctly there? "
            "Give its letter, in quotes.",
            sizes=sizes,
            rows="\n".join(
                f"| {name} | {row(f'{recall:.2f}' for recall in model)} |"
                for name, model in zip("ABC", models, strict=True)
            ),
        ),
        code=f'best_model = "{best}"',
        answer=best,
        choices=["A", "B", "C"],
        slips=[
            Slip(
                "old_class_sizes",
                _("This model is best on the test set, which is mostly paper."),
                winner(sizes),
                _("The town is different."),
            ),
            Slip(
                "rarest_class_only",
                _("This model is best on metal, but metal is only a third of the town's waste."),
                winner((0, 0, 1)),
            ),
        ],
        hints=[
            _("Imagine 100 pieces of each kind. How many does each model sort correctly?"),
            _("Which metric is the accuracy that a model would have on classes of equal size?"),
            _("Compare the plain means of the three rows."),
        ],
    )


@on_data(
    hints=[
        _("First get the predictions, with `small_tree.predict(test_jobs[two_features])`."),
        _('The baseline predicts `["very fast"] * len(test_jobs)`.'),
        _('Give the true labels and each prediction to `metrics.f1`, with `average="macro"`.'),
    ],
    explanation=_(
        "The tree is better than the baseline, but far below the lesson's model. The baseline has "
        "an F1 of 0 in three of the four classes, so its macro F1 is far below its accuracy."
    ),
)
def u09_small_tree() -> Value:
    from sklearn.model_selection import train_test_split
    from sklearn.tree import DecisionTreeClassifier

    from course_lib import datasets, metrics

    jobs, columns = datasets.computing_jobs(), ["compounds", "input_fields"]
    train, test = train_test_split(jobs, stratify=jobs["length"], random_state=0)
    tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(train[columns], train["length"])
    answers = tree.predict(test[columns]), ["very fast"] * len(test)

    def both(metric: Any, **options: str) -> tuple[float, ...]:
        return tuple(metric(test["length"], each, **options) for each in answers)

    return Value(
        answer=both(metrics.f1, average="macro"),
        parts=["tree_f1", "baseline_f1"],
        decimals=2,
        slips=[
            Slip("micro", _("These are the accuracies, or micro F1."), both(metrics.accuracy)),
            Slip(
                "weighted",
                _("These weight each class by its size."),
                both(metrics.f1, average="weighted"),
            ),
            Slip(
                "macro_recall",
                _("These average the recalls, not the F1 scores."),
                both(metrics.balanced_accuracy),
            ),
        ],
    )


ENTRIES = [
    p09_by_hand,
    Function(
        "p09_specificity",
        name=_("the specificity of the class"),
        may_call=COUNTING,
        reference=class_specificity,
        inputs=classes_and_label,
        ask=_("Which cases are negative, and when is such a case cleared?"),
        slips=[
            Slip(
                "needs_the_exact_class",
                _("Your function counts a negative only if its own class is named."),
                lambda t, p, k: np.mean((t == p)[t != k]),
                _("Against the rest, any prediction other than `label` clears it."),
            ),
            Slip(
                "diagonal_as_tn",
                _("Your TN holds only the diagonal."),
                lambda t, p, k: np.mean((t == p)[(t != k) & ((t == p) | (p == k))]),
                _("A mix-up between two other classes is also a true negative for `label`."),
            ),
            Slip(
                "recall",
                _("Your function computes the recall of the class."),
                lambda t, p, k: np.mean(p[t == k] == k),
                _("It looks at the positives."),
            ),
            Slip(
                "divides_by_cleared",
                _(
                    "Your function divides by the cleared cases, not by the cases that are truly "
                    "negative."
                ),
                lambda t, p, k: np.mean(t[p != k] != k),
            ),
            Slip(
                "divides_by_all",
                _("Your function divides the true negatives by all the cases."),
                lambda t, p, k: np.mean((t != k) & (p != k)),
            ),
            Slip(
                "accuracy",
                _("Your function computes accuracy against the rest."),
                lambda t, p, k: np.mean((t == k) == (p == k)),
                _("It counts the positives too."),
            ),
        ],
        hints=[
            _("The negatives are all the cases whose truth is not `label`."),
            _(
                "A dog that is called a bird is a mistake. But is it a false alarm for the class "
                "cat?"
            ),
            _(
                "Among the cases where `y_true != label`, find the share that are not predicted "
                "as it."
            ),
        ],
    ),
    Function(
        "p09_find_the_bug",
        name=_("the F1 of the whole test set"),
        reference=lambda tp, fp, fn: f1_of(tp.sum(), fp.sum(), fn.sum()),
        inputs=batch_counts,
        slips=[
            Slip(
                "mean_of_batches",
                _("Your function takes the mean of the batches' scores."),
                lambda tp, fp, fn: np.mean(f1_of(tp, fp, fn)),
                _("A batch with few positives then counts as much as one with many."),
            ),
            Slip(
                "sum_of_batches",
                _("Your function adds up the batches' scores."),
                lambda tp, fp, fn: np.sum(f1_of(tp, fp, fn)),
                _("It still divides inside each batch."),
            ),
            Slip(
                "median_of_batches",
                _("Your function takes the median of the batches' scores."),
                lambda tp, fp, fn: np.median(f1_of(tp, fp, fn)),
                _("That is one batch or two, not the whole test set."),
            ),
            Slip(
                "weighted_by_positives",
                _("Your function weights the batches' scores by their positives."),
                lambda tp, fp, fn: np.average(f1_of(tp, fp, fn), weights=tp + fn),
                _("That works for recall, but F1 has another bottom."),
            ),
            Slip(
                "weighted_by_counts",
                _("Your function weights the batches' scores by TP + FP + FN."),
                lambda tp, fp, fn: np.average(f1_of(tp, fp, fn), weights=tp + fp + fn),
                _("F1 has another bottom."),
            ),
        ],
        hints=[
            _("The result must not depend on how the test set was cut into batches. Does it?"),
            _("How many divisions does `top / bottom` do? How many does one F1 need?"),
            _("Add up over the batches first, and divide once at the end."),
        ],
    ),
    p09_blind_spot,
    ProofStep(
        "p09_proof_step",
        name=_("the MCC of this model"),
        reference=lambda a: 2 * a - 1,
        ranges={"a": (0.05, 0.95)},
        slips=[
            Slip("accuracy", _("Your function returns the accuracy itself."), lambda a: a),
            Slip(
                "adds_diagonals",
                _("Your function adds the two products of the top."),
                lambda a: a**2 + (1 - a) ** 2,
                _("MCC subtracts the second."),
            ),
            Slip(
                "square_of_difference",
                _("Your function takes (1 − a)² as 1 − a²."),
                lambda a: 2 * a**2 - 1,
                _("It is 1 − 2a + a²."),
            ),
            Slip(
                "minus_not_spread",
                _("Your minus sign reaches only the first term of 1 − 2a + a²."),
                lambda a: 2 * a**2 - 2 * a - 1,
            ),
            Slip("no_mistakes", _("Your top leaves out FP · FN."), lambda a: a**2),
        ],
        hints=[
            _("Start with the bottom. What is TP + FP, in terms of m?"),
            _("Each of the four totals is m, so the bottom is m²."),
            _("The top is (a m)² minus ((1 − a) m)². Divide both parts by m²."),
        ],
    ),
    p09_which_model,
    u09_small_tree,
]
