"""The book, made from the committed notebooks so that no lesson has to run."""

import json
import re
from html import unescape

import nbformat
import pytest
from bs4 import BeautifulSoup

from course_lib import paths
from course_lib.messages import say
from course_tools.authoring.site import book, front, lab_talk, pages, search
from course_tools.course import index, languages
from course_tools.course.cells import has_tag
from course_tools.render import outputs
from course_tools.render.formulas import display
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from tests.pseudo_language import english_in, text_of_html

LESSONS = {lesson.name: lesson for lesson in index.lessons()}
NAMES = list(LESSONS)


def notebook(name):
    return nbformat.read(languages.edition() / f"{name}.ipynb", as_version=4)


def written(folder, texts):
    texts["index"] = front.front_page(list(texts), {}, "en")
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(pages.linked(text, list(texts), "en"), "utf-8")
    book.write_book(folder, folder / "en", "en", ["en"])
    return {name: (folder / "en" / f"{name}.html").read_text("utf-8") for name in texts}


@pytest.fixture(scope="module", params=languages.available())
def html(request, tmp_path_factory):
    # Drawing and packing pictures is most of the time. The browser's tests do both.
    with languages.speaking(request.param), pytest.MonkeyPatch.context() as patch:
        patch.setattr(outputs, "trimmed", lambda png: png)
        texts = {name: pages.lesson_page(LESSONS[name], notebook(name), "en") for name in NAMES}
        texts["progress"] = front.progress_page()
        pages_made = written(tmp_path_factory.mktemp("book"), texts)
    return request.param, pages_made


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_page_has_all_of_its_lesson(html, name):
    language, html = html
    with languages.speaking(language):
        page, cells = BeautifulSoup(html[name], "html.parser").article, notebook(name).cells
        answers = [say("The answer is {letter}.", letter=letter) for letter in "ABCDEFG"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    alts = [
        each.metadata["image/png"].alt for each in outputs if "image/png" in each.get("data", {})
    ]
    assert [picture["alt"] for picture in page("img")] == alts
    assert len(page.select(".question")) == sum("answer" in cell.metadata for cell in cells) + bool(
        skills.skills_of(paths.SOURCE / name)
    )
    guesses = page.select(".guess:has(input) + details.reveal")
    assert len(guesses) == sum(has_tag(cell, "guess") for cell in cells)
    assert all(any(a in guess.text for a in answers) and not guess("h2") for guess in guesses)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(page.select(".formula")) == prose.count("$$") // 2
    assert not any("\\" in formula.text for formula in page("math"))
    for code in page(["code", "pre", "script"]):
        code.decompose()
    assert not re.search(r"\*\*|\]\(|\$\$", page.text)


@pytest.mark.browser
def test_nothing_of_a_problem_set_is_in_the_book(html):
    problems = [e for e in registry.entries() if registry.is_problem(e.id)]
    practised = {skill.id for each in skills.homes() for skill in skills.skills_of(each)}
    assert problems and not practised & {problem.id for problem in problems}
    whole = "".join(html[1].values())
    assert [problem.id for problem in problems if problem.id in whole] == []


@pytest.mark.browser
def test_no_lesson_shows_code_that_solves_its_problem_set(html):
    def plain(text):
        return re.sub(r"\\n|\\u003c|\W", "", unescape(re.sub(r"</?span[^>]*>", "", text)))

    shown = set()
    for master in paths.SOURCE.glob("*/problems.py"):
        page = plain(html[1][master.parent.name])
        for code in re.findall(r"BEGIN SOLUTION\n(.*?)### END", master.read_text("utf-8"), re.S):
            lines = [plain(line.partition("#")[0]) for line in code.splitlines()]
            if len("".join(lines)) > 60 and all(line in page for line in lines):
                shown.add(master.parent.name)
    assert shown == set()


@pytest.mark.slow
def test_no_page_says_to_run_a_cell(html):
    for name in NAMES:
        page = BeautifulSoup(html[1][name], "html.parser").article
        for unseen in page.select(".for-lab, script, h2"):
            unseen.decompose()
        told = r"(?i)\brun\b[^.]{0,30}\bcells?\b|Shift.{0,20}Enter|셀을[^.]{0,12}실행"
        assert re.findall(told, page.text) == [], name


@pytest.mark.parametrize(
    ("prose", "stretches"),
    [
        ("Run the next cell, then click one.", [(False, "Click one.")]),
        ("**Try:** run the next cell, drag it.", [(False, "**Try:** drag it.")]),
        ("다음 셀을 실행한 뒤, 클릭하세요.", [(False, "클릭하세요.")]),
        ("셀을 실행해 봅시다.", [(True, "셀을 실행해 봅시다.")]),
        ("셀을 실행하세요.", [(True, "셀을 실행하세요.")]),
        (
            "A job will run. Each cell is a count.",
            [(False, "A job will run. Each cell is a count.")],
        ),
        (
            "# A\n\nRun their cells.\n\nB",
            [(False, "# A"), (True, "Run their cells."), (False, "B")],
        ),
    ],
)
def test_what_is_only_for_the_lab_is_set_apart(prose, stretches):
    assert list(lab_talk.sorted_out(prose)) == stretches


def test_search_quotes_no_answer_and_writes_a_formula_on_one_line():
    formulas = [r"F_1 = \frac{2PR}{P + R}", r"\frac{k^2}{2n}", r"\sqrt{\frac{a + b}{c}}"]
    body = (
        "<section><h1>T</h1>"
        + "".join(map(display, formulas))
        + '<div class="quiz"><p>Which?</p><details><p>Right. Secret</p></details></div>'
        + '<details class="reveal"><p>The answer is B.</p></details></section>'
    )
    (section,) = json.loads(search.index({"page": body}).partition("=")[2].partition(";\n")[0])
    assert section["sentences"] == ["F1 = (2PR)/(P + R)", "k²/(2n)", "√((a + b)/c)", "Which?"]
    assert section["folded"] == "The answer is B."


def test_a_librarys_warning_stays_out_of_the_book():
    streams = {"stderr": "deprecated", "stdout": "the result"}
    shown = [nbformat.v4.new_output("stream", name=n, text=t) for n, t in streams.items()]
    cells = [nbformat.v4.new_markdown_cell("# 1"), nbformat.v4.new_code_cell("f()", outputs=shown)]
    page = pages.lesson_page(LESSONS[NAMES[1]], nbformat.v4.new_notebook(cells=cells), "en")
    assert "the result" in page and "deprecated" not in page


def test_the_first_lesson_says_that_its_keys_and_menus_are_the_labs():
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# 1")])
    told = [
        "do nothing on this page" in pages.lesson_page(LESSONS[name], lesson, "en")
        for name in NAMES
    ]
    assert told[0] and not any(told[1:])


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        (r"a = b \le c", ["a", "=b", "≤c"]),
        (r"P(y = 1) = \sum_{i=1} x", ["P(y=1)", "=∑i=1x"]),
        (r"\left( a = b \right)", ["(a=b)"]),
        (r"\begin{cases} a = 1 \end{cases}", ["{a=1"]),
    ],
)
def test_a_formula_may_break_only_outside_its_brackets(tex, pieces):
    assert [each.text for each in BeautifulSoup(display(tex), "html.parser")("math")] == pieces


def test_the_books_own_words_are_translated(tmp_path, pseudo):
    cells = [nbformat.v4.new_markdown_cell("# 1\n\n## 2")]
    page = pages.lesson_page(LESSONS[NAMES[0]], nbformat.v4.new_notebook(cells=cells), "en")
    written(tmp_path, {"1": page, "progress": front.progress_page()})
    for name in ("index", "1", "progress", "search"):
        soup = BeautifulSoup((tmp_path / "en" / f"{name}.html").read_bytes(), "html.parser")
        for unseen in soup(["symbol", "link"]):
            unseen.decompose()
        assert english_in(text_of_html(str(soup)), data="English") == []
