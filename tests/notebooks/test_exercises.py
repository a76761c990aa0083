"""Every answer cell of the masters, against its entry in the catalogue."""

import ast
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pytest

from course_lib import metrics, paths
from course_lib.exercises import Quiz, check, solution, unseen_inputs
from course_tools.authoring import masters
from course_tools.course import markers
from course_tools.tutor.diagnosis.evidence import Cause
from course_tools.tutor.diagnosis.formulas import value_of
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import function_kinds, registry
from course_tools.tutor.exercises.data_kinds import OnData
from course_tools.tutor.feedback import Code
from course_tools.tutor.kinds import CountMetric, Property, RegressionMetric, Value
from course_tools.tutor.running.calls import quietly, run
from course_tools.tutor.running.values import plain, same
from tests.pseudo_language import english_in, text_of_html

MASTERS = [masters.read(path).cells for path in masters.lessons() + masters.problem_sets()]


@dataclass
class AnswerCell:
    id: str
    prompt: str
    source: str
    handed_over: ast.expr

    def tree(self, form):
        tree = ast.parse(form(self.source))
        tree.body = [line for line in tree.body if not ast.unparse(line).startswith("check(")]
        return tree

    def outcome(self, tree):
        """Run the cell, with the guard against endless loops. Gives (answer, error)."""
        names = {"__name__": "__main__", "np": np, "metrics": metrics, "math": math}
        code = f"{ast.unparse(tree)}\n_answer = {ast.unparse(self.handed_over)}"
        with quietly():
            error = run(lambda: exec(code, names), ()).error
        return names.get("_answer"), error

    def answer(self, form):
        answer, error = self.outcome(self.tree(form))
        assert error is None
        return answer


def answer_cells():
    for cells in MASTERS:
        for prompt, cell in pairwise(cells):
            is_problem = cell.metadata.get("nbgrader", {}).get("solution")
            if cell.cell_type == "code" and ("answer" in cell.metadata or is_problem):
                handed_over = ast.parse(markers.handed_over(cell.source), mode="eval").body
                yield AnswerCell(cell.id, prompt.source, cell.source, handed_over)


CELLS = list(answer_cells())
# One on real data needs the cells above it. test_solved.py runs those, solved and blank.
ALONE = [cell for cell in CELLS if not isinstance(registry.find(cell.id, Exercise), OnData)]
each_cell = pytest.mark.parametrize("cell", ALONE, ids=lambda cell: cell.id)


def test_masters_and_catalogue_hold_the_same_ids_once_each():
    code = "\n".join(cell.source for cells in MASTERS for cell in cells)
    quizzes = re.findall(r'^quiz\("(\w+)"', code, re.M)
    used = Counter([*quizzes, *(cell.id for cell in CELLS)])
    for file in paths.SOURCE.glob("*/retired_checks.py"):
        used.update(entry.id for entry in registry.load(file).ENTRIES)
    assert used == Counter(entry.id for entry in registry.entries())
    assert set(used.values()) == {1}


@each_cell
def test_the_solution_passes(cell):
    answer = cell.answer(markers.solved)
    assert check(cell.id, answer).passed, check(cell.id, answer)
    for seed in (1, 2**40):
        with unseen_inputs(seed):
            assert check(cell.id, answer).passed


@each_cell
def test_the_unanswered_cell_runs_and_does_not_pass(cell):
    feedback = check(cell.id, cell.answer(markers.unanswered))
    assert not feedback.passed
    has_starter_code = "#:" in cell.source
    assert has_starter_code or feedback.mistake == "not_attempted"


@each_cell
def test_solution_shows_a_lessons_code_and_never_a_problems(cell):
    shown = solution(cell.id).paragraphs
    if registry.is_problem(cell.id):
        assert not any(isinstance(paragraph, Code) for paragraph in shown)
        assert "not shown" in str(shown[0])
    else:
        assert ast.dump(ast.parse(shown[-1])) == ast.dump(cell.tree(markers.solved))


@pytest.mark.parametrize("entry", registry.entries(), ids=lambda entry: entry.id)
def test_the_entry_is_complete(entry):
    if isinstance(entry, Quiz):
        assert re.match(r"q\d\d_", entry.id)
        assert sum(option.right for option in entry.options) == 1
        assert len(entry.options) >= 2
        assert all(str(option.why).strip() for option in entry.options)
    else:
        assert len(set(entry.hints)) >= 3
        assert entry.explanation or registry.is_problem(entry.id)


