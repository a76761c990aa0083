"""Where a learner stands on the short path and in the whole course, and what comes next."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from course_lib.messages import Message, _
from course_tools.course import index
from course_tools.course.lesson import Lesson, Place
from course_tools.tutor.learner.events import Event


class Pointer(NamedTuple):
    says: Message
    place: Place | None = None


def known_id(lesson: Lesson) -> str:
    """What the progress file calls a first sitting that the learner has shown to know."""
    return f"known_{lesson.name}"


def first_sitting(lesson: Lesson) -> list[str]:
    items = ((name, lesson.items[name]) for name in lesson.needed())
    return [name for name, item in items if item.stands_in == "lesson" and item.sitting == 1]


@dataclass(frozen=True)
class Journey:
    events: Sequence[Event]
    done: Set[str]

    @property
    def left_on_short_path(self) -> list[Lesson]:
        return [
            lesson
            for lesson in index.short_path()
            if known_id(lesson) not in self.done and not self.done >= set(first_sitting(lesson))
        ]

    @cached_property
    def _worked_on(self) -> list[tuple[Lesson, str]]:
        """The exercises and problems of this course that were tried, the latest first."""
        homes = {name: lesson for lesson in index.lessons() for name in lesson.needed()}
        return [(homes[each.id], each.id) for each in reversed(self.events) if each.id in homes]

    @property
    def has_begun(self) -> bool:
        """The introduction, which has no problem set, comes before the choice of a way."""
        has_skipped = len(self.left_on_short_path) < len(index.short_path())
        return has_skipped or any(lesson.problem_minutes for lesson, _name in self._worked_on)

    @property
    def is_on_short_path(self) -> bool:
        """Everybody is, until their latest exercise lies beyond it."""
        on_it = {name for lesson in index.short_path() for name in first_sitting(lesson)}
        latest = [name for lesson, name in self._worked_on if lesson.problem_minutes][:1]
        return bool(self.left_on_short_path) and on_it >= set(latest)

    def next_step(self) -> Pointer:
        if self.is_on_short_path:
            lesson = _from_the_latest(self.left_on_short_path, self._worked_on)[0]
            if not any(worked_in is lesson for worked_in, _name in self._worked_on):
                return Pointer(_("On the short path, begin this lesson."), Place(lesson))
            name = next(name for name in first_sitting(lesson) if name not in self.done)
            return Pointer(_("Go on with the short path."), lesson.places()[name])
        for lesson in _from_the_latest(index.lessons(), self._worked_on):
            skipped = first_sitting(lesson) if known_id(lesson) in self.done else []
            for name in lesson.needed():
                if name not in self.done and name not in skipped:
                    place = lesson.places()[name]
                    if place.in_problems:
                        return Pointer(_("Go on with the problem set."), place)
                    return Pointer(_("Go on with the lesson."), place)
        return Pointer(_("You have finished the course. Run `practice()` now and then."))

    def ways(self) -> list[Pointer]:
        """The three ways in or, once the learner has begun, how far the short path has come."""
        path, left = index.short_path(), self.left_on_short_path
        if not path:
            return []
        minutes = sum(lesson.sittings[0] for lesson in left)
        if not left:
            return [Pointer(_("You have finished the short path."))]
        if self.has_begun:
            so_far = _(
                "The short path: {done} of {total} first sittings are done. Left: {lessons}, in "
                "about {minutes} minutes.",
                done=len(path) - len(left),
                total=len(path),
                lessons=", ".join(lesson.number for lesson in left),
                minutes=minutes,
            )
            return [Pointer(so_far)]
        short = _(
            "The short path takes {hours:g} hours: the first sitting of lessons {first} to {last}. "
            "If you know some of it, run `progress().placement()` in a new cell.",
            hours=round(minutes / 60, 1),
            first=path[0].number,
            last=path[-1].number,
        )
        whole = _(
            "The whole course takes {hours:.0f} hours, without the problem sets. Go down the "
            "table below.",
            hours=sum(sum(lesson.sittings) for lesson in index.lessons()) / 60,
        )
        starts = (Place(lesson) for lesson in index.lessons() if "start" in lesson.topics)
        today = [Pointer(_("If you have a model to judge today, start here."), x) for x in starts]
        return [Pointer(short), *today, Pointer(whole)]


def _from_the_latest(lessons: list[Lesson], worked_on: list[tuple[Lesson, str]]) -> list[Lesson]:
    """From the lesson in hand to the end, and then whatever was skipped."""
    order = index.lessons()
    latest = order.index(worked_on[0][0]) if worked_on else 0
    return sorted(lessons, key=lambda lesson: order.index(lesson) < latest)
