"""Every exercise whose answer is a value holds up with other numbers."""

import re
from functools import cache
from numbers import Real

import numpy as np
import pytest

from course_lib import metrics
from course_tools.course import markers
from course_tools.tutor.exercises import registry
from course_tools.tutor.kinds import Value
from tests.pseudo_language import english_in, text_of_html

VARIANTS = 60
each_family = pytest.mark.parametrize("family", registry.families(), ids=lambda each: each.id)


@cache
def variants(family):
    return [family.variant(number) for number in range(VARIANTS)]


def answer_of(exercise, form):
    cell, names = markers.marked(exercise.code), {"np": np, "metrics": metrics}
    exec(form(cell), names)
    return eval(markers.handed_over(cell), names)


def question(exercise):
    return f"{exercise.setting or ''}\n{exercise.prompt}"


def texts(exercise):
    slips = getattr(exercise, "slips", ())
    said = [question(exercise), *exercise.hints, exercise.explanation]
    said += [text for slip in slips for text in (slip.headline, slip.detail)]
    return [str(text) for text in said if text]


def numbers_among(given):
    if isinstance(given, dict):
        given = list(given.values())
    if isinstance(given, list | tuple):
        return [number for each in given for number in numbers_among(each)]
    return [given] if isinstance(given, Real) and not isinstance(given, bool) else []


def numbers_shown(text):
    found = re.findall(r"([-−]?)(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)(%?)", text)
    shown = [(-1 if minus else 1) * float(n.replace(",", "")) for minus, n, _ in found]
    return shown + [x / 100 for x, (*_, percent) in zip(shown, found, strict=True) if percent]


def test_every_value_exercise_has_variants():
    values = {entry.id for entry in registry.entries() if isinstance(entry, Value)}
    assert len(values) > 40
    assert values - {family.id for family in registry.families()} == set()


@each_family
def test_the_solution_passes_and_each_slip_gives_its_own_message(family):
    for exercise in variants(family):
        feedback = exercise.judge(answer_of(exercise, markers.solved), None)
        assert feedback.passed, (exercise.givens, feedback)
        for slip in getattr(exercise, "slips", ()):
            feedback = exercise.judge(slip.gives, None)
            found = (feedback.passed, feedback.mistake, feedback.headline)
            assert found == (False, slip.id, slip.headline), exercise.givens


@each_family
def test_the_prompt_holds_the_numbers_that_the_answer_uses(family):
    for exercise in variants(family):
        shown = numbers_shown(question(exercise))
        missing = [x for x in numbers_among(exercise.givens) if not np.isclose(x, shown).any()]
        assert missing == [], question(exercise)


@each_family
def test_variants_differ_and_one_number_gives_one_variant(family):
    drawn = variants(family)
    by_question = {question(exercise): exercise.code for exercise in drawn}
    assert all(by_question[question(exercise)] == exercise.code for exercise in drawn)
    has_numbers = bool(numbers_among(family.first.givens))
    assert len(by_question) >= (VARIANTS // 3 if has_numbers else 3)
    assert len(set(by_question.values())) >= 3
    assert texts(family.variant(7)) == texts(drawn[7])


@each_family
def test_no_text_shows_a_raw_float_or_an_open_field(family):
    for exercise in variants(family):
        for text in [*texts(exercise), exercise.code]:
            assert not re.search(r"\.\d{7}|\de-\d|np\.(float|int)\d|Message\(|\bnan\b", text), text


@each_family
def test_no_variant_has_english_of_its_own(family, pseudo):
    for exercise in map(family.variant, range(12)):
        assert [word for text in texts(exercise) for word in english_in(text)] == []
        feedback = exercise.judge(answer_of(exercise, markers.solved), None)
        assert english_in(text_of_html(feedback._repr_html_())) == []
