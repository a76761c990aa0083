"""Lessons 00 to 04, answered in the ways that learners answer: right, and wrong for a reason."""

import linecache

import numpy as np
import pytest

from course_lib import metrics
from course_lib.exercises import Quiz, check, quiz
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.kinds import Property
from tests.pseudo_language import english_in, text_of_html

RIGHT = "right"

VALUES = {
    "share": [(0.75, RIGHT), (3, "count_not_share"), (75, "percent"), (1 / 4, "complement"),
              (1.33, "upside_down"), (3 // 4, "zero"), ("3/4", "wrong_form")],
    "count_correct": [(0.6, RIGHT), (3, "count_not_share"), (0.4, "error_rate"), (60, "percent"),
                      (1, "all_right")],
    "p01_beat_the_baseline": [(500 - 30 + 1, RIGHT), (470, "ties_the_baseline"),
                              (470 / 500, "share_not_count")],
    "p01_accurate_but_useless": [(([1, 0, 0], [0, 0, 0], [1, 1, 1]), RIGHT),
                                 (([0], [0], [0]), "nobody_ill"),
                                 (([1], [1], [1]), "useless_finds_someone"),
                                 (([1], [0], [0]), "useful_misses_someone"),
                                 (([1], [0], [1]), "not_more_accurate")],
    "tally_by_eye": [(np.array([2, 1, 3, 5]), RIGHT), ((2, 3, 1, 5), "fp_fn_swapped"),
                     ((6, 2, 1, 1), "earlier_group"), ((2, 1, 3, 4), "wrong_total"),
                     ((2, 2, 3, 4), None)],
    "read_other_layout": [(140.0, RIGHT), (40, "true_positives"), (140 + 5, "all_cleared")],
    "p02_by_hand": [([12, 2 + 5, 1 + 2, 20 + 4 + 6 + 18], RIGHT),
                    ((12, 7, 3, 20 + 18), "diagonal_as_tn"), ((12, 3, 7, 48), "fp_fn_swapped")],
    "p02_right_total": [(([1, 1] + [0] * 18, [0] * 18 + [1, 1]), RIGHT),
                        (([0] * 5, [0] * 5), "nobody_infected"),
                        (([1] + [0] * 9, [0] * 10), "totals_differ"),
                        (([1, 0], [1, 0]), "finds_someone"),
                        (([1] + [0] * 8, [0] * 8 + [1]), "accuracy_too_low")],
    "p02_cheapest": [(6 * 100 + 40 * 10, RIGHT), (20 * 100 + 5 * 10, "most_accurate"),
                     (100 + 150 * 10, "fewest_misses"), (5 * 100 + 20 * 10, "costs_swapped"),
                     ("C", "wrong_form")],
    "precision_by_hand": [(0.9, RIGHT), (0.72, "recall"), (0.91, "accuracy"), (90, "percent"),
                          (40 / (40 + 4), "flagged_as_tp"), (0.1, "false_alarm_share")],
    "p03_by_hand": [(0.58, RIGHT), ((9 / 10 + 20 / 40) / 2, "mean_of_shares"),
                    ((200 * 0.9 + 300 * 0.5) / 500, "weighted_by_messages"), (0.6, "rounded")],
    "p03_worse_together": [(([1, 0, 1, 1, 1], [1, 1, 1, 0, 0], [1, 1, 0, 1, 0]), RIGHT),
                           (([1, 0], [1, 0], [0, 1]), "nothing_flagged"),
                           (([0, 1], [1, 1], [1, 0]), "not_lower")],
    "p03_break_even": [(0.15, RIGHT), (15, "percent"), (0.13, "right_flags_are_free")],
    "ppv_by_counting": [(0.15, RIGHT), (0.154, RIGHT), (2 / 13, RIGHT), (15.4, "percent"),
                        (0.9, "sensitivity"), (0.18, "wrong_denominator"), (0.009, "whole_crowd"),
                        (0.9 / (0.9 + 0.05), "ignores_prevalence"),
                        (90 / (90 + 500), "false_alarms_of_everybody")],
    "u03_one_word": [((0.713, 0.114), RIGHT), ((0.261, 0.114), "recall"),
                     ((0.713, 0.886), "majority_baseline")],
    "u04_cancers": [((0.792, 0.824, 0.371), RIGHT),
                    ((0.9, 0.88, 0.629), "benign_is_positive"),
                    ((0.824, 0.792, 0.371), "swapped")],
    "p04_by_hand": [(36 / (36 + 14), RIGHT), (0.45, "precision"), (0.28, "miss_rate")],
    "p04_good_test": [((1e-6, 1, 0.999), RIGHT), ((0, 1, 0.99), "nobody_ill"),
                      ((0.01, 0.99, 0.99), "ppv_too_high"), ((0.001, 1, 1), "ppv_too_high"),
                      ((0.001, 0.99, 0.9), "low_specificity"), ((0.1, 99, 99), "wrong_form")],
    "p04_which_metric": [("Specificity", RIGHT), ("precision", "precision"), ("F1", "wrong_form")],
}  # fmt: skip

# Under each exercise and its arguments stand the bodies of some answers.
FUNCTIONS = {
    ("warm_and_wet", "t, r"): [
        ("return r[t > 20].sum()", RIGHT),
        ("return len([1 for a, b in zip(t, r) if a > 20 and b])", RIGHT),
        ("return np.sum((t >= 20) & (r == 1))", "ties"),
        ("return np.sum((t > 20) & (r == 0))", "dry_days"),
        ("return np.sum((t > 20) | (r == 1))", "or_for_and"),
        ("return np.mean((t > 20) & (r == 1))", "share_not_count"),
        ("return np.sum(t > 20 & r == 1)", "and_precedence"),
        ("return np.sum((t > 20) and (r == 1))", "and_on_arrays"),
        ("return len((t > 20) & (r == 1))", "len_of_mask"),
        ("return (t > 20) & (r == 1)", "returns_array"),
        ("np.sum((t > 20) & (r == 1))", "no_return"),
    ],
    ("majority_baseline", "y"): [
        ("return np.bincount(y).max() / len(y)", RIGHT),
        ("return metrics.accuracy(y, np.full(len(y), round(y.mean())))", RIGHT),
        ("return np.mean(y == 0)", "always_negative"),
        ("return sum(y) / len(y)", "always_positive"),
        ("return min(y.mean(), 1 - y.mean())", "minority"),
        ("return np.bincount(y).max()", "count_not_share"),
        ("return np.bincount(y).argmax()", "label_not_share"),
        ("return 1 if y.mean() >= 0.5 else 0", "label_not_share"),
    ],
    ("p02_class_matrix", "y, p, k"): [
        ("return [[sum((y == i) & (p == j)) for j in range(k)] for i in range(k)]", RIGHT),
        ("m = np.zeros((k, k)); np.add.at(m, (y, p), 1); return m", RIGHT),
        ("m = np.zeros((k, k)); np.add.at(m, (p, y), 1); return m", "transposed"),
        ("m = np.zeros((k, k)); m[y, p] += 1; return m", "marks_not_counts"),
        ("m = np.zeros((k, k)); np.add.at(m, (y - 1, p - 1), 1); return m", "shifted"),
        ("m = [[0] * k] * k\n for i, j in zip(y, p): m[i][j] += 1\n return m", "shared_rows"),
    ],
    ("p02_find_the_bug", "t"): [
        ("return [[t[1, 1], t[0, 1]], [t[1, 0], t[0, 0]]]", RIGHT),
        ("tp, fn, fp, tn = t.ravel(); return np.array([[tn, fp], [fn, tp]])", "fp_fn_swapped"),
        ("tn, fp, fn, tp = t.ravel(); return np.array([[tn, fp], [fn, tp]])", "tp_tn_swapped"),
        ("return t.T", "only_transposed"),
    ],
    ("p02_fourth_count", "n, positives, flagged, tp"): [
        ("return (n - positives) - (flagged - tp)", RIGHT),
        ("return n - positives - flagged", "tp_removed_twice"),
        ("return n - positives - flagged - tp", "tp_removed_three_times"),
        ("return n - tp - positives - tp - flagged - tp", "missing_brackets"),
        ("return n - (positives - tp) - (flagged - tp)", "tp_left_in"),
    ],
    ("p03_any_class", "y, p, c"): [
        ("return sum((y == p) & (p == c)) / sum(p == c)", RIGHT),
        ("return sum((y == p) & (p == c)) / sum(y == c)", "recall"),
        ("return sum((y == 1) & (p == 1)) / sum(p == 1)", "ignores_positive"),
        ("return y[p == c].mean()", "mean_of_labels"),
        ("tp = sum((y == c) & (p == c)); return tp / (tp + sum((y == 0) & (p == c)))",
         "only_zero_is_negative"),
    ],
    ("p03_find_the_bug", "y, p"): [
        ("return 1 - y[p.astype(bool)].mean()", RIGHT),
        ("return 1 - metrics.precision(y, p)", RIGHT),
        ("return np.mean((p == 1) & (y == 0))", "over_all_cases"),
        ("return np.mean(y[p] == 0)", "numbers_for_mask"),
        ("return np.mean(y[p == 1] == 1)", "precision"),
    ],
    ("p03_solve_for_fp", "tp, precision"): [
        ("return (tp - precision * tp) / precision", RIGHT),
        ("return tp / precision", "all_flagged"),
        ("return tp - precision * tp", "share_of_tp"),
        ("return tp - tp / precision", "wrong_sign"),
    ],
    ("npv", "y, p"): [
        ("return 1 - y[p == 0].mean()", RIGHT),
        ("return np.mean(p[y == 0] == 0)", "specificity"),
        ("return y[p == 0].mean()", "false_omission_rate"),
    ],
    ("p04_test_twice", "v, s, c"): [
        ("for _ in range(2): v = v * s / (v * s + (1 - v) * (1 - c))\n return v", RIGHT),
        ("return v * s / (v * s + (1 - v) * (1 - c))", "one_test"),
        ("return (v * s / (v * s + (1 - v) * (1 - c))) ** 2", "squares_ppv"),
        ("return v * s**2 / (v * s**2 + (1 - v) * (1 - c**2))", "squares_specificity"),
        ("return (v * s)**2 / ((v * s)**2 + ((1 - v) * (1 - c))**2)", "squares_prevalence"),
    ],
    ("p04_find_the_bug", "y, a, b"): [
        ("return metrics.recall(y, a | b)", RIGHT),
        ("return np.maximum(a, b)[y == 1].mean()", RIGHT),
        ("return np.mean((a != b)[y == 1])", "exactly_one"),
        ("return np.mean((a + b == 2)[y == 1])", "needs_both"),
        ("return (a[y == 1].sum() + b[y == 1].sum()) / y.sum()", "counts_twice"),
    ],
    ("p04_accuracy_from_rates", "v, s, c"): [
        ("return c + v * (s - c)", RIGHT),
        ("return v * s + (1 - v) * (1 - c)", "flagged_share"),
        ("return v * s + v * c", "prevalence_twice"),
        ("return v * s + 1 - v * c", "missing_brackets"),
    ],
}  # fmt: skip


def function(arguments, body):
    names = {"__name__": "__main__", "np": np, "metrics": metrics}
    source, name = f"def answer({arguments}):\n {body}\n", f"<{arguments}: {body}>"
    # As in a notebook, the source can be read back, which some diagnoses need.
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), names)
    return names["answer"]


