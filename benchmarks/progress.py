"""How `check` and `progress` grow with the progress file: python -m benchmarks.progress"""

import json
import tempfile
import timeit
from contextlib import chdir
from pathlib import Path
from random import Random

from course_lib import check, progress
from course_tools.tutor import skills
from course_tools.tutor.learner import events


def invented_events(count: int) -> str:
    """Practice over two years, with one answer in three wrong."""
    rng, lines = Random(0), [events.HEADER]
    every = [skill for lesson in skills.homes() for skill in skills.skills_of(lesson)]
    headline = {"template": "This is an invented mistake.", "plural": "", "values": {}}
    for number in range(count):
        skill = rng.choice(every)
        event = events.Event(1.7e9 + 6e7 * number / count, skill.id, number + 1, passed=True)
        if rng.random() < 1 / 3:
            mistake = rng.choice(sorted(skill.mistakes))
            event = event._replace(passed=False, mistake=mistake, headline=headline)
        lines.append(json.dumps({"version": events.VERSION, **event._asdict()}) + "\n")
    return "".join(lines)


def check_ms() -> float:
    return 10 * min(timeit.repeat(lambda: check("precision_by_hand", 0.72), number=100, repeat=5))


def main() -> None:
    print(
        "| Events | `progress()` | Times parsing the file | `check` | Times `check` with no file |"
    )
    print("|---|---|---|---|---|")
    for count in (1_000, 10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            no_file = check_ms()
            events._unsaved.clear()
            file = Path(events.FILE_NAME)
            file.write_text(invented_events(count), "ascii")
            lines = file.read_bytes().splitlines()
            parsing = min(timeit.repeat(lambda: [*map(json.loads, lines)], number=1, repeat=3))  # noqa: B023
            mapping = min(timeit.repeat(lambda: progress()._repr_html_(), number=1, repeat=3))
            checking = check_ms()
        print(
            f"| {count:,} | {mapping:.2f} s | {mapping / parsing:.1f} "
            f"| {checking:.2f} ms | {checking / no_file:.2f} |"
        )


if __name__ == "__main__":
    main()
