"""The course as one static folder: a book and decks in each language, and the lab."""

import json
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from course_lib.messages import say
from course_tools.authoring import masters, slides
from course_tools.authoring.build import execution
from course_tools.authoring.site import book, folder, lite, outline, pages, questions
from course_tools.course import languages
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
    front = (out / codes[0] / "index.html").read_text("utf-8")
    (out / "index.html").write_text(book.from_above(front, codes[0]), "utf-8")


def _write_pages(source: Path, out: Path, chosen: Sequence[Path], code: str) -> None:
    with redirect_stdout(StringIO()):  # it would name temporary files
        slides.write_decks(out / "slides", list(chosen))
    lessons = [master for master in chosen if master in masters.lessons()]
    made = list(execution.on_all_cores(partial(_lesson, out=out, code=code), lessons))
    _write(out / "_static" / "course.js", outline.script([known for _page, known in made]))
    texts = {known["name"]: page for page, known in made}
    texts["progress"] = pages.progress_page()
    texts |= {Path(name).stem: text for name, text in learners_copy.reference_pages().items()}
    front = pages.front_page(list(texts), [each for each in chosen if each not in lessons], code)
    texts["index"] = pages.without_pictures(front, out / "pictures")
    for name, text in texts.items():
        (source / f"{name}.md").write_text(pages.linked(text, list(texts), code), "utf-8")


def _lesson(master: Path, out: Path, code: str) -> tuple[str, dict[str, Any]]:
    """Writes its pictures and its practice. Gives its page, and its part of the outline."""
    name, lesson = masters.name_of(master), execution.run_lesson(master)
    practice = json.dumps(questions.for_practice(master.parent), ensure_ascii=False)
    practice = pages.without_pictures(practice, out / "pictures")
    _write(out / "practice" / f"{name}.js", f"Object.assign(PRACTICE, {practice});\n")
    page = pages.without_pictures(pages.lesson_page(name, lesson, code), out / "pictures")
    title = page.partition("\n")[0].lstrip("# ")
    return page, outline.of_lesson(master.parent, title, pages.asked_on(page))


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
