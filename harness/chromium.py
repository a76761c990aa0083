"""Start the system's Chromium, for the benchmarks and the browser tests."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

NAMES = ["chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def chromium_path() -> str:
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        raise FileNotFoundError("No Chromium found. Install it, or set CHROMIUM to its path.")
    return path


def launch_chromium(playwright: Playwright) -> Browser:
    """A headless browser that makes no requests of its own."""
    return playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
