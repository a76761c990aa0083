"""Endless questions with fresh numbers."""

from base64 import b64encode
from dataclasses import replace
from functools import cached_property
from html import escape
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from course_lib.messages import _, say
from course_tools.course import index
from course_tools.course.text import inline_html
from course_tools.tutor import skills
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.feedback import Feedback, Note, not_yet
from course_tools.tutor.learner import attempts, events, review, typed
from course_tools.tutor.showing import Shown
from course_tools.tutor.skills import Choice, Skill

if TYPE_CHECKING:
    from course_lib.plots.style import Picture

VARIANTS = 1_000_000_000
_MOST_SEARCHED = 200


def practice(lesson: str | int | None = None, *, seed: int | None = None) -> "Question":
    """A question with fresh numbers: from that lesson, such as "04", or else what is most due.

    In a notebook it is an answer box. One seed gives one question.
    """
    return _next_question(None if lesson is None else _folder_of(lesson), seed).show()


def _folder_of(named: str | int) -> Path:
    lessons = [lesson for lesson in index.lessons() if lesson.has_practice]
    for lesson in lessons:
        if str(named).strip().zfill(2) in (lesson.number, lesson.name):
            return lesson.folder
    raise ValueError(
        say(
            "Lesson {lesson!r} has no practice. Give one of {known}, or nothing for a review.",
            lesson=named,
            known=", ".join(repr(lesson.number) for lesson in lessons),
        )
    )


def _next_question(
    lesson: Path | None, seed: int | None, *, after: Skill | None = None
) -> "Question":
    rng = Random(None if seed is None else str(seed))
    # With a lesson and a seed, everybody gets the same question.
    past = [] if lesson and seed is not None else events.read(events.find_file()).events
    known = review.standings(past)
    among = skills.skills_of(lesson) if lesson else review.met_so_far(known, past)
    if not among:
        raise ValueError(say("The lessons of this course have no practice questions."))
    others = [skill for skill in among if skill is not after]
    skill = review.most_due(others or among, known, events.now(), rng)
    mistake = known[skill].mistake if skill in known else None
    for _attempt in range(_MOST_SEARCHED if mistake in skill.mistakes else 1):
        exercise = skill.family.variant(rng.randrange(1, VARIANTS))
        if any(slip.id == mistake for slip in getattr(exercise, "slips", ())):
            break
    return Question(skill, exercise, lesson)


class Question(Shown):
    """One practice question. `str()` is its text, and `.answer` is the right value."""

    def __init__(self, skill: Skill, exercise: Exercise, lesson: Path | None) -> None:
        self._skill, self._exercise, self._lesson = skill, exercise, lesson
        self._hints_given = 0
        self.id = skill.id
        self.answer: Any = exercise.answer  # type: ignore[attr-defined]

    def check(self, answer: Any) -> Feedback:
        """Judge a value, or text such as "3/8" or "37.5%"."""
        return self.judge(answer).show()

    def hint(self) -> Note:
        """The next hint."""
        return self.next_hint().show()

    def solution(self) -> Note:
        """The worked solution, with these numbers."""
        return self.worked().show()

    def judge(self, answer: Any) -> Feedback:
        if isinstance(answer, str) and not answer.strip():
            return not_yet("not_attempted", _("Type your answer first."))
        if isinstance(answer, str) and not isinstance(self.answer, str):
            try:
                numbers = typed.numbers_in(answer, wanted=len(self._parts) or 1)
            except typed.NotANumber as error:
                return typed.advice(error.kind)
            answer = numbers if self._parts else numbers[0] if len(numbers) == 1 else numbers
        # Without its id, the feedback sends nobody to `hint(id)`, which knows only variant 0.
        feedback = attempts.judge(replace(self._exercise, id=""), answer)
        self._note(feedback)
        return feedback

    def _note(self, feedback: Feedback) -> None:
        attempts.note(self.id, self._exercise.variant, feedback, hints=self._hints_given)

    def next_hint(self) -> Note:
        self._hints_given += 1
        return attempts.hint(self._exercise, self._hints_given - 1)

    def worked(self) -> Note:
        attempts.note_solution(self.id, self._exercise.variant)
        return self.explained()

    def explained(self) -> Note:
        letter = [_("The answer is {letter}.", letter=self.answer)] if self._options else []
        return Note(_("Solution."), tuple(filter(None, (*letter, self._exercise.explanation))))

    def following(self) -> "Question | Note":
        return _next_question(self._lesson, None, after=self._skill)

    @property
    def _parts(self) -> list[str]:
        return list(getattr(self._exercise, "parts", ()))

    @property
    def _options(self) -> dict[str, Any]:
        return self._exercise.options if isinstance(self._exercise, Choice) else {}

    @cached_property
    def _picture(self) -> "Picture | None":
        return self._exercise.picture() if self._exercise.picture else None

    @property
    def _prompt(self) -> str:
        return "\n\n".join(map(str, filter(None, (self._exercise.setting, self._exercise.prompt))))

    @property
    def how_to_answer(self) -> str:
        if self._options:
            return say("Type the letter of your answer.")
        if self._parts:
            names = ", ".join(f"`{name}`" for name in self._parts)
            return say(
                "Type the numbers in this order, with commas between them: {names}.", names=names
            )
        return say("Type a number, a division such as `3/8`, or a percentage.")

    def __repr__(self) -> str:
        options = "\n".join(f"{letter}. {text}" for letter, text in self._options.items())
        picture = self._picture.alt if self._picture else ""
        return "\n\n".join(filter(None, (picture, self._prompt, options)))

    def _repr_html_(self) -> str:
        from markdown_it import MarkdownIt

        html = MarkdownIt("commonmark", {"html": False}).enable("table").render(self._prompt)
        if self._picture:
            source = f"data:image/png;base64,{b64encode(self._picture.png()).decode()}"
            size = "width: 100%; max-width: 640px"
            html = f'<img alt="{escape(self._picture.alt)}" style="{size}" src="{source}">{html}'
        options = (
            f"<p><b>{key}.</b> {inline_html(text)}</p>" for key, text in self._options.items()
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{html}{"".join(options)}</div>'

    def _bundle(self) -> dict[str, Any]:
        from course_tools.tutor.learner.boxes import AnswerBox

        return AnswerBox(self).bundle()
