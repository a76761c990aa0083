"""Practice for probabilities. All the stories are invented."""

from functools import partial
from math import log
from random import Random
from statistics import mean
from typing import TYPE_CHECKING

from course_lib.messages import Message, _, say
from course_tools.tutor.kinds import Givens, Slip, Value, drawn, insist, row
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

STORIES = {
    "flight": _("A model gives the probability that a flight is late. A late flight is positive."),
    "loan": _("A model gives the probability that a loan fails. A failed loan is positive."),
    "frost": _("A model gives the probability of frost at night. A night with frost is positive."),
    "pump": _("A model gives the probability that a pump is faulty. A faulty pump is positive."),
}


def forecasts(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "metric": rng.choice(["brier", "log_loss"]),
        "truth": rng.sample([0, 1, rng.randint(0, 1)], 3),
        "stated": [each / 10 for each in rng.sample([1, 2, 3, 4, 6, 7, 8, 9], 3)],
    }


@drawn(forecasts)
def s10_score_by_hand(story: str, metric: str, truth: list[int], stated: list[float]) -> Value:
    given = [p if y else round(1 - p, 1) for y, p in zip(truth, stated, strict=True)]
    insist(mean(given) > 0.4)
    setting = _(
        "{story}\n\n| Case | 1 | 2 | 3 |\n|---|---|---|---|\n| Probability | {p} |\n| Truth (1 is "
        "positive) | {y} |",
        story=STORIES[story],
        p=row(stated),
        y=row(truth),
    )
    return (brier_question if metric == "brier" else log_loss_question)(setting, stated, given)


def brier_question(setting: Message, stated: list[float], given: list[float]) -> Value:
    squares = [(1 - q) ** 2 for q in given]
    return Value(
        setting=setting,
        prompt=_("What is the Brier score? Give a division, or at least two decimals."),
        answer=mean(squares),
        decimals=2,
        slips=[
            Slip(
                "absolute_not_squared",
                _("This is the mean length of the residuals, with no square."),
                1 - mean(given),
            ),
            Slip("not_divided", _("This is the sum of the squares, not their mean."), sum(squares)),
            Slip(
                "wrong_side",
                _("This reads each number as the probability of a 0."),
                mean(q**2 for q in given),
            ),
            Slip(
                "as_if_all_positive",
                _("This treats every truth as 1."),
                mean((1 - p) ** 2 for p in stated),
            ),
        ],
        hints=[
            _("The Brier score is the MSE of the probabilities."),
            _(
                "For each case, take the truth minus the probability, and square it. Then take "
                "the mean."
            ),
        ],
        explanation=_(
            "The distances from the truth are {lengths}. Their squares add up to {squares} = "
            "{total:g}. So the Brier score is {total:g} / 3 = {brier:.2f}.",
            lengths=", ".join(f"{1 - q:g}" for q in given),
            squares=" + ".join(f"{each:g}" for each in squares),
            total=sum(squares),
            brier=mean(squares),
        ),
    )


def log_loss_question(setting: Message, stated: list[float], given: list[float]) -> Value:
    tenths = [each / 10 for each in range(1, 10)]
    penalties, loss = [round(-log(q), 3) for q in given], mean(-log(q) for q in given)
    # The table's rounded values must give the same two decimals as a calculator.
    insist(abs(loss - round(loss, 2)) < 0.004)
    return Value(
        setting=setting,
        prompt=_(
            "What is the log loss? Give two decimals. You can use this table.\n\n| q | {q} "
            "|\n|---|---|---|---|---|---|---|---|---|---|\n| −ln q | {penalties} |",
            q=row(tenths),
            penalties=row(f"{-log(q):.3f}" for q in tenths),
        ),
        answer=loss,
        decimals=2,
        has_rounded_givens=True,
        slips=[
            Slip(
                "as_if_all_positive",
                _("This uses the stated probability as q, also where the truth is 0."),
                mean(-log(p) for p in stated),
            ),
            Slip(
                "wrong_side",
                _("This takes the probability of what did not happen."),
                mean(-log(1 - q) for q in given),
            ),
            Slip("not_divided", _("This is the sum of the penalties, not their mean."), 3 * loss),
            Slip("no_logarithm", _("This is the mean of q, with no logarithm."), mean(given)),
        ],
        hints=[
            _("For each case, q is the probability that was given to what really happened."),
            _(
                "Where the truth is 0, q is 1 minus the stated probability. Find each −ln q, and "
                "take the mean."
            ),
        ],
        explanation=_(
            "The probabilities given to what happened are {q}. Their penalties add up to "
            "{penalties} = {total:g}. So the log loss is {total:g} / 3 = {loss:.2f}.",
            q=", ".join(map(str, given)),
            penalties=" + ".join(map(str, penalties)),
            total=sum(penalties),
            loss=loss,
        ),
    )


