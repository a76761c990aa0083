"""Put a lecturer's image into the text itself, so that a notebook, a deck or a page carries it."""

import mimetypes
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from urllib.parse import unquote

from course_lib.messages import say

_CODE_OR_IMAGE = re.compile(r"(`+)(?s:.+?)\1|!\[([^\]]*)\]\((?!https?:|data:)<?([^)>]+)>?\)")
_KINDS = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")


def embedded(markdown: str, folder: Path) -> str:
    def replace(found: re.Match[str]) -> str:
        ticks, alt, file = found.groups()
        if ticks:
            return found[0]
        return f'<img alt="{escape(alt)}" src="{as_address(folder / unquote(file))}">'

    return _CODE_OR_IMAGE.sub(replace, markdown)


def as_address(image: Path) -> str:
    kind, _encoding = mimetypes.guess_type(image)
    if kind not in _KINDS or not image.is_file():
        raise ValueError(
            say(
                "There is no PNG, JPEG, GIF or SVG image {name}.",
                name=Path(image.parent.name, image.name),
            )
        )
    return f"data:{kind};base64,{b64encode(image.read_bytes()).decode()}"
