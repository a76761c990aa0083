"""The lecture that stands alone, and the pages that name slides and terms."""

import re
from collections import Counter

import pytest

from course_lib import paths
from course_tools.authoring import masters
from course_tools.authoring.build import execution
from course_tools.authoring.slides.outline import slides_of

LECTURE = paths.SOURCE / "one_lecture" / "lesson.py"
LESSONS = {masters.name_of(master)[:2]: master for master in masters.lessons()}
TEACHING = (paths.NOTEBOOKS.parent / "docs" / "teaching.md").read_text("utf-8")


def first_table(heading):
    table = re.search(r"(?m)(^\|.*\n)+", TEACHING.split(f"### {heading}\n")[1])[0]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


@pytest.fixture(scope="module")
def slides():
    return slides_of(execution.run_lesson(LECTURE))


def test_every_slide_of_the_lecture_has_notes(slides):
    assert [s.headline for s in slides if not s.quiz and len("".join(s.notes)) < 50] == []
    assert {"quiz", "content vote"} <= {slide.kind for slide in slides}


def test_the_lecture_names_no_lesson(slides):
    assert not re.search(r"(?i)lesson \d", LECTURE.read_text("utf-8") + str(slides))


def test_the_lecture_and_its_plan_give_the_same_minutes(slides):
    rows = first_table("One lecture")
    notes = {slide.headline: "".join(slide.notes) for slide in slides}
    for part, headline, minutes, *_ in rows:
        assert re.search(rf"{part}\D*: {minutes} minutes", notes[headline.strip("“”")])
    assert [sum(int(row[column]) for row in rows) for column in (2, 3)] == [75, 50]


def test_the_six_lectures_add_up_and_name_slides_that_exist():
    totals = Counter()
    for lecture, deck, minutes, *slides in first_table("Six lectures of 75 minutes"):
        totals[lecture] += int(minutes)
        headlines = re.findall(r"(?m)^# (.+)$", LESSONS[deck].read_text("utf-8"))
        assert set() < set(re.findall("“(.+?)”", " ".join(slides))) <= set(headlines)
    assert list(totals.values()) == [75] * 6


@pytest.mark.parametrize("number", list(LESSONS)[1:])
def test_each_table_of_a_lesson_plan_fills_a_lecture(number):
    plan = TEACHING.split(f"### {number} ")[1].split("### ")[0]
    tables = plan.split("| Minutes |")[1:]
    assert {sum(map(int, re.findall(r"(?m)^\| (\d+) \|", table))) for table in tables} == {45}


@pytest.mark.parametrize("number", LESSONS)
def test_the_glossary_has_a_lessons_korean_terms(number):
    glossary = (paths.NOTEBOOKS / "glossary.md").read_text("utf-8")
    rows = " ".join(row for row in glossary.splitlines() if f"[{number}]" in row)
    brackets = re.findall(r"\*\*\s\(([^()]+)\)", LESSONS[number].read_text("utf-8"))
    terms = re.findall("[가-힣]+(?: [가-힣]+)*", ", ".join(brackets))
    assert terms and [term for term in terms if term not in rows] == []
