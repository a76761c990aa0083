"""What is typed is read as it was meant, or gets advice, in Python and in the book alike."""

import json
import math
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path
from random import Random

import playwright
import pytest

from course_lib import practice
from course_tools.authoring import site
from course_tools.tutor.learner import events, typed

LINES = Path(__file__).with_name("typed_cases.txt").read_text("utf-8").splitlines()
ROWS = [json.loads(line) for line in LINES if line.startswith("[")]
CASES = {text: result for result, *texts in ROWS for text in texts} | {
    "1" * 201: "long",
    "(" * 200: "brackets",
    "(" * 99 + "1" + ")" * 99: 1,
}
READ_ALL = """
    const read = (text) => { try { return numberIn(text) } catch (advice) { return `${advice}` } };
    console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(read)));
"""


def in_python(texts):
    def read(text):
        try:
            return typed.numbers_in(text, wanted=1)[0]
        except typed.NotANumber as error:
            return error.kind

    return list(map(read, texts))


def in_javascript(texts):
    node = shutil.which("node") or Path(playwright.__file__).with_name("driver") / "node"
    script = (Path(site.__file__).parent / "theme/static/typed.js").read_text("utf-8")
    given = json.dumps(list(texts)).encode()
    return json.loads(subprocess.check_output([node, "-e", script + READ_ALL], input=given))


def differences(texts, results, expected):
    def agree(a, b):
        return a == b if str in (type(a), type(b)) else math.isclose(a, b, abs_tol=1e-12)

    return [row for row in zip(texts, results, expected, strict=True) if not agree(*row[1:])]


in_each_language = pytest.mark.parametrize("read", [in_python, in_javascript])


@in_each_language
def test_the_table_of_cases(read):
    assert differences(CASES, read(CASES), CASES.values()) == []


def a_number(rng, comma):
    """A number in one of the ways that people write it, and what they mean."""
    whole, small, large = rng.randint(1, 99), rng.randint(2, 4), rng.randint(1000, 3_000_000)
    forms = [
        (f"{whole}", whole),
        (f"{whole / 100}", Fraction(whole, 100)),
        (f"{whole}%", Fraction(whole, 100)),
        (f"{whole}{rng.choice(['', ' '])}¾", whole + Fraction(3, 4)),
        (f"{whole}{'⁰¹²³⁴'[small]}", whole**small),
        (f"{whole}e-{small}", Fraction(whole, 10**small)),
        (f"√{whole**2}", whole),
        (f"{large:,}".replace(",", rng.choice("_' \u202f")), large),
        (f"{whole},{large % 1000:03}", (1000 * whole + large % 1000) * comma),
    ]
    text, value = rng.choice(forms)
    return text, Fraction(value)


def a_calculation(rng, depth, comma):
    """`comma` is 1 for a writer whose comma marks thousands, and 1/1000 where it marks decimals."""
    if not depth:
        return a_number(rng, comma)
    (left, a), (right, b) = (a_calculation(rng, rng.randrange(depth), comma) for _ in range(2))
    forms = [("+", a + b), ("-−\u2011", a - b), ("*×", a * b), *([("/÷", a / b)] if b else [])]
    signs, value = rng.choice(forms)
    space = rng.choice(["", " ", "\u00a0"])
    return f"({left}{space}{rng.choice(signs)}{space}{right})", value


@in_each_language
def test_a_calculation_is_never_read_as_another_number(read):
    rng = Random(0)
    commas = [1, Fraction(1, 1000)] * 1500
    meant = dict(a_calculation(rng, rng.randrange(3), comma) for comma in commas)
    results = dict(zip(meant, read(meant), strict=True))
    numbers = {text: result for text, result in results.items() if result not in typed.ADVICE}
    assert differences(numbers, numbers.values(), map(meant.get, numbers)) == []
    advised = meant.keys() - numbers.keys()
    assert [text for text in advised if not re.search(r"[,%√]|\s\d{3}/", text)] == []
    assert len(numbers) > 0.6 * len(meant)


def test_both_languages_read_any_text_alike():
    rng = Random(0)
    pieces = [*"0123456789" * 2, *"..,,  +-*/^%()'_·xe²⁻½√÷−=", "000", "250", "sqrt(", " / "]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(10_000)]
    signs = [*range(0x3100), *range(0xFE00, 0x10000)]
    texts += [f"1{chr(sign)}250" for sign in signs]
    results = in_python(texts)
    assert differences(texts, results, in_javascript(texts)) == []
    assert typed.ADVICE.keys() - set(results) == {"long", "several"}


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("3/8, 0.5", (0.375, 0.5)),
        ("36,90", (36, 90)),
        ("0.6,0.75", (0.6, 0.75)),
        ("0,1,2,3", (0, 1, 2, 3)),
        ("[15½, 2³]", (15.5, 8)),
        ("(1+2)/4, 1/(1+1)", (0.75, 0.5)),
        ("1 250; 30%;", (1250, 0.3)),
        ("１，２", (1, 2)),
    ],
)
def test_several_numbers(text, numbers):
    assert typed.numbers_in(text, wanted=len(numbers)) == numbers


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("0,75", 2),
        ("(0,75)", 2),
        ("1,000", 2),
        ("0,6, 0,75", 2),
        ("0,6, 0,75", 4),
        ("1,5; 2", 3),
        ("1,250, 30", 3),
        ("36 190", 2),
        ("1,,2", 3),
    ],
)
def test_a_comma_inside_a_number_never_makes_two_of_it(text, wanted):
    with pytest.raises(typed.NotANumber, match="a comma and a space"):
        typed.numbers_in(text, wanted=wanted)


def test_advice_costs_no_attempt(progress_file):
    question = practice("03", seed=13)
    for text, result in CASES.items():
        if result in typed.ADVICE:
            assert question.check(text).headline == typed.ADVICE[result]
    assert events.read(progress_file).events == []
