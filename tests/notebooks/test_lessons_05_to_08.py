"""Invented answers to lessons 05 to 08 and their problem sets, model-labelled with their causes."""

import textwrap
from collections import Counter

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from course_lib import datasets, metrics
from course_lib.exercises import Quiz, check
from course_tools.tutor.exercises import registry
from harness.corpus import define
from tests.pseudo_language import english_in, text_of_html

RIGHT = "right"
VALUES = [
    ("other_thresholds", [1, 0.43, 0.7, 1], RIGHT),
    ("other_thresholds", (3 / 3, 2 / 7, 6 / 9, 6 / 7), "tie_not_flagged"),
    ("other_thresholds", (0.43, 1, 1, 0.7), "swaps_precision_and_recall"),
    *(("cheapest_threshold", each, RIGHT) for each in (0.11, 0.15, np.float64(0.2))),
    ("cheapest_threshold", 0.1, "tie_not_flagged"),
    ("cheapest_threshold", 0, "needless_false_alarms"),
    ("cheapest_threshold", 0.21, "misses_cost_more"),
    ("cheapest_threshold", 3, "not_a_threshold"),
    ("p05_by_hand", (0.5 + 0.67 + 0.6) / 3, RIGHT),
    ("p05_by_hand", metrics.average_precision([1, 0, 0, 1, 0, 1], [6, 1, 9, 3, 4, 8]), RIGHT),
    ("p05_by_hand", 0.46, "every_threshold"),
    ("p05_pay_least", [0.3, 2 * (40 / 0.4 - 40) + 10 * (50 - 40)], RIGHT),
    ("p05_pay_least", (0.5, 240), "not_cheapest"),
    ("p05_higher_ap", ([1, 0, 0, 1], [4, 3, 2, 1], [3, 4, 1, 2]), RIGHT),
    ("p05_higher_ap", ([1, 0], [1, 0], [0, 1]), "not_more_false_alarms"),
    ("p05_higher_ap", ([1, 0], [0, 1], [1, 0]), "ap_not_higher"),
    ("p05_higher_ap", ([0, 0], [0, 1], [1, 0]), "one_class"),
    ("p05_what_to_report", 45, "chooses_on_test"),
    ("f1_by_hand", 2 / (1 / 0.9 + 1 / 0.3), RIGHT),
    ("f1_by_hand", 2 * 0.9 * 0.3 / 0.9 + 0.3, "missing_brackets"),
    ("f1_to_demand", 3 / 4, RIGHT),
    ("f1_to_demand", 0.43, "floor_forwards"),
    ("p06_by_hand", 0.55, RIGHT),
    ("p06_by_hand", 0.59, "arithmetic_mean"),
    ("p06_more_mistakes", ([1] * 4 + [0] * 4, [1] * 8, [1] + [0] * 7), RIGHT),
    ("p06_more_mistakes", ([1, 0, 0], [1, 1, 1], [0, 0, 0]), "no_true_positive"),
    ("p06_more_mistakes", ([1, 1, 0, 0], [1, 1, 1, 1], [1, 0, 0, 0]), "f1_not_higher"),
    ("p06_more_mistakes", ([1, 1, 0], [1, 1, 1], [1, 0, 0]), "not_more_mistakes"),
    ("p06_impossible_claims", ("d", "b"), RIGHT),
    ("p06_impossible_claims", ["B"], "only_the_floor"),
    ("p06_impossible_claims", ["A", "B", "D"], "f1_as_floor"),
    ("two_apps", np.array([2, 4, 1.2, 7.2]), RIGHT),
    ("two_apps", (2, 2**2, 1.2, 1.2**2), "squares_the_mean"),
    ("p07_by_hand", metrics.rmse([20, 15, 18, 22], [19, 16, 15, 27]), RIGHT),
    ("p07_two_towns", round(metrics.rmse([0] * 40, [2] * 30 + [6] * 10), 2), RIGHT),
    ("p07_two_towns", (30 * 2 + 10 * 6) / 40, "weights_the_roots"),
    ("p07_opposite", ([0, 0], [0.1, -3], [2, 2]), RIGHT),
    # The two apps of the lesson.
    ("p07_opposite", ([0] * 5, [0, 0, 0, 0, 6], [2, -2, 2, -2, 2]), "exactly_right"),
    ("p07_opposite", ([0, 0], [0.1, 0.7], [0.4, 0.4]), "mae_not_lower"),
    ("p07_opposite", ([0, 0], [1, 1], [2, 2]), "mse_not_lower"),
    ("p07_smallest_fine", ["b", 1600.0], RIGHT),
    ("p07_smallest_fine", ("A", 2 * 2**2 * 50), "uses_mae"),
    ("r2_by_hand", round(metrics.r2([1, 4, 10], [3, 3, 7]), 2), RIGHT),
    ("r2_by_hand", metrics.r2([3, 3, 7], [1, 4, 10]), "sst_of_predictions"),
    ("r2_minus_one", (2, 0, 6), RIGHT),
    ("r2_minus_one", np.array([2, 4, 6]) + 2.31, RIGHT),
    ("r2_minus_one", [6, 4, 2], "correlation_minus_one"),
    ("r2_minus_one", [4, 4, 4], "ties_the_mean"),
    ("r2_minus_one", [4, 6, 8], "errors_too_small"),
    ("r2_minus_one", [-2, -4, -6], "errors_too_large"),
    ("r2_minus_one", [2, 8], "wrong_length"),
    ("p08_by_hand", metrics.r2([4, 6, 8, 10], [5] * 4), RIGHT),
    ("p08_by_hand", 0, "constant_is_zero"),
    ("p08_second_model", 1 - 0.3 * 1.5, RIGHT),
    ("p08_second_model", 0.47, "scales_r2"),
    ("p08_smaller_errors", ([0, 100], [5, 95], [1, 2], [2, 1]), RIGHT),
    ("p08_smaller_errors", ([0, 100], [5, 95], [1, 1], [2, 1]), "constant_truth"),
    ("p08_smaller_errors", ([0, 100], [50, 95], [1, 2], [2, 1]), "r2_too_low"),
    ("p08_smaller_errors", ([0, 100], [5, 95], [1, 3], [2, 2]), "r2_not_negative"),
    ("p08_smaller_errors", ([0, 100], [0, 100], [1, 2], [2, 1]), "rmse_not_lower"),
    ("u05_long_jobs", (0.25, 0.8, 0.06), RIGHT),
    ("u05_long_jobs", (0.25, 0.8, 0.5), "baseline_of_auc"),
    ("u06_long_jobs", (0.34, 0.11, 0.2), RIGHT),
    ("u06_long_jobs", (0.34, 0.06, 0.2), "baseline_precision"),
    ("u08_train_riders", (-0.17, 0.8), RIGHT),
    ("u08_train_riders", (1.17, 0.2), "complement"),
]

