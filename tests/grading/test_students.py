import os
import unicodedata
import zipfile

import pytest

from course_tools.grading import limits
from course_tools.grading.intake.students import Student, open_class
from course_tools.grading.intake.work import read_work
from harness.invented_class import save
from tests.grading.classroom import zipped


def handed_in(source):
    with open_class(source, leave_out=source / "out") as download:
        return {student.name: read_work(student) for student in download.students}


def from_zip(tmp_path, content):
    (tmp_path / "class.zip").write_bytes(content)
    return handed_in(tmp_path / "class.zip")


def reasons(work):
    return " ".join(map(str, work.refused.values()))


def notebooks(works):
    return {student: sorted(work.notebooks) for student, work in works.items()}


LAYOUTS = {
    "folders": (["ann/a.ipynb", "bo/x/b.ipynb"], {"ann": ["a.ipynb"], "bo": ["x/b.ipynb"]}),
    "one student": (["ann/x/a.ipynb"], {"ann": ["x/a.ipynb"]}),
    "flat": (["hw.ipynb", "hw (1).ipynb"], {"hw": ["hw.ipynb"], "hw (1)": ["hw (1).ipynb"]}),
    "canvas": (
        ["leeann_11_901_01_accuracy.ipynb", "leeann_LATE_11_902_01_accuracy-1.ipynb"],
        {"leeann": ["01_accuracy-1.ipynb", "01_accuracy.ipynb"]},
    ),
    "canvas link": (["bo_12_link.html", "cy_13_903_a.ipynb"], {"bo": [], "cy": ["a.ipynb"]}),
    "canvas namesakes": (
        ["김민준_11_901_a.ipynb", "김민준_12_902_b.ipynb"],
        {"김민준 (11)": ["a.ipynb"], "김민준 (12)": ["b.ipynb"]},
    ),
    "moodle folders": (
        ["Ann Lee_7_assignsubmission_file_/a.ipynb", "Bo_8_assignsubmission_file/b.ipynb"],
        {"Ann Lee": ["a.ipynb"], "Bo": ["b.ipynb"]},
    ),
    "moodle flat": (
        ["Ann_7_assignsubmission_file_01_2_a.ipynb", "Ann_8_assignsubmission_onlinetext_x.html"],
        {"Ann (7)": ["01_2_a.ipynb"], "Ann (8)": []},
    ),
    "wrapped": (["week 1/ann_1_2_a.ipynb", "__MACOSX/week 1/._x"], {"ann": ["a.ipynb"]}),
    "clutter": (
        ["ann/.ipynb_checkpoints/a.ipynb", "bo/._b.ipynb", "bo/b.IPYNB.txt", ".DS_Store"],
        {"ann": [], "bo": ["b.IPYNB.txt"]},
    ),
    "decomposed": (
        [unicodedata.normalize("NFD", "이서연/과제.ipynb")],
        {"이서연": ["과제.ipynb"]},
    ),
}


