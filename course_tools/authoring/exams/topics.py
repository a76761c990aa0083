"""What an exam can ask about, and a choice among it that fits the time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

from course_lib.messages import say
from course_tools.course.lesson import Lesson
from course_tools.tutor import skills
from course_tools.tutor.exercise import Exercise, Slip
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Quiz
from course_tools.tutor.skills import Choice

_MINUTES_FOR_A_POINT = 2


@dataclass(frozen=True, eq=False)
class Topic:
    """A practice skill or a quiz."""

    id: str
    lesson: Lesson
    kind: str
    variant: Callable[[int], Exercise]
    is_optional: bool  # taught outside the core, so it is asked only by name

    @cached_property
    def points(self) -> int:
        return 1 if isinstance(self.variant(1), Choice) else 2

    @property
    def minutes(self) -> int:
        return self.points * _MINUTES_FOR_A_POINT


def topics_of(lessons: Sequence[Lesson]) -> list[Topic]:
    topics = []
    for lesson in lessons:
        optional = {name for name in lesson.places() if not lesson.items[name].sitting}
        for skill in skills.skills_of(lesson.folder):
            is_optional = not optional.isdisjoint(skill.covers[:1])
            topics.append(Topic(skill.id, lesson, skill.kind, skill.family.variant, is_optional))
        for name in lesson.ids("quiz"):
            topics.append(Topic(name, lesson, "quiz", partial(_shuffled, name), name in optional))
    return topics


def named(topics: Sequence[Topic], ids: Sequence[str]) -> list[Topic]:
    """In the order of `ids`."""
    known = {topic.id: topic for topic in topics}
    if unknown := [name for name in ids if name not in known]:
        raise ValueError(
            say(
                "These lessons have no skill or quiz {id!r}. `--list` shows what they have.",
                id=unknown[0],
            )
        )
    return [known[name] for name in dict.fromkeys(ids)]


def fitting(topics: Sequence[Topic], minutes: int, rng: Random) -> list[Topic]:
    """Spread evenly over the lessons, in each over numbers and choices, and then over the kinds."""
    chosen: list[Topic] = []

    def repeats(topic: Topic) -> tuple[int, int, int]:
        points = [each.points for each in chosen if each.lesson is topic.lesson]
        return len(points), points.count(topic.points), sum(t.kind == topic.kind for t in chosen)

    shuffled = [topic for topic in rng.sample(topics, len(topics)) if not topic.is_optional]
    while fit := [topic for topic in shuffled if topic not in chosen and topic.minutes <= minutes]:
        chosen.append(min(fit, key=repeats))
        minutes -= chosen[-1].minutes
    return [topic for topic in topics if topic in chosen]


def _shuffled(quiz_id: str, variant: int) -> Choice:
    quiz = registry.find(quiz_id, Quiz)
    right = [option for option in quiz.options if option.right]
    if len(right) != 1:
        raise ValueError(say("In an exam, the quiz {id!r} needs one right option.", id=quiz_id))
    return Choice(
        quiz_id,
        prompt=quiz.question,
        right=right[0].text,
        explanation=right[0].why,
        slips=[Slip("", option.why, option.text) for option in quiz.options if not option.right],
        variant=variant,
    )