NEEDS = {
    "log_loss": _(
        "The team wants a score with no upper limit, so that one very confident mistake can "
        "decide it."
    ),
    "brier": _(
        "The team wants a score that rewards true probabilities, but in which no case has a "
        "penalty above 1."
    ),
    "reliability": _(
        "The team wants to see whether the stated probabilities are too high or too low."
    ),
    "average_precision": _(
        "The team uses only the order of the cases, and wants a score that judges nothing else."
    ),
}
TOOLS = {
    "log_loss": _("The log loss"),
    "brier": _("The Brier score"),
    "reliability": _("A reliability diagram"),
    "average_precision": _("The average precision"),
}
WHAT_IT_TELLS = {
    "log_loss": _(
        "Log loss is one number that judges the probabilities. Its penalty for a confident "
        "mistake has no limit."
    ),
    "brier": _(
        "The Brier score is one number that judges the probabilities. Its penalty for one case is "
        "at most 1."
    ),
    "reliability": _(
        "A reliability diagram compares the stated probabilities with what happened. It is a "
        "picture, not a score."
    ),
    "average_precision": _(
        "Average precision uses only the order of the cases. It stays the same if every "
        "probability is halved."
    ),
}


def need(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "tool": rng.choice(list(NEEDS)),
        "cases": rng.randrange(500, 5000, 100),
    }


@drawn(need)
def s10_which_tool(story: str, tool: str, cases: int) -> Choice:
    return Choice(
        setting=STORIES[story],
        prompt=_("There are {cases:,} test cases. {need} What should they use?", need=NEEDS[tool]),
        right=TOOLS[tool],
        slips=[
            Slip(other, WHAT_IT_TELLS[other], TOOLS[other], _("That is not what the team wants."))
            for other in TOOLS
            if other != tool
        ],
        hints=[
            _(
                "Do they need a score or a picture? Do the values of the probabilities matter, or "
                "only their order?"
            ),
            _(
                "Imagine a positive case with a probability near 0. What happens to (1 − p)², and "
                "what to −ln p?"
            ),
        ],
        explanation=WHAT_IT_TELLS[tool],
    )


def five_bands(rng: Random) -> Givens:
    shares = sorted(rng.choices([0.0, 0.2, 0.2, 0.4, 0.4, 0.6, 0.6, 0.8, 0.8], k=5))
    return {
        "story": rng.choice(list(STORIES)),
        "shares": shares,
        "stated": rng.choice([0.1, 0.3, 0.5, 0.7, 0.9]),
        "cases": rng.randrange(40, 210, 10),
    }


@drawn(five_bands)
def s10_reliability(story: str, shares: list[float], stated: float, cases: int) -> Value:
    bands = dict(zip([0.1, 0.3, 0.5, 0.7, 0.9], shares, strict=True))
    share = bands[stated]
    insist(share > 0 and len(set(shares)) > 2)
    insist(bands[0.5] != 0.4)  # the name of the diagonal would hide that point
    positives = round(share * cases)

    def picture() -> "Picture":
        from course_lib import plots

        truth = [int(case < round(seen * cases)) for seen in shares for case in range(cases)]
        probabilities = [p for p in bands for _case in range(cases)]
        return plots.reliability(
            truth, {say("The model"): probabilities}, title=say("Five bands of test cases")
        )

    return Value(
        picture=picture,
        setting=STORIES[story],
        prompt=_(
            "Each point stands for {cases} cases, and its height is a multiple of 0.2. How many "
            "of the cases with the stated probability {stated} were positive?"
        ),
        answer=positives,
        slips=[
            Slip(
                "trusts_the_probability",
                _("This is the number that the model expected."),
                round(stated * cases),
                _("It is right only for a point on the diagonal."),
            ),
            Slip(
                "complement",
                _("This is the number of those cases that were negative."),
                cases - positives,
            ),
            Slip(
                "share_not_count",
                _("This is the share that were positive, not their number."),
                share,
            ),
        ],
        hints=[
            _("Find {stated} on the bottom axis, and go up to the point, not to the dashed line."),
            _("The height of that point is the share of its {cases} cases that were positive."),
        ],
        explanation=_(
            "The point at {stated} has the height {share}. So {share} × {cases} = {positives} "
            "cases were positive. A calibrated model would have about {stated} × {cases} = "
            "{expected}.",
            share=share,
            positives=positives,
            expected=round(stated * cases),
        ),
    )


FLAWS = {
    "one_case": _("It judges a probability by too few cases."),
    "ranking": _("It takes a good order as proof of honest numbers."),
    "baseline": _("It takes honest numbers as proof of a good order."),
    "reweighted": _("It forgets that training raised the probabilities."),
}
NOT_HERE = {
    "one_case": _("Nothing here says that the cases are few."),
    "ranking": _("The colleague does not start from a score for the order."),
    "baseline": _("The colleague does not start from a calibrated model."),
    "reweighted": _("Nothing here says that the model was reweighted."),
}


def report(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(STORIES)),
        "claim": rng.choice(list(FLAWS)),
        "p": rng.randint(75, 95) / 100,
    }