PAIRS = "pairs = [(a, b) for a in s[y == 1] for b in s[y == 0]]\n"
CURVE = """
curve = [(y[s >= t].mean(), y[s >= t].sum() / y.sum()) for t in sorted(s, reverse=True)]
"""
WALK = """
left, alarms = y.sum(), 0
for case in np.argsort(-s, kind="stable"):
    if y[case] == 1:
        left -= 1
    elif left > 0:
        alarms += 1
return alarms
"""
COUNTS = "tp, fp, fn, tn = four(y, p)\n"
CLASS_TP = "tp = np.sum((y == c) & (p == c))\n"
FUNCTIONS = {
    ("at_threshold", "y, s, t"): [
        ("return [metrics.precision(y, s >= t), metrics.recall(y, s >= t)]", RIGHT),
        ("return y[s >= t].mean(), (s[y == 1] >= t).mean()", RIGHT),
        ("return y[s > t].mean(), (s[y == 1] > t).mean()", "tie_not_flagged"),
        ("return metrics.precision(y, s > t), metrics.recall(y, s > t)", "tie_not_flagged"),
        ("return (s[y == 1] >= t).mean(), y[s >= t].mean()", "swaps_precision_and_recall"),
        ("return y[s >= 0.5].mean(), (s[y == 1] >= 0.5).mean()", "fixed_threshold"),
        ("return y[s <= t].mean(), (s[y == 1] <= t).mean()", "flags_low_scores"),
    ],
    ("auc_from_pairs", "y, s"): [
        (
            PAIRS + "return sum(1 if a > b else 0.5 * (a == b) for a, b in pairs) / len(pairs)",
            RIGHT,
        ),
        (PAIRS + "return np.mean([a > b for a, b in pairs])", "tie_loses"),
        (PAIRS + "return np.mean([a >= b for a, b in pairs])", "tie_wins"),
        (
            PAIRS + "return sum((a > b) + (a == b) / 2 for a, b in pairs) / len(y)",
            "divides_by_cases",
        ),
        ("return metrics.roc_auc(y, s)", "calls_library"),
    ],
    ("p05_best_recall", "y, s, q"): [
        (CURVE + "return max([p for p, r in curve if p >= q] + [0])", "returns_precision"),
        (
            "for t in s:\n  if y[s >= t].mean() >= q: return y[s >= t].sum() / y.sum()\nreturn 0",
            "first_not_best",
        ),
        (CURVE + "return max([r for p, r in curve if p >= q] + [0])", RIGHT),
        (CURVE + "return max([r for p, r in curve if p > q] + [0])", "promise_exceeded"),
        (CURVE + "return ([r for p, r in curve if p >= q] + [0])[0]", "strictest_threshold"),
        (
            CURVE + "best = 0\nfor p, r in curve:\n  if p < q: break\n  best = r\nreturn best",
            "stops_at_first_dip",
        ),
    ],
    ("p05_find_the_bug", "y, s"): [
        ("return metrics.confusion_counts(y, s >= min(s[y == 1])).fp", RIGHT),
        (WALK.replace('argsort(-s, kind="stable")', "lexsort((y, -s))"), RIGHT),
        (WALK, "splits_ties"),
        ("return np.sum(s[y == 0] > min(s[y == 1]))", "tie_not_flagged"),
        ("return np.sum(s >= min(s[y == 1]))", "counts_all_flagged"),
    ],
    ("fbeta", "y, p, b"): [
        (
            "return (1 + b * b) / (1 / metrics.precision(y, p) + b * b / metrics.recall(y, p))",
            RIGHT,
        ),
        (COUNTS + "return (1 + b) * tp / ((1 + b) * tp + b * fn + fp)", "no_square"),
        (COUNTS + "return tp / (tp + (fn + b**2 * fp) / (1 + b**2))", "weight_on_false_alarms"),
    ],
    ("p06_baseline", "p"): [
        ("return 2 / (1 / p + 1)", RIGHT),
        ("return (p + 1) / 2", "arithmetic_mean"),
        ("return p", "precision"),
    ],
    ("p06_find_the_bug", "y, p, c"): [
        (CLASS_TP + "return 2 * tp / (np.sum(y == c) + np.sum(p == c))", RIGHT),
        (CLASS_TP + "return 2 * tp / (2 * tp + np.sum(y != p))", "counts_other_mistakes"),
        (CLASS_TP + "return 2 * tp / (2 * tp + np.sum((y == c) & (p != c)))", "only_misses"),
    ],
    ("p06_proof_step", "z"): [
        ("return 2 / z - 2", RIGHT),
        ("return 2 / z - 1", "one_too_many"),
        ("return z / (2 - z)", "gives_the_floor"),
    ],
    ("p07_worst_share", "y, p"): [
        ("return np.argmax((y - p) ** 2) / sum((y - p) ** 2)", "position_not_value"),
        ("return max(abs(y - p)) ** 2 / (len(y) * metrics.mse(y, p))", RIGHT),
        ("return max(y - p) ** 2 / sum((y - p) ** 2)", "largest_signed"),
        ("return max((y - p) ** 2) / metrics.mse(y, p)", "divides_by_mean"),
    ],
    ("p07_find_the_bug", "a, b"): [
        ("return metrics.mae(b, np.full(len(b), sorted(a)[len(a) // 2]))", RIGHT),
        ("return np.mean(abs(b - b.mean()))", "mean_of_test"),
        ("return np.mean(abs(b - a.mean()))", "mean_not_median"),
        ("return np.mean(abs(b - np.median(b)))", "learns_from_test"),
    ],
    ("adjusted_r2", "y, p, k"): [
        ("return 1 - sum((y - p) ** 2) / (len(y) - k - 1) / np.var(y, ddof=1)", RIGHT),
        ("return 1 - (1 - metrics.r2(y, p)) * (len(y) - 1) / (len(y) - k)", "no_minus_one"),
    ],
    ("p08_skill", "y, p, b"): [
        ("return 1 - metrics.mse(y, p) / metrics.mse(y, b)", RIGHT),
        ("return 1 - metrics.mse(y, p) / np.var(y)", "plain_r2"),
        ("return metrics.mse(y, p) / metrics.mse(y, b)", "complement"),
    ],
    ("p08_find_the_bug", "y, r2"): [
        ("return np.std(y) * (1 - r2) ** 0.5", RIGHT),
        ("return np.sqrt(r2 * np.var(y))", "part_gone"),
        ("return np.sqrt((1 - r2**2) * np.var(y))", "squares_r2"),
    ],
    ("p08_proof_step", "b, v"): [
        ("return (2 * b * b - b * b) / v", RIGHT),
        ("return -b * b / v", "wrong_sign"),
        ("return b / v", "no_square"),
    ],
}
FUNCTION_ROWS = [(*key, *row) for key, rows in FUNCTIONS.items() for row in rows]
LESSONS = [each for each in registry.homes() if "05" <= each.name[:2] <= "08"]
QUIZZES = [entry for entry in registry.entries(LESSONS) if isinstance(entry, Quiz)]
FAMILIES = {family.id: family for family in registry.families()}


