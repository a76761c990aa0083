import re

import pytest

from course_tools.course import index, languages
from course_tools.grading.pages.lesson_pages import anchor_of, parts_of, place_that_teaches
from course_tools.render import outputs


@pytest.fixture(autouse=True)
def untrimmed_pictures(monkeypatch):
    """Trimming them is most of the time."""
    monkeypatch.setattr(outputs, "trimmed", lambda png: png)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("lesson", index.lessons()[1:], ids=lambda lesson: lesson.name)
def test_each_marked_problem_links_to_a_section_on_its_lessons_page(lesson, language):
    with languages.speaking(language):
        marked = [name for name in lesson.ids("problem") if lesson.items[name].stands_in]
        parts = parts_of(index.Place(lesson).notebook)
        anchors = [content for kind, content in parts if kind == "anchor"]
        assert marked
        for name in marked:
            assert anchors.count(anchor_of(place_that_teaches(name, "").heading)) == 1, name


def test_a_named_section_is_found_in_either_language():
    assert place_that_teaches("p05_by_hand", "").heading == "Average precision"
    with languages.speaking("ko"):
        assert "평균 정밀도" in place_that_teaches("p05_by_hand", "").heading


@pytest.mark.parametrize("lesson", index.lessons()[1:], ids=lambda lesson: lesson.name)
def test_formulas_are_typeset(lesson):
    parts = parts_of(index.Place(lesson).notebook)
    page = "".join(content for kind, content in parts if kind == "words")
    assert not re.findall(r"\$|\\[a-z]+", re.sub("(?s)<code.+?</code>", "", page))
