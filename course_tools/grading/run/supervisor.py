"""A long-lived process that runs one notebook after another, each in a child of its own.

It never runs a student's code itself, so it can always stop one. Its Setup and then the jobs arrive
pickled on standard input. Each job gets one line of JSON on standard output: the results, or the
cause of a GraderFault. While a job runs, it also writes empty lines: when that fails, the grader is
gone, and it cleans up and ends.
"""

import errno
import os
import pickle
import re
import signal
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from course_lib.messages import Message, _
from course_tools.grading import limits
from course_tools.grading.notes import GraderFault, together
from course_tools.grading.run import processes, student, surroundings
from course_tools.grading.run.launching import Forker, Spawner
from course_tools.grading.run.steps import Job, Setup, StepResult, from_json, to_json

_TICK_SECONDS = 0.1
_START_SECONDS = 120
_KILLED = -9  # the exit code after SIGKILL, which no crash gives
_MESSAGE_BYTES = limits.MEGABYTE
# A name that this system forbids, or that another of the files has taken. No rerun would help.
_BAD_NAME = {
    errno.EINVAL,
    errno.EILSEQ,
    errno.ENAMETOOLONG,
    errno.EEXIST,
    errno.EISDIR,
    errno.ENOTDIR,
}
# Imported once, when a notebook first mentions them, and inherited by every later child.
_SLOW_IMPORTS = {
    "pandas|datasets": ["pandas", "course_lib.datasets"],
    "matplotlib|seaborn|plots|widgets": ["matplotlib.pyplot", "course_lib.plots"],
    "sklearn": ["sklearn.metrics", "sklearn.model_selection", "sklearn.linear_model"],
    "sympy": ["sympy"],
    "metrics": ["course_lib.metrics"],
}


@dataclass
class _Stop:
    """Where a run ended early, and the result that its step gets."""

    step: int
    statement: int
    result: StepResult


@dataclass
class _Bench:
    """What all of a supervisor's jobs use."""

    setup: Setup
    scratch: Path
    launcher: Forker | Spawner


def serve() -> None:
    signal.signal(signal.SIGTERM, lambda *given: sys.exit(1))
    sys.stdout = sys.stderr
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        setup: Setup = pickle.load(sys.stdin.buffer)
        with (
            tempfile.TemporaryDirectory(
                prefix="course-grade-", dir=setup.temporary, ignore_cleanup_errors=True
            ) as scratch,
            closing(_launcher(setup, Path(scratch))) as launcher,
        ):
            bench = _Bench(setup, Path(scratch), launcher)
            while True:
                _tell_grader(to_json(_reply_to(pickle.load(sys.stdin.buffer), bench)))


def _launcher(setup: Setup, scratch: Path) -> Forker | Spawner:
    surroundings.move_in(scratch, setup)
    if setup.start_method == "fork":
        student.prepare(scratch)
        return Forker(student.main)
    return Spawner(student.main)


def _reply_to(job: Job, bench: _Bench) -> list[StepResult] | Message:
    try:
        bench.launcher.load(_slow_imports(job))
        results = _run_job(job, bench)
    except BrokenPipeError:
        raise
    except GraderFault as fault:
        return together(*fault.args)
    except Exception as error:
        return _("The grader failed ({cause}).", cause=repr(error))
    tests = [each for step, each in zip(job.steps, results, strict=True) if step.kind == "test"]
    faults = [result.grader_fault for result in results if result.grader_fault]
    if faults and any(test.failure or test.value is not None for test in tests):
        return faults[0]  # it may have cost points
    return results


def _tell_grader(line: str) -> None:
    unsent = f"{line}\n".encode("ascii")
    try:
        while unsent:
            unsent = unsent[os.write(1, unsent) :]
    except OSError as error:  # Windows reports a closed pipe as an invalid argument
        raise BrokenPipeError from error


def _slow_imports(job: Job) -> list[str]:
    sources = "\n".join(step.source for step in job.steps)
    imports = "\n".join(re.findall(r"(?m)^[ \t]*(?:from|import)\b.*", sources))
    return [
        module
        for mention, modules in _SLOW_IMPORTS.items()
        if re.search(rf"\b({mention})\b", imports)
        for module in modules
    ]