@drawn(report)
def s10_flawed_claim(story: str, claim: str, p: float) -> Choice:
    question = partial(
        Choice,
        setting=STORIES[story],
        right=FLAWS[claim],
        slips=[Slip(other, NOT_HERE[other], FLAWS[other]) for other in FLAWS if other != claim],
        hints=[
            _("Calibrated means: of many cases with the probability p, a share p are positive."),
            _(
                "Ranking well and being calibrated are two different things. What does the "
                "evidence here show about each?"
            ),
        ],
    )
    return {
        "one_case": question(
            prompt=_(
                'It gives one case {p}, and that case is negative. A colleague says: "So the '
                'model is not calibrated." What is wrong with this claim?'
            ),
            explanation=_(
                "Of 100 cases with the probability {p}, a calibrated model expects about "
                "{negatives} to be negative. Only many cases can show whether that share comes "
                "true.",
                negatives=round(100 * (1 - p)),
            ),
        ),
        "ranking": question(
            prompt=_(
                'Its average precision is {p}. A colleague says: "That is high, so we can believe '
                'its probabilities." What is wrong with this claim?'
            ),
            explanation=_(
                "Divide every probability by ten. The order stays the same, so the average "
                "precision is still {p}. But the probabilities are very different. Check them "
                "with a reliability diagram."
            ),
        ),
        "baseline": question(
            prompt=_(
                "Of the cases, {p:.0%} are negative and {rest:.0%} are positive. It gives every "
                "case {rest:g}. A "
                'colleague says: "It is calibrated, so it shows which cases to flag." What is '
                "wrong with this claim?",
                rest=1 - p,
            ),
            explanation=_(
                "It states {rest:g}, and that share comes true, so it is calibrated. But the "
                "{p:.0%} that are negative get the same number as the positives. This model is "
                "the baseline.",
                rest=1 - p,
            ),
        ),
        "reweighted": question(
            prompt=_(
                "Of the cases, {p:.0%} are negative. It was reweighted in training, as if both "
                'classes were equally common. A colleague says: "The formula from the costs will '
                'give its cheapest threshold." What is wrong with this claim?'
            ),
            explanation=_(
                "Only {rest:.0%} of the cases are positive, but the model was trained as if 50% "
                "were. That raises its probabilities, so the formula's threshold flags too many "
                "cases. Search for the threshold on validation data.",
                rest=1 - p,
            ),
        ),
    }[claim]


COSTS = {
    "pipe": _(
        "A model gives the probability that a pipe leaks. Digging up a good pipe costs {alarm}. "
        "Leaving a leak costs {miss}."
    ),
    "card": _(
        "A model gives the probability that a payment is fraud. Letting a fraud pass costs "
        "{miss}. Blocking an honest payment costs {alarm}."
    ),
    "fruit": _(
        "A model gives the probability that a box of fruit is bad. Throwing a good box away costs "
        "{alarm}. Selling a bad box costs {miss}."
    ),
}


def two_costs(rng: Random) -> Givens:
    return {
        "story": rng.choice(list(COSTS)),
        "alarm": rng.randrange(10, 100, 10),
        "miss": rng.randrange(10, 250, 10),
    }


@drawn(two_costs)
def s10_cheapest_threshold(story: str, alarm: int, miss: int) -> Value:
    return Value(
        setting=COSTS[story],
        prompt=_(
            "The model is calibrated, and right decisions cost nothing. From what probability is "
            "it cheapest to flag a case? Give a division, or at least two decimals."
        ),
        answer=alarm / (alarm + miss),
        decimals=2,
        slips=[
            Slip(
                "costs_swapped",
                _("The two costs have changed places."),
                miss / (alarm + miss),
                _("When a miss costs more, the threshold must fall."),
            ),
            Slip("ratio_of_costs", _("This divides one cost by the other."), alarm / miss),
            Slip(
                "default", _("This is the default, which fits only when the costs are equal."), 0.5
            ),
        ],
        hints=[
            _("Which of the two mistakes is a false positive, and which a false negative?"),
            _(
                "At the probability p, flagging costs (1 − p) × {alarm} on average, and clearing "
                "costs p × {miss}. Where are they equal?"
            ),
        ],
        explanation=_(
            "A false positive costs {alarm}, and a false negative costs {miss}. So the threshold "
            "is {alarm} / ({alarm} + {miss}) = {threshold:.2f}. Above it, flagging costs less "
            "than clearing.",
            threshold=alarm / (alarm + miss),
        ),
    )


SKILLS = [
    Skill(s10_score_by_hand, "compute", covers=["brier", "log_loss", "p10_by_hand"]),
    Skill(s10_which_tool, "choose", covers=["q10_confident_mistake"]),
    Skill(s10_reliability, "read a picture", covers=["q10_calibration", "p10_band"]),
    Skill(
        s10_flawed_claim, "find the flaw", covers=["q10_calibration", "p10_calibrated_but_worse"]
    ),
    Skill(
        s10_cheapest_threshold,
        "compute",
        covers=["threshold_from_costs", "q10_threshold", "p10_service"],
    ),
]
