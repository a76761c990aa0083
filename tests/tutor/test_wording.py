"""What the feedback says, where an id alone would not show that it is true and helpful."""

import re

import pytest

from course_lib.exercises import check
from course_tools.tutor.kinds import CountMetric, ProofStep, Slip, Value
from course_tools.tutor.running.calls import quietly
from harness.corpus import define
from tests.pseudo_language import english_in, spoken, text_of_html

TP = "tp = np.sum((t == 1) & (p == 1))\n"
CLASSES = "return np.mean([{} for c in {}])"
RECALL = "np.mean(p[t == c] == c)"


def feedback_on(exercise_id, body, arguments="t, p", before=""):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    return check(exercise_id, define(f"{before}\ndef answer({arguments}):\n{lines}"))


CAUSES = [
    ("quantile_loss", "t, p, q",
     "if p < t: return q * (t - p)\nelse: return (1 - q) * (p - t)", "if_on_array", "np.where"),
    ("mae", "t, p", "if p < t: return str(t - p)\nreturn str(p - t)", "if_on_array", "whole"),
    ("mae", "t, p", "mean = abs(t - p).mean()\nreturn answer", "returns_itself", "own name"),
    ("mae", "t, p", "return list(abs(t - p)).mean()", "array_method_on_list", "np.array"),
    ("mae", "t, p", "return abs(t - p)[:1]", "returns_array", "not one number"),
    ("mae", "t, p", "return abs(t - p)", "returns_array", "never takes the mean"),
    ("warm_and_wet", "t, rain", "return np.sum(t > 20 & rain)", "and_precedence", "Brackets"),
    ("warm_and_wet", "t, rain", "return np.sum(t[rain] > 20)", "numbers_for_mask", "rain == 1"),
    ("recall", "t, p", "return p[t].mean()", "numbers_for_mask", "y_true == 1"),
    ("f1", "t, p", "return 2 * t * p / (t + p)", "arrays_as_rates", "not the two arrays"),
    ("f1", "t, p", "return np.mean(2 * t * p / (t + p))", "arrays_as_rates", "two numbers"),
    ("specificity", "t, p", "_, fp, _, tn = four(t, p)\nreturn 1 - fp / fp + tn",
     "missing_brackets", "1 - fp / fp + tn"),
    ("macro_recall", "t, p", CLASSES.format("np.mean(p[t == c] == 1)", "set(t)"),
     "hit_is_always_one", "own class"),
    ("macro_recall", "t, p",
     "found = []\nfor c in np.unique(t):\n  tp = np.sum((t == c) & (p == c))\n"
     "  found.append(tp / (tp + np.sum((t == c) & (p == 0))))\nreturn np.mean(found)",
     "miss_is_always_zero", "own class"),
    *(("macro_recall", "t, p", CLASSES.format(RECALL, f"range({k})"), "assumes_labels", "gap")
      for k in ("len(np.unique(t))", "t.max() + 1", "3")),
    ("resampled_accuracies", "t, p, each",
     "return np.mean([np.mean(t[r] == p[r]) for r in each])", "returns_summary", "the mean"),
    ("precision", "t, p", "tp, fp, fn, tn = metrics.confusion_counts(t, p)\nreturn tp / fp",
     "counts_by_name", "by name, as in `counts.tp`"),
    ("precision", "t, p", TP + "fp = np.sum(t != p)\nreturn tp / (tp + fp)",
     "jaccard", "`fp` does not hold the number of false positives.\nIt counts `FP + FN`"),
    ("mse", "t, p", "return np.mean(np.sqrt(t - p) ** 3)", "root_of_negative", "sqrt(t - p)"),
    ("mae", "t, p", "e = 0\nfor x in t - p: e = abs(e + x)\nreturn e / len(t)",
     "depends_on_order", "another order"),
    ("recall", "t, p",
     "c = n = 0\nfor a, b in zip(t, p):\n  if a * b: c += 1\n  elif a: n += 1\nreturn c / n",
     "wrong_denominator", "The denominator leaves out TP"),
    ("recall", "t, p", "return (np.sum(t == 1) & np.sum(p == 1)) / t.sum()",
     "counts_before_combining", "masks first"),
    ("recall", "t, p",
     TP + "fn = 0\nfor a in t > p:\n  if a: fn == fn + 1\nreturn tp / (tp + fn)",
     "compares_for_assigns", "changes nothing"),
    ("specificity", "t, p", "return np.sum(t + p == 0) / np.sum(t[t == 0])",
     "adds_labels", "count them"),
    ("recall", "t, p", "return np.sum(t * p) / (np.sum(t) == 1)", "misplaced_bracket", "== 1"),
    ("accuracy", "t, p", "return np.sum(t == p / len(t))", "misplaced_bracket", "order"),
    ("r2", "t, p", "return np.sqrt(1 - np.mean((t - p) ** 2) / t.var())", "extra_step", "sqrt"),
    ("accuracy", "t, p", "return np.mean(t == p[0])", "depends_on_order", "Look at `p[0]`"),
    ("precision", "t, p", "return np.sum(t * p) / np.sum(p >= 0)", "wrong_denominator", "/ N"),
    ("mse", "t, p", "return np.mean((t - p) * t)", "wrong_part", "Look at `t`"),
    ("recall", "t, p", "c = 0\nfor a in t:\n  for b in p: c += a * b\nreturn c / t.sum()",
     "all_pairs", "one loop"),
    ("mse", "t, p", "return np.mean(t, p) ** 2", "no_such_axis", "one array"),
    ("accuracy", "t, p",
     "c = 0\nfor i in range(len(t)):\n  if t[i] == p[i]:\n    c += i\nreturn c / len(t)",
     "depends_on_order", "c += i"),
    ("mae", "t, p", "return sum(abs(t[i] - p[i]) for i in range(1, len(t) - 1)) / len(t)",
     "skips_ends", "first case and the last"),
    ("accuracy", "t, p", "n = {}\nfor hit in t == p: n[hit] += 1\nreturn n[True] / len(t)",
     "missing_key", "KeyError"),
    ("mae", "t, p", "e = 0\nfor i in len(t): e += abs(t[i] - p[i])\nreturn e / len(t)",
     "needs_several", "one value"),
    ("precision", "t, p", "return np.sum(t * p) / np.sum((p == 1) - (t == 1))",
     "subtracts_masks", "`-`"),
    ("mse", "t, p", "def square(e): e ** 2\nreturn sum(square(e) for e in t - p) / len(t)",
     "helper_no_return", "`None`"),
    ("p07_worst_share", "t, p", "e = t - p\nreturn max(e ** 2) / np.sum(e)",
     "missing_step", "Look at `e`"),
    ("log_loss", "t, p", "return -np.mean(np.log(p * t) + (1 - t) * np.log(1 - p))",
     "misplaced_bracket", "np.log(p * t)"),
    ("mae", "t, p", "return answer(t, p)", "calls_itself", "without end"),
    ("mae", "t, p", "return f'MAE: {np.mean(t - p):.2f}'", "returns_text", "returns text"),
    ("log_loss", "t, p", "return -np.mean(p * np.log(t) + (1 - p) * np.log(1 - t))",
     "log_of_zero", "logarithm of 0"),
    ("recall", "t, p", "return np.mean(p[t == 'yes'] == 'yes')", "empty_mean", "no values"),
    ("precision", "t, p", "try: return tp / p.sum()\nexcept Exception as error: print(error)",
     "caught_error", "NameError: name 'tp' is not defined"),
    ("p03_any_class", "t, p, c",
     "n = Counter()\nfor pair in zip(t == c, p == c):\n  try: {}[pair]\n"
     "  except KeyError: n[pair] += 1\nreturn n[1, 1] / (n[1, 1] + n[1, 0] + 1e-12)",
     "recall", "really are in the class"),
    ("p02_class_matrix", "t, p, k",
     "seen = np.unique([t, p])\nreturn [[sum((t == a) & (p == b)) for b in seen] for a in seen]",
     "missing_class", "only while every class has cases"),
    ("p03_any_class", "t, g, c",
     "tp, fp = sum((t == c) & (g == c)), sum((t != g) & (t != c))\nreturn tp / (tp + fp)",
     "wrong_denominator",
     "not count cases where `y_pred != positive and y_true != positive and y_true != y_pred`"),
    ("group_recall", "t, p, groups, name", "return np.sum(t * p) / np.sum(t[groups == name])",
     "wrong_numerator", "The numerator should not count cases where `groups != name"),
    ("p14_lowest_recall", "t, p, groups",
     "return min(np.mean((t == p)[groups == g]) for g in set(groups))",
     "accuracy", "It then takes the lowest."),
    ("at_threshold", "t, s, c", "return np.mean((s >= c) == t), np.mean(s[t == 1] >= c)",
     "one_of_a_pair", "first value is wrong.\nFor that value alone:\nYour function computes accu"),
    ("recall_at_k", "found, k", "return found[:k - 1].sum() / found.sum()",
     "changed_argument", "`k - 1` in place of `k`"),
    ("accuracy", "t, p", "return (1 - np.sum(t != p)) / len(t)",
     "wrong_numerator", "The denominator is right"),
    ("p13_leave_one_out", "r, n", "return r * n / (n + 1)", "wrong_operation", "Look at `n + 1`"),
    ("safe_precision", "t, p", TP + "return tp / p.sum() if tp else np.nan",
     "wrong_guard", "when the numerator is 0"),
]  # fmt: skip


