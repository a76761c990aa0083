"""Whole terms of an invented class, drawn by seed, against a plain model of the five rules."""

import csv
import io
import random
import re
import zipfile
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from course_tools.grading.grade import grade
from harness.invented_class import save
from tests.grading.classroom import Page, essay, read_rows, zipped
from tests.grading.systems import Canvas, Moodle, System

NAMES = ["Ann Lee", "Bo Kim", "Kim Minjun", "김 민준", "Cy O'Neil"]
PENALTY = 0.2


class Plain(System):
    """A roster of ids and names, and files named by id. Nobody is late."""

    def download(self):
        people = filter(self.work_of, self.people.values())
        return {f"hw_{p.student_id}.ipynb": self.work_of(p).content for p in people}

    def roster(self):
        lines = [f"{p.student_id},{p.name}\n" for p in self.people.values()]
        return "".join(["id,name\n", *lines]).encode()


class Version(NamedTuple):
    points: int
    text: str
    is_late: bool


@dataclass
class Student:
    member: object
    id: str
    waiting: Version | None = None  # handed in, but not yet downloaded
    versions: list = field(default_factory=list)
    written: float | None = None
    texts_read: set = field(default_factory=set)
    adjustment: float = 0
    has_zero: bool = False
    is_zero_released: bool = False

    @property
    def secret(self):
        return f"secret{self.member.number}x"

    def texts(self, *lateness):
        return {v.text for v in self.versions if v.text and v.is_late in (lateness or (0, 1))}

    @property
    def has_late_answer(self):
        return bool(self.texts(False) and self.texts(True) - self.texts(False))

    def mark(self):
        """None where there must be no final mark."""
        if not self.versions:
            return max(0, self.adjustment) if self.has_zero else None
        if self.written is None or not self.texts() <= self.texts_read:
            return None
        if self.has_zero and not self.is_zero_released:
            return None
        marked = self.texts(True) - self.texts(False) if self.has_late_answer else self.texts()
        totals = [
            (v.points + self.written * (v.text in marked or not marked)) * (1 - PENALTY * v.is_late)
            for v in self.versions
        ]
        return max(0, max(totals) + self.adjustment)


class Killed(BaseException):
    pass


