"""What a learner reads, as plain text and as HTML."""

import textwrap
from dataclasses import dataclass
from html import escape

from course_lib.messages import Message, _, say
from course_tools.course.hangul import whole_words
from course_tools.course.text import inline_html
from course_tools.tutor.showing import Shown

GREEN, ORANGE, BLUE, GREY = "#009e73", "#e69f00", "#56b4e9", "#888888"
_CODE_STYLE = "margin: 6px 16px; white-space: pre-wrap"


class Code(str):
    """A paragraph that is shown exactly as it is."""


class Advice(Message):
    """What to do next in the notebook. A page of feedback, where nothing runs, leaves it out."""


def advise(message: Message) -> Advice:
    return Advice(message.template, message.values, message.plural)


Paragraph = Message | Code


def box(colour: str, content: str) -> str:
    # Only the border has a colour: the text follows the theme, and survives where styles are cut.
    # The classes stop MathJax from reading a learner's dollar signs.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid '
        f'{colour}; padding: 2px 12px; margin: 4px 0; max-width: 760px{whole_words(content)}">'
        f"{content}</div>"
    )


@dataclass(frozen=True, repr=False)
class Note(Shown):
    """A title and some paragraphs, such as a hint."""

    title: Message
    paragraphs: tuple[Paragraph, ...]
    colour: str = BLUE

    def __repr__(self) -> str:
        first, *rest = self.paragraphs
        lines = (textwrap.indent(str(text), "    " * isinstance(text, Code)) for text in rest)
        return "\n".join([f"{self.title} {first}", *lines])

    def _repr_html_(self) -> str:
        first, *rest = self.paragraphs
        paragraph = '<p style="margin: 6px 0">{}</p>'.format
        parts = [paragraph(f"<strong>{inline_html(self.title)}</strong> {inline_html(first)}")]
        for text in rest:
            if isinstance(text, Code):
                parts.append(f'<pre style="{_CODE_STYLE}">{escape(text)}</pre>')
            else:
                parts.append(paragraph(inline_html(text)))
        return box(self.colour, "".join(parts))


@dataclass(frozen=True, repr=False)
class Feedback(Shown):
    """The verdict on one answer.

    `mistake` is a short, stable id of the cause, or None where the cause is not recognised.
    `headline` is one sentence that describes the cause, without the example.
    """

    passed: bool
    mistake: str | None
    headline: Message
    details: tuple[Paragraph, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return repr(self._note())

    def _repr_html_(self) -> str:
        return self._note()._repr_html_()

    def _note(self) -> Note:
        paragraphs = (self.headline, *self.details)
        if self.passed:
            return Note(_("Correct."), paragraphs, GREEN)
        if self.mistake == "not_attempted":
            return Note(_("Not attempted."), paragraphs, GREY)
        return Note(_("Not yet."), paragraphs, ORANGE)


def not_yet(mistake: str | None, headline: Message, *details: Paragraph | None) -> Feedback:
    """Feedback on a wrong answer."""
    return Feedback(False, mistake, headline, tuple(filter(None, details)))


def not_attempted(exercise_id: str) -> Feedback:
    advice = advise(_("Write yours in place of `...`, then run the cell again."))
    nudge = advise(_('For a hint, run `hint("{id}")`.', id=exercise_id))
    return not_yet("not_attempted", _("The answer is still blank."), advice, nudge)


class CheckerError(RuntimeError):
    """The check itself went wrong, so the answer has no verdict."""

    def __str__(self) -> str:
        return say("The check itself went wrong. This says nothing about your answer.")


class NotPassed(AssertionError):
    """Raised by `require`. The reason is in `.feedback`."""

    def __init__(self, feedback: Feedback) -> None:
        super().__init__(feedback)
        self.feedback = feedback

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback: the feedback already stands above it.
        return [say("NotPassed: this problem has not earned its points yet.")]
