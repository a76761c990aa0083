"""The project of release 80cde4a: many right answers pass, and each leak is named."""

import csv

import nbformat
import pytest

from course_lib.exercises import check, solution
from course_tools import cli
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from tests.pseudo_language import english_in

pytestmark = pytest.mark.slow  # test_80cde4a.py grades a stored handout of it in every run

FOLDER = next(each for each in registry.homes() if each.name.startswith("16"))
BLANK = FOLDER / "retired/80cde4a/en.ipynb"
STEPS = ["metric", "split", "baseline", "folds", "choice", "test", "groups"]
RANDOM, BY_TIME = "data, stratify=data[target], random_state=0", "data, shuffle=False"
HELD_OUT = "cross_predict(model, train, splitter, features, target)"
SPLIT, CHOICE = "step2 = ", "step5 = "


@pytest.fixture(autouse=True)
def no_earlier_looks():
    looks = registry.find("p16_test", Exercise).worked_out.looks
    looks.clear()
    yield
    looks.clear()


def notebook(brief, edits):
    solved = nbformat.read(BLANK, as_version=4)
    for step in STEPS:
        [cell] = [cell for cell in solved.cells if cell.id == f"p16_{step}"]
        cell.source = f"# Answer to {cell.id}\n{solution(f'project_{step}').paragraphs[-1]}"
    for old, new in {'brief = "hotel"  #': f'brief = "{brief}"  #', **edits}.items():
        [cell] = [cell for cell in solved.cells if cell.cell_type == "code" and old in cell.source]
        cell.source = cell.source.replace(old, new)
    return solved


def work(brief, edits, last="groups"):
    """The answers of the solved problem set, with these changes to its code."""
    names = {}
    for cell in notebook(brief, edits).cells:
        if cell.cell_type == "code" and "require(" not in cell.source:
            exec(cell.source, names)
        if cell.id == f"p16_{last}":
            return names[f"step{STEPS.index(last) + 1}"]


@pytest.mark.parametrize(
    ("brief", "edits"),
    [
        ("loans", {}),
        ("hotel", {}),
        (
            "loans",
            {
                RANDOM: "data, test_size=0.1, random_state=7",
                "Classifier(max_depth=4": "Classifier(max_depth=2",
                "KFold(5": "KFold(3",
            },
        ),
        (
            "loans",
            {
                "LogisticRegression(),": "LogisticRegression(class_weight='balanced'),",
                '"job" if': '"records" if',
                CHOICE: f"costs = costs.round(2)\n{CHOICE}",
            },
        ),
        (
            "hotel",
            {
                f"train_test_split({BY_TIME})": "data[:9000], data[data.arrival >= '2017-04']",
                "TimeSeriesSplit(5)": "TimeSeriesSplit(3, gap=50)",
                "constant_costs.idxmin()": "train[target].quantile(0.75)",
                'else "channel"': 'else "room"',
            },
        ),
    ],
)
def test_different_right_answers_pass(brief, edits):
    answer = work(brief, edits)
    for step in STEPS:
        assert check(f"p16_{step}", answer).passed, check(f"p16_{step}", answer)


ON_TEST = """values = fit_and_predict(models[name], train, test, features, target)
    truth = test[target]"""
TRUTH = "truth = train.loc[values.index, target]"
WRONG = [
    ("loans", "metric", "swapped_costs", {"too_low + too_high": "too_high + too_low"}),
    ("hotel", "metric", "total", {"np.mean(cost": "np.sum(cost"}),
    ("loans", "split", "shared_rows", {SPLIT: f"train = data\n{SPLIT}"}),
    ("loans", "split", "other_rows", {SPLIT: f"test = test.reset_index()\n{SPLIT}"}),
    ("loans", "split", "not_like_the_use", {RANDOM: "data.sort_values('bad'), shuffle=False"}),
    ("hotel", "split", "not_like_the_use", {BY_TIME: "data, random_state=0"}),
    ("hotel", "split", "sizes", {BY_TIME: f"{BY_TIME}, test_size=20"}),
    ("hotel", "baseline", "waits", {BY_TIME: "data, random_state=0"}),
    ("loans", "baseline", "weak_baseline", {"constant_costs.idxmin()": "0"}),
    ("loans", "folds", "target_in_features", {'["years_in_job"': '["bad"'}),
    (
        "hotel",
        "folds",
        "target_in_features",
        {
            SPLIT: f"train['tax'], test['tax'] = train.price / 9, test.price / 9\n{SPLIT}",
            '["days_ahead"': '["tax"',
        },
    ),
    ("hotel", "folds", "folds_not_like_the_use", {"TimeSeriesSplit(5)": "KFold(5)"}),
    ("hotel", "folds", "folds_touch_test", {HELD_OUT: HELD_OUT.replace("train", "data")}),
    (
        "loans",
        "folds",
        "folds_touch_test",
        {HELD_OUT: HELD_OUT.replace("train", "data") + "[train.index]"},
    ),
    (
        "loans",
        "folds",
        "not_held_out",
        {HELD_OUT: "fit_and_predict(model, train, train, features, target)"},
    ),
    ("loans", "folds", "not_repeatable", {"shuffle=True, random_state=0": "shuffle=True"}),
    ("loans", "folds", "other_rows", {HELD_OUT: f"{HELD_OUT}.reset_index(drop=True)"}),
    ("loans", "folds", None, {HELD_OUT: f"1 - {HELD_OUT}"}),
    ("loans", "choice", "chosen_on_test", {TRUTH: ON_TEST}),
    ("hotel", "choice", "chosen_on_test", {TRUTH: ON_TEST}),
    ("loans", "choice", "not_held_out", {TRUTH: ON_TEST.replace("test", "train")}),
    ("loans", "choice", None, {TRUTH: "truth = train[target].to_numpy()"}),
    ("hotel", "choice", "best_on_test", {CHOICE: f"chosen, setting = 'linear', 30\n{CHOICE}"}),
    ("loans", "choice", "not_cheapest", {"costs[chosen].idxmin()": "0.5"}),
    ("loans", "choice", "few_settings", {"np.arange(0.05, 1, 0.05)": "[0.5, 0.6]"}),
    ("hotel", "test", "fitted_on_test", {"models[chosen], train": "models[chosen], data"}),
    ("loans", "test", "test_cost", {"decide(predictions, setting))": "decide(predictions, 0.5))"}),
    (
        "hotel",
        "test",
        "baseline_cost",
        {"mean_cost(test[target], baseline)": "mean_cost(train[target], baseline)"},
    ),
    ("loans", "groups", "group_model", {"mean_cost(rows[target], decisions)": "test_cost"}),
]


