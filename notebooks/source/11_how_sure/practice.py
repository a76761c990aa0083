"""Practice for intervals and comparisons. All the stories are invented."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

STORIES = {
    "scans": _("A hospital tests models that flag scans with a broken bone."),
    "cards": _("A bank tests models that flag stolen cards."),
    "leaves": _("A farm tests models that flag photos of sick plants."),
    "parts": _("A factory tests models that flag faulty parts."),
}


def four_counts(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "metric": rng.choice(["precision", "recall", "specificity", "accuracy"]),
        "tp": rng.randint(8, 60),
        "fp": rng.randint(2, 30),
        "fn": rng.randint(2, 30),
        "tn": rng.randrange(100, 900, 10),
    }


@drawn(four_counts)
def s11_successes_and_trials(story: str, metric: str, tp: int, fp: int, fn: int, tn: int) -> Value:
    names = {
        "precision": _("precision"),
        "recall": _("recall"),
        "specificity": _("specificity"),
        "accuracy": _("accuracy"),
    }
    cases = tp + fp + fn + tn
    counts = {
        "precision": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "accuracy": (tp + tn, cases),
    }
    formulas = {
        "precision": "TP / (TP + FP)",
        "recall": "TP / (TP + FN)",
        "specificity": "TN / (TN + FP)",
        "accuracy": "(TP + TN) / (TP + FP + FN + TN)",
    }
    successes, trials = counts[metric]
    slips = [
        Slip(other, _("These are the counts for {other}.", other=names[other]), counts[other])
        for other in counts
        if other != metric
    ]
    slips.append(
        Slip(
            "failures_as_trials",
            _("The trials must include the successes too."),
            (successes, trials - successes),
        )
    )
    if metric != "accuracy":
        slips.append(
            Slip(
                "all_cases_as_trials",
                _("This takes all the cases as trials."),
                (successes, cases),
                _("The number of trials is the metric's own denominator."),
            )
        )
    return Value(
        setting=STORIES[story],
        prompt=_(
            "One model has TP {tp}, FP {fp}, FN {fn} and TN {tn}. You want a Wilson interval for "
            "its {name}. How many successes and how many trials do you use?",
            name=names[metric],
        ),
        answer=(successes, trials),
        parts=["successes", "trials"],
        slips=slips,
        hints=[
            _("Write the formula for {name} as one fraction.", name=names[metric]),
            _("The top of the fraction counts the successes. The bottom counts the trials."),
        ],
        explanation=_(
            "The formula for {name} is {formula}, which is {successes} / {trials} here. So there "
            "are {successes} successes in {trials} trials.",
            name=names[metric],
            formula=formulas[metric],
            successes=successes,
            trials=trials,
        ),
    )


CASES = "ABCDEFGH"


def resample(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "truth": rng.choices([0, 1], k=len(CASES)),
        "predicted": rng.choices([0, 1], k=len(CASES)),
        "picks": "".join(rng.choices(CASES, k=len(CASES))),
    }


@drawn(resample)
def s11_score_a_resample(story: str, truth: list[int], predicted: list[int], picks: str) -> Value:
    is_right = {case: y == y_hat for case, y, y_hat in zip(CASES, truth, predicted, strict=True)}
    right, different = sum(is_right[case] for case in picks), set(picks)
    insist(len(set(truth)) == 2 and 2 < sum(is_right.values()) < 7)
    return Value(
        setting=STORIES[story],
        prompt=_(
            "| Case | {names} |\n|---|---|---|---|---|---|---|---|---|\n| Truth | {y} |\n| "
            "Prediction | {y_hat} |\n\nThe bootstrap draws the resample {drawn} from these eight "
            "test cases. What is the accuracy on this resample? Give a division, or at least two "
            "decimals.",
            names=row(CASES),
            y=row(truth),
            y_hat=row(predicted),
            drawn=", ".join(picks),
        ),
        answer=right / 8,
        decimals=2,
        slips=[
            Slip(
                "rows_not_used",
                _("This is the accuracy on the test set itself, not on the resample."),
                sum(is_right.values()) / 8,
            ),
            Slip(
                "drops_repeats",
                _("This counts a repeated case only once."),
                sum(is_right[case] for case in different) / len(different),
            ),
            Slip(
                "error_rates",
                _("This is the share of wrong predictions in the resample."),
                (8 - right) / 8,
            ),
        ],
        hints=[
            _("First mark each of the eight test cases as right or wrong."),
            _("Now go through the eight draws. A case counts each time that it is drawn."),
        ],
        explanation=_(
            "Write 1 for a right prediction, and 0 for a wrong one. The draws {drawn} give "
            "{marks} = {right}. So the accuracy is {right} / 8 = {accuracy:g}.",
            drawn=", ".join(picks),
            marks=" + ".join(str(int(is_right[case])) for case in picks),
            right=right,
            accuracy=right / 8,
        ),
    )


TESTS = {
    "handwriting": (
        "person",
        _(
            "A model reads handwriting. Over many days, {groups} people each wrote {size} test "
            "words. Some people write far more clearly than others."
        ),
    ),
    "films": (
        "person",
        _(
            "A model predicts who will like a film. Over many days, {groups} people each rated "
            "{size} films. Some people like almost every film."
        ),
    ),
    "trains": (
        "day",
        _(
            "A model predicts who will be late for work. On each of {groups} days, it was tested "
            "on {size} new people. When it snows, almost everybody is late."
        ),
    ),
    "drinks": (
        "day",
        _(
            "A model predicts who will order a cold drink. On each of {groups} days, it was "
            "tested on {size} new people. It does not know the weather, which changes what they "
            "order."
        ),
    ),
    "bones": (
        "none",
        _(
            "A model finds broken bones. On each of {groups} days, it was tested on {size} new "
            "people, with one scan each. It works equally well on every day."
        ),
    ),
    "eyes": (
        "none",
        _(
            "A model finds an eye illness. On each of {groups} days, it was tested on {size} new "
            "people, with one photo each. The room and the light were always the same."
        ),
    ),
}
CLUSTERS = {
    "person": _("The rows of one person"),
    "day": _("The rows of one day"),
    "none": _("None: it can draw single rows"),
}
WRONG_CLUSTERS = {
    "person": ("wrong_cluster", _("Each person has only one row here.")),
    "day": ("wrong_cluster", _("Nothing here makes the rows of one day alike.")),
    "none": ("by_row", _("Similar rows then count as new, and the interval is too narrow.")),
}
WHY_TOGETHER = {
    "person": _(
        "One person's {size} rows tend to go well or badly together. A new test would bring new "
        "people, so draw {groups} whole people, with replacement."
    ),
    "day": _(
        "The people are all different, but one day's {size} rows share its weather. A new test "
        "would bring new days, so draw {groups} whole days, with replacement."
    ),
    "none": _(
        "Each row is another person, and the day makes no difference. So the {groups} × {size} "
        "rows are independent, and a resample can draw them one by one."
    ),
}


def rows_of_a_test(rng: Random) -> Givens:
    return {
        "test": rng.choice(list(TESTS)),
        "groups": rng.randrange(40, 100, 5),
        "size": rng.randint(6, 30),
    }


@drawn(rows_of_a_test)
def s11_rows_together(test: str, groups: int, size: int) -> Choice:
    cluster, story = TESTS[test]
    return Choice(
        setting=story,
        prompt=_(
            "Each prediction is a row. You want a bootstrap interval for the accuracy on new "
            "people and new days. Which rows must a resample keep together?"
        ),
        right=CLUSTERS[cluster],
        slips=[Slip(*WRONG_CLUSTERS[each], CLUSTERS[each]) for each in CLUSTERS if each != cluster],
        hints=[
            _("Say that the model is wrong on one row. Is it then more likely wrong on another?"),
            _("Look for something that several rows share, and that changes the result."),
        ],
        explanation=WHY_TOGETHER[cluster],
    )


def three_studies(rng: Random) -> Givens:
    near, far = rng.randint(1, 3), rng.randint(5, 9)
    ends = [
        (near, far),
        (-rng.randint(1, 3), far + rng.randint(3, 9)),
        (-rng.randint(6, 12), -rng.randint(1, 3)),
    ]
    if rng.random() < 0.5:
        ends = [(-high, -low) for low, high in ends]
    return {
        "story": rng.choice(list(STORIES)),
        "metric": rng.choice(["f1", "log_loss"]),
        "ends": [(low / 100, high / 100) for low, high in rng.sample(ends, 3)],
    }


@drawn(three_studies)
def s11_read_the_intervals(story: str, metric: str, ends: list[tuple[float, float]]) -> Choice:
    studies = [(_("Study {number}", number=n), low, high) for n, (low, high) in enumerate(ends, 1)]
    below, unclear, above = sorted(studies, key=lambda study: (study[1] > 0) + (study[2] > 0))
    better, worse = (above, below) if metric == "f1" else (below, above)
    name = _("F1") if metric == "f1" else _("log loss")
    facts = {
        "study": better[0],
        "low": row([better[1]]),
        "high": row([better[2]]),
        "unclear": unclear[0],
        "worse": worse[0],
    }

    def picture() -> "Picture":
        from course_lib import plots

        estimates = {str(study): ((low + high) / 2, low, high) for study, low, high in studies}
        return plots.intervals(
            estimates,
            title=say("Three paired 95% intervals"),
            x_label=say("{metric}: new model minus old model", metric=name),
        )

    return Choice(
        picture=picture,
        setting=STORIES[story],
        prompt=_(
            "Each study compares a different new model with the old one, by {name}. Which study "
            "gives good evidence that its new model is better?",
            name=name,
        ),
        right=better[0],
        slips=[
            Slip(
                "includes_zero",
                _("This interval includes 0."),
                unclear[0],
                _("So the difference could come from chance."),
            ),
            Slip(
                "wrong_direction",
                _("This interval is good evidence for the old model."),
                worse[0],
                _("Is a higher or a lower {name} better?", name=name),
            ),
        ],
        hints=[
            _('What is "new minus old" when the two models are equally good?'),
            _(
                "A higher F1 is better, but a lower log loss is better. On which side of 0 must "
                "the whole interval lie?"
            ),
        ],
        explanation=(
            _(
                "A higher F1 is better, so the whole interval must lie above 0. {study} runs from "
                "{low} to {high}. {unclear} includes 0, and {worse} favours the old model.",
                **facts,
            )
            if metric == "f1"
            else _(
                "A lower log loss is better, so the whole interval must lie below 0. {study} runs "
                "from {low} to {high}. {unclear} includes 0, and {worse} favours the old model.",
                **facts,
            )
        ),
    )


NEEDS = {
    "wilson": _(
        "One model was chosen before the test. They want an interval for its recall, from a "
        "formula and with no random draws."
    ),
    "bootstrap": _("One model was chosen before the test. They want an interval for its F1."),
    "paired": _(
        "Two models were chosen before the test. They want to know whether one really has a "
        "higher F1 than the other."
    ),
    "new_data": _(
        "They tried 200 models on these cases, and kept the best. They want a fair estimate of "
        "its F1."
    ),
}
METHODS = {
    "wilson": _("Compute a Wilson interval on these cases."),
    "bootstrap": _("Resample these cases, and score one model each time."),
    "paired": _("Resample these cases, and take a difference each time."),
    "new_data": _("Leave these cases aside, and collect a new test set."),
}
WHAT_IT_IS_FOR = {
    "wilson": _(
        "Wilson's formula gives an interval for one proportion, such as a recall. F1 is not a "
        "proportion."
    ),
    "bootstrap": _(
        "The bootstrap uses random draws. It gives an interval for one score, such as F1, of a "
        "model that was chosen before the test."
    ),
    "paired": _(
        "A paired comparison gives an interval for the difference between two models that were "
        "chosen before the test."
    ),
    "new_data": _(
        "New data is needed when the test cases were used to choose the model, because the best "
        "of many scores is too high."
    ),
}


def need(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "method": rng.choice(list(NEEDS)),
        "cases": rng.randrange(400, 3000, 100),
    }


@drawn(need)
def s11_which_method(story: str, method: str, cases: int) -> Choice:
    return Choice(
        setting=STORIES[story],
        prompt=_(
            "The team has {cases:,} test cases. {need} What should they do?", need=NEEDS[method]
        ),
        right=METHODS[method],
        slips=[
            Slip(
                other,
                WHAT_IT_IS_FOR[other],
                METHODS[other],
                _("That does not fit this team's question."),
            )
            for other in METHODS
            if other != method
        ],
        hints=[
            _("Did these cases help to choose the model? Is the question about one model or two?"),
            _(
                "For one model, ask whether the metric is a share: some successes out of some "
                "trials."
            ),
        ],
        explanation=WHAT_IT_IS_FOR[method],
    )


FLAWS = {
    "root": _("It divides where it should first take a square root."),
    "negatives": _("It counts on cases that this metric does not use."),
    "overlap": _("It looks at each score alone, and not at their difference."),
    "equal": _("It takes an open question for a proof of no difference."),
}
NOT_HERE = {
    "root": _("The report does not work out any number from the size of the test set."),
    "negatives": _("The report does not add cases that the metric ignores."),
    "overlap": _("The report does not compare two separate intervals."),
    "equal": _("The report does not say that two models are equally good."),
}


def report(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "claim": rng.choice(list(FLAWS)),
        "cases": rng.randrange(300, 1000, 50),
    }


@drawn(report)
def s11_flawed_claim(story: str, claim: str, cases: int) -> Choice:
    question = partial(
        Choice,
        setting=STORIES[story],
        right=FLAWS[claim],
        slips=[Slip(other, NOT_HERE[other], FLAWS[other]) for other in FLAWS if other != claim],
        hints=[
            _(
                "Another test set would give other numbers. What exactly does the number in the "
                "claim measure?"
            ),
            _(
                "Ask which cases it is computed from, and whether the claim says more than they "
                "can show."
            ),
        ],
    )
    return {
        "root": question(
            prompt=_(
                "With {cases} test cases, an accuracy has a standard error of 0.016. A report "
                'says: "With {more:,} cases, it will be 0.004." What is wrong with this claim?',
                more=4 * cases,
            ),
            explanation=_(
                "The standard error falls with the square root of the number of cases. {more:,} / "
                "{cases} = 4, and √4 = 2. So it will be about 0.016 / 2 = 0.008.",
                more=4 * cases,
            ),
        ),
        "negatives": question(
            prompt=_(
                'A test set has {cases} cases, and 12 are positive. A report says: "The interval '
                'for recall is too wide, so we will add {cases} negative cases." What is wrong '
                "with this plan?"
            ),
            explanation=_(
                "Recall is TP / (TP + FN), so it has 12 trials. With {cases} more negatives, it "
                "still has 12. Only more positives make its interval narrower."
            ),
        ),
        "overlap": question(
            prompt=_(
                'Two models are scored on the same {cases} cases. A report says: "Their two '
                'intervals overlap, so this test cannot show that one is better." What is wrong '
                "with this claim?"
            ),
            explanation=_(
                "Hard cases lower both scores together, and that makes both intervals wider. "
                "Resample the {cases} cases, and take the difference inside each resample. That "
                "interval can exclude 0 although the two others overlap."
            ),
        ),
        "equal": question(
            prompt=_(
                "On {cases} cases, the paired interval for new F1 minus old F1 is −0.01 to 0.07. "
                'A report says: "It includes 0, so the models are equally good." What is wrong '
                "with this claim?"
            ),
            explanation=_(
                "A true difference of 0 fits these {cases} cases, but so does a gain of 0.06. The "
                "test does not show a difference, and it does not show that there is none."
            ),
        ),
    }[claim]


SKILLS = [
    Skill(s11_successes_and_trials, "compute", covers=["precision_interval", "p11_by_hand"]),
    Skill(s11_score_a_resample, "compute", covers=["resampled_accuracies", "p11_find_the_bug"]),
    Skill(s11_rows_together, "choose", covers=["interval_by_patient", "q11_clusters"]),
    Skill(s11_read_the_intervals, "read a picture", covers=["read_the_difference"]),
    Skill(s11_which_method, "choose", covers=["q11_best_of_many"]),
    Skill(s11_flawed_claim, "find the flaw", covers=["q11_interval", "q11_paired", "p11_overlap"]),
]
