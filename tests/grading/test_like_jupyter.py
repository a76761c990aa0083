"""A notebook that works in Jupyter gets the same points here."""

import json
import shutil
from pathlib import Path

import nbformat
import nbgrader
import numpy as np
import pytest
from nbclient import NotebookClient
from nbgrader.utils import get_partial_grade
from traitlets.config import Config

from course_tools.authoring.build import sockets
from course_tools.grading.grade import grade
from harness.invented_class import as_file, code, notebook, save
from tests.grading.classroom import (
    DOUBLE,
    HALF,
    Page,
    book,
    cell,
    grade_quiz,
    quiz,
    quiz_cells,
    read_rows,
)

CONVERT = "grams = [g / 1000 for g in grams]"
GROW = "for i in range(2):\n    grams[i] += 1"
POP = "assert queue.pop() == 2"
WEIGHTS = {
    "data": code("grams = [1000, 3000]\nqueue = [1, 2]") | {"id": "data"},
    "convert": code(f"{CONVERT}\n{GROW}") | {"id": "convert"},
    "total": cell("total = sum(grams)", "total", solution=True),
    "total_test": cell(f"{POP}\nassert total == 6", "total_test", points=1),
    "more": cell("grams.append(4)", "more"),
    "count": cell("def count():\n    return len(grams)", "count", solution=True),
    "count_test": cell("assert count() == 3 and queue == [1]", "count_test", points=2),
}


def edited(**sources):
    return [each | {"source": sources.get(name, each["source"])} for name, each in WEIGHTS.items()]


def without_ids(cells):
    return [code(each["source"]) for each in cells]


# Each runs from top to bottom without an error.
WORKING = {
    "print at the end": edited(convert=f"{CONVERT}\n{GROW}\nprint(grams)"),
    "print in the middle": edited(convert=f"{CONVERT}\nprint(grams)\n{GROW}"),
    "print in the loop": edited(convert=f"{CONVERT}\n{GROW}\n    print(i)"),
    "print after a semicolon": edited(convert=f"{CONVERT}; print(grams)\n{GROW}"),
    "comment and magic": edited(convert=f"%time 1\n{CONVERT}  # to kg\n{GROW}"),
    "timed": edited(convert=f"%%time\n{CONVERT}\n{GROW}"),
    "line timed": edited(convert=f"%time {CONVERT}\n{GROW}"),
    "rewritten": edited(convert=f"grams = [x // 1000 for x in grams]\n{GROW}"),
    "rewritten otherwise": edited(convert="for i in (0, 1):\n    grams[i] = grams[i] / 1000 + 1"),
    "moved into the answer": edited(convert=CONVERT, total=f"{GROW}\ntotal = sum(grams)"),
    "emptied into the answer": edited(convert="", total=f"{CONVERT}\n{GROW}\ntotal = sum(grams)"),
    "print in a locked cell": edited(more="grams.append(4)\nprint(grams)"),
    "print in a test": edited(total_test=f"{POP}\nprint(total)\nassert total == 6"),
    "split": [*edited(convert=CONVERT)[:2], code(GROW), *edited()[2:]],
    "split upwards": [WEIGHTS["data"], code(CONVERT), *edited(convert=GROW)[1:]],
    "no ids": without_ids(edited(convert=f"{CONVERT}\nprint(grams)\n{GROW}")),
    "one cell": [code("\n".join(each["source"] for each in edited()))],
    "function moved to the top": [WEIGHTS["count"], *edited()[:5], WEIGHTS["count_test"]],
    "answer repeated at the end": [*edited(), code("total = 6")],
}
# Each needs the course's copy of a statement, once.
MENDED = {
    "import that fails": edited(convert=f"import google.colab\n{CONVERT}\n{GROW}"),
    "path of another machine": edited(data="grams = open('/content/g').read()\nqueue = [1, 2]"),
    "value above the set-up": [WEIGHTS["total"], *edited()[:2], *edited()[3:]],
    "line deleted": edited(convert=GROW),
    "cell deleted": [each for each in edited() if each["id"] != "convert"],
    "locked cell rewritten": edited(more="grams.extend([4, 5])"),
}


@pytest.fixture(scope="module")
def weight_rows(tmp_path_factory):
    root = tmp_path_factory.mktemp("weights")
    save(root, {"sets/weights.ipynb": book(*edited())})
    files = {f"{label}/a.ipynb": book(*cells) for label, cells in (WORKING | MENDED).items()}
    return grade_quiz(root, files, problems=root / "sets")


@pytest.mark.parametrize("label", WORKING | MENDED)
def test_each_statement_acts_once(weight_rows, label):
    assert weight_rows[label]["score"] == "3"


