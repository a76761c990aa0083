"""Who handed in what. Every name here is invented."""

import random
import re
import unicodedata
from collections import Counter

import pytest

from course_tools.cli import main
from course_tools.grading import limits
from course_tools.grading.intake.inventory import take_inventory
from course_tools.grading.intake.students import open_class
from course_tools.grading.intake.work import read_work
from harness.invented_class import save
from tests.grading.classroom import private_folder, quiz, read_rows, zipped

SETS = ["01_accuracy", "10_ranking"]
MONDAY, FRIDAY = "2025-03-03-10-16-12", "2025-03-07-09-00-01"
METADATA = b"""---
submission_901:
  :submitters:
  - :name: Ann Lee
    :sid: 0071
    :email: ann@example.org
  :created_at: &1 2025-03-03 10:16:12.000000000 Z
  :history:
  - :submitters:
    - :name: Somebody Else
    :created_at: *1
submission_902:
  :submitters:
  - :name: No
    :sid:
    :email: no@example.org
  - :name: Ann Lee
    :sid: '72'
"""


def roster(name):
    """Stands in for a roster's matching, by whole name or by an id within the name."""
    people = {"ann": {"1001"}, "bo": {"1002"}, "cy": {"1003"}, "di": {"1004"}}
    return people.get(name, set()) | set(re.findall(r"(?<!\d)2026\d{4}(?!\d)", name))


def read(source, who=None):
    with open_class(source, leave_out=source / "out", problem_sets=SETS, who=who) as download:
        works = {student.name: read_work(student) for student in download.students}
    assert len(works) == len(download.students)
    return download, works


def read_zip(tmp_path, files, name="download.zip", who=None):
    (tmp_path / name).write_bytes(zipped(files))
    return read(tmp_path / name, who)


def counts(works):
    return {name: len(work.notebooks) for name, work in works.items()}


