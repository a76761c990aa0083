"""Each kind of entry, on invented exercises."""

import numpy as np
import pytest

from course_lib import metrics
from course_lib.exercises import check
from course_tools.tutor.kinds import (
    ANY_METRIC,
    CountMetric,
    Function,
    ProofStep,
    RegressionMetric,
    Slip,
    Value,
)
from course_tools.tutor.running.calls import quietly
from harness.corpus import define

COUNTS = "TP, FP, FN, TN = four(t, p); P, R = TP / (TP + FP), TP / (TP + FN)"
FBETA = CountMetric(
    "x",
    hints=(),
    name="F-beta",
    extras={"beta": [0.5, 2.0, 3.0]},
    formula="(1 + beta ** 2) * P * R / (beta ** 2 * P + R)",
)
MCC = CountMetric(
    "x",
    hints=(),
    name="MCC",
    formula="(TP * TN - FP * FN) / sqrt((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN))",
)
COST = CountMetric(
    "x",
    hints=(),
    name="the cost",
    formula="c_fp * FP + c_fn * FN",
    extras={"c_fp": [1, 3], "c_fn": [2, 10]},
)
ADJUSTED = RegressionMetric(
    "x",
    hints=(),
    name="adjusted R²",
    extras={"k": [1, 2, 3]},
    only_if="n > k + 1",
    formula="1 - (1 - R2) * (n - 1) / (n - k - 1)",
    may_call=["r2"],
)
QUANTILE = RegressionMetric(
    "x",
    hints=(),
    name="the loss",
    extras={"q": [0.1, 0.75]},
    formula="mean(max(q * e, (q - 1) * e))",
)
RMSE = RegressionMetric("x", hints=(), name="RMSE", formula="sqrt(mean((y_true - y_pred) ** 2))")
FLAG = Function(
    "x",
    hints=(),
    name="the predictions",
    reference=lambda s, cut: s >= cut,
    inputs=lambda rng, size: (rng.integers(0, 6, size) / 5, rng.integers(1, 5) / 5),
)
STEP = ProofStep(
    "x",
    hints=(),
    reference=lambda z: z / (2 - z),
    ranges={"z": (0.1, 1.0)},
    slips=[Slip("plus", "A sign.", lambda z: z / (2 + z))],
)
MARGINS = "(TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)"


def verdict(entry, answer):
    with quietly():
        feedback = entry.judge(answer, 3)
    return "right" if feedback.passed else feedback.mistake


@pytest.mark.parametrize(
    ("entry", "result", "cause"),
    [
        (FBETA, "(1 + beta**2) * TP / ((1 + beta**2) * TP + beta**2 * FN + FP)", "right"),
        (FBETA, "(1 + beta) * P * R / (beta**2 * P + R)", "missing_piece"),
        (FBETA, "(1 + beta) * P * R / (beta * P + R)", "changed_argument"),
        (FBETA, "(1 + beta**2) * P * R / (P + beta**2 * R)", "swapped_arguments"),
        (FBETA, "2 * P * R / (P + R)", "f1"),
        (FBETA, "(1 + beta ^ 2) * P * R", "caret"),
        (MCC, "np.corrcoef(t, p)[0, 1]", "right"),
        (MCC, f"(TP * TN - FP * FN) / ({MARGINS})", "missing_piece"),
        (MCC, f"(TP * TN + FP * FN) / np.sqrt({MARGINS})", "wrong_operation"),
        (COST, "c_fn * FN + c_fp * FP", "right"),
        (COST, "c_fn * FP + c_fp * FN", "swapped_arguments"),
        (COST, "(c_fp * FP + c_fn * FN) / len(t)", "divided_by_n"),
        (ADJUSTED, "1 - (1 - metrics.r2(t, p)) * (len(t) - 1) / (len(t) - k - 1)", "right"),
        (ADJUSTED, "1 - (1 - metrics.r2(t, p)) * (len(t) - 1) / (len(t) - k)", "missing_piece"),
        (ADJUSTED, "metrics.r2(t, p)", "r2"),
        (ADJUSTED, "metrics.adjusted_r2(t, p, n_features=k)", "calls_library"),
        (QUANTILE, "np.where(t > p, q * (t - p), (1 - q) * (p - t)).mean()", "right"),
        (QUANTILE, "np.where(t < p, q * (p - t), (1 - q) * (t - p)).mean()", "swapped_arguments"),
        (RMSE, "np.mean((t - p) ** 2)", "mse"),
        (RMSE, "np.linalg.norm(t - p)", "sum_not_mean"),
        (RMSE, "np.linalg.norm(t - p) / len(t)", "root_before_mean"),
        (FLAG, "[int(score >= cut) for score in s]", "right"),
        (FLAG, "s > cut", "ties"),
        (FLAG, "s >= 0.5", "ignores_argument"),
        (FLAG, "s <= cut", "wrong_operation"),
        (STEP, "1 / (2 / z - 1)", "right"),
        (STEP, "z / (2 + z)", "plus"),
        (STEP, "z / 2 - z", "missing_brackets"),
        (STEP, "(2 - z) / z", "upside_down"),
        (STEP, "...", "not_attempted"),
    ],
)
def test_functions(entry, result, cause):
    names = ", ".join(entry.argument_names()).replace("y_true, y_pred", "t, p")
    setup = COUNTS if isinstance(entry, CountMetric) else "pass"
    assert (
        verdict(entry, define(f"def answer({names}):\n    {setup}\n    return {result}\n")) == cause
    )


