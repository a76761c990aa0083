"""One row of grades.csv: a person's work on a problem set, and the mark that it earns."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from course_lib.messages import Message, _
from course_tools.course.fingerprint import digest
from course_tools.grading.intake.hand_ins import HandIn
from course_tools.grading.lms.roster import Person
from course_tools.grading.marks.results import Result
from course_tools.grading.notebook.problem_sets import ProblemSet


@dataclass(eq=False, slots=True)
class Row:
    """The student's cells and texts are not in memory: see `Spool`."""

    key: str  # whose marks these are: see `Directory`
    name: str
    id: str
    result: Result  # the version that counts
    versions: list[Result] = field(default_factory=list)  # the newest first
    student: list[HandIn] = field(default_factory=list)  # empty if nothing was handed in
    person: Person | None = None
    # Why the mark is held. A cell of marks.csv can release a doubt, which it knows by its id. A
    # fault must be mended.
    open_doubts: dict[str, Message] = field(default_factory=dict)
    settled: list[str] = field(default_factory=list)
    faults: list[Message] = field(default_factory=list)
    needs_owner: bool = False
    may_be_in_a_group: bool = False
    has_left: bool = False  # the roster
    private_notes: list[Message] = field(default_factory=list)  # for the lecturer alone
    page: Path = field(default_factory=Path)
    # From marks.csv, by item.
    points: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    late_percent: float | None = None

    @property
    def problem_set(self) -> ProblemSet | None:
        return self.result.problem_set

    def is_on(self, problem_sets: list[ProblemSet]) -> bool:
        """By name, so that a retired set counts as the one that replaced it."""
        return any(self.problem_set and self.problem_set.name == x.name for x in problem_sets)

    @property
    def link(self) -> str:
        return quote(os.fsencode(self.page.as_posix()))

    @property
    def is_late(self) -> bool:
        return self.result.is_late

    @property
    def automatic(self) -> float | None:
        """The points for the problems that have a test, some of which may be overridden."""
        marks = self.result.marks
        return sum(self.points.get(m.problem.id, m.points) for m in marks) if marks else None

    def points_for(self, item: str) -> float | None:
        """What a problem or a written question earns: by hand, or else from its test."""
        by_test = {mark.problem.id: mark.points for mark in self.result.marks}
        return self.points.get(item, by_test.get(item))

    @property
    def by_hand(self) -> float | None:
        questions = self.problem_set.written if self.problem_set else []
        marked = [self.points[each.id] for each in questions if each.id in self.points]
        return sum(marked) if marked else None

    @property
    def unmarked(self) -> float:
        """The points of the written questions that are still to be marked."""
        if not self.problem_set or self.automatic is None or "score" in self.points:
            return 0
        return sum(each.points for each in self.problem_set.written if each.id not in self.points)

    @property
    def earned(self) -> float | None:
        """Before the late penalty and the adjustment."""
        if "score" in self.points:
            return self.points["score"]
        return None if self.automatic is None else self.automatic + (self.by_hand or 0)

    @property
    def penalty_share(self) -> float:
        """What late work loses."""
        return 0 if self.points.get("late_waived") else (self.late_percent or 0) / 100

    @property
    def penalty(self) -> float | None:
        if not (self.late_percent and self.is_late) or self.earned is None:
            return None
        return self.earned * self.penalty_share

    @property
    def provisional(self) -> float | None:
        """The score, whether or not it is held."""
        if self.earned is None:
            return None
        return max(0, self.earned - (self.penalty or 0) + self.points.get("adjustment", 0))

    @property
    def doubts(self) -> list[Message]:
        """Why the mark is held. They are for the lecturer alone."""
        return [*self.faults, *self.open_doubts.values()]

    @property
    def is_held(self) -> bool:
        return bool(self.faults or self.open_doubts)

    @property
    def score(self) -> float | None:
        return None if self.is_held else self.provisional

    @property
    def max_score(self) -> float | None:
        """An answer that is not marked yet counts in neither the score nor the maximum."""
        return full_marks(self.problem_set) - self.unmarked if self.problem_set else None

    @property
    def is_final(self) -> bool:
        return self.score is not None and not self.unmarked

    @property
    def notes(self) -> list[Message]:
        private = [*self.private_notes, *self.result.private_notes]
        return [*self.doubts, *private, *self.notes_for_student]

    @property
    def notes_for_student(self) -> list[Message]:
        waiting = _("Left to mark by hand: {points:g} more points.", points=self.unmarked)
        return [*self.result.notes, *[waiting] * bool(self.unmarked)]

    def facts(self) -> Iterator[str]:
        """A mark by hand stands for as long as there is no fact that its marker could not see."""
        for version in self.versions:
            yield fact(version.version_id)
            yield from (fact(*each) for each in version.text_digests.items())
        yield from map(fact, [*self.open_doubts, *self.settled])


def fact(*parts: str) -> str:
    """A short name for something that the pages show: a version, a text or a doubt."""
    return digest(*parts)[:8]


def most_points(problem_set: ProblemSet) -> dict[str, float]:
    """What each problem and each written question is worth."""
    written = {each.id: each.points for each in problem_set.written}
    return {each.id: each.points for each in problem_set.problems} | written


def full_marks(problem_set: ProblemSet) -> float:
    return problem_set.max_score + problem_set.points_by_hand
