"""Part a notebook into which several whole problem sets were pasted."""

from course_tools.grading.notebook.cells import Cell, statements
from course_tools.grading.notebook.problem_sets import ProblemSet


def cells_by_set(
    cells: list[Cell], chosen: ProblemSet, problem_sets: list[ProblemSet]
) -> dict[ProblemSet, list[Cell]]:
    """The cells of the chosen problem set, and of each other that has most of its problems here."""
    rest = [cell for cell, part in zip(cells, chosen.match(cells), strict=True) if not part]
    held = [chosen]
    for other in (each.as_held_in(rest) for each in problem_sets):
        if other.stem != chosen.stem and _holds_most_of(rest, other):
            held.append(other)
            rest = [cell for cell, part in zip(rest, other.match(rest), strict=True) if not part]
    if len(held) == 1:
        return {chosen: cells}
    own: dict[ProblemSet, list[Cell]] = {each: [] for each in held}
    is_known = {each: _known_in(each, cells) for each in held}
    current = held
    for index, cell in enumerate(cells):
        knowers = [each for each in held if is_known[each][index]]
        current = knowers if len(knowers) == 1 else current
        # An added cell goes with the cell above it, but a helper function may serve every set.
        is_helper = not knowers and cell.is_code and _only_defines(cell)
        for each in held if is_helper else current:
            own[each].append(cell)
    return own


def _holds_most_of(cells: list[Cell], problem_set: ProblemSet) -> bool:
    found = set(problem_set.match(cells))
    here = sum(not found.isdisjoint([each.test, *each.answers]) for each in problem_set.problems)
    return here > len(problem_set.problems) / 2


def _known_in(problem_set: ProblemSet, cells: list[Cell]) -> list[bool]:
    prose = set().union(problem_set.prose, *(each.prose for each in problem_set.editions.values()))
    questions = {question.id for question in problem_set.written}
    return [
        bool(part or cell.bare_text in prose - {""} or questions.intersection(cell.labels))
        for cell, part in zip(cells, problem_set.match(cells), strict=True)
    ]


def _only_defines(cell: Cell) -> bool:
    return all(statement.is_definition for statement in statements(cell.source))
