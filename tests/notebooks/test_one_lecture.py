"""The lecture that stands alone."""

import re

import pytest

from course_lib import paths
from course_tools.authoring.build import execution
from course_tools.authoring.slides.outline import slides_of

LECTURE = paths.SOURCE / "one_lecture" / "lesson.py"


@pytest.fixture(scope="module")
def slides():
    return slides_of(execution.run_lesson(LECTURE))


def test_every_slide_of_the_lecture_has_notes(slides):
    assert [s.headline for s in slides if not s.quiz and len("".join(s.notes)) < 50] == []
    assert {"quiz", "content vote"} <= {slide.kind for slide in slides}


def test_the_lecture_names_no_lesson(slides):
    assert not re.search(r"(?i)lesson \d", LECTURE.read_text("utf-8") + str(slides))
