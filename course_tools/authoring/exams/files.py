"""An exam as files: the papers, their key, and the banks for Moodle and Canvas."""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import jinja2

from course_lib.messages import Listing, _, counted, language_code
from course_tools.authoring.exams.questions import ExamQuestion
from course_tools.authoring.exams.topics import Topic
from course_tools.course import hangul, index
from course_tools.course.text import inline_html
from course_tools.render import formulas, outputs


@dataclass(frozen=True)
class Exam:
    variants: dict[Topic, list[ExamQuestion]]
    versions: int
    minutes: int
    seed: str
    command: str  # that makes it again

    @property
    def papers(self) -> dict[str, list[tuple[Topic, ExamQuestion]]]:
        return {
            letter: [(topic, each[place % len(each)]) for topic, each in self.variants.items()]
            for place, letter in enumerate(ascii_uppercase[: self.versions])
        }

    @property
    def points(self) -> int:
        return sum(topic.points for topic in self.variants)

    @property
    def code(self) -> str:
        """Ties a paper to its key. Canvas would also replace an earlier quiz of the same id."""
        return _digest(self.command.encode())[:6]


def files_of(exam: Exam) -> dict[str, bytes]:
    """The key is first: it holds the seed, from which the rest can be made again."""
    files = {"key.html": _page("key.html", exam=exam)}
    for version, asked in exam.papers.items():
        files[f"paper_{version}.html"] = _page(
            "paper.html", exam=exam, version=version, asked=asked
        )
    bank = {
        topic: [*map(ExamQuestion.with_one_number, each)] for topic, each in exam.variants.items()
    }
    files["moodle.xml"] = _filled("moodle.xml", exam=exam, bank=bank).encode()
    return files | {"canvas.zip": _for_canvas(exam, bank)}


def _for_canvas(exam: Exam, bank: dict[Topic, list[ExamQuestion]]) -> bytes:
    pngs = [question.picture[0] for each in bank.values() for question in each if question.picture]
    pictures = {f"images/{_digest(png)}.png": png for png in pngs}
    # Canvas finds a quiz's settings only in a folder that is named by the quiz's id.
    quiz = f"exam_{exam.code}"
    templates = {
        "imsmanifest.xml": "canvas_manifest.xml",
        f"{quiz}/{quiz}.xml": "canvas_quiz.xml",
        f"{quiz}/assessment_meta.xml": "canvas_settings.xml",
    }
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, template in templates.items():
            text = _filled(template, exam=exam, bank=bank, quiz=quiz, pictures=pictures)
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)  # with no date, as a seed repeats
        for name, png in pictures.items():
            archive.writestr(ZipInfo(name), png)
    return file.getvalue()


def _page(template: str, **values: object) -> bytes:
    page = _filled(template, **values)
    style = hangul.font_faces(page) + (formulas.style() if "<math" in page else "")
    return page.replace("</style>", f"{style}</style>", 1).encode()


def _filled(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values, language=language_code())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _number(value: float, decimals: int = 10) -> str:
    """Never with an exponent."""
    return f"{round(value, decimals) + 0:.{decimals}f}".rstrip("0").rstrip(".")


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("course_tools.authoring.exams"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(_=_, counted=counted, Listing=Listing, course=index)
_templates.filters.update(
    with_code=inline_html, number=_number, digest=_digest, image=outputs.image
)
_templates.filters.update(base64=lambda content: b64encode(content).decode())
