"""The life of a student's process: it gets its job, shuts itself in, and only then runs it."""

import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_lib import messages
from course_tools.grading.run import processes
from course_tools.grading.run.confinement import confine
from course_tools.grading.run.shell import Session, get_shell
from course_tools.grading.run.steps import Job, Setup, to_json
from course_tools.tutor.exercises import registry


@dataclass(frozen=True)
class Order:
    """One run of a job."""

    job: Job
    stops: dict[int, int]
    folder: Path
    home: Path
    setup: Setup


def prepare(scratch: Path) -> None:
    """Do once what every forked process would otherwise do for itself."""
    os.chdir(scratch.anchor)  # or Matplotlib would read settings in the lecturer's current folder
    (scratch / "home").mkdir()
    get_shell(scratch / "home")
    registry.entries()


def main(connection: Any) -> None:
    processes.detach()
    order: Order = connection.recv()
    messages.catalogue(messages.language)  # a translation that is being tried out can lie anywhere
    os.environ["MPLCONFIGDIR"] = str(order.home)
    with suppress(OSError):  # Matplotlib then makes the list again
        for fonts in order.setup.font_cache.glob("*.json"):
            shutil.copyfile(fonts, order.home / fonts.name)
    try:
        if order.setup.readable is not None:
            confine(order.setup.readable, [order.folder, order.home, Path(os.devnull)])
    except OSError as error:
        connection.send_bytes(to_json(["unconfined", str(error)]).encode("ascii"))
    else:
        Session(order.folder, connection, order.job).run(order.job.steps, order.stops)
    time.sleep(60)  # stay until killed, so that any children can still be traced
