"""One variant of a topic, with all that a paper, the key or a bank says about it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, NamedTuple

from course_lib.messages import say
from course_lib.plots.style import Picture
from course_tools.authoring.exams.topics import Topic
from course_tools.render import markup, outputs
from course_tools.tutor.exercise import Exercise, Slip
from course_tools.tutor.exercises.value_kinds import Value
from course_tools.tutor.running.values import is_finite, plain
from course_tools.tutor.skills import Choice

_DRAWS = 100
_IN_A_BANK, _WITH_PICTURES = 20, 10  # variants. Pictures take time, and an upload has a limit


class Candidate(NamedTuple):
    value: Any  # an option's letter, or a tuple of numbers
    text: object  # of an option
    why: list[str]  # what each mistake that gives it is. The right answer has none
    is_right: bool = False


@dataclass(frozen=True)
class ExamQuestion:
    exercise: Value | Choice

    @property
    def is_choice(self) -> bool:
        return isinstance(self.exercise, Choice)

    @property
    def html(self) -> str:
        words = filter(None, (self.exercise.setting, self.exercise.prompt))
        return markup.markdown("\n\n".join(map(str, words)))

    @property
    def picture(self) -> tuple[bytes, str] | None:
        """A grey PNG, and its description. That gives the reading away, so only the key has it."""
        return _drawn(self.exercise.picture) if self.exercise.picture else None

    @property
    def parts(self) -> list[str]:
        return list(getattr(self.exercise, "parts", ())) or [""]

    @property
    def decimals(self) -> int | None:
        return getattr(self.exercise, "decimals", None)

    @property
    def margin(self) -> float:
        return 0 if self.decimals is None else 0.5 * 10**-self.decimals

    @property
    def right(self) -> Candidate:
        return next(answer for answer in self.answers if answer.is_right)

    @property
    def answers(self) -> list[Candidate]:
        """The options in order. Or else the right numbers, and then those of each slip."""
        exercise = self.exercise
        if isinstance(exercise, Choice):
            return [
                Candidate(
                    letter,
                    text,
                    [_diagnosis(slip) for slip in exercise.slips if slip.gives is text],
                    text is exercise.right,
                )
                for letter, text in exercise.options.items()
            ]
        wrong = defaultdict(list)
        for slip in exercise.slips:
            if len(numbers := _numbers(slip.gives)) == len(self.parts):
                wrong[numbers].append(_diagnosis(slip))
        right = Candidate(_numbers(exercise.answer), "", [], is_right=True)
        return [right, *(Candidate(numbers, "", why) for numbers, why in wrong.items())]

    def with_one_number(self) -> "ExamQuestion":
        """Canvas has no question with several numbers. This asks for the one that tells most."""
        exercise = self.exercise
        if isinstance(exercise, Choice):
            return self

        def only(place: int) -> Value:
            right = self.right.value[place]
            slips = [
                replace(slip, gives=numbers[place])
                for slip in exercise.slips
                if len(numbers := _numbers(slip.gives)) == len(self.parts)
                and abs(numbers[place] - right) > 2 * self.margin
            ]
            parts = exercise.parts[place : place + 1]
            return replace(exercise, answer=right, parts=parts, slips=slips)

        return ExamQuestion(
            max(map(only, range(len(self.parts))), key=lambda each: len(each.slips))
        )


def variants(topic: Topic, seed: str, *, at_least: int) -> list[ExamQuestion]:
    """Different variants, as far as there are any. The first also differ in their answers."""
    rng = Random(f"{seed} {topic.id}")
    drawn = [_asked(topic.variant(rng.randrange(1, 2**60))) for _draw in range(_DRAWS)]
    # A quiz has no givens, and only the order of its options changes.
    different = {repr(each.exercise.givens or each.answers): each for each in drawn}
    seen = Counter[str]()

    def earlier_with_its_answer(question: ExamQuestion) -> int:
        right = question.right
        answer = right.text or tuple(round(n, question.decimals or 9) for n in right.value)
        seen[repr(answer)] += 1
        return seen[repr(answer)]

    ordered = sorted(different.values(), key=earlier_with_its_answer)
    return ordered[: max(at_least, _WITH_PICTURES if drawn[0].exercise.picture else _IN_A_BANK)]


def _asked(exercise: Exercise) -> ExamQuestion:
    if isinstance(exercise, Choice):
        return ExamQuestion(exercise)
    if isinstance(exercise, Value) and (numbers := _numbers(exercise.answer)):
        can_be_typed = exercise.decimals is not None or all(round(n, 6) == n for n in numbers)
        if can_be_typed and len(numbers) == max(len(exercise.parts), 1):
            return ExamQuestion(exercise)
    raise ValueError(
        say(
            "An exam cannot ask {id!r}. It must be a choice, a number, or numbers with `parts`. "
            "A number that has to be rounded needs `decimals`.",
            id=exercise.id,
        )
    )


def _numbers(value: Any) -> tuple[float, ...]:
    """Empty unless it is one or more numbers. The rounding takes off the noise of floats."""
    parts = plain(value) if isinstance(plain(value), tuple) else (plain(value),)
    if all(isinstance(part, float) for part in parts) and is_finite(parts):
        return tuple(round(part, 10) + 0 for part in parts)
    return ()


def _diagnosis(slip: Slip) -> str:
    return " ".join(map(str, filter(None, (slip.headline, slip.detail))))


@cache
def _drawn(draw: Callable[[], Picture]) -> tuple[bytes, str]:
    picture = draw()
    for axes in picture.figure.axes:  # a photocopier would lose a faint grid
        axes.tick_params(grid_color="0.6", grid_alpha=1)
    return outputs.trimmed(picture.png(), mode="L"), picture.alt
