from contextlib import nullcontext

import pandas as pd
import pytest

from course_lib.exercises import check, unseen_inputs
from course_tools.tutor.diagnosis.evidence import Diagnosable
from course_tools.tutor.exercises import registry
from harness.corpus import answers, define
from tests.pseudo_language import english_in, spoken, text_of_html

ANSWERS = answers()


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer.place)
def test_each_answer_gets_its_true_cause_in_any_language(answer, pseudo_po, request):
    if answer.causes == ["endless_loop"]:
        request.getfixturevalue("impatient")
    # A right answer must also pass on inputs that only a grader draws.
    grading = (
        unseen_inputs(ANSWERS.index(answer) * 7919 - 100) if answer.is_right else nullcontext()
    )
    with spoken(pseudo_po), grading:
        feedback = check(answer.exercise, answer.function())
        assert english_in(text_of_html(feedback._repr_html_())) == []
    assert ("right" if feedback.passed else feedback.mistake or "unknown") in answer.causes, (
        feedback
    )
    assert "\n" not in str(feedback.headline)
    if not feedback.passed and feedback.mistake not in ("not_attempted", "calls_library"):
        first = registry.find(answer.exercise, Diagnosable).argument_names()[0]
        assert f"Here is an example:\n    {first} = " in str(feedback)
        assert "the right result is" in str(feedback)


@pytest.mark.parametrize(
    ("exercise_id", "result", "mistake"),
    [
        ("p11_middle", "tuple(np.quantile(a, [(1 + b) / 2, (1 - b) / 2]))", "reversed"),
        ("p01_error_rate", "np.sum(a != b)", "not_divided"),
        ("p01_error_rate", "np.sum(a != b) / (len(a) - 1)", "n_minus_one"),
        ("quantile_loss", "np.mean(abs((a - b) * (c[0] - (a < b)))) ** 0.5", "extra_root"),
        ("mean_cost", "(c[0] * np.sum(a < b) + c[1] * np.sum(a + b == 0)) / len(a)", "wrong_piece"),
    ],
)
def test_the_general_rules_serve_exercises_outside_the_corpus(exercise_id, result, mistake):
    answer = define(f"def answer(a, b, *c):\n    return {result}\n")
    assert check(exercise_id, answer).mistake == mistake


def test_a_formula_in_words_is_translated_when_it_is_shown(pseudo):
    feedback = check("accuracy", lambda t, p: (t == p).sum() / t.sum())
    assert english_in(str(feedback.headline).replace("`", ""), data="y true") == []


def test_a_right_formula_that_trips_on_one_label_passes_with_a_caution():
    def by_table(y_true, y_pred):
        table = pd.crosstab(y_true, y_pred).to_numpy()
        return (table[0, 0] + table[1, 1]) / table.sum()

    feedback = check("accuracy", by_table)
    assert feedback.passed
    assert "stops with `IndexError`" in str(feedback)
    assert check("accuracy", lambda t, p: (t == p).mean()).details == ()


@pytest.mark.parametrize(
    ("cause", "without_source"),
    [
        ("len_of_mask", "len_of_mask"),
        ("and_on_arrays", "and_on_arrays"),
        ("return_in_loop", "first_case_only"),
        ("last_case_only", "last_case_only"),
        ("is_for_equals", "is_for_equals"),
    ],
)
def test_python_slips_are_found_without_the_source(cause, without_source):
    chosen = [answer for answer in ANSWERS if answer.causes == [cause]][:2]
    found = {check(each.exercise, each.function(readable=False)).mistake for each in chosen}
    assert found == {without_source}
