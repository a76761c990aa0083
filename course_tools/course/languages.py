"""The editions of the course: which there are, where they lie, and how to speak one."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from course_lib import messages, paths

ORIGINAL = "en"
SETTING = "COURSE_LANGUAGE"


def available() -> list[str]:
    return [ORIGINAL, *sorted(file.stem for file in paths.LOCALE.glob("*.mo"))]


def current() -> str:
    """The edition in use. A translation that is only being tried out has the English notebooks."""
    return messages.language if (paths.LOCALE / f"{messages.language}.mo").exists() else ORIGINAL


def edition(language: str = "", root: Path = paths.NOTEBOOKS) -> Path:
    """The folder of the generated notebooks, the cheat sheet and the glossary."""
    language = language or current()
    return root if language == ORIGINAL else root / language


def folder_in(copy: Path) -> Path:
    """A learner's copy has its first language at the top, and any other in a folder of its own."""
    return copy / current() if (copy / current()).is_dir() else copy


def opening() -> str:
    """The code with which a notebook of this edition starts."""
    code = f'from course_lib import set_language\n\nset_language("{current()}")\n\n'
    return "" if current() == ORIGINAL else code


def in_each(message: messages.Message) -> set[str]:
    """The wordings of a message without fields, in all editions."""
    return {messages.catalogue(language).gettext(message.template) for language in available()}


def in_edition(language: str) -> AbstractContextManager[None]:
    """As `speaking`, but a translation that is being tried out stays in use for English."""
    return nullcontext() if language == current() else speaking(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language inside the block, and in the processes that it starts."""
    before = messages.language
    messages.set_language(language)
    os.environ[SETTING] = language
    try:
        yield
    finally:
        messages.set_language(before)
        os.environ[SETTING] = before
