"""The proof of F1's floor, as the back of a room sees it."""

import re

import pytest
from matplotlib.text import Text

from course_lib import plots
from course_tools.authoring import masters
from course_tools.course.cells import has_tag, is_for_learners

# A slide's room for a picture, in pixels. The words beside it are about 32 pixels high.
ROOM = (1184, 578)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.floors([0.6], wall=True, title="t"),
        lambda: plots.contours(dict.fromkeys("abc", lambda p, r: p * r), title="t"),
    ],
)
def test_the_labels_are_about_as_large_as_a_slides_words(draw):
    picture = draw()
    picture.png()
    pixels_per_point = min(ROOM / picture.figure.get_size_inches()) / 72
    sizes = [text.get_fontsize() for text in picture.figure.findobj(Text) if text.get_text()]
    assert min(sizes) * pixels_per_point >= 26


def test_the_claim_comes_first_and_every_step_has_the_picture():
    (master,) = (path for path in masters.lessons() if path.parent.name.startswith("06"))
    slides = [cell.source for cell in masters.read(master).cells if has_tag(cell, "slide")]
    claim, *proof = (
        slide
        for slide in slides
        if {"claim:", "proof:", "proof"} & set(slide.split("\n")[0].split())
    )
    assert claim.startswith("# The claim")
    assert proof
    for slide in [claim, *proof]:
        assert "@output proof" in slide.partition("@step")[0]


def test_the_short_proof_comes_first_and_the_notebook_repeats_no_picture():
    (master,) = (path for path in masters.lessons() if path.parent.name.startswith("06"))
    text = "\n".join(cell.source for cell in masters.read(master).cells if is_for_learners(cell))
    parts = ["## A short proof", *(f"**Step {step}." for step in range(1, 7))]
    assert parts == sorted(parts, key=text.index)
    drawn = re.findall(r"plots\.floors\((.+), title=", text)
    assert len(drawn) == len(set(drawn)) > 1
