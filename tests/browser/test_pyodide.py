"""The whole course under the lab's own Python, which Node runs more quickly than a browser."""

import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import playwright
import pytest

from course_tools.authoring import masters, solutions
from course_tools.course import languages
from course_tools.course.cells import has_tag

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def run(lite_lab):
    node = shutil.which("node") or Path(playwright.__file__).with_name("driver") / "node"
    command = [node, Path(__file__).with_name("kernel.mjs"), lite_lab]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as kernel:

        def run(cells):
            english = 'from course_lib import set_language\nset_language("en")'
            print(json.dumps([english, *cells]), file=kernel.stdin, flush=True)
            results = json.loads(kernel.stdout.readline())
            if errors := [result["error"] for result in results if result["error"]]:
                pytest.fail(errors[0])
            return [result["text"] for result in results[1:]]

        yield run


@pytest.fixture(scope="module", params=languages.available())
def edition(request, tmp_path_factory):
    """The folders of the stored notebooks, and of the solved ones."""
    solved = tmp_path_factory.mktemp("solved")
    with languages.speaking(request.param):
        solutions.write_solutions(solved)
        return languages.edition(), solved


def code_of(master, root):
    cells = nbformat.read(masters.generated_path(master, root), as_version=4).cells
    return [cell for cell in cells if cell.cell_type == "code"]


def stored_text(cell):
    return "".join(each.get("text") or each.data.get("text/plain", "") for each in cell.outputs)


RECORD_CHECKS = """
import course_lib
from course_lib.exercises import check as real_check

verdicts = []
course_lib.check = lambda name, answer: verdicts.append(real_check(name, answer).passed)
"""


@pytest.mark.parametrize("master", masters.lessons(), ids=masters.name_of)
def test_a_solved_lesson_passes_and_shows_the_stored_results(run, edition, master):
    stored, solved = (code_of(master, root) for root in edition)
    ids = [cell.id for cell in solved]
    _, *texts, verdicts = run([RECORD_CHECKS, *(cell.source for cell in solved), "verdicts"])
    shown = dict(zip(ids, texts, strict=True))
    given = [cell for cell in stored if "answer" not in cell.metadata]
    assert [shown[cell.id] for cell in given] == list(map(stored_text, given))
    assert verdicts.count("True") == len(stored) - len(given)


@pytest.mark.parametrize("master", masters.problem_sets(), ids=masters.name_of)
def test_a_solved_problem_set_passes(run, edition, master):
    solved = code_of(master, edition[1])
    assert sum("require(" in cell.source for cell in solved) >= 5  # each raises unless it passes
    *_, verdicts = run([RECORD_CHECKS, *(cell.source for cell in solved), "verdicts"])
    assert verdicts.count("True") == sum("answer" in cell.metadata for cell in solved)


@pytest.mark.parametrize("master", masters.problem_sets(), ids=masters.name_of)
def test_run_all_reaches_the_total_of_a_blank_problem_set(run, master):
    cells = code_of(master, languages.edition())
    mark = {True: "\n# raises-exception", False: ""}
    shown = run([cell.source + mark[has_tag(cell, "raises-exception")] for cell in cells])
    assert sum("NotPassed" in text for text in shown) >= 5
    total = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)
    assert f"Points so far: 0 of {total}." in shown[-1] and "not been tested" not in shown[-1]


def test_an_error_in_a_cell_without_the_tag_is_still_reported(run):
    with pytest.raises(pytest.fail.Exception, match="ZeroDivisionError"):
        run(["1 / 0"])


def test_every_lesson_has_practice_that_can_be_answered(run):
    code = """
from course_lib import practice
from course_tools.tutor import skills

asked = [practice(lesson.name, seed=n) for lesson in skills.homes() for n in range(10)]
print({question.check(question.answer).passed for question in asked})
"""
    assert run([code])[0].endswith("{True}\n")


A_MILLION_ROWS = """
import json
import numpy as np
from course_lib import metrics, report

# Made without a random generator, whose integers could depend on the size of a word.
row = np.arange(1_000_000, dtype=np.int64)
truth = (row * 7919 % 1000 < 450).astype(int)
scores = (row * 104_729 % 9973 / 9973 + truth * 0.4) / 1.5 + 0.01
flags = (scores > 0.5).astype(int)
price, guess = (row * 31 % 900_001).astype(int), (row * 37 % 800_011).astype(int)
kind, guessed_kind = (row % 3).astype(int), (row % 1000 % 3 * (row % 7 > 0)).astype(int)

found = {"fbeta": metrics.fbeta(truth, flags, beta=2)}
for names, columns in [
    ("accuracy balanced_accuracy precision recall specificity npv f1 mcc kappa", (truth, flags)),
    ("roc_auc average_precision brier log_loss", (truth, scores)),
    ("mse rmse mae r2", (price, guess)),
]:
    found |= {name: getattr(metrics, name)(*columns) for name in names.split()}
for name in ("mcc", "kappa", "balanced_accuracy"):
    found[f"{name} of three"] = getattr(metrics, name)(kind, guessed_kind)
found["wilson"] = metrics.wilson_interval(np.sum(flags), np.sum(truth >= 0))[0]
reports = [
    str(report(truth, flags, scores=scores, groups=kind, cost_fp=5000, cost_fn=90_000)),
    str(report(truth, flags, versus=kind % 2)),
    str(report(price, guess, task="regression")),
    str(report(kind, guessed_kind, task="classification")),
]
"""


def test_the_metrics_hold_on_a_million_rows_of_32_bit_integers(run):
    *_, last = run([A_MILLION_ROWS, "print(json.dumps([truth.itemsize, found, reports]))"])
    size, found, reports = json.loads(last)
    exec(A_MILLION_ROWS, here := {})
    assert (size, here["truth"].itemsize) == (4, 8)
    assert found == pytest.approx(here["found"], rel=1e-9)
    assert reports == here["reports"]
