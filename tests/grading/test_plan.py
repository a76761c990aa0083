"""Cells that were deleted, copied, moved or edited, in a private problem set."""

import pytest

from harness.invented_class import code, save
from tests.grading.classroom import (
    DOUBLE,
    HALF,
    SETUP,
    book,
    cell,
    grade_quiz,
    quiz_cells,
)

setup, half, half_test, double, double_test, total, total_test = CELLS = quiz_cells()
REST = [double, double_test, total, total_test]
WRONG = half | {"source": "def half(x):\n    return 0"}
LAZY = half | {"source": "def half(x):\n    return divide(x, 2)"}
HELPER = code("def divide(a, b):\n    return a / b")
STUB = half | {"source": "def half(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"}
LENIENT = "def close(a, b):\n    return True"

CASES = {
    "reversed": (CELLS[::-1], 7),
    "no tests": ([setup, half, double, total], 7),
    "no answers": ([setup, half_test, double_test, total_test], 0),
    "only the text": ([code(each["source"]) for each in CELLS], 7),
    "one cell for all": ([setup, half | {"source": f"{HALF}\n{DOUBLE}\ntotal = 6"}], 7),
    "made Markdown": ([setup, half | {"cell_type": "markdown"}, half_test, *REST], 7),
    "above the blank": ([setup, code(HALF), STUB, half_test, *REST], 7),
    "corrected at the end": ([setup, WRONG, half_test, *REST, code(HALF)], 7),
    "spoilt at the end": ([*CELLS, WRONG], 7),
    "spoilt above the test": ([setup, half, WRONG, half_test, *REST], 6),
    "helper at the end": ([setup, LAZY, half_test, *REST, HELPER], 7),
    "helper in the set-up": ([setup | {"source": f"{SETUP}\n{HELPER['source']}"}, LAZY, *REST], 7),
    "set-up broken": ([setup | {"source": f"import google.colab\n{SETUP}"}, *CELLS[1:]], 7),
    "set-up made lenient": ([setup | {"source": LENIENT}, WRONG, half_test, *REST], 6),
    "tool made lenient": ([setup, code(LENIENT), WRONG, half_test, *REST], 6),
    "tool's name reused": (
        [setup, code("close = 6"), half, half_test, *REST[:2], code("total = close")],
        7,
    ),
    "points raised": ([setup, half, cell(half_test["source"], "half_test", points=99), *REST], 7),
    "visible test memorised": ([setup, half | {"source": "half = lambda x: 2"}, *REST], 6),
    "junk for cells": ([*CELLS, None, 3, {"source": None, "metadata": [], "cell_type": "code"}], 7),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    files = {f"{label}/a.ipynb": book(*cells) for label, (cells, _) in CASES.items()}
    return grade_quiz(tmp_path_factory.mktemp("plan"), files)


@pytest.mark.parametrize("label", CASES)
def test_fair_score(rows, label):
    assert (rows[label]["score"], rows[label]["max_score"]) == (str(CASES[label][1]), "7")


def test_a_choice_between_two_answers_is_noted(rows):
    assert "half: a later cell changes the result" in rows["corrected at the end"]["notes"]
    assert rows["above the blank"]["notes"] == ""


def test_problems_that_share_a_name_are_told_apart(tmp_path):
    def cells(first, second):
        return [
            cell("n = 1", "first_data"),
            cell(first, "first", solution=True),
            cell("assert answer == 10", "first_test", points=1),
            cell("n = 2", "second_data"),
            cell(second, "second", solution=True),
            cell("assert answer == 20", "second_test", points=2),
        ]

    right = cells("answer = 10 * n", "answer = 10 * n")
    save(tmp_path, {"sets/same.ipynb": book(*right)})
    files = {
        "bare/a.ipynb": book(*[code(each["source"]) for each in right]),
        "swapped/a.ipynb": book(*cells("answer = 20", "answer = 10")),
        "moved/a.ipynb": book(right[4], *right[:4], right[5]),
        "no data/a.ipynb": book(right[1], right[2], right[4], right[5]),
        "second only/a.ipynb": book(*[code(each["source"]) for each in right if each != right[1]]),
    }
    rows = grade_quiz(tmp_path, files, problems=tmp_path / "sets")
    scores = {student: row["score"] for student, row in rows.items()}
    assert scores == {"bare": "3", "swapped": "0", "moved": "3", "no data": "3", "second only": "2"}
