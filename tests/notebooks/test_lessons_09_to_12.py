"""Answers as learners write them, and the numbers in the quizzes, for lessons 09 to 12."""

from itertools import product

import numpy as np
import pytest

from course_lib import metrics
from course_lib.exercises import Quiz, check
from course_tools.tutor.exercises import registry
from tests.pseudo_language import english_in, text_of_html

RIGHT = "right"
NEGATIVES = "((t != k) & (p != k)).sum()"
COUNTS = "lambda t, p: (lambda tp, fp, fn, tn: {})(t @ p, sum(p > t), sum(p < t), sum(t + p == 0))"
TOTALS = "(tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)"

# exercise: [(answer, RIGHT or the mistake's id)]
ANSWERS = {
    "one_class_by_eye": [("[1.0, 0.5]", RIGHT), ("0.5, 1", "rows_for_columns"), ("1, 2", "counts")],
    "macro_recall": [
        (
            "lambda t, p: np.mean([sum((t == k) & (p == k)) / sum(t == k) for k in set(t)])",
            RIGHT,
        ),
        ("lambda t, p: (t == p).mean()", "accuracy"),
        ("lambda t, p: np.mean([np.mean(t[p == k] == k) for k in set(t)])", "macro_precision"),
        (
            "lambda t, p: np.mean([np.mean(p[t == k] == k) for k in set(p)])",
            "classes_from_prediction",
        ),
        ("lambda t, p: sum(np.mean(p[t == k] == k) for k in set(t))", "sum_of_recalls"),
        ("lambda t, p: sum(np.mean(p[t == k] == k) for k in set(t)) / 3", "three_classes"),
        (
            "lambda t, p: np.mean([np.mean((t == k) & (p == k)) for k in set(t)])",
            "class_out_of_all",
        ),
        (
            "lambda t, p: np.mean([sum(p[t == k] == k) / "
            "(sum(t == k) or 1) for k in range(len(set(t)))])",
            "assumes_labels",
        ),
        ("lambda t, p: metrics.balanced_accuracy(t, p)", "calls_library"),
    ],
    "mcc": [
        ("lambda t, p: np.corrcoef(t, p)[0, 1]", RIGHT),
        (COUNTS.format(f"(tp * tn - fp * fn) / np.sqrt({TOTALS})"), RIGHT),
        (COUNTS.format(f"(tp * tn - fp * fn) / ({TOTALS})"), "no_root"),
        (COUNTS.format(f"(tp * tn - fp * fn) / ({TOTALS}) ** 1 / 2"), "half_not_root"),
        (COUNTS.format(f"(tp * tn + fp * fn) / ({TOTALS}) ** 0.5"), "wrong_operation"),
        (COUNTS.format(f"tp * tn - fp * fn / ({TOTALS}) ** 0.5"), "missing_brackets"),
    ],
    "brier": [
        ("lambda y, p: sum((b - a) ** 2 for a, b in zip(y, p)) / len(y)", RIGHT),
        ("lambda y, p: abs(y - p).mean()", "absolute_not_squared"),
        ("lambda y, p: np.mean(y - p) ** 2", "square_of_mean"),
        ("lambda y, p: np.sum((y - p) ** 2)", "not_divided"),
        ("lambda y, p: np.mean((y - (p >= 0.5)) ** 2)", "uses_threshold"),
    ],
    "log_loss": [
        ("lambda y, p: -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))", RIGHT),
        ("lambda y, p: -np.log(np.clip(1 - abs(y - p), 1e-15, 1)).mean()", RIGHT),
        ("lambda y, p: np.log(1 - abs(y - p)).mean()", "wrong_sign"),
        ("lambda y, p: -np.log(p).mean()", "as_if_all_positive"),
        ("lambda y, p: -np.log(abs(y - p)).mean()", "wrong_side"),
        ("lambda y, p: -np.log10(1 - abs(y - p)).mean()", "other_logarithm"),
    ],
    "threshold_from_costs": [("0.95", RIGHT), ("0.05", "costs_swapped"), ("95", "percent")],
    "precision_interval": [
        ("[0.7, 0.97]", RIGHT),
        ("metrics.wilson_interval(18, 30)", "recall"),
        ("metrics.wilson_interval(18, 1000)", "all_cases_as_trials"),
    ],
    "resampled_accuracies": [
        ("lambda t, p, rs: (t == p)[np.array(rs)].mean(axis=1)", RIGHT),
        ("lambda t, p, rs: [metrics.accuracy(t[r], p[r]) for r in rs]", RIGHT),
        ("lambda t, p, rs: [np.mean(t[r] == p) for r in rs]", "only_truth_resampled"),
        ("lambda t, p, rs: [np.mean(t == p) for r in rs]", "rows_not_used"),
        ("lambda t, p, rs: [np.mean(t[rs[0]] == p[rs[0]])]", "first_resample_only"),
        ("lambda t, p, rs: np.mean([t[r] == p[r] for r in rs])", "returns_summary"),
    ],
    "read_the_difference": [("'b'", RIGHT), ("'A'", "includes_zero"), ("'C'", "wrong_direction")],
    "study_size": [
        *((people, RIGHT) for people in ["19_000", "19_200", "385 * 50", "20_000"]),
        ("385", "positives_only"),
        ("768", "margin_not_squared"),
        ("8", "times_prevalence"),
        ("9800", "k_not_squared"),
        ("19_600", "k_doubled"),
        ("30_000", "too_many"),
    ],
    "capstone_threshold": [
        *((threshold, RIGHT) for threshold in ["0.48", "0.5", "0.52"]),
        ("0.26", "too_low"),
        ("0.7", "too_high"),
    ],
    "second_centre": [
        *((threshold, RIGHT) for threshold in ["0.18", "0.19", "0.215"]),
        ("0.1", "too_low"),
        ("1 / (1 + 4)", "too_high"),
        ("0.5", "too_high"),
    ],
    "interval_by_patient": [("0.59, 0.79", RIGHT), ("0.62, 0.75", "by_row")],
    "read_a_report": [
        ("39 / 57, 39 / 55, 0.948", RIGHT),
        ("0.71, 0.68, 0.95", "swapped"),
        ("0.68, 0.71, 0.97", "score_not_baseline"),
    ],
    "u09_small_tree": [("0.26, 0.17", RIGHT), ("0.53, 0.51", "micro")],
    "u10_expensive_houses": [("0.126, 0.206", RIGHT), ("0.18, 0.21", "uses_threshold")],
    "u11_rapid_test": [
        ("[*metrics.wilson_interval(7, 21), 17 / 871]", RIGHT),
        ("[*metrics.wilson_interval(7, 17), 17 / 871]", "recall"),
    ],
    "u12_one_word": [("0.32, 0.11", RIGHT), ("1.70, 0.89", "costs_swapped")],
    "three_clients": [
        ("'Recall', 'log_loss', 'rmse'", RIGHT),
        ("'precision', 'log loss', 'MAE'", "airline_metric"),
        ("'recall', 'log loss', 'MAE'", "power_company_metric"),
    ],
    "quantile_loss": [
        ("lambda y, p, q: np.mean(abs(y - p) * np.where(p < y, q, 1 - q))", RIGHT),
        ("lambda y, p, q: np.mean(abs(y - p) * np.where(p > y, q, 1 - q))", "prices_swapped"),
        ("lambda y, p, q: np.mean((y - p) * np.where(p < y, q, 1 - q))", "negative_loss"),
        ("lambda y, p, q: np.sum(abs(y - p) * np.where(p < y, q, 1 - q))", "not_divided"),
    ],
    "mean_cost": [
        ("lambda t, p, a, b: np.mean(a * (p > t) + b * (p < t))", RIGHT),
        ("lambda t, p, a, b: np.mean(b * (p > t) + a * (p < t))", "costs_swapped"),
        ("lambda t, p, a, b: np.mean((p > t) + 10 * (p < t))", "fixed_prices"),
    ],
    "p09_by_hand": [
        ("0.66", RIGHT),
        ("0.73", "macro_recall"),
        ("0.69", "micro"),
        ("0.72", "weighted"),
    ],
    "p09_specificity": [
        (f"lambda t, p, k: {NEGATIVES} / (t != k).sum()", RIGHT),
        ("lambda t, p, k: metrics.confusion_counts(t == k, p == k).tn / sum(t != k)", RIGHT),
        (f"lambda t, p, k: {NEGATIVES} / (p != k).sum()", "divides_by_cleared"),
        ("lambda t, p, k: np.mean(p[t != k] == t[t != k])", "needs_the_exact_class"),
    ],
    "p09_find_the_bug": [
        ("lambda tp, fp, fn: np.mean(2 * tp) / np.mean(2 * tp + fp + fn)", RIGHT),
        ("lambda tp, fp, fn: np.mean(2 * tp / (2 * tp + fp + fn))", "mean_of_batches"),
    ],
    "p09_blind_spot": [
        ("9, 81, 1, 729", RIGHT),
        ("9, 80, 1, 9000", "high_precision"),
        ("1, 9, 0, 9", "low_balanced_accuracy"),
        ("0, 1, 0, 99", "no_positives"),
    ],
    "p09_proof_step": [
        ("lambda a: a**2 - (1 - a) ** 2", RIGHT),
        ("lambda a: a**2 - (1 - a**2)", "square_of_difference"),
    ],
    "p09_which_model": [("'c'", RIGHT), ("'A'", "old_class_sizes")],
    "p10_by_hand": [("0.18", RIGHT), ("0.1775", RIGHT), ("0.375", "not_squared")],
    "p10_band": [
        ("lambda y, p, a, b: [x[(a <= p) & (p < b)].mean() for x in (p, y)]", RIGHT),
        ("lambda y, p, a, b: [x[(a <= p) & (p <= b)].mean() for x in (p, y)]", "band_edges"),
        ("lambda y, p, a, b: [x[(a <= p) & (p < b)].mean() for x in (y, p)]", "reversed"),
    ],
    "p10_find_the_bug": [
        ("lambda a, b: b.var() + (a.mean() - b.mean()) ** 2", RIGHT),
        ("lambda a, b: np.mean((b - b.mean()) ** 2)", "peeks_at_test_data"),
        ("lambda a, b: np.mean((a - a.mean()) ** 2)", "scored_on_training_data"),
    ],
    "p10_calibrated_but_worse": [
        ("[1, 0, 0], [0.33] * 3, [0.9, 0, 0]", RIGHT),
        ("[1, 0], [0.5, 0.5], [1, 0]", "both_calibrated"),
        ("[1, 0], [0.6, 0.4], [0.9, 0.1]", "not_calibrated"),
        ("[1, 0], [1, 0], [0.9, 0.1]", "brier_not_lower"),
    ],
    "p10_service": [("30 / (30 + 170)", RIGHT), ("0.13", "right_decisions_free")],
    "p10_proof_step": [
        ("lambda t: t * (1 - t) ** 2 + (1 - t) * t**2", RIGHT),
        ("lambda t: t + t * t", "adds_square"),
    ],
    "p11_by_hand": [("120, 120 + 30", RIGHT), ("120, 200", "all_cases_as_trials")],
    "p11_middle": [
        ("lambda s, c: np.percentile(s, [50 - 50 * c, 50 + 50 * c])", RIGHT),
        ("lambda s, c: np.quantile(s, [1 - c, c])", "tails_not_halved"),
        ("lambda s, c: np.quantile(s, [0.025, 0.975])", "fixed_level"),
    ],
    "p11_find_the_bug": [
        ("lambda a, b, rs: [(b - a)[r].mean() for r in rs]", RIGHT),
        ("lambda a, b, rs: [b[r].mean() - a.mean() for r in rs]", "old_not_resampled"),
    ],
    "p11_perfect_record": [
        ("min(n for n in range(1, 200) if metrics.wilson_interval(n, n).low >= 0.95)", RIGHT),
        (
            "min(n for n in range(1, 200) if metrics.wilson_interval(n, n).low >= 0.945)",
            "rounded_end",
        ),
    ],
    "p11_overlap": [
        ("[0.1, 0.5, 0.5, 0.9], [0.2, 0.6, 0.6, 1]", RIGHT),
        ("[0.1, 0.5, 0.5, 0.9], [0.2, 0.6, 0.6, 0.9]", "not_always_ahead"),
        ("[0.1, 0.2, 0.3, 0.4], [0.5] * 4", "too_little_overlap"),
    ],
    "p11_proof_step": [
        ("lambda a, m: sum(a * (1 - a) ** i for i in range(m))", RIGHT),
        ("lambda a, m: m * a", "adds_chances"),
    ],
    "p12_by_hand": [("34 / 20", RIGHT), ("34 / 4", "prices_not_scaled"), ("0.8", "prices_swapped")],
    "p12_baseline": [
        ("lambda y, a, b: min(a * sum(y == 0), b * sum(y)) / len(y)", RIGHT),
        ("lambda y, a, b: min(b * sum(y == 0), a * sum(y)) / len(y)", "costs_swapped"),
        ("lambda y, a, b: min(a * sum(y == 0), b * sum(y))", "not_divided"),
    ],
    "p12_find_the_bug": [
        ("lambda v, t: min(zip(v, t))[1]", RIGHT),
        ("lambda v, t: min(v)", "reports_validation_cost"),
    ],
    "p12_prices": [
        ("10, 26", RIGHT),
        ("0.1, 0.4", "not_cheaper_than_a"),
        ("2, 5", "not_cheaper_than_c"),
    ],
    "p12_which_metric": [("'Average_Precision'", RIGHT), ("'f1'", "f1")],
    "p12_proof_step": [
        ("lambda s, t: s * (1 - t) - (1 - s) * t", RIGHT),
        ("lambda s, t: (1 - t) - t", "days_not_weighted"),
    ],
}
ENTRIES = registry.entries(home for home in registry.homes() if 9 <= int(home.name[:2]) <= 12)
QUIZZES = {entry.id: entry for entry in ENTRIES if isinstance(entry, Quiz)}


