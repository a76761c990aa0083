"""The book in Chromium, under a sub-path, with no other host."""

import json
import re
from collections import defaultdict
from threading import Thread
from urllib.parse import urljoin, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib import paths
from course_tools.authoring import site
from course_tools.authoring.site import questions, verdicts
from course_tools.course import index
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import events, review, typed
from course_tools.tutor.learner.placement import skill_for
from tests.authoring.site.answers import asked_in, parts_of, tried_on
from tests.browser.screen import drag, readings

pytestmark = pytest.mark.browser

LESSON = "05_precision_recall_tradeoff"
PAGE = f"en/{LESSON}.html"
PHONE, DESKTOP = 360, 1280


@pytest.fixture(scope="module")
def top(books):
    with site.folder.preview(books.parents[1], 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/path/"
        server.shutdown()


@pytest.fixture
def visit(browser, top):
    faults = []

    def only_the_site(route):
        if route.request.url.startswith(top):
            return route.continue_()
        faults.append(route.request.url)
        route.abort()

    def open_page(address, width=DESKTOP, theme="light"):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.goto(top + address)
        return arrived(page)

    with browser.new_context(has_touch=True) as context:
        context.route("**", only_the_site)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        yield open_page
    assert faults == []


def arrived(page):
    page.locator("body[data-ready]").wait_for()
    return page


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return arrived(other)


def test_the_front_page_leads_to_a_lesson_and_its_deck(visit):
    page = visit("")
    expect(page.get_by_role("slider")).to_be_visible()
    page.get_by_role("link", name="Start reading").click()
    lab = page.get_by_role("link", name="Run it in the lab").get_attribute("href")
    assert urljoin(page.url, lab).endswith(f"/some/path/{site.lite.link('en', f'{LESSON}.ipynb')}")
    page.get_by_role("link", name="Slides").click()
    expect(page.locator(".reveal.ready")).to_be_visible()


@pytest.mark.parametrize("address", ["", PAGE, f"ko/{LESSON}.html", "ko/glossary.html"])
def test_every_link_and_picture_of_the_book_is_there(visit, top, address):
    page = visit(address)
    targets = page.locator("a[href], img").evaluate_all("all => all.map(e => e.href ?? e.src)")
    inside = {url.partition("#")[0] for url in targets if urlsplit(url).scheme != "https"}
    assert len(inside) > 3 and all(url.startswith(top) for url in inside)
    assert [url for url in inside if "/lab/" not in url and not page.request.get(url).ok] == []


def test_the_placement_drops_a_lesson_only_for_a_right_first_answer(visit):
    page = visit("en/placement.html", PHONE)
    left = page.locator(".left li:visible")

    def answer(place, shift=0):
        exercise = skill_for(index.short_path()[place]).family.variant(questions.VARIANTS + 1)
        form = page.locator("form.question").nth(place)
        values = np.ravel(exercise.answer)
        for field, value in zip(form.locator("input").all(), values, strict=True):
            field.fill(f"{value + shift:.10g}")
        form.get_by_role("button", name="Check").click()
        return form.locator(".said")

    expect(answer(0)).to_contain_text("Correct")
    expect(left).to_have_count(7)
    expect(answer(2, shift=0.2)).to_contain_text("Not yet")
    expect(answer(2)).to_contain_text("Correct")
    page.locator("form.question").nth(3).get_by_role("button", name="Hint").click()
    expect(answer(3)).to_contain_text("Correct")
    page.reload()
    expect(answer(3)).to_contain_text("Correct")
    expect(left).to_have_count(7)
    expect(left.first).to_contain_text("02")


@pytest.mark.parametrize(
    ("address", "width", "theme"),
    [
        ("", DESKTOP, "dark"),
        (PAGE, DESKTOP, "light"),
        (f"ko/{LESSON}.html", PHONE, "dark"),
        ("en/cheat_sheet.html", PHONE, "light"),
        ("ko/glossary.html", PHONE, "dark"),
        ("en/search.html?q=recall", PHONE, "dark"),
        ("ko/progress.html", PHONE, "light"),
    ],
)
def test_a_page_fits_and_axe_finds_nothing_serious(visit, address, width, theme):
    page = visit(address, width, theme)
    page.locator("#search a" if "?q=" in address else "h1").first.wait_for()
    expect(page.locator(".interactive > img")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => true)")
    page.evaluate("document.querySelectorAll('details').forEach(e => e.open = true)")
    page.evaluate("document.querySelectorAll('[name=solution]').forEach(e => e.click())")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def test_an_interactive_moves_and_follows_the_theme(visit):
    page = visit(PAGE)
    widget = page.locator(".course-interactive").first
    expect(widget).to_have_css("background-color", "rgb(255, 255, 255)")
    before = readings(widget)
    drag(widget.get_by_role("slider"), -150, 0)
    assert readings(widget)["recall"] > before["recall"]
    page.get_by_role("button", name="Light or dark theme").click()
    expect(widget).to_have_css("background-color", "rgb(17, 17, 17)")


@pytest.mark.parametrize("address", ["", PAGE])
def test_a_phone_shows_the_handle_that_the_text_says_to_drag(visit, address):
    widget = visit(address, PHONE).locator(".course-interactive").first
    handle = widget.get_by_role("slider").locator(".knob")
    widget.evaluate("widget => scrollBy(0, widget.getBoundingClientRect().top - 200)")
    expect(handle).to_be_in_viewport(ratio=0.99)
    before = readings(widget)
    drag(handle, -150, 0, by="touch")
    assert readings(widget)["recall"] > before["recall"]


@pytest.mark.parametrize("address", ["en/cheat_sheet.html", "ko/glossary.html"])
def test_a_phone_shows_every_column_of_a_reference_page(visit, address):
    page = visit(address, PHONE)
    hidden = "all => all.map(box => box.scrollWidth - box.clientWidth)"
    assert set(page.locator(".table-wrapper").evaluate_all(hidden)) == {0}
    table = page.locator("table").last
    label = table.locator("td").last.evaluate("cell => getComputedStyle(cell, '::before').content")
    assert table.locator("th").last.text_content().strip() in label


def test_a_long_formula_wraps_on_a_phone_only(visit, tmp_path):
    formula = (
        r"\frac1P + \frac1R = \frac{TP + FP}{TP} + \frac{TP + FN}{TP} = \frac{2TP + FP + FN}{TP}"
    )
    (tmp_path / "index.md").write_text(f"# F1\n\n$${formula}$$", "utf-8")
    site.book.write_book(tmp_path, tmp_path / "en", "en", ["en"])
    written = (tmp_path / "en" / "index.html").read_text("utf-8")
    page = visit(PAGE)
    page.locator("article > section").evaluate(
        "(lesson, html) => { lesson.innerHTML = html }",
        re.search(r'<span class="formula">.*</math></span></span>', written)[0],
    )
    box = page.locator(".formula")
    on_laptop = box.bounding_box()["height"]
    page.set_viewport_size({"width": PHONE, "height": 800})
    assert box.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    assert box.bounding_box()["height"] > 1.5 * on_laptop


def test_an_exercise_says_so_if_the_page_cannot_check_it(visit):
    forms = visit(PAGE).locator(".question").all()
    can_check = [form.get_by_role("button", name="Check").is_visible() for form in forms]
    says_not = [form.get_by_text("Only the lab can check").is_visible() for form in forms]
    assert set(can_check) == {True, False} and says_not == [not can for can in can_check]


def test_a_guess_and_a_quiz_keep_their_answers_until_a_click(visit):
    page = visit(PAGE, PHONE)
    answer = page.locator(".reveal").first.get_by_text("The answer is")
    expect(answer).to_be_hidden()
    page.locator(".guess label").first.click()
    expect(answer).to_be_visible()
    option = page.locator(".output details").first
    expect(option.locator("p")).to_be_hidden()
    option.locator("summary").click()
    expect(option.locator("p")).to_contain_text(re.compile(r"^(Right|No)\."))


def test_a_number_question_names_the_mistake_and_then_passes(visit):
    form = visit(PAGE, PHONE).locator(".question").first
    exercise, said = registry.family_of("other_thresholds").first, form.get_by_role("status")

    def answer(*texts):
        for part, text in zip(exercise.parts, texts, strict=True):
            form.get_by_label(part).fill(str(text))
        form.page.keyboard.press("Enter")

    answer(*exercise.slips[0].gives)
    expect(said).to_contain_text(str(exercise.slips[0].headline).replace("`", ""))
    answer("<b>alert(1)", 1, 1, 1)
    expect(said).to_contain_text("cannot be read")
    form.get_by_role("button", name="Hint").click()
    expect(said).to_contain_text("Hint 1 of")
    answer("3/3", "3 / 7", "70%", "1")
    expect(said).to_have_text("Correct. Your answer is [1, 0.4286, 0.7, 1].")


def asked_next(form):
    """Presses "Next question", and gives the question that comes."""
    return form.evaluate(
        """async (form) => {
            await form.elements.next.onclick();
            const { id, place } = memory.note(`practice ${form.dataset.lesson ?? ""}`);
            return { id, place, ...PRACTICE[id][place] };
        }"""
    )


def test_practice_asks_every_variant_of_a_skill_before_it_repeats_one(visit):
    form, places = visit(PAGE).locator("[data-lesson]"), defaultdict(list)
    for _turn in range(150):
        question = asked_next(form)
        places[question["id"]].append(question["place"])
    assert len(places) == len(skills.skills_of(paths.SOURCE / LESSON))
    assert all(
        len(set(each[: questions.VARIANTS])) == questions.VARIANTS for each in places.values()
    )
    while not form.get_by_role("radio").count():
        asked_next(form)
    said = []
    for option in form.get_by_role("radio").all():
        option.check()
        form.get_by_role("button", name="Check").click()
        said.append(form.get_by_role("status").inner_text())
    assert len(set(said)) == len(said) and sum("Correct." in text for text in said) == 1


def test_the_page_judges_as_python_does(visit):
    page = visit("")
    for lesson in registry.homes():
        exercises = [exercise for exercise in asked_in(lesson) if exercise.variant < 2]
        tried = [list(tried_on(exercise)) for exercise in exercises]
        given = [
            [[list(rule) for rule in verdicts.rules(exercise)], [numbers for numbers, _ in pairs]]
            for exercise, pairs in zip(exercises, tried, strict=True)
        ]
        said = page.evaluate(
            "given => JSON.parse(given).flatMap(([rules, all]) => all.map(a => judge(rules, a)))",
            json.dumps(given),
        )
        expected = [[f.passed, f._repr_html_()] for pairs in tried for _, f in pairs]
        assert without_echo(said) == without_echo(expected)


def without_echo(verdicts):
    """The two languages print a tiny number, and round a half, in their own ways."""
    return [
        (passed, re.sub(r"<code>[-+e\d.,\[\] ]+</code>", "", html))
        for passed, html, *_outcome in verdicts
    ]


def test_the_page_gives_the_tutors_advice_on_what_it_cannot_read(visit):
    form = visit(PAGE).locator(".question").first
    for text, kind in {"15,500": "thousands", "6/2(1+2)": "two_ways", "(1": "brackets"}.items():
        form.get_by_role("textbox").first.fill(text)
        form.page.keyboard.press("Enter")
        expect(form.get_by_role("status")).to_contain_text(str(typed.ADVICE[kind]).replace("`", ""))


def test_the_switch_keeps_the_page_and_search_finds_a_word_with_any_particle(visit, top):
    page = visit(PAGE)
    page.get_by_role("link", name="한국어").click()
    expect(page).to_have_url(f"{top}ko/{LESSON}.html")
    expect(page.locator("article p").first).to_have_css("word-break", "keep-all")
    for word in ("정밀도", "정밀도의", "정밀도에서부터"):
        page.locator(".sidebar-search").fill(word)
        page.keyboard.press("Enter")
        page.locator(f"#search a[href^='{LESSON}.html#']").first.click()
        expect(page.locator("h1")).to_contain_text("05")


def test_search_drops_a_particle_but_not_the_end_of_a_noun(visit):
    page = visit("ko/search.html")
    stems = {"재현율을": "재현율", "MSE를": "MSE", "R²은": "R²", "F1도": "F1", "값을": "값"}
    stems |= {"정밀도도": "정밀도", "폴드마다": "폴드", "정밀도와 재현율의": "정밀도 재현율"}
    stems |= {noun: noun for noun in ("정밀도", "결과", "평가", "차이", "recall")}
    assert {word: page.evaluate("word => withoutParticles(word)", word) for word in stems} == stems


def test_search_quotes_no_code_and_the_switch_keeps_its_words(visit, top):
    page = visit("en/search.html?q=your turn")
    assert "Your turn" in page.locator("#search ol").inner_text()
    page.locator("#search input").fill("import numpy")
    expect(page.locator("#search li")).to_have_count(0)
    page.get_by_role("link", name="한국어").click()
    expect(page).to_have_url(f"{top}ko/search.html?q=import+numpy")


@pytest.mark.parametrize(
    ("language", "words", "marked"),
    [
        ("en", "cure", set()),  # and not "curve"
        ("en", "thresholdy", set()),
        ("en", "(", set()),
        ("en", "AP", {"ap", "average precision", "평균 정밀도"}),
        ("en", "what is a tradeoff", {"trade-off", "trade off", "상충 관계", "트레이드오프"}),
        ("ko", "임계값은", {"임곗값", "임계값", "threshold"}),
    ],
)
def test_search_finds_the_word_or_its_other_name_and_nothing_else(visit, language, words, marked):
    page = visit(f"{language}/search.html?q={words}")
    assert {word.lower() for word in page.locator("mark").all_text_contents()} == marked
    assert bool(page.locator(f"#search a[href^='{LESSON}']").count()) == bool(marked)


def test_a_phone_shows_every_cell_of_every_table(visit):
    page = visit(PAGE, PHONE)
    lost, pieces = page.evaluate(
        """() => {
            const [lost, prompt] = [[], document.querySelector("[data-lesson] .prompt")];
            const texts = (cells) => cells.map((cell) => cell.textContent);
            let pieces = 0;
            all("details").forEach((fold) => (fold.open = true));
            for (const variant of Object.values(PRACTICE).flat()) {
                prompt.innerHTML = variant.prompt;
                fitTables(document.querySelector("article"));
                pieces += all(".piece", prompt).length;
                for (const table of all("article table:not(.piece)")) {
                    const room = table.parentElement.getBoundingClientRect();
                    const seen = texts(all("td, th", table.parentElement).filter((cell) => {
                        const { width, right } = cell.getBoundingClientRect();
                        return width && right <= room.right + 1;
                    }));
                    for (const text of texts(all("td", table)))
                        if (seen.includes(text)) seen.splice(seen.indexOf(text), 1);
                        else lost.push(text);
                }
            }
            return [lost, pieces];
        }"""
    )
    assert lost == [] and pieces


def answer_exercise(page, numbers):
    form = page.locator("[data-exercise=other_thresholds]")
    for field, number in zip(form.locator("input").all(), numbers, strict=True):
        field.fill(str(number))
    form.get_by_role("button", name="Check").tap()
    return form


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download your progress").tap()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


EXERCISE = registry.family_of("other_thresholds").first


def test_a_changed_answer_is_no_longer_called_correct(visit):
    page = visit(PAGE, PHONE)
    form = answer_exercise(page, EXERCISE.answer)
    expect(form.get_by_role("status")).to_contain_text("Correct.")
    form.locator("input").first.press("5")
    expect(form.get_by_role("status")).to_be_empty()
    page.reload()
    expect(arrived(page).locator("[data-exercise] .said").first).to_be_empty()


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_arrow_keys_pass_through_a_guess(visit, key):
    page = visit(PAGE)
    page.locator(".guess input").first.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert page.locator(".reveal[open]").count() == 0
    page.keyboard.press(key)
    assert page.locator(".reveal[open]").count() == 1
    expect(visit(f"ko/{LESSON}.html").locator(".guess input").nth(2)).to_be_checked()


def test_a_reader_comes_back_to_their_place_and_their_answers(visit):
    page = visit(PAGE, PHONE)
    page.locator(".guess label").nth(1).tap()
    for option in page.locator(".quiz").first.locator("summary").all():
        option.tap()
    answer_exercise(page, EXERCISE.answer)
    page.locator("h2").nth(4).evaluate("e => scrollBy(0, e.getBoundingClientRect().top + 150)")
    page.wait_for_function("memory.note('place') && history.state.place === placeNow()")

    visit(PAGE.replace(LESSON, "glossary"), PHONE)
    visit(PAGE, PHONE)  # a look at its top
    expect(visit("", PHONE).locator(".parts .marks").first).to_contain_text("▸ 3/")
    page.get_by_role("link", name="Continue: 05").tap()
    page.wait_for_url(f"**/{PAGE}")
    assert arrived(page).locator("h2").nth(4).bounding_box()["y"] == pytest.approx(-150, abs=3)
    expect(page.locator(".guess input").nth(1)).to_be_checked()
    expect(page.locator(".quiz details").first).to_have_attribute("open", "")
    expect(page.locator("[data-exercise] .said").first).to_contain_text("Correct.")
    place = page.evaluate("placeNow()")
    page.reload()
    assert arrived(page).evaluate("placeNow()") == pytest.approx(place, abs=0.01)
    page.get_by_role("link", name="한국어").tap()
    page.wait_for_url(f"**/ko/{LESSON}.html")
    assert arrived(page).evaluate("placeNow()") == pytest.approx(place, abs=0.01)


def test_a_mistake_comes_back_and_python_reads_the_same_from_the_file(visit, tmp_path):
    slip = EXERCISE.slips[0]
    skill = review.skill_behind(EXERCISE.id, slip.id)
    page = visit(PAGE, PHONE)
    answer_exercise(page, ["", "", "", ""])  # no attempt
    answer_exercise(page, slip.gives)
    page.evaluate("memory.settled")
    visit("", PHONE).get_by_role("link", name="Review (1)").tap()
    page.wait_for_url("**/progress.html")
    (mistake,) = events.read(downloaded(arrived(page), tmp_path)).events
    assert (mistake.id, mistake.passed, mistake.mistake) == (EXERCISE.id, False, slip.id)
    assert str(events.message_from(mistake.headline)) == str(slip.headline)

    asked = page.evaluate("memory.note('practice ')")
    assert asked["id"] == skill.id
    right = skill.family.variant(asked["place"] + 1).answer
    for field, number in zip(page.locator(".question input").all(), parts_of(right), strict=True):
        field.fill(str(number))
    page.keyboard.press("Enter")
    expect(page.locator(".due")).to_contain_text("Nothing is due")
    past = events.read(downloaded(page, tmp_path)).events
    assert review.standings(past)[skill].successes == 1
    page.clock.set_system_time(past[-1].time + 1.1 * review.DAY)
    expect(visit("en/progress.html").locator(".due")).to_have_text("Skills to review: 1.")


def test_two_tabs_lose_no_line_and_show_each_others_work(visit):
    tabs = [page := visit(PAGE), second_tab(page)]
    for tab in tabs:
        tab.evaluate(
            """() => { window.channel = new BroadcastChannel("go");
            channel.onmessage = () => { for (let n = 0; n < 40; n++) memory.record("x", {}) } }"""
        )
    page.evaluate("new BroadcastChannel('go').postMessage(0)")
    answer_exercise(tabs[1], EXERCISE.answer)
    expect(page.locator(".standing").first).to_contain_text("You have passed this.")
    page.wait_for_function("memory.events.length === 81")


def test_a_progress_file_is_merged_without_loss(visit, tmp_path):
    released = paths.SOURCE.parents[1] / "tests" / "released" / "80cde4a" / "progress.jsonl"
    answer_exercise(page := visit(PAGE), EXERCISE.answer)
    page.evaluate("memory.settled")
    own = downloaded(visit("en/progress.html"), tmp_path).read_text("utf-8").splitlines()

    def add(text):
        (file := tmp_path / "other.jsonl").write_text(text, "utf-8")
        page.locator("output").evaluate("said => { said.value = '' }")
        page.locator("[type=file]").set_input_files(file)
        return page.locator("output:not(:empty)").inner_text()

    respelt = json.dumps(json.loads(own[1]), sort_keys=True)
    odd = [respelt, '{"version": 2, "new": true}', '{"version": 1, "time": 17']
    other = [*filter(None, released.read_text("utf-8").splitlines()), respelt, *odd]
    assert add("\ufeff" + "\r\n".join(other)).endswith("New lines: 9.")
    assert add("\n".join(other)).endswith("New lines: 0.")
    assert "not a progress file" in add("<b>name,score</b>\nann,3")
    merged = downloaded(page, tmp_path)
    assert merged.read_text("utf-8").splitlines() == [*own, *other[1:7], *odd]
    assert page.evaluate("memory.events.length") == len(events.read(merged).events) == 8


def test_a_browser_that_stores_nothing_says_so_and_still_checks(visit):
    page = visit("")
    page.add_init_script(
        """Object.defineProperty(window, "indexedDB", {
            get() { throw new DOMException("", "SecurityError") } });
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }"""
    )
    form = answer_exercise(visit(PAGE), EXERCISE.answer)
    expect(form).to_contain_text("You have passed this.")
    expect(page.get_by_role("alert")).to_contain_text("does not let the book save")
