"""Every kind of practice question holds up with many numbers."""

import re

import numpy as np
import pytest

from course_lib import practice
from course_tools.course import index
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner.practice import Question
from course_tools.tutor.skills import Choice
from tests.notebooks.drawn import SKILLS, VARIANTS, variants
from tests.notebooks.test_variants import numbers_among, numbers_shown, texts
from tests.pseudo_language import english_in, text_of_figure

PICTURES = 2
each_skill = pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.id)


def as_typed(value, decimals):
    if isinstance(value, str):
        return value.lower()
    if isinstance(value, tuple | list):
        return ", ".join(as_typed(part, decimals) for part in value)
    return f"{value:.{decimals or 10}f}"


def all_texts(exercise):
    return texts(exercise) + [str(option) for option in getattr(exercise, "options", {}).values()]


@pytest.mark.parametrize("lesson", index.lessons()[1:16], ids=lambda lesson: lesson.name)
def test_each_lesson_has_every_kind_of_question(lesson):
    own = skills.skills_of(lesson.folder)
    assert {skill.kind for skill in own} == {"compute", "read a picture", "choose", "find the flaw"}
    ids = {entry.id for entry in registry.entries([lesson.folder])}
    for skill in own:
        assert skill.covers and set(skill.covers) <= ids, skill.id
        assert not index.place_of(skill.covers[0]).in_problems, skill.id
        assert (skill.kind == "read a picture") <= bool(skill.family.variant(1).picture), skill.id
    assert {practice(lesson.name[:2], seed=seed).id for seed in range(80)} == {s.id for s in own}


@each_skill
def test_the_typed_answer_passes_and_each_typed_slip_gives_its_own_message(skill):
    for exercise in variants(skill):
        question, decimals = Question(skill, exercise, None), getattr(exercise, "decimals", None)
        assert question.check(as_typed(question.answer, decimals)).passed, exercise.givens
        assert question.check(question.answer).passed
        assert len(exercise.slips) >= 2 and len(set(map(str, exercise.hints))) >= 2
        letters = {id(text): key for key, text in getattr(exercise, "options", {}).items()}
        for slip in exercise.slips:
            given = letters[id(slip.gives)] if isinstance(exercise, Choice) else slip.gives
            feedback = question.check(as_typed(given, None))
            assert (feedback.passed, feedback.mistake) == (False, slip.id), exercise.givens


@each_skill
def test_the_question_shows_its_numbers_and_the_solution_its_answer(skill):
    for exercise in variants(skill)[: PICTURES if variants(skill)[0].picture else VARIANTS]:
        question = Question(skill, exercise, None)
        shown = numbers_shown(str(question))
        missing = [x for x in numbers_among(exercise.givens) if not np.isclose(x, shown).any()]
        assert missing == [], str(question)
    for exercise in variants(skill):
        worked = numbers_shown(str(exercise.explanation))
        margin = 0.51 * 10.0 ** -min(getattr(exercise, "decimals", None) or 3, 3)
        for part in numbers_among(exercise.answer):
            assert np.isclose(part, worked, atol=margin).any(), str(exercise.explanation)


@each_skill
def test_the_questions_are_fresh_and_cleanly_written(skill):
    drawn = variants(skill)
    assert len({repr(exercise.givens) for exercise in drawn}) >= VARIANTS // 2
    assert len({str(getattr(exercise, "right", exercise.answer)) for exercise in drawn}) >= 3
    for exercise in drawn:
        assert exercise.explanation
        for text in all_texts(exercise):
            assert not re.search(r"\.\d{7}|\de-\d|np\.|Message\(|\$|in quotes|metrics\.", text), (
                text
            )


@each_skill
def test_no_question_has_english_of_its_own(skill, pseudo):
    for number in range(1, 13):
        exercise = skill.family.variant(number)  # again, as some words are fixed when it is drawn
        assert [word for text in all_texts(exercise) for word in english_in(text)] == []
    if exercise.picture:
        picture = exercise.picture()
        assert english_in(picture.alt + text_of_figure(picture.figure)) == []
