"""The checks and hints of problem set 10."""

from collections.abc import Iterator, Sequence
from operator import ge, gt, le, lt
from random import Random

import numpy as np

from course_lib.messages import Message, _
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
    row,
)

from .exercises import Array


def forecasts_and_band(rng: np.random.Generator, size: int) -> tuple[Array, Array, float, float]:
    """Probabilities in tenths, so that many lie on an edge of the band."""
    low = int(rng.integers(1, 6))
    y_true, p = rng.integers(0, 2, size), rng.integers(1, 10, size) / 10
    return y_true, p, low / 10, (low + int(rng.integers(2, 5))) / 10


def point(y_true: Array, p: Array, band: Array) -> tuple[float, float]:
    cases = int(band.sum())
    return float(p[band].sum()) / cases, int(y_true[band].sum()) / cases


def in_band(p: Array, low: float, high: float) -> Array:
    return (p >= low) & (p < high)


def two_sets_of_labels(rng: np.random.Generator, size: int) -> tuple[Array, Array]:
    return (rng.random(size + 1) < 0.3).astype(int), (rng.random(size) < 0.6).astype(int)


def calibration_fault(rain: Array, p: Array) -> Message | None:
    """Where the forecaster is not calibrated, if anywhere."""
    for stated in np.unique(p):
        share = rain[p == stated].mean()
        if round(abs(share - stated), 9) > 0.01:
            return _(
                "Where it states {stated:.3g}, the share of rainy days is {share:.3g}.",
                stated=stated,
                share=share,
            )
    return None


def calibrated_but_worse(rain: Array, calibrated: Array, uncalibrated: Array) -> Iterator[Need]:
    broken = calibration_fault(rain, calibrated)
    yield Need("not_calibrated", not broken, _("`calibrated` must be calibrated."), broken)
    yield Need(
        "both_calibrated",
        bool(calibration_fault(rain, uncalibrated)),
        _("`uncalibrated` must not be calibrated."),
        _("Each of your probabilities comes true to within 0.01."),
    )
    first, second = (round(np.mean((rain - p) ** 2), 12) for p in (uncalibrated, calibrated))
    yield Need(
        "brier_not_lower",
        first < second,
        _("`uncalibrated` must have the lower Brier score."),
        _("It has {first:.3g}, and `calibrated` has {second:.3g}.", first=first, second=second),
    )


def four_matches(rng: Random) -> Givens:
    chances = [tenths / 10 for tenths in rng.sample(range(1, 10), 4)]
    return {"chances": chances, "won": rng.sample([True, True, False, False], 4)}


@drawn(four_matches)
def p10_by_hand(
    chances: Sequence[float] = (0.9, 0.3, 0.6, 0.5),
    won: Sequence[bool] = (True, False, False, True),
) -> Value:
    p = np.array(chances)
    errors = np.abs(np.array(won) - p)
    brier = np.mean(errors**2)
    results = [_("yes") if each else _("no") for each in won]
    squares = " + ".join(f"{error:g}**2" for error in errors)
    return Value(
        prompt=_(
            "Before each of four matches, a model states the chance that the home team wins.\n\n| "
            "Match | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| Stated chance | {chances} |\n| Did "
            "the home team win? | {won[0]} | {won[1]} | {won[2]} | {won[3]} |\n\nWhat is its "
            "Brier score? Give a calculation, or at least two decimals.",
            chances=row(chances),
            won=results,
        ),
        code=f"match_brier = ({squares}) / 4",
        answer=brier,
        decimals=2,
        slips=[
            Slip(
                "not_squared",
                _("This is the mean size of the residuals."),
                errors.mean(),
                _("Square them."),
            ),
            Slip("not_divided", _("This is the sum of the squares, not their mean."), 4 * brier),
            Slip(
                "extra_root",
                _("This takes a square root at the end."),
                np.sqrt(brier),
                _("Brier does not."),
            ),
            Slip(
                "wrong_side",
                _("This takes a win as 0."),
                np.mean((1 - errors) ** 2),
                _("The chance is that of a win."),
            ),
            Slip(
                "as_if_all_won",
                _("This takes every truth as 1."),
                np.mean((1 - p) ** 2),
                _("Two of them are 0."),
            ),
            Slip(
                "log_loss",
                _("This is the log loss."),
                -np.log(1 - errors).mean(),
                _("Brier squares the residuals."),
            ),
        ],
        hints=[
            _("Write yes as 1, and no as 0."),
            _("For each match, subtract the stated chance from that truth."),
            _("Square the four residuals, add them, and divide by the number of matches."),
        ],
    )


