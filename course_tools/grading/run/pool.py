"""Start the supervisors, and hand them notebooks from any thread."""

import pickle
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from queue import LifoQueue

from course_lib.messages import Message, _, say
from course_tools.grading.notes import GraderFault, together
from course_tools.grading.run import surroundings
from course_tools.grading.run.confinement import probe
from course_tools.grading.run.steps import Job, Setup, StepResult, from_json

# Windows has no fork, and macOS's system libraries are not safe after one.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


class Pool:
    """Up to `size` supervisors, each started when it is first needed."""

    def __init__(self, size: int, confined: bool = True) -> None:
        self._size = size
        self._readable = surroundings.installation() if confined else None
        self._closing = threading.Event()
        self._idle: LifoQueue[subprocess.Popen[bytes] | None] = LifoQueue()
        for _place in range(size):
            self._idle.put(None)

    def prove(self, keep_out: list[Path]) -> None:
        """Raise a ValueError, unless students' code is shut in and cannot read these paths."""
        if self._readable is None:
            return
        for path in keep_out:
            for readable in self._readable:
                if path.resolve().is_relative_to(readable.resolve()):
                    raise ValueError(
                        say(
                            "{path} lies inside {folder}, which students' code may read. Move "
                            "it out of that folder, and run the command again.",
                            path=path,
                            folder=readable,
                        )
                    )
        # The others get ready while the first runs the probe.
        for supervisor in [self._idle.get() for _place in range(self._size)]:
            self._idle.put(supervisor or self._start())
        try:
            faults = probe.breaches(self._run)
        except GraderFault as fault:
            faults = list(fault.args)
        if faults:
            self._stop_all()
            stop = _("Students' code cannot be confined on this computer, so nothing was graded.")
            ways_on = _(
                "Grade on Linux 5.13 or later, with Landlock. On Windows, use WSL 2. Or add "
                "`--unconfined`, which lets students' code read, change and delete your files."
            )
            raise ValueError(together(stop, *faults, ways_on))

    def run(self, job: Job) -> list[StepResult]:
        """The result of each step, or a GraderFault."""
        return self._run(job)

    def _run(self, job: Job) -> list[StepResult]:
        supervisor = self._idle.get()
        try:
            if not self._closing.is_set():
                supervisor = supervisor or self._start()
                if (results := self._ask(supervisor, job)) is not None:
                    return results
            _stop(supervisor)
            supervisor = None
            raise GraderFault(_("The grader's own process ended while it ran this notebook."))
        finally:
            self._idle.put(supervisor)

    def _ask(self, supervisor: subprocess.Popen[bytes], job: Job) -> list[StepResult] | None:
        assert supervisor.stdin and supervisor.stdout
        with suppress(OSError, ValueError):
            pickle.dump(job, supervisor.stdin)
            supervisor.stdin.flush()
            for line in supervisor.stdout:
                if line.strip():
                    reply: list[StepResult] | Message = from_json(line)
                    if isinstance(reply, Message):
                        raise GraderFault(reply)
                    return reply
                if self._closing.is_set():
                    break
        return None

    def close(self) -> None:
        """Stop what is running, and wait until every process has ended."""
        self._closing.set()
        self._stop_all()

    def _stop_all(self) -> None:
        for supervisor in [self._idle.get() for _place in range(self._size)]:
            _stop(supervisor)
            self._idle.put(None)

    def _start(self) -> subprocess.Popen[bytes]:
        # -P keeps the current folder, which may hold students' files, off the import path.
        # A session of its own keeps Ctrl-C from looking like a crash of the student's code.
        supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", "course_tools.grading.run.supervisor"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=surroundings.variables(),
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert supervisor.stdin
        temporary, fonts = Path(tempfile.gettempdir()), surroundings.font_cache()
        pickle.dump(Setup(START_METHOD, self._readable, temporary, fonts), supervisor.stdin)
        with suppress(OSError):  # if it has ended, its first job says so
            supervisor.stdin.flush()
        return supervisor


def _stop(supervisor: subprocess.Popen[bytes] | None) -> None:
    if supervisor is not None:
        for pipe in filter(None, (supervisor.stdin, supervisor.stdout)):
            with suppress(OSError):
                pipe.close()
        supervisor.wait()
