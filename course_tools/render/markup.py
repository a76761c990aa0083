"""Markdown and Python source as HTML."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from course_tools.render import formulas

_LONGEST_RENDERED = 50_000  # a longer text is shown as it was typed, which is quick


def markdown(text: str) -> str:
    """An author's text. HTML passes through, and a faulty formula is an error."""
    return str(_AUTHORS.render(text, {"strict": True}))


def one_line(text: str) -> str:
    return str(_AUTHORS.renderInline(text, {"strict": True}))


@lru_cache(maxsize=128)
def teachers_text(text: str) -> str:
    """The same, with links to the web. A faulty formula is shown as typed, so grading goes on."""
    return str(_AUTHORS.render(text, {"web_links": True}))


def students_text(text: str) -> str:
    """HTML and links stay as they were typed, so none of the text is hidden, run or fetched."""
    if len(text) > _LONGEST_RENDERED:
        return f"<pre>{escape(text)}</pre>"
    return str(_STUDENTS.render(text))


def code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def _formula(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, bool]) -> str:
    tex, is_inline = tokens[at].content.strip(), tokens[at].type == "math_inline"
    try:
        return formulas.inline(tex) if is_inline else formulas.display(tex)
    except ValueError:
        if env.get("strict"):
            raise
        return f"<code>{escape(tex)}</code>"


def _link(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """A page travels alone, so most links keep only their words."""
    opening = next(token for token in tokens[at::-1] if token.type == "link_open")
    is_kept = env.get("web_links") and str(opening.attrs["href"]).startswith("http")
    return str(renderer.renderToken(tokens, at, options, env)) if is_kept else ""


def _image(renderer: Any, tokens: Sequence[Token], at: int, *rest: Any) -> str:
    is_inside = str(tokens[at].attrs["src"]).startswith("data:")
    return str(renderer.image(tokens, at, *rest)) if is_inside else escape(tokens[at].content)


def _parser(**options: bool) -> MarkdownIt:
    # As in Pandoc, "$5 and $10" is money: a formula has no space inside its signs.
    rules = {"allow_labels": False, "allow_space": False, "allow_digits": False}
    parser = MarkdownIt("commonmark", options).enable("table")
    parser.use(dollarmath_plugin, double_inline=True, **rules)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(kind, _formula)
    return parser


_STUDENTS = _parser(html=False, breaks=True).disable(["link", "image", "autolink", "reference"])
_AUTHORS = _parser(typographer=True).enable("smartquotes")
_AUTHORS.add_render_rule("link_open", _link)
_AUTHORS.add_render_rule("link_close", _link)
_AUTHORS.add_render_rule("image", _image)
_AUTHORS.add_render_rule("fence", lambda _, tokens, at, *__: code(tokens[at].content))
