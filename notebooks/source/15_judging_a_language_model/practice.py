"""Practice for judging a language model. All the stories are invented."""

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from course_lib.messages import _, say
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist
from course_tools.tutor.skills import Choice, Skill

from .exercises import kappa_by_hand

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

ASKED = {
    "reviews": _("A language model is asked whether each hotel review is a complaint."),
    "recipes": _("A language model is asked whether each recipe contains nuts."),
    "news": _("A language model is asked whether each news story is about sport."),
}


def answer_counts(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(ASKED)),
        "if_yes": [rng.randint(15, 40), rng.randint(2, 9), rng.randint(4, 15)],
        "if_no": [rng.randint(2, 9), rng.randint(20, 50), rng.randint(4, 15)],
    }


@drawn(answer_counts)
def s15_every_answer(story: str, if_yes: list[int], if_no: list[int]) -> Value:
    def picture() -> "Picture":
        import pandas as pd

        from course_lib import plots

        answers = [say("answers yes"), say("answers no"), say("gives no label")]
        table = pd.DataFrame(
            {say("The truth is yes"): if_yes, say("The truth is no"): if_no}, answers
        )
        return plots.bars(
            table,
            limit=max(if_yes + if_no),
            title=say("What the model answers, in numbers of cases"),
        )

    right, no_label, asked = if_yes[0] + if_no[1], if_yes[2] + if_no[2], sum(if_yes + if_no)
    return Value(
        picture=picture,
        setting=ASKED[story],
        prompt=_("What accuracy should you report? Give a division, or at least two decimals."),
        answer=right / asked,
        decimals=2,
        slips=[
            Slip(
                "drops_no_label",
                _("This leaves out the answers that are no label."),
                right / (asked - no_label),
                _("The model was asked about those cases too."),
            ),
            Slip(
                "no_label_is_right",
                _("This counts the answers that are no label as right."),
                (right + no_label) / asked,
            ),
            Slip(
                "share_labelled",
                _("This is the share of the answers that are a label."),
                1 - no_label / asked,
                _("Some of those labels are wrong."),
            ),
            Slip(
                "error_rate",
                _("This is the share of the answers that are not right."),
                1 - right / asked,
            ),
        ],
        hints=[
            _("In each panel, which one bar holds the right answers?"),
            _("An answer that is no label counts as wrong. How many times was the model asked?"),
        ],
        explanation=_(
            "The model is right {yes} times with yes, and {no} times with no. All six bars add up "
            "to {asked} cases, with the {no_label} answers that are no label. So the accuracy is "
            "{right} / {asked} = {accuracy:.2f}.",
            yes=if_yes[0],
            no=if_no[1],
            asked=asked,
            no_label=no_label,
            right=right,
            accuracy=right / asked,
        ),
    )


JOBS = {
    "comments": _("The task is to flag rude comments on a website."),
    "summaries": _("The task is to flag summaries that contain a false statement."),
    "letters": _("The task is to flag letters in which a customer asks for money back."),
}
WORRIES = {
    "tuned": _(
        "You try 40 prompts on the same {cases} private cases, and keep the best. You want a fair "
        "score for that prompt."
    ),
    "public": _(
        "A language model scores well on {cases} cases that were on the internet before it was "
        "trained. You fear that it has seen them."
    ),
    "moved": _(
        "You measured a judge's sensitivity and specificity on {cases} English cases. You want to "
        "correct its rate on Spanish cases."
    ),
}
STEPS = {
    "tuned": _("Score it on other cases from the same source."),
    "public": _("Replace these cases, as they may be in its training data."),
    "moved": _("Label cases in another language, and measure again."),
}
NOT_NEEDED = {
    "tuned": (
        "more_cases",
        _("That helps after a choice among prompts. Here the source itself is the problem."),
    ),
    "public": ("not_public", _("Nothing here suggests that the model was trained on these cases.")),
    "moved": ("wrong_cases", _("Nothing here says that the real use is in another language.")),
}
INTERVAL = Slip(
    "interval_for_bias",
    _("An interval measures chance. It cannot remove a bias."),
    _("Put a bootstrap interval on its score on these cases."),
)
REASONS = {
    "tuned": _(
        "Choosing a prompt is tuning. The best of 40 scores usually includes luck on these "
        "{cases} cases. Other cases do not repeat that luck, so they give a fair score."
    ),
    "public": _(
        "All {cases} cases may have been in the training data. This is contamination, and no "
        "split can undo it. Cases that were written later cannot have been there."
    ),
    "moved": _(
        "The correction assumes the same sensitivity and specificity in both sets. Another "
        "language can change them, and only labelled Spanish cases can show that."
    ),
}


