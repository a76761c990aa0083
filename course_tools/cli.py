"""The `course` command. Each action imports what it needs, so that all of them start quickly."""

import argparse
import io
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from course_lib import messages
from course_lib.messages import say
from course_lib.paths import SOURCE
from course_tools.course import index, languages, selection
from course_tools.course.lesson_names import lessons_named, own_files


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Hangul on a terminal without it
    parser = _parser()
    words = sys.argv[1:] if argv is None else argv
    args, unknown = parser.parse_known_args(words)
    if args.command == "lab":
        args = _split_lab_options(parser, words)
    elif unknown:
        parser.error(say("unrecognised arguments: {words}", words=" ".join(unknown)))
    try:
        language = getattr(args, "lang", None) or messages.language
        with languages.speaking(language), _course_in_use(args):
            last_step = args.action(args)
        return (last_step and last_step()) or 0
    except ModuleNotFoundError as error:
        # So a command asks only for what it imports.
        problem, status = (
            say(
                "This needs {library}, one of the teaching tools. Install the course again with "
                'its `{extra}` extra: in its folder, `pip install ".[{extra}]"`. Or run `python '
                "run.py {command} ...` there.",
                library=error.name,
                extra="site" if args.command == "site" else "teach",
                command=args.command,
            ),
            1,
        )
    except (ValueError, OSError) as error:
        problem, status = str(error), 1
    except KeyboardInterrupt:
        problem, status = say("Interrupted."), 130
    print(f"course {args.command}: {problem}", file=sys.stderr)
    return status


