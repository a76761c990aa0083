"""Read a notebook's cells, more forgivingly and far more quickly than nbformat does."""

import ast
import json
import re
import symtable
import threading
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from course_lib.messages import _
from course_tools.course import languages
from course_tools.course.markers import CODE_HERE, WRITE_HERE
from course_tools.grading import limits
from course_tools.grading.notes import Unreadable

ANSWER_MARKER = re.compile(r"^# Answer to (\S+)", re.M)
# As Korean notebooks of release 1.0.0 have them.
_STORED_CODE_HERE = "여기에 코드를 작성하십시오"
_STORED_WRITE_HERE = "*이 글을 더블클릭하고 여기에 답을 쓰십시오.*"
# Lines that say "write here", in the course's own copy and in one that nbgrader released.
PROSE_PLACEHOLDERS = {*languages.in_each(WRITE_HERE), "YOUR ANSWER HERE", _STORED_WRITE_HERE}
_PLACEHOLDERS = {"", "# YOUR CODE HERE", "raise NotImplementedError()", *PROSE_PLACEHOLDERS}
_PLACEHOLDERS |= {
    f"...  # {wording}" for wording in (*languages.in_each(CODE_HERE), _STORED_CODE_HERE)
}
_BINDING = re.compile(
    r"^(?:(?:async +)?def|class) +(\w+)|^(?:from +\S+ +)?import +(.+)"
    r"|^((?!\w+\()[\w(][\w, ()]*)(?::.*)?=(?!=)",
    re.M,
)
_MAGIC = re.compile(r"^([ \t]*(?:\w+ *= *)?)((?:%\w|![^=]).*)", re.M)
_TIMER = re.compile(r"\A%%time *$|^%time +", re.M)  # it changes nothing that the code does
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_PARSING = threading.Lock()  # warning filters are shared between threads


@dataclass(frozen=True)
class Statement:
    """A top-level statement. Two are equal if they differ only in comments and layout."""

    text: str = field(compare=False)  # with the comments above it
    code: str
    is_definition: bool = False  # an import, a function or a class: harmless to run again

    @property
    def subjects(self) -> frozenset[str]:
        """The names that it sets or, failing that, its first word."""
        return names_bound(self.code) or frozenset(re.findall(r"\w+", self.code)[:1])


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool = True
    id: str = ""
    nbgrader: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def labels(self) -> list[str]:
        """The ids that the cell goes by, the surest first."""
        # What the student sees comes first: pasting text between cells leaves metadata behind.
        marked = ANSWER_MARKER.findall(self.source) if self.is_code else []
        return [*marked, str(self.nbgrader.get("grade_id", "")), self.id]

    @cached_property
    def bare_text(self) -> str:
        return without_placeholders(self.source)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_bound(self.source)

    @cached_property
    def names_read(self) -> frozenset[str]:
        """The notebook's names that it uses: a function's own variables are not among them."""
        code = "\n".join(statement.code for statement in statements(self.source))
        try:
            with _PARSING, warnings.catch_warnings(action="ignore"):
                scopes = [symtable.symtable(code, "<cell>", "exec")]
        except _UNPARSABLE:
            return words(self.source)
        for scope in scopes:
            scopes += scope.get_children()
        symbols = (symbol for scope in scopes for symbol in scope.get_symbols())
        return frozenset(s.get_name() for s in symbols if s.is_global() and s.is_referenced())


def read_cells(content: bytes) -> list[Cell]:
    """The cells of a notebook file, without outputs. Raises Unreadable."""
    text = decode(content)
    if not text.strip():
        raise Unreadable(_("The file is empty."))
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("{"):
            raise Unreadable(_("The file is cut short or damaged (not valid JSON).")) from error
        raise Unreadable(_("The file is not a notebook, whatever its name says.")) from error
    cells = _mapping(notebook).get("cells")
    if not isinstance(cells, list):
        raise Unreadable(_("The file is not a notebook (it has no list of cells)."))
    if len(cells) > limits.CELLS:
        raise Unreadable(_("The notebook has more than {limit:,} cells.", limit=limits.CELLS))
    if not re.search("(?i)python", language := _language(_mapping(notebook.get("metadata")))):
        raise Unreadable(
            _(
                "The notebook's language is {name:.30}, and only Python can be graded.",
                name=language,
            )
        )
    return [_cell(cell) for cell in map(_mapping, cells) if not _is_unmarked(cell)]


