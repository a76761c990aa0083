import os

import pytest
from hypothesis import settings

from course_tools.grading.run.pool import Pool
from course_tools.tutor.learner import events
from course_tools.tutor.running import calls
from course_tools.tutor.running.watching import Watcher
from tests import confining, pseudo_language, quick_grading

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_ignore_collect(collection_path, config):
    """Tests that will not run need not import their browsers."""
    if collection_path.name == "browser" and "not browser" in config.option.markexpr:
        return True
    return None


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Under run.py, the tests reuse the runs of `course build`. Others get an empty cache."""
    with pytest.MonkeyPatch.context() as patch:
        if "COURSE_CACHE" not in os.environ:
            patch.setenv("COURSE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def grading(own_cache):
    with pytest.MonkeyPatch.context() as patch, quick_grading.shared_start():
        if not confining.IS_CONFINED:
            usual = Pool.__init__
            patch.setattr(Pool, "__init__", lambda self, size, *_: usual(self, size, False))
        yield


@pytest.fixture(scope="module", autouse=True)
def no_earlier_answers():
    """Answers that no file takes stay in memory, where the next file's tests would find them."""
    events._unsaved.clear()


@pytest.fixture
def impatient(monkeypatch):
    """For answers that never end: `check` stops them sooner."""
    monkeypatch.setattr(calls, "Watcher", lambda seconds: Watcher(seconds / 10))


@pytest.fixture(scope="session")
def pseudo_po(tmp_path_factory):
    return pseudo_language.write(tmp_path_factory.mktemp("language") / "pseudo.mo")


@pytest.fixture
def pseudo(pseudo_po, monkeypatch):
    """Speak the pseudo-language, in this process and in those that it starts."""
    monkeypatch.setenv("COURSE_LANGUAGE", str(pseudo_po))
    with pseudo_language.spoken(pseudo_po):
        yield
