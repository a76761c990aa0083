"""Multiple-choice questions. They need no JavaScript."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from course_lib.messages import Message, say
from course_tools.course.text import inline_html
from course_tools.tutor.feedback import BLUE, box
from course_tools.tutor.showing import Shown


@dataclass(frozen=True)
class Option:
    """One answer to a quiz, and why it is right or wrong."""

    text: Message
    why: Message
    right: bool = False

    @property
    def verdict(self) -> str:
        return say("Right.") if self.right else say("No.")


@dataclass(frozen=True, repr=False)
class Quiz(Shown):
    """A question. Opening an option shows whether it is right, and why."""

    id: str
    question: Message
    options: Sequence[Option]

    def __repr__(self) -> str:
        options = [f"{letter}. {option.text}" for letter, option in self._lettered()]
        return "\n".join([" ".join([say("Quiz."), str(self.question)]), *options])

    def _repr_html_(self) -> str:
        options = "".join(
            '<details style="margin: 6px 0"><summary style="cursor: pointer">'
            f"{letter}. {inline_html(option.text)}</summary>"
            f'<p style="margin: 4px 0 8px 20px"><strong>{option.verdict}'
            f"</strong> {inline_html(option.why)}</p></details>"
            for letter, option in self._lettered()
        )
        return self._box(say("Choose, then click."), options)

    def _box(self, advice: str, options: str) -> str:
        title = say("Quiz.")
        question = f"<strong>{title}</strong> {inline_html(self.question)} <em>{advice}</em>"
        return box(BLUE, f'<p style="margin: 6px 0">{question}</p>{options}')

    def _lettered(self) -> list[tuple[str, Option]]:
        return list(zip(ascii_uppercase, self.options, strict=False))
