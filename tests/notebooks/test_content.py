"""What every lesson owes its reader."""

import re

import nbformat
import pytest

from course_lib import paths
from course_tools.authoring import masters
from course_tools.authoring.build import readme
from course_tools.course.cells import has_tag
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.data_kinds import OnData

LESSONS = {
    masters.name_of(master): nbformat.read(
        masters.generated_path(master, paths.NOTEBOOKS), as_version=4
    )
    for master in masters.lessons()
}
each_lesson = pytest.mark.parametrize("name", LESSONS)
each_full_lesson = pytest.mark.parametrize("name", list(LESSONS)[1:])

# Worked out apart from the course, with scikit-learn, or taken from the papers that lessons cite.
KNOWN_FIGURES = {
    "01": ["0.9733", "0.95"],
    "02": ["TN 1, FP 2, FN 1 and TP 6", "{0.7}"],
    "04": ["0.857", "0.75", "94.1%", "33.3%", "59.8%", "0.9917", "0.9858", "0.9958", "0.91"],
    "05": ["precision is 4/5", "recall is 4/7"],
    "06": ["0.8235", "0.75", "0.4286", "0.8182", "0.667"],
    "07": ["MSE 15.3819", "MAE 2.9788", "29%"],
    "08": ["0.8178", "0.64", "−149", "R² 0.67 and MSE 1.25"],
    "09": ["F1 is 0.9474", "MCC is −0.0316", "0.748", "0.736", "0.643"],
    "11": ["0.2553 to 0.3662"],
    "13": ["0.14 to 0.44", "0.27", "0.60", "25.0 against 22.6"],
    "14": ["0.448 and 0.235", "0.630 and 0.591"],
    "15": ["0.033", "0.013", "from 0.17 to 0.89"],
}


def prose(name):
    cells = LESSONS[name].cells
    return " ".join(" ".join(c.source.split()) for c in cells if c.cell_type == "markdown")


def outputs(name):
    return [output for cell in LESSONS[name].cells for output in cell.get("outputs", [])]


def pictures(name):
    return [output for output in outputs(name) if "image/png" in output.get("data", {})]


@pytest.mark.parametrize("number", KNOWN_FIGURES)
def test_the_known_figures_come_out(number):
    text = prose(next(name for name in LESSONS if name.startswith(number)))
    assert [figure for figure in KNOWN_FIGURES[number] if figure not in text] == []


@each_full_lesson
def test_it_has_pictures_exercises_quizzes_and_a_problem_set(name):
    cells = LESSONS[name].cells
    core = cells[: next(i for i, cell in enumerate(cells) if "## Takeaways" in cell.source)]
    assert len(pictures(name)) >= 2
    assert sum("answer" in cell.metadata for cell in core) >= 3
    assert sum(cell.source.startswith("quiz(") for cell in core) >= 3
    assert f"(problems/{name}.ipynb)" in prose(name)


@each_full_lesson
def test_every_picture_has_alt_text(name):
    for picture in pictures(name):
        assert len(picture.metadata["image/png"]["alt"]) > 30
        assert not picture.data["text/plain"].startswith("<")


@each_lesson
def test_nothing_is_skipped_leaked_or_left_over(name):
    # A picture's letters are random, and can spell anything.
    text = re.sub(r'"image/png": "[^"]*"', "", nbformat.writes(LESSONS[name]))
    assert not re.search(r"(?i)nbval|BEGIN SOLUTION|<<|widget-view|build-only", text)
    assert not re.search(r"site-packages|ipykernel_\d|/home/|/Users/|/tmp/| at 0x", text)
    assert all(output.output_type != "error" for output in outputs(name))


@each_lesson
def test_it_states_its_time_and_links_to_the_glossary(name):
    assert "**Time:**" in prose(name) and "(glossary.md)" in prose(name)


def test_the_readme_lists_every_lesson_with_its_times():
    assert readme.table() in (paths.NOTEBOOKS.parent / "README.md").read_text("utf-8")


@each_full_lesson
def test_a_surprise_is_guessed_and_no_question_is_left_open(name):
    assert any(has_tag(cell, "guess") for cell in LESSONS[name].cells)
    assert "What do you expect" not in prose(name)


@pytest.mark.parametrize("master", masters.problem_sets()[2:], ids=masters.name_of)
def test_a_problem_set_has_a_problem_on_real_data(master):
    answers = [
        cell.metadata.answer for cell in masters.with_prompts(master) if "answer" in cell.metadata
    ]
    assert any(isinstance(registry.find(name, Exercise), OnData) for name in answers)
