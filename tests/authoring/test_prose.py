import json

import numpy as np
import pytest

from course_tools.authoring.masters import prose

CODE = "tree = Tree(max_depth=3)\nflagged = scores >= 0.5"


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("The accuracy is **0.9733**.", ["0.9733"]),
        ("It lost 15 messages, or 11%.", ["15", "11%"]),
        ("It is .97, or 1,019 of them.", [".97", "1,019"]),
        ("R² is −149.", ["149"]),
        ("Precision is 4/5.", ["4", "5"]),
        ("It lost 2 messages.", ["2"]),
        (r"$\frac{6}{8} = 0.75$", ["6", "8", "0.75"]),
        ("$x = 2.5$ and $y = 0.2$", ["2.5", "0.2"]),
        ("It prints `0.97`.", ["0.97"]),
        ("| TP | 6 |", ["6"]),
        ("The threshold is <<0.6>>.", ["0.6"]),
        ("The threshold is <<0.5>>, and we set `max_depth=3`.", []),
        ('It scores <<score:.4f>> on <<"200">> invented cases.', []),
        ("F1 runs from 0 to 1, and is $2PR / (P + R)$.", []),
        ("See lessons 04 and 06, step 3, or [07 MSE](07_mse.ipynb). It takes 35 minutes.", []),
        ("In 2020, a COVID-19 test\n1. was tried\n2. twice", []),
    ],
)
def test_typed_numbers_are_found(text, typed):
    assert prose.typed_numbers(text, CODE) == typed


def test_fields_are_filled_in_their_formats(capsys):
    text = "<<a:.2f>> <<a:.0%>> <<n:W>> <<n * 1000:,>> <<-n>> <<row[:2].sum()>> $x^{<<n>>}$"
    namespace = {"a": np.float64(0.876), "n": np.int64(3), "row": np.array([1.5, 2.5, 9])}
    prose.print_values(prose.fields(text), namespace)
    values = json.loads(capsys.readouterr().out)
    assert prose.fill(text, values) == "0.88 88% Three 3,000 −3 4 $x^{3}$"
