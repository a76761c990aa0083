"""Two ways to start a student's process. Neither lets it inherit a trace of another's job."""

import gc
import multiprocessing
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from course_lib.messages import _
from course_tools.grading.notes import GraderFault
from course_tools.grading.run import processes

Target = Callable[[Any], None]  # is given its end of the connection


class Spawner:
    """Starts a new Python each time."""

    def __init__(self, target: Target) -> None:
        self._target = target

    def load(self, modules: list[str]) -> None:
        """A new Python inherits no module. Matplotlib's list of fonts is saved for it, though."""
        if "matplotlib.pyplot" in modules:
            import_module("matplotlib.font_manager")

    def start(self) -> Any:
        """The connection to a new process."""
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            context = multiprocessing.get_context("spawn")
            self._process = context.Process(target=self._target, args=(theirs,))
            self._process.start()
        assert self._process.pid
        self.tree = processes.ProcessTree(self._process.pid)
        return ours

    def exit_code(self, wait: float) -> int | None:
        self._process.join(wait)
        return self._process.exitcode

    def stop(self) -> None:
        """End the process, and all that it started."""
        self.tree.kill()
        self._process.join()

    def close(self) -> None:
        """Nothing is kept between jobs."""


class Forker:
    """Asks a template for a copy of itself. That process has the libraries, and never sees a job.

    Make it before the first job is read.
    """

    def __init__(self, target: Target) -> None:
        self._template, theirs = multiprocessing.Pipe()
        self._modules: list[str] = []
        self._template_pid = os.fork()
        if not self._template_pid:
            try:
                self._template.close()
                processes.detach()
                processes.adopt_orphans()
                _serve(theirs, target)
            finally:
                os._exit(1)
        theirs.close()

    def _answer(self) -> int:
        try:
            answer: int | str = self._template.recv()
        except (EOFError, OSError):
            raise SystemExit(1) from None  # the pool starts another supervisor
        if isinstance(answer, str):
            raise GraderFault(_("The grader failed ({cause}).", cause=answer))
        return answer

    def load(self, modules: list[str]) -> None:
        """Import these once, for every later process."""
        self._modules = modules

    def start(self) -> Any:
        ours, theirs = multiprocessing.Pipe()
        with theirs, suppress(OSError), _as_socket(self._template) as template:
            self._template.send(self._modules)
            socket.send_fds(template, [b"."], [theirs.fileno()])
        self._exit_code: int | None = None
        self.tree = processes.ProcessTree(self._answer(), adopted_by=self._template_pid)
        return ours

    def exit_code(self, wait: float | None) -> int | None:
        if self._exit_code is None and self._template.poll(wait):
            self._exit_code = self._answer()
        return self._exit_code

    def stop(self) -> None:
        if self.exit_code(0) is None:
            with suppress(ProcessLookupError):
                os.kill(self.tree.pid, signal.SIGKILL)
            self.exit_code(None)

    def close(self) -> None:
        os.kill(self._template_pid, signal.SIGKILL)
        os.waitpid(self._template_pid, 0)


def _as_socket(connection: Any) -> socket.socket:
    return socket.socket(fileno=os.dup(connection.fileno()))


def _serve(supervisor: Any, target: Target) -> None:
    """For each request, tell the copy's id and then, once nothing is left, its exit code."""
    while True:
        modules = supervisor.recv()
        with _as_socket(supervisor) as channel:
            [descriptor] = socket.recv_fds(channel, 1, 1)[1]
        try:
            for module in modules:
                import_module(module)
            gc.freeze()  # or the copy's first collection would copy every page that it inherited
            pid = os.fork()
        except Exception as error:
            os.close(descriptor)
            supervisor.send(repr(error))
            continue
        if not pid:
            try:
                supervisor.close()
                target(Connection(descriptor))
            finally:
                os._exit(1)
        os.close(descriptor)
        supervisor.send(pid)
        status = os.waitpid(pid, 0)[1]
        processes.end_orphans(pid)
        supervisor.send(os.waitstatus_to_exitcode(status))
