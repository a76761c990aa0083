"""The index is what the masters say."""

from collections import Counter

from course_tools.authoring import masters
from course_tools.authoring.build import indexing
from course_tools.course import index


def test_it_is_up_to_date():
    folders = [master.parent for master in masters.lessons()]
    assert [lesson.folder for lesson in index.stock()] == folders
    assert indexing.stale(folders) == []


def test_an_id_has_one_lesson():
    homes = Counter(name for lesson in index.stock() for name in lesson.items)
    assert [name for name, count in homes.items() if count > 1] == []


def test_a_lesson_needs_only_earlier_ones():
    numbers = [lesson.number for lesson in index.stock()]
    for place, lesson in enumerate(index.stock()):
        assert set(lesson.needs) <= set(numbers[:place])


def test_the_short_path_takes_four_hours_and_the_core_is_no_longer_than_it_was():
    assert [lesson.number for lesson in index.short_path()] == [f"0{n}" for n in range(1, 9)]
    assert sum(lesson.sittings[0] for lesson in index.short_path()) <= 4 * 60
    assert sum(sum(lesson.sittings) for lesson in index.stock()) <= 1430
