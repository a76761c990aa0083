"""Make the notebooks from their masters, and tell when they are stale."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from course_lib import paths
from course_lib.messages import counted, say
from course_tools.authoring import masters
from course_tools.authoring.build import execution
from course_tools.authoring.masters import pacing
from course_tools.authoring.translation import proofs
from course_tools.course import languages
from course_tools.course.cells import add_tag, is_for_learners
from course_tools.course.writing import write_whole

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def build(chosen: list[Path], language: str = "", *, root: Path = paths.NOTEBOOKS) -> None:
    """Write the notebook of each chosen master."""
    for target, text in _generated(chosen, language, root, reuse=True):
        changed = not target.exists() or target.read_text("utf-8") != text
        if changed:
            write_whole(target, text)
        name = target.relative_to(root).as_posix()
        print(say("wrote {name}", name=name) if changed else say("unchanged {name}", name=name))


def check(chosen: list[Path], language: str = "", *, root: Path = paths.NOTEBOOKS) -> None:
    """Raise unless each notebook is what its master gives."""
    generated = _generated(chosen, language, root, reuse=False)
    stale = [path for path, text in generated if _differs(path, text)]
    refuse_stale([path.relative_to(root).as_posix() for path in stale])
    print(
        counted(
            "Up to date: {count} notebook.", "Up to date: {count} notebooks.", count=len(chosen)
        )
    )


def refuse_stale(names: list[str]) -> None:
    if names:
        listed = ", ".join(names)
        raise ValueError(
            say("Out of step with the masters: {names}. Run `course build`.", names=listed)
        )


def _generated(
    chosen: list[Path], language: str, root: Path, *, reuse: bool
) -> Iterator[tuple[Path, str]]:
    """Each notebook's place and text. Whoever builds it is still spoken to in their language."""
    language = language or languages.current()
    folder = languages.edition(language, root)
    texts = execution.on_all_cores(partial(_generate_in, language, reuse=reuse), chosen)
    return zip((masters.generated_path(master, folder) for master in chosen), texts, strict=True)


def _generate_in(language: str, master: Path, *, reuse: bool) -> str:
    with languages.speaking(language):
        return generate(master, reuse=reuse)


def generate(master: Path, *, reuse: bool = True) -> str:
    """The text of the notebook that learners get from this master."""
    notebook = _as_run(master, reuse=reuse)
    if languages.current() != languages.ORIGINAL and masters.is_stock(master):
        with languages.speaking(languages.ORIGINAL):
            english = _as_run(master, reuse=True)
        proofs.compare_runs(english, notebook, masters.name_of(master))
    if masters.is_problem_set(master):
        return as_text(notebook)
    notebook.cells = list(filter(is_for_learners, notebook.cells))
    _renumber(notebook)
    # A stored widget has no kernel behind it and would show an error. Its still picture stays.
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("name", None)
        for output in cell.get("outputs", []):
            if output.get("data", {}).pop(_WIDGET_VIEW, None):
                add_tag(cell, "interactive")
            if output.get("name") == "stderr" and masters.is_stock(master):
                raise ValueError(
                    say(
                        "{name}: a cell warns, and warnings hold paths. Mend the cause, or catch "
                        "the warning and print its message.\n{cell}\n{warning}",
                        name=masters.name_of(master),
                        cell=cell.source,
                        warning=output.text,
                    )
                )
    return as_text(notebook)


def _as_run(master: Path, *, reuse: bool) -> NotebookNode:
    if masters.is_problem_set(master):
        return masters.for_learners(masters.read(master), solved=False)
    if masters.is_stock(master):
        pacing.refuse_long_sittings(*masters.sittings(master), masters.name_of(master))
    return execution.run_lesson(master, reuse=reuse)


def as_text(notebook: NotebookNode) -> str:
    nbformat.validate(notebook)
    return f"{nbformat.writes(notebook)}\n"


def _renumber(notebook: NotebookNode) -> None:
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code_cells, start=1):
        for part in (cell, *cell.outputs):
            if "execution_count" in part:
                part.execution_count = count


def _differs(target: Path, text: str) -> bool:
    try:
        stored = _without_pixels(target.read_text("utf-8"))
    except (FileNotFoundError, json.JSONDecodeError):
        return True
    return bool(stored != _without_pixels(text))


def _without_pixels(text: str) -> Any:
    """Pixels differ between machines. A picture's alt text holds its numbers, and is compared."""

    def blank_image(bundle: dict[str, Any]) -> dict[str, Any]:
        return bundle | {"image/png": ""} if isinstance(bundle.get("image/png"), str) else bundle

    return json.loads(text, object_hook=blank_image)
