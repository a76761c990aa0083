"""What a code cell showed in the notebook, as blocks of a page."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from io import BytesIO
from typing import Any

from nbformat import NotebookNode
from PIL import Image, ImageChops

from course_lib.messages import say
from course_tools.course import hangul
from course_tools.render import formulas, markup

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


@dataclass(frozen=True)
class Block:
    """A piece of a page. On a slide, it appears after `step` key presses."""

    kind: str  # words, code, output, picture or interactive
    html: str = ""
    step: int = 0
    widget: dict[str, Any] | None = None

    @property
    def is_visual(self) -> bool:
        return self.kind in ("picture", "interactive")


def blocks_of(cell: NotebookNode, lesson: NotebookNode | None = None) -> list[Block]:
    """Warnings are left out. Without its `lesson`, an interactive is only a picture."""
    shown = [output for output in cell.get("outputs", ()) if output.get("name") != "stderr"]
    return [_live(output, lesson) if lesson else _still(output) for output in shown]


def _live(output: NotebookNode, lesson: NotebookNode) -> Block:
    if not (view := output.get("data", {}).get(_WIDGET_VIEW)):
        return _still(output)
    model = lesson.metadata.widgets[_WIDGET_STATE].state[view.model_id].state
    if "setup" not in model:
        raise ValueError(say("Only the interactives of `course_lib.widgets` run without a kernel."))
    widget = {key: model[key] for key in ("_esm", "_css", "setup")}
    return Block("interactive", _still(output).html, widget=widget)


def _still(output: NotebookNode) -> Block:
    if output.output_type == "error":
        raise ValueError(
            say(
                "`@output` names a cell that failed: {error}",
                error=f"{output.ename}: {output.evalue}",
            )
        )
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt", data.get("text/plain", ""))
        return Block("picture", image(trimmed(b64decode(data["image/png"])), alt))
    if "text/html" in data:
        # A notebook's style sheet would reach the whole page.
        return Block("output", re.sub(r"<style\b.*?</style>", "", data["text/html"], flags=re.S))
    if "text/latex" in data:
        tex = data["text/latex"].strip().strip("$").removeprefix(r"\displaystyle")
        return Block("words", formulas.display(tex))
    if "text/markdown" in data:
        return Block("words", markup.markdown(data["text/markdown"]))
    printed = hangul.in_columns(escape(data["text/plain"].rstrip()))
    return Block("output", f"<pre>{printed}</pre>")


@lru_cache(maxsize=128)
def trimmed(png: bytes, mode: str = "RGB") -> bytes:
    """The picture without its white margins, so that it can be shown larger. Mode L is grey."""
    original = Image.open(BytesIO(png)).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", original.size, "white"), original)
    picture = picture.convert(mode)
    picture.crop(ImageChops.invert(picture).getbbox()).save(file := BytesIO(), "PNG")
    return file.getvalue()


def image(png: bytes, alt: str) -> str:
    width, height = Image.open(BytesIO(png)).size
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<img alt="{escape(alt)}" width="{width}" height="{height}" src="{source}">'
