"""Korean in web pages and in plain text."""

import re
from base64 import b64decode
from io import BytesIO

from fontTools.ttLib import TTFont

from course_lib import report, widgets
from course_lib.metrics.matrix import text_width
from course_tools.authoring.slides.outline import Slide
from course_tools.authoring.slides.page import as_page
from course_tools.course import languages
from course_tools.render.outputs import Block
from course_tools.report.page import plain
from course_tools.report.sections.tables import Section
from course_tools.tutor.feedback import BLUE, box


def letters_embedded_in(page):
    files = re.findall(r"data:font/woff;base64,([^)]+)", page)
    return [set(map(chr, TTFont(BytesIO(b64decode(file))).getBestCmap())) for file in files]


def test_a_deck_embeds_both_weights_of_only_the_letters_that_it_uses():
    interactive = Block("interactive", widget={"setup": {"label": "값"}})
    page = as_page([Slide("content", "제목", [interactive], notes=["쪽지"])])
    assert letters_embedded_in(page) == [set("제목값쪽지0")] * 2


def test_a_deck_without_hangul_embeds_no_font():
    assert letters_embedded_in(as_page([Slide("title", "Recall")])) == []


def test_only_korean_asks_for_whole_words():
    for name, is_korean in (("스팸", True), ("spam", False)):
        page = report([name, "ham"], [name, name], positive=name)
        assert ("keep-all" in page._repr_html_()) == ("keep-all" in box(BLUE, name)) == is_korean


def test_a_report_as_text_gives_hangul_two_columns():
    section = Section("", ["가나다 " * 30], [["지표", "1"], ["재현율 F1", "2"], ["MSE", "3"]])
    lines = plain.section(section).splitlines()
    assert " ".join(lines[:-3]).split() == ["가나다"] * 30
    assert max(map(text_width, lines)) <= 88
    assert len({*map(text_width, lines[-3:])}) == 1


def test_a_deck_embeds_the_letters_that_only_an_interactives_script_has():
    with languages.speaking("ko"):
        script = widgets.screening(prevalence=0.02, sensitivity=0.8, specificity=0.9)._esm
    page = as_page([Slide("content", "1", [Block("interactive", widget={"_esm": script})])])
    assert [letters >= set("유병률") for letters in letters_embedded_in(page)] == [True, True]
