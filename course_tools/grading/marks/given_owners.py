"""The item `owner` of marks.csv, which says whose a hand-in is."""

from collections.abc import Iterator

from course_lib.messages import Listing, Message, _
from course_tools.grading.intake.hand_ins import HandIn
from course_tools.grading.lms.roster import Person, Roster
from course_tools.grading.marks.directory import Directory, Spellings, loosely
from course_tools.grading.marks.marks_sheet import Request, Sheet, SheetRow
from course_tools.grading.marks.rows import Row


class GivenOwners:
    """`owners` is by the id of the hand-in. None withdraws it."""

    def __init__(
        self, sheet: Sheet, hand_ins: list[HandIn], roster: Roster | None, directory: Directory
    ) -> None:
        self.owners: dict[str, Person | None] = {}
        self._listed: set[str] = set()
        self._faults: list[tuple[Message, set[str]]] = []
        self._roster, self._directory = roster, directory
        self._hand_ins = {each.id: each for each in hand_ins}
        if entries := [entry for entry in sheet.entries if entry.names_an_owner]:
            names = Spellings({x.id: [x.id, x.name, f"{x.name} ({x.id})"] for x in hand_ins})
            for entry in entries:
                found = names.find(entry.id) or names.find(entry.student)
                self._listed |= found if len(found) == 1 else set()
                if entry.points and (why := self._use(entry, found)):
                    self._faults.append((entry.fault(why), found))

    def _use(self, entry: SheetRow, found: set[str]) -> Message | None:
        if not found:
            return _('No submission in the downloads is called "{name}".', name=entry.student)
        if len(found) > 1:
            in_order = sorted(found, key=lambda x: (self._hand_ins[x].arrived, x))
            names = Listing([f"{self._hand_ins[x].name} ({x})" for x in in_order], "or")
            return _(
                "It could mean {names}, oldest first. Write the one that you mean.", names=names
            )
        [name] = found
        people = self._roster.with_id(entry.points) if self._roster else set()
        if loosely(entry.points) != "nobody" and len(people) != 1:
            if self._has_left(self._hand_ins[name], entry.points):
                return None
            return _('"{cell}" is no id in the roster, and is not `nobody`.', cell=entry.points)
        owner = next(iter(people), None)
        if self.owners.setdefault(name, owner) != owner:
            return _("Another row gives this submission another owner. Keep one.")
        return None

    def _has_left(self, hand_in: HandIn, cell: str) -> bool:
        known = self._directory.known.get(hand_in.owner)
        return known is not None and loosely(cell) in map(loosely, known.ids)

    def hold(self, rows: list[Row]) -> list[Message]:
        """Hold each mark that a faulty row may be about, and give the faults."""
        for fault, names in self._faults:
            for row in rows:
                row.faults += [fault] if any(each.id in names for each in row.student) else []
        return [fault for fault, _names in self._faults]

    def requests(self, rows: list[Row]) -> Iterator[Request]:
        for row in {row.key: row for row in rows if row.needs_owner}.values():
            if row.key not in self._listed:
                name = row.problem_set.name if row.problem_set else ""
                yield Request(row.name, name, "owner", row.id, str(row.faults[0]))
