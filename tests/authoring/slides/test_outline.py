import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_tools.authoring import masters
from course_tools.authoring.slides import write_decks
from course_tools.authoring.slides.outline import slides_of
from course_tools.authoring.slides.page import as_page
from course_tools.course.cells import has_tag
from course_tools.tutor.exercises import registry
from course_tools.tutor.exercises.quizzes import Option, Quiz
from tests.authoring.slides.sample import sample_master
from tests.pseudo_language import english_in, text_of_html

prose = new_markdown_cell


def slide(source):
    return new_markdown_cell(source, metadata={"tags": ["slide"]})


def divider(source):
    return new_markdown_cell(source, metadata={"tags": ["divider"]})


def prints(text, stream="stdout", **metadata):
    output = new_output("stream", name=stream, text=text)
    return new_code_cell(f"print({text!r})", outputs=[output], metadata=metadata)


def outline(*cells):
    return slides_of(new_notebook(cells=[prose("# The title\nThe opening."), *cells]))


def test_marks_choose_cells_and_steps():
    source = "# Headline\nFirst\n@output\n@step\n@code late\n@output late\n@step\nLast"
    *_, last = outline(prints("far"), prints("near"), slide(source), prints("below", name="late"))
    kinds = [(block.kind, block.step) for block in last.blocks]
    assert kinds == [("words", 0), ("output", 0), ("code", 1), ("output", 1), ("words", 2)]
    assert [last.blocks[i].html for i in (1, 3)] == ["<pre>near</pre>", "<pre>below</pre>"]


def test_a_slide_takes_its_notes_from_its_own_cell_alone():
    slides = outline(
        prose("Before A"),
        slide("# A\nShown\n@notes\nSpoken"),
        prose("Before B"),
        slide("# B"),
        divider("After B\n\n## Going further\n\nBeyond\n\n### A part\nIts words"),
        prose("Closing"),
    )
    assert [(each.kind, "".join(each.notes)) for each in slides] == [
        ("title", "<p>The opening.</p>\n"),
        ("content", "<p>Spoken</p>\n"),
        ("content", ""),
        ("divider", "<p>Beyond</p>\n"),
    ]
    assert "Spoken" not in slides[1].blocks[0].html


@pytest.mark.parametrize("master", masters.lessons(), ids=masters.name_of)
def test_every_slide_of_the_course_has_notes(master):
    slides = [cell.source for cell in masters.read(master).cells if has_tag(cell, "slide")]
    silent = [source for source in slides if not source.partition("\n@notes")[2].strip()]
    assert slides
    assert [source.splitlines()[0] for source in silent] == []


def test_a_quiz_cell_becomes_a_slide_whose_text_stays_text(monkeypatch):
    options = [Option("`a<b`", "<i>because</i>", right=True), Option("$1 or $2", "*no*")]
    monkeypatch.setattr(registry, "find", lambda name, _: Quiz(name, f"Is {name} <b>?", options))
    page = as_page(outline(new_code_cell('quiz("q99_sample")')))
    for text in ("q99_sample &lt;b&gt;?", "<code>a&lt;b</code>", "&lt;i&gt;", "$1 or $2", "*no*"):
        assert text in page


FAILED = new_code_cell("1/0", outputs=[new_output("error", ename="Oops", evalue="", traceback=[])])


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([slide("No headline")], "starts with `# Headline`"),
        ([slide("# A\n@output")], "'A'.*no code cell above"),
        ([prints("x"), slide("# A\n@output other")], 'name="other"`. Found: 0'),
        ([prints("x", name="n"), prints("y", name="n"), slide("# A\n@code n")], "Found: 2"),
        ([new_code_cell("x = 1"), slide("# A\n@output")], "shows nothing"),
        ([prints("a warning", "stderr"), slide("# A\n@output")], "shows nothing"),
        ([FAILED, slide("# A\n@output")], "failed: Oops"),
        ([slide("# A\n@ouput")], "`@ouput` is not a mark"),
        ([slide("# A\n@notes\n$\\nosuch$")], "Cannot render"),
        ([divider("## Going further\n$\\nosuch$")], "Cannot render"),
    ],
)
def test_a_faulty_slide_names_its_fault(cells, message):
    with pytest.raises(ValueError, match=message):
        outline(*cells)


def test_a_lesson_needs_a_title():
    with pytest.raises(ValueError, match="no title"):
        slides_of(new_notebook(cells=[slide("# A"), prose("## A section")]))


def test_a_deck_is_one_file_named_after_its_lesson(tmp_path):
    out = tmp_path / "강의 자료" / "decks"
    write_decks(out, [sample_master(tmp_path)])
    assert [deck.name for deck in out.iterdir()] == ["99_sample.html"]
    page = (out / "99_sample.html").read_text("utf-8")
    assert "Permission is hereby granted" in page and "Hakim El Hattab" in page
    assert "The kit is right on 70% of them" in page
    assert "&lt;b&gt;accuracy&lt;/b&gt; $ 0.7" in page
    assert "example.org" not in page
    assert str(tmp_path) not in page


def test_errors_name_the_master_or_the_folder(tmp_path):
    master = tmp_path / "98_untitled.py"
    master.write_text("# %% [markdown]\n# Words alone.\n", "utf-8")
    with pytest.raises(ValueError, match="98_untitled: The lesson has no title"):
        write_decks(tmp_path, [master])
    with pytest.raises(ValueError, match="is a file"):
        write_decks(master, [])


def test_a_deck_adds_no_english_of_its_own(pseudo):
    cells = [
        prose("# 1"),
        slide("# 2\n@notes\n3"),
        new_code_cell('quiz("q03_meaning")'),
        divider("## 4"),
    ]
    page = as_page(slides_of(new_notebook(cells=cells)))
    assert '<html lang="ru"' in page
    assert len(text_of_html(page).split()) > 100
    assert english_in(text_of_html(page)) == []
