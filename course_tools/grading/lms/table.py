"""Read and write a CSV file as a spreadsheet saves it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from course_lib.messages import say

DELIMITERS = ",;\t"
SHORTENED_ID = re.compile(r"(?i)\d([.,]\d+)?E\+\d+")  # 2.03E+07, whose last digits are lost
_THOUSANDS = re.compile(r"(?<=\d)(,(?=\d{3}\.)|\.(?=\d{3},)| (?=\d{3}\b))")


@dataclass(frozen=True)
class Table:
    """Every cell as it was. Blank rows, and a title above the header, are left out."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]  # by their number in a spreadsheet, and as wide as the header
    delimiter: str
    encoding: str


def decoded(path: Path, content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(
            say(
                '{path} is not a CSV file in UTF-8. In Excel, choose Save As, and then "CSV '
                'UTF-8".',
                path=path,
            )
        ) from error


def rows_in(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # for Moodle's online text
    lines = io.StringIO(text.replace("\ufeff", ""), newline="")
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True)


def read_table(path: Path, is_header: Callable[[list[str], list[str]], bool]) -> Table | None:
    """None if no row is a header. `is_header` is given a row and the row below it."""
    content = path.read_bytes()
    encoding = json.detect_encoding(content)
    text = decoded(path, content, encoding)
    for delimiter in DELIMITERS:
        numbered = enumerate(rows_in(text, delimiter), 1)
        filled = [(n, row) for n, row in numbered if "".join(row).strip()]
        for at, (_number, header) in enumerate(filled):
            if is_header(header, filled[at + 1][1] if at + 1 < len(filled) else []):
                rows = {n: _fitted(row, len(header), path, n) for n, row in filled[at + 1 :]}
                return Table(path, header, rows, delimiter, encoding)
    return None


def _fitted(row: list[str], width: int, path: Path, number: int) -> list[str]:
    if "".join(row[width:]).strip():
        raise ValueError(
            say(
                "{path}, row {row}, has more cells than the header. Put a cell that holds a comma "
                "in double quotes.",
                path=path,
                row=number,
            )
        )
    return (row + [""] * width)[:width]


def number_in(cell: str) -> float | None:
    """The value of `7.5`, `7,5` or `1,000.00`. The last point or comma starts the decimals."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    text = _THOUSANDS.sub("", text).replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", text) else None


def without_formula(value: str) -> str:
    """Keep a spreadsheet from running a name such as =1+1 as a formula."""
    # Where the list separator is a semicolon, Excel starts a new cell there.
    return re.sub(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠].)', r"\1'", value, flags=re.S)


def as_csv(rows: Iterable[list[str]], delimiter: str, encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")
