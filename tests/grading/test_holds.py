"""A doubt holds the mark, and one cell of marks.csv releases it."""

import re

import pytest

from harness.invented_class import as_file, notebook
from tests.grading.classroom import ROSTER, Course, essay, quiz
from tests.grading.systems import Canvas, Moodle
from tests.grading.test_assign import MASTERS, OTHER_KEY, worked

CANVAS = "Student,ID,Section,Quiz (3)\nAnn Lee,471,A,\nBo Kim,472,A,\n"
KOREAN = "id,name\n101,김민준\n102,이서연\n"


def handout(typed, mark="", **options):
    book = worked(MASTERS["04"], f'"{typed}"  {mark}', numbers_of=typed, **options)
    book.cells[-1].source += mark
    next(c for c in book.cells if c.id == "p04_by_hand").source += f"  {mark}"
    return as_file(book)


def state(row):
    return row["score"], row["provisional"], row["final"]


def without_essay(tmp_path, files, roster=ROSTER):
    course = Course(tmp_path, files, roster)
    (tmp_path / "sets/quiz.ipynb").write_bytes(quiz())
    return course


@pytest.mark.parametrize("is_run_between", [True, False])
@pytest.mark.parametrize(("release", "mark"), [("yes", "7"), ("0", "0")])
def test_a_zero_does_not_outlive_late_work(tmp_path, is_run_between, release, mark):
    course = without_essay(tmp_path, {"001.ipynb": quiz()})
    course.grade()
    course.add_rows("Bo Kim,quiz,score,0,Nothing came")
    if is_run_between:
        assert state(course.grade()["Bo Kim"]) == ("0", "", "yes")
    course.download({"002.ipynb": quiz()})
    for _rerun in range(2):
        assert state(course.grade()["Bo Kim"]) == ("", "7", "no")
        assert course.uploaded() == ["7", "", ""]
    course.fill_in("Bo Kim", "release", release)
    course.grade()
    assert course.uploaded() == ["7", mark, ""]
    assert "Nothing came" not in course.text("feedback/Bo Kim/quiz.html")
    course.download({"002.ipynb": quiz(half="")})
    assert course.grade()["Bo Kim"]["score"] == ("7" if release == "yes" else "")


def test_a_changed_answer_is_held_with_both_texts_each_time(tmp_path):
    course = Course(tmp_path, {"001.ipynb": essay("One.")})
    course.grade()
    course.fill_in("Ann Lee", "why", 1)
    course.download({"001.ipynb": essay("Two.")})
    assert state(course.grade()["Ann Lee"]) == ("", "8", "no")
    assert "One." in course.text("written/quiz/why.html") and "Two." in course.text(
        "written/quiz/why.html"
    )
    course.fill_in("Ann Lee", "release", "yes")
    assert state(course.grade()["Ann Lee"]) == ("8", "", "yes")
    course.download({"001.ipynb": essay("Three.")})
    assert state(course.grade()["Ann Lee"]) == ("", "8", "no")
    assert b",release 2," in course.sheet.read_bytes()
    course.fill_in("Ann Lee", "why", 3)
    assert state(course.grade()["Ann Lee"]) == ("10", "", "yes")


def test_a_spreadsheet_that_respells_a_cell_releases_nothing(tmp_path):
    course = Course(tmp_path, {"001.ipynb": essay("One.")})
    course.grade("001,quiz,why,1.50,")
    course.download({"001.ipynb": essay("Two.")})
    course.grade()
    assert course.grade("1,Quiz,why,1.5,Good")["Ann Lee"]["final"] == "no"


def test_the_marker_reads_the_final_and_not_only_the_draft(tmp_path):
    course = Course(tmp_path, {"001/a draft.ipynb": essay(""), "001/b.ipynb": essay("Because.")})
    assert course.grade("001,quiz,why,2,")["Ann Lee"]["score"] == "9"
    assert "Because." in course.text("written/quiz/why.html")


