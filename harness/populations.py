"""Populations for the coverage benchmark, each with two models. Only the named data is real.

The methods were chosen on `TUNING`. `FRESH` was measured only afterwards, and again after changes.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, ndtr, softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import scale

from course_lib import datasets, paths
from course_lib.metrics.columns import Column
from course_lib.metrics.inputs import Floats
from course_tools.report.intervals import Costs, Output, Rows

SIZE = 60_000
Rng = np.random.Generator


class Population(NamedTuple):
    rows: Rows
    model: Output
    rival: Output
    costs: Costs = Costs(1, 4)


def of_probabilities(
    truth: Column, *both: Floats, costs: Costs, clusters: Column | None = None
) -> Population:
    model, rival = (
        Output(p.argmax(axis=1) if p.ndim == 2 else p >= costs.too_high / sum(costs), p)
        for p in both
    )
    return Population(Rows(truth, clusters), model, rival, costs)


def clusters_of(rng: Rng, size: float, unequal: float) -> Column:
    sizes = np.ceil(size * rng.lognormal(0, unequal, SIZE)).astype(int)
    return np.repeat(np.arange(SIZE), sizes)[:SIZE]


def noise(rng: Rng, clusters: Column | None, shared: float) -> Floats:
    """Standard normal, with this correlation within a cluster."""
    own = rng.normal(size=SIZE)
    if clusters is None:
        return own
    return np.asarray((1 - shared) ** 0.5 * own + shared**0.5 * rng.normal(size=SIZE)[clusters])


def events(
    rng: Rng,
    centre: float,
    spread: float,
    miss: float,
    boldness: float = 1,
    clusters: tuple[float, float] | None = None,
    shared: float = 0,
) -> Population:
    """Forecasts, which are honest at a boldness of 1, and a noisier rival."""
    codes = clusters and clusters_of(rng, *clusters)
    log_odds = centre + spread * noise(rng, codes, shared)
    truth = log_odds + 1.7 * noise(rng, codes, shared) > 0
    rival = log_odds + noise(rng, codes, shared)
    both = (expit(np.clip(boldness * each, -30, 30)) for each in (log_odds, rival))
    return of_probabilities(truth, *both, costs=Costs(1, miss), clusters=codes)


def classes(rng: Rng, shares: list[float], skill: float) -> Population:
    prior = np.divide(shares, sum(shares))
    truth = rng.choice(len(prior), SIZE, p=prior)
    signs = skill * (skill * np.eye(len(prior))[truth] + rng.normal(size=(SIZE, len(prior))))
    both = (
        softmax(each + np.log(prior), 1) for each in (signs, signs + rng.normal(size=signs.shape))
    )
    return of_probabilities(truth, *both, costs=Costs(1, 1))


def amounts(
    rng: Rng,
    shape: Callable[[Rng, Floats], Floats],
    signal: float,
    clusters: tuple[float, float] | None = None,
    shared: float = 0,
) -> Population:
    """`shape` turns standard normal values into errors."""
    codes = clusters and clusters_of(rng, *clusters)
    known, errors = signal * noise(rng, codes, shared), shape(rng, noise(rng, codes, shared))
    truth = known + (errors - errors.mean()) / errors.std()
    rival = known + 0.5 * noise(rng, codes, shared)
    return Population(Rows(truth, codes), Output(known), Output(rival))


def lines(rng: Rng, file: str, target: str, without: str, by: str | None = None) -> Population:
    """A line on a data set's numbers, and one that lacks a feature."""
    table = pd.read_csv(paths.DATA / file)
    features, truth = table.select_dtypes("number").drop(columns=target), table[target]
    model, rival = (
        Output(LinearRegression().fit(x, truth).predict(x))
        for x in (features, features.drop(columns=without))
    )
    clusters = None if by is None else pd.factorize(table[by])[0]
    return Population(Rows(truth.to_numpy(float), clusters), model, rival)


def logistic(rng: Rng, file: str, target: str, without: str) -> Population:
    """As `lines`, for classes, with each row's probabilities from the other folds."""
    table = pd.read_csv(paths.DATA / file)
    features = table.drop(columns=target).select_dtypes("number").fillna(0)
    classes, truth = np.unique(table[target], return_inverse=True)
    both = [
        cross_val_predict(LogisticRegression(), scale(np.log1p(x)), truth, method="predict_proba")
        for x in (features, features.drop(columns=without))
    ]
    if len(classes) == 2:
        return of_probabilities(truth == 1, *(p[:, 1] for p in both), costs=Costs(1, 3))
    return of_probabilities(truth, *both, costs=Costs(1, 1))


