"""Invented rosters."""

import csv
import io

import pytest

from course_tools.grading.intake.hand_ins import Shelf, take_in
from course_tools.grading.intake.students import open_class
from course_tools.grading.lms.roster import read_roster
from course_tools.grading.marks.owners import Grounds, claim_of
from harness.invented_class import save, write_download
from tests.pseudo_language import english_in

CANVAS = f"""Student,ID,SIS User ID,SIS Login ID,Section,Essay (31),Week 2 (32),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,12.00,(read only)
"Lee, Ann",4711,00123,alee,A,4.50,,90.00
"Lee, Ann",4712,20260002,alee2,A,EX,,
"Müller, Bo",4713,20260003,bo,B,,,
"Student, Test",4799,,{"ab12" * 10},A,,,
"""
MOODLE = """ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,\
Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Kommentar
Teilnehmer/in7,Ann Lee,00123,alee@example.org,Zur Bewertung abgegeben,,"12,00",Ja,\
"Montag, 2. März 2026, 10:16",-,- gut
Teilnehmer/in8,Ann Lee,20260002,alee2@example.org,Zur Bewertung abgegeben,,"12,00",Ja,-,-,
Teilnehmer/in9,Bo Müller,20260003,bo@example.org,Keine Abgabe,,"12,00",Ja,-,-,
"""
PLAIN = "id,name\n00123,Ann Lee\n20260002,Ann Lee\n20260003,Bo Müller\n"
ANN, BO = "leeann_4711_9001_hw.ipynb", "müllerbo_4713_9003_hw.ipynb"
MOODLE_ANN = "Ann Lee_7_assignsubmission_file/hw.ipynb"


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def roster_of(root, text):
    save(root, {"roster.csv": text if isinstance(text, bytes) else text.encode()})
    return read_roster(root / "roster.csv")


def matched(root, text, files, typed=None):
    roster = roster_of(root, text)
    save(root / "in", dict.fromkeys(files, b"{}"))
    return roster, claims(root / "in", roster, [typed] if typed else [])


def claims(source, roster, typed_ids):
    with open_class(source, leave_out=source.parent / "out", who=roster.who) as download:
        hand_ins = take_in(download.students, [], Shelf(source.parent / "out"), 1)
    return [claim_of(each, typed_ids, roster) for each in hand_ins]


def as_excel_saves(text, delimiter, encoding):
    rows, saved = cells(text), io.StringIO()
    blank = [""] * len(rows[0])
    csv.writer(saved, delimiter=delimiter).writerows(
        [["Spring"], [], *rows[:2], blank, *rows[2:], blank]
    )
    return saved.getvalue().encode(encoding)


