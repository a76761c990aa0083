"""Each metric equals scikit-learn's, SciPy's or a published value, wherever it is defined."""

import math
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as peer
from sklearn.linear_model import LinearRegression

from course_lib import metrics

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
close = partial(pytest.approx, rel=1e-9, abs=1e-12, nan_ok=True)


def columns(first, second, min_size=1):
    rows = st.lists(st.tuples(first, second), min_size=min_size, max_size=40)
    return rows.map(lambda pairs: tuple(map(np.array, zip(*pairs, strict=True))))


def both_classes(data):
    return len(set(data[0])) == 2


BIT = st.integers(0, 1)
CLASS = st.sampled_from(["ant", "bee", "cat", "개"])
PROBABILITY = st.floats(0.001, 0.999) | st.sampled_from([0.25, 0.5])
SCORE = st.floats(-1e6, 1e6) | st.sampled_from([0.0, -0.0, 1.0, 2.0])
AMOUNT = st.integers(-(10**7), 10**7).map(lambda thousandths: thousandths / 1000)
AVERAGED = [
    (metrics.precision, peer.precision_score),
    (metrics.recall, peer.recall_score),
    (metrics.f1, peer.f1_score),
    (partial(metrics.fbeta, beta=2), partial(peer.fbeta_score, beta=2)),
    (partial(metrics.fbeta, beta=0.3), partial(peer.fbeta_score, beta=0.3)),
]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *AVERAGED,
        (metrics.specificity, partial(peer.recall_score, pos_label=0)),
        (metrics.npv, partial(peer.precision_score, pos_label=0)),
    ],
)
@given(data=columns(BIT, BIT))
def test_two_classes(ours, theirs, data):
    assert ours(*data) == close(theirs(*data, zero_division=np.nan))


@pytest.mark.parametrize(("ours", "theirs"), AVERAGED)
@given(data=columns(CLASS, CLASS))
def test_many_classes(ours, theirs, data):
    classes = np.union1d(*data)
    each = theirs(*data, average=None, zero_division=np.nan)
    assert [ours(*data, positive=label) for label in classes] == close(list(each))
    counted = {"macro": each, "micro": [], "weighted": each[np.isin(classes, data[0])]}
    for average, values in counted.items():
        expected = math.nan if np.isnan(values).any() else theirs(*data, average=average)
        assert ours(*data, average=average) == close(expected)


@given(columns(CLASS, CLASS) | columns(BIT, BIT) | columns(st.integers(-1, 4), st.integers(0, 5)))
def test_metrics_of_any_number_of_classes(data):
    truth, prediction = map(set, data)
    assert metrics.accuracy(*data) == close(peer.accuracy_score(*data))
    balanced = peer.balanced_accuracy_score(*data) if prediction <= truth else math.nan
    assert metrics.balanced_accuracy(*data) == close(balanced)
    mcc = peer.matthews_corrcoef(*data) if min(len(truth), len(prediction)) > 1 else math.nan
    assert metrics.mcc(*data) == close(mcc)
    kappa = peer.cohen_kappa_score(*data) if len(truth | prediction) > 1 else math.nan
    assert metrics.kappa(*data) == close(kappa)


@given(columns(CLASS, CLASS))
def test_confusion_matrix(data):
    matrix = metrics.confusion_matrix(*data)
    assert np.array_equal(matrix, peer.confusion_matrix(*data))
    assert matrix.labels == sorted({*data[0], *data[1]})


@pytest.mark.parametrize("names", [["ant", "bee", "개", "unused"], [0, 1, 2, 3], [7, -1, 2**62, 0]])
@given(data=columns(st.integers(0, 2), st.integers(0, 2)), shuffle=st.permutations(range(4)))
def test_confusion_matrix_in_a_given_order(names, data, shuffle):
    data, order = np.take(names, data), np.take(names, shuffle)
    matrix = metrics.confusion_matrix(*data, labels=order)
    assert np.array_equal(matrix, peer.confusion_matrix(*data, labels=order))
    assert matrix.labels == order.tolist()


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["b"], "Add 'a' to `labels=`"),
        ([0, 1], "Add 'a', 'b' to `labels=`"),
        (["a", "b", "a"], "repeats 'a'"),
        (["a", "b", None], "missing value"),
        ([], "labels is empty"),
        (range(5001), "at most 5,000"),
    ],
)
def test_an_order_names_each_class_once(labels, message):
    with pytest.raises(ValueError, match=message):
        metrics.confusion_matrix(["a", "b"], ["b", "b"], labels=labels)


