"""Every deck, opened from a file as a lecturer opens it."""

import re

import pytest

from course_lib import widgets
from course_tools.authoring import masters
from course_tools.authoring.slides import write_decks
from course_tools.authoring.slides.outline import Slide
from course_tools.authoring.slides.page import as_page
from course_tools.course import languages
from course_tools.render import markup
from course_tools.render.outputs import Block
from course_tools.tutor.exercises.quizzes import Option, Quiz
from tests.authoring.slides.sample import sample_master
from tests.browser.screen import complaints_of, drag, readings, spot, touch

pytestmark = pytest.mark.browser

SAMPLE = "99_sample"
LESSONS = {masters.name_of(master): master for master in masters.decks()}
every_deck = pytest.mark.parametrize("name", [SAMPLE, *LESSONS])

# Sizes are in pixels at 1280 x 720. A picture's letters are 13 points high, at 130 pixels an inch.
FAULTS = """(number) => {
  Reveal.slide(number, 0, Infinity);
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet"), faults = [];
  const fault = (what, node) => faults.push(
    `slide ${number + 1}: ${what}: ${(node.alt ?? node.textContent).trim().slice(0, 50)}`);
  for (const node of sheet.querySelectorAll(":not(svg *, math *, script, [role=status])")) {
    const room = node.parentElement.closest(".text, .visuals, .body, .sheet");
    const [box, limit] = [node, room].map((each) => each.getBoundingClientRect());
    const beyond = [limit.left - box.left, box.right - limit.right,
                    limit.top - box.top, box.bottom - limit.bottom];
    if (box.width && Math.max(...beyond) > 2) fault("overflows", node);
    if (node.tagName === "IMG" && (13 * 130 / 72) * box.width / node.naturalWidth < 14)
      fault("small picture", node);
  }
  const words = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
  while (words.nextNode()) {
    const node = words.currentNode.parentElement;
    if (!words.currentNode.data.trim() || node.closest("script, footer, [role=status]")) continue;
    const scale = node.getCTM?.() ? Math.hypot(node.getCTM().a, node.getCTM().b) : 1;
    const least = node.closest("svg") ? 16 : 20;
    const size = parseFloat(getComputedStyle(node.closest("math") ?? node).fontSize);
    if (size * scale < least) fault("small text", node);
    const text = words.currentNode, range = new Range();
    for (const word of text.data.matchAll(/\\S\\u2060?\\p{sc=Hangul}+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1)
        fault("broken word", node);
    }
    if (text.previousSibling?.matches?.("math") && /^\\S/.test(text.data)) {
      range.selectNode(text);
      if (range.getClientRects()[0].left < text.previousSibling.getBoundingClientRect().right - 2)
        fault("broken word", node);
    }
  }
  const prose = Reveal.getCurrentSlide().cloneNode(true);
  prose.querySelectorAll("pre, code, script, .interactive").forEach((node) => node.remove());
  const tex = prose.textContent.match(/\\\\[a-zA-Z]+|[_^]\\{|\\$\\$|\\$[a-zA-Z][^$\\n]*\\$/);
  if (tex) faults.push(`slide ${number + 1}: raw TeX: ${tex}`);
  return faults;
}"""


@pytest.fixture(scope="session")
def deck_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")

    def built(name, language="en"):
        deck = folder / "강의 자료" / language / f"{name}.html"
        if not deck.exists():
            with languages.speaking(language):
                write_decks(deck.parent, [LESSONS.get(name) or sample_master(folder)])
        return deck

    return built


@pytest.fixture
def present(browser):
    """Opens a deck, and afterwards makes sure that it asked for nothing and reported no error."""
    requests, opened, complaints, contexts = [], [], [], []

    def open_deck(deck, **device):
        projector = {"viewport": {"width": 1280, "height": 720}, "has_touch": True}
        context = browser.new_context(offline=True, **projector | device)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        contexts.append(context)
        complaints.append(complaints_of(page))
        opened.append(deck.as_uri())
        page.goto(deck.as_uri())
        page.wait_for_function("Reveal.isReady()")
        page.add_style_tag(content="* { transition: none !important }")
        return page

    yield open_deck
    for context in contexts:
        context.close()
    assert not any(complaints), complaints
    assert [url for url in requests if not url.startswith(("data:", *opened))] == []


