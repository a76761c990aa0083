"""The folder remembers its options and downloads, and its upload is current or absent."""

import shutil

import pytest

from course_tools.grading.grade import grade
from course_tools.grading.out_folder import open_results
from harness.invented_class import as_file, notebook, save
from tests.grading.classroom import Course, essay, read_rows

MARKS = ("001,quiz,why,3,", "002,quiz,why,1,", "002,quiz,late,yes,")


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path, {"001.ipynb": essay("A."), "002.ipynb": essay("B.")})
    course.grade(*MARKS, late_penalty=50)
    assert course.uploaded() == ["10", "4", ""]
    return course


def test_a_rerun_needs_no_option_and_no_earlier_file(course, tmp_path, capsys):
    course.download({"003.ipynb": essay("C.")})
    (tmp_path / "roster.csv").unlink()
    moved = shutil.move(course.out, tmp_path / "moved")
    grade(tmp_path / "in", moved)
    assert [row["score"] for row in read_rows(moved)] == ["10", "4", "7"]
    assert "`--late-penalty 50`" in capsys.readouterr().out


def test_a_renamed_file_is_the_same_hand_in_but_a_later_copy_is_not(tmp_path):
    course = Course(tmp_path, {"001.ipynb": essay("A."), "hw.ipynb": essay("B.")})
    assert "hw" in course.grade()
    (tmp_path / "in/hw.ipynb").rename(tmp_path / "in/002.ipynb")
    assert "hw" not in course.grade()
    course.download({"003.ipynb": essay("A.")})
    assert [row["automatic"] for row in course.grade().values()] == ["7"] * 3


def test_without_a_roster_marks_follow_a_renamed_file(tmp_path):
    course = Course(tmp_path, {"ann.ipynb": essay("A."), "kim.ipynb": essay("B.")})
    course.grade("kim,quiz,adjustment,-4,", roster=None)
    (tmp_path / "in/kim.ipynb").rename(tmp_path / "in/minjun.ipynb")
    assert [course.grade(roster=None)["minjun"]["score"] for _run in range(2)] == ["3", "3"]


def test_a_roster_that_swaps_ids_is_refused_and_forgotten(course):
    (course.root / "roster.csv").write_text("id,name\n002,Ann Lee\n001,Bo Kim\n")
    with pytest.raises(ValueError, match="Ann Lee was 001, and is now 002"):
        course.grade()
    course.grade(roster=None)
    assert course.uploaded() == ["10", "4", ""]


@pytest.mark.parametrize(
    "name", ["marks.xlsx", "marks (Ann's conflicted copy).csv", "Copy of Marks.csv"]
)
def test_a_second_sheet_stops_the_run_and_leaves_no_upload(course, name):
    save(course.out, {name: b"", "~$marks.xlsx": b""})
    with pytest.raises(ValueError) as error:
        course.grade()
    assert name in str(error.value)
    assert not (course.out / "upload").exists()
    (course.out / name).unlink()
    course.grade()
    assert course.uploaded() == ["10", "4", ""]


def test_a_sheet_that_has_gone_stops_the_run(course):
    course.sheet.unlink()
    with pytest.raises(ValueError, match="is missing, and it held marks"):
        course.grade()


def test_two_markers_rows_can_be_pasted_together(course):
    header = "\ufeffstudent,problem_set,item,points,comment"
    course.grade("001,quiz,why,3,", "002,quiz,why,,", header, "001,quiz,why,3.0,", *MARKS[1:])
    assert course.uploaded() == ["10", "4", ""]


def test_an_edited_upload_is_kept_but_not_as_the_upload(course):
    save(course.out, {"upload/grades.csv": b"mine"})
    with pytest.raises(ValueError, match="from 0 to 100"):
        course.grade(late_penalty=101)
    assert {p.name: p.read_bytes() for p in course.out.glob("upload/*")} == {
        "grades-edited-1.csv": b"mine"
    }


def test_a_second_run_at_once_stops(course):
    with open_results(course.out), pytest.raises(ValueError, match="Another run"):
        course.grade()


def test_another_assignment_is_refused_and_forgotten(course):
    first = {path.name: path.read_bytes() for path in (course.root / "in").iterdir()}
    course.download(dict.fromkeys(first, as_file(notebook("01_accuracy"))))
    with pytest.raises(ValueError, match="its own `--out`"):
        course.grade()
    course.download(first)
    assert {row["problem_set"] for row in course.grade().values()} == {"quiz", ""}


def test_a_damaged_memory_is_named(course):
    save(course.out, {"kept/memory.json": b"{"})
    with pytest.raises(ValueError, match="memory.json is damaged"):
        course.grade()
