"""Undo one suspected slip in a copy of the function. If the copy is right, that was the cause."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from types import FunctionType
from typing import Any

import numpy as np

from course_lib.messages import Message, _, counted
from course_tools.course.text import shorten
from course_tools.tutor.diagnosis import code_slips, edits
from course_tools.tutor.diagnosis.edits import Rule
from course_tools.tutor.diagnosis.errors import BITWISE_NOT
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, code_slip
from course_tools.tutor.diagnosis.formulas import ORDER_OF_SIGNS
from course_tools.tutor.exercise import with_givens
from course_tools.tutor.feedback import Code
from course_tools.tutor.running.functions import steps_of, with_globals

_Change = tuple[Rule, str, Message]

# Limits on the search. One in seconds would make the feedback depend on the machine.
_MOST_TRIES = 400  # of one rule
_MOST_CALLS = 300  # An answer that makes more, as with pandas, is too slow for the larger changes.
_WRONG_OPERATION = _("One operation in your function is not the right one.")
# Tried first, because another sign or number can mend a function by letting everything through.
_NEEDLESS: _Change = (
    edits.drop_a_condition,
    "extra_condition",
    _("One comparison in your function should not be there."),
)

_IS = (
    _("Your function compares with `is`, which asks whether two things are the same object."),
    _("To compare values, use `==`."),
)
_SUMMARIES = ("sum", "mean", "median", "var", "min", "max")
_FUNCTIONS = ["abs({})", "{} ** 2", "{} ** 0.5", *(f"np.{name}({{}})" for name in _SUMMARIES)]
_STEPS = [*_FUNCTIONS, "1 - {}", "-{}", "{} - 1", "{} + 1", "{} * 2", "{} / 2"]
# The labels that the function expects, the instructions it must hold, the mistake's id, the words.
_OTHER_LABELS: list[tuple[Any, set[str], str, *tuple[Message, ...]]] = [
    (np.array([False, True], dtype=object), {"IS_OP"}, "is_for_equals", *_IS),
    (np.array([0, 1], dtype=object), {"IS_OP"}, "is_for_equals", *_IS),
    (np.array([False, True]), {"UNARY_INVERT"}, "bitwise_not", *BITWISE_NOT),
    (
        np.array([False, True]),
        set(),
        "numbers_for_mask",
        _("Your function treats the numbers 0 and 1 as if they were False and True."),
        _("Make a mask first, as in `{name} == 1`."),
    ),
    (
        np.array([-1, 1]),
        {"-1"},
        "other_labels",
        _("Your function would be right if the negative label were −1."),
        _("Here it is 0."),
    ),
]


def python_slips(evidence: Evidence) -> Iterator[Cause]:
    answer = evidence.answer
    if not isinstance(answer, FunctionType):
        return
    # Any other exception is better explained with the line at which it happens.
    if all(isinstance(t.outcome.error, ZeroDivisionError | None) for t in evidence.failures[-1:]):
        for repair in code_slips.SIGN_SLIPS:
            yield from _try(evidence, *repair)
        yield from (cause for copy, cause in _other_lengths(answer) if evidence.is_mended_by(copy))
    for repair in code_slips.SLIPS:
        yield from _try(evidence, *repair)
    yield from _other_labels(evidence, answer)


def _other_lengths(answer: FunctionType) -> Iterator[tuple[FunctionType, Cause]]:
    says = _("Your function takes `len` of a mask, an array of True and False.")
    why = _("That counts every case. To count only the True ones, add them up.")
    yield with_globals(answer, {"len": _true_entries}), code_slip("len_of_mask", says, why)
    says = _("Your function takes `len` of what `np.where` returns.")
    why = _("That is a tuple that holds one array, so its length is always 1.")
    yield with_globals(answer, {"len": _inner_length}), code_slip("len_of_where", says, why)


def _other_labels(evidence: Evidence, answer: FunctionType) -> Iterator[Cause]:
    """Is the function right once the labels 0 and 1 are written in another way?"""
    steps = {text for step in steps_of(answer.__code__) for text in (step.opname, step.argrepr)}
    names, longest = evidence.exercise.argument_names(), evidence.trials[-1].arguments
    holding = [name for name, value in zip(names, longest, strict=True) if _holds_labels(value)]
    for labels, needs, mistake, *words in _OTHER_LABELS:

        def is_mended(chosen: list[str], labels: Any = labels) -> bool:
            def relabelled(*arguments: Any) -> Any:
                pairs = zip(names, arguments, strict=True)
                given = (labels[a] if n in chosen and _holds_labels(a) else a for n, a in pairs)
                return answer(*given)

            return evidence.is_mended_by(relabelled)

        if needs <= steps and holding and is_mended(holding):
            name = next((name for name in holding if is_mended([name])), None)
            # Two masks at once can mend by chance, because `+` between them acts as "or".
            if name or needs:
                yield code_slip(mistake, *with_givens(words, {"name": name}))


def _holds_labels(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "i" and {*value.flat} <= {0, 1}


def missing_brackets(evidence: Evidence) -> Iterator[Cause]:
    says = _("Brackets are missing.")
    return _try(evidence, code_slips.add_some_brackets, "missing_brackets", says, ORDER_OF_SIGNS)


def misplaced_bracket(evidence: Evidence) -> Iterator[Cause]:
    says = _("A closing bracket is in the wrong place, so two steps happen in the wrong order.")
    return _try(evidence, code_slips.move_a_bracket, "misplaced_bracket", says)


def comparisons(evidence: Evidence) -> Iterator[Cause]:
    says = _("Your function treats equal values wrongly.")
    why = _("`>` leaves them out, and `>=` takes them in.")
    others = {ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt}
    yield from _try(evidence, *_NEEDLESS, risky=True)
    yield from _try(evidence, code_slips.swapping(others), "ties", says, why)


def faulty_line(evidence: Evidence) -> Iterator[Cause]:
    if not evidence.editable:
        return
    source = evidence.editable.source
    nodes = list(ast.walk(ast.parse(source)))
    given = [node.arg for node in nodes if isinstance(node, ast.arg)]
    stored = [x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)]
    # A list must never be put inside itself: NumPy fills the memory with it, and cannot be stopped.
    lists = {name for trial in evidence.trials for name in trial.outcome.lists}
    lists |= set(re.findall(r"(\w+)\.(?:append|extend|insert)\(", source))
    names = list(dict.fromkeys(given + [name for name in stored if name not in lists]))[:12]
    arguments = names[: len(evidence.exercise.argument_names())]
    masks = list(dict.fromkeys(ast.unparse(x) for x in nodes if isinstance(x, ast.Compare)))
    for repair in code_slips.LAST_SLIPS:
        yield from _try(evidence, *repair, risky=True)
    # A running total in a new step can switch the later rounds off, and so be right by chance.
    totals = {ast.unparse(x.target) for x in nodes if isinstance(x, ast.AugAssign)}
    changes = _small_changes(names)
    if min(trial.outcome.calls for trial in evidence.failures) < _MOST_CALLS:
        changes += _larger_changes(arguments, [x for x in names if x not in totals], masks)
    for change in changes:
        yield from _try(evidence, *change, _("With that changed, it is correct."), risky=True)


def _small_changes(names: Sequence[str]) -> list[_Change]:
    return [
        _NEEDLESS,
        (edits.drop_a_piece, "extra_step", _("One step in your function is not the right one.")),
        # Before the numbers: `total += 0` also gets rid of a line.
        (edits.drop_a_line, "extra_line", _("One line in your function should not be there.")),
        (
            edits.change_a_number,
            "wrong_number",
            _("One number in your function is not the right one."),
        ),
        (edits.change_an_operation, "wrong_operation", _WRONG_OPERATION),
        (
            edits.change_a_name(names),
            "wrong_variable",
            _("One variable in your function is not the right one."),
        ),
        (
            edits.name_or_number(names),
            "wrong_value",
            _("One value in your function is not the right one."),
        ),
    ]


def _larger_changes(arguments: list[str], names: list[str], masks: list[str]) -> list[_Change]:
    part = _("One part in your function is not the right one.")
    missing = _("A step is missing in your function.")
    again = _("Your function has the same slip in more than one place.")
    steps = _steps_with(arguments, names, masks)
    repeated = [*(rule for rule, *_words in _small_changes(names)), code_slips.move_a_bracket]
    return [
        (edits.swap_two_names(names), "swapped_pieces", _("Two variables have changed places.")),
        (edits.likely_parts(arguments, names), "wrong_part", part),
        (_another_step, "wrong_operation", _WRONG_OPERATION),
        (edits.add_a_step(_STEPS), "missing_step", missing),
        *((edits.everywhere(rule), "repeated_slip", again) for rule in repeated),
        *((edits.add_a_step(each), "missing_step", missing) for each in steps),
    ]


def _steps_with(arguments: list[str], names: list[str], masks: list[str]) -> Iterator[list[str]]:
    """Steps that bring in a condition or another variable, the likeliest first."""
    masks = [*masks, f"{arguments[0]} == 0", f"{arguments[0]} == 1"]
    yield [f"{{}}[{mask}]" for mask in masks if "{" not in mask]
    yield [f"{{}} {sign} {name}" for name in names for sign in "-+*"]
    yield [f"{{}} * (1 - {name})" for name in arguments]
    yield [f"{{}} / {part}" for part in (*names, f"len({arguments[0]})")]


def _another_step(node: Any) -> Iterator[ast.AST]:
    """Such as `abs(e)` for `e ** 2`, or `np.median(x)` for `x[0]`."""
    for inner in islice(edits.drop_a_piece(node), 1):
        yield from edits.add_a_step(_FUNCTIONS)(inner)


def _try(
    evidence: Evidence, rule: Rule, mistake: str, *words: Message, risky: bool = False
) -> Iterator[Cause]:
    if not evidence.editable:
        return
    source, name, names = evidence.editable
    tree, namespace = ast.parse(source), {"np": np, **names}
    # A blind change could make a `while` loop endless, and a long function has too many changes.
    if risky and ("while" in source or source.count("\n") > 30):
        return
    for piece in islice(edits.apply(tree, rule), _MOST_TRIES):
        try:
            exec(compile(tree, "<repair>", "exec"), namespace)
        except Exception:
            continue
        if evidence.is_mended_by(namespace[name]):
            before = ast.unparse(ast.parse(source)).splitlines()
            after = ast.unparse(tree).splitlines()
            moved = [_as_written(line, source) for line in before if line not in after]
            moved = moved or [_as_written(ast.unparse(piece).splitlines()[0], source)]
            lines = moved if mistake in ("missing_brackets", "repeated_slip") else moved[:1]
            look = counted("Look at this line:", "Look at these lines:", count=len(lines))
            if risky and isinstance(piece, ast.expr) and len(ast.unparse(piece)) < 40:
                look = _("Look at `{piece}` in this line:", piece=ast.unparse(piece))
            yield code_slip(mistake, words[0], *words[1:], look, Code("\n".join(lines)))


def _as_written(line: str, source: str) -> str:
    def bare(text: str) -> str:
        return "".join(sign for sign in text.partition("#")[0] if sign not in " ()'\"")

    written = (each for each in source.splitlines() if bare(each) == bare(line))
    return shorten(next(written, line).strip())


def _true_entries(items: Any) -> int:
    return int(np.sum(items)) if np.asarray(items).dtype == bool else len(items)


def _inner_length(items: Any) -> int:
    return len(items[0]) if isinstance(items, tuple) and len(items) == 1 else len(items)