def pump_costs(rng: Random) -> Givens:
    return {"service": rng.randrange(15, 91, 5), "breakdown": rng.choice([200, 250, 400, 500])}


@drawn(pump_costs)
def p10_service(service: int = 30, breakdown: int = 200) -> Value:
    return Value(
        prompt=_(
            "A calibrated model states the chance that a pump will break this month. A flagged "
            "pump gets a service, and then it does not break.\n\n- A service costs {service}, "
            "whether or not the pump would have broken.\n- A cleared pump costs {breakdown} if it "
            "breaks, and nothing if it does not.\n\nFrom what probability does flagging cost no "
            "more than clearing, on average? Give a fraction such as `1 / 3`, or at least three "
            "decimals."
        ),
        code=f"service_threshold = {service} / {breakdown}",
        answer=service / breakdown,
        decimals=3,
        slips=[
            Slip(
                "right_decisions_free",
                _(
                    "This uses the lesson's formula, which assumes that right decisions cost "
                    "nothing."
                ),
                service / (service + breakdown),
                _("Here a needed service costs money too."),
            ),
            Slip(
                "costs_swapped",
                _("This puts the cost of a breakdown on top."),
                breakdown / (service + breakdown),
            ),
            Slip(
                "complement",
                _("This is the chance that the pump does not break."),
                1 - service / breakdown,
            ),
            Slip(
                "upside_down",
                _("The top and the bottom of the fraction have changed places."),
                breakdown / service,
                _("A probability is at most 1."),
            ),
            Slip(
                "saving_as_cost",
                _("This subtracts the service from a breakdown's cost."),
                service / (breakdown - service),
            ),
            Slip("default", _("This is the default threshold, which ignores the costs."), 0.5),
        ],
        hints=[
            _("Go back to the two lines behind the formula. Take many pumps with probability p."),
            _("What is the mean cost of flagging them? Does it depend on p at all?"),
            _(
                "Clearing costs p times a breakdown. Set that equal to the cost of flagging, and "
                "solve."
            ),
        ],
    )


@on_data(
    hints=[
        _("The Brier score needs probabilities, not predicted labels."),
        _("`area_model.predict_proba(test_area)[:, 1]` gives the model's probabilities."),
        _("The baseline's p is `train_expensive.mean()`. Score each p against `test_expensive`."),
    ],
    explanation=_(
        "The model has the lower Brier score, so the living area helps. The baseline states one "
        "probability for all houses, and cannot tell a large house from a small one."
    ),
)
def u10_expensive_houses() -> Value:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    from course_lib import datasets, metrics

    houses = datasets.ames()
    train_x, test_x, train_y, test_y = train_test_split(
        houses[["living_area"]] / 1000, houses["price"] > 200_000, random_state=0
    )
    p = LogisticRegression(solver="newton-cholesky").fit(train_x, train_y).predict_proba(test_x)
    share = np.full(len(test_y), train_y.mean())
    model, baseline = metrics.brier(test_y, p[:, 1]), metrics.brier(test_y, share)
    return Value(
        answer=(model, baseline),
        parts=["model_score", "baseline_score"],
        decimals=2,
        slips=[
            Slip(
                "uses_threshold",
                _("Your first number scores the predicted labels, not the probabilities."),
                (metrics.brier(test_y, p[:, 1].round()), baseline),
            ),
            Slip(
                "wrong_side",
                _("Your first number uses the probability that a house is not expensive."),
                (metrics.brier(test_y, p[:, 0]), baseline),
            ),
            Slip(
                "log_loss",
                _("These are the log losses."),
                (metrics.log_loss(test_y, p[:, 1]), metrics.log_loss(test_y, share)),
            ),
        ],
    )


