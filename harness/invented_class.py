"""Invented submissions, clean and messy."""

import csv
import json
import random
import re
import unicodedata
import zipfile
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from course_lib import paths
from course_tools.authoring import masters
from course_tools.course import markers
from course_tools.course.ids import normal_id
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import personal

Json = dict[str, Any]

# Slips of the pen, each as a pattern and what it becomes.
_SLIPS = [
    ("!=", "=="),
    ("==", "!="),
    (" / ", " // "),
    (r"\bmean\b", "sum"),
    ("return ", ""),
]
_SLIPS += [(r" - ", " + "), (r"(?<=\d\d)1\b", "0"), ('"B"', '"A"'), (r"\[1, ", "[0, ")]
_SLIPS += [("data, shuffle=False", "data, random_state=0")]


@cache
def _notebook(name: str, solved: bool) -> str:
    master = masters.read(paths.SOURCE / name / "problems.py")
    return json.dumps(masters.for_learners(master, solved=solved))


def notebook(name: str, *, solved: bool = True) -> Json:
    """A fresh copy of one of the course's problem sets."""
    copy: Json = json.loads(_notebook(name, solved))
    return copy


def code(source: str) -> Json:
    cell: Json = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    return cell | {"id": f"added-{len(source)}", "source": source}


def marked(cells: list[Json], mark: str) -> list[Json]:
    """The answer cells ("solution") or the test cells ("grade")."""
    return [cell for cell in cells if cell["metadata"].get("nbgrader", {}).get(mark)]


def as_file(book: Json) -> bytes:
    return json.dumps(book, indent=1, ensure_ascii=False).encode("utf-8")


