"""written_marks.csv, where marks for written answers can be typed in a spreadsheet.

A copy may come back long after it was written. So each row's `code` holds stamps, which are short digests,
of what the row showed. They tell what the marker typed from what has changed in the folder since.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_helpers.command.errors import CourseError

from ..folder import Assignment, WrittenMark, replace_file
from ..spreadsheets import number, read_columns, table_bytes
from ..text import digest
from .written import Answer, in_order

WRITTEN_MARKS = "written_marks.csv"
_COLUMNS = ("question", "number", "student", "mark", "out_of", "comment", "recheck", "code", "id", "marker")
_NEEDED = ("mark", "comment", "recheck", "code")
_OPTIONAL = ("question", "number", "student", "outof")
_WITHDRAW = "-"
# A code names the answer and its version. From v2, it also says what the row showed when it was written.
_CODE = re.compile(
    r"v[12]-(?P<slot>\w+)-(?P<version>\w+)(?:-(?P<mark>\w{6})(?P<comment>\w{6})(?P<recheck>\w{6}))?"
)
_LOST_SYMBOL = re.compile(r"\?[\w/^=+]|[/(=^]\?| \? [a-z\d]")


class _Edit(NamedTuple):
    """The stamps of a row as it was written, and as a marker saved it. `Assignment.typed` stores these."""

    mark_shown: str
    comment_shown: str
    mark: str
    comment: str

    @property
    def shown(self) -> tuple[str, str]:
        return self.mark_shown, self.comment_shown


class _Row(NamedTuple):
    """A row that holds a mark or a comment."""

    typed: dict[str, Any]  # the mark and the comment, where they are not empty; None to withdraw one
    shown: dict[str, str]  # the stamps of the mark, the comment and `recheck` when the row was written
    is_rechecked: bool  # whether `recheck` is empty
    version: str
    out_of: float

    @property
    def edit(self) -> _Edit | None:
        """What the marker did to the row, or None if it is as it was written."""
        now = self.shown | {name: _stamp(value) for name, value in self.typed.items()}
        if now == self.shown:
            return None
        return _Edit(self.shown["mark"], self.shown["comment"], now["mark"], now["comment"])


def _stamp(value: float | str | None) -> str:
    return digest(f"{value:g}" if isinstance(value, int | float) else " ".join((value or "").split()), 6)


def _said(value: float | str | None) -> str:
    return f"{value:g}" if isinstance(value, int | float) else repr(value) if value else "nothing"


def _beyond_cp1252(text: str) -> set[str]:
    return {sign for sign in text if not sign.encode("cp1252", "ignore")}


def _is_resaved(text: str, original: str) -> bool:
    """Whether this is the original, but for the signs that cp1252 lacks."""
    lost = _beyond_cp1252(original)
    return len(text) == len(original) and all(
        new == old or (old in lost and not _beyond_cp1252(new))
        for new, old in zip(text, original, strict=True)
    )


def _has_lost_symbols(new: str, old: str) -> bool:
    """Saved as cp1252, a symbol becomes a question mark or a letter that looks like it."""
    has_more_marks = new.count("?") > old.count("?")
    return bool(_beyond_cp1252(old)) and not _beyond_cp1252(new) and (_is_resaved(new, old) or has_more_marks)


def _check_whose(
    assignment: Assignment, answer: Answer, row: dict[str, str], where: str, numbered: bool
) -> None:
    result = assignment.results[answer.student]
    # A spreadsheet drops the zeros from a name such as 007.
    typed, *names = (" ".join(name.split()).lstrip("0") for name in (row["student"], *result.names))
    agrees = {
        "student": any(_is_resaved(typed, name) or typed.casefold() == name.casefold() for name in names),
        "question": row["question"].lower() == answer.question.lower(),
        "number": not numbered or number(row["number"]) == answer.record.number,
    }
    for column, is_right in agrees.items():
        if row[column] and not is_right:
            raise CourseError(
                f"{where}: its {column} is {row[column]!r}, but its code is that of {result.name!r}, "
                f"{answer.question}. No mark was changed. Were only some columns sorted?"
            )


def _stamps(answer: Answer) -> dict[str, str]:
    record, scheme = answer.record, answer.scheme
    recheck = record.conflict + (repr((scheme.worth, scheme.out_of)) if answer.scheme_changed else "")
    return {"mark": _stamp(record.mark), "comment": _stamp(record.comment), "recheck": _stamp(recheck)}


def _row(answer: Answer, fields: dict[str, str], code: re.Match[str], where: str) -> _Row:
    shown = {name: code[name] for name in ("mark", "comment", "recheck")}
    if not code["mark"]:
        # A row of format 1 shows what is stored if the folder is of format 1 too: then it has no number.
        shown = dict.fromkeys(shown, _stamp(None))
        if not answer.record.number:
            shown |= {"mark": _stamp(answer.record.mark), "comment": _stamp(answer.record.comment)}
    out_of = number(fields["outof"]) or answer.scheme.out_of
    typed: dict[str, Any] = {
        name: None if fields[name] == _WITHDRAW else fields[name]
        for name in ("mark", "comment")
        if fields[name]
    }
    if typed.get("mark"):
        typed["mark"] = mark = number(fields["mark"])
        if mark is None or (mark > out_of and _stamp(mark) != shown["mark"]):
            raise CourseError(
                f"{where}: the mark must be a number from 0 to {out_of:g}, not {fields['mark']!r}."
            )
    return _Row(typed, shown, not fields["recheck"], code["version"], out_of)


def _read_rows(assignment: Assignment, path: Path, answers: Sequence[Answer]) -> dict[str, _Row]:
    """The rows of one copy of the spreadsheet, by the answer's slot. A bad row stops them all."""
    by_slot = {answer.slot: answer for answer in answers}
    rows: dict[str, _Row] = {}
    for where, fields in read_columns(path, _NEEDED, _OPTIONAL):
        if not fields["mark"] and not fields["comment"]:
            continue
        code = _CODE.fullmatch(fields["code"].lower())
        if not code or code["slot"] not in by_slot:
            raise CourseError(
                f"{where}: {fields['code']!r} is not the code of an answer. Leave that column as it was."
            )
        answer = by_slot[code["slot"]]
        _check_whose(assignment, answer, fields, where, numbered=bool(code["mark"]))
        row = _row(answer, fields, code, where)
        if rows.setdefault(answer.slot, row).typed != row.typed:
            raise CourseError(
                f"{where}: an earlier row marks the same answer differently. Delete one of them."
            )
    return rows