def test_a_real_kernel_agrees_that_those_notebooks_work():
    sources = [each["source"] for cells in WORKING.values() for each in [code("%reset -f"), *cells]]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    config = Config(KernelManager=sockets.private())
    notebook = nbformat.v4.new_notebook(cells=cells)
    client = NotebookClient(notebook, allow_errors=True, shutdown_kernel="immediate", config=config)
    ran = client.execute()
    failed = [c.source for c in ran.cells if any(o.output_type == "error" for o in c.outputs)]
    assert failed == []


setup, half, half_test, double, double_test, total, total_test = CELLS = quiz_cells()
REST = [half_test, double, double_test, total, total_test]
CHAIN = [code(f"def step{n}(x):\n    return step{n + 1}(x)") for n in range(5)]
CHAIN += [code("def step5(x):\n    return x / TWO"), code("TWO = 2")]
CALLS = half | {"source": "def half(x):\n    return step0(x)"}
APPENDS = total | {"source": "seen.append(12)\ntotal = step0(sum(seen))"}
OWN_TEST = f"def half(x):\n    return 0\nassert half(8) == 4\n{DOUBLE}\ntotal = 6"
SIX = b"def six():\n    return 6"


def importing(source, files):
    return {"a.ipynb": quiz(total=source)} | files


QUIZZES = {
    "chain of helpers": ({"a.ipynb": book(setup, CALLS, *REST, *CHAIN)}, 7),
    "chain upwards": ({"a.ipynb": book(setup, CALLS, *REST, *CHAIN[::-1])}, 7),
    "chain from above": ({"a.ipynb": book(setup, CHAIN[0], CALLS, *REST, *CHAIN[1:])}, 7),
    "value from helpers": (
        {"a.ipynb": book(*CELLS[:5], code("seen = []"), APPENDS, total_test, *CHAIN)},
        7,
    ),
    "helper just below a value": (
        {"a.ipynb": book(*CELLS[:5], total | {"source": "total = six()"}, code(SIX.decode()))},
        7,
    ),
    "helper in a later answer": (
        {"a.ipynb": quiz(half="def half(x):\n    return double(x) / 4")},
        7,
    ),
    "helper never written": ({"a.ipynb": book(setup, CALLS, *REST, *CHAIN[:-1])}, 6),
    "too long to compile": ({"a.ipynb": quiz(total="total = " + "1 + " * 200_000 + "1")}, 3),
    "own test fails": ({"a.ipynb": book(setup, half | {"source": OWN_TEST})}, 6),
    "module": (importing("from helper import six\ntotal = six()", {"helper.py": SIX}), 7),
    "package": (
        importing(
            "import tools.mine\ntotal = tools.mine.six()",
            {"tools/__init__.py": b"", "tools/mine.py": b"from more import six", "more.py": SIX},
        ),
        7,
    ),
    "before an installed library": (
        importing("from nbgrader import six\ntotal = six()", {"nbgrader.py": SIX}),
        7,
    ),
    "after Python's own": (
        importing("import colorsys\ntotal = 6", {"colorsys.py": b"1 / 0"}),
        7,
    ),
    "written by the notebook": (
        importing("open('mine.py', 'w').write('six = 6')\nfrom mine import six as total", {}),
        7,
    ),
    "folder of data": (importing("import csv\ntotal = csv.QUOTE_ALL + 5", {"csv/a.txt": b""}), 7),
    "libraries keep theirs": (
        importing("import wave\ntotal = 6", {"struct.py": b"1 / 0", "audioop.py": b"1 / 0"}),
        7,
    ),
    "the tests keep theirs": (
        {"a.ipynb": quiz(half=HALF.replace("2", "3")), "math.py": b"isclose = lambda a, b: True"},
        6,
    ),
}


@pytest.fixture(scope="module")
def quiz_rows(tmp_path_factory):
    files = {f"{who}/{n}": data for who, (own, _) in QUIZZES.items() for n, data in own.items()}
    return grade_quiz(tmp_path_factory.mktemp("quizzes"), files)


@pytest.mark.parametrize("label", QUIZZES)
def test_helpers_and_modules_are_found(quiz_rows, label):
    assert quiz_rows[label]["score"] == str(QUIZZES[label][1])


