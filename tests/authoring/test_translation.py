"""One master gives both editions, and the build notices when they part."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_lib import check, paths, progress
from course_lib.particles import with_particles
from course_tools.authoring.masters import pieces, prose
from course_tools.authoring.translation import catalogues, extraction, proofs
from course_tools.course import languages
from course_tools.tutor.learner import events
from course_tools.workspace import home, learners_copy


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("0.75은(는) 0.8은(는)", "0.75는 0.8은"),
        ("10(으)로 7(으)로 2(으)로", "10으로 7로 2로"),
        ("96%이(가) 10%(으)로", "96%가 10%로"),
        ("**9%**이(가) `F1`과(와) R²을(를)", "**9%**가 `F1`과 R²을"),
        ("2/8을(를) 2 / 8을(를)", "2/8를 2 / 8을"),
        ("정밀도(이)라고 재현율(이)라고", "정밀도라고 재현율이라고"),
    ],
)
def test_a_particle_follows_the_last_sound(template, text):
    assert with_particles(template) == text


def test_bold_that_ends_in_punctuation_stays_bold():
    filled = prose.fill("**<<a>>**입니다. **<<b>>**입니다. `2**(x)**y`", ["9%", "9"])
    assert filled == "<strong>9%</strong>입니다. **9**입니다. `2**(x)**y`"


WORDS = {
    "recall": "재현율",
    "a note": "메모",
    "Of {n}, {t['recall']:.1f}": "{t['recall']:.1f} \"{n}\"",
}


def lookup(_context, english):
    return WORDS.get(english, english)


def test_only_the_words_of_code_change():
    code = 't["recall"] = f(colour_as="recall")  # a note\nprint(f"Of {n}, {t[\'recall\']:.1f}")'
    assert pieces.in_cell(new_code_cell(code), lookup) == (
        't["재현율"] = f(colour_as="recall")  # 메모\nprint(f"{t[\'재현율\']:.1f} \\"{n}\\"")'
    )
    answer = new_code_cell('x = "recall"  # a note', metadata={"answer": "x"})
    assert pieces.in_cell(answer, lookup) == 'x = "recall"  # 메모'


def test_a_slide_keeps_its_marks_and_a_field_follows_its_table():
    slide = '# recall\n\n@output recall\n@step recall\n\n<<t["recall"]:.2f>>\n@notes\na note'
    assert pieces.in_prose(slide, lookup) == (
        '# 재현율\n\n@output recall\n@step 재현율\n\n<<t["재현율"]:.2f>>\n@notes\n메모'
    )


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("<<x>>, 10개, 45분, [a](b.md)", ""),
        ("<<y>>, 45분, [a](b.md)", "<<x>> <<y>>"),
        ("<<x>>, 54분, [a](b.md)", "45"),
        ("<<x>>, 45분, 재현율은0.86입니다 [a](b.md)", "0.86"),
        ("<<x>>, 45분, [a](c.md)", "](b.md) ](c.md)"),
    ],
)
def test_a_translation_keeps_fields_numbers_and_links(translation, fault):
    found = proofs.fault_in(translation, "<<x>>, ten, 45 minutes, [a](b.md)", is_prose=True)
    assert str(found or "") == (fault and f"Only one language has {fault}.")


def run(code, printed, text):
    output = new_output("stream", text=printed)
    return new_notebook(cells=[new_code_cell(code, outputs=[output]), new_markdown_cell(text)])


@pytest.mark.parametrize(
    "other",
    [
        run('f("가", 2)', "0.5", "0.25"),
        run('f("가", 1)', "0.6", "0.25"),
        run('f("가", 1)', "0.5", "0.35"),
    ],
)
def test_editions_with_other_code_or_numbers_are_refused(other):
    english = run('f("a", 1)', "0.5", "0.25")
    proofs.compare_runs(english, run('f("가", 1)', "값 0.5", "0.25는"), "sample")
    with pytest.raises(ValueError, match="sample: the editions disagree"):
        proofs.compare_runs(english, other, "sample")


def test_a_changed_sentence_is_named_and_keeps_its_old_translation(monkeypatch):
    folder = extraction.folders()[2]
    first, *rest = extraction.entries(folder)
    changed = first._replace(id=first.id.replace("Should you", "Can you"))
    monkeypatch.setattr(extraction, "entries", lambda _: [changed, *rest])
    with languages.speaking("ko"):
        catalogue = catalogues.updated(folder)
        (fault,) = catalogues.faults(catalogue, folder)
    assert str(fault).startswith(f"{folder.name}/ko.po: 'A model sorts")
    assert "The English changed. Mend the translation" in str(fault)
    assert "믿어도" in catalogue.get(changed.id, changed.context).string


@pytest.mark.parametrize(("first", "second"), [("en", "ko"), ("ko", "en")])
def test_a_copy_holds_both_languages_and_one_progress(first, second, tmp_path, monkeypatch):
    monkeypatch.setattr(events, "_unsaved", [])  # the answers of earlier tests
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    for language in (first, second, first):
        with languages.speaking(language):
            learners_copy.copy_course(tmp_path)
    for language, folder in ((first, tmp_path), (second, tmp_path / second)):
        title = json.loads((folder / "00_start_here.ipynb").read_bytes())["cells"][0]["source"][0]
        assert ("Start here" in title) == (language == "en")
    assert [*tmp_path.rglob(events.FILE_NAME)] == [tmp_path / events.FILE_NAME]

    monkeypatch.chdir(tmp_path / second)
    with languages.speaking(second):
        assert check("share", 0.75).passed
        assert home.left_off(tmp_path) == tmp_path / second / "00_start_here.ipynb"
        assert 'href="01_accuracy.ipynb"' in progress()._repr_html_()
    monkeypatch.chdir(tmp_path / paths.PROBLEMS.name)
    with languages.speaking(first):
        assert progress().passed == {"share"}