# The files, and how many notebooks each student has. None of these deserves a note.
CLEAR = {
    "photos": (
        "ann/hw.ipynb|ann/IMG_20250301_101612_123.jpg|ann/Screenshot_20250301_101500_Chrome.jpg",
        {"ann": 1},
    ),
    "photos in a class": (
        "ann/hw.ipynb|ann/IMG_20250301_101612_1.jpg|ann/Scan_20250302_101500_a.pdf|bo/hw.ipynb",
        {"ann": 1, "bo": 1},
    ),
    "a word is a name like any other": (
        "ann/hw.ipynb|bo/hw.ipynb|weeks/draft.ipynb|weeks/final.ipynb|late/hw.ipynb",
        {"ann": 1, "bo": 1, "weeks": 2, "late": 1},
    ),
    "the same folders in each": (
        "ann/week1/hw.ipynb|ann/week2/hw.ipynb|bo/week1/hw.ipynb|bo/week2/hw.ipynb",
        {"ann": 2, "bo": 2},
    ),
    "a folder for each set": (
        "01_accuracy/ann.ipynb|01_accuracy/bo.ipynb|10_ranking/cy.ipynb",
        {"ann": 1, "bo": 1, "cy": 1},
    ),
    "own files that fit canvas": (
        "ann/hw_2026_101_a.ipynb|ann/hw.ipynb|bo/lab_2025_102_a.ipynb|cy/hw.ipynb|di/hw.ipynb",
        {"ann": 2, "bo": 1, "cy": 1, "di": 1},
    ),
    "canvas, short ids": (
        "ann_7_1901_draft.ipynb|ann_7_1902_final.ipynb|bo_8_1903_a.ipynb|cy_12_1904_a.ipynb",
        {"ann": 2, "bo": 1, "cy": 1},
    ),
    "canvas, one late student": (
        "lee_LATE_471_901_draft.ipynb|lee_LATE_471_902_final.ipynb",
        {"lee": 2},
    ),
    "student numbers": (
        "hw_01_20261234_kim.ipynb|hw_01_20265678_lee.ipynb",
        {"hw_01_20261234_kim": 1, "hw_01_20265678_lee": 1},
    ),
    "strays": (
        "ann.ipynb|ann.csv|bo.pdf|README|roster.xlsx|IMG_20250301_101612_123.jpg",
        {"ann": 1, "bo": 0},
    ),
    "versions": (
        "ann/draft.ipynb|ann/final v2.ipynb|ann/ann.ipynb|bo/01_accuracy.ipynb|bo/10_ranking.ipynb",
        {"ann": 3, "bo": 2},
    ),
    "one student, two sets": ("ann/01_accuracy.ipynb|ann/10_ranking.ipynb", {"ann": 2}),
    "nbgrader": (
        "submitted/ann/trees/a.ipynb|submitted/ann/forests/a.ipynb"
        "|submitted/ann/trees/timestamp.txt",
        {"ann": 2},
    ),
    "dated files": (
        "ann/ml_20250301_101612_a.ipynb|ann/ml_20250302_101613_a.ipynb"
        "|bo/ml_20250301_111612_a.ipynb|bo/hw_20250302_111613_a.ipynb",
        {"ann": 2, "bo": 2},
    ),
    "canvas, one student": ("lee_471_901_hw.ipynb|lee_471_902_hw-1.ipynb", {"lee": 2}),
    "canvas anonymous": (
        "anon_x7Kq2_901_hw.ipynb|LATE_anon_X7kq2_902_hw.ipynb|anon_12345_903_10_ranking.ipynb",
        {"anon_x7Kq2": 1, "anon_X7kq2": 1, "anon_12345": 1},
    ),
    "canvas groups": (
        "team_1_471_901_10_ranking.ipynb|team_2_LATE_472_902_hw.ipynb|2_b_1_473_903_hw.ipynb",
        {"team_1": 1, "team_2": 1, "2_b_1": 1},
    ),
    "canvas groups with a year": (
        "red_2026_471_901_hw.ipynb|blue_2026_472_902_hw.ipynb",
        {"red_2026": 1, "blue_2026": 1},
    ),
    "canvas files that start with a number": (
        "kim_471_901_2026001_hw.ipynb|kim_472_902_2026002_hw.ipynb|roster.pdf",
        {"kim (471)": 1, "kim (472)": 1},
    ),
    "moodle dots": (
        ". Budi_11_assignsubmission_file/a.ipynb|.Sri_12_assignsubmission_file_a.ipynb"
        "|._. Budi_11_assignsubmission_file",
        {". Budi": 1, ".Sri": 1},
    ),
    "moodle groups": (
        "Team 1_5_assignsubmission_file/a.ipynb|Default group_assignsubmission_file/a.ipynb",
        {"Team 1": 1, "Default group": 1},
    ),
    "blackboard": (
        f"HW_1_a_lee_attempt_{MONDAY}_a.ipynb|HW_1_a_lee_attempt_{FRIDAY}_a.ipynb"
        f"|HW_1_b_lee_attempt_{MONDAY}_a.ipynb|HW_1_cy_attempt_{MONDAY}.txt",
        {"a_lee": 2, "b_lee": 1, "cy": 0},
    ),
    "brightspace": (
        "71-9 - Ann Lee - Mar 1, 2025 1016 AM/a.ipynb|71-9 - Ann Lee - Mar 2, 2025 905 PM/a.ipynb"
        "|72-9 - Jo-Ann - Li - 01 March 2025 10_16 - a - b.ipynb|index.html",
        {"Ann Lee": 2, "Jo-Ann - Li": 1},
    ),
    "downloads": (
        "2026/1/ann_471_901_a.ipynb|2026/1/bo_472_902_a.ipynb|2026/2/ann_471_903_a.ipynb",
        {"ann": 2, "bo": 1},
    ),
}

# Each notebook is another person's.
APART = [
    "hw_1_20261234_kim.ipynb|hw_1_20265678_lee.ipynb",
    "hw_1_2026_kim.ipynb|hw_1_2027_lee.ipynb|lab_2_2028_park.ipynb",
    "hw_11_2026_kim.ipynb|hw_11_2027_lee.ipynb|hw_12_2026_kim.ipynb|lab_13_2027_lee.ipynb",
    "cs_101_2026_kim.ipynb|cs_101_2027_lee.ipynb|CS_101_2028_park.ipynb",
    "cs_101_21_a.ipynb|cs_101_22_b.ipynb|cs_101_23_c.ipynb|cs_101_24_d.ipynb|ml_202_25_e.ipynb",
    "ann_471_901_a.ipynb|bo_472_902_a.ipynb|cy_473_903_a.ipynb"
    "|hw_1_20261234_kim.ipynb|hw_1_20265678_lee.ipynb",
    "a/hw_1_20261234_kim.ipynb|b/hw_1_20265678_lee.ipynb",
    "ann_471_901_a.ipynb|bo_471_902_a.ipynb",
    "stats/ann.ipynb|stats/bob.ipynb",
    "My Drive/stats/ann/a.ipynb|My Drive/stats/bob/a.ipynb",
    "week1/kim.ipynb|week2/kim.ipynb",
    "kim/a.ipynb|Kim/a.ipynb",
    "이서연/a.ipynb|" + unicodedata.normalize("NFD", "이서연/a.ipynb"),
    "hw.ipynb|hw.ipynb (1)",
    "export/submission_901/a.ipynb|export/submission_902/a.ipynb",
]

