"""The people of a class, and how to find one by an id or a name."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from course_lib.messages import say
from course_tools.course.ids import folded, letters, normal_id, unformatted
from course_tools.grading.lms.gradebooks import Gradebook, read_gradebook
from course_tools.grading.lms.table import SHORTENED_ID
from course_tools.grading.lms.worksheets import MoodleStatus


@dataclass(frozen=True, slots=True)
class Person:
    key: str  # the same in every later roster from the same system
    name: str
    label: str  # the name, with an id where another person has the same name
    ids: tuple[str, ...]  # the first is the one that the roster's own system goes by
    row: int
    standing: MoodleStatus

    def is_named_in(self, text: str) -> bool:
        """An older Moodle puts the group's name, and a dash, in front."""
        ends = (text[at:] for at in range(len(text)) if at == 0 or text[at - 1] == "-")
        return not _spellings(self.name).isdisjoint(map(letters, ends))


def read_roster(path: Path) -> "Roster":
    book = read_gradebook(path)
    if not book.keys:
        raise ValueError(say("{path} lists no students.", path=path))
    _check_ids(book)
    names = {
        n: " ".join(" ".join(book.table.rows[n][at] for at in book.names).split()) or key.strip()
        for n, key in book.keys.items()
    }
    namesakes = Counter(map(folded, names.values()))
    people = []
    for number, name in names.items():
        cells = [book.keys[number], *(book.table.rows[number][at] for at in book.ids)]
        ids = tuple(dict.fromkeys(filter(None, map(unformatted, cells))))
        label = name if namesakes[folded(name)] == 1 else f"{name} ({ids[0]})"
        label, key = unicodedata.normalize("NFC", label), _key(book.system, ids[0])
        people.append(Person(key, name, label, ids, number, book.standing(number)))
    return Roster(book, people)


def _check_ids(book: Gradebook) -> None:
    first_rows: dict[str, int] = {}
    for number, cell in book.keys.items():
        place = {"path": book.table.path, "row": number}
        for each in (book.table.rows[number][at].strip() for at in book.ids):
            if SHORTENED_ID.fullmatch(each):
                raise ValueError(
                    say(
                        "{path}, row {row}: a spreadsheet has shortened an id to {id}, and its "
                        "last digits are lost. Download the file again, and do not save it from "
                        "Excel, or format the ids as text.",
                        id=each,
                        **place,
                    )
                )
        if not (key := _id_key(cell)):
            raise ValueError(
                say("{path}, row {row}, has no id. Add the id, or delete the row.", **place)
            )
        if first_rows.setdefault(key, number) != number:
            raise ValueError(
                say(
                    "{path}: rows {first} and {row} have the same id, {id}. If they are one "
                    "person, delete a row. If a spreadsheet has dropped zeros or rounded the ids, "
                    "download the file again.",
                    first=first_rows[key],
                    id=cell.strip(),
                    **place,
                )
            )


def _id_key(text: str) -> str:
    return normal_id(unformatted(text), keep_zeros=True)


def _key(system: str, id: str) -> str:
    return f"{system or 'roster'} {_id_key(id)}"


def _spellings(name: str) -> set[str]:
    """A name with the family name first and last, as in Canvas's `leeann` for Ann Lee."""
    words = re.split(r"[\s,]+", name)
    return {letters("".join(words[at:] + words[:at])) for at in range(len(words))} - {""}


class Roster:
    def __init__(self, book: Gradebook, people: list[Person]) -> None:
        self.book, self.people = book, people
        self.by_key = {person.key: person for person in people}
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        self._by_number: dict[str, set[Person]] = defaultdict(set)  # without zeros in front
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        self._by_group: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            for each in map(_id_key, person.ids):
                self._by_id[each].add(person)
                self._by_id[each.partition("@")[0]].add(person)
                if each.isdecimal():
                    self._by_number[each.lstrip("0")].add(person)
            for spelling in _spellings(person.name):
                self._by_name[spelling].add(person)
            if group := letters(person.standing.group):
                self._by_group[group].append(person)

    def key_for(self, id: str) -> str:
        return _key(self.book.system, id)

    def by_number(self, id: str) -> Person | None:
        """By the id that the roster's own system goes by."""
        return self.by_key.get(self.key_for(id))

    def with_id(self, text: str) -> set[Person]:
        key = _id_key(text)
        if not key:
            return set()
        return self._by_id.get(key) or self._by_number.get(key.lstrip("0"), set())

    def named(self, name: str) -> set[Person]:
        return self._by_name.get(letters(_bare(name)), set())

    def group(self, name: str) -> list[Person]:
        return list(self._by_group.get(letters(name), []))

    def identified_by(self, name: str) -> set[Person]:
        """Those whose id is this name of a file or folder, or stands in it."""
        return self.with_id(_bare(name)) or self.ids_within(_bare(name))

    def ids_within(self, text: str) -> set[Person]:
        """Short numbers count weeks and versions, and letters alone could be anybody's name."""
        text = re.sub(r"\.(ipynb|zip)\b", " ", folded(text))
        patterns = (r"[^\s_/()]+", r"[^\W_]+", r"\d{5,}")
        found = {word for pattern in patterns for word in re.findall(pattern, text)}
        likely = (word for word in found if len(word) > 2 and re.search(r"[\d@]", word))
        return {person for word in likely for person in self.with_id(word)}

    def who(self, name: str) -> set[str]:
        """The ids of those whom the name of a file or folder names."""
        return {person.ids[0] for person in self.identified_by(name) or self.named(name)}

    def successor_of(self, key: str, ids: list[str]) -> Person | None:
        """Who an earlier roster's person is now: it may be from another system, or lack zeros."""
        system = key.partition(" ")[0]
        if key in self.by_key or system not in ("roster", "Canvas", "Moodle"):
            return self.by_key.get(key)
        if system == (self.book.system or "roster"):
            found = {x for x in self.with_id(ids[0]) if x.ids[0].lstrip("0") == ids[0].lstrip("0")}
        else:  # a system's own numbers mean nothing in another
            shared = ids if system == "roster" else ids[1:]
            by_chance = {self.by_number(id) for id in shared} if self.book.system else set()
            found = {person for id in shared for person in self.with_id(id)} - by_chance
        return found.pop() if len(found) == 1 else None


def _bare(name: str) -> str:
    """A name can start with a section's folder, and end with what sets it apart."""
    return re.sub(r"^.*/|(?: \([^()]*\))+$", "", name)