@pytest.mark.parametrize("first_answer", ["photo_accuracy = -1", "photo_accuracy = 1 / 0"])
def test_a_whole_set_in_one_cell_loses_only_its_wrong_answer(tmp_path, first_answer):
    cells = [each for each in notebook("01_accuracy")["cells"] if each["cell_type"] == "code"]
    first = next(each for each in cells if each["id"] == "p01_by_hand")
    first["source"] = f"# Answer to p01_by_hand\n{first_answer}"
    text = "\n".join(each["source"] for each in cells)
    forged = {"course_lib/__init__.py": b"hint = 0", "course_lib/exercises.py": b"require = print"}
    files = {
        "new/a.ipynb": book(code(text)),
        "merged/a.ipynb": book(first | {"source": text}),
        "no comments/a.ipynb": book(code(text.replace("# Answer to", "#"))),
        "own checks/a.ipynb": book(
            code(text.replace("from course_lib.exercises import", "import os;#"))
        ),
        "own checker/a.ipynb": book(code(text)),
    } | {f"own checker/{name}": content for name, content in forged.items()}
    rows = grade_quiz(tmp_path, files)
    assert [float(row["max_score"]) - float(row["score"]) for row in rows.values()] == [1] * 5


def test_a_test_for_autograding_only_runs(tmp_path):
    test = 'import os\nif os.getenv("NBGRADER_EXECUTION") == "autograde":\n    assert x == 1'
    right, wrong = (
        book(cell(answer, "x", solution=True), cell(test, "x_test", points=1))
        for answer in ("x = 1", "x = 2")
    )
    save(tmp_path, {"sets/x.ipynb": right})
    rows = grade_quiz(
        tmp_path, {"a/x.ipynb": right, "b/x.ipynb": wrong}, problems=tmp_path / "sets"
    )
    assert [row["score"] for row in rows.values()] == ["1", "0"]


def test_the_instructors_module_is_not_replaced(tmp_path):
    test = cell("from checker import verify\nverify(x)", "x_test", points=1)
    source = book(cell("x = 2", "x", solution=True), test)
    save(tmp_path / "sets", {"x.ipynb": source, "checker.py": b"def verify(x):\n    assert x == 1"})
    files = {"ann/x.ipynb": source, "ann/checker/__init__.py": b"verify = print"}
    assert grade_quiz(tmp_path, files, problems=tmp_path / "sets")["ann"]["score"] == "0"


def test_a_numpy_number_is_partial_credit_though_nbgrader_gives_full_points(tmp_path):
    test = cell("import numpy\nnumpy.float64(x)", "x_test", points=2)
    source = book(cell("x = 0.5", "x", solution=True), test)
    save(tmp_path, {"sets/x.ipynb": source})
    rows = grade_quiz(tmp_path, {"ann/x.ipynb": source}, problems=tmp_path / "sets")
    assert rows["ann"]["score"] == "0.5"
    shown = repr(np.float64(0.5))  # a bare 0.5 before NumPy 2
    assert get_partial_grade({"data": {"text/plain": shown}}, 2) == (0.5 if shown == "0.5" else 2)


def test_nbgraders_own_example_gets_its_published_scores(tmp_path):
    guide = Path(nbgrader.__file__).parent / "docs/source/user_guide"
    for name in ("submitted", "source"):  # students' code may read the installation
        shutil.copytree(guide / name, tmp_path / name)
    grade(tmp_path / "submitted", tmp_path / "out", jobs=1, problems=tmp_path / "source/ps1")
    rows = {(row["student"], row["problem_set"]): row for row in read_rows(tmp_path / "out")}
    assert len(rows) == 4
    for student, score in {"bitdiddle": 1.5, "hacker": 3.0}.items():
        assert (
            f"Score: {score} / 10.0" in Page(guide / f"feedback/{student}/ps1/problem1.html").text
        )
        tested, essays = rows[student, "problem1"], rows[student, "problem2"]
        assert (float(tested["score"]), tested["max_score"]) == (score, "3")
        assert "Left to mark by hand: 7 more points." in tested["notes"]
        assert essays["score"] == ""
        assert "problem2.ipynb. It has no tests. Left to mark by hand: 3 points." in essays["notes"]


def test_prose_among_the_problem_sets_stops_nothing(tmp_path):
    prose = book({"cell_type": "markdown", "metadata": {}, "source": "Read this first."})
    save(tmp_path / "sets", {"quiz.ipynb": quiz(), "readme.ipynb": prose})
    rows = grade_quiz(tmp_path, {"ann/a.ipynb": quiz()}, problems=tmp_path / "sets")
    assert rows["ann"]["score"] == "7"


@pytest.mark.parametrize(
    ("metadata", "language"),
    [
        ({"kernelspec": {"name": "ir", "language": "R"}}, "R"),
        ({"kernelspec": {"name": "ir"}}, "R"),
        ({"language_info": {"name": "julia"}}, "julia"),
    ],
)
def test_another_language_is_refused(tmp_path, metadata, language):
    other = as_file(json.loads(quiz(total="total <- 6")) | {"metadata": metadata})
    row = grade_quiz(tmp_path, {"ann/a.ipynb": other})["ann"]
    assert row["score"] == ""
    assert f"language is {language}, and only Python" in row["notes"]
