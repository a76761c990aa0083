"""Which skill to ask next.

A skill is due at once if you got it wrong, or needed a hint or the solution. Each time that you
get a due skill right unaided, it waits three times as long: 1 day, then 3, 9, 27 and at most 81.

Attempts count in the order of the file. A time that lies ahead came from a wrong clock, so nothing
waits for it. The book follows the same rules, in authoring/site/theme/static/review.js.
workspace/home.py and docs/library.md state them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner.events import Event
from course_tools.tutor.skills import Skill

DAY = 24 * 60 * 60
_GAPS = [days * DAY for days in (0, 1, 3, 9, 27, 81)]
_ENOUGH_TO_MIX = 4
_SOLUTION_FADES = 0.5 * DAY


@dataclass(frozen=True)
class Standing:
    """`successes` counts the unaided right answers in a row, each given when it was due."""

    successes: int
    since: float
    mistake: str | None = None

    def is_due(self, now: float) -> bool:
        gap = _GAPS[min(self.successes, len(_GAPS) - 1)]
        return not self.since <= now < self.since + gap


def without_reruns(events: Iterable[Event]) -> Iterator[tuple[Event, bool]]:
    """Each event that is news, and whether it is the first try at its question.

    "Run All" repeats every old answer, and that is no new attempt. Nor is anything that follows a
    pass, such as a look at the solution.
    """
    seen: dict[tuple[str, int], set[tuple[bool, str | None, bool]]] = {}
    for event in events:
        earlier = seen.setdefault((event.id, event.variant), set())
        outcome = (event.passed, event.mistake, event.saw_solution)
        if outcome not in earlier and (True, None, False) not in earlier:
            yield event, not earlier
            earlier.add(outcome)


def skill_behind(exercise_id: str, mistake: str | None) -> Skill | None:
    """The skill that an attempt tells of. One that can show the same mistake comes first."""
    home = registry.home_of(exercise_id)
    neighbours = skills.skills_of(home) if home in registry.homes() and home else []
    own = [skill for skill in neighbours if skill.id == exercise_id]
    covering = [skill for skill in neighbours if exercise_id in skill.covers]
    showing = [skill for skill in covering + neighbours if mistake and mistake in skill.mistakes]
    return next(iter(own + showing + covering), None)


def standings(events: Iterable[Event]) -> dict[Skill, Standing]:
    found: dict[Skill, Standing] = {}
    behind = cache(skill_behind)
    for event, is_first_try in without_reruns(events):
        if (skill := behind(event.id, event.mistake)) is None:
            continue
        before = found.get(skill)
        if not event.passed or event.hints:
            mistake = event.mistake or (before.mistake if before else None)
            found[skill] = Standing(0, event.time, mistake)
        elif before is None:
            found[skill] = Standing(1, event.time)
        # Only a question with fresh numbers can show that a mistake is mended.
        elif not (is_first_try and event.variant):
            continue
        elif event.time < before.since:  # a clock was wrong, or two files were merged
            found[skill] = Standing(max(before.successes, 1), event.time)
        elif before.is_due(event.time):
            found[skill] = Standing(before.successes + 1, event.time)
    return found


def passes(events: Iterable[Event]) -> tuple[set[str], set[str]]:
    """The ids that were passed, and those that were right soon after a look at the solution."""
    passed: set[str] = set()
    copied: set[str] = set()
    looked_at: dict[tuple[str, int], float] = {}
    for event in events:
        if event.saw_solution:
            looked_at[event.id, event.variant] = event.time
        elif event.passed:
            looked = looked_at.get((event.id, event.variant))
            is_own = looked is None or abs(event.time - looked) > _SOLUTION_FADES
            (passed if is_own else copied).add(event.id)
    return passed, copied


def met_so_far(known: dict[Skill, Standing], events: Iterable[Event]) -> list[Skill]:
    """The skills that the learner has tried or, while those are few, all of their lessons'."""
    if len(known) >= _ENOUGH_TO_MIX:
        return list(known)
    homes = {registry.home_of(name) for name in {event.id for event in events}}
    lessons = [each for each in skills.homes() if each in homes]
    return [skill for each in lessons or skills.homes()[:1] for skill in skills.skills_of(each)]


def most_due(
    among: Sequence[Skill], known: dict[Skill, Standing], now: float, rng: Random
) -> Skill:
    """A skill that went wrong, or else one that is due, or else a new one, or else any."""
    due = [skill for skill in among if skill in known and known[skill].is_due(now)]
    wrong = [skill for skill in due if not known[skill].successes]
    return rng.choice(wrong or due or [skill for skill in among if skill not in known] or among)
