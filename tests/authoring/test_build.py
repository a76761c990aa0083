"""The build, and the guards that keep a wrong number out of a lesson."""

import json
import shutil
import subprocess
import sys

import pytest

from course_lib import paths
from course_tools.authoring.build import execution, notebooks
from course_tools.course import markers

MASTER = """\
# %%
from course_lib import metrics

score = metrics.accuracy([0, 1, 1, 1], [0, 1, 1, 0])
print(f"Accuracy: {score:.2f}")

# %% tags=["build-only"]
assert score > 0.5

# %% [markdown]
# It scores <<score:.2f>>.

# %% [markdown] tags=["slide"]
# # A headline
"""
WITH_A_PICTURE = f"""{MASTER}
# %%
from course_lib import plots

plots.cases([0, 1], [0, 1], title="Two cases")
"""


def write_master(folder, text=MASTER):
    master = folder / "01_tiny.py"
    master.write_text(text, "utf-8")
    return master


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    notebooks.build([write_master(folder)], root=folder)
    return (folder / "01_tiny.ipynb").read_text("utf-8")


def store(folder, text):
    (folder / "01_tiny.ipynb").write_text(text, "utf-8")


def test_the_notebook_has_its_numbers_and_no_slides_or_build_cells(built):
    cells = json.loads(built)["cells"]
    assert [cell.get("execution_count") for cell in cells] == [1, None]
    assert cells[1]["source"] == ["It scores 0.75."]


def test_building_again_gives_the_same_bytes(tmp_path):
    master = write_master(tmp_path, WITH_A_PICTURE)
    first = notebooks.generate(master)
    assert "image/png" in first and notebooks.generate(master) == first


def test_nbval_passes_the_stored_number_and_fails_a_changed_one(built, tmp_path):
    store(tmp_path, built)
    changed = built.replace("Accuracy: 0.75", "Accuracy: 0.76")
    (tmp_path / "changed.ipynb").write_text(changed, "utf-8")
    shutil.copy(paths.SOURCE.parent / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "-p", "course_tools", "--nbval"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "1 failed, 1 passed" in result.stdout
    assert "FAILED changed.ipynb::Cell 0" in result.stdout


def test_check_fails_a_number_changed_in_the_notebooks_prose(built, tmp_path):
    store(tmp_path, built.replace("It scores 0.75", "It scores 0.76"))
    with pytest.raises(ValueError, match="01_tiny.ipynb. Run `course build`"):
        notebooks.check([write_master(tmp_path)], root=tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<<score:.2f>>", "0.76", "typed numbers.*\n.*0.76"),
        ("<<score:.2f>>", "<<scores:.2f>>", "'scores' is not defined"),
        ("It scores", "word " * 4000, "sitting 1 takes 55 minutes, and the limit is 45"),
        ("score > 0.5", "score > 0.9", "AssertionError"),
        ("print(", "metrics.precision([1], [0])\nprint(", "a cell warns"),
    ],
)
def test_a_faulty_master_writes_nothing(tmp_path, monkeypatch, old, new, message):
    monkeypatch.setattr(paths, "SOURCE", tmp_path)
    with pytest.raises(ValueError, match=message):
        notebooks.build([write_master(tmp_path, MASTER.replace(old, new))], root=tmp_path)
    assert not list(tmp_path.glob("*.ipynb"))


def test_the_house_rules_do_not_bind_a_lecturers_master(tmp_path):
    text = MASTER.replace("It scores", "Room 214. " + "word " * 4000)
    assert "Room 214" in notebooks.generate(write_master(tmp_path, text))


@pytest.mark.parametrize(
    ("body", "unanswered", "solved"),
    [
        ("a = 1\nb = [\n    2,\n]", "a = ...\nb = ...", "a = 1\nb = [\n    2,\n]"),
        ("    x = 1\n    return x", "    ...  # your code here", "    x = 1\n    return x"),
        ("    #: return 2\n    return 1", "    return 2", "    return 1"),
    ],
)
def test_solutions_are_blanked(body, unanswered, solved):
    indent = " " * (len(body) - len(body.lstrip()))
    cell = f"top\n{indent}### BEGIN SOLUTION\n{body}\n{indent}### END SOLUTION\nend"
    assert markers.unanswered(cell) == f"top\n{unanswered}\nend"
    assert markers.solved(cell) == f"top\n{solved}\nend"


def test_an_unclosed_solution_is_refused_and_not_published():
    with pytest.raises(ValueError, match="do not pair up"):
        markers.unanswered("### BEGIN SOLUTION\nsecret = 1")


@pytest.fixture
def counted_runs(tmp_path, monkeypatch):
    """A course of one lesson, whose runs are counted and not made."""
    runs = []
    (tmp_path / "01_tiny").mkdir()
    (tmp_path / "01_tiny" / "lesson.py").write_text(
        "# %% [markdown]\n# Words\n\n# %%\nx = 1\n", "utf-8"
    )
    (tmp_path / "01_tiny" / "exercises.py").write_text("ENTRIES = []\n", "utf-8")
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "rows.csv").write_text("1", "utf-8")
    monkeypatch.setattr(paths, "SOURCE", tmp_path)
    monkeypatch.setattr(paths, "DATA", tmp_path / "data")
    monkeypatch.setenv("COURSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(execution, "execute", lambda *_, **__: runs.append(1))
    notebooks.generate(tmp_path / "01_tiny" / "lesson.py")
    return runs


@pytest.mark.parametrize(
    ("file", "old", "new", "runs"),
    [
        ("01_tiny/lesson.py", "Words", "Other words", 1),
        ("01_tiny/lesson.py", "x = 1", "x = 2", 2),
        ("01_tiny/exercises.py", "[]", "list()", 2),
        ("data/rows.csv", "1", "2", 2),
        ("cache/en/01_tiny.ipynb", '"cells": [', '"cel', 2),
    ],
)
def test_a_lesson_runs_again_only_if_its_results_could_differ(
    tmp_path, counted_runs, file, old, new, runs
):
    (tmp_path / file).write_text((tmp_path / file).read_text("utf-8").replace(old, new), "utf-8")
    text = notebooks.generate(tmp_path / "01_tiny" / "lesson.py")
    assert len(counted_runs) == runs
    assert ("Other words" in text) == (new == "Other words")


def test_a_check_never_trusts_an_earlier_run(tmp_path, counted_runs):
    master = tmp_path / "01_tiny" / "lesson.py"
    notebooks.build([master], root=tmp_path)
    notebooks.check([master], root=tmp_path)
    assert len(counted_runs) == 2


def test_several_masters_are_built_at_once_and_a_fault_is_named(tmp_path):
    good, bad = tmp_path / "01_good.py", tmp_path / "02_bad.py"
    good.write_text("# %%\nprint(6 * 7)\n", "utf-8")
    bad.write_text("# %%\n1 / 0\n", "utf-8")
    with pytest.raises(ValueError, match="(?s)02_bad: .*ZeroDivisionError"):
        notebooks.build([good, bad], root=tmp_path)
    assert "42" in (tmp_path / "01_good.ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    ("cell", "handed_over"),
    [
        ("given = 1\n### BEGIN SOLUTION\na = 2\nb = 3\n### END SOLUTION", "(a, b)"),
        (
            "def helper(): ...\ndef f(x):\n    ### BEGIN SOLUTION\n    return x\n    ### END "
            "SOLUTION",
            "f",
        ),
    ],
)
def test_the_check_gets_what_the_learner_fills_in(cell, handed_over):
    assert markers.handed_over(cell) == handed_over
