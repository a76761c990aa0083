"""Rosters and upload files, held against imitations of Canvas and Moodle. All are invented."""

import io
import json
import re
import zipfile

import nbformat
import pytest
from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from course_tools.grading.intake.students import open_class
from course_tools.grading.lms.feedback_notebook import as_notebook
from course_tools.grading.lms.feedback_zip import FinalMark
from course_tools.grading.lms.gradebooks import read_gradebook
from course_tools.grading.lms.table import number_in
from course_tools.grading.lms.uploads import make_upload, mark_column
from course_tools.grading.lms.worksheets import MoodleStatus
from harness.invented_class import save
from tests.grading.systems import Canvas, Moodle
from tests.pseudo_language import english_in

PLAIN = "id,name\n00123,Ann Lee\n20260003,Bo Müller\n"
LANGUAGES = ["en", "de", "ko"]


def book_of(root, text):
    save(root, {"roster.csv": text if isinstance(text, bytes) else text.encode()})
    return read_gradebook(root / "roster.csv")


def enrol(system, *groups):
    """Three people who hand in, or one for each group that is named."""
    names = ["Ann Lee", "Bo Müller", "Cy_9_Sato", "Di Silva", "Ed Kim"]
    people = [system.add(n, group=g) for n, g in zip(names, groups or [""] * 3, strict=False)]
    for person in people:
        system.hand_in(person, b"{}")
    return people


def upload(root, system, scores, *, roster=None, column=None, late_percent=None):
    """`scores` pairs people with points out of 12. A page names its person."""
    book, files = book_of(root, roster or system.roster()), system.download()
    folder = root / f"in{len(list(root.iterdir()))}"
    save(folder, files)
    with open_class(folder, leave_out=root / "out") as download:
        labels = [label for each in download.students for label in each.labels]
    rows, marks = {int(key): row for row, key in book.keys.items()}, []
    for person, score in scores:
        if system.has_groups and isinstance(system, Moodle):
            own = [each for each in labels if each.name == (person.group or "Default group")]
        else:
            own = [each for each in labels if each.id.lstrip("x") == str(person.number)]
        marks.append(FinalMark(rows[person.number], person.name, score, own, f"For {person.name}"))
    return make_upload(book, mark_column(book, column), iter(marks), 12, late_percent=late_percent)


def send(root, system, scores, **options):
    """Make the upload, import both files, and return the notes."""
    made = upload(root, system, scores, **options)
    system.import_grades(made.grades)
    system.import_feedback(made.feedback)
    return " ".join(map(str, made.notes))


def pages(person):
    return [re.search(r"For [\w ]+", text)[0] for text in person.feedback]


def plain_upload(root, text, scores, column=None):
    book = book_of(root, text)
    marks = [FinalMark(row, "Ann Lee", score, [], "") for row, score in scores.items()]
    made = make_upload(book, mark_column(book, column), marks, 12, late_percent=10)
    assert len(made.notes) == 1
    return made.grades.decode("utf-8-sig").splitlines()


@pytest.mark.parametrize("kind", [Canvas, Moodle])
def test_marks_are_scaled_and_pages_reach_their_owners(tmp_path, kind):
    ann, bo, cy = enrol(system := kind(maximum=100))
    notes = send(tmp_path, system, [(cy, 9), (ann, 4)])
    assert (ann.mark, bo.mark, cy.mark) == (33.33, None, 75)
    assert [pages(each) for each in (ann, bo, cy)] == [["For Ann Lee"], [], ["For Cy_9_Sato"]]
    assert "scaled" in notes and "new marks: 2. Changed: 0" in notes and "penalty" not in notes


@pytest.mark.parametrize("kind", [Canvas, Moodle])
def test_a_second_upload_fills_the_same_column(tmp_path, kind):
    ann, bo, cy = enrol(system := kind(maximum=24))
    send(tmp_path, system, [(ann, 4), (bo, 5)])
    notes = send(tmp_path, system, [(ann, 4), (bo, 6), (cy, 7)], late_percent=10)
    assert (ann.mark, bo.mark, cy.mark) == (8, 12, 14)
    assert "new marks: 1. Changed: 1" in notes and "twice" in notes
    assert len(ann.feedback) == (2 if kind is Canvas else 1)
    assert ("another comment" in notes) == (kind is Canvas)


