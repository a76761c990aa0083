"""A set that a later release replaced is graded as it was handed out, also beside the new one."""

import json
import shutil

import pytest

from course_lib import paths
from course_tools.grading import grade as grading
from course_tools.grading.marks.rows import full_marks
from course_tools.grading.notebook.cells import read_cells
from course_tools.grading.notebook.problem_sets import load_all, recognise
from harness.invented_class import as_file, notebook, save
from tests.grading.classroom import read_rows

FIRST, OTHER = "01_accuracy", "02_confusion_matrix"


def as_it_was(book):
    """An invented past, in which one problem had another id."""
    text = as_file(book).decode().replace("Answer to p01_error_rate", "Answer to p01_old")
    for key in ("id", "grade_id"):
        text = text.replace(f'"{key}": "p01_error_rate', f'"{key}": "p01_old')
    return text.encode()


@pytest.fixture
def with_a_past(tmp_path, monkeypatch):
    folder = tmp_path / "source" / FIRST / "retired/past"
    save(folder, {"en.ipynb": as_it_was(notebook(FIRST, solved=False))})
    with monkeypatch.context() as patch:
        patch.setattr(paths, "SOURCE", tmp_path / "source")
        problem_sets = load_all(None)
    shutil.rmtree(tmp_path / "source")
    monkeypatch.setattr(grading, "load_all", lambda private: problem_sets)


def test_a_class_that_holds_both_is_one_class(with_a_past, tmp_path):
    old, new = as_it_was(notebook(FIRST)), as_file(notebook(FIRST))
    files = {"ann/a.ipynb": old, "bo/a.ipynb": new, "cy/a.ipynb": new, "di/a.ipynb": new}
    files |= {"eve/a.ipynb": as_file(notebook(FIRST, solved=False)), "eve/b.ipynb": old}
    save(tmp_path / "in", files)
    grading.grade(tmp_path / "in", tmp_path / "out", jobs=1)
    marks = f"ann,{FIRST},p01_old,1,\nbo,{FIRST},p01_error_rate,0,\n"
    sheet = f"student,problem_set,item,points,comment\n{marks}"
    (tmp_path / "out/marks.csv").write_text(sheet, "utf-8")
    grading.grade(tmp_path / "in", tmp_path / "out", jobs=1)
    rows = read_rows(tmp_path / "out")
    assert {(row["problem_set"], row["final"]) for row in rows} == {(FIRST, "yes")}
    assert [row["score"] for row in rows] == ["11", "10", "12", "12", "12"]
    assert [row["points:p01_old"] for row in rows] == ["1", "", "", "", "2"]


def test_it_is_found_below_another_set(with_a_past, tmp_path):
    cells = notebook(OTHER)["cells"] + json.loads(as_it_was(notebook(FIRST)))["cells"][:-6]
    save(tmp_path / "in", {"ann/a.ipynb": as_file({"cells": cells})})
    grading.grade(tmp_path / "in", tmp_path / "out", jobs=1)
    rows = {row["problem_set"]: row for row in read_rows(tmp_path / "out")}
    assert (rows[FIRST]["points:p01_old"], rows[OTHER]["score"]) == ("2", "12")


def test_each_retired_set_is_recognised_and_can_share_a_class():
    problem_sets = load_all(None)
    for current in problem_sets:
        both = [current, *current.retired]
        assert len(set(map(full_marks, both))) == 1
        questions = [question.id for each in both for question in each.written]
        assert len(questions) == len(set(questions))  # each has a page of answers
        for path in paths.SOURCE.glob(f"{current.name}/retired/*/*.ipynb"):
            [found] = recognise(read_cells(path.read_bytes()), problem_sets, "hw.ipynb")
            assert found in current.retired
