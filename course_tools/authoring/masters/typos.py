"""Refuse a mistyped mark on a cell. It would lose a problem, or show a solution, in silence."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from nbformat import NotebookNode

from course_lib.messages import say
from course_tools.course import markers

_KEYS = ["answer", "exercise", "written", "points", "section", "guess", "tags", "name", "needs"]
_TAGS = ["slide", "reveal", "stop", "divider", "unmarked", "sources", "build-only", "onward"]
_MARKER = re.compile(r"(?im)^ *#+ *(?:begin|end) +solution.*")


def refuse(cell: NotebookNode, file: str) -> None:
    for fault in _faults(cell):
        where = say(
            "{file}, in the cell that starts with {start!r}:", file=file, start=cell.source[:40]
        )
        raise ValueError(f"{where} {fault}")


def _faults(cell: NotebookNode) -> Iterator[str]:
    marks = cell.metadata
    if text := marks.get("incorrectly_encoded_metadata"):  # Jupytext's word for it
        yield say('`{text}` cannot be read. Use plain quotes, as in `answer="id"`.', text=text)
    # Other editors add marks of their own, so only a near miss is a mistake.
    for given, known in ((marks, _KEYS), (marks.get("tags", ()), _TAGS)):
        for word in set(given) - set(known):
            for nearest in get_close_matches(word.lower(), known, n=1, cutoff=0.8):
                yield say("`{word}` is no mark. Is it `{nearest}`?", word=word, nearest=nearest)
    if "points" in marks and not marks.keys() & {"answer", "exercise", "written"}:
        yield say("`points` needs `answer`, `exercise` or `written` beside it.")
    lines = {line.strip() for line in _MARKER.findall(cell.source)}
    has_no_blank = "answer" in marks and not lines and "..." not in cell.source
    if cell.cell_type == "code" and (has_no_blank or lines - {markers.BEGIN, markers.END}):
        yield say(
            "Put the solution between the lines `{begin}` and `{end}`, or students would see it.",
            begin=markers.BEGIN,
            end=markers.END,
        )
