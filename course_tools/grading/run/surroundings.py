"""What a student's code finds around it: the installation, and a short list of variables."""

import mimetypes
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from course_lib import paths
from course_tools.course import languages
from course_tools.course.index import STOCK_ONLY
from course_tools.grading.run.steps import Setup
from course_tools.tutor.learner.events import KEEP_NOTHING

PACKAGES = [paths.LOCALE.parent, Path(__file__).resolve().parents[2]]

_SETTINGS = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "NBGRADER_EXECUTION": "autograde",  # tests written for nbgrader may ask for it
    "PYTHONHASHSEED": "0",  # the order of a set must not change a score
    "PYTHONNOUSERSITE": "1",
    "PYTHONUTF8": "1",
    "PIP_DRY_RUN": "1",  # for pip started in a way that the shell does not see
    "PIP_NO_INDEX": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # `n_jobs` gives the same results in one process
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "USER": "student",
    "USERNAME": "student",
}
# Without these, Python may not start.
_PASSED_ON = ["LD_LIBRARY_PATH", "PYTHONHOME"]
if os.name == "nt":
    _PASSED_ON += ["SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATH", "PATHEXT"]
_HOME = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"]

# Never a whole prefix, which may be a home folder, and in .venv holds the cache of built lessons.
_PYTHON_PARTS = ["bin", "lib", "lib64", "share/zoneinfo", "pyvenv.cfg", "Python", "Resources"]
_SYSTEM = {
    "/": "bin sbin lib lib64 nix/store",
    "/usr": "bin sbin lib lib64 libexec share local/bin local/lib local/share/fonts",
    "/etc": "ld.so.cache localtime fonts matplotlibrc",
    "/dev": "zero random urandom",
    "/proc": "cpuinfo meminfo stat self/maps self/stat self/statm self/status",
    "/sys": "devices/system/cpu",
}
if sys.platform == "darwin":
    _SYSTEM |= {
        "/System": "Library Cryptexes Volumes/Preboot/Cryptexes",
        "/Library": "Fonts",
        "/var": "db/timezone db/dyld select",
        "/opt/homebrew": "Cellar",
        "/usr/local": "Cellar",
    }


def _libraries() -> list[Path]:
    """The folders on the import path that packages were installed into, and no others."""
    folders = [Path(entry).resolve() for entry in sys.path if entry]
    return [folder for folder in folders if next(folder.glob("*.dist-info"), None)]


def _python() -> list[Path]:
    prefixes = {sys.prefix, sys.base_prefix}
    return [Path(prefix, part) for prefix in prefixes for part in _PYTHON_PARTS]


def installation() -> list[Path]:
    """All that a student's code may read, besides its own folders.

    A clone also holds the lecturer's downloads and results, so only its parts are named.
    """
    system = [Path(root, name) for root, names in _SYSTEM.items() for name in names.split()]
    course = [*PACKAGES, paths.NOTEBOOKS, paths.DATA]
    return [*system, *map(Path, mimetypes.knownfiles), *_python(), *_libraries(), *course]


def variables() -> dict[str, str]:
    """The environment in which a supervisor starts."""
    found_anyway = {part.resolve() for part in _python()}
    import_path = [
        folder
        for folder in dict.fromkeys([PACKAGES[0].parent, *_libraries()])
        if found_anyway.isdisjoint(folder.parents)
    ]
    chosen = {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(str, import_path)),
    }
    passed_on = {
        name: os.environ[name] for name in [*_PASSED_ON, languages.SETTING] if name in os.environ
    }
    return _SETTINGS | KEEP_NOTHING | STOCK_ONLY | chosen | passed_on


def move_in(scratch: Path, setup: Setup) -> None:
    """Point a supervisor's variables, which every student's process inherits, at `scratch`."""
    os.environ.update(dict.fromkeys(_HOME, str(scratch / "home")))
    os.environ["MPLCONFIGDIR"] = str(setup.font_cache)
    if setup.readable is not None and os.name == "posix":
        # For a Python that the notebook starts, which may not list the folder of the packages.
        links = scratch / "packages"
        links.mkdir()
        for package in PACKAGES:
            (links / package.name).symlink_to(package)
        os.environ["PYTHONPATH"] = os.pathsep.join([str(links), os.environ["PYTHONPATH"]])
        sys.path.append(str(links))  # `multiprocessing` hands this list on
        setup.readable.append(links)


@contextmanager
def own_folders(scratch: Path) -> Iterator[tuple[Path, Path]]:
    """A new working folder and a new home, for one run of one notebook."""
    run = Path(tempfile.mkdtemp(dir=scratch))
    folder, home = run / "notebook", scratch / "home"
    try:
        folder.mkdir()
        # Libraries remember where home is, so its path stays. What cannot be deleted is moved away.
        with suppress(OSError):
            home.rename(run / "earlier")
        home.mkdir(exist_ok=os.name == "nt")  # where an open file stops a move
        yield folder, home
    finally:
        for each in (run, home):
            shutil.rmtree(each, ignore_errors=True)


def font_cache() -> Path:
    """Where Matplotlib's list of fonts is kept between runs. No student's code writes there."""
    cache = os.environ.get("COURSE_CACHE") or user_cache_path("model-metrics-course")
    return Path(cache, "fonts").absolute()
