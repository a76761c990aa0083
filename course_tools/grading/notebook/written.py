"""Find all that a student added to each written question, in whichever cell they typed it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from textwrap import dedent

from course_lib.messages import _
from course_tools.course import languages
from course_tools.course.text import fenced
from course_tools.grading.notebook.cells import PROSE_PLACEHOLDERS, Cell, without_placeholders
from course_tools.grading.notebook.problem_sets import Landmark, ProblemSet

_YOUR_POINTS = tuple(languages.in_each(_("## Your points")))
_SUM = "import points_so_far"


def written_answers(problem_set: ProblemSet, cells: list[Cell]) -> dict[str, str]:
    """For each question, Markdown of what the student wrote. Their code stands in fences.

    An added cell belongs to the question of the known cell above it, or else to one that begins
    right after that cell.
    """
    if not problem_set.written:
        return {}
    outline, places = problem_set.outline, _places(problem_set, cells)
    texts: dict[str, list[str]] = {question.id: [] for question in problem_set.written}
    owner = outline[0].question
    for index, cell in enumerate(cells):
        if (place := places.get(index)) is not None:
            owner, text = outline[place].question, _added_to(outline[place], cell)
        else:
            text = "" if _is_an_ending(cells, index) else _whole(cell)
        for placeholder in PROSE_PLACEHOLDERS:
            text = text if cell.is_code else text.replace(placeholder, "")
        if owner and text.strip():
            texts[owner].append(text.strip())
        if place is not None and not owner and place + 1 < len(outline):
            owner = outline[place + 1].question
    return {question: "\n\n".join(own) for question, own in texts.items()}


def _places(problem_set: ProblemSet, cells: list[Cell]) -> dict[int, int]:
    """For each of the student's cells that was handed out, its place in the outline."""
    outline = list(enumerate(problem_set.outline))
    of_part = {each.part: place for place, each in outline if each.part}
    of_label = {each.question: place for place, each in outline if each.is_answer}
    places = {}
    for index, (cell, part) in enumerate(zip(cells, problem_set.match(cells), strict=True)):
        if part:
            places[index] = of_part[part]
        elif labelled := [of_label[label] for label in cell.labels if label in of_label]:
            places[index] = labelled[0]
    for place, landmark in outline:
        if not landmark.part and landmark.text and place not in places.values():
            unknown = (i for i, cell in enumerate(cells) if not cell.is_code and i not in places)
            shares = {index: _share_kept(landmark.text, cells[index].source) for index in unknown}
            if max(shares.values(), default=0) > 0.5:
                places[max(shares, key=shares.__getitem__)] = place
    return places


def _share_kept(original: str, text: str) -> float:
    """How much of a cell is still there. A heading that is kept counts for half."""
    lines = [line.strip() for line in original.split("\n") if line.strip()]
    kept = [line for line in lines if f"\n{line}" in f"\n{text}" or len(line) > 20 and line in text]
    has_heading = lines[0].startswith("#") and lines[0] in kept
    return sum(map(len, kept)) / sum(map(len, lines)) + 0.5 * has_heading


def _is_an_ending(cells: list[Cell], index: int) -> bool:
    """The course's last three cells. They are read only where a notebook has lost its tags."""
    text = cells[index].source
    says_how_to_hand_in = text.startswith("## ") and _SUM in cells[index - 1].source
    return text.startswith(_YOUR_POINTS) or _SUM in text or says_how_to_hand_in


def _whole(cell: Cell) -> str:
    if not cell.bare_text:
        return ""
    return fenced(cell.source) if cell.is_code else cell.source


def _added_to(landmark: Landmark, cell: Cell) -> str:
    if not landmark.question:
        return ""
    if landmark.part:
        is_changed = cell.bare_text != landmark.part.handed_out
        return _whole(cell) if is_changed and landmark.part.kind != "test" else ""
    if cell.is_code:  # one key press makes it code
        return "" if cell.bare_text == without_placeholders(landmark.text) else _whole(cell)
    return "\n\n".join(filter(None, _new_passages(landmark.text, cell.source)))


def _new_passages(original: str, text: str) -> Iterator[str]:
    """What was typed between a cell's lines, and at their ends."""
    old = [line.strip() for line in original.split("\n") if line.strip()]
    lines = text.split("\n")
    matcher = SequenceMatcher(None, old, [line.strip() for line in lines], autojunk=False)
    for change, i, j, k, m in matcher.get_opcodes():
        if change in ("insert", "replace"):
            passage = "\n".join(lines[k:m])
            for line in old[i:j]:
                passage = re.sub(rf"(?m)^ *{re.escape(line)} *", "\n", passage, count=1)
            yield dedent(passage).strip()