def _run_job(job: Job, bench: _Bench) -> list[StepResult]:
    """Run the notebook. When a statement kills it, run it again without the rest of that cell."""
    results: dict[int, StepResult] = {}
    stops: dict[int, int] = {}
    deadline = time.monotonic() + job.limits.notebook_seconds
    while time.monotonic() < deadline:
        with surroundings.own_folders(bench.scratch) as (folder, home):
            _write_files(job.files, folder)
            order = student.Order(job, stops, folder, home, bench.setup)
            stop = _run_once(order, results, bench.launcher, deadline)
        if stop is None:
            break
        if all(step.kind == "given" for step in job.steps[: stop.step + 1]):
            in_set_up = _("The problem set's own set-up did not finish.")
            stop.result.grader_fault = together(in_set_up, stop.result.stopped)
        results.setdefault(stop.step, stop.result)
        stops[stop.step] = 0 if stop.step in stops else stop.statement
    seconds = job.limits.notebook_seconds
    why = _("The code was not run: the notebook had used up its {seconds:g} s.", seconds=seconds)
    too_late = StepResult("notebook_time", stopped=why)
    return [results.get(i, too_late) for i in range(len(job.steps))]


def _write_files(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        # Read as on Windows, where a backslash or a drive could lead out of the folder.
        parts = PureWindowsPath(name).parts
        if not any(part == ".." or re.search(r"[:\\]", part) for part in parts):
            path = folder.joinpath(*parts)
            try:
                with suppress(ValueError):  # a name that cannot be encoded
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
            except OSError as error:
                if error.errno not in _BAD_NAME:
                    cause = error.strerror or error
                    why = _("The grader could not copy {name} ({cause}).", name=name, cause=cause)
                    raise GraderFault(why) from error


def _run_once(
    order: student.Order,
    results: dict[int, StepResult],
    launcher: Forker | Spawner,
    deadline: float,
) -> _Stop | None:
    job = order.job
    connection = launcher.start()
    try:
        with suppress(OSError):  # its death is noticed below
            connection.send(order)
        step, statement = -1, 0
        step_ends, next_tick = time.monotonic() + _START_SECONDS, time.monotonic() + _TICK_SECONDS
        fatal: StepResult | None = None
        while not fatal:
            kind, content = _receive(connection, launcher)
            now = time.monotonic()
            if kind == "done":
                return None
            if kind == "step":
                step, statement, step_ends = content, 0, now + job.limits.cell_seconds
            elif kind == "statement":
                statement = content
            elif kind == "result":
                results.setdefault(step, content)
            elif kind == "signal":
                launcher.tree.signal(*content)
            elif kind == "unconfined":
                raise GraderFault(together(content))
            elif kind == "fault":
                raise GraderFault(_("The grader failed ({cause}).", cause=content))
            elif kind == "died":
                if launcher.exit_code(_TICK_SECONDS) == _KILLED:
                    raise GraderFault(
                        _("The system killed its process, perhaps for lack of memory.")
                    )
                fatal = StepResult("crash", stopped=_("The code made Python exit or crash."))
            elif now > step_ends:
                why = _("The code ran for more than {limit:g} s.", limit=job.limits.cell_seconds)
                fatal = StepResult("cell_time", stopped=why)
            if now > next_tick:
                next_tick = now + _TICK_SECONDS
                _tell_grader("")
                fatal = fatal or _excess(launcher.tree, order)
                if now > deadline and not fatal:
                    return None
        if step < 0:
            raise GraderFault(_("The grader's own start-up did not finish."), fatal.stopped)
        return _Stop(step, statement, fatal)
    finally:
        launcher.stop()
        connection.close()


def _receive(connection: Any, launcher: Forker | Spawner) -> tuple[str, Any]:
    """What a student's process sends is read as JSON. Unpickling it would run their code here."""
    try:
        if connection.poll(_TICK_SECONDS):
            kind, content = from_json(connection.recv_bytes(_MESSAGE_BYTES))
            return kind, content
    except (EOFError, OSError, ValueError):
        return "died", None
    # Its own children may hold the pipe open after it has died.
    return "quiet" if launcher.exit_code(0) is None or connection.poll() else "died", None


def _excess(tree: processes.ProcessTree, order: student.Order) -> StepResult | None:
    allowed = order.job.limits
    if tree.memory() > allowed.memory_megabytes * limits.MEGABYTE:
        why = _("The code used more than {limit:,} MB of memory.", limit=allowed.memory_megabytes)
        return StepResult("memory", stopped=why)
    with suppress(OSError):  # files come and go while they are counted
        files = [*order.folder.rglob("*"), *order.home.rglob("*")]
        written = sum(path.lstat().st_size for path in files)
        if written > allowed.disk_megabytes * limits.MEGABYTE:
            why = _("The code wrote more than {limit:,} MB of files.", limit=allowed.disk_megabytes)
            return StepResult("disk", stopped=why)
    return None


if __name__ == "__main__":
    serve()
    os._exit(0)  # the grader is waiting, and Python takes long to tidy its modules
