"""The checks and hints of problem set 11."""

from collections.abc import Iterator
from math import ceil
from random import Random

import numpy as np

from course_lib.messages import _
from course_lib.metrics import wilson_interval
from course_tools.tutor.kinds import (
    Function,
    Givens,
    Need,
    ProofStep,
    Property,
    Slip,
    Value,
    drawn,
    on_data,
)

from .exercises import Array, labels_and_resamples


def scores_and_level(rng: np.random.Generator, size: int) -> tuple[Array, float]:
    return rng.integers(0, 101, size + 1) / 100, float(rng.choice([0.5, 0.8, 0.9, 0.95]))


def cut_off(scores: Array, tail: float) -> Array:
    return np.quantile(scores, [tail, 1 - tail])


def gains(old_right: Array, new_right: Array, resamples: list[Array]) -> Array:
    return np.array([np.mean(new_right[rows] - old_right[rows]) for rows in resamples])


def overlapping_but_ahead(old: Array, new: Array) -> Iterator[Need]:
    yield Need(
        "too_short",
        len(old) >= 4,
        _("Give at least four resamples."),
        _("You have {resamples}.", resamples=len(old)),
    )
    worst = np.argmin(new - old)
    yield Need(
        "not_always_ahead",
        new[worst] > old[worst],
        _("The new model must be ahead in every resample."),
        _("In one of yours, it scores {new:g} against {old:g}.", new=new[worst], old=old[worst]),
    )
    yield Need(
        "too_little_overlap",
        round(np.median(old) - new.min(), 12) > 0,
        _("The old model's median must be above the new model's lowest score."),
        _("They are {median:g} and {lowest:g}.", median=np.median(old), lowest=new.min()),
    )


def four_counts(rng: Random) -> Givens:
    ranges = {"tp": (40, 81), "fp": (10, 36), "fn": (5, 21), "tn": (90, 201)}
    return {name: rng.randrange(*ends, 5) for name, ends in ranges.items()}


@drawn(four_counts)
def p11_by_hand(tp: int = 45, fp: int = 30, fn: int = 5, tn: int = 120) -> Value:
    negatives, cases = tn + fp, tp + fp + fn + tn
    return Value(
        prompt=_(
            "A test set gives TP {tp}, FP {fp}, FN {fn} and TN {tn}. You want a Wilson interval "
            "for the **specificity**. How many successes are there, and how many trials? Give two "
            "whole numbers."
        ),
        code=f"successes = {tn}\ntrials = {negatives}",
        answer=(tn, negatives),
        parts=["successes", "trials"],
        slips=[
            Slip("all_cases_as_trials", _("This takes all the cases as trials."), (tn, cases)),
            Slip(
                "cleared_as_trials",
                _("These trials are the cleared cases, TN + FN."),
                (tn, tn + fn),
            ),
            Slip("failures_as_trials", _("The trials must include the successes too."), (tn, fp)),
            Slip("recall", _("These are the counts for recall."), (tp, tp + fn)),
            Slip("precision", _("These are the counts for precision."), (tp, tp + fp)),
            Slip("accuracy", _("These are the counts for accuracy."), (tp + tn, cases)),
            Slip(
                "counts_failures",
                _("This takes the false alarms as the successes."),
                (fp, negatives),
            ),
            Slip(
                "swapped", _("The successes and the trials have changed places."), (negatives, tn)
            ),
        ],
        hints=[
            _("Specificity is a share of which cases? See lesson 04."),
            _("Two of the four counts hold the cases that really are negative."),
            _(
                "The trials are all the cases that are truly negative. The successes are those "
                "that were cleared."
            ),
        ],
    )


