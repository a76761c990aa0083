"""marks.csv, which is the lecturer's: it is read, and rows are added at its end, but no more."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from course_lib.messages import Message, _, say
from course_tools.grading.lms.table import (
    DELIMITERS,
    SHORTENED_ID,
    decoded,
    number_in,
    rows_in,
    without_formula,
)
from course_tools.grading.notes import together
from course_tools.grading.out_folder import open_elsewhere

SHEET = "marks.csv"
COLUMNS = ("student", "problem_set", "item", "points", "comment")
# A sheet of version 1 lacks these. `note` tells the lecturer what a row is for, and is not read.
_FURTHER_COLUMNS = ("id", "note")
_SPREADSHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".gsheet")


class Request(NamedTuple):
    """A row to add, whose `points` the lecturer is to fill in."""

    student: str
    problem_set: str
    item: str
    id: str
    note: str


@dataclass(frozen=True)
class SheetRow:
    """One row, as it was typed."""

    row: int  # as a spreadsheet counts
    student: str
    problem_set: str
    item: str
    points: str
    comment: str
    id: str
    is_split: bool  # by a delimiter that was meant as part of a cell

    @property
    def is_filled(self) -> bool:
        return bool(self.points or self.comment or self.is_split)

    @property
    def names_an_owner(self) -> bool:
        return self.item.casefold() == "owner"

    @property
    def cells(self) -> list[str]:
        points = self.points if self.number is None else f"{self.number:g}"
        return [self.student, self.id, self.problem_set, self.item, points, self.comment]

    def says_the_same_as(self, other: "SheetRow") -> bool:
        return self.cells[-2:] == other.cells[-2:]

    @property
    def number(self) -> float | None:
        return number_in(self.points)

    def fault(self, *why: Message) -> Message:
        return together(_("`marks.csv`, row {row}:", row=self.row), *why)


class Sheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        _refuse_rivals(path)
        self._text = decoded(path, path.read_bytes(), "utf-8") if path.exists() else ""
        self._new_header = ""
        if not self._text.strip("\ufeff \r\n"):
            # Without the byte-order mark, Excel reads the file in the local code page.
            self._new_header = "\ufeff" * (not self._text) + ",".join(COLUMNS + _FURTHER_COLUMNS)
            self._new_header += "\r\n"
            self._text += self._new_header
        self._delimiter, self._header = self._find_header()
        self.entries: list[SheetRow] = []
        number = 0
        try:
            for number, cells in enumerate(rows_in(self._text, self._delimiter, strict=True), 1):
                # Sorting moves the header, and pasting in another marker's rows repeats it.
                if _titles(cells)[: len(self._header)] != self._header:
                    self.entries.append(self._entry(number, cells))
        except csv.Error as error:
            raise ValueError(
                say(
                    "{path}, row {row}: a double quote is not closed, or stands inside a cell. "
                    "Mend it, and run the command again.",
                    path=path,
                    row=number + 1,
                )
            ) from error

    def _find_header(self) -> tuple[str, list[str]]:
        for delimiter in DELIMITERS:
            for header in map(_titles, rows_in(self._text, delimiter)):
                if all(header.count(name) == 1 for name in COLUMNS):
                    return delimiter, header
        raise ValueError(
            say(
                "{path} needs a header with each of these once: `{columns}`. Put it back, and run "
                "the command again.",
                path=self.path,
                columns=", ".join(COLUMNS),
            )
        )

    def _entry(self, number: int, cells: list[str]) -> SheetRow:
        cells = [cell.strip() for cell in cells] + [""] * len(self._header)
        student, problem_set, item, points, comment = (
            cells[self._header.index(name)] for name in COLUMNS
        )
        # In a text editor, 1,5 becomes 1 point and the comment 5.
        halves = self._delimiter == "," and re.fullmatch(r"-?\d+,\d+", f"{points},{comment}")
        is_split = bool(halves) or any(cells[len(self._header) :])
        id = cells[self._header.index("id")] if "id" in self._header else ""
        id = "" if SHORTENED_ID.fullmatch(id) else id
        return SheetRow(number, student, problem_set, item, points, comment, id, is_split)

    def append(self, rows: Sequence[Request]) -> None:
        if not rows and not self._new_header:
            return
        ending = [*re.findall(r"\r\n|\r|\n", self._text)[:1], "\r\n"][0]
        text = io.StringIO()
        text.write(self._new_header or ending * (self._text[-1] not in "\r\n"))
        writer = csv.writer(text, delimiter=self._delimiter, lineterminator=ending)
        for row in rows:
            cells = row._asdict()
            if row.id and "id" not in self._header and not row.student.endswith(f"({row.id})"):
                cells["student"] += f" ({row.id})"
            writer.writerow(text_cell(cells.get(name, "")) for name in self._header)
        try:
            with self.path.open("ab") as file:
                file.write(text.getvalue().encode("utf-8", errors="replace"))
        except PermissionError as error:
            raise open_elsewhere(self.path) from error


def _titles(cells: list[str]) -> list[str]:
    return [cell.strip().casefold().replace(" ", "_") for cell in cells]


def _refuse_rivals(sheet: Path) -> None:
    """Marks that were saved under another name would be left out."""
    for path in sorted(sheet.parent.glob("*")):
        is_lock = path.name.startswith((".", "~$"))
        is_like = sheet.stem in path.name.casefold() and path.suffix.casefold() in _SPREADSHEETS
        if is_like and not is_lock and not (sheet.exists() and path.samefile(sheet)):
            raise ValueError(
                say(
                    "{path} may hold marks, but only `marks.csv` is read. Put its marks into "
                    '`marks.csv`, saved as "CSV UTF-8". Then move it out of the folder.',
                    path=path,
                )
            )


def text_cell(text: str) -> str:
    """A cell that a spreadsheet shows as text."""
    return without_formula(re.sub(r"[\x00-\x1f]", " ", text))
