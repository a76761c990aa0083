"""All that the grader says is translated, and a diagnosis only when its page is written."""

import re

import numpy as np
import pytest

from course_lib import paths
from course_lib.messages import Listing, Message, counted
from course_tools.grading.grade import grade
from course_tools.grading.run import pool
from course_tools.grading.run.steps import StepResult, from_json, to_json
from course_tools.tutor.feedback import Code, Feedback
from harness.invented_class import as_file, code, notebook, save
from tests import pseudo_language
from tests.grading.classroom import book, cell, grade_quiz, quiz, quiz_cells, read_rows, zipped
from tests.pseudo_language import english_in, text_of_html

# Students and files have Korean names, so that every Latin word below is code or a system's name.
DATA = """ipynb zip pdf csv txt html quiz half double total Canvas Gradescope MACOSX checkpoints
    assignsubmission LATE SyntaxError AssertionError EOFError"""


def messy_class():
    cells = quiz_cells()
    return {
        "가/1.ipynb": quiz(),
        "가/2.ipynb": quiz(total="total = 0"),
        "가/3.ipynb": b"",
        "가/.ipynb_checkpoints/1.ipynb": b"",
        "나/1.ipynb": quiz(half="def f(:", double="import os\nos._exit(0)", total="input()"),
        "다/1.ipynb": quiz(half="", double="", total=""),
        "라/1.ipynb": book(*cells[:3], cells[1] | {"source": "half = 0"}, code("print(1)\n1 / 0")),
        "마/1.ipynb": book(code("import os; os._exit(0)"), *cells[:-1], cell("1", "total_test")),
        "바/1.ipynb": quiz(double="def double(x):\n    while True: pass", total="total = 0"),
        "사/1.ipynb": quiz(total="import os\nos.kill(os.getpid(), 9)"),
        "아/1.ipynb": quiz()[:300],
        "아/2.ipynb": b"[]",
        "아/3.zip": b"",
        "자/1.pdf": b"",
        "차/1.ipynb": book(code("1")),
        "차/2.ipynb": (paths.NOTEBOOKS / "01_accuracy.ipynb").read_bytes(),
        "카/.1.ipynb": b"",
        "타/민준.ipynb": quiz(),
        "타/서연.ipynb": quiz(half=""),
        "파.zip": zipped({"../1.ipynb": b"", "__MACOSX/._1.ipynb": b""}),
        "하_LATE_471_901_1.ipynb": quiz(),
        "submission_901/1.ipynb": quiz(),
        "명단.csv": b"",
    }


def test_no_english_is_left_for_a_messy_class(pseudo, tmp_path, capsys):
    rows = grade_quiz(tmp_path, messy_class(), timeout=1.5)
    out, terminal = tmp_path / "out", capsys.readouterr()
    pages = [text_of_html(path.read_text("utf-8")) for path in out.rglob("*.html")]
    assert len(pages) == len(rows) + 1 > 15
    notes = [row["notes"] for row in rows.values()]
    assert sum(map(bool, notes)) > 12
    said = (terminal.out + terminal.err).replace(str(out), "")
    texts = [*pages, *notes, (out / "notebooks.txt").read_text("utf-8")]
    texts.append(re.sub(r"/\w+\.\w+", "", said))
    assert english_in("\n".join(texts), data=DATA) == []


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({}, {}),
        ({"가/.1/1.ipynb": b""}, {"jobs": 0}),
        ({"가/1.ipynb": b""}, {"memory": 1}),
        ({"가/1.ipynb": b""}, {"out": "가"}),
        ({"가/.1.ipynb": b""}, {}),
        ({"가": b""}, {}),
        ({"나/1.txt": b""}, {"problems": "나"}),
        ({"나/1.ipynb": b"{"}, {"problems": "나"}),
        ({"나/1.ipynb": book(cell("", "t", points="two"))}, {"problems": "나"}),
        ({"나/1.ipynb": book(cell("### AUTOTEST", "t", points=1))}, {"problems": "나"}),
        ({"나/1.ipynb": quiz(half="### BEGIN SOLUTION")}, {"problems": "나"}),
    ],
)
def test_nor_in_an_error(pseudo, tmp_path, files, options):
    save(tmp_path, files)
    options = {"out": "다"} | options
    options |= {key: tmp_path / value for key, value in options.items() if isinstance(value, str)}
    with pytest.raises(ValueError) as error:
        grade(tmp_path / "가", **options)
    assert english_in(str(error.value).replace(str(tmp_path), ""), data="ipynb half jobs") == []


def test_one_run_gives_pages_in_two_languages(pseudo_po, tmp_path, monkeypatch):
    wrong = notebook("01_accuracy")
    answer = next(each for each in wrong["cells"] if each["id"] == "p01_error_rate")
    answer["source"] = "def error_rate(y_true, y_pred):\n    return (y_true == y_pred).mean()"
    save(tmp_path, {"in/ann/hw.ipynb": as_file(wrong)})

    def diagnosis():
        grade(tmp_path / "in", tmp_path / "out", jobs=1)
        assert read_rows(tmp_path / "out")[0]["score"] == "10"
        page = (tmp_path / "out/feedback/ann/01_accuracy.html").read_text("utf-8")
        return text_of_html(re.findall(r'(?s)<p class="diagnosis">.*?</p>', page)[0])

    assert "computes accuracy" in diagnosis()
    monkeypatch.delattr(pool.Pool, "run")
    with pseudo_language.spoken(pseudo_po):
        assert english_in(diagnosis()) == []


def test_a_diagnosis_reads_the_same_after_its_journey():
    values = {"a": np.float64(0.25), "b": np.int64(2000), "c": (1, "x"), "d": {"Code": None}}
    values |= {"e": Listing([counted("{count} row", "{count} rows", count=2), "y"], "or")}
    headline = Message("{a:.0%} {b:,} {c} {d!r} {e} {f}", values | {"f": np.arange(2)})
    sent = StepResult("NotPassed", feedback=Feedback(False, "id", headline, (Code("x = {1}"),)))
    received = from_json(to_json(sent)).feedback
    assert (received.mistake, str(received)) == ("id", str(sent.feedback))
    assert received.headline.template == headline.template
