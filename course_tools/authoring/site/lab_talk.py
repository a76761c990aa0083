"""A lesson's prose for a page on which nothing can be run."""

import re
from collections.abc import Iterator
from itertools import groupby

# "Run the next cell, then drag …" needs only its second half.
_FIRST_RUN = re.compile(
    r"\b([Rr])un (?:the next|this|its) cell(?:,? then|,? and|,| to)\s+(\w)"
    r"|(?:다음 |이 |그 )?셀을 실행(?:한 뒤|한 다음|하고|해서),? "
)
_TELLS_TO_RUN = re.compile(
    r"\b[Rr]un\s+(?:(?:\w+\s+){0,3}(?:cells?|steps|code)\b|it\b|`)"
    r"|\bCall `\w+` in the next cell|호출(?:하세요|하십시오|해 보세요)"
    r"|실행(?:하세요|하십시오|해 보세요|해 봅시다)|실행해도 됩니다|코드를 실행(?:한|하고)"
)


def sorted_out(prose: str) -> Iterator[tuple[bool, str]]:
    """Each stretch of paragraphs, and whether it is only for somebody who works in the lab."""
    paragraphs = _FIRST_RUN.sub(_second_half, prose).split("\n\n")
    for is_for_lab, stretch in groupby(paragraphs, _is_for_lab):
        yield is_for_lab, "\n\n".join(stretch)


def _second_half(found: re.Match[str]) -> str:
    return found[2].upper() if found[1] == "R" else found[2] or ""


def _is_for_lab(paragraph: str) -> bool:
    is_prose = not re.search(r"^(#|```)", paragraph, re.M)
    return is_prose and bool(_TELLS_TO_RUN.search(paragraph))
