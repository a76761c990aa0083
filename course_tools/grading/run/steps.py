"""What passes between the grader and the process that runs a notebook."""

import json
import re
from dataclasses import dataclass, fields
from numbers import Integral, Real
from pathlib import Path
from string import Formatter
from typing import Any, Literal

from course_lib.messages import Listing, Message
from course_tools.course import languages
from course_tools.course.text import shorten
from course_tools.grading.limits import OUTPUT_CHARACTERS, Limits
from course_tools.tutor.feedback import Advice, Code, Feedback
from course_tools.tutor.learner.personal import Assignment

# One seed for every run, so that the same answer always gets the same score. A handout gives each
# student a seed of their own.
SEED = 271_828


@dataclass(frozen=True)
class Step:
    """A cell to run."""

    kind: Literal["given", "student", "test"]
    source: str
    # A given cell's imports and functions are remembered, and put back for a test that uses them.
    protected_names: tuple[str, ...] = ()
    # The index of an earlier step. Where that one succeeded, its result stands and nothing runs.
    second_chance_for: int | None = None


@dataclass(frozen=True)
class Job:
    """A notebook to run, with the files to put beside it."""

    steps: list[Step]
    files: dict[str, bytes]
    limits: Limits
    assignment: Assignment | None = None
    own_exercises: str = ""  # the text of the lecturer's exercises.py
    language: str = languages.ORIGINAL


@dataclass(frozen=True)
class Setup:
    """What a supervisor is told before its first job."""

    start_method: str
    readable: list[Path] | None  # None leaves students' code unconfined
    temporary: Path
    font_cache: Path


@dataclass
class StepResult:
    """What became of a step."""

    failure: str = ""  # the name of the error, or the id of the limit; empty for success
    error: Message | None = None  # Python's own words, and the line
    feedback: Feedback | None = None  # where `check` refused an answer
    stopped: Message | None = None  # how it broke a limit, or ended Python
    grader_fault: Message | None = None  # what went wrong, where the student is not to blame
    output: str = ""
    value: float | None = None  # a number on a test's last line is nbgrader's partial credit
    answered: str = ""  # the value that a test was given, unless that is a function
    fits_public_numbers: bool = False  # though it failed on the student's own

    @property
    def is_broken(self) -> bool:
        """Whether it failed, and not by a verdict of `check`."""
        return bool(self.failure) and self.feedback is None


_RECORDS: dict[str, Any] = {
    kind.__name__: kind for kind in (StepResult, Feedback, Message, Advice, Listing)
}
_CONTAINERS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, dict, Code)}


def to_json(value: object) -> str:
    """Results, with each message as its template and values. Long texts are cut."""
    return json.dumps(_as_data(value))


def from_json(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_rebuilt)


def _as_data(value: Any) -> object:
    kind = type(value).__name__
    if type(value) is _RECORDS.get(kind):
        return {kind: [(each.name, _as_data(getattr(value, each.name))) for each in fields(value)]}
    if type(value) is dict:
        return {kind: [(str(key), _as_data(each)) for key, each in value.items()]}
    if type(value) in (list, tuple):
        return {kind: [_as_data(each) for each in value]}
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    text = shorten(str(value), OUTPUT_CHARACTERS)
    return {kind: text} if type(value) is Code else text


def _rebuilt(data: dict[str, Any]) -> object:
    [(kind, content)] = data.items()
    value = _RECORDS[kind](**dict(content)) if kind in _RECORDS else _CONTAINERS[kind](content)
    if isinstance(value, Message) and not (_is_plain(value.template) and _is_plain(value.plural)):
        raise ValueError(value.template, value.plural)
    return value


def _is_plain(template: str) -> bool:
    """A student's process can send any template, and a field such as {a.b} reads our objects."""
    return all(
        name is None or (name.isidentifier() and not re.search(r"[{]|\d{3}", layout or ""))
        for _text, name, layout, _conversion in Formatter().parse(template)
    )
