"""Make a deck from each lesson's master: one HTML file that needs no network."""

from pathlib import Path

from course_lib.messages import counted, say
from course_tools.authoring import masters
from course_tools.authoring.build import execution
from course_tools.authoring.slides.outline import slides_of
from course_tools.authoring.slides.page import as_page
from course_tools.course.writing import write_whole

__all__ = ["write_decks"]


def write_decks(out: Path, chosen: list[Path]) -> None:
    """Write each master's deck into `out`, under the lesson's name."""
    if out.exists() and not out.is_dir():
        raise ValueError(say("{path} is a file. Name a folder for the decks.", path=out))
    for master, (page, count) in zip(chosen, execution.on_all_cores(_deck, chosen), strict=True):
        path = out / f"{masters.name_of(master)}.html"
        write_whole(path, page)
        done = counted(
            "wrote {path} ({count} slide)", "wrote {path} ({count} slides)", count=count, path=path
        )
        print(done, flush=True)


def _deck(master: Path) -> tuple[str, int]:
    lesson = execution.run_lesson(master)
    try:
        slides = slides_of(lesson)
    except ValueError as error:
        raise ValueError(f"{masters.name_of(master)}: {error}") from None
    return as_page(slides), len(slides)
