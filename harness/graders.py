"""Run `course grade` and stock nbgrader on an invented class."""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path

from harness.invented_class import clean_submission, save

Scores = dict[str, float | None]
BIN = Path(sys.executable).parent


def command(*words: object, folder: Path) -> float:
    """Run a command of this environment, and return the seconds that it took."""
    start = time.perf_counter()
    done = subprocess.run(
        [str(BIN / str(words[0])), *map(str, words[1:])],
        cwd=folder,
        # nbgrader reads its own path back in the locale's encoding, and the path may hold Hangul.
        env=os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C.UTF-8"},
        capture_output=True,
    )
    if done.returncode:
        raise RuntimeError(f"{words} failed:\n{done.stderr.decode(errors='replace')}")
    return time.perf_counter() - start


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def our_scores(folder: Path) -> Scores:
    rows = _rows(folder / "ours" / "grades.csv")
    return {row["student"]: float(row["score"]) if row["score"] else None for row in rows}


def nbgrader_scores(folder: Path) -> Scores:
    command("nbgrader", "export", "--to", "theirs.csv", folder=folder)
    return {
        row["student_id"]: float(row["score"])
        for row in _rows(folder / "theirs.csv")
        if (folder / "submitted" / row["student_id"] / row["assignment"]).is_dir()
    }


def prepare_nbgrader(folder: Path, name: str) -> None:
    command("course", "nbgrader", "--out", ".", folder=folder)
    command("nbgrader", "generate_assignment", name, folder=folder)


def add_clean_class(folder: Path, name: str, size: int) -> None:
    for number in range(size):
        notebook = clean_submission(name, number)
        save(folder / "submitted" / f"student{number:04}" / name, {f"{name}.ipynb": notebook})