ENTRIES = [
    p10_by_hand,
    Function(
        "p10_band",
        name=_("the point of the band"),
        reference=lambda y_true, p, low, high: point(y_true, p, in_band(p, low, high)),
        inputs=forecasts_and_band,
        slips=[
            *(
                Slip(
                    "band_edges",
                    _("An edge of your band is wrong."),
                    lambda y, p, a, b, over=over, under=under: point(
                        y, p, over(p, a) & under(p, b)
                    ),
                    _("A case at `low` is in, and one at `high` is out."),
                )
                for over, under in [(ge, le), (gt, lt), (gt, le)]
            ),
            Slip(
                "middle_of_band",
                _("Your first number is the middle of the band."),
                lambda y, p, a, b: ((a + b) / 2, np.mean(y[in_band(p, a, b)])),
                _("Use the mean of its probabilities."),
            ),
            Slip(
                "share_of_all",
                _(
                    "Your second number is the share of positives among all the cases, not in the "
                    "band."
                ),
                lambda y, p, a, b: (np.mean(p[in_band(p, a, b)]), np.mean(y)),
            ),
            Slip(
                "divides_by_all",
                _("Your second number divides by all the cases, not by those in the band."),
                lambda y, p, a, b: (np.mean(p[in_band(p, a, b)]), np.mean(y * in_band(p, a, b))),
            ),
            Slip(
                "count_not_share",
                _("Your second number counts the band's positives."),
                lambda y, p, a, b: (np.mean(p[in_band(p, a, b)]), np.sum(y[in_band(p, a, b)])),
                _("Give their share."),
            ),
            Slip(
                "no_band",
                _("Your function uses every case, also those outside the band."),
                lambda y, p, a, b: (np.mean(p), np.mean(y)),
            ),
        ],
        hints=[
            _("First make a mask that is True for the cases in the band."),
            _("Join two comparisons of `p` with `&`, each in its own brackets."),
            _("Pick from both `p` and `y_true` with that mask, and return the two means."),
        ],
    ),
    Function(
        "p10_find_the_bug",
        name=_("the baseline's Brier score"),
        reference=lambda train_y, test_y: np.mean((test_y - np.mean(train_y)) ** 2),
        inputs=two_sets_of_labels,
        slips=[
            Slip(
                "peeks_at_test_data",
                _("Your baseline learns its probability from the test data."),
                lambda train, test: np.var(test),
                _("No model may do that."),
            ),
            Slip(
                "scored_on_training_data",
                _("Your function scores the baseline on the training data, not on the test data."),
                lambda train, test: np.var(train),
            ),
            Slip(
                "sets_swapped",
                _("Your baseline learns from the test data, and is scored on the training data."),
                lambda train, test: np.mean((train - np.mean(test)) ** 2),
            ),
            Slip(
                "both_sets",
                _("Your baseline learns from both sets, so it still sees the test data."),
                lambda train, test: np.mean((test - np.mean([*train, *test])) ** 2),
            ),
            Slip(
                "majority_label",
                _("Your baseline states the most common label."),
                lambda train, test: np.mean((test - np.round(np.mean(train))) ** 2),
                _("It should state a share."),
            ),
        ],
        hints=[
            _("One argument is never used. Should it be?"),
            _("Which labels do you know before the test data is opened?"),
            _("Take the probability from one set of labels, and score it on the other."),
        ],
    ),
    Property(
        "p10_calibrated_but_worse",
        parts={"rain": "labels", "calibrated": "shares", "uncalibrated": "shares"},
        needs=calibrated_but_worse,
        hints=[
            _("Brier rewards two things: calibration, and telling the days apart."),
            _(
                "Which forecaster in the lesson was calibrated, but gave every case the same "
                "number?"
            ),
            _(
                "Let `calibrated` always state the share of rainy days. Let the other favour the "
                "right answer on every day, without being sure."
            ),
        ],
    ),
    p10_service,
    ProofStep(
        "p10_proof_step",
        name=_("the leftover L"),
        reference=lambda t: t * (1 - t),
        ranges={"t": (0.05, 0.95)},
        slips=[
            Slip("square_not_complete", _("Your L forgets that (p − t)² holds a t²."), lambda t: t),
            Slip(
                "square_alone",
                _("Your L is only the t² that completes the square."),
                lambda t: t**2,
                _("Take it from what is left."),
            ),
            Slip(
                "adds_square", _("Your L adds the t² that it should take away."), lambda t: t + t**2
            ),
            Slip(
                "loses_t",
                _("Your L loses the term t that comes from t (1 − p)²."),
                lambda t: -(t**2),
            ),
            Slip(
                "rainy_days_only",
                _("Your L counts only the rainy days."),
                lambda t: t * (1 - t) ** 2,
            ),
            Slip("dry_days_only", _("Your L counts only the dry days."), lambda t: (1 - t) * t**2),
        ],
        hints=[
            _("L is the mean penalty minus (p − t)²."),
            _("L does not depend on p, so you may choose any p that makes the algebra easy."),
            _("Put p = 0 into steps 2 and 3, set them equal, and solve for L."),
        ],
    ),
    u10_expensive_houses,
]
