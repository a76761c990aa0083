"""tests/released/grading holds an invented class, and its results as commit 822fbee wrote them."""

import shutil
from pathlib import Path

from course_tools.grading.grade import grade
from tests.grading.classroom import Page, read_rows

RELEASED = Path(__file__).parents[1] / "released/grading"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_released_result_folder_reruns_with_the_same_grades_and_loses_nothing(tmp_path):
    old = RELEASED / "results"
    new = shutil.copytree(old, tmp_path / "results")
    grade(RELEASED / "submissions", new, jobs=1)
    assert b"ann,01_accuracy,10,12," in (old / "grades.csv").read_bytes()
    first_five = [list(row.items())[:5] for row in read_rows(new)]
    assert first_five == [list(row.items()) for row in read_rows(old)]
    assert files_in(old) <= files_in(new)
    assert not list(new.rglob("*-edited-*"))
    assert "computes accuracy" in Page(new / "feedback/ann/01_accuracy.html").text