@drawn(lambda rng: {"claim": rng.randint(75, 98) / 100})
def p11_perfect_record(claim: float = 0.95) -> Value:
    lower_ends = {fires: wilson_interval(fires, fires).low for fires in range(1, 200)}
    needed = min(fires for fires, end in lower_ends.items() if end >= claim)
    nearly = [fires for fires in range(1, needed) if round(lower_ends[fires], 2) == claim]
    more = {
        needed + 1,
        needed + 2,
        needed + 3,
        *(ceil((needed + 1) / step) * step for step in (10, 100)),
    }
    one_miss_in = round(1 / (1 - claim))
    return Value(
        prompt=_(
            "A maker of smoke alarms wants to claim a recall of at least {claim}. The claim is "
            "allowed if the lower end of the 95% Wilson interval is at least {claim}.\n\nSuppose "
            "that the alarm finds every test fire. What is the smallest number of fires that "
            "allows the claim? Give a whole number. You may use "
            "`metrics.wilson_interval(successes, trials)`."
        ),
        code="fires_needed = min(n for n in range(1, 200) "
        f"if metrics.wilson_interval(n, n)[0] >= {claim})",
        answer=needed,
        slips=[
            *(
                Slip(
                    "one_short",
                    _("Here the lower end rounds to {claim}, but it is still below."),
                    fires,
                )
                for fires in nearly[-1:]
            ),
            *(
                Slip(
                    "rounded_end",
                    _("Here the lower end reaches {claim} only after rounding."),
                    fires,
                )
                for fires in nearly[:-1]
            ),
            *(
                Slip("not_smallest", _("This allows the claim, but so do fewer fires."), fires)
                for fires in sorted(more)
            ),
            Slip(
                "trusts_the_estimate", _("The measured recall is 1 here, but not the lower end."), 1
            ),
            Slip(
                "one_miss_in",
                _(
                    "With {fires} fires found out of {fires}, the lower end of the interval is "
                    "only {end:.2f}.",
                    fires=one_miss_in,
                    end=lower_ends[one_miss_in],
                ),
                one_miss_in,
                _("It must reach {claim}, so more fires are needed."),
            ),
        ],
        hints=[
            _("With a perfect record, the successes equal the trials."),
            _("`metrics.wilson_interval(n, n)[0]` is the lower end for n fires. Try n = 10."),
            _(
                "Raise n by 1 in a loop, and stop as soon as that end is at least {claim}. Do not "
                "round it."
            ),
        ],
    )


@on_data(
    hints=[
        _("The counts are `rapid.tp`, `rapid.fp`, `rapid.fn` and `rapid.tn`."),
        _("The trials of precision are the flagged people. The successes are the true positives."),
        _("If you flag everybody, the precision is the share of people who are infected."),
    ],
    explanation=_(
        "The interval is wide, because few people were flagged. But all of it lies far above the "
        "baseline. So a positive result does give information, although we know its precision "
        "only roughly."
    ),
)
def u11_rapid_test() -> Value:
    from course_lib import datasets, metrics

    swabs = datasets.antigen_test().query("not symptoms")
    counts = metrics.confusion_counts(swabs["pcr"], swabs["antigen"])
    interval, prevalence = wilson_interval(counts.tp, counts.tp + counts.fp), swabs["pcr"].mean()
    return Value(
        answer=(*interval, prevalence),
        parts=["lower_end", "upper_end", "baseline_precision"],
        decimals=2,
        slips=[
            Slip(
                "recall",
                _("This is the interval for recall."),
                (*wilson_interval(counts.tp, counts.tp + counts.fn), prevalence),
            ),
            Slip(
                "all_cases_as_trials",
                _("This takes all the cases as trials."),
                (*wilson_interval(counts.tp, len(swabs)), prevalence),
            ),
            Slip(
                "baseline_of_accuracy",
                _("Your baseline is the share of people who are not infected."),
                (*interval, 1 - prevalence),
            ),
        ],
    )


