"""Everyone who has ever had a row, so that a mark follows a person and never a name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from course_lib.messages import say
from course_tools.course.fingerprint import digest
from course_tools.course.ids import folded
from course_tools.grading.lms.roster import Roster
from course_tools.grading.marks.marks_sheet import SheetRow, text_cell
from course_tools.grading.memory import Known


class Directory:
    """A key stands for a roster's person, or else for a sender or a hand-in that has none."""

    def __init__(self, known: dict[str, Known], roster: Roster | None) -> None:
        self.known = known
        self._successors: dict[str, set[str]] = defaultdict(set)
        for key, each in known.items():
            if roster and (person := roster.successor_of(key, each.ids)):
                self.pass_on(key, person.key)

    def enter(self, key: str, names: Iterable[str], ids: Iterable[str]) -> None:
        known = self.known.setdefault(key, Known())
        names = list(names)
        known.names = [*(name for name in known.names if name not in names), *names]
        known.ids = list(dict.fromkeys(filter(None, [*ids, *known.ids])))

    def pass_on(self, old: str, new: str) -> None:
        """What was given to `old` is now `new`'s, as when a roster first names a file's sender."""
        if old in self.known:
            self._successors[old].add(new)

    def heirs_of(self, key: str) -> set[str]:
        return self._successors.get(key) or {key}

    def current(self, key: str) -> str:
        return min(self.heirs_of(key))

    def label_of(self, key: str) -> str:
        """A name that no other has, and that marks.csv takes."""
        known = self.known.get(key) or Known([key])
        return f"{known.names[-1]} ({known.ids[0]})" if known.ids else known.names[-1]

    def index(self) -> tuple["Spellings", "Spellings"]:
        """To find today's keys by a cell that holds a name, and by one that holds an id."""
        names: dict[str, list[str]] = defaultdict(list)
        first_ids: dict[str, list[str]] = defaultdict(list)
        ids: dict[str, list[str]] = defaultdict(list)
        for key, known in self.known.items():
            with_id = [f"{name} ({id})" for name in known.names for id in known.ids[:1]]
            as_spoken = [" ".join(name.split(", ")[::-1]) for name in known.names]  # Lee, Ann
            for heir in self.heirs_of(key):
                names[heir] += [*known.names, *with_id, *as_spoken]
                first_ids[heir] += known.ids[:1] if heir == key else []
                ids[heir] += known.ids
        return Spellings(names, first_ids, ids), Spellings(first_ids, ids)

    def shown(self) -> dict[str, str]:
        """What the last pages showed, by today's keys. Someone who had no row is left out."""
        shown: dict[str, str] = {}
        for key, known in self.known.items():
            for heir in [] if known.shown is None else self.heirs_of(key):
                shown[heir] = f"{shown.get(heir, '')} {known.shown}".strip()
        return shown


def refuse_shuffled_ids(known: dict[str, Known], roster: Roster) -> None:
    """Marks follow ids, so a roster that numbers people anew would give them each other's."""
    renamed = [x for x in roster.people if x.key in known and known[x.key].names[-1] != x.name]
    earlier_ids = {known[each.key].names[-1]: each.ids[0] for each in renamed}
    moved = [each for each in renamed if each.name in earlier_ids]
    if len(moved) > 1:
        raise ValueError(
            say(
                "{path} gives people each other's ids: {name} was {old}, and is now {new}. If it "
                "is the wrong file, give the right one. If the earlier roster was wrong, grade "
                "into a new `--out`, and enter the marks by hand there.",
                path=roster.book.table.path,
                name=moved[0].name,
                old=earlier_ids[moved[0].name],
                new=moved[0].ids[0],
            )
        )


class Spellings:
    """Finds what a cell means, after a spreadsheet or a person has retyped it.

    Each mapping gives the spellings of some things. An earlier one has precedence.
    """

    def __init__(self, *mappings: Mapping[str, Iterable[str]]) -> None:
        self._exact: list[dict[str, list[str]]] = [defaultdict(list) for _each in mappings]
        self._loose: list[dict[str, list[str]]] = [defaultdict(list) for _each in mappings]
        for mapping, exact, loose in zip(mappings, self._exact, self._loose, strict=True):
            for thing, spellings in mapping.items():
                for spelling in map(text_cell, spellings):
                    exact[spelling.strip()].append(thing)
                    if spelling.isdecimal():  # 7 may have been 007
                        exact[spelling.lstrip("0")].append(thing)
                    loose[loosely(spelling)].append(thing)

    def find(self, cell: str) -> set[str]:
        for exact, loose in zip(self._exact, self._loose, strict=True):
            if cell and (found := exact.get(cell) or loose.get(loosely(cell))):
                return set(found)
        return set()


def wording_of(entry: SheetRow) -> str:
    """A name for a row of marks.csv, which a spreadsheet's respelling leaves alone."""
    return digest(*map(loosely, entry.cells))


def among(names: Iterable[str], cell: str) -> set[str]:
    return Spellings({name: [name] for name in names}).find(cell)


def loosely(text: str) -> str:
    """Result folders store digests of this spelling, so it must not change."""
    return re.sub(r"^0*(\d+)(?:[.,]0+)?$", r"\1", folded(text).removeprefix("'"))
