import re
from base64 import b64decode

import pytest

from course_tools.render import formulas, markup


def text_of(html):
    return re.sub("<[^>]+>", "", html)


def test_a_formula_is_set_and_money_is_not():
    html = markup.markdown(r"So $\frac{a}{b} < 1$, for \$5 or $6 and $7.")
    assert html.count("<mfrac>") == 1
    assert text_of(html) == "So ab&lt;1, for $5 or $6 and $7.\n"


def test_aligned_rows_are_split_at_their_marks():
    html = formulas.display(r"\begin{aligned} a &= b \\[2pt] &= c && \text{5\%} \end{aligned}")
    cells = [text_of(cell) for cell in re.findall("<mtd.*?</mtd>", html)]
    assert cells == ["a", "=b", "", "=c", "", "5%"]


def test_a_long_formula_can_wrap_only_outside_its_brackets():
    html = formulas.display(r"a = \left| b = c \right| \qquad \sum_{i=1} (d = e)")
    pieces = [text_of(piece) for piece in re.findall("<math.*?</math>", html)]
    assert pieces == ["a", "=|b=c|", "∑i=1(d=e)"]


def test_a_sign_is_no_subtraction():
    assert re.findall('<mo( form="prefix")?>−', formulas.inline("x = -2 - 1")) == [
        ' form="prefix"',
        "",
    ]


def test_the_style_carries_its_font():
    [font] = re.findall(r"url\(data:font/woff2;base64,(.*?)\)", formulas.style())
    assert b64decode(font).startswith(b"wOF2")


def test_a_page_points_to_no_other_file():
    html = markup.teachers_text("[a](02.ipynb) [b](https://example.org) ![c](c.png)")
    assert html == '<p>a <a href="https://example.org">b</a> c</p>\n'


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\nosuchcommand{x}", "not known"),
        (r"\frac{1}{2", "braces"),
        (r"\frac{1}", ""),
        (r"\left( x", ""),
        (r"x^", ""),
        (r"p = 95% + x", "per cent"),
        (r"\begin{nosuch} x \end{nosuch}", "nosuch"),
    ],
)
def test_tex_that_cannot_be_set_stops_an_author_but_no_grader(tex, reason):
    with pytest.raises(ValueError, match=f"Cannot render the formula .*: .*{reason}"):
        markup.markdown(f"$${tex}$$")
    assert markup.teachers_text(f"$${tex}$$") == f"<code>{tex}</code>"
