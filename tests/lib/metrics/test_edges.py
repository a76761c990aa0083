"""Small inputs that are easy to get wrong."""

import enum
import itertools
import math
from functools import partial

import numpy as np
import pytest

from course_lib import metrics

pytestmark = pytest.mark.filterwarnings("error")


class Mail(enum.StrEnum):
    HAM = "ham"
    SPAM = "spam"


@pytest.mark.parametrize(
    ("metric", "truth", "output", "expected"),
    [
        (metrics.mse, [[1], [2], [3]], [1, 2, 3], 0),
        (metrics.mae, np.uint8([10, 50]), np.uint8([30, 40]), 15),
        (metrics.mse, np.int64([2**40]), np.int64([0]), 2.0**80),
        (metrics.mse, np.float16([1000]), np.float16([0]), 1e6),
        (metrics.r2, [1, 3, 5], [2, 3, 4], 0.75),
        (metrics.r2, [2, 3, 4], [1, 3, 5], 0),
        (metrics.r2, [1, 2, 3], [11, 12, 13], -149),
        (metrics.r2, np.add(1e9, [1, 3, 5]), np.add(1e9, [2, 3, 4]), 0.75),
        (metrics.r2, [1e-20, 3e-20, 5e-20], [2e-20, 3e-20, 4e-20], 0.75),
        (partial(metrics.precision, positive="spam"), ["ham", "spam"], ["spam", "spam"], 0.5),
        (partial(metrics.precision, positive=Mail.SPAM), list(Mail), ["spam", "spam"], 0.5),
        (metrics.precision, [-1, -1, 1, 1], [1, -1, 1, 1], 2 / 3),
        (metrics.f1, [1, 0, 1], [0, 0, 0], 0),
        (partial(metrics.specificity, positive=1), [0, 0], [0, 0], 1),
        (partial(metrics.recall, average="weighted"), ["a", "a"], ["a", "b"], 0.5),
        (metrics.average_precision, [1, 0, 0], [0.3, 0.3, 0.3], 1 / 3),
        (metrics.log_loss, [1, 0], [0, 0.5], math.inf),
        (metrics.log_loss, [1, 0], [1, 1], math.inf),
        (metrics.log_loss, [1, 0], [1, 0], 0),
    ],
)
def test_value(metric, truth, output, expected):
    assert metric(truth, output) == pytest.approx(expected)


def test_a_tie_counts_half_in_any_order():
    for rows in itertools.permutations(zip([1, 0, 1, 0], [0.8, 0.4, 0.4, 0.1], strict=True)):
        assert metrics.roc_auc(*zip(*rows, strict=True)) == 0.875


@pytest.mark.parametrize(
    ("metric", "truth", "output", "reason"),
    [
        (metrics.precision, [1, 0, 1], [0, 0, 0], "^precision .* nothing was flagged"),
        (metrics.recall, [0, 0], [0, 1], "^recall .* no case is really positive"),
        (metrics.specificity, [1, 1], [0, 1], "no case is really negative"),
        (metrics.npv, [0, 1], [1, 1], "every case was flagged"),
        (metrics.f1, [0, 0], [0, 0], "no case is positive or flagged"),
        (partial(metrics.fbeta, beta=2), [0], [0], "no case is positive or flagged"),
        (metrics.mcc, [0, 1], [1, 1], "only one class"),
        (metrics.kappa, [1, 1], [1, 1], "every case the same label"),
        (partial(metrics.precision, average="macro"), [*"abc"], [*"aaa"], "class 'b', 'c'"),
        (partial(metrics.precision, average="weighted"), [*"ab"], [*"aa"], "class 'b'"),
        (metrics.balanced_accuracy, [*"ab"], [*"ac"], "^balanced_accuracy .* class 'c'"),
        (metrics.roc_auc, [1, 1], [0.2, 0.4], "positives and negatives"),
        (metrics.average_precision, [0, 0], [0.2, 0.4], "no case is really positive"),
        (metrics.r2, [0.1, 0.1, 0.1], [0.1, 0.1, 0.2], "every true value is the same"),
        (metrics.mape, [4, 0], [4, 0], "a true value is 0"),
        (metrics.r2, [5], [5], "every true value is the same"),
        (partial(metrics.adjusted_r2, n_features=2), [1, 2, 3], [1, 2, 4], "at least 4 cases"),
    ],
)
def test_undefined_is_nan_with_one_warning_at_the_callers_line(metric, truth, output, reason):
    with pytest.warns(metrics.UndefinedMetricWarning, match=reason) as caught:
        assert math.isnan(metric(truth, output))
    assert [warning.filename for warning in caught] == [__file__]


