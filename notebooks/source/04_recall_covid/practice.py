"""Practice for recall, specificity and PPV. All the stories are invented."""

from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _
from course_tools.tutor.kinds import Givens, Slip, Value, count_slips, drawn
from course_tools.tutor.skills import Choice, Skill

from .exercises import ppv_by_counting

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

SEARCHES = {
    "pipes": _(
        "Of {cases} pipes, {positives} have a leak. A sensor flags {flagged} pipes, and {tp} of "
        "those have a leak."
    ),
    "whales": _(
        "Of {cases} photos of the sea, {positives} show a whale. A model flags {flagged} photos, "
        "and {tp} of those show a whale."
    ),
    "words": _(
        "Of {cases} words, {positives} are spelt wrongly. A program flags {flagged} words, and "
        "{tp} of those are spelt wrongly."
    ),
}


def totals(rng: Random) -> Givens:
    tp = rng.randint(8, 45)
    return {
        "story": rng.choice(list(SEARCHES)),
        "cases": rng.randrange(150, 601, 50),
        "positives": tp + rng.randint(2, 25),
        "flagged": tp + rng.randint(2, 30),
        "tp": tp,
    }


@drawn(totals)
def s04_share_found(story: str, cases: int, positives: int, flagged: int, tp: int) -> Value:
    fp, fn, tn = flagged - tp, positives - tp, cases - positives - flagged + tp
    return Value(
        setting=SEARCHES[story],
        prompt=_("What is its recall? Give a division, or at least two decimals."),
        answer=tp / positives,
        decimals=2,
        slips=[
            *count_slips("precision", "miss_rate", "accuracy", tp=tp, fp=fp, fn=fn, tn=tn),
            Slip(
                "over_all_cases", _("This divides by all the cases, positive or not."), tp / cases
            ),
            Slip(
                "counts_all_flagged",
                _("This counts every flag as found, even the false alarms."),
                flagged / positives,
            ),
            Slip(
                "wrong_denominator", _("This divides the found cases by the missed ones."), tp / fn
            ),
        ],
        hints=[
            _("Recall looks only at the cases that really are positive. How many are there?"),
            _("How many of those {positives} cases were flagged?"),
        ],
        explanation=_(
            "There are {positives} positive cases. Of those, {tp} were found and {fn} were "
            "missed. So the recall is {tp} / {positives} = {recall:.3f}. The false alarms are not "
            "in the formula.",
            fn=fn,
            recall=tp / positives,
        ),
    )


TESTS = {
    "cows": (_("A test for an illness in cows"), _("Ill cows are positive")),
    "tickets": (_("A gate checks tickets"), _("Fake tickets are positive")),
    "wells": (_("A kit tests the water of wells"), _("Dirty wells are positive")),
}


def four_counts(rng: Random) -> Givens:
    tp, fp, fn = rng.randint(15, 60), rng.randint(5, 40), rng.randint(3, 30)
    return {
        "story": rng.choice(list(TESTS)),
        "tp": tp,
        "fp": fp,
        "fn": fn,
        "tn": rng.randrange(50, 200, 5),
    }


@drawn(four_counts)
def s04_share_cleared(story: str, tp: int, fp: int, fn: int, tn: int) -> Value:
    def picture() -> "Picture":
        from course_lib import plots

        title, positive = map(str, TESTS[story])
        truth, flags = [1] * (tp + fn) + [0] * (fp + tn), [1] * tp + [0] * fn + [1] * fp + [0] * tn
        return plots.confusion(truth, {positive: flags}, title=title)

    cases = tp + fp + fn + tn
    return Value(
        picture=picture,
        prompt=_("What is the specificity? Give a division, or at least two decimals."),
        answer=tn / (tn + fp),
        decimals=2,
        slips=[
            Slip(
                "recall",
                _("This is the recall, which reads the row of the positive cases."),
                tp / (tp + fn),
            ),
            Slip(
                "npv",
                _("This divides by all the cleared cases, which are a column."),
                tn / (tn + fn),
                _("Specificity reads a row."),
            ),
            Slip(
                "false_positive_rate",
                _("This is the share of the negative cases that were flagged."),
                fp / (tn + fp),
            ),
            Slip(
                "precision",
                _("This is the precision, which reads the column of the flagged cases."),
                tp / (tp + fp),
            ),
            Slip("accuracy", _("This is the accuracy, which uses both rows."), (tp + tn) / cases),
            Slip(
                "over_all_cases", _("This divides by all the cases, negative or not."), tn / cases
            ),
        ],
        hints=[
            _(
                "Specificity looks only at the cases that really are negative. Which row holds "
                "them?"
            ),
            _("There are {tn} + {fp} negative cases. What share of them was cleared?"),
        ],
        explanation=_(
            "The negative cases are the top row: {tn} + {fp} = {negatives}. Of those, {tn} were "
            "cleared. So the specificity is {tn} / {negatives} = {specificity:.3f}.",
            negatives=tn + fp,
            specificity=tn / (tn + fp),
        ),
    )


