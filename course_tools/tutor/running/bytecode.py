"""Read and change a function's instructions. That works even where its source cannot be read."""

import dis
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any


def has_empty_body(function: object) -> bool:
    """Whether the body is only `...`, `pass` or a docstring."""
    code = getattr(function, "__code__", None)
    idle = {"RESUME", "NOP", "RETURN_VALUE", "POP_TOP"}
    return code is not None and all(
        step.opname in idle or ("CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(code)
    )


def with_globals(old: FunctionType, names: dict[str, Any], code: CodeType | None = None) -> Any:
    """A copy of the function that sees other values under some global names."""
    namespace = {**old.__globals__, **names}
    return FunctionType(code or old.__code__, namespace, None, old.__defaults__, old.__closure__)


def steps_of(code: CodeType) -> Iterator[dis.Instruction]:
    """The instructions of a function, and of the comprehensions and functions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from steps_of(constant)


def with_operator(code: CodeType, old: str, new: str, first: int) -> CodeType:
    """The code with `new` for the first few uses of `old`."""

    def number_of(sign: str) -> int:
        steps = dis.get_instructions(compile(f"a {sign} b", "", "exec"))
        return next(step.arg or 0 for step in steps if step.opname == "BINARY_OP")

    raw = bytearray(code.co_code)
    uses = [
        step
        for before, step in pairwise(dis.get_instructions(code))
        if step.opname == "BINARY_OP" and step.argrepr in (old, f"{old}=")
        # Between counts, `&` for `+` could mend a function by chance: `n & n` is n.
        if old != "+" or before.opname == "COMPARE_OP"
    ]
    for step in uses[:first]:
        raw[step.offset + 1] = number_of(new)
    inner = (
        with_operator(each, old, new, first) if isinstance(each, CodeType) else each
        for each in code.co_consts
    )
    return code.replace(co_code=bytes(raw), co_consts=tuple(inner))


def with_numbers(code: CodeType) -> CodeType:
    def unquoted(value: Any) -> Any:
        if isinstance(value, CodeType):
            return with_numbers(value)
        return {"0": 0, "1": 1, "False": 0, "True": 1}.get(value, value)

    return code.replace(co_consts=tuple(map(unquoted, code.co_consts)))
