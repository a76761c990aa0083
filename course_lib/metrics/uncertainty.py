"""How far a score might be from the one that endless test data would give."""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from course_lib.messages import Message, _
from course_lib.metrics.columns import bad_input
from course_lib.metrics.inputs import Floats, Labels, option, whole_number
from course_lib.metrics.resampling import Metric, Statistic, Units
from course_lib.metrics.undefined import undefined, warn

_FEWEST_UNITS = 10
_TELLING = 0.3  # standard errors: as far as one mistake moves a count of eleven
_SOME_LEFT_OUT = _(
    "{name} left out {lost:,} of {drawn:,} resamples, on which the metric is undefined "
    "({reason}). The interval comes from the other {kept:,}, so read it as rough."
)
_ALL_LEFT_OUT = _(
    "{name} left out {lost:,} of {drawn:,} resamples, on which the metric is undefined "
    "({reason}). The result is nan."
)


class Interval(NamedTuple):
    """The two ends of a confidence interval."""

    low: float
    high: float


def wilson_interval(successes: int, trials: int, *, confidence: float = 0.95) -> Interval:
    """The true shares that could well have given this many successes in this many trials."""
    k, n = _successes_and_trials(successes, trials)
    z = -NormalDist().inv_cdf(_tail(confidence))
    if n == 0:
        return Interval(undefined(_("there were no trials")), math.nan)
    centre = (k + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    return Interval(centre - margin if k > 0 else 0.0, centre + margin if k < n else 1.0)


def bootstrap_interval(
    metric: Metric,
    y_true: Labels,
    y_pred: Labels,
    *,
    versus: Labels | None = None,
    clusters: Labels | None = None,
    resamples: int = 2000,
    confidence: float = 0.95,
    seed: int = 0,
) -> Interval:
    """Redraw the rows with replacement many times, and give the middle range of the scores.

    `metric` is any function of (y_true, y_pred). With a second model's predictions as `versus`,
    the interval is for metric(y_pred) − metric(versus), both scored on the same resamples.
    `clusters` names each row's patient, day or the like, and then whole clusters are redrawn.
    Resamples on which the metric is undefined are left out, and one warning counts them.

    This is the percentile interval. It is too narrow where one more row would move the score a
    lot, as with few mistakes, few positives or a few huge errors. There, that row is added, and
    the interval is widened to fit. It is also stretched where the resamples lie to one side of the
    score, as with macro F1 on many small classes. With fewer than 10 rows or clusters, the ends are
    nan. It can still miss where huge errors are too rare to be in the data: `report` allows for
    more of that.
    """
    tail = _tail(confidence)
    statistic = Statistic(metric, y_true, y_pred, versus, clusters)
    seed, resamples = whole_number("seed", seed), whole_number("resamples", resamples, least=1)

    def redrawn(units: Units) -> Iterator[Units]:
        rng = np.random.default_rng(seed)
        return (units[rng.integers(len(units), size=len(units))] for _draw in range(resamples))

    if math.isnan(value := statistic.value()):
        why = _("the metric is undefined on the full data ({reason})", reason=_reason(statistic))
        return Interval(undefined(why), math.nan)
    if len(statistic.seen) < _FEWEST_UNITS:
        why = _("it needs at least {least} rows or clusters", least=_FEWEST_UNITS)
        return Interval(undefined(why), math.nan)
    scores = statistic.scores(redrawn(statistic.seen))
    low, high = _middle_range(scores, tail)
    for more in _with_telling_rows(statistic, value, scores, redrawn(statistic.seen)):
        wider = _middle_range(statistic.scores(redrawn(more)), tail)
        low, high = min(low, wider.low), max(high, wider.high)
    if math.isclose(low, high, rel_tol=1e-12):
        return Interval(undefined(_("every resample gives the same score")), math.nan)
    shift = _bias(scores, value)
    low, high = low - max(0, shift), high - min(0, shift)
    if lost := int(np.isnan(scores).sum()):
        warning = _SOME_LEFT_OUT if lost < resamples else _ALL_LEFT_OUT
        warn(warning, _reason(statistic), lost=lost, drawn=resamples, kept=resamples - lost)
    return Interval(low, high)


def _with_telling_rows(
    statistic: Statistic, value: float, scores: Floats, draws: Iterator[Units]
) -> Iterator[Units]:
    """The data with the row that lowers the score most, then raises it most, if that matters."""
    if math.isinf(value):
        return
    gaps, seen = np.where(np.isfinite(scores), scores - value, 0), statistic.seen
    # The rows that pull hardest are those that the highest and lowest resamples hold most often.
    pull = np.zeros(len(seen))
    for gap, units in zip(gaps - gaps.mean(), draws, strict=True):
        pull += gap * np.bincount(units, minlength=len(seen))
    extras = [pull.argmin(), pull.argmax(), *statistic.unseen]
    moves = statistic.scores(np.append(seen, extra) for extra in extras) - value
    moves[~np.isfinite(moves)] = 0
    for place in {moves.argmin(), moves.argmax()}:
        if abs(moves[place]) > _TELLING * gaps.std():
            # A real row is no extreme, as an invented one is, so it counts for more.
            yield np.append(seen, [extras[place]] * (2 if extras[place] < len(seen) else 1))


def _bias(scores: Floats, value: float) -> float:
    """How far the resamples lie above the true score, if that matters."""
    if math.isinf(value) or not len(kept := scores[np.isfinite(scores)]):
        return 0
    # They miss the data's score by about as much as that misses the true one.
    shift = 2 * (float(kept.mean()) - value)
    return shift if abs(shift) > _TELLING * kept.std() else 0


def _middle_range(scores: Floats, tail: float) -> Interval:
    """The range that leaves the share `tail` of the defined scores on each side."""
    if not len(kept := scores[~np.isnan(scores)]):
        return Interval(math.nan, math.nan)
    # No point lies part of the way to inf, so there the nearest value stands in.
    finite = np.isfinite(kept).all()
    low, high = np.quantile(kept, [tail, 1 - tail], method="linear" if finite else "nearest")
    return Interval(float(low), float(high))


def _reason(statistic: Statistic) -> Message:
    return statistic.reasons[0] if statistic.reasons else _("it gave nan or a warning")


def _tail(confidence: float) -> float:
    must_be = _("a number between 0 and 1, such as 0.95")
    return (1 - option("confidence", confidence, must_be, lambda c: 0 < c < 1)) / 2


def _successes_and_trials(successes: int, trials: int) -> tuple[int, int]:
    k, n = whole_number("successes", successes), whole_number("trials", trials)
    if k > n:
        raise bad_input(
            "{k:,} successes cannot come from {n:,} trials. Give successes first. The trials are "
            "the successes plus the failures.",
            k=k,
            n=n,
        )
    return k, n
