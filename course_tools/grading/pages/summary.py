"""What the class summary says: who needs attention, and which mistakes were common."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from course_lib.messages import Message, _
from course_tools.course.lesson import Place
from course_tools.grading.marks.results import NOT_ATTEMPTED, WAITS
from course_tools.grading.marks.rows import Row
from course_tools.grading.notebook.problem_sets import Problem
from course_tools.grading.notes import together
from course_tools.grading.pages.lesson_pages import place_that_teaches

_MISTAKES_SHOWN = 4
_ANSWERS_SHOWN = 3
_MOST_BARS = 21

NEEDS = {
    "held": _("Held"),
    "missing": _("Nothing handed in"),
    "no_score": _("Could not be graded"),
    "untouched": _("Handed in with no answer filled in"),
    "low": _("Less than half of the points"),
    "noted": _("Notes to read"),
    "waiting": _("Waiting for a mark by hand"),
    "left": _("No longer in the roster"),
}


def need_of(row: Row) -> str:
    """The one of NEEDS that the row is listed under, or "" for none."""
    holds = {
        "left": row.has_left,
        "held": row.is_held,
        "missing": not row.student and row.score is None,
        "no_score": row.score is None,
        "untouched": row.result.is_untouched,
        "low": (row.score or 0) < (row.max_score or 0) / 2,
        "noted": bool(row.result.notes or row.private_notes),
        "waiting": bool(row.unmarked),
    }
    return next((need for need in holds if holds[need]), "")


def by_need(rows: list[Row]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {need: [] for need in (*NEEDS, "")}
    for row in rows:
        groups[need_of(row)].append(row)
    groups["low"].sort(key=lambda row: (row.score or 0) / (row.max_score or 1))
    return {need: group for need, group in groups.items() if need and group}


@dataclass(frozen=True)
class CommonMistake:
    count: int
    wording: Message
    link: str = ""  # to a page with that wording
    answers: list[tuple[str, int]] = field(default_factory=list)
    place: Place | None = None
    is_code: bool = False


class Tally:
    """How the rows of one problem set did on one of its problems."""

    def __init__(self, problem: Problem, rows: list[Row]) -> None:
        self.problem = problem
        self.passed = self.blank = self.wrong = self.waiting = 0
        made: dict[str, list[tuple[Row, Message]]] = defaultdict(list)
        for row in rows:
            for mark in (each for each in row.result.marks if each.problem.id == problem.id):
                by_hand = row.points.get(problem.id)
                if not mark.mistake if by_hand is None else by_hand >= problem.points:
                    self.passed += 1
                elif not mark.mistake or (by_hand and mark.mistake.id in (NOT_ATTEMPTED, WAITS)):
                    self.wrong += 1  # for a reason that only the teacher knows
                elif mark.is_blank:
                    self.blank += 1
                elif mark.mistake.id == WAITS:
                    self.waiting += 1
                else:
                    self.wrong += 1
                    made[mark.mistake.id].append((row, mark.mistake.headline))
        self.total = max(self.passed + self.blank + self.wrong + self.waiting, 1)
        shown = sorted(made, key=lambda mistake: -len(made[mistake]))[:_MISTAKES_SHOWN]
        self.commonest = [self._describe(mistake, made[mistake]) for mistake in shown]
        if rest := self.wrong - sum(each.count for each in self.commonest):
            self.commonest.append(CommonMistake(rest, _("Other mistakes.")))

    def _describe(self, mistake: str, cases: list[tuple[Row, Message]]) -> CommonMistake:
        example, wording = cases[0]
        varies = len({str(headline) for _row, headline in cases}) > 1
        answers = (row.result.answered.get(self.problem.id) for row, _headline in cases)
        counts = Counter(filter(None, answers))
        is_code = any("\n" in answer for answer in counts)  # which is long, so one will do
        return CommonMistake(
            len(cases),
            together(varies and _("For example:"), wording),
            example.link,
            counts.most_common(1 if is_code else _ANSWERS_SHOWN),
            place_that_teaches(self.problem.id, mistake),
            is_code,
        )


def bars(scores: list[float], max_score: float) -> list[tuple[str, int]]:
    """A bar for each whole score, or for each band of scores where there would be too many."""
    top = max(max_score, *scores)
    width = int(top // _MOST_BARS) + 1
    counts = Counter(int(score // width) for score in scores)
    found = []
    for index in range(int(top // width) + 1):
        low, high = index * width, min((index + 1) * width - 1, int(top))
        found.append((f"{low}–{high}" if high > low else str(low), counts[index]))
    return found
