"""The kinds of practice question. Each lesson's `practice.py` lists its own in SKILLS.

    def alarms(rng: Random) -> Givens: ...

    @drawn(alarms)
    def sNN_share_of_alarms(flagged: int, real: int) -> Value: ...

    SKILLS = [Skill(sNN_share_of_alarms, "compute", covers=["an_exercise", "qNN_a_quiz"]), ...]

A question is a function of its givens, as `kinds` describes. It has no variant 0 or `code`,
stands alone, and has an `explanation` with its own numbers. It is a `Value` whose answer is a
number or has `parts`, or it is a `Choice`. Either can have a `picture`: a function that imports
`plots` and draws one. A lesson's exercise, imported from `.exercises`, can be a question too.

`covers` lists the exercises, quizzes and problems of the lesson that need this skill. A mistake in
one of them brings the skill up for review, so give a slip the id that it has there. The section
that holds the first of them is the one that explains the skill. On the short path, one skill of
each lesson has `places=True`: who gets it right can skip the first sitting.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import Any, Literal

from course_lib.messages import Listing, Message, _
from course_tools.course import index
from course_tools.tutor.exercise import Exercise, Slip
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.givens import Family
from course_tools.tutor.feedback import Feedback, not_yet


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Exercise):
    """One `right` option, and a wrong one that each slip `gives`. Every variant shuffles them."""

    right: Message
    slips: Sequence[Slip]

    @cached_property
    def options(self) -> dict[str, Message]:
        options = [self.right, *(slip.gives for slip in self.slips)]
        Random(self.variant).shuffle(options)
        return dict(zip(ascii_uppercase, options, strict=False))

    @property
    def answer(self) -> str:
        return next(letter for letter, option in self.options.items() if option is self.right)

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        letter = str(answer).strip(" \"'.()").upper()
        if letter not in self.options:
            letters = Listing(list(self.options), "or")
            return not_yet("wrong_form", _("Answer with one letter: {letters}.", letters=letters))
        for slip in self.slips:
            if slip.gives is self.options[letter]:
                return not_yet(slip.id, slip.headline, slip.detail)
        return Feedback(True, None, _("Your answer is `{value}`.", value=letter))

    def tells_slips_apart(self) -> bool:
        return len(set(map(str, self.options.values()))) == len(self.options)


@dataclass(frozen=True, eq=False)
class Skill:
    family: Family
    kind: Literal["compute", "read a picture", "choose", "find the flaw"]
    covers: Sequence[str] = field(kw_only=True)
    places: bool = field(default=False, kw_only=True)

    @property
    def id(self) -> str:
        return self.family.id

    @cached_property
    def mistakes(self) -> set[str]:
        """The ids of its slips. Stories differ in them, so several variants are asked."""
        variants = (self.family.variant(number) for number in range(1, 13))
        return {slip.id for variant in variants for slip in getattr(variant, "slips", ())}


@cache
def skills_of(lesson: Path) -> list[Skill]:
    file = lesson / "practice.py"
    return list(registry.load(file).SKILLS) if file.exists() else []


def homes() -> list[Path]:
    """The folders of the lessons that have practice."""
    return [lesson.folder for lesson in index.lessons() if lesson.has_practice]
