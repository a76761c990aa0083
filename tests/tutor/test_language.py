"""In another language, the tutor leaves no English on the screen.

The tests of the slips, the corpus and the rarer causes each look for it in their own feedback.
"""

import pytest

from course_lib.exercises import CheckerError, NotPassed, check, hint, quiz, solution
from course_tools.tutor.exercises import registry
from course_tools.tutor.kinds import Quiz
from tests.pseudo_language import english_in, text_of_html

pytestmark = pytest.mark.usefixtures("pseudo")
each_entry = pytest.mark.parametrize("entry", registry.entries(), ids=lambda entry: entry.id)


def english_on(*screens):
    return english_in("\n".join(text_of_html(screen._repr_html_()) for screen in screens))


def test_english_would_be_seen():
    assert english_on(Quiz("q", "Untranslated?", [])) == ["Untranslated"]


@each_entry
def test_everything_that_an_entry_says(entry):
    if isinstance(entry, Quiz):
        assert english_on(quiz(entry.id)) == []
        return

    tried = [..., "x", 123.456, (1, ...), iter(()), lambda: 0]
    tried += [getattr(entry, "answer", None), getattr(entry, "reference", None)]
    hints = [hint(entry.id) for _ in entry.hints]
    assert english_on(*hints, solution(entry.id), *(check(entry.id, each) for each in tried)) == []


@pytest.mark.parametrize("command", [hint, solution, quiz, lambda entry_id: check(entry_id, 1)])
def test_the_error_for_a_wrong_id(command):
    ids = [entry.id for entry in registry.entries()]
    other_kind = "recall" if command is quiz else next(i for i in ids if i.startswith("q0"))
    for entry_id in (3, "recal_", other_kind):
        with pytest.raises(ValueError) as raised:
            command(entry_id)
        assert english_in(raised.value, data=" ".join(["check", *ids])) == []


def test_the_errors_of_a_check():
    [traceback] = NotPassed(check("recall", ...))._render_traceback_()
    assert english_in(f"{CheckerError()} {traceback}") == []