@pytest.mark.parametrize(("names", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_files_go_to_their_students_from_a_folder_and_from_a_zip(tmp_path, names, expected):
    files = dict.fromkeys(names, b"{}")
    save(tmp_path / "in", files)
    assert notebooks(handed_in(tmp_path / "in")) == expected
    assert notebooks(from_zip(tmp_path, zipped(files))) == expected


def test_a_zipped_folder_of_folders_is_a_class(tmp_path):
    files = dict.fromkeys(["week 1/", "week 1/ann/a.ipynb", "week 1/bo/", "week 1/cy/b.ipynb"], b"")
    assert notebooks(from_zip(tmp_path, zipped(files))) == {
        "ann": ["a.ipynb"],
        "bo": [],
        "cy": ["b.ipynb"],
    }


def test_several_downloads_are_one_class(tmp_path):
    files = {
        "monday.zip": zipped({"ann_471_901_a.ipynb": b"", "bo_472_902_b.ipynb": b""}),
        "friday/Cy_3_assignsubmission_file/c.ipynb": b"",
        "friday/Di_4_assignsubmission_file/d.ipynb": b"",
        "edu.zip": zipped({"hw_1_2026_old.ipynb": b"", "hw_2_2026_new.ipynb": b""}),
    }
    save(tmp_path / "in", files)
    for works in (handed_in(tmp_path / "in"), from_zip(tmp_path, zipped(files))):
        counts = {student: len(work.notebooks) for student, work in works.items()}
        assert counts == {"ann": 1, "bo": 1, "Cy": 1, "Di": 1, "edu": 2}


@pytest.mark.parametrize(
    ("file", "student", "own_name"),
    [
        ("ann.ipynb", "ann", "ann.ipynb"),
        ("leeann_4711_9001_hw.ipynb", "leeann", "hw.ipynb"),
        ("hw_1_20261234_kim.ipynb", "hw_1_20261234_kim", "hw_1_20261234_kim.ipynb"),
    ],
)
def test_one_notebook_is_one_student(tmp_path, file, student, own_name):
    save(tmp_path, {file: b"{}", "bo.ipynb": b""})
    works = handed_in(tmp_path / file)
    assert {name: work.notebooks for name, work in works.items()} == {student: {own_name: b"{}"}}


def test_each_version_keeps_its_download_its_lateness_and_its_data(tmp_path):
    save(
        tmp_path,
        {
            "ann_471_901_hw.ipynb": b"first",
            "ann_471_902_x.csv": b"first",
            "bo_472_903_hw.ipynb": b"",
            "friday.zip": zipped(
                {"ann_LATE_471_904_hw.ipynb": b"second", "ann_LATE_471_905_x.csv": b"second"}
            ),
            "sunday/ann_LATE_471_906_a.zip": zipped({"hw.ipynb": b"third", "x.csv": b"third"}),
            "sunday/ann_471_907_a.zip": zipped({"hw.ipynb": b"fourth", "x.csv": b"fourth"}),
        },
    )
    with open_class(tmp_path, leave_out=tmp_path / "out") as download:
        # The files alone are enough, as when they come from an earlier run.
        work = read_work(Student(files=download.students[0].files))
    found = {}
    for name, content in work.notebooks.items():
        assert work.beside(name) == {"x.csv": content}
        found[content] = (work.sources[name].download, work.sources[name].late)
    assert found == {
        b"first": ("", False),
        b"second": ("friday.zip", True),
        b"third": ("sunday", True),
        b"fourth": ("sunday", False),
    }


def test_a_zip_joins_its_unpacked_folder_but_not_a_notebook_of_its_name(tmp_path):
    packed = zipped({"a.ipynb": b""})
    save(tmp_path, {"ann/a.ipynb": b"", "ann.zip": packed, "hw.ipynb": b"", "hw.zip": packed})
    counts = {name: len(work.notebooks) for name, work in handed_in(tmp_path).items()}
    assert counts == {"ann": 2, "hw": 1, "hw (2)": 1}


def test_the_results_are_not_taken_for_a_student(tmp_path):
    save(tmp_path, {"ann/a.ipynb": b"", "out/grades.csv": b""})
    assert list(handed_in(tmp_path)) == ["ann"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("김민준", "cp949"), ("김똠", "cp949"), ("김민준", "utf-8"), ("Müller", "cp437")],
)
def test_names_in_a_zip_without_the_utf8_flag(tmp_path, name, encoding):
    raw = name.encode(encoding)
    stand_in = "Q" * len(raw)
    content = zipped({f"{stand_in}\\a.ipynb": b""}).replace(stand_in.encode(), raw)
    assert notebooks(from_zip(tmp_path, content)) == {name: ["a.ipynb"]}


def test_zips_inside_the_zip_are_opened_to_a_fixed_depth(tmp_path):
    inner = zipped({"hw/a.ipynb": b"{}", "hw/data.csv": b"1", "notes.txt": b""})
    deep = inner
    for _ in range(limits.ZIP_DEPTH):
        deep = zipped({"again.zip": deep})
    works = from_zip(tmp_path, zipped({"ann_1_2_hw.zip": inner, "bo_3_4_hw.zip": deep}))
    assert works["ann"].notebooks == {"hw.zip/hw/a.ipynb": b"{}"}
    assert works["ann"].beside("hw.zip/hw/a.ipynb") == {"data.csv": b"1"}
    assert "zips deep" in reasons(works["bo"])


@pytest.mark.parametrize(
    "path", ["../bo/a.ipynb", "/bo/a.ipynb", "bo\\..\\..\\a.ipynb", "C:/a.ipynb"]
)
def test_a_path_that_leaves_the_folder_is_refused(tmp_path, path):
    works = from_zip(tmp_path, zipped({"ann/a.ipynb": b"{}", path: b"{}"}))
    assert works.pop("ann").notebooks == {"a.ipynb": b"{}"}
    [work] = works.values()
    assert not work.notebooks
    assert "leaves the folder" in reasons(work)


def test_a_bad_entry_costs_only_its_owner(tmp_path):
    with zipfile.ZipFile(tmp_path / "made.zip", "w") as archive:
        archive.writestr("ann/a.ipynb", b"fine")
        archive.writestr("bo/a.ipynb", b"to be damaged")
        archive.writestr("cy/a.zip", b"no zip")
        archive.writestr("di/a.ipynb", b"packed oddly", zipfile.ZIP_BZIP2)
    works = from_zip(tmp_path, (tmp_path / "made.zip").read_bytes().replace(b"to be", b"it is"))
    assert works["ann"].notebooks == {"a.ipynb": b"fine"}
    for student, reason in {"bo": "damaged", "cy": "not a zip", "di": "Deflate"}.items():
        assert reason in reasons(works[student])


def test_limits_on_size_and_number(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    monkeypatch.setattr(limits, "FILES", 10)
    bomb = zipped({f"{n}.csv": bytes(4_000) for n in range(9)} | {"z.ipynb": b"{}"})
    many = {f"cy/{n}.csv": b"" for n in range(20)} | {"cy/z.ipynb": b"{}"}
    works = from_zip(tmp_path, zipped({"ann/a.ipynb": bytes(5_001), "bo/a.zip": bomb} | many))
    save(tmp_path / "in", {"ann/a.ipynb": bytes(5_001)})
    for ann in (works["ann"], handed_in(tmp_path / "in")["ann"]):
        assert "larger than" in str(ann.refused["a.ipynb"])
    assert (len(works["bo"].others), len(works["cy"].others)) == (2, 9)
    for student in ("bo", "cy"):
        assert len(works[student].notebooks) == 1
        assert "unpacks to more than" in reasons(works[student])


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_links_and_pipes_are_not_read(tmp_path):
    save(tmp_path, {"secret.ipynb": b"{}", "in/ann/notes.txt": b"", "in/bo/a.ipynb": b""})
    (tmp_path / "in/ann/a.ipynb").symlink_to(tmp_path / "secret.ipynb")
    os.mkfifo(tmp_path / "in/ann/b.ipynb")
    work = handed_in(tmp_path / "in")["ann"]
    assert (work.notebooks, sorted(work.refused)) == ({}, ["a.ipynb", "b.ipynb"])
