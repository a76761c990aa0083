"""Run a notebook's cells in IPython, inside the student's own process."""

import builtins
import errno
import getpass
import io
import linecache
import multiprocessing
import os
import random
import re
import shutil
import site
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from itertools import count
from numbers import Real
from pathlib import Path
from typing import Any, Literal

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from course_lib.messages import Message, _, set_language
from course_tools.course import languages
from course_tools.grading import limits
from course_tools.grading.notes import together
from course_tools.grading.run.steps import SEED, Job, Step, StepResult, to_json
from course_tools.tutor.exercises import registry
from course_tools.tutor.feedback import NotPassed
from course_tools.tutor.learner import commands, personal
from course_tools.tutor.learner.commands import unseen_inputs
from course_tools.tutor.running.values import show

_INSTALLER = re.compile(r"\b(pip3?|uv|conda|mamba|micromamba|apt|apt-get)\b.*\b(un)?install\b")
_IDLE_MAGICS = ["pip", "uv", "conda", "mamba", "micromamba", "autosave", "clear", "less", "more"]
_DISK_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EIO}

Action = Literal["run", "skip", "stop"]


class Shell(InteractiveShell):
    """IPython as a notebook has it, but with no screen and no keyboard."""

    def before_statement(self) -> Action:
        """A session replaces this for each step."""
        return "run"

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        if (action := self.before_statement()) != "run":
            return action == "stop"  # True stands for a statement that raised
        return bool(await super().run_code(code_obj, result, async_=async_))  # type: ignore[no-untyped-call]

    def enable_gui(self, gui: object = None) -> None:
        """There is no window to keep alive."""

    def enable_matplotlib(self, gui: object = None) -> Any:
        return super().enable_matplotlib("inline")  # type: ignore[no-untyped-call]

    def ask_exit(self) -> None:
        """`exit()` ends nothing: the other answers still deserve their turn."""

    def system(self, cmd: str) -> None:
        # One student's installation would change the results of all who follow.
        if not _INSTALLER.search(cmd):
            # IPython's own way needs a terminal, and a right to those includes the lecturer's.
            with subprocess.Popen(
                self.var_expand(cmd, depth=1),  # type: ignore[no-untyped-call]
                shell=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            ) as command:
                assert command.stdout
                shutil.copyfileobj(command.stdout, sys.stdout)
            self.user_ns["_exit_code"] = command.returncode

    def showtraceback(self, *args: object, **kwargs: object) -> None:
        """Errors are read from the cell's result instead, which is far quicker."""

    showsyntaxerror = showindentationerror = showtraceback

    def _tee(self, channel: object) -> Any:
        return nullcontext()  # IPython would keep a copy of all that is printed, without limit

    def init_virtualenv(self) -> None:
        """Use this interpreter's packages, whichever environment is active."""


def get_shell(home: Path) -> Any:
    """The process's one shell. A forked child finds it ready."""
    if not Shell.initialized():
        config = Config({"HistoryManager": {"enabled": False}})
        shell: Any = Shell.instance(config=config, ipython_dir=str(home), colors="nocolor")
        shell.display_formatter.active_types = ["text/plain"]  # nobody will see the pictures
        shell.displayhook.write_output_prompt = lambda: None  # no "Out[4]:"
        shell.extension_manager.load_extension("storemagic")
        for name in _IDLE_MAGICS:
            shell.register_magic_function(lambda line: None, "line", name)
        shell.run_cell("%autosave 0")  # the first cell is slow, so let no student's be the first
        import_module("course_lib.exercises")  # only a module that is loaded can be put back
    return Shell.instance()


