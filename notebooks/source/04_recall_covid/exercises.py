"""The checks and hints of lesson 04's exercises."""

from random import Random

from course_lib.messages import _
from course_tools.tutor.kinds import (
    CountMetric,
    Givens,
    Slip,
    Value,
    drawn,
    insist,
)


def ppv(prevalence: float, sensitivity: float, specificity: float) -> float:
    true_alarms = prevalence * sensitivity
    return true_alarms / (true_alarms + (1 - prevalence) * (1 - specificity))


def illness_and_test(rng: Random) -> Givens:
    # With a rarer illness, some slips would round to the answer.
    return {
        "prevalence": rng.choice([0.05, 0.06, 0.08, 0.1, 0.12, 0.15]),
        "sensitivity": rng.choice([0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95]),
        "specificity": rng.choice([0.7, 0.75, 0.8, 0.85, 0.9, 0.92, 0.95]),
    }


@drawn(illness_and_test)
def ppv_by_counting(
    prevalence: float = 0.01,
    sensitivity: float = 0.9,
    specificity: float = 0.95,
    people: int = 10_000,
) -> Value:
    ill = round(prevalence * people)
    healthy, false_rate = people - ill, 1 - specificity
    tp, fp = round(sensitivity * ill), round(false_rate * healthy)
    insist(fp > tp)
    return Value(
        prompt=_(
            "An invented illness has a prevalence of {prevalence:.0%}. A test for it has a "
            "recall of {sensitivity:.0%} and a specificity of {specificity:.0%}. What is its "
            "precision (PPV), as a share between 0 and 1? Give a division, or at least two "
            "decimals. Imagine {people:,} people, and count."
        ),
        code=f"rare_illness_ppv = {tp} / ({tp} + {fp})",
        answer=tp / (tp + fp),
        decimals=2,
        slips=[
            Slip(
                "sensitivity",
                _("This is the recall: the share of the ill people who are flagged."),
                sensitivity,
                _("PPV is the share of the flagged people who are ill."),
            ),
            *(
                Slip(
                    "ignores_prevalence",
                    _("This is about the specificity, or the PPV in a crowd where half are ill."),
                    share,
                    _("Here the healthy far outnumber the ill, so count both groups."),
                )
                for share in (specificity, ppv(0.5, sensitivity, specificity))
            ),
            Slip(
                "false_alarms_of_everybody",
                _("This takes the false alarms from the whole crowd."),
                tp / (tp + false_rate * people),
                _("Only the healthy can have one."),
            ),
            Slip(
                "complement", _("This is the share of the alarms that are false."), fp / (tp + fp)
            ),
            Slip(
                "wrong_denominator", _("This divides the true alarms by the false ones."), tp / fp
            ),
            Slip(
                "finds_everybody",
                _("This counts every ill person as a true alarm."),
                ill / (ill + fp),
                _("The test misses some of them."),
            ),
            Slip(
                "rates_swapped",
                _("This takes the false alarms from the recall."),
                ppv(prevalence, specificity, sensitivity),
                _("They depend on the specificity."),
            ),
            Slip(
                "whole_crowd",
                _("This is about the share of the whole crowd who are ill."),
                prevalence,
                _("PPV divides by the flagged people: true alarms and false alarms."),
            ),
            Slip(
                "flagged_share",
                _("This is the share of the crowd that is flagged."),
                (tp + fp) / people,
            ),
            Slip("count_not_share", _("This is the number of true alarms, not their share."), tp),
        ],
        hints=[
            _(
                "Split the {people:,} people into two groups. How many are ill, and how many "
                "healthy?"
            ),
            _(
                "The test flags {sensitivity:.0%} of the ill people. It clears {specificity:.0%} "
                "of the healthy people, and flags the rest of them."
            ),
            _(
                "There are {ill:,} ill and {healthy:,} healthy people. Count the alarms in each "
                "group, and divide the true alarms by all the alarms.",
                ill=ill,
                healthy=healthy,
            ),
        ],
        explanation=_(
            "Of {people:,} people, {ill:,} are ill, and the test finds {tp:,}. Of the {healthy:,} "
            "healthy people it flags {false_rate:.0%}, which is {fp:,}. So the PPV is {tp:,} / "
            "({tp:,} + {fp:,}), about {ppv:.2f}. A small share of a large group outnumbers a "
            "large share of a small one.",
            ill=ill,
            healthy=healthy,
            false_rate=false_rate,
            tp=tp,
            fp=fp,
            ppv=tp / (tp + fp),
        ),
    )


ENTRIES = [
    CountMetric(
        "recall",
        name=_("recall"),
        formula="TP / (TP + FN)",
        ask=_("Which cases does recall look at?"),
        hints=[
            _(
                "Recall looks only at the cases that really are positive. How many of those were "
                "found?"
            ),
            _(
                "The cases that are truly positive have `y_true == 1`. The ones that were found "
                "also have `y_pred == 1`."
            ),
            _(
                "Count TP with `np.sum((y_true == 1) & (y_pred == 1))`, then divide by the number "
                "of cases that are truly positive."
            ),
        ],
        explanation=(
            _(
                "Each case that is truly positive was either found (TP) or missed (FN). Recall is "
                "the share that was found: TP / (TP + FN). It has the numerator of precision, and "
                "another denominator."
            )
        ),
    ),
    CountMetric(
        "specificity",
        name=_("specificity"),
        formula="TN / (TN + FP)",
        ask=_("Which cases does specificity look at?"),
        hints=[
            _(
                "Specificity looks only at the cases that really are negative. How many of those "
                "were cleared?"
            ),
            _(
                "The cases that are truly negative have `y_true == 0`. The ones that were cleared "
                "also have `y_pred == 0`."
            ),
            _(
                "Count TN with `np.sum((y_true == 0) & (y_pred == 0))`, then divide by the number "
                "of cases that are truly negative."
            ),
        ],
        explanation=(
            _(
                "Each case that is truly negative was either cleared (TN) or wrongly flagged "
                "(FP). Specificity is the share that was cleared: TN / (TN + FP). It is the "
                "recall of the negative class."
            )
        ),
    ),
    ppv_by_counting,
    CountMetric(
        "npv",
        name=_("NPV"),
        formula="TN / (TN + FN)",
        ask=_("Which cases does NPV look at?"),
        hints=[
            _("NPV looks only at the cases that were cleared. How many of those were right?"),
            _(
                "The cleared cases are those with `y_pred == 0`. The right ones among them also "
                "have `y_true == 0`."
            ),
            _(
                "Count TN with `np.sum((y_true == 0) & (y_pred == 0))`, then divide by the number "
                "of cleared cases."
            ),
        ],
        explanation=_(
            "Each cleared case is either really negative (TN) or a miss (FN). NPV is the share "
            "that is really negative: TN / (TN + FN). Specificity has the same numerator, but it "
            "reads a row of the matrix, and NPV reads a column."
        ),
    ),
]
