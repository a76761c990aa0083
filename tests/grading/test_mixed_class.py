"""Korean and English submissions are one class, and each gets feedback in its own language."""

import json
import re

import pytest

from course_lib import paths
from course_tools import cli
from course_tools.authoring import masters
from course_tools.course import languages
from course_tools.course.hangul import LETTER
from course_tools.grading.grade import grade
from harness.invented_class import as_file, filled_in, marked, save
from tests import korean
from tests.grading.classroom import Page, read_rows
from tests.pseudo_language import text_of_html

SETS = [masters.name_of(master) for master in masters.problem_sets()]
ACCURACY = "def error_rate(y_true, y_pred):\n    return (y_true == y_pred).mean()"


def handed_in(name, language, *, solved, **answers):
    with languages.speaking(language):
        book = masters.for_learners(
            masters.read(paths.SOURCE / name / "problems.py"), solved=solved
        )
    for cell in book.cells:
        cell.source = answers.get(cell.id, cell.source)
    return json.loads(json.dumps(book))


def graded(root, books):
    save(root / "in", {f"{student}/work.ipynb": as_file(book) for student, book in books.items()})
    grade(root / "in", root / "out", jobs=1)
    return {row.pop("student"): row for row in read_rows(root / "out")}


def words_on(page):
    return text_of_html(re.sub(r"(?s)<pre.*?</pre>", "", page.read_text("utf-8")))


@pytest.mark.slow
def test_every_set_gives_the_same_row_in_both_languages(tmp_path):
    books = {
        f"{language}-{name}-{solved}": handed_in(name, language, solved=solved)
        for name in SETS
        for language in ("en", "ko")
        for solved in (True, False)
    }
    rows = graded(tmp_path, books)
    for name in SETS:
        assert rows[f"ko-{name}-True"] == rows[f"en-{name}-True"]
        assert rows[f"ko-{name}-False"] == rows[f"en-{name}-False"]
        assert rows[f"ko-{name}-True"]["score"] == rows[f"ko-{name}-True"]["max_score"]
        assert "No answer is filled in" in rows[f"ko-{name}-False"]["notes"]


@pytest.mark.parametrize("graders_language", ["en", "ko"])
def test_one_summary_and_each_students_language(tmp_path, graders_language):
    books = {
        student: handed_in("01_accuracy", language, solved=True, p01_error_rate=ACCURACY)
        for student, language in {"ann": "en", "minjun": "ko", "no-ids": "ko", "bare": "ko"}.items()
    }
    books["no-ids"]["metadata"] = {}
    books["no-ids"]["cells"] = [
        {"cell_type": cell["cell_type"], "source": cell["source"]}
        for cell in books["no-ids"]["cells"]
        if "set_language" not in cell["source"]
    ]
    books["bare"]["cells"] = [c for c in books["bare"]["cells"] if c["cell_type"] == "code"]
    with languages.speaking(graders_language):
        rows = graded(tmp_path, books)
    assert {(row["score"], row["notes"]) for row in rows.values()} == {("10", "")}
    pages = {student: tmp_path / "out/feedback" / student / "01_accuracy.html" for student in rows}
    english = words_on(pages.pop("ann"))
    assert "computes accuracy" in english and not LETTER.search(english)
    for page in pages.values():
        assert "정확도" in words_on(page)
        assert list(filter(korean.is_english_sentence, words_on(page).splitlines())) == []
    summary = tmp_path / "out/summary.html"
    assert bool(LETTER.search(words_on(summary))) == (graders_language == "ko")
    assert re.search(rf"×{len(books)}\b", words_on(summary))  # one answer, counted together
    [lesson] = [link for link in Page(summary).links if link.startswith("lessons/")]
    copy = words_on(tmp_path / "out" / lesson.partition("#")[0])
    assert ("합니다" in copy) == (graders_language == "ko")


def test_a_korean_handout_has_the_numbers_of_its_english_twin(tmp_path):
    command, books = ["assign", "04", "--out", str(tmp_path), "--lang"], {}
    for language, folder in (("en", tmp_path), ("ko", tmp_path / "ko")):
        assert [cli.main([*command, language]) for _time in range(2)] == [0, 1]
        handout = folder / "handout_04_recall_covid.ipynb"
        books[language] = json.loads(filled_in(handout, "ab123", seed=1))
    rows = graded(tmp_path, books)
    assert rows["ko"].pop("notes") == "The id ab123 is also typed in the work of en."
    assert rows["en"].pop("notes") == "The id ab123 is also typed in the work of ko."
    assert rows["ko"] == rows["en"] and float(rows["ko"]["score"]) > 6


def test_a_korean_defence_is_read_without_the_courses_own_text(tmp_path):
    book = handed_in("16_your_project", "ko", solved=True)
    first, *others = [c for c in marked(book["cells"], "solution") if c["cell_type"] == "markdown"]
    blank = handed_in("16_your_project", "ko", solved=False)
    for cell in others:
        cell["source"] = next(c for c in blank["cells"] if c["id"] == cell["id"])["source"]
    first["source"] = "비용이 기준입니다."
    graded(tmp_path, {"minjun": book})
    page = (tmp_path / "out/feedback/minjun" / f"{'16_your_project'}.html").read_text("utf-8")
    answers = re.findall(r'(?s)written-answer">(.*?)</div>', page)
    assert answers == [f"<p>{first['source']}</p>\n"]


def test_a_korean_lesson_is_known_as_a_lesson(tmp_path):
    lesson = json.loads((languages.edition("ko") / "01_accuracy.ipynb").read_bytes())
    assert "is the lesson 01_accuracy" in graded(tmp_path, {"minjun": lesson})["minjun"]["notes"]
