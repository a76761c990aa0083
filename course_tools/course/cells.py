"""The metadata of notebooks and their cells. docs/contributing.md says what each tag means."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

AnyCell = TypeVar("AnyCell", bound=dict[str, Any])

QUIZ_CALL = re.compile(r"""^quiz\(["'](\w+)["']\)""", re.M)
PYTHON = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def has_tag(cell: Mapping[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def add_tag(cell: Mapping[str, Any], tag: str) -> None:
    if not has_tag(cell, tag):
        cell["metadata"].setdefault("tags", []).append(tag)


def is_for_learners(cell: Mapping[str, Any]) -> bool:
    return not (has_tag(cell, "slide") or has_tag(cell, "build-only"))


def with_sittings(cells: Iterable[AnyCell]) -> Iterator[tuple[AnyCell, int]]:
    """Each cell, and its sitting of the core, from 1. It is 0 in the optional part."""
    sitting = 1
    for cell in cells:
        if has_tag(cell, "divider") or has_tag(cell, "unmarked"):
            sitting = 0
        elif has_tag(cell, "stop") and sitting:
            sitting += 1
        yield cell, sitting
