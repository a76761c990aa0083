"""Stopping, carrying on, and leaving nothing behind."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from course_tools.grading.limits import Limits
from course_tools.grading.run import pool
from course_tools.grading.run.steps import Job, Step
from harness.invented_class import save
from tests.confining import GRADE_FLAGS
from tests.grading.classroom import grade_quiz, private_folder, quiz

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


@pytest.fixture
def ran(monkeypatch):
    """The code of each notebook that is run."""
    jobs, usual = [], pool.Pool.run

    def run(self, job):
        jobs.append("\n".join(step.source for step in job.steps))
        return usual(self, job)

    monkeypatch.setattr(pool.Pool, "run", run)
    return jobs


def starts_a_child(*, detached):
    return (
        "import os, subprocess, sys, time\n"
        "sleeper = [sys.executable, '-S', '-c', 'import time; time.sleep(60)', os.getcwd()]\n"
        f"child = subprocess.Popen(sleeper, start_new_session={detached})\n"
    )


def sleepers(scratch):
    """The living children that notebooks in this temporary folder have started."""
    commands = (each.info["cmdline"] or [""] for each in psutil.process_iter(["cmdline"]))
    return [command for command in commands if command[-1].startswith(f"{scratch}{os.sep}")]


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_nothing_behind_and_a_rerun_continues(tmp_path, ran, name):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    # Bo's notebook hangs only in the first run, whose temporary folder it can tell.
    hangs = (
        f"import os\nif os.getcwd().startswith({str(scratch)!r}):\n"
        f"    exec({starts_a_child(detached=True)!r})\n    sum(range(10**15))\ntotal = 6"
    )
    save(tmp_path / "in", {"ann/a.ipynb": quiz(), "bo/a.ipynb": quiz(total=hangs)})
    script = "import signal; signal.signal(2, signal.default_int_handler)\n"
    script += "from course_tools.cli import main; exit(main())"
    words = ["grade", "in", "--out", "out", "--jobs", "2", "--problems", private_folder(tmp_path)]
    words += GRADE_FLAGS
    with subprocess.Popen(
        [sys.executable, "-c", script, *words],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as grader:
        try:
            wait_until(lambda: sleepers(scratch))
            wait_until(lambda: list((tmp_path / "out").glob(".progress/*.json")))
            family = [each.pid for each in psutil.Process(grader.pid).children(recursive=True)]
        finally:
            os.killpg(grader.pid, getattr(signal, name))  # the whole group, as a terminal does
        assert b"Traceback" not in grader.communicate(timeout=60)[1]
    assert len(family) >= 3
    wait_until(lambda: not any(map(is_alive, family)))
    assert not list(scratch.iterdir())
    assert not (tmp_path / "out/grades.csv").exists()
    assert [row["score"] for row in grade_quiz(tmp_path, {}).values()] == ["7", "7"]
    assert [hangs in code for code in ran] == [True]


@pytest.mark.parametrize("method", sorted({pool.START_METHOD, "spawn"}))
def test_children_end_with_the_notebook_even_after_a_crash(tmp_path, monkeypatch, method):
    monkeypatch.setattr(pool, "START_METHOD", method)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    crashing = starts_a_child(detached=method == "fork") + "os._exit(1)"
    living = starts_a_child(detached=True) + "print(os.getpid(), child.pid)"
    with closing(pool.Pool(1)) as supervisors:
        steps = [Step("student", source) for source in (crashing, living)]
        crashed, lived = supervisors.run(Job(steps, {}, Limits()))
        assert (crashed.failure, lived.failure) == ("crash", "")
        pids = lived.output.split()
        assert len(pids) == 2
        wait_until(lambda: not sleepers(tmp_path) and not any(map(is_alive, pids)))
        assert not any(Path(f"/proc/{pid}").exists() for pid in pids if method == "fork")


@posix_only
def test_a_lost_supervisor_gives_an_empty_score_and_the_class_goes_on(tmp_path):
    ends_it = "import os, time\nos.kill(os.getppid(), 15)\ntime.sleep(9)"
    files = {"ann/a.ipynb": quiz(half=ends_it), "bo/a.ipynb": quiz()}
    rows = grade_quiz(tmp_path, files, unconfined=True)  # or the signal would not arrive
    assert (rows["ann"]["score"], rows["bo"]["score"]) == ("", "7")
    assert "Run the command again" in rows["ann"]["notes"]


def test_a_rerun_runs_only_what_has_changed(tmp_path, ran):
    problems = private_folder(tmp_path)

    def signed(letter):
        return quiz(total=f"total = 6\nby = {letter!r}")

    def rerun(files, **options):
        ran.clear()
        grade_quiz(tmp_path, files, problems=problems, **options)
        return "".join(sorted(re.search(r"by = '(.)'", code)[1] for code in ran))

    assert rerun({"ann/a.ipynb": signed("a"), "bo/a.ipynb": signed("b")}) == "ab"
    assert rerun({}, jobs=2) == ""
    assert rerun({"bo/a.ipynb": signed("c")}) == "c"
    assert rerun({"ann/data.csv": b"1"}) == "a"
    assert rerun({}, timeout=20) == "abc"  # bo's first version is kept
    source = problems / "quiz.ipynb"
    source.write_bytes(source.read_bytes().replace(b"12345", b"12346"))
    assert rerun({}) == "abc"
    for saved in (tmp_path / "out/.progress").glob("*.json"):
        saved.write_bytes(b"[{")
    assert rerun({}) == "abc"