def verdict(exercise, answer):
    feedback = check(exercise, answer)
    return RIGHT if feedback.passed else feedback.mistake


@pytest.mark.parametrize(("exercise", "answer", "expected"), VALUES)
def test_values(exercise, answer, expected):
    assert verdict(exercise, answer) == expected


@pytest.mark.parametrize(("exercise", "arguments", "body", "expected"), FUNCTION_ROWS)
def test_functions(exercise, arguments, body, expected):
    answer = define(f"def answer({arguments}):\n{textwrap.indent(body, '    ')}\n")
    assert verdict(exercise, answer) == expected


@pytest.mark.parametrize("quiz", QUIZZES, ids=lambda quiz: quiz.id)
def test_a_quiz_fits_a_slide(quiz):
    assert len(str(quiz.question).split()) <= 45
    assert all(
        len(str(each.text).split()) <= 16 and len(str(each.why).split()) <= 40
        for each in quiz.options
    )


@pytest.mark.parametrize(("exercise", "answer"), [row[:2] for row in VALUES])
def test_feedback_has_no_english_of_its_own(exercise, answer, pseudo):
    assert english_in(text_of_html(check(exercise, answer)._repr_html_())) == []


def variants(name):
    return [FAMILIES[name].variant(number) for number in range(60)]