def test_one_problem_can_be_overridden_until_new_work_comes(tmp_path):
    course = without_essay(tmp_path, {"001.ipynb": quiz(total="total = 5.9")})
    ann = course.grade("001,quiz,total,3,Close enough")["Ann Lee"]
    assert (ann["score"], ann["points:total"]) == ("6", "3")
    assert "Close enough" in course.text("feedback/Ann Lee/quiz.html")
    course.download({"001.ipynb": quiz()})
    assert state(course.grade()["Ann Lee"]) == ("", "7", "no")


def test_the_best_version_is_chosen_after_the_penalty(tmp_path):
    course = without_essay(tmp_path, {"leeann_471_901_a.ipynb": quiz(half="")}, CANVAS)
    course.grade(late_penalty=20)
    course.download({"leeann_LATE_471_902_a.ipynb": quiz()})
    assert course.grade()["Ann Lee"]["score"] == "6"
    ann = course.grade(late_penalty=10)["Ann Lee"]
    assert ann["score"] == "6.3" and "The best, a.ipynb #2, counts." in ann["notes"]


def test_lateness_by_hand_spares_the_work_that_came_before(tmp_path):
    course = without_essay(tmp_path, {"001.ipynb": quiz(half="")})
    course.grade(late_penalty=50)
    course.download({"001.ipynb": quiz()})
    assert course.grade("001,quiz,late,yes,")["Ann Lee"]["score"] == "6"


def test_an_unreadable_version_holds_a_mark_that_it_could_raise(tmp_path):
    files = {"001/a.ipynb": quiz(half=""), "002/a.ipynb": quiz(), "003/a.ipynb": quiz()[:200]}
    course = without_essay(tmp_path, files | {"001/b.ipynb": b"", "002/b.ipynb": b""})
    assert [row["provisional"] for row in course.grade().values()] == ["6", "", ""]
    course.download({"003/a.ipynb": quiz(half="")})
    course.grade()
    assert course.uploaded() == ["", "7", "6"]


def test_a_typed_id_alone_never_joins_two_files(tmp_path):
    files = {"minjun.ipynb": handout("102", "# his"), "seoyeon.ipynb": handout("102", "# hers")}
    course = Course(tmp_path, files, KOREAN)
    rows = course.grade()
    assert [rows[name]["provisional"] for name in ("minjun", "seoyeon")] == ["12", "12"]
    assert rows["이서연"]["held"] and course.uploaded() == ["", ""]
    assert "# h" not in course.text("feedback/이서연/not_graded.html")
    course.fill_in("minjun", "owner", 101)
    assert list(course.grade()) == ["김민준", "이서연"]
    assert course.uploaded() == ["12", "12"]
    assert "# his" not in course.text("feedback/이서연/04_recall_covid.html")


def test_a_name_with_anothers_number_holds_both(tmp_path):
    files = {"leeann_472_901_a.ipynb": quiz(), "kimbo_472_902_a.ipynb": quiz(half="")}
    course = without_essay(tmp_path, files, CANVAS)
    assert all(row["held"] for row in course.grade().values())
    assert course.uploaded("Quiz (3)") == []
    course.fill_in("leeann", "owner", "nobody")
    assert [row["score"] for row in course.grade().values()] == ["", "6"]


@pytest.mark.parametrize("written_as", ["Kim Minjun", "4001"])
def test_a_namesake_who_joins_gets_neither_the_marks_nor_the_work(tmp_path, written_as):
    roster = "id,name\n4001,Kim Minjun\n4002,Bo Kim\n"
    course = without_essay(tmp_path, {"Kim Minjun.ipynb": quiz(), "4002.ipynb": quiz()}, roster)
    assert course.grade(f"{written_as},quiz,adjustment,-6,Private")["Kim Minjun"]["score"] == "1"
    course.download({"4009.ipynb": quiz(half="")}, roster.replace("4001", "4009"))
    rows = course.grade()
    new, old = rows["Kim Minjun"], rows["Kim Minjun (4001)"]
    assert state(old) == ("", "1", "no") and b"owner" not in course.sheet.read_bytes()
    assert (new["id"], new["score"], new["comments"]) == ("4009", "6", "")
    assert "Private" not in course.text("feedback/Kim Minjun/quiz.html")
    course.add_rows("", "Kim Minjun,quiz,late,no,")
    assert "Kim Minjun (4001) or Kim Minjun (4009)" in course.grade()["Kim Minjun"]["held"]


