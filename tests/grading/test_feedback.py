"""What the students' pages, the page of written answers and the summary say."""

import json
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from course_lib.messages import _
from course_tools import cli
from course_tools.course import languages
from course_tools.grading import grade as grading
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.spool import Spool
from course_tools.grading.notebook.problem_sets import load_all
from course_tools.grading.pages.teaching import teaching_of
from course_tools.grading.pages.writer import Pages
from course_tools.render.markup import teachers_text
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner.personal import Assignment
from harness.invented_class import as_file, code, filled_in, notebook, save
from tests.grading.classroom import SECRET, Page, book, quiz_cells, read_rows

RECALL, PROJECT = "04_recall_covid", "16_your_project"
EXAMPLE = Path(__file__).parents[2] / "docs/example_problems"


def answered(content, **sources):
    handed_in = json.loads(content)
    for each in handed_in["cells"]:
        each["source"] = sources.get(each["id"], each["source"])
    return as_file(handed_in)


def key_of(handout):
    return re.search(r'"key-([\w-]+)"', handout.read_text("utf-8"))[1]


def graded(root, files, **options):
    save(root / "in", files)
    grading.grade(root / "in", root / "out", jobs=1, **options)
    return root / "out"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_lost_problem_has_its_own_question_and_nothing_to_run(tmp_path, language):
    cli.main(["assign", "04", "--out", str(tmp_path), "--lang", language])
    handout = tmp_path / f"handout_{RECALL}.ipynb"
    work = answered(
        filled_in(handout, "ab123", seed=1),
        p04_by_hand="kit_recall = 0.123",
        p04_which_metric="metric_to_watch = ...",
        p04_test_twice="def ppv_after_two(a, b, c):\n    return (a * 7) % 1 + b ** c",
    )
    no_id = work.replace(b'\\"ab123\\"', b"...")
    out = graded(tmp_path, {"ann/a.ipynb": work, "bo/a.ipynb": no_id})
    text, without = (Page(out / f"feedback/{x}/{RECALL}.html").text for x in ("ann", "bo"))
    family = registry.family_of("p04_by_hand")
    own = Assignment(key_of(handout), "ab123").variant(family)
    with languages.speaking(language):
        story, public = (str(each.prompt).partition("\n")[0] for each in (own, family.first))
        assert story in text and public not in text + without
        assert str(own.hints[-1]) in text
    assert "kit_recall = 0.123" in text and "p04_by_hand" in text
    assert ("› Change only the prevalence" in text) == (language == "en")
    assert not re.search(r"hint\(|cell again|Run All", text + without)


def test_a_lecturers_own_problem_has_its_own_numbers(tmp_path):
    cli.main(["assign", str(EXAMPLE), "--out", str(tmp_path)])
    [handout] = tmp_path.glob("*.ipynb")
    save(tmp_path, {"in/ann/a.ipynb": handout.read_bytes().replace(b"id = ...", b"id = 7")})
    cli.main(
        ["grade", *map(str, [tmp_path / "in", "--out", tmp_path / "out", "--problems", EXAMPLE])]
    )
    assert not registry.is_problem("late_trains")
    [family] = [x for x in registry.load(EXAMPLE / "exercises.py").ENTRIES if x.id == "late_trains"]
    own = Assignment(key_of(handout), "7").variant(family)
    text = Page(tmp_path / f"out/feedback/ann/{EXAMPLE.name}.html").text
    assert str(own.prompt).split(".")[0] in text and "np.max(np.abs(y_true - y_pred))" not in text


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_problem_has_a_typeset_question_steps_and_a_section(language):
    for problem_set in load_all(None):
        result = Result(problem_set, assignment=Assignment("key", "1"))
        for problem in problem_set.in_language(language).problems:
            with languages.speaking(language):
                taught = teaching_of(problem, result, None)
            html = re.sub("(?s)<code.+?</code>|<[^>]+>", "", teachers_text(taught.question))
            assert len(html) > 20 and not re.search(r"\$|\\[a-z]|\|--|##|hint\(", html), problem.id
            assert taught.steps and taught.place.heading


def prose(source, grade_id="", **marks):
    metadata = {"nbgrader": {"grade_id": grade_id, **marks}} if marks else {}
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def essay(text):
    return prose(text, "why", solution=True, grade=True, points=3)


ASKED = "## Why\n\nSay **why**."
SCHEME = "\n=== BEGIN MARK SCHEME ===\nOne point for zebras.\n=== END MARK SCHEME ==="


