"""Choose the version that counts, and hold the mark where a cell was given for other work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from course_lib.messages import Message, _, counted
from course_tools.grading.marks.marks_sheet import SheetRow
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.rows import Row, fact, full_marks
from course_tools.grading.notes import first_few, together

RELEASE = re.compile(r"release( \d+)?")
RELEASED = -1.0  # `yes`. Any other value of a release is a score
ALL_VERSIONS = "*"  # among the facts shown by a folder of version 1, which did not name them


@dataclass
class FilledCell:
    entry: SheetRow
    value: float
    seen: frozenset[str] = frozenset()  # the facts that its marker could see


def seen_now(row: Row, item: str, shown: str | None) -> str:
    """The facts to keep with a new cell. `shown` is None if there have been no pages yet."""
    if item == "late":  # it speaks of the newest work, so keep what came before
        older = (each for each in row.versions if each.arrived < row.versions[0].arrived)
        return " ".join(fact(each.version_id) for each in older)
    doubts = [*row.open_doubts, *(name for each in row.versions for name in each.doubts)]
    versions = " ".join(map(fact, [*(each.version_id for each in row.versions), *doubts]))
    if shown is None:
        return " ".join([versions, *row.facts()])
    return shown.replace(ALL_VERSIONS, versions)


def weigh(row: Row, cells: dict[str, FilledCell]) -> list[Message]:
    """Fill in the row's points and doubts. Gives the faults that it finds in the sheet."""
    settling = {k: cell for k, cell in cells.items() if k == "score" or RELEASE.fullmatch(k)}
    row.points = {item: cell.value for item, cell in cells.items() if item not in settling}
    _say_who_is_late(row, cells)
    if graded := [version for version in row.versions if version.marks]:
        _choose(row, graded, cells)
    faults = _settle(row, settling)
    row.faults += faults
    if row.problem_set and (row.provisional or 0) > full_marks(row.problem_set):
        row.private_notes.append(_("The adjustment puts the score above the maximum."))
    if row.earned is None and row.points.keys() - {"late", "late_waived"}:
        row.private_notes.append(
            _("The points in `marks.csv` count only once the item `score` is filled in.")
        )
    return faults


def _say_who_is_late(row: Row, cells: dict[str, FilledCell]) -> None:
    if late := cells.get("late"):
        for version in (row.result, *row.versions):
            if not late.value or fact(version.version_id) not in late.seen:
                version.is_late = bool(late.value)
    if late or not row.penalty_share:
        row.open_doubts = {k: v for k, v in row.open_doubts.items() if not k.startswith("lateness")}


def _choose(row: Row, graded: list[Result], cells: dict[str, FilledCell]) -> None:
    """The best after any penalty: a download's dates do not say which version was meant."""
    assert row.problem_set
    questions = {each.id: each.points for each in row.problem_set.written}
    answered_in = {item: _versions_marked(row, graded, item) for item in questions}

    def counts(item: str, version: Result) -> bool:
        if item in questions:
            return any(version is each for each in answered_in[item])
        return item in cells and fact(version.version_id) in cells[item].seen

    def points(version: Result) -> float:
        """An answer that is not marked yet may earn all its points."""
        by_test = {mark.problem.id: mark.points for mark in version.marks}
        own = by_test | dict.fromkeys(questions, 0.0)
        own |= {x: row.points.get(x, questions.get(x, 0)) for x in own if counts(x, version)}
        return sum(own.values()) * (1 - row.penalty_share * version.is_late)

    alike = [each for each in graded if each.problem_set is row.problem_set]
    best = row.result = max(alike, key=lambda v: (points(v), not v.doubts, not v.is_late))
    row.open_doubts |= best.doubts | dict(_new_since_marking(row, graded, cells))
    for item in row.points.keys() & questions:
        row.points[item] *= counts(item, best)
    for mark in best.marks:
        if mark.problem.id in cells and not counts(mark.problem.id, best):
            del row.points[mark.problem.id]
            row.comments.pop(mark.problem.id, None)
    _tell_of_other_versions(row, graded)