def _course_in_use(args: argparse.Namespace) -> AbstractContextManager[None]:
    """The one that `--course` names, or else the one of a learner's copy, or else all."""

    def build_own(folders: list[Path]) -> None:
        from course_tools.authoring.build import own_lessons  # only masters need Jupytext

        own_lessons.build(folders, run=args.command in ("lab", "copy", "site"))

    if getattr(args, "course", None) and args.command != "grade":  # which remembers the file
        return selection.from_file(args.course, build_own)
    packed = args.directory / index.PACKED if "directory" in args else None
    return selection.in_use(packed if packed and packed.is_file() else None)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("course", description=say("A course on evaluation metrics."))
    commands = parser.add_subparsers(dest="command", required=True)

    def command(
        action: Callable[[argparse.Namespace], Callable[[], int] | None], does: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(action.__name__.lstrip("_"), help=does)
        added.set_defaults(action=action)
        return added

    lab = command(_lab, say("copy the course to a folder of your own, and open it in JupyterLab"))
    lab.epilog = say("Other options, such as `--no-browser` or `--port 9000`, go to JupyterLab.")
    lab.add_argument("directory", nargs="?", type=Path, default=Path("my-course"), metavar="DIR")

    copy = command(_copy, say("copy the course to a folder of your own, and start nothing"))
    copy.add_argument("directory", type=Path, metavar="DIR")
    for each in (lab, copy):
        each.add_argument(
            "--fresh", metavar="LESSON", help=say("add a new copy of a lesson, such as 03")
        )

    build = command(_build, say("make the notebooks from their masters"))
    build.add_argument("lessons", nargs="*", metavar="LESSON", help=say("such as 03; default all"))
    build.add_argument(
        "--check", action="store_true", help=say("write nothing; fail if any is stale")
    )
    build.add_argument("--problems-only", action="store_true", help=say("leave the lessons out"))

    solutions = command(_solutions, say("write the solved notebooks"))

    slides = command(_slides, say("write one HTML deck for each lesson"))
    which = say("such as 03, or the path of your own master; default all")
    slides.add_argument("lessons", nargs="*", metavar="LESSON", help=which)

    assign = command(
        _assign, say("write a problem set in which each student has their own numbers")
    )
    assign.add_argument(
        "problem_set", metavar="PROBLEMS", help=say("such as 04, or the folder of your own masters")
    )

    grade = command(_grade, say("grade a folder or a zip of submissions, or one notebook"))
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS")
    grade.add_argument("--jobs", type=int, metavar="N", help=say("submissions graded at once"))
    grade.add_argument(
        "--timeout", type=float, metavar="S", help=say("seconds allowed for each cell")
    )
    grade.add_argument(
        "--memory", type=int, metavar="MB", help=say("memory allowed for each notebook")
    )

    grade.add_argument(
        "--roster", type=Path, metavar="FILE", help=say("the class, from Canvas, Moodle or a CSV")
    )
    grade.add_argument(
        "--late-penalty", type=float, metavar="PERCENT", help=say("what late work loses")
    )
    unconfined = say("let students' code reach your files and the network")
    grade.add_argument("--unconfined", action="store_true", help=unconfined)

    grade.add_argument(
        "--column", metavar="TITLE", help=say("the roster's column that takes the marks")
    )

    exam = command(_exam, say("write exam papers, their key, and banks for Moodle and Canvas"))
    exam.add_argument("lessons", nargs="*", metavar="LESSON", help=say("such as 03; default all"))
    goal = exam.add_mutually_exclusive_group(required=True)
    goal.add_argument("--out", type=Path, metavar="DIR", help=say("where to write"))
    goal.add_argument("--list", action="store_true", help=say("only list the skills and quizzes"))
    exam.add_argument(
        "--skills", nargs="+", default=[], metavar="ID", help=say("ask these, in this order")
    )
    exam.add_argument(
        "--versions", type=int, default=2, metavar="N", help=say("how many papers; default 2")
    )
    exam.add_argument("--seed", metavar="S", help=say("one seed gives one exam; default a new one"))
    exam.add_argument("--minutes", type=int, metavar="M", help=say("the time to fill; default 50"))

    nbgrader = command(_nbgrader, say("write a course folder for stock nbgrader"))

    site = command(_site, say("write the course as a website: a book, the decks and a lab"))
    site.add_argument(
        "--pyodide", type=Path, metavar="DIR", help=say("a Pyodide to copy in, for use offline")
    )
    preview = say("then show it on this computer, at port 8000 or PORT")
    site.add_argument("--serve", type=int, nargs="?", const=8000, metavar="PORT", help=preview)

    for each in (solutions, slides, assign, grade, nbgrader, site):
        each.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help=say("where to write")
        )
    for each in (lab, copy, build, solutions, slides, assign, grade, exam):
        each.add_argument("--lang", choices=languages.available(), help=say("the language"))
    for each in (lab, copy, slides, site, assign, grade, exam):
        each.add_argument(
            "--course", type=Path, metavar="FILE", help=say("your `course.toml`, or a route's name")
        )
    for each in (grade, nbgrader):
        each.add_argument("--problems", type=Path, metavar="DIR", help=say("your own problem sets"))
    return parser


