"""Practice for metrics by group. All the stories are invented."""

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist
from course_tools.tutor.skills import Choice, Skill

from .exercises import forced_fpr

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

TWO_GROUPS = {
    "plants": _(
        "A model looks for ill plants. The first group has {large} ill plants that grow outdoors. "
        "The second has {small} that grow indoors."
    ),
    "calls": _(
        "A model looks for urgent phone calls. The first group has {large} urgent calls from "
        "adults. The second has {small} from children."
    ),
    "walkers": _(
        "A car's camera looks for people on the road. The first group has {large} people by day. "
        "The second has {small} at night."
    ),
}


def two_recalls(rng: Random) -> Givens:
    small = rng.choice([10, 20, 40, 50])
    return {
        "story": rng.choice(list(TWO_GROUPS)),
        "large": rng.choice([100, 200, 400]) - small,
        "small": small,
        "pooled": rng.randint(65, 90),
        "first": rng.choice([80, 85, 90, 95]),
    }


@drawn(two_recalls)
def s14_hidden_group(story: str, large: int, small: int, pooled: int, first: int) -> Value:
    total = large + small
    all_found, first_found = total * pooled // 100, large * first // 100
    found = all_found - first_found
    insist(large * first % 100 == 0 and 0 < found < small * pooled / 100)
    return Value(
        setting=TWO_GROUPS[story],
        prompt=_(
            "The pooled recall is {pooled}%. In the first group, the recall is {first}%. What is "
            "the recall in the second group? Give a division, or at least two decimals."
        ),
        answer=found / small,
        decimals=2,
        slips=[
            Slip(
                "equal_weights",
                _("This gives both groups the same weight in the pooled recall."),
                (2 * pooled - first) / 100,
                _("The first group has more positive cases."),
            ),
            Slip("pooled", _("This is the pooled recall."), pooled / 100),
            Slip(
                "miss_rate",
                _("This is the share of the second group that is missed."),
                1 - found / small,
            ),
            Slip(
                "over_all_cases",
                _("This divides by the positive cases of both groups."),
                found / total,
            ),
            Slip("count_not_share", _("This is the number that is found, not the share."), found),
        ],
        hints=[
            _("Turn each recall into a number of cases that are found."),
            _(
                "The model finds {count} cases in all. How many of them are in the first group?",
                count=all_found,
            ),
        ],
        explanation=_(
            "In all, the model finds {pooled}% of {total}, which is {all_found}. In the first "
            "group, it finds {first}% of {large}, which is {first_found}. That leaves {found} for "
            "the second group. So its recall is {found} / {small} = {recall:.2f}.",
            total=total,
            all_found=all_found,
            first_found=first_found,
            found=found,
            recall=found / small,
        ),
    )


PLACES = {
    "eyes": (_("A test looks for an eye disease."), _("Younger people"), _("Older people")),
    "school": (
        _("A model flags pupils who need help with reading."),
        _("City pupils"),
        _("Village pupils"),
    ),
    "gym": (
        _("A model flags members who will leave a sports club."),
        _("New members"),
        _("Long-term members"),
    ),
}


def two_crowds(rng: Random) -> Givens:
    def counts() -> list[int]:
        return [rng.randint(4, 20), rng.randint(2, 12), rng.randint(2, 12), rng.randint(20, 45)]

    return {
        "story": rng.choice(list(PLACES)),
        "panel": rng.choice(["left", "right"]),
        "asked": counts(),
        "other": counts(),
    }


