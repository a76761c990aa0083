"""Every committed notebook, its prose included, is what its master gives today."""

import pytest

from course_tools.authoring import masters
from course_tools.authoring.build import notebooks
from course_tools.course import languages


@pytest.mark.parametrize(
    "master",
    masters.lessons() + masters.problem_sets(),
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
@pytest.mark.parametrize("language", languages.available())
def test_the_notebook_is_not_stale(master, language, capsys):
    notebooks.check([master], language)
    assert "Up to date" in capsys.readouterr().out
