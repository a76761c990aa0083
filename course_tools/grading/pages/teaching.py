"""What a student's page says of a problem: their question, the cause, and the way to solve it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from course_lib import messages
from course_tools.course.lesson import Place
from course_tools.grading.marks.results import Mistake, Result
from course_tools.grading.notebook.problem_sets import Problem
from course_tools.grading.pages.lesson_pages import place_that_teaches
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.givens import Family
from course_tools.tutor.feedback import Advice, Code, Feedback

_CHECKED = re.compile(r"""^require\(\s*["'](\w+)""", re.M)


@dataclass(frozen=True)
class Teaching:
    question: str  # Markdown
    steps: tuple[object, ...] = ()  # of the solution, in words
    place: Place | None = None


def teaching_of(problem: Problem, result: Result, mistake: Mistake | None) -> Teaching:
    """A problem that only asserts has no steps: its solution is private."""
    own_exercises = (result.problem_set and result.problem_set.own_exercises) or ""
    checked = _CHECKED.search(problem.test.handed_out)
    exercise = _exercise(checked[1], own_exercises) if checked else None
    if exercise is None:
        return Teaching(problem.question)
    place = _place(exercise.id, mistake.id if mistake else "", messages.language)
    question = problem.question
    if isinstance(exercise, Family):
        public = str(exercise.first.prompt)
        opening = question.removesuffix(public) if question.endswith(public) else ""
        if result.assignment and not result.assignment.student_id:
            return Teaching(opening, (), place)  # this student was shown no numbers
        exercise = result.assignment.variant(exercise) if result.assignment else exercise.first
        question = f"{opening}{exercise.prompt}"
    return Teaching(question, tuple(filter(None, [*exercise.hints, exercise.explanation])), place)


@lru_cache(maxsize=256)
def _exercise(name: str, own_exercises: str) -> Exercise | Family | None:
    registry.use_own(own_exercises)
    try:
        return registry.family_of(name) or registry.find(name, Exercise)
    except ValueError:  # a lecturer's own function of the same name
        return None
    finally:
        registry.use_own("")


@lru_cache(maxsize=1024)
def _place(name: str, mistake: str, _language: str) -> Place | None:
    return place_that_teaches(name, mistake)


def paragraphs_of(mistake: Mistake) -> Iterator[tuple[bool, str]]:
    """Why an answer is wrong: each paragraph, and whether its layout must be kept."""
    if isinstance(why := mistake.diagnosis, Feedback):
        for each in (why.headline, *why.details):
            if not isinstance(each, Advice):
                yield isinstance(each, Code), str(each)
        return
    sentence, _newline, error = str(why or mistake.headline).partition("\n")
    yield False, sentence
    if error:
        yield True, error
