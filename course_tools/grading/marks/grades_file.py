"""grades.csv: one row for each student and problem set."""

from course_tools.grading.lms.table import as_csv
from course_tools.grading.marks.marks_sheet import text_cell
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.rows import Row, most_points


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"


def grades_csv(rows: list[Row]) -> bytes:
    sets = dict.fromkeys(row.problem_set for row in rows if row.problem_set)
    parts = [f"points:{x.id}" for each in sets for x in each.problems]
    parts += [f"points:{x.id}" for each in sets for x in each.written]
    header = [*_cells(Row("", "", "", Result(None))), *dict.fromkeys(parts)]
    lines = ([cells.get(name, "") for name in header] for cells in map(_cells, rows))
    # Without the byte-order mark, Excel reads the file in the local code page.
    return as_csv([header, *lines], ",", "utf-8-sig")


def _cells(row: Row) -> dict[str, str]:
    """A row of grades.csv, by column."""
    items = most_points(row.problem_set) if row.problem_set else {}
    return {
        "student": text_cell(row.name),
        "problem_set": text_cell(row.problem_set.name if row.problem_set else ""),
        "score": number(row.score),
        "max_score": number(row.max_score),
        "notes": text_cell(" ".join(map(str, row.notes))),
        "id": text_cell(row.id),
        "other_ids": text_cell(" ".join(row.person.ids[1:] if row.person else ())),
        "typed_id": text_cell(row.result.typed_id or ""),
        "final": "yes" if row.is_final else "no",
        "automatic": number(row.automatic),
        "written": number(row.by_hand),
        "late_penalty": number(row.penalty),
        "adjustment": number(row.points.get("adjustment")),
        "comments": text_cell(" | ".join(f"{item}: {text}" for item, text in row.comments.items())),
        "provisional": number(row.provisional if row.is_held else None),
        "held": text_cell(" ".join(map(str, row.doubts))),
    } | {f"points:{item}": number(row.points_for(item)) for item in items}
