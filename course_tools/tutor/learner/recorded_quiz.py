"""A quiz whose answer goes into the learner's progress, where that is kept."""

from typing import Any

from course_lib.messages import say
from course_tools.course.text import inline_html
from course_tools.tutor.exercises.quizzes import Quiz
from course_tools.tutor.learner import events


class RecordedQuiz(Quiz):
    def _bundle(self) -> dict[str, Any]:
        if events.find_file() is None:
            return super()._bundle()
        from course_tools.tutor.learner.boxes import QuizBox

        return QuizBox(self._repr_html_(), self._note).bundle(repr(self), self._saved_html())

    def _note(self, chosen: int, earlier: list[int]) -> None:
        # After the right option, the others are opened only to read them.
        if not any(self.options[place].right for place in earlier):
            events.record(events.Event(events.now(), self.id, passed=self.options[chosen].right))

    def _saved_html(self) -> str:
        """No Python hears a click in a reopened notebook, so there it offers nothing to choose."""
        options = "".join(
            f'<p style="margin: 6px 0">{letter}. {inline_html(option.text)}</p>'
            for letter, option in self._lettered()
        )
        answers = "".join(
            f'<p style="margin: 4px 0 8px 20px">{letter}. <strong>{option.verdict}</strong> '
            f"{inline_html(option.why)}</p>"
            for letter, option in self._lettered()
        )
        how = say(
            "This is a saved copy. To answer, click here, choose Run → Run All Above Selected "
            "Cell, and then run this cell."
        )
        look = say("Only read the answers. This does not count in your progress.")
        fold = f'<details><summary style="cursor: pointer">{look}</summary>{answers}</details>'
        return self._box("", f'{options}<p style="margin: 6px 0"><em>{how}</em></p>{fold}')
