"""The project: many right answers pass, each mistake is named, and the template stands alone."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

from course_lib import check, datasets, models, paths
from course_tools.authoring import masters
from course_tools.course.cells import has_tag, is_for_learners
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry

FOLDER = paths.SOURCE / "16_your_project"


def code_of(name):
    cells = masters.for_learners(masters.read(FOLDER / name), solved=True).cells
    return [cell for cell in cells if cell.cell_type == "code" and is_for_learners(cell)]


CELLS = {"loans": code_of("lesson.py"), "hotel": code_of("problems.py")}
ANSWERS = {
    "loans": [cell for cell in CELLS["loans"] if "answer" in cell.metadata],
    "hotel": [cell for cell in CELLS["hotel"] if cell.source.startswith("# Answer to")],
}
IDS = {brief: [cell.id for cell in cells] for brief, cells in ANSWERS.items()}


@pytest.fixture(autouse=True)
def no_earlier_looks():
    yield
    for ids in IDS.values():
        registry.find(ids[-1], Exercise).worked_out.looks.clear()


def without_check(cell):
    return cell.source.partition("\ncheck(")[0]


@cache
def names_after(*sources):
    """Most answers start alike, and that part fits its models once."""
    names = dict(names_after(*sources[:-1])) if sources[:-1] else {}
    exec(sources[-1], names)
    return names


def work(brief, edits, last=8):
    """What a step hands over, after these changes to the solutions."""
    sources, unused = [], set(edits)
    for cell in CELLS[brief]:
        source = without_check(cell)
        if cell in ANSWERS[brief]:
            for old, new in edits.items():
                unused -= {old} if old in source else set()
                source = source.replace(old, new)
        if "require(" not in source and "plots." not in source:
            sources.append(source)
        if cell.id == IDS[brief][last - 1]:
            assert not unused
            return names_after(*sources)[f"step{last}"]


LOSS = "np.mean(2000 * accepted_bad + 500 * refused_good)"
REPEATED = "from sklearn.model_selection import ShuffleSplit\nsplitter = ShuffleSplit(3,"
BY_DAY = ', clusters=test["arrival"]'


@pytest.mark.parametrize(
    ("brief", "edits"),
    [
        ("loans", {}),
        ("hotel", {}),
        (
            "loans",
            {
                LOSS: "np.mean(4 * accepted_bad + refused_good)",
                "data, random_state=0": "data, test_size=0.1, random_state=7",
                "features = before": "features = ['job', 'records', 'income']",
                "KFold(5": "KFold(3",
                "versus=no_model": "versus=no_model, seed=5",
            },
        ),
        (
            "hotel",
            {
                "1.5 * too_low + 0.5 *": "3 * too_low +",
                '"price")\n\nstep5 = dict(': '"price", "arrival")\n\nstep5 = dict(',
                "held_out=held_out": "held_out=held_out, by='arrival'",
                BY_DAY: ', clusters=test["arrival"].dt.to_period("W").astype(str)',
            },
        ),
    ],
)
def test_different_right_answers_pass(brief, edits):
    answer = work(brief, edits)
    for name in IDS[brief]:
        assert check(name, answer).passed, check(name, answer)


WRONG = [
    ("loans", 1, "equal_costs", {LOSS: "metrics.accuracy(y_true, y_pred)"}),
    ("loans", 1, "one_kind", {LOSS: "1 - metrics.recall(y_true, y_pred)"}),
    ("loans", 1, "not_money", {LOSS: "1 - metrics.f1(y_true, y_pred)"}),
    ("loans", 1, "not_money", {LOSS: "0"}),
    ("loans", 1, "swapped_costs", {"2000": "125"}),
    ("loans", 1, "other_costs", {"2000": "2500"}),
    ("loans", 1, "not_a_loss", {LOSS: "np.mean((y_pred == 0) * (500 - 2500 * y_true))"}),
    ("loans", 1, "total", {"np.mean(2000": "np.sum(2000"}),
    ("loans", 1, "metric_error", {LOSS: "1 / 0"}),
    ("loans", 1, "wrong_form", {"return ": ""}),
    ("hotel", 1, "other_costs", {"1.5 *": "1 *"}),
    ("hotel", 1, "not_money", {"np.mean(1.5 * too_low": "np.mean(too_low**2"}),
    ("loans", 2, "known_later", {'"debt", ': ""}),
    ("hotel", 2, "known_in_time", {'["nights"': '["arrival", "nights"'}),
    ("loans", 2, "wrong_form", {'"debt"': '"dept"'}),
    ("hotel", 3, "not_like_the_use", {"shuffle=False": "random_state=0"}),
    ("loans", 4, "weak_baseline", {"baseline = 1": "baseline = 0"}),
    ("hotel", 4, "weak_baseline", {"shift_costs.idxmin()": "0"}),
    ("loans", 4, "waits", {"2000": "500"}),
    ("loans", 5, "known_later", {"features = before": "features = [*before, 'debt']"}),
    ("hotel", 5, "folds_not_like_the_use", {"TimeSeriesSplit(5)": "KFold(5)"}),
    ("loans", 5, "repeats", {"splitter = KFold(5, shuffle=True,": REPEATED}),
    ("loans", 6, "not_cheapest", {"costs[chosen].idxmin()": "0.5"}),
    ("loans", 7, "group_rows", {'train[train["bad"] == 0]': "train"}),
    ("loans", 7, "group_harm", {">= setting": ">= 0.5"}),
    ("loans", 7, "not_the_worst", {'["refused"].idxmax()': '["rows"].idxmax()'}),
    ("loans", 7, "other_column", {'column = "job"': 'column = "home"'}),
    ("loans", 8, "waits", {'column = "job"': 'column = "home"'}),
    ("loans", 8, "interval", {", versus=no_model": ""}),
    ("hotel", 8, "baseline_cost", {'test["earlier_price"] + baseline': 'test["earlier_price"]'}),
    ("hotel", 8, "not_clustered", {BY_DAY: ""}),
]


@pytest.mark.parametrize(("brief", "step", "mistake", "edits"), WRONG)
def test_a_wrong_answer_gets_its_own_cause(brief, step, mistake, edits):
    feedback = check(IDS[brief][step - 1], work(brief, edits, last=step))
    assert (feedback.passed, feedback.mistake) == (False, mistake), feedback


def test_a_model_that_refuses_every_good_part_time_worker_is_told_so():
    """Even where other groups fare as badly, and the learner has named one of those."""
    answer = work("loans", {"features = before": "features = ['job', 'records', 'amount']"})
    assert answer["worst"] == "freelance"
    assert "`part time`, your model refuses 334 of 335" in str(check("loan_refused", answer))
    assert "`part time`, your model refuses 116 of 117" in str(check("loan_test", answer))


@pytest.mark.slow
@pytest.mark.parametrize("brief", IDS)
def test_an_entry_of_the_wrong_form_gets_a_verdict(brief):
    answer = work(brief, {})
    train = answer["train"]
    for name in IDS[brief]:
        exercise = registry.find(name, Exercise).worked_out
        for key in exercise.keys:
            for value in (None, "x", [[1]], {"a": 1}, train["price"].head(), train.head(0), ...):
                assert not exercise.judge(answer | {key: value}, None).passed


@pytest.mark.parametrize("target", ['"bad"', '"price"'])
@pytest.mark.parametrize("step", range(1, 9))
def test_no_solution_of_the_lesson_solves_its_problem(step, target):
    """Not even with the target renamed, and with every earlier problem right."""
    pasted = without_check(ANSWERS["loans"][step - 1]).replace('"bad"', target)
    try:
        answer = work("hotel", {ANSWERS["hotel"][step - 1].source: pasted}, last=step)
    except (KeyError, ValueError):  # it names the loans' columns, or fits a classifier
        return
    assert not check(IDS["hotel"][step - 1], answer).passed


TEMPLATE = "\n".join(cell.source for cell in CELLS["loans"] if has_tag(cell, "template"))


@pytest.mark.parametrize(
    ("split", "holds"),
    [
        ('TimeSeriesSplit(4), "arrival"', "my_train.arrival.max() < my_test.arrival.min()"),
        ('GroupKFold(4), "arrival"', "not my_test.arrival.isin(my_train.arrival).any()"),
        ("KFold(4, shuffle=True, random_state=0), None", "len(my_test) == len(my_data) // 4"),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_the_template_runs_alone_on_a_shuffled_file(split, holds, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    datasets.hotel_bookings().sample(2000, random_state=0).to_csv(tmp_path / "a.csv", index=False)
    code = TEMPLATE.replace('TimeSeriesSplit(4), "arrival"', split)
    code = code.replace("datasets.hotel_bookings()", "pd.read_csv('a.csv', parse_dates=[0])")
    code = code.replace("\nreport(", "\npage = report(")
    code += f"\nassert {holds} and len(my_data) == 2000 and page.lead.high < 0"
    exec(code, {})


@pytest.mark.parametrize("groups", ['"channel"', "None"])
def test_the_template_takes_gaps_in_the_groups_or_no_groups(groups):
    code = TEMPLATE.replace('my_groups = "channel"', f"my_groups = {groups}")
    code = code.replace("datasets.hotel_bookings()", "with_gaps")
    names = {"with_gaps": datasets.hotel_bookings().sample(1000, random_state=0)}
    names["with_gaps"].loc[names["with_gaps"].index[::5], "channel"] = None
    exec(code.replace("\nreport(", "\npage = report("), names)
    assert ("not given" in str(names["page"])) == (groups != "None")


def test_folds_of_groups_ask_for_their_column():
    with pytest.raises(ValueError, match="needs `by`"):
        list(models.folds(ROWS, GroupKFold(3), "y"))


ROWS = pd.DataFrame({"day": np.arange(40) % 10, "y": np.arange(40) // 20, "x": np.arange(40)})


@pytest.mark.parametrize("splitter", [KFold(3), GroupKFold(3), TimeSeriesSplit(3)])
def test_every_splitter_keeps_rows_together(splitter):
    parts = list(models.folds(ROWS, splitter, "y", "day"))
    assert [set(fit["day"]) & set(new["day"]) for fit, new in parts] == [set()] * 3


@pytest.mark.parametrize(
    ("rows", "features", "cause"),
    [
        (ROWS.assign(day=ROWS["day"].astype(str)), ["x"], "no order in time"),
        (ROWS.assign(day=ROWS["day"].replace(3, np.nan)), ["x"], "missing values"),
        (ROWS.assign(y=ROWS["y"] + 1), ["x"], "both 0s and 1s"),
        (pd.concat([ROWS, ROWS]), ["x"], "share a row number"),
        (ROWS, ["x", "y"], "leak"),
    ],
)
def test_a_table_that_would_mislead_is_refused(rows, features, cause):
    with pytest.raises(ValueError, match=cause):
        models.cross_predict(LogisticRegression(), rows, TimeSeriesSplit(3), features, "y", "day")
