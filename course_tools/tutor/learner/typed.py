"""Read the numbers that a learner types. The text is parsed, and never run.

A text that people mean in two ways gets advice, and no value. The book's `typed.js` has the same
grammar, and tests/tutor/typed_cases.txt holds both to it.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "/") signed | power}      the last as in 2(3) and 2√3
    signed  = ("+" | "-") signed | power
    power   = single [raised digits] ["%"] ["^" signed]
    single  = number | "(" sum ")" | "√" single        a number is 1.5, 1e-3, 1 000, ½ or 1½
"""

import math
import re
import unicodedata

from course_lib.messages import _
from course_tools.tutor.feedback import Feedback, not_yet

_LONGEST = 200
ADVICE = {
    "blank": _("Type your answer first."),
    "long": _("This is too long. Type at most {limit} characters.", limit=_LONGEST),
    "comma": _("Type one number, with a point before its decimals: `0.5`."),
    "thousands": _(
        "This comma can mean two things. Type thousands without it, as in `1500`, or decimals "
        "with a point, as in `1.5`."
    ),
    "two_ways": _(
        "This can be read in two ways. Type one number, or write the calculation with `*`, `/` "
        "and brackets, as in `1 / (2 * 3)`."
    ),
    "brackets": _("The brackets do not match. Each `(` needs one `)`."),
    "zero": _("This divides by 0, so it has no value."),
    "unreadable": _("This cannot be read as a number. You can type `3/8`, `0.375` or `37.5%`."),
    "several": _(
        "Type one number for each name. Put a comma and a space between them, and a point before "
        "decimals: `3/8, 0.5`."
    ),
}

# Each sign is listed, because Unicode's own normal form would turn 2³ into 23, and ①② into 12.
_SAME_AS = {
    "": "\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u2060\u2066\u2067\u2068"
    "\u2069\ufe0f\ufeff",
    " ": "\t\n\r\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63",
    "*": "×✕✖∗",
    "·": "⋅∙•",
    "/": "⁄∕",
    " / ": "÷",
    "(": "[{",
    ")": "]}",
    ".": "\u066b。",
    ",": "\u060c、",
    "'": "\u066c’_",
    "%": "\u066a",
}
_ZEROS = "\u0660\u06f0\u0966\u09e6\u0e50"  # Arabic, Persian, Devanagari, Bengali and Thai
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_SIGNS = {ord(sign): usual for usual, signs in _SAME_AS.items() for sign in signs} | {
    ord(zero) + digit: str(digit) for zero in _ZEROS for digit in range(10)
}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")

_TWO_WAYS = [
    r"(^|[^\d.])0[xX]",  # 0x10
    r"^[^.]*\d·\d[^.]*$",  # 0·75
    r"\+-",  # 0.5+-0.1
    r"\d \d{3}/\d{3}",  # 1 250/2000
    r"\.\d*\(\d+\)",  # 0.1(6)
    r"^-?[\d.]+( \([\d./ %]+\)|\((\d+ ?/ ?\d+|[\d.]+%)\))$",  # 0.75 (3/4)
    r" / [\d.]+[-+*/]|\d[-+][\d.]+ / ",  # 3 / 3+5
    r"√ ?[\d.]+[+/]|\^ ?1/",  # √36/4 and 9^1/2
    r"(^[^%]*|[^%) ] ?)/ ?[\d.]+ ?%",  # 100/3%
    r"^(?!1 ?-)[^%]*[\d)] ?[-+] ?[\d.]+ ?%$",  # 100-20%
]
_DIGITS = re.compile(r"[\d.]+([ ,'][\d.]+)+", re.ASCII)
_GROUPS = re.compile(r"^[1-9]\d{0,2}([ ,'])\d{3}(\1\d{3})*(\.\d*)?$")
_MIXED = r"^(-?)(\d+) (\d\d?)/(\d\d?)( ?%)?$"  # 15 1/2
_TOKEN = r"(?:\d+ ?)?[¼-¾⅐-⅞]|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[⁺⁻]?[⁰¹²³⁴-⁹]+|[^ ]"
# Without a space, the comma in 0,75 or 1,000 or "1,5, 2" may be a part of a number.
_COMMA_IN_A_NUMBER = r"^-?0,\d+$|\d,0\d|(, |;).*\d,\d|\d,\d.*(, |;)"


class NotANumber(ValueError):
    """`kind` is a key of ADVICE."""

    def __init__(self, kind: str) -> None:
        super().__init__(ADVICE[kind])
        self.kind = kind


