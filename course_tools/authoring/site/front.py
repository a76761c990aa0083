"""The book's pages that are no lesson: the front page, the placement and the progress."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from course_lib import widgets
from course_lib.messages import say
from course_tools.authoring.site import myst, questions
from course_tools.course import index, ways
from course_tools.tutor.learner.next_step import known_id


def front_page(names: Sequence[str], decks: Mapping[str, str], language: str) -> str:
    """`names` are the other pages, in order. `decks` are the titles of those with no page."""
    course, path = index.course(), index.short_path()
    starts = (lesson.name for lesson in path[:1] if lesson.name in names)
    links = {f"{name}.html": say("Start the short path") for name in starts}
    links.setdefault(f"{names[0]}.html", say("Start reading"))
    first = course.lessons[0].notebooks[0].notebook.as_posix()
    links[myst.in_lab(language, first)] = say("Open the lab")
    logo = course.logo and f'<img class="logo" alt="" src="{course.logo}">'
    about = say(
        "A course on how to judge a classifier or a regression model: accuracy, precision and "
        "recall, F1, MSE, MAE and R², then probabilities, intervals, leakage, groups and "
        "language models. It uses real data, and needs only basic Python and school algebra."
    )
    blocks = [
        f"# {ways.as_typed(index.title())}",
        myst.raw(f"{logo}<p>{escape(course.author)}</p>") if course.folder else about,
        myst.buttons(links, say("There is nothing to install, and no account.")),
        *_ways_in(),
        *([] if course.folder else _taste()),
        say("## The lessons"),
        f":::{{container}} parts\n{ways.contents()}\n:::",
        say(
            "The minutes are a beginner's, for each sitting. Problem sets take about an hour more."
        ),
        say(
            "## How to use it\n\n- **Read** a lesson here, on a phone too. Guess, answer the "
            "questions, and practise. A wrong answer gets a reason.\n- **Write code** in the lab, "
            "which runs Python in your browser. It has the lessons and their problem sets.\n- "
            "**Lecture** with the slides. Each lesson links to its own at the top."
        ),
        "\n".join(["```{toctree}", ":hidden:", "", *names, "```"]),
    ]
    if decks:
        anchors = (f'<a href="slides/{name}.html">{escape(x)}</a>' for name, x in decks.items())
        blocks.append(say("**Slides only:** {link}", link=", ".join(anchors)))
    return "\n\n".join(blocks)


def _ways_in() -> Iterator[str]:
    if not (path := index.short_path()):
        return
    short = say(
        "- **The short path, in {hours:g} hours.** Accuracy, the confusion matrix, precision, "
        "recall, the trade-off, F1, MSE and MAE, and R². Read the first sitting of each lesson "
        "from {first} to {last}. If you know some of it, [answer a few questions](placement.md) "
        "and skip that.",
        hours=round(sum(lesson.sittings[0] for lesson in path) / 60, 1),
        first=path[0].number,
        last=path[-1].number,
    )
    today = [
        say("- **You have a model to judge today.** Start at {link}.", link=ways.link(lesson))
        for lesson in index.lessons()
        if "start" in lesson.topics
    ]
    whole = say(
        "- **The whole course, in {hours:.0f} hours.** Take the lessons below in order.",
        hours=sum(sum(lesson.sittings) for lesson in index.lessons()) / 60,
    )
    yield from (say("## Ways in"), "\n".join([short, *today, whole]))


def _taste() -> Iterator[str]:
    taste = widgets.threshold(
        [0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1],
        [0.05, 0.12, 0.2, 0.3, 0.36, 0.45, 0.55, 0.62, 0.7, 0.8, 0.86, 0.95],
        threshold=0.33,
    )
    state = {key: getattr(taste, key) for key in ("_esm", "_css", "setup")}
    still = f"data:image/png;base64,{taste._repr_mimebundle_()[0]['image/png']}"
    yield say(
        "## Try it\n\nA model gave each of these twelve invented people a score. Everybody at "
        "or above the threshold is flagged. Drag the threshold. Can you flag all the round "
        "people, and none of the square ones?"
    )
    yield myst.raw(myst.interactive(state, f'<img alt="{escape(repr(taste))}" src="{still}">'))


def placement_page() -> str:
    blocks = [
        say(
            "# Skip what you know\n\nHere is one question on each lesson of the short path. Only "
            "your first answer counts, with no hint. Leave out any that you do not know. The "
            "lessons that are left for you stand at the end of the page."
        )
    ]
    for number, lesson in enumerate(index.short_path(), start=1):
        blocks.append(say("## Question {number}", number=number))
        form = myst.data(questions.for_placement(lesson))
        blocks.append(myst.raw(f'<form class="question" data-once>{form}</form>'))
    left = "".join(
        f'<li data-until="{known_id(lesson)}"><a href="{lesson.name}.html">{escape(lesson.title)}'
        "</a></li>"
        for lesson in index.short_path()
    )
    return "\n\n".join([*blocks, say("## Left for you"), myst.raw(f'<ul class="left">{left}</ul>')])


def progress_page() -> str:
    buttons = {"download": say("Download your progress"), "upload": say("Add a progress file")}
    form = "".join(f'<button type="button" name="{k}">{v}</button>' for k, v in buttons.items())
    blocks = [
        say("# Review and progress"),
        myst.raw('<p class="resume"></p><p class="due"></p><form class="question empty"></form>'),
        say(
            "What you got wrong comes back first. What you got right comes back after a day, and "
            "then after longer and longer breaks."
        ),
        say("## The lessons"),
        say(
            "A mark such as 3/12 counts the guesses, quizzes, exercises and practice skills that "
            "you have done. It leaves out the optional parts, and what only the lab can check. "
            "↻ counts the skills to review. ▸ is the lesson that you read last."
        ),
        myst.raw('<ul class="lessons"></ul>'),
        say(
            "## Your progress file\n\nYour progress is kept only in this browser. Clearing its "
            "data deletes it, and Safari may do so after seven days without a visit. So download "
            "the file now and then.\n\nThe lab and an installed course use the same file. Adding "
            "one here keeps all that you have, and adds what is new. Your guesses and your place "
            "in a lesson stay in this browser."
        ),
        myst.raw(
            f'<form class="progress-file"><div class="buttons">{form}</div>'
            '<input type="file" name="file" hidden><output name="said"></output></form>'
        ),
    ]
    return "\n\n".join(blocks)
