"""How long a deck takes, beside running its lesson: python -m benchmarks.decks [LESSON]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from course_tools.course.lesson_names import lessons_named
from course_tools.workspace import launcher, learners_copy

COURSE = [sys.executable, "-c", "import sys, course_tools.cli; sys.exit(course_tools.cli.main())"]
_RUN = [sys.executable, "-m", "jupyter", "execute"]


def seconds(command: list[str], cache: Path) -> float:
    environment = os.environ | launcher.OWN_KERNEL_FIRST | {"COURSE_CACHE": str(cache)}
    start = time.perf_counter()
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return time.perf_counter() - start


def main(lesson: str = "04") -> None:
    lessons = [place.original for place in learners_copy.notebooks() if not place.in_problems]
    print("| Decks | Running the lessons | First time | Ratio | Unchanged | Ratio |")
    print("|---|---|---|---|---|---|")
    for name, named in ((lesson, [lesson]), ("all", [])):
        with tempfile.TemporaryDirectory() as scratch:
            cache, slides = Path(scratch, "cache"), [*COURSE, "slides", *named, "--out", scratch]
            peer = seconds([*_RUN, *map(str, lessons_named(lessons, named))], cache)
            times = [seconds(slides, cache), seconds(slides, cache)]
        figures = " | ".join(f"{each:.1f} s | {each / peer:.2f}" for each in times)
        print(f"| {name} | {peer:.1f} s | {figures} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
