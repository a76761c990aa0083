"""The lab's download and first result, beside a bare JupyterLite: python -m benchmarks.site"""

import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, sync_playwright

from course_tools.authoring.site import lite, lite_wheels
from course_tools.course.cells import PYTHON
from harness.chromium import launch_chromium
from harness.lab import pyodide_folder, run_up_to, served, wait_for_python

_DRAW = "\nplt.plot(np.arange(3))\nplt.show()"
# Each lesson runs up to the first cell with these words, and its peer imports what it has by then.
_CASES = [
    ("00_start_here.ipynb", "Ready.", "import numpy"),
    ("03_precision_spam.ipynb", "plots.", "import numpy as np, pandas, matplotlib.pyplot as plt"),
]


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