def _is_same_edit(earlier: _Edit, later: _Edit) -> bool:
    """Whether two saves agree on a row, or at least on a comment that was typed into it."""
    return later == earlier or later.comment == earlier.comment != earlier.comment_shown


def _is_later_save(earlier: Mapping[str, _Edit], edits: Mapping[str, _Edit], is_shared: bool) -> bool:
    """Whether a file is a later save of the open spreadsheet that had the `earlier` edits.

    A later save still edits all those rows, under the same codes. For a marker's own copy that is enough.
    Anyone may have saved a file with the shared name, so there half of those edits must also be unchanged.
    """
    if not all(slot in edits and edits[slot].shown == edit.shown for slot, edit in earlier.items()):
        return False
    unchanged = sum(_is_same_edit(edit, edits[slot]) for slot, edit in earlier.items())
    return not is_shared or 2 * unchanged >= len(earlier)


def _since_last_save(assignment: Assignment, path: Path, rows: dict[str, _Row]) -> dict[str, _Row]:
    """Let a marker correct their own mark in a spreadsheet that stayed open during a run.

    Such a file keeps its old codes, so the correction would look like a second marker's mark. Its rows are
    returned as if they had shown what its last save held. Any other file's are returned as they are.
    """
    edits = {slot: row.edit for slot, row in rows.items() if row.edit}
    was_taken_before = _kept_copy(assignment, path.read_bytes()).exists()
    if not edits or was_taken_before:
        return rows
    is_shared = Path(WRITTEN_MARKS).stem in path.name.lower()
    key = path.name if is_shared else str(path.resolve())
    earlier = {slot: _Edit(*stamps) for slot, stamps in assignment.typed.get(key, {}).items()}
    assignment.typed[key] = {slot: list(edit) for slot, edit in edits.items()}
    if not _is_later_save(earlier, edits, is_shared):
        return rows
    return rows | {
        slot: rows[slot]._replace(shown=rows[slot].shown | {"mark": edit.mark, "comment": edit.comment})
        for slot, edit in earlier.items()
    }