def advice(kind: str) -> Feedback:
    if kind == "blank":
        return not_yet("not_attempted", ADVICE[kind])
    return not_yet("wrong_form", ADVICE[kind], _("This does not count as an attempt."))


def numbers_in(text: str, *, wanted: int) -> tuple[float, ...]:
    """So many numbers, such as 3/8, 0.375 or 37.5%, with commas between several."""
    if len(text) > _LONGEST:
        raise NotANumber("long")
    text = re.sub(" +", " ", text.translate(_NARROW).translate(_SIGNS)).strip(" ")
    if not text:
        raise NotANumber("blank")
    if wanted == 1:
        return (_number(text),)
    if re.fullmatch(r"\(.*\)", text) and _brackets_match(text[1:-1]):
        text = text[1:-1]
    parts = [part.strip(" ") for part in re.split("[,;]", text.rstrip(",; "))]
    if len(parts) != wanted or not all(parts) or re.search(_COMMA_IN_A_NUMBER, text):
        raise NotANumber("several")
    return tuple(map(_number, parts))


def _number(text: str) -> float:
    text = re.sub(r"^[=≈~] ?", "", text).replace("**", "^")
    text = re.sub(r"[sS](qrt|QRT) ?\(", "√(", text)
    mixed = re.match(_MIXED, text, re.ASCII)
    if mixed and int(mixed[3]) < int(mixed[4]):
        text = mixed.expand(r"\1(\2+\3/\4)\5")
    if any(re.search(pattern, text, re.ASCII) for pattern in _TWO_WAYS):
        raise NotANumber("two_ways")
    if "," in _joined(text):
        raise NotANumber("comma")
    value = _value(_joined(text))
    # 15,500 is 15.5 in much of the world. 1,500/2,000 has the same value everywhere.
    with_points = _DIGITS.sub(lambda run: re.sub(r"^(\d+),(\d+)$", r"\1.\2", run[0]), text)
    if not math.isclose(value, _value(_joined(with_points))):
        raise NotANumber("thousands")
    return value


def _joined(text: str) -> str:
    """Without the signs between groups of three digits."""
    return _DIGITS.sub(
        lambda run: re.sub("[ ,']", "", run[0]) if _GROUPS.match(run[0]) else run[0], text
    )


def _brackets_match(text: str) -> bool:
    depth = 0
    for sign in text:
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            return False
    return depth == 0


def _value(text: str) -> float:
    if not _brackets_match(text):
        raise NotANumber("brackets")
    parser = _Parser(re.findall(_TOKEN, text, re.ASCII))
    value = parser.sum()
    if parser.tokens:
        raise NotANumber("unreadable")
    return value


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise NotANumber("unreadable")
    return value


def _to_the(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except (ValueError, OverflowError):
        raise NotANumber("unreadable") from None


class _Parser:
    """One method for each line of the grammar."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens

    def sees(self, pattern: str) -> bool:
        return bool(self.tokens and re.match(pattern, self.tokens[0], re.ASCII))

    def take(self, pattern: str) -> str:
        return self.tokens.pop(0) if self.sees(pattern) else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("[-+]"):
            value += self.product() if sign == "+" else -self.product()
        return _finite(value)

    def product(self) -> float:
        value, has_divided = self.signed(), False
        while (sign := self.take("[*·xX/]")) or self.sees("[(√]"):
            if has_divided and not sign:
                raise NotANumber("two_ways")  # 6/2(1+2)
            other, has_divided = self.signed(), sign == "/"
            if has_divided and other == 0:
                raise NotANumber("zero")
            value = _finite(value / other if has_divided else value * other)
        return value

    def signed(self) -> float:
        if sign := self.take("[-+]"):
            return self.signed() if sign == "+" else -self.signed()
        return self.power()

    def power(self) -> float:
        value = self.single()
        if raised := self.take("[⁺⁻]?[⁰¹²³⁴-⁹]"):
            value = _to_the(value, float(raised.translate(_RAISED)))
        if self.take("%"):
            if self.sees(r"\("):
                raise NotANumber("two_ways")  # 75% (3/4)
            value /= 100
        return _to_the(value, self.signed()) if self.take(r"\^") else value

    def single(self) -> float:
        if self.take("√"):
            return _to_the(self.single(), 0.5)
        if self.take(r"\("):
            value = self.sum()
            if self.take(r"\)"):
                return value
        elif mixed := self.take(r"\d* ?[¼-¾⅐-⅞]"):
            return float(mixed[:-1] or 0) + unicodedata.numeric(mixed[-1])
        elif number := self.take(r"\.?\d"):
            return _finite(float(number))
        raise NotANumber("unreadable")