def worry(rng: Random) -> Givens:
    return {
        "job": rng.choice(list(JOBS)),
        "story": rng.choice(list(WORRIES)),
        "cases": rng.randrange(100, 600, 50),
    }


@drawn(worry)
def s15_next_step(job: str, story: str, cases: int) -> Choice:
    return Choice(
        setting=JOBS[job],
        prompt=_("{situation} What should you do?", situation=WORRIES[story]),
        right=STEPS[story],
        slips=[*(Slip(*NOT_NEEDED[x], STEPS[x]) for x in STEPS if x != story), INTERVAL],
        hints=[
            _("Why might a number from these {cases} cases be wrong for the real use?"),
            _("For each option, ask whether that cause is still there afterwards."),
        ],
        explanation=REASONS[story],
    )


def judge_and_rate(rng: Random) -> Givens:
    sensitivity, specificity = rng.randrange(60, 100, 5), rng.randrange(70, 100, 5)
    tenths = rng.randint(1, 7)
    return {
        "job": rng.choice(list(JOBS)),
        "rate": (tenths * sensitivity + (10 - tenths) * (100 - specificity)) / 1000,
        "sensitivity": sensitivity / 100,
        "specificity": specificity / 100,
    }


@drawn(judge_and_rate)
def s15_correct_the_rate(job: str, rate: float, sensitivity: float, specificity: float) -> Value:
    top, bottom = rate + specificity - 1, sensitivity + specificity - 1
    insist(abs(rate - top / bottom) > 0.02)
    return Value(
        setting=JOBS[job],
        prompt=_(
            "A judge has sensitivity {sensitivity} and specificity {specificity}. It flags a "
            "share of {rate} of the cases. What is the corrected rate? Give a division, or at "
            "least two decimals."
        ),
        answer=round(top / bottom, 9),
        decimals=2,
        slips=[
            Slip("not_corrected", _("This is the judge's own rate, with no correction."), rate),
            Slip("not_divided", _("This subtracts 1 − specificity, and does not divide."), top),
            Slip(
                "only_misses",
                _("This corrects for the misses, but not for the false alarms."),
                rate / sensitivity,
            ),
            Slip(
                "over_sensitivity",
                _("This divides by the sensitivity alone."),
                top / sensitivity,
                _("The denominator needs the specificity too."),
            ),
            Slip(
                "sensitivity_on_top",
                _("This has the sensitivity in the numerator."),
                (rate + sensitivity - 1) / bottom,
                _("The false alarms depend on the specificity."),
            ),
            Slip(
                "forwards",
                _("This goes from a true rate to the judge's rate."),
                rate * sensitivity + (1 - rate) * (1 - specificity),
                _("Here {rate} is already the judge's rate."),
            ),
        ],
        hints=[
            _(
                "With no positive case, the judge would still flag a share of 1 − specificity. "
                "Subtract that from its rate."
            ),
            _("Divide the result by sensitivity + specificity − 1."),
        ],
        explanation=_(
            "The numerator is {rate} + {specificity} − 1 = {top:g}. The denominator is "
            "{sensitivity} + {specificity} − 1 = {bottom:g}. So the corrected rate is {top:g} / "
            "{bottom:g} = {corrected:.2f}.",
            top=top,
            bottom=bottom,
            corrected=top / bottom,
        ),
    )


KAPPA = kappa_by_hand


@drawn(lambda rng: {"job": rng.choice(list(JOBS)), **KAPPA.draw(rng)})
def s15_kappa(job: str, first: int, second: int, agreed: int) -> Exercise:
    a, b, agreement = first / 100, second / 100, agreed / 100
    chance = a * b + (1 - a) * (1 - b)
    return replace(
        KAPPA.make(first, second, agreed),
        code="",
        setting=JOBS[job],
        prompt=_(
            "Two judges read the same 100 cases. One flags {first}, and the other flags {second}. "
            "They agree on {agreed} cases. What is kappa? Give a division, or at least two "
            "decimals."
        ),
        explanation=_(
            "The chance agreement is {a:g} × {b:g} + {not_a:g} × {not_b:g} = {chance:g}. The "
            "agreement is {agreement:g}. So kappa is ({agreement:g} − {chance:g}) / (1 − "
            "{chance:g}) = {kappa:.2f}.",
            a=a,
            b=b,
            not_a=1 - a,
            not_b=1 - b,
            chance=chance,
            agreement=agreement,
            kappa=(agreement - chance) / (1 - chance),
        ),
    )


