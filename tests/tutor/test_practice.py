"""The answer box, and the review of simulated learners under a fake clock."""

import math
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import check, hint, practice, progress, quiz
from course_tools.tutor.learner import events, review
from course_tools.tutor.learner.boxes import AnswerBox, QuizBox
from course_tools.tutor.learner.review import DAY
from tests.pseudo_language import english_in, text_of_html


@given(st.text("0123456789.,/%*+-()e x²\x00'", max_size=12) | st.text(max_size=12))
def test_no_text_makes_the_box_fail(text):
    assert practice("03", seed=0).check(text).passed in (True, False)


def test_one_seed_gives_one_question_whatever_the_progress(progress_file):
    first = str(practice("03", seed=5))
    check("precision_by_hand", 36 / 50)
    assert str(practice(3, seed=5)) == first == str(practice("03_precision_spam", seed=5))
    assert len({str(practice("03")) for _ in range(5)}) > 1


def test_a_lesson_without_practice_is_refused():
    with pytest.raises(ValueError, match="'42' has no practice. Give one of '0"):
        practice("42")


def test_a_mistake_comes_back_with_numbers_that_would_show_it(progress_file, restart):
    check("share", 0.75)
    check("precision", lambda t, p: sum(t & p) / sum(t))
    check("precision", lambda t, p: sum(t & p) / sum(p))
    restart()
    for seed in range(10):
        question = practice(seed=seed)
        slip = next(slip for slip in question._exercise.slips if slip.id == "recall")
        assert question.id == review.skill_behind("precision", "recall").id
        assert abs(slip.gives - question.answer) > 0.01


def due_now(progress_file):
    known = review.standings(events.read(progress_file).events)
    return {skill.id for skill, standing in known.items() if standing.is_due(events.now())}


def test_a_known_skill_waits_longer_each_time(progress_file, clock):
    check("precision_by_hand", 0.9)
    days_asked = []
    for day in range(1, 125):
        clock.time += DAY
        check("precision_by_hand", 0.9)  # "Run All" is no review
        if due_now(progress_file):
            days_asked.append(day)
            question = practice()
            assert question.check(question.answer).passed
    assert days_asked == [1, 4, 13, 40, 121]


@pytest.mark.parametrize("help_", ["hint", "solution", "a second try"])
def test_a_right_answer_with_help_leaves_the_skill_due(progress_file, help_):
    hint("precision_by_hand")
    check("precision_by_hand", 0.9)
    question = practice()
    question.check(123) if help_ == "a second try" else getattr(question, help_)()
    question.check(question.answer)
    assert due_now(progress_file) == {question.id}
    question = practice()
    question.check("0,5")  # only its form is wrong
    question.check(question.answer)
    assert due_now(progress_file) == set()


@pytest.mark.parametrize("was_right", [False, True])
def test_one_answer_under_a_clock_that_was_a_year_ahead_is_asked_once_more(
    progress_file, clock, was_right
):
    clock.time += 365 * DAY
    check("precision_by_hand", 0.9 if was_right else 36 / 50)
    clock.time -= 365 * DAY
    assert due_now(progress_file) == {"precision_by_hand"}
    question = practice()
    question.check(question.answer)
    assert due_now(progress_file) == set()
    clock.time += DAY
    assert due_now(progress_file) == {"precision_by_hand"}


def test_reading_the_solution_after_a_pass_makes_nothing_due(progress_file):
    question = practice("03", seed=0)
    question.check(question.answer)
    question.solution()
    assert due_now(progress_file) == set()


def test_a_learner_who_is_weak_at_one_skill_meets_it_most(progress_file, clock):
    rng, asked = Random(0), Counter()
    for seed in range(20):
        question = practice("03", seed=seed)
        question.check(question.answer)
    for day in range(30):
        clock.time += DAY
        for turn in range(5):
            if not due_now(progress_file):
                break
            question = practice(seed=day * 5 + turn)
            asked[question.id] += 1
            slips = question.id == "precision_by_hand" and rng.random() < 0.6
            question.check(question._exercise.slips[0].gives if slips else question.answer)
    weak = asked.pop("precision_by_hand")
    assert len(asked) == 3 and weak > 3 * max(asked.values())
    assert set(asked) <= progress().passed


def test_the_box_goes_on_to_another_skill_and_then_back(progress_file, pseudo):
    check("precision_by_hand", 36 / 50)
    box, asked = AnswerBox(practice()), []
    for number in (1, 2, 3):
        asked.append(box._question.id)
        for action, text in [("check", ""), ("check", "<img src=x>"), ("check", "123")][
            : 3 if number == 1 else 2
        ]:
            box.act(action, number, text)
            assert "<img" not in box.view["said"] and not box.view["is_over"]
            assert (
                english_in(text_of_html(box.view["said"] + box.view["how"] + box.view["question"]))
                == []
            )
        box.act("check", number, str(box._question.answer))
        assert box.view["is_over"]
        box.act("next", number, "")
        box.act("next", number, "")  # pressed twice
    assert asked[0] == asked[2] == "precision_by_hand" != asked[1]


@pytest.mark.parametrize(
    ("opened", "outcomes"),
    [([False, True], [False, True]), ([True, False], [True]), ([False, False], [False])],
)
def test_a_quiz_counts_each_option_up_to_the_right_one(progress_file, opened, outcomes):
    asked = quiz("q03_meaning")
    box = QuizBox("", asked._note)
    for is_right in opened:
        box.choose([option.right for option in asked.options].index(is_right))
    assert [event.passed for event in events.read(progress_file).events] == outcomes
    assert (asked.id in progress().passed) == (True in opened)
    assert bool(due_now(progress_file)) == (not opened[0])


def test_a_log_loss_from_the_rounded_table_is_right():
    questions = [practice("10", seed=seed) for seed in range(60)]
    with_table = [question for question in questions if "−ln q" in str(question)]
    assert with_table
    for question in with_table:
        givens = question._exercise.givens
        pairs = zip(givens["truth"], givens["stated"], strict=True)
        penalties = [f"{-math.log(p if y else 1 - p):.3f}" for y, p in pairs]
        assert question.check(f"({' + '.join(penalties)}) / 3").passed
