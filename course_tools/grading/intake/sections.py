"""Tell the folders and zips that hold several people from those of one student.

An entry is one student, unless a system's names, the roster or its place show that it is not.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from statistics import median_high

from course_lib.messages import Message, _, say
from course_tools.grading.intake.files import composed
from course_tools.grading.intake.folders import FolderItem, items_in, without_copy_mark
from course_tools.grading.intake.layouts import FileLabel, read_names
from course_tools.grading.notes import first_few

_MOST_VERSIONS = 3  # that pass for one student's without a second look
NBGRADER = "submitted"
_DEEPEST = 12  # folders and zips
_BRANCHES_SEARCHED = 30


@dataclass(slots=True)
class Contents:
    """What is needed of a folder or zip to judge it, so that 3,000 zips need not stay open."""

    # The first folder down that holds several pieces of work, or else the last.
    place: str
    pieces: dict[str, bool] = field(default_factory=dict)  # whether each is a folder or a zip
    is_one_students: bool = True  # one notebook, or one for each problem set
    # At any depth:
    labels: list[FileLabel] = field(default_factory=list)
    unlabelled: int = 1  # notebooks
    has_nbgraders_folder: bool = False
    owners: dict[frozenset[str], str] = field(default_factory=dict)  # ids, and the name with them


@dataclass(frozen=True)
class Clues:
    """The names that are known without the download."""

    problem_sets: set[str]  # without copy marks
    who: Callable[[str], set[str]]

    def look_into(self, entry: FolderItem, depth: int = 0) -> Contents:
        found = Contents(entry.name, owners={frozenset(self.who(entry.stem)): entry.stem})
        with ExitStack() as open_zips:
            inside = items_in(entry.inside(open_zips) if depth < _DEEPEST else [])
            if not (work := [each for each in inside.values() if each.holds_work]):
                return found
            found.labels = [label for label in read_names(inside) if label.entry.holds_work]
            below = [self.look_into(each, depth + 1) for each in work[:_BRANCHES_SEARCHED]]
        named = {label.entry.name for label in found.labels}
        rest = [inner for each, inner in zip(work, below, strict=False) if each.name not in named]
        found.labels += [label for each in rest for label in each.labels]
        found.unlabelled = sum(each.unlabelled for each in rest)
        found.pieces = {e.name: bool(e.is_folder or e.files[0].is_zip) for e in work}
        found.is_one_students = all(each.is_one_students for each in below) and (
            len(work) == 1 or self._are_problem_sets(list(found.pieces))
        )
        if len(work) == 1 and below[0].pieces:
            found.place, found.pieces = f"{entry.name}/{below[0].place}", below[0].pieces
        found.has_nbgraders_folder = any(each.has_nbgraders_folder for each in rest) or (
            entry.name == NBGRADER and all(map(has_assignment_folders, work))
        )
        if not any(found.owners):
            found.owners = {ids: name for each in below for ids, name in each.owners.items()}
        return found

    def canvas_digits(self, top: list[FileLabel], contents: dict[str, Contents]) -> int | None:
        """The length of a usual user id, or None if names fit Canvas's pattern only by chance."""
        found = [label for label in top if label.entry.holds_work]
        for name, inside in contents.items():
            found += [x for x in inside.labels if not self.who(name) or self.who(x.name)]
        found = [label for label in found if label.could_be_chance]
        others = sum(inside.unlabelled for inside in contents.values())
        if len(found) < others and sum(bool(self.who(label.name)) for label in found) < 2:
            return None
        if self._are_canvas_names(found):
            return median_high([len(label.id) for label in found] or [0])
        is_one = len({(x.name, x.id) for x in found}) == 1 and len(found) <= _MOST_VERSIONS
        if is_one and found[0].has_likely_ids and not any(self.who(x.entry.stem) for x in found):
            raise cannot_tell([composed(label.entry.files[0].path) for label in found])
        return None

    def _are_canvas_names(self, labels: list[FileLabel]) -> bool:
        """By the roster, by several people with an id each, or as no two works would be joined."""
        people = Counter((label.name, label.id) for label in labels)
        names, ids = {name for name, _id in people}, {number for _name, number in people}
        likely = all(label.has_likely_ids for label in labels)
        if sum(bool(self.who(name)) for name in names) >= len(names) / 2:
            return True
        if (
            min(len(names), len(ids)) >= (2 if likely else 3)
            and len(ids) > 0.75 * len(people)  # few ids have two names
            and max(people.values()) <= max(_MOST_VERSIONS, len(labels) / 2)
        ):
            return True
        files_of = ([label.file for label in labels if label.id == each] for each in ids)
        is_late = any(label.late.isupper() for label in labels)
        return likely and (is_late or all(map(self._are_versions, files_of)))

    def is_section(self, entry: FolderItem, inside: Contents) -> bool:
        """By nbgrader's folder, the roster, or the name of a problem set."""
        owners = list(filter(None, inside.owners))
        if inside.has_nbgraders_folder or (owners and not frozenset.intersection(*owners)):
            return True
        return self._are_problem_sets([entry.name]) and not self._are_problem_sets([*inside.pieces])

    def is_wrapper(self, entry: FolderItem, inside: Contents, outer: str, *, zipped: bool) -> bool:
        """Whether the only entry of the folder or zip `outer` stands for the download itself."""
        if all(inside.owners) or self._are_problem_sets(list(inside.pieces)):
            return False
        # Whoever zips a class zips its folder, and unpacking it often adds one of the same name.
        return (
            without_copy_mark(entry.name) == without_copy_mark(outer)
            or (outer.lower().endswith(".zip") and not self._are_versions(list(inside.pieces)))
            or (zipped and self._is_crowded(inside, set()))
        )

    def unclear(self, contents: dict[str, Contents], entries_in_all: int) -> list[str]:
        """Those of a folder's entries that could as well hold several people."""
        seen = Counter(t for c in contents.values() for t in set(map(without_copy_mark, c.pieces)))
        # A name that classmates use too is the work's, unless such names outnumber the classmates.
        shared = {title for title in seen if seen[title] > 1}
        shared = shared if len(shared) <= max(_MOST_VERSIONS, entries_in_all) else set()
        among_files = sum(bool(each.pieces) for each in contents.values()) < entries_in_all / 2
        return [
            name
            for name, inside in contents.items()
            if not (inside.is_one_students or all(inside.owners))
            and (
                entries_in_all == 1
                or any(inside.owners)  # some of it is somebody's, and some nobody's
                or self._is_crowded(inside, shared)
                or (among_files and not name.lower().endswith(".zip"))
            )
        ]

    def _is_crowded(self, inside: Contents, shared: set[str]) -> bool:
        known = shared | self.problem_sets
        own = [name for name in inside.pieces if without_copy_mark(name) not in known]
        return len(own) > _MOST_VERSIONS or sum(inside.pieces[name] for name in own) > 1

    def _are_problem_sets(self, names: list[str]) -> bool:
        return len(self.problem_sets.intersection(map(without_copy_mark, names))) == len(names)

    def _are_versions(self, names: list[str]) -> bool:
        """True of `hw` and `hw-1`, and of one notebook for each problem set."""
        copies = len(set(map(without_copy_mark, names))) == 1 and len(set(names)) == len(names)
        return copies or self._are_problem_sets(names)


def has_assignment_folders(entry: FolderItem) -> bool:
    """True of nbgrader's `ann/ps1/hw.ipynb`."""
    return all(file.parts[2:] for file in entry.files if file.is_work)


def cannot_tell(paths: list[str]) -> ValueError:
    return ValueError(
        say(
            "cannot tell whether this is one student's work or several people's: {paths}. Give a "
            "`--roster` with their ids or whole names, as the folders or files have them. Or, for "
            "several people, give the folder that directly holds a folder or a notebook for each.",
            paths=first_few(sorted(paths), ", "),
        )
    )


def doubt(path: str, inside: Contents) -> Message:
    return _(
        "{path} could hold several people's work: {names}. If it does, give each person a folder "
        "at the top of the download, and run the command again.",
        path=path,
        names=first_few(sorted(map(composed, inside.pieces)), ", "),
    )
