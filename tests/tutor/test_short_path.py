"""`progress()` leads along the short path, and the placement skips what is known."""

import pytest

from course_lib import progress
from course_tools.course import index
from course_tools.tutor.learner import events
from course_tools.tutor.learner.boxes import AnswerBox
from course_tools.tutor.learner.next_step import first_sitting

pytestmark = pytest.mark.usefixtures("progress_file")
PATH = index.short_path()


def pass_all(names):
    for name in names:
        events.record(events.Event(events.now(), name, passed=True))


def next_step():
    return str(progress()).splitlines()[0]


def test_a_newcomer_is_offered_the_short_path_first():
    step, short, today, whole = str(progress()).splitlines()[:4]
    assert "→ 01" in step and "4 hours" in short and "→ 00" in today and "whole course" in whole


def test_it_leads_from_one_first_sitting_to_the_next_and_then_into_the_rest():
    for lesson in PATH:
        assert "short path" in next_step() and f"→ {lesson.number}" in next_step()
        pass_all(first_sitting(lesson))
    assert "You have finished the short path" in str(progress())
    assert "Go on with the lesson. → 08" in next_step()


def test_who_goes_beyond_a_first_sitting_is_led_through_the_whole_lesson():
    lesson = PATH[2]
    pass_all(name for name in lesson.needed() if lesson.items[name].stands_in == "lesson")
    assert "Go on with the problem set. → 03" in next_step()


def test_only_a_right_first_answer_without_help_skips_a_lesson():
    question = progress().placement()
    question.judge("not a number"), question.judge(question.answer)  # 01: the first was no attempt
    question = question.following()
    question.judge(-77 if not question._parts else [77] * len(question._parts))  # 02
    assert question.judge(question.answer).passed
    question = question.following()
    question.next_hint(), question.judge(question.answer)  # 03
    question = question.following()
    question.worked(), question.judge(question.answer)  # 04
    question = question.following().following()  # 05 is left out
    for _lesson in PATH[5:]:
        question.judge(question.answer)
        question = question.following()
    assert [str(line)[:2] for line in question.paragraphs[1:]] == ["02", "03", "04", "05"]
    assert "Left: 02, 03, 04, 05," in str(progress()) and "→ 02" in next_step()
    assert "lesson 02" in progress().placement().how_to_answer


def test_the_box_ends_on_the_lessons_that_are_left():
    box = AnswerBox(progress().placement())
    for number in range(1, len(PATH) + 1):
        box.act("next", number, "")
    assert all(lesson.number in box.view["ending"] for lesson in PATH)
