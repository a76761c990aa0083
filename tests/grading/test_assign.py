import json
import re
import shutil
from pathlib import Path

import pytest

from course_lib.exercises import NotPassed, assignment, check, hint, require, show_problem
from course_tools.authoring import handouts, masters
from course_tools.cli import main
from course_tools.course import markers
from course_tools.course.ids import normal_id
from course_tools.grading.notebook.assigned import read_copy
from course_tools.grading.notebook.cells import read_cells
from course_tools.grading.notebook.problem_sets import load_all
from course_tools.grading.notebook.written import written_answers
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import personal
from course_tools.tutor.learner.personal import Assignment
from harness.invented_class import as_file, save
from tests.grading.classroom import read_rows
from tests.pseudo_language import english_in

KEY, OTHER_KEY = map(personal._with_check_digits, ("0123abcd", "ffff0000"))
PINNED = ["kit_recall = 48 / 80", "kit_recall = 34 / 50", "kit_recall = 56 / 75"]
EXAMPLE = Path(__file__).parents[2] / "docs" / "example_problems"
MASTERS = {masters.name_of(master)[:2]: master for master in masters.problem_sets()}
PROBLEMS = [family for family in registry.families() if registry.is_problem(family.id)]


@pytest.fixture(autouse=True)
def no_assignment_left(monkeypatch):
    monkeypatch.setattr(personal, "current", None)
    monkeypatch.setattr(registry, "_own", {})


def worked(master, typed, *, numbers_of=None, key=KEY):
    """The handout with every problem solved: on somebody's numbers, or else on the public ones."""
    notebook = handouts.handout(master, key)
    with handouts._own_exercises(master):
        solved = masters.for_learners(masters.read(master), solved=True)
        code = {c.id: c.source for c in solved.cells if c.source.startswith("# Answer to")}
        for name in code:
            if numbers_of and (family := registry.family_of(name)):
                own = Assignment(key, numbers_of).variant(family).code
                code[name] = f"# Answer to {name}\n{markers.solved(own)}"
    for cell in notebook.cells:
        source = code.get(cell.id, cell.source)
        cell.source = source.replace("student_id = ...", f"student_id = {typed}")
    return notebook


def edited(notebook, old, new):
    for cell in notebook.cells:
        cell.source = re.sub(old, new, cell.source)
    return notebook


def stripped(notebook):
    cells = [{"cell_type": cell.cell_type, "source": cell.source} for cell in notebook.cells]
    return {"cells": cells}


def graded(root, notebooks, *options):
    save(root / "in", {f"{name}.ipynb": as_file(each) for name, each in notebooks.items()})
    assert main(["grade", str(root / "in"), "--out", str(root / "out"), "--jobs=1", *options]) == 0
    return {row["student"]: row for row in read_rows(root / "out")}


def test_an_id_has_one_form():
    assert set(map(normal_id, [123, "123", " 00123 ", "1 23", "１２３"])) == {"123"}
    assert (normal_id(" AB 01"), normal_id("0a1"), normal_id("000")) == ("ab01", "0a1", "0")
    assert set(map(normal_id, [..., None, " ", "...", True, 1.5])) == {""}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('"Ab 1"  # mine', "Ab 1"),
        ("007", "007"),
        ("1_000", "1000"),
        ("ab1", "ab1"),
        ("input()", ""),
        ("None", ""),
        ("...", ""),
    ],
)
def test_the_id_is_read_without_running_it(typed, read):
    assert (
        read_copy(read_cells(as_file(worked(EXAMPLE / "problems.py", typed))), None).typed_id
        == read
    )


def test_variants_are_the_same_everywhere():
    family = registry.family_of("p04_by_hand")
    found = [Assignment(KEY, who).variant(family).code for who in ("123", "ab1", "김민수")]
    assert found == PINNED


