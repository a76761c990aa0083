"""The site's lab loses nothing: to a second tab, an upload, a closed browser or a new build."""

import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from course_tools import cli
from course_tools.authoring.site import lite
from course_tools.course import markers
from course_tools.course.cells import PYTHON
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import events, personal
from harness.chromium import QUIET, chromium_path
from harness.jupyterlab import NOTEBOOK
from harness.lab import served
from tests.browser.visitor import WAIT, Visitor, visiting
from tests.grading.classroom import read_rows

pytestmark = pytest.mark.browser

TESTS = Path(__file__).parents[1]
RELEASED = TESTS / "released" / "80cde4a"
FIRST, SET = "00_start_here.ipynb", "problems/04_recall_covid.ipynb"
CELLS = f"{NOTEBOOK}.context.model.sharedModel"
PASSED = "from course_lib import progress\nprint('passed:', sorted(progress().passed))"


@pytest.fixture
def visitor(browser, lite_lab):
    with visiting(browser, lite_lab) as visitor:
        yield visitor


def type_into(visitor, words, text):
    """Replace the first code cell that holds these words, with the mouse and the keyboard."""
    visitor.page.bring_to_front()
    visitor.page.evaluate(
        f"""async (words) => {{
          const notebook = {NOTEBOOK}.content;
          notebook.activeCellIndex = notebook.widgets.findIndex(
            ({{ model }}) => model.type === "code" && model.sharedModel.source.includes(words));
          await notebook.scrollToItem(notebook.activeCellIndex, "center");
        }}""",
        words,
    )
    visitor.page.locator(".jp-Cell.jp-mod-active .cm-content:visible").click()
    visitor.page.keyboard.press("Control+a")
    visitor.page.keyboard.insert_text(text)


def wait_for_text(visitor, words):
    script = f"(words) => {NOTEBOOK}.model.toString().includes(words)"
    visitor.page.wait_for_function(script, arg=words, polling=500)


def test_a_handout_goes_from_blank_to_graded_with_a_second_tab_open(visitor, tmp_path):
    assert cli.main(["assign", "04", "--out", str(tmp_path)]) == 0
    (handout,) = tmp_path.glob("*.ipynb")
    blank = handout.read_text("utf-8")
    visitor.read("04_recall_covid.ipynb")
    visitor.upload({handout.name: blank})
    visitor.wait_for(handout.name)
    expect(visitor.news).to_have_text(f"{handout.name} is now among your files.")

    type_into(visitor, "student_id = ...", (first := code_of(blank)[0]).replace("...", '"ab123"'))
    visitor.choose("Run", "Run All Cells")
    wait_for_text(visitor, "Points so far: 0 of 12.")
    cells = json.loads(visitor.text())["cells"]
    shown = [cell["outputs"] for cell in cells if 'show_problem("' in cell["source"]]
    assert len(shown) >= 3 and all("text/markdown" in each["data"] for (each,) in shown)

    own = personal.Assignment(first.split('assignment("')[1][:13], "ab123")
    names = [cell["id"] for cell in cells if registry.family_of(cell["id"])]
    other = visitor.second_tab()
    other.read(handout.name)
    for tab, name in ((other, names[-1]), (visitor, names[0])):  # those between stay open
        answer = markers.solved(own.variant(registry.family_of(name)).code)
        type_into(tab, f"# Answer to {name}", f"# Answer to {name}\n{answer}\n# by {id(tab)}")
        tab.page.keyboard.press("Shift+Enter")
    wait_for_text(visitor, f"# by {id(other)}")
    visitor.choose("Kernel", "Restart Kernel and Run All Cells…")
    visitor.page.locator(".jp-Dialog .jp-mod-accept").click()
    points = sum(
        cell["metadata"]["nbgrader"].get("points", 0)
        for cell in cells
        if any(f'require("{name}"' in cell["source"] for name in (names[0], names[-1]))
    )
    wait_for_text(visitor, f"Points so far: {points} of 12.")

    visitor.upload({handout.name: blank})  # once more, by mistake
    expect(visitor.news).to_contain_text(f"You already have {handout.name}, and it is", **WAIT)
    visitor.wait_for(f"{handout.stem}-2.ipynb")
    visitor.page.get_by_role("tab", name=handout.name).click()
    visitor.choose("File", "Save Notebook")
    file = visitor.download(lambda: visitor.choose("File", "Download"))
    assert file.suggested_filename == handout.name
    file.save_as(tmp_path / "in" / "ann" / file.suggested_filename)
    assert cli.main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "marks")]) == 0
    (row,) = read_rows(tmp_path / "marks")
    assert 0 < float(row["score"]) == points < 12


def code_of(text):
    return [cell.source for cell in nbformat.reads(text, 4).cells if cell.cell_type == "code"]


