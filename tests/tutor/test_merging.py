"""Progress from elsewhere is added to one's own. The lab's script is held to merges.json too."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import check, progress
from course_tools.tutor.learner import events, review

CASES = json.loads(Path(__file__).with_name("merges.json").read_bytes())
RELEASED = Path(__file__).parents[1] / "released" / "80cde4a" / events.FILE_NAME
FILES = st.lists(st.sampled_from([b'{"a": 1}', b'{"b": 1}', b"[]", b'{"cut']), max_size=8)


@pytest.mark.parametrize("case", CASES)
def test_lines_are_compared_by_what_they_mean(case):
    own, other = ("\n".join(case[name]).encode() for name in ("own", "other"))
    assert events.missing_lines(own, other) == [case["other"][n].encode() for n in case["missing"]]


@given(FILES, FILES)
def test_a_merge_has_each_line_as_often_as_the_file_with_more_of_it(own, other):
    merged = own + events.missing_lines(b"\n".join(own), b"\n".join(other))
    for line in {*own, *other}:
        assert merged.count(line) == max(own.count(line), other.count(line))
    assert events.missing_lines(b"\n".join(merged), b"\n".join(other)) == []


def test_a_file_from_elsewhere_is_added_once(progress_file):
    check("share", 0.75)
    before, theirs = progress_file.read_bytes(), events.read(RELEASED).events
    assert f"New lines: {len(theirs)}." in str(progress().merge(str(RELEASED)))
    merged = progress_file.read_bytes()
    assert merged.startswith(before) and events.read(progress_file).events[1:] == theirs
    assert {"share", "p04_by_hand"} <= progress().passed
    for again in (RELEASED, progress_file):
        assert "You already have all" in str(progress().merge(again))
    assert progress_file.read_bytes() == merged


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot be read"), (b"", "not a progress"), (b'{"prompt": "a"}', "not a progress")],
)
def test_another_kind_of_file_changes_nothing(progress_file, content, cause):
    if content is not None:
        Path("other.jsonl").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        progress().merge("other.jsonl")
    assert progress_file.read_text("ascii") == events.HEADER


def test_a_clock_that_was_ahead_does_not_make_a_mistake_the_last_word(progress_file):
    skill = review.skill_behind("precision_by_hand", None)
    events.record(events.Event(events.now() + 365 * review.DAY, skill.id, 1, mistake="recall"))
    events.record(events.Event(events.now(), skill.id, 2, passed=True))
    assert not review.standings(events.read(progress_file).events)[skill].is_due(events.now())
