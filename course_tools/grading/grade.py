"""Grade a class. `grade` is the list of steps, and each step has a room of its own.

intake    a download into students        marks  results and marks by hand into rows
notebook  a notebook into steps           lms    rosters and uploads
run       steps into results, confined    pages  feedback, summary and written answers
"""

import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from course_lib.messages import _, say
from course_tools.course import languages
from course_tools.course.writing import write_whole
from course_tools.grading import closing
from course_tools.grading.intake.hand_ins import Shelf, take_in
from course_tools.grading.intake.inventory import Inventory, take_inventory
from course_tools.grading.intake.students import explain_left_out, open_class
from course_tools.grading.lms.roster import Roster, read_roster
from course_tools.grading.lms.uploads import make_upload, mark_column
from course_tools.grading.marks.directory import refuse_shuffled_ids
from course_tools.grading.marks.grades_file import grades_csv
from course_tools.grading.marks.marking import Marker
from course_tools.grading.marks.marks_sheet import SHEET, Sheet
from course_tools.grading.marks.register import Register
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.spool import Spool
from course_tools.grading.marks.version_1 import OldFolder
from course_tools.grading.memory import Memory, read_memory
from course_tools.grading.notebook.problem_sets import explain_skipped, load_all
from course_tools.grading.notes import together
from course_tools.grading.options import Options, refuse_unless_positive
from course_tools.grading.out_folder import FEEDBACK, GRADES, KEPT, OutFolder, open_results
from course_tools.grading.pages.writer import Pages
from course_tools.grading.run.pool import Pool
from course_tools.grading.run.steps import Job, StepResult

_KEPT_ROSTER = KEPT / "roster.csv"


def grade(
    submissions: Path,
    out: Path,
    *,
    jobs: int | None = None,
    unconfined: bool = False,
    roster: Path | None = None,
    late_penalty: float | None = None,
    column: str | None = None,
    problems: Path | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    lang: str | None = None,
    as_notebooks: Callable[[Path], AbstractContextManager[Path | None]] = nullcontext,
) -> None:
    """Add a download to the result folder `out`, and bring all that is in it up to date.

    `as_notebooks` turns a folder of the lecturer's masters into one of notebooks.
    """
    if out.resolve() == submissions.resolve():
        raise ValueError(
            say("`--out` is the folder of submissions. Give the results one of their own.")
        )
    with open_results(out) as folder, ExitStack() as stack:
        refuse_unless_positive("--jobs", jobs)
        places = [None if path is None else str(path.resolve()) for path in (roster, problems)]
        given = Options(places[0], late_penalty, column, places[1], timeout, memory, lang)
        run = _Run(folder, read_memory(out), Spool(stack.enter_context(tempfile.TemporaryFile())))
        options = run.memory.options = given.over(run.memory.options)
        stack.enter_context(languages.in_edition(options.lang or languages.current()))
        private = Path(options.problems) if options.problems else None
        problem_sets = load_all(private and stack.enter_context(as_notebooks(private)))
        marker = Marker(problem_sets, options.limits, Shelf(out / KEPT))

        run.check_what_was_given(roster)
        inventory = run.take_in(submissions, marker)
        jobs = min(jobs or _cores(), len(run.memory.hand_ins))
        pool = Pool(jobs, confined=not unconfined)
        stack.callback(pool.close)
        pool.prove([path for path in (submissions, out, roster, private) if path])
        results = run.mark(marker, pool, jobs)
        register = run.settle(results)
        run.publish(register, inventory)
        said = closing.lines(register, folder, inventory, options.beyond(given))
        print(*explain_skipped(problem_sets), *said, sep="\n")


