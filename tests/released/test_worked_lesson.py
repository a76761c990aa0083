"""A lesson that was worked under the first release, with one wrong answer, still runs alike.

It was saved by commit 822fbee. Only its pictures' pixels were taken out.
"""

from copy import deepcopy
from pathlib import Path

import nbformat

from course_tools.authoring.build import execution
from course_tools.workspace import learners_copy

WORKED = Path(__file__).with_name("03_precision_spam_worked.ipynb")


def openings(notebook):
    """The first sentence of each output: a verdict, a title or a result."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [(each.get("text") or each.data["text/plain"]).split(". ")[0] for each in outputs]


def test_it_runs_with_the_same_results_and_verdicts():
    saved = nbformat.read(WORKED, as_version=4)
    again = deepcopy(saved)
    execution.execute(again)
    assert {"Correct", "Not yet", "Hint 1 of 3"} <= set(openings(saved))
    assert openings(again) == openings(saved)


def test_starting_the_course_leaves_it_as_it_is(tmp_path, capsys):
    own = tmp_path / "03_precision_spam.ipynb"
    own.write_bytes(WORKED.read_bytes())
    learners_copy.copy_course(tmp_path)
    assert own.read_bytes() == WORKED.read_bytes()
    assert "another edition" in capsys.readouterr().out