NEEDS = {
    "wings": (
        "recall",
        _(
            "A scanner flags cracks in {cases} aircraft wings. A false alarm costs a second look. "
            "A missed crack can cause a crash, so that is the mistake to measure."
        ),
    ),
    "blood": (
        "recall",
        _(
            "A test flags infected blood among {cases} bags. A hospital wants to know what share "
            "of the infected bags it stops."
        ),
    ),
    "accounts": (
        "precision",
        _(
            "A website checks {cases} accounts, and closes those that it flags as fake. It wants "
            "to know how often a closed account really was fake."
        ),
    ),
    "patient": (
        "precision",
        _(
            "A clinic tests {cases} people for an illness. One of them gets a positive result, "
            "and wants to know how likely it is that she is ill."
        ),
    ),
    "runners": (
        "specificity",
        _(
            "A test flags forbidden drugs among {cases} runners. The runners who took none want "
            "to know how likely the test is to clear them."
        ),
    ),
    "socks": (
        "accuracy",
        _(
            "A machine flags the black socks among {cases} socks, of which half are blue. Both "
            "mistakes cost the same. The factory wants to know how often the machine is right."
        ),
    ),
    "shoppers": (
        "specificity",
        _(
            "An alarm flags thieves among {cases} shoppers. The shop wants to know what share of "
            "the honest shoppers leave with no alarm."
        ),
    ),
}
METRICS = {
    "recall": _("The recall"),
    "precision": _("The precision"),
    "specificity": _("The specificity"),
    "accuracy": _("The accuracy"),
}
WHAT_IT_TELLS = {
    "recall": _("Recall starts from the positive cases, and gives the share that is found."),
    "precision": _(
        "Precision starts from the flagged cases, and gives the share that is positive."
    ),
    "specificity": _(
        "Specificity starts from the negative cases, and gives the share that is cleared."
    ),
    "accuracy": _("Accuracy starts from all the cases, and counts both mistakes alike."),
}
WHOM = {
    "recall": _(
        "Of the {cases} cases, only the positive ones matter here, because only they can be missed."
    ),
    "precision": _(
        "Of the {cases} cases, only the flagged ones matter here: we know the flag, and ask about "
        "the truth."
    ),
    "specificity": _(
        "Of the {cases} cases, only the negative ones matter here: we know the truth, and ask "
        "about the flag."
    ),
    "accuracy": _("All {cases} cases matter here, and they matter equally."),
}


def need(rng: Random) -> Givens:
    return {"story": rng.choice(list(NEEDS)), "cases": rng.randrange(200, 1000, 50)}


@drawn(need)
def s04_which_metric(story: str, cases: int) -> Choice:
    metric, setting = NEEDS[story]
    return Choice(
        setting=setting,
        prompt=_("Which metric is needed here?"),
        right=METRICS[metric],
        slips=[
            Slip(
                other,
                WHAT_IT_TELLS[other],
                METRICS[other],
                _("This story is about another group of cases."),
            )
            for other in METRICS
            if other != metric
        ],
        hints=[
            _(
                "Which group is the story about: the positive cases, the negative ones, the "
                "flagged ones, or all of them?"
            ),
            _("That group is the bottom of the fraction. Which metric divides by it?"),
        ],
        explanation=_("{group} {metric}", group=WHOM[metric], metric=WHAT_IT_TELLS[metric]),
    )