def faults_of(page):
    slides = range(page.evaluate("Reveal.getTotalSlides()"))
    return [fault for number in slides for fault in page.evaluate(FAULTS, number)]


def go_to(page, selector, index=0):
    element = page.locator(selector).nth(index)
    element.evaluate("node => Reveal.slide(Reveal.getIndices(node.closest('section')).h, 0, 99)")
    return element


def deck_with(folder, *slides):
    deck = folder / "deck.html"
    deck.write_text(as_page([Slide("title", "A title"), *slides]), "utf-8")
    return deck


@every_deck
def test_every_slide_fits_and_is_readable(present, deck_of, name):
    assert faults_of(present(deck_of(name))) == []


@pytest.mark.parametrize("name", LESSONS)
def test_every_korean_slide_fits_and_is_readable(present, deck_of, name):
    page = present(deck_of(name, "ko"))
    assert re.search("[가-힣]", page.title())
    assert faults_of(page) == []


@pytest.mark.parametrize("words", ["$x$입니다", "$x$, so", "(set)입니다"])
def test_an_ending_stays_on_the_line_of_its_formula_or_bracket(present, tmp_path, words):
    narrow = f'<div style="width: 0; margin-right: 9em">{markup.markdown(words)}</div>'
    page = present(deck_with(tmp_path, Slide("content", "Narrow", [Block("words", narrow)])))
    go_to(page, ".words").evaluate("node => node.style.whiteSpace = 'normal'")
    assert faults_of(page) == []


def test_the_faults_are_found_when_they_are_there(present, tmp_path):
    bodies = [
        markup.markdown("- a line\n" * 30),
        markup.code("x" * 200),
        '<p style="font-size: 12px">small</p>',
        r"<p>\frac{1}{2}</p>",
        '<p style="width: 1em; white-space: normal; word-break: normal">재현율</p>',
    ]
    slides = [Slide("content", "Faulty", [Block("words", body)]) for body in bodies]
    faults = faults_of(present(deck_with(tmp_path, *slides)))
    assert {tuple(fault.split(": ")[:2]) for fault in faults} == {
        ("slide 2", "overflows"),
        ("slide 3", "overflows"),
        ("slide 4", "small text"),
        ("slide 5", "raw TeX"),
        ("slide 6", "broken word"),
    }


@every_deck
def test_interactives_are_live_and_do_not_turn_the_slide(present, deck_of, name):
    page = present(deck_of(name))
    count = page.locator(".course-interactive").count()
    assert count == page.locator(".interactive").count()
    if name == SAMPLE or re.search(r"^widgets\.", LESSONS[name].read_text("utf-8"), re.M):
        assert count > 0
    for index in range(count):
        widget = go_to(page, ".course-interactive", index)
        place, before = page.evaluate("Reveal.getIndices()"), readings(widget)
        control = widget.locator(".control").first
        for key in ("ArrowUp", "ArrowRight", "Space"):
            control.press(key)
        assert readings(widget) != before
        drag(control, -150, 30)
        drag(control, -150, 0, by="touch")
        assert page.evaluate("Reveal.getIndices()") == place
        control.press("p")
        assert page.evaluate("Reveal.getIndices()") != place


def test_a_remote_turns_the_slide_from_inside_an_interactive(present, deck_of):
    page = present(deck_of(SAMPLE))
    go_to(page, ".course-interactive").get_by_role("switch").first.click()
    page.keyboard.press("PageDown")
    assert page.locator("section.present h1").inner_text() == "Going further"


