"""Keep the .po files in step with the English, and compile the messages that a learner needs."""

from datetime import UTC, datetime
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile

from course_lib import messages, paths
from course_lib.messages import _
from course_tools.authoring.masters import translated
from course_tools.authoring.translation import extraction, proofs
from course_tools.course import languages
from course_tools.course.text import shorten

_NO_DATE = datetime(2026, 1, 1, tzinfo=UTC)  # git has the dates, and a rebuild changes nothing


def _empty() -> Catalog:
    return Catalog(
        languages.current(),
        header_comment="# Model-written. docs/translating.md says how to correct a sentence.",
        project="model-metrics-course",
        version="1",
        msgid_bugs_address=" ",
        last_translator="A language model",
        language_team=languages.current(),
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        fuzzy=False,
    )


def english_of(message: Message) -> str:
    return message.id if isinstance(message.id, str) else message.id[-1]


def translation_of(message: Message) -> str:
    return message.string if isinstance(message.string, str) else (message.string or [""])[-1]


def updated(folder: Path) -> Catalog:
    """The folder's catalogue for today's English. A changed piece keeps its old words as fuzzy."""
    old, new = translated.read(translated.catalogue_in(folder)), _empty()
    for entry in extraction.entries(folder):
        new.add(entry.id, "", locations=[(entry.file, 0)], context=entry.context)
    gone = {english_of(each): each for each in old if each.id and not new.get(*_key(each))}
    for message in list(new)[1:]:
        earlier = old.get(*_key(message))
        message.flags = {"fuzzy"} if earlier and earlier.fuzzy else set()
        if not earlier and (near := get_close_matches(english_of(message), gone, 1)):
            earlier = gone[near[0]]
            message.flags, message.previous_id = {"fuzzy"}, [near[0]]
        if earlier and earlier.pluralizable == message.pluralizable:
            message.string = earlier.string
            message.previous_id = message.previous_id or earlier.previous_id * earlier.fuzzy
    return new


def _key(message: Message) -> tuple[str, str | None]:
    return message.id if isinstance(message.id, str) else message.id[0], message.context


def faults(catalogue: Catalog, folder: Path) -> list[messages.Message]:
    """One line for each translation that is missing, stale or unsound."""
    file = f"{folder.name}/{translated.catalogue_in(folder).name}"
    found = []
    for message in list(catalogue)[1:]:
        english, translation = english_of(message), translation_of(message)
        fault: messages.Message | None
        if not translation:
            fault = _("It has no translation.")
        elif message.fuzzy:
            fault = _("The English changed. Mend the translation, and delete `#, fuzzy`.")
        else:
            fault = proofs.fault_in(translation, english, is_prose=message.context == "text")
        if fault:
            parts = {"file": file, "english": shorten(english, 70), "fault": fault}
            found.append(messages.Message("{file}: {english!r}: {fault}", parts))
    return found


def as_bytes(catalogue: Catalog) -> bytes:
    file = BytesIO()
    pofile.write_po(file, catalogue, width=0, include_previous=True, include_lineno=False)
    return file.getvalue()


def compiled() -> tuple[Path, bytes]:
    """The messages of all catalogues, in the one file that `set_language` reads."""
    merged, file = _empty(), BytesIO()
    for folder in extraction.folders():
        for message in translated.read(translated.catalogue_in(folder)):
            if message.id and not message.context and translation_of(message):
                merged[message.id] = message
    mofile.write_mo(file, merged)
    return paths.LOCALE / f"{languages.current()}.mo", file.getvalue()
