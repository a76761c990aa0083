"""In a notebook, a result appears exactly once, wherever its call stands."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.authoring.build import execution

CELLS = {
    'hint("precision")\nx = 1': ["Hint 1"],
    'hint("precision")': ["Hint 2"],
    'check("precision_by_hand", 0.1)\ncheck("precision_by_hand", 0.9)': ["Not ye", "Correc"],
    'kept = check("precision_by_hand", 0.9)': ["Correc"],
    "kept": ["Correc"],
    'for _ in range(2):\n    quiz("q03_meaning")': ["Quiz. ", "Quiz. "],
    'solution("precision");': ["Soluti"],
    'from course_lib.exercises import require\nrequire("p03_by_hand", 0.58)': ["Correc"],
}


@pytest.fixture(scope="module")
def shown():
    sources = ["from course_lib import check, hint, quiz, solution", *CELLS]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    execution.execute(notebook)
    return {
        cell.source: [o.data["text/plain"][:6] for o in cell.outputs] for cell in notebook.cells
    }


@pytest.mark.parametrize("source", CELLS)
def test_each_result_is_shown_once(shown, source):
    assert shown[source] == CELLS[source]