def notebook_of(*sources, has_ids=True):
    notebook = new_notebook(cells=list(map(new_code_cell, sources)), metadata=PYTHON)
    if not has_ids:
        notebook.nbformat_minor = 4
        for cell in notebook.cells:
            del cell["id"]
    return json.dumps(notebook)


def at_once(tabs, edits):
    """Each tab makes its edit before it can hear of the other's. Then both save."""
    hold = """() => new Promise((held) => navigator.locks.request(
      `${new URL("..", location).pathname} file ${jupyterapp.shell.currentWidget.context.path}`,
      () => new Promise((release) => held(void (window.release = release)))))"""
    tabs[0].page.evaluate(hold)
    for tab, edit in zip(tabs, edits, strict=True):
        tab.page.evaluate(f"() => {{ const book = {CELLS}; {edit}; {NOTEBOOK}.context.save(); }}")
    tabs[0].page.evaluate("() => release()")
    for tab in (*tabs, *tabs):
        tab.page.evaluate(f"() => {NOTEBOOK}.context.save()")


def setting(place, text):
    return f"book.cells[{place}].setSource('{text}')"


def inserting(place, text):
    return f"book.insertCell({place}, {{ cell_type: 'code', source: '{text}' }})"


def test_two_tabs_keep_the_work_of_both(visitor):
    tabs = [visitor, visitor.second_tab()]
    for tab in tabs:
        tab.read("cheat_sheet.md")
    # The edits of two tabs to the cells a, b and c. Then the notebook, and the copy beside it.
    cases = [
        (setting(0, "x"), setting(2, "y"), "xby", None),
        (inserting(1, "x"), inserting(3, "y"), "axbcy", None),
        ("book.deleteCell(0)", setting(1, "y"), "yc", None),
        ("book.deleteCell(1)", setting(1, "y"), "ayc", None),
        (setting(1, "x"), "book.deleteCell(1)", "axc", None),
        ("book.moveCell(0, 2)", setting(1, "y"), "yca", None),
        (setting(1, "x"), setting(1, "x"), "axc", None),
        (setting(1, "x"), setting(1, "y"), "ayc", "axc"),
    ]
    without_ids = [cases[0], (inserting(0, "x"), setting(1, "y"), "xybc", "xabc")]
    for number, (*edits, joined, copy) in enumerate(cases + without_ids):
        name = f"case{number}.ipynb"
        text = notebook_of(*"abc", has_ids=number < len(cases))
        script = """([name, text]) => jupyterapp.serviceManager.contents.save(
          name, { type: "notebook", format: "json", content: JSON.parse(text) })"""
        visitor.page.evaluate(script, [name, text])
        for tab in tabs:
            tab.page.bring_to_front()
            tab.page.evaluate(
                """async (path) => { await jupyterapp.commands.execute("docmanager:open",
                  { path, kernelPreference: { shouldStart: false, canStart: false } }); }""",
                name,
            )
            tab.wait_for(name)
        at_once(tabs, edits)
        versions = [visitor.stored(name), *(tab.text() for tab in tabs)]
        assert {"".join(code_of(each)) for each in versions} == {joined}, edits
        for tab in tabs if copy else []:
            expect(tab.news).to_contain_text(f"the other is in case{number}-2.ipynb")
            assert "".join(code_of(tab.stored(f"case{number}-2.ipynb"))) == copy

    visitor.upload({"notes.txt": "a\r\nb"})
    expect(visitor.news).to_contain_text("notes.txt is now", **WAIT)
    for tab in tabs:
        tab.read("notes.txt")
    at_once(tabs, ["book.setSource('x')", "book.setSource('y')"])
    assert [visitor.stored(name) for name in ("notes.txt", "notes-2.txt")] == ["y", "x"]


def test_checks_at_one_moment_lose_no_line(visitor):
    tabs = [visitor, visitor.second_tab()]
    for tab, notebook in zip(tabs, (FIRST, SET), strict=True):
        tab.open(notebook)
        tab.add("from course_tools.tutor.learner import events\nimport os, time")
    for number, tab in enumerate(tabs):
        code = f"""open("/drive/ready{number}", "w").close()
while "ready{1 - number}" not in os.listdir("/drive"): time.sleep(0.05)
for n in range(25): events.record(events.Event(events.now(), "tab{number}", n))"""
        tab.page.evaluate(
            f"""(code) => void (window.done =
              {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code }}).done)""",
            code,
        )
    for tab in tabs:
        assert tab.page.evaluate("async () => (await done).content.status") == "ok"
    button = visitor.notice.get_by_role("button", name="Download your progress")
    history = events.read(visitor.download(button.click).path())
    for name in ("tab0", "tab1"):
        assert [event.variant for event in history.events if event.id == name] == [*range(25)]
    assert history.unreadable_lines == 0

    expect(visitor.add(f"{PASSED}\nprogress().start_afresh()")).to_contain_text("start again")
    assert "tab0" in visitor.stored("progress-old-1.jsonl")
    assert "tab0" not in visitor.stored(events.FILE_NAME)
    visitor.page.evaluate("() => jupyterapp.serviceManager.contents.delete('progress.jsonl')")
    tabs[1].add('from course_lib import check\ncheck("share", 0.75)')
    expect(visitor.add(PASSED)).to_contain_text("passed: ['share']")


