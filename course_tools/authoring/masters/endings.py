"""The last cells of a problem set: the points so far, how to hand it in, and the way on."""

from collections.abc import Mapping

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_lib.messages import say
from course_tools.course.cells import add_tag


def ending(name: str, points: Mapping[str, float], *, is_stock: bool) -> list[NotebookNode]:
    arguments = "".join(f"    {problem}={worth},\n" for problem, worth in points.items())
    code = f"from course_lib.exercises import points_so_far\n\npoints_so_far(\n{arguments})"
    solutions = say(
        "If you installed the course and nobody grades you, `python run.py solutions --out solved` "
        "writes every solution into the folder `solved`. Type it in a second terminal, in the "
        "course's folder. To open them, type `python run.py lab solved`."
    )
    cells = [
        new_markdown_cell(
            say(
                "## Your points\n\nChoose *Kernel → Restart Kernel and Run All Cells*. The cell "
                "below then shows what this notebook earns."
            )
        ),
        new_code_cell(code),
        new_markdown_cell(
            say(
                "## If you hand this in\n\n1. Choose *File → Save Notebook*.\n2. With this "
                "notebook still in front, choose *File → Download*.\n3. Hand in that file. It is "
                "`problems/{name}.ipynb` in your copy of the course. The lesson has the same file "
                "name, so check that yours starts with the title of this problem set.",
                name=name,
            )
            + (f"\n\n{solutions}\n\n" if is_stock else "\n\n"),
            metadata={"tags": ["onward"]},
        ),
    ]
    for cell in cells:
        add_tag(cell, "unmarked")
    return cells


def how_to_hand_in() -> NotebookNode:
    """The last cell of a handout, which may lie anywhere and so links to nothing."""
    text = say(
        "## Hand it in\n\n1. Check your id in the first code cell.\n2. Choose *File → Save "
        "Notebook*.\n3. With this notebook still in front, choose *File → Download*.\n4. Hand in "
        "that file."
    )
    cell: NotebookNode = new_markdown_cell(text, metadata={"tags": ["unmarked"]})
    return cell
