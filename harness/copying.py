"""Invented classes in which some students copy. No real class was observed."""

import re
from collections import Counter
from functools import cache
from random import Random
from typing import Any

import numpy as np

from course_lib import metrics
from course_tools.course import markers
from course_tools.grading.marks import copying
from course_tools.grading.marks.results import Mark, Mistake, RanCell, Result
from course_tools.grading.marks.rows import Row
from course_tools.grading.notebook.problem_sets import ProblemSet
from course_tools.grading.run.steps import StepResult
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.givens import Family
from course_tools.tutor.exercises.value_kinds import Value
from course_tools.tutor.learner import attempts
from course_tools.tutor.learner.personal import Assignment
from course_tools.tutor.running.calls import quietly
from course_tools.tutor.running.values import plain, show

_SLIPS, _TYPES_THE_RESULT = 0.3, 0.4  # the share of answers
_FORMS = "aaaaaabbcd"  # how a problem without personal numbers is answered: mostly in one way
_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
_IDS = 1000  # classes are drawn from these, so that each variant is made once

Answer = tuple[str, Any]  # a cell, and the value that it hands over
Work = dict[str, Answer]


@cache
def _variant(family: Family, student: int) -> Exercise:
    return Assignment("invented", str(student)).variant(family)


def families_of(problem_set: ProblemSet) -> list[Family]:
    return list(filter(None, (registry.family_of(each.id) for each in problem_set.problems)))


def _run(code: str, exercise: Exercise) -> Answer:
    names = {"np": np, "metrics": metrics}
    with quietly():
        exec(code, names)
    return code, eval(markers.handed_over(markers.marked(exercise.code)), names)


def _typed(value: Any, exercise: Value) -> Answer:
    value = plain(value)
    if isinstance(value, float) and exercise.decimals:
        value = round(value, exercise.decimals)
    return f"answer = {show(value, 8)}", value


def _right(exercise: Exercise, rng: Random) -> Answer:
    if isinstance(exercise, Value) and rng.random() < _TYPES_THE_RESULT:
        return _typed(exercise.answer, exercise)
    return _run(markers.solved(exercise.code), exercise)


def _miscounted(exercise: Exercise, rng: Random) -> Answer:
    """The solution, with one number out by a little, or mixed up with another."""
    code = markers.solved(exercise.code)
    if not (numbers := list(_NUMBER.finditer(code))):
        return _run(code, exercise)
    old = rng.choice(numbers)
    near = f"{old[0][:-1]}{abs(int(old[0][-1]) + rng.choice([-1, 1])) % 10}"
    new = rng.choice([near, rng.choice(numbers)[0]])
    try:
        return _run(code[: old.start()] + new + code[old.end() :], exercise)
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return _run(code, exercise)


def _honest(family: Family, student: int, rng: Random) -> Answer:
    exercise = _variant(family, student)
    if rng.random() >= _SLIPS:
        return _right(exercise, rng)
    how = rng.random()
    if how < 0.4 and isinstance(exercise, Value) and exercise.slips:
        return _typed(rng.choice(exercise.slips).gives, exercise)
    if how < 0.8:
        return _miscounted(exercise, rng)
    # The hardest guess to tell from a copy: one that is right for some other numbers.
    other = _variant(family, rng.randrange(_IDS))
    return _typed(other.answer, other) if isinstance(other, Value) else _right(other, rng)


def _work(problem_set: ProblemSet, student: int, rng: Random) -> Work:
    forms: Work = {each.id: (rng.choice(_FORMS), None) for each in problem_set.problems}
    return forms | {each.id: _honest(each, student, rng) for each in families_of(problem_set)}


def _row(problem_set: ProblemSet, student: int, work: Work) -> Row:
    result = Result(problem_set, typed_id=str(student))
    for problem in problem_set.problems:
        if family := registry.family_of(problem.id):
            code, value = work[problem.id]
            verdict = attempts.judge(_variant(family, student), value)
            mark = Mark(problem, problem.points, [RanCell(code, StepResult())], None)
            if not verdict.passed:
                mark.points = 0
                mark.mistake = Mistake(verdict.mistake or "unrecognised", verdict.headline)
                mark.fits_public_numbers = attempts.judge(family.first, value).passed
            result.answered[problem.id] = show(value)
        else:
            mark = Mark(problem, problem.points, [], None)
            result.answered[problem.id] = work[problem.id][0]
        result.marks.append(mark)
    copying.record(result, class_has_handout=True)
    return Row(str(student), str(student), "", result, versions=[result])


def try_class(problem_set: ProblemSet, size: int, seed: int) -> Counter[str]:
    """One student in ten hands in an honest classmate's work, and one more the public answers."""
    rng, families = Random(f"{problem_set.name} {size} {seed}"), families_of(problem_set)
    public, *students = rng.sample(range(_IDS), size)
    copiers, honest = students[: size // 10], students[size // 10 :]
    work = {who: _work(problem_set, who, rng) for who in honest}
    friends = {who: rng.choice(honest) for who in copiers}
    work |= {who: work[friend] for who, friend in friends.items()}
    work[public] = _work(problem_set, public, rng)
    work[public] |= {each.id: _right(each.first, rng) for each in families}
    rows = {who: _row(problem_set, who, work[who]) for who in sorted(work)}
    copying.add_notes(list(rows.values()))
    notes = {who: " ".join(map(str, row.private_notes)) for who, row in rows.items()}
    return Counter(
        honest=len(honest),
        honest_noted=sum(bool(notes[who]) for who in honest),
        copies=len(copiers),
        copies_noted=sum(bool(notes[who]) for who in copiers),
        friend_named=sum(bool(re.search(rf"\b{friends[who]}\b", notes[who])) for who in copiers),
        public=1,
        public_noted=int("public numbers" in notes[public]),
    )
