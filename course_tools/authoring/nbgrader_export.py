"""Write a course folder for stock nbgrader: `course nbgrader`."""

import re
from pathlib import Path

import nbformat

from course_lib.messages import say
from course_tools.authoring import masters
from course_tools.course import markers
from course_tools.course.writing import write_new

_CONFIG = """\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "model-metrics"
"""
_HIDDEN_TEST = """\
{test}
### BEGIN HIDDEN TESTS
from course_lib.exercises import unseen_inputs

with unseen_inputs({seed}):
{call}
### END HIDDEN TESTS"""


def export(out: Path, *, own: dict[Path, bytes], seed: int) -> None:
    """Write `source/NAME/NAME.ipynb` for each problem set. A file that is there is left alone.

    `own` holds the lecturer's files, by their place under `source`. `seed` is the grader's.
    """
    sources = {
        Path(name, f"{name}.ipynb"): _source_notebook(master, seed)
        for master in masters.problem_sets()
        for name in [masters.name_of(master)]
    } | own
    files = {out / "source" / place: content for place, content in sources.items()}
    for path, content in {out / "nbgrader_config.py": _CONFIG.encode(), **files}.items():
        if not write_new(path, content) and path.read_bytes() != content:
            print(
                say(
                    "Left alone, because it differs: {path}. Move it away to get a new one.",
                    path=path,
                )
            )
    command = f"nbgrader generate_assignment {min(sources).parts[0]}"
    print(say("The course folder is {out}. Run there: {command}", out=out, command=command))


def _source_notebook(master: Path, seed: int) -> bytes:
    notebook = masters.read(master)
    for cell in notebook.cells:
        marks = cell.metadata.get("nbgrader", {})
        if marks.get("solution"):
            cell.source = _answer(cell.source)
        elif marks.get("grade"):
            cell.source = _test(cell.source, seed)
        elif "answer" in cell.metadata:  # unmarked, so nbgrader would refuse its solution
            cell.source = markers.unanswered(cell.source)
    text: str = nbformat.writes(notebook)
    return f"{text}\n".encode()


def _answer(source: str) -> str:
    """nbgrader drops all that stands between the markers, so starter code goes above them."""
    if not re.search(rf"(?m)^ *#:|^{markers.BEGIN}", source):
        return source
    solution = markers.solved(source).partition("\n")[2]  # without the "# Answer to" line
    return f"{markers.unanswered(source)}\n{markers.marked(solution)}"


def _test(source: str, seed: int) -> str:
    """Repeat the test, hidden, on the same unseen inputs that `course grade` uses."""
    call = source[source.index("require(") :]
    return _HIDDEN_TEST.format(test=source, seed=seed, call=re.sub(r"(?m)^(?=.)", "    ", call))
