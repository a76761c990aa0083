"""A fault of the grader or its machine gives an empty score, and a rerun tries again."""

import errno
import io
import os
import subprocess
import sys

import psutil
import pytest

from course_tools.grading.run.processes import ProcessTree
from harness.invented_class import as_file, notebook, save
from tests.grading.classroom import Page, book, cell, grade_quiz, quiz, quiz_cells, run_first

# Each is run at the start of the grader's processes, to break one thing.
FULL_DISK = """
import errno, pathlib
def full(*args, **kwargs):
    raise OSError(errno.ENOSPC, "No space left on device")
"""
FAULTS = {
    "copying": ("pathlib.Path.write_bytes = full", "could not copy numbers.txt (No space"),
    "making a folder": (
        "import tempfile\nmake = tempfile.mkdtemp\n"
        "tempfile.mkdtemp = lambda *a, **k: full() if 'dir' in k else make(*a, **k)",
        "No space",
    ),
    "the student's write": ("pathlib.Path.write_text = full", "The disk failed (No space"),
    "starting": ("import random\nrandom.seed = full", "start-up"),
}


@pytest.mark.parametrize(("fault", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_no_low_mark_and_is_not_remembered(tmp_path, monkeypatch, fault, cause):
    writes = quiz(total="import pathlib\npathlib.Path('x').write_text('6')\ntotal = 6")
    with monkeypatch.context() as patch:
        run_first(f"{FULL_DISK}\n{fault}", tmp_path, patch)
        # The probe would meet most of these faults first, and stop the run.
        row = grade_quiz(tmp_path, {"ann/a.ipynb": writes}, unconfined=True)["ann"]
    assert row["score"] == ""
    assert cause in row["notes"]
    assert cause in Page(tmp_path / "out/feedback/ann/quiz.html").text
    assert grade_quiz(tmp_path, {})["ann"]["score"] == "7"


def test_a_data_file_that_the_disk_cannot_read_is_no_low_mark(tmp_path, monkeypatch):
    def failing(path, usual=io.FileIO):
        if str(path).endswith("six.txt"):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return usual(path)

    files = {"ann/a.ipynb": quiz(total="total = int(open('six.txt').read())"), "ann/six.txt": b"6"}
    with monkeypatch.context() as patch:
        patch.setattr(io, "FileIO", failing)
        row = grade_quiz(tmp_path, files)["ann"]
    assert row["score"] == ""
    assert os.strerror(errno.EIO) in row["notes"]
    assert grade_quiz(tmp_path, {})["ann"]["score"] == "7"


def test_a_broken_checker_is_no_low_mark(tmp_path, monkeypatch):
    broken = (
        "from course_tools.tutor.exercises import registry\n"
        "registry.find = lambda *given, **named: {}[0]"
    )
    run_first(broken, tmp_path, monkeypatch)
    row = grade_quiz(tmp_path, {"ann/a.ipynb": as_file(notebook("01_accuracy"))})["ann"]
    assert row["score"] == ""
    assert "The checker failed" in row["notes"]


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_a_worse_version_does_not_stand_in_for_one_that_the_system_killed(tmp_path):
    killed = quiz(total="import os\nos.kill(os.getpid(), 9)")
    files = {"ann/a.ipynb": quiz(total=""), "ann/b.ipynb": killed, "bo/a.ipynb": quiz()}
    row = grade_quiz(tmp_path, files)["ann"]
    assert row["score"] == ""
    assert "The system killed" in row["notes"]


def test_a_library_that_the_problem_set_needs_is_the_graders_to_install(tmp_path):
    source = book(cell("import not_installed\nn = 6", "data"), *quiz_cells(total="total = n"))
    save(tmp_path, {"sets/quiz.ipynb": source})
    own = source.replace(b"total = n", b"total = 6")
    files = {"ann/a.ipynb": source, "bo/a.ipynb": own}
    rows = grade_quiz(tmp_path, files, problems=tmp_path / "sets")
    assert (rows["ann"]["score"], rows["bo"]["score"]) == ("", "7")
    assert "imports not_installed" in rows["ann"]["notes"]


@pytest.mark.parametrize("refusal", [psutil.AccessDenied, OSError], ids=["macOS", "Wine"])
def test_children_count_where_their_full_memory_figures_are_denied(monkeypatch, refusal):
    def refuse(self):
        raise refusal

    monkeypatch.setattr(psutil.Process, "memory_full_info", refuse)
    hog = "kept = b'x' * 100_000_000; print(flush=True); input()"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-S', '-c', {hog!r}])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-S", "-c", parent], **pipes) as process:
        process.stdout.readline()
        used = ProcessTree(process.pid).memory()
        process.communicate(b"\n")
    assert used > 100_000_000