@pytest.mark.parametrize(
    "entry",
    [each for each in registry.entries() if getattr(each, "slips", ())],
    ids=lambda each: each.id,
)
def test_each_slip_is_recognised_in_any_language(entry, pseudo):
    for slip in entry.slips:

        def from_formula(*arguments, formula=slip.gives):
            return value_of(formula, entry.variables(arguments))

        is_formula = isinstance(slip.gives, str) and not isinstance(entry, Value)
        feedback = check(entry.id, from_formula if is_formula else slip.gives)
        assert (feedback.passed, feedback.mistake) == (False, slip.id)
        assert feedback.headline == slip.headline
        assert slip.detail is None or slip.detail in feedback.details
        assert english_in(text_of_html(feedback._repr_html_())) == []


@pytest.mark.parametrize(
    "entry",
    [each for each in registry.entries() if isinstance(each, OnData)],
    ids=lambda each: each.id,
)
def test_each_slip_on_real_data_is_recognised(entry):
    assert entry.worked_out.tells_slips_apart()
    for slip in getattr(entry.worked_out, "slips", ()):
        feedback = check(entry.id, slip.gives)
        assert (feedback.passed, feedback.mistake) == (False, slip.id)


OPERATORS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.FloorDiv, ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.And: ast.Or, ast.Or: ast.And,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.USub: ast.UAdd,
    ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt,
}  # fmt: skip
FUNCTIONS = {
    "sum": "mean",
    "mean": "median",
    "max": "min",
    "min": "max",
    "abs": "square",
    "sqrt": "abs",
}


def mutants(tree):
    """Change one operator, name or constant of the tree at a time."""
    nodes = list(ast.walk(tree))
    names = [node.arg for node in nodes if isinstance(node, ast.arg)]
    names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = list(dict.fromkeys(names))
    for node in nodes:
        changes = []
        if type(getattr(node, "op", None)) in OPERATORS:
            changes = [("op", OPERATORS[type(node.op)]())]
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in OPERATORS:
            changes = [("ops", [OPERATORS[type(node.ops[0])](), *node.ops[1:]])]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
            changes = [("id", names[names.index(node.id) - 1])]
        elif isinstance(node, ast.Attribute) and node.attr in FUNCTIONS:
            changes = [("attr", FUNCTIONS[node.attr])]
        elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
            changes = [("value", node.value + 1), ("value", node.value - 1)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            changes = [("value", f"not {node.value}")]
        for field, new in changes:
            old = getattr(node, field)
            setattr(node, field, new)
            yield tree
            setattr(node, field, old)


def other_inputs(entry):
    """Many more inputs than the check tries, and for metrics from a generator of their own."""
    rng = np.random.default_rng(987654321)
    for size in [2, 3, 4, 6, 12, 25] * 25:
        arguments = entry.draw(rng, size)
        if isinstance(entry, CountMetric):
            arguments = (*rng.integers(0, 2, (2, size)), *arguments[2:])
        elif isinstance(entry, RegressionMetric):
            arguments = (*rng.uniform(-10, 10, (2, size)), *arguments[2:])
        if entry.trial(None, arguments):
            yield arguments


def behaves_alike(entry, mutant, original):
    if isinstance(entry, Value):
        return same(plain(mutant), plain(original), within=10.0 ** -(entry.decimals or 9))
    with quietly():
        pairs = ((run(mutant, each), run(original, each)) for each in other_inputs(entry))
        return all(a.error is None and same(a.value, b.value) for a, b in pairs)


@each_cell
def test_mutants_that_behave_differently_are_rejected(cell, monkeypatch):
    entry, original = registry.find(cell.id, Exercise), cell.answer(markers.solved)
    rejected = 0
    for tree in mutants(cell.tree(markers.solved)):
        mutant, error = cell.outcome(tree)
        if error or not check(cell.id, mutant).passed:
            rejected += 1
        elif not isinstance(entry, Property):
            assert behaves_alike(entry, mutant, original), ast.unparse(tree)
        if rejected == 3:  # The verdict does not need the diagnosis, which takes most of the time.
            monkeypatch.setattr(function_kinds, "diagnose", lambda _: Cause(None, "Wrong."))
    assert rejected


def test_an_exercise_forbids_the_library_just_where_its_prompt_says_so():
    for cell in CELLS:
        entry = registry.find(cell.id, Exercise)
        if isinstance(entry, function_kinds.FunctionExercise):
            says_so = bool(re.search(r"NumPy\s+or\s+a\s+loop|ready-made", cell.prompt))
            assert says_so == (entry.may_call != function_kinds.ANY_METRIC), entry.id
