"""Fit a text to the place where it is shown."""

import re
from html import escape


def inline_html(text: object) -> str:
    """Escape the text, and set what stands between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(str(text), quote=False))


def shorten(text: str, limit: int = 200) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def fenced(code: str, language: str = "python") -> str:
    """A Markdown block of code, which nothing in the code can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    lines = code.strip("\n").rstrip()
    return f"{fence}{language}\n{lines}\n{fence}"
