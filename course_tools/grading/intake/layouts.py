"""How each system names the files in its download."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import yaml  # type: ignore[import-untyped, unused-ignore]

from course_lib.messages import Message, _
from course_tools.grading.intake.files import composed
from course_tools.grading.intake.folders import FolderItem

_GRADESCOPE_NAMES = "submission_metadata.yml"
_DATE_AND_TIME = re.compile(r"20\d\d[01]\d[0-3]\d_[012]\d([0-5]\d){1,2}")


@dataclass(frozen=True, slots=True)
class FileLabel:
    """What the name of one file or folder says. The fields are the groups of a layout's pattern."""

    entry: FolderItem
    system: str
    name: str = ""
    id: str = ""
    attachment: str = ""
    attempt: str = ""
    late: str = ""
    file: str = ""
    doubt: Message | None = None
    other_ids: tuple[tuple[str, str], ...] = ()

    @property
    def could_be_chance(self) -> bool:
        """Canvas puts no word of its own in a name, so `hw_1_20261234_kim.ipynb` fits too."""
        return self.system == "Canvas" and not self.name.startswith("anon_")

    @property
    def has_likely_ids(self) -> bool:
        """A short number before a long one is more often a week and a student's own number."""
        return not len(self.id) < 3 < len(self.attachment)


Folder = dict[str, FolderItem]


@dataclass(frozen=True)
class Layout:
    system: str
    pattern: str
    names_folders: bool = True
    # Where the names alone do not say who is who.
    look_up: Callable[[list[FileLabel], Folder], Iterator[FileLabel]] | None = None


def read_names(folder: Folder) -> list[FileLabel]:
    """A label for each name that fits a layout. The first layout that fits decides."""
    found: list[FileLabel] = []
    unread = dict(folder)
    for layout in LAYOUTS:
        labels = [label for entry in unread.values() if (label := _read_name(entry, layout))]
        for label in layout.look_up(labels, folder) if layout.look_up else labels:
            found.append(label)
            unread.pop(label.entry.name, None)
    return found


def _read_name(entry: FolderItem, layout: Layout) -> FileLabel | None:
    match = re.fullmatch(layout.pattern, composed(entry.name), re.S)
    if match and (layout.names_folders or not entry.is_folder):
        return FileLabel(entry, layout.system, **match.groupdict(""))  # type: ignore[arg-type]
    return None


def _canvas_users(labels: list[FileLabel], folder: Folder) -> Iterator[FileLabel]:
    """A number that follows several names ends the names of groups, and is no user id."""
    names = defaultdict(set)
    for label in labels:
        names[label.id].add(label.name)
    for label in labels:
        if not _DATE_AND_TIME.fullmatch(f"{label.id}_{label.attachment}"):
            yield (len(names[label.id]) > 1 and _read_name(label.entry, _CANVAS_GROUP)) or label


def _blackboard_users(labels: list[FileLabel], folder: Folder) -> Iterator[FileLabel]:
    """Both halves of `title_user` can hold `_`. An attempt's .txt starts `Name: Ann Lee (user)`."""
    users = {}
    for label in labels:
        if not label.file and not label.entry.is_folder:
            with suppress(ValueError):
                first_line = label.entry.files[0].read().decode(errors="replace").partition("\n")[0]
                for user in re.findall(r"\(([^()]+)\)\s*$", first_line):
                    if label.name.endswith(f"_{user}"):
                        users[label.name] = user
    shared = os.path.commonprefix([label.name for label in labels])
    titles = {name.removesuffix(user) for name, user in users.items()}
    title = titles.pop() if len(titles) == 1 else shared[: shared.rfind("_") + 1]
    for label in labels:
        user = users.get(label.name, label.name.removeprefix(title))
        yield replace(label, name=user, id=users.get(label.name, ""))


def _gradescope_submitters(labels: list[FileLabel], folder: Folder) -> Iterator[FileLabel]:
    """One label for each member of a group."""
    if not labels or _GRADESCOPE_NAMES not in folder:
        return
    submitters: dict[str, list[dict[str, str]]] = {}
    with suppress(ValueError, TypeError, AttributeError, yaml.YAMLError):
        text = folder[_GRADESCOPE_NAMES].files[0].read().decode("utf-8-sig") + "\n"
        # The file also holds every autograder run, which would take gigabytes once parsed.
        wanted = re.findall(r"(?m)^submission_.*\n|^  '?:?submitters'?:.*\n(?:  [- ].*\n)*", text)
        for key, record in yaml.load("".join(wanted), yaml.BaseLoader).items():
            people = next(iter(record.values())) if record else []
            submitters[key] = [{k.lstrip(":"): str(v) for k, v in p.items()} for p in people]
    for label in labels:
        if not submitters.get(label.entry.name):
            doubt = _("`submission_metadata.yml` does not say whose this is, or cannot be read.")
            yield replace(label, doubt=doubt)
        for person in submitters.get(label.entry.name, []):
            ids = {key: person[key] for key in ("sid", "email") if person.get(key)}
            yield replace(
                label,
                name=person.get("name") or label.name,
                id=ids.get("sid") or ids.get("email") or label.name,
                other_ids=(*ids.items(), ("submission", label.name.removeprefix("submission_"))),
            )


_LATE = r"(?P<late>(?i:late)_)?"
_CANVAS_FILE = r"_(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
_CANVAS_IDS = rf"_{_LATE}(?P<id>[1-9]\d*){_CANVAS_FILE}"
_TWO_LONG_IDS = r"(?=_[1-9]\d{2,}_(?:[1-9]\d{2,}_|(?:text|link)\.html$))"
_NO_DASH = r"(?:(?! - ).)*"

LAYOUTS = [
    # Ann Lee_7_assignsubmission_file_/, and Default group_assignsubmission_file_hw.ipynb
    Layout(
        "Moodle",
        r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    ),
    # Week 1_alee_attempt_2025-03-01-10-16-12_hw.ipynb
    Layout(
        "Blackboard",
        r"(?P<name>.+?_.+?)_attempt_(?P<attempt>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
        look_up=_blackboard_users,
    ),
    # 4711-9001 - Ann Lee - Mar 1, 2025 1016 AM/, or the same with " - hw.ipynb"
    Layout(
        "Brightspace",
        rf"(?P<id>\d+)-\d+ ?- (?P<name>.*?) ?- (?P<attempt>{_NO_DASH}\b20\d\d\b{_NO_DASH}"
        rf" \d\d?\D?\d\d{_NO_DASH})(?: - (?P<file>.+))?",
    ),
    # submission_9001/
    Layout("Gradescope", r"(?P<name>submission_\d+)", look_up=_gradescope_submitters),
    # LATE_anon_x7Kq2_9001_hw.ipynb
    Layout(
        "Canvas",
        rf"{_LATE}(?P<name>anon_(?P<id>[A-Za-z0-9]{{4,}})){_CANVAS_FILE}",
        names_folders=False,
    ),
    # leeann_LATE_4711_9001_hw.ipynb, and the group team_1_4711_9001_hw.ipynb
    Layout(
        "Canvas",
        rf"(?P<name>.*?(?:(?:_\d\d?)+{_TWO_LONG_IDS})?){_CANVAS_IDS}",
        names_folders=False,
        look_up=_canvas_users,
    ),
]
# red_2026_4711_9001_hw.ipynb
_CANVAS_GROUP = Layout("Canvas", rf"(?P<name>.*?(?:_\d+{_TWO_LONG_IDS})?){_CANVAS_IDS}")