CLAIMS = {
    "dropped": _(
        "A model reads {cases:,} cases, and answers yes or no for half of them. Of those answers, "
        '95% are right. Its maker says: "So it labels 95% of our cases correctly."'
    ),
    "bias": _(
        "A judge with sensitivity 0.9 and specificity 0.8 labels {cases:,} cases, and flags 27%. "
        'A manager says: "With so many cases, the true rate must be near 27%."'
    ),
    "chance": _(
        "Two judges label {cases:,} cases. Each flags 2%, and they agree on 96%. A manager says: "
        '"So most cases that one flags are flagged by the other too."'
    ),
    "both_wrong": _(
        "Two judges label {cases:,} cases, and their kappa is 0.95. Nobody knows the true labels. "
        'A manager says: "So nearly all their labels are right."'
    ),
}
FLAWS = {
    "dropped": _("The answers that are no label were left out."),
    "bias": _("More cases do not remove the bias of a judge."),
    "chance": _("When flags are rare, agreement is high by chance."),
    "both_wrong": _("Two judges can make the same mistakes."),
}
NOT_HERE = {
    "dropped": ("drops_no_label", _("Here every case has a label, and none is left out.")),
    "bias": ("true_rate", _("That is true, but this claim does not rest on the number of cases.")),
    "chance": (
        "agreement",
        _(
            "That matters for agreement with no correction for chance. This claim does not use "
            "that number."
        ),
    ),
    "both_wrong": (
        "agreement_is_not_truth",
        _("That is true, but this claim does not say that two judges are right."),
    ),
}
WORKED = {
    "dropped": _(
        "The model was asked {cases:,} times, and an answer that is no label counts as wrong. So "
        "its accuracy is 0.5 × 0.95 = 0.475."
    ),
    "bias": _(
        "The judge flags 20% of the negative cases, however many it reads. The corrected rate is "
        "(0.27 + 0.8 − 1) / (0.9 + 0.8 − 1) = 0.1."
    ),
    "chance": _(
        "The chance agreement is 0.02 × 0.02 + 0.98 × 0.98, which is about 0.96. The judges "
        "disagree on 2% + 2% of the cases, so no case is flagged by both."
    ),
    "both_wrong": _(
        "Kappa compares the judges with each other, and never with the truth. Only cases with "
        "known labels can show whether they are right."
    ),
}


def claim(rng: Random) -> Givens:
    return {
        "job": rng.choice(list(JOBS)),
        "story": rng.choice(list(CLAIMS)),
        "cases": rng.randrange(2000, 20000, 1000),
    }


@drawn(claim)
def s15_flawed_claim(job: str, story: str, cases: int) -> Choice:
    return Choice(
        setting=JOBS[job],
        prompt=_("{claim}\n\nWhat is wrong with this claim?", claim=CLAIMS[story]),
        right=FLAWS[story],
        slips=[Slip(*NOT_HERE[other], FLAWS[other]) for other in FLAWS if other != story],
        hints=[
            _("Which number does the claim rest on, and what exactly does that number count?"),
            _("Try to imagine cases for which the numbers are true, and the claim is false."),
        ],
        explanation=WORKED[story],
    )


SKILLS = [
    Skill(s15_every_answer, "read a picture", covers=["count_every_answer", "p15_find_the_bug"]),
    Skill(
        s15_next_step,
        "choose",
        covers=["q15_best_prompt", "q15_contamination", "q15_other_cases", "p15_choose_a_wording"],
    ),
    Skill(s15_correct_the_rate, "compute", covers=["corrected_rate"]),
    Skill(s15_kappa, "compute", covers=["kappa_by_hand", "p15_kappa"]),
    Skill(
        s15_flawed_claim,
        "find the flaw",
        covers=["kappa_by_hand", "p15_agree_by_chance", "p15_by_hand"],
    ),
]