def test_a_drag_lands_under_the_pointer_on_a_larger_screen(present, deck_of):
    page = present(deck_of(SAMPLE))
    page.set_viewport_size({"width": 1920, "height": 1200})
    page.evaluate("Reveal.layout()")
    point = go_to(page, ".course-interactive", 1).get_by_label("Point 3")
    before = point.bounding_box()
    drag(point, 100, -80)
    after = point.bounding_box()
    assert [after[side] - before[side] for side in "xy"] == pytest.approx([100, -80], abs=5)


@every_deck
def test_the_handout_has_one_page_a_slide(present, deck_of, name):
    page = present(deck_of(name))
    page.keyboard.press("ArrowRight")
    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.evaluate("Reveal.getTotalSlides()")
    page.emulate_media(media="print")
    is_shown = "node => node.checkVisibility({opacityProperty: true, visibilityProperty: true})"
    parts = page.locator(".sheet, .fragment, .course-interactive")
    assert all(parts.evaluate_all(f"nodes => nodes.map({is_shown})"))


def test_a_proof_appears_step_by_step_beside_its_plot(present, deck_of):
    page = present(deck_of(SAMPLE))
    slide = go_to(page, "section:has-text('A proof appears')")
    page.evaluate("Reveal.navigateFragment(-1)")
    plot = slide.locator("img").bounding_box()
    for shown in range(1, 5):
        steps = slide.locator(".words:visible")
        assert steps.count() == shown
        box = steps.last.bounding_box()
        assert box["x"] + box["width"] < plot["x"]
        assert slide.locator("img").bounding_box() == plot
        page.keyboard.press("ArrowRight")


def test_the_longest_quiz_fits_and_keeps_its_answer_until_the_reveal(present, tmp_path):
    def words(count):
        sentence = "The filter flagged nearly every message, so which of these scores would change?"
        return " ".join((sentence.split() * 5)[:count])

    options = [Option(words(20), words(45), right=letter == "C") for letter in "ABCD"]
    page = present(deck_with(tmp_path, Slide("quiz", "", quiz=Quiz("q", words(50), options))))
    looks = "all => new Set(all.map((li) => getComputedStyle(li).backgroundColor)).size"
    for revealed in (False, False, True):
        page.keyboard.press("ArrowRight")
        assert page.locator(".why").is_visible() == revealed
        assert page.locator(".options li").evaluate_all(looks) == 1 + revealed
    assert page.locator(".right b").inner_text() == "C"
    assert page.locator(".quiz .notes p").count() == 4
    assert faults_of(page) == []


def test_the_speaker_view_follows_the_deck_and_shows_its_notes(present, deck_of):
    page = present(deck_of(SAMPLE))
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    notes = speaker.locator(".speaker-controls-notes .value")
    notes.get_by_text("The opening words").wait_for()
    page.keyboard.press("ArrowRight")
    notes.get_by_text("The kit is right on 70%").wait_for()
    assert notes.locator("math:visible").count() == 2
    upcoming = speaker.frame_locator("#upcoming-slide iframe")
    upcoming.locator("section.present").get_by_text("A picture fills the slide").wait_for()
    speaker.keyboard.press("ArrowRight")
    page.locator("section.present").get_by_text("A picture fills the slide").wait_for()


def test_a_korean_deck_brings_its_font_to_the_slides_and_the_notes(present, tmp_path):
    write_decks(tmp_path, [sample_master(tmp_path, "korean")])
    page = present(tmp_path / "99_korean.html")
    assert faults_of(page) == []
    ends = go_to(page, ".output pre").evaluate("""(pre) => {
      const range = new Range();
      range.selectNodeContents(pre);
      const rows = Map.groupBy(range.getClientRects(), (box) => Math.round(box.bottom / 10));
      return [...rows.values()].map((row) => Math.round(Math.max(...row.map((box) => box.right))));
    }""")
    assert ends.count(max(ends)) == 4  # the header and three rows of the matrix
    speaker, _ = open_speaker_view(page)
    speaker.wait_for_function("[...document.fonts].some((font) => font.status === 'loaded')")


