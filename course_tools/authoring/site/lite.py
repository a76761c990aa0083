"""The lab: the course in JupyterLite, where Python runs in the browser."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from jupyter_core.paths import jupyter_path

from course_lib import paths
from course_lib.messages import say
from course_tools.authoring.site import lite_kernel, lite_wheels
from course_tools.course import languages
from course_tools.course.cells import PYTHON
from course_tools.tutor.learner import events
from course_tools.workspace import launcher, learners_copy

PYODIDE_VERSION = "314.0.3"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
_PYTHON = "3.14"
_LOCK = "pyodide-lock.json"
_RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
_KERNEL_NEEDS = ["micropip", "ipython", "jedi"]
_HERE = Path(__file__).parent
_PAGE = _HERE / "lite_page"
LINES = _HERE / "theme" / "static" / "lines.js"  # the book has it too
_SCRIPTS = ["storage.js", "progress.js", "merging.js", "saving.js", "uploads.js", "notice.js"]


def link(language: str, notebook: str) -> str:
    """The address, from the top of the site, that opens `NN_name.ipynb` or `problems/…`."""
    path = notebook if language == "en" else f"{language}/{notebook}"
    return f"lab/lab/index.html?path={quote(path)}"


def write_lab(out: Path, pyodide: Path | None) -> None:
    """Fill the folder `out`. Python comes from the folder `pyodide`, or else from its makers."""
    if pyodide:
        copy_pyodide(pyodide, out)
    startup = f"/lib/python{_PYTHON}/site-packages/{lite_wheels.STARTUP}"
    kernel = {
        "pyodideUrl": f"{'./pyodide/' if pyodide else CDN}pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": lite_wheels.write_wheels(out),
            "env": {"PYTHONSTARTUP": startup},
        },
    }
    settings = json.loads((launcher.SETTINGS / "overrides.json").read_bytes())
    documents = settings["@jupyterlab/docmanager-extension:plugin"]
    documents["autosaveInterval"] = 2
    documents["defaultViewers"]["jsonl"] = "Editor"  # its own viewer fails on a blank line
    config = {
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": settings,
        # Forget the open tabs. Each would start a Python of its own at the next visit.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
    }
    words = {}
    with TemporaryDirectory() as scratch:
        for language in languages.available():
            with languages.speaking(language):
                learners_copy.copy_course(Path(scratch))
                words[language] = _words()
        Path(scratch, events.FILE_NAME).unlink()  # the page makes it
        extensions = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
        write_jupyterlite(out, Path(scratch), config, extensions)
    _add_notice(out / "lab", {"words": words, "kernelspec": PYTHON["kernelspec"]})


def _words() -> dict[str, str]:
    fields = {name: f"{{{name}}}" for name in ("name", "old", "count", "cause")}  # for the page
    return {
        "loading": say("Python is loading. You can read while you wait."),
        "busy": say("Python is working. The first cells also download libraries."),
        "ready": say("Python is ready."),
        "failed": say("Python is not running. Check your connection, and reload the page."),
        "kept": say(
            "Your work is saved in this browser only. If you clear its data, or close a private "
            "window, the work is gone."
        ),
        "may_go": say(
            "The browser may also delete it: Safari does after seven days without a visit. "
            "Download your work when you stop."
        ),
        "lasting": say("The browser has agreed not to delete it by itself."),
        "cut_off": say(
            "Here Python cannot use your files, so it keeps no progress. It needs an https or "
            "localhost address, and in some browsers a window that is not private."
        ),
        "add": say("Add a handout, CSV or progress file"),
        "download": say("Download this notebook"),
        "progress": say("Download your progress"),
        "book": say("Back to the course"),
        "close": say("Close"),
        "added": say("{name} is now among your files.", **fields),
        "csv": say('A notebook in the same folder reads it with pd.read_csv("{name}").', **fields),
        "taken": say(
            "You already have {old}, and it is unchanged. The other file is now called {name}.",
            **fields,
        ),
        "not_added": say("The file could not be added: {cause}", **fields),
        "merged": say(
            "That progress is added to yours, and nothing is replaced. New lines: {count}.",
            **fields,
        ),
        "nothing_new": say("You already have all the progress in that file."),
        "no_progress": say(
            "That is not a progress file of this course, so your progress is unchanged. The file "
            "is now called {name}.",
            **fields,
        ),
        "both": say(
            "Two tabs changed the same part of {old}. Both versions are kept: one is in {old}, "
            "and the other is in {name}.",
            **fields,
        ),
    }


def _add_notice(app: Path, given: dict[str, Any]) -> None:
    given = given | {"progressFile": events.FILE_NAME, "progressHeader": events.HEADER}
    scripts = [path.read_text("utf-8") for path in (LINES, *(_PAGE / name for name in _SCRIPTS))]
    script = "\n".join([f"const GIVEN = {json.dumps(given)};", *scripts])
    # In the page itself, so that it runs before JupyterLite, and no cache holds an older one.
    page, notice = app / "index.html", (_PAGE / "notice.html").read_text("utf-8")
    notice += f'<script type="module">{script}</script>'
    page.write_text(page.read_text("utf-8").replace("</body>", f"{notice}</body>"), "utf-8")
    for name in ("NotoSansKR-Regular.otf", "OFL.txt"):
        shutil.copyfile(paths.LOCALE / name, app / name)


def copy_pyodide(pyodide: Path, out: Path) -> None:
    """Copy the part of a release that the course uses."""
    try:
        lock = json.loads((pyodide / _LOCK).read_bytes())
        needed = [*_KERNEL_NEEDS, *lite_wheels.IN_PYODIDE]
        lock["packages"] = lite_kernel.with_dependencies(needed, lock["packages"])
        files = _RUNTIME + [package["file_name"] for package in lock["packages"].values()]
        fits = lock["info"]["python"].startswith(f"{_PYTHON}.")
    except (OSError, ValueError, KeyError, TypeError):
        files, fits = [], False
    if not (fits and all((pyodide / name).is_file() for name in files)):
        raise ValueError(
            say(
                "{path} is not a full Pyodide {version}. Unpack pyodide-{version}.tar.bz2 from "
                "github.com/pyodide/pyodide/releases, and name the folder that holds {lock}.",
                path=pyodide,
                version=PYODIDE_VERSION,
                lock=_LOCK,
            )
        )
    (out / "pyodide").mkdir(parents=True, exist_ok=True)
    for name in files:
        shutil.copyfile(pyodide / name, out / "pyodide" / name)
    (out / "pyodide" / _LOCK).write_text(json.dumps(lock), "utf-8")


def write_jupyterlite(
    out: Path, files: Path, config: dict[str, Any], extensions: list[str]
) -> None:
    """Add JupyterLite to `out`, with these extensions and none other that is installed here."""
    build = {
        "apps": ["lab"],
        "contents": [str(files)],
        "federated_extensions": list(map(_extension, extensions)),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    with TemporaryDirectory() as scratch:
        for name, content in {
            "jupyter_lite_config.json": {"LiteBuildConfig": build},
            "jupyter-lite.json": {"jupyter-config-data": config | {"exposeAppInBrowser": True}},
        }.items():
            Path(scratch, name).write_text(json.dumps(content), "utf-8")
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build", "--output-dir=site"],
            cwd=scratch,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise OSError(say("JupyterLite could not be built:\n{log}", log=done.stderr))
        shutil.copytree(Path(scratch, "site"), out, dirs_exist_ok=True)


def _extension(name: str) -> str:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return folder
    raise OSError(
        say("JupyterLab's extension {name} is missing. Install the course again.", name=name)
    )
