"""The checks and hints of lesson 11's exercises."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import isclose
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.messages import _
from course_lib.metrics import wilson_interval
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    Property,
    Slip,
    Value,
    drawn,
    insist,
    on_data,
    row,
)

Array = NDArray[Any]


def draw_resamples(rng: np.random.Generator, size: int) -> list[Array]:
    return list(rng.integers(size, size=(rng.integers(2, 3 if size < 5 else 6), size)))


def labels_and_resamples(rng: np.random.Generator, size: int) -> tuple[Array, Array, list[Array]]:
    y_true = rng.integers(0, 2, size)
    return y_true, np.where(rng.random(size) < 0.6, y_true, 1 - y_true), draw_resamples(rng, size)


def accuracies(y_true: Array, y_pred: Array, resamples: list[Array]) -> list[float]:
    return [float(np.mean(y_true[rows] == y_pred[rows])) for rows in resamples]


def few_flagged(rng: Random) -> Givens:
    flagged, fp, fn = rng.choice([20, 25, 40, 50]), rng.randint(2, 8), rng.randint(9, 25)
    return {"tp": flagged - fp, "fp": fp, "fn": fn, "tn": 1000 - flagged - fn}


@drawn(few_flagged)
def precision_interval(tp: int = 18, fp: int = 2, fn: int = 12, tn: int = 968) -> Value:
    flagged, cases = tp + fp, tp + fp + fn + tn
    low, high = wilson_interval(tp, flagged)
    return Value(
        prompt=_(
            "An invented test set gives TP {tp}, FP {fp}, FN {fn} and TN {tn}. Use "
            "`metrics.wilson_interval(successes, trials)`\nto get the interval for its precision."
        ),
        code=f"my_interval = metrics.wilson_interval({tp}, {tp} + {fp})",
        answer=(low, high),
        parts=["low", "high"],
        decimals=2,
        slips=[
            Slip(
                "recall",
                _("This is the interval for recall."),
                wilson_interval(tp, tp + fn),
                _("Its trials are the positives, TP + FN."),
            ),
            Slip(
                "all_cases_as_trials",
                _("This takes all the cases as trials."),
                wilson_interval(tp, cases),
                _("Use the denominator of precision."),
            ),
            Slip(
                "precision_of_all_cases",
                _(
                    "This has the right share, but as if it came from all {cases:,} cases.",
                    cases=cases,
                ),
                wilson_interval(cases * tp // flagged, cases),
                _("Precision looks at far fewer."),
            ),
            Slip(
                "accuracy", _("This is the interval for accuracy."), wilson_interval(tp + tn, cases)
            ),
            Slip(
                "specificity",
                _("This is the interval for specificity."),
                wilson_interval(tn, tn + fp),
            ),
            Slip(
                "counts_failures",
                _("This takes the false alarms as the successes."),
                wilson_interval(fp, flagged),
            ),
            Slip(
                "both_mistakes",
                _("This counts FN among the trials too."),
                wilson_interval(tp, flagged + fn),
                _("Precision does not look at the misses."),
            ),
            Slip(
                "no_interval",
                _("This is the precision itself."),
                tp / flagged,
                _("Give its interval."),
            ),
        ],
        hints=[
            _("Write precision as a fraction of the counts."),
            _("The top of that fraction is the successes, and the bottom is the trials."),
            _(
                "The trials are the flagged cases, TP + FP. The successes are the rightly flagged "
                "ones."
            ),
        ],
        explanation=_(
            "Precision is {tp} successes in {flagged} flagged cases, so the interval runs from "
            "{low:.2f} to {high:.2f}. It is wide although the test set has {cases:,} cases. The "
            "other {cleared} were not flagged, so they say nothing about precision.",
            flagged=flagged,
            low=low,
            high=high,
            cases=cases,
            cleared=fn + tn,
        ),
    )


def three_studies(rng: Random) -> Givens:
    unclear = -rng.randint(1, 3), rng.randint(7, 12)
    gain = rng.randint(1, 2), rng.randint(3, 5)
    loss = -rng.randint(5, 9), -rng.randint(1, 3)
    return {
        "studies": [(low / 100, high / 100) for low, high in rng.sample([unclear, gain, loss], 3)]
    }


@drawn(three_studies)
def read_the_difference(
    studies: Sequence[tuple[float, float]] = ((-0.01, 0.09), (0.01, 0.03), (-0.06, -0.02)),
) -> Value:
    named = dict(zip("ABC", studies, strict=True))
    loss, unclear, gain = sorted(named, key=lambda name: named[name][0])
    return Value(
        prompt=_(
            'Three invented studies each give a paired interval for "new minus old", in a metric '
            "where higher is better.\n\n| Study | Interval |\n|---|---|\n| A | {ends[0]} to "
            "{ends[1]} |\n| B | {ends[2]} to {ends[3]} |\n| C | {ends[4]} to {ends[5]} |\n\nWhich "
            "study gives good evidence that the new model is better? Answer with its letter, in "
            "quotes.",
            ends=[row([f"{end:.2f}"]) for study in studies for end in study],
        ),
        code=f'convincing_study = "{gain}"',
        answer=gain,
        choices=list(named),
        slips=[
            Slip(
                "includes_zero",
                _("This interval includes 0."),
                unclear,
                _("The gain could be large, but it could also be a loss."),
            ),
            Slip(
                "wrong_direction",
                _("This interval is good evidence for the old model."),
                loss,
                _('It is for "new minus old".'),
            ),
        ],
        hints=[
            _('What is "new minus old" when the two models are equally good?'),
            _(
                "Each interval holds the differences that could well be true. Look at its lower "
                "end."
            ),
            _("Find the study in which even the lower end is a gain."),
        ],
        explanation=_(
            "Only {gain} lies wholly above 0. Its gain is small, but well supported. {unclear} "
            "might have a larger gain, or none, so it needs more data. {loss} shows that the new "
            "model is worse.",
            gain=gain,
            unclear=unclear,
            loss=loss,
        ),
    )


def study_plan(rng: Random) -> Givens:
    return {
        "recall": rng.choice([0.6, 0.7, 0.8, 0.85, 0.9]),
        "margin": rng.choice([0.02, 0.03, 0.04, 0.05]),
        "prevalence": rng.choice([0.02, 0.04, 0.05, 0.1]),
    }


@drawn(study_plan)
def study_size(recall: float = 0.8, margin: float = 0.04, prevalence: float = 0.02) -> Property:
    def trials(share: float, k: float = 1.96) -> float:
        return k**2 * share * (1 - share) / margin**2

    positives, percent = trials(recall), round(100 * prevalence)
    right = positives / prevalence
    # The task says "about", so rounding at any step is accepted, and so is k = 2.
    two_digits = float(f"{right:.2g}")
    fewest = min(two_digits, (positives - 1) / prevalence)
    most = max(two_digits, (trials(recall, k=2) + 1) / prevalence)
    slips = [
        Slip(
            "positives_only",
            _("This is the number of positives."),
            positives,
            _("Few people are positive."),
        ),
        Slip(
            "times_prevalence",
            _("This multiplies by the prevalence."),
            positives * prevalence,
            _("Divide by it."),
        ),
        Slip(
            "prevalence_as_2",
            _("This takes the prevalence as {percent}.", percent=percent),
            positives / percent,
            _("As a share it is {prevalence}."),
        ),
        Slip("margin_not_squared", _("The margin is not squared."), right * margin),
        Slip("k_not_squared", _("k is not squared."), right / 1.96),
        Slip("no_k", _("This leaves out k², with k = 1.96."), right / 1.96**2),
        Slip(
            "whole_width",
            _("This halves the margin, which is already half of the width."),
            right * 4,
        ),
        Slip("no_complement", _("This leaves out the factor 1 − s."), right / (1 - recall)),
        Slip(
            "prevalence_as_share",
            _("This uses the prevalence as s."),
            trials(prevalence),
            _("The share that you measure is the recall."),
        ),
    ]
    insist(
        not any(
            isclose(a.gives, b.gives, rel_tol=0.01, abs_tol=2) for a, b in combinations(slips, 2)
        )
    )

    def needs(people: float) -> Iterator[Need]:
        for slip in slips:
            is_made = isclose(people, slip.gives, rel_tol=0.005, abs_tol=1)
            yield Need(slip.id, not is_made, slip.headline, slip.detail)
        yield Need(
            "k_doubled", not isclose(people, right * 2 / 1.96), _("`* 2` doubles, `** 2` squares.")
        )
        advice = _(
            "You gave {people:,g}. First find n from the formula. Then ask which people are the "
            "trials of recall.",
            people=people,
        )
        yield Need("too_few", round(people) >= round(fewest), _("This is too few people."), advice)
        yield Need("too_many", round(people) <= round(most), _("This is too many people."), advice)

    return Property(
        setting=_(
            "To measure a share s, you need about n = k² × s × (1 − s) / margin² trials, with k = "
            "1.96."
        ),
        prompt=_(
            "You expect a recall of about {recall}, and you want a margin of {margin}. The "
            "prevalence is {percent}%. About how many *people* must you test?",
            percent=percent,
        ),
        code=f"people_needed = 1.96**2 * {recall} * {1 - recall:g} / {margin}**2 / {prevalence}",
        parts={"people_needed": "number"},
        needs=needs,
        hints=[
            _("Use the formula for n, with the recall as s, and k = 1.96."),
            _("That n counts trials. Which people are the trials of recall?"),
            _(
                "n is the number of positives that you need. Divide it by the prevalence, as a "
                "share."
            ),
        ],
        explanation=_(
            "The formula gives about {positives:,.0f} trials. The trials of recall are the "
            "positives, and only one person in {one_in:.0f} is positive. So you must test about "
            "{people:,.0f} people. A rare class makes recall expensive to measure.",
            positives=positives,
            one_in=1 / prevalence,
            people=round(right, -2),
        ),
    )


@on_data(
    hints=[
        _("Start from the lesson's call of `metrics.bootstrap_interval`."),
        _("Its first argument is the metric. Write the name with no brackets after it."),
        _('Use `metrics.precision`, and keep `clusters=visits["patient"]`.'),
    ],
    explanation=_(
        "Precision looks only at the flagged visits, which are those of the treated patients. "
        "So its interval rests on about half of the patients, and is wider than that of accuracy."
    ),
)
def interval_by_patient() -> Value:
    from course_lib import datasets, metrics

    visits = datasets.respiratory().query("month > 0")
    interval = partial(metrics.bootstrap_interval, y_true=visits["good"], y_pred=visits["treated"])
    return Value(
        answer=tuple(interval(metrics.precision, clusters=visits["patient"])),
        parts=["low", "high"],
        decimals=2,
        slips=[
            Slip(
                "by_row",
                _("This interval treats each visit as a new patient, so it is too narrow."),
                tuple(interval(metrics.precision)),
                _("Say which rows belong together."),
            ),
            Slip(
                "accuracy",
                _("This is the interval for accuracy."),
                tuple(interval(metrics.accuracy, clusters=visits["patient"])),
            ),
        ],
    )


ENTRIES = [
    precision_interval,
    Function(
        "resampled_accuracies",
        name=_("the accuracy of each resample"),
        reference=accuracies,
        inputs=labels_and_resamples,
        ask=_("Which truths and which predictions belong to one resample?"),
        slips=[
            Slip(
                "only_truth_resampled",
                _("Your function resamples the truth, but not the predictions."),
                lambda t, p, resamples: [np.mean(t[rows] == p) for rows in resamples],
                _("Each truth then meets the prediction of another case."),
            ),
            Slip(
                "only_prediction_resampled",
                _("Your function resamples the predictions, but not the truth."),
                lambda t, p, resamples: [np.mean(t == p[rows]) for rows in resamples],
                _("Each prediction then meets the truth of another case."),
            ),
            Slip(
                "rows_not_used",
                _("Your function scores the whole test set every time."),
                lambda t, p, resamples: [np.mean(t == p)] * len(resamples),
                _("Use the row numbers."),
            ),
            Slip(
                "drops_repeats",
                _("Your function counts a repeated row only once."),
                lambda t, p, resamples: accuracies(t, p, [np.unique(rows) for rows in resamples]),
                _("A case drawn twice counts twice."),
            ),
            Slip(
                "counts_not_shares",
                _(
                    "Your function gives the number of right predictions in each resample, not "
                    "their share."
                ),
                lambda t, p, resamples: [np.sum((t == p)[rows]) for rows in resamples],
            ),
            Slip(
                "divides_by_resamples",
                _(
                    "Your function divides by the number of resamples, not by the cases in each "
                    "one."
                ),
                lambda t, p, each: [np.sum((t == p)[rows]) / len(each) for rows in each],
            ),
            Slip(
                "error_rates",
                _("Your function gives the share of wrong predictions in each resample."),
                lambda t, p, resamples: [np.mean((t != p)[rows]) for rows in resamples],
            ),
            *(
                Slip(
                    f"{which}_resample_only",
                    headline,
                    lambda t, p, resamples, part=part: accuracies(t, p, resamples)[part],
                    _("Start a list before the loop, add to it inside, and return it after."),
                )
                for which, headline, part in [
                    ("first", _("Your function scores only the first resample."), slice(1)),
                    ("last", _("Your function scores only the last resample."), slice(-1, None)),
                ]
            ),
        ],
        hints=[
            _("Loop over `resamples`. Each item is one array of row numbers."),
            _(
                "`y_true[rows]` picks those rows, with their repeats. Use the same rows for "
                "`y_pred`."
            ),
            _(
                "For each `rows`, compare `y_true[rows]` with `y_pred[rows]`, and add the share "
                "that agree to a list. Return the list after the loop."
            ),
        ],
        explanation=_(
            "A resample draws whole cases, so the same row numbers pick from both arrays. A row "
            "that was drawn twice counts twice. That makes the accuracies differ, and their "
            "spread shows how much the score depends on which cases were tested."
        ),
    ),
    interval_by_patient,
    read_the_difference,
    study_size,
]
