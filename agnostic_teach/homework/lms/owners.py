"""Whose each submission is: one person's on the roster, a group's, or not known."""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from ..folder import Enrolled, Result
from ..intake.file_names import origin
from ..text import squashed


class Owners(NamedTuple):
    people: list[Enrolled]
    group: str = ""
    doubt: str = ""  # why the id and the name do not agree


@functools.cache
def _words(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(squashed, re.split(r"[\s,_-]+", name))))


def spellings(person: Enrolled) -> set[str]:
    """A person's ids, logins and name, squashed. The name is in each rotation, for surnames put first."""
    words = _words(person.name)
    rotations = {"".join(words[start:] + words[:start]) for start in range(len(words))}
    return (rotations | set(map(squashed, person.ids + person.aliases))) - {""}


def unpadded(ids: Iterable[str]) -> set[str]:
    """The ids without the leading zeros that a spreadsheet would drop."""
    return {text.lstrip("0").lower() for text in ids} - {""}


def names_agree(name: str, person: Enrolled) -> bool:
    """Whether a download's name could be this person's: whole words agree, but one may have more of them."""
    ours, theirs = _words(name), _words(person.name)
    if not person.named or person.name in person.ids or squashed(name) in spellings(person):
        return True
    if len(ours) == 1:  # Canvas runs the words together
        orders = (order for count in (2, 3, 4) for order in permutations(theirs[:8], count))
        return ours[0] in map("".join, orders)
    fewer, more = sorted([set(ours), set(theirs)], key=len)
    return len(fewer) > 1 and fewer <= more


def _confirms(result: Result, person: Enrolled) -> bool:
    """Whether the download's name lets its id be taken for this person's."""
    system = origin(result.file).system
    is_blind = result.name == "Participant" or squashed(result.name + result.lms_id) in spellings(person)
    lacks_receipt = system == "blackboard" and result.name.endswith(f"_{result.lms_id}")
    may_be_a_group = system == "moodle" and person.group and not person.named
    return is_blind or lacks_receipt or (names_agree(result.name, person) and not may_be_a_group)


def _with_name(name: str, roster: Sequence[Enrolled], spelt: Sequence[set[str]]) -> list[Enrolled]:
    exact = [person for person in roster if person.name.lower() == name.lower()]
    return exact or [person for person, forms in zip(roster, spelt, strict=True) if squashed(name) in forms]


def _as_group(result: Result, roster: Sequence[Enrolled], by_id: list[Enrolled]) -> Owners | None:
    """The members of the group that the submission is named after, or None if there is no such group."""
    name = squashed(result.name)
    members = [person for person in roster if name and squashed(person.group) == name]
    members = [person for person in members if person.group == result.name] or members
    if not members:
        return None
    groups = {person.group for person in members}
    # Canvas gives a group's work one member's id. Moodle gives it the group's, which says nothing here.
    if origin(result.file).system == "canvas" and by_id:
        groups &= {person.group for person in by_id}
    if len(groups) != 1:
        return Owners(
            [], doubt=f"The group and the id {result.lms_id} do not pick out one group on the roster."
        )
    return Owners([person for person in members if person.group in groups], min(groups))


def _as_person(result: Result, by_id: list[Enrolled], by_name: list[Enrolled]) -> Owners:
    """Decide between the people who have the submission's id and the others who have its name."""
    system = origin(result.file).system
    fits = [person for person in by_id if not result.lms_id or _confirms(result, person)]
    if by_name and result.lms_id:  # another person has the very name, which outweighs one that only agrees
        fits = []
    # Brightspace's gradebook does not list the id that its downloads carry.
    if fits or not by_id or system == "brightspace":
        return Owners(fits or by_name)
    doubt = f"On the roster, the id {result.lms_id} is {by_id[0].name}'s."
    if by_name or system == "moodle":
        return Owners([], doubt=f"{doubt} If this is a group's work, give a roster with a 'group' column.")
    return Owners(by_id, doubt=doubt)


def _owners(result: Result, roster: Sequence[Enrolled], spelt: Sequence[set[str]]) -> Owners:
    given = unpadded([result.lms_id or result.name])
    by_id = [person for person in roster if given & unpadded(person.ids + person.aliases)]
    by_name = _with_name(result.name, roster, spelt)
    if both := [person for person in by_id if person in by_name]:
        return Owners(both)
    return _as_group(result, roster, by_id) or _as_person(result, by_id, by_name)


def find_owners(results: Mapping[str, Result], roster: Sequence[Enrolled]) -> dict[str, Owners]:
    """The owners of each submission, by its key."""
    spelt = list(map(spellings, roster))
    found = {key: _owners(result, roster, spelt) for key, result in results.items()}
    # Namesakes are told apart by id, or not at all.
    return {
        key: each if each.group or len(each.people) == 1 else each._replace(people=[])
        for key, each in found.items()
    }
