"""The progress file is the learner's, and the map says what it holds."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from course_lib import check, hint, practice, progress, solution
from course_lib.exercises import points_so_far
from course_tools.course import index
from course_tools.tutor.learner import events
from course_tools.tutor.learner.review import DAY
from harness.corpus import define
from tests.pseudo_language import english_in, text_of_html

RECALL = 36 / 50  # a slip of precision_by_hand
VERSION_1 = """{"version": 1}

{"version": 1, "time": 1.5, "id": "share", "variant": 0, "passed": true, "mistake": null, \
"hints": 0, "saw_solution": false, "headline": null}"""


def make_the_recall_slip(seed):
    question = practice("03", seed=seed)
    slips = {slip.id: slip.gives for slip in question._exercise.slips}
    return "recall" in slips and question.check(slips["recall"]).mistake == "recall"


def test_a_pass_is_kept_and_found_from_any_folder_inside(progress_file, restart, monkeypatch):
    (inner := progress_file.parent / "problems" / "mine").mkdir(parents=True)
    monkeypatch.chdir(inner)
    check("p03_by_hand", 0.58)
    check("precision_by_hand", RECALL)
    check("precision", ...)
    restart()
    assert progress().passed == {"p03_by_hand"}
    assert [event.mistake for event in events.read(progress_file).events] == [None, "recall"]
    assert 'href="../03_precision_spam.ipynb"' in progress()._repr_html_()


def test_a_bug_that_the_problem_came_with_is_no_mistake_of_the_learner(progress_file):
    starter = index.item("p03_find_the_bug").starter + "\nanswer = real_share\n"
    assert not check("p03_find_the_bug", define(starter)).passed
    assert events.read(progress_file).events == []
    assert not check("p03_find_the_bug", define(starter.replace("np.mean", "np.sum"))).passed
    assert len(events.read(progress_file).events) == 1


def test_the_first_version_of_the_file_opens(progress_file):
    progress_file.write_text(VERSION_1, "ascii")
    assert progress().passed == {"share"}


def test_looking_at_a_solution_is_not_passing(progress_file, clock):
    check("share", 0.75)
    solution("share")
    solution("precision_by_hand")
    assert progress().passed == {"share"}
    check("precision_by_hand", 0.9)
    assert progress().passed == {"share"} and "◐ right after a look" in str(progress())
    clock.time += DAY
    check("precision_by_hand", 0.9)
    assert progress().passed == {"share", "precision_by_hand"}


def test_a_returning_mistake_links_to_its_section_until_it_is_mended(progress_file):
    for _ in range(3):  # the same cell, run again
        check("precision_by_hand", RECALL)
    assert "keep returning" not in str(progress())
    next(seed for seed in range(50) if make_the_recall_slip(seed))
    heading = index.place_of("precision_by_hand").heading
    assert "In 2 questions: This" in str(progress())
    assert f'"03_precision_spam.ipynb#{heading.replace(" ", "-")}"' in progress()._repr_html_()
    while str(progress()).startswith("Next: Review"):
        question = practice()
        question.check(question.answer)
    assert "keep returning" not in str(progress())


@pytest.mark.parametrize(
    "damage",
    [
        b'{"version": 1, "time": 17',
        b"\x00\xff\xfe" * 9,
        b"[]",
        b"[" * 9999,
        b'{"version": 2, "new": 1}',
        VERSION_1[16:].replace("1.5", '"noon"').encode(),
        VERSION_1[16:].replace("1.5", "NaN").encode(),
    ],
    ids=range(7),
)
def test_a_damaged_or_cut_line_costs_only_itself(progress_file, damage):
    check("share", 0.75)
    with progress_file.open("ab") as file:
        file.write(b"\n" + damage)
    before = progress_file.read_bytes()
    assert check("precision_by_hand", 0.9).passed
    assert progress().passed == {"share", "precision_by_hand"}
    assert "1 line of the progress file is damaged" in str(progress())
    assert progress_file.read_bytes().startswith(before)


def test_unknown_ids_and_odd_headlines_do_no_harm(progress_file):
    odd = {"template": "{gone} <b>", "plural": "", "values": {}}
    for variant in (1, 2):
        events.record(events.Event(1.0, "precision_by_hand", variant, mistake="x", headline=odd))
        events.record(events.Event(1.0, "from_a_later_course", variant, mistake="y", headline=7))
    assert "<b>" not in progress()._repr_html_()
    assert practice().id == "precision_by_hand"


def test_two_notebooks_at_once_lose_nothing(progress_file):
    program = "from course_lib import check\nfor _ in range(300): check('share', 0.75)"
    notebooks = [subprocess.Popen([sys.executable, "-c", program]) for _ in range(2)]
    assert [each.wait() for each in notebooks] == [0, 0]
    history = events.read(progress_file)
    assert (len(history.events), history.unreadable_lines) == (600, 0)


def test_a_read_only_folder_is_said_and_breaks_nothing(progress_file, monkeypatch):
    check("share", 0.75)
    usual = Path.open

    def read_only(path, mode="r", *more, **options):  # root ignores a file's permissions
        if "r" not in mode:
            raise PermissionError(30, "Read-only file system")
        return usual(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", read_only)
    assert check("precision_by_hand", 0.9).passed
    assert progress().passed == {"share", "precision_by_hand"}
    assert "are not saved" in str(progress())


def test_nothing_is_written_outside_a_copy_or_when_it_is_turned_off(progress_file, monkeypatch):
    with monkeypatch.context() as building:
        building.setenv("COURSE_PROGRESS", "off")
        check("share", 0.75)
    assert progress_file.read_text("ascii") == events.HEADER
    progress_file.unlink()
    check("share", 0.75)
    assert os.listdir() == []  # noqa: PTH208
    assert "Nothing is saved here" in str(progress())


def test_starting_afresh_keeps_every_old_file(progress_file):
    for number in (1, 2):
        check("share", 0.75)
        before = progress_file.read_bytes()
        assert f"progress-old-{number}.jsonl" in str(progress().start_afresh())
        assert progress_file.with_stem(f"progress-old-{number}").read_bytes() == before
        assert progress().passed == set()


def test_the_points_so_far_name_what_is_open(restart):
    check("p03_by_hand", 0.58)
    check("p03_break_even", 0.5)
    said = str(points_so_far(p03_by_hand=1, p03_any_class=2, p03_break_even=2))
    assert "1 of 5" in said and "Problem 3 is still open" in said and "Problem 2 has not" in said
    assert "Every problem is solved" in str(points_so_far(p03_by_hand=1))


def test_the_map_speaks_todays_language_of_yesterdays_mistakes(progress_file, request):
    check("precision_by_hand", RECALL)
    next(seed for seed in range(50) if make_the_recall_slip(seed))
    hint("share"), solution("share"), check("share", 0.75)
    request.getfixturevalue("pseudo")
    html = (
        progress()._repr_html_() + points_so_far(share=1, precision_by_hand=1, mse=1)._repr_html_()
    )
    assert "<li>" in html
    headings = [place.label for each in index.lessons() for place in each.places().values()]
    titles = [each.title for each in index.lessons()]
    assert english_in(text_of_html(html), data=" ".join(headings + titles)) == []
