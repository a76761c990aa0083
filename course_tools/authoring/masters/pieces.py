"""Find the pieces of text in a master, and put others in their place. All else stays as it is."""

import ast
import re
import tokenize
from collections.abc import Callable, Iterator
from io import StringIO

from nbformat import NotebookNode

from course_tools.authoring.masters import prose

TEXT, CODE = "text", "code"  # gettext's contexts
Lookup = Callable[[str, str], str]  # from a context and an English piece to what replaces it
_Edit = tuple[int, int, int, int, str]  # first line and byte, last line and byte, new code

# A piece is a paragraph, a heading or a table's row, without the marks of slides.
_BETWEEN = re.compile(
    r"(\n{2,}|\n(?=[|@])|^#+ |(?:^|(?<=\n))@(?:(?:output|code)\b.*|step|notes|time)\s*)", re.M
)
_NOT_WORDS = re.compile(r"<<.+?>>|`[^`]*`|\\[a-z]+|\b(?:TP|FP|FN|TN)\b")
_WORD = re.compile(r"[A-Za-z]{2}")
_NAME_IN_CODE = re.compile(r"\w*_\w*")
_KEY_IN_FIELD = re.compile(r"'[^'{}]*'(?=[^{}]*\})")
_COMMENT = re.compile(r"(?:#:.*?)?# (?!noqa)(.+)")  # also in a line of starter code
# These arguments choose what a function does, even where the same word is shown elsewhere.
_CHOICES = {"average", "class_weight", "colour_as", "frames", "scoring"}


def in_cell(cell: NotebookNode, lookup: Lookup) -> str:
    if cell.cell_type == "markdown":
        return in_prose(cell.source, lookup)
    # An answer is checked in the same way in every language, so its strings stay.
    return _in_code(cell.source, lookup, with_strings="answer" not in cell.metadata)


def in_prose(text: str, lookup: Lookup) -> str:
    parts = _BETWEEN.split(text)
    for place in range(0, len(parts), 2):
        piece = parts[place].strip()
        if _WORD.search(_NOT_WORDS.sub("", piece)):
            parts[place] = parts[place].replace(piece, lookup(TEXT, piece))
    # A field may name a row or a column whose label is translated.
    return prose.with_expressions("".join(parts), lambda code: _in_code(code, lookup))


def _in_code(code: str, lookup: Lookup, *, with_strings: bool = True) -> str:
    tree = ast.parse(code)
    edits = [*_comments(code, lookup), *_strings(tree, code, lookup, with_strings)]
    lines = code.encode().splitlines(keepends=True)
    for first, start, last, end, new in sorted(edits, reverse=True):
        lines[first - 1 : last] = [lines[first - 1][:start] + new.encode() + lines[last - 1][end:]]
    return b"".join(lines).decode()


def _comments(code: str, lookup: Lookup) -> Iterator[_Edit]:
    for token in tokenize.generate_tokens(StringIO(code).readline):
        if token.type == tokenize.COMMENT and (comment := _COMMENT.fullmatch(token.string)):
            line, column = token.start
            start = len(token.line[: column + comment.start(1)].encode())
            if _WORD.search(words := comment[1]):
                yield line, start, line, start + len(words.encode()), lookup(CODE, words)


def _strings(node: ast.AST, code: str, lookup: Lookup, wanted: bool) -> Iterator[_Edit]:
    if isinstance(node, ast.JoinedStr | ast.Constant):
        written = ast.get_source_segment(code, node) or ""
        is_docstring = written.startswith('"""')
        if (wanted or is_docstring) and (new := _translated(node, written, lookup)):
            assert node.end_lineno and node.end_col_offset is not None
            yield node.lineno, node.col_offset, node.end_lineno, node.end_col_offset, new
    elif not (isinstance(node, ast.keyword) and node.arg in _CHOICES):
        for child in ast.iter_child_nodes(node):
            yield from _strings(child, code, lookup, wanted)


def _translated(node: ast.JoinedStr | ast.Constant, written: str, lookup: Lookup) -> str | None:
    """The string's new code, if it changes."""
    if isinstance(node, ast.Constant):
        if not isinstance(node.value, str):
            return None
        english, words = node.value, node.value
    else:
        english = "".join(map(_as_template, node.values))
        words = "".join(str(part.value) for part in node.values if isinstance(part, ast.Constant))
    new = lookup(CODE, english) if _WORD.search(_NAME_IN_CODE.sub("", words)) else english
    if isinstance(node, ast.JoinedStr):
        new = _KEY_IN_FIELD.sub(lambda key: _in_code(key[0], lookup), new)
    if new == english:
        return None
    opening = re.match(r"""(f?)r?(\"""|"|')""", written)
    assert opening
    quote = opening[2]
    escaped = new.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    escaped = escaped if quote == '"""' else escaped.replace("\n", "\\n")
    return f"{'f' * isinstance(node, ast.JoinedStr)}{quote}{escaped}{quote}"


def _as_template(part: ast.expr) -> str:
    if isinstance(part, ast.Constant):
        return str(part.value).replace("{", "{{").replace("}", "}}")
    assert isinstance(part, ast.FormattedValue)
    conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
    style = part.format_spec.values if isinstance(part.format_spec, ast.JoinedStr) else []
    form = f":{''.join(map(_as_template, style))}" if style else ""
    return f"{{{ast.unparse(part.value)}{conversion}{form}}}"
