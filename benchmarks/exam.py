"""How long an exam of four versions takes: python -m benchmarks.exam"""

import tempfile
from pathlib import Path

from benchmarks.decks import COURSE, seconds

_EXAMS = {
    "Lessons 01 to 08, 50 minutes": [f"{number:02}" for number in range(1, 9)],
    "All lessons, 120 minutes": ["--minutes", "120"],
}


def main() -> None:
    print("| Exam | Fastest of three seeds | Slowest |")
    print("|---|---|---|")
    for name, words in _EXAMS.items():
        with tempfile.TemporaryDirectory() as scratch:
            exam = [*COURSE, "exam", *words, "--versions", "4"]
            runs = ([*exam, "--seed", seed, "--out", f"{scratch}/{seed}"] for seed in "012")
            times = [seconds(run, Path(scratch)) for run in runs]
        print(f"| {name} | {min(times):.1f} s | {max(times):.1f} s |", flush=True)


if __name__ == "__main__":
    main()