def verdict(exercise_id, answer):
    feedback = check(exercise_id, answer)
    return RIGHT if feedback.passed else feedback.mistake


@pytest.mark.parametrize(
    ("exercise_id", "answer", "expected"),
    [(name, *row) for name, rows in VALUES.items() for row in rows],
)
def test_values(exercise_id, answer, expected):
    assert verdict(exercise_id, answer) == expected


@pytest.mark.parametrize(
    ("exercise_id", "arguments", "body", "expected"),
    [(*key, *row) for key, rows in FUNCTIONS.items() for row in rows],
)
def test_functions(exercise_id, arguments, body, expected):
    assert verdict(exercise_id, function(arguments, body)) == expected


def test_the_first_feedback_names_the_slip_and_keeps_the_answer_back():
    said = str(check("share", 3))
    assert "3 is the number of rainy days, not their share" in said
    for text in (said, *registry.find("share", Exercise).hints):
        assert not any(answer in str(text).replace(" ", "") for answer in ("0.75", "3/4", "75%"))


def variants(exercise_id):
    family = next(each for each in registry.families() if each.id == exercise_id)
    return [family.variant(number) for number in range(40)]


def test_only_the_lesson_speaks_of_examples_further_up():
    further_up = {"eight_photos", "earlier_model", "earlier_group"}
    for first, *others in map(variants, ["count_correct", "tally_by_eye"]):
        assert further_up & {slip.id for slip in first.slips}
        assert not further_up & {slip.id for other in others for slip in other.slips}


