"""Exercises and practice as forms that are answered on the page."""

from pathlib import Path
from typing import Any

from course_tools.authoring.site import verdicts
from course_tools.course.lesson import Lesson
from course_tools.tutor import skills
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.value_kinds import Value
from course_tools.tutor.feedback import Note
from course_tools.tutor.learner import attempts, commands, typed
from course_tools.tutor.learner.next_step import known_id
from course_tools.tutor.learner.placement import skill_for
from course_tools.tutor.learner.practice import Question
from course_tools.tutor.skills import Choice

VARIANTS = 6  # of each skill


def of_lesson(exercise_id: str) -> dict[str, Any]:
    """Its prompt stands above it, in the lesson's text."""
    exercise = registry.find(exercise_id, Exercise)
    return {"id": exercise_id, **_form(exercise, "", commands.worked(exercise))}


def for_practice(lesson: Path) -> dict[str, list[dict[str, Any]]]:
    """Some variants of each skill. They are the same in each language and in each build."""

    def form(skill: skills.Skill, variant: int) -> dict[str, Any]:
        exercise = skill.family.variant(variant)
        question = Question(skill, exercise, lesson)
        slips = [slip.id for slip in getattr(exercise, "slips", ())]
        return {"slips": slips, **_form(exercise, question._repr_html_(), question.explained())}

    own = skills.skills_of(lesson)
    return {skill.id: [form(skill, n + 1) for n in range(VARIANTS)] for skill in own}


def for_placement(lesson: Lesson) -> dict[str, Any]:
    skill = skill_for(lesson)
    exercise = skill.family.variant(VARIANTS + 1)  # none that practice has shown
    question = Question(skill, exercise, None)
    return {"id": known_id(lesson), **_form(exercise, question._repr_html_(), question.explained())}


def complaints() -> dict[str, str]:
    """What the tutor says about each kind of text that it cannot read."""
    return {kind: typed.advice(kind)._repr_html_() for kind in typed.ADVICE}


def _form(exercise: Exercise, prompt: str, solution: Note) -> dict[str, Any]:
    hints = [attempts.hint(exercise, n)._repr_html_() for n in range(len(exercise.hints))]
    form = {"prompt": prompt, "hints": hints, "solution": solution._repr_html_(), "parts": []}
    if not isinstance(exercise, Value | Choice):
        return form  # only Python can judge it
    return form | {
        "parts": list(getattr(exercise, "parts", ())) or [""],
        "options": verdicts.options_of(exercise),
        "rules": verdicts.rules(exercise),
    }