class Term:
    def __init__(self, root, system, seed, monkeypatch):
        self.root, self.out, self.system, self.patch = root, root / "out", system, monkeypatch
        self.rng, self.serial = random.Random(seed), count(1)
        self.is_careless = seed % 2 == 1  # then the roster is often left as it was
        self.students, self.roster, self.names_used = [], None, []
        self.uploads = self.holds = 0
        self.has_renamed = False
        save(root, {"sets/quiz.ipynb": essay("YOUR ANSWER HERE")})

    def enrolled(self):
        return [each for each in self.students if each.member.number in self.system.people]

    def join(self):
        member = self.system.add(self.rng.choice(NAMES))
        id = member.student_id if isinstance(self.system, Plain) else str(member.number)
        self.students.append(Student(member, id))
        self.names_used.append(member.name)

    def drop(self):
        if len(self.enrolled()) > 3:
            self.system.drop(self.rng.choice(self.enrolled()[1:]).member)

    def rename(self):
        """Once for each roster: two people who swap names look like swapped ids."""
        if self.has_renamed:
            return
        self.has_renamed = True
        self.names_used.append(self.rng.choice(NAMES))
        self.system.rename(self.rng.choice(self.enrolled()).member, self.names_used[-1])

    def hand_in(self, student=None):
        student, rng = student or self.rng.choice(self.enrolled()), self.rng
        was_late = any(v and v.is_late for v in [*student.versions, student.waiting])
        is_late = not isinstance(self.system, Plain) and (was_late or rng.random() < 0.4)
        text = rng.choice(["", *[f"First {student.secret}"] * 2, f"Second {student.secret}"])
        total = rng.choice([6, 0])
        student.waiting = Version(7 if total else 3, text, is_late)
        answer = f"total = {total}  # {student.secret} {next(self.serial)}"
        self.system.hand_in(student.member, essay(text, total=answer), late=is_late)

    def edit_sheet(self, change):
        path = self.out / "marks.csv"
        text = path.read_text("utf-8-sig")
        delimiter = ";" if "student;" in text else ","
        lines = list(csv.reader(io.StringIO(text), delimiter=delimiter))
        header = next(line for line in lines if line[0] == "student")
        rows = [dict(zip(header, line, strict=True)) for line in lines if line != header]
        change(rows)
        lines = [header, *([row.get(name, "") for name in header] for row in rows)]
        if self.rng.random() < 0.4:
            lines.sort(reverse=self.rng.random() < 0.5)
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=self.rng.choice(",;")).writerows(lines)

    def with_a_row(self):
        ids = {row["id"] for row in read_rows(self.out) if "no longer" not in row["held"]}
        return [each for each in self.students if each.id in ids]

    def mark_answers(self, share=0.7):
        def change(rows):
            for student in self.with_a_row():
                own = [row for row in rows if (row["id"], row["item"]) == (student.id, "why")]
                if own and self.rng.random() < share and not self.is_muddled(student):
                    student.written = next(self.serial) / 100 % 3  # never the same twice
                    student.texts_read = student.texts()
                    own[0] |= {"points": f"{student.written:.2f}", "comment": student.secret}

        self.edit_sheet(change)

    def add_row(self, student, item, points):
        """By name where only one student has ever had it, and otherwise by id."""
        name = student.member.name
        by_name = self.names_used.count(name) == 1 and self.row_of(student)["student"] == name
        row = {"student": name if by_name else student.id, "problem_set": "quiz", "item": item}
        self.edit_sheet(
            lambda rows: rows.append(row | {"points": points, "comment": student.secret})
        )
        self.run(is_quiet=True) if by_name else None  # before somebody else can take the name

    def adjust(self):
        if not (student := self.rng.choice(self.with_a_row())).adjustment:
            student.adjustment = -1
            self.add_row(student, "adjustment", "-1")

    def give_zero(self):
        for student in self.with_a_row():
            if not student.versions and not student.has_zero:
                student.has_zero = True
                return self.add_row(student, "score", "0")

    def row_of(self, student):
        return next(row for row in read_rows(self.out) if row["id"] == student.id)

    def is_muddled(self, student):
        """An old roster has left a doubt that needs more than a `yes`."""
        return self.is_careless and bool(re.search("Moodle|may be", self.row_of(student)["held"]))

    def release(self):
        def change(rows):
            for student in self.with_a_row():
                if (held := self.row_of(student)["held"]) and not self.is_muddled(student):
                    own = [r for r in rows if r["id"] == student.id and "release" in r["item"]]
                    for row in (row for row in own if not row["points"]):
                        row["points"] = "yes"
                        student.is_zero_released |= "after a score" in held
                        student.texts_read |= student.texts() if "has changed" in held else set()

        self.edit_sheet(change)

    def run(self, *, is_quiet=False):
        """A quiet run gives the last download again, and no option."""
        rng, options, download = self.rng, {}, self.root / "download.zip"
        if not is_quiet:
            files = self.system.download()
            news = {self.system.work_of(x.member).content for x in self.enrolled() if x.waiting}
            if news and rng.random() < 0.5:
                files = {name: content for name, content in files.items() if content in news}
            download.write_bytes(zipped(files))
            for student in (each for each in self.enrolled() if each.waiting):
                student.versions.append(student.waiting)
                student.waiting = None
            if not self.roster or rng.random() < 0.3:
                options = {"late_penalty": 100 * PENALTY, "problems": self.root / "sets"}
            if not (self.roster and self.is_careless and rng.random() < 0.5):
                self.roster = options["roster"] = self.root / "roster.csv"
                self.roster.write_bytes(self.system.roster())
                self.has_renamed = False
        if rng.random() < 0.25:
            self.run_until_killed(download, options)
        grade(download, self.out, jobs=1, **options)
        self.check()

    def run_until_killed(self, download, options):
        writes, last, replace = count(), self.rng.randrange(8), Path.replace

        def replace_or_die(path, target):
            if next(writes) == last or target.parent.name == "upload":
                raise Killed
            return replace(path, target)

        with self.patch.context() as patch, pytest.raises(Killed):
            patch.setattr(Path, "replace", replace_or_die)
            grade(download, self.out, jobs=1, **options)
        assert not (self.out / "upload/grades.csv").exists()

    def uploaded(self):
        _header, *rows = csv.reader(io.StringIO(self.read("upload/grades.csv")))
        if isinstance(self.system, Moodle):
            return {row[0].split()[-1]: float(row[1]) for row in rows if row[1]}
        at = isinstance(self.system, Canvas)
        return {row[at]: float(row[-1]) for row in rows if row[-1]}

    def read(self, name):
        return (self.out / name).read_text("utf-8-sig")

    def check(self):
        uploaded = self.uploaded()
        with zipfile.ZipFile(self.out / "upload/feedback.zip") as archive:
            sent = {name: archive.read(name).decode() for name in archive.namelist()}
        assert uploaded.keys() <= {each.id for each in self.with_a_row()}
        rows = read_rows(self.out)
        for student in self.with_a_row():
            row, right = next(row for row in rows if row["id"] == student.id), student.mark()
            if student.id in uploaded:
                assert right is not None, row
                assert uploaded[student.id] == pytest.approx(right, abs=0.0051), row
            elif not self.is_careless and not student.has_late_answer:
                assert right is None, row
            self.uploads += student.id in uploaded
            self.holds += bool(row["held"])
            assert (row["final"] == "yes") == (student.id in uploaded)
            pages = [text for name, text in sent.items() if f"_{student.id}" in name]
            assert len(pages) <= (student.id in uploaded)
            for page in self.pages_of(row):
                pages.append(Page(page).text)
                assert (f"{row['score']} of 10 points" in pages[-1]) or row["final"] == "no"
                assert bool(re.search("not final|not a 0", pages[-1])) == (row["final"] == "no")
            assert set(re.findall(r"secret\d+x", " ".join(pages))) <= {student.secret}
        assert len(list(self.out.glob("feedback/*/*"))) == len(rows)

    def pages_of(self, row):
        pages = self.out.glob("feedback/*/*")
        own = [page for page in pages if page.parent.name == row["student"]]
        assert len(own) == 1
        return own


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", [Canvas, Moodle, Plain])
def test_the_upload_has_the_right_mark_or_none_all_term(tmp_path, monkeypatch, system, seed):
    term = Term(tmp_path, system(maximum=10), seed, monkeypatch)
    for _student in range(4):
        term.join()
    for student in term.students[:2]:
        term.hand_in(student)
    term.run()
    steps = [term.join, term.drop, term.rename, term.adjust, term.give_zero, term.release]
    steps += [term.hand_in] * 4 + [term.mark_answers] * 2 + [term.run] * 4
    for step in term.rng.choices(steps, k=40):
        step()
    for last in (term.run, lambda: term.mark_answers(1), term.run, term.release, term.run):
        last()
    assert term.uploads
    if not term.is_careless:
        handed_in = {each.id for each in term.enrolled() if each.versions}
        assert handed_in <= term.uploaded().keys()
