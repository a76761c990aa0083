"""The two widgets that send a learner's answer back to Python: the answer box, and a quiz."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import anywidget
import traitlets

from course_lib.messages import _, say
from course_tools.course.text import inline_html
from course_tools.tutor.feedback import Feedback, Note

_BROWSER_FILES = Path(__file__).with_name("browser")
_WAITING = _(
    "Python has not answered yet. If no cell is running, choose Run → Run All Above Selected "
    "Cell, and then run this cell again."
)


class Asked(Protocol):
    @property
    def how_to_answer(self) -> str: ...
    def judge(self, answer: Any) -> Feedback: ...
    def next_hint(self) -> Note: ...
    def worked(self) -> Note: ...
    def following(self) -> "Asked | Note": ...
    def _repr_html_(self) -> str: ...


class _Box(anywidget.AnyWidget):
    _css = (_BROWSER_FILES / "boxes.css").read_text("utf-8")
    view = traitlets.Dict().tag(sync=True)

    def _with_fallback(self, text: str, html: str) -> dict[str, Any]:
        """The HTML is what a saved notebook shows, and what shows where widgets cannot run."""
        data, _metadata = self._repr_mimebundle_() or ({}, {})
        return data | {"text/plain": text, "text/html": html}


class AnswerBox(_Box):
    _esm = (_BROWSER_FILES / "answer_box.js").read_text("utf-8")

    def __init__(self, question: Asked) -> None:
        super().__init__()
        self._asked = 0
        self._ask(question)
        self.on_msg(lambda _widget, request, _buffers: self.act(**request))

    def bundle(self) -> dict[str, Any]:
        advice = inline_html(say("To practise, run this cell."))
        return self._with_fallback(repr(self._question), f"<p><i>{advice}</i></p>")

    def _ask(self, question: Asked) -> None:
        self._question, self._asked = question, self._asked + 1
        self.view = {
            "number": self._asked,
            "title": say("Question {number}", number=self._asked),
            "question": question._repr_html_(),
            "how": inline_html(question.how_to_answer),
            "said": "",
            "replies": 0,  # so that the page also notices a reply that is the same as the last
            "judged": None,  # the text that `said` is about, if it is a verdict
            "is_over": False,
            "changed": say("You have changed your answer. Press Enter to check it."),
            "waiting": str(_WAITING),
            "buttons": {
                "check": say("Check"),
                "hint": say("Hint"),
                "solution": say("Solution"),
                "next": say("Next question"),
            },
        }

    def act(self, action: str, number: int, text: str) -> None:
        if number != self._asked:
            return  # a second press, made before this question was on the screen
        if action == "next":
            following = self._question.following()
            if isinstance(following, Note):
                self.view = self.view | {"ending": following._repr_html_()}
            else:
                self._ask(following)
            return
        is_over = self.view["is_over"]
        if is_over and action != "solution":
            return  # pressed while Python was busy, before the verdict was on the screen
        said: Feedback | Note
        if action == "hint":
            said = self._question.next_hint()
        elif action == "solution":
            said, is_over = self._question.worked(), True
        else:
            said = self._question.judge(text)
            is_over = said.passed
        how = say("Press Enter for the next question.") if is_over else self.view["how"]
        self.view = self.view | {
            "said": said._repr_html_(),
            "replies": self.view["replies"] + 1,
            "judged": text if action == "check" else None,
            "is_over": is_over,
            "how": how,
        }


class QuizBox(_Box):
    """A quiz's own HTML. An option shows its verdict only once Python has noted the choice."""

    _esm = (_BROWSER_FILES / "quiz.js").read_text("utf-8")

    def __init__(self, html: str, note: Callable[[int, list[int]], None]) -> None:
        super().__init__(view={"html": html, "chosen": [], "waiting": str(_WAITING)})
        self._note = note
        self.on_msg(lambda _widget, option, _buffers: self.choose(option))

    def choose(self, option: int) -> None:
        if option not in (earlier := self.view["chosen"]):
            self._note(option, earlier)
            self.view = self.view | {"chosen": [*earlier, option]}

    def bundle(self, text: str, saved: str) -> dict[str, Any]:
        return self._with_fallback(text, saved)
