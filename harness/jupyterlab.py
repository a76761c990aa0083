"""Start `course lab` and drive its notebooks, for the benchmarks and the browser tests."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Page

PATIENCE = 120  # seconds, for a slow or busy machine
_COURSE = [sys.executable, "-c", "import sys, course_tools.cli; sys.exit(course_tools.cli.main())"]


@dataclass(frozen=True)
class Lab:
    """A running server, and the learner's folder that it shows."""

    folder: Path
    url: str
    token: str

    def write(self, name: str, sources: list[str]) -> None:
        """Add a notebook with these code cells."""
        cells = [_code_cell(source) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
        text = json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4})
        (self.folder / name).write_text(text, "utf-8")

    def open(self, page: Page, name: str) -> None:
        """Show this notebook alone, and wait for its kernel."""
        page.set_default_timeout(PATIENCE * 1000)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{quote(name)}?token={self.token}")
        page.wait_for_function(f"() => {NOTEBOOK}?.sessionContext?.kernelDisplayStatus == 'idle'")
        page.locator("#jupyterlab-splash").wait_for(state="detached")


NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


def command(page: Page, name: str, **arguments: Any) -> None:
    """Do what the menu item for this JupyterLab command does."""
    run = "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }"
    page.evaluate(run, [name, arguments])


@contextmanager
def course_lab(home: Path) -> Iterator[Lab]:
    """Serve `home`/course. Jupyter's own files go into `home` too, and the user's are not read."""
    folder, token = home / "course", secrets.token_hex()
    runtime = Path(tempfile.mkdtemp(dir=home))
    environment = os.environ | {
        "COURSE_PROGRESS": "",  # nbval turns it off for the whole test run
        "JUPYTER_TOKEN": token,
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    # Port 0 lets the system choose a free one.
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    log = runtime / "log.txt"
    with log.open("wb") as output:
        launch = [*_COURSE, "lab", str(folder), *options]
        server = subprocess.Popen(launch, env=environment, stdout=output, stderr=output)
    try:
        lab = Lab(folder, _address(server, runtime, log), token)
        try:
            yield lab
        finally:
            _shut_down(lab, server)
    finally:
        server.kill()
        server.wait()


def _address(server: subprocess.Popen[bytes], runtime: Path, log: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for about in runtime.glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError):  # it is still being written
                return str(json.loads(about.read_text("utf-8"))["url"])
        time.sleep(0.1)
    raise OSError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")


def _shut_down(lab: Lab, server: subprocess.Popen[bytes]) -> None:
    """Ask the server to stop, so that it stops its kernels too, on any system."""
    request = Request(f"{lab.url}api/shutdown?token={lab.token}", method="POST")
    with suppress(OSError, subprocess.TimeoutExpired):
        build_opener(ProxyHandler({})).open(request, timeout=PATIENCE).close()
        server.wait(PATIENCE)


def _code_cell(source: str) -> dict[str, Any]:
    blank: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source, **blank}
