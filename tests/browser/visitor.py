"""Someone who works in the site's lab, which is served under a sub-path."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from course_tools.authoring.site import lite
from harness.jupyterlab import NOTEBOOK
from harness.lab import PATIENCE, served

WAIT = {"timeout": PATIENCE * 1000}


class Visitor:
    def __init__(self, page, server):
        self.page, self.server, self.elsewhere = page, server, []
        self.notice = page.locator("#course-notice")
        self.news = self.notice.get_by_role("alert")
        page.set_default_timeout(PATIENCE * 1000)

    def go(self, notebook, language="en"):
        self.page.bring_to_front()
        self.page.goto(f"{self.server.url}my%20class/{lite.link(language, notebook)}")

    def read(self, notebook):
        """Open it, and do not wait for Python."""
        self.go(notebook)
        self.wait_for(notebook)

    def wait_for(self, path):
        self.page.bring_to_front()
        context = f"{NOTEBOOK}?.context"
        self.page.wait_for_function(f"(p) => {context}?.isReady && {context}.path == p", arg=path)

    def open(self, notebook, language="en"):
        self.go(notebook, language)
        expect(self.notice).to_have_attribute("data-state", "ready", **WAIT)

    def add(self, code):
        """Run this code in a new last cell, and give what is under it."""
        self.page.evaluate(
            f"""async (source) => {{
              const notebook = {NOTEBOOK}.content, end = notebook.widgets.length;
              notebook.model.sharedModel.insertCell(end, {{ cell_type: "code", source }});
              notebook.deselectAll();
              notebook.activeCellIndex = end;
              await notebook.scrollToItem(end, "start");
              await jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            code,
        )
        return self.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")

    def choose(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def wait_until_saved(self):
        self.page.wait_for_function(f"() => !{NOTEBOOK}.model.dirty")

    def text(self):
        return self.page.evaluate(f"() => JSON.stringify({NOTEBOOK}.model.toJSON())")

    def download(self, click):
        with self.page.expect_download() as download:
            click()
        return download.value

    def upload(self, files, button=None):
        """Choose these files, given by name and text, after a click on the strip's button."""
        with self.page.expect_file_chooser() as chooser:
            (button or self.notice.get_by_role("button", name="Add a handout")).click()
        chooser.value.set_files(
            [{"name": name, "mimeType": "", "buffer": files[name].encode()} for name in files]
        )

    def stored(self, path):
        script = """async (path) => (await jupyterapp.serviceManager.contents.get(
          path, { content: true, format: "text" })).content"""
        return self.page.evaluate(script, path)

    def second_tab(self):
        return Visitor(self.page.context.new_page(), self.server)

    def has_loaded(self, library):
        return any(Path(name).name.startswith(f"{library}-") for name in self.server.sent)


@contextmanager
def visiting(browser, lab, databases=()):
    """`databases` are what the browser holds from an earlier visit."""
    size = {"width": 1280, "height": 1000}
    with served(lab.parents[1]) as server, ExitStack() as stack:
        origin = {"origin": server.url[:-1], "localStorage": [], "indexedDB": list(databases)}
        context = browser.new_context(viewport=size, storage_state={"origins": [origin]})
        stack.enter_context(context)
        visitor = Visitor(context.new_page(), server)

        def refuse(route):
            visitor.elsewhere.append(route.request.url)
            route.abort()

        context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
        try:
            yield visitor
        finally:
            for tab, page in enumerate(context.pages):
                port = urlsplit(server.url).port
                page.screenshot(path=lab.parents[1] / f"last-{port}-{tab}.png")
        assert visitor.elsewhere == []
