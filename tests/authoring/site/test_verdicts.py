"""What the page would say is what the tutor says."""

import pytest

from course_tools.authoring.site import verdicts
from course_tools.tutor.exercises import registry
from course_tools.tutor.running.values import show
from tests.authoring.site.answers import asked_in, tried_on


@pytest.mark.parametrize("lesson", registry.homes(), ids=lambda lesson: lesson.name)
def test_each_answer_gets_the_tutors_own_feedback(lesson):
    for exercise in asked_in(lesson):
        rules = verdicts.rules(exercise)
        assert any(rule.passed for rule in rules)
        for numbers, feedback in tried_on(exercise):
            rule = next(rule for rule in rules if verdicts.fits(numbers, rule.ranges))
            value = show(numbers if len(numbers) > 1 else numbers[0])
            html = rule.html.replace("{value}", value).replace("{total}", show(sum(numbers)))
            expected = (feedback.passed, feedback._repr_html_())
            assert (rule.passed, html) == expected, (exercise.id, exercise.variant, numbers)
