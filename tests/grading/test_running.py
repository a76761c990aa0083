"""Whatever ran in the student's notebook runs here, and a disaster costs one problem."""

import os
import sys

import pytest

from course_tools.grading import limits
from course_tools.grading.limits import Limits
from course_tools.grading.run import pool
from course_tools.grading.run.steps import Job, Step
from harness.invented_class import code
from tests.grading.classroom import book, grade_quiz, quiz, quiz_cells, run_first


@pytest.fixture(scope="module")
def run():
    supervisors = pool.Pool(1)

    def run_cells(*sources, files=None, **allowed):
        steps = [Step("student", source) for source in sources]
        return supervisors.run(Job(steps, files or {}, Limits(**allowed)))

    yield run_cells
    supervisors.close()


NOTEBOOK_CODE = {
    "line magics": "%time x = 6 * 7\n%autosave 0\n%store x\nprint(x)",
    "cell magic": "%%time\nprint(42)",
    "capture": "get_ipython().run_cell_magic('capture', 'c', 'print(42)')\nprint(c.stdout)",
    "extension": "%load_ext autoreload\n%autoreload 2\nprint(42)",
    "shell command": "!echo 42",
    "shell output": "lines = !echo 42\nprint(lines)",
    "await": "import asyncio\nawait asyncio.sleep(0)\nprint(42)",
    "display": "from IPython.display import HTML, clear_output\nclear_output()\n"
    "display(HTML('a'), 42)",
    "plot": "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'\n"
    "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\nprint(42)",
    "other backend": "%matplotlib widget\nprint(42)",
    "widgets": "import ipywidgets\nipywidgets.interact(lambda x: x, x=3)\n"
    "with ipywidgets.Output():\n    print(42)",
    "help": "len?\nhelp(len)\nprint(42)",
    "pickle": "import pickle\ndef f(): return 42\nprint(pickle.loads(pickle.dumps(f))())",
    "Hangul": "정답 = '사십이 42'\nopen('답.txt', 'w').write(정답)\nprint(open('답.txt').read())",
    "stream": "import sys\nsys.stdout.fileno()\nsys.stdout.flush()\nprint(42)",
    "main": "if __name__ == '__main__':\n    print(42)",
}


@pytest.mark.parametrize("source", NOTEBOOK_CODE.values(), ids=NOTEBOOK_CODE)
def test_notebook_code_runs(run, source):
    [outcome] = run(source)
    assert (outcome.failure, outcome.error) == ("", None)
    assert "42" in outcome.output


@pytest.mark.parametrize("line", ["%pip install x", "!pip install x", "!python -m pip uninstall x"])
def test_installing_is_skipped(run, line):
    [outcome] = run(f"{line}\nprint(42)")
    assert (outcome.failure, outcome.output) == ("", "42\n")


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_notebook_may_start_processes_of_its_own(run):
    pooled = "import multiprocessing\nprint(multiprocessing.Pool(1).apply(abs, [-42]))"
    outcomes = run(pooled, "import os\nchild = os.fork()", "print(child > 0)")
    assert (outcomes[0].output, outcomes[2].output) == ("42\n", "True\n")


def test_nothing_is_left_from_another_run(run):
    where = "import os\nprint(os.getpid(), os.getcwd())"
    litter = "import numpy as np\nnp.mean = None\nx = 1\n%store x\nopen('left', 'w').close()"
    first = run(where, litter)
    second = run(where, "import numpy as np\n%store -r\nprint(np.mean([2]), os.listdir())", "x")
    assert first[1].failure == ""
    assert set(first[0].output.split()).isdisjoint(second[0].output.split())
    assert (second[1].output, second[2].failure) == ("2.0 []\n", "NameError")
    assert not os.path.lexists(first[0].output.split(maxsplit=1)[1].strip())


def test_chance_falls_the_same_way_each_time(run):
    source = "import random, numpy\nprint(random.random(), numpy.random.rand(), hash('a'))"
    other = pool.Pool(1)
    again = other.run(Job([Step("student", source)], {}, Limits()))
    other.close()
    assert again == run(source)
    assert again[0].output


def test_the_files_beside_a_notebook_are_there_and_none_outside(run):
    files = {"mine.py": b"x = 4", "data/y.txt": b"2", "../out.txt": b"", "a\\..\\..\\out.txt": b""}
    source = (
        "import mine, os\nprint(mine.x, open('data/y.txt').read(), os.path.exists('../out.txt'))"
    )
    assert run(source, files=files)[0].output == "4 2 False\n"


@pytest.mark.parametrize(
    ("disaster", "failure"),
    [
        ("raise SystemExit", "SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input()", "EOFError"),
        ("os._exit(0)", "crash"),
        ("os.abort()", "crash"),
        ("sum(range(10**15))", "cell_time"),  # no signal handler gets a turn
        ("while True: print('x' * 1000)", "cell_time"),
    ],
)
def test_what_came_before_a_disaster_is_kept(run, disaster, failure):
    outcomes = run("import os\na = 1", f"b = 2\n{disaster}\nb = 0", "print(a, b)", cell_seconds=1)
    assert [outcome.failure for outcome in outcomes] == ["", failure, ""]
    assert outcomes[2].output == "1 2\n"


def test_the_time_limit_is_for_each_cell(run):
    outcomes = run(*["import time\ntime.sleep(0.3)"] * 5, cell_seconds=1.2)
    assert [outcome.failure for outcome in outcomes] == [""] * 5


def test_a_notebook_as_a_whole_has_a_time_limit(run):
    outcomes = run(*["import time\ntime.sleep(9)"] * 60, cell_seconds=0.05)
    assert "was not run: the notebook had used up its 1.5 s" in str(outcomes[-1].stopped)


def test_memory_is_limited(run):
    hog = "import time\nkept = [b'x' * 10**7 for _ in range(50)]\ntime.sleep(20)"
    grown, after = run(hog, "print(42)", memory_megabytes=400)
    assert str(grown.stopped) == "The code used more than 400 MB of memory."
    assert after.output == "42\n"


def test_output_and_disk_are_limited(run):
    fill = "import time\nopen('big', 'wb').write(bytes(3_000_000))\ntime.sleep(9)"
    printed, filled, after = run("print('x' * 10**7)", fill, "print(42)", disk_megabytes=2)
    assert printed.output == "x" * (limits.OUTPUT_CHARACTERS - 1) + "…"
    assert str(filled.stopped) == "The code wrote more than 2 MB of files."
    assert after.output == "42\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always spawn")
def test_spawn_without_posix_calls_gives_the_same_results(tmp_path, monkeypatch):
    cells = quiz_cells()
    files = {
        "right/a.ipynb": book(code("%time pass"), *cells),
        "crash/a.ipynb": quiz(half="import os\ndef half(x):\n    os._exit(1)"),
        "loop/a.ipynb": quiz(double="def double(x):\n    while True: pass"),
    }
    usual = grade_quiz(tmp_path / "usual", files, timeout=1)
    run_first("import os\ndel os.fork, os.setsid, os.killpg", tmp_path, monkeypatch)
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    assert grade_quiz(tmp_path / "spawn", files, timeout=1) == usual
    assert [usual[name]["score"] for name in ("right", "crash", "loop")] == ["7", "6", "5"]


def test_the_graders_own_settings_do_not_switch_asserts_off(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    rows = grade_quiz(tmp_path, {"ann/a.ipynb": quiz(total="total = 5")})
    assert rows["ann"]["score"] == "3"