def own_exercises_in(content: bytes) -> str | None:
    """The exercises.py that comes with a readable notebook made from a lecturer's masters."""
    metadata = _mapping(json.loads(decode(content), strict=False).get("metadata"))
    return _mapping(metadata.get("course")).get("exercises")


def _is_unmarked(cell: dict[str, Any]) -> bool:
    """Such a cell earns nothing, and may fit a model, so it is not run."""
    tags = _mapping(cell.get("metadata")).get("tags")
    return isinstance(tags, list) and "unmarked" in tags


def _language(metadata: dict[str, Any]) -> str:
    kernel, last_run = _mapping(metadata.get("kernelspec")), _mapping(metadata.get("language_info"))
    by_kernel_name = "R" if kernel.get("name") == "ir" else "Python"  # Colab may give only this
    return str(kernel.get("language") or last_run.get("name") or by_kernel_name)


def decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        why = _("The file is not a notebook as Jupyter saves one: it is not text in UTF-8.")
        raise Unreadable(why) from error


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return Cell(
        source=text.replace("\r\n", "\n").encode("utf-8", errors="replace").decode("utf-8"),
        is_code=cell.get("cell_type") == "code",
        id=str(cell.get("id", "")),
        nbgrader=_mapping(_mapping(cell.get("metadata")).get("nbgrader")),
    )


def without_placeholders(source: str) -> str:
    """The source without placeholders or stray spaces: equal for cells that nobody changed."""
    lines = (line.rstrip() for line in source.split("\n") if line.strip() not in _PLACEHOLDERS)
    return "\n".join(lines)


def words(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", unicodedata.normalize("NFKC", source)))


def names_bound(source: str) -> frozenset[str]:
    """The names that a cell sets at its top level. Not parsed: it may hold magics or errors."""
    return words(" ".join("".join(groups) for groups in _BINDING.findall(source))) - {"as"}


@lru_cache(maxsize=1024)
def statements(source: str) -> tuple[Statement, ...]:
    """A cell's top-level statements. A cell that cannot be parsed counts as one."""
    lines = re.split(r"\r\n?|\n", source)
    parsed = _parse("\n".join(lines))
    if parsed is None:
        return (Statement(source, source),)
    groups: list[list[ast.stmt]] = []
    for node in parsed:
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)  # after a semicolon
        else:
            groups.append([node])
    ends = [*(group[-1].end_lineno for group in groups[:-1]), len(lines)]
    found = (
        Statement(
            text="\n".join(lines[start:end]).strip("\n"),
            code="\n".join(map(ast.unparse, group)),
            is_definition=all(isinstance(node, _DEFINITIONS) for node in group),
        )
        for group, start, end in zip(groups, [0, *ends], ends, strict=False)
    )
    return tuple(found)


def joined(some: Iterable[Statement]) -> str:
    return "\n".join(statement.text for statement in some)


def names_defined(source: str) -> frozenset[str]:
    """The names that one of the instructor's cells imports, or defines as functions or classes."""
    names = set()
    for node in _parse(source) or []:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {(alias.asname or alias.name).split(".")[0] for alias in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
    return frozenset(names)


def _parse(source: str) -> list[ast.stmt] | None:
    """The syntax tree, with a string in place of each line magic. A cell magic has none."""
    source = _TIMER.sub("", source)
    if not source.lstrip().startswith("%%"):
        for text in (source, _MAGIC.sub(lambda line: f"{line[1]}{line[2]!r}", source)):
            with (
                _PARSING,
                warnings.catch_warnings(action="ignore"),  # about a student's "\d", for example
                suppress(*_UNPARSABLE),
            ):
                body = ast.parse(text).body
                ast.unparse(ast.Module(body, []))  # fails here if it is nested too deeply
                return body
    return None