def open_speaker_view(page):
    """Presses S, and gives the speaker's window and its preview of the current slide."""
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    speaker.wait_for_function("document.querySelectorAll('iframe').length === 2")
    preview = speaker.locator("#current-slide iframe").element_handle().content_frame()
    preview.wait_for_function("window.Reveal?.isReady()")
    assert_same_place(preview, page)
    return speaker, preview


def place_of(window):
    return window.evaluate("[Reveal.getIndices().h, Reveal.getIndices().f ?? -1]")


def assert_same_place(follower, leader):
    arrived = "([h, f]) => Reveal.getIndices().h === h && (Reveal.getIndices().f ?? -1) === f"
    follower.wait_for_function(arrived, arg=place_of(leader))


def assert_same_drawing(follower, leader):
    drawing = "document.querySelector('.present .course-interactive svg').innerHTML"
    follower.wait_for_function(f"wanted => {drawing} === wanted", arg=leader.evaluate(drawing))


@pytest.mark.parametrize("place", [[1, -1], [4, 1]])
def test_opening_the_speaker_view_leaves_the_deck_where_it_is(present, deck_of, place):
    page = present(deck_of(SAMPLE))
    page.evaluate("([h, f]) => Reveal.slide(h, 0, f)", place)
    speaker, preview = open_speaker_view(page)
    speaker.wait_for_timeout(1500)  # reveal.js holds its messages back for up to 0.7 seconds
    assert place_of(page) == place_of(preview) == place


def test_quick_key_presses_in_either_window_all_count(present, tmp_path):
    page = present(deck_with(tmp_path, *[STEPS] * 12))
    speaker, preview = open_speaker_view(page)
    for window, arrival in ((page, [5, 0]), (speaker, [10, 0])):
        for pause in (0, 0, 0, 0, 100, 250, 0, 550, 150, 0):
            window.wait_for_timeout(pause)
            window.keyboard.press("ArrowRight")
        window.wait_for_timeout(1500)
        assert_same_place(preview, page)
        assert place_of(page) == arrival


def test_every_interactive_moves_in_both_windows(present, tmp_path):
    made = [
        widgets.confusion([0, 1, 1], [1, 1, 0]),
        widgets.screening(prevalence=0.02, sensitivity=0.8, specificity=0.985),
        widgets.threshold([0, 1, 0, 1], [1, 2, 3, 4]),
        widgets.f_contours(),
        widgets.line_fit([1, 2, 3, 5], [2, 5, 4, 9]),
        widgets.splits(),
        widgets.two_groups(),
        widgets.sampling(),
    ]
    page = present(deck_with(tmp_path, *map(slide_with, made)))
    go_to(page, ".course-interactive").get_by_role("switch").last.click()  # before S
    speaker, preview = open_speaker_view(page)
    for index in range(len(made)):
        go_to(page, ".course-interactive", index)
        assert_same_place(preview, page)
        assert_same_drawing(preview, page)
        for leader, follower, way in ((preview, page, 1), (page, preview, -1)):
            widget = leader.locator(".present .course-interactive")
            before = readings(widget)
            drag(widget.locator(".control").first, 3 * way, 25 * way)
            widget.locator(".control").first.press("ArrowUp" if way == 1 else "Home")
            assert readings(widget) != before
            assert_same_drawing(follower, leader)
    preview.get_by_role("button", name="Draw 100").click()
    assert_same_drawing(page, preview)
    speaker.keyboard.press("p")
    page.wait_for_function(f"Reveal.getIndices().h === {len(made) - 1}")
    assert_same_place(preview, page)
    page.reload()
    page.wait_for_function("Reveal.isReady()")
    assert_same_drawing(preview, page)


def slide_with(widget):
    state = {key: getattr(widget, key) for key in ("_esm", "_css", "setup")}
    return Slide("content", "Move it", [Block("interactive", widget=state)])


QUIZ = Slide("quiz", "", quiz=Quiz("q", "Which?", [Option("a", "No"), Option("b", "Yes", True)]))
STEPS = Slide("content", "Guess", [Block("words", "How many?"), Block("words", "Seven", step=1)])