# The files of a folder, what the refusal names, and what the roster makes of them.
AMBIGUOUS = [
    ("stats/ann.ipynb|stats/bo.ipynb", "stats", {"ann": 1, "bo": 1}),
    ("2026/stats/ann/a.ipynb|2026/stats/bo/a.ipynb", "2026/stats", {"ann": 1, "bo": 1}),
    ("ann/hw.ipynb|ann/hw (1).ipynb", "ann", {"ann": 2}),
    ("ann/trees/a.ipynb|ann/forests/a.ipynb", "ann", {"ann": 2}),
    (
        "Section A/ann/a.ipynb|Section A/bo/a.ipynb|Section B/di/a.ipynb|Section B/ed/a.ipynb"
        "|Section B/20261234/a.ipynb|late/cy.ipynb",
        "Section A, Section B",
        dict.fromkeys(["ann", "bo", "cy", "di", "ed", "20261234"], 1),
    ),
    ("ann_471_901_draft.ipynb|ann_471_902_final.ipynb", "ann_471_901_draft.ipynb", {"ann": 2}),
    (
        "cs_101_20261234_kim.ipynb|cs_101_20265678_lee.ipynb",
        "cs_101_20261234_kim.ipynb",
        {"cs_101_20261234_kim": 1, "cs_101_20265678_lee": 1},
    ),
]


@pytest.mark.parametrize(("names", "expected"), CLEAR.values(), ids=CLEAR)
def test_a_clear_layout_from_a_folder_and_from_a_zip(tmp_path, names, expected):
    files = dict.fromkeys(names.split("|"), b"{}")
    save(tmp_path / "in", files)
    for download, works in (read(tmp_path / "in"), read_zip(tmp_path, files, "week1 (1).zip")):
        assert counts(works) == expected
        assert not any(student.notes or student.doubts for student in download.students)


@pytest.mark.parametrize("names", APART)
def test_people_are_kept_apart(tmp_path, names):
    files = dict.fromkeys(names.split("|"), b"{}")
    assert list(counts(read_zip(tmp_path, files)[1]).values()) == [1] * len(files)


@pytest.mark.parametrize(("names", "named", "expected"), AMBIGUOUS)
def test_an_ambiguous_download_is_refused_until_a_roster_settles_it(
    tmp_path, names, named, expected
):
    save(tmp_path, dict.fromkeys(names.split("|"), b"{}"))
    with pytest.raises(ValueError, match=f"several people's: {named}.*--roster"):
        read(tmp_path)
    download, works = read(tmp_path, roster)
    assert counts(works) == expected
    assert not any(student.doubts for student in download.students)


def test_a_folder_with_the_downloads_name_is_the_download(tmp_path):
    files = dict.fromkeys(["stats/hw.ipynb", "stats/hw (1).ipynb"], b"")
    save(tmp_path / "stats (2)", files)
    for _download, works in (read(tmp_path / "stats (2)"), read_zip(tmp_path, files, "stats.zip")):
        assert counts(works) == {"hw": 1, "hw (1)": 1}


@pytest.mark.parametrize(
    ("classmate", "names", "who"),
    [
        ("{}/hw.ipynb", "ann/hw|bo/hw", None),
        ("{}/hw.ipynb", "ann|bo|flo|gus", None),
        ("{}/hw.ipynb", "ann|somebody", roster),
        ("{}.ipynb", "ann|bo", None),
        ("{}_7_assignsubmission_file/hw.ipynb", "ann|bo", None),
    ],
)
def test_one_entry_that_could_hold_several_people_is_in_doubt(tmp_path, classmate, names, who):
    files = [classmate.format(name) for name in ("cy", "di", "ed")]
    files += [f"extra/{name}.ipynb" for name in names.split("|")]
    download, works = read_zip(tmp_path, dict.fromkeys(files, b""), who=who)
    [extra] = [student for student in download.students if student.doubts]
    assert str(extra.doubts[0]).startswith("extra could hold several people's work: ann")
    assert counts(works) == {"cy": 1, "di": 1, "ed": 1, "extra": len(names.split("|"))}


