"""What every kind of exercise has in common."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any, TypeVar

from course_lib.messages import Message
from course_tools.tutor.feedback import Feedback

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

Filled = TypeVar("Filled")


@dataclass(frozen=True)
class Slip:
    """A known mistake: its id, a sentence that names it, and the value or function it gives."""

    id: str
    headline: Message
    gives: Any
    detail: Message | None = None


@dataclass(frozen=True, eq=False)
class Exercise:
    """`kinds` explains the fields."""

    id: str = ""
    hints: Sequence[Message] = field(default=(), kw_only=True)
    explanation: Message | None = field(default=None, kw_only=True)
    setting: Message | None = field(default=None, kw_only=True)
    prompt: Message | None = field(default=None, kw_only=True)
    code: str = field(default="", kw_only=True)
    picture: "Callable[[], Picture] | None" = field(default=None, kw_only=True)
    variant: int = field(default=0, kw_only=True)
    givens: Mapping[str, Any] = field(default_factory=dict, kw_only=True)

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        """The verdict on an answer that is not `...`."""
        raise NotImplementedError

    def tells_slips_apart(self) -> bool:
        """Whether no slip could be taken for the answer, or for another slip."""
        return True


def with_givens(part: Filled, givens: Mapping[str, Any]) -> Filled:
    """A copy in which each message takes the values that it lacks from the givens."""
    inner: Any = part
    if isinstance(part, Message):
        wanted = _fields_of(part.template + part.plural)
        values = {name: given for name, given in givens.items() if name in wanted} | {**part.values}
        inner = Message(part.template, with_givens(values, givens), part.plural) if values else part
    elif isinstance(part, dict):
        inner = {name: with_givens(each, givens) for name, each in part.items()}
    elif isinstance(part, list):
        inner = [with_givens(each, givens) for each in part]
    elif is_dataclass(type(part)):
        parts = {each.name: getattr(inner, each.name) for each in fields(inner)}
        inner = type(inner)(**with_givens(parts, givens))
    filled: Filled = inner
    return filled


@cache
def _fields_of(template: str) -> set[str | None]:
    return {name for _, name, *_ in Formatter().parse(template)}