def test_an_upload_or_a_new_name_replaces_nothing(visitor):
    visitor.open(SET)
    visitor.add('from course_lib import check\ncheck("share", 0.75)  # my own work')
    stock = visitor.page.get_by_title("Upload Files").first
    theirs = (RELEASED / events.FILE_NAME).read_text("utf-8")
    visitor.upload({events.FILE_NAME: theirs}, stock)
    expect(visitor.news).to_contain_text("That progress is added to yours", **WAIT)
    merged = visitor.stored(events.FILE_NAME)
    visitor.upload({"progress (1).jsonl": "\ufeff" + theirs.replace("\n", "\r\n")})
    expect(visitor.news).to_have_text("You already have all the progress in that file.", **WAIT)
    visitor.upload({events.FILE_NAME: "a,b"})
    expect(visitor.news).to_contain_text("not a progress file of this course", **WAIT)
    assert visitor.stored(events.FILE_NAME) == merged
    passed = "passed: ['p04_by_hand', 's04_flawed_claim', 'share']"
    expect(visitor.add(PASSED)).to_contain_text(passed)

    visitor.upload({"<b>50%.csv": "name\n민준\n"})
    expect(visitor.news).to_contain_text('pd.read_csv("<b>50_.csv")', **WAIT)
    expect(visitor.add('print(open("<b>50_.csv").read())')).to_contain_text("민준")

    visitor.upload({Path(SET).name: notebook_of("# from elsewhere")}, stock)
    visitor.wait_for("problems/04_recall_covid-2.ipynb")
    visitor.choose("File", "Rename Notebook…")
    visitor.page.locator(".jp-Dialog input").fill(Path(SET).name)
    visitor.page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(visitor.news).to_contain_text("is now called 04_recall_covid-3.ipynb", **WAIT)
    visitor.wait_for("problems/04_recall_covid-3.ipynb")
    assert "from elsewhere" in visitor.stored("problems/04_recall_covid-3.ipynb")
    assert "my own work" in visitor.stored(SET)


def test_the_page_merges_progress_as_python_does(browser):
    script = lite.LINES.read_text("utf-8")
    with browser.new_page() as page:
        for case in json.loads((TESTS / "tutor" / "merges.json").read_bytes()):
            files = ["\n".join(case[name]) for name in ("own", "other")]
            call = f"(f) => {{ {script}; return missingLines(...f.map(linesIn)); }}"
            found = page.evaluate(call, files)
            assert found == [case["other"][n] for n in case["missing"]]


def test_the_last_keystrokes_outlast_a_closed_browser(browser, lite_lab, tmp_path):
    with served(lite_lab.parents[1]) as server:
        for visit in range(2):
            with browser.browser_type.launch_persistent_context(
                tmp_path, executable_path=chromium_path(), args=QUIET
            ) as context:
                visitor = Visitor(context.new_page(), server)
                visitor.read(FIRST)
                if visit:
                    wait_for_text(visitor, "my last words")
                    visitor.wait_until_saved()
                    assert "my last words" in visitor.stored(FIRST)
                else:
                    visitor.page.evaluate(  # so that no save can come first
                        f"""() => {{
                          ({NOTEBOOK}).context.save = () => new Promise(() => {{}});
                          {CELLS}.cells[1].setSource("my last words");
                        }}"""
                    )
                    visitor.page.close()


@pytest.mark.parametrize(
    ("answer", "words"), [("true", "agreed not to delete it"), ("false", "after seven days")]
)
def test_the_learner_is_told_whether_the_storage_lasts(visitor, answer, words):
    agree = f"StorageManager.prototype.persist = async () => (window.asked = true, {answer})"
    visitor.page.add_init_script(agree)
    visitor.read("cheat_sheet.md")
    visitor.page.wait_for_function("() => window.asked")
    expect(visitor.notice).to_contain_text(words)


def test_what_the_release_saved_in_a_browser_opens(browser, lite_lab):
    databases = json.loads((RELEASED / "browser_storage.json").read_bytes())
    with visiting(browser, lite_lab, databases) as visitor:
        visitor.open(SET)
        assert "my own work" in visitor.text()
        expect(visitor.add('print(open("mine.csv").read())')).to_contain_text("민준,7")
        visitor.add('from course_lib import check\ncheck("precision_by_hand", 0.9)')
        expect(visitor.add(PASSED)).to_contain_text("passed: ['precision_by_hand', 'share']")
        visitor.wait_until_saved()
        assert all(words in visitor.stored(SET) for words in ("my own work", "mine.csv"))
