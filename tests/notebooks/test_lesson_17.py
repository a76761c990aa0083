"""The case files: each stands alone, none shows its verdict early, and each repair is diagnosed."""

import re

import pytest

from course_lib import paths
from course_lib.exercises import check
from course_tools.authoring import masters
from course_tools.course import markers
from course_tools.course.cells import has_tag, is_for_learners
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry

RIGHT = None
CELLS = list(filter(is_for_learners, masters.read(paths.SOURCE / "17_case_files/lesson.py").cells))
STARTS = [n for n, cell in enumerate(CELLS) if cell.source.lstrip().startswith("## Case ")]
CASES = [CELLS[start:end] for start, end in zip(STARTS, [*STARTS[1:], None], strict=True)]
IDS = [*(f"case_{n}" for n in range(1, 7)), "p17_houses", "p17_riders", "p17_messages"]


def answer_cell(case):
    return next(cell for cell in case if "answer" in cell.metadata)


def passes_after(cells, answer):
    names = {}
    for cell in cells:
        if cell.cell_type == "code":
            exec(markers.unanswered(cell.source), names)
    exec(markers.solved(answer.source), names)
    return check(answer.id, (names["verdict"], names["honest"])).passed


@pytest.mark.parametrize("case", CASES, ids=IDS[:6])
def test_a_case_runs_after_the_first_code_cell_alone(case):
    first = next(cell for cell in CELLS if cell.cell_type == "code")
    assert passes_after([first, *case], answer_cell(case))


def test_no_later_case_changes_what_an_earlier_one_needs():
    names = {}
    for cell in CELLS:
        if cell.cell_type == "code":
            exec(markers.solved(cell.source), names)
    for answer in map(answer_cell, CASES):
        exec(markers.solved(answer.source), names)
        assert check(answer.id, (names["verdict"], names["honest"])).passed, answer.id


def test_every_case_asks_for_its_answer_in_the_same_words():
    assert len({case[case.index(answer_cell(case)) - 1].source for case in CASES}) == 1


def test_all_cases_look_alike_until_they_are_answered():
    def looks(case):
        guess = next(cell for cell in case if has_tag(cell, "guess"))
        blank = re.sub(r"case_\d", "", markers.unanswered(answer_cell(case).source))
        folded = tuple(cell.cell_type for cell in case if has_tag(cell, "reveal"))
        return guess.source, blank, folded

    assert len({looks(case) for case in CASES}) == 1
    assert looks(CASES[0])[2] == ("code", "markdown")


@pytest.mark.parametrize("name", IDS)
def test_only_the_right_verdict_with_the_honest_number_passes(name):
    case = registry.find(name, Exercise).worked_out
    passing = [letter for letter in "ABCDEFG" if check(name, (letter, case.honest.answer)).passed]
    assert passing == [case.verdict]
    for slip in case.honest.slips:
        feedback = check(name, (case.verdict, slip.gives))
        assert (feedback.passed, feedback.headline) == (False, slip.headline)


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake"),
    [
        ("case_1", ("e", 2.07), RIGHT),
        ("case_1", ("E", 0.05), "unchanged"),
        ("case_1", ("E", 0.48), "reciprocal"),
        ("case_1", ("A", 0.05), "believed"),
        ("case_1", ("E", ...), "partly_blank"),
        ("case_1", (2.07, "E"), "wrong_form"),
        ("case_1", "E", "wrong_form"),
        ("case_2", ("C", 74 / 94), RIGHT),
        ("case_2", ("C", 13 / 14), "unchanged"),
        ("case_2", ("C", 1.0), "chosen_again"),
        ("case_3", ("G", 28.9), RIGHT),  # with another seed
        ("case_3", ("G", 27.7), RIGHT),  # a bootstrap of days, written by hand
        ("case_3", ("G", 25.4), "unchanged"),
        ("case_4", ("A", 0.59), RIGHT),
        ("case_4", ("C", 0.59), "not_chosen_on_test"),
        ("case_5", ("D", 0.71), RIGHT),
        ("case_5", ("D", 0.57), "labels_not_scores"),
        ("case_6", ("F", 1882 / 2171), RIGHT),
        ("case_6", ("F", 0.44), "other_model"),
        ("p17_riders", ("A", 0.22), "mae"),
        ("p17_messages", ("E", 5), RIGHT),
    ],
)
def test_answers_as_learners_give_them(exercise, answer, mistake):
    feedback = check(exercise, answer)
    assert (feedback.passed, feedback.mistake) == (mistake is RIGHT, mistake)
