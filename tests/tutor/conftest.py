import pytest

from course_tools.tutor.learner import commands, events, points


class Clock:
    time = 1_800_000_000.0

    def __call__(self):
        self.time += 1
        return self.time


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(events, "now", fake := Clock())
    return fake


@pytest.fixture
def restart(monkeypatch):
    """Forget all that is not in the progress file."""

    def forget():
        for memory in (events._unsaved, commands._hints_given, points.latest_verdicts):
            memory.clear()

    forget()
    yield forget
    forget()


@pytest.fixture
def progress_file(tmp_path, monkeypatch, clock, restart):
    """Work in a learner's copy of the course."""
    monkeypatch.delenv("COURSE_PROGRESS", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / events.FILE_NAME).write_text(events.HEADER, "ascii")
    return tmp_path / events.FILE_NAME
