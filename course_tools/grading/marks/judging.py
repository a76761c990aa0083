"""Give each problem its points and its mistake, from the steps that ran."""

import re
from dataclasses import replace

from course_lib.messages import _
from course_tools.course.text import fenced, shorten
from course_tools.grading.marks.results import NOT_ATTEMPTED, WAITS, Mark, Mistake, RanCell, Result
from course_tools.grading.notebook.cells import ANSWER_MARKER, Cell
from course_tools.grading.notebook.plan import Plan, TestRun
from course_tools.grading.notebook.problem_sets import Problem, ProblemSet
from course_tools.grading.notes import together
from course_tools.grading.run.steps import StepResult

_MISSING_NAME = re.compile(r"NameError: name '(\w+)'")
_TYPING_ERRORS = {"SyntaxError", "IndentationError", "TabError"}
_LONGEST_ANSWER = 1_500


def give_points(
    result: Result, problem_set: ProblemSet, plan: Plan, ends: list[StepResult]
) -> Result:
    ran = [RanCell(step.source, each) for step, each in zip(plan.steps, ends, strict=True)]
    notes = list(plan.notes)
    for problem in problem_set.problems:
        marks = {run.test: _mark(problem, run, ran) for run in plan.test_runs[problem]}
        test, mark = max(marks.items(), key=lambda item: (item[1].points, not item[1].is_blank))
        name = problem.id
        if len({each.points for each in marks.values()}) > 1:
            notes.append(
                _("{id}: a later cell changes the result; the better one counts.", id=name)
            )
        for cell in (*mark.answers, ran[test]):
            if stopped := cell.result.stopped:
                notes.append(together(_("{id}: a cell did not finish.", id=name), stopped))
        mark.mistake = _inherited(mark, result.marks) or mark.mistake
        result.marks.append(mark)
        if not mark.is_blank:
            code = ANSWER_MARKER.sub("", "\n".join(cell.source for cell in mark.answers)).strip()
            result.answered[name] = ran[test].result.answered or shorten(code, _LONGEST_ANSWER)
        mark.fits_public_numbers = ran[test].result.fits_public_numbers
    shown = {cell.source for mark in result.marks for cell in mark.answers}
    # A student's cell that got a second chance is reported once, by its later result.
    superseded = {step.second_chance_for for step in plan.steps if step.kind == "student"}
    for index, (step, cell) in enumerate(zip(plan.steps, ran, strict=True)):
        if step.kind != "test" and index not in superseded and step.source not in shown:
            if stopped := cell.result.stopped:
                notes.append(together(_("A cell outside the answers did not finish."), stopped))
            if step.kind == "student" and _is_written(cell, result):
                result.written_code.append(cell)
            elif step.kind == "student" and cell.result.is_broken:
                result.other_failures.append(cell)
    return replace(result, notes=list(dict.fromkeys(notes)))


def _is_written(cell: RanCell, result: Result) -> bool:
    return any(fenced(cell.source) in text for text in result.written.values())


def _inherited(mark: Mark, earlier: list[Mark]) -> Mistake | None:
    """The mistake of an answer that stopped without what an earlier one was to give it."""
    failures = {cell.result.failure for cell in mark.answers if cell.result.is_broken}
    if not mark.mistake or not failures or not failures.isdisjoint(_TYPING_ERRORS):
        return None
    for other in earlier:
        if other.mistake and _lacks_work_of(mark, other):
            headline = _("This problem waits for “{title}”.", title=other.problem.title)
            return Mistake(WAITS, other.mistake.headline if other.mistake.id == WAITS else headline)
    return None


def _lacks_work_of(mark: Mark, other: Mark) -> bool:
    has_stopped = any(cell.result.is_broken for cell in other.answers)
    blank = Cell("\n".join(part.source for part in mark.problem.answers))
    if has_stopped and (blank.names_read - blank.names) & other.problem.names:
        return True
    missing = _MISSING_NAME.search("\n".join(str(cell.result.error) for cell in mark.answers))
    if not missing or not (has_stopped or other.is_blank):
        return False
    sets_it = re.compile(rf"\bdef {missing[1]}\b|\b{missing[1]}\b[\w, ]*=(?!=)")
    sources = [cell.source for cell in other.answers] + [x.source for x in other.problem.answers]
    return any(map(sets_it.search, sources))


def _mark(problem: Problem, run: TestRun, ran: list[RanCell]) -> Mark:
    test, answers = ran[run.test].result, [ran[index] for index in run.answers]
    if test.failure:
        return Mark(problem, 0, answers, _mistake(test, [cell.result for cell in answers]))
    if test.value is not None and 0 <= test.value < problem.points:
        partly = Mistake("partial_credit", _("The test gave only part of the points."))
        return Mark(problem, test.value, answers, partly)
    return Mark(problem, problem.points, answers, None)


def _mistake(test: StepResult, answers: list[StepResult]) -> Mistake:
    feedback = test.feedback
    is_blank = feedback is not None and feedback.mistake == NOT_ATTEMPTED
    broken = next((each for each in reversed(answers) if each.is_broken), None)
    if broken and (is_blank or feedback is None):
        headline = _("The answer cell stopped with {error}.", error=broken.failure)
        if broken.stopped:
            headline = together(_("The answer cell did not finish."), broken.stopped)
        return Mistake(f"answer:{broken.failure}", headline)
    if test.stopped:
        headline = together(_("When tested, the answer did not finish."), test.stopped)
        return Mistake(f"test:{test.failure}", headline)
    if is_blank or not answers:
        return Mistake(NOT_ATTEMPTED, _("Not attempted."), feedback)
    if feedback is None:
        headline = _("The test stopped with {error}.", error=test.failure)
        says_more = str(test.error) != test.failure
        diagnosis = together(headline, says_more and test.error, separator="\n")
        return Mistake(f"test:{test.failure}", headline, diagnosis)
    if feedback.mistake:
        return Mistake(feedback.mistake, feedback.headline, feedback)
    return Mistake("unrecognised", _("A wrong answer of no known kind."), feedback)
