"""The text of the book's pages, as search.js reads it."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from bs4 import BeautifulSoup, Tag

_UNREAD = "pre, script, form, .ways, .on-phone, .stop, .toctree-wrapper, .lessons, .quiz details"
_PASSAGES = "p, tr, .formula"
_SENTENCE_END = re.compile(r"(?<=[^A-Z\d][.?!])\s+(?=[^a-z])")


def index(bodies: Mapping[str, str]) -> str:
    """A script, from the HTML of each page's body."""
    pages = {name: _readable(body) for name, body in bodies.items()}
    synonyms = list(_synonyms(pages["glossary"])) if "glossary" in pages else []
    sections = [section for name, page in pages.items() for section in _sections(name, page)]
    data = {"SECTIONS": sections, "SYNONYMS": synonyms}
    return "".join(f"const {k} = {json.dumps(v, ensure_ascii=False)};\n" for k, v in data.items())


def _readable(body: str) -> BeautifulSoup:
    page = BeautifulSoup(body, "html.parser")
    for unread in page.select(_UNREAD):
        unread.extract()
    for formula in page("math"):
        formula.replace_with(_on_one_line(formula))
    for neighbour in page.select(".formula > span + span"):
        neighbour.insert_before(", ")
    return page


def _sections(name: str, page: BeautifulSoup) -> Iterator[dict[str, Any]]:
    """What is folded away can be found, but is never quoted: it may answer a guess."""
    headings = page.select("h1, h2, h3")
    for heading in reversed(headings):  # each inner section leaves before the one around it is read
        assert heading.parent
        section = heading.parent.extract()
        folded = " ".join(_text(fold.extract()) for fold in section.select("details"))
        passages = [each for each in section.select(_PASSAGES) if not each.find_parent("tr")]
        yield {
            "address": f"{name}.html#{heading.get('id', '')}",
            "title": _text(headings[0]),
            "heading": _text(heading),
            "sentences": [sentence for each in passages for sentence in _sentences(each)],
            "folded": folded,
        }


def _sentences(passage: Tag) -> list[str]:
    if passage.name == "tr":
        return [" | ".join(filter(None, map(_text, passage(["th", "td"]))))]
    return _SENTENCE_END.split(_text(passage))


def _synonyms(glossary: BeautifulSoup) -> Iterator[list[str]]:
    """A term's names in both languages. Other names stand in brackets, with commas."""
    for row in glossary.select("tbody tr"):
        names = re.split(r"[()|]|,(?=[^(|]*\))", "|".join(map(_text, row("td")[:2])))
        yield [name.strip() for name in names if name.strip()]


def _text(node: Tag) -> str:
    return re.sub(r"(?<=\() | (?=[),.]( |$))", "", " ".join(node.text.split()))


def _as_one(part: str) -> str:
    part = part.strip()
    is_one = re.fullmatch(r"[\d.]+|[^\W\d]\w*|\([^()]*\)", part)
    return part if is_one else f"({part})"


def _on_one_line(node: Tag) -> str:
    """MathML as it would be typed. Its bare text would run a fraction's two parts together."""
    parts = [_on_one_line(child) for child in node.find_all(recursive=False)]
    held = list(map(_as_one, parts))
    match node.name:
        case "mfrac":
            return f" {held[0]}/{held[1]} "
        case "msqrt":
            return f"√({''.join(parts)})"
        case "msup":
            return parts[0] + ("²" if parts[1] == "2" else f"^{held[1]}")
        case "msub" | "munder":
            return parts[0] + (parts[1] if parts[1].isdigit() else f"_{held[1]}")
        case "msubsup" | "munderover":
            return f"{parts[0]}_{held[1]}^{held[2]} "
        case "mover":
            return parts[0] + (
                "\N{COMBINING CIRCUMFLEX ACCENT}" if parts[1] == "ˆ" else "\N{COMBINING MACRON}"
            )
        case "mtable":
            return "; ".join(parts)
        case "mtr":
            return " ".join(parts)
        case "mi" | "mo" if node.text in ("ln", "log", "min", "max"):
            return f" {node.text} "
        case "mspace":
            return " "
        case "mo" if node.text in set("=+−×·≈≤≥<>"):
            return f" {node.text} "
    return "".join(parts) or node.text
