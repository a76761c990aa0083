"""The folder of results: whole files only, never over anyone's edits, and progress for a rerun."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

import filelock

from course_lib import paths
from course_lib.messages import say
from course_tools.course import fingerprint
from course_tools.course.ledger import Ledger
from course_tools.course.writing import write_whole
from course_tools.grading.run.steps import Job, StepResult, from_json, to_json

GRADES = Path("upload", "grades.csv")
FEEDBACK = Path("upload", "feedback.zip")
KEPT = Path("kept")
_PROGRESS = ".progress"


def open_elsewhere(path: Path) -> PermissionError:
    return PermissionError(
        say(
            "cannot write {path}. If it is open in Excel or another program, close it and "
            "run the command again. What is graded so far will not be run again.",
            path=path,
        )
    )


@contextmanager
def open_results(root: Path) -> Iterator["OutFolder"]:
    """The folder, for one run at a time, and with no upload until that run writes one."""
    progress = root / _PROGRESS
    is_new = not progress.exists()
    progress.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(progress / "lock", timeout=0):
            folder = OutFolder(root)
            folder.withdraw_upload()
            yield folder
    except filelock.Timeout:
        why = say("Another run is grading into {path}. Wait until it has ended.", path=root)
        raise ValueError(why) from None
    except ValueError:
        if is_new and not (root / KEPT).exists():  # refused before it began, so leave no trace
            shutil.rmtree(progress, ignore_errors=True)
            with suppress(OSError):  # unless it holds more
                root.rmdir()
        raise


class OutFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.set_aside: list[Path] = []
        self._progress = root / _PROGRESS
        self._software = fingerprint.software(sorted(paths.SOURCE.glob("*/*.py")))
        self.ledger = Ledger(root, self._progress / "written.txt")

    def write(self, name: Path, content: bytes) -> None:
        if self.ledger.holds(name, content):
            return
        path = self.root / name
        try:
            if self.ledger.is_in_the_way(name):
                self._set_aside(path)
            self.ledger.write(name, content)
        except OSError as error:
            if not isinstance(error.__cause__ or error, PermissionError):
                raise
            raise open_elsewhere(path) from error

    def withdraw_upload(self) -> None:
        for name in (GRADES, FEEDBACK):
            path = self.root / name
            if path.is_file():
                (self._progress / "uploaded").touch()
                try:
                    self.ledger.remove(name)
                    if path.exists():
                        self._set_aside(path)
                except PermissionError as error:
                    raise open_elsewhere(path) from error

    @property
    def has_had_an_upload(self) -> bool:
        return (self._progress / "uploaded").exists()

    def _set_aside(self, path: Path) -> None:
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        self.set_aside.append(path.rename(next(name for name in names if not name.exists())))

    def recall(self, student: str, job: Job) -> list[StepResult] | None:
        """The results of an earlier run, if nothing that they depend on has changed."""
        with suppress(OSError, ValueError, TypeError, KeyError):
            return list(from_json(self._place_of(student, job).read_bytes()))
        return None

    def remember(self, student: str, job: Job, results: list[StepResult]) -> None:
        write_whole(self._place_of(student, job), to_json(results))

    def _place_of(self, student: str, job: Job) -> Path:
        files = sorted((name, sha256(content).hexdigest()) for name, content in job.files.items())
        causes = ascii(
            (
                self._software,
                student,
                job.steps,
                files,
                job.limits,
                job.assignment,
                job.own_exercises,
                job.language,
            )
        )
        return self._progress / f"{sha256(causes.encode('ascii')).hexdigest()}.json"
