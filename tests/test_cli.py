import subprocess
import sys
from pathlib import Path

import pytest

from course_lib import paths
from course_tools import cli
from course_tools.workspace import launcher
from tests.confining import GRADE_FLAGS
from tests.pseudo_language import english_in


def without(libraries, *words, cwd):
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({libraries!r}));"
        f"from course_tools.cli import main; sys.exit(main({list(words)!r}))"
    )
    return subprocess.run(
        [sys.executable, "-c", program], cwd=cwd, capture_output=True, encoding="utf-8", check=False
    )


@pytest.mark.parametrize(
    ("library", "words"),
    [
        ("jupytext", ["build"]),
        ("latex2mathml", ["slides", "--out", "x"]),
        ("jupytext", ["solutions", "--out", "x"]),
        ("tqdm", ["grade", "x", "--out", "y"]),
    ],
)
def test_a_teaching_command_says_what_to_install(tmp_path, library, words):
    result = without([library], *words, cwd=tmp_path)
    assert result.returncode == 1
    assert f"needs {library}" in result.stderr and 'pip install ".[teach]"' in result.stderr


def test_the_site_names_its_own_extra(tmp_path):
    result = without(["sphinx"], "site", "--out", "x", cwd=tmp_path)
    assert result.returncode == 1 and 'pip install ".[site]"' in result.stderr


def test_a_command_asks_only_for_what_it_uses(tmp_path):
    unused = ["nbgrader", "sphinx", "sphinx_revealjs"]
    assert (
        without([*unused, "psutil", "tqdm"], "solutions", "--out", "x", cwd=tmp_path).returncode
        == 0
    )
    words = ["grade", "x/problems/01_accuracy.ipynb", "--out", "y", *GRADE_FLAGS]
    result = without([*unused, "jupytext"], *words, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert b",01_accuracy,12,12," in (tmp_path / "y/grades.csv").read_bytes()


@pytest.mark.skipif(sys.platform != "win32", reason="other systems have means of confinement")
def test_on_windows_grade_stops_and_names_the_ways_on(tmp_path):
    (tmp_path / "ann.ipynb").write_bytes((paths.PROBLEMS / "01_accuracy.ipynb").read_bytes())
    result = without([], "grade", "ann.ipynb", "--out", "y", cwd=tmp_path)
    assert result.returncode == 1
    assert "WSL 2" in result.stderr and "`--unconfined`" in result.stderr
    assert not (tmp_path / "y" / "grades.csv").exists()


def test_an_unknown_lesson_gets_the_list(capsys):
    assert cli.main(["build", "42"]) == 1
    assert "03_precision_spam" in capsys.readouterr().err


def test_a_file_in_place_of_a_folder_is_explained(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine", "utf-8")
    assert cli.main(["lab", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err


def test_solutions_never_overwrite_work(tmp_path, capsys):
    work = tmp_path / "07_mse_and_mae.ipynb"
    work.write_text("mine", "utf-8")
    assert cli.main(["solutions", "--out", str(tmp_path)]) == 1
    assert "Give --out a new folder" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [work]
    assert work.read_text("utf-8") == "mine"


def test_a_path_gives_the_deck_of_that_file(tmp_path):
    master = tmp_path / "04_recall_covid.py"
    master.write_text("# %% [markdown]\n# # My own lecture\n", "utf-8")
    assert cli.main(["slides", str(master), "--out", str(tmp_path)]) == 0
    deck = (tmp_path / "04_recall_covid.html").read_text("utf-8")
    assert "My own lecture" in deck and "COVID" not in deck


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["slides", "gone/04_recall_covid.py", "--out", "x"], "There is no file"),
        (["slides", "04_recall_covid.ipynb", "--out", "x"], "is no master"),
        (["slides", "04_recall_covid.py", "04", "--out", "x"], "the same name"),
        (["build", "04_recall_covid.py"], "is not in the course"),
    ],
)
def test_a_lesson_never_stands_in_for_a_file(tmp_path, monkeypatch, capsys, words, message):
    monkeypatch.chdir(tmp_path)
    for name in ("04_recall_covid.py", "04_recall_covid.ipynb"):
        (tmp_path / name).touch()
    assert cli.main(words) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "name",
    [
        "4",
        "04_recall_covid",
        "source/04_recall_covid",
        "source/04_recall_covid/lesson.py",
        "source/04_recall_covid.py",
        "04_recall_covid.ipynb",
    ],
)
def test_each_way_to_name_one_of_the_courses_lessons(monkeypatch, capsys, name):
    monkeypatch.chdir(paths.NOTEBOOKS)
    assert cli.main(["build", "--check", "--problems-only", "--lang", "en", name]) == 0
    assert "Up to date: 1 notebook." in capsys.readouterr().out


def test_the_commands_speak_the_chosen_language(tmp_path, monkeypatch, capsys, pseudo):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launcher, "open_lab", lambda *_: 0)
    Path("x").touch()
    cli.main(["lab", "m", "--fresh", "3"])
    Path("m", "01_accuracy.ipynb").write_text("[", "utf-8")
    for words in (
        "lab m",
        "lab x",
        "build 42",
        "build x",
        "slides x --out d",
        "slides a/b --out d",
        "solutions --out m",
        "build 3 --problems-only --check",
        "nbgrader --out n",
    ):
        cli.main(words.split())
    said = "".join(capsys.readouterr())
    assert len(said.splitlines()) >= 10
    code = f"course lab build slides solutions nbgrader ipynb problems {paths.SOURCE}"
    assert english_in(said, data=code) == []
