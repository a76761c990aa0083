"""Pack feedback pages under the names by which Canvas and Moodle find their readers."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from course_lib.messages import Message, _
from course_tools.course.ids import letters
from course_tools.grading.intake.files import is_notebook
from course_tools.grading.intake.hand_ins import Naming
from course_tools.grading.lms.feedback_notebook import as_notebook
from course_tools.grading.lms.gradebooks import Gradebook


@dataclass(frozen=True)
class FinalMark:
    row: int  # of the roster
    name: str
    score: float
    labels: list[Naming]  # of the person's files in the downloads, or their Moodle group's
    feedback_html: str
    comments: tuple[str, ...] = ()  # the lecturer's, which stand on that page


@dataclass
class _Page:
    """It waits, compressed, until the marks of all who would read it are known."""

    path: str
    packed: bytes
    least_readers: int
    names: list[str] = field(default_factory=list)
    scores: set[tuple[float, tuple[str, ...]]] = field(default_factory=set)


class FeedbackZip:
    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._group_sizes = Counter(book.standing(row).group for row in book.keys)
        self._pages: dict[int | str, _Page] = {}  # by what its readers have in common
        self._without_file: list[str] = []

    def add(self, mark: FinalMark) -> None:
        # Both systems split a file's name at each _, and look for numbers among the pieces.
        name = " ".join(re.findall(r"[^\W\d_]+", mark.name))[:50] or "x"
        key = re.sub(r"[^\w@.-]", "-", self._book.keys[mark.row].strip())
        labels = [each for each in mark.labels if each.system == self._book.system]
        if self._book.system == "Canvas":
            self._add_for_canvas(mark, f"{name.replace(' ', '').lower()}_{key}", labels)
        elif self._book.system == "Moodle":
            self._add_for_moodle(mark, name, key, labels)
        else:
            self._keep(mark, mark.row, f"{name}_{key}/feedback.html")

    def _add_for_canvas(self, mark: FinalMark, start: str, labels: list[Naming]) -> None:
        """A group shares its attachment, and its comments too, even if graded individually."""
        notebooks = [each for each in labels if each.attachment and is_notebook(each.file)]
        if attachment := max((int(each.attachment) for each in notebooks), default=None):
            self._keep(mark, attachment, f"{start}_{attachment}_feedback.ipynb")
        else:
            self._without_file.append(mark.name)

    def _add_for_moodle(self, mark: FinalMark, name: str, key: str, labels: list[Naming]) -> None:
        """Where groups hand in, Moodle takes any folder's number for a group's."""
        group = self._book.standing(mark.row).group
        shared = [each for each in labels if each.id and letters(each.name) == letters(group)]
        if group and len({each.id for each in shared}) == 1:
            path = _in_moodle(re.sub(r"[_/\\]", " ", shared[0].name), shared[0].id)
            self._keep(mark, group, path, self._group_sizes[group])
        elif not group or any(each.id == key for each in labels):  # older sites name each member
            self._keep(mark, mark.row, _in_moodle(name, key))
        else:
            self._without_file.append(mark.name)

    def _keep(self, mark: FinalMark, readers: int | str, path: str, least: int = 1) -> None:
        if readers not in self._pages:
            text = as_notebook(mark.feedback_html) if is_notebook(path) else mark.feedback_html
            self._pages[readers] = _Page(path, zlib.compress(text.encode(), 1), least)
        self._pages[readers].names.append(mark.name)
        self._pages[readers].scores.add((mark.score, mark.comments))

    def close(self) -> tuple[bytes, list[Message]]:
        """The zip, and notes on those whose page cannot go into it."""
        packed, at_odds = io.BytesIO(), []
        with zipfile.ZipFile(packed, "w") as archive:
            for page in map(self._pages.pop, list(self._pages)):
                if len(page.scores) == 1 and len(page.names) >= page.least_readers:
                    # ZipInfo has a fixed date, so the same feedback gives the same file.
                    entry = zipfile.ZipInfo(page.path)
                    archive.writestr(entry, zlib.decompress(page.packed), zipfile.ZIP_DEFLATED)
                else:
                    at_odds += page.names
        return packed.getvalue(), list(self._notes(at_odds))

    def _notes(self, at_odds: list[str]) -> Iterator[Message]:
        if at_odds:
            yield _(
                "{system} shows a page to the whole group, and these students' groups do not have "
                "one final mark with the same comments. Send them their pages yourself: {names}.",
                system=self._book.system,
                names="; ".join(at_odds),
            )
        if self._without_file and self._book.system == "Canvas":
            yield _(
                "Canvas takes feedback only for a notebook from its own download. Send these "
                "students their pages yourself: {names}.",
                names="; ".join(self._without_file),
            )
        elif self._without_file:
            yield _(
                "Moodle takes a group's feedback only by the number in its own download. Send "
                "these students their pages yourself: {names}.",
                names="; ".join(self._without_file),
            )


def _in_moodle(name: str, number: str) -> str:
    return f"{name}_{number}_assignsubmission_file_/feedback.html"