@pytest.mark.parametrize(
    ("exercise", "answer", "verdict"),
    [(name, *row) for name, rows in ANSWERS.items() for row in rows],
)
def test_the_answer_gets_its_verdict(exercise, answer, verdict):
    feedback = check(exercise, eval(answer, {"__name__": "__main__", "np": np, "metrics": metrics}))
    assert (RIGHT if feedback.passed else feedback.mistake) == verdict, str(feedback)


def test_feedback_on_values_has_no_english_of_its_own(pseudo):
    for name, rows in ANSWERS.items():
        for answer in (answer for answer, _ in rows if not answer.startswith("lambda")):
            feedback = check(name, eval(answer))
            assert english_in(text_of_html(feedback._repr_html_())) == [], (name, answer)


def variants(name):
    family = next(each for each in registry.families() if each.id == name)
    return [family.variant(number) for number in range(20)]


def test_each_badly_advised_client_gets_a_reason():
    for exercise in {each.code: each for each in variants("three_clients")}.values():
        for advice in product(exercise.choices, repeat=3):
            triples = zip(exercise.parts, advice, exercise.answer, strict=True)
            wrong = [client for client, given, right in triples if given != right]
            feedback = exercise.judge(advice, None)
            assert feedback.mistake == (f"{wrong[0]}_metric" if wrong else None)
            assert [
                each for each in exercise.parts if each.replace("_", " ") in str(feedback)
            ] == wrong


