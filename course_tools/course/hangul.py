"""Make Korean look right in a web page, on a computer that has no Korean font.

The course's two fonts are cut from `NotoSansCJK-*.ttc`, in Debian's `fonts-noto-cjk`:

    pyftsubset FILE --font-number=1 --unicodes=20,30,3131-318E,AC00-D7A3 \\
        --layout-features= --no-hinting --name-IDs='*'
"""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from course_lib import paths

LETTER = re.compile("[ㄱ-ㆎ가-힣]")  # the Hangul of the course's font


def font_file(*, bold: bool) -> Path:
    return paths.LOCALE / f"NotoSansKR-{'Bold' if bold else 'Regular'}.otf"


def font_faces(text: str) -> str:
    """CSS that defines the family "Course Hangul" with this text's Hangul. Empty if it has none."""
    letters = "".join(set(LETTER.findall(text)))
    return "\n".join(_face(letters, bold=bold) for bold in (False, True)) if letters else ""


def whole_words(html: str) -> str:
    """What to add to a `style`, since a browser would break Korean lines inside words."""
    return "; word-break: keep-all" if LETTER.search(html) else ""


def in_columns(html: str) -> str:
    """Give each Hangul letter exactly two columns of a `<pre>`, as a terminal does."""
    style = "display: inline-block; width: 2ch; text-align: center"
    return LETTER.sub(rf'<span style="{style}">\g<0></span>', html)


def _face(letters: str, *, bold: bool) -> str:
    # Here, because `check` loads this module and a grader pays for every import.
    from fontTools import subset, ttLib

    cutter = subset.Subsetter(subset.Options(name_IDs=["*"]))  # the names hold the licence
    cutter.populate(text=letters + "0")  # an interactive scales each font by the width of its 0
    with ttLib.TTFont(font_file(bold=bold), recalcTimestamp=False) as font:
        cutter.subset(font)
        font.flavor = "woff"
        font.save(file := BytesIO())
    return (
        f'@font-face {{ font-family: "Course Hangul"; font-weight: {700 if bold else 400}; '
        "unicode-range: U+3131-318E, U+AC00-D7A3; "
        f"src: url(data:font/woff;base64,{b64encode(file.getvalue()).decode()}); }}"
    )
