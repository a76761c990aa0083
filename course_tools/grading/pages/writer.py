"""Write the feedback pages, the pages of written answers and the summary."""

import io
import os
import re
import statistics
import unicodedata
from collections import Counter, defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from course_lib.messages import Message, _, language_code
from course_tools.course import languages
from course_tools.course.text import inline_html
from course_tools.grading.intake.files import on_disk
from course_tools.grading.marks.grades_file import number
from course_tools.grading.marks.rows import Row
from course_tools.grading.marks.spool import Spool
from course_tools.grading.notebook.problem_sets import ProblemSet, WrittenQuestion
from course_tools.grading.out_folder import OutFolder
from course_tools.grading.pages import lesson_pages, summary, teaching
from course_tools.grading.pages.answers import answers_of
from course_tools.render import formulas, markup

_NOT_GRADED = "not_graded"
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("course_tools.grading.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(number=number, with_code=inline_html, markdown=markup.teachers_text)
_templates.globals.update(_=_, bars_of=summary.bars, lessons=lesson_pages, statistics=statistics)
_templates.globals.update(teaching=teaching, answers_of=answers_of)


class Pages:
    def __init__(self, out: OutFolder, spool: Spool, rows: list[Row]) -> None:
        self.out, self.spool, self.rows = out, spool, rows

    def write_feedback(self) -> None:
        spellings = Counter(name.casefold() for name in {row.name for row in self.rows})
        for row in self.rows:
            folder = _file_name(row.name, clashes=spellings[row.name.casefold()] > 1)
            file = on_disk(f"{row.problem_set.name if row.problem_set else _NOT_GRADED}.html")
            row.page = Path("feedback", folder, file)
            self.out.write(row.page, self._render_feedback(row))
        self._keep_only("feedback", [row.page for row in self.rows])

    def _keep_only(self, folder: str, pages: list[Path]) -> None:
        """A renamed or dropped student's page must not outlive them."""
        root = self.out.root
        current = {_folded(root / page): root / page for page in pages}
        for path in sorted(root.glob(f"{folder}/*/**/*.html")):
            # Some systems keep an older spelling of a name, in another case or Unicode form.
            twin = current.get(_folded(path))
            if not (twin and twin.samefile(path)):
                self.out.ledger.remove(path.relative_to(root))

    def _render_feedback(self, row: Row) -> bytes:
        language = row.result.language
        questions = row.problem_set.in_language(language).written if row.problem_set else []
        with languages.in_edition(language):
            return _render(
                "feedback.html",
                row=row,
                work=self.spool.details_of(row.result),
                questions=questions,
                spool=self.spool,
            )

    def write_summary(self, faults: list[Message], upload_notes: list[Message]) -> None:
        by_set: dict[ProblemSet, list[Row]] = defaultdict(list)
        for row in self.rows:
            if row.problem_set and (row.result.marks or row.provisional is not None):
                by_set[row.problem_set].append(row)
        sections, questions = [], []
        for problem_set in sorted(by_set, key=lambda each: (-len(by_set[each]), each.name)):
            rows = by_set[problem_set]
            scored = [row for row in rows if row.score is not None]
            tallies = [summary.Tally(problem, scored) for problem in problem_set.problems]
            sections.append((problem_set, scored, sum(row.is_held for row in rows), tallies))
            if read := [row for row in rows if row.result.marks and not row.has_left]:
                questions += [
                    self._write_answers(problem_set, each, read) for each in problem_set.written
                ]
        self._keep_only("written", [each["page"] for each in questions])
        mistakes = [m for *_rest, tallies in sections for each in tallies for m in each.commonest]
        for place in {each.place.notebook: each.place for each in mistakes if each.place}.values():
            self.out.write(lesson_pages.page_of(place), _render("lesson.html", place=place))
        page = _render(
            "summary.html",
            rows=self.rows,
            faults=faults,
            upload_notes=upload_notes,
            needs=summary.NEEDS,
            groups=summary.by_need(self.rows),
            questions=questions,
            sections=sections,
        )
        self.out.write(Path("summary.html"), page)

    def _write_answers(
        self, problem_set: ProblemSet, question: WrittenQuestion, rows: list[Row]
    ) -> dict[str, Any]:
        """Write one question's page, and return what the summary says of it."""
        page = Path("written", on_disk(problem_set.name), f"{_file_name(question.id)}.html")
        facts = {
            "problem_set": problem_set,
            "question": question,
            "rows": rows,
            "marked": sum(question.id in row.points or "score" in row.points for row in rows),
            "page": page,
            "link": quote(os.fsencode(page.as_posix())),
        }
        top = "../" * (len(page.parts) - 1)
        self.out.write(page, _render("written.html", top=top, spool=self.spool, **facts))
        return facts


def _folded(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path)).casefold()


def _file_name(wanted: str, *, clashes: bool = False) -> str:
    """The name, changed only where some system would refuse or confuse it."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", wanted)[:50].strip(". ")
    if name != wanted or clashes or _RESERVED_ON_WINDOWS.match(name):
        name = f"{name.replace('.', '_')}-{sha256(wanted.encode('utf-8')).hexdigest()[:8]}"
    return on_disk(name)


def _render(template: str, **values: object) -> bytes:
    # Piece by piece, as the pieces of a page about a whole class would fill the memory.
    page = io.BytesIO()
    pieces = _templates.get_template(template).stream(values, language=language_code())
    pieces.dump(page, "utf-8", errors="replace")
    html = page.getvalue()
    if b"<math" not in html:  # the font would be most of the page
        return html
    return html.replace(b"</head>", f"<style>{formulas.style()}</style></head>".encode(), 1)