def test_what_a_roster_names_is_a_student_with_its_data(tmp_path):
    files = ["ann/hw_2026_101_a.ipynb", "late/cy.ipynb", "late/x.csv", "di.txt", "plan.txt"]
    download, works = read_zip(tmp_path, dict.fromkeys(files, b""), who=roster)
    assert (counts(works), download.strays) == ({"ann": 1, "cy": 1, "di": 0}, ["plan.txt"])
    assert works["cy"].beside("cy.ipynb") == {"x.csv": b""}


def test_each_systems_ids_are_kept(tmp_path):
    files = {
        "canvas/leeann_LATE_4711_9001_hw.ipynb": b"",
        "moodle/Bo_7_assignsubmission_file/hw.ipynb": b"",
        f"blackboard/HW_s_12_attempt_{MONDAY}_hw.ipynb": b"",
        f"blackboard/HW_s_12_attempt_{MONDAY}.txt": b"Name: Cy (Sam) Li (s_12)\r\nAssignment: HW",
        "assignment_5_export/submission_metadata.yml": METADATA,
    } | {f"assignment_5_export/submission_{n}/hw.ipynb": b"" for n in (901, 902, 903)}
    download, _ = read_zip(tmp_path, files)
    students = {student.name: student for student in download.students}
    assert {name: (each.labels[0].system, each.id) for name, each in students.items()} == {
        "leeann": ("Canvas", "4711"),
        "Bo": ("Moodle", "7"),
        "s_12": ("Blackboard", "s_12"),
        "Ann Lee (0071)": ("Gradescope", "0071"),
        "Ann Lee (72)": ("Gradescope", "72"),
        "No": ("Gradescope", "no@example.org"),
        "submission_903": ("Gradescope", ""),
    }
    [label] = students["leeann"].labels
    assert (label.attachment, label.file, label.late) == ("9001", "hw.ipynb", "LATE_")
    assert "does not say whose" in str(students["submission_903"].doubts[0])
    assert take_inventory(download).in_rows == 6  # the group's notebook counts once


def test_each_attempt_runs_beside_its_own_data(tmp_path):
    files = {}
    for day in (MONDAY, FRIDAY):
        files |= {f"HW_ann_attempt_{day}_{name}": day.encode() for name in ("a.ipynb", "x.csv")}
    work = read_zip(tmp_path, files)[1]["ann"]
    assert [work.beside(name) for name in work.notebooks] == [
        {"x.csv": content} for content in (MONDAY.encode(), FRIDAY.encode())
    ]


def test_notebooks_beyond_a_limit_each_have_a_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 3)
    files = {f"ann/{n}.ipynb": b"" for n in range(5)} | {"bo/a.zip": b"cut short"}
    inventory = take_inventory(read_zip(tmp_path, files)[0])
    assert (inventory.in_rows, inventory.left_out) == (3, 2)
    assert "ann/4.ipynb: The submission unpacks to more than" in inventory.text
    assert "bo/a.zip: It is not a zip" in inventory.text


# Where a person's file goes, given a name, a user id, a file id and the file's own name.
NAMINGS = {
    "folders": "{name}{user}/{file}",
    "files": "{name}{user}.ipynb",
    "numbered files": "hw_1_{user}_{name}.ipynb",
    "nbgrader": "submitted/s{user}/ps1/{file}",
    "canvas": "{name}_{late}{user}_{number}_{file}",
    "canvas groups": "{name}_{digit}_{late}{user}_{number}_{file}",
    "canvas anonymous": "{late}anon_x{user}_{number}_{file}",
    "moodle": "{name}_{user}_assignsubmission_file/{file}",
    "old moodle": ". {name}_{user}_assignsubmission_file_/{file}",
    "flat moodle": "{name}_{user}_assignsubmission_file_{file}",
    "blackboard": "HW_1_{name}_{user}_attempt_2025-03-03-10-16-{second}_{file}",
    "brightspace": "{user}-88 - {name} - Mar 1, 2025 10{second} AM/{file}",
    "gradescope": "assignment_5_export/submission_{user}/{file}",
}
PEOPLE = ["kim", "Kim", "lee", "o_neil", "이서연", unicodedata.normalize("NFD", "이서연"), "josé"]
TITLES = ["hw.ipynb", "hw (1).ipynb", "01_accuracy.ipynb", "10_ranking.ipynb", "final.zip"]
WRAPPERS = ["", "", "week1/", "stats/", "My Drive/2026/", "inner.zip", "submissions (2).zip"]


