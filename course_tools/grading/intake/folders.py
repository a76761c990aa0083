"""Look into a download's folders and zips."""

import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from course_tools.grading import limits
from course_tools.grading.intake import files
from course_tools.grading.intake.files import File

_COPY_MARK = re.compile(r"(?i)(\.ipynb|\.zip|\.txt|\.json| ?\(\d+\)|-\d\d?|[ -]+copy ?\d*)+$")


@dataclass(slots=True)
class FolderItem:
    """A file, or a folder with all the files below it. Their `parts` start with its name."""

    name: str
    files: list[File] = field(default_factory=list)
    holds_work: bool = False

    @property
    def is_folder(self) -> bool:
        return any(file.parts[1:] for file in self.files)

    @property
    def stem(self) -> str:
        return files.composed(self.name if self.is_folder else PurePosixPath(self.name).stem)

    def inside(self, open_zips: ExitStack) -> list[File]:
        """What a folder or a zip holds. Any other file holds nothing."""
        if self.is_folder:
            return [replace(file, parts=file.parts[1:] or file.parts) for file in self.files]
        file, *same_name = self.files
        too_deep = file.path.lower().count(".zip/") >= limits.ZIP_DEPTH
        if file.is_zip and not (file.refusal or too_deep or same_name):
            with suppress(Exception):  # `read_work` will meet the same fault, and report it
                archive = files.open_zip(open_zips.enter_context(file.open()))
                return list(files.in_zip(open_zips.enter_context(archive), below=file.path))
        return []


def items_in(found: Iterable[File]) -> dict[str, FolderItem]:
    """What a person who opens the folder sees."""
    by_name: dict[str, FolderItem] = {}
    for file in found:
        if not files.is_clutter(file.parts[:1]):
            entry = by_name.setdefault(file.parts[0], FolderItem(file.parts[0]))
            entry.files.append(file)
            entry.holds_work |= file.is_work and not file.is_clutter
    return by_name


def without_copy_mark(name: str) -> str:
    """`hw` for `HW (1).ipynb`, `hw-1.ipynb` and `hw - Copy.zip`."""
    return _COPY_MARK.sub("", files.composed(name)).casefold()
