"""The site's lab in Chromium, under a sub-path, doing what its screen says."""

import csv
import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from course_tools import cli
from course_tools.authoring import masters
from course_tools.authoring.site import lite
from course_tools.course import languages
from harness.jupyterlab import NOTEBOOK
from harness.lab import run_up_to
from tests.browser.visitor import WAIT, visiting

pytestmark = pytest.mark.browser

FIRST, SPAM = "00_start_here.ipynb", "03_precision_spam.ipynb"


@pytest.fixture
def visitor(browser, lite_lab):
    with visiting(browser, lite_lab) as visitor:
        yield visitor


@pytest.fixture
def own_lab(lite_lab, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(lite_lab, tmp_path / "my class" / "lab")


def test_one_click_opens_a_lesson_and_everything_works(visitor, tmp_path):
    page = visitor.page
    visitor.go(SPAM)
    expect(visitor.notice).to_contain_text("Python is loading", **WAIT)
    expect(visitor.notice).to_contain_text("saved in this browser only")
    page.screenshot(path=tmp_path / "loading.png")
    expect(visitor.notice).to_contain_text("Python is ready", **WAIT)
    assert "image/png" in run_up_to(page, "plots.")[0]["data"]
    assert visitor.has_loaded("matplotlib") and not visitor.has_loaded("scipy")

    expect(visitor.add('check("precision_by_hand", 0.9)')).to_contain_text("Correct.")
    shown = visitor.add('from course_lib import practice\npractice("03", seed=1)')
    shown.get_by_role("button", name="Hint").click()
    expect(shown).to_contain_text("Hint 1 of", **WAIT)
    shown = visitor.add("from course_lib import report\nreport([0, 1, 1] * 20, [0, 1, 0] * 20)")
    expect(shown).to_contain_text("0.500")
    assert shown.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)") > 100
    shown = visitor.add(
        "from course_lib import widgets\nwidgets.threshold([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])"
    )
    slider = shown.get_by_role("slider").first
    slider.wait_for()
    before = shown.inner_text()
    slider.press("End")
    expect(shown).not_to_have_text(before, use_inner_text=True)
    page.screenshot(path=tmp_path / "working.png")

    # A widget is saved as its still, as it would be dead at the next visit.
    button = visitor.notice.get_by_role("button", name="Download this notebook")
    saved = json.loads(visitor.download(button.click).path().read_bytes())
    assert set(saved["cells"][-1]["outputs"][0]["data"]) == {"image/png", "text/plain"}
    assert "widgets" not in saved["metadata"]


def test_work_outlasts_a_reload_and_a_new_build(browser, own_lab, tmp_path):
    passed = "from course_lib import progress\nprint('passed:', sorted(progress().passed))"
    with visiting(browser, own_lab) as visitor:
        visitor.open(FIRST)
        run_up_to(visitor.page, 'print("Ready.")')
        expect(visitor.add('check("share", 0.75)  # my own work')).to_contain_text("Correct.")
        assert not visitor.has_loaded("pandas") and not visitor.has_loaded("matplotlib")
        visitor.wait_until_saved()  # nobody pressed Save

        new = own_lab / "files" / FIRST
        new.write_text(new.read_text("utf-8").replace("Start here", "New edition"), "utf-8")
        visitor.page.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
        visitor.page.reload()
        expect(visitor.notice).to_contain_text("Python is ready", **WAIT)
        assert "my own work" in visitor.text() and "New edition" not in visitor.text()
        expect(visitor.add(passed)).to_contain_text("passed: ['share']")
        visitor.page.get_by_role("link", name="01 · Accuracy").last.click()  # on the map
        visitor.page.wait_for_function(f"() => {NOTEBOOK}.context.path.startsWith('01_')")
        visitor.page.get_by_role("tab", name=FIRST).click()
        button = visitor.notice.get_by_role("button", name="Download your progress")
        assert b'"share"' in visitor.download(button.click).path().read_bytes()

        # Lesson 00's advice for getting a fresh copy.
        visitor.wait_until_saved()
        visitor.choose("File", "Rename Notebook…")
        visitor.page.locator(".jp-Dialog input").fill("mine.ipynb")
        visitor.page.locator(".jp-Dialog .jp-mod-accept").click()
        files = visitor.page.locator(".jp-DirListing-content")
        expect(files).to_contain_text("mine.ipynb", **WAIT)
        files.get_by_text(FIRST).dblclick()
        visitor.page.wait_for_function(f"() => {NOTEBOOK}.model.toString().includes('New edition')")

        for language in languages.available():
            visitor.wait_until_saved()
            visitor.open("home.ipynb", language)
            run_up_to(visitor.page, "progress()")
            expect(visitor.notice).to_have_attribute("lang", language)
            expect(visitor.add(passed)).to_contain_text("passed: ['share']")
            visitor.page.screenshot(path=tmp_path / f"{language}.png")


def test_korean_needs_no_font_on_the_computer(visitor):
    page = visitor.page
    visitor.go(SPAM, "ko")
    page.wait_for_function(f"() => {NOTEBOOK}?.context?.isReady")
    page.evaluate(f"() => {NOTEBOOK}.content.scrollToItem(6)")
    for place in ("#course-notice p", ".jp-RenderedMarkdown p", ".cm-line", "mjx-utext"):
        expect(page.locator(place).first).to_have_css("font-family", re.compile("^Hangul"), **WAIT)
    loaded = "async () => (await document.fonts.load('1em Hangul', '한')).map(f => f.status)"
    assert page.evaluate(loaded) == ["loaded"]