def invent_download(naming, wrappers, rng):
    """Each notebook holds its owner's id. Also returns how many are visible, and how many not."""
    files, visible, hidden = {}, Counter(), 0
    for user in rng.sample(range(1000, 9999), rng.randint(2, 7)):
        person = {"name": rng.choice(PEOPLE), "user": user, "digit": rng.randint(1, 12)}
        person["late"] = rng.choice(["", "", "LATE_"])
        for title in rng.sample(TITLES, rng.randint(1, 3) if "{file}" in naming else 1):
            number = len(files) + 50_000
            path = naming.format(**person, file=title, number=number, second=rng.randint(10, 59))
            files[path] = str(user).encode()
            visible[user] += 1
            if path.endswith(".zip"):
                files[path] = zipped({"hw/hw.ipynb": str(user), "__MACOSX/hw/._hw.ipynb": b""})
                hidden += 1
            elif rng.random() < 0.3:
                folder, slash, name = path.rpartition("/")
                files[f"{folder}{slash}.ipynb_checkpoints/{name}"] = b"checkpoint"
                hidden += 1
            if "/" in path and rng.random() < 0.3:
                files[f"{path.rpartition('/')[0]}/IMG_20250301_{user}_1.jpg"] = b""
    if "export" in naming:
        records = [
            f"submission_{n}:\n  :submitters:\n  - :name: Kim\n    :sid: {n}\n" for n in visible
        ]
        files["assignment_5_export/submission_metadata.yml"] = "".join(records).encode()
    files |= dict.fromkeys(rng.sample(["README.md", "roster.csv", "LICENSE"], 2), b"")
    for wrapper in wrappers:
        wrapped = {wrapper + name: content for name, content in files.items()}
        files = {wrapper: zipped(files)} if wrapper.endswith(".zip") else wrapped
    return dict(rng.sample(list(files.items()), len(files))), visible, hidden


@pytest.mark.parametrize("naming", NAMINGS)
def test_nobody_is_merged_and_no_notebook_is_lost(tmp_path, naming):
    for seed in range(20):
        rng = random.Random(seed)
        wrappers = rng.sample(WRAPPERS, 2)
        files, visible, hidden = invent_download(NAMINGS[naming], wrappers, rng)
        try:
            download, works = read_zip(tmp_path, files)
        except ValueError as refusal:
            # Only two or three loose notebooks in a folder could as well be one student's.
            assert "{file}" not in NAMINGS[naming] and len(visible) <= 3 and any(wrappers), seed
            assert "cannot tell" in str(refusal)
            continue
        owners = [set(work.notebooks.values()) for work in works.values()]
        assert all(len(each) == 1 for each in owners), seed
        assert len(owners) == len(visible), seed  # nor is anyone split
        found = Counter(int(n) for work in works.values() for n in work.notebooks.values())
        assert found == visible, seed
        assert not any(student.doubts for student in download.students), seed
        inventory = take_inventory(download)
        assert (inventory.in_rows, inventory.left_out) == (visible.total(), hidden), seed


def test_the_command_keeps_lookalikes_apart_and_gives_both_counts(tmp_path, capsys):
    files = {
        "week1/José/a.ipynb": quiz(),
        unicodedata.normalize("NFD", "week1/José/a.ipynb"): quiz(total="total = 0"),
        "week1/josé/a.ipynb": quiz(half=""),
        "week1/bo/.ipynb_checkpoints/a-checkpoint.ipynb": quiz(),
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    out, private = tmp_path / "out", private_folder(tmp_path)
    words = ["grade", tmp_path / "class.zip", "--out", out, "--problems", private, "--jobs", 1]
    assert main(list(map(str, words))) == 0
    rows = {row["student"]: row for row in read_rows(out)}
    scores = {name: row["score"] for name, row in rows.items()}
    assert scores == {"bo": "", "José": "7", "José (2)": "3", "josé": "6"}
    assert "checkpoint" in rows["bo"]["notes"]
    assert "kept apart" in rows["josé"]["notes"]
    assert len({path.name.casefold() for path in (out / "feedback").iterdir()}) == 4
    assert capsys.readouterr().out.splitlines()[-2] == (
        f"Notebooks found: 4. In a row: 3. Left out, with the reason in {out / 'notebooks.txt'}: 1."
    )
    assert "a-checkpoint.ipynb: It is a checkpoint" in (out / "notebooks.txt").read_text("utf-8")
