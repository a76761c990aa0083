"""Decide whose each hand-in is. Where the evidence disagrees, it is nobody's yet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from course_lib.messages import Listing, Message, _
from course_tools.grading.intake.hand_ins import HandIn, Naming
from course_tools.grading.lms.roster import Person, Roster
from course_tools.grading.marks.directory import Directory


class Grounds(StrEnum):
    GIVEN = "given"  # by the lecturer, in marks.csv
    ID = "id"
    GROUP = "group"  # by Moodle's worksheet
    NAME = "name"
    TYPED = "typed"  # the id in the notebook, and nothing else


@dataclass(slots=True)
class Claim:
    """Whose a hand-in is: one person's or a group's. With a doubt, those whose it might be."""

    people: list[Person] = field(default_factory=list)
    evidence: Grounds = Grounds.ID
    doubt: Message | None = None
    former: str = ""  # the key of its owner, if they have left the roster


def settle(
    hand_ins: Iterable[tuple[HandIn, list[str]]],
    roster: Roster,
    directory: Directory,
    given: Mapping[str, Person | None],
) -> dict[str, Claim]:
    """A claim for each hand-in, which comes with the ids that were typed in its notebooks."""
    claims = {}
    own: dict[Person, list[HandIn]] = defaultdict(list)
    for hand_in, typed_ids in hand_ins:
        if person := given.get(hand_in.id):
            claim = Claim([person], Grounds.GIVEN)
            if directory.current(hand_in.owner) not in roster.by_key:  # as when an id is corrected
                directory.pass_on(hand_in.owner, person.key)
        else:
            claim = _with_history(claim_of(hand_in, typed_ids, roster), hand_in, roster, directory)
        claims[hand_in.id] = claim
        for person in [] if claim.doubt else claim.people:
            own[person].append(hand_in)
    for person, several in own.items():
        for hand_in in _not_joined(several, claims):
            claims[hand_in.id].doubt = _(
                "It seems to be from {name}, but so does another submission, and no id shows that "
                "both are.",
                name=person.label,
            )
        for hand_in in several:
            claim = claims[hand_in.id]
            if claim.evidence == Grounds.GROUP:
                hand_in.members = sorted({*hand_in.members, person.key})
            elif not claim.doubt:
                hand_in.owner, hand_in.evidence = person.key, claim.evidence
    return claims


def _not_joined(several: list[HandIn], claims: dict[str, Claim]) -> list[HandIn]:
    """Two files are one person's only by an id, or by one whole name in two downloads."""
    evidence = {each.id: claims[each.id].evidence for each in several}
    weak = [each for each in several if evidence[each.id] in (Grounds.NAME, Grounds.TYPED)]
    one_name = len({each.sender for each in several}) == 1
    joined = len(several) == 1 or (one_name and Grounds.TYPED not in evidence.values())
    return [] if joined else weak


def _with_history(claim: Claim, hand_in: HandIn, roster: Roster, directory: Directory) -> Claim:
    """Work stays with its first owner, whoever has since taken their name."""
    if not hand_in.owner or hand_in.evidence == Grounds.GIVEN:
        return claim
    earlier = roster.by_key.get(directory.current(hand_in.owner))
    if earlier is None:
        return Claim(former=hand_in.owner)
    if claim.doubt is None and earlier in claim.people:
        return claim
    if claim.doubt is None and (claim.evidence == Grounds.ID or hand_in.evidence == Grounds.TYPED):
        return _either([earlier, *claim.people])
    return Claim([earlier], Grounds(hand_in.evidence))


def claim_of(hand_in: HandIn, typed_ids: list[str], roster: Roster) -> Claim:
    naming = hand_in.namings[0] if hand_in.namings else None
    if naming and naming.system == roster.book.system and (claim := _by_number(naming, roster)):
        return claim
    named = roster.named(naming.name if naming else hand_in.name)
    identified = _identified(hand_in, named, roster)
    typed = {person for each in typed_ids for person in roster.with_id(each)}
    if identified:
        people, evidence = (identified & named or identified | named), Grounds.ID
    elif len(named) == 1:
        people, evidence = named, Grounds.ID if named == typed else Grounds.NAME
    else:
        people, evidence = (named & typed or named or typed), Grounds.TYPED
    if not people:
        return Claim(doubt=_("It matches nobody in the roster."))
    return Claim(list(people), evidence) if len(people) == 1 else _either(people)


def _by_number(naming: Naming, roster: Roster) -> Claim | None:
    """By the number that the roster's own system gave the file, if its name does not disagree."""
    person, named = roster.by_number(naming.id), roster.named(naming.name)
    if person and (roster.book.is_anonymous or person.is_named_in(naming.name)):
        return Claim([person])
    if members := roster.group(naming.name):  # then the number is the group's
        return Claim(members, Grounds.GROUP)
    if not naming.id.isdecimal():
        return None
    if person is None:
        why = _(
            "Nobody in the roster has the number {id} that {system} gave this submission.",
            id=naming.id,
            system=naming.system,
        )
        return Claim(doubt=why)
    # Canvas names a group's file after the group, with one member's number.
    if naming.system == "Canvas" and not named:
        return Claim([person])
    why = _(
        "It has the name {name}, but the number of {other}.", name=naming.name, other=person.label
    )
    return Claim([person, *named], doubt=why)


def _identified(hand_in: HandIn, named: set[Person], roster: Roster) -> set[Person]:
    """The owners of the first ids found: from a system, then in the names of the files."""
    for naming in hand_in.namings[:1]:
        people = {p for each in (naming.id, *naming.other_ids) for p in roster.with_id(each)}
        if naming.system in ("Canvas", "Moodle", "Brightspace"):
            people &= named  # their own numbers can be another student's id by chance
        if people:
            return people
    name = hand_in.namings[0].name if hand_in.namings else hand_in.name
    files = [version.file for version in hand_in.versions]
    return roster.identified_by(name) or roster.ids_within(" ".join(files))


def _either(people: Iterable[Person]) -> Claim:
    people = sorted(people, key=lambda person: person.label)
    names = Listing([person.label for person in people], "or")
    return Claim(people, doubt=_("It could belong to {names}.", names=names))
