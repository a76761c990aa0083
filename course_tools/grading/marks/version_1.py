"""Take over a result folder of version 1, which has grades.csv and pages but no memory."""

import csv
import html
import re
from collections.abc import Iterator

from course_lib.messages import say
from course_tools.course import languages
from course_tools.grading.lms.roster import Roster
from course_tools.grading.lms.table import number_in
from course_tools.grading.marks.directory import Directory, wording_of
from course_tools.grading.marks.gathering import NOTHING
from course_tools.grading.marks.marks_sheet import Sheet, SheetRow
from course_tools.grading.marks.results import text_digest
from course_tools.grading.marks.rows import Row, fact
from course_tools.grading.marks.weighing import ALL_VERSIONS
from course_tools.grading.memory import Known, Memory
from course_tools.grading.notes import first_few
from course_tools.grading.options import Options
from course_tools.grading.out_folder import OutFolder

_ANSWER = re.compile(r'(?s)<article.*?<a href="[^"]*">(.*?)</a>(.*?)</article>')
_TEXT = re.compile(r'(?s)<p class="text">(.*?)</p>')


class OldFolder:
    """Its downloads and options were not kept, so the first run must be given them again."""

    def __init__(self, folder: OutFolder, memory: Memory) -> None:
        self._folder, self._rows = folder, []
        path = folder.root / "grades.csv"
        if not memory.last_finished and path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
                self._rows = [x for x in csv.DictReader(file) if x.get("student") and "notes" in x]

    def insist_on_options(self, options: Options) -> None:
        had_penalty = any(x.get("late_penalty") for x in self._rows)
        lacking = ["--roster"] * (self._folder.has_had_an_upload and not options.roster)
        lacking += ["--late-penalty"] * (had_penalty and options.late_penalty is None)
        if self._rows and lacking:
            raise ValueError(
                say(
                    "{path} is from an earlier version of the course, which did not remember its "
                    "options. Give `{flag}` once more, as you did then.",
                    path=self._folder.root,
                    flag=lacking[0],
                )
            )

    def introduce(self, memory: Memory, roster: Roster | None, sheet: Sheet) -> None:
        """Enter who was who, and what the pages showed, so that each mark stays with its person."""
        texts = list(self._texts())
        senders = {each.name: each.sender for each in memory.hand_ins}
        senders |= {each.system_id: each.sender for each in memory.hand_ins if each.system_id}
        for row in self._rows:
            name, id = row["student"], row.get("id") or ""
            key = senders.get(id) or (senders.get(name) if not id else None) or f"sender {name}"
            if roster and id and self._folder.has_had_an_upload:
                key = roster.key_for(id)
            shown = [ALL_VERSIONS, *(fact(*text) for who, *text in texts if who == name)]
            ids = [*filter(None, [id, *(row.get("other_ids") or "").split()])]
            memory.known[key] = Known([name], ids, " ".join(shown) if _had_work(row) else "")
            memory.meant |= {wording_of(x): key for x in sheet.entries if _went_into(row, x)}

    def _texts(self) -> Iterator[tuple[str, str, str]]:
        for page in self._folder.root.glob("written/**/*.html") if self._rows else ():
            for name, article in _ANSWER.findall(page.read_text("utf-8", errors="replace")):
                for text in _TEXT.findall(article):
                    yield html.unescape(name), page.stem, text_digest(html.unescape(text))

    def insist_on_work(self, rows: list[Row], directory: Directory) -> None:
        by_name, by_id = directory.index()
        at_work = {row.key for row in rows if row.student}
        here = {row.key for row in rows}
        lost = []
        for old in filter(_had_work, self._rows):
            keys = by_id.find(old.get("id") or "") or by_name.find(old["student"])
            has_left = self._folder.has_had_an_upload and not keys & here
            lost += [] if keys & at_work or has_left else [old["student"]]
        if lost:
            raise ValueError(
                say(
                    "{path} is from an earlier version of the course, which did not keep its "
                    "downloads, and this one lacks {names}. Grade the earlier download once more. "
                    "If they are meant to go, delete `grades.csv` there.",
                    path=self._folder.root,
                    names=first_few(lost, "; "),
                )
            )


def _went_into(row: dict[str, str], entry: SheetRow) -> bool:
    cell = row.get(f"points:{entry.item}") or row.get(entry.item)
    return entry.student == row["student"] and bool(cell) and number_in(cell or "") == entry.number


def _had_work(row: dict[str, str]) -> bool:
    return not any(wording in (row["notes"] or "") for wording in languages.in_each(NOTHING))