def shows_an_answer(page):
    looks = "all => new Set(all.map((li) => getComputedStyle(li).backgroundColor)).size"
    marked = page.locator(".options li").evaluate_all(looks) > 1
    return marked or page.locator(".why:visible, .words.fragment:visible").count() > 0


def test_a_quiz_revealed_in_the_speaker_view_is_revealed_on_the_projector(present, tmp_path):
    page = present(deck_with(tmp_path, QUIZ))
    page.keyboard.press("ArrowRight")
    speaker, _ = open_speaker_view(page)
    speaker.locator(".speaker-controls-notes").get_by_text("B is right").wait_for()
    assert not shows_an_answer(page)
    speaker.keyboard.press("ArrowRight")
    speaker.keyboard.press("ArrowRight")
    page.locator(".why").wait_for()


@pytest.mark.parametrize("slide", [QUIZ, STEPS], ids=["quiz", "steps"])
@pytest.mark.parametrize("way", ["click", "keys"])
def test_the_overview_gives_no_answer_away(present, tmp_path, slide, way):
    page = present(deck_with(tmp_path, slide, Slide("divider", "The end")))
    page.keyboard.press("End")
    page.keyboard.press("o")
    assert page.evaluate("Reveal.isOverview()") and not shows_an_answer(page)
    if way == "click":
        page.locator("section").nth(1).click()
    else:
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("o")
    assert place_of(page) == [1, -1] and not page.evaluate("Reveal.isOverview()")
    assert not shows_an_answer(page)
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    assert shows_an_answer(page)


@pytest.mark.parametrize("way", ["ArrowRight", "o"])
def test_the_overview_hides_the_slide_after_a_vote_until_it_was_shown(present, tmp_path, way):
    vote = Slide("content vote", "Guess", [Block("words", "<p>A or B?</p>")])
    answer = Slide("content", "It is B", [Block("words", "<p>B is larger.</p>")])
    page = present(deck_with(tmp_path, vote, answer))
    gives_away = page.locator(".vote + section :is(h2, .words):visible")
    for key in ("ArrowRight", "o", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
        assert not page.evaluate("Reveal.isOverview()") or gives_away.count() == 0
    for key in ("o", "ArrowRight") if way == "ArrowRight" else ("ArrowRight", "o"):
        page.keyboard.press(key)
    page.keyboard.press("o")
    assert page.evaluate("Reveal.isOverview()") and gives_away.count() == 2


def test_the_handout_is_the_same_from_the_overview_and_from_a_phone(present, deck_of):
    def printed(page):
        page.emulate_media(media="print")
        sizes = "all => all.map(e => e.getBoundingClientRect()).map(b => [b.width, b.height])"
        widget, room = (
            page.locator(part).first.bounding_box()
            for part in (".course-interactive", ".visuals:has(.interactive)")
        )
        assert widget["height"] <= room["height"] + 1
        return {tuple(size) for size in page.locator(".sheet").evaluate_all(sizes)}

    page = present(deck_of(SAMPLE))
    page.keyboard.press("o")
    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.evaluate("Reveal.getTotalSlides()")
    assert printed(page) == {(1280, 720)}
    page = present(deck_of(SAMPLE), **PHONE)
    go_to(page, ".course-interactive").locator("svg.narrow").wait_for()
    assert printed(page) == {(1280, 720)}


def test_a_click_on_the_background_keeps_the_keys_in_the_interactive(present, tmp_path):
    page = present(deck_with(tmp_path, slide_with(widgets.f_contours()), STEPS))
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    widget = go_to(page, ".course-interactive")
    for has_a_control in (False, True):
        before = readings(widget)
        page.mouse.click(*spot(widget, 0.7, 0.02))
        page.keyboard.press("ArrowRight")
        assert place_of(page) == [1, -1]
        assert (readings(widget) != before) == has_a_control
        widget.get_by_role("slider").click()
    assert "Press N for next, or P for back" in page.locator(".leave:visible").inner_text()
    page.keyboard.press("n")
    page.keyboard.press("ArrowRight")
    assert place_of(page) == [2, 0]
    assert page.evaluate("Boolean(document.fullscreenElement)")
    page.keyboard.press("Escape")
    assert not page.evaluate("Reveal.isOverview()")


PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True}
SMALLEST_LETTERS = """async (number) => {
  Reveal.slide(number, 0, Infinity);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  const zoom = sheet.getBoundingClientRect().width / sheet.offsetWidth;
  const sizes = {words: [99], drawn: [99]};
  for (const picture of sheet.querySelectorAll("img"))
    sizes.drawn.push(zoom * (13 * 130 / 72) * picture.width / picture.naturalWidth);
  for (const node of sheet.querySelectorAll("h1, h2, p, li, td, th, pre, text")) {
    if (!node.checkVisibility()) continue;
    const size = zoom * parseFloat(getComputedStyle(node).fontSize), drawn = node.getCTM?.();
    if (drawn) sizes.drawn.push(size * Math.hypot(drawn.a, drawn.b));
    else sizes.words.push(size);
  }
  return [Math.min(...sizes.words), Math.min(...sizes.drawn), sheet.scrollWidth];
}"""