def test_every_study_may_be_planned_with_rounding_but_not_with_a_slip():
    for exercise in variants("study_size"):
        recall, margin, prevalence = exercise.givens.values()
        n = 1.96**2 * recall * (1 - recall) / margin**2
        for positives in (np.floor(n), np.ceil(n), n * (2 / 1.96) ** 2):
            assert exercise.judge(positives / prevalence, None).passed, exercise.givens
        slips = {"positives_only": n, "no_complement": n / prevalence / (1 - recall)}
        slips |= {"too_few": 0.9 * n / prevalence, "too_many": 1.1 * n / prevalence}
        assert [exercise.judge(people, None).mistake for people in slips.values()] == list(slips)


def test_every_exercise_is_tried():
    assert set(ANSWERS) == {entry.id for entry in ENTRIES} - set(QUIZZES)


@pytest.mark.parametrize("quiz", QUIZZES.values(), ids=QUIZZES)
def test_the_quiz_fits_a_slide(quiz):
    assert len(str(quiz.question).split()) <= 45
    assert all(
        len(str(each.text).split()) <= 16 and len(str(each.why).split()) <= 40
        for each in quiz.options
    )


@pytest.mark.filterwarnings("ignore::course_lib.metrics.UndefinedMetricWarning")
def test_the_quizzes_state_what_the_metrics_give():
    birds = np.repeat([0, 1, 2], [980, 10, 10]), np.zeros(1000, dtype=int)
    guessing = np.repeat([1, 0], [900, 100]), np.repeat([1, 0, 1, 0], [810, 90, 90, 10])
    stated = {
        "q09_which_average": [
            f"{metrics.f1(*birds, average=how):.2f}" for how in ("micro", "weighted", "macro")
        ],
        "q09_mcc": [f"{metrics.mcc(*guessing):g}, because", f"F1 is {metrics.f1(*guessing):g}"],
        "q10_confident_mistake": [f"{metrics.log_loss([1], [p]):.1f}" for p in (0.01, 0.0001)],
    }
    for name, numbers in stated.items():
        quiz = QUIZZES[name]
        text = " ".join([str(quiz.question), *(f"{each.text} {each.why}" for each in quiz.options)])
        assert all(number in text for number in numbers), (name, numbers)
