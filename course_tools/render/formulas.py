"""TeX as MathML, which a browser sets by itself, in any script, and a screen reader can read."""

import re
from base64 import b64encode
from functools import cache
from html import unescape
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from course_lib.messages import say

_GAP = r"\\q?quad\b"
_RELATION = r"(?==|\\(?:approx|le|ge)\b)"
_BEFORE_A_SIGN = set("=≈<>≤≥([,∑")
_ACCENTS = {"^": "ˆ", "¯": "¯"}
_ENVIRONMENTS = re.compile(r"aligned|align\*?|array|cases|[pbv]?matrix")
_LAYOUT = re.compile(
    "display(style)?|mathvariant|stretchy|fence|form|accent(under)?|movablelimits|linethickness"
    "|(min|max)size|[lr]space|width|scriptlevel|(column|row)(align|lines|spacing)|notation"
)


def inline(tex: str) -> str:
    return _mathml(tex, "inline")


def display(tex: str) -> str:
    """A formula on its own line. A browser never breaks one, so it is in pieces that can wrap."""
    _mathml(tex, "block")  # so that an error quotes the whole formula
    parts = (
        "".join(_mathml(piece, "block") for piece in _split(part, _RELATION))
        for part in _split(tex, _GAP)
    )
    return '<span class="formula">{}</span>'.format(" ".join(f"<span>{p}</span>" for p in parts))


@cache
def style() -> str:
    """The CSS that formulas need, with its font: many systems have no maths font."""
    font = b64encode(Path(__file__).with_name("STIXTwoMath.woff2").read_bytes()).decode()
    return Path(__file__).with_suffix(".css").read_text("utf-8").replace("{font}", font)


def _split(tex: str, border: str) -> list[str]:
    """Split at each `border` that no bracket or environment encloses."""
    parts, start, depth = [], 0, 0
    brackets = r"(\\begin\b|\\left\b|[({[])|(\\end\b|\\right\b|[)}\]])"
    for found in re.finditer(f"{brackets}|{border}", tex):
        depth += bool(found[1]) - bool(found[2])
        if not found.lastindex and not depth:
            parts.append(tex[start : found.start()])
            start = found.end()
    return [part for part in [*parts, tex[start:]] if part.strip()]


def _mathml(tex: str, mode: str) -> str:
    # The converter knows `aligned` by another name, and would print the gap of `\\[2pt]`.
    known = re.sub(r"(?<=\\\\)\[[^\]]*\]", "", tex.replace("{aligned}", "{align*}"))
    try:
        formula = convert_to_element(known, display=mode)
        for element in formula.iter():
            # The converter's own text form lets markup through, in `\text` and in `\href`.
            element.text = element.text and re.sub(r"\\([%&$#_])", r"\1", unescape(element.text))
            element.attrib = {k: v for k, v in element.attrib.items() if _LAYOUT.fullmatch(k)}
        _check(tex, formula)
    except Exception as error:  # it has an error for each kind of slip, and they share no base
        reason = str(error) or type(error).__name__
        raise ValueError(
            say("Cannot render the formula {tex}: {reason}", tex=f"${tex}$", reason=reason)
        ) from None
    _space_as_tex_does(formula)
    return tostring(formula, encoding="unicode", method="html")


def _check(tex: str, formula: Element) -> None:
    """Slips that the converter would pass over in silence."""
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}") or any(len(f) != 2 for f in formula.iter("mfrac")):
        raise ValueError(say("Its braces do not pair up."))
    if "%" in bare:
        raise ValueError(say("`%` starts a comment in TeX. Write `\\%` for per cent."))
    unknown = [n for n in re.findall(r"\\begin\{(.*?)\}", tex) if not _ENVIRONMENTS.fullmatch(n)]
    unknown += re.findall(r"\\\S+", " ".join(formula.itertext()))
    if unknown:
        raise ValueError(say("`{name}` is not known. Write it another way.", name=unknown[0]))


def _space_as_tex_does(formula: Element) -> None:
    for row in formula.iter():
        for before, after in pairwise(row):
            if after.text == "−" and before.text in _BEFORE_A_SIGN:
                after.set("form", "prefix")  # a sign, and no subtraction
        for part in row:
            if part.tag in ("mi", "mo") and re.fullmatch("[A-Za-z]{2,}", part.text or ""):
                part.tag, part.attrib = "mo", {"lspace": "0.1em", "rspace": "0.1em"}  # such as ln
            elif row.tag == "mrow" and len(row) == 1 and part.text == ",":
                part.tag = "mn"  # of 1{,}000
            elif part.tag == "mtext":  # which counts as a space, so a + beside it would get none
                part.tag, part.attrib = "mi", {"mathvariant": "normal"} | part.attrib
            elif part.text in ("|", "/"):
                part.attrib |= {"lspace": "0", "rspace": "0"}
            elif row.tag == "mover" and part.text in _ACCENTS:
                part.text, part.attrib = _ACCENTS[part.text], {"stretchy": "false"}
                row.set("accent", "true")
