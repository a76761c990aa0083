"""Exercises whose answer is data: one right value, or anything that has a property."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np

from course_lib.messages import Message, _, counted
from course_tools.course.text import shorten
from course_tools.tutor.exercise import Exercise, Slip, with_givens
from course_tools.tutor.feedback import Code, Feedback, advise, not_yet
from course_tools.tutor.running.values import (
    has_blank,
    is_finite,
    is_float32,
    leaves,
    plain,
    same,
    show,
)

# Each is a middle and a margin. A margin of None is the usual one of `same`.
Ranges = list[tuple[float, float | None]]

_EXACTLY = _("You can write the calculation itself, such as `1 / 3`, and let Python work it out.")
_IMPRECISE = (
    "imprecise",
    _("This is close, but its last decimals are not right."),
    _("If you rounded a step on the way, keep more decimals there."),
    _EXACTLY,
)
_TRUNCATED = "truncated", _("This is very close, but some decimals are cut off."), _EXACTLY
_PERCENT = "percent", _("This is in percent."), _("Give a share, such as 0.25.")
_COMMAS = _(
    "Python has no decimal comma: a comma starts another value. Write `1.5` and not `1,5`. Write "
    "`1500` and not `1,500`."
)
# No decimal is doubted in an answer this near, so that z = 1.96 or an epsilon does no harm.
_FINE = 1e-5


def _cut(number: float, decimals: int) -> float:
    return math.trunc(round(number * 10.0**decimals, 6)) / 10.0**decimals


def _written_forms(number: float, decimals: int) -> list[float]:
    """The number with `decimals` decimals or more, each of them right. A half rounds either way."""
    places = range(decimals, 6)
    rounded = {round(number + nudge, n) for n in places for nudge in (-1e-9, 1e-9)}
    return sorted(rounded | {_cut(number, n) for n in places[1:]})


def _shortened(how: Callable[[float, int], float], fewest: int, number: float) -> Ranges:
    return [(form, 0) for form in sorted({how(number, n) for n in range(fewest, 10)})]


def _around(margin: float | None, number: float) -> Ranges:
    return [(number, margin)]


class Reading(NamedTuple):
    """What an answer means if each of its numbers lies in the ranges for that of `target`."""

    target: Any
    ranges: Callable[[float], Ranges]
    fault: tuple[str, Message, *tuple[Message | None, ...]] | None = None  # its id, and its words


def _about_commas(given: Any, wanted: int) -> list[Message]:
    """A number with a comma in it arrives as two values."""
    is_split = isinstance(given, tuple) and len(given) > wanted
    return [_COMMAS] if is_split and all(isinstance(each, float) for each in given) else []


def _you_gave(given: Any) -> Message:
    return _("You gave `{value}`.", value=show(given))


def _as_code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def partly_blank(given: Any, parts: Sequence[str] = ()) -> Feedback:
    """Feedback on an answer in which only some `...` have been replaced."""
    where = None
    if isinstance(given, tuple) and len(given) == len(parts):
        blank = (name for name, part in zip(parts, given, strict=True) if has_blank(part))
        where = _("Replace the `...` in: {names}.", names=_as_code(blank))
    return not_yet(
        "partly_blank", _("A part of the answer is still blank."), where, _you_gave(given)
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Value(Exercise):
    """A number, a choice, a tuple or a set of them. The feedback never shows the right value."""

    answer: Any
    decimals: int | None = None
    parts: Sequence[str] = ()
    is_tally: bool = False
    has_rounded_givens: bool = False
    choices: Sequence[str] = ()
    slips: Sequence[Slip] = ()

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        given, expected = plain(answer), plain(self.answer)
        if has_blank(given):
            return partly_blank(given, self.parts)
        yours = _you_gave(given)
        for reading in self.readings():
            if self._fits(given, reading.target, reading.ranges):
                if reading.fault is None:
                    return Feedback(True, None, _("Your answer is `{value}`.", value=show(given)))
                return not_yet(*reading.fault, None if reading.fault is _IMPRECISE else yours)
        if fault := self._missed_form(given, expected):
            return not_yet("wrong_form", *fault, yours)
        return self._unexplained(given, expected)

    def readings(self) -> Iterator[Reading]:
        """The first that fits an answer decides. The book's pages judge by these too."""
        right, decimals, margin = plain(self.answer), self.decimals, self.margin
        near = partial(_around, margin)

        def slips(ranges: Callable[[float], Ranges]) -> Iterator[Reading]:
            for slip in self.slips:
                yield Reading(plain(slip.gives), ranges, (slip.id, slip.headline, slip.detail))

        def has_right_decimals(number: float) -> Ranges:
            forms = _written_forms(number, decimals or 0)
            return [(number, min(_FINE, margin)), *((form, 0) for form in forms)]

        # A slip can lie so near the answer that both round alike. Then its exact value tells.
        yield Reading(right, partial(_shortened, round, decimals or 9))
        yield from slips(partial(_around, None if decimals else 0))
        is_strict = decimals is not None and not self.has_rounded_givens
        yield Reading(right, has_right_decimals if is_strict else near)
        yield Reading(right, near, _IMPRECISE)
        yield Reading(right, lambda x: _shortened(_cut, 2, x) + near(x), _TRUNCATED)
        yield from slips(near)
        if all(isinstance(x, float) and abs(x) <= 1 for x in leaves(right)):
            yield Reading(right, lambda x: [(100 * x, 100 * margin)], _PERCENT)
        more = counted(
            "Give at least {count} decimal.", "Give at least {count} decimals.", count=decimals or 0
        )
        fault = "rounded", _("This is rounded too far."), more if decimals else _EXACTLY
        fewest = max((decimals or 3) - 1, 1)
        yield Reading(right, partial(_shortened, round, fewest), fault)

    @property
    def margin(self) -> float:
        return 0 if self.decimals is None else 0.5 * 10**-self.decimals

    def _fits(self, given: Any, target: Any, ranges: Callable[[float], Ranges]) -> bool:
        if isinstance(given, tuple) and isinstance(target, tuple) and len(given) == len(target):
            return all(self._fits(*pair, ranges) for pair in zip(given, target, strict=True))
        if isinstance(target, float) and is_finite(target):
            return any(same(given, middle, within=margin) for middle, margin in ranges(target))
        return self._agree(given, target)

    def tells_slips_apart(self) -> bool:
        # Twice the margin of `_agree`, so that no rounding brings two of them together.
        margin = None if self.decimals is None else 10.0**-self.decimals
        values = [plain(self.answer), *(plain(slip.gives) for slip in self.slips)]
        return not any(same(*pair, within=margin) for pair in combinations(values, 2))

    def _unexplained(self, given: Any, expected: Any) -> Feedback:
        details = [_you_gave(given)]
        # Naming the wrong one of several choices would let a learner find each by trying.
        if self.parts and not all(isinstance(part, str) for part in expected):
            triples = zip(self.parts, given, expected, strict=True)
            wrong = _as_code(part for part, a, b in triples if not self._agree(a, b))
            details.append(_("Look again at {names}.", names=wrong))
            if self.is_tally and sum(given) != sum(expected):
                totals = {"yours": show(sum(given)), "right": show(sum(expected))}
                headline = _("Your counts add up to {yours}, and not to {right}.", **totals)
                rule = _("Each case belongs in exactly one count.")
                return not_yet("wrong_total", headline, rule, *details)
        again = advise(_('Work through it once more, or run `hint("{id}")`.', id=self.id))
        return not_yet(None, _("The answer is not right."), *details, again if self.id else None)

    def _agree(self, given: Any, expected: Any) -> bool:
        return same(given, expected, within=self.margin)

    def _missed_form(self, given: Any, expected: Any) -> list[Message]:
        """What is wrong with the form of the answer, or of its first part that has a wrong one."""
        if isinstance(expected, frozenset):
            if isinstance(given, str) and self._missed_form(given, ""):
                return [_("The answer should be a list, with each option in its own quotes.")]
            items = given if isinstance(given, tuple | frozenset) else (given,)
            found = (self._missed_form(item, "") for item in sorted(items, key=show))
            return next(filter(None, found), [])
        if isinstance(expected, tuple):
            if self.parts and not (isinstance(given, tuple) and len(given) == len(expected)):
                return [
                    _(
                        "The answer should be a tuple or list of `({names})`.",
                        names=", ".join(self.parts),
                    ),
                    *_about_commas(given, len(expected)),
                ]
            if not isinstance(given, tuple):
                return [_("The answer should be a tuple or list of values.")]
            for place, pair in enumerate(zip(given, expected, strict=False)):
                if fault := self._missed_form(*pair):
                    return fault + [
                        _("Look at `{name}`.", name=name) for name in self.parts[place : place + 1]
                    ]
        elif isinstance(expected, float) and not isinstance(given, float):
            return [
                _("`{value}` is not a number.", value=show(given)),
                *(_about_commas(given, 1) or [_("Give a number, without quotes or brackets.")]),
            ]
        elif isinstance(expected, str) and self.choices:
            options = _as_code(f'"{choice}"' for choice in self.choices)
            if not any(same(given, choice) for choice in self.choices):
                return [
                    _("`{value}` is not one of the options.", value=show(given)),
                    _("They are: {options}.", options=options),
                ]
        return []