def test_an_exercise_can_allow_every_metric():
    entry = CountMetric("x", hints=(), name="recall", formula="R", may_call=ANY_METRIC)
    assert verdict(entry, metrics.recall) == "right"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (4 / 7, "right"),
        (0.57, "right"),
        (np.float32(0.571), "right"),
        (0.6, "rounded"),
        (57.1, "percent"),
        (0.8, "precision"),
        ("0.57", "wrong_form"),
        (0.58, None),
        (float("nan"), None),
    ],
)
def test_a_value_is_judged_and_not_given_away(answer, cause):
    entry = Value("x", hints=(), answer=4 / 7, decimals=2, slips=[Slip("precision", "No.", 0.8)])
    assert verdict(entry, answer) == cause
    assert cause in ("right", "wrong_form") or "0.57" not in str(entry.judge(answer, None))


@pytest.mark.parametrize(
    ("right", "answers", "cause"),
    [
        (11 / 41, [0.27, 0.268, 0.2683, 0.2682, 0.26829, 26.8 / 100, 11 / (41 + 1e-7)], "right"),
        (11 / 41, [np.float32(0.268), np.float32(11 / 41), np.float32(0.27)], "right"),
        (11 / 41, [0.273, 0.269, 0.267, 0.265, 0.2684, 0.2701, 3 / 11], "imprecise"),
        (-11 / 41, [-0.27, -0.268, -0.2682], "right"),
        (0.625, [0.62, 0.63, 0.625], "right"),
        (0.3125, [0.312, 0.313], "right"),
        (3.0, [3.004, 2.999], "imprecise"),
        ((0.5, 2 / 3), [(0.5, 0.67), (0.5, 0.666), (0.5, 0.667)], "right"),
        ((0.5, 2 / 3), [(0.502, 0.67), (0.5, 0.669)], "imprecise"),
        ((0.5, 2 / 3), [(50, 66.7)], "percent"),
    ],
)
def test_a_value_must_be_right_at_its_own_precision(right, answers, cause):
    entry = Value("x", hints=(), answer=right, decimals=2)
    assert [verdict(entry, answer) for answer in answers] == [cause] * len(answers)


def test_a_rounded_step_keeps_its_points_and_is_pointed_out():
    feedback = check("p06_by_hand", 2 * 0.75 * 0.43 / (0.75 + 0.43))
    assert feedback.passed and "last decimals are not right" in str(feedback)
    assert "last decimals" not in str(check("p06_by_hand", 0.545))
    assert not check("kappa_by_hand", 0.312).passed


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("share", (0, 75)),
        ("share", (1 - 0, 25)),
        ("other_thresholds", (1, 0, 43, 0, 7, 1)),
        ("other_thresholds", (1, (0, 43), 0.7, 1)),
        ("cheapest_threshold", (0, 3)),
        ("p04_good_test", (0.01, (0, 99), 0.99)),
        ("p04_good_test", (0, 1, 0, 99, 0, 99)),
        ("p10_calibrated_but_worse", ([1, 0], [0, 5, 0, 5], [0.8, 0.2])),
    ],
)
def test_a_decimal_comma_in_a_cell_is_named(name, answer):
    feedback = check(name, answer)
    assert feedback.mistake == "wrong_form" and "`1.5` and not `1,5`" in str(feedback)


@pytest.mark.parametrize(
    ("same_forecast", "rainy", "days"),
    [((1 - 0.7, 0.3), 3, 10), ((1 - 2 / 3, 1 / 3), 1, 3), ((1 - 0.95, 0.05), 1, 20)],
)
def test_one_forecast_calculated_in_two_ways_is_one(same_forecast, rainy, days):
    rain = [1] * rainy + [0] * (days - rainy)
    forecasts = [same_forecast[0]] * rainy + [same_forecast[1]] * (days - rainy)
    sharp = [0.99 if wet else 0.1 for wet in rain]
    name = "p10_calibrated_but_worse"
    assert check(name, (rain, forecasts, sharp)).passed
    assert check(name, (rain, rain, forecasts)).mistake == "both_calibrated"


def test_tuples_sets_and_choices():
    tally = Value("x", hints=(), answer=(6, 2), parts=["tp", "fp"])
    assert verdict(tally, np.array([6, 2])) == "right"
    assert verdict(tally, (6, 2, 1)) == verdict(tally, 6) == "wrong_form"
    assert "Look again at `fp`." in str(tally.judge((6, 3), None))
    both = Value("x", hints=(), answer={"a", "b"})
    assert [verdict(both, each) for each in (["B", "a"], "a", {"a", "b", "c"})] == [
        "right",
        None,
        None,
    ]
    assert check("p01_which_model", " b ").passed
    assert check("p01_which_model", "D").mistake == "wrong_form"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (([0, 0, 0, 1], [0, 0, 0, 0], [1, 1, 1, 1]), None),
        ((np.arange(50) < 2, np.arange(50) == 9, np.arange(50) < 20), None),
        (([0, 1], [0, 0], [1, 1]), "not_more_accurate"),
        (([0, 1], [0, 0], [1]), "unequal_lengths"),
        (([0, 2], [0, 0], [1, 1]), "wrong_form"),
        (([], [], []), "wrong_form"),
        (([0, 1], ..., ...), "partly_blank"),
        ((..., ..., ...), "not_attempted"),
    ],
)
def test_a_property_accepts_any_right_example(answer, cause):
    feedback = check("p01_accurate_but_useless", answer)
    assert (feedback.passed, feedback.mistake) == (cause is None, cause)
