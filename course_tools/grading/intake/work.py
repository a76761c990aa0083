"""Read one student's files, within the limits."""

import errno
import io
from collections import deque
from dataclasses import dataclass, field, replace

from course_lib.messages import Message, _
from course_tools.grading import limits
from course_tools.grading.intake import files
from course_tools.grading.intake.files import File, is_notebook
from course_tools.grading.intake.students import Student, explain_left_out, hidden
from course_tools.grading.notes import Unreadable, together

# Where one of these is why a file was not read, the grader's machine is at fault.
_MACHINE_FAULTS = {errno.EIO, errno.EACCES, errno.EMFILE}


@dataclass
class Work:
    """What one student handed in, by file name."""

    notebooks: dict[str, bytes] = field(default_factory=dict)
    others: dict[str, bytes] = field(default_factory=dict)
    refused: dict[str, Message] = field(default_factory=dict)
    machine_faults: set[str] = field(default_factory=set)  # among the refused
    sources: dict[str, File] = field(default_factory=dict)  # of each name above

    def beside(self, notebook: str) -> dict[str, bytes]:
        """The data and modules that a notebook can reach from its own folder."""
        folder = notebook[: notebook.rfind("/") + 1]
        return {
            name.removeprefix(folder): content
            for name, content in self.others.items()
            if name.startswith(folder)
            and self.sources[name].download == self.sources[notebook].download
        }


def read_work(student: Student) -> Work:
    """Read a student's files, and the zips among them. Records what became of each notebook."""
    work = Work()
    room = limits.UNPACKED_BYTES
    waiting: deque[tuple[File, int]] = deque()
    too_much = _(
        "The submission unpacks to more than {size:g} MB or {files:,} files.",
        size=room / limits.MEGABYTE,
        files=limits.FILES,
    )

    def queue(found: list[File], depth: int) -> None:
        """Work goes first, so that a heap of data cannot use up the limits before it is read."""
        student.left_out |= hidden([file for file in found if file.is_clutter])
        visible = sorted((f for f in found if not f.is_clutter), key=lambda f: (f.is_zip, f.name))
        waiting.extendleft((file, depth) for file in reversed(visible) if file.is_work)
        waiting.extend((file, depth) for file in visible if not file.is_work)

    if len({file.download for file in student.files}) > 1:
        queue([replace(f, parts=(*_folders_of(f.download), *f.parts)) for f in student.files], 0)
    else:
        queue(student.files, 0)
    for _turn in range(limits.FILES):
        if not waiting or room < 0:
            break
        file, depth = waiting.popleft()
        name = file.name
        while file.is_work and name in work.sources:  # a zip can hold one name twice
            name += " (again)"
        work.sources[name] = file
        try:
            content = file.read()
            room -= len(content)
            if room < 0:
                raise Unreadable(too_much)
            if file.is_zip:
                queue(_unzip(file, name, content, depth + 1), depth + 1)
            elif is_notebook(file.name):
                work.notebooks[name] = content
                student.notebooks_read.append(file.path)
            else:
                work.others[name] = content
        except Unreadable as error:
            work.refused[name] = error.reason
            work.machine_faults |= {name} if error.errno in _MACHINE_FAULTS else set()
            student.left_out |= {file.path: error.reason} if file.is_work else {}
    if waiting:
        work.refused[waiting[0][0].name] = together(too_much, _("The rest was not read either."))
        student.left_out |= {file.path: too_much for file, _depth in waiting if file.is_work}
    if student.left_out and not (work.notebooks or work.refused):  # all that there is, is hidden
        student.notes += explain_left_out(student.left_out)[:1]
    return work


def _folders_of(download: str) -> list[str]:
    """What sets a file apart from one of the same name in another download."""
    return [part.lstrip(".") for part in download.split("/") if part]


def _unzip(file: File, name: str, content: bytes, depth: int) -> list[File]:
    if depth > limits.ZIP_DEPTH:
        raise Unreadable(_("It lies more than {limit} zips deep.", limit=limits.ZIP_DEPTH))
    inside = files.in_zip(files.open_zip(io.BytesIO(content)), below=file.path)
    return [
        replace(each, parts=(name, *each.parts), late=file.late, download=file.download)
        for each in inside
    ]