def with_essay(text, *added, **answers):
    cells = quiz_cells(**answers)
    return book(
        cells[0], prose("## Half\n\nHalve $x$."), *cells[1:], prose(ASKED), essay(text), *added
    )


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """A graded class, whose rows a test may change before the pages are written again."""
    root = tmp_path_factory.mktemp("term")
    cells = json.loads(
        with_essay(
            "The model answer.", hidden=f"\n### BEGIN HIDDEN TESTS\n{SECRET}\n### END HIDDEN TESTS"
        )
    )["cells"]
    cells[-1]["source"] += SCHEME
    save(root, {"private/quiz.ipynb": book(*cells)})
    files = {
        "ann/a.ipynb": with_essay("A *draft*."),
        "bo/a.ipynb": with_essay("The final.", code("total * 7"), half="def half(x): return 2"),
        "cy/a.ipynb": with_essay("YOUR ANSWER HERE", total="total = 0"),
    }
    seen = []
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryFile() as copy:
        write_summary = Pages.write_summary

        def keep(pages, *notes):
            pages.spool._file.seek(0)
            copy.write(pages.spool._file.read())
            seen.append(pages)
            write_summary(pages, *notes)

        patch.setattr(Pages, "write_summary", keep)
        graded(root, files, problems=root / "private")
        yield seen[0].out, Spool(copy), seen[0].rows


def pages_of(term, **changes):
    """The text of each page, after these changes to the students' rows. None drops a row."""
    out, spool, rows = term
    kept = (row for row in rows if changes.get(row.name, {}) is not None)
    pages = Pages(out, spool, [replace(row, **changes.get(row.name, {})) for row in kept])
    pages.write_feedback()
    pages.write_summary([], [])
    files = out.root.rglob("*.html")
    return {x.parent.name if "feedback" in x.parts else x.stem: Page(x).text for x in files}


def test_a_private_set_gives_away_nothing(term):
    pages = pages_of(term)
    assert "Halve x." in pages["bo"] and "Say why." in pages["bo"]
    assert not re.search("12345|x / 2|model answer|zebras", pages["bo"])
    assert "One point for zebras." in pages["why"]


def test_added_code_is_shown_with_its_value(term):
    pages = pages_of(term)
    assert all(re.search(r"total \* 7\s+42\n", pages[name]) for name in ("bo", "why"))


def test_every_text_is_shown_and_the_newest_is_first(term):
    ann, bo, _cy = term[2]
    pages = pages_of(term, ann={"versions": [bo.result, ann.result, bo.result]}, bo=None)
    for name in ("ann", "why"):
        assert re.search(r"(?s)Text 1 of 2.*The final\..*Text 2 of 2.*A draft\.", pages[name])
    assert "bo" not in pages


def test_an_override_shows_on_the_page_and_in_the_tally(term):
    pages = pages_of(term, bo={"points": {"half": 1}, "comments": {"half": "Fair.\n<b>"}})
    assert re.search(r"(?s)✓ 1 / 1\s+half\s+Your teacher set.*gave 0.*Fair\.<b>", pages["bo"])
    assert re.search(r"Half\s+3 right, 0 wrong", pages["summary"])


def test_the_summary_counts_a_score_by_hand_and_not_a_held_one(term):
    pages = pages_of(
        term,
        ann={"faults": [_("Nobody.")]},
        bo={"points": {"score": 9}},
        cy={"points": {"why": 1}},
    )
    assert "Graded: 2. Median 6.5 and mean 6.5, of 10 points." in pages["summary"]
    assert re.search(
        r"(?s)attention\s+Held \(1\).*?ann.*?7 / 7, provisional\s+Nobody", pages["summary"]
    )
    assert "Held: Nobody." in pages["why"]
    assert "not final" in pages["ann"] and "Nobody" not in pages["ann"]
    assert "Not marked yet" not in pages["bo"] and pages["why"].count("Not marked yet") == 1


def test_one_error_in_the_project_is_counted_once(tmp_path):
    work = as_file(notebook(PROJECT)).replace(b"in models.items()", b"in models.item()")
    out = graded(tmp_path, {"ann/a.ipynb": work})
    page, summary = Page(out / f"feedback/ann/{PROJECT}.html"), Page(out / "summary.html")
    assert page.text.count("This problem waits for “5. Cross-validation”.") == 3
    assert summary.text.count("1 wrong") == 1 and summary.text.count("counted there: 1") == 3
    assert "held_out=held_out)" in summary.text


def test_an_invented_student_renames_nothing_that_the_project_needs(tmp_path):
    cli.main(["assign", "16", "--out", str(tmp_path)])
    work = filled_in(tmp_path / f"handout_{PROJECT}.ipynb", "ab123", seed=0).decode()
    assert set(re.findall(r"my_\w+", work)) == {"my_too_low", "my_too_high"}


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_a_notebook_with_two_problem_sets_gets_two_rows(tmp_path, keeps_ids):
    cells = [*notebook("01_accuracy")["cells"], *notebook(RECALL)["cells"]]
    if not keeps_ids:
        cells = [{"cell_type": each["cell_type"], "source": each["source"]} for each in cells]
    rows = read_rows(graded(tmp_path, {"ann/a.ipynb": book(*cells)}))
    found = [(row["problem_set"], row["score"], row["notes"]) for row in rows]
    assert found == [("01_accuracy", "12", ""), (RECALL, "12", "")]
