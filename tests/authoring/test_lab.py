import errno
import json
import os
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from course_tools import cli
from course_tools.course.cells import has_tag
from course_tools.tutor.learner import events
from course_tools.workspace import home, launcher, learners_copy

LESSON = "02_confusion_matrix.ipynb"


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untouched") / "내 course"
    learners_copy.copy_course(folder)
    return folder


@pytest.fixture
def course(untouched, tmp_path):
    return shutil.copytree(untouched, tmp_path / untouched.name)


def test_the_copy_is_whole_and_spoils_nothing(course):
    copies = sorted(course.rglob("[0-9]*.ipynb"))
    assert len(copies) == len(learners_copy.notebooks()) > 20
    assert (course / "glossary.md").exists()
    for path in copies:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                assert bool(cell.outputs) == (
                    "widgets." in cell.source and not has_tag(cell, "reveal")
                )


def test_a_second_run_keeps_edits_and_restores_deleted_files(course, capsys):
    edited = (course / LESSON).read_text("utf-8").replace("my_tp = ...", "my_tp = 2")
    (course / LESSON).write_text(edited, "utf-8")
    (course / "problems" / LESSON).unlink()
    learners_copy.copy_course(course)
    assert "my_tp = 2" in (course / LESSON).read_text("utf-8")
    assert (course / "problems" / LESSON).exists()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b'{"cells": [', "may be damaged"),
        (b"\xff\xfe\x00", "may be damaged"),
        (b"[]", "may be damaged"),
        (json.dumps({"metadata": {"course": {"edition": "old"}}}).encode(), "another edition"),
    ],
)
def test_a_broken_or_old_copy_gets_a_fresh_one_beside_it(course, capsys, content, advice):
    (course / LESSON).write_bytes(content)
    learners_copy.copy_course(course)
    said = capsys.readouterr().out
    assert advice in said
    assert "--fresh 02" in said

    original = next(x for x in learners_copy.notebooks() if x.notebook.name == LESSON)
    learners_copy.add_fresh_copy(course, original)
    learners_copy.add_fresh_copy(course, original)
    assert (course / LESSON).read_bytes() == content
    for name in ("02_confusion_matrix_fresh.ipynb", "02_confusion_matrix_fresh2.ipynb"):
        assert (course / name).read_text("utf-8") == learners_copy.learners_copy(original)
    capsys.readouterr()
    learners_copy.copy_course(course)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ([], "my-course", []),
        (["--port", "9000", "--no-browser"], "my-course", ["--port", "9000", "--no-browser"]),
        (["--no-browser", "mine", "--fresh", "3"], "mine", ["--no-browser"]),
        (["mine", "--ServerApp.token", "abc"], "mine", ["--ServerApp.token", "abc"]),
        (["--app-dir", "/opt/lab"], "my-course", ["--app-dir", "/opt/lab"]),
        (["--certfile", "a.pem", "-y", "mine"], "mine", ["--certfile", "a.pem", "-y"]),
        (["--port=9000", "mine"], "mine", ["--port=9000"]),
        (["--debug", "mine", "--keyfile", "a.key"], "mine", ["--debug", "--keyfile", "a.key"]),
    ],
)
def test_other_options_go_to_jupyterlab(tmp_path, monkeypatch, words, folder, options):
    monkeypatch.chdir(tmp_path)
    opened = []
    monkeypatch.setattr(launcher, "open_lab", lambda *arguments: opened.append(arguments))
    assert cli.main(["lab", *words]) == 0
    first = "03_precision_spam_fresh.ipynb" if "--fresh" in words else "00_start_here.ipynb"
    assert opened == [(Path(folder), Path(folder, first), options)]
    assert (tmp_path / folder / LESSON).exists()
    assert (tmp_path / folder / "03_precision_spam_fresh.ipynb").exists() == ("--fresh" in words)


def test_copy_starts_nothing_keeps_work_and_names_the_next_step(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr(launcher, "open_lab")
    assert cli.main(["copy", str(tmp_path), "--lang", "ko"]) == 0
    said = capsys.readouterr().out
    assert str(tmp_path / "00_start_here.ipynb") in said and sys.executable in said

    (tmp_path / LESSON).write_text("mine", "utf-8")
    assert cli.main(["copy", str(tmp_path), "--fresh", "02"]) == 0
    fresh = tmp_path / "02_confusion_matrix_fresh.ipynb"
    assert str(fresh) in capsys.readouterr().out.splitlines()[-2]
    assert "니다" in fresh.read_text("utf-8")
    assert (tmp_path / LESSON).read_text("utf-8") == "mine"


def test_any_kernel_in_the_copy_keeps_progress(course, monkeypatch):
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    cell = nbformat.v4.new_code_cell("from course_lib import check; check('mse', lambda a, b: 0)")
    where = {"metadata": {"path": course / "problems"}}
    notebook = nbformat.v4.new_notebook(cells=[cell])
    NotebookClient(notebook, resources=where, shutdown_kernel="immediate").execute()
    assert [event.id for event in events.read(course / events.FILE_NAME).events] == ["mse"]


def test_without_posix_calls_jupyterlab_runs_as_a_child(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "geteuid", raising=False)
    assert "--allow-root" not in launcher.lab_command(tmp_path, tmp_path / LESSON, [])
    monkeypatch.setattr(launcher, "_CAN_REPLACE_PROCESS", False)
    monkeypatch.setattr(launcher, "lab_command", lambda *_: [sys.executable, "-c", "exit(7)"])
    assert launcher.open_lab(tmp_path, tmp_path / LESSON, []) == 7


@pytest.mark.parametrize("words", [["lab", "mine"], ["solutions", "--out", "mine"]])
def test_a_failed_write_leaves_no_cut_file(tmp_path, monkeypatch, capsys, words):
    def fill_the_disk(path, content):
        with path.open("wb") as file:
            file.write(content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launcher, "open_lab", lambda *_: 0)
    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", fill_the_disk)
        assert cli.main(words) == 1
    assert "No space left" in capsys.readouterr().err
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    assert cli.main(words) == 0
    assert "damaged" not in capsys.readouterr().out


def test_the_course_opens_where_the_learner_left_off(course):
    assert home.left_off(course) is None
    saved = course / LESSON
    saved.write_text(
        saved.read_text("utf-8").replace('"execution_count": null', '"execution_count": 1'), "utf-8"
    )
    (course / "09_many_classes.ipynb").write_text("[", "utf-8")
    assert home.left_off(course) == saved
    answered = events.Event(saved.stat().st_mtime + 5, "p03_by_hand")
    (course / events.FILE_NAME).write_text(
        json.dumps({"version": 1, **answered._asdict()}), "ascii"
    )
    assert home.left_off(course) == course / "problems" / "03_precision_spam.ipynb"


def test_an_old_copy_gains_a_home_and_keeps_its_progress(course):
    (course / home.NAME).unlink()
    (course / events.FILE_NAME).write_text("mine", "ascii")
    learners_copy.copy_course(course)
    nbformat.validate(nbformat.read(course / home.NAME, as_version=4))
    assert (course / events.FILE_NAME).read_text("ascii") == "mine"
    assert 'practice(\\"03\\")' in (course / "03_precision_spam.ipynb").read_text("utf-8")
