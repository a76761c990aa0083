"""Give the course's masters and pages in the current language."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, pofile
from nbformat import NotebookNode

from course_lib import paths
from course_lib.messages import Message
from course_tools.authoring.masters import pieces
from course_tools.course import languages


def catalogue_in(folder: Path) -> Path:
    return folder / f"{languages.current()}.po"


def read(file: Path) -> Catalog:
    return pofile.read_po(BytesIO(file.read_bytes() if file.exists() else b""))


def translate(notebook: NotebookNode, master: Path) -> None:
    """Change the text of a master's cells. A lecturer's own master keeps its words."""
    if languages.current() != languages.ORIGINAL and master.resolve().is_relative_to(paths.SOURCE):
        lookup = _lookup(master.parent)
        for cell in notebook.cells:
            cell.source = pieces.in_cell(cell, lookup)


def page(original: Path) -> str:
    """The cheat sheet or the glossary. A table in alphabetical order is sorted again."""
    english = original.read_text("utf-8")
    lines = pieces.in_prose(english, _lookup(paths.SOURCE)).splitlines(keepends=True)
    terms = [line.split("|")[1].strip().lower() for line in english.splitlines() if "|" in line][2:]
    if terms == sorted(terms):
        rows = [place for place, line in enumerate(lines) if "|" in line][2:]
        lines[rows[0] : rows[-1] + 1] = sorted(lines[rows[0] : rows[-1] + 1], key=str.lower)
    return "".join(lines)


@cache
def _translations(catalogue: bytes) -> dict[object, object]:
    return {(each.context, each.id): each.string for each in pofile.read_po(BytesIO(catalogue))}


def _lookup(folder: Path) -> pieces.Lookup:
    file = catalogue_in(folder)
    known = _translations(file.read_bytes() if file.exists() else b"")

    def lookup(context: str, english: str) -> str:
        # A lesson's title is a message, since `progress` and `report` show it too.
        other = Message(english).wording if context == pieces.TEXT else english
        return str(known.get((context, english)) or other)

    return lookup
