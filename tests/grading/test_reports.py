"""grades.csv, the pages, and the folder that they go into."""

import codecs
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from course_tools.cli import main
from course_tools.grading.grade import grade
from harness.invented_class import as_file, notebook, save
from tests.confining import GRADE_FLAGS
from tests.grading.classroom import (
    Page,
    grade_quiz,
    private_folder,
    quiz,
    read_rows,
    zipped,
)

ANN = {"ann/a.ipynb": quiz()}


def test_names_and_output_stay_text(tmp_path):
    names = [
        "김민준",
        "=1+1",
        "@SUM(A1)",
        "a;-2",
        '<img src=x> "b", c',
        "CON",
        "kim",
        "Kim",
        "x" * 300,
    ]
    markup = "print('<script>1</script>')\ndef half(x): raise ValueError('<img>`<img>`\\ud800')"
    files = {f"{name}/<b>.ipynb": quiz(half=markup) for name in names}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    out = tmp_path / "out"
    grade(tmp_path / "class.zip", out, jobs=1, problems=private_folder(tmp_path))
    header = b"student,problem_set,score,max_score,notes,"
    assert (out / "grades.csv").read_bytes().startswith(codecs.BOM_UTF8 + header)
    escaped = {"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "a;-2": "a;'-2"}
    assert {row["student"] for row in read_rows(out)} == {escaped.get(n, n) for n in names}
    summary = Page(out / "summary.html")
    links = {unquote(link) for link in summary.links if "#" not in link}
    assert len({link.casefold() for link in links}) == len(names)
    assert not any(set(link) & set('<>"') or "/CON/" in link for link in links)
    pages = [Page(out / link) for link in links]
    assert all("<script>1</script>" in page.text for page in pages)
    assert not any(page.tags & {"script", "img"} for page in [summary, *pages])
    assert all(name in summary.text for name in names)


def test_every_student_and_problem_set_gets_a_row(tmp_path):
    other = as_file(notebook("01_accuracy"))
    files = {
        "ann/a.ipynb": quiz(),
        "ann/b.ipynb": other[:2000],
        "bo/a.ipynb": quiz(total="total = 0"),
        "bo/a (1).ipynb": b"",
        "cy/a.ipynb": quiz().decode().encode("utf-16"),
        "di/quiz.ipynb": other,
        "edu_LATE_1_2_a.py": b"total = 6",
    }
    grade_quiz(tmp_path, files)
    rows = read_rows(tmp_path / "out")
    assert [(x["student"], x["problem_set"], x["score"], x["provisional"]) for x in rows] == [
        ("ann", "quiz", "7", ""),
        ("ann", "01_accuracy", "", ""),
        ("bo", "quiz", "", "3"),
        ("cy", "quiz", "7", ""),
        ("di", "01_accuracy", "", "12"),
        ("edu", "", "", ""),
    ]
    assert rows[2]["held"] == "A file that could not be graded may be worth more."
    assert rows[2]["notes"].endswith("Could not grade a (1).ipynb. The file is empty.")
    assert rows[4]["notes"] == "The wrong problem set? Most of the class handed in quiz."
    assert rows[5]["notes"] == "No notebook was found, only a.py."
    summary = (tmp_path / "out/summary.html").read_text("utf-8")
    assert "0: 0. 1: 0. 2: 0. 3: 0. 4: 0. 5: 0. 6: 0. 7: 2." in summary


def test_the_graders_edits_and_other_files_survive(tmp_path, capsys):
    out = tmp_path / "out"
    save(out, {"summary.html": b"mine", "roster.txt": b"ann"})
    grade_quiz(tmp_path, ANN | {"bo/a.ipynb": b""})
    save(out, {"grades.csv": b"ann,quiz,8", "feedback/ann/quiz.html": b"Well done"})
    assert grade_quiz(tmp_path, {"bo/a.ipynb": quiz()})["ann"]["score"] == "7"
    kept = {path.name: path.read_bytes() for path in out.rglob("*-edited-*")}
    assert kept == {
        "summary-edited-1.html": b"mine",
        "grades-edited-1.csv": b"ann,quiz,8",
        "quiz-edited-1.html": b"Well done",
    }
    assert "grades-edited-1.csv" in capsys.readouterr().out
    assert (out / "roster.txt").read_bytes() == b"ann"
    assert [path.name for path in (out / "feedback/bo").iterdir()] == ["quiz.html"]


def test_a_locked_grades_file_stays_whole(tmp_path, monkeypatch):
    before = grade_quiz(tmp_path, ANN)
    replace = Path.replace

    def as_when_excel_has_it(self, target):
        if target.name == "grades.csv":
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", as_when_excel_has_it)
    with pytest.raises(PermissionError, match="open in Excel"):
        grade_quiz(tmp_path, {"bo/a.ipynb": b""})
    assert read_rows(tmp_path / "out") == list(before.values())


def test_submissions_are_not_changed(tmp_path):
    vandal = "open('data.csv', 'w').write('changed')\nopen('a.ipynb', 'w').close()\ntotal = 6"
    files = {"ann/a.ipynb": quiz(total=vandal), "ann/data.csv": b"1"}
    assert grade_quiz(tmp_path, files)["ann"]["score"] == "7"
    assert {f"ann/{p.name}": p.read_bytes() for p in (tmp_path / "in/ann").iterdir()} == files


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing", "--out", "out"], "does not exist"),
        (["empty", "--out", "out"], "holds no submissions"),
        ([__file__, "--out", "out"], "not a zip"),
        (["in", "--out", "in"], "one of their own"),
        (["in", "--out", "out", "--jobs", "0"], "--jobs must be"),
        (["in", "--out", "out", "--timeout", "nan"], "--timeout must be"),
        (["in", "--out", "out", "--memory", "50"], "`--memory` must be"),
        (["in", "--out", "out", "--problems", "missing"], "`--problems` needs"),
    ],
)
def test_bad_input_gets_a_message(tmp_path, monkeypatch, capsys, words, message):
    save(tmp_path / "in", ANN)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    assert main(["grade", *words]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(
    sys.version_info >= (3, 12) and not sys.prefix.isascii(),
    reason="without UTF-8 mode, this Python cannot import compiled modules from this folder",
)
def test_hangul_and_spaces_under_an_ascii_locale(tmp_path):
    root = tmp_path / "수업 자료"
    reads = "total = int(open('자료.txt').read())"
    save(root / "in", {"김 민준/과제.ipynb": quiz(total=reads), "김 민준/자료.txt": b"6"})
    words = ["grade", "in", "--out", str(root / "결과"), "--problems", str(private_folder(root))]
    words += GRADE_FLAGS
    done = subprocess.run(
        [sys.executable, "-c", "from course_tools.cli import main; exit(main())", *words],
        cwd=root,
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert b"100%" in done.stderr  # the progress bar
    assert [(row["student"], row["score"]) for row in read_rows(root / "결과")] == [
        ("김 민준", "7")
    ]
    assert (root / "결과/feedback/김 민준/quiz.html").is_file()
