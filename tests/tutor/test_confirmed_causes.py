"""`check` names no false cause, refuses no right answer, and owns up to its own faults."""

import re
import time
from itertools import product

import numpy as np
import pytest

from course_lib.exercises import CheckerError, check
from course_tools.tutor.diagnosis import repairs
from course_tools.tutor.exercises import function_kinds, registry
from course_tools.tutor.kinds import Property, Value
from course_tools.tutor.running import watching
from harness.corpus import define
from tests.tutor.test_wording import feedback_on

RATES = """
tp = np.sum((y_pred == 1) & (t == 1))
fp = np.sum((y_pred == 1) & (t == 0))
fn = np.sum((y_pred == 0) & (t == 1))
return {0}(tp) / {0}(tp + fp), {0}(tp) / {0}(tp + fn)"""
RIGHT_LOOP = "c = 0\nfor a, b in zip(t, p):\n  c += a == b\nreturn c / len(t)"


@pytest.mark.parametrize("sign", [">=", ">"])
@pytest.mark.parametrize("number", ["int", "np.float64"])
def test_a_list_compared_with_a_number_is_not_blamed_on_the_division(number, sign):
    body = f"y_pred = [1 if s {sign} cut else 0 for s in scores]" + RATES.format(number)
    feedback = feedback_on("at_threshold", body, "t, scores, cut")
    assert feedback.mistake == "list_compared"
    assert "one `False`" in str(feedback)
    assert "by zero" not in str(feedback)


IN_PARTS = [
    entry
    for entry in registry.entries()
    if isinstance(entry, Value | Property) and len(entry.parts) > 1
]


@pytest.mark.parametrize("entry", IN_PARTS, ids=lambda entry: entry.id)
def test_the_blank_parts_are_named(entry):
    first, *others = entry.parts
    feedback = check(entry.id, (1, *[...] * len(others)))
    assert feedback.mistake == "partly_blank"
    assert all(f"`{name}`" in str(feedback) for name in others)
    assert f"`{first}`" not in str(feedback)
    assert check(entry.id, [...] * len(entry.parts)).mistake == "not_attempted"


def test_blanks_in_a_list_and_in_a_functions_result_are_shown():
    assert "[1, ..., 3]" in str(check("r2_minus_one", [1, ..., 3]))
    assert "in: `fn`, `tn`." in str(check("confusion_counts", lambda t, p: (1, 2, ..., ...)))


@pytest.mark.parametrize(
    ("exercise_id", "answer", "words"),
    [
        ("three_clients", ("recall", "log loss", "MSE"), ["`'MSE'` is not one", "`power_company`"]),
        ("p07_smallest_fine", ("D", 1600), ["`'D'` is not one", "`best_model`"]),
        ("p06_impossible_claims", ["B", "F"], ["`'F'` is not one"]),
        ("p06_impossible_claims", "B and D", ["its own quotes"]),
        ("tally_by_eye", (2, "1", 3, 5), ["`'1'` is not a number", "`my_fp`"]),
        ("study_size", 0.5, ["You gave 0.5"]),
    ],
)
def test_the_faulty_part_is_named(exercise_id, answer, words):
    assert all(each in str(check(exercise_id, answer)) for each in words)


@pytest.mark.parametrize(
    ("typed", "real"),
    [
        ("np.ln", "np.log"),
        ("np.Log", "np.log"),
        ("ln", "np.log"),
        ("math.ln", "math.log"),
        ("np.avg", "np.mean"),
        ("np.sqaure", "np.square"),
        ("sqrt", "np.sqrt"),
        ("np.surprise", None),
        ("means", None),
    ],
)
def test_a_misspelt_name_gets_the_real_one(typed, real):
    text = str(feedback_on("log_loss", f"return {typed}(p)"))
    assert f"there is `{real}`" in text if real else "there is" not in text


BY_RANKS = """ranks = np.argsort(np.argsort(p, kind="stable"), kind="stable")
n = t.sum()
return (ranks[t == 1].sum() - n * (n - 1) / 2) / (n * (len(t) - n))"""
BY_CURVE = """y = t[np.argsort(-p, kind="stable")]
return np.sum(np.cumsum(y)[y == 0]) / (y.sum() * (1 - y).sum())"""


@pytest.mark.parametrize("body", [BY_RANKS, BY_CURVE])
def test_ties_are_named_only_where_they_are_the_whole_fault(body):
    feedback = feedback_on("auc_from_pairs", body)
    assert feedback.mistake == "ties"
    assert "order of the rows" in str(feedback)
    assert "ties" not in str(feedback_on("auc_from_pairs", f"{body} * 0.9"))


@pytest.mark.parametrize("readable", [True, False])
@pytest.mark.parametrize("kept", list(product([False, True], repeat=3))[:-1])
def test_any_number_of_missing_brackets_is_found(kept, readable):
    sums = ["tp + fp", "tp + fn", "p + r"]
    a, b, c = (f"({text})" if keep else text for text, keep in zip(sums, kept, strict=True))
    source = (
        "def answer(y_true, y_pred):\n    tp, fp, fn, _ = four(y_true, y_pred)\n"
        f"    p = tp / {a}\n    r = tp / {b}\n    return 2 * p * r / {c}\n"
    )
    assert check("f1", define(source, readable=readable)).mistake == "missing_brackets"


