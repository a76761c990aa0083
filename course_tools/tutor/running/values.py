"""Compare and show values, whichever type a learner used for them."""

import math
from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np

from course_tools.course.text import shorten

# Wide enough for a tiny epsilon in a denominator, and for float32.
TOLERANCE = 1e-4
# The relative error that a few steps of float32 arithmetic can leave.
_FLOAT32_ERROR = 4 * float(np.finfo(np.float32).eps)
_DEEPEST = 4  # a list can hold itself


def plain(value: Any, depth: int = 0) -> Any:
    """Any number as a float, and any list, array or Series as a tuple."""
    if value is None or value is ... or isinstance(value, str) or depth > _DEEPEST:
        return value
    if isinstance(value, float | np.floating | np.integer):  # the usual case, and the quick test
        return float(value)
    if isinstance(value, Mapping):
        return {key: plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Set):
        return frozenset(plain(item, depth + 1) for item in value)
    if isinstance(value, tuple | list | range):
        return tuple(plain(item, depth + 1) for item in value)
    try:
        if isinstance(value, type):
            return value
        if hasattr(value, "__array__") and not isinstance(value, np.generic):
            return plain(np.asarray(value).tolist(), depth + 1)
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return value


def is_finite(value: Any) -> bool:
    """Whether a plain value is free of nan and infinity."""
    if isinstance(value, tuple):
        return all(map(is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def finite_numbers(value: Any) -> list[float]:
    """Every finite number in a plain value, or in a tuple of arguments."""
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "biuf":
            return list(value[np.isfinite(value)].tolist())
        value = tuple(value.ravel().tolist())
    if isinstance(value, tuple | list):
        return [number for item in value for number in finite_numbers(item)]
    return [value] if isinstance(value, int | float) and math.isfinite(value) else []


def leaves(value: Any, depth: int = 0) -> Iterator[Any]:
    """What a value holds. A table is not opened: a project's answer has large ones."""
    if isinstance(value, np.ndarray):
        parts: Any = value.flat
    elif isinstance(value, Mapping):
        parts = value.values()
    else:
        parts = value if isinstance(value, tuple | list | Set) else None
    if parts is None or depth > _DEEPEST:
        yield value
    else:
        for part in parts:
            yield from leaves(part, depth + 1)


def has_blank(value: Any) -> bool:
    """Whether a value still holds a `...` that the learner was given."""
    return any(leaf is ... for leaf in leaves(value))


def is_blank(value: Any) -> bool:
    """Whether a value holds nothing but `...`."""
    return all(leaf is ... for leaf in leaves(value)) and has_blank(value)


def is_float32(number: float) -> bool:
    """Whether float32 holds this number exactly. That outlasts `float()` and `.tolist()`."""
    return abs(number) < 1e38 and float(np.float32(number)) == number


def same(given: Any, expected: Any, *, within: float | None = None) -> bool:
    """Whether two plain values agree. `within` is an absolute margin in place of the usual one."""
    if isinstance(expected, float):
        if not isinstance(given, float):
            return False
        if not math.isfinite(expected):
            return given == expected or (math.isnan(given) and math.isnan(expected))
        margin = TOLERANCE * max(1, abs(expected)) if within is None else within + 1e-9
        # However large a count is, it is never allowed to be out by one.
        if expected.is_integer() and given.is_integer():
            margin = within or 0
        elif within is not None and is_float32(given):
            margin += _FLOAT32_ERROR * abs(expected)
        return abs(given - expected) <= margin
    if isinstance(expected, tuple):
        return (
            isinstance(given, tuple)
            and len(given) == len(expected)
            and all(same(*pair, within=within) for pair in zip(given, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(given, dict)
            and given.keys() == expected.keys()
            and all(same(given[key], expected[key], within=within) for key in expected)
        )
    if isinstance(expected, str):
        return isinstance(given, str) and _folded(given) == _folded(expected)
    if isinstance(expected, frozenset):
        items = given if isinstance(given, tuple | frozenset) else (given,)
        return all(any(same(a, b, within=within) for a in items) for b in expected) and all(
            any(same(a, b, within=within) for b in expected) for a in items
        )
    return given is expected


def _folded(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split())


def show(value: Any, digits: int = 4) -> str:
    """A short text for a value, the same on every platform."""
    value = plain(value)
    if isinstance(value, float):
        return f"{value + 0:.{digits if abs(value) < 1000 else max(digits, 8)}g}"
    if isinstance(value, tuple):
        shown = [show(item, digits) for item in value[:24]]
        return shorten(f"[{', '.join(shown)}{', …' if len(value) > 24 else ''}]")
    if isinstance(value, dict):
        items = (f"{show(key)}: {show(item, digits)}" for key, item in value.items())
        return shorten(f"{{{', '.join(items)}}}")
    if isinstance(value, frozenset):
        return shorten(f"{{{', '.join(sorted(map(show, value)))}}}")
    if isinstance(value, str):
        return shorten(repr(str(value)))
    if value is None or value is ...:
        return "None" if value is None else "..."
    return getattr(value, "__name__", None) or f"<{type(value).__name__}>"
