"""What Moodle's grading worksheet says. Its titles are in the site's language, but not its order:

identifier, [name, identity fields], status, [three dates], [group], [marker], grade, maximum,
[workflow state], can be changed, [date of the submission, online text], date of the grade, comments
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from course_lib.messages import say
from course_tools.grading.lms.table import Table, number_in

_PARTICIPANT = re.compile(r"\D+\d+")  # Participant 7, Teilnehmer/in7, 참가자 7
_STATUS = {"Status", "Statut", "Estado", "Stato", "상태", "状态", "狀態", "ステータス", "Статус"}
_NO = {"No", "Non", "Não", "Nein", "Nee", "아니오", "아니요", "否", "いいえ", "Нет"}


@dataclass(frozen=True)
class MoodleStatus:
    """What the worksheet says about one person. Other rosters say nothing."""

    group: str = ""
    stamp: str = ""  # when the submission last changed, in the site's words
    has_submitted: bool | None = None  # a draft counts, as the download holds it
    is_late: bool | None = False  # None if the status may say so, but not in English
    is_draft: bool = False
    is_locked: bool = False


@dataclass(frozen=True)
class Worksheet:
    """Columns, counted from 0."""

    status: int
    group: int | None
    grade: int  # the maximum is in the next
    can_change: int
    submitted_at: int | None
    graded_at: int

    def standing(self, row: list[str]) -> MoodleStatus:
        state, *remarks = (part.strip() for part in f"{row[self.status]} ".split(" - "))
        stamp = "" if self.submitted_at is None else date_in(row[self.submitted_at])
        # Besides lateness, only an extension's date and an overdue notice hold a number.
        durations = [each for each in remarks if re.search(r"\d", each) and not date_in(each)]
        is_late: bool | None = any(each.endswith(" late") for each in durations)
        if stamp and durations and not is_late:
            is_late = None
        return MoodleStatus(
            group="" if self.group is None else row[self.group].strip(),
            stamp=stamp,
            has_submitted=None if self.submitted_at is None else bool(stamp),
            is_late=is_late,
            is_draft=bool(stamp) and state.endswith((")", "）")),  # Draft (not submitted)
            is_locked=row[self.can_change].strip() in _NO,
        )


def date_in(cell: str) -> str:
    """The cell if it is a date with its time, in any language."""
    is_date = (
        len(cell) < 200 and re.search(r"\d{4}", cell) and re.search(r"\d ?[:.h時时시] ?\d", cell)
    )
    return cell.strip() if is_date and number_in(cell) is None else ""


def _is_a_date_or_none(cell: str) -> bool:
    return cell.strip() in ("-", "'-") or bool(date_in(cell))


def is_worksheet(row: list[str], below: list[str]) -> bool:
    return (
        len(row) > 3
        and len(below) > 3
        and bool(_PARTICIPANT.fullmatch(below[0].strip()))
        and any(map(_is_a_date_or_none, below))
    )


def find_columns(table: Table) -> Worksheet:
    titles = [title.strip() for title in table.header]
    columns = [[row[at].strip() for row in table.rows.values()] for at in range(len(titles))]
    dated = [at for at, column in enumerate(columns) if all(map(_is_a_date_or_none, column))]
    # The grade, then one maximum for everybody, and later a date.
    grades = [
        at
        for at in range(2, max(dated, default=0) - 1)
        if all(not cell or number_in(cell) is not None for cell in columns[at])
        and len(set(columns[at + 1])) == 1
        and number_in(columns[at + 1][0]) is not None
        and all(number_in(cell) is None for cell in columns[at + 2])
    ]
    if not grades:
        raise ValueError(
            say(
                "{path} looks like a worksheet from Moodle, but it has no column of grades with "
                "the maximum grade beside it. Set the grade type of the assignment to points, and "
                "download the worksheet again.",
                path=table.path,
            )
        )
    grade = grades[-1]
    first, *later = (at for at in dated if at > grade)
    # An online text or a comment can hold a date too, but the two dates' titles are alike.
    graded_at = max(
        later,
        key=lambda at: SequenceMatcher(None, titles[first], titles[at]).ratio(),
        default=first,
    )
    named = [at for at in range(1, grade) if titles[at] in _STATUS]
    status = named[-1] if named else _status_by_its_cells(columns[:grade])
    # Everybody has a group, if only the default one.
    groups = (
        at
        for at in range(status + 1, grade)
        if all(columns[at]) and at not in dated and not titles[at].startswith("Marker")
    )
    submitted_at = first if later else None
    return Worksheet(status, next(groups, None), grade, first - 1, submitted_at, graded_at)


def _status_by_its_cells(columns: list[list[str]]) -> int:
    """One of four phrases, which are no username, number or address, and remarks after dashes."""

    def likeness(at: int) -> tuple[bool, bool, bool]:
        states = {cell.split(" -")[0] for cell in columns[at]}
        are_phrases = not any(re.search(r"[\d@]|^[a-z._-]*$", state) for state in states)
        has_remarks = any(" -" in cell for cell in columns[at])
        could_be_names = at == 1 and len(states) == len(columns[at])
        return are_phrases and len(states) <= 4, has_remarks, not could_be_names

    return max(range(1, len(columns)), key=likeness)
