"""A lecturer's `course.toml`: the copy, the decks, practice, handouts and marks follow it."""

import csv
import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from course_lib import check, paths, practice, progress
from course_tools import cli
from course_tools.authoring.build import execution
from course_tools.course import index, languages, selection

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_course"


def course(*words):
    return cli.main(list(map(str, words)))


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def onward(path):
    cells = nbformat.read(path, as_version=4).cells
    return "".join(cell.source for cell in cells if "onward" in cell.metadata.get("tags", []))


def dead_links(folder):
    pages = [*folder.rglob("*.ipynb"), *folder.rglob("*.md")]
    assert pages
    links = ((page, x) for page in pages for x in re.findall(r"\]\((?!http)([^)#]+)", prose(page)))
    return [(page.name, target) for page, target in links if not (page.parent / target).exists()]


def toml(folder, text):
    (folder / "course.toml").write_text(text, "utf-8")
    return folder / "course.toml"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """The example's copy, in another folder, and with the lecturer's files gone."""
    top = tmp_path_factory.mktemp("own")
    mine = shutil.copytree(EXAMPLE, top / "mine")
    (mine / "turbines" / "marks.csv").write_text("Ann,3", "utf-8")
    assert course("copy", top / "made", "--course", mine / "course.toml") == 0
    shutil.rmtree(mine)
    return (top / "made").rename(top / "student")


def test_the_copy_has_the_chosen_lessons_and_no_dead_link(copy):
    names = sorted(path.name[:2] for path in copy.glob("*.ipynb"))
    assert names == ["01", "02", "04", "ho", "tu"]
    assert dead_links(copy) == []
    assert "**Next:** [04 ·" in prose(copy / "02_confusion_matrix.ipynb")
    assert "(../turbines.ipynb)" in prose(copy / "problems" / "04_recall_covid.ipynb")
    assert "**Next:**" not in prose(copy / "turbines.ipynb")
    assert "On the short path" not in prose(copy / "01_accuracy.ipynb")
    assert "# ENG 4410" in prose(copy / "home.ipynb")
    assert "data:image/svg+xml" in prose(copy / "turbines.ipynb")


def test_students_get_the_data_but_no_other_file_and_no_solution(copy):
    assert {path.name for path in copy.rglob("*.csv")} == {"inspections.csv"}
    assert (copy / "problems" / "inspections.csv").exists()
    with zipfile.ZipFile(copy / index.PACKED) as packed:
        whole = b"".join(map(packed.read, packed.namelist()))
    assert b"Ann,3" not in whole and b"== 0)).sum()" not in whole


def test_check_practice_and_progress_follow_the_copy(copy, monkeypatch):
    monkeypatch.chdir(copy / "problems")
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    assert check("failures_found", 0.5).mistake == "precision"
    assert check("needless_visits", 2).passed
    assert check("precision_by_hand", 0.9).passed  # a stored notebook of a lesson that is left out
    shown = str(progress())
    assert "Turbines: does" in shown and "03 ·" not in shown and "short path" not in shown
    assert practice("turbines").id == "failures_found"
    asked = {index.lesson_with(practice(seed=n).id).number for n in range(20)}
    assert asked <= {"01", "02", "04", "turbines"}
    with pytest.raises(ValueError, match="'01', '02', '04'"):
        practice("03")


def test_a_student_needs_no_course_file(copy, tmp_path):
    own = shutil.copytree(copy, tmp_path / "own")
    assert course("copy", own, "--fresh", "turbines") == 0
    added = {path.name for path in own.rglob("*")} - {path.name for path in copy.rglob("*")}
    assert added == {"turbines_fresh.ipynb"}


def test_a_handout_travels_with_its_data_and_is_graded(tmp_path):
    chosen = ("--course", EXAMPLE / "course.toml")
    assert course("assign", "turbines", "--out", tmp_path / "week", *chosen) == 0
    assert (tmp_path / "week" / "inspections.csv").exists()
    work = (tmp_path / "week" / "handout_turbines.ipynb").read_text("utf-8")
    assert "from course_lib import hint" in work and "run.py" not in work
    work = work.replace("student_id = ...", "student_id = 7").replace(
        "needless = ...", "needless = 2"
    )
    (tmp_path / "ann.ipynb").write_text(work, "utf-8")
    assert course("grade", tmp_path / "ann.ipynb", "--out", tmp_path / "r") == 0
    assert "`--course`" in (tmp_path / "r" / "grades.csv").read_text("utf-8-sig")
    for options in (chosen, ()):  # the folder remembers the course
        assert course("grade", tmp_path / "ann.ipynb", "--out", tmp_path / "r", *options) == 0
        with (tmp_path / "r" / "grades.csv").open(encoding="utf-8-sig") as file:
            [row] = csv.DictReader(file)
        assert (float(row["score"]), float(row["max_score"])) == (2, 3)


def test_a_deck_has_the_title_and_the_lecturers_data(tmp_path):
    assert course("slides", "turbines", "--out", tmp_path, "--course", EXAMPLE / "course.toml") == 0
    deck = (tmp_path / "turbines.html").read_text("utf-8")
    assert "ENG 4410" in deck and "One failure had no warning" in deck