def test_a_phone_has_room_to_read(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 780})
    visitor.read("cheat_sheet.md")
    visitor.notice.get_by_role("button", name="Close").click()
    expect(visitor.notice.get_by_text("saved in this browser only")).to_be_hidden()
    expect(visitor.page.locator("#filebrowser")).to_be_hidden(**WAIT)
    assert visitor.page.locator(".jp-MarkdownViewer").bounding_box()["width"] > 280


def test_going_back_to_the_book_saves_the_last_keystrokes(visitor):
    page, asked = visitor.page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    visitor.go(SPAM, "ko")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.evaluate(  # in one step, so that no autosave comes between
        f"""() => {{
          {NOTEBOOK}.content.activeCell.model.sharedModel.setSource("# my last words");
          document.querySelector("#course-notice a").click();
        }}"""
    )
    page.wait_for_url("**/my%20class/ko/index.html")
    visitor.go(SPAM, "ko")
    page.wait_for_function(f"() => {NOTEBOOK}?.context?.isReady")
    assert "my last words" in visitor.text() and asked == []


def test_a_downloaded_problem_set_is_graded(visitor, tmp_path):
    master = next(m for m in masters.problem_sets() if SPAM.startswith(masters.name_of(m)))
    solved = masters.for_learners(masters.read(master), solved=True).cells
    answers = {c.id: c.source for c in solved if c.metadata.get("nbgrader", {}).get("solution")}
    visitor.open(f"problems/{SPAM}")
    visitor.page.evaluate(
        f"""(answers) => {{
          for (const cell of {NOTEBOOK}.model.sharedModel.cells)
            if (cell.id in answers) cell.source = answers[cell.id];
        }}""",
        answers,
    )
    visitor.choose("Kernel", "Restart Kernel and Run All Cells…")
    visitor.page.locator(".jp-Dialog .jp-mod-accept").click()
    visitor.page.wait_for_function(f"() => {NOTEBOOK}.model.toString().includes('12 of 12')")
    visitor.choose("File", "Save Notebook")
    visitor.wait_until_saved()
    file = visitor.download(lambda: visitor.choose("File", "Download"))
    file.save_as(tmp_path / "handed in" / "ann" / file.suggested_filename)

    assert cli.main(["grade", str(tmp_path / "handed in"), "--out", str(tmp_path / "marks")]) == 0
    with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig", newline="") as marks:
        (row,) = csv.DictReader(marks)
    assert (row["student"], float(row["score"])) == ("ann", 12)


def test_by_default_python_comes_from_its_makers(browser, pyodide, tmp_path):
    lab, missing = tmp_path / "my class" / "lab", {"pyodide.mjs", "numpy"}
    lite.write_lab(lab, None)

    def as_the_cdn(route):
        name = route.request.url.removeprefix(lite.CDN)
        if name.partition("-")[0] in missing:
            return route.abort()
        return route.fulfill(path=pyodide / name, headers={"Access-Control-Allow-Origin": "*"})

    with visiting(browser, lab) as visitor:
        visitor.page.context.route(f"{lite.CDN}*", as_the_cdn)
        visitor.go(FIRST)
        expect(visitor.notice).to_contain_text("Check your connection, and reload", **WAIT)
        missing.remove("pyodide.mjs")
        visitor.open(FIRST)
        code = 'from course_lib import check\ncheck("share", 0.75)'
        expect(visitor.add(code)).to_contain_text("numpy could not be downloaded")
        missing.clear()
        expect(visitor.add(code)).to_contain_text("Correct.")


def test_without_a_service_worker_it_says_that_no_progress_is_kept(visitor):
    visitor.page.add_init_script("delete Navigator.prototype.serviceWorker")  # as over plain http
    visitor.open(FIRST)
    expect(visitor.notice.get_by_text("keeps no progress")).to_be_visible()
    code = 'from course_lib import check\ncheck("share", 0.75)'
    expect(visitor.add(code)).to_contain_text("Correct.")


def test_the_lab_holds_no_solved_problem(lite_lab):
    (wheel,) = lite_lab.glob("wheels/course-*.whl")
    with ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files |= {str(path): path.read_bytes() for path in lite_lab.glob("files/**/*.ipynb")}
    solved = [name for name, content in files.items() if b"BEGIN SOLUTION" in content]
    assert {Path(name).name for name in solved if "/notebooks/" in name or "/files/" in name} <= {
        "lesson.py",
        "exercises.py",
    }
    assert not [name for name in files if name.endswith(("/problems.py", ".po"))]
    problem_sets = [json.loads(text) for name, text in files.items() if "/problems/" in name]
    assert len(problem_sets) >= 2 * len(masters.problem_sets())
    assert not any(cell.get("outputs") for each in problem_sets for cell in each["cells"])


def test_a_folder_that_is_not_pyodide_is_refused(tmp_path):
    with pytest.raises(ValueError, match="is not a full Pyodide"):
        lite.write_lab(tmp_path / "lab", tmp_path)
    assert list(tmp_path.iterdir()) == []