class _Output(io.TextIOBase):
    """Keeps the start of what is printed."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""

    def fileno(self) -> int:
        return 1

    def write(self, text: str) -> int:
        if len(self.text) <= limits.OUTPUT_CHARACTERS:
            self.text += text[: limits.OUTPUT_CHARACTERS + 1]
        return len(text)


class Session:
    """Runs the steps, and tells the supervisor how far it has come."""

    def __init__(self, folder: Path, connection: Any, job: Job) -> None:
        # Set before the library is remembered, so that every test gets these back.
        personal.current = job.assignment
        if job.language != languages.current():
            set_language(job.language)
        registry.use_own(job.own_exercises)
        self.seed = job.assignment.number("unseen inputs") if job.assignment else SEED
        self.shell = get_shell(Path.home())
        self.connection = connection
        self.pid = os.getpid()
        self.originals: dict[str, object] = {}
        self.results: dict[int, StepResult] = {}
        self.statements_done: dict[int, int] = {}  # by step
        self.library = [
            (vars(module), dict(vars(module)))
            for name, module in sys.modules.items()
            if name.startswith(("course_lib", "course_tools"))
        ]
        self._move_into(folder)

    def _move_into(self, folder: Path) -> None:
        os.chdir(folder)
        # As in Jupyter, the folder follows Python's own modules: a `random.py` breaks no test.
        installed = (at for at, entry in enumerate(sys.path) if entry in site.getsitepackages())
        sys.path.insert(next(installed, len(sys.path)), str(folder))
        tempfile.tempdir = str(Path.home())
        multiprocessing.set_start_method(None, force=True)
        if sys.platform == "linux":
            os.kill = self.kill
        sys.stdin = io.StringIO()
        builtins.input = getpass.getpass = _no_keyboard
        random.seed(SEED)
        np.random.seed(SEED)

    def run(self, steps: list[Step], stops: dict[int, int]) -> None:
        """`stops` gives, for a step that killed an earlier run, how many statements were safe."""
        try:
            for index, step in enumerate(steps):
                self._send("step", index)
                if stops.get(index) != 0:
                    result = self._run_if_needed(index, step, stops.get(index))
                    self._send("result", result)
                    if index not in stops:
                        self.results[index] = result
        except Exception as error:  # IPython catches the student's errors, so this one is ours
            self._send("fault", f"{type(error).__name__}: {error}")
        self._send("done", None)

    def _run_if_needed(self, index: int, step: Step, stop: int | None) -> StepResult:
        first = step.second_chance_for
        if first is None:
            return self._run_step(index, step, 0, stop)
        earlier = self.results.get(first)
        if step.kind != "student":
            if earlier and not earlier.failure and earlier.value is None:
                return earlier
            return self._run_step(index, step, 0, stop)
        # A student's cell that lacked a name goes on from there, so no statement acts twice.
        if earlier and earlier.failure == "NameError":
            return self._run_step(index, step, self.statements_done[first], stop)
        return earlier or StepResult()

    def kill(self, pid: int, number: int, usual: Callable[[int, int], None] = os.kill) -> None:
        """Before Linux 6.12, only the supervisor can tell a student's processes from the rest."""
        try:
            usual(pid, number)
        except PermissionError as refusal:
            try:
                os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            except OSError:  # it is no child of this process
                raise refusal from None
            self.connection.send_bytes(to_json(["signal", (pid, number)]).encode("ascii"))

    def _send(self, kind: str, content: object) -> None:
        if os.getpid() != self.pid:
            os._exit(0)  # a copy that the student's code made with os.fork()
        self.connection.send_bytes(to_json([kind, content]).encode("ascii"))

    def _run_step(self, index: int, step: Step, start: int, stop: int | None) -> StepResult:
        numbers = count()
        self.statements_done[index] = 0

        def before_statement() -> Action:
            self.statements_done[index] = number = next(numbers)
            if number:  # a step is known to start with its first
                self._send("statement", number)
            if stop is not None and number >= stop:
                return "stop"
            return "skip" if number < start else "run"

        self.shell.before_statement = before_statement
        sys.stdout = sys.stderr = output = _Output()
        if step.kind == "test":
            with self._as_the_course_made_it(step.protected_names), unseen_inputs(self.seed):
                commands.latest_answers.clear()
                result = self.shell.run_cell(step.source, store_history=False)
        else:
            try:
                result = self.shell.run_cell(step.source, store_history=step.kind == "student")
            except RecursionError as too_deep:  # IPython lets it through while it compiles
                return _explain(too_deep, step)
            names = self.shell.user_ns
            self.originals |= {name: names[name] for name in step.protected_names if name in names}
        error = result.error_before_exec or result.error_in_exec
        step_result = StepResult() if error is None else _explain(error, step)
        is_number = isinstance(result.result, Real) and not isinstance(result.result, bool)
        if step.kind == "student":
            step_result.output = output.text
        elif step.kind == "test" and is_number:
            step_result.value = float(result.result)
        if step.kind == "test":
            _add_answer(step_result)
        return step_result

    @contextmanager
    def _as_the_course_made_it(self, protected: tuple[str, ...]) -> Iterator[None]:
        for now, original in self.library:
            now.update(original)
        names = self.shell.user_ns
        changed = {
            n: names[n] for n in protected if n in names and names[n] is not self.originals.get(n)
        }
        names.update({name: self.originals[name] for name in protected if name in self.originals})
        yield
        names.update(changed)


def _add_answer(result: StepResult) -> None:
    for name, answer in list(commands.latest_answers.items()):
        with suppress(Exception):  # a student's object can raise anything, and has its verdict
            result.answered = "" if callable(answer) or isinstance(answer, dict) else show(answer)
            if result.failure:
                result.fits_public_numbers = personal.fits_public_numbers(name, answer)


def _no_keyboard(*args: object, **kwargs: object) -> str:
    raise EOFError(_("`input()` waits for someone to type, and nobody does during grading"))


def _explain(error: BaseException, step: Step) -> StepResult:
    if isinstance(error, NotPassed):
        return StepResult(type(error).__name__, feedback=error.feedback)
    text = "".join(traceback.format_exception_only(error)).strip()
    shown: list[object] = [text]
    if isinstance(error, SyntaxError) and text.startswith("File "):  # a name that means nothing
        shown = [_("Line {number}", number=error.lineno), text.partition("\n")[2]]
    lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
        and frame.f_code.co_filename.startswith("<ipython-input")
    ]
    # A test's lines may be hidden ones, so they stay off the student's page.
    if lines and lines[-1] and not (step.kind == "test" and lines[-1] in step.source):
        shown.append(_("in the line: {code}", code=lines[-1]))
    fault = _grader_fault(error, step)
    return StepResult(type(error).__name__, together(*shown, separator="\n"), grader_fault=fault)


def _grader_fault(error: BaseException, step: Step) -> Message | None:
    """The cause, where it lies with the disk, the installation or the checker."""
    if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        return _("The disk failed ({cause}).", cause=error.strerror)
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    modules = [str(frame.f_globals.get("__name__")) for frame in frames]
    # One frame is the cell itself. Any other is a function that the student may have written.
    if step.kind == "student" or modules.count("__main__") != 1:
        return None
    called = modules[modules.index("__main__") + 1 :]
    if isinstance(error, ModuleNotFoundError) and not called:
        return _(
            "The problem set imports {name}, which is neither installed nor handed in.",
            name=error.name,
        )
    if isinstance(error, Exception) and called and called[0].startswith("course_tools.tutor"):
        return _("The checker failed ({cause}).", cause=repr(error.__cause__ or error))
    return None
