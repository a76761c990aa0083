"""Notes on what a notebook shares with another, or with the public problem set.

They state facts for the lecturer alone, and neither change nor hold a mark.
"""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from course_lib.messages import Listing, Message, _
from course_tools.course import index
from course_tools.course.ids import normal_id
from course_tools.grading.marks.results import Mark, Result
from course_tools.grading.marks.rows import Row
from course_tools.grading.notebook.assigned import is_public_solution
from course_tools.grading.notebook.problem_sets import Problem, ProblemSet
from course_tools.grading.notes import together
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.givens import Family
from course_tools.tutor.exercises.value_kinds import Property

# How often an honest wrong answer agrees with a given one, in one number or in a choice. These are
# round figures, which `benchmarks/copying.py` tries on invented classes.
_CHANCE_OF_A_NUMBER, _CHANCE_OF_A_CHOICE = 1 / 30, 1 / 2
# How many such matches chance may give in the class. A match of only some answers must be far
# rarer, since a student's other answers then speak for their own work.
_MOST_IF_ALL_AGREE, _MOST_IF_SOME_AGREE = 1 / 2, 1 / 5000
_SMALLEST_CLASS = 20  # so that one number is never enough
_UNEXPLAINED = {"unrecognised", "wrong_total"}  # mistakes that name no slip
_SHORTEST_TEXT = 50  # in bytes without white space: about ten words, in English or in Korean
_MOST_NAMED = 3
_MOST_COMPARED = 20  # classmates for each answer, so that the time grows only with the class

_NUMBER = re.compile(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)")
_PACKED = struct.Struct("<BHQf")


class Kind(IntEnum):
    RIGHT = 0
    WRONG = 1
    PUBLIC = 2  # wrong, but right for the public numbers
    WRITTEN = 3


class Trace(NamedTuple):
    """What is kept of an answer, to compare it with the class's."""

    kind: int
    place: int  # among the set's problems, or among its written questions
    digest: int
    chance: float = 1  # that an honest student's wrong answer would agree so well


def record(result: Result, *, class_has_handout: bool) -> None:
    """Keep the traces of a marked notebook, while its cells and texts are still in memory."""
    if result.problem_set is None:
        return
    is_handout = result.typed_id is not None
    traces = list(_written_traces(result, result.problem_set))
    if is_handout:
        traces += _answer_traces(result, result.problem_set)
    result.traces = b"".join(_PACKED.pack(*trace) for trace in traces)
    if is_handout or class_has_handout:
        result.private_notes += _public_code(result.marks)


def _written_traces(result: Result, problem_set: ProblemSet) -> Iterator[Trace]:
    for place, question in enumerate(problem_set.written):
        text = "".join(result.written.get(question.id, "").split())
        if len(text.encode("utf-8", "replace")) >= _SHORTEST_TEXT:
            yield Trace(Kind.WRITTEN, place, _digest(place, text))


def _answer_traces(result: Result, problem_set: ProblemSet) -> Iterator[Trace]:
    """Two answers are the same if they have one value, and were made from the same numbers."""
    for place, mark in enumerate(result.marks):
        if mark.is_blank:
            continue
        given = _numbers_in(part.source for part in mark.problem.answers)
        numbers = _numbers_in(cell.source for cell in mark.answers) - given
        value = result.answered.get(mark.problem.id, "")
        digest = _digest(place, value, sorted(numbers))
        if mark.mistake is None:
            yield Trace(Kind.RIGHT, place, digest)
            continue
        family = _family(problem_set, mark.problem)
        # A known slip on the student's own numbers explains a value. An example is always told
        # which condition it misses, and that explains nothing.
        is_example = family is not None and isinstance(family.first, Property)
        is_explained = mark.mistake.id not in _UNEXPLAINED and not is_example
        counted = 0 if is_explained or not _NUMBER.search(value) else len(numbers)
        yield Trace(Kind.WRONG, place, digest, _chance(counted))
        if mark.fits_public_numbers:
            if not (family and numbers == _numbers_in([family.first.code]) - given):
                counted = 0 if is_example else min(counted, 1)  # only the value agrees
            yield Trace(Kind.PUBLIC, place, digest, _chance(counted))


def _family(problem_set: ProblemSet, problem: Problem) -> Family | None:
    """A lecturer's own exercises are loaded only where the notebooks run."""
    return None if problem_set.own_exercises else registry.family_of(problem.id)


def _numbers_in(sources: Iterable[str]) -> set[float]:
    code = re.sub("#.*", "", "\n".join(sources))
    return set(map(float, _NUMBER.findall(code))) - {0, 1}  # these two are in everyone's code


def _chance(numbers: int) -> float:
    return min(_CHANCE_OF_A_NUMBER**numbers, _CHANCE_OF_A_CHOICE)


def _digest(*parts: object) -> int:
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest(), "little")


def _public_solution(problem_id: str) -> str:
    item = index.item(problem_id)
    return item.solution if item else ""


def _public_code(marks: list[Mark]) -> list[Message]:
    ids = [
        mark.problem.id
        for mark in marks
        if is_public_solution(
            mark.problem,
            _public_solution(mark.problem.id),
            [cell.source for cell in mark.answers],
        )
    ]
    note = _(
        "{ids}: the code is the same as the course's public solution, with the same names.",
        ids=Listing(ids),
    )
    return [note] if ids else []


