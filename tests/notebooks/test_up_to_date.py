"""Every committed notebook is what its master gives, as far as that shows without running it.

nbval compares the outputs. `course build --check`, in `.ci/run`, also compares the prose.
"""

import re

import nbformat
import pytest

from course_tools.authoring import masters
from course_tools.authoring.build import notebooks
from course_tools.course import languages
from course_tools.course.cells import is_for_learners

each_language = pytest.mark.parametrize("language", languages.available())


@each_language
@pytest.mark.parametrize("master", masters.problem_sets(), ids=masters.name_of)
def test_a_problem_set_is_not_stale(master, language, capsys):
    notebooks.check([master], language)
    assert "Up to date" in capsys.readouterr().out


@each_language
@pytest.mark.parametrize("master", masters.lessons(), ids=masters.name_of)
def test_a_lesson_has_the_cells_of_its_master(master, language):
    with languages.speaking(language):
        made = masters.for_learners(masters.read(master), solved=False)
        stored = nbformat.read(masters.generated_path(master, languages.edition()), as_version=4)
    cells = list(filter(is_for_learners, made.cells))
    # An id is a digest of the text before its numbers are filled in.
    assert [cell.id for cell in stored.cells] == [cell.id for cell in cells]
    for ours, theirs in zip(cells, stored.cells, strict=True):
        assert theirs.source == ours.source or re.search("<<.+>>", ours.source)
