"""The checks and hints of problem set 01."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from course_lib.messages import _
from course_tools.tutor.inputs import Array
from course_tools.tutor.kinds import (
    COUNTING,
    Function,
    Givens,
    Need,
    Property,
    Slip,
    Value,
    drawn,
    insist,
    row,
)

from .exercises import Animals, agreeing


def three_classes(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    y_true = rng.integers(0, 3, size)
    return y_true, np.where(rng.random(size) < 0.5, y_true, rng.integers(0, 3, size))


def two_models(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array]:
    y_true, old = three_classes(rng, size)
    return y_true, old, np.where(rng.random(size) < 0.5, y_true, rng.integers(0, 3, size))


def accurate_but_useless(y_true: Array, useless: Array, useful: Array) -> Iterator[Need]:
    ill = y_true == 1
    yield Need("nobody_ill", ill.any(), _("Nobody is ill."), _("`y_true` needs at least one 1."))
    yield Need(
        "useless_finds_someone",
        not useless[ill].any(),
        _("`useless` must find no ill person."),
        _("Yours finds {found}.", found=useless[ill].sum()),
    )
    yield Need(
        "useful_misses_someone",
        useful[ill].all(),
        _("`useful` must find every ill person."),
        _("Yours finds {found} of {ill}.", found=useful[ill].sum(), ill=ill.sum()),
    )
    first, second = np.mean(useless == y_true), np.mean(useful == y_true)
    yield Need(
        "not_more_accurate",
        first > second,
        _("`useless` must have the higher accuracy."),
        _("It has {first:.3g}, and `useful` {second:.3g}.", first=first, second=second),
    )


def named_photos(rng: Random) -> Givens:
    animals = ["cat", "dog", "fox"]
    truth = rng.choices(animals, k=rng.randint(7, 12))
    prediction = [rng.choice(animals) if rng.random() < 0.5 else animal for animal in truth]
    insist(len(set(truth)) == 3)
    insist(len(truth) / 2 < len(agreeing(truth, prediction)) < len(truth) - 1)
    return {"truth": truth, "prediction": prediction}


@drawn(named_photos)
def p01_by_hand(
    truth: Sequence[str] = ("cat", "dog", "fox", "cat", "dog", "cat", "fox", "dog"),
    prediction: Sequence[str] = ("cat", "fox", "fox", "cat", "dog", "dog", "cat", "dog"),
) -> Value:
    photos, right = len(truth), len(agreeing(truth, prediction))
    wrong = photos - right
    return Value(
        prompt=_(
            "A model names the animal in {photos} photos.\n\n"
            "| Photo | {numbers} |\n"
            "{rule}\n"
            "| Truth | {truth} |\n"
            "| Prediction | {prediction} |\n\n"
            "What is its accuracy? Give a fraction such as `1 / 3`, or at least two decimals.",
            photos=photos,
            numbers=row(range(1, photos + 1)),
            rule="|---|" + "---|" * photos,
            truth=Animals(truth),
            prediction=Animals(prediction),
        ),
        code=f"photo_accuracy = {right} / {photos}",
        answer=right / photos,
        decimals=2,
        slips=[
            Slip("error_rate", _("This is the share of wrong predictions."), wrong / photos),
            Slip(
                "count_not_share",
                _("This is the number of right predictions, not their share."),
                right,
            ),
            Slip(
                "wrong_denominator",
                _("This divides the right predictions by the wrong ones."),
                right / wrong,
            ),
        ],
        hints=[
            _("Go through the photos one at a time. Do the truth and the prediction agree?"),
            _("Count the photos on which they agree. The kind of animal does not matter."),
            _("Divide that count by the number of photos."),
        ],
    )


def late_parcels(rng: Random) -> Givens:
    return {"parcels": rng.randrange(200, 901, 50), "late": rng.randrange(10, 81, 5)}


@drawn(late_parcels)
def p01_beat_the_baseline(parcels: int = 500, late: int = 30) -> Value:
    on_time = parcels - late
    return Value(
        prompt=_(
            "Of {parcels} parcels, {late} arrive late and the others arrive on time. A model "
            'predicts "late" or "on time" for each parcel.\n\n'
            "What is the smallest number of parcels that it must get right, to be more accurate "
            "than always giving the most common label?"
        ),
        code=f"parcels_needed = {on_time + 1}",
        answer=on_time + 1,
        slips=[
            Slip(
                "ties_the_baseline",
                _("This many only equals the baseline."),
                on_time,
                _("It must be beaten."),
            ),
            Slip(
                "half_as_baseline",
                _("This beats a random guess."),
                parcels // 2 + 1,
                _("A fixed answer does better."),
            ),
            Slip(
                "minority_baseline",
                _("This beats always answering with the rarer label."),
                late + 1,
            ),
            Slip("counts_late", _("This is the number of late parcels, the rarer label."), late),
            Slip("counts_mistakes", _("This is how many it may get wrong, not right."), late - 1),
            Slip(
                "share_not_count",
                _("This is the baseline's accuracy, not a count."),
                on_time / parcels,
            ),
        ],
        hints=[
            _("The baseline gives every parcel the same label. Which label does it choose?"),
            _("Count the parcels on which that fixed answer is right."),
            _("To be better, and not only equal, the model needs one more than that."),
        ],
    )


def three_trees(rng: Random) -> Givens:
    """One tree overfits, one is best on new flowers, and one is too small."""
    best, small = rng.randint(89, 92), rng.randint(72, 82)
    percents = [
        (rng.randint(98, 100), rng.randint(78, 85)),
        (best + rng.randint(3, 5), best),
        (small + rng.randint(0, 1), small),
    ]
    rng.shuffle(percents)
    return {"scores": [(training / 100, held_out / 100) for training, held_out in percents]}


@drawn(three_trees)
def p01_which_model(
    flowers: int = 2000,
    scores: Sequence[tuple[float, float]] = ((1.0, 0.84), (0.95, 0.91), (0.79, 0.79)),
) -> Value:
    models = dict(zip("ABC", scores, strict=True))
    best = max(models, key=lambda name: models[name][1])
    return Value(
        prompt=_(
            "Three decision trees were trained on the same {flowers:,} flowers. Another "
            "{flowers:,} flowers were held out.\n\n"
            "| Model | Accuracy on the training data | Accuracy on the held-out data |\n"
            "|---|---|---|\n"
            "{rows}\n\n"
            "Which model do you expect to name the most flowers correctly tomorrow? Give its "
            "letter, in quotes.",
            rows="\n".join(f"| {name} | {a:.2f} | {b:.2f} |" for name, (a, b) in models.items()),
        ),
        code=f'best_model = "{best}"',
        answer=best,
        choices=list(models),
        slips=[
            Slip(
                "trusts_training_score",
                _("This model is best only on the data that it was trained on."),
                max(models, key=lambda name: models[name][0]),
                _("A tree can memorise those cases."),
            ),
            Slip(
                "smallest_gap",
                _(
                    "This model's two scores are closest, but that does not make it right most "
                    "often."
                ),
                min(models, key=lambda name: models[name][0] - models[name][1]),
            ),
        ],
        hints=[
            _("Tomorrow's flowers are ones that no model has seen."),
            _("Which column was measured on flowers that the models had not seen?"),
            _("Compare the models on that column alone."),
        ],
    )


ENTRIES = [
    p01_by_hand,
    Function(
        "p01_error_rate",
        name=_("the error rate"),
        may_call=COUNTING,
        reference=lambda y_true, y_pred: np.mean(y_true != y_pred),
        inputs=three_classes,
        slips=[
            Slip(
                "accuracy",
                _("Your function computes accuracy, the share of right predictions."),
                lambda y_true, y_pred: np.mean(y_true == y_pred),
            ),
            Slip(
                "subtracts_labels",
                _("Your function measures how far apart the labels are."),
                lambda y_true, y_pred: np.mean(np.abs(y_true - y_pred)),
                _("Labels are only names: 2 in place of 0 is one mistake, not two."),
            ),
        ],
        hints=[
            _("First find the cases where the prediction differs from the truth."),
            _("`!=` compares two arrays case by case, and gives True where they differ."),
            _("The mean of an array of True and False is the share of True."),
        ],
    ),
    Function(
        "p01_find_the_bug",
        name=_("the gain in accuracy"),
        reference=lambda y_true, old, new: np.mean(new == y_true) - np.mean(old == y_true),
        inputs=two_models,
        slips=[
            Slip(
                "compares_the_models",
                _("Your function scores the new model against the old model's predictions."),
                lambda y_true, old, new: np.mean(new == old) - np.mean(old == y_true),
                _("Two models can agree and both be wrong."),
            ),
            Slip(
                "no_subtraction",
                _("Your function gives the new model's accuracy, not its gain over the old one."),
                lambda y_true, old, new: np.mean(new == y_true),
            ),
        ],
        hints=[
            _(
                "Try the function with a new model that is the same as the old one. What should "
                "it give?"
            ),
            _("Each of the two accuracies compares a prediction with something. With what?"),
            _("Read the line that computes `new_accuracy`. Does it use the truth?"),
        ],
    ),
    p01_beat_the_baseline,
    Property(
        "p01_accurate_but_useless",
        parts={"y_true": "labels", "useless": "labels", "useful": "labels"},
        needs=accurate_but_useless,
        hints=[
            _("Accuracy misleads when one class is rare. Start with very few ill people."),
            _("Let `useless` call everybody healthy. How many mistakes does it make?"),
            _(
                "`useful` must flag every ill person, and more healthy people than there are ill "
                "ones."
            ),
        ],
    ),
    p01_which_model,
]
