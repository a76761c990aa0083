"""What students have handed in over all downloads, kept in the result folder."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.messages import Message, _
from course_tools.course.fingerprint import digest
from course_tools.course.writing import write_whole
from course_tools.grading.intake.students import Student
from course_tools.grading.intake.work import Work, read_work
from course_tools.grading.notes import Unreadable, first_few


@dataclass(slots=True)
class Naming:
    """What a system's name for one file says."""

    system: str
    name: str
    id: str
    attachment: str
    file: str
    other_ids: list[str]


@dataclass(slots=True)
class Version:
    """One notebook, or else the reason why there is none to read."""

    id: str
    file: str
    arrived: int  # the number of the run that first met it
    content: str = ""  # the digest of the notebook
    archive: str = ""  # the kept zip, which also has the files that lay beside it
    unread_because: Message | None = None
    is_machine_fault: bool = False
    download: str = ""  # where a run is given several
    is_late: bool = False
    is_draft: bool = False
    dated: str | None = None  # what Moodle's worksheet said while this was the newest


@dataclass(slots=True)
class HandIn:
    """One student's entry in a download. A later download that holds it again continues it."""

    id: str
    name: str
    namings: list[Naming]
    notes: list[Message]
    doubts: list[Message]
    versions: list[Version] = field(default_factory=list)
    owner: str = ""  # the key of the person that it was last given to
    evidence: str = ""  # for that
    members: list[str] = field(default_factory=list)  # the keys of all who were ever in its group
    former_sender: str = ""  # if its file has been renamed

    @property
    def system_id(self) -> str:
        return self.namings[0].id if self.namings else ""

    @property
    def sender(self) -> str:
        """Who sent it, as far as the download says."""
        system = self.namings[0].system if self.namings else ""
        return f"sender {system} {self.system_id or self.name}"

    @property
    def contents(self) -> set[str]:
        return {version.content for version in self.versions} - {""}

    @property
    def arrived(self) -> int:
        return max(version.arrived for version in self.versions)


class Shelf:
    """The kept zips. Each has a notebook, and then the files that it needs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, notebook: bytes, beside: dict[str, bytes]) -> str:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in [("handed_in.ipynb", notebook), *sorted(beside.items())]:
                # ZipInfo has a fixed date, so the same work gives the same file.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        path = self._folder / f"{digest(packed.getvalue())}.zip"
        if not path.exists() or path.read_bytes() != packed.getvalue():
            write_whole(path, packed.getvalue())
        return path.name

    def take(self, name: str) -> tuple[bytes, dict[str, bytes]]:
        """The notebook, and the files beside it. Raises Unreadable."""
        try:
            with zipfile.ZipFile(self._folder / name) as archive:
                notebook, *beside = archive.infolist()
                return archive.read(notebook), {x.filename: archive.read(x) for x in beside}
        except (OSError, zipfile.BadZipFile) as error:
            why = _("The result folder has lost its copy. Grade that download again.")
            raise Unreadable(why) from error


def take_in(
    students: Iterable[Student], earlier: list[HandIn], shelf: Shelf, run: int
) -> list[HandIn]:
    """The earlier hand-ins and this download's, each once."""
    new = [_hand_in(student, shelf, run) for student in students]
    senders = {each.sender for each in new}
    absent = {each.id: each for each in earlier}

    def continue_by(
        keys_of: Callable[[HandIn], Iterable[object]], waiting: list[HandIn]
    ) -> list[HandIn]:
        found: dict[object, list[str]] = defaultdict(list)
        for old in absent.values():
            for key in keys_of(old):
                found[key].append(old.id)
        left = []
        for each in waiting:
            ids = (name for key in keys_of(each) for name in found[key] if name in absent)
            if name := next(ids, None):
                _continue(each, absent.pop(name))
            else:
                left.append(each)
        return left

    left = continue_by(lambda h: [(h.sender, h.name, c) for c in sorted(h.contents) or [""]], new)
    left = continue_by(lambda h: [(h.sender, c) for c in sorted(h.contents)], left)
    # A file that left this download as the same bytes came under a new name was renamed. Another
    # download proves nothing: there the same bytes may be a classmate's copy.
    if len(left) < len(new):
        staying = senders & {each.sender for each in earlier}
        continue_by(lambda h: [] if h.namings or h.sender in staying else sorted(h.contents), left)
    arrivals = {v.content: each for each in new for v in each.versions if v.arrived == run}
    for old in (each for each in absent.values() if each.sender in senders):
        # What could not be read has been handed in anew.
        old.versions = [version for version in old.versions if version.content]
        others = [arrivals[content] for content in sorted(old.contents & arrivals.keys())]
        old.doubts += [_misfiled(old, each) for each in others if each.sender != old.sender]
    return [*(old for old in absent.values() if old.versions), *new]


def _misfiled(old: HandIn, other: HandIn) -> Message:
    return _(
        "An earlier file of this student's has since come as the work of {other}. If it is not "
        "this student's, add a row for `{id}` with the item `owner`, and write `nobody`.",
        other=other.name,
        id=old.id,
    )


def _continue(new: HandIn, old: HandIn) -> None:
    before = {version.id: version for version in old.versions}
    for version in new.versions:
        if earlier := before.pop(version.id, None):
            version.arrived, version.dated = earlier.arrived, earlier.dated
            version.is_draft = earlier.is_draft
            version.is_late = earlier.is_late if earlier.dated else version.is_late
    new.versions += [version for version in before.values() if version.content]
    new.id = old.id
    if new.sender == old.sender:
        new.owner, new.evidence, new.members = old.owner, old.evidence, old.members
        new.namings += [each for each in old.namings if each not in new.namings]
    else:
        new.former_sender = old.sender


def _hand_in(student: Student, shelf: Shelf, run: int) -> HandIn:
    work = read_work(student)
    versions = {each.id: each for each in _versions(student, work, shelf, run)}
    namings = [
        Naming(x.system, x.name, x.id, x.attachment, x.file, [id for _kind, id in x.other_ids])
        for x in student.labels
    ]
    name = f"file-{digest(run, student.name)[:8]}"
    return HandIn(name, student.name, namings, student.notes, student.doubts, [*versions.values()])


def _versions(student: Student, work: Work, shelf: Shelf, run: int) -> Iterator[Version]:
    for name, notebook in work.notebooks.items():
        source, content = work.sources[name], digest(notebook)
        # The same bytes, handed in again after the deadline, must not make the first ones late.
        attachments = [x.attachment for x in student.labels if x.entry.name in source.path]
        archive = shelf.put(notebook, work.beside(name))
        version = Version(digest(content, *filter(None, attachments)), name, run, content, archive)
        version.is_late, version.download = source.late, source.download
        yield version
    is_late = any(label.late for label in student.labels)
    unread = dict(work.refused)
    if not work.notebooks:
        only = _("No notebook was found, only {files}.", files=first_few(list(work.others), ", "))
        unread[""] = only if work.others else _("No notebook was found.")
    for name, reason in unread.items():
        yield Version(
            digest(name, *[] if name else work.others.values()),
            name,
            run,
            unread_because=reason,
            is_machine_fault=name in work.machine_faults,
            is_late=is_late,
        )
