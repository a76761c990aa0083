"""Compare ids and names, however a person, a system or a spreadsheet has spelt them."""

import re
import unicodedata
from numbers import Integral


def folded(text: str) -> str:
    """Without case, wide letters or stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def letters(name: str) -> str:
    """What is left of a name when a system puts it into a file's name."""
    return re.sub(r"[\W_]", "", folded(name))


def unformatted(cell: str) -> str:
    """An id without the formatting of a number: `'0123`, `123.0` and `20,261,234`."""
    cell = re.sub(r"^(\d+)[.,]00?$", r"\1", cell.strip().removeprefix("'"))
    return re.sub(r"\D", "", cell) if re.fullmatch(r"\d{1,3}([,.\s]\d{3})+", cell) else cell


def normal_id(typed: object, *, keep_zeros: bool = False) -> str:
    """The id without spaces, case or a number's leading zeros. Empty for what is no id.

    A student's own numbers follow from it, so a change would alter every stored handout.
    """
    if isinstance(typed, bool) or not isinstance(typed, str | Integral):
        return ""
    text = folded(str(typed)).replace(" ", "")
    if not text.strip("."):
        return ""
    return text if keep_zeros else re.sub(r"^0+(?=[0-9]+$)", "", text)