@given(columns(BIT, BIT))
def test_confusion_counts(data):
    c = metrics.confusion_counts(*data)
    expected = peer.confusion_matrix(*data, labels=[0, 1]).tolist()
    assert [[c.tn, c.fp], [c.fn, c.tp]] == expected
    assert np.asarray(metrics.confusion_matrix(*data)).tolist() == expected


@given(columns(BIT, SCORE, min_size=2).filter(both_classes))
def test_curves_and_their_areas(data):
    precision, recall, thresholds = peer.precision_recall_curve(*data)
    expected = precision[:-1], recall[:-1], thresholds
    np.testing.assert_allclose(metrics.precision_recall_curve(*data), expected)
    expected = peer.roc_curve(*data, drop_intermediate=False)
    np.testing.assert_allclose(metrics.roc_curve(*data), expected)
    assert metrics.average_precision(*data) == close(peer.average_precision_score(*data))
    assert metrics.roc_auc(*data) == close(peer.roc_auc_score(*data))


@given(columns(BIT, PROBABILITY))
def test_probabilities(data):
    assert metrics.log_loss(*data) == close(peer.log_loss(*data, labels=[0, 1]))
    assert metrics.brier(*data) == close(peer.brier_score_loss(*data, pos_label=1))


@given(columns(AMOUNT, AMOUNT), st.floats(0, 1))
def test_regression(data, quantile):
    assert metrics.mse(*data) == close(peer.mean_squared_error(*data))
    assert metrics.rmse(*data) == close(peer.root_mean_squared_error(*data))
    assert metrics.mae(*data) == close(peer.mean_absolute_error(*data))
    assert metrics.r2(*data) == close(peer.r2_score(*data) if np.ptp(data[0]) else math.nan)
    pinball = peer.mean_pinball_loss(*data, alpha=quantile)
    assert metrics.quantile_loss(*data, quantile=quantile) == close(pinball)


@given(columns(AMOUNT.filter(lambda value: abs(value) > 1e-6), AMOUNT))
def test_mape(data):
    assert metrics.mape(*data) == close(peer.mean_absolute_percentage_error(*data))


@given(st.integers(0, 1000), st.integers(1, 5))
def test_adjusted_r2_is_a_ratio_of_unbiased_variances(seed, features):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(20, features)), rng.normal(size=20)
    fitted = LinearRegression().fit(X, y).predict(X)
    expected = 1 - np.var(y - fitted, ddof=features + 1) / np.var(y, ddof=1)
    assert metrics.adjusted_r2(y, fitted, n_features=features) == close(expected)


@given(st.integers(1, 10**7), st.floats(0, 1), st.floats(0.01, 0.999))
def test_wilson(trials, share, confidence):
    successes = round(share * trials)
    expected = stats.binomtest(successes, trials).proportion_ci(confidence, method="wilson")
    assert metrics.wilson_interval(successes, trials, confidence=confidence) == close(expected)


def test_published_values():
    # Newcombe (1998), and Chicco and Jurman (2020).
    assert metrics.wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    truth, prediction = np.repeat([[1, 1, 0], [1, 0, 1]], [90, 1, 9], axis=1)
    assert round(metrics.f1(truth, prediction), 4) == 0.9474
    assert round(metrics.mcc(truth, prediction), 4) == -0.0316


def test_large_counts_do_not_overflow():
    cells = np.array([[1, 1, 0, 0], [1, 0, 1, 0]], dtype=np.int8)
    truth, prediction = np.repeat(cells, [400_000, 100_000, 100_000, 400_000], axis=1)
    assert metrics.mcc(truth, prediction) == close(0.6)
    assert metrics.kappa(truth, prediction) == close(0.6)
    assert metrics.roc_auc(truth, prediction) == close(0.8)
    low, high = metrics.wilson_interval(np.int32(400_000), np.int32(800_000))
    assert (low, high) == pytest.approx((0.4989, 0.5011), abs=5e-5)