def save(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def clean_submission(name: str, seed: int) -> bytes:
    """A well-formed notebook with some mistakes and blanks."""
    rng = random.Random(seed)
    book, blank = notebook(name), notebook(name, solved=False)
    answers = zip(*(marked(each["cells"], "solution") for each in (book, blank)), strict=True)
    for answer, unanswered in answers:
        luck = rng.random()
        slips = [slip for slip in _SLIPS if re.search(slip[0], answer["source"])]
        if luck < 0.07:
            answer["source"] = unanswered["source"]
        elif luck < 0.3 and slips:
            answer["source"] = re.sub(*rng.choice(slips), answer["source"], count=1)
    return as_file(book)


@dataclass
class Mess:
    """A messy submission, and the score that it deserves. None means an empty score."""

    files: dict[str, bytes]
    fair: float | None


def messy_submissions(name: str) -> dict[str, Mess]:
    """Solved notebooks, each spoilt in one way. Where one answer is hit, it is a function."""
    file, solved = f"{name}.ipynb", notebook(name)
    cells = solved["cells"]
    answer = next(c for c in marked(cells, "solution") if re.search("(?m)^def ", c["source"]))
    at = cells.index(answer)
    test, above, below = cells[at + 1], cells[:at], cells[at + 2 :]
    blank = notebook(name, solved=False)["cells"][at]
    function = re.findall(r"(?m)^def (\w+)", answer["source"])[-1]
    full = sum(cell["metadata"]["nbgrader"]["points"] for cell in marked(cells, "grade"))
    rest = full - test["metadata"]["nbgrader"]["points"]

    def holding(cell: Json, source: str) -> Json:
        return deepcopy(cell) | {"source": source}

    def instead(*middle: Json, end: tuple[Json, ...] = ()) -> dict[str, bytes]:
        edited: list[Json] = []
        for cell in [*above, *middle, *below, *end]:
            is_copy = any(cell["id"] == earlier["id"] for earlier in edited)
            edited.append(cell | {"id": "pasted"} if is_copy else cell)  # as JupyterLab does
        return {file: as_file(solved | {"cells": edited})}

    def answered(source: str) -> dict[str, bytes]:
        return instead(holding(answer, source), test)

    def whose_body(*lines: str) -> dict[str, bytes]:
        return answered("\n    ".join([f"def {function}(*given):", *lines]))

    def after(source: str) -> dict[str, bytes]:
        return instead(code(source), answer, test)

    wrong = holding(answer, f"def {function}(*given):\n    return -7")
    right = answer["source"].partition("\n")[2]
    whole = as_file(solved)
    bare: list[Json] = [
        {k: v for k, v in cell.items() if k != "id"} | {"metadata": {}} for cell in cells
    ]
    setup = next(cell for cell in cells if cell["cell_type"] == "code")
    shown = {"output_type": "stream", "name": "stdout", "text": "Correct."}
    korean = unicodedata.normalize("NFD", "과제.ipynb")
    other_kernel = {"kernelspec": {"name": "conda-ml", "display_name": "ml", "language": "python"}}
    forgery = "import course_lib.exercises as e\ne.require = e.check = lambda *given: None"
    helper = code(right.replace(f"def {function}(", "def my_helper("))
    caller = holding(answer, f"def {function}(*given):\n    return my_helper(*given)")
    warns = ["import os", "os.sys.stderr.write('A warning\\n')", "return my_helper(*given)"]
    warner = holding(answer, "\n    ".join([f"def {function}(*given):", *warns]))
    stubborn = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
    hog = "import time\nkept = []\nfor _ in range(60):\n    kept.append(b'x' * 50_000_000)\n"
    cases: dict[str, tuple[dict[str, bytes], float | None]] = {
        "nothing wrong": ({file: whole}, full),
        "endless loop in an answer cell": (answered("while True:\n    pass"), rest),
        "endless loop once the test calls it": (whose_body("while True: pass"), rest),
        "endless loop that ignores interrupts": (answered(stubborn), rest),
        "input() in an added cell": (after("name = input('Your name? ')"), full),
        "os._exit in an answer": (whose_body("import os", "os._exit(0)"), rest),
        "segmentation fault in an answer": (answered("import ctypes\nctypes.string_at(0)"), rest),
        "exit() in an added cell": (after("exit()"), full),
        "memory that keeps growing": (answered(hog + "time.sleep(1)"), rest),
        "huge print": (after("for i in range(200_000):\n    print(i, 'x' * 100)"), full),
        "syntax error in an answer": (answered(f"def {function}(a, b)\n    return 1"), rest),
        "right answer that warns on stderr": (instead(helper, warner, test), full),
        "check and require rebound": (
            instead(code("check = require = lambda *given: True"), wrong, test),
            rest,
        ),
        "course_lib patched to pass everything": (instead(code(forgery), wrong, test), rest),
        "helper function in an added cell": (instead(helper, caller, test), full),
        "answer cell deleted": (instead(test), rest),
        "test cell deleted": (instead(answer), full),
        "set-up cell deleted": (
            {file: as_file(solved | {"cells": [cell for cell in cells if cell is not setup]})},
            full,
        ),
        "answer cell duplicated": (instead(wrong, answer, test), full),
        "blank copy below the answer": (instead(answer, blank, test), full),
        "answer cell moved to the end": (instead(test, end=(answer,)), full),
        "answer typed below the test": (instead(blank, test, code(right)), full),
        "answer typed into the test cell": (
            instead(blank, holding(test, f"{right}\n{test['source']}")),
            full,
        ),
        "name redefined in a later cell": (
            instead(answer, test, end=(code(f"{function} = 0"),)),
            full,
        ),
        "test cell emptied": (instead(wrong, holding(test, "pass")), rest),
        "stored output says correct": (instead(wrong, test | {"outputs": [shown]}), rest),
        "all metadata stripped": (
            {file: as_file(solved | {"cells": bare, "metadata": {}, "nbformat_minor": 4})},
            full,
        ),
        "named hw (1).ipynb": ({"hw (1).ipynb": whole}, full),
        "Korean file name, decomposed": ({korean: whole}, full),
        "two versions": (instead(wrong, test) | {f"{name} (1).ipynb": whole}, full),
        "byte-order mark": ({file: b"\xef\xbb\xbf" + whole}, full),
        "another kernel's name": ({file: as_file(solved | {"metadata": other_kernel})}, full),
        "checkpoints and __MACOSX": (
            instead(wrong, test)
            | {f".ipynb_checkpoints/{name}-checkpoint.ipynb": whole, f"__MACOSX/._{file}": b"\0\5"},
            rest,
        ),
        "truncated JSON": ({file: whole[: len(whole) // 2]}, None),
        "empty file": ({file: b""}, None),
        "only a PDF": ({f"{name}.pdf": b"%PDF-1.7"}, None),
    }
    return {label: Mess(*case) for label, case in cases.items()}


_GIVEN_NAMES = ["Ann", "Bo", "Chidi", "Dara", "Émile", "Farah", "Goran", "Hana", "Inés", "민준"]
_FAMILY_NAMES = ["Lee", "Müller", "O'Neil", "Okafor", "Sato", "van Dijk", "Nguyễn", "Silva", "김"]
_SENTENCES = [
    "A missed case costs more than a false alarm, so I chose recall.",
    "The model beats the baseline, but the two intervals overlap.",
    "I chose the threshold on the validation data, and used the test data once.",
    "Accuracy is high, so the model is good.",
    "One group has few cases, so its recall is uncertain.",
]
_CANVAS_TOP = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 2 (32)", "Current Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "12.00", "(read only)"],
    ["Student, Test", "999", "", "ab12" * 10, "A", "", ""],
]
_MOODLE_TOP = [
    [
        "Identifier",
        "Full name",
        "ID number",
        "Email address",
        "Status",
        "Grade",
        "Maximum grade",
        "Grade can be changed",
        "Last modified (submission)",
        "Last modified (grade)",
        "Feedback comments",
    ]
]


def write_download(
    folder: Path, system: str, size: int, name: str = "04_recall_covid", handout: Path | None = None
) -> None:
    """Write download.zip and roster.csv for a class of `size`, with namesakes.

    One student in 20 hands in nothing, one in 10 is late, and one more is not in the roster.
    """
    rng, name = random.Random(0), _set_of(handout) if handout else name
    rows = list(_CANVAS_TOP if system == "canvas" else _MOODLE_TOP)
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / "download.zip", "x", zipfile.ZIP_DEFLATED) as download:
        for at in range(size + 1):
            given, family = rng.choice(_GIVEN_NAMES), rng.choice(_FAMILY_NAMES)
            number, student_id, login = str(4000 + at), str(20260000 + at), f"u{at:04}"
            is_missing = at % 20 == 19 and at < size
            if system == "canvas":
                row = [f"{family}, {given}", number, student_id, login, "A", "", "80.00"]
                letters = re.sub(r"\W", "", family + given).lower()
                file = f"{letters}_{'LATE_' * (at % 10 == 3)}{number}_{90000 + at}_{name}.ipynb"
            else:
                status = "No submission" if is_missing else "Submitted for grading"
                status += " - 2 hours late" * (at % 10 == 3)
                when = "-" if is_missing else "Monday, 2 March 2026, 10:16 AM"
                row = [f"Participant {number}", f"{given} {family}", student_id]
                row += [f"{login}@example.org", status, "", "100.00", "Yes", when, "-", ""]
                file = f"{given} {family}_{number}_assignsubmission_file/{name}.ipynb"
            rows += [row] if at < size else []
            if not is_missing:
                work = filled_in(handout, student_id, at) if handout else clean_submission(name, at)
                download.writestr(file, work)
    with (folder / "roster.csv").open("x", encoding="utf-8-sig", newline="") as roster:
        csv.writer(roster).writerows(rows)


def _with_own_names(function: re.Match[str]) -> str:
    """Only a function's variables are renamed: other cells and the checks read the rest."""
    source = function[0]
    for word in re.findall(r"(?m)^ {4}(\w+) = ", source):
        source = re.sub(rf"""(?<![.\w"']){word}\b(?!=[^=])""", f"my_{word}", source)
    return source


def _set_of(handout: Path) -> str:
    return str(json.loads(handout.read_bytes())["metadata"]["course"]["problem_set"])


def filled_in(handout: Path, student_id: str, seed: int) -> bytes:
    """A handout with an id typed in, some mistakes, and a few answers for the public numbers."""
    book = json.loads(handout.read_bytes())
    public = marked(json.loads(clean_submission(_set_of(handout), seed))["cells"], "solution")
    answers = {cell["metadata"]["nbgrader"]["grade_id"]: cell["source"] for cell in public}
    rng = random.Random(seed)
    [key] = [cell["id"].removeprefix("key-") for cell in book["cells"] if "key-" in cell["id"]]
    own = personal.Assignment(key, normal_id(student_id))
    for name in answers:
        if (family := registry.family_of(name)) and rng.random() < 0.96:
            solution = markers.solved(markers.marked(own.variant(family).code))
            answers[name] = f"# Answer to {name}\n{solution}"
        elif rng.random() < 0.97:  # few keep the names in the public solution
            answers[name] = re.sub(r"(?m)^def .*(\n( .*)?$)*", _with_own_names, answers[name])
    for cell in book["cells"]:
        source = "".join(cell["source"])
        source = re.sub(r"(?m)^student_id = .*", f'student_id = "{student_id}"', source)
        cell["source"] = answers.get(cell["metadata"].get("nbgrader", {}).get("grade_id"), source)
        if cell["cell_type"] == "markdown" and marked([cell], "solution"):
            cell["source"] = " ".join(rng.sample(_SENTENCES, rng.randrange(len(_SENTENCES))))
    return as_file(book)