@drawn(two_crowds)
def s14_one_group(story: str, panel: str, asked: list[int], other: list[int]) -> Value:
    setting, *names = PLACES[story]
    crowds, name = ([asked, other], names[0]) if panel == "left" else ([other, asked], names[1])

    def picture() -> "Picture":
        from course_lib import metrics, plots

        counts = [metrics.Counts(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in crowds]
        return plots.icon_arrays(
            dict(zip(map(str, names), counts, strict=True)), title=say("The outcomes in two groups")
        )

    (tp, fp, fn, tn), (other_tp, _fp, other_fn, _tn) = asked, other
    positives = tp + fn + other_tp + other_fn
    return Value(
        picture=picture,
        setting=setting,
        prompt=_(
            "What is the recall in the group “{name}”? Give a division, or at least two decimals.",
            name=name,
        ),
        answer=tp / (tp + fn),
        decimals=2,
        slips=[
            Slip(
                "pooled",
                _("This is the pooled recall, over both groups."),
                (tp + other_tp) / positives,
            ),
            Slip(
                "other_groups",
                _("This is the recall in the other group."),
                other_tp / (other_tp + other_fn),
            ),
            Slip(
                "precision",
                _("This is the group's precision."),
                tp / (tp + fp),
                _("Recall divides by the people who really are positive."),
            ),
            Slip(
                "all_positives",
                _("This divides by the positive cases of both groups."),
                tp / positives,
            ),
            Slip(
                "over_all_cases",
                _("This divides by all the group's people, positive or not."),
                tp / sum(asked),
            ),
            Slip("accuracy", _("This is the group's accuracy."), (tp + tn) / sum(asked)),
        ],
        hints=[
            _(
                "Use only that group's panel. Which two outcomes are the people who really are "
                "positive?"
            ),
            _("The round marks are the positive people. What share of them did the model find?"),
        ],
        explanation=_(
            "This group has {tp} true positives and {fn} false negatives, so {positives} people "
            "are positive. The recall is {tp} / {positives} = {recall:.2f}.",
            tp=tp,
            fn=fn,
            positives=tp + fn,
            recall=tp / (tp + fn),
        ),
    )


CLAIMS = {
    "few": _(
        "The pooled recall of a test is 0.8. One group has {count:,} people. Of those, 5 are ill, "
        'and the test finds 3. A doctor says: "This group is large, so we are sure that the test '
        'is worse for it."'
    ),
    "many": _(
        "A model is scored in 60 shops, with {count:,} positive cases in each. In the worst shop, "
        'the 95% interval of the recall lies just below the pooled recall. A manager says: "This '
        'proves that the model is worse there."'
    ),
    "mix": _(
        "A test is used on {count:,} people in each of two clinics. Half are ill in the first, "
        'and a tenth in the second. Its accuracy is higher in the second. A nurse says: "So it '
        'must find a larger share of the ill people there."'
    ),
    "proxy": _(
        "Inspectors check tickets every day on one bus line, and once a month on another. Of "
        '{count:,} passengers on each line, far more were fined on the first. A planner says: "So '
        'more people travel without a ticket there."'
    ),
}
FLAWS = {
    "few": _("The score rests on very few positive cases."),
    "many": _("Among many groups, one often looks bad by chance."),
    "mix": _("The score also depends on each group's prevalence."),
    "proxy": _("The label records something other than what is claimed."),
}
NOT_HERE = {
    "few": ("small_group", _("Nothing here shows that a group has only a few positive cases.")),
    "many": ("many_groups", _("Nobody here picked the worst of many groups.")),
    "mix": (
        "mix_of_cases",
        _("That matters when accuracy is compared. This claim does not use accuracy."),
    ),
    "proxy": ("proxy_label", _("Nothing here gives a reason to doubt the labels.")),
}
WORKED = {
    "few": _(
        "Recall uses only the 5 ill people, not all {count:,}. With a true recall of 0.8, finding "
        "3 or fewer of 5 happens in about one test in four. More ill people must be tested."
    ),
    "many": _(
        "About 1 in 20 such intervals misses the true value. So among 60 shops, one low result is "
        "likely even if the model is equally good in all. Test that shop again, on new cases."
    ),
    "mix": _(
        "If ill people are the hard cases, the clinic with fewer of them can have a higher "
        "accuracy with the same recall, or even a lower one. Compare the two recalls directly."
    ),
    "proxy": _(
        "The label is “was fined”, which is a proxy for “had no ticket”. More checks give more "
        "fines, even if people behave alike on both lines."
    ),
}


def claim(rng: Random) -> Givens:
    return {"story": rng.choice(list(CLAIMS)), "count": rng.randrange(600, 3000, 100)}


@drawn(claim)
def s14_flawed_claim(story: str, count: int) -> Choice:
    return Choice(
        setting=CLAIMS[story],
        prompt=_("What is wrong with this claim?"),
        right=FLAWS[story],
        slips=[Slip(*NOT_HERE[other], FLAWS[other]) for other in FLAWS if other != story],
        hints=[
            _("Suppose that the claim is false. What else could give these results?"),
            _("Check what was counted, on how many cases, and in how many groups."),
        ],
        explanation=WORKED[story],
    )


QUESTIONS = {
    "bags": (
        "false_positive_rate",
        _(
            'A model flags forbidden things in {count:,} bags a day. A traveller asks: "I carry '
            'nothing forbidden. Is my chance of a flag the same as in other groups?"'
        ),
    ),
    "exams": (
        "false_positive_rate",
        _(
            'A model flags cheating in {count:,} exams. A student asks: "I did not cheat. Is my '
            'chance of a flag the same as in other groups?"'
        ),
    ),
    "hearts": (
        "recall",
        _(
            'A model flags heart disease in {count:,} patients. One asks: "If I have the disease, '
            'is my chance of a flag the same as in other groups?"'
        ),
    ),
    "grants": (
        "recall",
        _(
            'A model flags those of {count:,} families that need help. A parent asks: "We need '
            'help. Is our chance of a flag the same as in other groups?"'
        ),
    ),
    "claims": (
        "precision",
        _(
            'A model flags fraud in {count:,} insurance claims. A clerk asks: "When I see a flag, '
            'is it right equally often in every group?"'
        ),
    ),
    "falls": (
        "precision",
        _(
            'A watch flags falls for {count:,} people. A nurse asks: "When an alarm comes, is it '
            'a real fall equally often in every group?"'
        ),
    ),
}
METRICS = {
    "false_positive_rate": _("The false positive rate"),
    "recall": _("The recall"),
    "precision": _("The precision"),
    "accuracy": _("The accuracy"),
}
STARTS_FROM = {
    "false_positive_rate": _(
        "The false positive rate starts from the negative cases, and gives the share that is "
        "flagged."
    ),
    "recall": _("Recall starts from the positive cases, and gives the share that is flagged."),
    "precision": _(
        "Precision starts from the flagged cases, and gives the share that is positive."
    ),
    "accuracy": _("Accuracy starts from all the cases, and gives the share that is right."),
}


def question(rng: Random) -> Givens:
    return {"story": rng.choice(list(QUESTIONS)), "count": rng.randrange(1000, 9000, 500)}


@drawn(question)
def s14_whose_question(story: str, count: int) -> Choice:
    metric, setting = QUESTIONS[story]
    return Choice(
        setting=setting,
        prompt=_("Which metric do you compare between the groups, to answer that?"),
        right=METRICS[metric],
        slips=[
            Slip(
                other,
                STARTS_FROM[other],
                METRICS[other],
                _("This person asks about a different set of cases."),
            )
            for other in METRICS
            if other != metric
        ],
        hints=[
            _("Does this person start from a positive case, a negative case, or a flag?"),
            _("Find the metric that divides by the number of such cases."),
        ],
        explanation=_(
            "{meaning} This person asks for exactly that share.", meaning=STARTS_FROM[metric]
        ),
    )


CROWDS = {
    "loans": _(
        "In one group of 1,000 borrowers, {positives} do not pay back their loan. They are "
        "the positive cases."
    ),
    "courses": _(
        "In one group of 1,000 students, {positives} leave their course early. They are the "
        "positive cases."
    ),
    "wards": _(
        "In one group of 1,000 patients, {positives} return to hospital. They are the "
        "positive cases."
    ),
}


FORCED_FPR = forced_fpr


@drawn(lambda rng: {"story": rng.choice(list(CROWDS)), **FORCED_FPR.draw(rng)})
def s14_forced_rate(story: str, positives: int, recall: int, precision: int) -> Exercise:
    tp, negatives = positives * recall // 100, 1000 - positives
    flagged = 100 * tp // precision
    fp = flagged - tp
    insist(fp / negatives < recall / 100)  # better than guessing
    return replace(
        FORCED_FPR.make(positives, recall, precision),
        code="",
        setting=CROWDS[story],
        prompt=_(
            "A model has recall {recall}% and precision {precision}% there. What is its false "
            "positive rate? Give a division, or at least three decimals."
        ),
        explanation=_(
            "TP is {recall}% of {positives}, which is {tp}. That is {precision}% of the flagged "
            "people, so {flagged} are flagged. FP is {flagged} − {tp} = {fp}. There are "
            "{negatives} negative cases, so the rate is {fp} / {negatives} = {rate:.3f}.",
            tp=tp,
            flagged=flagged,
            fp=fp,
            negatives=negatives,
            rate=fp / negatives,
        ),
    )


SKILLS = [
    Skill(s14_hidden_group, "compute", covers=["hidden_recall", "p14_find_the_bug"]),
    Skill(s14_one_group, "read a picture", covers=["group_recall", "p14_lowest_recall"]),
    Skill(
        s14_flawed_claim,
        "find the flaw",
        covers=["q14_small_group", "q14_many_groups", "q14_proxy_label", "p14_simpson"],
    ),
    Skill(s14_whose_question, "choose", covers=["q14_whose_question"]),
    Skill(s14_forced_rate, "compute", covers=["forced_fpr", "p14_by_hand"]),
]
