"""The grader's own copies of the problem sets, and how to tell which one a notebook is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path
from typing import Literal

from course_lib import paths
from course_lib.messages import Message, _
from course_tools.course import languages
from course_tools.course.text import fenced
from course_tools.grading.intake import files
from course_tools.grading.notebook.cells import (
    ANSWER_MARKER,
    Cell,
    Statement,
    names_bound,
    own_exercises_in,
    read_cells,
    statements,
    without_placeholders,
    words,
)
from course_tools.grading.notes import Unreadable, first_few, together

# As in nbgrader, and unlike in the course's masters, any line that holds the words is a marker.
_REGION = r"(?m)^([ \t]*).*BEGIN {0}(?s:.*?)END {0}.*"
_SOLUTION, _HIDDEN_TESTS = (re.compile(_REGION.format(x)) for x in ("SOLUTION", "HIDDEN TESTS"))
_MARK_SCHEME = re.compile(r"(?m)^.*BEGIN MARK SCHEME.*((?s:.*?))^.*END MARK SCHEME.*")
_SECTION = re.compile(r"^##? ", re.M)
_TITLE = re.compile(r"^#{2,} +(.+?)(?: \([\d.]+(?: points?|점)\))?$", re.M)
_LANGUAGE = re.compile(r"""^set_language\(["'](\w+)""", re.M)
_STUB = "raise NotImplementedError()"


@dataclass(frozen=True, eq=False)
class Part:
    """One code cell of a problem set. An answer's source is its blank, never its solution."""

    kind: Literal["given", "answer", "test"]
    id: str
    source: str
    names: frozenset[str] = frozenset()  # what it sets
    locked: bool = False

    @cached_property
    def handed_out(self) -> str:
        return without_placeholders(_HIDDEN_TESTS.sub("", self.source))

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        """Those that the student was shown."""
        return statements(_HIDDEN_TESTS.sub("", self.source))


@dataclass(frozen=True, eq=False)
class Problem:
    """A test cell, and the answer cells that it judges."""

    title: str
    points: float
    test: Part
    answers: tuple[Part, ...]
    question: str = ""  # Markdown, with the public numbers

    @property
    def id(self) -> str:
        return self.test.id.removesuffix("_test")

    @cached_property
    def names(self) -> frozenset[str]:
        """What the answers set and the test reads."""
        return frozenset().union(*(part.names for part in self.answers)) & words(self.test.source)


@dataclass(frozen=True)
class WrittenQuestion:
    """A cell that is marked by hand."""

    id: str
    title: str
    points: float
    question: str = ""  # Markdown
    rubric: str = ""  # for the marker alone, as it may hold a mark scheme


@dataclass
class Landmark:
    """A cell as it was handed out, and the written question that it belongs to, if any."""

    text: str
    part: Part | None = None
    question: str = ""
    is_answer: bool = False


@dataclass(eq=False)
class ProblemSet:
    name: str  # with its folder, where another notebook has the same file name
    parts: list[Part] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    prose: set[str] = field(default_factory=set)
    data: dict[str, bytes] = field(default_factory=dict)
    written: list[WrittenQuestion] = field(default_factory=list)
    outline: list[Landmark] = field(default_factory=list)
    own_exercises: str | None = None  # the text of exercises.py, for a lecturer's masters
    skipped_because: Message | None = None  # then it has no problems, but is still recognised
    editions: dict[str, "ProblemSet"] = field(default_factory=dict)  # of the course's, by language
    retired: list["ProblemSet"] = field(default_factory=list)  # as earlier releases had it

    def as_held_in(self, cells: list[Cell]) -> "ProblemSet":
        """This set, or a retired one that the cells are more like."""
        if not self.retired:
            return self
        return max([self, *self.retired], key=lambda each: _likeness(cells, each))

    def in_language(self, language: str) -> "ProblemSet":
        return self.editions.get(language, self)

    def language_of(self, cells: list[Cell]) -> str:
        """The edition that has most of its text in the cells, or else the one that they choose."""
        texts = {cell.bare_text for cell in cells}
        found = {language: len(texts & each.prose) for language, each in self.editions.items()}
        code = "\n".join(cell.source for cell in cells if cell.is_code)
        chosen = [each for each in _LANGUAGE.findall(code) if each in languages.available()]
        candidates = [*chosen[:1], languages.current(), *found]
        return max(candidates, key=lambda language: found.get(language, 0))

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def max_score(self) -> float:
        return sum(problem.points for problem in self.problems)

    @property
    def points_by_hand(self) -> float:
        return sum(question.points for question in self.written)

    @cached_property
    def _parts_by_text(self) -> dict[str, list[Part]]:
        texts = {part.handed_out for part in self.parts}
        return {text: [part for part in self.parts if part.handed_out == text] for text in texts}

    @cached_property
    def texts(self) -> set[str]:
        """Of every cell, as it was handed out."""
        return self.prose | self._parts_by_text.keys()

    @cached_property
    def _parts_by_id(self) -> dict[str, Part]:
        return {part.id: part for part in self.parts if part.id}

    def match(self, cells: list[Cell]) -> list[Part | None]:
        """For each of a student's cells, the part that it started as, if any."""
        by_id = self._parts_by_id
        matched: list[Part | None] = []
        for cell in cells:
            part = next((by_id[label] for label in cell.labels if label in by_id), None)
            if part is None and cell.is_code and cell.bare_text:
                same = self._parts_by_text.get(cell.bare_text, [])
                part = min(same, key=matched.count, default=None)
            is_emptied = part and part.kind == "given" and not cell.bare_text
            matched.append(None if is_emptied else part)
        return matched


def load_all(private: Path | None) -> list[ProblemSet]:
    """The instructor's problem sets, then those of the course that they do not replace."""
    own = []
    if private:
        found = _notebooks_in(private)
        for path in found:
            has_twin = sum(other.stem == path.stem for other in found) > 1
            name = path.relative_to(private).with_suffix("").as_posix() if has_twin else path.stem
            own.append(_load(path, name, private=True))
    if own and not any(each.problems for each in own):
        why = _(
            "no notebook in {path} can be graded. Mark each test cell with nbgrader's `grade: "
            "true` and `points`.",
            path=private,
        )
        raise ValueError(together(why, first_few(explain_skipped(own))))
    course = [_load_with_retired(path) for path in sorted(paths.PROBLEMS.glob("*.ipynb"))]
    return own + [each for each in course if each.name not in {taken.stem for taken in own}]


def _load_with_retired(original: Path) -> ProblemSet:
    """A lesson's folder keeps each retired set as `retired/RELEASE/LANGUAGE.ipynb`."""
    name, place = original.stem, original.relative_to(paths.NOTEBOOKS)
    current = _load_editions(name, {x: languages.edition(x) / place for x in languages.available()})
    current.retired = [
        _load_editions(name, {path.stem: path for path in english.parent.glob("*.ipynb")})
        for english in sorted(paths.SOURCE.glob(f"{name}/retired/*/{languages.ORIGINAL}.ipynb"))
    ]
    return current


def _load_editions(name: str, notebooks: dict[str, Path]) -> ProblemSet:
    """The edition in the grader's language stands for all, so that a mixed class is one class."""
    editions = {each: _load(path, name) for each, path in notebooks.items() if path.exists()}
    return replace(
        editions.get(languages.current(), editions[languages.ORIGINAL]), editions=editions
    )


def explain_skipped(problem_sets: list[ProblemSet]) -> list[Message]:
    skipped = (each for each in problem_sets if each.skipped_because)
    return [together(_("{name} is skipped.", name=x.name), x.skipped_because) for x in skipped]


def _notebooks_in(folder: Path) -> list[Path]:
    found = sorted(folder.rglob("*.ipynb"))
    if visible := [path for path in found if not files.is_clutter(path.relative_to(folder).parts)]:
        return visible
    raise ValueError(
        _("{path} is not a folder with notebooks. `--problems` needs one.", path=folder)
    )


def private_notebooks(folder: Path | None) -> list[Path]:
    """The instructor's notebooks, where each must have a file name of its own."""
    found = _notebooks_in(folder) if folder else []
    stems = [path.stem for path in found]
    if twice := [stem for stem in stems if stems.count(stem) > 1]:
        why = _("{path} holds two notebooks named {name}. Rename one.", path=folder, name=twice[0])
        raise ValueError(why)
    return found


def data_beside(notebook: Path) -> dict[str, bytes]:
    """The files in a private problem set's folder, other than notebooks."""
    data = {}
    for file in files.in_folder(notebook.parent):
        if not file.is_clutter and not file.name.endswith(".ipynb"):
            try:
                data[file.name] = file.read()
            except Unreadable as error:
                why = _("{name}, beside it, cannot be used.", name=file.name)
                raise Unreadable(together(why, error.reason)) from error
    return data


def _load(path: Path, name: str, *, private: bool = False) -> ProblemSet:
    try:
        name = files.composed(files.text_of(name))
        content = path.read_bytes()
        cells, own = read_cells(content), own_exercises_in(content) if private else None
        problem_set = _assemble(name, cells, private and own is None)
        problem_set.own_exercises = own
        problem_set.data = data_beside(path) if private and problem_set.problems else {}
    except Unreadable as error:
        why = _("cannot use the problem set {path}.", path=path)
        raise ValueError(together(why, error.reason)) from error
    return problem_set


def _assemble(name: str, cells: list[Cell], private: bool) -> ProblemSet:
    made = ProblemSet(name)
    title = ""
    answers: list[Part] = []
    asked: list[Landmark] = []  # since the last section's heading, test or written answer
    for cell in cells:
        marks = cell.nbgrader
        part = _part(cell, private) if cell.is_code else None
        landmark = Landmark(_as_handed_out(cell, part, private), part)
        made.outline.append(landmark)
        if not part:
            made.prose.add(cell.bare_text)
            if not marks.get("solution"):
                title = [title, *_TITLE.findall(cell.source)][-1]
                asked = [] if _SECTION.search(cell.source) else asked
        asked.append(landmark)
        if (marks.get("grade") or marks.get("task")) and not (part and part.kind == "test"):
            label = str(marks.get("grade_id") or cell.id)
            scheme = "\n".join(_MARK_SCHEME.findall(cell.source)).strip()
            own = [each for each in asked if not each.question]
            question = WrittenQuestion(label, title or label, _points(cell), _worded(own), scheme)
            made.written.append(question)
            landmark.is_answer = True
            for each in own:
                each.question = label
            if not part:
                title, asked = "", []
        if not part:
            continue
        if part.id and part.id in {earlier.id for earlier in made.parts}:
            raise Unreadable(_("Two cells have the id {id}. Give each its own.", id=part.id))
        made.parts.append(part)
        if part.kind == "answer":
            answers.append(part)
        elif part.kind == "test":
            judged = tuple(answers) or (made.problems[-1].answers if made.problems else ())
            earlier_text = made.problems[-1].question if made.problems and not answers else ""
            question_text = _worded(asked) or earlier_text
            made.problems.append(
                Problem(title or part.id, _points(cell), part, judged, question_text)
            )
            title, answers, asked = "", [], []
    _add_rubrics(made)
    if not made.problems:
        made.skipped_because = _("It has no tests.")
    elif any(re.search(r"(?m)^\s*###.*AUTOTEST", each.test.source) for each in made.problems):
        made.problems = []
        made.skipped_because = _("It uses `AUTOTEST`, which only nbgrader runs. Write asserts.")
    return made


def _as_handed_out(cell: Cell, part: Part | None, private: bool) -> str:
    """The cell's text, without all that nbgrader keeps from students."""
    text = part.source if part else _SOLUTION.sub("", cell.source)
    if not part and private and cell.nbgrader.get("solution") and text == cell.source:
        return ""  # without markers, it is all solution
    return _MARK_SCHEME.sub("", _HIDDEN_TESTS.sub("", text)).strip()


def _worded(cells: list[Landmark]) -> str:
    """A question as Markdown: its text, the code that it gives, and any code to be mended."""
    pieces = []
    for cell in cells:
        if not cell.part:
            pieces.append(cell.text if without_placeholders(cell.text) else "")
        elif cell.part.kind == "given" or (
            cell.part.kind == "answer" and "..." not in cell.text and _STUB not in cell.text
        ):
            pieces.append(fenced(ANSWER_MARKER.sub("", cell.text)))
    text = "\n\n".join(filter(None, pieces))
    # A lone heading at the top is the title, which the pages show anyway.
    return (
        _TITLE.sub("", text).strip()
        if _TITLE.match(text) and len(_TITLE.findall(text)) == 1
        else text
    )


def _add_rubrics(made: ProblemSet) -> None:
    """The text below a written answer is its rubric, up to the next section or question."""
    for place, question in enumerate(made.written):
        last = max(n for n, each in enumerate(made.outline) if each.question == question.id)
        below = list(takewhile(_may_be_a_rubric, made.outline[last + 1 :]))
        following = made.outline[last + 1 + len(below) :][:1]
        if following and following[0].part:  # then the text introduces that code
            continue
        for each in below:
            each.question = question.id
        rubric = "\n\n".join([question.rubric, *(each.text for each in below)]).strip()
        made.written[place] = replace(question, rubric=rubric)


def _may_be_a_rubric(cell: Landmark) -> bool:
    return not (cell.part or cell.question or _SECTION.search(cell.text))


def _points(cell: Cell) -> float:
    label, points = cell.nbgrader.get("grade_id"), cell.nbgrader.get("points")
    if not isinstance(points, int | float) or not points >= 0:
        raise Unreadable(_("The cell {id} needs a number as its `points`.", id=label))
    return points


def _part(cell: Cell, private: bool) -> Part:
    marks, source = cell.nbgrader, cell.source
    label = str(marks.get("grade_id") or cell.id)
    blank = _SOLUTION.sub(rf"\1{_STUB}", source)
    if re.search("(BEGIN|END) SOLUTION", blank if marks.get("solution") else source):
        raise Unreadable(_("The markers in {id} do not pair up in a `solution` cell.", id=label))
    if marks.get("solution"):
        # As in nbgrader, a source cell without markers is all solution.
        blank = _STUB if private and blank == source else blank
        return Part("answer", label, blank, names_bound(source))
    if not marks.get("grade"):
        return Part("given", label, source, cell.names, locked=bool(marks.get("locked")))
    if not marks.get("grade_id"):
        raise Unreadable(_("A test cell has no `grade_id`. Give it one."))
    return Part("test", label, source)


def recognise(cells: list[Cell], problem_sets: list[ProblemSet], file: str) -> list[ProblemSet]:
    """The problem set that the cells are most like: none, one, or twins that nothing parts."""
    problem_sets = [each.as_held_in(cells) for each in problem_sets]
    likeness = {each: _likeness(cells, each) for each in problem_sets}
    best = max(problem_sets, key=likeness.__getitem__)
    if not likeness[best][0] and lesson_among(cells):  # a worked example can use the same names
        return []
    twins = [each for each in problem_sets if each.stem == best.stem and likeness[each] > (0, 0)]
    by_folder = [each for each in twins if f"/{Path(each.name).parent.name}/" in f"/{file}"]
    return by_folder or [each for each in twins if likeness[each] == likeness[best]]


def _likeness(cells: list[Cell], problem_set: ProblemSet) -> tuple[float, float]:
    graded = {part for part in problem_set.match(cells) if part and part.kind != "given"}
    essays = {each.id for each in problem_set.written} & {x for cell in cells for x in cell.labels}
    # Ids such as q1 recur between instructors' notebooks, so unchanged text counts as well.
    texts = {cell.bare_text for cell in cells}
    same_text = len(texts & problem_set.texts)
    names = frozenset().union(*(cell.names for cell in cells if cell.is_code))
    answered = sum(bool(problem.names & names) for problem in problem_set.problems)
    share_answered = answered / max(len(problem_set.problems), 1)
    if graded or essays:
        return len(graded) + len(essays) + same_text, share_answered
    return 0, share_answered if share_answered > 0.5 else 0


def lesson_among(cells: list[Cell]) -> str | None:
    """The name of the lesson that these cells are, if a quarter of its text is in them."""
    texts = {cell.bare_text for cell in cells}
    shares = {path: len(texts & own) / len(own) for path, own in _lesson_texts().items()}
    likeliest = max(shares, key=shares.__getitem__)
    return likeliest.stem if shares[likeliest] > 0.25 else None


@cache
def _lesson_texts() -> dict[Path, set[str]]:
    return {
        path: {cell.bare_text for cell in read_cells(path.read_bytes())}
        for language in languages.available()
        for path in sorted(languages.edition(language).glob("[0-9][0-9]_*.ipynb"))
    }


def recognise_remains(scraps: Iterable[str], problem_sets: list[ProblemSet]) -> ProblemSet | None:
    """The problem set that an unreadable file was meant to be, from what is left of it."""
    for scrap in scraps:
        named = [
            each
            for each in problem_sets
            if each.name in scrap
            or any(f'"{p.test.id}"' in scrap for x in (each, *each.retired) for p in x.problems)
        ]
        if len(named) == 1:
            return named[0]
    return None
