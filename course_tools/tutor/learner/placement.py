"""One question on each lesson of the short path, to find those that a learner can skip."""

from random import Random

from course_lib.messages import Message, _, say
from course_tools.course.lesson import Lesson
from course_tools.tutor import skills
from course_tools.tutor.feedback import GREEN, Feedback, Note
from course_tools.tutor.learner import attempts, events
from course_tools.tutor.learner.next_step import known_id
from course_tools.tutor.learner.practice import VARIANTS, Question


def skill_for(lesson: Lesson) -> skills.Skill:
    return next(skill for skill in skills.skills_of(lesson.folder) if skill.places)


def placement(left: list[Lesson]) -> "PlacementQuestion | Note":
    return PlacementQuestion(left, []) if left else outcome([])


def outcome(left: list[Lesson]) -> Note:
    if not left:
        onward = _("Run `progress()` to go on with the whole course.")
        return Note(_("No lesson of the short path is left for you."), (onward,), GREEN)
    time = _(
        "These first sittings are left for you. They take about {minutes} minutes.",
        minutes=sum(lesson.sittings[0] for lesson in left),
    )
    onward = _("Run `progress()` for a link to the next one.")
    return Note(time, (onward, *(Message(lesson.english_title) for lesson in left)), GREEN)


class PlacementQuestion(Question):
    """Only a right first answer, with no help, shows that a lesson is known."""

    def __init__(self, to_ask: list[Lesson], left: list[Lesson]) -> None:
        self._about, *self._later = to_ask
        self._left, self._is_known, self._is_decided = left, False, False
        skill = skill_for(self._about)
        super().__init__(skill, skill.family.variant(Random().randrange(1, VARIANTS)), None)

    @property
    def how_to_answer(self) -> str:
        rule = say(
            "This asks about lesson {lesson}. Only your first answer counts, with no hint. If you "
            "do not know it, choose Next question.",
            lesson=self._about.number,
        )
        return f"{rule} {super().how_to_answer}"

    def _note(self, feedback: Feedback) -> None:
        """A wrong answer brings no review, since the lesson is still to come."""
        if attempts.outcome(feedback) and not self._is_decided:
            self._is_known, self._is_decided = feedback.passed, True
            if self._is_known:
                events.record(events.Event(events.now(), known_id(self._about), passed=True))

    def next_hint(self) -> Note:
        self._is_decided = True
        return super().next_hint()

    def worked(self) -> Note:
        self._is_decided = True
        return self.explained()

    def following(self) -> "Question | Note":
        left = self._left if self._is_known else [*self._left, self._about]
        return PlacementQuestion(self._later, left) if self._later else outcome(left)