@every_deck
def test_an_upright_phone_can_read_every_slide(present, deck_of, name):
    page = present(deck_of(name), **PHONE)
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        words, drawn, width = page.evaluate(SMALLEST_LETTERS, number)
        assert words >= 16 and drawn >= 12 and width <= 390, number + 1
    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator("body:not(.upright)").wait_for()
    assert faults_of(page) == []


def test_a_swipe_turns_the_slide_and_a_pinch_zooms(present, deck_of):
    page = present(deck_of(SAMPLE), **PHONE)
    touch(page, [(300 - 40 * part, 400) for part in range(5)])
    assert place_of(page) == [1, -1]
    page.get_by_label("next slide").tap()
    assert page.locator(".present .sideways").is_visible()
    drag(page.locator(".present .visuals"), -120, 0, by="touch")
    assert page.locator(".present .visuals").evaluate("room => room.scrollLeft") > 0
    touch(page, *[[(195 + way * (20 + 15 * part), 600) for part in range(9)] for way in (-1, 1)])
    assert page.evaluate("visualViewport.scale") > 1.5
    touch(page, [(300 - 40 * part, 600) for part in range(5)])  # moves the enlarged slide
    assert place_of(page) == [2, -1]


@pytest.mark.parametrize("slide", [0, 1, 2], ids=["words", "wide code", "interactive"])
def test_a_long_swipe_back_stays_in_the_deck(present, tmp_path, slide):
    code = Slide("content", "Code", [Block("code", markup.code("x = 1\n" * 9 + "long + " * 20))])
    page = present(deck_with(tmp_path, STEPS, code, slide_with(widgets.splits())), **PHONE)
    page.evaluate("number => Reveal.slide(number)", slide + 1)
    touch(page, [(20 + 12 * part, 200) for part in range(30)])
    page.wait_for_timeout(500)  # the browser would be on its way back by now
    assert page.url.startswith("file:") and place_of(page)[0] in (slide, slide + 1)


def test_an_upright_phone_shows_a_whole_interactive(present, tmp_path):
    page = present(deck_with(tmp_path, slide_with(widgets.f_contours())), **PHONE)
    box = go_to(page, ".course-interactive").locator("svg.narrow").bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"] and box["height"] <= 750 - 56
    assert not page.locator(".present .sideways").is_visible()


def test_a_pinch_on_an_interactive_zooms_too(present, tmp_path):
    page = present(deck_with(tmp_path, slide_with(widgets.f_contours())), **PHONE)
    x, y = spot(go_to(page, ".course-interactive").get_by_role("application"))
    touch(page, *[[(x + way * (20 + 12 * part), y) for part in range(9)] for way in (-1, 1)])
    assert page.evaluate("visualViewport.scale") > 1.5
    assert place_of(page) == [1, -1]
