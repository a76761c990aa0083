"""Make a deck from each lesson's master: one HTML file that needs no network."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path

from course_lib.messages import counted, say
from course_tools.authoring import masters
from course_tools.authoring.build import execution
from course_tools.authoring.slides.outline import slides_of
from course_tools.authoring.slides.page import as_page
from course_tools.course import index
from course_tools.course.writing import write_whole

__all__ = ["write_decks", "write_lectures"]


Stretch = tuple[Path, list[int]]  # a master, and its sittings. With none, it is all shown


def write_decks(out: Path, chosen: list[Path]) -> None:
    """Write each master's deck into `out`, under the lesson's name."""
    _write(out, {masters.name_of(master): [(master, [])] for master in chosen})


def write_lectures(out: Path) -> None:
    """Write one deck for each lecture of the course in use."""
    _write(out, lectures())


def lectures() -> dict[str, list[Stretch]]:
    stretches = index.stretches()
    numbered = enumerate(index.course().lectures, start=1)
    return {f"lecture_{n:02}": [stretches[name] for name in names] for n, names in numbered}


def _write(out: Path, decks: dict[str, list[Stretch]]) -> None:
    if out.exists() and not out.is_dir():
        raise ValueError(say("{path} is a file. Name a folder for the decks.", path=out))
    made = execution.on_all_cores(_deck, list(decks.values()))
    for name, (page, count) in zip(decks, made, strict=True):
        path = out / f"{name}.html"
        write_whole(path, page)
        done = counted(
            "wrote {path} ({count} slide)", "wrote {path} ({count} slides)", count=count, path=path
        )
        print(done, flush=True)


def _deck(stretches: list[Stretch]) -> tuple[str, int]:
    slides = []
    for master, of_master in groupby(stretches, key=itemgetter(0)):
        sittings = [sitting for _master, some in of_master for sitting in some]
        lesson = execution.run_lesson(master)
        try:
            slides += slides_of(lesson, sittings)
        except ValueError as error:
            raise ValueError(f"{masters.name_of(master)}: {error}") from None
    return as_page(slides), len(slides)
