"""Gather the results into one row for each person and problem set."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from course_lib.messages import Listing, Message, _
from course_tools.course.ids import normal_id
from course_tools.grading.intake.hand_ins import HandIn
from course_tools.grading.lms.roster import Person, Roster
from course_tools.grading.marks import lateness
from course_tools.grading.marks.directory import Directory
from course_tools.grading.marks.owners import Claim, Grounds, settle
from course_tools.grading.marks.results import Result
from course_tools.grading.marks.rows import Row
from course_tools.grading.memory import Known
from course_tools.grading.notebook.problem_sets import ProblemSet
from course_tools.grading.notes import first_few, together

NOTHING = _("No submission was found.")
_LEFT = _("This student is no longer in the roster.")


@dataclass(slots=True)
class _Holder:
    """A person, or a sender whom no roster names, with all that they handed in."""

    key: str
    name: str
    id: str
    person: Person | None = None
    hand_ins: list[HandIn] = field(default_factory=list)
    doubts: dict[str, Message] = field(default_factory=dict)
    faults: list[Message] = field(default_factory=list)
    has_left: bool = False


@dataclass
class Gatherer:
    results: dict[str, list[Result]]  # by the id of the hand-in
    roster: Roster | None
    directory: Directory
    late_percent: float | None
    _claims: dict[str, Claim] = field(default_factory=dict)

    def rows(self, hand_ins: list[HandIn], owners: Mapping[str, Person | None]) -> list[Row]:
        """In order of name. `owners` is from marks.csv, where None withdraws a hand-in."""
        kept = [each for each in hand_ins if owners.get(each.id, each)]
        kept.sort(key=lambda each: (-each.arrived, each.name))
        holders = self._people(kept, self.roster, owners) if self.roster else _senders(kept)
        _name_apart(holders)
        for holder in holders:
            self._enter(holder)
        rows = [row for holder in holders for row in self._rows_of(holder)]
        _doubt_other_handouts(rows)
        return sorted(rows, key=lambda row: (row.name.casefold(), row.name))

    def _people(
        self, hand_ins: list[HandIn], roster: Roster, owners: Mapping[str, Person | None]
    ) -> list[_Holder]:
        typed = ((h, [r.typed_id for r in self.results[h.id] if r.typed_id]) for h in hand_ins)
        self._claims = settle(typed, roster, self.directory, owners)
        holders = {p.key: _Holder(p.key, p.label, p.ids[0], p) for p in roster.people}
        for hand_in in hand_ins:
            claim = self._claims[hand_in.id]
            if claim.former:
                holders.setdefault(claim.former, self._former(claim.former)).hand_ins.append(
                    hand_in
                )
            elif claim.doubt:
                way_out = _("In `marks.csv`, give it an `owner`: a student's id, or `nobody`.")
                apart = _Holder(hand_in.id, hand_in.name, hand_in.id, hand_ins=[hand_in])
                apart.faults.append(together(claim.doubt, way_out))
                holders[hand_in.id] = apart
            for holder in (holders[person.key] for person in claim.people):
                if claim.doubt:
                    why = _("The submission {name} may be this student's.", name=hand_in.name)
                    holder.doubts[hand_in.id] = together(why, claim.doubt)
                else:
                    holder.hand_ins.append(hand_in)
            for key in set(hand_in.members) - {person.key for person in claim.people}:
                if key in roster.by_key:
                    why = _("This student was in {group}, and has moved.", group=hand_in.name)
                    holders[key].doubts[f"moved {hand_in.sender}"] = why
        return list(holders.values())

    def _former(self, key: str) -> _Holder:
        known = self.directory.known.get(key) or Known([key], [key])
        return _Holder(key, known.names[-1], known.ids[0], faults=[_LEFT], has_left=True)

    def _enter(self, holder: _Holder) -> None:
        person = holder.person
        names = [holder.name, person.name] if person else [holder.name]
        if not holder.has_left:
            self.directory.enter(holder.key, names, person.ids if person else [holder.id])
        for hand_in in holder.hand_ins:
            for key in (hand_in.sender, hand_in.former_sender, hand_in.id):
                self.directory.pass_on(key, holder.key)

    def _rows_of(self, holder: _Holder) -> Iterator[Row]:
        self._date(holder)
        by_set: dict[str | None, list[Result]] = defaultdict(list)
        results = sorted(self._versions(holder), key=lambda r: (-r.arrived, -r.text_length))
        _number_files_of_one_name(results)
        for result in results:
            by_set[result.problem_set.name if result.problem_set else None].append(result)
        unplaced = by_set.pop(None, [])
        if not by_set:
            notes = [note for each in unplaced for note in each.notes]
            said = [first_few(list(dict.fromkeys(notes))) if notes else NOTHING]
            stand_in = replace(unplaced[0], notes=said) if unplaced else Result(None, notes=said)
            yield self._row(holder, stand_in, unplaced)
        for versions in by_set.values():
            # Of work on a retired set and on the one that replaced it, the tests choose.
            best = max(versions, key=lambda each: -1 if each.score is None else each.score)
            newest = next(each for each in versions if each.problem_set is best.problem_set)
            yield self._row(holder, newest, versions + unplaced)

    def _row(self, holder: _Holder, result: Result, versions: list[Result]) -> Row:
        row = Row(holder.key, holder.name, holder.id, result, versions, holder.hand_ins)
        row.person, row.late_percent = holder.person, self.late_percent
        row.open_doubts, row.faults = dict(holder.doubts), list(holder.faults)
        row.has_left, row.needs_owner = holder.has_left, bool(holder.faults) and not holder.has_left
        for hand_in in holder.hand_ins:
            row.private_notes += [note for note in hand_in.notes if note not in row.private_notes]
            if hand_in.doubts and not self._is_given(hand_in):
                row.open_doubts[f"whose {hand_in.id}"] = together(*hand_in.doubts)
        typed = sorted({normal_id(each.typed_id) for each in versions} - {""})
        if len(typed) > 1 and not self.roster:
            why = _("Its notebooks have different ids: {ids}.", ids=Listing(typed))
            row.open_doubts[f"ids {typed}"] = why
        return row

    def _is_given(self, hand_in: HandIn) -> bool:
        return hand_in.id in self._claims and self._claims[hand_in.id].evidence == Grounds.GIVEN

    def _date(self, holder: _Holder) -> None:
        from_moodle = [
            version
            for hand_in in holder.hand_ins
            if any(naming.system == "Moodle" for naming in hand_in.namings)
            for version in hand_in.versions
        ]
        if from_moodle and holder.person and self.roster and self.roster.book.worksheet:
            standing = holder.person.standing
            holder.doubts |= lateness.date(
                from_moodle, standing, has_penalty=bool(self.late_percent)
            )

    def _versions(self, holder: _Holder) -> Iterator[Result]:
        """Copies, since a group shares its results. The same notebook, sent again, counts once."""
        met = set()
        for hand_in in reversed(holder.hand_ins):
            versions = {version.id: version for version in hand_in.versions}
            for result in self.results[hand_in.id]:
                if (result.version_id, result.problem_set) not in met:
                    met.add((result.version_id, result.problem_set))
                    doubts = result.doubts | self._about_typed_id(result, hand_in, holder)
                    version, notes = versions[result.version_id], list(result.notes)
                    own = replace(result, is_late=version.is_late, doubts=doubts, notes=notes)
                    if version.is_draft:
                        own.version_id += " draft"  # so that submitting it is new work
                        doubts["draft"] = _("Moodle has it as a draft, which was never submitted.")
                    yield own

    def _about_typed_id(
        self, result: Result, hand_in: HandIn, holder: _Holder
    ) -> dict[str, Message]:
        if not (self.roster and holder.person and result.typed_id) or self._is_given(hand_in):
            return {}
        typed = self.roster.with_id(result.typed_id)
        if not typed:
            note = _(
                "The id in the notebook, {id}, is nobody's in the roster. It is graded with the "
                "numbers of that id.",
                id=result.typed_id,
            )
            result.notes += [] if note in result.notes else [note]
        if not typed or typed.intersection(self._claims[hand_in.id].people):
            return {}
        why = _(
            "The id in the notebook, {id}, belongs to {other}.",
            id=result.typed_id,
            other=Listing(sorted(person.label for person in typed), "or"),
        )
        return {f"typed {normal_id(result.typed_id)}": why}


def _senders(hand_ins: list[HandIn]) -> list[_Holder]:
    """With no roster, a system's id stands for the person, or else the name of their folder."""
    holders: dict[str, _Holder] = {}
    for each in hand_ins:
        holder = holders.setdefault(each.sender, _Holder(each.sender, each.name, each.system_id))
        holder.hand_ins.append(each)
    return list(holders.values())


