"""The book's pages, as MyST Markdown for Sphinx."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from PIL import Image

from course_lib import paths, widgets
from course_lib.messages import say
from course_tools.authoring import masters
from course_tools.authoring.site import lab_talk, lite, questions
from course_tools.course import languages
from course_tools.course.cells import has_tag, is_for_learners
from course_tools.render.outputs import Block, blocks_of
from course_tools.tutor import skills
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Quiz

_OPTION = re.compile(r"^- (\*\*[A-Z]\.\*\* .+)$", re.M)
_HEADING = re.compile(r"^(?=#+ )|\Z", re.M)
_LINK = re.compile(r"\[([^\]]+)\]\((?!https?:)([^)\s]+)\.(ipynb|md)\)")
_QUIZ = re.compile(r"""^quiz\(["'](\w+)""", re.M)
_OPTIONAL = "<!-- optional -->"
_INLINE_PICTURE = re.compile(r"data:image/png;base64,([\w+/=]+)")


def lesson_page(name: str, lesson: NotebookNode, language: str) -> str:
    """The page of a lesson that has run."""
    lab = _in_lab(language, f"{name}.ipynb")
    cells = [cell for cell in lesson.cells if is_for_learners(cell)]
    # A cell's id depends on its words, but a guess must have one name in every language.
    guesses = (f"guess-{name}-{number}" for number in count(1))
    blocks = ["\n\n".join(_blocks(cell, lesson, lab, guesses)) for cell in cells]

    links = {lab: say("Run it in the lab"), f"slides/{name}.html": say("Slides")}
    if (paths.SOURCE / name / "problems.py").exists():
        links[_in_lab(language, f"problems/{name}.ipynb")] = say("Problem set")
    about = say("The code on this page shows its results. To change it, open the lab.")
    title, _newline, opening = blocks[0].partition("\n")
    blocks[0] = "\n\n".join([title, _buttons(links, about), *_advice(name), opening])

    ends = (n for n, c in enumerate(cells) if has_tag(c, "divider") or has_tag(c, "sources"))
    blocks.insert(next(ends, len(cells)), "\n\n".join([*_practice(name), _raw(_OPTIONAL)]))
    return "\n\n".join(blocks)


def asked_on(page: str) -> list[str]:
    """The guesses, quizzes, exercises and skills that the main part of a lesson's page can mark."""
    asked = " ".join(re.findall(r' data-asks="([^"]*)"', page.partition(_OPTIONAL)[0]))
    return list(dict.fromkeys(asked.split()))


def progress_page() -> str:
    buttons = {"download": say("Download your progress"), "upload": say("Add a progress file")}
    form = "".join(f'<button type="button" name="{k}">{v}</button>' for k, v in buttons.items())
    blocks = [
        say("# Review and progress"),
        _raw('<p class="resume"></p><p class="due"></p><form class="question empty"></form>'),
        say(
            "What you got wrong comes back first. What you got right comes back after a day, and "
            "then after longer and longer breaks."
        ),
        say("## The lessons"),
        say(
            "A mark such as 3/12 counts the guesses, quizzes, exercises and practice skills that "
            "you have done. It leaves out the optional parts, and what only the lab can check. "
            "↻ counts the skills to review. ▸ is the lesson that you read last."
        ),
        _raw('<ul class="lessons"></ul>'),
        say(
            "## Your progress file\n\nYour progress is kept only in this browser. Clearing its "
            "data deletes it, and Safari may do so after seven days without a visit. So download "
            "the file now and then.\n\nThe lab and an installed course use the same file. Adding "
            "one here keeps all that you have, and adds what is new. Your guesses and your place "
            "in a lesson stay in this browser."
        ),
        _raw(
            f'<form class="progress-file"><div class="buttons">{form}</div>'
            '<input type="file" name="file" hidden><output name="said"></output></form>'
        ),
    ]
    return "\n\n".join(blocks)


def front_page(names: Sequence[str], decks: Sequence[Path], language: str) -> str:
    """`names` are the other pages, in order. `decks` are the masters that have no page."""
    links = {
        f"{names[0]}.html": say("Start reading"),
        _in_lab(language, f"{names[0]}.ipynb"): say("Open the lab"),
    }
    taste = widgets.threshold(
        [0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1],
        [0.05, 0.12, 0.2, 0.3, 0.36, 0.45, 0.55, 0.62, 0.7, 0.8, 0.86, 0.95],
        threshold=0.33,
    )
    state = {key: getattr(taste, key) for key in ("_esm", "_css", "setup")}
    still = f"data:image/png;base64,{taste._repr_mimebundle_()[0]['image/png']}"
    blocks = [
        f"# {title()}",
        say(
            "A course on how to judge a classifier or a regression model: accuracy, precision and "
            "recall, F1, MSE, MAE and R², then probabilities, intervals, leakage, groups and "
            "language models. It uses real data, and needs only basic Python and school algebra."
        ),
        _buttons(links, say("There is nothing to install, and no account.")),
        say(
            "## Try it\n\nA model gave each of these twelve invented people a score. Everybody at "
            "or above the threshold is flagged. Drag the threshold. Can you flag all the round "
            "people, and none of the square ones?"
        ),
        _raw(_interactive(state, f'<img alt="{escape(repr(taste))}" src="{still}">')),
        say(
            "## How to use it\n\n- **Read** a lesson here, on a phone too. Guess, answer the "
            "questions, and practise. A wrong answer gets a reason.\n- **Write code** in the lab, "
            "which runs Python in your browser. It has the lessons and their problem sets.\n- "
            "**Lecture** with the slides. Each lesson links to its own at the top."
        ),
        say("## The lessons"),
        "\n".join(["```{toctree}", ":maxdepth: 1", "", *names, "```"]),
    ]
    for master in decks:
        heading = masters.read(master).cells[0].source.partition("\n")[0].lstrip("# ")
        link = f'<a href="slides/{masters.name_of(master)}.html">{heading}</a>'
        blocks.append(say("**Slides only:** {link}", link=link))
    return "\n\n".join(blocks)


def title() -> str:
    return say("Is the model any good?")


def linked(page: str, present: Sequence[str], language: str) -> str:
    """A link leads to the book's own page if there is one, and else into the lab."""

    def link(found: re.Match[str]) -> str:
        words, name, kind = found.groups()
        if name in present:
            return f"[{words}]({name}.md)"
        return f'<a href="{_in_lab(language, f"{name}.{kind}")}">{words}</a>'

    return _LINK.sub(link, page)


def without_pictures(page: str, folder: Path) -> str:
    """Move each picture to a small file, so that the text need not wait for it."""

    def stored(found: re.Match[str]) -> str:
        name = f"{sha256(found[1].encode()).hexdigest()[:12]}.webp"
        picture = Image.open(BytesIO(b64decode(found[1]))).convert("RGB")
        picture.save(folder / name, lossless=True, method=2)
        return f"{folder.name}/{name}"

    folder.mkdir(parents=True, exist_ok=True)
    return _INLINE_PICTURE.sub(stored, page).replace("<img ", "<img loading=lazy ")


def _advice(name: str) -> Iterator[str]:
    if name == masters.name_of(masters.lessons()[0]):
        yield _raw('<div class="advice">')
        yield say(
            "**This lesson explains the lab.** Its keys and menus do nothing on this page. Here, "
            "type or choose an answer and press **Check**. The buttons **Hint** and **Solution** "
            "take the place of the help cell. If you only want to read, go on to lesson 01."
        )
        yield _raw("</div>")
    else:
        advice = say("Tap a picture to enlarge it.")
        yield _raw(f'<p class="on-phone">{advice}</p>')


def _blocks(
    cell: NotebookNode, lesson: NotebookNode, lab: str, guesses: Iterator[str]
) -> Iterator[str]:
    if has_tag(cell, "guess"):
        name = next(guesses)
        choice = rf'- <label><input type="radio" name="{name}" autocomplete="off"> \1</label>'
        yield _raw(f'<div class="guess" data-asks="{name}">')
        yield from _prose(_OPTION.sub(choice, cell.source))
        summary = say("See what happens")
        yield _raw(f'</div><details class="reveal"><summary>{summary}</summary>')
    elif cell.cell_type == "markdown" and has_tag(cell, "reveal"):
        explanation, sections = _HEADING.split(cell.source, maxsplit=1)
        yield from (*_prose(explanation), _raw("</details>"), *_prose(sections))
    elif has_tag(cell, "stop"):
        pause = say("This is a good place for a break. The book keeps your place.")
        yield _raw(f'<p class="stop">{pause}</p>')
    elif cell.cell_type == "markdown":
        yield from _prose(cell.source)
    elif "answer" in cell.metadata:
        yield from _exercise(cell, lab)
    elif quiz := _QUIZ.match(cell.source):
        yield _quiz(registry.find(quiz[1], Quiz))
    elif "\n#hint(" not in cell.source:  # the question above has buttons for that
        code = cell.source.replace(languages.opening().strip(), "").strip()
        if re.search(r"^\s*[^#\s]", code, re.M):  # or it is only a place to type in
            yield _code(code)
        yield from (_raw(_output(block)) for block in blocks_of(cell, lesson))


def _prose(text: str) -> Iterator[str]:
    for is_for_lab, stretch in lab_talk.sorted_out(text):
        if is_for_lab:
            summary = say("If you work in the lab")
            yield _raw(f'<details class="for-lab"><summary>{summary}</summary>')
            yield from (stretch, _raw("</details>"))
        else:
            yield stretch


def _exercise(cell: NotebookNode, lab: str) -> Iterator[str]:
    name, form = cell.metadata.answer, questions.of_lesson(cell.metadata.answer)
    if not form["parts"]:
        yield _code(cell.source)
    asks = f' data-asks="{name}"' if form["parts"] else ""
    words = say("Answer in the lab")
    link = f'<a href="{lab}">{words}</a>'
    yield _raw(f'<form class="question" data-exercise="{name}"{asks}>{_data(form)}{link}</form>')


def _quiz(quiz: Quiz) -> str:
    right = json.dumps([option.right for option in quiz.options])
    marks = f'data-asks="{quiz.id}" data-right="{right}"'
    return _raw(f'<div class="output quiz" {marks}>{quiz._repr_html_()}</div>')


def _output(shown: Block) -> str:
    if shown.widget:
        return _interactive(shown.widget, shown.html)
    return f'<div class="{shown.kind}">{shown.html}</div>'


def _interactive(state: dict[str, Any], still: str) -> str:
    return f'<div class="interactive">{_data(state)}{still}</div>'


def _practice(name: str) -> Iterator[str]:
    if asks := " ".join(skill.id for skill in skills.skills_of(paths.SOURCE / name)):
        yield say(
            "## Practice\n\nThese questions have fresh numbers. What you got wrong comes back, "
            "here and in [Review and progress](progress.md)."
        )
        yield _raw(f'<form class="question empty" data-lesson="{name}" data-asks="{asks}"></form>')


def _buttons(links: dict[str, str], about: str) -> str:
    buttons = "".join(f'<a href="{address}">{words}</a>' for address, words in links.items())
    return _raw(f'<p class="resume"></p><div class="ways"><p>{buttons}</p><p>{about}</p></div>')


def _in_lab(language: str, notebook: str) -> str:
    return escape(f"../{lite.link(language, notebook)}")


def _data(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return '<script type="application/json">{}</script>'.format(text.replace("<", r"\u003c"))


def _code(source: str) -> str:
    return f"``````python\n{source}\n``````"


def _raw(html: str) -> str:
    return f"``````{{raw}} html\n{html}\n``````"
