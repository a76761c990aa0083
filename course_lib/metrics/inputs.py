"""The checks that each kind of metric needs, kept here so that the formulas stay short."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.messages import _, say
from course_lib.metrics.columns import Column, bad_input, column, is_text, same_length, shown
from course_lib.metrics.spelling import refuse_two_spellings

Label = str | float | np.generic
Labels = ArrayLike | Sequence[Label]
Numbers = ArrayLike
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]

# In the full data, a positive class that never occurs is a typing slip. In a resample it is chance.
resampling: ContextVar[bool] = ContextVar("resampling", default=False)


def label_pair(y_true: Labels, y_pred: Labels) -> tuple[Column, Column]:
    """Two columns of labels that can be compared row by row."""
    truth, prediction = _labels(y_true, "y_true"), _labels(y_pred, "y_pred")
    same_length(truth, prediction, "y_pred")
    if is_text(truth) != is_text(prediction):
        raise bad_input(
            "y_true has labels such as {true}, but y_pred has labels such as {predicted}. Text "
            "never equals a number, so make both the same kind.",
            true=shown(truth.item(0)),
            predicted=shown(prediction.item(0)),
        )
    if is_text(truth) and not resampling.get():
        refuse_two_spellings({"y_true": truth, "y_pred": prediction})
    return truth, prediction


def positive_masks(columns: Sequence[Column], positive: Label | None) -> list[Mask]:
    """For each column of labels, True where the label is the positive class."""
    if positive is None:
        masks = [_ones_among_zeros(labels) for labels in columns]
        if all(mask is not None for mask in masks):
            return masks  # type: ignore[return-value]
        if not _within(columns, -1, 1):
            classes = classes_in(columns)
            question = say(
                "Which label counts as positive? The labels are {labels}. Say which with "
                "`positive=`, such as {example}.",
                labels=listed(classes),
                example="positive=" + shown(classes[-1]),
            )
            more = say(
                "For a mean over all classes, `precision`, `recall`, `f1` and `fbeta` take "
                "`average=`."
            )
            raise ValueError(f"{question} {more}" if len(classes) > 2 else question)
        positive = 1
    if not isinstance(positive, str | bytes | Real | np.bool_):
        raise bad_input("`positive=` takes one label, a number or text, not {it!r}.", it=positive)
    chosen = column([positive], "positive=")
    label, matches = chosen.item(), [labels == chosen for labels in columns]
    if not (any(mask.any() for mask in matches) or _may_be_absent(label, columns)):
        raise bad_input(
            "{choice} matches no label. Choose one of those in the data: {labels}.",
            choice="positive=" + shown(label),
            labels=listed(classes_in(columns)),
        )
    return matches


def scored(
    y_true: Labels, scores: Numbers, positive: Label | None, name: str = "scores"
) -> tuple[Mask, Floats]:
    """Which cases are positive, and the score of each case."""
    truth, values = _labels(y_true, "y_true"), number_column(scores, name)
    same_length(truth, values, name)
    if is_text(truth) and not resampling.get():
        refuse_two_spellings({"y_true": truth})
    return positive_masks([truth], positive)[0], values


def forecast(y_true: Labels, probabilities: Numbers, positive: Label | None) -> tuple[Mask, Floats]:
    """Which cases are positive, and the probability that each case was given."""
    is_positive, values = scored(y_true, probabilities, positive, "probabilities")
    if values.min() < 0 or values.max() > 1:
        position = int(np.argmax((values < 0) | (values > 1)))
        raise bad_input(
            "A probability lies between 0 and 1, but position {position} (counting from 0) holds "
            "{value}. Use `predict_proba(X)[:, 1]`, or divide percentages by 100.",
            position=position,
            value=values[position],
        )
    return is_positive, values


def number_pair(y_true: Numbers, y_pred: Numbers) -> tuple[Floats, Floats]:
    """Two columns of float64, so that small integer types cannot wrap around."""
    truth, prediction = number_column(y_true, "y_true"), number_column(y_pred, "y_pred")
    same_length(truth, prediction, "y_pred")
    return truth, prediction


def option(name: str, value: Any, kind: object, holds: Callable[[float], bool]) -> float:
    """A numeric option, as a Python float. `kind` names the numbers for which `holds` is true."""
    if not isinstance(value, Real) or isinstance(value, bool) or not holds(float(value)):
        raise bad_input("{name} must be {kind}, not {value!r}.", name=name, kind=kind, value=value)
    return float(value)


def whole_number(name: str, value: Any, *, least: int = 0) -> int:
    """A count, as a Python int, which cannot overflow."""
    kind = _("a whole number, {least} or more", least=least)
    option(name, value, kind, lambda x: x.is_integer() and x >= least)
    return int(value)


def classes_in(columns: Sequence[Column]) -> list[Any]:
    """The distinct labels, sorted, as plain Python values."""
    if is_text(columns[0]):
        return sorted(set().union(*(labels.tolist() for labels in columns)))
    classes = np.unique(np.concatenate([_distinct(labels) for labels in columns]))
    return [int(label) if isinstance(label, float) else label for label in classes.tolist()]


def listed(labels: Sequence[Any], most: int = 8) -> str:
    """The first few labels, for a message."""
    few, more = ", ".join(map(shown, labels[:most])), len(labels) - most
    return say("{labels} and {more:,} more", labels=few, more=more) if more > 0 else few


def _distinct(labels: Column) -> Column:
    if labels.dtype.kind in "biu" and labels.min() >= 0 and labels.max() <= len(labels):
        tally = np.bincount(labels.astype(np.intp, copy=False))  # quicker than sorting
        return np.flatnonzero(tally).astype(labels.dtype)
    return np.unique(labels)


def _labels(values: Labels, name: str) -> Column:
    labels = column(values, name)
    if labels.dtype.kind == "f" and (fractional := labels != np.trunc(labels)).any():
        position = int(np.argmax(fractional))
        way_out = _("The true labels come first, and scores need a threshold to become labels.")
        if name == "y_pred":
            way_out = _("Choose a threshold first, as in `scores >= 0.5`.")
        raise bad_input(
            "{name} holds {value} at position {position} (counting from 0). These look like "
            "scores, not labels. {way_out} For measured amounts, use `mae` or `mse`.",
            name=name,
            value=labels[position],
            position=position,
            way_out=way_out,
        )
    return labels


def number_column(values: Numbers, name: str) -> Floats:
    """One column of float64."""
    numbers = column(values, name)
    if is_text(numbers):
        raise bad_input(
            "{name} must hold numbers, but it holds text, such as {value}. If these are numbers "
            "stored as text, convert them with `pandas.to_numeric`.",
            name=name,
            value=shown(numbers.item(0)),
        )
    return numbers.astype(np.float64, copy=False)


def _ones_among_zeros(labels: Column) -> Mask | None:
    """True at each 1, if every label is 0 or 1. Most calls come this way, so it never sorts."""
    if labels.dtype.kind == "b":
        return labels
    if labels.dtype.kind in "iu":
        return labels.astype(bool) if 0 <= np.bitwise_or.reduce(labels) <= 1 else None
    ones = labels == 1
    return ones if (ones | (labels == 0)).all() else None


def _within(columns: Sequence[Column], one: int, other: int) -> bool:
    return all(((labels == one) | (labels == other)).all() for labels in columns)


def _may_be_absent(label: Any, columns: Sequence[Column]) -> bool:
    usual_pairs = [(0, 1), (-1, 1)]
    return resampling.get() or any(label in two and _within(columns, *two) for two in usual_pairs)
