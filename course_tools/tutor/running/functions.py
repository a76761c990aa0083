"""Look into a function. Only `editable` needs its source."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple


class Editable(NamedTuple):
    """What it takes to make a changed copy of a function."""

    source: str
    name: str
    sees: dict[str, Any]


def editable(function: Any) -> Editable | None:
    """None unless it is a plain `def` whose text can be read."""
    try:
        source = textwrap.dedent(inspect.getsource(function))
        ast.parse(source)
        sees = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    except (OSError, TypeError, SyntaxError, ValueError, AttributeError):
        return None
    name = function.__code__.co_name
    return Editable(source, name, sees) if source.startswith(f"def {name}") else None


def has_empty_body(function: object) -> bool:
    """Whether the body is only `...`, `pass` or a docstring."""
    code = getattr(function, "__code__", None)
    idle = {"RESUME", "NOP", "RETURN_VALUE", "POP_TOP"}
    return code is not None and all(
        step.opname in idle or ("CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(code)
    )


def with_globals(old: FunctionType, names: dict[str, Any]) -> Any:
    """A copy of the function that sees other values under some global names."""
    namespace = {**old.__globals__, **names}
    return FunctionType(old.__code__, namespace, None, old.__defaults__, old.__closure__)


def steps_of(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of a function, and of the comprehensions and functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from steps_of(constant)