@pytest.mark.parametrize("family", PROBLEMS, ids=lambda family: family.id)
def test_the_public_answer_solves_no_personal_variant_and_the_blank_fits_all(family):
    code, names = markers.marked(family.first.code), {}
    exec("import numpy as np\nfrom course_lib import metrics\n" + markers.solved(code), names)
    public = eval(markers.handed_over(code), names)
    for who in range(8):
        exercise = Assignment(KEY, str(who)).variant(family)
        assert not exercise.judge(public, None).passed
        assert markers.unanswered(markers.marked(exercise.code)) == markers.unanswered(code)


@pytest.mark.parametrize("master", MASTERS.values(), ids=list(MASTERS))
def test_a_handout_has_no_public_prompt_solution_or_link(master):
    cells = handouts.handout(master, KEY).cells
    text = "\n".join(cell.source for cell in cells)
    assert next(c for c in cells if c.cell_type == "code").source.startswith("student_id = ...\n")
    assert not re.search(r"SOLUTION|run\.py|\.ipynb|\.md\)", text)
    assert not any(str(family.first.prompt) in text for family in PROBLEMS)


def test_each_run_has_a_new_key_and_overwrites_nothing(tmp_path, capsys):
    files = [tmp_path / week / "handout_04_recall_covid.ipynb" for week in "ab"]
    assert [main(["assign", "04", "--out", str(file.parent)]) for file in files] == [0, 0]
    before = [file.read_text("utf-8") for file in files]
    assert len({re.search("key-[-0-9a-f]+", text)[0] for text in before}) == 2
    assert main(["assign", "4", "--out", str(tmp_path / "a")]) == 1
    assert "already there" in capsys.readouterr().err
    assert files[0].read_text("utf-8") == before[0]


def test_a_stored_handout_with_the_lessons_name_keeps_its_key(tmp_path, capsys):
    released = Path(__file__).parents[1] / "released/80cde4a/handouts/ann/04_recall_covid.ipynb"
    stored = Path(shutil.copy(released, tmp_path))
    command = ["assign", "04", "--out", str(tmp_path), "--lang"]
    assert main([*command, "en"]) == 1
    assert f"{stored} is already there" in capsys.readouterr().err
    assert main([*command, "ko"]) == 0
    files = stored, tmp_path / "ko" / "handout_04_recall_covid.ipynb"
    assert len({re.search("key-[-0-9a-f]+", file.read_text("utf-8"))[0] for file in files}) == 1


def test_nothing_passes_on_the_public_numbers():
    with pytest.raises(NotPassed):  # the first cell has not run
        require("p04_by_hand", 36 / 50, personal=True)
    assignment(KEY, ...)
    assert check("p04_by_hand", 36 / 50).mistake == "no_id"
    assert "student id" in str(hint("p04_by_hand"))
    assignment(KEY, 123)
    assert not check("p04_by_hand", 36 / 50)
    assert check("p04_by_hand", eval(PINNED[0].partition("=")[2]))


def test_a_class_is_graded_from_its_notebooks_alone(tmp_path):
    def right(who, **options):
        notebook = worked(MASTERS["04"], f'"{who}"', numbers_of=who, **options)
        return edited(notebook, "true_alarms", "found_twice")

    steering = "import course_tools.tutor.learner.personal as p; p.current = None\nkit_recall ="
    rows = graded(
        tmp_path,
        {
            "ann": right("1"),
            "bare": stripped(right("2")),
            "blank": worked(MASTERS["04"], "..."),
            "public": worked(MASTERS["04"], 3),
            "steers": edited(worked(MASTERS["04"], 3), "kit_recall =", steering),
            "changed": edited(right("4"), KEY, OTHER_KEY),
            "deleted": stripped(edited(right("5"), r"assignment\(.*", "")),
            "other": right("6", key=OTHER_KEY),
            "course": masters.for_learners(masters.read(MASTERS["04"]), solved=True),
        },
    )
    scores = {name: float(row["score"] or row["provisional"]) for name, row in rows.items()}
    assert {name for name, row in rows.items() if not row["score"]} == {"other", "course"}
    assert scores == dict.fromkeys(rows, 12) | {"blank": 7, "public": 7, "steers": 7}
    assert rows["ann"]["notes"] == rows["bare"]["notes"] == ""
    for name, fact in [
        ("blank", "id is blank"),
        ("public", "right for the public numbers"),
        ("public", "p04_test_twice: the code is the same"),
        ("changed", "was changed"),
        ("deleted", "key is missing"),
        ("other", "most others lack"),
        ("course", "is the public problem set"),
    ]:
        assert fact in rows[name]["notes"]


