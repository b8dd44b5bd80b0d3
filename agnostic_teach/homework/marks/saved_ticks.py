"""The file of ticks and comments that a marking page saves, and how it is taken in."""

import json
import math
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_helpers.command.errors import CourseError
from agnostic_helpers.decoding import decode_text

from ..folder import Assignment, WrittenMark
from ..text import say
from .written import Answer, as_mark

_FORMAT = 1


class _Entry(NamedTuple):
    """One marker's decision on one answer, with what their page showed when they made it."""

    time: int  # in milliseconds; it grows with each of that marker's changes to the answer
    base: str  # the stamp of the stored mark
    version: str  # of the answer
    scheme: dict[str, float]
    out_of: float
    ticks: list[str]
    adjustment: float
    comment: str
    withdrawn: bool

    @property
    def mark(self) -> float | None:
        total = sum(self.scheme[item] for item in self.ticks) + self.adjustment
        return None if self.withdrawn else as_mark(total, self.out_of)


def _entry(saved: dict[str, Any]) -> _Entry:
    scheme = {str(item): float(worth) for item, worth in saved["scheme"].items()}
    out_of, adjustment, ticks = float(saved["out_of"]), float(saved["adjustment"]), set(saved["ticks"])
    if not ticks <= scheme.keys() or not all(map(math.isfinite, [out_of, adjustment, *scheme.values()])):
        raise ValueError("a tick or a number is not one that a page can save")
    return _Entry(
        time=int(saved["time"]),
        base=str(saved["base"]),
        version=str(saved["version"]),
        scheme=scheme,
        out_of=out_of,
        ticks=[item for item in scheme if item in ticks],
        adjustment=adjustment,
        comment=saved["comment"].strip(),
        withdrawn=bool(saved["withdrawn"]),
    )


def _read(assignment: Assignment, path: Path, slots: Collection[str]) -> tuple[str, dict[str, _Entry]]:
    try:
        saved = json.loads(decode_text(path.read_bytes()))
        if saved["format"] > _FORMAT:
            raise CourseError(f"{path} was saved by a later release of this course. Update to use it.")
        if saved["homework"] != assignment.id or not saved["entries"].keys() <= set(slots):
            raise CourseError(f"{path} holds marks for another homework's folder ({saved['sheet']}).")
        marker = " ".join(saved["marker"].split())
        return marker, {slot: _entry(each) for slot, each in saved["entries"].items()}
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise CourseError(
            f"{path} is damaged, or is not a file that a marking page saved. Press 'Save marks' there again."
        ) from None


def _disagreement(record: WrittenMark, entry: _Entry, marker: str) -> str:
    """How the entry differs from the stored mark, or an empty string if they agree."""
    same_ticks = record.ticks is None or record.ticks == entry.ticks
    if same_ticks and (entry.mark, entry.comment) == (record.mark, record.comment):
        return ""
    given, stored = ("no mark" if mark is None else f"{mark:g}" for mark in (entry.mark, record.mark))
    comment = f" with the comment {entry.comment!r}" if entry.comment else ""
    return f"{marker} gave {given}{comment}, but {stored} from {record.marker or 'before'} stands"


def _merge(answer: Answer, entry: _Entry, marker: str) -> str:
    """Take the entry whole, unless someone else has changed the mark meanwhile. Returns why not, if not."""
    record = answer.record
    last_time, last_stamp = record.taken.get(marker, (0, ""))
    # A page saves all its entries each time, so most have been taken before, perhaps under another name.
    if entry.time <= last_time or entry.time in (time for time, _ in record.taken.values()):
        return ""
    record.taken[marker] = [entry.time, ""]
    if record.stamp not in (entry.base, last_stamp):
        disagreement = _disagreement(record, entry, marker)
        record.conflict = disagreement or record.conflict
        return disagreement
    answer.give(entry.mark, marker, entry.version, entry.out_of)
    record.comment, record.scheme = entry.comment, entry.scheme
    # An adjustment alone is a number like any typed one, and cannot follow a change of points.
    if entry.scheme and not entry.withdrawn and (entry.ticks or not entry.adjustment):
        record.ticks, record.adjustment = entry.ticks, entry.adjustment
    record.taken[marker][1] = record.stamp
    return ""


def take_ticks(assignment: Assignment, path: Path, answers: Sequence[Answer]) -> list[tuple[Answer, str]]:
    """Take in one saved file. Returns each answer for which something was not taken, and why."""
    by_slot = {answer.slot: answer for answer in answers}
    marker, entries = _read(assignment, path, by_slot)
    outcomes = [(by_slot[slot], _merge(by_slot[slot], entry, marker)) for slot, entry in entries.items()]
    say(f"Marks by {marker} in {path}: {len(entries)}")
    return [(answer, refusal) for answer, refusal in outcomes if refusal]