@pytest.mark.parametrize(
    ("exercise_id", "arguments", "body", "mistake"),
    [
        ("log_loss", "t, p", "return -np.mean(t * np.log(p) + 1 - t * np.log(1 - p))",
         "missing_brackets"),
        ("quantile_loss", "t, p, q", "return np.mean(np.max(q * (t - p), (q - 1) * (t - p)))",
         "maximum_of_two"),
        ("p02_class_matrix", "t, p, k",
         "m = [[0] * k] * k\nfor a, b in zip(t, p): m[a][b] += 1\nreturn m", "shared_rows"),
        ("mse", "t, p", "return np.mean(max(t, p))  # too high or too low", "if_on_array"),
        ("precision", "t, p", "return (t.sum() + people) / (t.sum() + people)", "constant"),
        ("recall", "t, p", "n = np.sum(t == 1)\nt = list(t)\nreturn n / len(t)", "prevalence"),
        ("mse", "t, p", "return pd.Series(t).iloc[len(t)]", "error"),
    ],
)  # fmt: skip
def test_a_likely_cause_gives_way_to_the_confirmed_one(exercise_id, arguments, body, mistake):
    assert feedback_on(exercise_id, body, arguments).mistake == mistake


def test_a_sum_of_labels_is_not_taken_for_a_missing_mask():
    body = "return np.sum((a + b == 1) & (t == 1)) / np.sum(t)"
    feedback = feedback_on("p04_find_the_bug", body, "t, a, b")
    assert feedback.mistake == "exactly_one"
    assert "mask" not in str(feedback)


def test_no_repair_puts_a_list_inside_itself():
    """`np.mean` of such a list takes all the memory, so this answer looks before it calls NumPy."""
    answer = define("""
circles = set()
def as_array(values):
    if isinstance(values, list) and any(each is values for each in values):
        circles.add(len(values))
        raise ValueError
    return np.array(values)
def answer(t, p):
    found = []
    for c in set(t):
        tp = np.sum((t == c) & (p == c))
        share = tp / (tp + np.sum(t != p))
        found.append(share)
    found = as_array(found)
    return found.mean()
""")
    assert "Look at `t != p`" in str(check("macro_recall", answer))
    assert not answer.__globals__["circles"]


def test_no_slip_asks_a_question_about_code_that_it_has_not_seen():
    slips = (slip for entry in registry.entries() for slip in getattr(entry, "slips", ()))
    assert not [s.id for s in slips if re.search("Is `|Did you|does this", str(s.headline))]


@pytest.mark.parametrize(
    ("exercise_id", "arguments", "result"),
    [
        ("p01_find_the_bug", "t, a, b", "metrics.accuracy(t, b) - metrics.accuracy(t, a)"),
        ("p03_find_the_bug", "t, p", "1 - metrics.precision(t, p)"),
        ("p07_worst_share", "t, p", "max((t - p) ** 2) / len(t) / metrics.rmse(t, p) ** 2"),
        ("p10_find_the_bug", "a, b", "metrics.brier(b, np.full(len(b), a.mean()))"),
    ],
)
def test_a_problem_that_forbids_nothing_accepts_the_library(exercise_id, arguments, result):
    assert feedback_on(exercise_id, f"return {result}", arguments).passed


NUMBERS = [
    entry
    for entry in registry.entries()
    if isinstance(entry, Value) and np.array(entry.answer).dtype.kind == "f"
]


@pytest.mark.parametrize("entry", NUMBERS, ids=lambda entry: entry.id)
def test_float32_is_compared_at_its_own_precision(entry):
    answer = np.array(entry.answer, dtype=np.float32)
    assert check(entry.id, answer[()]).passed
    assert check(entry.id, (answer / 7 * 7).tolist()).passed


def test_float32_widens_nothing_else():
    assert not check("p12_by_hand", np.float32(1.7001)).passed
    assert not check("p12_by_hand", 1.7000001).passed
    assert check("cheapest_threshold", np.float32(0.2)).passed


@pytest.mark.parametrize(
    "body",
    [
        "while True: time.sleep(0.1)",
        "while True: sleep(600)",
        "time.sleep(600)",
        "while True:\n  try: time.sleep(1)\n  except: pass",
        "while True: threading.Event().wait(0.1)",
    ],
)
def test_a_function_that_sleeps_or_waits_is_stopped(body, impatient):
    sleep = time.sleep
    feedback = feedback_on("mae", body, before="import threading, time\nfrom time import sleep")
    assert feedback.mistake == "endless_loop"
    assert time.sleep is sleep


def test_a_right_loop_passes_with_a_short_sleep_and_without_a_processor_clock(monkeypatch):
    monkeypatch.delattr(time, "thread_time")
    monkeypatch.delattr(time, "process_time")
    assert feedback_on("accuracy", f"time.sleep(0.5)\n{RIGHT_LOOP}", before="import time").passed


@pytest.mark.parametrize(
    ("owner", "name"), [(watching.Watcher, "spend"), (function_kinds, "has_empty_body")]
)
def test_a_fault_of_the_checker_is_not_a_verdict(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, None)
    with pytest.raises(CheckerError, match="nothing about your answer"):
        feedback_on("accuracy", RIGHT_LOOP)


def test_a_fault_in_the_search_for_a_cause_leaves_the_example(monkeypatch):
    monkeypatch.delattr(repairs, "_other_lengths")
    feedback = feedback_on("accuracy", "return np.mean(t != p)")
    assert (feedback.passed, feedback.mistake) == (False, None)
    assert "the right result is" in str(feedback)
