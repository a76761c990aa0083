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


def resample(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "truth": rng.choices([0, 1], k=5),
        "predicted": rng.choices([0, 1], k=5),
        "picks": "".join(rng.choices("ABCDE", k=5)),
    }


@drawn(resample)
def s11_score_a_resample(story: str, truth: list[int], predicted: list[int], picks: str) -> Value:
    is_right = {case: y == y_hat for case, y, y_hat in zip("ABCDE", truth, predicted, strict=True)}
    right, different = sum(is_right[case] for case in picks), set(picks)
    insist(len(set(truth)) == 2 and 1 < sum(is_right.values()) < 5)
    return Value(
        setting=STORIES[story],
        prompt=_(
            "| Case | A | B | C | D | E |\n|---|---|---|---|---|---|\n| Truth | {y} |\n| "
            "Prediction | {y_hat} |\n\nThe bootstrap draws the resample {drawn} from these five "
            "test cases. What is the accuracy on this resample?",
            y=row(truth),
            y_hat=row(predicted),
            drawn=", ".join(picks),
        ),
        answer=right / 5,
        decimals=2,
        slips=[
            Slip(
                "rows_not_used",
                _("This is the accuracy on the test set itself, not on the resample."),
                sum(is_right.values()) / 5,
            ),
            Slip(
                "drops_repeats",
                _("This counts a repeated case only once."),
                sum(is_right[case] for case in different) / len(different),
            ),
            Slip(
                "error_rates",
                _("This is the share of wrong predictions in the resample."),
                (5 - right) / 5,
            ),
        ],
        hints=[
            _("First mark each of the five test cases as right or wrong."),
            _("Now go through the five draws. A case counts each time that it is drawn."),
        ],
        explanation=_(
            "Write 1 for a right prediction, and 0 for a wrong one. The draws {drawn} give "
            "{marks} = {right}. So the accuracy is {right} / 5 = {accuracy:g}.",
            drawn=", ".join(picks),
            marks=" + ".join(str(int(is_right[case])) for case in picks),
            right=right,
            accuracy=right / 5,
        ),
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


def report(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "claim": rng.choice(["root", "negatives", "overlap", "equal", "p_value"]),
        "cases": rng.randrange(300, 1000, 50),
    }


@drawn(report)
def s11_flawed_claim(story: str, claim: str, cases: int) -> Choice:
    question = partial(
        Choice,
        setting=STORIES[story],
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
            right=_("Four times the cases only halve the standard error."),
            slips=[
                Slip(
                    "size_does_not_matter",
                    _("Scores from larger test sets lie closer to the true value."),
                    _("The standard error does not depend on the number of cases."),
                ),
                Slip(
                    "square_for_root",
                    _("The standard error falls more slowly than that."),
                    _("Four times the cases divide the standard error by 16."),
                ),
            ],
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
            right=_("Recall uses only the positives, so its interval will not change."),
            slips=[
                Slip(
                    "all_cases_as_trials",
                    _("No number of negatives changes TP or FN."),
                    _("It needs four times as many negatives to halve the interval."),
                ),
                Slip(
                    "precision",
                    _("False alarms lower the precision, but they are not part of recall."),
                    _("The new negatives will bring false alarms, so recall will fall."),
                ),
            ],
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
            right=_("A paired interval for the difference may still exclude 0."),
            slips=[
                Slip(
                    "overlap_means_equal",
                    _("An overlap is no evidence that the true scores are equal."),
                    _("The overlap shows that the two models are equally good."),
                ),
                Slip(
                    "trusts_the_estimate",
                    _("A higher score on one test set can come from chance."),
                    _("The higher score shows the better model, with no interval."),
                ),
            ],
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
            right=_("The interval also includes real gains, so the question is open."),
            slips=[
                Slip(
                    "includes_zero",
                    _("The interval includes 0, so the lead could come from chance."),
                    _("Most of the interval is above 0, which proves a real gain."),
                ),
                Slip(
                    "wrong_direction",
                    _("Good evidence for the old model needs the whole interval below 0."),
                    _("The lower end is below 0, so the old model is better."),
                ),
            ],
            explanation=_(
                "A true difference of 0 fits these {cases} cases, but so does a gain of 0.06. The "
                "test does not show a difference, and it does not show that there is none."
            ),
        ),
        "p_value": question(
            prompt=_(
                "Two models are compared on {cases} cases, and the p-value is 0.03. A report "
                'says: "So there is a 3% chance that they are equally good." That is wrong. What '
                "does the p-value say? (This is from the lesson's optional part.)"
            ),
            right=_("It says how often equal models would differ at least this much."),
            slips=[
                Slip(
                    "p_value_as_chance",
                    _(
                        "A p-value assumes that the models are equal. It gives no probability for "
                        "that."
                    ),
                    _("It says that there is a 97% chance that they are equally good."),
                ),
                Slip(
                    "p_value_as_gain",
                    _("A p-value does not give the size of a difference."),
                    _("It says that one model's accuracy is 0.03 above the other's."),
                ),
            ],
            explanation=_(
                "Suppose that the models are equally good. Then about 3 in 100 test sets of "
                "{cases} cases would show a difference at least this large. That is not the "
                "probability that they are equal."
            ),
        ),
    }[claim]


SKILLS = [
    Skill(s11_successes_and_trials, "compute", covers=["precision_interval", "p11_by_hand"]),
    Skill(s11_score_a_resample, "compute", covers=["resampled_accuracies", "p11_find_the_bug"]),
    Skill(s11_read_the_intervals, "read a picture", covers=["read_the_difference"]),
    Skill(s11_which_method, "choose", covers=["q11_best_of_many"]),
    Skill(s11_flawed_claim, "find the flaw", covers=["q11_interval", "q11_paired", "p11_overlap"]),
]
