"""The front door to the exercises. The machinery behind it is in `course_tools.tutor`."""

from course_tools.tutor.exercises.quizzes import Quiz
from course_tools.tutor.feedback import CheckerError, Feedback, NotPassed
from course_tools.tutor.learner.commands import check, hint, quiz, require, solution, unseen_inputs
from course_tools.tutor.learner.personal import assignment, show_problem
from course_tools.tutor.learner.points import points_so_far
from course_tools.tutor.learner.practice import practice
from course_tools.tutor.learner.progress import progress

__all__ = [
    "CheckerError",
    "Feedback",
    "NotPassed",
    "Quiz",
    "assignment",
    "check",
    "hint",
    "points_so_far",
    "practice",
    "progress",
    "quiz",
    "require",
    "show_problem",
    "solution",
    "unseen_inputs",
]
