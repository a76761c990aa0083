"""An invented private problem set, and ways to hand it in and read the results."""

import csv
import io
import os
import re
import shutil
import zipfile
from html.parser import HTMLParser

from course_tools.grading.grade import grade
from course_tools.grading.run import surroundings
from harness.invented_class import as_file, code, save

SETUP = "import math\n\ndef close(a, b):\n    return math.isclose(a, b)"
HALF = "def half(x):\n    return x / 2"
DOUBLE = "def double(x):\n    return 2 * x"
TOTAL = "total = 6"
SECRET = "assert close(half(12345), 6172.5)"


def cell(source, grade_id, *, solution=False, points=None):
    marks = {"grade_id": grade_id, "schema_version": 3, "solution": solution, "task": False}
    marks |= {"grade": points is not None, "locked": not solution}
    marks |= {} if points is None else {"points": points}
    return code(source) | {"id": grade_id, "metadata": {"nbgrader": marks}}


def book(*cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    head = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return as_file(head | {"cells": list(cells)})


def quiz_cells(half=HALF, double=DOUBLE, total=TOTAL, hidden=""):
    """Worth 1, 2 and 4 points, so that a score says which problems passed."""
    return [
        cell(SETUP, "setup"),
        cell(half, "half", solution=True),
        cell(f"assert close(half(4), 2){hidden}", "half_test", points=1),
        cell(double, "double", solution=True),
        cell("assert double(4) == 8", "double_test", points=2),
        cell(total, "total", solution=True),
        cell("assert total == 6", "total_test", points=4),
    ]


def quiz(**answers):
    return book(*quiz_cells(**answers))


def essay(text="Because.", **answers):
    """Seven points from tests, and three by hand."""
    written = cell(text, "why", solution=True, points=3) | {"cell_type": "markdown"}
    return book(*quiz_cells(**answers), written)


def private_folder(root):
    source = quiz(
        half="def half(x):\n    ### BEGIN SOLUTION\n    return x / 2\n    ### END SOLUTION",
        hidden=f"\n### BEGIN HIDDEN TESTS\n{SECRET}\n### END HIDDEN TESTS",
    )
    save(root / "private", {"quiz.ipynb": source, "numbers.txt": b"1 2 3"})
    return root / "private"


def grade_quiz(root, files, **options):
    """Hand in the files, grade them, and return the rows by student."""
    save(root / "in", files)
    problems = options.pop("problems", None) or private_folder(root)
    grade(root / "in", root / "out", problems=problems, **({"jobs": 1} | options))
    return {row["student"]: row for row in read_rows(root / "out")}


def run_first(code, root, monkeypatch):
    """Have each Python that the grader starts begin with this code."""
    save(root, {"site/sitecustomize.py": code.encode()})
    usual = surroundings.variables()
    import_path = os.pathsep.join([str(root / "site"), usual["PYTHONPATH"]])
    monkeypatch.setattr(surroundings, "variables", lambda: usual | {"PYTHONPATH": import_path})


def read_rows(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.tags, self.links = "", set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name == "href"]

    def handle_data(self, data):
        self.text += data


HEADER = "student,problem_set,item,points,comment\r\n"
ROSTER = "id,name\n001,Ann Lee\n002,Bo Kim\n003,Cy Sato\n"


class Course:
    def __init__(self, root, files, roster=ROSTER):
        self.root, self.out, self.sheet = root, root / "out", root / "out/marks.csv"
        save(root, {"sets/quiz.ipynb": essay("YOUR ANSWER HERE"), "roster.csv": roster.encode()})
        save(root / "in", files)

    def grade(self, *marks, **options):
        if marks:
            save(self.out, {"marks.csv": (HEADER + "\r\n".join(marks)).encode()})
        options = {"roster": self.root / "roster.csv", "problems": self.root / "sets"} | options
        grade(self.root / "in", self.out, jobs=1, **options)
        return {row["student"]: row for row in read_rows(self.out)}

    def fill_in(self, student, item, points):
        """As a lecturer does, in a row that the grader has added."""
        blank = re.compile(rf'(?m)^("?{re.escape(student)}"?,\w*,{item},)[^,]*,'.encode())
        filled, rows = blank.subn(rf"\g<1>{points},".encode(), self.sheet.read_bytes())
        assert rows == 1
        self.sheet.write_bytes(filled)

    def add_rows(self, *rows):
        self.sheet.write_bytes(self.sheet.read_bytes() + "".join(f"{x}\r\n" for x in rows).encode())

    def download(self, files, roster=None):
        """In place of the last one."""
        shutil.rmtree(self.root / "in")
        save(self.root / "in", files)
        save(self.root, {"roster.csv": roster.encode()} if roster else {})

    def uploaded(self, column="score"):
        text = (self.out / "upload/grades.csv").read_text("utf-8-sig")
        return [row[column] for row in csv.DictReader(io.StringIO(text))]

    def text(self, page):
        return " ".join(Page(self.out / page).text.split())
