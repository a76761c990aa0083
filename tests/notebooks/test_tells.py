"""No question can be answered without reading it."""

from collections import Counter

import pytest

from course_tools.course import index, languages
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.kinds import Quiz
from tests.notebooks.drawn import SKILLS, variants

CHOICES = [skill for skill in SKILLS if isinstance(variants(skill)[0], skills.Choice)]
each_choice = pytest.mark.parametrize("skill", CHOICES, ids=lambda skill: skill.id)
each_language = pytest.mark.parametrize("language", languages.available())


def share_at_extreme(questions, extreme):
    """Of these (right, options), how often the right one is the longest, or the shortest."""
    wins = 0
    for right, options in questions:
        lengths = [len(str(option)) for option in options]
        if len(str(right)) == extreme(lengths):
            wins += 1 / lengths.count(extreme(lengths))
    return wins / len(questions)


def chance(questions):
    return sum(1 / len(options) for _right, options in questions) / len(questions)


@each_choice
@pytest.mark.parametrize("extreme", [max, min])
def test_the_length_of_an_option_tells_little(skill, extreme):
    questions = [(each.right, list(each.options.values())) for each in variants(skill)]
    assert 0 < share_at_extreme(questions, extreme) <= chance(questions) + 0.3


@each_choice
def test_the_options_alone_do_not_give_the_answer(skill):
    """A guesser remembers how often each wording was right, and ignores the story."""
    drawn = variants(skill)
    right = Counter(each.right.template for each in drawn)
    offered = Counter(option.template for each in drawn for option in each.options.values())
    wins = 0
    for each in drawn:
        rates = [right[x.template] / offered[x.template] for x in each.options.values()]
        if right[each.right.template] / offered[each.right.template] == max(rates):
            wins += 1 / rates.count(max(rates))
    assert wins / len(drawn) <= 1 / len(drawn[0].options) + 0.3


@pytest.mark.parametrize("skill", [x for x in SKILLS if x not in CHOICES], ids=lambda x: x.id)
def test_no_number_is_the_usual_answer(skill):
    answers = Counter(str(each.answer) for each in variants(skill))
    assert max(answers.values()) <= answers.total() / 3


def quizzes(lessons):
    found = (registry.find(name, Quiz) for lesson in lessons for name in lesson.ids("quiz"))
    return [
        (next(x.text for x in quiz.options if x.right), [x.text for x in quiz.options])
        for quiz in found
    ]


@each_language
@pytest.mark.parametrize("extreme", [max, min])
def test_the_length_tells_little_in_the_quizzes(language, extreme):
    with languages.speaking(language):
        questions = quizzes(index.stock())
        assert abs(share_at_extreme(questions, extreme) - chance(questions)) <= 0.15


@pytest.mark.parametrize("lesson", index.stock()[1:], ids=lambda lesson: lesson.name)
def test_a_lessons_quizzes_are_not_all_alike(lesson):
    questions = quizzes([lesson])
    assert share_at_extreme(questions, max) <= 2 / 3
    assert len({options.index(right) for right, options in questions}) > 1
