"""The book, a deck and the lab in Firefox and WebKitGTK. The other tests say more, in Chromium."""

import pytest
from selenium.webdriver import Keys

from course_lib import paths
from course_tools.authoring.site import lite
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import events
from harness.jupyterlab import NOTEBOOK
from harness.lab import served
from tests.browser import engines

pytestmark = pytest.mark.browser

LESSON, FIRST = "05_precision_recall_tradeoff", "00_start_here.ipynb"
EXERCISE = registry.family_of("other_thresholds").first
FORM = f"[data-exercise={EXERCISE.id}]"
RELEASED = paths.SOURCE.parents[1] / "tests" / "released" / "80cde4a" / events.FILE_NAME
NARROW, WIDE = (390, 800), (1280, 1000)  # a window stops at 450 to 500 pixels


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def engine(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param.__name__)
    with request.param(folder) as driver:
        yield engines.Learner(driver, folder)


@pytest.fixture
def learner(engine):
    engine.resize(*WIDE)
    return engine


@pytest.fixture
def top(books):
    """Each test has a port of its own, and so starts with empty storage."""
    with served(books.parents[1]) as server:
        yield f"{server.url}some/path/"


def read(learner, address):
    learner.driver.get(address)
    learner.find("body[data-ready]")


def downloaded(learner, click):
    """The ids in the progress file that this click downloads."""
    file = learner.folder / events.FILE_NAME
    file.unlink(missing_ok=True)
    click()
    learner.until(lambda: file.exists() and file.stat().st_size, "the download")
    return [event.id for event in events.read(file).events]


def recall_in(learner, place):
    return float(learner.find(f"{place} [data-reading=recall]").get_property("textContent"))


def move_threshold(learner, place):
    """Down with the mouse, which finds more, and then to the top with a key."""
    before = recall_in(learner, place)
    learner.reach(place)  # WebKit scrolls to the wrong spot for a part of an SVG
    learner.drag(learner.find(f"{place} [role=slider] .knob"), -100)
    learner.until(lambda: recall_in(learner, place) > before, "a higher recall")
    learner.press(Keys.END)
    learner.until(lambda: recall_in(learner, place) < before, "a lower recall")


def answer(learner, texts):
    for number, text in enumerate(texts):
        field = learner.reach(FORM).find_elements("tag name", "input")[number]
        field.clear()
        field.send_keys(str(text))
    learner.press(Keys.ENTER)


@pytest.mark.parametrize(("language", "size"), [("en", WIDE), ("ko", NARROW)], ids=["en", "ko"])
def test_a_lesson_is_worked_and_remembered(learner, top, language, size):
    learner.resize(*size)
    read(learner, f"{top}{language}/{LESSON}.html")
    assert learner.value("document.documentElement.scrollWidth <= innerWidth")
    assert learner.value("all('.reveal[open], .quiz [open], .interactive > img')") == []
    learner.click(".guess li:nth-child(2) label")
    learner.find(".reveal[open]")
    learner.click(".quiz summary")
    learner.find(".quiz details[open] p")
    learner.find("svg.narrow" if size == NARROW else ".course-interactive > svg:not(.narrow)")
    move_threshold(learner, ".course-interactive")
    answer(learner, EXERCISE.slips[0].gives)
    learner.wait_for(f"memory.events.at(-1)?.mistake === '{EXERCISE.slips[0].id}'")
    answer(learner, ["3/3", "3 / 7", "70%", "1"])
    learner.find(f"{FORM} .said", "[1, 0.4286, 0.7, 1]")
    learner.wait_for("memory.events.length === 3 && memory.events[2].passed")
    learner.reach(".course-interactive")  # a place in the first screen is not kept
    place = learner.wait_for("history.state?.place === placeNow() && placeNow() > 2 && placeNow()")

    learner.driver.refresh()
    learner.find("body[data-ready]")
    assert learner.value("placeNow()") == pytest.approx(place, abs=0.01)
    assert learner.find(".guess li:nth-child(2) input").is_selected()
    learner.find(".quiz details[open] p")
    learner.find(f"{FORM} .said", "[1, 0.4286, 0.7, 1]")
    read(learner, top)
    learner.find(".parts .marks", "▸")
    learner.click(".resume a")
    learner.find(f"body[data-ready] {FORM}")
    assert learner.value("placeNow()") == pytest.approx(place, abs=0.01)


@pytest.mark.parametrize(("language", "word"), [("en", "thresholds"), ("ko", "임계값은")])
def test_search_leads_to_the_lesson(learner, top, language, word):
    read(learner, f"{top}{language}/index.html")
    learner.find(".sidebar-search").send_keys(word, Keys.ENTER)
    learner.find("#search mark", "threshold" if language == "en" else "임곗값")
    learner.click(f"#search a[href^='{LESSON}.html#']")
    learner.find("body[data-ready] h1", "05")