def test_a_row_that_names_nobody_leaves_no_upload(tmp_path):
    roster = 'Student,ID,Section,Quiz (3)\n"Lee, Ann",471,A,\n'
    course = without_essay(tmp_path, {"leeann_471_901_a.ipynb": quiz()}, roster)
    course.grade("417,quiz,adjustment,-1,")
    assert not (course.out / "upload").exists()
    course.grade("Ann Lee,quiz,adjustment,-1,")
    assert course.uploaded("Quiz (3)") == ["6"]


def test_a_corrected_id_gets_its_work_back_by_one_row(tmp_path):
    course = without_essay(tmp_path, {"Ann Lee.ipynb": quiz()})
    course.grade("001,quiz,adjustment,-1,")
    course.download({"Ann Lee.ipynb": quiz()}, ROSTER.replace("001", "007"))
    course.grade()
    assert course.uploaded() == ["", "", ""]
    course.add_rows("", "Ann Lee,quiz,owner,007,")
    for _rerun in range(2):
        assert list(course.grade()) == ["Ann Lee", "Bo Kim", "Cy Sato"]
        assert course.uploaded() == ["6", "", ""]


def test_marks_follow_a_person_from_one_kind_of_roster_to_another(tmp_path):
    course = without_essay(tmp_path, {"001.ipynb": quiz()})
    course.grade("Ann Lee,quiz,adjustment,-1,")
    roster = "Student,ID,SIS User ID,Section,Quiz (3)\nAnn Park,471,001,A,\nAnn Lee,1,002,A,\n"
    course.download({"001.ipynb": quiz()}, roster)
    assert {name: row["score"] for name, row in course.grade().items()} == {
        "Ann Lee": "",
        "Ann Park": "6",
    }


def test_work_on_another_handout_or_set_is_held(tmp_path):
    files = {f"{n}.ipynb": handout(str(n)) for n in (11, 12, 13)}
    files["14.ipynb"] = handout("14", key=OTHER_KEY)
    files["15.ipynb"] = as_file(notebook("04_recall_covid"))
    files["16.ipynb"] = quiz()
    course = Course(tmp_path, files, "id,name\n" + "".join(f"{n},S{n}\n" for n in range(11, 17)))
    (tmp_path / "sets/quiz.ipynb").write_bytes(quiz())
    assert [row["provisional"] for row in course.grade().values()] == [""] * 3 + ["12", "12", "7"]
    for name in ("S15", "S16"):
        course.fill_in(name, "release", "yes")
    course.grade()
    assert course.uploaded() == ["12", "12", "12", "", "12", "12"]


def moodle_class(tmp_path, **options):
    moodle = Moodle(maximum=7, **options)
    ann = moodle.add("Ann Lee", login="ann.lee", group="Team 2" * bool(options.get("groups")))
    course = without_essay(tmp_path, {"x": b""}, "")

    def grade(roster=None):
        course.download(moodle.download(), (roster or moodle.roster()).decode())
        return course.grade(late_penalty=50)

    return moodle, ann, grade


def test_a_worksheet_that_is_older_than_the_download_holds_the_mark(tmp_path):
    moodle, ann, grade = moodle_class(tmp_path)
    before_any = moodle.roster()
    moodle.hand_in(ann, quiz(total=""))
    assert "is older" in grade(before_any)["Ann Lee"]["held"]
    before_second = moodle.roster()
    assert grade()["Ann Lee"]["score"] == "3"
    moodle.hand_in(ann, quiz(), late=True)
    assert "is older" in grade(before_second)["Ann Lee"]["held"]
    assert grade()["Ann Lee"]["score"] == "3.5"


@pytest.mark.parametrize(("language", "how"), [("en", "draft"), ("de", "late")])
def test_so_does_a_draft_or_a_status_that_cannot_be_read(tmp_path, language, how):
    moodle, ann, grade = moodle_class(tmp_path, language=language)
    moodle.hand_in(ann, quiz(), **{how: True})
    assert state(grade()["Ann Lee"]) == ("", "7", "no")


