"""Run a lesson's master in a fresh kernel, and fill in the numbers of its prose."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from platformdirs import user_cache_path

from course_lib import paths
from course_lib.messages import language_code, say
from course_tools.authoring import masters
from course_tools.authoring.build import sockets
from course_tools.authoring.masters import own_files, prose
from course_tools.course import fingerprint, languages
from course_tools.course.cells import has_tag
from course_tools.course.lesson import checks_in
from course_tools.course.writing import write_whole
from course_tools.tutor.learner import events
from course_tools.workspace import launcher

Given = TypeVar("Given")
Made = TypeVar("Made")


def on_all_cores(make: Callable[[Given], Made], chosen: Sequence[Given]) -> Iterator[Made]:
    """What `make` gives for each, in order."""
    if len(chosen) < 2:
        yield from map(make, chosen)
        return
    workers = min(len(chosen), os.cpu_count() or 1, 4)  # each needs memory for its kernel
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        yield from pool.map(make, chosen)


def run_lesson(master: Path, *, reuse: bool = True) -> NotebookNode:
    """The unanswered lesson with its outputs, its numbers and its slide cells."""
    if masters.is_stock(master):
        _refuse_typed_numbers(master)
    notebook = masters.for_learners(masters.read(master), solved=False)
    # Each piece of prose is evaluated where it stands, so it sees only what has run above it.
    code = {
        place: cell.source if cell.cell_type == "code" else prose.evaluator(cell.source)
        for place, cell in enumerate(notebook.cells)
        if cell.cell_type == "code" or prose.fields(cell.source)
    }
    program = _results(master, list(code.values()), reuse=reuse)
    for place, ran in zip(code, program.cells, strict=True):
        cell = notebook.cells[place]
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
        else:
            printed = [output.text for output in ran.outputs if output.get("name") == "stdout"]
            cell.source = prose.fill(cell.source, json.loads(printed[0]))
    if "widgets" in program.metadata:
        notebook.metadata.widgets = program.metadata.widgets
    # A build-only cell with a name is there to be shown on a slide.
    notebook.cells = [
        cell
        for cell in notebook.cells
        if "name" in cell.metadata or not has_tag(cell, "build-only")
    ]
    return notebook


def _results(master: Path, code: list[str], *, reuse: bool) -> NotebookNode:
    """The cells with their outputs: from the last run, if nothing has changed since."""
    stored = _cache() / languages.current() / f"{masters.name_of(master)}.ipynb"
    inputs = [*paths.LOCALE.glob(f"{languages.current()}.mo"), *checks_in(master.parent)]
    # A master outside the course may read anything, so it always runs.
    is_ours = masters.is_stock(master)
    causes = [code, language_code(), fingerprint.software(inputs) if is_ours else ""]
    key = sha256(json.dumps(causes).encode()).hexdigest()
    with suppress(OSError, ValueError):
        earlier: NotebookNode = nbformat.reads(stored.read_text("utf-8"), as_version=4)
        if reuse and is_ours and earlier.metadata.get("key") == key:
            return earlier
    program: NotebookNode = new_notebook(cells=[*map(new_code_cell, code)], metadata={"key": key})
    execute(program, name=masters.name_of(master), data=own_files.data_of(master.parent))
    if is_ours:
        with suppress(OSError):  # it only saves time
            write_whole(stored, nbformat.writes(program))
    return program


def _cache() -> Path:
    return Path(os.environ.get("COURSE_CACHE") or user_cache_path("model-metrics-course"))


def execute(notebook: NotebookNode, *, name: str = "", data: Mapping[str, bytes] = {}) -> None:
    """Run the notebook in place, in a folder that holds only the files in `data`."""
    import matplotlib.font_manager  # noqa: F401  (or its first-run notice lands in an output)
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError
    from traitlets.config import Config

    # The lessons' models are too small to gain from threads, and the cores have other lessons.
    os.environ.update(launcher.OWN_KERNEL_FIRST, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for file, content in data.items():
            write_whole(Path(folder, file), content)
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            config=Config(KernelManager=sockets.private()),
            coalesce_streams=True,
            record_timing=False,
            shutdown_kernel="immediate",  # asked politely, it can take seconds
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": folder}},
        )
        try:
            client.execute(env=os.environ | events.KEEP_NOTHING | {"PYTHONUTF8": "1"})
        except CellExecutionError as error:
            failed = [cell for cell in notebook.cells if cell.get("execution_count")][-1]
            raise ValueError(
                say(
                    "{name}: this cell failed with {kind}: {cause}\n{cell}",
                    name=name,
                    kind=error.ename,
                    cause=error.evalue,
                    cell=failed.source,
                )
            ) from None


def _refuse_typed_numbers(master: Path) -> None:
    # A prompt that comes from an exercise's givens is not in the master, and is not typed.
    cells = masters.as_written(master).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    faults = [
        f"  {', '.join(numbers)}: {cell.source[:50]!r}"
        for cell in cells
        if cell.cell_type == "markdown"
        and not has_tag(cell, "sources")
        and (numbers := prose.typed_numbers(cell.source, code))
    ]
    if faults:
        raise ValueError(
            say(
                "{name} has typed numbers, which nothing checks, in the cells that start like "
                "this:\n{faults}\nWrite each as <<expression:format>>. See docs/contributing.md.",
                name=masters.name_of(master),
                faults="\n".join(faults),
            )
        )