def test_a_curve_keeps_its_defined_half():
    with pytest.warns(metrics.UndefinedMetricWarning, match="no case is really positive"):
        fpr, tpr, _ = metrics.roc_curve([0, 0], [0.2, 0.4])
    assert fpr.tolist() == [0, 0.5, 1]
    assert np.isnan(tpr).all()


@pytest.mark.parametrize(
    ("metric", "truth", "output", "message"),
    [
        (metrics.recall, [0, 1, 1], [0.2, 0.9, 0.4], "look like scores.*threshold"),
        (metrics.accuracy, [0, 1, 1], [0, 1, -2.5], "position 2.*look like scores"),
        (metrics.roc_auc, [0.2, 0.9], [0, 1], "true labels come first"),
        (metrics.accuracy, ["0", "1"], [0, 1], "Text never equals a number"),
        (metrics.mae, ["1.5"], [1.5], "to_numeric"),
        (metrics.f1, [0, 1, 2], [0, 1, 1], "average="),
        (metrics.f1, [0, 1], [-1, 1], "positive="),
        (partial(metrics.f1, positive="Spam"), ["spam"], ["ham"], "'ham', 'spam'"),
        (partial(metrics.f1, positive=[1]), [0, 1], [0, 1], "one label"),
        (partial(metrics.f1, average="binary"), [0, 1], [0, 1], "'macro', 'micro' or 'weighted'"),
        (partial(metrics.f1, average="macro", positive=1), [0, 1], [0, 1], "not both"),
        (partial(metrics.fbeta, beta=0), [1], [1], "beta must be"),
        (partial(metrics.fbeta, beta=math.inf), [1], [1], "beta must be"),
        (partial(metrics.quantile_loss, quantile=90), [1], [1], "between 0 and 1"),
        (partial(metrics.adjusted_r2, n_features=1.5), [1], [1], "whole number"),
        (metrics.brier, [0, 1], [0.2, 80], "position 1.*percentages"),
        (metrics.log_loss, [0, 1], [-0.2, 0.8], "position 0"),
        (metrics.confusion_matrix, range(6000), range(6000), "6,000 different labels"),
    ],
)
def test_error(metric, truth, output, message):
    with pytest.raises(ValueError, match=message):
        metric(truth, output)


@pytest.mark.parametrize(
    ("label", "labels", "counts"),
    [
        (1, [0, 1], [[0, 0], [0, 2]]),
        (0.0, [0, 1], [[2, 0], [0, 0]]),
        (True, [False, True], [[0, 0], [0, 2]]),
        (-1, [-1, 1], [[2, 0], [0, 0]]),
        ("cat", ["cat"], [[2]]),
    ],
)
def test_matrix_of_one_class(label, labels, counts):
    matrix = metrics.confusion_matrix([label] * 2, [label] * 2)
    assert (repr(matrix.labels), np.asarray(matrix).tolist()) == (repr(labels), counts)


def test_matrix_names_its_axes_and_lines_up_korean():
    assert repr(metrics.confusion_matrix(["ham", "스팸", "스팸"], ["ham", "ham", "스팸"])) == (
        "       Prediction\nTruth  ham  스팸\n  ham    1     0\n 스팸    1     1"
    )


def test_matrix_keeps_labels_as_text():
    html = metrics.confusion_matrix(["<b>", "$1 to $2"], ["<b>", "<b>"])._repr_html_()
    assert all(text in html for text in ("Truth", "Prediction", "&lt;b&gt;"))
    assert not any(text in html for text in ("<b>", "$1 to $"))


def test_counts_go_by_name_only():
    counts = metrics.confusion_counts([0, 1, 1, 1, 1, 1, 1, 0, 1, 0], [0, *[1] * 7, 0, 1])
    assert repr(counts) == "Counts(tp=6, fp=2, fn=1, tn=1)"
    with pytest.raises(TypeError):
        _, _, _, _ = counts
