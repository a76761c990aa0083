"""Where the course's files are: beside the package in a clone, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

LOCALE = _PACKAGE / "locale"
DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
PROBLEMS = NOTEBOOKS / "problems"
SOURCE = NOTEBOOKS / "source"
ROUTES = NOTEBOOKS / "routes"
INDEX = NOTEBOOKS / "index"
