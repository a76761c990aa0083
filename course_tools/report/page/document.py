"""What `report` returns: its numbers, and its parts in the order of reading."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from course_lib.messages import Message, _
from course_lib.metrics import Interval
from course_lib.plots.style import Picture
from course_tools.course import index
from course_tools.course.lesson import Lesson
from course_tools.course.writing import write_whole
from course_tools.report.input.cases import Cases
from course_tools.report.input.spreadsheet import refuse
from course_tools.report.page import markup, pictures, plain
from course_tools.report.page.markup import tagged, text
from course_tools.report.sections import tables
from course_tools.report.sections.measures import Measure
from course_tools.report.sections.setting import Setting
from course_tools.report.sections.verdict import Verdict
from course_tools.report.traps import Trap

_WATCH_OUT, _NOTES = _("Watch out"), _("Notes")
_LESSONS = _("Lessons that explain more, in the course “Is the model any good?”")
_HELD_OUT = _(
    "The numbers hold only for new cases like these, and only if the model never saw these rows."
)
_FOR_A_NEWCOMER = _(
    "A baseline is a rule that needs no model. Other test cases would give other numbers. "
    "A 95% interval is a range that is made to hold the true value 95 times in 100."
)


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """A notebook shows it as a page, and `print` as plain text."""

    cases: Cases
    measures: dict[str, Measure]
    verdict: Verdict
    setting: Setting
    traps: list[Trap]
    sections: dict[str, tables.Section]

    @property
    def lead(self) -> Interval | None:
        """The interval of the verdict's difference: the model minus `versus`, or the baseline."""
        return self.verdict.lead.interval

    @property
    def table(self) -> pd.DataFrame:
        """A row for each metric. An interval that is left out is nan."""
        rows = [
            (found.value, *(found.interval or (math.nan, math.nan)), baseline)
            for found, baseline, *_words in self.measures.values()
        ]
        index = pd.Index(list(self.measures), name="metric")
        return pd.DataFrame(rows, index, ["value", "low", "high", "baseline"], float)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML file, with its pictures, for a reader who has not taken the course."""
        file = Path(path).expanduser()
        if file.suffix.lower() not in (".html", ".htm"):
            found = _("`save` writes a web page, so {name!r} must end in `.html`.", name=file.name)
            refuse(found, _("For a PDF, print that page. For the numbers, use `.table`."))
        body = [
            tagged("p", *self.setting.facts),
            self._verdict(markup.gauge(self.verdict)),
            tagged("p", _FOR_A_NEWCOMER),
            self._warnings(),
            *map(markup.section, self.sections.values()),
            markup.figures(pictures.draw(self.cases)),
            self._footer([], lambda lesson: text(lesson.title)),
        ]
        write_whole(file, markup.as_file(self.setting.title, self.verdict, "\n".join(body)))

    def pictures(self) -> list[Picture]:
        return [picture for picture, _how in pictures.draw(self.cases)]

    def __repr__(self) -> str:
        verdict, setting = self.verdict, self.setting
        notes = [*self._notes(), *setting.advice]
        blocks = [
            plain.wrapped(verdict.headline, *verdict.evidence),
            plain.wrapped(*verdict.grounds, setting.independence),
            plain.wrapped(f"{setting.title}.", *setting.facts),
            *(plain.wrapped(_("Watch out:"), t.headline, *t.details) for t in self.traps),
            *map(plain.section, self.sections.values()),
            "\n".join([str(_NOTES), *map(plain.wrapped, notes)]),
            "\n".join([str(_LESSONS), *(lesson.title for lesson in self._lessons())]),
        ]
        return "\n\n".join(blocks)

    def __str__(self) -> str:
        return plain.printable(repr(self))

    def _repr_html_(self) -> str:
        body = [
            self._verdict(),
            f"<p><strong>{text(self.setting.title)}.</strong> {text(*self.setting.facts)}</p>",
            self._warnings(),
            *map(markup.section, self.sections.values()),
            self._footer(self.setting.advice, markup.linked),
        ]
        return markup.in_a_cell("\n".join(filter(None, body)))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # Each picture is an output of its own, because its bytes differ between systems.
        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        for picture in self.pictures():
            display(picture)

    def _verdict(self, gauge: str = "") -> str:
        opening = tagged("h2", self.verdict.headline) + tagged("p", *self.verdict.evidence)
        grounds = tagged("small", *self.verdict.grounds, self.setting.independence)
        return f"<header>{opening}{gauge}<p>{grounds}</p></header>"

    def _warnings(self) -> str:
        items = (f"{tagged('strong', t.headline)} {text(*t.details)}" for t in self.traps)
        return f'<div class="warnings">{markup.listing(_WATCH_OUT, items)}</div>'

    def _footer(self, advice: list[Message], name: Callable[[Lesson], str]) -> str:
        notes = markup.listing(_NOTES, map(text, [*self._notes(), *advice]))
        return f"<footer>{notes}{markup.listing(_LESSONS, map(name, self._lessons()))}</footer>"

    def _notes(self) -> list[Message]:
        return [_HELD_OUT, *pictures.key_to_labels(self.cases), *tables.notes(self.sections)]

    def _lessons(self) -> list[Lesson]:
        topics = {*self.measures, *self.sections, *(trap.topic for trap in self.traps), "intervals"}
        return [lesson for lesson in index.lessons() if topics & {*lesson.topics}]
