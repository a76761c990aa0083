"""marks.csv, lateness, written answers and the summary, through the whole command."""

import re
import zipfile
from urllib.parse import unquote

import pytest

from course_tools.grading.marks.marks_sheet import Sheet
from course_tools.grading.run import pool
from harness.invented_class import as_file, notebook, save
from tests.grading.classroom import HEADER, ROSTER, Course, Page, essay
from tests.grading.test_assign import MASTERS, worked
from tests.pseudo_language import english_in, text_of_html

MARKUP = "<script>1</script> & `x`"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path, {"001.ipynb": essay(MARKUP), "002.ipynb": essay(total="total = 0")})


def test_a_mark_by_hand_reaches_the_grades_the_feedback_and_the_upload(course, monkeypatch):
    ann = course.grade()["Ann Lee"]
    assert (ann["score"], ann["max_score"], ann["final"]) == ("7", "7", "no")
    assert course.uploaded() == ["", "", ""]
    blank = course.sheet.read_bytes()
    filled = blank.replace(b"Ann Lee,quiz,why,,", f"Ann Lee,quiz,why,2.5,{MARKUP}".encode())
    filled += b"Ann Lee,quiz,adjustment,-1,Too long\r\nCy Sato,quiz,score,6,On paper\r\n"
    course.sheet.write_bytes(filled)
    monkeypatch.delattr(pool.Pool, "run")
    for _rerun in range(2):
        ann = course.grade()["Ann Lee"]
        assert (ann["score"], ann["max_score"], ann["final"]) == ("8.5", "10", "yes")
        assert course.uploaded() == ["8.5", "", "6"]
        assert course.sheet.read_bytes() == filled
    assert not list(course.out.rglob("*-edited-*"))
    page = "feedback/Ann Lee/quiz.html"
    for words in ("8.5 of 10", "2.5 / 3", "Too long", f"Comment: {MARKUP}"):
        assert words in course.text(page)
    with zipfile.ZipFile(course.out / "upload/feedback.zip") as archive:
        assert archive.read("Ann Lee_001/feedback.html") == (course.out / page).read_bytes()
    assert not any("script" in Page(each).tags for each in course.out.rglob("*.html"))


def test_one_page_has_every_answer_to_a_question(course):
    course.grade("Bo Kim,quiz,why,1,Say more")
    assert "written/quiz/why.html" in Page(course.out / "summary.html").links
    text = course.text("written/quiz/why.html")
    assert "Ann Lee Not marked yet <script>1</script> & x Bo Kim 1 / 3 Because." in text
    assert text.endswith("Comment: Say more")
    page = course.out / "written/quiz/why.html"
    assert all((page.parent / unquote(link)).is_file() for link in Page(page).links)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffstudent;problem_set;item;points;comment\r\nAnn Lee;quiz;why;1,5;Gut, é\r\n;;;;\r\n",
        'Week 2,,\n\nComment,Points,Item,Problem set,Student,TA\n"Gut, é",1.50,Why,quiz,1,me',
        'student\tproblem_set\titem\tpoints\tcomment\rann  lee \tquiz\twhy\t"1,5"\tGut, é\r',
    ],
)
def test_the_sheet_is_read_and_extended_as_it_was_saved(course, saved):
    save(course.out, {"marks.csv": saved.encode()})
    ann = course.grade()["Ann Lee"]
    assert (ann["score"], ann["comments"]) == ("8.5", "why: Gut, é")
    assert course.sheet.read_bytes().startswith(saved.encode())
    questions = [each.student for each in Sheet(course.sheet).entries if each.item == "why"]
    assert questions[-1] == "Bo Kim (002)"
    assert not any("Ann Lee" in each for each in questions[1:])


