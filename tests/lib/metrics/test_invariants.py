"""One set of promises, kept by every metric."""

import dataclasses
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import metrics

pytestmark = pytest.mark.filterwarnings("error")

ONE_CLASS = ["confusion_counts", "precision", "recall", "specificity", "npv", "f1", "fbeta"]
ALL_CLASSES = ["accuracy", "balanced_accuracy", "mcc", "kappa", "confusion_matrix"]
SCORES = ["precision_recall_curve", "roc_curve", "average_precision", "roc_auc"]
PROBABILITIES = ["log_loss", "brier"]
AMOUNTS = ["mse", "rmse", "mae", "mape", "r2", "adjusted_r2", "quantile_loss"]
EVERY = ONE_CLASS + ALL_CLASSES + SCORES + PROBABILITIES + AMOUNTS
NOT_ONE_NUMBER = {"confusion_counts", "confusion_matrix", "precision_recall_curve", "roc_curve"}
OPTIONS = {
    "fbeta": {"beta": 2},
    "adjusted_r2": {"n_features": 1},
    "quantile_loss": {"quantile": 0.9},
}
every_metric = pytest.mark.parametrize("name", EVERY)


def example(name):
    truth = [0, 1, 1, 1, 0, 1, 0, 1]
    if name in AMOUNTS:
        return [10, 50, 120, 7, 1, 99, 3, 64], [30, 40, 2, 7, 127, 80, 5, 60]
    if name in SCORES + PROBABILITIES:
        return truth, [0.125, 0.75, 0.5, 0.875, 0.5, 0.25, 0.625, 0.75]
    return truth, [0, 1, 0, 1, 1, 1, 0, 0]


def call(name, *data, **options):
    return getattr(metrics, name)(*data, **OPTIONS.get(name, {}), **options)


def assert_same(name, *data, **options):
    def numbers(result):
        return dataclasses.astuple(result) if isinstance(result, metrics.Counts) else result

    actual, expected = call(name, *data, **options), call(name, *example(name))
    np.testing.assert_allclose(numbers(actual), numbers(expected), rtol=1e-12)


def test_no_metric_escapes_these_tests():
    functions = {name for name in metrics.__all__ if name.islower()}
    assert functions == {*EVERY, "wilson_interval", "bootstrap_interval"}


@every_metric
@given(order=st.permutations(range(8)))
def test_row_order_does_not_matter(name, order):
    assert_same(name, *(np.take(values, order) for values in example(name)))


@every_metric
@pytest.mark.parametrize(
    "container",
    [
        tuple,
        pd.Series,
        pd.Categorical,
        pd.array,
        pd.DataFrame,
        np.ma.array,
        lambda values: pd.Series(values, index=range(8, 0, -1)),
        lambda values: [[value] for value in values],
        lambda values: np.repeat(values, 2)[::2],
        lambda values: list(map(Fraction, values)),
        lambda values: list(map(Decimal, values)),
    ],
)
def test_container_does_not_matter(name, container):
    truth, output = example(name)
    assert_same(name, container(truth), pd.Series(output))
    assert_same(name, truth, container(output))


@every_metric
@pytest.mark.parametrize("dtype", [bool, "i1", "u1", ">i4", "u8", "f2", "f4", "g", object])
def test_dtype_does_not_matter(name, dtype):
    def cast(values):
        converted = np.array(values).astype(dtype)
        return converted if converted.tolist() == values else values

    assert_same(name, *map(cast, example(name)))


@pytest.mark.parametrize("name", ONE_CLASS + ALL_CLASSES[:-1] + SCORES + PROBABILITIES)
@pytest.mark.parametrize(
    "names",
    [
        np.array(["ham", "spam"]),
        np.array(["정상", "스팸"], dtype=object),
        np.array(["no", "yes"], dtype=np.dtypes.StringDType()),
        np.array([b"b", b"a"]),
        np.array([1, 0]),
        np.array([4.0, 2.0]),
        np.array([2**62, 2**62 + 1]),
    ],
)
def test_label_names_do_not_matter(name, names):
    truth, output = example(name)
    output = output if name in SCORES + PROBABILITIES else names[output]
    assert_same(name, names[truth], output, **{} if name in ALL_CLASSES else {"positive": names[1]})


