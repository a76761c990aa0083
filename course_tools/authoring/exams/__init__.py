"""Draw an exam from the lessons' practice skills and quizzes."""

import secrets
import shlex
from collections.abc import Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase

from course_lib.messages import Listing, say
from course_tools.authoring.exams import files, questions, topics
from course_tools.course import index, languages
from course_tools.course.lesson import Lesson
from course_tools.course.lesson_names import lesson_named
from course_tools.course.text import shorten
from course_tools.course.writing import write_whole

__all__ = ["list_skills", "write_exam"]

_USUAL_MINUTES = 50
_OF_AN_EXAM = ("paper_?.html", "key.html", "moodle.xml", "canvas.zip")


def list_skills(names: Sequence[str]) -> None:
    for lesson in _lessons(names):
        print(lesson.title)
        for topic in topics.topics_of([lesson]):
            sample = topic.variant(1)
            words = " ".join(map(str, filter(None, (sample.setting, sample.prompt)))).split()
            time = say("{minutes} minutes", minutes=topic.minutes)
            print(f"  {topic.id} ({time})\n      {shorten(' '.join(words), 240)}")


def write_exam(
    names: Sequence[str],
    out: Path,
    *,
    versions: int,
    seed: str | None = None,
    minutes: int | None = None,
    skills: Sequence[str] = (),
) -> None:
    """With `skills`, exactly those are asked, and `minutes` is only the time allowed."""
    _refuse(out, versions, minutes)
    lessons, seed = _lessons(names), seed or secrets.token_hex(10)
    offered = topics.topics_of(lessons)
    if skills:
        chosen = topics.named(offered, skills)
    else:
        chosen = topics.fitting(offered, minutes or _USUAL_MINUTES, Random(seed))
    if not chosen:
        raise ValueError(say("No question fits. Give more `--minutes`, or more lessons."))

    needed = sum(topic.minutes for topic in chosen)
    command = ["course", "exam", *(lesson.number for lesson in lessons), f"--seed={seed}"]
    command += [f"--versions={versions}", f"--lang={languages.current()}"]
    command += [f"--minutes={minutes}"] if minutes else []
    command += ["--skills", *skills] if skills else []
    variants = {topic: questions.variants(topic, seed, at_least=versions) for topic in chosen}
    exam = files.Exam(variants, versions, minutes or needed, seed, shlex.join(command))
    for name, content in files.files_of(exam).items():
        write_whole(out / name, content)

    facts = {"path": out, "count": len(chosen), "minutes": needed}
    print(
        say("The exam is in {path}. Questions: {count}. Minutes needed: about {minutes}.", **facts)
    )
    if unasked := [each.number for each in lessons if all(t.lesson != each for t in chosen)]:
        print(say("Lessons with no question: {lessons}.", lessons=Listing(unasked)))
    if few := [topic.id for topic, each in variants.items() if len(each) < versions]:
        print(say("Too few variants, so some papers share one: {ids}.", ids=Listing(few)))
    print(say("Hand out only the papers. The other files hold the answers."))


def _lessons(names: Sequence[str]) -> list[Lesson]:
    chosen = [*map(lesson_named, names)]
    return [lesson for lesson in index.lessons() if lesson in chosen or not names]


def _refuse(out: Path, versions: int, minutes: int | None) -> None:
    if not 1 <= versions <= len(ascii_uppercase):
        raise ValueError(say("`--versions` must be from 1 to 26."))
    if minutes is not None and minutes < 1:
        raise ValueError(say("`--minutes` must be 1 or more."))
    if out.is_file():
        raise ValueError(say("{path} is a file. Name a folder for the exam.", path=out))
    if earlier := [file for pattern in _OF_AN_EXAM for file in sorted(out.glob(pattern))]:
        raise ValueError(
            say(
                "{path} is already there, and its exam may be printed. Nothing was written. "
                "Name another folder with `--out`.",
                path=earlier[0],
            )
        )
