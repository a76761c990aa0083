"""What became of one notebook."""

from dataclasses import dataclass, field

from course_lib.messages import Message
from course_tools.course import languages
from course_tools.course.fingerprint import digest
from course_tools.grading.notebook.problem_sets import Problem, ProblemSet
from course_tools.grading.run.steps import StepResult
from course_tools.tutor.feedback import Feedback
from course_tools.tutor.learner.personal import Assignment

NOT_ATTEMPTED = "not_attempted"
WAITS = "waits"  # the cause lies in an earlier problem, and is counted there


@dataclass(frozen=True)
class RanCell:
    source: str
    result: StepResult


@dataclass(frozen=True, slots=True)
class Mistake:
    """Why a problem lost points. The summary counts by `id`, however `headline` words it."""

    id: str
    headline: Message
    diagnosis: Message | Feedback | None = None  # for the student, where there is more to say


@dataclass(slots=True)
class Mark:
    problem: Problem
    points: float
    answers: list[RanCell]
    mistake: Mistake | None
    fits_public_numbers: bool = False  # though it is wrong for the student's own

    @property
    def is_blank(self) -> bool:
        return self.mistake is not None and self.mistake.id == NOT_ATTEMPTED


@dataclass(slots=True)
class Result:
    """One version's work on a problem set, with all that its feedback page shows."""

    problem_set: ProblemSet | None
    file: str = ""
    marks: list[Mark] = field(default_factory=list)
    other_failures: list[RanCell] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)  # the student reads these too
    private_notes: list[Message] = field(default_factory=list)  # for the lecturer alone
    grader_failed: bool = False
    written: dict[str, str] = field(default_factory=dict)  # the student's text, by question
    written_code: list[RanCell] = field(default_factory=list)  # the cells in those texts
    assignment: Assignment | None = None  # which gives the student's own numbers
    typed_id: str | None = None  # None unless the notebook came from `course assign`
    answered: dict[str, str] = field(default_factory=dict)  # a short text, by problem
    traces: bytes = b""  # digests of the answers, which only `copying` reads
    is_untouched: bool = False
    is_unread: bool = False  # so nobody knows what it is worth
    version_id: str = ""
    arrived: int = 0  # the number of the run that first met it
    is_late: bool = False
    doubts: dict[str, Message] = field(default_factory=dict)  # they hold the mark if it counts
    text_digests: dict[str, str] = field(default_factory=dict)  # of `written`, without blanks
    text_length: int = 0
    spooled_at: int | None = None
    language: str = field(default_factory=languages.current)  # of the notebook, and its feedback

    @property
    def key(self) -> str | None:
        """Of its handout: None for the public set, and empty if it is lost."""
        return self.assignment.key if self.assignment else None

    @property
    def score(self) -> float | None:
        return sum(mark.points for mark in self.marks) if self.marks else None


def text_digest(text: str) -> str:
    return digest("".join(text.split()))