@every_metric
def test_inputs_are_left_alone(name):
    data = [np.array(values, dtype=float) for values in example(name)]
    for values in data:
        values.flags.writeable = False
    assert_same(name, *data)


@pytest.mark.parametrize("name", sorted(set(EVERY) - NOT_ONE_NUMBER))
def test_results_are_python_floats(name):
    assert type(call(name, *example(name))) is float


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda v: [], "is empty"),
        (lambda v: v[:-1], "differ in length"),
        (lambda v: v[:1], "differ in length"),
        (lambda v: [*v[:2], np.nan, *v[3:]], "missing value.* position 2"),
        (lambda v: [*v[:2], None, *v[3:]], "missing value.* position 2"),
        (lambda v: pd.array([*v[:2], None, *v[3:]]), "missing value.* position 2"),
        (lambda v: np.ma.array(v, mask=np.arange(8) == 2), "missing value.* position 2"),
        (lambda v: ["a", "b", np.nan, *"ababa"], "missing value.* position 2"),
        (lambda v: ["a", "b", "", *"ababa"], "missing value.* position 2"),
        (lambda v: pd.Series(["a", "b", None, *"ababa"], dtype="string"), "missing.* position 2"),
        (lambda v: [*v[:2], -np.inf, *v[3:]], "infinite at position 2"),
        (lambda v: [*v[:2], 10**400, *v[3:]], "infinite at position 2"),
        (lambda v: [*v[:2], "1", *v[3:]], "mixes text and numbers: '1' at position 2"),
        (lambda v: [*v[:2], {}, *v[3:]], "type dict at position 2"),
        (lambda v: [*v[:2], [0, 1], *v[3:]], "unequal length"),
        (lambda v: np.column_stack([v, v]), r"shape \(8, 2\)"),
        (lambda v: np.array(v) * 1j, "complex"),
        (lambda v: np.arange(8).astype("datetime64[D]"), "datetime"),
        (lambda v: 1, "one value per case"),
        (lambda v: "01110101", "one value per case"),
        (lambda v: ..., "Fill in the answer"),
        (set, "one value per case"),
        (iter, "one value per case"),
    ],
)
def test_every_metric_names_bad_input(spoil, message):
    def complaint(name, side):
        data = list(example(name))
        data[side] = spoil(data[side])
        try:
            call(name, *data)
        except ValueError as error:
            return str(error)
        return ""

    said = {place: complaint(*place) for place in product(EVERY, [0, 1])}
    assert {place: text for place, text in said.items() if not re.search(message, text)} == {}


@pytest.mark.parametrize("name", ONE_CLASS + SCORES + PROBABILITIES)
@pytest.mark.parametrize("positive", [2, "1", "spam", 0.5])
def test_positive_must_match_a_label(name, positive):
    with pytest.raises(ValueError, match="matches no label.*0, 1"):
        call(name, *example(name), positive=positive)


@pytest.mark.parametrize("name", ONE_CLASS + SCORES + PROBABILITIES)
@pytest.mark.parametrize("names", [["ham", "spam"], [1, 2], [0, 2], [0, -1], [0, 256]])
def test_positive_is_never_guessed(name, names):
    truth, output = example(name)
    output = np.take(names, output) if name in ONE_CLASS else output
    with pytest.raises(ValueError, match="positive="):
        call(name, np.take(names, truth), output)


def test_metrics_load_no_heavy_library():
    code = "from course_lib import metrics; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "course_lib.metrics" in loaded
    assert not {"matplotlib", "pandas", "sklearn", "scipy", "IPython"} & set(loaded)
