"""Show an exception with the learner's own line, and say in plain words what it states."""

import dis
import linecache
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from types import ModuleType, TracebackType

import numpy as np

from course_lib.messages import Message, _
from course_tools.course.text import shorten
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, code_slip
from course_tools.tutor.feedback import Code, Paragraph
from course_tools.tutor.running.values import same
from course_tools.tutor.running.watching import Watcher, is_learners, module_of

# The mistake's id, its headline and its details.
Meaning = tuple[str, Message, *tuple[Message, ...]]

PRECEDENCE = (
    _("Brackets are missing around the comparisons next to `&` or `|`."),
    _("Python works out `&` before `==`, so write `(a == 1) & (b == 1)`."),
)
BITWISE_NOT = (
    _("Your function uses `~` on whole numbers, where it does not mean “not”."),
    _("`~0` is −1 and `~1` is −2. Compare instead, as in `y_true == 0`."),
)
CARET = _("Your function uses `^`, which is not a power in Python."), _("A power is written `**`.")
_SECOND_ARRAY = (
    "no_such_axis",
    _("Your function gives two things to `np.mean`, `np.sum` or the like, which takes one array."),
    _("NumPy reads the second as an axis."),
)
_MAKE_AN_ARRAY = _("`np.array` makes an array of a list.")

# What other languages, or older versions of NumPy, call some functions.
_OTHER_NAMES = {
    "ln": "log",
    "avg": "mean",
    "len": "size",
    "length": "size",
    "root": "sqrt",
    "count": "count_nonzero",
    "trapz": "trapezoid",
    "float": "float64",
    "int": "int64",
}

# A pattern in "ErrorType: message", the mistake's id, and what the error states. Never why.
_MEANINGS: list[tuple[str, str, Message, *tuple[Message, ...]]] = [
    # NumPy's words for this one recommend `bitwise_xor`, so it comes before the caret.
    (
        r"boolean subtract|boolean negative",
        "subtracts_masks",
        _("Your function uses `-` on True and False."),
        _("NumPy does not allow that."),
    ),
    (r"bitwise_xor|for \^", "caret", *CARET),
    (
        r"'?Counts'? object is not (iterable|subscriptable)|non-iterable Counts",
        "counts_by_name",
        _("The result of `confusion_counts` has no order, so it cannot be unpacked or indexed."),
        _("Keep it as `counts`, and read each count by name, as in `counts.tp`."),
    ),
    (
        r"UnboundLocalError",
        "no_start_value",
        _("Your function uses a variable before it has a value."),
    ),
    (r"NameError", "unknown_name", _("Your function uses a name that Python does not know.")),
    (r"ZeroDivisionError", "divides_by_zero", _("Your function divides by zero.")),
    (
        r"only integer|must be integers|must be of integer|as an integer",
        "bad_index",
        _("Python needs a whole number here, such as a position, and gets something else."),
    ),
    (r"AxisError", "no_such_axis", _("NumPy is asked for an axis that the array does not have.")),
    (
        r"missing \d+ required|positional arguments? but",
        "wrong_call",
        _("Your function calls another one with the wrong number of arguments."),
    ),
    (
        r"IndexError: .*out of (range|bounds)",
        "index_out_of_range",
        _("Your function asks for a position that does not exist."),
        _("The last one is `len(array) - 1`."),
    ),
    (r"KeyError", "missing_key", _("Your function looks up a key that is not there.")),
    (
        r"not callable",
        "not_callable",
        _("Your function puts round brackets after something that is not a function."),
    ),
    (
        r"TypeError.*'(builtin_function_or_method|method|function|\S*FunctionDispatcher)'",
        "not_called",
        _("Your code uses a function without calling it."),
        _("A call needs round brackets, as in `x.sum()`."),
    ),
    (
        r"converted to Python scalars|ndarray doesn't define __round__",
        "needs_one_number",
        _("Your function gives a whole array to something that takes one number."),
    ),
    (
        r"'(numpy\.)?(int|float|bool)\w*' (object is not (iterable|subscriptable)|has no len)"
        r"|index to scalar|unsized object|iteration over a 0-d",
        "needs_several",
        _("Your function treats one value as if it were a list."),
    ),
    (
        r"values to unpack|unpack non-iterable",
        "unpacking",
        _("The number of names does not match the number of values that they are given."),
    ),
    (
        r"operands could not be broadcast|not aligned|boolean index did not match",
        "shapes",
        _("Your function combines arrays of different sizes."),
    ),
    (
        r"operand.*'list'|concatenate list|between .*'list'",
        "list_arithmetic",
        _("Your function treats a list as a number or an array."),
        _MAKE_AN_ARRAY,
    ),
    (r"NoneType", "helper_no_return", _("Your function uses a value that is `None`.")),
    (
        r"module .* has no attribute",
        "no_such_function",
        _("Your function asks a module for a name that it does not have."),
    ),
    (
        r"'list' object has no attribute '(mean|sum|size|shape|min|max|std|var)'",
        "array_method_on_list",
        _("Your function treats a list as an array."),
        _MAKE_AN_ARRAY,
    ),
    (
        r"AttributeError",
        "no_such_method",
        _("Your function asks a value for a name that it lacks."),
    ),
    (r"RecursionError", "calls_itself", _("Your function calls itself without end.")),
]


