"""tests/released/80cde4a holds an invented student's work and class, as that commit wrote them."""

import shutil
from pathlib import Path

import pytest

from course_lib import progress
from course_tools.cli import main
from tests.grading.classroom import Page, read_rows

RELEASED = Path(__file__).parent / "80cde4a"
MARKS = ["student", "id", "score", "max_score", "final", "late_penalty", "adjustment", "comments"]


def test_an_answered_handout_of_each_set_keeps_its_numbers(tmp_path):
    assert main(["grade", str(RELEASED / "handouts"), "--out", str(tmp_path)]) == 0
    points = {row["problem_set"]: row["automatic"] for row in read_rows(tmp_path)}
    assert points == {path.stem: "12" for path in RELEASED.glob("handouts/ann/*")}
    assert len(points) == 16


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED / "term", tmp_path / "term"))
    return tmp_path / "term"


def grade(download="download", options="--roster roster.csv --late-penalty 10"):
    return main(["grade", download, "--out", "results", *options.split()])


def marks_in(results):
    return [[row[column] for column in MARKS] for row in read_rows(results)]


def test_a_progress_file_opens_whole(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED / "progress.jsonl", tmp_path)
    assert progress().passed == {"p04_by_hand", "s04_flawed_claim"}  # `mse` followed its solution


def test_a_result_folder_keeps_its_marks_and_asks_once_for_what_it_did_not_keep(term, capsys):
    (term / "late").mkdir()
    shutil.copy(next(term.glob("download/kim*")), term / "late")
    for download, options, lacking in [
        ("download", "--late-penalty 10", "`--roster`"),
        ("download", "--roster roster.csv", "`--late-penalty`"),
        ("late", "--roster roster.csv --late-penalty 10", "lacks Lee, Ann"),
    ]:
        assert grade(download, options) == 1
        assert lacking in capsys.readouterr().err
    old, new = RELEASED / "term/results", term / "results"
    assert grade() == 0
    assert marks_in(new) == marks_in(old)
    assert (new / "marks.csv").read_bytes().startswith((old / "marks.csv").read_bytes())
    assert "See me about" in Page(new / "feedback/Kim, Minjun/16_your_project.html").text
    assert not list(new.rglob("*-edited-*"))
    assert grade("late", "") == 0
    assert marks_in(new) == marks_in(old)


def test_its_marks_stay_with_their_people_and_their_work(term):
    roster, ann = term / "roster.csv", next(term.glob("download/leeann*"))
    roster.write_text(roster.read_text().replace("4002,20260002", "4009,20260009"))
    kim = next(term.glob("download/kim*")).read_bytes().replace(b"20260002", b"20260009")
    (term / "download/kimminjun_4009_9009_hw.ipynb").write_bytes(kim)
    (term / "download/satocy_4003_9003_hw.ipynb").write_bytes(kim.replace(b"0009", b"0003"))
    ann.write_bytes(ann.read_bytes().replace(b"three times", b"four times"))
    assert grade() == 0
    rows = {row["id"]: row for row in read_rows(term / "results")}
    assert "has changed" in rows["4001"]["held"] and "after a score" in rows["4003"]["held"]
    assert rows["4009"]["written"] == rows["4009"]["adjustment"] == rows["4009"]["held"] == ""
