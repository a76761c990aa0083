"""Date each version by Moodle's worksheet, which speaks only of the newest."""

from course_lib.messages import Message, _
from course_tools.grading.intake.hand_ins import Version
from course_tools.grading.lms.worksheets import MoodleStatus


def date(
    versions: list[Version], standing: MoodleStatus, *, has_penalty: bool
) -> dict[str, Message]:
    """Record which of a person's versions are late, and give the doubts that hold the mark."""
    if standing.has_submitted is False:
        older = _(
            "Moodle's worksheet shows no submission, so it is older than the download. Give a new "
            "one as `--roster`."
        )
        return {"worksheet": older}
    if standing.is_late is False:
        for version in versions:
            version.is_late = False
    if (doubt := _date_newest(versions, standing)) and has_penalty:
        return {f"lateness {standing.stamp}": doubt}
    return {}


def _date_newest(versions: list[Version], standing: MoodleStatus) -> Message | None:
    said = f"{standing.is_late} {standing.stamp}"
    last_run = max(version.arrived for version in versions)
    newest = [version for version in versions if version.arrived == last_run]
    earlier = [version for version in versions if version.arrived < last_run]
    on_time = [v for v in newest if v.dated not in (None, said) and not (v.is_late or v.is_draft)]
    for version in newest:
        version.is_draft = standing.is_draft
    if standing.is_late is None:
        return _("Moodle's status may say that it is late, but only English can be read.")
    if said in {version.dated for version in earlier}:
        return _(
            "Moodle's worksheet has the date of an earlier version, so it is older than the "
            "download. Give a new one as `--roster`."
        )
    if standing.is_late and on_time:
        return _(
            "Moodle's worksheet now says that it is late, but the download holds nothing new. "
            "Download the submissions again."
        )
    if standing.is_late and len({version.download for version in newest}) > 1:
        return _("One of several downloads is late, and Moodle does not say which.")
    for version in newest:
        version.dated, version.is_late = said, standing.is_late
    if standing.is_late and any(version.dated is None for version in earlier):
        return _("No worksheet from Moodle says whether an earlier version was late.")
    return None
