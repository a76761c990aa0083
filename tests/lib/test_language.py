"""In another language, no English is left in the metrics, the pictures or the stills."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from course_lib import metrics, plots, widgets
from tests.pseudo_language import ROOT, english_in, extracted, text_of_figure, text_of_html

pytestmark = pytest.mark.usefixtures("pseudo")

TRUTH, FLAGS, SCORES = [0, 1, 0, 1], [0, 1, 1, 0], [0.1, 0.9, 0.6, 0.3]
X, XY = {"x_label": "x"}, {"x_label": "x", "y_label": "y"}
TABLE = pd.DataFrame({"a": [1, 2, 3, 4], "b": [1, 2, 2, 1]})
TREE = DecisionTreeClassifier(max_depth=1, random_state=0).fit(TABLE, TRUTH)
PICTURES = [
    (plots.bars, [TABLE], {}),
    (plots.class_weights, [TRUTH, FLAGS], {}),
    (plots.draws, [{"m": TRUTH}], {"size": 4}),
    (plots.cases, [TRUTH, FLAGS], {}),
    (plots.cases, [list("ab"), list("aa")], {}),
    (plots.class_matrix, [TRUTH, FLAGS], {}),
    (plots.confusion, [TRUTH, {"m": FLAGS}], {"frames": ["recall"]}),
    (plots.contours, [{"m": np.minimum}], {}),
    (
        plots.crowd,
        [{"g": metrics.confusion_counts(TRUTH, FLAGS)}],
        {"names": ("a", "b"), "boxes": ("c", "d")},
    ),
    (plots.decision_regions, [TREE, TABLE, TRUTH], {"x": "a", "y": "b"}),
    (plots.errors, [TRUTH, {"m": SCORES}], {"y_label": "y"}),
    (plots.errors, [TRUTH, {"m": SCORES}], {"y_label": "y", "squares": True}),
    (plots.fits, [{"s": (TRUTH, SCORES)}, {"m": (1, 0), "": (0, 1)}], XY),
    (plots.floors, [[0.6]], {"wall": True}),
    (plots.histograms, [{"g": SCORES}], {"marks": {"m": 0.5}, **XY}),
    (plots.icon_arrays, [{"g": metrics.confusion_counts(TRUTH, FLAGS)}], {}),
    (plots.intervals, [{"m": (2, 1, 3)}], X),
    (plots.lines, [[0, 1], {"m": [1, 2]}], {"points": {"p": (0, 1)}, **XY}),
    (plots.pairs, [TRUTH, SCORES], {}),
    (plots.precision_recall, [TRUTH, SCORES], {"marks": {"m": 0.5}}),
    (plots.predicted_against_true, [TRUTH, SCORES], {"unit": "m", "ring_worst": 1}),
    (plots.ranking, [TRUTH, SCORES], {"threshold": 0.5}),
    (plots.reliability, [TRUTH, {"m": SCORES}], {}),
    (plots.roc, [TRUTH, SCORES], {}),
    (plots.timeline, [{"1": ["a"], "2": ["b"]}], {"predict_after": "1"}),
    (plots.trade_off, [TRUTH, SCORES], {}),
    (plots.two_lists, [{"m": metrics.confusion_counts(TRUTH, FLAGS)}], {}),
]
STILLS = [
    lambda: widgets.confusion(TRUTH, FLAGS),
    lambda: widgets.screening(prevalence=0.1, sensitivity=0.8, specificity=0.9),
    lambda: widgets.threshold(TRUTH, SCORES, threshold=2),
    widgets.f_contours,
    lambda: widgets.line_fit(TRUTH, SCORES),
    widgets.sampling,
    widgets.splits,
    lambda: widgets.two_groups(recall=0, fpr=0),
]
# Each bad call, and the names from the caller's code that its error repeats.
ERRORS = [
    (lambda: metrics.mse([], []), ""),
    (lambda: metrics.mse([1], [np.inf]), ""),
    (lambda: metrics.mse([1], [np.nan]), ""),
    (lambda: metrics.mse([1], [1j]), "complex"),
    (lambda: metrics.mse([1], ...), ""),
    (lambda: metrics.mse([1], 1), "int"),
    (lambda: metrics.mse([1], [[1, 2]]), ""),
    (lambda: metrics.mse([1], [[1, 2], [1]]), ""),
    (lambda: metrics.mse([1], [{}]), "dict"),
    (lambda: metrics.mse([1], [1, "a"]), ""),
    (lambda: metrics.mse([1], [1, 2]), ""),
    (lambda: metrics.mse([1], ["a"]), ""),
    (lambda: metrics.mse([1], np.ma.array([1], mask=[True])), ""),
    (lambda: metrics.accuracy(["a"], [""]), ""),
    (lambda: metrics.accuracy(["a"], [1]), ""),
    (lambda: metrics.accuracy(["a"], ["A"]), ""),
    (lambda: metrics.accuracy([1], [0.5]), ""),
    (lambda: metrics.accuracy([0.5], [1]), ""),
    (lambda: metrics.f1(range(20), range(20)), "positive"),
    (lambda: metrics.f1(TRUTH, FLAGS, positive=7), "positive"),
    (lambda: metrics.f1(TRUTH, FLAGS, positive=[1]), ""),
    (lambda: metrics.f1(TRUTH, FLAGS, average="m"), "macro micro weighted"),
    (lambda: metrics.f1(TRUTH, FLAGS, average="macro", positive=1), ""),
    (lambda: metrics.fbeta(TRUTH, FLAGS, beta=0), "beta"),
    (lambda: metrics.quantile_loss([1], [1], quantile=2), "quantile"),
    (lambda: metrics.brier([1], [2]), ""),
    (lambda: metrics.confusion_matrix(range(5001), range(5001)), ""),
    (lambda: metrics.confusion_matrix([0], [1], labels=[0]), ""),
    (lambda: metrics.confusion_matrix([0], [0], labels=[0, 0]), ""),
    (lambda: metrics.wilson_interval(2, 1), ""),
    (lambda: metrics.wilson_interval(1, 1.5), "trials"),
    (lambda: metrics.wilson_interval(1, 2, confidence=95), "confidence"),
    (lambda: metrics.bootstrap_interval(1, TRUTH, FLAGS), ""),
    (lambda: metrics.bootstrap_interval(lambda t, p: [], TRUTH, FLAGS), "list"),
    (lambda: plots.bars(TABLE, title="t", colour_as=["m"]), "precision recall"),
    (lambda: widgets.confusion([0] * 21, [0] * 21), ""),
    (lambda: widgets.threshold(np.ones(250_001), np.ones(250_001)), ""),
    (lambda: widgets.threshold(TRUTH, SCORES, threshold=np.inf), "threshold"),
    (lambda: widgets.f_contours(beta=0), "beta"),
    (lambda: widgets.line_fit([1], [1, 2]), ""),
    (lambda: widgets.line_fit([1], [1]), ""),
    (lambda: widgets.line_fit([1e200], [1]), ""),
    (lambda: widgets.line_fit(range(41), range(41)), ""),
    (lambda: widgets.sampling(accuracy=2), "accuracy"),
    (lambda: widgets.sampling(size=10**6), ""),
    (lambda: widgets.splits(folds=11), "folds"),
]
UNDEFINED = [
    (metrics.precision, [[1], [0]], {}),
    (metrics.precision, [[0, 1], [0, 0]], {"average": "macro"}),
    (metrics.recall, [[0], [1]], {}),
    (metrics.specificity, [[1], [1]], {}),
    (metrics.npv, [[1], [1]], {}),
    (metrics.fbeta, [[0], [0]], {"beta": 2}),
    (metrics.mcc, [[0], [0]], {}),
    (metrics.kappa, [[0], [0]], {}),
    (metrics.mape, [[0], [1]], {}),
    (metrics.r2, [[1, 1], [1, 2]], {}),
    (metrics.r2, [[0, 1e-200], [1, 2]], {}),
    (metrics.adjusted_r2, [[1, 2], [1, 2]], {"n_features": 3}),
    (metrics.roc_auc, [[1], [1]], {}),
    (metrics.wilson_interval, [0, 0], {}),
    (metrics.bootstrap_interval, [metrics.precision, TRUTH, FLAGS], {"resamples": 99}),
    (metrics.bootstrap_interval, [lambda t, p: np.nan, TRUTH, FLAGS], {}),
]


def english_in_picture(picture, data=""):
    return english_in(f"{picture.alt} {text_of_figure(picture.figure)}", data=data)


@pytest.mark.parametrize(("draw", "data", "options"), PICTURES)
def test_pictures(draw, data, options):
    assert english_in_picture(draw(*data, title="t", **options)) == []


def test_every_picture_is_tried():
    assert {draw.__name__ for draw, *_ in PICTURES} == set(plots.__all__)


@pytest.mark.parametrize("make", STILLS)
def test_stills(make):
    assert english_in_picture(make()._still) == []


@pytest.mark.parametrize(("call", "code"), ERRORS)
def test_errors(call, code):
    with pytest.raises(ValueError) as error:
        call()
    assert english_in(error.value, data=code) == []
    assert not re.search(r"\{\w", str(error.value))


@pytest.mark.parametrize(("metric", "data", "options"), UNDEFINED)
def test_warnings(metric, data, options):
    with pytest.warns(metrics.UndefinedMetricWarning) as caught:
        metric(*data, **options)
    assert english_in(caught[0].message, data=metric.__name__) == []


def test_the_confusion_matrix():
    small, large = (metrics.confusion_matrix(range(n), range(n)) for n in (2, 51))
    assert english_in(f"{small} {large} {text_of_html(small._repr_html_())}") == []


def test_the_extractor_finds_every_message_of_the_scripts():
    scripts = (ROOT / "course_lib" / "widgets" / "browser").glob("*.js")
    code = "".join(script.read_text("utf-8") for script in scripts)
    written = map(ast.literal_eval, re.findall(r'\b_\(\s*("[^"]*")', code))
    found = extracted(".js")
    assert found and sorted(written) == sorted(found)
