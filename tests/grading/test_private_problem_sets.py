import shutil
from pathlib import Path

import nbgrader
import pytest

from course_tools.grading.notebook.problem_sets import load_all, private_notebooks
from harness.invented_class import save
from tests.grading.classroom import Page, book, cell, grade_quiz, quiz


def test_neither_hidden_tests_nor_solutions_reach_the_student(tmp_path):
    spy = "def half(x):\n    print('called with', x)\n    return 2"
    rows = grade_quiz(tmp_path, {"ann/a.ipynb": quiz(half=spy), "bo/a.ipynb": quiz(half="")})
    assert [row["score"] for row in rows.values()] == ["6", "6"]
    for student in rows:
        page = Page(tmp_path / "out/feedback" / student / "quiz.html").text
        assert "12345" not in page
        assert "x / 2" not in page


def test_an_error_shows_the_students_own_line(tmp_path):
    grade_quiz(tmp_path, {"ann/a.ipynb": quiz(half="def half(x):\n    return x / 0")})
    page = Page(tmp_path / "out/feedback/ann/quiz.html").text
    assert "ZeroDivisionError: division by zero\nin the line: return x / 0" in page


def test_the_instructors_data_is_beside_the_notebook_and_wins(tmp_path):
    reads = "total = sum(map(int, open('numbers.txt').read().split()))"
    rows = grade_quiz(tmp_path, {"ann/a.ipynb": quiz(total=reads), "ann/numbers.txt": b"0"})
    assert rows["ann"]["score"] == "7"


def test_partial_credit_and_cells_marked_by_hand(tmp_path):
    essay = cell("Because.", "why", solution=True, points=5) | {"cell_type": "markdown"}
    source = book(cell("x = 3", "x", solution=True), cell("x / 2", "x_test", points=2), essay)
    save(tmp_path, {"sets/week/parts.ipynb": source})
    row = grade_quiz(tmp_path, {"ann/a.ipynb": source}, problems=tmp_path / "sets")["ann"]
    assert list(row.values())[1:5] == ["parts", "1.5", "2", "Left to mark by hand: 5 more points."]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": b""}, "not a folder with notebooks"),
        ({"a.ipynb": b"{"}, "a.ipynb. The file is cut short"),
        ({"a.ipynb": book(cell("", "x", solution=True))}, "has no tests"),
        ({"a.ipynb": book(cell("", "t", points="two"))}, "needs a number"),
        ({"a.ipynb": book(*[cell("", "t", points=1)] * 2)}, "Two cells have the id t"),
        ({"a.ipynb": book(cell("### AUTOTEST x", "t", points=1))}, "AUTOTEST"),
        ({"a.ipynb": quiz(half="### BEGIN SOLUTION\nx = 1")}, "do not pair up"),
    ],
)
def test_a_problem_set_that_cannot_be_graded_is_refused(tmp_path, files, message):
    save(tmp_path, files)
    with pytest.raises(ValueError, match=message):
        load_all(tmp_path)


def test_twin_problem_sets_are_told_apart_by_folder_or_not_at_all(tmp_path):
    save(tmp_path / "sets", {"week1/a.ipynb": quiz(), "week2/a.ipynb": quiz()})
    files = {"ann/week2/a.ipynb": quiz(), "bo/a.ipynb": quiz()}
    rows = grade_quiz(tmp_path, files, problems=tmp_path / "sets")
    assert (rows["ann"]["problem_set"], rows["ann"]["score"]) == ("week2/a", "7")
    assert rows["bo"]["score"] == ""
    assert "It could be week1/a or week2/a." in rows["bo"]["notes"]
    with pytest.raises(ValueError, match="two notebooks named a"):
        private_notebooks(tmp_path / "sets")


def test_a_whole_nbgrader_course_is_graded_as_far_as_it_can_be(tmp_path, capsys):
    guide = Path(nbgrader.__file__).parent / "docs/source/user_guide"
    files = {
        f"{name}/hw.ipynb": (guide / f"submitted/{name}/ps1/problem1.ipynb").read_bytes()
        for name in ("bitdiddle", "hacker")
    }
    files["ann/hw.ipynb"] = (guide / "source/ps1_autotest/problem1.ipynb").read_bytes()
    rows = grade_quiz(
        tmp_path, files, problems=shutil.copytree(guide / "source", tmp_path / "source")
    )
    assert {name: (row["problem_set"], row["score"]) for name, row in rows.items()} == {
        "ann": ("ps1_autotest/problem1", ""),
        "bitdiddle": ("ps1/problem1", "1.5"),
        "hacker": ("ps1/problem1", "3"),
    }
    said = capsys.readouterr().out
    assert "ps1_autotest/problem1 is skipped. It uses `AUTOTEST`" in said
    assert "header is skipped. It has no tests." in said