def test_a_lecture_shows_only_its_sittings(tmp_path, monkeypatch):
    monkeypatch.setattr(execution, "on_all_cores", map)  # its new Pythons would take longer
    folder = shutil.copytree(EXAMPLE / "turbines", tmp_path / "turbines")
    with (folder / "lesson.py").open("a", encoding="utf-8") as lesson:
        lesson.write(
            '\n# %% [markdown] tags=["stop"]\n\n# %% [markdown] tags=["slide"]\n# # Later\n'
        )
    file = toml(tmp_path, 'lessons = ["turbines"]\nlectures = [["turbines.2"], ["turbines"]]')
    assert course("slides", "--out", tmp_path / "d", "--course", file) == 0
    decks = [deck.read_text("utf-8") for deck in sorted((tmp_path / "d").iterdir())]
    assert [re.findall("<h2>(.*?)</h2>", deck)[:2] for deck in decks] == [
        ["Later"],
        ["One failure had no warning", "Later"],
    ]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_missing_or_later_lesson_is_named_and_the_copy_is_made(tmp_path, capsys, language):
    file = toml(tmp_path, '\ufefflessons = [8, "07", "00", "03"]\r\n')
    assert course("copy", tmp_path / "c", "--course", file, "--lang", language) == 0
    assert dead_links(tmp_path / "c") == []
    full, own = (
        prose(top / "08_r_squared.ipynb") for top in (languages.edition(language), tmp_path / "c")
    )
    invitation = {"en": "judge Case 1", "ko": "사례 1"}[language]
    assert invitation in full and invitation not in own
    assert "(03_precision_spam.ipynb)" in onward(tmp_path / "c" / "00_start_here.ipynb")
    said = capsys.readouterr().out.splitlines()
    named = [re.findall(r"\d\d", line) for line in said[:3]]
    assert named == [["08", "07"], ["07", "01"], ["03", "02"]]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('titel = "x"\nlessons = ["01"]', "`titel`: there is no such key. Is it `title`?"),
        ('title = "x"', "`lessons`: name at least one"),
        ('lessons = "01"', "`lessons`: give a list"),
        ('lessons = ["01", "44"]', "`lessons`: '44' is neither"),
        ('lessons = ["01", "1"]', "`lessons`: 01 stands twice"),
        ('lessons = ["01"]\nauthor = 3', "`author`: give a text"),
        ('lessons = ["01"]\nlogo = "x.png"', "`logo`: There is no"),
        ('lessons = ["01"]\nlectures = [["01.9"]]', "`lectures`: '01.9' is not in this course"),
        ('lessons = ["01"]\nlectures = ["01"]', "`lectures`: give a list for each"),
        ("lessons = [01]", "line 1"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, capsys, text, named):
    assert course("copy", tmp_path / "c", "--course", toml(tmp_path, text)) == 1
    assert named in capsys.readouterr().err
    assert not (tmp_path / "c").exists()


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("### BEGIN SOLUTION", "### Begin solution", "students would see it"),
        (r"### \w+ SOLUTION\n", "", "students would see it"),
        ("answer=", "anwser=", "Is it `answer`?"),
        ('"right_warnings"', "“right_warnings”", "Use plain quotes"),
        ('exercise="right_warnings"', "", "`points` needs"),
        ("right_warnings", "right_warning", "nearest ids are: 'right_warnings'"),
    ],
)
def test_a_typo_in_a_master_is_named(tmp_path, capsys, old, new, named):
    master = shutil.copytree(EXAMPLE / "turbines", tmp_path / "turbines") / "problems.py"
    master.write_text(re.sub(old, new, master.read_text("utf-8")), "utf-8")
    file = toml(tmp_path, 'lessons = ["turbines"]')
    assert course("copy", tmp_path / "c", "--course", file) == 1
    assert named in capsys.readouterr().err
    assert not (tmp_path / "c").exists()


def test_a_master_of_another_name_is_not_handed_out(tmp_path, capsys):
    folder = shutil.copytree(EXAMPLE / "turbines", tmp_path / "turbines")
    (folder / "problems.py").rename(folder / "problem.py")
    assert course("copy", tmp_path / "c", "--course", toml(tmp_path, 'lessons = ["turbines"]')) == 1
    assert "turbines/problem.py has cells" in capsys.readouterr().err


def test_an_id_with_two_meanings_is_refused(tmp_path, capsys):
    for name in ("one", "two"):
        shutil.copytree(EXAMPLE / "turbines", tmp_path / name)
    assert (
        course("copy", tmp_path / "c", "--course", toml(tmp_path, 'lessons = ["one", "two"]')) == 1
    )
    assert "one and two each have their own failures_found" in capsys.readouterr().err


def test_a_newer_or_damaged_selection_is_named(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / index.PACKED, "w") as packed:
        packed.writestr(index.MANIFEST, json.dumps({"version": 2, "lessons": []}))
    assert course("copy", tmp_path) == 1
    assert "is damaged, or is from a newer course" in capsys.readouterr().err


@pytest.mark.parametrize("route", sorted(paths.ROUTES.glob("*.toml")), ids=lambda path: path.stem)
def test_each_route_is_sound(route):
    with selection.from_file(Path(route.stem), pytest.fail):
        assert index.course().lectures
