"""Guess, then see: a question before each surprise, and its slide for a vote."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_lib.messages import say
from course_tools.course.cells import add_tag, has_tag, is_for_learners

_OPTION = re.compile(r"^- (.+)$", re.M)
_SLIDE_MARK = re.compile(r"^@\w+.*\n?", re.M)


def with_votes(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    """Letter each guess's options, give it a slide, and tag the cells that would give it away."""
    made = []
    right = None  # the letter of the guess that is still open
    for cell in cells:
        made.append(cell)
        if "guess" in cell.metadata:
            _refuse_open_guess(right, cell)
            right = cell.metadata.pop("guess")
            made.append(_vote(cell, right))
        elif right and cell.cell_type == "code" and "title=" in cell.source:
            add_tag(cell, "reveal")
        elif right and cell.cell_type == "markdown" and is_for_learners(cell):
            if has_tag(cell, "reveal"):
                cell.source = f"**{_the_answer(right)}** {cell.source.strip()}"
                right = None
            elif cell.source.lstrip().startswith("#"):
                _refuse_open_guess(right, cell)
    _refuse_open_guess(right, cells[-1] if cells else None)
    return made


def _vote(guess: NotebookNode, right: str) -> NotebookNode:
    """Turn the cell into the lesson's question, and give the slide that asks the same."""
    question, _, notes = guess.source.strip().partition("\n@notes")
    letters = ascii_uppercase[: len(_OPTION.findall(question))]
    if len(letters) < 2 or right not in list(letters):
        raise ValueError(
            say(
                "A guess needs a list of options, and the letter of the right one:\n{cell}",
                cell=question,
            )
        )
    remaining = iter(letters)
    question = _OPTION.sub(lambda option: f"- **{next(remaining)}.** {option[1]}", question)
    opening = say("Guess first.")
    guess.source = f"**{opening}** {_SLIDE_MARK.sub('', question).strip()}"
    add_tag(guess, "guess")
    headline = say("Guess first, and vote")
    source = f"# {headline}\n{question}\n@notes\n**{_the_answer(right)}** {notes.strip()}"
    slide: NotebookNode = new_markdown_cell(source, metadata={"tags": ["slide", "vote"]})
    return slide


def _the_answer(letter: str) -> str:
    return say("The answer is {letter}.", letter=letter)


def _refuse_open_guess(right: str | None, cell: NotebookNode | None) -> None:
    if right and cell:
        raise ValueError(
            say(
                'A guess has no text with `tags=["reveal"]` before this cell:\n{cell}',
                cell=cell.source[:200],
            )
        )
