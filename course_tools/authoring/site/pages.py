"""A lesson's page in the book, as MyST Markdown for Sphinx."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import count
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

from course_lib.messages import say
from course_tools.authoring.site import lab_talk, myst, questions
from course_tools.course import languages
from course_tools.course.cells import QUIZ_CALL, has_tag, is_for_learners
from course_tools.course.lesson import Lesson
from course_tools.render.outputs import Block, blocks_of
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Quiz

_OPTION = re.compile(r"^- (\*\*[A-Z]\.\*\* .+)$", re.M)
_HEADING = re.compile(r"^(?=#+ )|\Z", re.M)
_LINK = re.compile(r"\[([^\]]+)\]\((?!https?:)([^)\s]+)\.(ipynb|md)\)")
_OPTIONAL = "<!-- optional -->"
_INLINE_PICTURE = re.compile(r"data:image/png;base64,([\w+/=]+)")


def lesson_page(about: Lesson, lesson: NotebookNode, language: str) -> str:
    """The page of a lesson that has run."""
    name = about.name
    lab = myst.in_lab(language, f"{name}.ipynb")
    cells = [cell for cell in lesson.cells if is_for_learners(cell)]
    # A cell's id depends on its words, but a guess must have one name in every language.
    guesses = (f"guess-{name}-{number}" for number in count(1))
    blocks = ["\n\n".join(_blocks(cell, lesson, lab, guesses)) for cell in cells]

    links = {lab: say("Run it in the lab"), f"slides/{name}.html": say("Slides")}
    if about.problem_minutes:
        links[myst.in_lab(language, f"problems/{name}.ipynb")] = say("Problem set")
    advice = say("The code on this page shows its results. To change it, open the lab.")
    title, _newline, opening = blocks[0].partition("\n")
    blocks[0] = "\n\n".join([title, myst.buttons(links, advice), *_advice(about), opening])

    ends = (n for n, c in enumerate(cells) if has_tag(c, "divider") or has_tag(c, "sources"))
    blocks.insert(next(ends, len(cells)), "\n\n".join([*_practice(about), myst.raw(_OPTIONAL)]))
    return "\n\n".join(blocks)


def asked_on(page: str) -> list[str]:
    """The guesses, quizzes, exercises and skills that the main part of a lesson's page can mark."""
    asked = " ".join(re.findall(r' data-asks="([^"]*)"', page.partition(_OPTIONAL)[0]))
    return list(dict.fromkeys(asked.split()))


def linked(page: str, present: Sequence[str], language: str) -> str:
    """A link leads to the book's own page if there is one, and else into the lab."""

    def link(found: re.Match[str]) -> str:
        words, name, kind = found.groups()
        if name in present:
            return f"[{words}]({name}.md)"
        return f'<a href="{myst.in_lab(language, f"{name}.{kind}")}">{words}</a>'

    return _LINK.sub(link, page)


def without_pictures(page: str, folder: Path) -> str:
    """Move each picture to a small file, so that the text need not wait for it."""

    def stored(found: re.Match[str]) -> str:
        name = f"{sha256(found[1].encode()).hexdigest()[:12]}.webp"
        picture = Image.open(BytesIO(b64decode(found[1])))
        picture.save(folder / name, lossless=True, method=2)
        return f"{folder.name}/{name}"

    folder.mkdir(parents=True, exist_ok=True)
    return _INLINE_PICTURE.sub(stored, page).replace("<img ", "<img loading=lazy ")


def _advice(about: Lesson) -> Iterator[str]:
    if "start" in about.topics:
        yield myst.raw('<div class="advice">')
        yield say(
            "**This lesson also explains the lab.** Its keys and menus do nothing on this page. "
            "Here, type or choose an answer and press **Check**. The buttons **Hint** and "
            "**Solution** take the place of the help cell."
        )
        yield myst.raw("</div>")
    else:
        advice = say("Tap a picture to enlarge it.")
        yield myst.raw(f'<p class="on-phone">{advice}</p>')


def _blocks(
    cell: NotebookNode, lesson: NotebookNode, lab: str, guesses: Iterator[str]
) -> Iterator[str]:
    if has_tag(cell, "guess"):
        name = next(guesses)
        choice = rf'- <label><input type="radio" name="{name}" autocomplete="off"> \1</label>'
        yield myst.raw(f'<div class="guess" data-asks="{name}">')
        yield from _prose(_OPTION.sub(choice, cell.source))
        summary = say("See what happens")
        yield myst.raw(f'</div><details class="reveal"><summary>{summary}</summary>')
    elif cell.cell_type == "markdown" and has_tag(cell, "reveal"):
        explanation, sections = _HEADING.split(cell.source, maxsplit=1)
        yield from (*_prose(explanation), myst.raw("</details>"), *_prose(sections))
    elif has_tag(cell, "stop"):
        pause = say("This is a good place for a break. The book keeps your place.")
        yield myst.raw(f'<p class="stop">{pause}</p>')
    elif cell.cell_type == "markdown":
        yield from _prose(cell.source)
    elif "answer" in cell.metadata:
        yield from _exercise(cell, lab)
    elif quiz := QUIZ_CALL.match(cell.source):
        yield _quiz(registry.find(quiz[1], Quiz))
    elif "\n#hint(" not in cell.source:  # the question above has buttons for that
        code = cell.source.replace(languages.opening().strip(), "").strip()
        if re.search(r"^\s*[^#\s]", code, re.M):  # or it is only a place to type in
            yield myst.code(code)
        yield from (myst.raw(_output(block)) for block in blocks_of(cell, lesson))


def _prose(text: str) -> Iterator[str]:
    for is_for_lab, stretch in lab_talk.sorted_out(text):
        if is_for_lab:
            summary = say("If you work in the lab")
            yield myst.raw(f'<details class="for-lab"><summary>{summary}</summary>')
            yield from (stretch, myst.raw("</details>"))
        else:
            yield stretch


def _exercise(cell: NotebookNode, lab: str) -> Iterator[str]:
    name, form = cell.metadata.answer, questions.of_lesson(cell.metadata.answer)
    if not form["parts"]:
        yield myst.code(cell.source)
    asks = f' data-asks="{name}"' if form["parts"] else ""
    words = say("Answer in the lab")
    link = f'<a href="{lab}">{words}</a>'
    yield myst.raw(
        f'<form class="question" data-exercise="{name}"{asks}>{myst.data(form)}{link}</form>'
    )


def _quiz(quiz: Quiz) -> str:
    right = json.dumps([option.right for option in quiz.options])
    marks = f'data-asks="{quiz.id}" data-right="{right}"'
    return myst.raw(f'<div class="output quiz" {marks}>{quiz._repr_html_()}</div>')


def _output(shown: Block) -> str:
    if shown.widget:
        return myst.interactive(shown.widget, shown.html)
    return f'<div class="{shown.kind}">{shown.html}</div>'


def _practice(about: Lesson) -> Iterator[str]:
    if asks := " ".join(skill.id for skill in skills.skills_of(about.folder)):
        yield say(
            "## Practice\n\nThese questions have fresh numbers. What you got wrong comes back, "
            "here and in [Review and progress](progress.md)."
        )
        yield myst.raw(
            f'<form class="question empty" data-lesson="{about.name}" data-asks="{asks}"></form>'
        )
