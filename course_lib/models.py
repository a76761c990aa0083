"""Fit scikit-learn's models on tables, so that each prediction keeps its row number."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GroupKFold, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_lib.messages import say

__all__ = ["cross_predict", "fit_and_predict", "folds", "prepared"]


def prepared(model: Any) -> Any:
    """A pipeline that fills gaps, scales numbers and turns words into 0s and 1s, then the model.

    It leaves out dates.
    """
    for_numbers = make_pipeline(SimpleImputer(), StandardScaler())
    for_words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (for_numbers, make_column_selector(dtype_include="number")),
        (for_words, make_column_selector(dtype_exclude=["number", "datetime", "datetimetz"])),
    )
    return make_pipeline(columns, model)


def fit_and_predict(
    model: Any, fit_rows: pd.DataFrame, new_rows: pd.DataFrame, features: list[str], target: str
) -> "pd.Series[float]":
    """Fit a copy of the model, and predict other rows. A classifier gives the probability of 1."""
    if target in features:
        raise ValueError(say("This is a leak: the target is among the features."))
    if is_classifier(model) and set(fit_rows[target]) != {0, 1}:
        raise ValueError(
            say(
                "`{name}` must hold both 0s and 1s in the rows to fit on, and nothing else.",
                name=target,
            )
        )
    fitted = clone(model).fit(fit_rows[features], fit_rows[target])
    inputs = new_rows[features]
    values = fitted.predict_proba(inputs)[:, 1] if is_classifier(model) else fitted.predict(inputs)
    return pd.Series(values, index=new_rows.index, dtype=float)


def folds(
    rows: pd.DataFrame, splitter: Any, target: str, by: str | None = None
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """For each fold, the rows to fit on and the rows to predict.

    Rows with the same value in the column `by` stay together. `TimeSeriesSplit` takes these values
    from the lowest to the highest. Without `by`, it takes the rows in their order.
    """
    if not rows.index.is_unique:
        raise ValueError(say("Some rows share a row number. Use `reset_index(drop=True)` first."))
    if by is None and isinstance(splitter, GroupKFold):
        raise ValueError(say("`GroupKFold` needs `by`: the column that names each row's group."))
    if by is None:
        for fit, new in splitter.split(rows, rows[target]):
            yield rows.iloc[fit], rows.iloc[new]
        return
    if rows[by].isna().any():
        raise ValueError(say("`{name}` has missing values, so some rows have no fold.", name=by))
    if isinstance(splitter, TimeSeriesSplit) and rows[by].dtype.kind not in "Miuf":
        raise ValueError(
            say("`{name}` holds text, which has no order in time. Use `pd.to_datetime`.", name=by)
        )
    codes, values = pd.factorize(rows[by], sort=True)
    if isinstance(splitter, GroupKFold):
        for fit, new in splitter.split(rows, groups=codes):
            yield rows.iloc[fit], rows.iloc[new]
    else:
        for fit, new in splitter.split(np.arange(len(values))):
            yield rows[np.isin(codes, fit)], rows[np.isin(codes, new)]


def cross_predict(
    model: Any,
    rows: pd.DataFrame,
    splitter: Any,
    features: list[str],
    target: str,
    by: str | None = None,
) -> "pd.Series[float]":
    """Held-out predictions: each comes from a copy of the model that was fitted on other rows."""
    parts = folds(rows, splitter, target, by)
    return pd.concat([fit_and_predict(model, fit, new, features, target) for fit, new in parts])