def _confirm(answer: Answer, row: _Row) -> None:
    """An emptied `recheck` cell says that the marker has looked again, and that the stored mark stands."""
    record = answer.record
    if (
        "mark" in row.typed
        and row.version == answer.version
        and _stamp(row.typed["mark"]) == _stamp(record.mark)
    ):
        record.answer = row.version
    if row.shown["recheck"] == _stamps(answer)["recheck"]:
        record.conflict = ""
        if answer.scheme_changed:
            answer.confirm_scheme()


def _refusal(record: WrittenMark, changes: dict[str, Any], reason: str) -> str:
    refused = " and ".join(f"the {name} {_said(value)}" for name, value in changes.items())
    standing = " with ".join(_said(getattr(record, name)) for name in changes)
    return f"{refused} {'were' if len(changes) > 1 else 'was'} not taken, and {standing} stands: {reason}"


def _merge(answer: Answer, row: _Row, marker: str) -> str:
    """Take the row's mark and comment together, or neither. Returns a sentence on anything not taken."""
    record, stored, note = answer.record, _stamps(answer), ""
    changes = {name: value for name, value in row.typed.items() if _stamp(value) != stored[name]}
    if any(stored[name] != row.shown[name] for name in changes):
        if all(_stamp(value) == row.shown[name] for name, value in changes.items()):
            return _refusal(record, changes, "the file is older than that")
        record.conflict = _refusal(record, changes, "it was changed after this file was written")
        return record.conflict
    if changes.get("comment") and _has_lost_symbols(changes["comment"], record.comment):
        reason = "symbols were lost. Save as CSV UTF-8"
        if not _is_resaved(changes["comment"], record.comment):
            record.conflict = _refusal(record, changes, reason)
            return record.conflict
        note = _refusal(record, {"comment": changes.pop("comment")}, reason)
    if "mark" in changes:
        answer.give(changes["mark"], marker, row.version, row.out_of)
    if "comment" in changes:
        record.comment = changes["comment"] or ""
        if not _beyond_cp1252(record.comment) and _LOST_SYMBOL.search(record.comment):
            note = record.conflict = (
                f"the comment {record.comment!r} may have lost symbols. Save as CSV UTF-8"
            )
    return note


def take_spreadsheet(
    assignment: Assignment, path: Path, answers: Sequence[Answer]
) -> list[tuple[Answer, str]]:
    """Take in one copy of the spreadsheet. Returns each answer for which something was not taken, and why."""
    if not path.exists() or digest(path.read_bytes()) == assignment.written_file:
        return []
    rows, refusals = _since_last_save(assignment, path, _read_rows(assignment, path, answers)), []
    for answer in answers:
        if row := rows.get(answer.slot):
            if row.is_rechecked:
                _confirm(answer, row)
            if refusal := _merge(answer, row, path.name):
                refusals.append((answer, refusal))
    return refusals


def _kept_copy(assignment: Assignment, content: bytes, ending: str = ".csv") -> Path:
    return assignment.root / "written" / "earlier" / f"{digest(content, 8)}{ending}"


def keep_copy(assignment: Assignment, path: Path) -> None:
    """Keep a file of marks that was taken in. It may hold more than we read, such as a marker's own notes."""
    if path.exists() and digest(content := path.read_bytes()) != assignment.written_file:
        replace_file(_kept_copy(assignment, content, path.suffix.lower()), content)


def write_spreadsheet(assignment: Assignment, answers: Sequence[Answer]) -> None:
    rows = []
    for answer in in_order(answers):
        record, result = answer.record, assignment.results[answer.student]
        recheck = "; ".join(
            record.conflict if status == "marks conflict" else status for status in answer.doubts
        )
        code = f"v2-{answer.slot}-{answer.version}-{''.join(_stamps(answer).values())}"
        entry = (record.mark, answer.scheme.out_of, record.comment, recheck)
        rows.append((answer.question, record.number, result.name, *entry, code, result.lms_id, record.marker))
    path, content = assignment.root / WRITTEN_MARKS, table_bytes([_COLUMNS, *rows])
    if answers and not (path.exists() and path.read_bytes() == content):
        replace_file(path, content)
    assignment.written_file = digest(content)
