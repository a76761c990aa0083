"""Work out whose file is whose."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from course_lib.messages import Message, _, say
from course_tools.grading.intake import files, sections
from course_tools.grading.intake.files import File, composed, is_notebook
from course_tools.grading.intake.folders import FolderItem, items_in, without_copy_mark
from course_tools.grading.intake.layouts import FileLabel, read_names
from course_tools.grading.intake.sections import Clues, Contents
from course_tools.grading.notes import Unreadable, together

# Such a file beside the submissions is none. Any other, such as ann.pdf, gets a row.
_STRAY = re.compile(
    r"[^.]*|.*\.(csv|tsv|xlsx?|ods|md|txt|log|ya?ml|toml|db|jpe?g|png)", re.I | re.S
)


@dataclass(slots=True)
class Student:
    name: str = ""
    section: str = ""  # the folder or zip that holds the student's own
    id: str = ""  # Canvas's user id, Moodle's participant number
    files: list[File] = field(default_factory=list)
    labels: list[FileLabel] = field(default_factory=list)  # what a system's file names say
    notes: list[Message] = field(default_factory=list)  # facts only
    doubts: list[Message] = field(default_factory=list)  # about whose work this is
    # By their paths in the download. Known once `read_work` has opened the zips.
    notebooks_read: list[str] = field(default_factory=list)
    left_out: dict[str, Message] = field(default_factory=dict)


@dataclass
class Download:
    students: list[Student] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    left_out: dict[str, Message] = field(default_factory=dict)  # notebooks that are no student's


@contextmanager
def open_class(
    source: Path,
    *,
    leave_out: Path,
    problem_sets: Sequence[str] = (),
    who: Callable[[str], set[str]] | None = None,
) -> Iterator[Download]:
    """The students in a folder, a zip or one notebook, in order of name.

    `who` gives the roster's ids of the people whom a name names. It gets no file's extension.
    """
    if not source.exists():
        raise ValueError(
            say("{path} does not exist. Give the folder or the zip of submissions.", path=source)
        )
    title = files.text_of(source.resolve().name)
    with ExitStack() as open_zips:
        if source.is_dir():
            found = list(files.in_folder(source, leave_out=leave_out))
        elif is_notebook(title):
            found = [File((title,), partial(io.FileIO, source), title)]
        else:
            try:
                found = list(files.in_zip(open_zips.enter_context(files.open_zip(source))))
            except Unreadable as error:
                raise ValueError(
                    say(
                        "cannot read {path}. It is not a zip, or it was cut short. Give a folder, "
                        "or download the zip again.",
                        path=source,
                    )
                ) from error
        clues = Clues(set(map(without_copy_mark, problem_sets)), who or (lambda _name: set()))
        sorter = _Sorter(open_zips, clues, title)
        sorter.sort(found, "")
        del found
        _name_apart(sorter.download.students)
        yield sorter.download


@dataclass
class _Sorter:
    """Gives each file to a student, one folder at a time."""

    open_zips: ExitStack
    clues: Clues
    title: str  # of the download
    download: Download = field(default_factory=Download)
    known: dict[tuple[str, ...], Student] = field(default_factory=dict)
    canvas_digits: int | None = None  # in a usual user id, if Canvas's names are believed

    def sort(self, found: list[File], section: str, *, is_whole: bool = True) -> None:
        """Sort a folder or zip that holds students. `is_whole` says that no work lies outside."""
        self.download.left_out |= hidden([f for f in found if files.is_clutter(f.parts[:1])])
        folder = items_in(found)
        work = [entry for entry in folder.values() if entry.holds_work]
        labels = read_names(folder)
        named = {label.entry.name for label in labels}
        contents = {e.name: self.clues.look_into(e) for e in work if e.name not in named}
        if not section:  # once for the whole download, as one such name in a folder proves nothing
            self.canvas_digits = self.clues.canvas_digits(labels, contents)
        labels = list(filter(self._believes, labels))
        for label in labels:
            self._add_labelled(label, section)
            folder.pop(label.entry.name, None)
        title, is_only = section.rpartition("/")[2] or self.title, len(work) == 1
        for name, inside in list(contents.items()):
            entry, path = folder[name], f"{section}/{name}".removeprefix("/")
            zipped = ".zip/" in f"{self.title}/{path}/".lower()
            if title == sections.NBGRADER and sections.has_assignment_folders(entry):
                del contents[name]
            elif inside.pieces and (
                any(map(self._believes, inside.labels))
                or self.clues.is_section(entry, inside)
                or (is_only and self.clues.is_wrapper(entry, inside, title, zipped=zipped))
            ):
                del folder[name], contents[name]
                self.sort(entry.inside(self.open_zips), path, is_whole=is_whole and is_only)
        unclear = {
            name: composed(f"{section}/{contents[name].place}".removeprefix("/"))
            for name in self.clues.unclear(contents, len(work))
        }
        if is_whole and len(unclear) > len(work) / 2:
            raise sections.cannot_tell(list(unclear.values()))
        system = labels[0].system if len(labels) > len(contents) else ""
        # Folders and work come first, so that ann.zip and ann.csv find ann.
        for entry in sorted(folder.values(), key=lambda e: (not e.is_folder, not e.holds_work)):
            student = self._add_unlabelled(entry, section, contents.get(entry.name), system)
            if student and entry.name in unclear:
                student.doubts.append(sections.doubt(unclear[entry.name], contents[entry.name]))

    def _believes(self, label: FileLabel) -> bool:
        if not label.could_be_chance or (label.late.isupper() and label.has_likely_ids):
            return True
        digits = self.canvas_digits
        return digits is not None and (label.has_likely_ids or len(label.id) + 1 >= digits)

    def _student(self, key: tuple[str, ...], new: Student) -> Student:
        if key not in self.known:
            self.known[key] = new
            self.download.students.append(new)
        return self.known[key]

    def _add_labelled(self, label: FileLabel, section: str) -> None:
        # Only an id shows that a name in two downloads is one person's.
        key = (label.system, label.name, label.id, "" if label.id else section)
        student = self._student(key, Student(label.name or label.id, section, label.id))
        student.labels.append(label)
        student.doubts += [label.doubt] if label.doubt else []
        for file in label.entry.files:
            own = (label.file, *file.parts[1:]) if label.file else file.parts[1:] or file.parts
            parts = (label.attempt, *own) if label.attempt else own
            student.files.append(
                replace(file, parts=parts, late=bool(label.late), download=section)
            )

    def _add_unlabelled(
        self, entry: FolderItem, section: str, inside: Contents | None, system: str
    ) -> Student | None:
        """`system` is the one that named most of the entries beside it, if any did."""
        key: tuple[str, ...] = (section, entry.name if entry.is_folder else Path(entry.name).stem)
        is_submission = entry.holds_work or entry.is_folder or self.clues.who(entry.stem)
        if not (is_submission or key in self.known) and (system or _STRAY.fullmatch(entry.name)):
            self.download.strays.append(composed(entry.files[0].path))
            return None
        # By the roster, late/cy.ipynb is cy's.
        name = min(inside.owners.values()) if inside and all(inside.owners) else entry.stem
        for number, file in enumerate(entry.files):
            # ann/ may be ann.zip, unpacked. But hw.ipynb and hw.zip could be anybody's.
            if file.is_work and not entry.is_folder and key in self.known:
                unpacked = file.is_zip and any(
                    f"{key[1]}/" in f.path for f in self.known[key].files
                )
                key = key if unpacked else (section, entry.name, str(number))
            student = self._student(key, Student(name, section))
            student.files.append(replace(file, parts=file.parts[1:] or file.parts))
        if system and not student.notes:
            odd = _("It is not named like the files from {system} beside it.", system=system)
            student.notes.append(odd)
        return student


def _name_apart(students: list[Student]) -> None:
    """Give each student a name that no other has, and sort by it."""
    namesakes = Counter(student.name for student in students)
    lookalikes = Counter(student.name.casefold() for student in students)
    ids = Counter((student.name, student.id) for student in students)
    places = Counter((student.name, student.section) for student in students)
    for student in students:
        if lookalikes[student.name.casefold()] > 1 and not student.id:
            student.notes.append(_("Another submission has the same name. They are kept apart."))
        if namesakes[student.name] == 1:
            continue
        if student.id and ids[student.name, student.id] == 1:
            student.name += f" ({student.id})"
        elif student.section and places[student.name, student.section] == 1:
            student.name += f" ({composed(student.section)})"
    wanted = {student.name for student in students}
    given: set[str] = set()
    for student in students:
        name, number = student.name, 1
        while student.name in given or (number > 1 and student.name in wanted):
            number += 1
            student.name = f"{name} ({number})"
        given.add(student.name)
    students.sort(key=lambda student: (student.name.casefold(), student.name))


def hidden(clutter: list[File]) -> dict[str, Message]:
    return {file.path: _why_hidden(file) for file in clutter if file.is_work}


def _why_hidden(file: File) -> Message:
    if "__MACOSX" in file.parts or file.parts[-1].startswith("._"):
        return _("It is only macOS's record about a file.")
    if ".ipynb_checkpoints" in file.parts:
        return _("It is a checkpoint, which Jupyter keeps by itself.")
    return _("It is hidden, or in a folder that is hidden or holds installed code.")


def explain_left_out(reasons: dict[str, Message]) -> list[Message]:
    return [together(_("{path} is left out.", path=composed(p)), reasons[p]) for p in reasons]
