"""The learner's map of the course: what is passed, what is due, and the one next step."""

import os
from collections import Counter
from contextlib import suppress
from functools import cache, cached_property
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from course_lib.messages import Message, _, counted, say
from course_tools.course import hangul, index, languages
from course_tools.course.lesson import Lesson, Place
from course_tools.course.text import inline_html
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.feedback import GREEN, GREY, ORANGE, Note, box
from course_tools.tutor.learner import events, review
from course_tools.tutor.learner.events import Event, History
from course_tools.tutor.learner.next_step import Journey, Pointer
from course_tools.tutor.learner.placement import placement
from course_tools.tutor.showing import Shown

_MOST_MISTAKES = 5
_PASSED, _COPIED, _OPEN = "✓", "◐", "○"
_COLOURS = {_PASSED: GREEN, _COPIED: ORANGE, _OPEN: GREY}


def progress() -> "Progress":
    """Your map of the course. `.passed` is the set of ids that you have passed so far."""
    return Progress(events.read(events.find_file()), events.now()).show()


class _Row(NamedTuple):
    lesson: Lesson
    in_lesson: str  # one sign for each exercise or quiz
    in_problems: str
    due: int


class Progress(Shown):
    def __init__(self, history: History, now: float) -> None:
        self._history = history
        self._news = [event for event, _first in review.without_reruns(history.events)]
        self._due = {
            skill
            for skill, standing in review.standings(history.events).items()
            if standing.is_due(now)
        }
        self.passed, self._copied = review.passes(history.events)
        self._journey = Journey(self._news, self.passed | self._copied)

    def placement(self) -> Shown:
        """Ask one question on each lesson of the short path, and say which lessons are left."""
        if not index.short_path():
            raise ValueError(say("This course has no short path, so there is nothing to skip."))
        return placement(self._journey.left_on_short_path).show()

    def start_afresh(self) -> Note:
        """Begin again with no progress. The old file is kept, under another name."""
        kept = _("Your earlier progress is kept in `{file}`.", file=events.start_afresh().name)
        return Note(
            _("You start again."), (kept, _("Run `progress()` to see the empty map."))
        ).show()

    def merge(self, path: str | Path) -> Note:
        """Add the progress in a file from the site or another computer. Yours is all kept."""
        added = events.merge(Path(path).expanduser())
        title = (
            _(
                "That progress is added to yours, and nothing is replaced. New lines: {count}.",
                count=added,
            )
            if added
            else _("You already have all the progress in that file.")
        )
        return Note(title, (_("Run `progress()` to see the map."),)).show()

    def _sign(self, name: str) -> str:
        return _PASSED if name in self.passed else _COPIED if name in self._copied else _OPEN

    @cached_property
    def _rows(self) -> list[_Row]:
        rows = []
        for lesson in index.lessons():
            places = lesson.places()
            signs = [
                "".join(self._sign(name) for name, at in places.items() if at.in_problems == wanted)
                for wanted in (False, True)
            ]
            due = len(self._due.intersection(skills.skills_of(lesson.folder)))
            rows.append(_Row(lesson, signs[0], signs[1], due))
        return rows

    @cached_property
    def _returning(self) -> list[Pointer]:
        """The mistakes that were made in more than one question, and are not yet mended."""
        questions: Counter[tuple[Path | None, str | None]] = Counter()
        latest: dict[tuple[Path | None, str | None], Event] = {}
        home_of = cache(registry.home_of)
        for event in {(e.id, e.variant, e.mistake): e for e in self._news if e.mistake}.values():
            questions[key := (home_of(event.id), event.mistake)] += 1
            latest[key] = event
        pointers = []
        for key, count in questions.most_common():
            event = latest[key]
            skill = review.skill_behind(event.id, event.mistake)
            is_mended = skill not in self._due if skill else event.id in self.passed
            if count > 1 and not is_mended and (headline := _headline_of(event)):
                times = counted(
                    "In {count} question: {mistake}",
                    "In {count} questions: {mistake}",
                    count=count,
                    mistake=headline,
                )
                pointers.append(
                    Pointer(times, index.place_of(skill.covers[0] if skill else event.id))
                )
        return pointers[:_MOST_MISTAKES]

    @cached_property
    def _next_step(self) -> Pointer:
        if self._due:
            return Pointer(
                counted(
                    "Review {count} skill that is due: run `practice()`.",
                    "Review {count} skills that are due: run `practice()`.",
                    count=len(self._due),
                )
            )
        return self._journey.next_step()

    @property
    def _remarks(self) -> list[Message]:
        history = self._history
        remarks = [_("✓ passed   ○ open   ↻ skills that are due for review")]
        if self._copied - self.passed:
            remarks.append(
                _("◐ right after a look at the solution. Solve it again tomorrow, to pass.")
            )
        if history.file is None:
            remarks.append(
                _("Nothing is saved here. Work in a folder from `course lab` or `course copy`.")
            )
        elif not history.is_saved:
            remarks.append(
                _(
                    "Your latest answers are not saved, because `{file}` cannot be used. Is the "
                    "folder read-only, or the disk full?",
                    file=history.file.name,
                )
            )
        if history.unreadable_lines:
            remarks.append(
                counted(
                    "{count} line of the progress file is damaged, or from a newer course. It is "
                    "left out.",
                    "{count} lines of the progress file are damaged, or from a newer course. They "
                    "are left out.",
                    count=history.unreadable_lines,
                )
            )
        return remarks

    def __repr__(self) -> str:
        def plain(pointer: Pointer) -> str:
            return f"{pointer.says} → {pointer.place.label}" if pointer.place else str(pointer.says)

        rows = (
            f"{row.lesson.title}: {row.in_lesson} | {row.in_problems} {_due(row)}".rstrip(" |")
            for row in self._rows
        )
        returning = [_RETURNING, *map(plain, self._returning)] if self._returning else []
        opening = [f"{_NEXT} {plain(self._next_step)}", *map(plain, self._journey.ways())]
        return "\n".join(map(str, [*opening, *returning, *rows, *self._remarks]))

    def _repr_html_(self) -> str:
        step = f"<p><strong>{inline_html(_NEXT)}</strong> {self._pointer_html(self._next_step)}</p>"
        step += "".join(f"<p>{self._pointer_html(way)}</p>" for way in self._journey.ways())
        mistakes = "".join(f"<li>{self._pointer_html(each)}</li>" for each in self._returning)
        returning = f"<p><strong>{inline_html(_RETURNING)}</strong></p><ul>{mistakes}</ul>"
        headings = (_("Lesson"), _("Exercises and quizzes"), _("Problem set"), _("Review"))
        head = "".join(
            f'<th style="text-align: left">{inline_html(each)}</th>' for each in headings
        )
        rows = "".join(map(self._row_html, self._rows))
        content = f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody>"
        breaks = hangul.whole_words(content)
        table = f'<table style="margin-left: 0; table-layout: auto{breaks}">{content}</table>'
        remarks = "".join(
            f'<p style="white-space: pre-wrap">{inline_html(each)}</p>' for each in self._remarks
        )
        return box(GREEN, step) + (box(ORANGE, returning) if mistakes else "") + table + remarks

    def _row_html(self, row: _Row) -> str:
        title = self._link(row.lesson.notebooks[0], inline_html(row.lesson.title))
        problems = self._link(Place(row.lesson, in_problems=True), _signs_html(row.in_problems))
        cells = (title, _signs_html(row.in_lesson), problems if row.in_problems else "", _due(row))
        return (
            f"""<tr>{"".join(f'<td style="text-align: left">{cell}</td>' for cell in cells)}</tr>"""
        )

    def _pointer_html(self, pointer: Pointer) -> str:
        link = pointer.place and self._link(pointer.place, inline_html(pointer.place.label))
        return f"{inline_html(pointer.says)} {link or ''}"

    def _link(self, place: Place, html: str) -> str:
        if self._history.file is None:
            return html
        notebook = languages.folder_in(self._history.file.parent) / place.notebook
        path = Path(os.path.relpath(notebook)).as_posix()
        anchor = f"#{place.heading.replace(' ', '-')}" if place.heading else ""  # as JupyterLab's
        return f'<a href="{escape(quote(path) + anchor)}">{html}</a>'


_NEXT, _RETURNING = _("Next:"), _("Mistakes that keep returning:")


def _due(row: _Row) -> str:
    return f"↻ {row.due}" if row.due else ""


def _signs_html(signs: str) -> str:
    label = escape(
        str(_("{passed} of {total} passed", passed=signs.count(_PASSED), total=len(signs)))
    )
    marks = "".join(
        f'<b style="color: {_COLOURS[sign]}; font-size: 1.3em">{sign}</b>' for sign in signs
    )
    named = f'role="img" aria-label="{label}" title="{label}"'
    return f'<span {named} style="white-space: nowrap">{marks}</span>'


def _headline_of(event: Event) -> str | None:
    with suppress(ValueError, TypeError, LookupError, AttributeError):  # the file can hold anything
        return str(events.message_from(event.headline))
    return None
