"""Messages are whole templates that a translator can find, and their fields are filled."""

import ast
import re
from functools import cache
from string import Formatter

import pytest

from course_lib import messages
from course_lib.messages import Listing, _, counted
from course_tools.authoring.translation import extraction
from tests import pseudo_language
from tests.pseudo_language import ROOT, english_in

MASTERS = ("lesson", "problems")
FILES = [
    *ROOT.glob("course_lib/**/*.py"),
    *ROOT.glob("course_tools/**/*.py"),
    *(path for path in ROOT.glob("notebooks/source/*/*.py") if path.stem not in MASTERS),
]
FILES.remove(ROOT / "course_lib" / "messages.py")


@cache
def calls_and_raises(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return [node for node in nodes if isinstance(node, ast.Call | ast.Raise)]


def nodes_of(path, kind):
    return [node for node in calls_and_raises(path) if isinstance(node, kind)]


def is_message(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in extraction.KEYWORDS


def messages_in_the_code():
    return [(path, call) for path in FILES for call in nodes_of(path, ast.Call) if is_message(call)]


def test_each_template_is_a_literal_and_gets_its_values():
    for path, call in messages_in_the_code():
        place = f"{path}:{call.lineno}"
        assert all(isinstance(each, ast.Constant) for each in call.args), place
        parsed = [part for each in call.args for part in Formatter().parse(each.value)]
        fields = {name for _text, name, *_rest in parsed if name is not None}
        assert all(re.fullmatch(r"[a-z_]\w*(\[\d\])?", name, re.I) for name in fields), place
        given = {keyword.arg for keyword in call.keywords}
        # An exercise's givens fill what is missing there, and `**` hides its names.
        if "notebooks" not in path.parts and None not in given and given:
            assert fields - {"count"} == given - {"count"}, place


def test_no_error_is_raised_in_bare_english():
    def sentences(node):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return [node.value] if " " in node.value and english_in(node.value) else []
        children = [] if is_message(node) else ast.iter_child_nodes(node)
        return [found for child in children for found in sentences(child)]

    raised = [node for path in FILES for node in nodes_of(path, ast.Raise)]
    assert raised and [found for node in raised for found in sentences(node)] == []


def test_a_message_is_translated_when_it_is_shown_not_when_it_is_made(pseudo_po):
    message = _("There is no quiz called {id!r}. The nearest ids are: {nearest}.", id=1, nearest=2)
    with pseudo_language.spoken(pseudo_po):
        assert english_in(message) == []
        assert str(Listing([1, 2, 3])) == "1, 2 αηд 3"
    assert str(message) == "There is no quiz called 1. The nearest ids are: 2."
    assert str(Listing([1, 2, 3], "or")) == "1, 2 or 3"


def test_english_that_was_not_extracted_is_found(pseudo):
    assert english_in(_("Nobody wrote {this} `code`.", this=1)) == ["Nobody", "wrote"]


@pytest.mark.parametrize(("count", "text"), [(0, "0 rows"), (1, "1 row"), (2000, "2,000 rows")])
def test_a_count_chooses_its_form(count, text):
    assert str(counted("{count:,} row", "{count:,} rows", count=count)) == text


def test_an_unknown_language_is_refused_and_changes_nothing():
    with pytest.raises(ValueError, match="no language 'tlh'"):
        messages.set_language("tlh")
    assert messages.language_code() == "en_GB"


def test_babel_finds_each_message():
    found = {
        message if isinstance(message, str) else message[0]
        for message in pseudo_language.extracted()
    }
    assert {call.args[0].value for _path, call in messages_in_the_code()} - found == set()
