"""The passages that lead from one notebook to another. They follow the course in use."""

import re
from collections.abc import Iterator, Sequence

from course_lib.messages import Message, say
from course_tools.course import index
from course_tools.course.cells import AnyCell, has_tag
from course_tools.course.lesson import Lesson, Place

_LINK = re.compile(r"\[([^\[\]]+)\]\((?:\.\./)?(?:problems/)?(\w+)\.ipynb[^\s()]*\)")


def followed(
    cells: Sequence[AnyCell], name: str, *, in_problems: bool = False
) -> Iterator[AnyCell]:
    """The cells of the notebook of this name, with the ways on that the course in use has."""
    lesson = next((each for each in index.lessons() if each.name == name), None)
    for cell in cells:
        if has_tag(cell, "short-path") and not index.short_path():
            continue
        if cell["cell_type"] == "markdown":
            text = "".join(cell["source"])
            if has_tag(cell, "contents"):
                text = contents()
            elif has_tag(cell, "onward") and lesson:
                kept, gap, _last_paragraph = text.rpartition("\n\n")
                text = kept + gap + (_after_problems if in_problems else _after_lesson)(lesson)
            elif any(each.name == name for each in index.stock()):  # a lecturer's words all stay
                paragraphs = [x for x in text.split("\n\n") if not _is_dead_signpost(x, name)]
                if not paragraphs:
                    continue
                text = "\n\n".join(paragraphs)
            text = without_dead_links(text)
            cell["source"] = text if isinstance(cell["source"], str) else text.splitlines(True)
        yield cell


def _left_out() -> set[str]:
    return {each.name for each in index.stock()} - {each.name for each in index.lessons()}


def _is_dead_signpost(paragraph: str, name: str) -> bool:
    """One line that sends the reader on to later lessons, which the course leaves out."""
    targets = {link[2] for link in _LINK.finditer(paragraph)}
    is_one_line = "\n" not in paragraph.strip()
    return is_one_line and min(targets, default="") > name and targets <= _left_out()


def without_dead_links(text: str) -> str:
    """A link to a lesson that the course leaves out keeps only its words."""
    absent = _left_out()
    return _LINK.sub(lambda link: link[1] if link[2] in absent else link[0], text)


def as_typed(text: str) -> str:
    """Markdown that shows this text as it is."""
    return re.sub(r"([][|<>*_`$&\\])", lambda sign: f"&#{ord(sign[0])};", text)


def link(lesson: Lesson, up: str = "") -> str:
    return f"[{as_typed(lesson.title)}]({up}{lesson.notebooks[0].notebook.as_posix()})"


def contents() -> str:
    """A table of the parts and their lessons, with the times of their cores."""
    rows = [say("| Lesson | Minutes |"), "|---|---|"]
    for part, lessons in index.parts():
        minutes = [each.sittings or [each.problem_minutes] for each in lessons]
        if part:
            total = say("{hours:.1f} hours", hours=sum(map(sum, minutes)) / 60)
            rows.append(f"| **{Message(part).wording}** | **{total}** |")
        for lesson, sittings in zip(lessons, minutes, strict=True):
            rows.append(f"| {link(lesson)} | {' + '.join(map(str, sittings))} |")
    return "\n".join(rows)


def along_the_short_path(lesson: Lesson) -> str:
    """What follows a first sitting."""
    path = index.short_path()
    later = path[path.index(lesson) + 1 :]
    if not later:
        return say("**The short path ends here.** The rest of this lesson is in the whole course.")
    return say(
        "**On the short path,** go on to {link}, and stop at the same place there. To learn more "
        "about this topic first, read on below.",
        link=link(later[0]),
    )


def _next(lesson: Lesson, up: str = "") -> str:
    later = index.lessons()[index.lessons().index(lesson) + 1 :]
    if not later:
        return say("This is the last lesson.")
    return say("**Next:** {link}.", link=link(later[0], up))


def _after_lesson(lesson: Lesson) -> str:
    problems = Place(lesson, in_problems=True).notebook.as_posix()
    practise = say("**Practise:** [this lesson's problem set]({path}).", path=problems)
    return f"{practise} {_next(lesson)}" if lesson.problem_minutes else _next(lesson)


def _after_problems(lesson: Lesson) -> str:
    back = [say("**Back:** {link}.", link=link(lesson, "../"))] if lesson.sittings else []
    home = say("Your progress and review are in `{home}`.", home=index.HOME)
    return " ".join([*back, _next(lesson, "../"), home])
