"""Read the slides out of a lesson that has run. docs/contributing.md describes the marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode

from course_lib.messages import say
from course_tools.course.cells import QUIZ_CALL, has_tag, with_sittings
from course_tools.render import markup
from course_tools.render.outputs import Block, blocks_of
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Quiz

_MARK = re.compile(r"^@(\w+) *(.*?) *$", re.M)
_NOTES = re.compile(r"^@notes\b", re.M)
_TITLE = re.compile(r"^# +(.+)$", re.M)
_HEADING = re.compile(r"^##+ ", re.M)
_SECTION = re.compile(r"^## +(.+)$", re.M)


@dataclass
class Slide:
    kind: str  # its CSS classes: title, divider, content, content vote or quiz
    headline: str
    blocks: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    quiz: Quiz | None = None


def slides_of(lesson: NotebookNode, sittings: Sequence[int] = ()) -> list[Slide]:
    """The title, then a slide for each slide cell, each quiz and each divider.

    With `sittings`, only those sittings of the core are shown.
    """
    slides = [_title_slide(lesson)]
    for place, (cell, sitting) in enumerate(with_sittings(lesson.cells)):
        if sittings and sitting not in sittings:
            continue
        if cell.cell_type == "code":
            quizzes = (registry.find(name, Quiz) for name in QUIZ_CALL.findall(cell.source))
            slides += [Slide("quiz", "", quiz=quiz) for quiz in quizzes]
        elif has_tag(cell, "slide"):
            slides.append(_content_slide(lesson, place))
        elif has_tag(cell, "divider") and (heading := _SECTION.search(cell.source)):
            slides.append(_heading_slide("divider", heading))
    return slides


def _heading_slide(kind: str, heading: re.Match[str]) -> Slide:
    """A heading of the lesson, with its prose up to the next heading as the notes."""
    opening = markup.markdown(_HEADING.split(heading.string[heading.end() :])[0])
    return Slide(kind, markup.one_line(heading[1]), notes=[opening])


def _title_slide(lesson: NotebookNode) -> Slide:
    for cell in lesson.cells:
        is_prose = cell.cell_type == "markdown" and not has_tag(cell, "slide")
        if is_prose and (title := _TITLE.search(cell.source)):
            return _heading_slide("title", title)
    raise ValueError(say("The lesson has no title. Start its first text cell with `# Title`."))


def _content_slide(lesson: NotebookNode, place: int) -> Slide:
    first, _, rest = lesson.cells[place].source.strip().partition("\n")
    headline = _TITLE.fullmatch(first)
    if not headline:
        raise ValueError(
            say("A slide starts with `# Headline`, but one starts with {line!r}.", line=first)
        )
    body, *notes = _NOTES.split(rest)
    try:
        blocks = _blocks(body, lesson, place)
        kind = "content vote" if has_tag(lesson.cells[place], "vote") else "content"
        return Slide(kind, markup.one_line(headline[1]), blocks, [*map(markup.markdown, notes)])
    except ValueError as error:
        raise ValueError(
            say("On the slide {headline!r}: {error}", headline=headline[1], error=error)
        ) from None


def _blocks(body: str, lesson: NotebookNode, place: int) -> list[Block]:
    blocks: list[Block] = []
    step = 0
    pieces = ["", "", *_MARK.split(body)]  # mark, name, words, mark, name, words, ...
    for mark, name, words in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        new: list[Block] = []
        if mark == "output":
            new += _outputs(_code_cell(lesson, place, name), lesson)
        elif mark == "code":
            new.append(Block("code", markup.code(_code_cell(lesson, place, name).source)))
        elif mark == "step":
            step += 1
            words = name + words
        elif mark:
            raise ValueError(
                say(
                    "`@{mark}` is not a mark. Use `@output`, `@code`, `@step` or `@notes`.",
                    mark=mark,
                )
            )
        if words.strip():
            new.append(Block("words", markup.markdown(words)))
        blocks += [replace(block, step=step) for block in new]
    return blocks


def _outputs(cell: NotebookNode, lesson: NotebookNode) -> list[Block]:
    if blocks := blocks_of(cell, lesson):
        return blocks
    raise ValueError(
        say("`@output` names a cell that shows nothing: {cell!r}", cell=cell.source[:60])
    )


def _code_cell(lesson: NotebookNode, place: int, name: str) -> NotebookNode:
    """The cell of this name, or without a name the nearest one above."""
    if name:
        cells = [cell for cell in lesson.cells if cell.metadata.get("name") == name]
        if len(cells) != 1:
            raise ValueError(
                say(
                    'Exactly one code cell must be marked `name="{name}"`. Found: {found}.',
                    name=name,
                    found=len(cells),
                )
            )
    else:
        cells = [cell for cell in lesson.cells[:place] if cell.cell_type == "code"]
        if not cells:
            raise ValueError(say("There is no code cell above it."))
    cell: NotebookNode = cells[-1]
    return cell
