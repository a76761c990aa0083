"""Notes on copying: facts for the lecturer alone, and none that chance explains."""

import zipfile
from collections import Counter

import pytest

from course_tools.grading.marks import copying
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.rows import Row
from course_tools.grading.notebook.problem_sets import load_all
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner.personal import Assignment
from harness.copying import try_class
from tests.grading.test_assign import KEY, MASTERS, edited, graded, worked

TEXT = "A missed fault stops the whole line, so I would choose the model with the higher recall."


@pytest.fixture(scope="module")
def sets():
    return {each.name[:2]: each for each in load_all(None)}


def row(name, problem_set, text="", typed_id=None):
    result = Result(problem_set, written={"p16_hotel_defence": text}, typed_id=typed_id)
    copying.record(result, class_has_handout=False)
    return Row(name, name, "", result, versions=[result])


def notes(*rows):
    copying.add_notes(list(rows))
    return [" ".join(map(str, each.private_notes)) for each in rows]


def test_one_id_in_two_notebooks_is_noted_on_both(sets):
    typed = {"ann": "007", "bo": " 7", "cy": "70", "di": "", "ed": "", "fay": None, "gus": None}
    rows = [row(name, sets["04"], typed_id=each) for name, each in typed.items()]
    assert notes(*rows, row("ann", sets["03"], typed_id="7")) == [
        "The id 7 is also typed in the work of bo.",
        "The id 7 is also typed in the work of ann.",
        *[""] * 6,
    ]


def test_the_same_text_is_noted_on_both_unless_it_is_short(sets):
    texts = [TEXT, TEXT.replace(" ", "\n  "), TEXT.replace("higher", "lower")]
    texts += ["", "Recall, as a miss costs more."] * 2
    assert notes(*(row(f"s{at}", sets["16"], text) for at, text in enumerate(texts))) == [
        "p16_hotel_defence: the same text was handed in by s1.",
        "p16_hotel_defence: the same text was handed in by s0.",
        *[""] * 5,
    ]


def test_a_big_group_is_counted(sets):
    found = notes(*(row(f"s{at}", sets["16"], TEXT) for at in range(300)))
    assert (
        found[1] == "p16_hotel_defence: the same text was handed in by s0, s2, s3 (and 296 more)."
    )


def test_every_version_is_compared_but_not_with_its_own_author(sets):
    ann, bo, cy = (row(name, sets["16"], typed_id=name) for name in ("ann", "bo", "cy"))
    ann.versions.append(row("ann", sets["16"], TEXT, "ann").result)
    bo.versions.append(row("bo", sets["16"], TEXT, "bo").result)
    cy.versions += [row("cy", sets["16"], TEXT * 2, "cy").result] * 2
    assert [bool(each) for each in notes(ann, bo, cy)] == [True, True, False]


@pytest.mark.parametrize(("size", "classes"), [(30, 4), (300, 1)])
def test_invented_honest_students_get_no_note_and_most_copies_do(sets, size, classes):
    counts = Counter()
    for number in ("03", "04"):
        for seed in range(classes):
            counts.update(try_class(sets[number], size, seed))
    assert counts["honest_noted"] <= counts["honest"] / 300
    assert counts["friend_named"] > counts["copies"] / 3


def test_the_share_of_personal_points_is_as_the_manual_says(sets):
    problems = [each for number in range(1, 16) for each in sets[f"{number:02}"].problems]
    personal = [each for each in problems if registry.family_of(each.id)]
    assert [sum(each.points for each in some) for some in (personal, problems)] == [59, 180]


def test_only_the_lecturer_reads_of_copying_and_no_mark_changes(tmp_path):
    def own(typed, numbers_of):
        notebook = worked(MASTERS["04"], f'"{typed}"', numbers_of=numbers_of)
        return edited(notebook, "true_alarms", "found_twice")

    which = registry.family_of("p04_which_metric")
    right = Assignment(KEY, "3").variant(which).answer
    notebooks = {
        "1": own("1", "1"),
        "2": own("2", "1"),
        "3": edited(own("3", "3"), f'= "{right}"', f'= "{which.first.answer}"'),
        "4": worked(MASTERS["04"], '"4"'),
    }
    roster = tmp_path / "roster.csv"
    roster.write_text("id,name\n1,Ann Friend\n2,Bo Second\n3,Cy Guess\n4,Di Public\n", "utf-8")
    rows = graded(tmp_path, notebooks, "--roster", str(roster))
    ann, bo, cy, di = rows.values()
    assert [float(each["score"]) for each in (ann, cy, di)] == [12, 10, 7]
    assert 7 <= float(bo["score"]) < 12
    assert ann["notes"] == cy["notes"] == ""
    assert "It is right for those of Ann Friend" in bo["notes"]
    assert "right for the public numbers" in di["notes"]
    assert "the course's public solution" in di["notes"]
    out = tmp_path / "out"
    pages = [page.read_text("utf-8") for page in (out / "feedback").rglob("*.html")]
    assert len(pages) == 4
    for archive in map(zipfile.ZipFile, out.glob("upload/*.zip")):
        with archive:
            pages += [archive.read(name).decode() for name in archive.namelist()]
    for words in ("who gave the same answer", "public numbers", "public solution"):
        assert not any(words in page for page in pages)
