"""Which column holds what, in Canvas's gradebook, Moodle's worksheet and a plain roster."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from course_lib.messages import say
from course_tools.course.ids import letters, unformatted
from course_tools.grading.lms.table import Table, number_in, read_table
from course_tools.grading.lms.worksheets import MoodleStatus, Worksheet, find_columns, is_worksheet

_PLAIN_IDS = ("id", "studentid", "email", "username", "login")
_CANVAS_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID")


@dataclass(frozen=True)
class Gradebook:
    """A roster's file. Columns are counted from 0, and rows as a spreadsheet counts them."""

    table: Table
    system: str  # empty for a plain roster
    keys: dict[int, str]  # for each row that is a person, the id that the file knows them by
    ids: Sequence[int]
    names: Sequence[int]
    marks: Sequence[int]  # the columns that take marks
    points_row: int | None = None  # in Canvas's
    worksheet: Worksheet | None = None  # in Moodle's

    @property
    def is_anonymous(self) -> bool:
        """Whether Moodle hides the names."""
        return self.worksheet is not None and self.worksheet.status == 1

    def standing(self, row: int) -> MoodleStatus:
        return self.worksheet.standing(self.table.rows[row]) if self.worksheet else MoodleStatus()

    def maximum(self, column: int | None) -> float | None:
        """What the system's marks in that column are out of."""
        if self.worksheet:
            cell = next(iter(self.table.rows.values()))[self.worksheet.grade + 1]
        elif self.points_row and column is not None:
            cell = self.table.rows[self.points_row][column]
        else:
            return None
        if re.fullmatch(r"[1-9],\d{3}", cell.strip()):  # every mark would be scaled by a guess
            raise ValueError(
                say(
                    "In {path}, the full marks `{cell}` can be read in two ways. Write them "
                    "without a comma.",
                    path=self.table.path,
                    cell=cell,
                )
            )
        return number_in(cell)


def read_gradebook(path: Path) -> Gradebook:
    if not path.is_file():
        raise ValueError(say("{path} is not a file. Give `--roster` a CSV file.", path=path))
    if table := read_table(path, _is_canvas):
        return _canvas(table)
    if table := read_table(path, _is_plain):
        return _plain(table)
    if table := read_table(path, is_worksheet):
        return _moodle(table)
    raise ValueError(
        say(
            "{path} is not a roster. Give the gradebook export from Canvas, the grading worksheet "
            "from Moodle, or a CSV file with the columns `id` and `name`.",
            path=path,
        )
    )


def _is_canvas(row: list[str], _below: list[str]) -> bool:
    cells = [cell.strip() for cell in row]
    return cells[:2] == ["Student", "ID"] or cells[:3] == ["LastName", "FirstName", "ID"]


def _canvas(table: Table) -> Gradebook:
    header = [cell.strip() for cell in table.header]
    key = header.index("ID")
    ids = [at for at, title in enumerate(header) if title in _CANVAS_IDS]
    points_row = next((n for n, row in table.rows.items() if "Points Possible" in row[0]), None)
    keys = {}
    for number, cells in table.rows.items():
        row = [cell.strip() for cell in cells]
        name = ", ".join(row[:key]).strip(", ")
        # The Test Student's name is translated, but its login is always a hash.
        is_test = any(re.fullmatch("[0-9a-f]{40}", row[at]) for at in ids)
        is_test |= name == "Student, Test" and not any(row[at] for at in ids[1:2])
        if (name or row[key]) and number != points_row and not is_test:
            keys[number] = unformatted(row[key])  # Canvas would read 4,711 as user 4
    points = table.rows[points_row] if points_row else [""] * len(header)
    marks = [
        at
        for at, title in enumerate(header)
        if re.search(r"\s\(\d+\)$", title)
        and not title.startswith("Override Score")
        and not points[at].startswith("(")  # (read only), in any language
    ]
    return Gradebook(table, "Canvas", keys, ids, range(key)[::-1], marks, points_row)


def _is_plain(row: list[str], _below: list[str]) -> bool:
    titles = list(map(letters, row))
    return bool(_name_columns(titles)) and ("id" in titles or "studentid" in titles)


def _name_columns(titles: list[str]) -> list[int]:
    wanted = ["name"] if "name" in titles else ["firstname", "lastname"]  # as nbgrader has them
    return [titles.index(title) for title in wanted if title in titles]


def _plain(table: Table) -> Gradebook:
    titles = list(map(letters, table.header))
    ids = [at for wanted in _PLAIN_IDS for at, title in enumerate(titles) if title == wanted]
    keys = {number: row[ids[0]] for number, row in table.rows.items()}
    marks = [at for at, title in enumerate(titles) if title in ("score", "grade", "mark")]
    return Gradebook(table, "", keys, ids, _name_columns(titles), marks)


def _moodle(table: Table) -> Gradebook:
    sheet = find_columns(table)
    keys = {number: re.sub(r"^\D+", "", row[0]) for number, row in table.rows.items()}
    ids = [at for at in range(2, sheet.status) if _seldom_repeats(table, at)]
    names = [1] if sheet.status > 1 else [0]
    return Gradebook(table, "Moodle", keys, ids, names, [sheet.grade], worksheet=sheet)


def _seldom_repeats(table: Table, column: int) -> bool:
    """Among Moodle's identity fields, a department repeats, and a username does not."""
    filled = [row[column] for row in table.rows.values() if row[column].strip()]
    return len(set(filled)) > len(filled) / 2
