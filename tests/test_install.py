"""The course as a stranger installs it: into a folder with a space and Hangul."""

import csv
import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.confining import GRADE_FLAGS

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")
NOT_UTF8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
PIP_HAS_OTHER_PLANS = {"PIP_USER": "yes", "PIP_REQUIRE_VIRTUALENV": "1", "PIP_PREFIX": "elsewhere"}


def run(*command, cwd, **environment):
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ
        | {"PYTHONPATH": "", "COURSE_CACHE": str(Path(cwd, ".venv", "installed"))}
        | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def succeed(*command, cwd, **environment):
    result = run(*command, cwd=cwd, **environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.mark.parametrize("can_replace_process", [True, False])
def test_run_py_sets_up_a_fresh_clone(clone, can_replace_process):
    start = f"import run; run.CAN_REPLACE_PROCESS = {can_replace_process}"
    start += "; raise SystemExit(run.main(['lab', '--version']))"
    succeed(sys.executable, "-c", start, cwd=clone, **NOT_UTF8, **PIP_HAS_OTHER_PLANS)
    assert (clone / "my-course" / "00_start_here.ipynb").exists()
    failing = start.replace("'--version'", "'--fresh', '42'")
    result = run(sys.executable, "-c", failing, cwd=clone, UV_OFFLINE="1", **NOT_UTF8)
    assert (result.returncode, "no lesson '42'" in result.stderr) == (1, True)


def test_run_py_starts_where_python_skips_the_link_to_the_course(clone, tmp_path):
    succeed(sys.executable, "run.py", "--help", cwd=clone)
    (link,) = clone.glob(".venv/**/site-packages/*model_metrics_course.pth")
    link.unlink()  # it may be shared with uv's cache
    link.touch()
    succeed(sys.executable, clone / "run.py", "lab", "--version", cwd=tmp_path)
    assert (tmp_path / "my-course" / "00_start_here.ipynb").exists()


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone") / "내 수업"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "uv.lock", "my-course"))
    return folder


@pytest.fixture(scope="module")
def pinned(tmp_path_factory):
    """The versions that run.py would choose today, for every system."""
    folder = tmp_path_factory.mktemp("pinned")
    shutil.copy(ROOT / "pyproject.toml", folder)
    succeed(UV, "export", "--all-extras", "--no-emit-project", "-o", "pinned.txt", cwd=folder)
    return folder / "pinned.txt"


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
@pytest.mark.parametrize("system", ["manylinux_2_28", "apple-darwin", "pc-windows-msvc"])
def test_every_common_system_gets_wheels(pinned, system, machine, tmp_path):
    platform = f"{machine}-{system}"
    # PyYAML has no wheel for Python 3.11 on Windows on ARM.
    for minor in range(12 if platform == "aarch64-pc-windows-msvc" else 11, 15):
        target = ["--python-platform", platform, "--python-version", f"3.{minor}"]
        install = [UV, "pip", "install", "--dry-run", "--no-build", "--no-deps", *target]
        succeed(*install, "--python", sys.executable, "--target", tmp_path, "-r", pinned, cwd=ROOT)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('dependencies = ["numpy"]', "Check the network"),
        ('dependencies = ["library"]\ntool.uv.sources.library.path = "library"', "no ready-made"),
        ('requires-python = ">=3.99"', "needs Python 3.11"),
        ("[", "The lines above say why"),
    ],
)
def test_run_py_names_the_cause_of_a_failure(tmp_path, line, advice):
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / ".uv" / "bin").mkdir(parents=True)
    shutil.copy(UV, tmp_path / ".uv" / "bin")
    needs, _, sources = line.partition("\n")
    project = f'{sources}\n[project]\nname = "a"\nversion = "1"\n{needs}'
    (tmp_path / "pyproject.toml").write_text(project, "utf-8")
    (tmp_path / "library").mkdir()
    unbuildable = '[build-system]\nrequires = []\nbuild-backend = "no_compiler"'
    (tmp_path / "library" / "pyproject.toml").write_text(unbuildable, "utf-8")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = {
            "UV_DEFAULT_INDEX": f"http://127.0.0.1:{deaf.getsockname()[1]}",
            "UV_HTTP_RETRIES": "0",
            "UV_PYTHON_DOWNLOADS": "never",
            "UV_PYTHON": "3.99" if "3.99" in line else sys.executable,
        }
        result = run(sys.executable, "run.py", cwd=tmp_path, **settings)
    *from_uv, last = result.stderr.splitlines()
    assert result.returncode == 1 and from_uv and advice in last