def crashes(evidence: Evidence, but_not: type[BaseException] | None = None) -> Iterator[Cause]:
    errors = [trial.outcome.error for trial in evidence.failures if trial.outcome.error]
    kinds = [type(error) for error in errors]
    if not errors or (kind := max(kinds, key=kinds.count)) is but_not:
        return
    # Many wrong formulas divide by zero now and then. That is not what is wrong with them.
    if kind is not ZeroDivisionError or 2 * len(errors) > len(evidence.failures):
        cause = _explained(errors[kinds.index(kind)])
        yield replace(cause, shown_by=lambda trial: type(trial.outcome.error) is kind)


def caught_errors(evidence: Evidence) -> Iterator[Cause]:
    """An `except` that gives the same thing, or a text, in place of most of the results."""
    hidden = [trial.outcome for trial in evidence.failures if trial.outcome.caught]
    if 2 * len(hidden) <= len(evidence.failures):
        return
    last = hidden[-1]
    is_fallback = all(
        same(o.value, last.value) or isinstance(o.value, str | Exception) for o in hidden
    )
    if last.caught and is_fallback:
        cause = _explained(last.caught)
        says = _("Your function meets an error, and its `except` catches it.")
        details = [cause.headline, *cause.details]
        yield Cause("caught_error", says, details, False, lambda t: bool(t.outcome.caught))


def _explained(error: BaseException) -> Cause:
    kind = type(error)
    place = _learners_place(error)
    line = linecache.getline(place.tb_frame.f_code.co_filename, place.tb_lineno) if place else ""
    # A memory address would differ from run to run.
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", f"{kind.__name__}: {error}".strip().splitlines()[0])
    unexplained = "error", _("Your function stops with `{error}`.", error=kind.__name__)
    mistake, headline, *why = (place and next(_meanings(text, place, line), None)) or unexplained
    details: list[Paragraph] = [*why, *_real_name(error)]
    details += [_("It stops at this line:"), Code(shorten(line.strip()))] if line else []
    details += [_("Python says:"), Code(shorten(text))]
    return code_slip(mistake, headline, *details)


def _meanings(text: str, place: TracebackType, line: str) -> Iterator[Meaning]:
    """What the error's text states, the most exact meaning first."""
    frame, called = place.tb_frame, place.tb_next and place.tb_next.tb_frame
    unbound = re.match(r"UnboundLocalError.*?'(\w+)'", text)
    if unbound and callable({**frame.f_builtins, **frame.f_globals}.get(name := unbound[1])):
        says = _("Your variable `{name}` has the name of a function, and hides it.", name=name)
        advice = _("Give the variable another name, and a value before you use it.")
        yield "hides_function", says, advice
    if "truth value of" in text:
        yield _why_ambiguous(place, line.partition("#")[0].strip())
    # An error from inside another library speaks of that library's code, not of the learner's.
    if called and not module_of(called).startswith(("numpy", Watcher.__module__)):
        return
    for meaning in (row[1:] for row in _MEANINGS if re.search(row[0], text)):
        is_total = called and called.f_code.co_name in ("mean", "sum", "max", "min")
        yield _SECOND_ARRAY if meaning[0] == "bad_index" and is_total else meaning


def _real_name(error: BaseException) -> Iterator[Message]:
    """The name that exists, for one that is misspelt or that lacks its `np.`."""
    if not isinstance(error, AttributeError | NameError) or not error.name:
        return
    owner, typed = getattr(error, "obj", np), error.name.lower()
    prefix = "np" if owner is np else owner.__name__ if isinstance(owner, ModuleType) else ""
    names = [name for name in dir(owner) if not name.startswith("_")]
    if isinstance(error, NameError):
        # Any variable is spelt a little like some name in NumPy.
        names = [name for name in names if name == error.name or name in _OTHER_NAMES.values()]
    cutoff = 1 if isinstance(error, NameError) else 0.75
    for name in get_close_matches(_OTHER_NAMES.get(typed, typed), names, 1, cutoff):
        real = f"{prefix}.{name}"
        yield _("There is no `{typed}` here, but there is `{real}`.", typed=error.name, real=real)


def _learners_place(error: BaseException) -> TracebackType | None:
    place, step = None, error.__traceback__
    while step:
        place = step if is_learners(step.tb_frame) else place
        step = step.tb_next
    return place


def _why_ambiguous(place: TracebackType, line: str) -> Meaning:
    # The instructions tell the three causes apart, even where the source cannot be read.
    steps = [s for s in dis.get_instructions(place.tb_frame.f_code) if s.offset <= place.tb_lasti]
    names = [step.opname for step in steps[-5:]]
    if "SWAP" in names and "COMPARE_OP" in names:
        if any(step.argrepr in ("&", "|") for step in steps[-8:]):
            return "and_precedence", *PRECEDENCE
        says = _("Your function chains two comparisons of arrays, as in `a == b == 1`.")
        advice = _("Write two comparisons, each in brackets, and join them with `&`.")
        return "chained_comparison", says, advice
    is_logic = "COPY" in names[-2:] or names[-1].endswith(("OR_POP", "UNARY_NOT"))
    if is_logic or (re.search(r"\b(and|or|not)\b", line) and not re.match(r"(el)?if\b", line)):
        says = _("Your function uses `and`, `or` or `not` on whole arrays.")
        advice = _("For arrays, use `&`, `|` and `~`, with brackets around each comparison.")
        return "and_on_arrays", says, _("These work on one True or False."), advice
    says = _("Your function asks whether a whole array is true.")
    advice = _("Take the cases one at a time in a loop, or use a mask or `np.where`.")
    return "if_on_array", says, _("`if`, `max` and `min` need one value."), advice
