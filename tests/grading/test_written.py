"""All that a student adds to a written question is found, and shown as text."""

import json
import re
from html.parser import HTMLParser

import pytest

from course_tools.course import languages
from course_tools.grading.lms.feedback_notebook import as_notebook
from course_tools.grading.notebook.cells import read_cells
from course_tools.grading.notebook.problem_sets import load_all
from course_tools.grading.notebook.written import written_answers
from course_tools.render.markup import students_text
from harness.invented_class import as_file, code

PROJECT = "16_your_project"


@pytest.fixture(scope="module")
def project():
    return next(each for each in load_all(None) if each.name == PROJECT)


def prose(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def defence(project, edit, *, language="en", stripped=False):
    """`edit` is given the cells, and the place of the answer's cell."""
    with languages.speaking(language):
        file = languages.edition() / "problems" / f"{PROJECT}.ipynb"
    book = json.loads(file.read_bytes())
    cells = [cell | {"source": "".join(cell["source"])} for cell in book["cells"]]
    edit(cells, [cell["id"] for cell in cells].index("p16_hotel_defence"))
    if stripped:
        cells = [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]
    read = read_cells(as_file({"cells": cells}))
    return written_answers(project.in_language(language), read)["p16_hotel_defence"]


@pytest.mark.parametrize("stripped", [False, True])
@pytest.mark.parametrize("language", ["en", "ko"])
def test_text_is_found_wherever_it_was_typed(project, language, stripped):
    def everywhere(cells, at):
        question = cells[at - 1]["source"]
        question = question.replace("\n2. ", "\n\n   Between.\n\n2. ").replace(
            "\n4. ", " Behind.\n4. "
        )
        cells[at - 1]["source"] = f"{question}\nBelow the question."
        cells[at]["source"] += "\nIn its cell."
        cells[at + 1]["source"] += "\n\nIn the rubric."
        cells.append(prose("At the end."))
        cells.insert(at + 2, prose("## Below the rubric"))
        cells.insert(at + 1, code("1 + 1"))
        cells.insert(at - 1, prose("Above."))

    options = {"language": language, "stripped": stripped}
    assert defence(project, lambda cells, at: None, **options) == ""
    assert defence(project, everywhere, **options).split("\n\n") == [
        "Above.",
        "Between.",
        "Behind.",
        "Below the question.",
        "In its cell.",
        "```python\n1 + 1\n```",
        "In the rubric.",
        "## Below the rubric",
        "At the end.",
    ]


def test_text_is_found_without_the_cells_that_were_handed_out(project):
    def replaced(cells, at):
        cells[at - 1 : at + 2] = [prose("## 1. The metric (2 points)\nMine.")]

    assert defence(project, replaced) == "## 1. The metric (2 points)\nMine."


def test_a_question_that_is_quoted_in_the_answer_stays(project):
    quoted = "2. **Split.** How do your split and your folds imitate the use?\nBy time."
    assert defence(project, lambda cells, at: cells[at].update(source=quoted)) == quoted


def tags_in(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.extend([tag, *dict(attributes)])
    parser.feed(html)
    return set(found)


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> <img src=x>",
        "![x](http://example.org/x.png) [x](javascript:x) <javascript:x>",
        "[x]: http://example.org",
        r"$\text{<img src=x>}$ $\text{&lt;img src=x&gt;}$",
        r"$\href{javascript:x}{x}$ $\style{position:fixed}{x}$",
        r'$x" href="x$',
        r"$\frac{x$ and $$\left( x$$",
        "x" * 60_000 + "<img src=x>",
    ],
)
def test_a_students_markup_stays_text(text):
    html = students_text(text)
    assert "x" in re.sub("<[^>]+>", "", html)
    assert not tags_in(html) & {"script", "img", "a", "href", "src", "style"}


def test_markdown_and_formulas_are_rendered_and_money_is_not():
    html = students_text("**So** $\\frac{a}{b} < 1$ costs $5 or $6.\n\n| a |\n|---|\n| 1 |")
    assert {"strong", "mfrac", "table"} <= tags_in(html) and "costs $5 or $6." in html
    assert "(a) / (b)&lt;1" in as_notebook(html)