def test_the_book_merges_and_downloads_progress(learner, top):
    read(learner, f"{top}en/{LESSON}.html")
    answer(learner, EXERCISE.answer)
    learner.find(f"{FORM} .standing", "You have passed this.")
    read(learner, f"{top}en/progress.html")
    theirs = [event.id for event in events.read(RELEASED).events]
    for new in (len(theirs), 0):
        learner.choose_file(RELEASED)
        learner.find("output", f"New lines: {new}.")
    assert downloaded(learner, lambda: learner.click("[name=download]")) == [EXERCISE.id, *theirs]


SPILLING = """return Reveal.getSlides().flatMap((slide, number) => {
  Reveal.slide(number, 0, Infinity);
  const boxes = [...slide.querySelectorAll(".sheet, .text, .visuals")];
  const spill = (box) => Math.max(
    box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth);
  return boxes.some((box) => spill(box) > 2) ? [number + 1] : [];
})"""


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_deck_is_presented_from_its_file(learner, books, language):
    def turn_to(selector):
        slide = f"document.querySelector('{selector}').closest('section')"
        learner.run(f"Reveal.slide(Reveal.getIndices({slide}).h, 0, -1)")

    learner.driver.get((books / language / "slides" / f"{LESSON}.html").as_uri())
    learner.find(".reveal.ready")
    learner.press(Keys.RIGHT)
    learner.find(".present footer", "2 / ")
    turn_to(".vote")
    learner.find(".present.vote li")
    learner.press(Keys.SPACE)
    learner.find(".vote + .present")
    turn_to(".quiz")
    for step in (1, 2):
        assert learner.value("document.querySelector('.present .why.visible')") is None
        learner.press(Keys.RIGHT)
        learner.find(f".present h2 .visible[data-fragment-index='{step - 1}']")
    learner.find(".present .why")
    turn_to(".course-interactive")
    slide = learner.find("section.present")
    move_threshold(learner, ".present .course-interactive")
    assert learner.find("section.present") == slide
    learner.press("n")
    learner.until(lambda: learner.find("section.present") != slide, "the next slide")
    assert learner.run(SPILLING) == []


def enter_lab(learner):
    def is_in_front():  # JupyterLab has no current notebook until one gets the focus
        learner.click(".lm-DockPanel-tabBar .lm-TabBar-tabLabel", FIRST)
        return learner.value(f"{NOTEBOOK}?.context?.isReady")

    learner.until(is_in_front, FIRST)


def click_on_code(learner, words):
    script = f"""const notebook = {NOTEBOOK}.content;
    notebook.activeCellIndex = notebook.widgets.findIndex(
      ({{ model }}) => model.type === "code" && model.sharedModel.source.includes(arguments[0]));
    notebook.scrollToItem(notebook.activeCellIndex, "center");"""
    learner.run(script, words)

    def has_the_keys():  # the cells move while those near them are drawn
        learner.click(".jp-Cell.jp-mod-active .cm-line", words)
        return words in learner.value(
            "document.activeElement.closest('.cm-content')?.innerText ?? ''"
        )

    learner.until(has_the_keys, words)


def type_over(learner, words, code):
    click_on_code(learner, words)
    learner.press("a", holding=Keys.CONTROL)
    learner.press(code)


def test_the_lab_checks_and_keeps_the_work_of_two_tabs(learner, lite_lab):
    driver, saved = learner.driver, f"!{NOTEBOOK}.model.dirty"
    with served(lite_lab.parents[1]) as server:
        driver.get(address := f"{server.url}my%20class/{lite.link('en', FIRST)}")
        learner.find("#course-notice[data-state=ready]")
        enter_lab(learner)
        click_on_code(learner, 'print("Ready.")')
        learner.press(Keys.ENTER, holding=Keys.SHIFT)
        learner.find(".jp-OutputArea", "Ready.")
        type_over(learner, 'check("share", 3)', 'check("share", 0.75)  # first tab')
        learner.press(Keys.ENTER, holding=Keys.SHIFT)
        learner.find(".jp-OutputArea", "Correct.")
        learner.wait_for(saved)  # nobody pressed Save

        driver.refresh()
        enter_lab(learner)
        click_on_code(learner, "# first tab")
        assert downloaded(learner, lambda: learner.click("[data-says=progress]")) == ["share"]

        first = driver.current_window_handle
        driver.switch_to.new_window("window")  # WebKitGTK would leave a tab in the background
        driver.get(address)
        enter_lab(learner)
        type_over(learner, 'print("Ready.")', "# second tab")
        driver.switch_to.window(first)
        learner.wait_for(f"/# second tab.*# first tab/s.test({NOTEBOOK}.model.toString())")

        learner.find("#course-notice[data-state=ready]")
        code = "from course_lib import progress; print('passed:', *progress().passed)"
        type_over(learner, "# second tab", code)
        learner.press(Keys.ENTER, holding=Keys.SHIFT)
        learner.find(".jp-OutputArea", "passed: share")
