import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_tools.grading import limits
from course_tools.grading.notebook.cells import names_bound, read_cells, without_placeholders
from course_tools.grading.notebook.plan import make_plan
from course_tools.grading.notebook.problem_sets import load_all
from harness.invented_class import as_file, code, notebook

FIRST = next(each for each in load_all(None) if each.name == "01_accuracy")
CELLS = notebook(FIRST.name)["cells"] + notebook(FIRST.name, solved=False)["cells"]
KEYS = st.sampled_from(["cell_type", "source", "metadata", "nbgrader", "grade_id", "id"])
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5) | st.sampled_from(["code", "p01_by_hand"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_is_read_in_any_likely_encoding(encoding):
    text = json.dumps({"cells": [code(["답 = 1\r\n", "답"])]}, ensure_ascii=False)
    assert read_cells(text.encode(encoding))[0].source == "답 = 1\n답"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", "is empty"),
        (b"%PDF-1.7\xff\xfe", "not a notebook"),
        ('{"cells": [], "답": 1}'.encode("cp949"), "not text in UTF-8"),
        (b"[1]", "no list of cells"),
        (b'{"a":' * 100_000, "damaged"),
        (as_file({"cells": [{}] * (limits.CELLS + 1)}), "more than 1,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_has_a_reason(content, reason):
    with pytest.raises(ValueError, match=reason):
        read_cells(content)


def test_names_are_found_beside_magics_and_syntax_errors():
    source = "%time 1\na, (b, c) = f()\nd: int = 1\ndef e(x)\n    y = 1\nz == 2\nprint(k=1)\nf(g)"
    assert names_bound(source) == set("abcde")


@given(st.lists(st.sampled_from(CELLS) | ANY_JSON, max_size=30))
def test_in_any_heap_of_cells_every_test_runs_and_the_writing_keeps_its_order(heap):
    cells = read_cells(json.dumps({"cells": heap}).encode())
    plan = make_plan(FIRST, cells)
    for problem in FIRST.problems:
        tests = [plan.steps[attempt.test].source for attempt in plan.test_runs[problem]]
        assert tests in ([problem.test.source], [problem.test.source] * 2)
    handed_out = {part.handed_out for part in FIRST.parts} | {""}
    written = [cell.source for cell in cells if cell.is_code and cell.bare_text not in handed_out]
    first_runs = [s.source for s in plan.steps if s.kind == "student" and not s.second_chance_for]
    assert [source for source in first_runs if source in written] == written


def test_a_parameter_is_not_taken_for_a_helper_further_down():
    plan = make_plan(FIRST, read_cells(as_file(notebook(FIRST.name))))
    assert [step for step in plan.steps if step.second_chance_for] == []


def test_a_stored_korean_blank_is_still_no_answer():
    blanks = "...  # 여기에 코드를 작성하십시오\n*이 글을 더블클릭하고 여기에 답을 쓰십시오.*"
    assert without_placeholders(blanks) == ""
