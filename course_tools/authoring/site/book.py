"""Turn one language's pages into HTML with Sphinx."""

import logging
import re
import shutil
from pathlib import Path
from typing import Any

from babel import Locale
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from course_lib import paths
from course_lib.messages import say
from course_tools.authoring.site import questions, search
from course_tools.course import index
from course_tools.render import formulas

_THEME = Path(__file__).with_name("theme")
# Each may use those before it.
_SCRIPTS = ["course", "page", "lines", "memory", "review", "typed", "tables", "practice"]
_SCRIPTS += ["question", "choices", "book", "place", "progress"]
_SETTINGS = {
    "extensions": ["myst_parser"],
    "myst_enable_extensions": ["colon_fence", "dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_dmath_allow_space": False,  # as in the decks, "$5 and $10" is money
    "myst_dmath_allow_digits": False,
    "html_theme": "furo",
    "html_math_renderer": "mathml",
    "html_use_index": False,
    "html_copy_source": False,
    "html_permalinks": False,
    "html_sidebars": {
        "**": [
            "sidebar/brand.html",
            "languages.html",
            "search_box.html",
            "sidebar/scroll-start.html",
            "sidebar/navigation.html",
            "sidebar/scroll-end.html",
        ]
    },
    "templates_path": ["theme"],
    "html_static_path": ["theme/static"],
    "html_css_files": ["formulas.css", "book.css"],
    "html_js_files": [(f"{name}.js", {"defer": "defer"}) for name in _SCRIPTS],
    "pygments_style": "a11y-high-contrast-light",
    # A line that starts with `%`, for example, is plain text in Jupyter.
    "myst_disable_syntax": ["myst_line_comment", "myst_target", "myst_role"],
}


def write_book(source: Path, out: Path, language: str, languages: list[str]) -> None:
    """`source` holds the pages. The other `languages` are in folders beside `out`."""
    logging.basicConfig()  # or the colours of the code, once imported, make every library chatter
    context = {
        "say": say,
        "language": language,
        "languages": {code: Locale.parse(code).display_name for code in languages},
        "complaints": questions.complaints(),
    }
    settings = _SETTINGS | {"project": index.title(), "html_title": index.title()}
    conf = f"from {__name__} import setup\npygments_dark_style = 'a11y-dark'"
    (source / "conf.py").write_text(conf, "utf-8")
    # Copied, as Sphinx fails on a path in its settings that the locale cannot spell.
    shutil.copytree(_THEME, source / "theme")
    for name in ("NotoSansKR-Regular.otf", "OFL.txt"):
        shutil.copy(paths.LOCALE / name, source / "theme" / "static")
    (source / "theme" / "static" / "formulas.css").write_text(formulas.style(), "utf-8")
    bodies: dict[str, str] = {}
    with patch_docutils(source), docutils_namespace():
        sphinx = Sphinx(source, source, out, source / ".trees", "html", settings, status=None)
        sphinx.connect("html-page-context", lambda *page: _prepare(page[3], context, bodies))
        sphinx.build()
    (out / "searchindex.js").unlink()  # Sphinx's own search misses a Korean word with a particle
    (out / "sections.js").write_text(search.index(bodies), "utf-8")


def from_above(page: str, folder: str) -> str:
    """A page of this folder, with the addresses that it needs one folder higher."""
    return re.sub(r'\b(href|src|action)="(?!#|\w+:)', rf'\1="{folder}/', page)


def setup(sphinx: Sphinx) -> None:
    sphinx.add_html_math_renderer("mathml", (_formula, None), (_formula, None))


def _prepare(page: dict[str, Any], context: dict[str, Any], bodies: dict[str, str]) -> None:
    # A search result leads to a section only if its heading has the id.
    body = re.sub(r'<section( id="[^"]*")>(\s*<h\d)', r"<section>\2\1", page.get("body", ""))
    page.update(context, body=body)
    bodies[page["pagename"]] = body


def _formula(writer: Any, node: nodes.Element) -> None:
    typeset = formulas.inline if isinstance(node, nodes.math) else formulas.display
    writer.body.append(typeset(node.astext()))
    raise nodes.SkipNode