@pytest.mark.parametrize(("brief", "step", "mistake", "edits"), WRONG)
def test_a_wrong_answer_gets_its_own_cause(brief, step, mistake, edits):
    feedback = check(f"p16_{step}", work(brief, edits, last=step))
    assert (feedback.passed, feedback.mistake) == (False, mistake), feedback


@pytest.mark.parametrize(
    ("brief", "edits", "cause"),
    [
        ("loans", {"too_low + too_high": "too_high + too_low"}, "swapped_costs"),
        ("loans", {"np.mean(cost": "np.sum(cost"}, "total"),
        ("hotel", {BY_TIME: "data, random_state=0"}, "not_like_the_use"),
        ("loans", {"constant_costs.idxmin()": "0"}, "weak_baseline"),
        ("loans", {"costs[chosen].idxmin()": "0.5"}, "not_cheapest"),
    ],
)
def test_an_early_mistake_is_named_once_and_later_steps_wait_for_it(brief, edits, cause):
    answer = work(brief, edits)
    first, *later = filter(None, (check(f"p16_{step}", answer).mistake for step in STEPS))
    assert (first, set(later)) == (cause, {"waits"})


def test_a_second_look_is_noticed_and_has_two_ways_on(pseudo):
    first = work("loans", {})
    second = work("loans", {"LogisticRegression(),": "LogisticRegression(C=0.01),"})
    assert check("p16_test", first).passed and check("p16_test", first).passed
    noticed = check("p16_test", second)
    assert noticed.mistake == "second_look" and english_in(str(noticed)) == []
    admitted = check("p16_test", second | {"looks": 2})
    assert admitted.passed and admitted.details
    assert check("p16_test", first).passed
    assert check("p16_test", work("hotel", {})).passed


def test_an_entry_of_the_wrong_form_gets_a_verdict():
    answer = work("loans", {})
    train = answer["train"]
    for step in STEPS:
        exercise = registry.find(f"p16_{step}", Exercise).worked_out
        for key in exercise.keys:
            for value in (None, "x", [[1]], {"a": 1}, train["job"].head(), train.head(0), ...):
                assert not exercise.judge(answer | {key: value}, None).passed
    assert check("p16_split", answer | {"brief": "Hotels"}).mistake == "no_brief"


@pytest.mark.parametrize("brief", ["loans", "hotel"])
def test_a_worked_lesson_still_passes(brief):
    answer = work(brief, {})
    for step in STEPS:
        assert check(f"project_{step}", answer).passed


def test_the_grader_marks_either_brief_and_keeps_students_looks_apart(tmp_path):
    other_model = {"LogisticRegression(),": "LogisticRegression(C=0.01),"}
    checked_twice = {"step7 = ": "require('p16_test', step6)\nstep7 = "}
    only_for_loans = {'4 if brief == "loans" else 3': "4"}
    students = {
        "ann": notebook("loans", checked_twice | only_for_loans),
        "ben": notebook("loans", other_model),
        "cho": notebook("hotel", {}),
        "dan": notebook("hotel", {BY_TIME: "data, random_state=0"}),
        "eve": nbformat.read(BLANK, as_version=4),
    }
    (tmp_path / "in").mkdir()
    for name, handed_in in students.items():
        nbformat.write(handed_in, tmp_path / "in" / f"{name}.ipynb")
    assert cli.main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"ann": 12, "ben": 12, "cho": 12, "dan": 2, "eve": 0}
