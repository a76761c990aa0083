"""The class's rows, with marks.csv folded in, and the marks that may go to the gradebook."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from course_lib.messages import Message, _
from course_tools.grading.lms.feedback_zip import FinalMark
from course_tools.grading.lms.roster import Roster
from course_tools.grading.marks import copying, groups
from course_tools.grading.marks.directory import Directory
from course_tools.grading.marks.gathering import Gatherer, assigned_sets
from course_tools.grading.marks.given_owners import GivenOwners
from course_tools.grading.marks.hand_marks import HandMarks
from course_tools.grading.marks.marks_sheet import Sheet
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.rows import Row, full_marks
from course_tools.grading.memory import Memory
from course_tools.grading.notes import first_few


class Register:
    def __init__(
        self, results: dict[str, list[Result]], roster: Roster | None, sheet: Sheet, memory: Memory
    ) -> None:
        self.roster, self._memory = roster, memory
        self.directory = directory = Directory(memory.known, roster)
        owners = GivenOwners(sheet, memory.hand_ins, roster, directory)
        gatherer = Gatherer(results, roster, directory, memory.options.late_penalty)
        self.rows = gatherer.rows(memory.hand_ins, owners.owners)
        self.assigned = assigned_sets(self.rows)
        self.most = sum(map(full_marks, self.assigned))
        by_hand = HandMarks(self.rows, self.assigned, directory, memory)
        self.faults = owners.hold(self.rows)  # in marks.csv
        groups.find_possible_members(self.rows)
        by_hand.fold_in(sheet)
        groups.hold_different_marks(self.rows)
        self.faults += by_hand.faults
        self.has_stray_mark = by_hand.has_stray_mark
        # One question's rows stay together, as on its page.
        requests = [*owners.requests(self.rows), *by_hand.requests()]
        self.requests = sorted(requests, key=lambda each: (each.problem_set, each.item))
        # A group's members share one hand-in, and have copied nothing.
        apart = {(row.student[0].id, row.problem_set): row for row in self.rows if row.student}
        copying.add_notes(list(apart.values()))
        self.upload_notes: list[Message] = []

    def final_marks(self, page_of: Callable[[Row], str]) -> Iterator[FinalMark]:
        """A gradebook has one mark for the assignment, and gets it only when it is final."""
        without = []
        for rows in self._by_key().values():
            person, score = rows[0].person, self._total(rows)
            if person and score is not None:
                namings = [naming for row in rows for x in row.student for naming in x.namings]
                pages = "".join(map(page_of, rows))
                comments = tuple(text for row in rows for text in row.comments.values())
                yield FinalMark(person.row, person.label, round(score, 4), namings, pages, comments)
            elif person and any(row.student or row.is_held for row in rows):
                without.append(person.label)
        if without:
            self.upload_notes.append(
                _(
                    "These students have no final mark, so the upload leaves them out. A mark that "
                    "you uploaded before stays in the gradebook: {names}.",
                    names=first_few(without, "; "),
                )
            )

    def _total(self, rows: list[Row]) -> float | None:
        counted = [row for row in rows if row.is_on(self.assigned)]
        if counted:
            is_whole = len(counted) == len(self.assigned) and all(x.is_final for x in counted)
            return sum(row.score or 0 for row in counted) if is_whole else None
        # Another problem set is held, so one that is final has been accepted in its place.
        accepted = [row for row in rows if row.is_final]
        if len(accepted) != 1 or len(self.assigned) != 1 or not accepted[0].settled:
            return None
        return (accepted[0].score or 0) * self.most / (accepted[0].max_score or 1)

    def _by_key(self) -> dict[str, list[Row]]:
        rows_of = defaultdict(list)
        for row in self.rows:
            rows_of[row.key].append(row)
        return rows_of

    def remember_what_is_shown(self) -> None:
        """Call it once the pages are written: the next marks will be given from those."""
        memory = self._memory
        for key, rows in self._by_key().items():
            memory.known[key].shown = " ".join(fact for row in rows for fact in row.facts())
        memory.problem_sets = [each.name for each in self.assigned]
        memory.last_finished = memory.runs_started