def add_notes(rows: list[Row]) -> None:
    """Compare the rows of each problem set, in all their versions."""
    classes: dict[ProblemSet, list[Row]] = defaultdict(list)
    for row in rows:
        if row.problem_set and row.versions:
            classes[row.problem_set].append(row)
    for problem_set, own in classes.items():
        _note_shared_ids(own)
        _note_shared_texts(own, problem_set)
        _note_public_numbers(own, problem_set)
        _note_classmates_numbers(own, problem_set)


def _traces(row: Row, *kinds: Kind) -> list[Trace]:
    unpacked = (each for version in row.versions for each in _PACKED.iter_unpack(version.traces))
    return sorted({Trace(*each) for each in unpacked if each[0] in kinds})


def _note_shared_ids(rows: list[Row]) -> None:
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        for typed in sorted({normal_id(version.typed_id) for version in row.versions} - {""}):
            groups[typed].append(row)
    for typed, group in groups.items():
        for row, names in _with_the_others(group):
            note = _("The id {id} is also typed in the work of {names}.", id=typed, names=names)
            row.private_notes.append(note)


def _note_shared_texts(rows: list[Row], problem_set: ProblemSet) -> None:
    groups: dict[Trace, list[Row]] = defaultdict(list)
    for row in rows:
        for trace in _traces(row, Kind.WRITTEN):
            groups[trace].append(row)
    for trace, group in groups.items():
        question = problem_set.written[trace.place].id
        for row, names in _with_the_others(group):
            row.private_notes.append(
                _("{id}: the same text was handed in by {names}.", id=question, names=names)
            )


def _with_the_others(group: list[Row]) -> Iterator[tuple[Row, object]]:
    for row in group if len(group) > 1 else []:
        yield row, _few_of((other for other in group if other is not row), len(group) - 1)


def _few_of(rows: Iterable[Row], count: int) -> object:
    names = [row.name for row in islice(rows, _MOST_NAMED)]
    if count == len(names):
        return Listing(names)
    return together(", ".join(names), _("(and {number} more)", number=count - len(names)))


class Match(NamedTuple):
    """A student's wrong answers that are right for other numbers."""

    chances: dict[int, float]  # by place
    is_whole: bool  # whether all the student's answers agree with that source

    def against_chance(self, class_size: int) -> float:
        """Below 1 if so good a match is rare, even with as many tries as there are students."""
        expected = math.prod(self.chances.values()) * max(class_size, _SMALLEST_CLASS)
        return expected / (_MOST_IF_ALL_AGREE if self.is_whole else _MOST_IF_SOME_AGREE)

    def ids(self, problem_set: ProblemSet) -> Listing:
        return Listing([problem_set.problems[place].id for place in self.chances])


def _note_public_numbers(rows: list[Row], problem_set: ProblemSet) -> None:
    for row in rows:
        if chances := {trace.place: trace.chance for trace in _traces(row, Kind.PUBLIC)}:
            personal = sum(bool(_family(problem_set, each)) for each in problem_set.problems)
            match = Match(chances, is_whole=len(chances) >= personal)
            if match.against_chance(len(rows)) < 1:
                row.private_notes.append(
                    _(
                        "{ids}: the answer is right for the public numbers, which are not this "
                        "student's.",
                        ids=match.ids(problem_set),
                    )
                )


def _note_classmates_numbers(rows: list[Row], problem_set: ProblemSet) -> None:
    right_for: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        for trace in _traces(row, Kind.RIGHT):
            right_for[trace.digest].append(row)
    for row in rows:
        matches = dict(_matches(row, right_for, len(rows)))
        best = min(matches.values(), key=lambda each: each.against_chance(len(rows)), default=None)
        if best and best.against_chance(len(rows)) < 1:
            others = [other for other, match in matches.items() if match == best]
            note = _(
                "{ids}: the answer is wrong for this student's numbers. It is right for those of "
                "{names}, who gave the same answer.",
                ids=best.ids(problem_set),
                names=_few_of(others, len(others)),
            )
            row.private_notes.append(note)


def _matches(
    row: Row, right_for: dict[int, list[Row]], class_size: int
) -> Iterator[tuple[Row, Match]]:
    wrong = [trace for trace in _traces(row, Kind.WRONG) if trace.digest in right_for]
    answers = {trace.digest for trace in _traces(row, Kind.RIGHT, Kind.WRONG)}
    others = (other for trace in wrong for other in right_for[trace.digest][:_MOST_COMPARED])
    for other in dict.fromkeys(each for each in others if each is not row):
        theirs = {trace.digest: trace.kind for trace in _traces(other, Kind.RIGHT, Kind.WRONG)}
        # An answer that is right for many in this class is no rarer than that.
        chances = {
            trace.place: max(trace.chance, (len(right_for[trace.digest]) - 1) / class_size)
            for trace in wrong
            if theirs.get(trace.digest) == Kind.RIGHT
        }
        yield other, Match(chances, is_whole=answers <= theirs.keys())
