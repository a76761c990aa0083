"""Students' cells and texts wait on the disk, as a class's would fill the memory."""

import os
import pickle
from dataclasses import replace
from typing import IO, NamedTuple

from course_tools.grading.marks.results import Mistake, RanCell, Result


class Details(NamedTuple):
    """All of a result that only its pages need."""

    marks: list[tuple[list[RanCell], Mistake | None]]
    other_failures: list[RanCell]
    written: dict[str, str]
    written_code: list[RanCell]


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def put(self, result: Result) -> Result:
        """Keep the details, and give back the result without them."""
        place = self._file.seek(0, os.SEEK_END)
        details = [(mark.answers, mark.mistake) for mark in result.marks]
        kept = Details(details, result.other_failures, result.written, result.written_code)
        pickle.dump(kept, self._file)
        marks = [
            replace(m, answers=[], mistake=m.mistake and replace(m.mistake, diagnosis=None))
            for m in result.marks
        ]
        wrong = [mark.problem.id for mark in marks if mark.mistake]
        answered = {name: text for name, text in result.answered.items() if name in wrong}
        light = replace(result, marks=marks, answered=answered, other_failures=[], written={})
        return replace(light, written_code=[], spooled_at=place)

    def details_of(self, result: Result) -> Details:
        if result.spooled_at is None:
            return Details([], [], {}, [])
        self._file.seek(result.spooled_at)
        details: Details = pickle.load(self._file)
        return details
