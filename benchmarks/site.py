"""The lab's download and first result, beside a bare JupyterLite: python -m benchmarks.site"""

import os
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

import nbformat
from platformdirs import user_cache_path
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.chromium import launch_chromium
from benchmarks.jupyterlab import NOTEBOOK
from course_tools.authoring.site import lite, lite_wheels
from course_tools.course.cells import PYTHON

PATIENCE = 600  # seconds, for a slow or busy machine
_VERSION = lite.PYODIDE_VERSION
_RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{_VERSION}/pyodide-{_VERSION}.tar.bz2"
)
_DRAW = "\nplt.plot(np.arange(3))\nplt.show()"
# Each lesson runs up to the first cell with these words, and its peer imports what it has by then.
_CASES = [
    ("00_start_here.ipynb", "check(", "import numpy"),
    ("03_precision_spam.ipynb", "plots.", "import numpy as np, pandas, matplotlib.pyplot as plt"),
]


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


def _write_bare(out: Path, pyodide: Path) -> None:
    lite.copy_pyodide(pyodide, out)
    comm = lite_wheels.write_wheel(out, "comm", lite_wheels.installed("comm"))  # or PyPI is asked
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "loadPyodideOptions": {"packages": comm[:1]}}
    with tempfile.TemporaryDirectory() as files:
        for name, _words, imports in _CASES:
            code = imports + (_DRAW if "plt" in imports else "\nprint(1)")
            cells = [nbformat.v4.new_code_cell(code)]
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=PYTHON), Path(files, name)
            )
        config = {"litePluginSettings": {f"{lite.KERNEL}:kernel": kernel}}
        lite.write_jupyterlite(out, Path(files), config, [lite.KERNEL])


def _first_result(browser: Browser, site: Path, name: str, words: str) -> tuple[float, float]:
    """Seconds and megabytes, at a first visit."""
    with served(site) as server, browser.new_page() as page:
        start = time.perf_counter()
        page.goto(server.url + lite.link("en", name))
        wait_for_python(page)
        outputs = run_up_to(page, words)
        seconds = time.perf_counter() - start
    assert outputs and all(each["output_type"] != "error" for each in outputs), outputs
    return seconds, sum(server.sent.values()) / 1e6


def main(rounds: int = 3) -> None:
    print("| Lesson | Download | Bare | First result | Bare | Ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        course, bare = Path(scratch, "course"), Path(scratch, "bare")
        lite.write_lab(course / "lab", pyodide_folder())
        _write_bare(bare / "lab", pyodide_folder())
        with launch_chromium(playwright) as browser:
            for name, words, _imports in _CASES:
                rivals = [(course, name, words), (bare, name, "import")]
                runs = [[_first_result(browser, *each) for each in rivals] for _ in range(rounds)]
                (ours, our_size), (theirs, their_size) = map(min, zip(*runs, strict=True))
                sizes = f"{our_size:.0f} MB | {their_size:.0f} MB"
                times = f"{ours:.1f} s | {theirs:.1f} s | {ours / theirs:.2f}"
                print(f"| {name[:2]} | {sizes} | {times} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