@pytest.mark.parametrize(("exercise_id", "arguments", "body", "mistake", "words"), CAUSES)
def test_the_true_cause_is_put_into_words(exercise_id, arguments, body, mistake, words, pseudo_po):
    feedback = feedback_on(exercise_id, body, arguments)
    assert feedback.mistake == mistake, feedback
    assert words in str(feedback)
    assert "formula is right" not in str(feedback)
    with spoken(pseudo_po):
        assert english_in(text_of_html(feedback._repr_html_())) == []


@pytest.mark.parametrize(
    ("body", "passes"),
    [
        (TP + "return tp / p.sum()", False),
        ("return t[p == 1].mean()", False),
        (TP + "if len(p) == 0: return np.nan\nreturn tp / p.sum()", False),
        (TP + "try: return tp / p.sum()\nexcept ZeroDivisionError: return np.nan", False),
        (TP + "try: return int(tp) / int(p.sum())\nexcept ZeroDivisionError: return np.nan", True),
        (TP + "with np.errstate(invalid='ignore'): return tp / p.sum()", True),
        (TP + "return np.divide(tp, p.sum(), out=np.array(np.nan), where=p.any())", True),
        (TP + "return np.where(p.any(), tp / p.sum(), np.nan)", True),
    ],
)
def test_zero_over_zero_needs_a_deliberate_guard(body, passes):
    feedback = feedback_on("safe_precision", body)
    assert feedback.mistake == (None if passes else "no_guard")
    assert feedback.passed == passes != ("RuntimeWarning" in str(feedback))


