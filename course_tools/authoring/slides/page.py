"""Put slides, reveal.js and the interactives into one HTML page."""

import re
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

import jinja2

from course_lib.messages import Message, language_code
from course_lib.plots import style
from course_tools.authoring.slides.outline import Slide
from course_tools.course import hangul, index
from course_tools.course.text import inline_html
from course_tools.render import formulas

# Found without importing the package, which would load Sphinx.
_REVEAL = distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")


def as_page(slides: list[Slide]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("browser"), encoding="utf-8"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # or its Hangul is missed
    templates.filters["plain"] = inline_html
    templates.globals.update(_=lambda text, **values: inline_html(Message(text, values)))
    templates.globals.update(formulas=formulas.style(), course=index.course())
    page = templates.get_template("deck.html")
    language = language_code().replace("_", "-")
    render = partial(page.render, slides=slides, colours=style, language=language)
    fonts = hangul.font_faces(render(reveal=lambda name: "", fonts=""))
    return render(reveal=_reveal_file, fonts=fonts)


def _reveal_file(name: str) -> str:
    path = Path(str(_REVEAL), name)
    text = re.sub(r"//# sourceMappingURL=\S+", "", path.read_text("utf-8"))
    # Inside a <script>, the HTML parser would take these for its own.
    return re.sub(r"<(?=!--|/?script)", r"\\x3C", text) if path.suffix == ".js" else text
