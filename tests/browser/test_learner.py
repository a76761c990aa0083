"""Do in JupyterLab exactly what a lesson tells a learner to do."""

import pytest
from playwright.sync_api import expect

from course_tools.authoring import masters
from harness.jupyterlab import NOTEBOOK, PATIENCE, command, course_lab

pytestmark = pytest.mark.browser


def help_cell():
    cells = masters.read(masters.lessons()[3]).cells
    return next(cell.source for cell in cells if 'hint("precision")' in cell.source)


def outputs_of(page, place):
    return page.locator(".jp-CodeCell").nth(place).locator(".jp-OutputArea-output")


def test_removing_the_hash_gives_a_hint_and_then_the_solution_too(browser, tmp_path):
    def remove_hash_and_run(line):
        page.locator(".jp-CodeCell").nth(1).locator(".cm-line").nth(line).click()
        for key in ("Home", "Delete", "Control+Enter"):
            page.keyboard.press(key)

    anywhere = 'check("precision_by_hand", 0.9)\nquiz("q03_meaning")\nprint("done")'
    with course_lab(tmp_path) as lab, browser.new_page() as page:
        lab.write("mine.ipynb", ["from course_lib import *", help_cell(), anywhere])
        lab.open(page, "mine.ipynb")
        command(page, "notebook:run-all-cells")
        wait = {"timeout": PATIENCE * 1000}
        expect(outputs_of(page, 2)).to_contain_text(["Correct.", "Quiz.", "done"], **wait)

        remove_hash_and_run(1)
        expect(outputs_of(page, 1)).to_contain_text(["Hint 1 of 3."], **wait)
        remove_hash_and_run(2)
        expect(outputs_of(page, 1)).to_contain_text(["Hint 2 of 3.", "Solution."], **wait)
        expect(outputs_of(page, 1)).to_have_count(2)


def scroll_to(page, tag, kind):
    """Select the first cell of this kind that has this tag, and give it."""
    page.evaluate(
        f"""async ([tag, kind]) => {{
          const notebook = {NOTEBOOK}.content;
          notebook.activeCellIndex = notebook.widgets.findIndex(
            ({{ model }}) => model.type === kind && model.getMetadata("tags")?.includes(tag));
          await notebook.scrollToItem(notebook.activeCellIndex, "start");
        }}""",
        [tag, kind],
    )
    return page.locator(".jp-Cell.jp-mod-active")


def test_a_guess_hides_its_answer_and_a_sitting_can_be_resumed(browser, tmp_path):
    with (
        course_lab(tmp_path) as lab,
        browser.new_page(viewport={"width": 1200, "height": 1100}) as page,
    ):
        lab.open(page, "03_precision_spam.ipynb")
        guess = scroll_to(page, "guess", "markdown")
        guess.locator("summary").first.click()
        expect(guess.locator("details i").first).to_be_visible()
        page.screenshot(path=tmp_path / "before.png")
        assert "title=" not in scroll_to(page, "reveal", "code").inner_text()
        explanation = scroll_to(page, "reveal", "markdown")
        expect(explanation.locator("details strong").first).to_be_hidden()

        scroll_to(page, "stop", "markdown").locator("strong").click()
        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        page.get_by_role("menuitem", name="Restart Kernel and Run up to Selected Cell").click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        picture = scroll_to(page, "reveal", "code").locator("img")
        expect(picture).to_be_visible(timeout=PATIENCE * 1000)
        explanation = scroll_to(page, "reveal", "markdown")
        explanation.locator("summary").click()
        expect(explanation.locator("details strong").first).to_be_visible()
        scroll_to(page, "guess", "markdown")
        page.screenshot(path=tmp_path / "after.png")
