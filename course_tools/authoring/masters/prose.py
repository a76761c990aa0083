"""Numbers in a lesson's prose: filled in from the running lesson, and never typed."""

import json
import re
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from course_lib.particles import with_particles
from course_tools.course import languages

_FIELD = re.compile(r"<<(.+?)>>")
_FORMAT = re.compile(r"(?P<expression>.+?)(?::(?P<format>[+,]*(?:\.\d+)?[fg%]|,|[wW]))?")
_NUMBER = re.compile(r"(?<![\w.])\.?\d+(?:[.,]\d+)*%?")
_CODE_SPAN = re.compile(r"`([^`\n]+)`")
_BOLD = re.compile(r"`[^`]*`|\*\*(.+?)\*\*(?=(\w?))", re.S)
_MATH = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.S)
_NOT_A_RESULT = re.compile(
    r"""
      \]\([^)]*\)                                           # a link's target
    | \b(?:[Ll]essons?|[Ss]teps?|Cases?|set)\ \d+(?:(?:,\ |\ and\ |\ to\ )\d+)*
    | (?:^\#\ |\[)\d\d\b                                    # a lesson's number in a title or link
    | ^\ *\d+\.\                                            # an item of a numbered list
    | \b\d+\ minutes\b
    | (?:\b[Ii]n\s|,\ |\()(?:19|20)\d\d\b                   # a year
    | COVID-19
    """,
    re.M | re.S | re.X,
)
_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def fields(text: str) -> list[str]:
    """What stands between each << and >>."""
    return _FIELD.findall(text)


def fill(text: str, values: Iterable[str]) -> str:
    """The text with these values in place of its fields."""
    remaining = iter(values)
    return _BOLD.sub(_kept_bold, with_particles(_FIELD.sub(lambda _: next(remaining), text)))


def _kept_bold(bold: re.Match[str]) -> str:
    """Markdown shows the asterisks of `**9%**입니다`, where a letter follows punctuation."""
    return f"<strong>{bold[1]}</strong>" if bold[2] and not bold[1][-1].isalnum() else bold[0]


def with_expressions(text: str, change: Callable[[str], str]) -> str:
    """The text with the expression of each field changed."""

    def changed(field: re.Match[str]) -> str:
        parts = _FORMAT.fullmatch(field[1])
        assert parts is not None
        return f"<<{change(parts['expression'])}{field[1][parts.end('expression') :]}>>"

    return _FIELD.sub(changed, text)


def evaluator(text: str) -> str:
    """Code that prints the values of the text's fields, in the lesson's kernel."""
    return f"import {__name__} as _prose\n_prose.print_values({fields(text)!r}, globals())"


def print_values(wanted: list[str], namespace: dict[str, Any]) -> None:
    """Print the fields' values as JSON. This runs inside the lesson's kernel."""
    print(json.dumps([_value_of(field, namespace) for field in wanted]))


def _value_of(field: str, namespace: dict[str, Any]) -> str:
    parts = _FORMAT.fullmatch(field)
    assert parts is not None
    value, style = eval(parts["expression"], namespace), parts["format"]
    if style in ("w", "W"):
        is_spelt = 0 <= value < len(_WORDS) and languages.current() == languages.ORIGINAL
        word = _WORDS[value] if is_spelt else str(value)
        return word.capitalize() if style == "W" else word
    if isinstance(value, Real):
        return format(value, style or "g").replace("-", "−")
    return format(value, style or "")


def typed_numbers(text: str, code: str) -> list[str]:
    """The numbers in this text that nothing ties to the lesson's code."""
    in_code = set(_NUMBER.findall(code))
    constants = [field for field in fields(text) if _NUMBER.fullmatch(field)]
    text = _NOT_A_RESULT.sub(" ", _FIELD.sub(" ", text))
    text = _CODE_SPAN.sub(lambda span: " " if span[1] in code else span[1], text)
    # Labels and bounds are 0 and 1, and formulas square and halve.
    text = _MATH.sub(lambda math: re.sub(r"(?<![\d.])2(?!\.?\d)", " ", math[0]), text)
    typed = [number for number in _NUMBER.findall(text) if number not in ("0", "1")]
    return typed + [constant for constant in constants if constant not in in_code]
