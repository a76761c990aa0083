"""The course as one static folder: a book and decks in each language, and the lab."""

import json
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from functools import partial
from importlib import import_module
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from course_lib.messages import say
from course_tools.authoring import masters, slides
from course_tools.authoring.build import execution
from course_tools.authoring.site import book, folder, front, lite, outline, pages, questions
from course_tools.course import index, languages
from course_tools.course.lesson import Lesson, Place
from course_tools.workspace import learners_copy

__all__ = ["folder", "write_books", "write_site"]

# Sphinx and JupyterLite would miss these only minutes later, and not say how to get them.
_PLUGINS = ("furo", "jupyterlite_pyodide_kernel", "myst_parser")


def write_site(out: Path, pyodide: Path | None) -> None:
    for plugin in _PLUGINS:
        import_module(plugin)
    folder.refuse_to_overwrite(out, ["index.html"])  # the likeliest, before minutes of work
    with TemporaryDirectory() as built:
        print(say("Building the lab."), flush=True)
        lite.write_lab(Path(built, "lab"), pyodide)
        write_books(Path(built), masters.decks(), languages.available())
        folder.publish(Path(built), out)
    print(say("The site is in {path}.", path=out), flush=True)


def write_books(out: Path, chosen: Sequence[Path], codes: list[str]) -> None:
    """The front page is in the first language. A master that is no lesson gets only its deck."""
    for code in codes:
        print(say("Building {path}. It can take a few minutes.", path=f"{code}/"), flush=True)
        with languages.speaking(code), TemporaryDirectory() as source:
            _write_pages(Path(source), out / code, chosen, code)
            book.write_book(Path(source), out / code, code, codes)
    page = (out / codes[0] / "index.html").read_text("utf-8")
    (out / "index.html").write_text(book.from_above(page, codes[0]), "utf-8")


def _write_pages(source: Path, out: Path, chosen: Sequence[Path], code: str) -> None:
    with redirect_stdout(StringIO()):  # it would name temporary files
        slides.write_decks(out / "slides", list(chosen))
        slides.write_lectures(out / "slides")
    lessons = [lesson for lesson in index.lessons() if Place(lesson).master in chosen]
    made = list(execution.on_all_cores(partial(_lesson, out=out, code=code), lessons))
    _write(out / "_static" / "course.js", outline.script([known for _page, known in made]))
    texts = {known["name"]: page for page, known in made}
    if index.short_path():
        texts["placement"] = pages.without_pictures(front.placement_page(), out / "pictures")
    texts["progress"] = front.progress_page()
    texts |= {Path(name).stem: text for name, text in learners_copy.reference_pages().items()}
    decks = {masters.name_of(x): _title(x) for x in chosen if masters.name_of(x) not in texts}
    for number, name in enumerate(slides.lectures(), start=1):
        decks[name] = say("Lecture {number}", number=number)
    first = front.front_page(list(texts), decks, code)
    texts["index"] = pages.without_pictures(first, out / "pictures")
    for name, text in texts.items():
        (source / f"{name}.md").write_text(pages.linked(text, list(texts), code), "utf-8")


def _title(master: Path) -> str:
    return str(masters.read(master).cells[0].source.partition("\n")[0].lstrip("# "))


def _lesson(about: Lesson, out: Path, code: str) -> tuple[str, dict[str, Any]]:
    """Writes its pictures and its practice. Gives its page, and its part of the outline."""
    lesson = execution.run_lesson(Place(about).master)
    with chdir(about.folder):  # where a lecturer's checks find their data
        practice = json.dumps(questions.for_practice(about.folder), ensure_ascii=False)
        page = pages.lesson_page(about, lesson, code)
    practice = pages.without_pictures(practice, out / "pictures")
    _write(out / "practice" / f"{about.name}.js", f"Object.assign(PRACTICE, {practice});\n")
    page = pages.without_pictures(page, out / "pictures")
    return page, outline.of_lesson(about, pages.asked_on(page))


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