def test_each_bad_cell_is_named_and_holds_back_that_students_mark(course, capsys):
    bad = {
        "Ann Lee,quiz,why,4,": '"4" is not a number from 0 to 3',
        "Ann Lee,quiz,adjustment,02-Jan,": '"02-Jan" is not a number from -10 to 10',
        "Ann Lee,quiz,why,2,": "Row 2 has the same student and item",
        "Ann Lee,quiz,score,1,5": "A comma seems to have split a cell",
        "Ann Lee,quiz,late_waived,perhaps,": "Write `yes` or `no`",
        "Ann Lee,quiz,bonus,1,": 'There is no item "bonus"',
        "Ann Lee,exam,why,1,": 'Ann Lee handed in no problem set "exam"',
        "Anne,quiz,why,1,": 'No student has the name or id "Anne"',
    }
    rows = course.grade(*bad, "Bo Kim,quiz,why,3,")
    said = capsys.readouterr().out
    for number, why in enumerate(bad.values(), 2):
        assert f"`marks.csv`, row {number}: {why}" in said
        assert f"row {number}: {why}".replace("`", "") in course.text("summary.html")
    assert (rows["Ann Lee"]["score"], course.uploaded()) == ("", ["", "6", ""])
    assert "marks.csv" not in course.text("feedback/Ann Lee/quiz.html")
    assert course.sheet.read_bytes().startswith((HEADER + "\r\n".join(bad)).encode())


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ((HEADER + "Ann Lee,quiz,why,1,Très bien").encode("cp1252"), "CSV UTF-8"),
        (b"Ann Lee,quiz,why,1,", "needs a header"),
        (f'{HEADER}Ann Lee,quiz,why,1,"Good\r\nBo Kim,quiz,why,2,'.encode(), "row 2: a double"),
    ],
)
def test_a_sheet_that_cannot_be_read_stops_the_run_and_is_kept(course, content, why):
    save(course.out, {"marks.csv": content})
    with pytest.raises(ValueError, match=why):
        course.grade()
    assert {path.name: path.read_bytes() for path in course.out.iterdir()} == {"marks.csv": content}


def test_marks_outlast_a_roster_and_a_namesake_takes_none(tmp_path):
    course = Course(tmp_path, {"001.ipynb": essay()})
    assert course.grade("001,quiz,why,2,", roster=None)["001"]["score"] == "9"
    assert course.grade()["Ann Lee"]["score"] == "9"
    course = Course(tmp_path, {"004.ipynb": essay()}, ROSTER + "004,Ann Lee\n")
    rows = course.grade("Ann Lee,quiz,why,2,")
    assert "could mean Ann Lee (001) or Ann Lee (004)" in rows["Ann Lee (004)"]["notes"]
    assert set(course.uploaded()) == {""}


@pytest.mark.parametrize(
    ("roster", "file", "column"),
    [
        ("Student,ID,Section,Quiz (5)\nAnn,471,A\nBo,472,A", "{}_LATE_{}_9{}_a.ipynb", "Quiz (5)"),
        (
            "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)\n"
            "Participant 471,Ann,Submitted - 2 hours late,,10.00,-\n"
            "Participant 472,Bo,Submitted - 1 day late,,10.00,-",
            "{}_{}_assignsubmission_file/{}.ipynb",
            "Grade",
        ),
    ],
)
def test_the_late_penalty_and_its_waiver(tmp_path, capsys, roster, file, column):
    files = {file.format(name, key, key): essay() for name, key in [("Ann", 471), ("Bo", 472)]}
    course = Course(tmp_path, files, roster)
    course.grade("Ann,quiz,why,3,", "Bo,quiz,why,3,", "Ann,quiz,adjustment,1,")
    said = capsys.readouterr().out
    assert "Late: 2. They lose nothing" in said
    assert re.search(f"The marks are in .*{re.escape(column)}", said)
    assert "The marks are in" in course.text("summary.html")
    course.add_rows("", "Bo,quiz,late_waived,yes,")
    course.grade(late_penalty=25)
    assert course.uploaded(column) == ["8.5", "10"]
    assert "25% of the points above−2.5" in course.text("feedback/Ann/quiz.html")
    assert "waived" in course.text("feedback/Bo/quiz.html")