@dataclass(frozen=True)
class Need:
    """One condition of a property: the mistake's id, whether it holds, and what to say if not."""

    id: str
    holds: bool | np.bool_
    headline: Message
    detail: Message | None = None


Form = Literal["number", "count", "share", "numbers", "labels", "classes", "shares"]
_FORMS: dict[Form, tuple[Message, Callable[[float], bool]]] = {
    "number": (_("`{name}` should be a number."), lambda x: True),
    "count": (
        _("`{name}` should be a whole number, 0 or more."),
        lambda x: x >= 0 and x.is_integer(),
    ),
    "share": (_("`{name}` should be a number from 0 to 1."), lambda x: 0 <= x <= 1),
    "numbers": (_("`{name}` should be a list of numbers."), lambda x: True),
    "labels": (_("`{name}` should be a list of 0s and 1s."), lambda x: x in (0, 1)),
    "classes": (
        _("`{name}` should be a list of class numbers 0, 1, 2, …."),
        lambda x: 0 <= x < 1000 and x.is_integer(),
    ),
    "shares": (_("`{name}` should be a list of numbers from 0 to 1."), lambda x: 0 <= x <= 1),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Property(Exercise):
    """Any answer passes that has the given `parts` and meets all that `needs` yields."""

    parts: Mapping[str, Form]
    needs: Callable[..., Iterable[Need]]
    equal_lengths: bool = True

    def judge(self, answer: Any, unseen_seed: int | None) -> Feedback:
        given = plain(answer) if len(self.parts) > 1 else (plain(answer),)
        if has_blank(given):
            return partly_blank(given, list(self.parts))
        if not isinstance(given, tuple) or len(given) != len(self.parts):
            headline = _("The answer should be `({names})`.", names=", ".join(self.parts))
            commas = _about_commas(given, len(self.parts))
            return not_yet("wrong_form", headline, *commas, _you_gave(given))
        parts = {}
        for (name, form), value in zip(self.parts.items(), given, strict=True):
            parts[name] = _read(value, form)
            if parts[name] is None:
                headline = with_givens(_FORMS[form][0], {"name": name})
                commas = _about_commas(value, 1) if _may_be_split(value, form) else []
                return not_yet("wrong_form", headline, *commas, _you_gave(value))
        lengths = {name: len(part) for name, part in parts.items() if np.ndim(part)}
        if self.equal_lengths and len(set(lengths.values())) > 1:
            each = [_("`{name}` has {length}.", name=name, length=n) for name, n in lengths.items()]
            return not_yet("unequal_lengths", _("The lists need one entry for each case."), *each)
        try:
            for need in self.needs(*parts.values()):
                if not need.holds:
                    need = with_givens(need, self.givens)
                    return not_yet(need.id, need.headline, need.detail)
        except (ArithmeticError, ValueError) as error:
            headline = _("The scores cannot be computed for this example.")
            return not_yet("undefined", headline, Code(shorten(str(error), 400)))
        if len(given) == 1 and isinstance(given[0], float):
            praise = _("Your answer `{value}` is one of the right ones.", value=show(given[0]))
            return Feedback(True, None, praise)
        return Feedback(True, None, _("Your example meets every condition."))


def _may_be_split(value: Any, form: Form) -> bool:
    """Whether it is several values in place of one, or shares that look like [0,5, 0,25]."""
    if form == "shares" and isinstance(value, tuple):
        return all(same(whole, 0.0) or same(whole, 1.0) for whole in value[::2])
    return not form.endswith("s")


def _without_noise(number: float) -> float:
    """The simple fraction that a calculation stands for, so that 1 - 0.7 and 0.3 are one value."""
    simple = float(Fraction(number).limit_denominator(1_000_000))
    return (
        simple if simple and math.isclose(number, simple, rel_tol=1e-14, abs_tol=1e-15) else number
    )


def _read(value: Any, form: Form) -> Any:
    """The value as a number or an array, or None if it does not have the form."""
    is_list = form.endswith("s")
    items = value if is_list else (value,)
    if not (isinstance(items, tuple) and items and is_finite(items)):
        return None
    if not all(isinstance(item, float) for item in items):
        return None
    # A float32 stands for its shortest decimal: as a threshold, 0.2 must not be 0.200000003.
    numbers = [float(str(np.float32(x))) if is_float32(x) and x % 1 else x for x in items]
    if is_list:
        numbers = list(map(_without_noise, numbers))
    if not all(map(_FORMS[form][1], numbers)):
        return None
    if is_list:
        return np.array(numbers, dtype=int if form in ("labels", "classes") else float)
    return int(value) if form == "count" else numbers[0]
