"""Serve the site, and work its lab in a browser."""

import os
import tarfile
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

from platformdirs import user_cache_path
from playwright.sync_api import Page

from course_tools.authoring.site import lite
from harness.jupyterlab import NOTEBOOK

PATIENCE = 600  # seconds, for a slow or busy machine
_VERSION = lite.PYODIDE_VERSION
_RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{_VERSION}/pyodide-{_VERSION}.tar.bz2"
)


def pyodide_folder() -> Path:
    """COURSE_PYODIDE, or else the makers' release, downloaded once into the user's cache."""
    if named := os.environ.get("COURSE_PYODIDE"):
        return Path(named)
    kept = user_cache_path("model-metrics-course") / f"pyodide-{_VERSION}"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with (
            urlopen(_RELEASE, timeout=30) as stream,
            tempfile.TemporaryDirectory(dir=kept.parent) as scratch,
        ):
            with tarfile.open(fileobj=stream, mode="r|bz2") as archive:
                archive.extractall(scratch, filter="data")
            Path(scratch, "pyodide").rename(kept)
    return kept


class Served(NamedTuple):
    url: str
    sent: dict[str, int]  # the size of each file that was asked for


@contextmanager
def served(folder: Path) -> Iterator[Served]:
    sent: dict[str, int] = {}

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            if (file := Path(self.translate_path(self.path))).is_file():
                sent[file.relative_to(folder).as_posix()] = file.stat().st_size

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Served(f"http://127.0.0.1:{server.server_port}/", sent)
        finally:
            server.shutdown()


def wait_for_python(page: Page) -> None:
    page.set_default_timeout(PATIENCE * 1000)
    page.wait_for_function(f"() => {NOTEBOOK}?.sessionContext?.kernelDisplayStatus == 'idle'")


def run_up_to(page: Page, words: str) -> list[dict[str, Any]]:
    """Run the cells down to the first code that holds these words, and give its outputs."""
    script = f"""async (words) => {{
      const notebook = {NOTEBOOK}.content;
      const place = notebook.widgets.findIndex(
        ({{ model }}) => model.type === "code" && model.sharedModel.source.includes(words));
      notebook.activeCellIndex = place;
      await jupyterapp.commands.execute("notebook:run-all-above");
      notebook.deselectAll();
      notebook.activeCellIndex = place;
      await jupyterapp.commands.execute("notebook:run-cell");
      return notebook.widgets[place].model.outputs.toJSON();
    }}"""
    return list(page.evaluate(script, words))