def a_wheel(folder):
    succeed(UV, "build", "--wheel", "--out-dir", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert [n for n in archive.namelist() if "__pycache__" in n or "checkpoints" in n] == []
    return wheel.as_uri()


def test_a_git_url_gives_the_whole_course(tmp_path):
    install = [UV, "pip", "install", "--no-deps", "--python", sys.executable, "--target", tmp_path]
    succeed(*install, f"model-metrics-course @ git+{ROOT.as_uri()}", cwd=ROOT)
    tracked = succeed("git", "ls-tree", "-r", "--name-only", "HEAD", "notebooks", cwd=ROOT).stdout
    bundled = tmp_path / "course_lib" / "_bundled"
    assert tracked and [name for name in tracked.split() if not (bundled / name).exists()] == []


def test_a_wheel_serves_learner_lecturer_and_grader(tmp_path):
    home = tmp_path / "내 수업"
    home.mkdir()
    address = a_wheel(tmp_path)
    succeed(UV, "venv", "--python", sys.executable, home / "env", cwd=home)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    install = [UV, "pip", "install", "--python", home / "env"]  # in ROOT, for its pinned date
    succeed(*install, f"model-metrics-course @ {address}", cwd=ROOT)

    def course(*words):
        # Python warns of any file that is opened without naming its encoding.
        strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
        result = run(scripts / "course", *words, cwd=home, **NOT_UTF8, **strict)
        warned = [line for line in result.stderr.splitlines() if "EncodingWarning" in line]
        assert [line for line in warned if "course_lib" in line] == []
        return result

    def works(*words):
        result = course(*words)
        assert result.returncode == 0, result.stderr

    def is_korean(path):
        return "니다" in (home / path).read_text("utf-8")

    for language in ("en", "ko"):
        works("lab", language, "--lang", language, "--version")
        assert is_korean(f"{language}/problems/12_choosing_a_metric.ipynb") == (language == "ko")
    assert ".[teach]" in course("slides", "--out", "decks").stderr

    succeed(*install, f"model-metrics-course[teach] @ {address}", cwd=ROOT)
    for language in ("en", "ko"):
        out, korean = Path("발표", language), language == "ko"
        for words in (["slides", "04"], ["assign", "03"], ["solutions"]):
            works(*words, "--out", out / words[0], "--lang", language)
        assert is_korean(out / "slides" / "04_recall_covid.html") == korean
        assert is_korean(out / "assign" / "handout_03_precision_spam.ipynb") == korean

        handed_in = home / out / "handed in" / "김하나"
        handed_in.mkdir(parents=True)
        shutil.copy(home / out / "solutions" / "problems" / "03_precision_spam.ipynb", handed_in)
        works("grade", out / "handed in", "--out", out / "성적", "--lang", language, *GRADE_FLAGS)
        assert is_korean(out / "성적" / "summary.html") == korean
        with (home / out / "성적" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            (row,) = csv.DictReader(file)
        assert (row["student"], row["score"]) == ("김하나", row["max_score"])

    assert ".[site]" in course("site", "--out", "사이트").stderr
    succeed(*install, f"model-metrics-course[site] @ {address}", cwd=ROOT)
    shutil.copytree(ROOT / "docs" / "example_course" / "turbines", home / "turbines")
    (home / "course.toml").write_text('lessons = ["13", "turbines"]', "utf-8")
    works("site", "--out", "사이트", "--course", "course.toml")
    assert "room 214" in (home / "사이트" / "en" / "turbines.html").read_text("utf-8")
    assert [is_korean(f"사이트/{each}/13_splits_and_leakage.html") for each in ("en", "ko")] == [
        0,
        1,
    ]
    # scikit-learn scores nan where it cannot encode the path that it is installed in.
    page = (home / "사이트" / "en" / "13_splits_and_leakage.html").read_text("utf-8")
    assert "Splits and leakage" in page and not re.search(r"\bnan\b", page)
    assert (home / "사이트" / "lab" / "files" / "ko" / "turbines.ipynb").exists()


def test_colab_keeps_its_versions_and_shows_the_stored_results(tmp_path):
    succeed(UV, "venv", "--python", sys.executable, tmp_path / "env", cwd=ROOT)
    pip = ["--python", tmp_path / "env"]
    succeed(UV, "pip", "install", *pip, "-r", ROOT / "tests" / "colab.txt", "nbval", cwd=ROOT)
    before = succeed(UV, "pip", "freeze", *pip, cwd=ROOT).stdout.splitlines()
    succeed(UV, "pip", "install", *pip, ROOT, cwd=ROOT)
    assert set(before) <= set(succeed(UV, "pip", "freeze", *pip, cwd=ROOT).stdout.splitlines())

    # Between them: an interactive, a report, and trees. COURSE_COLAB="*" runs every lesson.
    patterns = os.environ.get("COURSE_COLAB", "05 12").split()
    lessons = [path for p in patterns for path in ROOT.glob(f"notebooks/{p}_*.ipynb")]
    for file in (*lessons, ROOT / "notebooks" / "conftest.py"):
        shutil.copy(file, tmp_path)
    python = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    succeed(python, "-m", "pytest", "--nbval", *(path.name for path in lessons), cwd=tmp_path)