@pytest.mark.parametrize("kind", [Canvas, Moodle])
def test_the_same_marks_give_the_same_files(tmp_path, kind):
    ann, _bo, _cy = enrol(system := kind())
    first, second = (upload(tmp_path, system, [(ann, 1)]) for _ in range(2))
    assert (first.grades, first.feedback) == (second.grades, second.feedback)


def test_an_old_export_erases_nothing_in_canvas(tmp_path):
    ann, bo, _cy = enrol(canvas := Canvas(maximum=12, others=["Essay (31)"]))
    old = canvas.roster()
    bo.mark, canvas.columns["Essay (31)"] = 3, {ann.number: 4.5}
    send(tmp_path, canvas, [(ann, 7.5)], roster=old, column="Week 2")
    assert (ann.mark, bo.mark, canvas.columns) == (7.5, 3, {"Essay (31)": {ann.number: 4.5}})
    canvas.import_grades(old)  # which is what a whole export does
    assert (bo.mark, canvas.columns["Essay (31)"][ann.number]) == (None, None)


def test_the_mark_of_one_who_left_does_not_go_to_a_namesake(tmp_path):
    ann, _bo, _cy = enrol(canvas := Canvas())
    namesake = canvas.add(ann.name)
    made = upload(tmp_path, canvas, [(ann, 12)])
    canvas.drop(ann)
    canvas.import_grades(made.grades)
    assert namesake.mark is None and canvas.unknown_rows == ["Lee, Ann (4711)"]


@pytest.mark.parametrize(
    ("wanted", "title"),
    [("Quiz 1", "Quiz 1 (30)"), ("Week 2 (31)", "Week 2 (31)"), (" Week 2 (32)", "Week 2 (32)")]
    + [(wanted, None) for wanted in (None, "Quiz", "quiz_1", "Week 2", "Current Score")],
)
def test_among_several_columns_none_is_guessed(tmp_path, wanted, title):
    enrol(canvas := Canvas(others=["Quiz 1 (30)", "Week 2 (31)"]))
    book = book_of(tmp_path, canvas.roster())
    if title:
        assert book.table.header[mark_column(book, wanted)] == title
    else:
        with pytest.raises(ValueError, match=r"`Quiz 1 \(30\)`; `Week 2 \(31\)`; `Week 2 \(32\)`"):
            mark_column(book, wanted)


def test_a_total_for_a_period_is_no_assignment(tmp_path):
    text = "Student,ID,Section,Quiz (5),Final Score (2026),Override Score (2026)\n"
    text += "Points Possible,,,5,(읽기 전용),\nAnn,1,A,,,"
    assert mark_column(book_of(tmp_path, text), None) == 3


def test_full_marks_with_two_readings_are_refused(tmp_path):
    book = book_of(tmp_path, 'Student,ID,Section,Quiz (5)\nPoints Possible,,,"1,000"\nAnn,1,A,')
    with pytest.raises(ValueError, match="`1,000` can be read in two ways"):
        book.maximum(3)


def test_an_export_with_no_assignment_makes_one(tmp_path):
    ann, _bo, _cy = enrol(canvas := Canvas())
    notes = send(tmp_path, canvas, [(ann, 7)], roster="LastName;FirstName;ID;Section\nL;A;4711;A")
    assert canvas.columns == {"score": {ann.number: 7}} and "not scaled" in notes


@pytest.mark.parametrize("written", ["4,711", "4.711", "4711,00"])
def test_an_id_that_a_spreadsheet_formatted(tmp_path, written):
    ann, _bo, _cy = enrol(canvas := Canvas())
    text = f"Student;ID;Section;{canvas.title}\nAnn;{written};A;".encode("utf-16")
    send(tmp_path, canvas, [(ann, 7)], roster=text)
    assert (ann.mark, pages(ann)) == (7, ["For Ann Lee"])


def test_an_excused_student_stays_excused(tmp_path):
    ann, _bo, _cy = enrol(canvas := Canvas())
    ann.is_excused = True
    assert "leaves them out: Ann Lee" in send(tmp_path, canvas, [(ann, 3)])
    assert (ann.is_excused, ann.mark, ann.feedback) == (True, None, [])


