"""A notebook shows a still or a live interactive, and never a widget error."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from course_lib import paths, widgets
from harness.jupyterlab import NOTEBOOK, PATIENCE, command, course_lab
from tests.browser.screen import readings

pytestmark = pytest.mark.browser

LESSON = "02_confusion_matrix.ipynb"
CELLS = ["from course_lib import widgets", "widgets.confusion([0, 1, 1], [1, 1, 0])", "1 + 1"]


def assert_no_widget_error(page):
    for words in ("Error displaying widget", "Loading widget", "model not found"):
        expect(page.get_by_text(words)).to_have_count(0, timeout=PATIENCE * 1000)


def assert_still_is_shown(page):
    page.evaluate(f"""() => {{
      const notebook = {NOTEBOOK}.content;
      const isInteractive = (cell) => cell.model.getMetadata("tags")?.includes("interactive");
      return notebook.scrollToItem(notebook.widgets.findIndex(isInteractive));
    }}""")
    still = page.locator(".jp-OutputArea-output[data-mime-type='image/png'] img")
    lesson = json.loads((paths.NOTEBOOKS / LESSON).read_text("utf-8"))
    cell = next(c for c in lesson["cells"] if "interactive" in c["metadata"].get("tags", []))
    png = "".join(cell["outputs"][0]["data"]["image/png"]).strip()
    page.wait_for_function("png => [...document.images].some(i => i.src.includes(png))", arg=png)
    assert still.count() > 0
    assert_no_widget_error(page)


def follow_the_caption(page):
    """Click what the still says to click, by the words that it uses."""
    caption = repr(widgets.confusion([0, 1], [0, 1]))
    steps = r"click this picture\. Then choose (.+) → (.+), and click (.+)\.$"
    menu, item, button = re.search(steps, caption).groups()
    page.locator(".jp-OutputArea img").click()
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.get_by_role("menuitem", name=item).click()
    page.locator(".jp-Dialog").get_by_text(button, exact=True).click()
    page.locator(".course-interactive [data-reading]").first.wait_for()


def test_a_lesson_shows_its_still_before_the_cell_has_run(browser, tmp_path):
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        lab.open(page, LESSON)
        assert_still_is_shown(page)

        shutil.copy(paths.NOTEBOOKS / LESSON, lab.folder / "committed.ipynb")
        lab.open(page, "committed.ipynb")
        page.evaluate("() => { jupyterapp.commands.execute('notebook:trust') }")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.wait_for_function(f"() => [...{NOTEBOOK}.model.cells].every((cell) => cell.trusted)")
        assert_still_is_shown(page)


def test_a_saved_interactive_reopens_as_its_still_and_runs_again(browser, tmp_path):
    def run_and_save(page):
        command(page, "notebook:run-all-cells")
        widget = page.locator(".course-interactive")
        widget.get_by_role("switch").first.click()
        command(page, "docmanager:save")
        assert readings(widget)["TN"] == "1"

    def reopen_and_save(lab, page):
        lab.open(page, "mine.ipynb")
        page.locator(".jp-OutputArea img").wait_for()
        assert_no_widget_error(page)
        command(page, "docmanager:save")

    with course_lab(tmp_path) as lab, browser.new_page() as page:
        lab.write("mine.ipynb", CELLS)
        lab.open(page, "mine.ipynb")
        run_and_save(page)
        reopen_and_save(lab, page)

    # The second opening is of a file saved under a kernel that never ran the cell.
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        reopen_and_save(lab, page)
        reopen_and_save(lab, page)
        follow_the_caption(page)
        assert readings(page.locator(".course-interactive"))["FP"] == "1"
