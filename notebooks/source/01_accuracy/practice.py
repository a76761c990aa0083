"""Practice for accuracy. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

SORTERS = {
    "waste": _(
        "A machine sorts {a} bottles, {b} cans and {c} boxes. It is right about {right_a} of the "
        "bottles, {right_b} of the cans and {right_c} of the boxes."
    ),
    "songs": _(
        "A model names the style of {a} pop songs, {b} rock songs and {c} jazz songs. It is right "
        "about {right_a} of the pop songs, {right_b} of the rock songs and {right_c} of the jazz "
        "songs."
    ),
    "weather": _(
        "There were {a} sunny days, {b} cloudy days and {c} rainy days. A forecast was right on "
        "{right_a} of the sunny days, {right_b} of the cloudy days and {right_c} of the rainy "
        "days."
    ),
}


def three_classes(rng: Random) -> Givens:
    sizes = {"a": rng.randrange(30, 61, 5), "b": rng.randrange(10, 26, 5), "c": rng.randint(5, 9)}
    right = {f"right_{name}": rng.randint(size // 2, size - 1) for name, size in sizes.items()}
    return {"story": rng.choice(list(SORTERS)), **sizes, **right}


@drawn(three_classes)
def s01_share_right(
    story: str, a: int, b: int, c: int, right_a: int, right_b: int, right_c: int
) -> Value:
    right, cases = right_a + right_b + right_c, a + b + c
    return Value(
        setting=SORTERS[story],
        prompt=_("What is its accuracy? Give a division, or at least two decimals."),
        answer=right / cases,
        decimals=2,
        slips=[
            Slip("error_rate", _("This is the share of wrong predictions."), 1 - right / cases),
            Slip(
                "count_not_share",
                _("This is the number of right predictions, not their share."),
                right,
            ),
            Slip(
                "right_over_wrong",
                _("This divides the right predictions by the wrong ones."),
                right / (cases - right),
            ),
            Slip(
                "upside_down",
                _("This divides all the predictions by the right ones."),
                cases / right,
            ),
            Slip(
                "mean_of_classes",
                _("This is the mean of the three classes' shares."),
                (right_a / a + right_b / b + right_c / c) / 3,
                _("It gives {c} cases as much weight as {a}. In accuracy, each case counts once."),
            ),
            Slip("largest_class", _("This looks only at the largest class."), right_a / a),
        ],
        hints=[
            _("Each case counts once, whatever its class."),
            _("Add up the right predictions. Then add up all the cases, and divide."),
        ],
        explanation=_(
            "There are {right_a} + {right_b} + {right_c} = {right} right predictions, and {a} + "
            "{b} + {c} = {cases} cases. So the accuracy is {right} / {cases} = {accuracy:.3f}.",
            right=right,
            cases=cases,
            accuracy=right / cases,
        ),
    )


NEW_CASES = {
    "mushrooms": _("Three models name mushrooms. The test data holds {new} mushrooms."),
    "digits": _("Three models read digits on forms. The test data holds {new} digits."),
    "fish": _("Three models name fish in photos. The test data holds {new} photos."),
}


def three_models(rng: Random) -> Givens:
    """One model overfits, one is best on the test data, and one is too small."""
    best, small = rng.randint(86, 92), rng.randint(66, 76)
    percents = [
        (rng.randint(98, 100), rng.randint(78, 83)),
        (best + rng.randint(3, 5), best),
        (small + 1, small),
    ]
    rng.shuffle(percents)
    scores = [(training / 100, test / 100) for training, test in percents]
    return {
        "story": rng.choice(list(NEW_CASES)),
        "new": rng.randrange(200, 901, 100),
        "scores": scores,
    }


@drawn(three_models)
def s01_on_new_cases(story: str, new: int, scores: list[tuple[float, float]]) -> Value:
    small, overfitted, best = sorted(scores, key=lambda pair: pair[1])

    def picture() -> "Picture":
        import pandas as pd

        from course_lib import plots

        names = [say("Model {number}", number=number) for number in (1, 2, 3)]
        table = pd.DataFrame(scores, names, [say("On the training data"), say("On the test data")])
        return plots.bars(table, title=say("The accuracy of three models"), limit=1)

    return Value(
        picture=picture,
        setting=NEW_CASES[story],
        prompt=_(
            "Choose the model that should do best on new cases. How many of the {new} test cases "
            "did it get right?"
        ),
        answer=round(new * best[1]),
        slips=[
            Slip(
                "trusts_training_score",
                _("This uses the highest score on the training data."),
                round(new * overfitted[0]),
                _("A model can memorise those cases."),
            ),
            Slip(
                "trusts_training_score",
                _("This takes the model that is best on its training data."),
                round(new * overfitted[1]),
                _("Another model does better on cases that it has not seen."),
            ),
            Slip(
                "trusts_training_score",
                _("This is the right model, but it uses the score on the training data."),
                round(new * best[0]),
            ),
            Slip(
                "smallest_gap",
                _("This takes the model whose two scores are closest."),
                round(new * small[1]),
                _("That does not make it right most often."),
            ),
            Slip(
                "counts_mistakes",
                _("This is the number of its wrong predictions."),
                round(new * (1 - best[1])),
            ),
            Slip("share_not_count", _("This is the accuracy, not a number of cases."), best[1]),
        ],
        hints=[
            _("Which panel was measured on cases that the models had not seen?"),
            _(
                "Find the longest bar in that panel. Its number is a share: take that share of "
                "{new}."
            ),
        ],
        explanation=_(
            "Only the test data was new to the models. There, model {number} has the highest "
            "accuracy, {test:g}. It got {test:g} × {new} = {right} test cases right.",
            number=scores.index(best) + 1,
            test=best[1],
            right=round(new * best[1]),
        ),
    )


TWO_CLASSES = {
    "flights": _(
        "Of some flights, {positives} were late (positive) and {negatives} were on time (negative)."
    ),
    "seeds": _(
        "Of some seeds, {positives} grew (positive) and {negatives} did not grow (negative)."
    ),
    "loans": _(
        "A bank gave a loan to {positives} people (positive) and refused {negatives} (negative)."
    ),
}


def class_sizes(rng: Random) -> Givens:
    cases = rng.choice([200, 250, 400, 500, 800])
    positives = rng.randrange(10, cases, 10)
    return {
        "story": rng.choice(list(TWO_CLASSES)),
        "positives": positives,
        "negatives": cases - positives,
    }


@drawn(class_sizes)
def s01_baseline(story: str, positives: int, negatives: int) -> Value:
    smaller, larger = sorted([positives, negatives])
    cases = smaller + larger
    return Value(
        setting=TWO_CLASSES[story],
        prompt=_(
            "A model predicts the class of each case. What is the baseline for its accuracy? Give "
            "a division, or at least two decimals."
        ),
        answer=larger / cases,
        decimals=2,
        slips=[
            Slip(
                "always_negative" if negatives < positives else "always_positive",
                _("This is the accuracy of always answering with the smaller class."),
                smaller / cases,
            ),
            Slip(
                "half_as_baseline",
                _("This is the baseline only when the two classes have the same size."),
                0.5,
            ),
            Slip(
                "count_not_share",
                _("This is the number of cases in the majority class, not their share."),
                larger,
            ),
            Slip(
                "wrong_denominator",
                _("This divides the larger class by the smaller one, not by all the cases."),
                larger / smaller,
            ),
        ],
        hints=[
            _("The baseline gives every case the same answer. Which answer is right most often?"),
            _("Count the cases on which that answer is right, and divide by all the cases."),
        ],
        explanation=_(
            "There are {positives} + {negatives} = {cases} cases, and the majority class has "
            "{larger}. Always answering with that class gives an accuracy of {larger} / {cases} = "
            "{baseline:.3f}.",
            cases=cases,
            larger=larger,
            baseline=larger / cases,
        ),
    )


DOUBTS = {
    "plants": (
        "hold_out",
        _(
            "A model learned to name plants from some photos. On those photos, its accuracy is "
            "{percent}%. A gardener asks: how often will it be right on other photos?"
        ),
    ),
    "voices": (
        "hold_out",
        _(
            "A model names the language of a recording. Its accuracy on its training data is "
            "{percent}%. You ask: has it only memorised those recordings?"
        ),
    ),
    "trains": (
        "baseline",
        _(
            "A model predicts which trains will be late. On test data, its accuracy is "
            "{percent}%. A driver asks: does that score take any skill, when few trains are late?"
        ),
    ),
    "shop": (
        "baseline",
        _(
            "A model predicts which visitors will buy something. On test data, its accuracy is "
            "{percent}%. The owner asks: could I score that with no model?"
        ),
    ),
    "stamps": (
        "training_score",
        _(
            "A model names the country of a stamp. On test data, its accuracy is {percent}%. A "
            "collector asks: does it also make mistakes on the stamps that it learned from?"
        ),
    ),
    "shells": (
        "training_score",
        _(
            "A model names shells. On held-out shells, its accuracy is {percent}%. A student "
            "asks: how much better does it do on the shells that it has already seen?"
        ),
    ),
    "rocks": (
        "many_splits",
        _(
            "A model names rocks. A student held out a quarter of her rocks, and got an accuracy "
            "of {percent}% on them. She asks: did I hold out easy rocks by luck?"
        ),
    ),
    "coins": (
        "many_splits",
        _(
            "A model names old coins. On test data, its accuracy is {percent}%. A museum asks: "
            "how much does that score depend on which coins were held out?"
        ),
    ),
}
METHODS = {
    "hold_out": _("Score the model once on held-out cases."),
    "baseline": _("Score a guess that is always the majority class."),
    "many_splits": _("Train and score again, with many different splits."),
    "training_score": _("Score the model on its own training data."),
}
WHAT_IT_SHOWS = {
    "hold_out": _(
        "One score on held-out cases shows how a model does on cases that it has not seen."
    ),
    "baseline": _("Always answering with the majority class shows what score takes no skill."),
    "many_splits": _("Many splits show how much the score changes with the choice of test data."),
    "training_score": _(
        "A score on the training data shows only how well a model fits cases that it has seen."
    ),
}


def doubt(rng: Random) -> Givens:
    return {"story": rng.choice(list(DOUBTS)), "percent": rng.randint(85, 98)}


@drawn(doubt)
def s01_which_check(story: str, percent: int) -> Choice:
    method, setting = DOUBTS[story]
    # Many splits also hold out cases, so every variant offers only one of these two.
    alike = ["hold_out", "many_splits"]
    left_out = alike[1 - alike.index(method) if method in alike else percent % 2]
    return Choice(
        setting=setting,
        prompt=_("Which step answers that question?"),
        right=METHODS[method],
        slips=[
            Slip(
                other,
                WHAT_IT_SHOWS[other],
                METHODS[other],
                _("That does not answer this question."),
            )
            for other in METHODS
            if other not in (method, left_out)
        ],
        hints=[
            _("On which cases was the {percent}% measured? What does it not tell you yet?"),
            _("Is the question about new cases, old cases, skill or luck?"),
        ],
        explanation=_(
            "The {percent}% alone cannot answer this question. {reason}",
            reason=WHAT_IT_SHOWS[method],
        ),
    )


CLAIMS = {
    "birds": (
        "trusts_training_score",
        _(
            "A model learns ten equally common kinds of bird from {cases:,} recordings. On those "
            'recordings, its accuracy is {percent}%. Its maker says: "So it will be right about '
            '{percent}% of new recordings."'
        ),
    ),
    "bottles": (
        "ignores_baseline",
        _(
            "Of {cases:,} held-out bottles, {percent}% have no crack. A model that looks for "
            'cracks has an accuracy of {percent}% on them. Its maker says: "So it must find most '
            'of the cracks."'
        ),
    ),
    "payments": (
        "ignores_baseline",
        _(
            "Of {cases:,} held-out payments, {percent}% are honest. A model that looks for "
            'dishonest ones has an accuracy of {percent}% on them. Its maker says: "This score '
            'proves that it has learned a lot."'
        ),
    ),
    "leaves": (
        "lucky_split",
        _(
            "Two models learn four equally common kinds of leaf from {cases:,} photos. Both score "
            "{percent}% in training. On 10 held-out photos, the first gets 9 right and the second "
            '8. A student says: "9 is more than 8, so the first is certainly better."'
        ),
    ),
}
FLAWS = {
    "trusts_training_score": _("It rests on cases that the model learned from."),
    "ignores_baseline": _("Always giving one answer would score as much."),
    "lucky_split": _("It rests on so few cases that luck can decide."),
}
WHY_NOT = {
    "trusts_training_score": _("This claim rests on held-out cases."),
    "ignores_baseline": _(
        "Here the classes are equally common, so one fixed answer scores far less."
    ),
    "lucky_split": _("This claim rests on {cases:,} cases, which is not few."),
}
WORKED = {
    "trusts_training_score": _(
        "The {percent}% was measured on the {cases:,} training cases. A model can memorise those. "
        "Only held-out cases show how it does on new ones."
    ),
    "ignores_baseline": _(
        "The majority class holds {percent}% of the cases. So a model that always answers with "
        "that class also scores {percent}%, and it finds nothing."
    ),
    "lucky_split": _(
        "The two scores differ by one case in 10. With another split, the second model could win. "
        "Compare them on many splits, or on more test data."
    ),
}


def claim(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(CLAIMS)),
        "cases": rng.randrange(1000, 5001, 500),
        "percent": rng.randint(92, 99),
    }


@drawn(claim)
def s01_flawed_claim(story: str, cases: int, percent: int) -> Choice:
    flaw, setting = CLAIMS[story]
    return Choice(
        setting=setting,
        prompt=_("What is wrong with this claim?"),
        right=FLAWS[flaw],
        slips=[Slip(other, WHY_NOT[other], FLAWS[other]) for other in FLAWS if other != flaw],
        hints=[
            _(
                "Which cases does the claim rest on? Had the model seen them, and how many are "
                "there?"
            ),
            _("Now work out the baseline. Is the score above it?"),
        ],
        explanation=WORKED[flaw],
    )


SKILLS = [
    Skill(
        s01_share_right,
        "compute",
        covers=["count_correct", "accuracy", "q01_what_counts", "p01_by_hand", "p01_error_rate"],
    ),
    Skill(s01_on_new_cases, "read a picture", covers=["q01_training_score", "p01_which_model"]),
    Skill(
        s01_baseline,
        "compute",
        covers=["q01_baseline", "majority_baseline", "p01_beat_the_baseline"],
        places=True,
    ),
    Skill(s01_which_check, "choose", covers=["q01_training_score"]),
    Skill(s01_flawed_claim, "find the flaw", covers=["q01_baseline", "p01_accurate_but_useless"]),
]
