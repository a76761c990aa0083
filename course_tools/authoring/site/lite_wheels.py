"""Pack what Python needs in the browser, from what is installed here.

A library that a lesson newly imports must be added to one of the two lists below.
"""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from course_lib import paths
from course_tools.authoring.site import lite_kernel
from course_tools.course import index, languages
from course_tools.course.lesson import checks_in

FOLDER = "wheels"
STARTUP = "course_startup.py"
IN_PYODIDE = ["matplotlib", "pandas", "scikit-learn", "sympy", "typing-extensions"]
_NOT_IN_PYODIDE = {
    "anywidget": "anywidget",
    "babel": "babel",
    "ipywidgets": "ipywidgets",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "psygnal": "psygnal",
}
# From the kernel's script to the top of the lab, which may be under any path of any host.
_FROM_KERNEL = "../../../../"
_TOOLS = Path(__file__).parents[2]


def write_wheels(lab: Path) -> list[str]:
    """Write them all. Gives the addresses of those that the kernel needs at its start."""
    later = {
        module: write_wheel(lab, name, installed(name)) for module, name in _NOT_IN_PYODIDE.items()
    }
    files = dict(_course())
    fonts = {path: files.pop(path) for path in list(files) if path.endswith(".otf")}
    later["matplotlib"] = write_wheel(lab, "fonts", fonts)
    # One expression, because it runs among the learner's own names.
    startup = f"__import__('course_kernel').start({IN_PYODIDE!r}, {later!r})"
    files |= {
        STARTUP: startup.encode(),
        "course_kernel.py": Path(lite_kernel.__file__).read_bytes(),
        "course-0.dist-info/METADATA": b"Metadata-Version: 2.1\nName: course\nVersion: 0\n",
    }
    return [write_wheel(lab, "comm", installed("comm"))[0], write_wheel(lab, "course", files)[0]]


def write_wheel(lab: Path, name: str, files: Mapping[str, bytes]) -> tuple[str, str]:
    """Gives its address and hash. The hash is in its name, so no cache can serve an old one."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    digest = sha256(packed.getvalue()).hexdigest()
    path = f"{FOLDER}/{name.replace('-', '_')}-0-0{digest[:12]}-py3-none-any.whl"
    (lab / FOLDER).mkdir(parents=True, exist_ok=True)
    (lab / path).write_bytes(packed.getvalue())
    return _FROM_KERNEL + path, digest


def installed(name: str) -> dict[str, bytes]:
    """A library's Python, data and licence, without the world's other languages."""
    spoken = {"root", *languages.available()}
    return {
        file.as_posix(): file.read_binary()
        for file in distribution(name).files or []
        if not {"..", "__pycache__", "tests", "labextension", "nbextension"} & set(file.parts)
        and file.suffix not in (".so", ".pyd")  # psygnal's are only a faster copy of its Python
        and file.name not in ("RECORD", "direct_url.json")
        and (file.parent.name != "locale-data" or file.stem.split("_")[0] in spoken)
    }


def _course() -> Iterator[tuple[str, bytes]]:
    """The learner's half of the course, laid out as in its own wheel."""
    library = Path(paths.__file__).parent
    code = [*library.rglob("*"), *_TOOLS.glob("*.py")]
    code += [*_TOOLS.glob("course/*"), *_TOOLS.glob("tutor/**/*"), *_TOOLS.glob("report/**/*")]
    for file in code:
        path = file.relative_to(library.parent if file.is_relative_to(library) else _TOOLS.parent)
        if (
            file.is_file()
            and file.suffix != ".po"
            and not {"__pycache__", "_bundled"} & set(path.parts)
        ):
            yield path.as_posix(), file.read_bytes()

    def bundled(file: Path) -> str:
        return f"course_lib/_bundled/{file.relative_to(paths.DATA.parent).as_posix()}"

    for file in [*paths.DATA.glob("*.csv"), *paths.DATA.glob("*.json")]:
        yield bundled(file), file.read_bytes()
    for lesson in index.stock():
        yield bundled(lesson.record), lesson.for_students().as_json().encode()
        yield from ((bundled(file), file.read_bytes()) for file in checks_in(lesson.folder))
