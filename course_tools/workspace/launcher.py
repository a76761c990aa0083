"""Open a learner's copy in JupyterLab."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from course_tools.course import index, languages

# Without this, a "python3" kernel that the user once installed would hide the course's own.
OWN_KERNEL_FIRST = {"JUPYTER_PREFER_ENV_PATH": "1"}
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_CAN_REPLACE_PROCESS = os.name == "posix"
SETTINGS = Path(__file__).with_name("lab_settings")


def save_stills(model: dict[str, Any], **_: Any) -> None:
    """JupyterLab calls this before it saves a file. A widget is saved as its still or its HTML.

    The widget manager's saveState is not enough. It keeps only widgets that have a kernel behind
    them, so the first save after a restart leaves "model not found" in their place.
    """
    if model.get("type") != "notebook" or not model.get("content"):
        return
    notebook = model["content"]
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    bundles = [output.get("data", {}) for output in outputs]
    for bundle in bundles:
        if "image/png" in bundle or "text/html" in bundle:
            bundle.pop(_WIDGET_VIEW, None)
    if not any(_WIDGET_VIEW in bundle for bundle in bundles):
        notebook["metadata"].pop("widgets", None)


def lab_command(directory: Path, first: Path, options: list[str]) -> list[str]:
    """The command that opens JupyterLab in this folder, on the notebook `first`."""
    import zmq

    wants_log = any(re.search("log.level|^--debug", option) for option in options)
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={directory.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(first.relative_to(directory).as_posix())}",
        f"--LabApp.app_settings_dir={SETTINGS}",
        f"--ContentsManager.pre_save_hook={__name__}.{save_stills.__name__}",
        # The extension manager asks the network for a list at every start.
        "--LabApp.extension_manager=readonly",
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        # Without these two, every start would print warnings that alarm a beginner.
        "--ServerApp.jpserver_extensions=nbgrader.server_extensions.formgrader=False",
        *(["--MappingKernelManager.transport_encryption=auto"] if zmq.has("curve") else []),
        # The usual log would push our own messages off the screen. The address is still printed.
        *([] if wants_log else ["--log-level=ERROR"]),
        *options,
    ]


def takes_value(option: str) -> bool:
    """Whether the word after this option of JupyterLab belongs to it."""
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    switches = {*LabApp.flags, *flags, "version", "help-all"}
    return "=" not in option and option.lstrip("-") not in switches


def lab_environment() -> dict[str, str]:
    # Each notebook chooses its own language, and finds its course in the copy.
    inherited = {name: value for name, value in os.environ.items() if name != index.SETTING}
    return {**inherited, **OWN_KERNEL_FIRST, "PYTHONUTF8": "1", languages.SETTING: "en"}


def open_lab(directory: Path, first: Path, options: list[str]) -> int:
    """Run JupyterLab until it is stopped."""
    command = lab_command(directory, first, options)
    if _CAN_REPLACE_PROCESS:
        os.execve(sys.executable, command, lab_environment())
    with subprocess.Popen(command, env=lab_environment()) as server:
        while server.returncode is None:
            with suppress(KeyboardInterrupt):  # JupyterLab gets Ctrl+C too, and decides
                server.wait()
        return server.returncode