CLAIMS = {
    "ignores_false_alarms": _(
        "A model checks {cases:,} machines, and {percent}% of them are working. It flags broken "
        'machines, and its recall is 1. Its maker says: "So it never makes a mistake."'
    ),
    "ignores_prevalence": _(
        "In a hospital, half of {cases:,} patients have an illness, and a test for it has a PPV "
        'of {percent}%. In a school, few are ill. A nurse says: "The test is the same, so its PPV '
        'will be {percent}% there too."'
    ),
    "sensitivity": _(
        "A test for a rare illness has a sensitivity of {percent}%. It is given to {cases:,} "
        'people. A newspaper says: "So {percent}% of those who get a positive result are ill."'
    ),
    "wrong_positive": _(
        "In data on {cases:,} mushrooms, label 1 means safe and label 0 means poisonous. With its "
        'usual settings, scikit-learn gives a recall of {percent}%. A cook says: "So the model '
        'finds {percent}% of the poisonous ones."'
    ),
}
FLAWS = {
    "ignores_false_alarms": _("It confuses finding every positive case with being always right."),
    "ignores_prevalence": _("It expects the same PPV in two groups with different prevalences."),
    "sensitivity": _("It confuses a share of the positive cases with a share of the flags."),
    "wrong_positive": _("It confuses the recall of one class with the recall of the other."),
}
WHY_NOT = {
    "ignores_false_alarms": _("Nobody here says that every positive case is found."),
    "ignores_prevalence": _("There is only one group in this story, and its PPV was not measured."),
    "sensitivity": _("This claim does not turn a recall into a share of the flags."),
    "wrong_positive": _("The score and the claim have the same positive class here."),
}
WORKED = {
    "ignores_false_alarms": _(
        "A recall of 1 means that FN is 0, but FP is not in the formula. A model that flags all "
        "{cases:,} machines has recall 1, and is wrong about {percent}% of them."
    ),
    "ignores_prevalence": _(
        "In the school there are fewer ill people to find, and a larger share of healthy people "
        "to flag by mistake. With the same sensitivity and specificity, the PPV falls below "
        "{percent}%."
    ),
    "sensitivity": _(
        "The test flags {percent}% of the ill people. The share of the flagged people who are ill "
        "is the PPV. With a rare illness, the false alarms can make it far lower."
    ),
    "wrong_positive": _(
        "scikit-learn takes label 1 as positive. So the model finds {percent}% of the safe "
        "mushrooms. That does not tell us how many poisonous ones it finds."
    ),
}


def claim(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(CLAIMS)),
        "cases": rng.randrange(1000, 5001, 500),
        "percent": rng.randint(85, 98),
    }


@drawn(claim)
def s04_flawed_claim(story: str, cases: int, percent: int) -> Choice:
    # Whoever takes a sensitivity for a PPV also ignores the prevalence, so only one is offered.
    alike = ["sensitivity", "ignores_prevalence"]
    left_out = alike[1 - alike.index(story) if story in alike else percent % 2]
    wrong = [flaw for flaw in FLAWS if flaw not in (story, left_out)]
    return Choice(
        setting=CLAIMS[story],
        prompt=_("What is wrong with this claim?"),
        right=FLAWS[story],
        slips=[Slip(flaw, WHY_NOT[flaw], FLAWS[flaw]) for flaw in wrong],
        hints=[
            _("Write the measured score as a fraction. Which cases are in its bottom?"),
            _("Now read the claim again. Which cases is it about?"),
        ],
        explanation=WORKED[story],
    )


SKILLS = [
    Skill(s04_share_found, "compute", covers=["q04_which_metric", "recall", "p04_by_hand"]),
    Skill(s04_share_cleared, "read a picture", covers=["specificity"]),
    Skill(ppv_by_counting, "compute", covers=["ppv_by_counting", "p04_good_test"], places=True),
    Skill(s04_flawed_claim, "find the flaw", covers=["q04_prevalence"]),
    Skill(s04_which_metric, "choose", covers=["q04_costly_mistake", "p04_which_metric"]),
]
