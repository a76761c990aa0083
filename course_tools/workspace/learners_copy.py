"""Give a learner their own copy of the course."""

import json
from contextlib import AbstractContextManager
from hashlib import sha256
from itertools import count
from pathlib import Path

from course_lib.messages import counted, say
from course_tools.course import index, languages, selection, ways
from course_tools.course.cells import has_tag
from course_tools.course.lesson import Place
from course_tools.course.lesson_names import lesson_named
from course_tools.course.writing import write_new, write_whole
from course_tools.tutor.learner import events
from course_tools.workspace import folding, home


def notebooks() -> list[Place]:
    """The lessons of the course in use, each with its problem set."""
    return [place for lesson in index.lessons() for place in lesson.notebooks]


def reference_pages() -> dict[str, str]:
    """The cheat sheet and the glossary, by their file names."""
    pages = sorted(languages.edition().glob("*.md"))
    return {page.name: ways.without_dead_links(page.read_text("utf-8")) for page in pages}


def data_files() -> dict[Path, bytes]:
    """The lecturer's own data, each file beside the notebook that reads it."""
    return {
        place.notebook.parent / name: (place.lesson.folder / name).read_bytes()
        for place in notebooks()
        for name in place.lesson.files
    }


def learners_copy(place: Place) -> str:
    """The notebook without outputs, and with its surprises folded. Interactives keep a still."""
    notebook = json.loads(place.original.read_text("utf-8"))
    cells = ways.followed(notebook["cells"], place.lesson.name, in_problems=place.in_problems)
    notebook["cells"] = list(cells)
    for cell in notebook["cells"]:
        folding.fold(cell)
        if cell["cell_type"] == "code":
            if has_tag(cell, "reveal") or not has_tag(cell, "interactive"):
                cell["outputs"] = []
            for part in (cell, *cell["outputs"]):
                if "execution_count" in part:
                    part["execution_count"] = None
    if not place.in_problems:
        home.add_practice(notebook["cells"], place.lesson)
    sources = json.dumps([cell["source"] for cell in notebook["cells"]])
    edition = sha256(sources.encode()).hexdigest()[:12]
    notebook["metadata"].setdefault("course", {})["edition"] = edition
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def language_of(directory: Path) -> str | None:
    """The language at the top of a learner's copy, if there is a copy."""
    files = [*directory.glob(home.NAME), *sorted(directory.glob("[0-9][0-9]_*.ipynb"))]
    named = (_about(file.read_bytes(), "language") for file in files)
    return next(filter(None, named), languages.ORIGINAL) if files else None


def own_folder(directory: Path) -> Path:
    """Where the notebooks of the current language belong. They have the same names in each."""
    is_first = language_of(directory) in (None, languages.current())
    return directory if is_first else directory / languages.current()


def in_language_of(directory: Path, chosen: str | None) -> AbstractContextManager[None]:
    """Speak the chosen language, or else that of the copy."""
    return languages.in_edition(chosen or language_of(directory) or languages.current())


def prepare(directory: Path, fresh_lesson: str | None) -> Path:
    """Make or complete the copy, and give the notebook to open first."""
    places = lesson_named(fresh_lesson).notebooks if fresh_lesson else []
    fresh = [add_fresh_copy(directory, place) for place in places]
    copy_course(directory)
    start = own_folder(directory) / notebooks()[0].notebook
    return fresh[0] if fresh else home.left_off(directory) or start


def copy_course(directory: Path) -> None:
    """Add whatever the folder lacks, and point out copies that are damaged or out of date."""
    if directory.exists() and not directory.is_dir():
        raise ValueError(
            say("{path} is a file. Name a folder for your copy of the course.", path=directory)
        )
    folder = own_folder(directory)
    if index.course().folder:
        write_whole(directory / index.PACKED, selection.packed())
    for name, text in (reference_pages() | {home.NAME: home.notebook()}).items():
        write_new(folder / name, text)
    for file, content in data_files().items():
        if not write_new(folder / file, content) and (folder / file).read_bytes() != content:
            why = say(
                "{path} differs from the course's. Rename it to get that.", path=folder / file
            )
            print(why)
    write_new(directory / events.FILE_NAME, events.HEADER)
    older = []
    for place in notebooks():
        copy, text = folder / place.notebook, learners_copy(place)
        write_new(copy, text)
        editions = [_about(each.read_bytes(), "edition") for each in (copy, *_fresh_copies(copy))]
        if _about(text.encode(), "edition") in editions:
            continue
        if editions[0]:
            older.append(place.lesson.number)
        else:
            print(
                say(
                    "{copy} may be damaged. Add `--fresh {lesson}` to get a new copy beside it.",
                    copy=copy,
                    lesson=place.lesson.number,
                )
            )
    if lessons := sorted(set(older)):
        print(
            counted(
                "Lesson {lessons} is from another edition of the course. It still works. Add "
                "`--fresh {first}` to get a new copy beside it.",
                "Lessons {lessons} are from another edition of the course. They still work. Add, "
                "for example, `--fresh {first}` to get a new copy beside yours.",
                count=len(lessons),
                lessons=", ".join(lessons),
                first=lessons[0],
            )
        )


def add_fresh_copy(directory: Path, place: Place) -> Path:
    """Put a new copy of the notebook beside the learner's own."""
    own = own_folder(directory) / place.notebook
    text = learners_copy(place)
    numbered = (own.with_stem(f"{own.stem}_fresh{n if n > 1 else ''}") for n in count(1))
    fresh = next(path for path in numbered if write_new(path, text))
    print(say("A fresh copy is in {path}. Your own is untouched.", path=fresh))
    return fresh


def _fresh_copies(copy: Path) -> list[Path]:
    return list(copy.parent.glob(f"{copy.stem}_fresh*.ipynb"))


def _about(content: bytes, key: str) -> str | None:
    try:
        return str(json.loads(content)["metadata"]["course"][key])
    except (ValueError, KeyError, TypeError):
        return None