def test_lateness_by_hand(course):
    rows = course.grade("Ann Lee,quiz,late,yes,", late_penalty=50)
    assert [row["score"] for row in rows.values()] == ["3.5", "3", ""]
    with pytest.raises(ValueError, match="from 0 to 100"):
        course.grade(late_penalty=101)


def test_another_students_id_is_told_only_to_the_grader(tmp_path):
    course = Course(tmp_path, {"001.ipynb": as_file(worked(MASTERS["04"], 2, numbers_of="2"))})
    ann = course.grade()["Ann Lee"]
    assert (ann["score"], course.uploaded()[0]) == ("", "")
    assert "belongs to Bo Kim" in ann["notes"]
    assert course.grade("Ann Lee,04_recall_covid,score,9,")["Ann Lee"]["score"] == "9"
    assert "Bo Kim" not in course.text("feedback/Ann Lee/04_recall_covid.html")


def test_the_summary_sorts_students_by_need(tmp_path):
    files = {
        "a.ipynb": essay(),
        "b.ipynb": essay(),
        "c.zip": b"",
        "d.ipynb": essay(total="total = 0"),
        "e.ipynb": essay(total="total = 0", half="half = 0"),
        "f.ipynb": essay("YOUR ANSWER HERE", half="", double="", total=""),
        "stranger.ipynb": essay(),
    }
    course = Course(tmp_path, files, "id,name\n" + "".join(f"{x},{x}\n" for x in "abcdefg"))
    course.grade("a,quiz,why,3,")
    html = (course.out / "summary.html").read_text("utf-8").partition("Written answers")[0]
    groups = [re.findall(r'.html">(\w+)</a>', each) for each in html.split("<details")[1:]]
    assert groups == [["stranger"], ["g"], ["c"], ["f"], ["e", "d"], ["b"]]


def test_a_common_mistake_has_the_answers_and_a_link_to_its_section(tmp_path):
    wrong = notebook("04_recall_covid")
    answer = next(each for each in wrong["cells"] if each["id"] == "p04_by_hand")
    answer["source"] = "kit_recall = 14 / 50"
    course = Course(tmp_path, dict.fromkeys(["001.ipynb", "002.ipynb"], as_file(wrong)))
    course.grade()
    assert re.search(r"They answered: \S*0\.28 ×2 Taught in:", course.text("summary.html"))
    [link] = [each for each in Page(course.out / "summary.html").links if "lessons/" in each]
    file, _, anchor = unquote(link).partition("#")
    assert f'id="{anchor}"' in (course.out / file).read_text("utf-8")


def test_no_english_is_left(pseudo, tmp_path, capsys):
    files = {"가_LATE_471_901_1.ipynb": essay("글"), "나_LATE_472_902_1.ipynb": essay("")}
    files["라_474_904_1.ipynb"] = essay("글")
    course = Course(tmp_path, files, "Student,ID,Section\n가,471,1\n나,472,1\n다,473,1")
    texts = []
    good = [
        "가,quiz,why,3,글",
        "가,quiz,adjustment,9,",
        "나,quiz,late_waived,1,",
        "다,quiz,score,1,",
    ]
    bad = ["가,quiz,why,9,", "가,quiz,why,1,", "나,quiz,1,1,", "나,1,why,1,", "마,quiz,why,1,"]
    for marks, penalty in [([], None), (good, 10), (bad, 10)]:
        rows = course.grade(*marks, late_penalty=penalty)
        texts += [text_of_html(page.read_text("utf-8")) for page in course.out.rglob("*.html")]
        texts += [row["notes"] for row in rows.values()]
    texts.append(re.sub(rf"{re.escape(str(course.out))}[/\w.]*", "", capsys.readouterr().out))
    data = "ipynb quiz why half double total Canvas LATE"
    assert english_in("\n".join(texts), data=data) == []