def test_drawn_tallies_agree_with_the_library():
    for exercise in variants("tally_by_eye"):
        counts = metrics.confusion_counts(exercise.givens["truth"], exercise.givens["prediction"])
        assert exercise.answer == (counts.tp, counts.fp, counts.fn, counts.tn)


def test_a_drawn_crowd_needs_no_rounding():
    for exercise in variants("ppv_by_counting"):
        ill, found, cleared, _ = exercise.givens.values()
        assert exercise.answer == pytest.approx(
            ill * found / (ill * found + (1 - ill) * (1 - cleared))
        )


def test_a_drawn_property_holds_an_answer_to_its_own_numbers():
    one_in_ten = ([1] + [0] * 9, [0] * 9 + [1])
    for exercise in variants("p02_right_total"):
        fewest, lowest = exercise.givens.values()
        expected = "too_few_infected" if fewest > 1 else lowest > 0.8 and "accuracy_too_low"
        assert exercise.judge(one_in_ten, None).mistake == (expected or None)
    for exercise in variants("p04_good_test"):
        lowest, limit = exercise.givens.values()
        # The PPV of this test is 0.073.
        assert exercise.judge((0.004, 0.99, 0.95), None).passed == (lowest <= 0.95 and limit > 0.07)


ENTRIES = registry.entries(registry.homes()[:5])
QUIZZES = [entry.id for entry in ENTRIES if isinstance(entry, Quiz)]


def test_the_needs_of_a_property_are_translated(pseudo):
    for entry in ENTRIES:
        if isinstance(entry, Property):
            for answer, _ in VALUES[entry.id]:
                assert english_in(text_of_html(entry.judge(answer, None)._repr_html_())) == []


@pytest.mark.parametrize("quiz_id", QUIZZES)
def test_the_quiz_fits_a_slide(quiz_id):
    def words(message):
        return len(str(message).split())

    asked = quiz(quiz_id)
    assert words(asked.question) <= 45
    assert len(asked.options) in (3, 4)
    assert all(words(option.text) <= 16 and words(option.why) <= 40 for option in asked.options)