@dataclass
class _Run:
    folder: OutFolder
    memory: Memory
    spool: Spool
    roster: Roster | None = None
    column: int | None = None

    def __post_init__(self) -> None:
        self.old_folder = OldFolder(self.folder, self.memory)

    def check_what_was_given(self, roster: Path | None) -> None:
        """Whatever would stop the run should do so before the wait."""
        root, options = self.folder.root, self.memory.options
        self.old_folder.insist_on_options(options)
        if options.roster:
            self.roster = read_roster(roster or root / _KEPT_ROSTER)
            refuse_shuffled_ids(self.memory.known, self.roster)
            self.column = mark_column(self.roster.book, options.column or None)
        if self.memory.given and not (root / SHEET).exists():
            raise ValueError(
                say(
                    "{path} is missing, and it held marks. Put it back. To do without them, make "
                    "an empty file of that name.",
                    path=root / SHEET,
                )
            )
        Sheet(root / SHEET)

    def take_in(self, source: Path, marker: Marker) -> Inventory:
        """From here on, the folder remembers this download and these options."""
        root, memory = self.folder.root, self.memory
        names = [each.stem for each in marker.problem_sets]
        who = self.roster.who if self.roster else None
        memory.runs_started += 1
        with open_class(source, leave_out=root.resolve(), problem_sets=names, who=who) as download:
            if not download.students:
                why = _("{path} holds no submissions. Is it the right download?", path=source)
                raise ValueError(together(why, *explain_left_out(download.left_out)[:3]))
            memory.hand_ins = take_in(
                download.students, memory.hand_ins, marker.shelf, memory.runs_started
            )
        self._refuse_another_assignment(source, marker)
        if self.roster:
            write_whole(root / _KEPT_ROSTER, self.roster.book.table.path.read_bytes())
            memory.options = replace(memory.options, roster=_KEPT_ROSTER.as_posix())
        memory.save(root)
        return take_inventory(download)

    def _refuse_another_assignment(self, source: Path, marker: Marker) -> None:
        memory = self.memory
        new = [each for each in memory.hand_ins if each.arrived == memory.runs_started]
        if not memory.problem_sets or len(new) <= max(1, len(memory.hand_ins) / 3):
            return
        found = marker.problem_sets_in(new)
        if found and found.isdisjoint(memory.problem_sets):
            raise ValueError(
                say(
                    "{out} holds the marks for {earlier}, but {path} is work on {new}. Give each "
                    "assignment its own `--out`.",
                    out=self.folder.root,
                    earlier=memory.problem_sets[0],
                    path=source,
                    new=min(found),
                )
            )

    def mark(self, marker: Marker, pool: Pool, jobs: int) -> dict[str, list[Result]]:
        """Every version's results, by hand-in. Only what is new or changed is run."""

        def run(name: str, job: Job) -> list[StepResult]:
            ends = self.folder.recall(name, job)
            if ends is None:
                ends = pool.run(job)
                self.folder.remember(name, job, ends)
            return ends

        hand_ins, results = self.memory.hand_ins, {}
        marker.find_class_keys(hand_ins)
        # Spare threads read the next notebooks while the supervisors are busy.
        with ThreadPoolExecutor(2 * jobs) as threads:
            try:
                marked = as_completed(threads.submit(marker.mark, x, run) for x in hand_ins)
                for future in tqdm(marked, say("Grading"), len(hand_ins), unit=_unit()):
                    name, versions = future.result()
                    results[name] = list(map(self.spool.put, versions))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
                pool.close()
        return results

    def settle(self, results: dict[str, list[Result]]) -> Register:
        sheet = Sheet(self.folder.root / SHEET)
        self.old_folder.introduce(self.memory, self.roster, sheet)
        register = Register(results, self.roster, sheet, self.memory)
        self.old_folder.insist_on_work(register.rows, register.directory)
        return register

    def publish(self, register: Register, inventory: Inventory) -> None:
        """The upload comes last, so that it is never there without all that agrees with it."""
        folder, upload = self.folder, None
        pages = Pages(folder, self.spool, register.rows)
        pages.write_feedback()
        if self.roster and register.has_stray_mark:
            why = _("There is no upload, since a row of `marks.csv` could be about any student.")
            register.upload_notes.append(why)
        elif self.roster:
            marks = register.final_marks(lambda row: (folder.root / row.page).read_text("utf-8"))
            late = self.memory.options.late_penalty
            book = self.roster.book
            upload = make_upload(book, self.column, marks, register.most, late_percent=late)
            register.upload_notes += upload.notes
        pages.write_summary(register.faults, register.upload_notes)
        folder.write(closing.INVENTORY, inventory.text.encode("utf-8", errors="replace"))
        register.remember_what_is_shown()
        self.memory.save(folder.root)
        folder.write(Path("grades.csv"), grades_csv(register.rows))
        Sheet(folder.root / SHEET).append(register.requests)
        if upload:
            folder.write(FEEDBACK, upload.feedback)
            folder.write(GRADES, upload.grades)


def _unit() -> str:
    return " " + say("students")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
