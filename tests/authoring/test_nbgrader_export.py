import json
import re
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests, ClearSolutions

from course_tools import cli
from course_tools.authoring import masters
from course_tools.grading.grade import grade
from course_tools.grading.notebook.cells import without_placeholders
from harness.graders import add_clean_class, command, nbgrader_scores, our_scores
from harness.invented_class import as_file, code, marked, notebook, save
from tests.grading.classroom import book, private_folder, quiz, read_rows

pytestmark = pytest.mark.slow

NAMES = [masters.name_of(master) for master in masters.problem_sets()]
FIRST = "01_accuracy"


def export(out, problems=None):
    own = ["--problems", str(problems)] if problems else []
    assert cli.main(["nbgrader", "--out", str(out), *own]) == 0


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("school")
    export(root, problems=private_folder(root))
    for name in (FIRST, "quiz"):
        command("nbgrader", "generate_assignment", name, folder=root)
    return root


def released(folder, name):
    return (folder / "release" / name / f"{name}.ipynb").read_bytes()


@pytest.mark.parametrize("name", NAMES)
def test_nbgrader_releases_the_same_problems_with_their_starter_code(folder, name):
    # The steps of generate_assignment that check or change cells. It would also start a kernel.
    release = nbformat.read(folder / "source" / name / f"{name}.ipynb", as_version=4)
    for step in (CheckCellMetadata, ClearSolutions, ClearHiddenTests):
        release, _ = step().preprocess(release, {})
    theirs = [without_placeholders(cell.source) for cell in release.cells]
    assert theirs == [
        without_placeholders(cell["source"]) for cell in notebook(name, solved=False)["cells"]
    ]


def test_a_private_set_is_released_without_solutions_or_hidden_tests(folder):
    text = released(folder, "quiz").decode("utf-8")
    assert "def half(x):" in text
    assert not any(secret in text for secret in ("x / 2", "2 * x", "total = 6", "12345"))
    assert (folder / "release/quiz/numbers.txt").is_file()


def test_the_sources_are_solved(folder, tmp_path):
    sources = {f"ann/{n}.ipynb": (folder / f"source/{n}/{n}.ipynb").read_bytes() for n in NAMES}
    save(tmp_path / "in", sources)
    grade(tmp_path / "in", tmp_path / "ours", jobs=1)
    tests = {name: marked(notebook(name)["cells"], "locked") for name in NAMES}
    full = {n: sum(cell["metadata"]["nbgrader"]["points"] for cell in tests[n]) for n in NAMES}
    assert {x["problem_set"]: float(x["score"]) for x in read_rows(tmp_path / "ours")} == full


def test_stock_nbgrader_gives_the_same_scores(folder):
    add_clean_class(folder, FIRST, 2)
    filled = json.loads(released(folder, FIRST))
    for cell, solved in zip(filled["cells"], notebook(FIRST)["cells"], strict=True):
        if marked([cell], "solution"):
            cell["source"] = solved["source"]
    files = {
        f"solved/{FIRST}/{FIRST}.ipynb": as_file(filled),
        f"blank/{FIRST}/{FIRST}.ipynb": released(folder, FIRST),
        "memoriser/quiz/quiz.ipynb": quiz(half="half = lambda x: 2"),
    }
    save(folder / "submitted", files)
    grade(folder / "submitted", folder / "ours", problems=folder / "private")
    command("nbgrader", "autograde", "*", folder=folder)
    # The memoriser's mark is held, as the rest of the class handed in another problem set.
    ours = {x["student"]: float(x["score"] or x["provisional"]) for x in read_rows(folder / "ours")}
    assert nbgrader_scores(folder) == ours
    assert (ours["blank"], ours["memoriser"]) == (0, 6)
    assert 0 < min(ours["student0000"], ours["student0001"]) < ours["solved"]


def test_a_schools_own_files_are_left_alone(tmp_path, capsys):
    own = {"nbgrader_config.py": b"# ours", f"source/{FIRST}/{FIRST}.ipynb": b"edited"}
    save(tmp_path, own)
    export(tmp_path)
    assert {name: (tmp_path / name).read_bytes() for name in own} == own
    assert capsys.readouterr().out.count("Left alone") == 2


def test_the_manuals_private_problem_set_works(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/grading_reference.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?) *```\s*```json\n(.*?)```", manual, re.S)
    cells = [code(dedent(source)) | {"metadata": json.loads(marks)} for source, marks in blocks]
    save(tmp_path / "private", {"midterm.ipynb": book(*cells)})
    export(tmp_path, problems=tmp_path / "private")
    command("nbgrader", "generate_assignment", "midterm", folder=tmp_path)
    save(tmp_path / "in", {"blank.ipynb": released(tmp_path, "midterm"), "me.ipynb": book(*cells)})
    grade(tmp_path / "in", tmp_path / "ours", jobs=1, problems=tmp_path / "private")
    assert our_scores(tmp_path) == {"blank": 0, "me": 2}