ENTRIES = [
    p11_by_hand,
    Function(
        "p11_middle",
        name=_("the middle of the scores"),
        reference=lambda scores, level: cut_off(scores, (1 - level) / 2),
        inputs=scores_and_level,
        slips=[
            Slip(
                "tails_not_halved",
                _("Your function cuts off 1 − level at each end."),
                lambda scores, level: cut_off(scores, 1 - level),
                _("The two ends must share that amount."),
            ),
            Slip(
                "fixed_level",
                _("Your function always keeps the middle 95%."),
                lambda scores, level: cut_off(scores, 0.025),
                _("Use the argument `level`."),
            ),
            Slip(
                "cuts_the_level",
                _("Your function cuts off the share `level`."),
                lambda scores, level: cut_off(scores, level / 2),
                _("That is the share to keep."),
            ),
            Slip(
                "upper_end_at_level",
                _("Your upper end is at `level`, so it cuts off twice as much as the lower end."),
                lambda scores, level: np.quantile(scores, [(1 - level) / 2, level]),
            ),
            Slip(
                "percentile",
                _("Your shares are 100 times too small."),
                lambda scores, level: np.percentile(scores, [(1 - level) / 2, (1 + level) / 2]),
                _("`np.percentile` wants percent, and `np.quantile` wants shares."),
            ),
        ],
        hints=[
            _("If you keep 80% of the scores, how much do you cut off at each end?"),
            _("`np.quantile(scores, 0.1)` is the value that cuts off the lowest 10%."),
            _("Each end loses half of `1 - level`. Take the quantile there, and at 1 minus that."),
        ],
    ),
    Function(
        "p11_find_the_bug",
        name=_("the paired gains"),
        reference=gains,
        inputs=labels_and_resamples,
        slips=[
            Slip(
                "old_not_resampled",
                _("Your function scores the old model on the whole test set."),
                lambda old, new, each: [new[rows].mean() - old.mean() for rows in each],
                _("A hard resample then lowers only the new model's score."),
            ),
            Slip(
                "new_not_resampled",
                _("Your function scores the new model on the whole test set, not on the resample."),
                lambda old, new, each: [new.mean() - old[rows].mean() for rows in each],
            ),
            Slip(
                "old_averaged",
                _("Your function averages the old model over all resamples."),
                lambda old, new, each: [new[rows].mean() - old[each].mean() for rows in each],
                _("Pair them one by one."),
            ),
            Slip(
                "old_minus_new",
                _("Your function gives old minus new."),
                lambda old, new, each: gains(new, old, each),
                _("A better new model should give a gain above 0."),
            ),
        ],
        hints=[
            _("Give the function the same model twice. What should every gain be?"),
            _("In a paired comparison, which cases is each model scored on?"),
            _("Compute the old model's accuracy again for each `rows`."),
        ],
    ),
    p11_perfect_record,
    Property(
        "p11_overlap",
        parts={"old_scores": "shares", "new_scores": "shares"},
        needs=overlapping_but_ahead,
        hints=[
            _("Some resamples are hard for both models, and others are easy for both."),
            _("Start with old scores that lie far apart."),
            _("Make each new score only a little higher than the old score in the same place."),
        ],
    ),
    ProofStep(
        "p11_proof_step",
        name=_("the chance that at least one passes"),
        reference=lambda a, m: 1 - (1 - a) ** m,
        ranges={"a": (0.05, 0.6), "m": (1, 9)},
        slips=[
            Slip(
                "adds_chances",
                _("Your function adds the m chances."),
                lambda a, m: a * m,
                _("That counts it twice when two models pass, and can give more than 1."),
            ),
            Slip(
                "adds_failures",
                _("Your function adds m chances of failing."),
                lambda a, m: (1 - a) * m,
                _("Step 2 multiplies them, with `**`."),
            ),
            Slip("all_pass", _("This is the chance that every model passes."), lambda a, m: a**m),
            Slip(
                "all_fail",
                _("This is the chance that every model fails."),
                lambda a, m: (1 - a) ** m,
            ),
            Slip(
                "one_fails", _("This is the chance that at least one fails."), lambda a, m: 1 - a**m
            ),
            Slip(
                "times_for_power",
                _("Your function multiplies 1 − a by m."),
                lambda a, m: 1 - (1 - a) * m,
                _("A product of m equal chances is a power, `**`."),
            ),
        ],
        hints=[
            _('What is the opposite of "at least one passes"?'),
            _("Use steps 1 and 2 to find the chance that all m models fail."),
            _("The chances of an event and of its opposite add up to 1."),
        ],
    ),
    u11_rapid_test,
]