def _split_lab_options(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Set JupyterLab's options apart, so that the 9000 of `--port 9000` is not read as DIR."""
    from course_tools.workspace import launcher

    ours: list[str] = []
    theirs: list[str] = []
    remaining = list(words)
    while remaining:
        word = remaining.pop(0)
        if not word.startswith("-") or word.startswith(("--fresh", "--lang", "--course")):
            ours.append(word)
            continue
        theirs.append(word)
        if remaining and not remaining[0].startswith("--") and launcher.takes_value(word):
            theirs.append(remaining.pop(0))
    return parser.parse_args(ours, argparse.Namespace(options=theirs))


def _lab(args: argparse.Namespace) -> Callable[[], int]:
    """JupyterLab takes the place of this process, so it starts only when all is tidied up."""
    from course_tools.workspace import launcher, learners_copy

    with learners_copy.in_language_of(args.directory, args.lang):
        first = learners_copy.prepare(args.directory, args.fresh)
        started = say(
            "Your copy of the course is in {path}. Press Ctrl+C twice to stop.", path=args.directory
        )
        print(started, flush=True)
    return partial(launcher.open_lab, args.directory, first, args.options)


def _copy(args: argparse.Namespace) -> None:
    from course_tools.workspace import learners_copy

    with learners_copy.in_language_of(args.directory, args.lang):
        print(
            say(
                "Your copy of the course is in {path}.\n"
                "In VS Code or Jupyter, open {notebook}\n"
                "As its kernel, choose this Python: {python}",
                path=args.directory,
                notebook=learners_copy.prepare(args.directory, args.fresh),
                python=sys.executable,
            )
        )


def _build(args: argparse.Namespace) -> None:
    from course_tools.authoring import masters
    from course_tools.authoring.build import editions

    files = masters.problem_sets() + ([] if args.problems_only else masters.lessons())
    if own := own_files(args.lessons):
        raise ValueError(
            say(
                "{file} is not in the course. Put it with the masters, in {folder}.",
                file=own[0],
                folder=SOURCE,
            )
        )
    chosen = lessons_named(files, args.lessons)
    for language in [args.lang] if args.lang else languages.available():
        editions.make(chosen, language, only_check=args.check)


def _solutions(args: argparse.Namespace) -> None:
    from course_tools.authoring.solutions import write_solutions

    write_solutions(args.out)


def _slides(args: argparse.Namespace) -> None:
    from course_tools.authoring import masters, slides

    own = own_files(args.lessons)
    for file in own:
        if file.suffix != ".py":
            raise ValueError(
                say(
                    "{file} is no master. Copy one from {folder}, and edit that.",
                    file=file,
                    folder=SOURCE,
                )
            )
    names = [name for name in args.lessons if Path(name) not in own]
    if index.course().lectures and not args.lessons:
        return slides.write_lectures(args.out)
    chosen = own + (lessons_named(masters.decks(), names) if names or not own else [])
    if len(set(map(masters.name_of, chosen))) < len(chosen):
        raise ValueError(say("Two of these decks would have the same name. Rename your copy."))
    slides.write_decks(args.out, chosen)


def _site(args: argparse.Namespace) -> None:
    from course_tools.authoring import site

    if args.serve is None:
        return site.write_site(args.out, args.pyodide)
    with site.folder.preview(args.out, args.serve) as server:  # a busy port shows at once
        site.write_site(args.out, args.pyodide)
        address = f"http://localhost:{server.server_port}/"
        print(say("Open {address} in a browser. Ctrl+C stops it.", address=address), flush=True)
        server.serve_forever()


def _assign(args: argparse.Namespace) -> None:
    from course_tools.authoring.handouts import assign

    assign(args.problem_set, args.out)


def _exam(args: argparse.Namespace) -> None:
    from course_tools.authoring import exams

    if args.list:
        return exams.list_skills(args.lessons)
    options = {name: getattr(args, name) for name in ("versions", "seed", "minutes", "skills")}
    exams.write_exam(args.lessons, args.out, **options)


def _grade(args: argparse.Namespace) -> None:
    from course_tools.grading.grade import grade

    def as_notebooks(folder: Path) -> AbstractContextManager[Path | None]:
        from course_tools.authoring import handouts  # only masters need Jupytext

        return handouts.as_notebooks(folder)

    if args.course and args.problems:
        raise ValueError(say("Give `--course` or `--problems`, and not both."))
    if args.course and selection.own_problem_sets(args.course):
        args.problems = selection.file_named(args.course)
    options = {k: v for k, v in vars(args).items() if k not in ("command", "action", "course")}
    grade(**options, as_notebooks=as_notebooks)


def _nbgrader(args: argparse.Namespace) -> None:
    from course_tools.authoring.nbgrader_export import export
    from course_tools.grading.intake import files
    from course_tools.grading.notebook import problem_sets
    from course_tools.grading.run import steps

    problem_sets.load_all(args.problems)  # refuses a private problem set that could not be graded
    own = {
        Path(notebook.stem, files.on_disk(name)): content
        for notebook in problem_sets.private_notebooks(args.problems)
        for name, content in {
            notebook.name: notebook.read_bytes(),
            **problem_sets.data_beside(notebook),
        }.items()
    }
    export(args.out, own=own, seed=steps.SEED)
