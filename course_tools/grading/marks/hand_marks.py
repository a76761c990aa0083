"""Give each row of marks.csv to its student, and name each cell that cannot be used."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import count

from course_lib.messages import Listing, Message, _, say
from course_tools.grading.marks.directory import Directory, among, loosely, wording_of
from course_tools.grading.marks.gathering import NOTHING
from course_tools.grading.marks.grades_file import number
from course_tools.grading.marks.marks_sheet import Request, Sheet, SheetRow
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.rows import Row, full_marks, most_points
from course_tools.grading.marks.weighing import RELEASE, RELEASED, FilledCell, seen_now, weigh
from course_tools.grading.memory import Given, Memory
from course_tools.grading.notebook.problem_sets import ProblemSet

_SWITCHES = ("late", "late_waived")
_ITEMS = ("adjustment", "score", *_SWITCHES, "release")
_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "x"], 1) | dict.fromkeys(["no", "n", "false"], 0)


class _Unusable(Exception):
    """A row of the sheet cannot be used, for this reason."""


class HandMarks:
    """Folds the sheet into the rows, and records in `memory` what each cell was given for."""

    def __init__(
        self, rows: list[Row], assigned: list[ProblemSet], directory: Directory, memory: Memory
    ) -> None:
        self.faults: list[Message] = []
        self.has_stray_mark = False  # one that could be anybody's
        self._rows, self._assigned, self._directory = rows, assigned, directory
        self._memory, self._meant_before = memory, memory.meant
        self._rows_of: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            self._rows_of[row.key].append(row)
        self._by_name, self._by_id = directory.index()
        self._sets = {x.name: x for x in (*assigned, *(row.problem_set for row in rows)) if x}
        self._listed: dict[tuple[Row, str], SheetRow] = {}
        self._cells: dict[Row, dict[str, FilledCell]] = defaultdict(dict)

    def fold_in(self, sheet: Sheet) -> None:
        self._memory.meant = {}
        for entry in sheet.entries:
            if not entry.names_an_owner:
                self._take(entry)
        self._recall_what_was_seen()
        for row in self._rows:
            self.faults += weigh(row, self._cells.get(row, {}))

    def requests(self) -> Iterator[Request]:
        """The cells that a mark waits for, and that the sheet has no row for yet."""
        for row in self._rows:
            problem_set = row.problem_set or next(iter(self._assigned), None)
            if problem_set and not (row.needs_owner or row.has_left):
                for item, note in self._waited_for(row, problem_set):
                    if (row, item) not in self._listed:
                        yield Request(row.name, problem_set.name, item, row.id, note)

    def _waited_for(self, row: Row, problem_set: ProblemSet) -> Iterator[tuple[str, str]]:
        if row.unmarked:
            for each in problem_set.written:
                yield each.id, say("From 0 to {most:g} points.", most=each.points)
        releases = ("release" if n == 1 else f"release {n}" for n in count(1))
        release = next(item for item in releases if item not in self._cells[row])
        if row.student and row.earned is None:
            note = " ".join([say("Write the score."), *map(str, row.notes)])
            yield release if "score" in self._cells[row] else "score", note
        elif row.open_doubts and row.earned is not None:
            held = say(
                "`yes` releases it. Points so far: {points}.", points=number(row.provisional)
            )
            yield release, " ".join([held, *map(str, row.open_doubts.values())])

    def _take(self, entry: SheetRow) -> None:
        suspects: list[Row] = []
        try:
            key = self._key_in(entry, suspects)
            if not self._rows_of[key]:
                return  # they have left, and their marks wait here in case they come back
            suspects[:] = self._rows_of[key]
            row, problem_set, item = self._place_of(entry, self._rows_of[key])
            suspects[:] = [row]
            first = self._listed.setdefault((row, item), entry)
            if entry.is_filled:
                if first.is_filled and not first.says_the_same_as(entry):
                    raise _Unusable(
                        _("Row {row} has the same student and item. Keep one.", row=first.row)
                    )
                self._listed[row, item] = entry
                self._use(entry, row, problem_set, item)
        except _Unusable as error:
            if entry.is_filled:
                self.faults.append(entry.fault(*error.args))
                self.has_stray_mark |= bool(entry.item) and not suspects
                for row in suspects:
                    row.faults.append(self.faults[-1])

    def _key_in(self, entry: SheetRow, suspects: list[Row]) -> str:
        """Whom the row means. A filled one goes on meaning them, whoever takes their name."""
        wording = wording_of(entry)
        named, numbered = self._by_name.find(entry.student), self._by_id.find(entry.id)
        if wording in self._meant_before:
            keys = self._directory.heirs_of(self._meant_before[wording])
        elif entry.id:
            keys = numbered & named or numbered | named
        else:
            keys = named
        if len(keys) == 1 and (numbered or not entry.id or wording in self._meant_before):
            [key] = keys
            self._memory.meant |= {wording: key} if entry.is_filled else {}
            return key
        if not keys and entry.is_filled and not entry.student.isdecimal():
            rows = {loosely(row.name): row.key for row in self._rows}
            keys_nearby = [rows[name] for name in get_close_matches(loosely(entry.student), rows)]
            suspects += [row for key in keys_nearby for row in self._rows_of[key]]
        suspects += [row for key in sorted(keys) for row in self._rows_of[key]]
        if len(keys) > 1:
            names = Listing(sorted(map(self._directory.label_of, keys)), "or")
            raise _Unusable(_("It could mean {names}. Write the one that you mean.", names=names))
        raise _Unusable(
            _(
                'No student has the name or id "{name}". Write it as `grades.csv` has it.',
                name=entry.id or entry.student,
            )
        )

    def _place_of(self, entry: SheetRow, own: list[Row]) -> tuple[Row, ProblemSet, str]:
        sets = [self._sets[name] for name in among(self._sets, entry.problem_set)]
        row = next((row for row in own if row.is_on(sets) or not row.problem_set), None)
        is_score = entry.is_filled and loosely(entry.item) == "score"
        if len(sets) != 1 or not (row or is_score):
            raise _Unusable(
                _(
                    '{name} handed in no problem set "{problem_set}".',
                    name=own[0].name,
                    problem_set=entry.problem_set,
                )
            )
        problem_set = (row and row.problem_set) or sets[0]
        if not row:
            nothing, first = Result(problem_set, notes=[NOTHING]), own[0]
            row = Row(first.key, first.name, first.id, nothing, person=first.person)
            self._rows.insert(self._rows.index(first), row)
            own.append(row)
        if RELEASE.fullmatch(loosely(entry.item)):
            return row, problem_set, loosely(entry.item)
        items = [*most_points(problem_set), *_ITEMS]
        if len(found := among(items, entry.item)) != 1:
            known = Listing([f"`{item}`" for item in [*items, "owner"]], "or")
            raise _Unusable(
                _('There is no item "{item}". Write {items}.', item=entry.item, items=known)
            )
        return row, problem_set, found.pop()

    def _use(self, entry: SheetRow, row: Row, problem_set: ProblemSet, item: str) -> None:
        if item in _ITEMS and item in most_points(problem_set):
            raise _Unusable(
                _("A question has the id `{item}`, which is taken. Give it another.", item=item)
            )
        if entry.is_split:
            raise _Unusable(
                _(
                    "A comma seems to have split a cell. Write 1.5 for 1,5, and put a comment in "
                    "double quotes. A comment needs more than digits."
                )
            )
        if (value := _value_of(entry, problem_set, item)) is not None:
            self._cells[row][item] = FilledCell(entry, value)
            if item == "score" or RELEASE.fullmatch(item):
                row.result.problem_set = problem_set
        if entry.comment:
            row.comments[item] = entry.comment

    def _recall_what_was_seen(self) -> None:
        """A new or changed cell was filled in from the last run's pages, not from this run's."""
        directory, memory = self._directory, self._memory
        shown = directory.shown()
        before = {
            (heir, each.problem_set, each.item, each.value): each.seen
            for each in memory.given
            for heir in directory.heirs_of(each.key)
        }
        # A cell that is out of use for now, by a fault or a drop, must not look new later.
        memory.given = [
            Given(*what, seen)
            for what, seen in before.items()
            if not self._rows_of[what[0]] or any(row.faults for row in self._rows_of[what[0]])
        ]
        for row, cells in self._cells.items():
            for item, cell in cells.items():
                what = (row.key, row.problem_set.name if row.problem_set else "", item, cell.value)
                on_pages = shown.get(row.key, "" if shown else None)
                seen = before[what] if what in before else seen_now(row, item, on_pages)
                cell.seen = frozenset(seen.split())
                memory.given.append(Given(*what, seen))


def _value_of(entry: SheetRow, problem_set: ProblemSet, item: str) -> float | None:
    answer = _YES_OR_NO.get(entry.points.casefold())
    if item in _SWITCHES and (entry.points or item == "late_waived"):
        if (value := entry.number if answer is None else answer) not in (0, 1):
            raise _Unusable(_("Write `yes` or `no` under `points`."))
        return value
    if RELEASE.fullmatch(item) and answer is not None:
        return RELEASED if answer else None
    if not entry.points:
        return None
    high = most_points(problem_set).get(item, full_marks(problem_set))
    low = -high if item == "adjustment" else 0
    if entry.number is None or not low <= entry.number <= high:
        raise _Unusable(
            _(
                '"{cell}" is not a number from {low:g} to {high:g}.',
                cell=entry.points,
                low=low,
                high=high,
            )
        )
    return entry.number