@pytest.mark.parametrize("text", [CANVAS, MOODLE, PLAIN], ids=["canvas", "moodle", "plain"])
@pytest.mark.parametrize("form", [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_the_people_are_the_same_however_excel_saves_them(tmp_path, text, form):
    people = roster_of(tmp_path, as_excel_saves(text, *form)).people
    ann, bo = ("Lee, Ann", "Müller, Bo") if text == CANVAS else ("Ann Lee", "Bo Müller")
    assert [each.name for each in people] == [ann, ann, bo]
    assert len({each.label for each in people}) == 3
    assert "00123" in people[0].ids


BAD = [
    (PLAIN.replace("20260003", "2.03E+07"), "row 4: a spreadsheet has shortened an id to 2.03E"),
    (CANVAS.replace("20260003", '"2,03E+07"'), "row 6: a spreadsheet has shortened"),
    (PLAIN + "20260003,Cy\n", "rows 4 and 5 have the same id"),
    (PLAIN + ",Cy\n", "row 5, has no id"),
    (PLAIN + "5,Lee, Cy\n", "row 5, has more cells"),
    (PLAIN.encode("cp1252"), "CSV UTF-8"),
    ("id,name\n", "lists no students"),
    ("who,number\nAnn,1\n", "is not a roster"),
    (MOODLE.replace('"12,00"', '"schlecht\ngut"'), "grade type"),
]


@pytest.mark.parametrize(("text", "cause"), BAD, ids=[cause for _text, cause in BAD])
def test_a_bad_roster_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        roster_of(tmp_path, text)


# The roster, a file, the typed id, the person's place in the roster, and words of the doubt.
# tests/grading/test_marks.py has a typed id that disagrees with the file's.
MATCHES = [
    (CANVAS, ANN, None, 0, ""),
    (CANVAS, ANN, "ALEE ", 0, ""),
    (CANVAS, BO, "2026 0003", 2, ""),
    (CANVAS, ANN, "20269999", 0, ""),
    (CANVAS, ANN, "20260003", 0, ""),
    (CANVAS, "leeann_4713_9001_hw.ipynb", None, None, "the number of Müller, Bo"),
    (CANVAS, "müllerbo_4800_9001_hw.ipynb", None, None, "number 4800"),
    (CANVAS, "studenttest_4799_9001_hw.ipynb", None, None, "number 4799"),
    (CANVAS, "anon_x7Kq2_9001_hw.ipynb", "20260002", 1, ""),
    (CANVAS, "Bo Müller.ipynb", None, 2, ""),
    (MOODLE, MOODLE_ANN, "alee@example.org", 0, ""),
    (MOODLE, "alee2/hw.ipynb", None, 1, ""),
    (
        MOODLE.replace("Status,", "Status,Gruppe,").replace(',,"12', ',Team 1,,"12'),
        "Team 2_7_assignsubmission_file/hw.ipynb",
        None,
        None,
        "has the name Team 2",
    ),
    (MOODLE.replace("alee@", "ann.lee@"), MOODLE_ANN, None, 0, ""),
    ("id,last_name,first_name,email\nbo,Kim,Bo,\nal,Lee,Ann,\n", "al/hw.ipynb", None, 1, ""),
    (PLAIN, "hw2_20260002_final.ipynb", None, 1, ""),
    (PLAIN, "annie/kim20260002.ipynb", None, 1, ""),
    (PLAIN, "hw_202600021.ipynb", None, None, "matches nobody"),
    (PLAIN, "Ann Lee.ipynb", None, None, "could belong to"),
    (PLAIN, "Ann Lee.ipynb", "20260002", 1, ""),
    (PLAIN, "Ann Lee.ipynb", "20260003", None, "could belong to"),
    (PLAIN, "Bo.ipynb", None, None, "matches nobody"),
    (PLAIN, "Bo Müller/hw_20260002.ipynb", None, None, "could belong to"),
    (PLAIN, "Bo Müller.ipynb", "00123", 2, ""),
    (PLAIN.replace("00123", "123"), "hw.ipynb", "00123", 0, ""),
    (PLAIN.replace("20260003", '"20,260,003"'), "20260003.ipynb", None, 2, ""),
    ("id,name\n7,Cy\n8,Ann Lee\n", MOODLE_ANN, None, 1, ""),
    ("id,name\n1,Cy\n4,Di\n", "ed/04_week_1.ipynb", None, None, "matches nobody"),
    ("id,name\n012,Cy\n12,Di\n", "012.ipynb", None, 0, ""),
]


@pytest.mark.parametrize(
    ("text", "file", "typed", "place", "note"), MATCHES, ids=[m[1] for m in MATCHES]
)
def test_whose_a_file_is(tmp_path, text, file, typed, place, note):
    roster, [claim] = matched(tmp_path, text, [file], typed)
    if place is None:
        assert note in str(claim.doubt)
    else:
        assert (claim.people, claim.doubt) == ([roster.people[place]], None)


def test_a_match_says_whether_it_rests_on_an_id(tmp_path):
    matches = matched(tmp_path, PLAIN, ["00123_a.ipynb", "Bo Müller.ipynb"])[1]
    assert [each.evidence for each in matches] == [Grounds.ID, Grounds.NAME]


@pytest.mark.parametrize("system", ["canvas", "moodle"])
def test_an_invented_class_matches_its_roster(tmp_path, system):
    write_download(tmp_path, system, 40)
    roster = read_roster(tmp_path / "roster.csv")
    people = [
        None if x.doubt else x.people[0] for x in claims(tmp_path / "download.zip", roster, [])
    ]
    assert len(roster.people) == 40 > len({person.name for person in roster.people})
    assert people.count(None) == 1 and len(set(people) - {None}) == 38


def test_all_of_it_is_translated(tmp_path, pseudo):
    said = []
    for number, (text, file, typed, *_rest) in enumerate(MATCHES):
        said.append(matched(tmp_path / f"m{number}", text, [file], typed)[1][0].doubt or "")
    for text, _cause in BAD:
        with pytest.raises(ValueError) as error:
            roster_of(tmp_path, text)
        said.append(str(error.value).replace(str(tmp_path / "roster.csv"), ""))
    data = "Ann Lee Bo Müller score Team Canvas Moodle Bewertung leeann"
    assert english_in(" ".join(map(str, said)), data=data) == []
