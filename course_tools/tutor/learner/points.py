"""The points of a problem set so far."""

from course_lib.messages import _
from course_tools.tutor.feedback import GREEN, ORANGE, Note

# By id, for this run of Python alone: the grader too will see only what the notebook does now.
latest_verdicts: dict[str, bool] = {}


def points_so_far(**points: float) -> Note:
    """Add up the points of these problems, each given as `id=points`, and name the open ones."""
    verdicts = [latest_verdicts.get(name) for name in points]
    earned = sum(worth for worth, passed in zip(points.values(), verdicts, strict=True) if passed)
    title = _("Points so far: {earned:g} of {total:g}.", earned=earned, total=sum(points.values()))
    if all(verdicts):
        return Note(title, (_("Every problem is solved."),), GREEN).show()

    lines = [
        _("Problem {number} is still open.", number=number)
        if verdict is False
        else _(
            "Problem {number} has not been tested. Run its two cells, and look for an error there.",
            number=number,
        )
        for number, verdict in enumerate(verdicts, start=1)
        if not verdict
    ]
    return Note(title, tuple(lines), ORANGE).show()
