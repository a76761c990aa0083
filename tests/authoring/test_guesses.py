"""A guess comes before anything that answers it, and times follow from one formula."""

import json

import pytest
from nbformat.v4 import new_notebook

from course_tools.authoring import masters
from course_tools.authoring.masters import pacing
from course_tools.authoring.slides.outline import slides_of
from course_tools.workspace import folding
from tests.pseudo_language import text_of_html

GUESS = """\
# %% [markdown]
# # A lesson
#
# @time

# %% [markdown] guess="B"
# How many are real?
#
# - None
# - `1` in 10
#
# @notes
# Count hands.

# %%
share = 0.1

# %%
plots.bars(share, title="SECRET")

# %% [markdown] tags=["reveal"]
# It is SECRET.
"""


def read(tmp_path, text):
    (tmp_path / "mine.py").write_text(text, "utf-8")
    return masters.read(tmp_path / "mine.py").cells


def test_the_learners_copy_folds_all_that_gives_the_answer(tmp_path):
    cells = json.loads(json.dumps(read(tmp_path, GUESS)))
    for cell in cells:
        folding.fold(cell)
    _, question, _, plain_code, titled_code, answer = ("".join(c["source"]) for c in cells)
    assert "<summary><b>B.</b> <code>1</code> in 10</summary>" in question
    assert "Count hands" not in question
    assert plain_code == "share = 0.1" and "jupyter" not in cells[3]["metadata"]
    assert cells[4]["metadata"]["jupyter"] == {"source_hidden": True}
    assert "SECRET" not in titled_code.splitlines()[0]
    assert answer.startswith("<details>") and "**The answer is B.** It is SECRET." in answer


def test_the_deck_asks_for_a_vote_and_keeps_the_answer_for_the_speaker(tmp_path):
    _, vote = slides_of(new_notebook(cells=read(tmp_path, GUESS)))
    assert text_of_html(vote.blocks[0].html).split()[:6] == [
        "How",
        "many",
        "are",
        "real?",
        "A.",
        "None",
    ]
    assert "answer" not in vote.blocks[0].html
    assert "The answer is B." in vote.notes[0] and "Count hands." in vote.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('guess="B"', 'guess="C"', "the letter of the right one"),
        (' tags=["reveal"]', "", "has no text with"),
    ],
)
def test_a_guess_without_its_answer_is_refused(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, GUESS.replace(old, new))


def test_times_are_counted_for_each_sitting(tmp_path):
    def words(count, marks=""):
        return f"# %% [markdown]{marks}\n# @time {'word ' * (count - 1)}\n\n"

    stop = '# %% [markdown] tags=["stop"]\n\n'
    text = (
        words(800)
        + words(9999, ' tags=["slide"]')
        + stop
        + words(801)
        + words(400, ' tags=["divider"]')
    )
    first, _, stopping, _, divider = cells = read(tmp_path, text)
    assert "2 sittings, of about 10 and 15 minutes. The optional part takes 5 more." in first.source
    assert "The next sitting takes about 15 minutes." in stopping.source
    assert "It takes about 5 minutes." in divider.source
    assert pacing.minutes(cells[1:2]) == 0
