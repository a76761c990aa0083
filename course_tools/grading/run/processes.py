"""Keep hold of a student's process and of all that it starts, on any operating system."""

import ctypes
import os
import signal
import sys
from contextlib import suppress

import psutil

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, make this process the parent of every descendant whose own parent dies."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_orphans(group: int) -> None:
    """Kill and reap all that this process has adopted. Mostly there is none, and this is quick."""
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for orphan in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        orphan.kill()


def detach() -> None:
    """Cut a student's process off from the terminal and from the supervisor's pipes."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
    if hasattr(os, "setsid"):
        os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)


def _unshared_memory(child: psutil.Process) -> int:
    """A forked child shares its parent's pages, which should not count twice."""
    try:
        return int(child.memory_full_info().uss)
    except (psutil.AccessDenied, OSError):  # macOS tells this only to root, and Wine to nobody
        return int(child.memory_info().rss)


class ProcessTree:
    """A student's process and its descendants."""

    def __init__(self, pid: int, adopted_by: int | None = None) -> None:
        self.pid = pid
        self.members: set[psutil.Process] = set()
        self._roots = [adopted_by] if adopted_by else []
        with suppress(psutil.Error):
            self.members.add(psutil.Process(pid))

    def _update(self) -> None:
        # Members are remembered, since without adoption an orphan can no longer be traced.
        self.members = {member for member in self.members if member.is_running()}
        for root in self._roots or [member.pid for member in self.members]:
            with suppress(psutil.Error):
                self.members.update(psutil.Process(root).children(recursive=True))

    def signal(self, pid: int, number: int) -> None:
        """Send a signal, if that process is a member."""
        self._update()
        for member in self.members:
            if member.pid == pid:
                with suppress(psutil.Error, OSError):
                    member.send_signal(number)

    def memory(self) -> int:
        self._update()
        total = 0
        for member in self.members:
            with suppress(psutil.Error):
                is_first = member.pid == self.pid
                total += member.memory_info().rss if is_first else _unshared_memory(member)
        return total

    def kill(self) -> None:
        self._update()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
        for member in self.members:
            with suppress(psutil.Error):
                member.kill()
