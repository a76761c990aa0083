import os

import pytest
from playwright.sync_api import sync_playwright

from course_lib import paths
from course_tools.authoring.site import lite, write_books
from course_tools.course import languages
from harness.chromium import launch_chromium
from harness.lab import pyodide_folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def pyodide():
    try:
        return pyodide_folder()
    except OSError as error:
        give_up = pytest.fail if os.environ.get("GITHUB_ACTIONS") else pytest.skip
        give_up(f"Pyodide could not be downloaded ({error}). Set COURSE_PYODIDE to its folder.")


@pytest.fixture(scope="session")
def lite_lab(tmp_path_factory, pyodide):
    """The site's lab, two folders below the top of what is served."""
    lab = tmp_path_factory.mktemp("host") / "my class" / "lab"
    lite.write_lab(lab, pyodide)
    return lab


@pytest.fixture(scope="session")
def books(tmp_path_factory):
    """Lesson 05's book and deck in each language, two folders below the top of what is served."""
    top = tmp_path_factory.mktemp("host") / "some" / "path"
    master = paths.SOURCE / "05_precision_recall_tradeoff" / "lesson.py"
    write_books(top, [master], languages.available())
    return top
