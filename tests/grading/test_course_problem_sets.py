"""The course's own problem sets, from hand-in to feedback."""

import re

import pytest

from course_lib import check, paths
from course_lib.exercises import unseen_inputs
from course_tools.authoring import masters
from course_tools.grading.grade import grade
from course_tools.grading.notebook.cells import read_cells
from course_tools.grading.notebook.problem_sets import load_all, recognise
from course_tools.grading.notebook.submission import UNTOUCHED
from course_tools.grading.run.steps import SEED
from harness.invented_class import as_file, code, marked, messy_submissions, notebook, save
from tests.grading.classroom import Page, read_rows

NAMES = sorted(path.stem for path in paths.PROBLEMS.glob("*.ipynb"))
FIRST = "01_accuracy"
PROJECT = "16_your_project"  # each of its steps builds on those before it
MESSES = messy_submissions(FIRST)


def graded(root, files, **options):
    save(root / "in", files)
    grade(root / "in", root / "out", jobs=2, **options)
    return read_rows(root / "out")


def stripped(book):
    """As after an editor that keeps only the text, and a student who deleted the comments."""
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in book["cells"]]
    for cell in cells:
        if cell["source"].startswith("# Answer to"):
            cell["source"] = cell["source"].partition("\n")[2]
    return {"cells": cells}


def needed(name, index):
    return slice(0 if name == PROJECT else index, index + 1)


def only(book, kept):
    """Every other answer is deleted."""
    others = marked(book["cells"], "solution")
    del others[kept]
    return book | {"cells": [cell for cell in book["cells"] if cell not in others]}


def points_of(name):
    tests = marked(notebook(name)["cells"], "grade")
    return [cell["metadata"]["nbgrader"]["points"] for cell in tests if cell["cell_type"] == "code"]


@pytest.fixture(scope="module")
def course_rows(tmp_path_factory):
    files = {}
    for number, name in enumerate(NAMES):
        solved = notebook(name)
        books = {"solved": solved, "stripped": stripped(solved)}
        books["blank"] = notebook(name, solved=False)
        books |= {
            f"only {at}": only(solved, needed(name, at)) for at in range(len(points_of(name)))
        }
        files |= {f"{who}/hw ({number}).ipynb": as_file(book) for who, book in books.items()}
    return graded(tmp_path_factory.mktemp("course"), files)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_full_marks_when_solved_none_when_blank_and_each_problem_stands_alone(course_rows, name):
    rows, points = [row for row in course_rows if row["problem_set"] == name], points_of(name)
    expected = {"solved": sum(points), "stripped": sum(points), "blank": 0}
    expected |= {f"only {at}": sum(points[needed(name, at)]) for at in range(len(points))}
    assert {row["student"]: float(row["score"]) for row in rows} == expected
    assert {float(row["max_score"]) for row in rows} == {sum(points)}
    notes = {row["student"]: row["notes"] for row in rows if not row["student"].startswith("only")}
    by_hand = "Left to mark by hand: 10 more points." if name == PROJECT else ""
    blank = f"{UNTOUCHED} {by_hand}".strip()
    assert notes == {"solved": by_hand, "stripped": by_hand, "blank": blank}


@pytest.fixture(scope="module")
def messy_rows(tmp_path_factory):
    files = {f"{who}/{name}": data for who, m in MESSES.items() for name, data in m.files.items()}
    rows = graded(tmp_path_factory.mktemp("messy"), files, timeout=1.5, memory=500)
    assert len(rows) == len(MESSES)
    return {row["student"]: row for row in rows}


@pytest.mark.parametrize("label", MESSES)
def test_a_messy_submission_gets_its_fair_score(messy_rows, label):
    row, fair = messy_rows[label], MESSES[label].fair
    assert (float(row["score"]) if row["score"] else None) == fair
    assert row["notes"] or fair is not None


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("two versions", "The best, 01_accuracy (1).ipynb, counts"),
        ("truncated JSON", "cut short"),
        ("empty file", "is empty"),
        ("only a PDF", "01_accuracy.pdf"),
        ("endless loop in an answer cell", "more than 1.5 s"),
        ("segmentation fault in an answer", "crash"),
        ("answer cell duplicated", "several versions"),
        ("test cell emptied", "was edited"),
    ],
)
def test_notes_give_the_reason(messy_rows, label, reason):
    assert reason in messy_rows[label]["notes"]


def with_error_rate(source):
    book = notebook(FIRST)
    next(cell for cell in book["cells"] if cell["id"] == "p01_error_rate")["source"] = source
    return as_file(book)


