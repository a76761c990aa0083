"""A learner makes mistakes, restarts, and gets the right review, all by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from course_tools.tutor.learner import events
from harness.jupyterlab import NOTEBOOK, PATIENCE, command, course_lab

pytestmark = pytest.mark.browser

expect.set_options(timeout=PATIENCE * 1000)
MISTAKE = 'from course_lib import *\ncheck("precision_by_hand", 36 / 50)'


def counts_in(box):
    flagged, real, missed = re.search(
        r"puts (\d+) in .* and (\d+) of .*Another (\d+)", box.inner_text()
    ).groups()
    return int(flagged) - int(real), int(real), int(missed)


def type_answer(page, text):
    page.keyboard.press("Control+A")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_a_mistake_comes_back_after_a_restart(browser, tmp_path):
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        lab.write("mine.ipynb", [MISTAKE, 'quiz("q03_meaning")'])
        lab.open(page, "mine.ipynb")
        command(page, "notebook:run-all-cells")
        page.get_by_text("Of every 10 flagged payments, 8 are frauds").click()
        expect(page.get_by_text("Right.")).to_be_visible()
        page.get_by_text("Of every 10 frauds, it flags 8").click()
        command(page, "docmanager:save")
        page.wait_for_function(f"() => {NOTEBOOK}.sessionContext.kernelDisplayStatus == 'idle'")
    recorded = events.read(lab.folder / events.FILE_NAME).events
    assert [(e.id, e.passed) for e in recorded] == [
        ("precision_by_hand", False),
        ("q03_meaning", True),
    ]

    with (
        course_lab(tmp_path) as lab,
        browser.new_page(viewport={"width": 1200, "height": 1500}) as page,
    ):
        page.goto(f"{lab.url}?token={lab.token}")
        page.wait_for_function(
            f"() => {NOTEBOOK}?.context?.path == 'mine.ipynb'", timeout=PATIENCE * 1000
        )
        expect(page.get_by_text("Of every 10 frauds, it flags 8")).to_be_visible()
        lab.open(page, "home.ipynb")
        command(page, "notebook:run-all-cells")
        expect(page.get_by_text("Review 1 skill that is due")).to_be_visible()
        box = page.locator(".course-answer-box")
        box.locator("input").focus()
        tp, fp, fn = counts_in(box)
        type_answer(page, f"{tp}/{tp + fn}")
        expect(box.get_by_role("status")).to_contain_text("share of all the spam that was flagged")
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(box.get_by_role("status")).to_contain_text("Hint 1")
        page.screenshot(path=tmp_path / "light.png")
        type_answer(page, f"{100 * tp / (tp + fp):.1f}%")
        expect(box.get_by_role("status")).to_contain_text("Correct.")
        page.keyboard.press("Enter")
        expect(box).to_contain_text("Question 2")
        box.get_by_role("button", name="Solution").click()
        expect(box.get_by_role("status")).to_contain_text("Solution.")
        command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.locator("body[data-jp-theme-light='false']").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        ink = box.locator("input").evaluate("input => getComputedStyle(input).color")
        assert ink == "rgb(255, 255, 255)"
        page.screenshot(path=tmp_path / "dark.png")

        page.get_by_role("link", name=re.compile("^03 ")).click()
        page.wait_for_function(f"() => {NOTEBOOK}?.context?.path == '03_precision_spam.ipynb'")


def test_the_placement_ends_on_the_lessons_that_are_left(browser, tmp_path):
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        lab.write("mine.ipynb", ["from course_lib import progress\nprogress().placement()"])
        lab.open(page, "mine.ipynb")
        command(page, "notebook:run-all-cells")
        box = page.locator(".course-answer-box")
        for number in range(1, 9):
            expect(box).to_contain_text(f"This asks about lesson 0{number}")
            if number == 3:
                box.locator("input").focus()
                tp, fp, _fn = counts_in(box)
                type_answer(page, f"{tp}/{tp + fp}")
                expect(box.get_by_role("status")).to_contain_text("Correct.")
                page.screenshot(path=tmp_path / "asked.png")
            box.get_by_role("button", name="Next question").click()
        expect(box).to_contain_text("04 · Recall")
        expect(box).not_to_contain_text("03 · Precision")
        page.screenshot(path=tmp_path / "left.png")


def test_run_all_reaches_the_points_past_a_syntax_error(browser, tmp_path):
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        own = lab.folder / "problems" / "01_accuracy.ipynb"
        own.write_text(
            own.read_text("utf-8").replace("photo_accuracy = ...", "photo_accuracy = ("), "utf-8"
        )
        lab.open(page, "problems/01_accuracy.ipynb")
        command(page, "notebook:run-all-cells")
        expect(page.get_by_text("Points so far: 0 of 12.")).to_be_visible()
        expect(page.get_by_text("Problem 1 has not been tested.")).to_be_visible()


RIGHT, WRONG = "Of every 10 flagged payments, 8 are frauds", "Of every 10 frauds, it flags 8"
QUIZ = ["from course_lib import *", 'quiz("q03_meaning")']


def outcomes(lab):
    return [event.passed for event in events.read(lab.folder / events.FILE_NAME).events]


def restart_kernel(page):
    page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
    page.wait_for_function(f"() => {NOTEBOOK}.sessionContext.kernelDisplayStatus == 'idle'")


def run_above_and_then(page, text):
    page.get_by_text(text).locator("visible=true").click()
    command(page, "notebook:run-all-above")
    command(page, "notebook:run-cell")


def test_a_quiz_shows_only_the_verdicts_that_count(browser, tmp_path):
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        verdicts = page.get_by_text(re.compile(r"^(Right|No)\.$")).locator("visible=true")
        lab.write("mine.ipynb", QUIZ)
        lab.open(page, "mine.ipynb")
        command(page, "notebook:run-all-cells")
        page.locator("summary", has_text=WRONG).click()
        expect(verdicts).to_have_text(["No."])
        command(page, "docmanager:save")

        restart_kernel(page)
        page.locator("summary", has_text=RIGHT).click()
        expect(page.locator(".course-waiting:visible")).to_contain_text("has not answered")
        expect(verdicts).to_have_text(["No."])
        page.screenshot(path=tmp_path / "restarted.png")
        command(page, "docmanager:save")

        lab.open(page, "mine.ipynb")
        page.get_by_text(RIGHT).click()
        expect(verdicts).to_have_count(0)
        page.screenshot(path=tmp_path / "reopened.png")
        assert outcomes(lab) == [False]

        run_above_and_then(page, "This is a saved copy")
        page.locator("summary", has_text=WRONG).click()
        page.locator("summary", has_text=RIGHT).click()
        expect(verdicts).to_have_count(2)
        page.screenshot(path=tmp_path / "answered.png")
        assert outcomes(lab) == [False, False, True]


def test_the_answer_box_shows_the_answer_that_was_judged(browser, tmp_path):
    ask = 'question = practice("03", seed=13)'
    wait = "import pathlib, time\nwhile not pathlib.Path('go').exists(): time.sleep(0.05)"
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        lab.write("mine.ipynb", [QUIZ[0], ask])
        lab.open(page, "mine.ipynb")
        command(page, "notebook:run-all-cells")
        box = page.locator(".course-answer-box")
        field, said = box.locator("input"), box.get_by_role("status")
        field.focus()
        tp, fp, fn = counts_in(box)
        for _again in range(2):
            type_answer(page, "15,500")
            expect(said).to_contain_text("This does not count as an attempt.")
        page.keyboard.type("0")
        expect(box.get_by_text("You have changed your answer.")).to_be_visible()
        page.screenshot(path=tmp_path / "changed.png")
        assert outcomes(lab) == []

        restart_kernel(page)
        type_answer(page, "0.1")
        expect(box.get_by_role("alert")).to_be_visible()
        expect(said).to_be_empty()
        page.screenshot(path=tmp_path / "restarted.png")
        run_above_and_then(page, "Python has not answered yet")
        expect(field).to_have_value("")

        # While Python is busy, a right answer is sent, and then changed and sent again.
        kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
        page.evaluate(f"code => {{ {kernel}.requestExecute({{ code }}) }}", wait)
        page.wait_for_function(f"() => {kernel}.status == 'busy'")
        field.focus()
        type_answer(page, f"{tp}/{tp + fp}")
        type_answer(page, "0.1")
        (lab.folder / "go").touch()
        expect(said).to_contain_text("Correct.")
        expect(field).to_have_value(f"{tp}/{tp + fp}")
        expect(box.get_by_role("alert")).to_be_hidden()
        assert outcomes(lab) == [True]
