"""The variants that the tests look at. Each is drawn once."""

from functools import cache

from course_tools.tutor import skills

SKILLS = [skill for lesson in skills.homes() for skill in skills.skills_of(lesson)]
VARIANTS = 40


@cache
def variants(skill):
    return [skill.family.variant(number) for number in range(1, VARIANTS + 1)]
