"""The solved notebooks pass every check in a real kernel, and no later cell needs an answer."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell

import course_lib
from course_lib import paths
from course_lib.exercises import check
from course_tools import cli
from course_tools.authoring import masters
from course_tools.authoring.build import execution

RECORD_CHECKS = """
import course_lib
from course_lib.exercises import check as real_check

verdicts = []
course_lib.check = lambda name, answer: verdicts.append(real_check(name, answer).passed)
"""


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    out = tmp_path_factory.mktemp("solved")
    for _ in range(2):  # a second run finds its own files, and does not mind
        assert cli.main(["solutions", "--out", str(out)]) == 0
    return out


def shown(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.outputs]


@pytest.mark.slow
@pytest.mark.parametrize("master", masters.lessons(), ids=masters.name_of)
def test_a_solved_lesson_passes_and_shows_the_same_results(solved, master):
    notebook = nbformat.read(masters.generated_path(master, solved), as_version=4)
    unanswered = nbformat.read(masters.generated_path(master, paths.NOTEBOOKS), as_version=4)
    notebook.cells = [
        new_code_cell(RECORD_CHECKS),
        *(cell for cell in notebook.cells if cell.id not in ("about-practice", "practice")),
        new_code_cell("print(verdicts)"),
    ]
    execution.execute(notebook)

    expected = []
    for after, before in zip(notebook.cells[1:-1], unanswered.cells, strict=True):
        if "answer" in before.metadata:
            expected.append(True)
            assert "not attempted" in shown(before)[0].lower()
        elif before.source.startswith("check("):  # the first lesson shows a wrong answer
            expected.append(False)
        elif before.cell_type == "code":
            assert shown(after) == shown(before)
    assert shown(notebook.cells[-1]) == [f"{expected}\n"]


@pytest.mark.parametrize("master", masters.problem_sets(), ids=masters.name_of)
def test_a_solved_problem_set_passes_and_a_blank_one_does_not(solved, master, monkeypatch):
    verdicts = []  # of the unmarked problem
    monkeypatch.setattr(course_lib, "check", lambda *given: verdicts.append(check(*given).passed))

    def failures(root):
        namespace, failed = {}, []
        for cell in nbformat.read(masters.generated_path(master, root), as_version=4).cells:
            if cell.cell_type == "code":
                try:
                    exec(cell.source, namespace)
                except AssertionError:
                    failed.append(cell.id)
        return failed

    cells = [cell for cell in masters.read(master).cells if cell.cell_type == "code"]
    tests = [cell.id for cell in cells if cell.metadata.get("nbgrader", {}).get("grade")]
    assert len(tests) >= 5
    assert failures(solved) == []
    assert all(verdicts) and len(verdicts) == sum("answer" in cell.metadata for cell in cells)
    verdicts.clear()
    assert failures(paths.NOTEBOOKS) == tests
    assert not any(verdicts)
