"""Formulas written as text: evaluate them, and search their near misses."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product
from types import CodeType
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis import edits
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial, code_slip
from course_tools.tutor.running.values import plain

Variables = dict[str, Any]
# The mistake's id, the formula, its name, and what it does.
Named = Sequence[tuple[str, str, Message, Message]]

ORDER_OF_SIGNS = _("Python works out `**` first, then `*` and `/`, then `+` and `-`.")
_SIGNS = ("+", "-", "*", "/", "**")
_FUNCTIONS = {
    "__builtins__": {},
    # An edit can put any of the similar functions into a formula.
    **{name: getattr(np, name) for group in edits.SIMILAR_FUNCTIONS for name in group},
    **{name: getattr(np, name) for name in ("exp", "round", "sort", "where")},
    "max": lambda *values: np.maximum(*values) if len(values) == 2 else np.max(*values),
    "min": lambda *values: np.minimum(*values) if len(values) == 2 else np.min(*values),
    "int": np.trunc,
    "correlation": lambda first, second: np.corrcoef(first, second)[0, 1],
}


@lru_cache(maxsize=4096)
def _compiled(formula: str) -> CodeType:
    return compile(formula, "<formula>", "eval")


def raw_value_of(formula: str, variables: Variables) -> Any:
    # Only the course's own formulas come here, never a learner's text.
    return eval(_compiled(formula), _FUNCTIONS, variables)


def value_of(formula: str, variables: Variables) -> Any:
    """The formula's plain value, or nan where it is undefined."""
    try:
        return plain(raw_value_of(formula, variables))
    except (ArithmeticError, TypeError, ValueError):
        return float("nan")


def names_in(formula: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[A-Za-z_]\w*", formula)))


def substitute(formula: str, **replacements: str) -> str:
    return re.sub(r"[A-Za-z_]\w*", lambda name: replacements.get(name[0], name[0]), formula)


@dataclass(frozen=True)
class Search:
    """The evidence, with the ways to write the right formula."""

    evidence: Evidence
    variables: Callable[[Trial], Variables]
    forms: Sequence[str]
    extras: Sequence[str]

    def matches(self, formula: str) -> bool:
        return self.evidence.matches(lambda trial: value_of(formula, self.variables(trial)))

    def named(self, table: Named) -> Iterator[Cause]:
        for mistake, formula, name, meaning in table:
            if self.matches(formula):
                says = _("Your function computes {name}, `{formula}`.", name=name, formula=formula)
                yield Cause(mistake, says, [meaning])

    def missing_brackets(self) -> Iterator[Cause]:
        for form in self.forms:
            yield from map(brackets_missing_in, filter(self.matches, without_brackets(form)))

    def wrong_signs(self) -> Iterator[Cause]:
        """Formulas with one of + - * / ** typed in the place of another."""
        for form in self.forms:
            for sign, other in product(re.finditer(r"\*\*|[-+*/]", form), _SIGNS):
                formula = form[: sign.start()] + other + form[sign.end() :]
                # Nobody writes `1 * R` or `1 ** R`, though each equals a likelier formula.
                is_likely = form[sign.end()] == " " and not re.search(r"\b1 \*", formula)
                if other != sign[0] and is_likely and self.matches(formula):
                    advice = _("Look at the sign `{sign}`.", sign=other)
                    yield computes("wrong_operation", formula, advice)

    def near_misses(self, *similar_names: Sequence[str]) -> Iterator[Cause]:
        """Formulas that are one change away from the right one."""
        groups = [*similar_names, self.extras]
        for form in self.forms:
            for mistake, advice, formula in _changed(form, groups):
                # Nobody writes `beta ** 0`, though it equals a likelier formula.
                if not re.search(r"\* 0(?!\.)", formula) and self.matches(formula):
                    yield computes(mistake, formula, advice)


def computes(mistake: str, formula: str, *remarks: Message) -> Cause:
    return Cause(mistake, _("Your function computes `{formula}`.", formula=formula), remarks)


def brackets_missing_in(formula: str) -> Cause:
    says = _("Brackets are missing: your function computes `{formula}`.", formula=formula)
    return code_slip("missing_brackets", says, ORDER_OF_SIGNS)


def with_legend(cause: Cause, meanings: Mapping[str, Message]) -> Cause:
    """Explain the names in the formula that the headline shows."""
    names = names_in(cause.headline.values.get("formula", ""))
    legend = dict.fromkeys(meaning for name, meaning in meanings.items() if name in names)
    return replace(cause, details=[*cause.details, *legend])


def _changed(form: str, groups: Sequence[Sequence[str]]) -> Iterator[tuple[str, Message, str]]:
    change_a_name = edits.change_a_name(*groups)
    for mistake, advice, rule in [
        ("missing_piece", _("A piece of the formula is missing."), edits.drop_a_piece),
        ("wrong_piece", _("One quantity in it is not the right one."), change_a_name),
        ("wrong_operation", _("One operation in it is not right."), edits.change_an_operation),
        ("wrong_number", _("One number in it is not right."), edits.change_a_number),
        ("wrong_number", _("One number in it is not right."), edits.number_for_a_piece),
    ]:
        tree = ast.parse(form, mode="eval")
        yield from ((mistake, advice, ast.unparse(tree)) for _node in edits.apply(tree, rule))


def without_brackets(formula: str) -> Iterator[str]:
    opened, pairs = [], []
    for place, sign in enumerate(formula):
        if sign == "(":
            opened.append(place)
        elif sign == ")":
            start = opened.pop()
            if not formula[start - 1 : start].isalnum():  # not the brackets of a call
                pairs.append((start, place))
    for count in range(1, len(pairs) + 1):
        for chosen in combinations(pairs, count):
            dropped = {place for pair in chosen for place in pair}
            yield "".join(sign for place, sign in enumerate(formula) if place not in dropped)
