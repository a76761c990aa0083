"""The parts of the report as plain text."""

import sys
import textwrap

from course_lib.metrics.matrix import text_width
from course_tools.course.hangul import LETTER
from course_tools.report.sections.tables import Section
from course_tools.report.wording import paragraph

_LINE_WIDTH = 88
_TO_ASCII = str.maketrans({"“": '"', "”": '"', "–": "-", "−": "-", "²": "2", "…": "~", "·": "-"})


def section(found: Section) -> str:
    """A table that is too wide goes on below, with its first column again."""
    first, *columns = (_padded(cells) for cells in zip(*found.table, strict=True))
    parts = [first]
    for column in columns:
        is_full = text_width(parts[-1][0] + column[0]) > _LINE_WIDTH
        if is_full and parts[-1] is not first and not found.remarks:
            parts.append(first)
        parts[-1] = [f"{left}  {cell}" for left, cell in zip(parts[-1], column, strict=True)]
    tables = [[line.rstrip() for line in part] for part in parts]
    for number, remark in enumerate(found.remarks, 1):
        tables[0][number] += "\n" + wrapped(*remark, indent="    ")
    body = "\n\n".join(map("\n".join, tables))
    return "\n".join(filter(None, [str(found.heading), wrapped(*found.introduction), body]))


def wrapped(*sentences: object, indent: str = "") -> str:
    # textwrap counts letters, so a filler stands for the second column of each Hangul letter.
    text = LETTER.sub("\\g<0>\uffff", paragraph(*sentences))
    lines = textwrap.fill(text, _LINE_WIDTH, initial_indent=indent, subsequent_indent=indent)
    return lines.replace("\uffff", "")


def printable(text: str) -> str:
    """With stand-ins for any letter that the terminal cannot print."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if encoding.lower().startswith("utf"):
        return text
    return text.translate(_TO_ASCII).encode(encoding, "backslashreplace").decode(encoding)


def _padded(cells: tuple[object, ...]) -> list[str]:
    width = max(map(text_width, cells))
    return [str(cell) + " " * (width - text_width(cell)) for cell in cells]
