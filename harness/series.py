"""Two equal models on invented series, whose errors are each like the last."""

import math

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import ndtr

from course_lib import report
from course_lib.metrics.inputs import Floats
from harness.populations import Rng

_WARM_UP = 300


def drifting(rng: Rng, days: int, memory: float) -> Floats:
    """Three standard normal series, in which each day has this correlation with the next."""
    news = rng.normal(0, math.sqrt(1 - memory**2), (3, _WARM_UP + days))
    return np.asarray(lfilter([1], [1, -memory], news)[:, _WARM_UP:])


def trial(rng: Rng, days: int, memory: float, metric: str) -> dict[str, float]:
    state, *errors = drifting(rng, days, memory)
    if metric == "mae":
        truth, expected = 50 + 10 * state, math.sqrt(2 / math.pi)
        model, rival = truth + errors
    else:
        truth, expected = state > 0, float(ndtr(0.7))
        model, rival = (truth ^ (each > 0.7) for each in errors)
    page = report(truth, model, versus=rival)
    low, high = page.measures[metric].estimate.interval or (math.nan, math.nan)
    return {
        "noticed": page.cases.likeness is not None,
        "no verdict": page.lead is None,
        "held": math.nan if math.isnan(low) else low <= expected <= high,
        "winner": page.verdict.outcome in ("better", "worse"),
    }


def rates(days: int, memory: float, metric: str, sets: int) -> "pd.Series[float]":
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        [trial(rng, days, memory, metric) for _set in range(sets)], dtype=float
    ).mean()
