"""Write one notebook for a class, in which each student has their own numbers: `course assign`."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib.messages import Listing, say
from course_tools.authoring import masters
from course_tools.authoring.masters import endings, own_files
from course_tools.course import index, languages, selection
from course_tools.course.cells import add_tag
from course_tools.course.lesson import MASTERS, PROBLEMS, Place
from course_tools.course.lesson_names import lessons_named
from course_tools.course.writing import write_new
from course_tools.tutor.exercise import Exercise
from course_tools.tutor.exercises import registry
from course_tools.tutor.learner import personal

_RELATIVE_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\((?!\w+:|#)[^\s()]+\.(?:ipynb|md)\b[^\s()]*\)")


def assign(named: str, out: Path) -> None:
    """`named` is a lesson's number, or a folder with the lecturer's own masters."""
    master = _master_named(named)
    names = _file_names(master)
    key = next(filter(None, (_key_in_another_language(out / name) for name in names)), None)
    folder = out / languages.current() if key else out
    path = next((folder / name for name in names if (folder / name).exists()), folder / names[0])
    data = own_files.data_of(master.parent)
    for name, content in data.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            why = say(
                "{path} is another file of that name. Give `--out` a new folder.",
                path=folder / name,
            )
            raise ValueError(why)
    if not write_new(path, nbformat.writes(handout(master, key or personal.new_key())) + "\n"):
        raise ValueError(
            say(
                "{path} is already there, and students may have it. A new handout has other "
                "numbers, so give `--out` a new folder.",
                path=path,
            )
        )
    for name, content in data.items():
        write_new(folder / name, content)
    print(
        say(
            "Post {path} to the whole class. They save it in their copy of the course, or add it "
            "to the site's lab with the button at the top of the page.",
            path=path,
        )
    )
    if data:
        print(
            say("Post its data with it: {files}.", files=Listing([str(folder / x) for x in data]))
        )
    if index.course().folder:
        print(say("Grade it with the same `--course`."))
    elif not masters.is_stock(master):
        print(say("Grade it with `--problems {folder}`.", folder=master.parent))


def _file_names(master: Path) -> list[str]:
    """The handout's name, which no lesson has, and the one that stored handouts may have."""
    return [f"{start}{masters.name_of(master)}.ipynb" for start in ("handout_", "")]


def _key_in_another_language(path: Path) -> str | None:
    """A class with two languages has one key, so that an id gives the same numbers in both."""
    with suppress(OSError, ValueError):
        there = nbformat.read(path, as_version=4)
        language = there.metadata.get("course", {}).get("language", languages.ORIGINAL)
        if language != languages.current():
            ids = (cell.get("id", "").removeprefix("key-") for cell in there.cells)
            return next(filter(personal.is_key, ids), None)
    return None


def _master_named(named: str) -> Path:
    sets = [
        Place(each, in_problems=True).master for each in index.lessons() if each.problem_minutes
    ]
    path = Path(named)
    if index.course().folder and (own := [x for x in sets if x.parent.name == path.name]):
        return own[0]
    master = path if path.name == "problems.py" else path / "problems.py"
    if master.is_file():
        return master.resolve() if master.resolve() in masters.problem_sets() else master
    if not named[:1].isdigit() and (path.exists() or len(path.parts) > 1):
        raise ValueError(say("There is no file {file}. Give the folder that has it.", file=master))
    chosen = lessons_named(sets, [named])
    if len(chosen) > 1:
        raise ValueError(say("{name!r} fits several problem sets. Give one.", name=named))
    return chosen[0]


def handout(master: Path, key: str) -> NotebookNode:
    with _own_exercises(master) as own:
        notebook = _blank(master)
        cells = [cell for pair in pairwise(notebook.cells) for cell in _made_personal(*pair)]
    first_code = next(n for n, cell in enumerate(cells) if cell.cell_type == "code")
    place = min(first_code, 1)  # below the title
    cells[place:place] = [*_about_data(master), *_id_cells(key, own)]
    notebook.cells = [*cells, endings.how_to_hand_in()]  # in place of the last cell
    for cell in notebook.cells:
        if cell.cell_type == "code":
            add_tag(cell, "raises-exception")
    return notebook


def _blank(master: Path) -> NotebookNode:
    notebook = masters.for_learners(masters.read(master), solved=False)
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution") and cell.cell_type == "code":
            registry.find(cell.metadata.nbgrader.grade_id, Exercise)  # fails for an unknown id
    if not any(cell.metadata.get("nbgrader", {}).get("locked") for cell in notebook.cells):
        raise ValueError(say("{file} needs at least one problem with a test.", file=master))
    return notebook


