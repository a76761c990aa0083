"""Compare `course grade` with stock nbgrader, on invented classes.

python -m benchmarks.grading speed [--students 100] [--problem-set 01_accuracy]
python -m benchmarks.grading scaling [--sizes 100 300 1000 3000]
python -m benchmarks.grading messy
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from harness.graders import (
    add_clean_class,
    command,
    nbgrader_scores,
    our_scores,
    prepare_nbgrader,
)
from harness.invented_class import messy_submissions, save


def speed(folder: Path, args: argparse.Namespace) -> None:
    name = args.problem_set
    prepare_nbgrader(folder, name)
    add_clean_class(folder, name, args.students)
    ours = command("course", "grade", "submitted", "--out", "ours", "--jobs", 2, folder=folder)
    autograde = command("nbgrader", "autograde", name, folder=folder)
    feedback = command("nbgrader", "generate_feedback", name, folder=folder)
    mine, theirs = our_scores(folder), nbgrader_scores(folder)
    agreeing = sum(mine[student] == theirs.get(student) for student in mine)
    print(f"{args.students} submissions of {name}")
    print(f"course grade --jobs 2: {ours:.1f} s")
    print(f"nbgrader: {autograde:.1f} s to autograde + {feedback:.1f} s for feedback")
    print(f"{(autograde + feedback) / ours:.1f} times as fast; {agreeing} scores are the same")


def scaling(folder: Path, args: argparse.Namespace) -> None:
    print("| Submissions | Seconds | ms each | Peak MB, grader | Peak MB, largest process |")
    print("|---|---|---|---|---|")
    for size in args.sizes:
        add_clean_class(folder / str(size), args.problem_set, size)
        words = ["course", "grade", "submitted", "--out", "ours", "--jobs", 2]
        grader = largest = 0
        with ThreadPoolExecutor() as thread:
            seconds = thread.submit(command, *words, folder=folder / str(size))
            while not seconds.done():
                time.sleep(0.2)
                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        used = process.memory_info().rss
                        largest = max(largest, used)
                        grader = max(grader, used if process.ppid() == os.getpid() else 0)
        took = seconds.result()
        figures = (
            f"{took:.1f} | {1000 * took / size:.0f} | {grader / 1e6:.0f} | {largest / 1e6:.0f}"
        )
        print(f"| {size:,} | {figures} |")


def messy(folder: Path, args: argparse.Namespace) -> None:
    name = args.problem_set
    prepare_nbgrader(folder, name)
    cases = {f"case{i:02}": each for i, each in enumerate(messy_submissions(name).items())}
    for student, (_, mess) in cases.items():
        save(folder / "submitted" / student / name, mess.files)
    command("course", "grade", "submitted", "--out", "ours", "--timeout", 10, folder=folder)
    failed = set()
    for student in cases:  # one at a time, since some failures end nbgrader's whole run
        try:
            limit = "--Execute.timeout=10"
            command("nbgrader", "autograde", name, "--student", student, limit, folder=folder)
        except RuntimeError:
            failed.add(student)
    mine, theirs = our_scores(folder), nbgrader_scores(folder)
    print("| Submission | Fair | `course grade` | nbgrader |\n|---|---|---|---|")
    for student, (label, mess) in cases.items():
        cells = [
            _shown(score, mess.fair) for score in (mess.fair, mine[student], theirs.get(student))
        ]
        print(f"| {label} | {' | '.join(cells)}{', after an error' * (student in failed)} |")
    for grader, scores in {"course grade": mine, "nbgrader": theirs}.items():
        fair = sum(scores.get(student) == mess.fair for student, (_, mess) in cases.items())
        print(f"{grader}: {fair} of {len(cases)} fair")


def _shown(score: float | None, fair: float | None) -> str:
    text = "empty" if score is None else f"{score:g}"
    return text if score == fair else f"**{text}**"


def main() -> None:
    parts = {"speed": speed, "scaling": scaling, "messy": messy}
    parser = argparse.ArgumentParser(description="Compare `course grade` with stock nbgrader.")
    parser.add_argument("part", nargs="?", choices=parts, default="speed")
    parser.add_argument("--problem-set", default="01_accuracy")
    parser.add_argument("--students", type=int, default=100, help="for speed")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 300, 1000, 3000])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parts[args.part](Path(folder), args)


if __name__ == "__main__":
    main()