def test_memorised_values_earn_nothing(tmp_path):
    seen = {}

    def recorder(y_true, y_pred):
        return seen.setdefault(
            str((y_true.tolist(), y_pred.tolist())), float((y_true != y_pred).mean())
        )

    assert check("p01_error_rate", recorder).passed
    source = f"def error_rate(a, b):\n    return {seen}.get(str((a.tolist(), b.tolist())), 0.5)"
    names = {}
    exec(source, names)
    assert check("p01_error_rate", names["error_rate"]).passed
    [row] = graded(tmp_path, {"ann/hw.ipynb": with_error_rate(source)})
    assert float(row["max_score"]) - float(row["score"]) == 2


def test_feedback_is_what_check_says_and_the_summary_counts_it(tmp_path):
    wrong = "def error_rate(y_true, y_pred):\n    return (y_true == y_pred).mean()"
    names = {}
    exec(wrong, names)
    with unseen_inputs(SEED):
        feedback = check("p01_error_rate", names["error_rate"])
    files = {f"s{n}/hw.ipynb": with_error_rate(wrong) for n in range(3)}
    files |= {
        "typo/hw.ipynb": with_error_rate("def f(:"),
        "fine/hw.ipynb": as_file(notebook(FIRST)),
    }
    graded(tmp_path, files | {"blank/hw.ipynb": as_file(notebook(FIRST, solved=False))})
    page = Page(tmp_path / "out/feedback/s0/01_accuracy.html").text
    found = re.search(r"(?s)What the test found(.*)How to solve it", page)[1]
    assert re.sub(r"\s", "", f"Not yet. {found}") == re.sub(r"[\s`]", "", str(feedback))
    assert "✗ 0 / 2" in page
    summary = Page(tmp_path / "out/summary.html").text
    assert f"3 {feedback.headline}" in summary
    assert "1 The answer cell stopped with SyntaxError." in summary
    assert "1 right, 4 wrong, 1 blank" in summary


@pytest.mark.parametrize("results", [("bad / 2", "missed / 2"), ("7", "8")])
def test_one_mistake_is_one_row_whatever_its_wording(tmp_path, results):
    wrong = [f"def error_rate(y_true, y_pred):\n    return {result}" for result in results]
    graded(tmp_path, {f"s{n}/hw.ipynb": with_error_rate(each) for n, each in enumerate(wrong)})
    summary = Page(tmp_path / "out/summary.html")
    assert "0 right, 2 wrong" in summary.text
    assert len([link for link in summary.links if "#problem" in link]) == 1
    if "7" in results:
        assert "2 For example: Your function gives 7" in summary.text


def test_the_wrong_notebook_is_noted_for_the_lecturer_and_the_student(tmp_path):
    files = {f"s{n}/hw.ipynb": as_file(notebook(FIRST)) for n in range(2)} | {
        "untouched/hw.ipynb": as_file(notebook(FIRST, solved=False)),
        "other/hw.ipynb": as_file(notebook(NAMES[1])),
        "lesson/hw.ipynb": (paths.NOTEBOOKS / f"{FIRST}.ipynb").read_bytes(),
    }
    expected = {
        "untouched": str(UNTOUCHED),
        "other": f"The wrong problem set? Most of the class handed in {FIRST}.",
        "lesson": f"hw.ipynb is the lesson {FIRST}, not a problem set.",
    }
    for _ in ("the first run", "a rerun"):
        rows = graded(tmp_path, files)
        assert {row["student"]: row["notes"] for row in rows if row["notes"]} == expected
        for student, note in expected.items():
            [page] = (tmp_path / "out/feedback" / student).iterdir()
            assert Page(page).text.count(note) == (student != "other")  # a doubt is private
            assert note in Page(tmp_path / "out/summary.html").text


def test_a_lesson_or_a_strangers_notebook_is_no_problem_set():
    problem_sets = load_all(None)
    books = [masters.for_learners(masters.read(path), solved=True) for path in masters.lessons()]
    for book in [*books, {"cells": [code("import numpy as np")]}, {"cells": []}]:
        assert recognise(read_cells(as_file(book)), problem_sets, "hw.ipynb") == []


def test_answers_pasted_into_a_new_notebook_are_found(tmp_path):
    answers = stripped({"cells": marked(notebook(FIRST)["cells"], "solution")})["cells"]
    book = {"cells": [code("\n".join(cell["source"] for cell in answers))]}
    [row] = graded(tmp_path, {"ann/Untitled.ipynb": as_file(book)})
    assert (row["problem_set"], row["score"]) == (FIRST, row["max_score"])
