"""What a result folder remembers from one run to the next: kept/memory.json."""

import json
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from course_lib.messages import Listing, Message, say
from course_tools.course.writing import write_whole
from course_tools.grading.intake.hand_ins import HandIn, Naming, Version
from course_tools.grading.options import Options
from course_tools.grading.out_folder import KEPT

_FILE = KEPT / "memory.json"
_FORMAT = 1


@dataclass(slots=True)
class Known:
    """Someone who has had a row, even if they have since left or changed their name."""

    names: list[str] = field(default_factory=list)  # the latest last
    ids: list[str] = field(default_factory=list)
    shown: str | None = None  # what the last pages showed of their work: see `Row.facts`


@dataclass(slots=True)
class Given:
    """A cell of marks.csv, and what the pages showed when it was filled in."""

    key: str
    problem_set: str
    item: str
    value: float
    seen: str


@dataclass
class Memory:
    format: int = _FORMAT
    options: Options = field(default_factory=Options)
    runs_started: int = 0
    last_finished: int = 0
    problem_sets: list[str] = field(default_factory=list)  # those that make the mark
    hand_ins: list[HandIn] = field(default_factory=list)
    known: dict[str, Known] = field(default_factory=dict)  # by key
    meant: dict[str, str] = field(default_factory=dict)  # the key of each filled row's student
    given: list[Given] = field(default_factory=list)

    def save(self, root: Path) -> None:
        content = bytearray()
        for piece in json.JSONEncoder(default=_as_data).iterencode(self):  # `dumps` keeps them all
            content += piece.encode("ascii")
        write_whole(root / _FILE, bytes(content))


_KINDS = (Memory, Options, HandIn, Naming, Version, Known, Given, Message, Listing)
_BY_NAME: dict[str, Any] = {kind.__name__: kind for kind in _KINDS}


def read_memory(root: Path) -> Memory:
    path = root / _FILE
    if not path.exists():
        return Memory()
    try:
        memory = json.loads(path.read_bytes(), object_hook=_rebuilt)
        if isinstance(memory, Memory) and memory.format == _FORMAT:
            return memory
    except (ValueError, TypeError, KeyError):
        pass
    raise ValueError(
        say(
            "{path} is damaged, or a later version of the course wrote it. Update the course, or "
            "copy `marks.csv` to a new `--out` and grade each download there.",
            path=path,
        )
    )


def _as_data(value: Any) -> object:
    if not isinstance(value, _KINDS):
        return str(value)  # in a message, such as a path
    own = {each.name: getattr(value, each.name) for each in fields(value)}
    return {"$": type(value).__name__, **own}


def _rebuilt(data: dict[str, Any]) -> object:
    return _BY_NAME[data.pop("$")](**data) if "$" in data else data
