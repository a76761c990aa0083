"""The pieces of HTML that the book's pages have in common, as MyST."""

import json
from html import escape
from typing import Any

from course_tools.authoring.site import lite


def raw(html: str) -> str:
    return f"``````{{raw}} html\n{html}\n``````"


def code(source: str) -> str:
    return f"``````python\n{source}\n``````"


def data(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return '<script type="application/json">{}</script>'.format(text.replace("<", r"\u003c"))


def buttons(links: dict[str, str], about: str) -> str:
    anchors = "".join(f'<a href="{address}">{words}</a>' for address, words in links.items())
    return raw(f'<p class="resume"></p><div class="ways"><p>{anchors}</p><p>{about}</p></div>')


def interactive(state: dict[str, Any], still: str) -> str:
    return f'<div class="interactive">{data(state)}{still}</div>'


def in_lab(language: str, notebook: str) -> str:
    return escape(f"../{lite.link(language, notebook)}")
