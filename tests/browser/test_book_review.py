"""The book's review.js and the tutor's review.py decide alike."""

import json
from random import Random
from types import SimpleNamespace

import pytest

from course_tools.authoring.site import book, outline
from course_tools.course import index
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import review
from course_tools.tutor.learner.events import Event

pytestmark = pytest.mark.browser

START = 1_800_000_000
DECIDE = """([events, time]) => {
  const [known, ids] = [standings(events), (some) => some.map(({ id }) => id)];
  const { passed, copied } = passes(events);
  return {
    known: [...known].map(([skill, s]) => [skill.id, s.successes, s.since, s.mistake]),
    next: ids(mostDue(metSoFar(known, events), known, time)),
    passes: [[...passed].sort(), [...copied].sort()],
  };
}"""


def history(rng, lessons):
    """Attempts at a few questions. Now and then the clock jumps ahead, or back."""
    near = rng.sample(lessons, 2)
    ids = rng.sample([name for each in near for name in each["ids"]], rng.randint(1, 6)) + ["gone"]
    mistakes = [m for each in near for skill in each["skills"] for m in skill["mistakes"]]
    time = START
    for _attempt in range(rng.randrange(50)):
        time += rng.choice([0, 60, review.DAY / 2, review.DAY, 4 * review.DAY, 30 * review.DAY])
        error = rng.choice([0] * 12 + [365 * review.DAY, -10 * review.DAY])
        kind = rng.choice(["right"] * 5 + ["wrong", "hinted", "solution"])
        yield Event(
            time + error,
            rng.choice(ids),
            rng.choice([0, 1, rng.randrange(10**9), rng.randrange(10**9)]),
            passed=kind in ("right", "hinted"),
            mistake=rng.choice([None, *mistakes]) if kind == "wrong" else None,
            hints=int(kind == "hinted"),
            saw_solution=kind == "solution",
        )


def decided(events, time):
    known = review.standings(events)
    every_choice = SimpleNamespace(choice=list)
    best = review.most_due(review.met_so_far(known, events), known, time, every_choice)
    return {
        "known": [[skill.id, s.successes, s.since, s.mistake] for skill, s in known.items()],
        "next": [skill.id for skill in best],
        "passes": list(map(sorted, review.passes(events))),
    }


def test_the_book_brings_back_what_practice_would(browser):
    lessons = [outline.of_lesson(lesson, []) for lesson in index.lessons()]
    assert {registry.home_of(name).name for name in lessons[3]["ids"]} == {lessons[3]["name"]}
    rng, streaks = Random(0), set()
    with browser.new_page() as page:
        page.add_script_tag(content=outline.script(lessons))
        page.add_script_tag(path=book._THEME / "static" / "review.js")
        for _learner in range(400):
            events = list(history(rng, lessons))
            time = (events[-1].time if events else START) + rng.choice([0, 1, 5, -1]) * review.DAY
            given = json.dumps([[event._asdict() for event in events], time])
            expected = decided(events, time)
            assert page.evaluate(f"text => ({DECIDE})(JSON.parse(text))", given) == expected
            streaks |= {successes for _id, successes, *_rest in expected["known"]}
    assert streaks >= set(range(6))