def test_a_guard_that_stops_is_told_what_to_return():
    feedback = feedback_on("safe_precision", TP + "return tp / p.sum() if p.any() else nan")
    assert feedback.mistake == "guard_crashes"
    assert "`np.nan`" in str(feedback)


def test_an_exercise_can_ask_for_a_number_at_zero_over_zero():
    entry = CountMetric("x", hints=(), name="precision", formula="P", if_undefined=0)
    with quietly():
        feedback = entry.judge(lambda t, p: t[p == 1].mean(), None)
    assert feedback.mistake == "no_guard"
    assert "If it is 0, return `0`." in str(feedback)


@pytest.mark.parametrize("kind", ["np.array", "list", "pd.Series"])
def test_words_from_outside_the_function_are_noticed(kind):
    before = f"animal, guess = {kind}(['cat', 'dog']), {kind}(['cat', 'cat'])"
    feedback = feedback_on("accuracy", "return np.mean(animal == guess)", before=before)
    assert "`animal` and `guess` from outside" in str(feedback.headline)


def test_missing_brackets_come_before_the_constant_that_they_cause():
    step = ProofStep("x", hints=(), reference=lambda p: 2 * p / (p + 1), ranges={"p": (0.1, 0.9)})
    with quietly():
        feedback = step.judge(define("def answer(p):\n    return 2 * p / p + 1\n"), None)
    assert feedback.mistake == "missing_brackets"


@pytest.mark.parametrize(
    "body",
    ["np.mean(t != p)", "sum(t == p) / sum(t != p)", "p[t == 1].mean()", "np.mean(t + p == 0)"],
)
def test_accuracy_is_explained_without_the_names_of_a_later_lesson(body):
    feedback = feedback_on("accuracy", f"return {body}")
    assert feedback.mistake
    assert not re.search(r"\b([TF][PN]|N)\b", str(feedback))


def test_shares_in_place_of_counts_are_not_blamed():
    body = "tp, fp = np.mean(t * p), np.mean(p > t)\nreturn fp / (tp + fp)"
    assert "variable" not in str(feedback_on("precision", body))


@pytest.mark.parametrize(
    ("exercise_id", "answer", "words"),
    [
        ("tally_by_eye", (2, 1, 3, 4), "add up to 10, and not to 11"),
        ("other_thresholds", (1, 3 / 7, 7 / 12, 1), "flags all twelve"),
        ("other_thresholds", (1, 0.42, 0.7, 1), "very close"),
        ("other_thresholds", (1, 0.4, 0.7, 1), "rounded too far"),
        ("p11_perfect_record", 20, "only 0.84"),
        ("second_centre", 0.1, "FP + 4 × FN is 62"),
        ("capstone_threshold", 0.25, "too low"),
        ("capstone_threshold", 0.9, "too high"),
        ("capstone_threshold", 0.52, "Correct. Your answer `0.52` is one of the right ones"),
    ],
)
def test_values_are_told_what_is_wrong(exercise_id, answer, words):
    assert words in str(check(exercise_id, answer))


@pytest.mark.parametrize(
    ("given", "mistake"),
    [(2 / 3, None), (0.67, None), (0.667, None), (0.665, "near"), (0.66, "truncated")],
)
def test_an_exact_slip_fails_however_near_it_is(given, mistake):
    slips = [Slip("near", "Near.", 0.665), Slip("looks_rounded", "Rounded.", 0.67)]
    feedback = Value("x", hints=(), answer=2 / 3, decimals=2, slips=slips).judge(given, None)
    assert (feedback.passed, feedback.mistake) == (mistake is None, mistake)


def test_dividing_by_the_shape_is_named():
    assert "`.shape`" in str(feedback_on("mae", "return abs(t - p).sum() / t.shape"))
