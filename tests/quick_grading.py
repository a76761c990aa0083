"""The tests grade hundreds of classes. Those in one process share what a grader starts with.

A test that changes how the grader's processes start gets new ones, as a lecturer's run does.
"""

from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

import pytest

from course_lib import paths
from course_tools.course import fingerprint, languages
from course_tools.grading import grade, out_folder
from course_tools.grading.notebook import problem_sets
from course_tools.grading.run import pool, surroundings
from tests.confining import IS_CONFINED


class KeptPools:
    """Stands in for a Pool. A process that has the libraries is slow to copy, so few use it."""

    def __init__(self, size):
        self.bare, self.with_libraries = pool.Pool(size, IS_CONFINED), pool.Pool(size, IS_CONFINED)

    def run(self, job):
        is_ours = any("course_lib" in step.source for step in job.steps)
        return (self.with_libraries if is_ours else self.bare).run(job)

    def close(self):
        """They serve the next run too."""

    def prove(self, keep_out):
        """tests/grading/test_confinement.py does."""


def how_they_start(confined):
    variables = {languages.SETTING: languages.ORIGINAL} | surroundings.variables()
    return confined, pool.START_METHOD, variables


@contextmanager
def shared_start():
    kept, usual = {1: KeptPools(1), 2: KeptPools(2)}, how_they_start(IS_CONFINED)
    read_set = problem_sets._load_with_retired

    def pool_for(size, confined):
        confined = confined and IS_CONFINED
        is_usual = how_they_start(confined) == usual
        return kept[min(size, 2)] if is_usual else pool.Pool(size, confined)

    @cache
    def stock_set(path, source, language):
        return read_set(path)

    def read_once(path):
        return stock_set(path, paths.SOURCE, languages.current())

    software = cache(fingerprint.software)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grade, "Pool", pool_for)
        patch.setattr(problem_sets, "_load_with_retired", read_once)
        patch.setattr(
            out_folder, "fingerprint", SimpleNamespace(software=lambda also: software(tuple(also)))
        )
        yield
    for each in kept.values():
        each.bare.close()
        each.with_libraries.close()
