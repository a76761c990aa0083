"""Watch a call as it runs: note the ready-made metrics that it uses, and stop an endless loop."""

import dis
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

_SLEEP = time.sleep
_METRIC_MODULES = ("sklearn.metrics", "course_lib.metrics")
_LIBRARIES = {"course_lib", "course_tools", "numpy", "pandas", "scipy", "sklearn", "sympy"}
_LIBRARIES |= sys.stdlib_module_names
# Python 3.11 reports no new line in `while True: pass`, so its instructions must be watched.
_JUMP_ON_THE_SPOT = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class EndlessLoop(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def is_learners(frame: FrameType) -> bool:
    if "site-packages" in frame.f_code.co_filename:
        return False
    return module_of(frame).partition(".")[0] not in _LIBRARIES


class Watcher:
    """A trace function. Unlike a signal or a thread, it works on Windows and in a browser."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.metrics_called: dict[str, None] = {}
        self.libraries: set[str] = set()
        self.outermost: FrameType | None = None
        self.last_error: BaseException | None = None
        self.calls = 0
        self.line = 0
        self.spent = 0.0
        self.last_round = time.perf_counter()

    def call(self, function: Callable[..., Any], arguments: Sequence[Any]) -> tuple[Any, Any]:
        """The function's value, and its error. One of the two is None."""
        previous, namespaces = sys.gettrace(), (vars(time), getattr(function, "__globals__", {}))
        sleepers = [names for names in namespaces if names.get("sleep") is _SLEEP]
        for names in sleepers:
            names["sleep"] = self.sleep
        sys.settrace(self.on_call)
        try:
            return function(*arguments), None
        except (EndlessLoop, RecursionError) as error:
            return None, error
        except (Exception, SystemExit) as error:
            # A trace function's own error surfaces in the learner's code, and looks like theirs.
            codes = {frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)}
            if codes & {Watcher.on_call.__code__, Watcher.on_step.__code__}:
                raise
            return None, error
        finally:
            sys.settrace(previous)
            for names in sleepers:
                names["sleep"] = _SLEEP

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.calls += 1
        module = module_of(frame)
        if module.startswith(_METRIC_MODULES):
            name = frame.f_code.co_qualname
            if name.isidentifier() and not name.startswith("_") and self._is_outermost(frame):
                self.metrics_called[name] = None
        if frame.f_code.co_name == "_find_and_load":
            self.spent = 0  # A first import can take seconds, and is no loop.
        # A library call passes here hundreds of times, so the quick test comes first.
        if module in self.libraries or not is_learners(frame):
            self.libraries.add(module)
            return None
        self.outermost = self.outermost or frame
        frame.f_trace_opcodes = _JUMP_ON_THE_SPOT in frame.f_code.co_code
        return self.on_step

    def on_step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event in ("line", "opcode"):
            line, previous = frame.f_lineno or 0, self.line
            self.line = line
            # A loop is stopped where a round begins, outside any `try` in its body.
            if line <= previous:
                now = time.perf_counter()
                # No one pause uses up the time: the machine may be busy, or may have been asleep.
                self.spend(min(now - self.last_round, self.seconds / 5))
                self.last_round = now
        elif event == "exception" and not issubclass(argument[0], StopIteration | GeneratorExit):
            self.last_error = argument[1]
        return self.on_step

    def spend(self, seconds: float) -> None:
        self.spent += seconds
        if self.spent > self.seconds:
            raise EndlessLoop

    def sleep(self, seconds: float) -> None:
        """A trace function cannot end a sleep, so a learner's sleep is only counted."""
        (self.spend if is_learners(sys._getframe(1)) else _SLEEP)(seconds)

    @staticmethod
    def _is_outermost(frame: FrameType) -> bool:
        caller = frame.f_back
        while caller and caller.f_code is not Watcher.call.__code__:
            if module_of(caller).startswith(_METRIC_MODULES) or caller.f_code.co_name == "<module>":
                return False
            caller = caller.f_back
        return True
