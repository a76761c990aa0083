"""Work out which lessons or files a command names."""

from pathlib import Path

from course_lib import paths
from course_lib.messages import say
from course_tools.course import index
from course_tools.course.lesson import MASTERS, Lesson


def lesson_named(name: str) -> Lesson:
    """The lesson of the course in use that has this number or name."""
    by_file = {Path(f"{lesson.name}.ipynb"): lesson for lesson in index.lessons()}
    return by_file[lessons_named(list(by_file), [name])[0]]


def lessons_named(files: list[Path], names: list[str]) -> list[Path]:
    """The files of the lessons named by number, by name or by a path. No name means all."""
    chosen: set[Path] = set()
    for name in names:
        wanted = _lesson_of(Path(name)).zfill(2)
        matches = {file for file in files if _lesson_of(file).startswith(wanted)}
        if not matches:
            known = ", ".join(sorted(set(map(_lesson_of, files))))
            raise ValueError(
                say(
                    "There is no lesson {name!r}. The lessons are: {known}.", name=name, known=known
                )
            )
        chosen |= matches
    return [file for file in files if file in chosen or not names]


def own_files(names: list[str]) -> list[Path]:
    """The names that are paths, and not the course's own. No lesson may stand in for one."""
    files = [path for path in map(Path, names) if path.is_file() or len(path.parts) > 1]
    own = [file for file in files if not _is_in_the_course(file)]
    for file in own:
        if not file.is_file():
            raise ValueError(
                say(
                    "There is no file {file}. Give a master's path, or a lesson's number.",
                    file=file,
                )
            )
    return own


def _is_in_the_course(file: Path) -> bool:
    """A lesson's folder, one of its masters, or a file that is named exactly like it."""
    lessons = {master.parent.name for master in paths.SOURCE.glob("*/lesson.py")}
    is_copy = file.suffix == ".py" and file.stem in lessons and file.exists()
    is_inside = file.resolve().is_relative_to(paths.NOTEBOOKS)
    return is_inside and _lesson_of(file) in lessons and not is_copy


def _lesson_of(file: Path) -> str:
    return file.resolve().parent.name if file.name in MASTERS else file.stem