def precisions_and_recalls(scores, infected, strict, loose):
    flags = [np.array(scores) >= threshold for threshold in (strict, loose)]
    return [
        score(infected, each) for each in flags for score in (metrics.precision, metrics.recall)
    ]


FROM_THE_LIBRARY = {
    "other_thresholds": precisions_and_recalls,
    "p05_by_hand": lambda scores, faulty: metrics.average_precision(
        [int(part in faulty) for part in "ABCDEF"], scores
    ),
    "p06_by_hand": lambda tn, fp, fn, tp: metrics.f1(
        np.repeat([0, 0, 1, 1], [tn, fp, fn, tp]), np.repeat([0, 1, 0, 1], [tn, fp, fn, tp])
    ),
    "two_apps": lambda steady, risky: [
        score(app, [0] * 5) for app in (steady, risky) for score in (metrics.mae, metrics.mse)
    ],
    "p07_by_hand": lambda truth, predicted: metrics.rmse(truth, predicted),
    "p07_two_towns": lambda north, south, north_rmse, south_rmse: metrics.rmse(
        [north_rmse] * north + [south_rmse] * south, [0] * (north + south)
    ),
    "r2_by_hand": lambda truth, predicted: metrics.r2(truth, predicted),
    "p08_by_hand": lambda guess, delays: metrics.r2(delays, [guess] * 4),
}


@pytest.mark.parametrize("name", FROM_THE_LIBRARY)
def test_each_variant_agrees_with_the_library(name):
    for exercise in variants(name):
        assert exercise.answer == pytest.approx(FROM_THE_LIBRARY[name](**exercise.givens))


def test_just_the_cheapest_thresholds_pass():
    thresholds = np.arange(41) / 40
    for exercise in variants("cheapest_threshold"):
        scores, infected, price = map(np.array, exercise.givens.values())
        flags = scores >= thresholds[:, None]
        costs = (flags > infected).sum(axis=1) + price * (flags < infected).sum(axis=1)
        passed = [exercise.judge(each, None).passed for each in thresholds]
        assert passed == list(costs == costs.min())


def test_a_claim_is_impossible_just_when_no_precision_and_recall_give_its_f1():
    any_value = np.linspace(0.001, 1, 1000)
    for exercise in variants("p06_impossible_claims"):
        for seller, (f1, precision, recall) in zip("ABCDE", exercise.givens["claims"], strict=True):
            reachable = 2 / (1 / (precision or any_value) + 1 / (recall or any_value))
            assert (seller in exercise.answer) == (np.min(abs(reachable - f1)) > 0.002)


@pytest.mark.parametrize("name", ["p05_pay_least", "p07_smallest_fine"])
def test_no_one_option_is_usually_right(name):
    right = Counter(exercise.answer[0] for exercise in variants(name))
    assert max(right.values()) <= right.total() / 2


def test_one_feature_lies_between_the_baseline_and_five_features():
    train, test = train_test_split(datasets.ames(), random_state=0)

    def error(guess):
        return np.mean(abs(test.price - guess)) / 1000

    one = error(np.polyval(np.polyfit(train.living_area, train.price, 1), test.living_area))
    model = LinearRegression().fit(train.drop(columns="price"), train.price)
    five, baseline = error(model.predict(test.drop(columns="price"))), error(train.price.median())
    assert 1.3 * five < one < baseline
    assert verdict("u07_one_feature", (one, baseline)) == RIGHT
    assert verdict("u07_one_feature", (one, error(train.price.mean()))) == "mean_not_median"


def test_yesterday_is_furthest_off_on_saturdays_and_mondays():
    days = datasets.train_riders()
    errors = (
        days.riders.diff().abs().groupby(days.date.astype("datetime64[s]").dt.day_name()).mean()
    )
    assert set(errors.nlargest(2).index) == {"Saturday", "Monday"}