def spam_filters(rng: Rng) -> Population:
    """Naive Bayes is far too sure of itself. Its rival is a logistic regression."""
    messages = datasets.sms_spam()
    words, truth = CountVectorizer().fit_transform(messages["text"]), messages["is_spam"] == 1
    both = (
        cross_val_predict(model, words, truth, method="predict_proba")[:, 1].clip(1e-15, 1 - 1e-15)
        for model in (MultinomialNB(), LogisticRegression())
    )
    return of_probabilities(truth.to_numpy(), *both, costs=Costs(10, 1))


def uniform(rng: Rng, z: Floats) -> Floats:
    return np.asarray(ndtr(z))


def disasters(rng: Rng, z: Floats) -> Floats:
    return z * np.where(rng.random(len(z)) < 0.005, 20, 1)


def normal(rng: Rng, z: Floats) -> Floats:
    return z


def student(freedom: float) -> Callable[[Rng, Floats], Floats]:
    return lambda rng, z: z / np.sqrt(rng.chisquare(freedom, len(z)) / freedom)


def lognormal(spread: float) -> Callable[[Rng, Floats], Floats]:
    return lambda rng, z: np.exp(spread * z)


Recipes = dict[str, Callable[[Rng], Population]]
TUNING: Recipes = {
    "plain: even events": partial(events, centre=0, spread=2, miss=1),
    "plain: events of 30%": partial(events, centre=-1.2, spread=1.5, miss=3),
    "plain: 3 classes": partial(classes, shares=[1, 1, 1], skill=1.5),
    "plain: normal errors": partial(amounts, shape=normal, signal=1.5),
    "plain: weak line": partial(amounts, shape=normal, signal=0.5),
    "rare: events of 5%": partial(events, centre=-5, spread=2.5, miss=4),
    "rare: costs of 1:200": partial(events, centre=-5, spread=2.5, miss=200),
    "rare: bold forecasts": partial(events, centre=-2, spread=6, miss=1, boldness=2),
    "rare: a class of 2%": partial(classes, shares=[49, 49, 2], skill=2),
    "rare: 20 classes": partial(classes, shares=[1 / k for k in range(1, 21)], skill=2.5),
    "tails: Student's t, 4": partial(amounts, shape=student(4), signal=1.5),
    "tails: lognormal, 1": partial(amounts, shape=lognormal(1), signal=1),
    "tails: Ames": partial(lines, file="ames.csv", target="price", without="garage_cars"),
    "clusters: patients": partial(events, centre=0, spread=2, miss=2, clusters=(10, 0), shared=0.4),
    "clusters: rare, unequal": partial(
        events, centre=-4, spread=2, miss=9, clusters=(6, 1), shared=0.8
    ),
    "clusters: outbreaks": partial(
        events, centre=-6, spread=2, miss=40, clusters=(100, 0), shared=0.6
    ),
    "clusters: days": partial(amounts, shape=normal, signal=1.5, clusters=(6, 1), shared=0.3),
}
_HOTEL = partial(lines, file="hotel_bookings.csv", target="price", without="children")
FRESH: Recipes = {
    "plain: events of 40%": partial(events, centre=-0.5, spread=1.2, miss=2),
    "plain: 5 classes": partial(classes, shares=[3, 3, 2, 2, 2], skill=1.2),
    "plain: close line": partial(amounts, shape=normal, signal=3),
    "plain: uniform errors": partial(amounts, shape=uniform, signal=1),
    "rare: events of 1%": partial(events, centre=-6, spread=2, miss=50, boldness=0.8),
    "rare: 7 halving classes": partial(classes, shares=[2**k for k in range(7)], skill=1.8),
    "tails: Student's t, 3": partial(amounts, shape=student(3), signal=1),
    "tails: lognormal, 1.5": partial(amounts, shape=lognormal(1.5), signal=2),
    "tails: 1 error in 200 is 20-fold": partial(amounts, shape=disasters, signal=1),
    "real: loans": partial(logistic, file="loans.csv", target="bad", without="income"),
    "real: SMS spam": spam_filters,
    "real: jobs": partial(logistic, file="computing_jobs.csv", target="length", without="hour"),
    "real: Boston": partial(lines, file="boston.csv", target="MEDV", without="RM"),
    "real: hotel": _HOTEL,
    "clusters: hotel, by day": partial(_HOTEL, by="arrival"),
    "clusters: wards": partial(
        events, centre=-1.5, spread=1.5, miss=5, clusters=(4, 0.7), shared=0.6
    ),
}