def _about_data(master: Path) -> Iterator[NotebookNode]:
    if names := [f"`{name}`" for name in own_files.named_in(master.parent)]:
        text = say("Keep {files} in the same folder as this notebook.", files=Listing(names))
        yield new_markdown_cell(text, metadata={"tags": ["unmarked"]})


def _id_cells(key: str, own: str) -> list[NotebookNode]:
    text = say(
        "## Your student id\n\nYour numbers in this notebook follow from your id. In the next "
        'cell, write your id in quotes in place of `...`, as in `student_id = "ab123"`. Then '
        "choose *Run → Run All Cells*, and the problems appear with your numbers. Spaces, "
        "capital letters, and zeros at the start of a number make no difference."
    )
    problems = f', problems="{personal.packed(own)}"' if own else ""
    advice = say("Leave the lines below as they are.")
    code = (
        f"student_id = ...\n\n# {advice}\n"
        f"{languages.opening()}from course_lib.exercises import assignment, show_problem\n\n"
        f'assignment("{key}", student_id{problems})'
    )
    # The cell's id repeats the key, for the grader to compare.
    return [new_markdown_cell(text), new_code_cell(code, id=f"key-{key}")]


def _made_personal(cell: NotebookNode, following: NotebookNode) -> Iterator[NotebookNode]:
    yield cell
    marks = cell.metadata.get("nbgrader", {})
    if marks.get("locked"):
        cell.source = f"{cell.source.removesuffix(')')}, personal=True)"
    if cell.cell_type != "markdown":
        return
    name = following.metadata.get("nbgrader", {}).get("grade_id")
    if name and (family := registry.family_of(name)):
        prompt = f"\n\n{family.first.prompt}"
        if not cell.source.endswith(prompt):
            raise ValueError(say('{id} has givens, so it needs `exercise="{id}"`.', id=name))
        cell.source = cell.source.removesuffix(prompt)
        imports = "from course_lib.exercises import show_problem"
        yield new_code_cell(f'{imports}\n\nshow_problem("{name}")')
    cell.source = _RELATIVE_LINK.sub(r"\1", cell.source)


@contextmanager
def _own_exercises(master: Path) -> Iterator[str]:
    """Inside this block, the exercises beside a lecturer's master can be found. Gives the text."""
    file = master.with_name("exercises.py")
    is_own = not masters.is_stock(master) and file.is_file()
    if not masters.is_stock(master) and master.with_name("problem_checks.py").exists():
        raise ValueError(
            say(
                "A handout carries only `exercises.py`. Move the checks of `problem_checks.py` in "
                "{folder} there.",
                folder=master.parent.name,
            )
        )
    source = file.read_text("utf-8-sig") if is_own else ""
    try:
        try:
            with chdir(master.parent):  # where its checks find its data
                registry.try_out(registry.use_own(source))
        except Exception as error:
            why = say("{file} cannot be used: {cause}", file=file, cause=repr(error))
            raise ValueError(why) from error
        yield source
    finally:
        registry.use_own("")


@contextmanager
def as_notebooks(place: Path) -> Iterator[Path]:
    """A lecturer's folder or `course.toml`, for the grader: a folder with each set's notebook."""
    place = place.parent if place.name == PROBLEMS else place
    found = list(filter(_is_master, sorted(place.rglob(PROBLEMS))))
    if not (found or (place.is_file() and place.suffix != ".ipynb")):
        yield place
        return
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, place.resolve().name)
        if not found:
            for folder in selection.own_problem_sets(place):
                for name, content in own_files.data_of(folder).items():
                    write_new(copy / folder.name / name, content)
                _write_for_grader(folder / PROBLEMS, copy / folder.name)
        else:
            shutil.copytree(place, copy)
            for master in found:
                home = copy / master.parent.relative_to(place)
                # A handout that was written into the folder is no second problem set.
                handouts = (f"**/{file}" for file in _file_names(master))
                for unwanted in (*MASTERS, "exercises.py", *handouts):
                    for path in list(home.glob(unwanted)):
                        path.unlink()
                _write_for_grader(master, home)
        yield copy


def _is_master(file: Path) -> bool:
    return ".ipynb_checkpoints" not in file.parts and b"# %%" in file.read_bytes()


def _write_for_grader(master: Path, folder: Path) -> None:
    with _own_exercises(master) as own:
        notebook = _blank(master)
    notebook.metadata.course.exercises = own
    write_new(folder / f"{masters.name_of(master)}.ipynb", nbformat.writes(notebook))
