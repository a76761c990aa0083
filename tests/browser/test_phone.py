"""Every interactive on an upright phone, under a finger, on a page that scrolls."""

import pytest

from course_lib import widgets
from course_tools.course import languages
from tests.browser.screen import complaints_of, drag, readings, spot, touch

pytestmark = pytest.mark.browser

WIDTH, HEIGHT = 390, 664  # what Safari leaves of an iPhone 14's screen
MAKERS = {
    "confusion": lambda: widgets.confusion([0, 1, 1, 0, 1] * 2, [0, 1, 0, 1, 1] * 2),
    "screening": lambda: widgets.screening(prevalence=0.02, sensitivity=0.8, specificity=0.985),
    "threshold": lambda: widgets.threshold([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6]),
    "f_contours": widgets.f_contours,
    "line_fit": lambda: widgets.line_fit([1, 2, 3, 4, 5], [12, 15, 13, 29, 21]),
    "sampling": widgets.sampling,
    "splits": widgets.splits,
    "two_groups": widgets.two_groups,
}
each_one = pytest.mark.parametrize("name", MAKERS)

PAGE = """<meta name="viewport" content="width=device-width">
<body style="margin: 2000px 16px; overscroll-behavior: none"><div id="el"></div>"""
START = """async ({ _esm, setup }) => {
  const widget = await import(`data:text/javascript,${encodeURIComponent(_esm)}`);
  widget.default.render({ model: { get: () => setup }, el });
}"""
LETTERS = """svg => [...svg.querySelectorAll("text")].map((text) => {
  const [box, frame, { a, b }] = [text.getBoundingClientRect(), svg.getBoundingClientRect(),
    text.getScreenCTM()];
  const isInside = !box.width || (box.left >= frame.left - 1 && box.right <= frame.right + 1);
  const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
  return [text.textContent, size, isInside];
})"""


@pytest.fixture
def show(browser):
    size = {"width": WIDTH, "height": HEIGHT}
    with browser.new_page(viewport=size, is_mobile=True, has_touch=True) as page:
        complaints = complaints_of(page)

        def start(name):
            widget = MAKERS[name]()
            page.set_content(PAGE)
            page.add_style_tag(content=widget._css)
            page.evaluate(START, {"_esm": widget._esm, "setup": widget.setup})
            page.locator("svg.narrow").evaluate("svg => svg.scrollIntoView({ block: 'center' })")
            return page.locator(".course-interactive > svg")

        yield start
    assert complaints == []


@each_one
@pytest.mark.parametrize("language", languages.available())
def test_all_of_it_is_on_the_screen_and_can_be_read(show, name, language):
    with languages.speaking(language):
        svg = show(name)
    box = svg.bounding_box()
    assert box["width"] <= WIDTH - 32 and box["height"] <= HEIGHT - 64
    assert [words for words, size, inside in svg.evaluate(LETTERS) if size < 12 or not inside] == []


@each_one
def test_scrolling_from_any_control_changes_nothing(show, name):
    svg = show(name)
    page, before = svg.page, svg.inner_html()
    for control in svg.locator(".control, .control .knob").all():
        control.evaluate("node => node.scrollIntoView({ block: 'center' })")
        (x, y), height = spot(control), page.evaluate("scrollY")
        # It rests before it lifts, so that the page does not fly on.
        touch(page, [(x + 4 * part, y - 20 * part) for part in [*range(6), *[5] * 8]])
        page.wait_for_function("height => scrollY > height", arg=height)
        assert svg.inner_html() == before


@pytest.mark.parametrize("name", ["screening", "threshold", "sampling", "splits", "two_groups"])
def test_a_slider_follows_a_sideways_drag_and_a_tap(show, name):
    svg = show(name)
    slider, seen = svg.get_by_role("slider").first, [readings(svg)]
    drag(slider, 70, 10, by="touch")
    seen.append(readings(svg))
    svg.page.touchscreen.tap(*spot(slider, across=0.1))
    assert seen[0] != seen[1] != readings(svg)


@pytest.mark.parametrize(("name", "handle"), [("line_fit", "[data-x]"), ("f_contours", ".handle")])
def test_a_point_that_was_tapped_can_be_dragged_upwards(show, name, handle):
    svg = show(name)
    point = svg.locator(handle).last
    svg.page.touchscreen.tap(*spot(point))
    (_x, before), height = spot(point), svg.page.evaluate("scrollY")
    drag(point, 0, -60, by="touch")
    assert spot(point)[1] == pytest.approx(before - 60, abs=3)
    assert svg.page.evaluate("scrollY") == height
    svg.page.evaluate("new Promise((done) => { onscroll = () => done(); scrollBy(0, 9) })")
    moved = readings(svg)
    drag(point, 0, 60, by="touch")
    assert readings(svg) == moved


@each_one
def test_turning_the_phone_keeps_what_was_set(show, name):
    svg = show(name)
    first = readings(svg)
    for control in svg.locator(".control:not([role=button])").all():
        control.press("Enter" if control.get_attribute("role") == "switch" else "ArrowUp")
    changed = readings(svg)
    svg.page.set_viewport_size({"width": 844, "height": WIDTH})
    svg.page.locator("svg.narrow").wait_for(state="detached")
    assert readings(svg) == changed != first