def _name_apart(holders: list[_Holder]) -> None:
    """A roster's people keep their names."""
    names = Counter(holder.name for holder in holders)
    for holder in holders:
        if names[holder.name] > 1 and not holder.person and holder.id:
            holder.name += f" ({holder.id})"


def _number_files_of_one_name(newest_first: list[Result]) -> None:
    versions: dict[str, list[str]] = defaultdict(list)
    for result in reversed(newest_first):
        versions[result.file] += {result.version_id}.difference(versions[result.file])
    for result in newest_first:
        if len(same := versions[result.file]) > 1:
            result.file += f" #{same.index(result.version_id) + 1}"


def _doubt_other_handouts(rows: list[Row]) -> None:
    """Work on the public set, or on another handout, is not what the class was asked for."""
    by_set: dict[str, list[Result]] = defaultdict(list)
    for version in (version for row in rows for version in row.versions):
        if version.problem_set and version.marks and version.key != "":
            by_set[version.problem_set.name].append(version)
    public = _("The notebook is the public problem set, but the class got a handout.")
    for versions in by_set.values():
        keys = Counter(version.key for version in versions if version.key)
        # A few of last year's handouts must not hold the marks of a whole class.
        usual, count = keys.most_common(1)[0] if keys.total() >= len(versions) / 4 else (None, 0)
        is_tie = list(keys.values()).count(count) > 1
        for version in versions:
            if version.key and (version.key != usual or is_tie):
                why = _("Its handout has the key {key}, which most others lack.", key=version.key)
                version.doubts["handout"] = why
            elif version.key != usual:
                version.doubts["handout"] = public


def assigned_sets(rows: list[Row]) -> list[ProblemSet]:
    """The problem sets that most of the class handed in. Whoever has only others is held."""
    sets = Counter(row.problem_set for row in rows if row.problem_set)
    # A retired set shares its name with the one that replaced it. The commoner stands for both.
    named = {each.name: each for each, _count in reversed(sets.most_common())}
    counts = Counter(named[each.name] for each in sets.elements())
    half = len({row.key for row in rows if row.student}) / 2
    usual = sorted((each for each in counts if counts[each] > half), key=lambda each: each.name)
    names = Listing([each.name for each in usual])
    why = _("The wrong problem set? Most of the class handed in {names}.", names=names)
    has_one = {row.key for row in rows if row.is_on(usual)}
    for row in rows:
        if usual and row.problem_set and row.key not in has_one:
            row.open_doubts["problem set"] = why
    return usual or [each for each, _count in counts.most_common(1)]
