"""Call a learner's function: on fresh copies, and quietly. Record what it did."""

import copy
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from course_tools.tutor.running.values import is_finite, plain
from course_tools.tutor.running.watching import EndlessLoop, Watcher, is_learners

Arguments = tuple[Any, ...]
AnyFunction = Callable[..., Any]

SECONDS_PER_CALL = 2.0


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    printed: bool = False
    metrics_called: tuple[str, ...] = ()
    variables: Mapping[str, float] = field(default_factory=dict)  # the numbers it ended with
    lists: tuple[str, ...] = ()  # the names of the lists it ended with
    caught: BaseException | None = None  # the last error that its own `except` took
    calls: int = 0  # of Python functions: a measure of its work that is the same on every machine

    @property
    def is_defined(self) -> bool:
        return self.error is None and is_finite(self.value)

    @property
    def never_ended(self) -> bool:
        return isinstance(self.error, EndlessLoop)

    @property
    def stopped_at_blank(self) -> bool:
        if isinstance(self.error, TypeError):
            return "'ellipsis'" in str(self.error)
        return type(self.error) is NotImplementedError


class _Sink(io.TextIOBase):
    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


@contextmanager
def quietly() -> Iterator[None]:
    with warnings.catch_warnings(), np.errstate(all="ignore"), redirect_stderr(_Sink()):
        warnings.simplefilter("ignore")
        yield


def run(function: AnyFunction, arguments: Arguments, seconds: float = SECONDS_PER_CALL) -> Outcome:
    """Call a learner's function. Whatever goes wrong in it is recorded, not raised."""
    watcher = Watcher(seconds)
    with redirect_stdout(_Sink()) as sink:
        value, error = watcher.call(function, copy.deepcopy(arguments))
    own = watcher.outermost.f_locals if watcher.outermost else {}
    variables = {name: plain(x) for name, x in own.items() if isinstance(x, Real)}
    variables = {name: x for name, x in variables.items() if isinstance(x, float)}
    lists = tuple(name for name, x in own.items() if isinstance(x, list))
    called, caught = tuple(watcher.metrics_called), None if error else watcher.last_error
    return Outcome(plain(value), error, sink.used, called, variables, lists, caught, watcher.calls)


def first_warning(function: AnyFunction, arguments: Arguments) -> tuple[str, str] | None:
    """The first RuntimeWarning that the learner would see, and their own line that causes it."""
    found = []

    def note(message: Warning | str, *_: Any, **__: Any) -> None:
        frames = (place for place in traceback.walk_stack(sys._getframe()) if is_learners(place[0]))
        lines = (linecache.getline(frame.f_code.co_filename, number) for frame, number in frames)
        found.append((str(message), next(lines, "").strip()))

    with warnings.catch_warnings(), np.errstate(divide="warn", invalid="warn"):
        warnings.simplefilter("always", RuntimeWarning)
        warnings.showwarning = note
        run(function, arguments)
    return found[0] if found else None


def reference_value(function: AnyFunction, arguments: Arguments) -> Any:
    """Call one of the course's own functions. The result is nan where it is undefined."""
    try:
        return plain(function(*copy.deepcopy(arguments)))
    except (ArithmeticError, IndexError, ValueError):
        return float("nan")
