"""The book's questions, and answers to try on them."""

from dataclasses import replace
from itertools import product
from random import Random

from course_tools.authoring.site import questions, verdicts
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.value_kinds import Value


def asked_in(lesson):
    own = [e for e in registry.entries([lesson]) if not registry.is_problem(e.id)]
    numbers = range(1, questions.VARIANTS + 1)
    drawn = [skill.family.variant(n) for skill in skills.skills_of(lesson) for n in numbers]
    return [exercise for exercise in own if isinstance(exercise, Value)] + drawn


def parts_of(answer):
    return tuple(answer) if isinstance(answer, tuple | list) else (answer,)


def tried_on(exercise):
    """Each answer as the page's numbers, with what the tutor says about it."""
    right = parts_of(exercise.answer)
    if options := verdicts.options_of(exercise):
        places = product(range(len(options)), repeat=len(right))
        answers = {numbers: tuple(options[n] for n in numbers) for numbers in places}
    else:
        answers = {numbers: numbers for numbers in _numbers(exercise, right)}
    for numbers, parts in answers.items():
        yield numbers, replace(exercise, id="").judge(parts if len(right) > 1 else parts[0], None)


def _numbers(exercise, right):
    rng = Random(0)
    for target in [right, *(parts_of(slip.gives) for slip in exercise.slips)]:
        target = tuple(map(float, (target * len(right))[: len(right)]))
        yield from (target, target[::-1], tuple(100 * x for x in target))
        for scale in (1, 10, 100, 1000, 10_000):
            yield tuple(round(x * scale) / scale for x in target)
            yield tuple(int(x * scale) / scale for x in target)
            yield tuple(x + rng.choice([0, rng.uniform(-1, 1) / scale]) for x in target)
