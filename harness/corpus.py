"""Invented answers in the styles that beginners write, each model-labelled with its true cause.

In answers/*.txt, `[id]` starts an exercise, and `cause: body` is a function of `(t, p)`, with
further lines indented by two spaces. The cause is `right`, `unknown`, or the mistake's id (`a|b`
for either). `[id] a, b, c` names other arguments. A comment above an answer says what is wrong.
"""

import linecache
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_NOTEBOOK = """
import math, statistics
from collections import Counter
from fractions import Fraction
import numpy as np
import pandas as pd
from course_lib import metrics

truth = np.array([0, 1, 1, 1, 1, 1, 1, 0, 1, 0])
kit = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0, 1])
people = 10

def four(t, p):
    pairs = list(zip(t, p))
    return [pairs.count(cell) for cell in [(1, 1), (0, 1), (1, 0), (0, 0)]]
"""


def define(source: str, *, readable: bool = True) -> Any:
    """The function `answer` of this cell. As in Jupyter, its source can be read back."""
    name = f"<cell {hash(source)} {readable}>"
    if readable:
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(_NOTEBOOK, namespace)
    exec(compile(source, name, "exec"), namespace)
    return namespace["answer"]


@dataclass(frozen=True)
class Answer:
    exercise: str
    causes: list[str]
    body: str
    place: str
    arguments: str

    @property
    def is_right(self) -> bool:
        return self.causes == ["right"]

    def function(self, *, readable: bool = True) -> Any:
        lines = self.body.splitlines()
        # Two shorthands keep the files short: the counts, and precision and recall, are ready.
        if re.search(r"\b[PR]\b", self.body):
            lines.insert(0, "P, R = TP / (TP + FP), TP / (TP + FN)")
        if re.search(r"\b(TP|FP|FN|TN)\b", "\n".join(lines)):
            lines.insert(0, "TP, FP, FN, TN = four(t, p)")
        body = textwrap.indent("\n".join(lines), "    ")
        return define(f"def answer({self.arguments}):\n{body}\n", readable=readable)


def answers() -> list[Answer]:
    paths = sorted(Path(__file__).with_name("answers").glob("*.txt"))
    return [answer for path in paths for answer in answers_in(path)]


def answers_in(path: Path) -> Iterator[Answer]:
    text, exercise, arguments = path.read_text(encoding="utf-8"), "", ""
    for entry in re.finditer(r"^\[(\w+)\](.*)|^([\w|]+):(.*(?:\n  .*)*)", text, re.M):
        if entry[1]:
            exercise, arguments = entry[1], entry[2].strip() or "t, p"
        else:
            body = entry[4].replace("\n  ", "\n").strip()
            line = text.count("\n", 0, entry.start()) + 1
            yield Answer(exercise, entry[3].split("|"), body, f"{path.stem}:{line}", arguments)
