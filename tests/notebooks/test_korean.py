"""The Korean edition is whole, follows its house rules, and shows no English sentence."""

import re
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

from course_lib import check, hint, paths, report, solution
from course_tools.authoring.masters import translated
from course_tools.authoring.translation import catalogues, extraction
from course_tools.course import languages
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.kinds import Quiz, Value
from course_tools.tutor.learner.practice import Question
from course_tools.workspace import learners_copy
from harness.corpus import answers
from tests import korean
from tests.pseudo_language import text_of_html
from tests.report.screens import PAGES

each_folder = pytest.mark.parametrize("folder", extraction.folders(), ids=lambda path: path.name)
NOTEBOOKS = [place.notebook for place in learners_copy.notebooks()]
each_notebook = pytest.mark.parametrize("name", NOTEBOOKS, ids=str)


@pytest.fixture(autouse=True)
def in_korean():
    with languages.speaking("ko"):
        yield


@each_folder
def test_the_catalogue_is_whole_and_in_step(folder):
    catalogue = catalogues.updated(folder)
    assert catalogues.faults(catalogue, folder) == []
    assert catalogues.as_bytes(catalogue) == translated.catalogue_in(folder).read_bytes()


def test_the_compiled_messages_and_the_pages_are_in_step():
    file, content = catalogues.compiled()
    assert file.read_bytes() == content
    for page in paths.NOTEBOOKS.glob("*.md"):
        assert (languages.edition() / page.name).read_text("utf-8") == translated.page(page)


@each_folder
def test_the_house_rules(folder):
    messages = list(translated.read(translated.catalogue_in(folder)))[1:]
    found = {}
    for message in messages:
        english, ours = catalogues.english_of(message), catalogues.translation_of(message)
        file = Path(message.locations[0][0]).name
        found[ours] = list(korean.faults(english, ours, context=message.context, file=file))
    assert found
    assert {ours: faults for ours, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("The threshold is low.", "임계값이 낮습니다.", "threshold is 임곗값"),
        ("It is <<x>>.", "<<x>>는 그 값입니다.", "needs both particles"),
        ("It is low.", "값이 낮아요.", "not 합니다체"),
        ("Run it.", "실행하십시오.", "write -세요"),
        ("Stuck?", "막혔습니까?", "write -ㄹ까요"),
        ("The true label", "정답 레이블", "write 실제값"),
        ("Right, if it is the truth", "정답이면 맞음", "truth is 실제값"),
        ("A false alarm", "오경보", "not 경보"),
        ("Its share", "그 몫", "write 비율"),
        ("Sitting 2", "2회차", "write 차시"),
        ("A **term**.", "**용어(term)**입니다.", "asterisk"),
    ],
)
def test_a_broken_house_rule_is_found(english, translation, fault):
    found = korean.faults(english, translation, context="text", file="lesson.py")
    assert fault in " ".join(found)


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        ("Stuck? Run it. Let us see.", "잘 안 풀리나요? 실행하세요. 확인해 봅시다."),
        ("Which is the right answer?", "어느 것이 정답일까요?"),
        ("A smoke alarm rings.", "화재경보기가 울립니다."),
    ],
)
def test_a_lecturers_voice_breaks_no_rule(english, translation):
    assert list(korean.faults(english, translation, context="text", file="lesson.py")) == []


def cells_of(name):
    return nbformat.read(languages.edition() / name, as_version=4).cells


@each_notebook
def test_no_english_sentence_is_left(name):
    shown = []
    for cell in cells_of(name):
        if cell.cell_type == "code":
            shown += re.findall(r"# (.*)", cell.source)
        elif "sources" not in cell.metadata.get("tags", []):
            shown.append(text_of_html(MarkdownIt().render(re.sub(r"\$[^$]+\$", "", cell.source))))
    assert [line for line in shown if korean.is_english_sentence(line)] == []


@each_notebook
def test_each_particle_is_chosen_and_no_asterisk_shows(name):
    for cell in cells_of(name):
        outputs = [
            str(each.get("text") or each.data.get("text/plain")) for each in cell.get("outputs", [])
        ]
        assert not korean.PAIR.search(" ".join([cell.source, *outputs])), cell.source
        if cell.cell_type == "markdown":
            assert "**" not in text_of_html(MarkdownIt().render(cell.source)), cell.source


def screens():
    """What no notebook holds until a learner acts: the tutor's words, and reports."""
    for entry in registry.entries():
        if isinstance(entry, Quiz):
            yield entry
            continue
        yield from (solution(entry.id), check(entry.id, ...))
        yield from (hint(entry.id) for _ in entry.hints)
        if isinstance(entry, Value):
            yield from (check(entry.id, slip.gives) for slip in entry.slips)
    for answer in answers()[::20]:  # a sample, for speed
        yield check(answer.exercise, answer.function())
    for lesson in skills.homes():
        for skill in skills.skills_of(lesson):
            exercise = skill.family.variant(1)
            question = Question(skill, replace(exercise, picture=None), lesson)
            yield from (question, question.explained())
            yield from (question.next_hint() for _ in exercise.hints)
            tried = getattr(exercise, "options", None) or [slip.gives for slip in exercise.slips]
            yield from map(question.judge, tried)
    for columns, options in PAGES[::3]:
        yield report(*columns, **options)


def test_feedback_practice_and_reports_are_korean_with_each_particle_chosen():
    pages = [screen._repr_html_() for screen in screens()]
    shown = [" ".join(text_of_html(page).split()) for page in pages]
    comments = re.findall(r"# ([^<\n]*)", "\n".join(pages))
    assert [text for text in shown if not re.search("[가-힣]", text)] == []
    assert [text for text in shown + comments if korean.is_english_sentence(text)] == []
    assert [text for text in shown if korean.PAIR.search(text)] == []
