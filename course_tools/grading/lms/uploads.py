"""Make upload/grades.csv and upload/feedback.zip, as Canvas and Moodle take them.

The roster may be weeks old, so a file for either system holds the final marks and nothing else
that an import would store.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from course_lib.messages import Message, _, say
from course_tools.course.ids import letters
from course_tools.grading.lms.feedback_zip import FeedbackZip, FinalMark
from course_tools.grading.lms.gradebooks import Gradebook
from course_tools.grading.lms.table import as_csv, number_in, without_formula
from course_tools.grading.lms.worksheets import Worksheet, date_in
from course_tools.grading.notes import first_few


@dataclass(frozen=True)
class Upload:
    grades: bytes
    feedback: bytes
    notes: list[Message]  # what to know before uploading


def mark_column(book: Gradebook, wanted: str | None) -> int | None:
    """The column that takes the marks, or None for a new one. `wanted` is `--column`."""
    titles = [title.strip() for title in book.table.header]
    others = [at for at in range(len(titles)) if at not in (*book.ids, *book.names)]
    choices = book.marks if book.system else others
    listed = "; ".join(f"`{titles[at]}`" for at in choices) or "-"
    if wanted is None:
        if len(book.marks) > 1 and book.system:
            raise ValueError(
                say(
                    "{path} has several assignments: {titles}. Say which one takes the marks, "
                    'with `--column "TITLE"`.',
                    path=book.table.path,
                    titles=listed,
                )
            )
        return book.marks[0] if len(book.marks) == 1 else None
    fits = [at for at in choices if titles[at] == wanted.strip()] or [
        at for at in choices if re.sub(r"\s+\(\d+\)$", "", titles[at]) == wanted.strip()
    ]
    if len(fits) != 1:
        raise ValueError(
            say(
                "`--column` must name exactly one column of {path}, and `{wanted}` does not. "
                "These can take marks: {titles}.",
                path=book.table.path,
                wanted=wanted,
                titles=listed,
            )
        )
    return fits[0]


def make_upload(
    book: Gradebook,
    column: int | None,
    marks: Iterable[FinalMark],
    most: float,
    *,
    late_percent: float | None,
) -> Upload:
    """Scores are out of `most`. `column` is from `mark_column`."""
    grades, feedback = _Grades(book, column, most), FeedbackZip(book)
    for mark in marks:
        if grades.take(mark):
            feedback.add(mark)
    packed, left_out = feedback.close()
    return Upload(grades.as_file(), packed, [*grades.notes(late_percent), *left_out])


class _Grades:
    def __init__(self, book: Gradebook, column: int | None, most: float) -> None:
        self._book, self._column, self._most = book, column, most
        self._maximum = book.maximum(column) or most
        # All by the roster's row.
        self._marks: dict[int, float] = {}
        self._names: dict[int, str] = {}
        self._excused: list[int] = []
        self._out_of_range: list[int] = []
        self._named_otherwise: list[int] = []

    def take(self, mark: FinalMark) -> bool:
        """False for a student whom the upload leaves alone."""
        row, book = mark.row, self._book
        self._names[row] = mark.name
        if book.system == "Canvas" and self._before(row).upper() == "EX":
            self._excused.append(row)
            return False
        scaled = round(mark.score * (self._maximum / self._most if self._most else 1), 2)
        self._marks[row] = min(max(0, scaled), self._maximum) if book.worksheet else scaled
        if self._marks[row] != scaled:
            self._out_of_range.append(row)
        own = sorted(letters("".join(book.table.rows[row][at] for at in book.names)))
        by_canvas = [e for e in mark.labels if e.system == "Canvas" and e.id.isdecimal()]
        if by_canvas and all(sorted(letters(each.name)) != own for each in by_canvas):
            self._named_otherwise.append(row)
        return True

    def _before(self, row: int) -> str:
        return "" if self._column is None else self._book.table.rows[row][self._column].strip()

    def _text(self, row: int) -> str:
        return f"{self._marks[row]:z.10g}" if row in self._marks else ""

    def _listed(self, rows: Iterable[int]) -> Message:
        return first_few([self._names[row] for row in rows], "; ")

    @property
    def _title(self) -> str:
        header = self._book.table.header
        if self._column is not None:
            return header[self._column]
        titles = ("score" if number == 1 else f"score {number}" for number in count(1))
        return next(title for title in titles if title not in header)

    def as_file(self) -> bytes:
        book, table = self._book, self._book.table
        if not book.system:
            encoding = table.encoding if table.delimiter == "\t" else "utf-8-sig"
            return as_csv(self._plain_rows(), table.delimiter, encoding)
        rows = self._moodle_rows(book.worksheet) if book.worksheet else self._canvas_rows()
        # Both systems read commas, and a decimal point in every language.
        return as_csv(rows, ",", "utf-8-sig" if table.encoding == "utf-8-sig" else "utf-8")

    def _canvas_rows(self) -> Iterator[list[str]]:
        """A blank cell would erase a mark, so those without one have no row."""
        book = self._book
        yield ["Student", "ID", "Section", self._title]
        if self._column is None:
            yield ["Points Possible", "", "", f"{self._most:g}"]
        for row in sorted(self._marks):
            name = " ".join(book.table.rows[row][at] for at in book.names)
            # Canvas looks for the name if the id has left the course, and could find a namesake.
            yield [
                without_formula(f"{name} ({book.keys[row]})"),
                book.keys[row],
                "",
                self._text(row),
            ]

    def _moodle_rows(self, sheet: Worksheet) -> Iterator[list[str]]:
        """An empty grade is skipped, but an empty comment would be stored."""
        table = self._book.table
        yield [table.header[at] for at in (0, sheet.grade, sheet.graded_at)]
        for row, cells in table.rows.items():
            yield [cells[0], self._text(row), cells[sheet.graded_at]]

    def _plain_rows(self) -> Iterator[list[str]]:
        book, table = self._book, self._book.table
        column = len(table.header) if self._column is None else self._column
        yield [*table.header[:column], self._title, *table.header[column + 1 :]]
        for row, cells in table.rows.items():
            safe = [
                without_formula(cell) if at in book.names else cell for at, cell in enumerate(cells)
            ]
            mark = self._text(row).replace(".", "," if table.delimiter == ";" else ".")
            yield [*safe[:column], mark, *safe[column + 1 :]]

    def notes(self, late_percent: float | None) -> Iterator[Message]:
        book = self._book
        if self._column is None:
            yield _("The marks are in a new column, `{column}`.", column=self._title)
        else:
            before = {row: number_in(self._before(row)) for row in self._marks}
            yield _(
                "The marks are in the column `{column}`. Compared with the roster, new marks: "
                "{new}. Changed: {changed}.",
                column=self._title,
                new=sum(old is None for old in before.values()),
                changed=sum(old not in (None, self._marks[row]) for row, old in before.items()),
            )
        if not self._marks and not self._excused:
            return
        if self._maximum != self._most:
            yield _(
                "The work has {most:g} points, but the maximum in {system} is {maximum:g}. "
                "The marks in the upload are scaled to that maximum.",
                most=self._most,
                system=book.system,
                maximum=self._maximum,
            )
        if book.worksheet:
            yield from self._moodle_notes(book.worksheet)
        elif book.system:
            yield from self._canvas_notes()
        if book.system and late_percent:
            yield _(
                "These marks include the late penalty. If {system} takes off a penalty of its "
                "own, late students lose points twice. In that case, run the command with "
                "`--late-penalty 0`.",
                system=book.system,
            )

    def _canvas_notes(self) -> Iterator[Message]:
        if self._column is None:
            yield _(
                "The export has no assignment, so the marks are not scaled, and Canvas will ask "
                "where they go. If the assignment exists, publish it and export the gradebook "
                "again."
            )
        elif not self._book.maximum(self._column):
            yield _("The export gives this assignment no points, so the marks are not scaled.")
        if hidden := [row for row in self._marks if self._before(row) == "N/A"]:
            yield _(
                "The export says `N/A` for {names}. Canvas imports no mark while anonymous grades "
                "are not posted, or for a student who was not assigned the work. Change that, "
                "export the gradebook again, and run the command again.",
                names=self._listed(hidden),
            )
        if self._excused:
            yield _(
                "These students are excused in Canvas, so the upload leaves them out: {names}.",
                names=self._listed(self._excused),
            )
        if self._named_otherwise:
            yield _(
                "The files of these students have another name, perhaps a group's: {names}. "
                "Canvas gives such a mark to the whole group, unless the assignment grades each "
                "student individually.",
                names=self._listed(self._named_otherwise),
            )
        yield _("Each upload of `feedback.zip` adds another comment in Canvas. The old ones stay.")

    def _moodle_notes(self, sheet: Worksheet) -> Iterator[Message]:
        book, table = self._book, self._book.table
        if self._out_of_range:
            yield _(
                "Moodle skips a mark below 0 or above {maximum:g}, so these students get the "
                "nearest mark that it takes: {names}.",
                maximum=self._maximum,
                names=self._listed(self._out_of_range),
            )
        if zeros := [row for row, mark in self._marks.items() if mark == 0]:
            yield _(
                "The newest Moodle does not import a 0. After the upload, check these students, "
                "and enter the 0 by hand if it is missing: {names}.",
                names="; ".join(self._names[row] for row in zeros),
            )
        if locked := [row for row in self._marks if book.standing(row).is_locked]:
            yield _(
                "Moodle skips a grade that is locked, or overridden in its gradebook. Release "
                "these first: {names}.",
                names="; ".join(self._names[row] for row in locked),
            )
        has_records = any(date_in(table.rows[row][sheet.graded_at]) for row in self._marks)
        if has_records and table.header[0] != "Identifier":
            yield _(
                "Moodle reads the worksheet's dates only in English, so it will skip everyone who "
                "already has a grade or feedback. Allow it to update records that were modified "
                "more recently."
            )
        else:
            yield _(
                "Upload the grades before the feedback. Moodle skips a grade that has changed "
                "since the worksheet was downloaded, unless you allow it to update records "
                "that were modified more recently."
            )