def test_unposted_anonymous_grades_are_warned_of(tmp_path):
    ann, _bo, _cy = enrol(canvas := Canvas(unposted_anonymous=True))
    notes = send(tmp_path, canvas, [(ann, 3)])
    assert "`N/A` for Ann Lee" in notes and "group" not in notes
    assert (ann.mark, pages(ann)) == (None, ["For Ann Lee"])


def test_canvas_gives_a_mark_to_the_whole_group(tmp_path):
    ann, bo, cy = enrol(canvas := Canvas(maximum=12, groups=True), "Team 1", "Team 1", "")
    assert "perhaps a group's: Ann Lee." in send(tmp_path, canvas, [(ann, 3), (cy, 5)])
    assert (ann.mark, bo.mark, cy.mark, pages(bo)) == (3, 3, 5, ["For Ann Lee"])


@pytest.mark.parametrize(("second", "read"), [(3, ["For Ann Lee"]), (4, [])])
def test_a_group_graded_individually_shares_its_comments(tmp_path, second, read):
    ann, bo = enrol(canvas := Canvas(maximum=12, groups=True, individually=True), "Red", "Red")
    notes = send(tmp_path, canvas, [(ann, 3), (bo, second)])
    assert (ann.mark, bo.mark, pages(ann), pages(bo)) == (3, second, read, read)
    assert ("yourself: Ann Lee; Bo Müller" in notes) == (not read)


