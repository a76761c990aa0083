from functools import cache

import pytest

from course_tools.course import fingerprint
from course_tools.grading import grade
from course_tools.grading.run.pool import Pool


class KeptPool(Pool):
    def close(self):
        """It serves the next run too."""

    def prove(self, keep_out):
        """tests/grading/test_confinement.py does."""


@pytest.fixture(scope="module")
def quick_runs():
    """For tests of many runs: they share their processes, and what is known of the installation."""
    pool, software = KeptPool(1), fingerprint.software([])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grade, "Pool", lambda *given, **named: pool)
        patch.setattr(grade, "load_all", cache(grade.load_all))
        patch.setattr(fingerprint, "software", lambda also: software)
        yield
    Pool.close(pool)
