"""The lesson's exercise, with fresh numbers, for practice and exams."""

from course_tools.tutor.skills import Skill

from .exercises import failures_found

SKILLS = [Skill(failures_found, "compute", covers=["failures_found"])]
