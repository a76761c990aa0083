"""TeX as inline SVG, which needs no font or script and takes the size and colour of its text."""

import re
from functools import cache
from itertools import pairwise, starmap
from typing import Any
from xml.etree import ElementTree

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont
from ziafont.fonttypes import BBox
from ziafont.glyph import SimpleGlyph
from ziafont.svgpath import Cubic, Lineto, Moveto, Point
from ziamath.config import config
from ziamath.mathfont import MathFont
from ziamath.tex import tex2mml
from ziamath.zmath import Math, denamespace, loadedfonts

from course_lib.messages import say
from course_tools.course import hangul

_EM = 100
_STROKES = {"moveTo": Moveto, "lineTo": Lineto, "curveTo": Cubic}
_BEFORE_A_SIGN = set("=≈<>≤≥([,∑")
_ALIGNED = re.compile(r"\\begin\{(aligned|align\*?)\}(.*)\\end\{\1\}", re.S)
_ROW_BREAK = re.compile(r"\\\\(?:\[[^\]]*\])?")


class _WithHangul(MathFont):
    """ziamath's font, which takes Hangul from the course's."""

    def findglyph(self, char: str, variant: Any) -> Any:
        if not hangul.LETTER.match(char):
            return super().findglyph(char, variant)
        # ziafont cannot read a CID font, so fontTools traces it. Both fonts have 1,000 units an em.
        font = _hangul_font(bold=variant.bold)
        letter = font.getGlyphSet()[font.getBestCmap()[ord(char)]]
        letter.draw(trace := RecordingPen())
        letter.draw(box := BoundsPen(None))
        left, bottom, right, top = box.bounds
        strokes = [_STROKES[kind](*starmap(Point, at)) for kind, at in trace.value if at]
        # ziamath looks up kerning and substitutes by a glyph's number. Number 0 has none.
        glyph: Any = SimpleGlyph(0, strokes, BBox(left, right, bottom, top), self)
        glyph.advance = lambda nextchr=None: letter.width
        return glyph


@cache
def _hangul_font(*, bold: bool) -> TTFont:
    return TTFont(hangul.font_file(bold=bold))


loadedfonts["course"] = _WithHangul(str(loadedfonts["default"].fname))


def inline(tex: str) -> str:
    return _svg(tex.strip(), in_line=True)


def display(tex: str) -> str:
    """A formula on a line of its own."""
    aligned = _ALIGNED.fullmatch(tex.strip())
    if not aligned or r"\begin" in aligned[2]:
        return f'<span class="formula">{_svg(tex.strip(), in_line=False)}</span>'
    # ziamath crowds the rows of `aligned` and loses their baselines, so the page lines them up.
    rows = [re.split(r"(?<!\\)&", row) for row in _ROW_BREAK.split(aligned[2]) if row.strip()]
    lines = ["".join(f"<span>{_part(part)}</span>" for part in row) for row in rows]
    body = "".join(f"<span>{line}</span>" for line in lines)
    return f'<span class="formula"><span class="aligned">{body}</span></span>'


def _part(tex: str) -> str:
    return _svg(tex.strip(), in_line=False) if tex.strip() else ""


@cache
def _svg(tex: str, *, in_line: bool) -> str:
    # Whole paths rather than shared symbols: the speaker view copies notes to another page.
    config.svg2, config.precision = False, 1
    try:
        _check_source(tex)
        mathml = denamespace(ElementTree.fromstring(tex2mml(tex, inline=in_line)))
        mathml.set("mathcolor", "currentColor")
        _tighten_signs(mathml)
        formula = Math(mathml, size=_EM, font="course", margin=3)
        _check_symbols(formula)
        svg = formula.svgxml()
    except Exception as error:  # its parsers raise many kinds, most of them without a message
        reason = str(error) or type(error).__name__
        raise ValueError(
            say("Cannot render the formula {tex}: {reason}", tex=f"${tex}$", reason=reason)
        ) from None
    _, top, width, height = (float(side) / _EM for side in svg.attrib["viewBox"].split())
    svg.attrib = {
        "viewBox": svg.attrib["viewBox"],
        "class": "maths",
        "role": "math",
        "aria-label": " ".join(filter(None, map(str.strip, formula.mathml.itertext()))),
        "fill": "currentColor",
        "style": f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em",
    }
    return ElementTree.tostring(svg, encoding="unicode")


def _tighten_signs(mathml: ElementTree.Element) -> None:
    """ziamath spaces the minus of `= -1` as if it were a subtraction."""
    for row in mathml.iter("mrow"):
        for before, sign in pairwise(row):
            if sign.text == "−" and before.text in _BEFORE_A_SIGN:
                sign.set("form", "prefix")


def _check_source(tex: str) -> None:
    """Slips that ziamath would pass over in silence."""
    for name in re.findall(r"\\begin\{(.*?)\}", tex):
        if not re.fullmatch(r"aligned|align\*?|array|cases|[pbv]?matrix", name):
            raise ValueError(say("ziamath does not know the environment {name}.", name=name))
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}"):
        raise ValueError(say("Its braces do not pair up."))
    if "%" in bare:
        raise ValueError(say("`%` starts a comment in TeX. Write `\\%` for per cent."))


def _check_symbols(formula: Math) -> None:
    """ziamath would draw an unknown command as it is typed, and an unknown letter as a box."""
    symbols = " ".join(formula.mathml.itertext())
    if command := re.search(r"\\\S*", symbols):
        raise ValueError(
            say("ziamath does not know {name}. Write it another way.", name=command[0])
        )
    for symbol in hangul.LETTER.sub("", symbols):
        if symbol.isprintable() and not formula.font.glyphindex(symbol):
            raise ValueError(
                say("The maths font has no {symbol!r}. Put it outside the formula.", symbol=symbol)
            )
