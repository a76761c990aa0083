"""The metadata of notebooks and their cells. docs/contributing.md says what each tag means."""

from collections.abc import Mapping
from typing import Any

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
