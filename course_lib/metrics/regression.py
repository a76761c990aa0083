"""Metrics for predicted amounts."""

import math

import numpy as np

from course_lib.messages import _
from course_lib.metrics.inputs import Numbers, number_pair, option, whole_number
from course_lib.metrics.undefined import ratio, undefined


def mse(y_true: Numbers, y_pred: Numbers) -> float:
    """Mean squared error."""
    truth, prediction = number_pair(y_true, y_pred)
    return float(np.mean((truth - prediction) ** 2))


def rmse(y_true: Numbers, y_pred: Numbers) -> float:
    """Root mean squared error, which has the same unit as the truth."""
    return math.sqrt(mse(y_true, y_pred))


def mae(y_true: Numbers, y_pred: Numbers) -> float:
    """Mean absolute error."""
    truth, prediction = number_pair(y_true, y_pred)
    return float(np.mean(np.abs(truth - prediction)))


def mape(y_true: Numbers, y_pred: Numbers) -> float:
    """Mean absolute percentage error, as a share: 0.25 is 25%. It rewards low predictions."""
    truth, prediction = number_pair(y_true, y_pred)
    if np.any(truth == 0):
        return undefined(_("a true value is 0, and each error is divided by its true value"))
    return float(np.mean(np.abs((truth - prediction) / truth)))


def r2(y_true: Numbers, y_pred: Numbers) -> float:
    """1 − SSE/SST: 1 is perfect, 0 ties with predicting the mean, and below 0 is worse."""
    truth, prediction = number_pair(y_true, y_pred)
    if np.all(truth == truth[0]):  # rounding can leave the SST of equal values just above 0
        return undefined(_("every true value is the same, so there is no variation to explain"))
    sse = np.sum((truth - prediction) ** 2)
    sst = np.sum((truth - truth.mean()) ** 2)
    return 1 - ratio(sse, sst, undefined_if=_("the true values are too close together to square"))


def adjusted_r2(y_true: Numbers, y_pred: Numbers, *, n_features: int) -> float:
    """R² on the training data, with a penalty for each feature (the intercept is not one)."""
    truth, prediction = number_pair(y_true, y_pred)
    n, p = len(truth), whole_number("n_features", n_features)
    if n - p - 1 <= 0:
        why = _("`n_features={p}` needs at least {k} cases, and there are {n}", p=p, k=p + 2, n=n)
        return undefined(why)
    return 1 - (1 - r2(truth, prediction)) * (n - 1) / (n - p - 1)


def quantile_loss(y_true: Numbers, y_pred: Numbers, *, quantile: float) -> float:
    """The mean cost when each unit too low costs `quantile`, and too high 1 − `quantile`."""
    truth, prediction = number_pair(y_true, y_pred)
    must_be = _("a number between 0 and 1, such as 0.9")
    q = option("quantile", quantile, must_be, lambda q: 0 <= q <= 1)
    too_low, too_high = np.maximum(truth - prediction, 0), np.maximum(prediction - truth, 0)
    return float(np.mean(q * too_low + (1 - q) * too_high))
