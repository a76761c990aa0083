"""Each row of the manual's table of differences from scikit-learn, on both sides."""

from functools import partial
from math import inf, log, nan

import numpy as np
import pytest
from sklearn import metrics as peer

from course_lib import metrics

pytestmark = pytest.mark.filterwarnings("ignore")
ERROR = ValueError
PEER_NAMES = {
    "accuracy": "accuracy_score",
    "brier": "brier_score_loss",
    "mape": "mean_absolute_percentage_error",
    "mcc": "matthews_corrcoef",
    "mse": "mean_squared_error",
}


def case(name, truth, output, ours, theirs, *, part=None, **options):
    """Both libraries' calls with the result of each. `part` picks one array of a curve."""
    other = getattr(peer, PEER_NAMES.get(name, name), None) or getattr(peer, f"{name}_score")
    renamed = {"pos_label" if key == "positive" else key: value for key, value in options.items()}
    return [
        (partial(getattr(metrics, name), truth, output, **options), part, ours),
        (partial(other, truth, output, **renamed), part, theirs),
    ]


ROWS = {
    "An undefined value, or a mean over an undefined class": [
        case("precision", [0, 1], [0, 0], nan, 0),
        case("precision", [0, 1], [0, 0], nan, 0.25, average="macro"),
        case("mcc", [0, 1], [0, 0], nan, 0),
        case("average_precision", [0, 0], [0.2, 0.7], nan, 0),
    ],
    "`balanced_accuracy`, with a predicted class that is never true": [
        case("balanced_accuracy", [0, 0], [0, 1], nan, 0.5)
    ],
    "`r2` when every true value is the same": [
        case("r2", [1, 1], [1, 1], nan, 1),
        case("r2", [1, 1], [1, 2], nan, 0),
    ],
    "`average=None`": [case("recall", [0, 1, 1], [0, 1, 0], 0.5, [1, 0.5], average=None)],
    "Two labels other than 0 and 1 or −1 and 1, and no `positive=`": [
        case("recall", [1, 2], [1, 1], ERROR, 1),
        case("average_precision", [1, 2], [0.2, 0.7], ERROR, 0.5),
        case("roc_auc", [1, 2], [0.2, 0.7], ERROR, 1),
        case("brier", [1, 2], [0.2, 0.7], ERROR, 0.065),
        case("log_loss", [1, 2], [0, 1], ERROR, 0),
    ],
    "`positive=` with three or more labels": [
        case("recall", [*"ab"], [*"ac"], 1, ERROR, positive="a")
    ],
    "`positive=` that is not the data's only label": [
        case("recall", [*"bb"], [*"bb"], ERROR, 0, positive="a")
    ],
    "`positive=` together with `average=`": [
        case("recall", [0, 1], [0, 0], ERROR, 0.5, positive=1, average="macro")
    ],
    "Labels that differ only in capitals, spaces, final full stops or encoding": [
        case("accuracy", [*"ab"], [*"aA"], ERROR, 0.5)
    ],
    "Empty text as a label": [case("accuracy", ["a", ""], [*"aa"], ERROR, 0.5)],
    "Bytes as labels": [case("accuracy", [b"a", b"b"], [b"a", b"a"], 0.5, (TypeError, ERROR))],
    "Amounts stored as text": [case("mse", ["1", "2"], ["1", "3"], ERROR, 0.5)],
    "Several columns, such as all of `predict_proba`": [
        case("log_loss", [0, 1], np.eye(2), ERROR, 0),
        case("accuracy", np.eye(2), np.eye(2), ERROR, 1),
        case("mse", np.eye(2), np.eye(2), ERROR, 0),
    ],
    "float32 input": [case("mse", np.float32([1e20]), np.float32([0]), 1e40, inf)],
    "`fbeta` with `beta=0`": [case("fbeta", [0, 1], [1, 1], ERROR, 0.5, beta=0)],
    "`mape` with a true value of 0": [case("mape", [0, 1], [1, 1], nan, 2.0**51)],
    "`log_loss` of a certain, wrong answer": [case("log_loss", [0, 1], [1, 0], inf, 52 * log(2))],
    "`log_loss` when only one class occurs": [case("log_loss", [1, 1], [0.5, 0.5], log(2), ERROR)],
    "`confusion_matrix` of 0/1 or −1/1 labels": [
        case("confusion_matrix", [1], [1], [[0, 0], [0, 1]], [[1]]),
        case("confusion_matrix", [-1], [-1], [[1, 0], [0, 0]], [[1]]),
    ],
    "`confusion_matrix(labels=)` that lacks a label of the data": [
        case("confusion_matrix", [0, 1], [0, 1], ERROR, [[1]], labels=[0])
    ],
    "`precision_recall_curve`": [
        case("precision_recall_curve", [0, 1], [0.2, 0.7], [1, 1], [1, 1, 0], part=1)
    ],
    "`precision_recall_curve` with no positives": [
        case("precision_recall_curve", [0, 0], [0.2, 0.7], [nan, nan], [1, 1, 0], part=1)
    ],
    "`roc_curve`": [
        case("roc_curve", [0, 1, 1, 1], range(4), [inf, 3, 2, 1, 0], [inf, 3, 1, 0], part=2)
    ],
}


@pytest.mark.parametrize("row", ROWS)
def test_difference(row):
    for call, part, expected in (side for sides in ROWS[row] for side in sides):
        if isinstance(expected, type | tuple):
            with pytest.raises(expected):
                call()
        else:
            result = np.asarray(call() if part is None else call()[part])
            assert result.shape == np.shape(expected)
            np.testing.assert_allclose(result, expected, rtol=1e-6, atol=1e-12)
