"""Set the course up, then run it. This needs only Python, and installs only into this folder.

python run.py lab       open the course in JupyterLab
python run.py test      run the tests, and every lesson under nbval
python run.py --help    list the commands for lecturers and graders
"""

# This file must start on an old Python too, so that uv can look for a newer one.
from __future__ import annotations

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)
CAN_REPLACE_PROCESS = os.name == "posix"
UV_HOME = ROOT / ".uv"
UV_VERSION = "uv==0.13.15"
# Some Pythons, such as the Microsoft Store's, tell pip where to install. Here that is our choice.
PIP_SETTINGS = {"PIP_USER": "no", "PIP_REQUIRE_VIRTUALENV": "no", "PIP_REQUIRE_HASHES": "no"}
PIP_OPTIONS = ["--quiet", "--disable-pip-version-check"]
TESTS = ["pytest", "--nbval", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
TESTS += ["--no-loadscope-reorder"]  # the lessons come last, and are short enough to share out
# The course's catalogue cannot be read before it is installed.
MESSAGES = {
    "setting_up": (
        "Setting up. The first time takes a minute or two, and needs the network.",
        "설치하고 있습니다. 처음에는 1, 2분쯤 걸리고, 인터넷이 필요합니다.",
    ),
    "no_pip": (
        "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv",
        "이 Python에는 pip이 없습니다. Debian이나 Ubuntu에서는: sudo apt install python3-venv",
    ),
    "network": (
        "Could not download what the course needs. Check the network, and try again.",
        "강좌에 필요한 파일을 내려받지 못했습니다. 인터넷 연결을 확인하고 다시 실행하세요.",
    ),
    "old_python": (
        "Could not install. This needs Python 3.11 or later.",
        "설치하지 못했습니다. Python 3.11 이상이 필요합니다.",
    ),
    "no_wheel": (
        "The library named above has no ready-made version for this Python on this system. "
        "Install a 64-bit Python 3.13, delete the folder .venv, and run this with that Python.",
        "위에 나온 라이브러리는 이 시스템의 이 Python용으로 미리 빌드된 버전이 없습니다. "
        "64비트 Python 3.13을 설치하고 .venv 폴더를 지운 다음, 그 Python으로 다시 실행하세요.",
    ),
    "failed": (
        "Could not install. The lines above say why.",
        "설치하지 못했습니다. 이유는 위에 나와 있습니다.",
    ),
}
# How uv and pip word each cause. A build can fail for want of the network, so the order counts.
CAUSES = {
    "old_python": "No interpreter found|python-build-standalone",
    "network": "Failed to fetch|error sending request|network was disabled|connection broken by",
    "no_wheel": "Failed to build `(?!model-metrics-course)|or wheel for the current platform",
}


def say(name: str) -> str:
    english, korean = MESSAGES[name]
    return korean if "--lang=ko" in "=".join(sys.argv) else english


def find_uv() -> Path | None:
    found = [path for name in ("uv", "uv.exe") for path in UV_HOME.glob(f"*/{name}")]
    return next((path for path in found if path.is_file()), None)


def install_uv() -> Path:
    """Use this Python's pip, or else the one that a new virtual environment brings."""
    print(say("setting_up"), file=sys.stderr)  # unlike stdout, it takes Hangul in any locale
    install = ["-m", "pip", "install", *PIP_OPTIONS, UV_VERSION]
    settings = {**os.environ, **PIP_SETTINGS}
    if succeeds([sys.executable, "-m", "pip", "--version"]):
        # An empty prefix cancels a configured one. Without --target, it would mean the root.
        place = ["--upgrade", "--prefix=", "--target", str(UV_HOME)]
        run_installer([sys.executable, *install, *place], settings)
    elif succeeds([sys.executable, "-m", "venv", str(UV_HOME)]):
        scripts = UV_HOME / ("Scripts" if os.name == "nt" else "bin")
        run_installer([str(scripts / "python"), *install, "--prefix", str(UV_HOME)], settings)
    else:
        sys.exit(say("no_pip"))
    return find_uv() or sys.exit(say("failed"))


def run_installer(command: list[str], settings: dict[str, str] | None = None) -> None:
    """Show what it says as it goes. If it fails, stop with the cause."""
    said = ""
    with subprocess.Popen(
        command, env=settings, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as installer:
        for line in installer.stderr or []:
            print(line, end="", file=sys.stderr)
            said += line
    if installer.returncode != 0:
        causes = (cause for cause, wording in CAUSES.items() if re.search(wording, said))
        sys.exit(say(next(causes, "failed")))


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def install_course(uv: Path) -> None:
    """Bring .venv up to date. Where it already is, this takes a moment and no network."""
    steps = [["--quiet"]]
    if not VENV.exists():
        # The libraries come first and are compiled, or the first lesson would wait for that.
        steps.insert(0, ["--no-install-project", "--compile-bytecode"])
        if sys.version_info[:2] >= OLDEST_PYTHON and "UV_PYTHON" not in os.environ:
            steps[0] += ["--python", sys.executable]
    for options in steps:
        make_link_relative()
        sync = [str(uv), "sync", "--project", str(ROOT), "--all-extras", "--inexact", *options]
        run_installer(sync)
    make_link_relative()


def make_link_relative() -> None:
    """Leave this folder's name out of the link from .venv to the course.

    Python 3.11 reads the link in the locale's encoding, and cannot start if the name does not fit.
    """
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for link in VENV.glob(f"{pattern}/*model_metrics_course.pth"):
            if not link.read_bytes().isascii():
                link.unlink()  # it may be shared with uv's cache
                link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def main(words: list[str]) -> int:
    # UTF-8 mode lets Python read Hangul in file names, whatever the locale.
    os.environ["PYTHONUTF8"] = "1"
    # Python skips the link from .venv to the course if it is marked hidden, as iCloud does.
    search_path = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    os.environ.setdefault("COURSE_CACHE", str(VENV / "lessons"))
    os.environ.pop("VIRTUAL_ENV", None)
    uv = find_uv() or install_uv()
    install_course(uv)
    command = [str(uv), "run", "--project", str(ROOT), "--no-sync"]
    if words[:1] == ["test"]:
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has tests of its own
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # they start Python hundreds of times
        command += [*TESTS, *words[1:]]
    else:
        command += ["course", *(words or ["--help"])]
    if CAN_REPLACE_PROCESS:
        os.execv(command[0], command)
    with subprocess.Popen(command) as child:
        while child.returncode is None:
            with suppress(KeyboardInterrupt):  # the child gets Ctrl+C too, and decides
                child.wait()
        return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
