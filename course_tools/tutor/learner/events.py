"""The learner's progress file: one line of JSON for each attempt, only ever added to."""

import json
import os
import re
import time
from codecs import BOM_UTF8
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple

from course_lib.messages import Message, say

FILE_NAME = "progress.jsonl"
VERSION = 1
# Builds, nbval and the grader set this, as their answers are no learner's progress.
KEEP_NOTHING = {"COURSE_PROGRESS": "off"}
HEADER = json.dumps({"version": VERSION}) + "\n"


class Event(NamedTuple):
    time: float
    id: str
    variant: int = 0
    passed: bool = False
    mistake: str | None = None
    hints: int = 0
    saw_solution: bool = False
    headline: Any = None  # of the mistake, as `as_data` gives it


_TYPES = (int | float, str, int, bool, str | None, int, bool, object)


@dataclass
class History:
    """The events in the file's order, as a clock can be wrong. `file` is None if none is kept."""

    file: Path | None
    events: list[Event] = field(default_factory=list)
    unreadable_lines: int = 0
    is_saved: bool = True


_unsaved: list[Event] = []


def now() -> float:
    return time.time()


def find_file() -> Path | None:
    """The progress file of the copy of the course that Python is working in, if it is in one."""
    if KEEP_NOTHING.items() <= os.environ.items():
        return None
    with suppress(OSError):
        here = Path.cwd()
        for folder in (here, *here.parents):
            if (folder / FILE_NAME).is_file():
                return folder / FILE_NAME
    return None


def record(event: Event) -> None:
    """Add the event. Where that fails it is kept until Python stops, and nobody is interrupted."""
    if file := find_file():
        # One write to the end of the file cannot mix with another notebook's. It starts a new
        # line, in case the last write was cut short.
        line = "\n" + json.dumps({"version": VERSION, **event._asdict()})
        with suppress(OSError), file.open("ab", buffering=0) as end:
            if end.write(line.encode("ascii")) == len(line):
                return
    _unsaved.append(event)


def read(file: Path | None) -> History:
    history = History(file, is_saved=file is not None and not _unsaved)
    try:
        lines = _lines(file.read_bytes()) if file else []
    except OSError:
        lines, history.is_saved = [], False
    for line in lines:
        try:
            history.events += _events_in(json.loads(line))
        except (ValueError, TypeError, KeyError, RecursionError):
            history.unreadable_lines += 1
    history.events += _unsaved
    return history


def _events_in(line: dict[str, Any]) -> list[Event]:
    if line["version"] != VERSION:
        raise ValueError(line["version"])
    if len(line) == 1:
        return []
    event = Event(*(line[name] for name in Event._fields))
    if not (all(map(isinstance, event, _TYPES)) and 0 <= event.time < 1e11):
        raise TypeError(event)
    return [event]


def missing_lines(own: bytes, other: bytes) -> list[bytes]:
    """The lines of `other` that `own` lacks, in their order. Repeats count."""
    unmatched = Counter(map(_meaning, _lines(own)))
    missing = []
    for line in _lines(other):
        unmatched[meaning := _meaning(line)] -= 1
        if unmatched[meaning] < 0:
            missing.append(line)
    return missing


def _lines(content: bytes) -> list[bytes]:
    return list(filter(bytes.strip, content.removeprefix(BOM_UTF8).splitlines()))


def _meaning(line: bytes) -> str | bytes:
    """The same however the line is spelt: a browser writes 1.0 as 1, and leaves out spaces."""
    try:
        return json.dumps(json.loads(line, parse_int=float), sort_keys=True)
    except (ValueError, RecursionError):
        return line.strip()


def merge(other: Path) -> int:
    """Add the lines that only this other progress file has. Gives their number."""
    file = _own_file()
    try:
        content = other.read_bytes()
    except OSError as error:
        raise ValueError(
            say("{path} cannot be read. Give the file's whole path, in quotes.", path=other)
        ) from error
    first = next(iter(_lines(content)), b"")
    if not re.fullmatch(rb'\s*{\s*"version"\s*:\s*\d+\s*}\s*', first):
        raise ValueError(say("{path} is not a progress file of this course.", path=other))
    added = missing_lines(file.read_bytes(), content)
    with file.open("ab") as end:
        end.write(b"".join(b"\n" + line for line in added))
    return len(added)


def _own_file() -> Path:
    if file := find_file():
        return file
    raise ValueError(say("There is no progress file here. Start the course with `course lab`."))


def start_afresh() -> Path:
    """Begin a new file. Gives the name under which the old one is kept."""
    file = _own_file()
    names = (file.with_stem(f"{file.stem}-old-{number}") for number in count(1))
    kept = file.rename(next(name for name in names if not name.exists()))
    with file.open("a", encoding="ascii") as new:
        new.write(HEADER)
    _unsaved.clear()
    return kept


def as_data(value: object) -> Any:
    """A message as JSON can hold it, so that it can be shown again in any language."""
    if isinstance(value, Message):
        values = {name: as_data(each) for name, each in value.values.items()}
        return {"template": value.template, "plural": value.plural, "values": values}
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return str(value)


def message_from(data: dict[str, Any]) -> Message:
    values = {
        name: message_from(each) if isinstance(each, dict) else each
        for name, each in data["values"].items()
    }
    return Message(data["template"], values, data["plural"])