@pytest.mark.parametrize("is_changed", [True, False])
def test_a_draft_is_never_on_time(tmp_path, is_changed):
    moodle, ann, grade = moodle_class(tmp_path)
    moodle.hand_in(ann, quiz(), draft=True)
    grade()
    moodle.hand_in(ann, quiz(total="") if is_changed else quiz(), late=True)
    assert state(grade()["Ann Lee"]) == (("", "7", "no") if is_changed else ("3.5", "", "yes"))


def test_a_score_for_a_draft_does_not_outlive_its_submission(tmp_path):
    moodle, ann, grade = moodle_class(tmp_path)
    moodle.hand_in(ann, quiz(), draft=True)
    grade()
    sheet = tmp_path / "out/marks.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"release,,", b"release,0,"))
    assert grade()["Ann Lee"]["score"] == "0"
    moodle.hand_in(ann, quiz(), late=True)
    assert state(grade()["Ann Lee"]) == ("", "3.5", "no")


def test_a_file_that_was_saved_under_the_wrong_name_is_held_until_it_is_withdrawn(tmp_path):
    course = without_essay(tmp_path, {"001.ipynb": quiz()})
    course.grade()
    course.download({"001.ipynb": quiz(total=""), "002.ipynb": quiz()})
    [name] = re.findall(r"`(file-\w+)`", course.grade()["Ann Lee"]["held"])
    assert course.uploaded() == ["", "7", ""]
    course.add_rows(f"{name},quiz,owner,nobody,")
    course.grade()
    assert course.uploaded() == ["3", "7", ""]


def test_a_zero_and_then_a_pdf_leave_a_row_to_fill_in(tmp_path):
    course = without_essay(tmp_path, {"001.ipynb": quiz()})
    course.grade("Bo Kim,quiz,score,0,")
    course.download({"002.pdf": b"", "001.ipynb": quiz()})
    assert course.grade()["Bo Kim"]["score"] == ""
    course.fill_in("Bo Kim (002)", "release", 0)
    assert course.grade()["Bo Kim"]["score"] == "0"


def test_nothing_that_would_change_a_canvas_groups_mark_is_uploaded(tmp_path):
    canvas, course = Canvas(maximum=7, groups=True), without_essay(tmp_path, {"x": b""}, "")
    canvas.hand_in(canvas.add("Bo Kim", group="Team 1"), quiz(total=""))
    canvas.add("Cy Sato", group="Team 1")
    course.download(canvas.download(), canvas.roster().decode())
    course.grade()
    course.add_rows("Bo Kim,quiz,total,4,", "Cy Sato,quiz,score,0,")
    assert "whole group" in course.grade()["Sato, Cy"]["held"]
    assert course.uploaded(canvas.title) == ["7"]
    canvas.add("Al Abel", group="Team 1")
    course.download(canvas.download(), canvas.roster().decode())
    course.grade()
    assert course.uploaded(canvas.title) == []
    course.add_rows("Al Abel,quiz,total,4,")
    course.grade()
    assert course.uploaded(canvas.title) == ["7", "7"]


def test_a_move_between_moodle_groups_is_held(tmp_path):
    moodle, ann, grade = moodle_class(tmp_path, groups=True)
    moodle.hand_in(moodle.add("Bo Kim", group="Team 1"), quiz(half=""))
    moodle.add("Cy Sato", group="Team 2")
    moodle.hand_in(ann, quiz())
    grade()
    ann.group = "Team 1"
    assert [state(row)[:2] for row in grade().values()] == [("", "6"), ("6", ""), ("7", "")]


def test_a_moodle_groups_mark_goes_to_its_members(tmp_path):
    moodle, ann, grade = moodle_class(tmp_path, groups=True)
    bo, _cy = moodle.add("Bo Kim", group="Team 1"), moodle.add("Cy Sato", group="Team 2")
    moodle.hand_in(ann, quiz())
    moodle.hand_in(bo, quiz(half=""))
    assert [row["score"] for row in grade().values()] == ["7", "6", "7"]
