"""Find out what a function pays attention to, by changing its input."""

import dis
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import permutations
from types import FunctionType
from typing import Any

import numpy as np

from course_lib.messages import Message, _
from course_tools.tutor.diagnosis.evidence import Cause, Evidence, Trial, code_slip, is_per_case
from course_tools.tutor.running.calls import AnyFunction, Arguments
from course_tools.tutor.running.functions import steps_of, with_globals
from course_tools.tutor.running.values import finite_numbers, plain, same, show


def _outside_data(answer: AnyFunction) -> dict[str, Any]:
    """The numbers and arrays that the function reads from the rest of the notebook."""
    if not isinstance(answer, FunctionType):
        return {}
    names = (step.argval for step in steps_of(answer.__code__) if step.opname == "LOAD_GLOBAL")
    values = {name: answer.__globals__.get(name) for name in names}
    data = {name: plain(value) for name, value in values.items()}
    return {name: x for name, x in data.items() if isinstance(x, tuple | float) and x != ()}


def _uses_outside(names: Iterable[str]) -> Cause:
    # A Listing would load Babel, which takes longer than the check.
    quoted: list[object] = [f"`{name}`" for name in names]
    listed = reduce(lambda a, b: _("{one} and {another}", one=a, another=b), quoted)
    says = _("Your function uses {names} from outside the function.", names=listed)
    why = _("It must work everything out from its own arguments, so that it works on any data.")
    return code_slip("uses_global", says, why)


def outside_variables(evidence: Evidence) -> Iterator[Cause]:
    answer, outside = evidence.answer, _outside_data(evidence.answer)
    if isinstance(answer, FunctionType) and 0 < len(outside) <= 3:
        # Is it right once those names stand for its arguments, or for their length?
        for places in permutations(range(len(evidence.trials[0].arguments) + 1), len(outside)):

            def mended(*arguments: Any, places: tuple[int, ...] = places) -> Any:
                values = [*arguments, np.size(arguments[0])]
                names = dict(zip(outside, (values[place] for place in places), strict=True))
                return with_globals(answer, names)(*arguments)

            if evidence.is_mended_by(mended):
                yield _uses_outside(outside)
    if not all(_alike(t, Trial(answer, t.arguments, None)) for t in evidence.telling[:3]):
        says = _("Your function gives different results for the same input.")
        yield code_slip("not_repeatable", says)


def _alike(first: Trial, second: Trial) -> bool:
    a, b = first.outcome, second.outcome
    if not finite_numbers(a.value) and not finite_numbers(b.value):
        return type(a.error) is type(b.error)
    return same(a.value, b.value, within=1e-9 * max([1, *map(abs, finite_numbers(a.value))]))


def compared_list(evidence: Evidence) -> Iterator[Cause]:
    """A name that held a list when the function compared it with a number."""
    code = getattr(evidence.answer, "__code__", None)
    steps = list(dis.get_instructions(code)) if code else []
    for place, (load, number, sign) in enumerate(zip(steps, steps[1:], steps[2:], strict=False)):
        if isinstance(number.argval, int | float) and sign.argval in ("==", "!="):
            # Newer Pythons can name two variables in one instruction.
            name = load.argrepr.rpartition(" ")[2]
            stores = (step for step in steps[place + 1 :] if step.opname.startswith("STORE"))
            stays = not any(name in step.argrepr.split(", ") for step in stores)
            if stays and all(name in trial.outcome.lists for trial in evidence.failures):
                says = _("Your function compares the whole list `{name}` with a number.", name=name)
                why = _("`{name} == 1` is one `False`, not a result for each entry.", name=name)
                advice = _("Make the list an array first, with `np.array`.")
                yield code_slip("list_compared", says, why, advice)


def constant(evidence: Evidence) -> Iterator[Cause]:
    value = evidence.telling[0].outcome.value if evidence.telling else None
    if evidence.matches(lambda trial: value, within=1e-4):
        if outside := _outside_data(evidence.answer):
            code = evidence.answer.__code__
            used = {step.argval for step in steps_of(code) if step.opname.startswith("LOAD_")}
            if used.isdisjoint(code.co_varnames[: code.co_argcount]):
                yield _uses_outside(outside)
        says = _("Whenever your function gives a result, that result is `{x}`.", x=show(value))
        if all(trial.outcome.is_defined for trial in evidence.trials):
            says = _("Your function gives `{x}` on every input that was tried.", x=show(value))
        yield Cause("constant", says)


