import subprocess
import sys
import warnings

import numpy as np
import pytest
from sklearn.metrics import precision_score

from course_lib import metrics
from course_lib.exercises import NotPassed, check, hint, require, solution, unseen_inputs
from course_tools.tutor.kinds import Option, Quiz
from course_tools.tutor.learner import commands
from harness.corpus import define


def recall(y_true, y_pred):
    return y_pred[y_true == 1].mean()


def test_feedback_names_the_formula_and_shows_a_smallest_example():
    feedback = check("precision", recall)
    assert (feedback.passed, feedback.mistake) == (False, "recall")
    assert str(feedback.headline) == "Your function computes recall, `TP / (TP + FN)`."
    assert "y_true = [1, 0, 0]\n    y_pred = [1, 1, 0]" in str(feedback)
    assert "gives `1`, but the right result is `0.5`" in str(feedback)
    assert check("precision", recall) == feedback


def test_an_exception_comes_with_the_learners_line():
    feedback = check("mse", define("def answer(t, p):\n    e = t - p\n    return e.squared()\n"))
    assert "    return e.squared()" in str(feedback)
    assert "AttributeError" in str(feedback)


@pytest.mark.parametrize("function", [precision_score, metrics.precision])
def test_handing_over_the_librarys_function_does_not_pass(function):
    assert check("precision", function).mistake == "calls_library"


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (..., "not_attempted"),
        (0.75, "not_a_function"),
        (None, "not_a_function"),
        (lambda y_true: 1, "wrong_arguments"),
        (lambda t, p: sys.exit(), "error"),
        (lambda t, p: (x for x in t), "wrong_type"),
        (lambda t, p: 1j, "wrong_type"),
        (lambda t, p: {}, "wrong_type"),
        (lambda t, p: (), "returns_several"),
        (lambda t, p: np.nan, "not_finite"),
        (lambda t, p: np.random.default_rng().random(), "not_repeatable"),
    ],
)
@pytest.mark.parametrize("exercise", ["precision", "r2"])
def test_odd_answers_get_feedback_and_never_raise(exercise, answer, mistake):
    assert check(exercise, answer).mistake == mistake


def test_prints_and_warnings_stay_out_of_the_notebook(capsys, recwarn):
    def noisy(y_true, y_pred):
        print("out")
        print("err", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        return recall(y_true, y_pred)

    tracer = sys.gettrace()
    assert check("recall", noisy).passed
    assert (capsys.readouterr(), len(recwarn), sys.gettrace()) == (("", ""), 0, tracer)


def test_memorised_values_earn_nothing_on_unseen_inputs():
    memory = {}

    def learn(y_true, y_pred):
        return memory.setdefault((*y_true, *y_pred), recall(y_true, y_pred))

    def recite(y_true, y_pred):
        return memory.get((*y_true, *y_pred), 0.5)

    check("recall", learn)
    assert check("recall", recite).passed
    with unseen_inputs(5):
        assert not check("recall", recite).passed
    assert check("recall", recite).passed


def test_require_shows_the_feedback_and_raises_unless_it_passed(capsys):
    require("recall", recall)
    with pytest.raises(NotPassed) as raised:
        require("precision", recall)
    assert raised.value.feedback.mistake == "recall"
    assert capsys.readouterr().out == f"{check('recall', recall)}\n{raised.value.feedback}\n"


def test_a_mistyped_id_gets_the_nearest_ids():
    with pytest.raises(ValueError, match="nearest ids are: 'precision'"):
        check("Percision", recall)
    with pytest.raises(ValueError, match="id comes first"):
        check(recall, "recall")


def test_each_call_gives_the_next_hint():
    commands._hints_given.clear()
    shown = [str(hint("recall")) for _ in range(4)]
    assert [text[:11] for text in shown] == [f"Hint {n} of 3" for n in (1, 2, 3, 1)]
    assert 'solution("recall")' in shown[2]
    assert all("solution" not in str(hint("p01_by_hand")) for _ in range(3))


def test_solution_shows_the_solved_cell_without_its_markers():
    code = solution("mae").paragraphs[-1]
    assert code.startswith("def mae(") and "return" in code and "SOLUTION" not in code


def test_a_check_loads_the_exercises_of_one_lesson():
    program = (
        "import sys; from course_lib import check; check('mse', lambda a, b: 0);"
        "print(len({name.split('.')[0] for name in sys.modules if name.startswith('lesson_')}))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8") == "1\n"


def test_a_learners_text_stays_text():
    html = check("p01_which_model", "<img src=x>`<b>`")._repr_html_()
    assert "<img" not in html
    assert "<b>" not in html
    assert "&lt;img" in html


def test_a_quiz_hides_each_explanation_behind_its_option():
    quiz = Quiz("q", "Is 1 < 2?", [Option("Yes", "It is.", right=True), Option("No", "Count.")])
    assert str(quiz) == "Quiz. Is 1 < 2?\nA. Yes\nB. No"
    assert quiz._repr_html_().count("<details") == 2
    assert "1 &lt; 2" in quiz._repr_html_()


def test_checking_loads_no_heavy_library():
    code = (
        "import sys; from course_lib import check;"
        "from course_tools.tutor.exercises import registry;"
        "registry.entries(); a = b = 1; str(check('mse', lambda t, p: a + b));"
        "str(check('f1', lambda t, p: t.mean()));"
        "str(check('confusion_counts', lambda t, p: (1, 1, 1, 1)));"
        "print({'matplotlib', 'pandas', 'sklearn', 'sympy', 'jupytext', 'babel'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_first_import_inside_the_answer_is_not_an_endless_loop():
    code = (
        "from course_lib import check\n"
        "def answer(t, p):\n"
        "    from sklearn.metrics import confusion_matrix\n"
        "    return confusion_matrix(t, p).trace() / len(t)\n"
        "print(check('accuracy', answer).passed)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"
