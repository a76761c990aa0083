"""What the index knows of one lesson. The build writes it, and every other tool reads it."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

from course_lib import paths
from course_lib.messages import Message
from course_tools.course import languages

ItemKind = Literal["exercise", "quiz", "problem", "skill"]
Heading = dict[str, str]  # by language
MASTERS = LESSON, PROBLEMS = "lesson.py", "problems.py"


@dataclass(frozen=True)
class Item:
    """Something that a learner can answer. Only what a master holds stands in a notebook."""

    kind: ItemKind
    stands_in: Literal["lesson", "problems", ""] = ""
    section: Heading = field(default_factory=dict)
    sitting: int = 0  # of the core, from 1. It is 0 in the optional part
    points: float = 0
    taught_in: Heading = field(default_factory=dict)  # the lesson's section, if a problem names it
    starter: str = ""  # the answer cell, as it is handed out
    solution: str = ""


@dataclass(frozen=True, eq=False)
class Lesson:
    root: Path  # laid out like `notebooks/`
    name: str  # of its folder, and of its notebook without ".ipynb"
    english_title: str
    starts_part: str
    topics: list[str]
    needs: list[str]  # the numbers of other lessons
    is_on_short_path: bool  # with its first sitting
    sittings: list[int]  # in minutes. A folder that is only a problem set has none
    optional_sittings: list[int]
    problem_minutes: int
    items: dict[str, Item]  # by id, in the order of reading
    files: list[str]  # the data that it reads from its own folder

    @classmethod
    def read(cls, record: Path) -> Self:
        known = json.loads(record.read_bytes())
        items = {name: Item(**item) for name, item in known.pop("items").items()}
        return cls(record.parents[1], record.stem, items=items, **known)

    def as_json(self) -> str:
        known = {key: value for key, value in asdict(self).items() if key not in ("root", "name")}
        for name, item in known["items"].items():
            known["items"][name] = {key: value for key, value in item.items() if value}
        return json.dumps(known, indent=1, ensure_ascii=False) + "\n"

    def for_students(self) -> Self:
        """Without the solutions of its problems."""
        problems = {n: replace(self.items[n], solution="") for n in self.ids("problem")}
        return replace(self, items=self.items | problems)

    def ids(self, *kinds: ItemKind) -> list[str]:
        return [name for name, item in self.items.items() if item.kind in kinds]

    def needed(self) -> list[str]:
        """What the core and the set ask. A quiz is left out, as a click is not always recorded."""
        return [name for name in self.ids("exercise", "problem") if self.items[name].sitting]

    @property
    def has_practice(self) -> bool:
        return (self.folder / "practice.py").exists()

    @property
    def is_stock(self) -> bool:
        return self.root == paths.NOTEBOOKS

    @property
    def number(self) -> str:
        return number_of(self.name)

    @property
    def title(self) -> str:
        return Message(self.english_title).wording

    @property
    def folder(self) -> Path:
        return self.root / paths.SOURCE.name / self.name

    @property
    def record(self) -> Path:
        return self.root / paths.INDEX.name / f"{self.name}.json"

    @property
    def notebooks(self) -> list["Place"]:
        """The lesson and its problem set, or the one of them that it has."""
        lengths = {Place(self): self.sittings, Place(self, in_problems=True): self.problem_minutes}
        return [place for place, length in lengths.items() if length]

    def places(self) -> dict[str, "Place"]:
        """Where each exercise, quiz and problem stands, in the order of reading."""
        return {
            name: Place(self, item.stands_in == "problems", in_words(item.section))
            for name, item in self.items.items()
            if item.stands_in
        }


@dataclass(frozen=True)
class Place:
    """A section of a lesson or of its problem set."""

    lesson: Lesson
    in_problems: bool = False
    heading: str = ""

    @property
    def notebook(self) -> Path:
        """Within a copy of the course."""
        return Path(paths.PROBLEMS.name if self.in_problems else "", f"{self.lesson.name}.ipynb")

    @property
    def original(self) -> Path:
        """The notebook as the build wrote it."""
        return languages.edition(root=self.lesson.root) / self.notebook

    @property
    def master(self) -> Path:
        return self.lesson.folder / (PROBLEMS if self.in_problems else LESSON)

    @property
    def label(self) -> str:
        return f"{self.lesson.title} › {self.heading}" if self.heading else self.lesson.title


def checks_in(folder: Path) -> list[Path]:
    """All the code in a lesson's folder but the masters, which hold the solutions."""
    return sorted(file for file in folder.glob("*.py") if file.name not in MASTERS)


def number_of(name: str) -> str:
    """What a command calls a lesson. A lecturer's own may have only a name."""
    return name[:2] if re.match(r"\d\d_", name) else name


def in_words(heading: Heading) -> str:
    return heading.get(languages.current(), "")
