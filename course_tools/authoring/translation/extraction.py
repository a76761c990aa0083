"""Collect what there is to translate, for each folder that has a catalogue."""

from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract_from_dir

from course_lib import paths
from course_tools.authoring import masters
from course_tools.authoring.masters import pieces
from course_tools.course import index
from course_tools.course.cells import has_tag

KEYWORDS = {"_": None, "say": None, "bad_input": None, "counted": (1, 2)}
_METHODS = [("**/lesson.py", "ignore"), ("**/problems.py", "ignore"), ("**.py", "python")]
_METHODS += [("widgets/browser/*.js", "javascript"), ("**.html", "jinja2")]
_PACKAGES = [paths.LOCALE.parent, Path(index.__file__).parents[1]]


class SourceMessage(NamedTuple):
    file: str
    id: str | tuple[str, ...]  # a singular and its plural
    context: str | None = None  # a message has none


def folders() -> list[Path]:
    """The library's, the reference pages', and each master's."""
    return [paths.LOCALE, paths.SOURCE, *(master.parent for master in masters.decks())]


def entries(folder: Path) -> list[SourceMessage]:
    """In the order of reading. A message stands in the first catalogue that needs it."""
    earlier = folders()[: folders().index(folder)]
    taken = {entry.id for other in earlier for entry in messages(other)}
    own = [entry for entry in messages(folder) if entry.id not in taken]
    return [*_pieces(folder), *own]


@cache
def messages(folder: Path) -> list[SourceMessage]:
    sources = {paths.LOCALE: _PACKAGES, paths.SOURCE: []}.get(folder, [folder])
    options = {"**.html": {"silent": "false"}}
    with redirect_stderr(StringIO()):  # Babel warns of an f-string that is only a field's value
        found = [
            SourceMessage(f"{source.name}/{file}", message)
            for source in sources
            for file, _line, message, *_ in extract_from_dir(source, _METHODS, options, KEYWORDS)
        ]
    return [SourceMessage("lesson.py", title) for title in _title(folder)] + found


def _title(folder: Path) -> list[str]:
    """A lesson's title and its part's are messages, since other pages show them too."""
    lessons = (lesson for lesson in index.stock() if lesson.folder == folder)
    return [text for each in lessons for text in (each.english_title, each.starts_part) if text]


def _pieces(folder: Path) -> Iterator[SourceMessage]:
    found: list[tuple[str, str]] = []

    def note(context: str, english: str) -> str:
        found.append((context, english))
        return english

    pages = sorted(paths.NOTEBOOKS.glob("*.md")) if folder == paths.SOURCE else []
    for file in (*pages, *folder.glob("lesson.py"), *folder.glob("problems.py")):
        found.clear()
        if file in pages:
            pieces.in_prose(file.read_text("utf-8"), note)
        else:
            for cell in masters.as_written(file).cells:
                if "name" in cell.metadata or not has_tag(cell, "build-only"):
                    pieces.in_cell(cell, note)
        title = _title(folder)
        yield from (
            SourceMessage(file.name, text, kind) for kind, text in found if text not in title
        )
