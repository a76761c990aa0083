"""Turn each version of a hand-in into a result."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from course_lib.messages import Listing, Message, _
from course_tools.course import index
from course_tools.grading.intake.hand_ins import HandIn, Shelf, Version
from course_tools.grading.limits import Limits
from course_tools.grading.marks import copying
from course_tools.grading.marks.judging import give_points
from course_tools.grading.marks.results import Result, text_digest
from course_tools.grading.notebook.assigned import keys_in, read_copy
from course_tools.grading.notebook.cells import Cell, read_cells
from course_tools.grading.notebook.joined_sets import cells_by_set
from course_tools.grading.notebook.plan import make_plan
from course_tools.grading.notebook.problem_sets import (
    ProblemSet,
    lesson_among,
    recognise,
    recognise_remains,
)
from course_tools.grading.notebook.submission import UNTOUCHED
from course_tools.grading.notebook.written import written_answers
from course_tools.grading.notes import GraderFault, Unreadable, together
from course_tools.grading.run.steps import Job, StepResult
from course_tools.tutor.learner.personal import is_key

_SAMPLE = 20
_REQUIRED = re.compile(r'^require\("(\w+)"', re.M)
_FROM_OWN_MASTERS = _(
    "It was made from a lecturer's own masters. Give the course's file as `--course`, or their "
    "folder as `--problems`."
)

Runner = Callable[[str, Job], list[StepResult]]


@dataclass
class Marker:
    problem_sets: list[ProblemSet]
    limits: Limits
    shelf: Shelf
    class_keys: dict[ProblemSet, str] = field(default_factory=dict)

    def _sample(self, hand_ins: list[HandIn]) -> Iterator[tuple[ProblemSet, list[Cell]]]:
        for hand_in in hand_ins[:: max(len(hand_ins) // _SAMPLE, 1)]:
            for version in (each for each in hand_in.versions if each.archive):
                with suppress(Unreadable):
                    cells = read_cells(self.shelf.take(version.archive)[0])
                    yield from (
                        (x, cells) for x in recognise(cells, self.problem_sets, version.file)
                    )

    def problem_sets_in(self, hand_ins: list[HandIn]) -> set[str]:
        return {problem_set.name for problem_set, _cells in self._sample(hand_ins)}

    def find_class_keys(self, hand_ins: list[HandIn]) -> None:
        """Learn which key most handouts have, for a notebook that has lost its own."""
        keys: dict[ProblemSet, Counter[str]] = defaultdict(Counter)
        for problem_set, cells in self._sample(hand_ins):
            issued, typed = keys_in(cells)
            if key := issued or next(filter(is_key, typed), None):
                keys[problem_set][key] += 1
        for problem_set, counts in keys.items():
            [(key, count)] = counts.most_common(1)
            if count > counts.total() / 2:
                self.class_keys[problem_set] = key

    def mark(self, hand_in: HandIn, run: Runner) -> tuple[str, list[Result]]:
        """The hand-in's id, and at least one result for each of its versions."""
        results = []
        for version in hand_in.versions:
            for result in self._results_of(version, partial(run, hand_in.id)):
                result.version_id, result.arrived = version.id, version.arrived
                texts = {name: text for name, text in result.written.items() if text}
                result.text_digests = {name: text_digest(text) for name, text in texts.items()}
                result.text_length = sum(map(len, texts.values()))
                copying.record(result, class_has_handout=result.problem_set in self.class_keys)
                results.append(result)
        return hand_in.id, results

    def _results_of(self, version: Version, run: Callable[[Job], list[StepResult]]) -> list[Result]:
        name, content = version.file, b""
        try:
            if version.unread_because:
                raise Unreadable(version.unread_because)
            content, beside = self.shelf.take(version.archive)
            cells = read_cells(content)
        except Unreadable as error:
            problem_set = recognise_remains(
                [content.decode(errors="replace"), name], self.problem_sets
            )
            note = _not_graded(name, error.reason) if name else error.reason
            result = Result(problem_set, name, notes=[note], is_unread=True)
            return [replace(result, grader_failed=version.is_machine_fault)]
        candidates = recognise(cells, self.problem_sets, name)
        if len(candidates) != 1:
            return [Result(None, name, notes=[_what_it_is(name, cells, candidates)])]
        held = cells_by_set(cells, candidates[0], self.problem_sets)
        return [self._mark_cells(name, *each, beside, run) for each in held.items()]

    def _mark_cells(
        self,
        name: str,
        problem_set: ProblemSet,
        cells: list[Cell],
        beside: dict[str, bytes],
        run: Callable[[Job], list[StepResult]],
    ) -> Result:
        copy = read_copy(cells, self.class_keys.get(problem_set))
        language = problem_set.language_of(cells)
        edition = problem_set.in_language(language)
        written = written_answers(edition, copy.cells)
        result = Result(problem_set, name, written=written, language=language, doubts=copy.doubts)
        result.typed_id, result.assignment = copy.typed_id, copy.assignment
        if copy.has_own_problems and not problem_set.own_exercises:
            return replace(result, notes=[_not_graded(name, _FROM_OWN_MASTERS)])
        if problem_set.skipped_because:
            note = _not_graded(name, problem_set.skipped_because)
            by_hand = _(
                "Left to mark by hand: {points:g} points.", points=problem_set.points_by_hand
            )
            return replace(result, notes=[together(note, problem_set.points_by_hand and by_hand)])
        plan = make_plan(edition, copy.cells)
        if any(written.values()) and UNTOUCHED in plan.notes:
            plan.notes.remove(UNTOUCHED)
        result.is_untouched = UNTOUCHED in plan.notes
        plan.notes += copy.notes
        files = _files_for(beside, problem_set)
        own_exercises = problem_set.own_exercises or ""
        job = Job(plan.steps, files, self.limits, copy.assignment, own_exercises, language)
        try:
            result = give_points(result, edition, plan, run(job))
        except GraderFault as fault:
            note = _not_graded(name, *fault.args, _("Run the command again once that is mended."))
            return replace(result, notes=[note], grader_failed=True, is_unread=True)
        return result


def _not_graded(file: str, *reasons: Message) -> Message:
    return together(_("Could not grade {file}.", file=file), *reasons)


def _what_it_is(file: str, cells: list[Cell], candidates: list[ProblemSet]) -> Message:
    if candidates:
        names = Listing([each.name for each in candidates], "or")
        return _not_graded(file, _("It could be {names}. Give `--problems` only one.", names=names))
    if lesson := lesson_among(cells):
        return _("{file} is the lesson {lesson}, not a problem set.", file=file, lesson=lesson)
    asked = [name for cell in cells for name in _REQUIRED.findall(cell.source)]
    if asked and not any(map(index.item, asked)):
        return _not_graded(file, _FROM_OWN_MASTERS)
    return _("{file} is none of the problem sets.", file=file)


def _files_for(handed_in: dict[str, bytes], problem_set: ProblemSet) -> dict[str, bytes]:
    """The instructor's files win, also over a package that Python would import in their place."""
    packages = tuple(f"{name[:-3]}/" for name in problem_set.data if name.endswith(".py"))
    kept = {name: content for name, content in handed_in.items() if not name.startswith(packages)}
    return kept | problem_set.data