def test_canvas_takes_no_feedback_for_a_pdf(tmp_path):
    ann, _bo, _cy = enrol(canvas := Canvas())
    canvas.hand_in(ann, b"%PDF", file="hw.pdf")
    assert "yourself: Ann Lee" in send(tmp_path, canvas, [(ann, 3)])
    assert (ann.mark, ann.feedback) == (25, [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("anonymous", [False, True])
def test_an_old_worksheet_erases_nothing_in_moodle(tmp_path, language, anonymous):
    ann, bo, _cy = enrol(moodle := Moodle(maximum=12, language=language, anonymous=anonymous))
    moodle.set_mark(bo, 2)
    old = moodle.roster()
    moodle.set_mark(bo, 3)
    ann.comment = "See me"
    made = upload(tmp_path, moodle, [(ann, 7.5)], roster=old)
    moodle.import_grades(made.grades, allow_updates=True)
    moodle.import_feedback(made.feedback)
    assert (ann.mark, ann.comment, bo.mark, pages(ann)) == (7.5, "See me", 3, ["For Ann Lee"])
    moodle.import_grades(old, allow_updates=True)  # which is what a whole worksheet does
    assert (ann.comment, bo.mark) == ("", 2)


def test_every_mark_that_moodle_skips_has_a_note(tmp_path):
    ann, bo, cy = enrol(moodle := Moodle(maximum=12, stores_zero=False))
    bo.is_locked = True
    notes = send(tmp_path, moodle, [(ann, -1), (bo, 5), (cy, 13)])
    assert (ann.mark, bo.mark, cy.mark) == (None, None, 12)
    assert "missing: Ann Lee." in notes and "first: Bo Müller." in notes
    assert "that it takes: Ann Lee; Cy_9_Sato." in notes


@pytest.mark.parametrize("language", LANGUAGES)
def test_moodle_reads_dates_only_in_english(tmp_path, language):
    ann, _bo, _cy = enrol(moodle := Moodle(maximum=12, language=language))
    assert "only in English" not in send(tmp_path, moodle, [(ann, 1)])
    is_warned = "only in English" in send(tmp_path, moodle, [(ann, 2)])
    assert (ann.mark, is_warned) == ((2, False) if language == "en" else (1, True))


def test_a_moodle_group_gets_one_folder_with_its_own_number(tmp_path):
    people = enrol(moodle := Moodle(groups=True), "Team 1", "Team 1", "Team 2", "Team 2", "")
    made = upload(tmp_path, moodle, zip(people, [3, 3, 6, 6, 9], strict=True))
    assert zipfile.ZipFile(io.BytesIO(made.feedback)).namelist() == [
        "Team 1_7_assignsubmission_file_/feedback.html",
        "Team 2_8_assignsubmission_file_/feedback.html",
    ]
    moodle.import_grades(made.grades)
    moodle.import_feedback(made.feedback)
    assert [each.mark for each in people] == [25, 25, 50, 50, 75]
    assert [*map(pages, people)] == [["For Ann Lee"]] * 2 + [["For Cy_9_Sato"]] * 2 + [[]]
    assert "yourself: Ed Kim" in str(made.notes[-1])


@pytest.mark.parametrize("scores", [[3], [3, 4]], ids=["one is held", "they differ"])
def test_a_group_gets_no_page_that_is_wrong_for_a_member(tmp_path, scores):
    people = enrol(moodle := Moodle(groups=True), "Team 1", "Team 1")
    assert "yourself: Ann Lee" in send(tmp_path, moodle, zip(people, scores, strict=False))
    assert [each.feedback for each in people] == [[], []]


@pytest.mark.parametrize("language", [*LANGUAGES, "unknown"])
@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("groups", [False, True])
@pytest.mark.parametrize("anonymous", [False, True])
def test_the_columns_of_a_small_class(tmp_path, language, size, groups, anonymous):
    moodle = Moodle(language=language.replace("unknown", "de"), groups=groups, anonymous=anonymous)
    for name in ["Ann Lee", "Bo Kim", "Cy Sato"][:size]:
        person = moodle.add(name, login=name.lower().replace(" ", "."), group=f"Team {name}")
        moodle.hand_in(person, b"")
    text = moodle.roster().replace(b"Status", b"Tila" if language == "unknown" else b"Status")
    book = book_of(tmp_path, text)
    ids = [book.table.rows[2][at] for at in book.ids]
    assert (ids, book.is_anonymous) == ([] if anonymous else ["ann.lee", "20260007"], anonymous)
    assert book.standing(2).group == ("Team Ann Lee" if groups else "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_worksheet_says_of_each_person(tmp_path, language):
    ann, bo, cy = enrol(moodle := Moodle(language=language))
    moodle.add("Di Silva")
    moodle.hand_in(bo, b"", late=True)
    moodle.hand_in(cy, b"", draft=True)
    moodle.set_mark(ann, 5)
    ann.is_locked = True
    book = book_of(tmp_path, moodle.roster())
    all_of = [book.standing(row) for row in book.keys]
    assert [(s.has_submitted, s.is_late, s.is_draft, s.is_locked) for s in all_of] == [
        (True, False, False, True),
        (True, True if language == "en" else None, False, False),
        (True, False, True, False),
        (False, False, False, False),
    ]
    times = [re.findall(r"\d\d:\d\d", each.stamp) for each in all_of]
    assert times == [["09:05"], ["09:20"], ["09:25"], []]


def test_a_worksheet_with_every_kind_of_column(tmp_path):
    date = '"Monday, 2 March 2026, 10:16 AM"'
    text = "Identifier,Full name,Department,Email address,Status,Allow from,Due date,Cut-off date,"
    text += "Group,Marker,Grade,Maximum grade,Marking workflow state,Grade can be changed,"
    text += "Last modified (submission),Online text,Last modified (grade),Feedback comments\n"
    for number, status in enumerate(["Extension granted until: 9 March 2026 10:16", "1 day late"]):
        text += f"Participant {number},Ann,Physics,{number}@example.org,Submitted - {status},,"
        text += f"{date},,Red,Dr Kim,,12.00,Released,Yes,{date},{'x' * 200_000},'-,{date}\n"
    book = book_of(tmp_path, text)
    assert book.ids == [3] and book.worksheet.graded_at == 16
    assert [book.standing(row) for row in book.keys] == [
        MoodleStatus("Red", date.strip('"'), has_submitted=True, is_late=late)
        for late in (False, True)
    ]


def test_nbgraders_roster(tmp_path):
    book = book_of(tmp_path, "id,last_name,first_name,email\nalee,Lee,Ann,ann@example.org")
    cells = [[book.table.rows[2][at] for at in columns] for columns in (book.names, book.ids)]
    assert cells == [["Ann", "Lee"], ["alee", "ann@example.org"]]
    assert book.standing(2) == MoodleStatus() and not book.is_anonymous


@pytest.mark.parametrize(
    ("text", "column", "lines"),
    [
        ("id;name\n1;=A\n2;B", None, ["id;name;score", "1;'=A;4,5", "2;B;"]),
        ("id,Mark,name\n1,9,A\n2,9,B", None, ["id,Mark,name", "1,4.5,A", "2,,B"]),
        ("id,name,hw,score\n1,A,9,9", "hw", ["id,name,hw,score", "1,A,4.5,9"]),
        ("id,name,mark,score\n1,A,9,9", None, ["id,name,mark,score,score 2", "1,A,9,9,4.5"]),
    ],
)
def test_a_plain_roster_keeps_its_rows(tmp_path, text, column, lines):
    assert plain_upload(tmp_path, text, {2: 4.5}, column) == lines


def test_marks_never_replace_ids(tmp_path):
    with pytest.raises(ValueError, match="`--column` must name"):
        plain_upload(tmp_path, PLAIN, {2: 1}, "id")


def test_a_name_stays_text(tmp_path):
    ann, _bo, _cy = enrol(canvas := Canvas())
    canvas.rename(ann, "=1_2_/../x")
    made = upload(tmp_path, canvas, [(ann, 1)])
    assert made.grades.splitlines()[1].startswith(b"'=1_2_/../x")
    assert zipfile.ZipFile(io.BytesIO(made.feedback)).namelist() == ["x_4711_9001_feedback.ipynb"]


def shown(page):
    notebook = json.loads(as_notebook(page))
    nbformat.validate(notebook)
    return MarkdownIt().render(notebook["cells"][0]["source"])


def test_nothing_in_the_notebook_is_markdown():
    page = "<body><pre>&lt;b&gt;\n\n![x](y.png) $a$ `b`\n\n# c</pre>\n\n<p>*d*</p></body>"
    assert set(re.findall(r"<(\w+)", shown(page))) == {"div", "pre", "p"}


def test_line_breaks_outlive_the_style_sheet():
    page = "<style>.a, .text { margin: 0; white-space: pre-wrap; }</style>"
    page += '<body><p class="b text">one\ntwo</p><p class="a">three\nfour</p><p>5\n6</p></body>'
    assert re.findall(r"\w+<br>\w+", shown(page)) == ["one<br>two", "three<br>four"]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{a}{a+b} < 1", "(a) / (a+b)&lt;1"),
        (r"\sqrt{x_i^2}", "√(x<sub>i</sub><sup>2</sup>)"),
    ],
)
def test_a_formula_keeps_its_meaning(latex, text):
    page = f'<a href="../lessons/04.html#Recall">See</a> {convert(latex)}'
    assert shown(page) == f"<div>See {text}</div>"


def test_all_of_it_is_translated(tmp_path, pseudo):
    ann, bo, cy = enrol(canvas := Canvas(groups=True, others=["Essay (31)"]), "Team 1", "", "")
    bo.is_excused, said = True, []
    canvas.hand_in(cy, b"", file="hw.pdf")
    scores = [(ann, 0), (bo, 1), (cy, 13)]
    for wanted in (None, "Week"):
        with pytest.raises(ValueError) as error:
            send(tmp_path, canvas, scores, column=wanted)
        said.append(str(error.value).replace(str(tmp_path / "roster.csv"), ""))
    said.append(send(tmp_path, canvas, scores, column="Week 2", late_percent=5))
    said.append(send(tmp_path, canvas, scores[:1], roster="Student,ID,Section\nA,4711,A"))
    canvas.unposted_anonymous = True
    said.append(send(tmp_path, canvas, scores, column="Week 2"))
    people = enrol(moodle := Moodle(language="ko", groups=True), "Team 1", "Team 1", "")
    people[1].is_locked = True
    said += [send(tmp_path, moodle, zip(people, [0, 1, 13], strict=True)) for _ in range(2)]
    assert english_in(" ".join(said), data="Ann Lee Bo Müller Canvas Moodle") == []


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["1.5", "1,5", "1.500", "1,500", " +1.5", "１．５"], 1.5),
        (["100.000", "100,00"], 100),  # Moodle writes as many decimals as the site chooses
        (["1,000.50", "1.000,50", "1\u00a0000,5"], 1000.5),
        (["−2", "-2."], -2),
        (["", "EX", "1,5.2", "1e3", "nan"], None),
    ],
)
def test_a_number_means_the_same_in_a_roster_and_in_the_sheet_of_marks(cells, value):
    assert {number_in(cell) for cell in cells} == {value}