def _versions_marked(row: Row, graded: list[Result], question: str) -> list[Result]:
    """The versions that earn a written question's mark, which is for its newest answer."""
    answered = [each for each in graded if question in each.text_digests]
    on_time = {each.text_digests[question] for each in answered if not each.is_late}
    late = [x for x in answered if x.is_late and x.text_digests[question] not in on_time]
    if not (on_time and late and row.penalty_share):
        return answered or graded
    row.open_doubts[f"late answer {question}"] = _(
        "The late version has another answer to `{item}`, so the mark for it is penalised. If the "
        "earlier answer should count, give its points and write `yes` for `late_waived`.",
        item=question,
    )
    return late


def _new_since_marking(
    row: Row, graded: list[Result], cells: dict[str, FilledCell]
) -> Iterator[tuple[str, Message]]:
    problems = {mark.problem.id for mark in row.result.marks}
    for item, cell in cells.items():
        if item in problems:
            now = {fact(each.version_id) for each in graded}
            why = _("A new version came after `{item}` was overridden.", item=item)
        else:
            now = {fact(item, x.text_digests[item]) for x in graded if item in x.text_digests}
            why = _("The answer to `{item}` has changed since it was marked.", item=item)
        if not now <= cell.seen:
            yield f"new {item} {sorted(now)}", why


def _tell_of_other_versions(row: Row, graded: list[Result]) -> None:
    best = row.result
    if len(graded) > 1:
        scores = [
            _("{file} scores {score:g}, and is late.", file=each.file, score=each.score)
            if each.is_late
            else _("{file} scores {score:g}.", file=each.file, score=each.score)
            for each in graded
        ]
        count = counted("{count} version:", "{count} versions:", count=len(graded))
        chosen = _("The best, {file}, counts.", file=best.file)
        best.notes.insert(0, together(count, first_few(scores), chosen))
    others = [
        each
        for each in row.versions
        if not each.marks and (each.arrived >= best.arrived or each.grader_failed)
    ]
    if others:
        best.notes.append(first_few([each.notes[0] for each in others]))
    unread = sorted(each.version_id for each in others if each.is_unread)
    could_gain = any(mark.mistake for mark in best.marks) or row.penalty or row.unmarked
    if unread and (could_gain or row.by_hand is not None):
        row.open_doubts[f"unread {unread}"] = _(
            "A file that could not be graded may be worth more."
        )


def _settle(row: Row, cells: dict[str, FilledCell]) -> list[Message]:
    """A score or a release settles the doubts that its giver could see, and no later one."""
    versions = {fact(each.version_id) for each in row.versions}
    scores = {item: cell for item, cell in cells.items() if cell.value != RELEASED}
    outdated = {item: cell.value for item, cell in scores.items() if not versions <= cell.seen}
    for item in outdated:
        del scores[item], cells[item]
        row.comments.pop(item, None)
        row.private_notes.append(
            _("The item `{item}` was given before this work came, and is not used.", item=item)
        )
    if outdated and not scores and any(each.marks for each in row.versions):
        row.open_doubts[f"outdated {sorted(outdated.items())}"] = _(
            "New work came after a score by hand."
        )
    if scores and row.may_be_in_a_group:
        why = _("If this student is in a group, Canvas will give this mark to the whole group.")
        row.open_doubts["group"] = why
    for name in list(row.open_doubts):
        if any(fact(name) in cell.seen for cell in cells.values()):
            row.settled.append(name)
            del row.open_doubts[name]
    for item in filter(RELEASE.fullmatch, list(row.comments)):
        row.comments["score"] = " ".join([row.comments.get("score", ""), row.comments.pop(item)])
    if not scores:
        return []
    first, *others = scores.values()
    row.points["score"] = first.value
    why = _("Row {row} gives this student another score. Keep one.", row=first.entry.row)
    return [each.entry.fault(why) for each in others if each.value != first.value]