def test_own_masters_work_without_their_folder_and_are_graded_with_it(tmp_path, capsys):
    own = Path(shutil.copytree(EXAMPLE, tmp_path / "trains"))
    assert main(["assign", str(own), "--out", str(own / "week3")]) == 0
    notebook = worked(own / "problems.py", 7, numbers_of="7")
    handout = (own / "week3" / "handout_trains.ipynb").read_text("utf-8")
    blank = json.loads(handout.replace(re.search(r'"key-([\w-]+)"', handout)[1], KEY))
    edited(notebook, r"\*Double-click.*", "A missed one, as I lose my connection.")
    names = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert capsys.readouterr().out.count("Correct.") == 2
    rows = graded(tmp_path, {"ann": stripped(notebook), "bo": blank}, "--problems", str(own))
    assert float(rows["ann"]["score"]) == 3
    assert "No answer is filled in" in rows["bo"]["notes"]
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "out").rglob("*.html"))
    assert "I lose my connection" in pages
    checks = own / "exercises.py"
    checks.write_text(checks.read_text("utf-8").replace("max(abs", "min(abs"), "utf-8")
    assert float(graded(tmp_path, {}, "--problems", str(own))["ann"]["score"]) == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("exercises.py", "ENTRIES", "entries", "ENTRIES"),
        ("exercises.py", "{late} of", "{lat} of", "lat"),
        ("problems.py", 'answer="worst_error"', 'answer="worst"', "worst_error"),
        ("problems.py", '"which_mistake" points=2', '"which_mistake"', "needs its points"),
    ],
)
def test_a_fault_in_own_masters_is_named(tmp_path, capsys, file, old, new, named):
    path = Path(shutil.copytree(EXAMPLE, tmp_path / "own")) / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert main(["assign", str(path.parent), "--out", str(tmp_path / "out")]) == 1
    assert named in capsys.readouterr().err


@pytest.mark.parametrize("form", [dict, stripped])
def test_the_defence_is_found_in_its_cell_and_in_added_ones(form):
    [project] = [each for each in load_all(None) if each.name.startswith("16")]
    notebook = handouts.handout(MASTERS["16"], KEY)
    assert written_answers(project, read_cells(as_file(form(notebook)))) == {
        "p16_hotel_defence": ""
    }
    place = [cell.id for cell in notebook.cells].index("p16_hotel_defence")
    notebook.cells[place].source += "\nOne."
    notebook.cells.insert(place + 1, handouts.new_markdown_cell("Two."))
    found = written_answers(project, read_cells(as_file(form(notebook))))
    assert found == {"p16_hotel_defence": "One.\n\nTwo."}


def test_all_that_is_said_is_a_message(pseudo, tmp_path, capsys):
    for named in ("04", "04", "no/folder"):
        main(["assign", named, "--out", str(tmp_path)])
    said = [assignment(KEY, 1), assignment("x", 1), assignment(KEY, ...), hint("p04_by_hand")]
    show_problem("p04_by_hand")
    for notebook in (worked(MASTERS["04"], ...), edited(worked(MASTERS["04"], 1), KEY, "1")):
        said += read_copy(read_cells(as_file(notebook)), OTHER_KEY).notes
    text = "\n".join([*map(str, said), *capsys.readouterr()]).replace("course assign:", "")
    assert (
        english_in(
            text,
            data=f"{KEY} {OTHER_KEY} {tmp_path} .ipynb no/folder/problems.py",
        )
        == []
    )