def ignored_argument(evidence: Evidence) -> Iterator[Cause]:
    exercise = evidence.exercise
    tried = exercise.trials(evidence.answer, [2] * 8 + [3] * 8 + [9] * 12, 3)
    trials = [trial for trial in tried if trial.outcome.is_defined]
    for place, name in enumerate(exercise.argument_names()):
        changes = []
        for base, other in zip(trials, trials[1:], strict=False):
            arguments = list(base.arguments)
            arguments[place] = other.arguments[place]
            if np.shape(arguments[place]) == np.shape(base.arguments[place]):
                changes.append((base, tuple(arguments)))
        if _never_notices(evidence, changes):
            says = _("Your result does not depend on `{name}`, but it should.", name=name)
            yield Cause("ignores_argument", says)


def _never_notices(evidence: Evidence, changes: Iterable[tuple[Trial, Arguments]]) -> bool:
    """Whether changes that move the right result all leave the learner's result as it is."""
    unnoticed = 0
    for base, arguments in changes:
        changed = evidence.exercise.trial(evidence.answer, arguments)
        if changed and not same(changed.expected, base.expected):
            if not _alike(base, changed):
                return False
            unnoticed += 1
            if unnoticed == 16:
                break
    return unnoticed >= 8


def _rolled(cases: Any, kept: int) -> Any:
    """The cases in another order, but for the `kept` ones at each end."""
    end = len(cases) - kept
    return np.concatenate([cases[:kept], np.roll(cases[kept:end], 3 - kept, axis=0), cases[end:]])


def order_matters(evidence: Evidence, kept: int = 0) -> bool:
    for trial in [t for t in evidence.trials if 4 < np.size(t.arguments[0]) < 25][:16]:
        size = np.size(trial.arguments[0])
        turned = tuple(_rolled(a, kept) if is_per_case(a, size) else a for a in trial.arguments)
        if not same(*map(evidence.exercise.right_value, (turned, trial.arguments))):
            return False
        if not _alike(trial, Trial(evidence.answer, turned, None)):
            return True
    return False


def _ignored_positions(evidence: Evidence, size: int) -> list[int]:
    trials = list(evidence.exercise.trials(evidence.answer, [size] * 14, 5))

    def changes(position: int) -> Iterator[tuple[Trial, Arguments]]:
        for step in range(1, 5):
            for base, other in zip(trials, trials[step:], strict=False):
                arguments = [a.copy() if is_per_case(a, size) else a for a in base.arguments]
                for mine, theirs in zip(arguments, other.arguments, strict=True):
                    if is_per_case(mine, size) and np.shape(mine) == np.shape(theirs):
                        mine[position] = theirs[position]
                yield base, tuple(arguments)

    return [place for place in range(size) if _never_notices(evidence, changes(place))]


# The positions that are left out of n cases, and the cause.
_SKIPS: list[tuple[Callable[[int], Iterable[int]], str, *tuple[Message, ...]]] = [
    (
        lambda n: [0],
        "skips_first",
        _("Your function skips the first case."),
        _("Positions start at 0."),
    ),
    (lambda n: [n - 1], "skips_last", _("Your function skips the last case.")),
    (lambda n: [0, n - 1], "skips_ends", _("Your function skips the first case and the last one.")),
    (lambda n: range(1, n), "first_case_only", _("Only the first case counts in your result.")),
    (lambda n: range(n - 1), "last_case_only", _("Only the last case counts in your result.")),
    (lambda n: range(1, n, 2), "skips_cases", _("Your function skips every second case.")),
]


def skipped_cases(evidence: Evidence) -> Iterator[Cause]:
    if order_matters(evidence) and (ignored := _ignored_positions(evidence, 6)):
        for positions, mistake, *says in _SKIPS:
            if ignored == [*positions(6)] and _ignored_positions(evidence, 5) == [*positions(5)]:
                # `total += i` also leaves out the first case, but it is not a skip.
                if len(ignored) <= 2 and order_matters(evidence, kept=1):
                    return
                yield code_slip(mistake, *says)


def order(evidence: Evidence) -> Iterator[Cause]:
    if order_matters(evidence):
        says = _("Your result changes when the same cases come in another order.")
        yield code_slip("depends_on_order", says)


def special_cases(evidence: Evidence) -> Iterator[Cause]:
    """A formula that is mostly right, with a guard that fires when it should not."""
    failures = evidence.failures
    if len(failures) > len(evidence.trials) / 2 or any(t.outcome.error for t in failures):
        return
    value = failures[0].outcome.value
    if all(same(t.outcome.value, value) for t in (*failures, *evidence.fresh) if not t.passed):
        says = _(
            "Your function is right on most inputs, but on some it gives `{x}`.", x=show(value)
        )
        yield Cause("special_case", says, (), False, lambda trial: True)
