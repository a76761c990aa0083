"""The parts of the report as HTML, and its two frames: a notebook's cell, and a file to send."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from course_lib.messages import Listing, Message, _, language_code
from course_lib.metrics.matrix import NO_MATHS, as_html
from course_lib.plots.style import Picture
from course_tools.course.hangul import font_faces, whole_words
from course_tools.course.index import HOME
from course_tools.course.lesson import Lesson
from course_tools.course.text import inline_html
from course_tools.report.intervals import LOWER_IS_BETTER
from course_tools.report.sections.tables import Section
from course_tools.report.sections.verdict import Verdict
from course_tools.report.wording import Noted, paragraph

# A notebook gets no colours and no style sheet: the page takes on the theme, and survives a
# sanitiser. It gets no headings either, since they would enter its table of contents.
_IN_A_CELL = {
    "<h2>": "<p><strong>",
    "</h2>": "</strong></p>",
    "<header>": '<div style="border-left: 4px solid; padding-left: 1em; margin-bottom: 1em">',
    "</header>": "</div>",
    "<footer>": '<div style="font-size: 85%">',
    "</footer>": "</div>",
    "<table>": '<div style="overflow-x: auto"><table style="margin-left: 0; table-layout: auto; '
    'font-size: 100%">',
    "</table>": "</table></div>",
    "<th ": '<th style="text-align: left" ',
    "<td data": '<td style="text-align: left; white-space: nowrap" data',
    '<td class="words">': '<td style="text-align: left; min-width: 14em">',
}
_FILE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">
<title>{title}</title>
<style>{style}</style>
</head>
<body class="{outcome}">
<h1>{title}</h1>
{body}
</body>
</html>
"""


def in_a_cell(body: str) -> str:
    for tag, styled in _IN_A_CELL.items():
        body = body.replace(tag, styled)
    return f'<div class="{NO_MATHS}" style="max-width: 70em{whole_words(body)}">\n{body}\n</div>'


def as_file(title: Message, verdict: Verdict, body: str) -> str:
    style = Path(__file__).with_name("sent.css").read_text("utf-8") + font_faces(f"{title}{body}")
    language = language_code().replace("_", "-")
    return _FILE.format(
        language=language, title=text(title), style=style, outcome=verdict.outcome, body=body
    )


def text(*sentences: object) -> str:
    """Backticks mark code in the course's own wording, but not in the user's labels."""

    def marked_up(part: Any) -> Any:
        if isinstance(part, Message):
            values = {name: marked_up(value) for name, value in part.values.items()}
            return str(Message(inline_html(part.wording), values))  # str() chooses Korean particles
        if isinstance(part, Listing):
            return Listing([marked_up(item) for item in part.items], part.style)
        if isinstance(part, Noted):
            return f"{text(part.value)}<br><small>{text(part.note)}</small>"
        return part if isinstance(part, int | float) else as_html(part)

    return paragraph(*map(marked_up, sentences))


def tagged(tag: str, *sentences: object) -> str:
    return f"<{tag}>{text(*sentences)}</{tag}>" if sentences else ""


def listing(heading: Message, items: Iterable[str]) -> str:
    joined = "".join(f"<li>{item}</li>" for item in items)
    return f"{tagged('h2', heading)}<ul>{joined}</ul>" if joined else ""


def section(found: Section) -> str:
    header, *rows = found.table
    heads = [*header, *[_("In words")] * bool(found.remarks)]
    lines = [
        "<thead><tr>",
        *(f'<th scope="col">{text(head)}</th>' for head in heads),
        "</tr></thead>",
    ]
    for number, (name, *cells) in enumerate(rows):
        # On a phone a row becomes a card, and each cell names its own column.
        lines += [f'\n<tr><th scope="row">{text(name)}</th>']
        for head, cell in zip(header[1:], cells, strict=True):
            lines += [f'<td data-head="{escape(str(head))}">{text(cell)}</td>']
        if found.remarks:
            lines += [f'<td class="words">{text(*found.remarks[number])}</td>']
        lines += ["</tr>"]
    opening = tagged("h2", found.heading) + tagged("p", *found.introduction)
    return f"{opening}<table>{''.join(lines)}</table>"


def gauge(verdict: Verdict) -> str:
    """The verdict's interval as a bar, beside a line at no difference."""
    if not (ends := verdict.lead.interval):
        return ""
    low, value, high = (
        50 + 46 * x / max(map(abs, ends)) for x in (ends.low, verdict.lead.value, ends.high)
    )
    sides = [_("model worse"), _("model better")]
    left, right = map(text, sides[::-1] if verdict.metric in LOWER_IS_BETTER else sides)
    return (
        f'<div class="gauge" aria-hidden="true"><span>← {left}</span><b>0</b><span>{right} →</span>'
        f'<svg><line x1="50%" x2="50%" y2="100%"/><rect x="{low:.1f}%" y="9" height="10" rx="3" '
        f'width="{high - low:.1f}%"/><circle cx="{value:.1f}%" cy="14" r="5"/></svg></div>'
    )


def figures(pictures: Iterable[tuple[Picture, Message]]) -> str:
    drawn = "".join(
        f'<figure><img alt="{escape(picture.alt)}" src="data:image/png;base64,'
        f'{b64encode(picture.png()).decode()}">{tagged("figcaption", how)}</figure>'
        for picture, how in pictures
    )
    return f'<div class="pictures">{drawn}</div>'


def linked(lesson: Lesson) -> str:
    """A link works if the lesson lies beside this notebook, as it does in a learner's copy."""
    file = Path(f"{lesson.name}.ipynb")
    # The course's own notebooks keep their outputs, which are also shown far from this folder.
    if file.exists() and Path(HOME).exists():
        return f'<a href="{quote(file.name)}">{text(lesson.title)}</a>'
    return text(lesson.title)
