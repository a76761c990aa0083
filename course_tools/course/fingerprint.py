"""Tell whether a stored result can still be trusted."""

import sys
from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from course_lib import paths

_LIBRARIES = ["anywidget", "ipython", "matplotlib", "numpy", "pandas", "scikit-learn", "sympy"]


def digest(*parts: object) -> str:
    """A short name for these bytes, texts or numbers."""
    hashed = sha256()
    for part in parts:
        hashed.update(sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest())
    return hashed.hexdigest()[:16]


def software(also: Iterable[Path]) -> str:
    """Changes with Python, a library, the data, the course's code or one of the files `also`."""
    hashed = sha256(ascii([sys.version, *map(version, _LIBRARIES)]).encode("ascii"))
    folders = [Path(paths.__file__).parent, Path(__file__).parents[1], paths.DATA]
    files = [path for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
    # Translations change no result, so they count only among `also`.
    for path in (*(file for file in files if file.suffix not in (".pyc", ".po", ".mo")), *also):
        hashed.update(path.read_bytes())
    return hashed.hexdigest()
