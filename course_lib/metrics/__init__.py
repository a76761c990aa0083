"""The course's metrics. Truth comes first. Read any formula with, say, `metrics.f1??`."""

from course_lib.metrics.classification import (
    accuracy,
    balanced_accuracy,
    f1,
    fbeta,
    kappa,
    mcc,
    npv,
    precision,
    recall,
    specificity,
)
from course_lib.metrics.counting import Counts, confusion_counts
from course_lib.metrics.matrix import ConfusionMatrix, confusion_matrix
from course_lib.metrics.regression import adjusted_r2, mae, mape, mse, quantile_loss, r2, rmse
from course_lib.metrics.scores import (
    average_precision,
    brier,
    log_loss,
    precision_recall_curve,
    roc_auc,
    roc_curve,
)
from course_lib.metrics.uncertainty import Interval, bootstrap_interval, wilson_interval
from course_lib.metrics.undefined import UndefinedMetricWarning

__all__ = [
    "ConfusionMatrix",
    "Counts",
    "Interval",
    "UndefinedMetricWarning",
    "accuracy",
    "adjusted_r2",
    "average_precision",
    "balanced_accuracy",
    "bootstrap_interval",
    "brier",
    "confusion_counts",
    "confusion_matrix",
    "f1",
    "fbeta",
    "kappa",
    "log_loss",
    "mae",
    "mape",
    "mcc",
    "mse",
    "npv",
    "precision",
    "precision_recall_curve",
    "quantile_loss",
    "r2",
    "recall",
    "rmse",
    "roc_auc",
    "roc_curve",
    "specificity",
    "wilson_interval",
]
