"""Fold away whatever would answer a guess. The committed notebooks show it all, for reading."""

import re
from typing import Any

from course_lib.messages import say
from course_tools.course.cells import has_tag
from course_tools.course.text import inline_html

_LETTERED_OPTION = re.compile(r"^- \*\*([A-Z])\.\*\* (.+)$", re.M)


def fold(cell: dict[str, Any]) -> None:
    """In a learner's copy, a guess is made by a click, and its answer opens by another."""
    source = "".join(cell["source"])
    if has_tag(cell, "guess"):
        options, advice = _LETTERED_OPTION.sub(_clickable, source), say("Click your guess.")
        source = f"{options}\n\n*{advice}*"
    elif has_tag(cell, "reveal") and cell["cell_type"] == "markdown":
        summary = say("After you have run the cell above, click here for the explanation.")
        source = f"<details><summary><b>{summary}</b></summary>\n\n{source}\n\n</details>"
    elif has_tag(cell, "reveal"):
        # JupyterLab shows only the first line of a hidden cell.
        advice = say("Guess, then run this cell. Its code is folded, as it holds the answer.")
        source = f"# {advice}\n{source}"
        cell["metadata"]["jupyter"] = {"source_hidden": True}
    cell["source"] = source.splitlines(keepends=True)


def _clickable(option: re.Match[str]) -> str:
    letter, text = option[1], inline_html(option[2])
    chosen = say("Your guess is {letter}. Now go on, and see.", letter=letter)
    return f"<details><summary><b>{letter}.</b> {text}</summary><p><i>{chosen}</i></p></details>"
