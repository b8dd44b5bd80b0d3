"""Rebuild a student's notebook into one that can always be marked: their cells in their order, our tests."""

import ast
import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from agnostic_helpers.command.installing import is_install_cell

from ..sheets.cells import answers_tested_by, cell_id, is_fixed, is_set_up, role, seeds
from ..sheets.markers import split_at_hidden_tests
from ..sheets.personal import STUDENT_CELL, is_personal, set_student, typed_student
from ..sheets.python_code import additions, bound_names, statements
from .cell_matching import Found, added_lines, answers, is_attempt, match, resembles, same_text
from .written_answers import gather_written

_TOOL = re.compile(
    r"""^# Before you hand in|hand_in import|^check_sheet\(globals|find_spec\(["']agnostic_helpers""", re.M
)


class Mended(NamedTuple):
    cells: list[NotebookNode]
    attempted: int  # how many answer cells were filled in
    problems: dict[str, str]
    student: str | None  # on a personal sheet, the id that was typed into it


def _choose(found: list[Found], handout: Sequence[NotebookNode]) -> dict[str, Found]:
    """Pick one cell for each of the handout's: an attempt before a stub, and the original before a copy."""
    chosen = {}
    for original in handout:
        name = cell_id(original)
        if copies := [each for each in found if each.stands_for == name]:
            fitting = [
                each
                for each in copies
                if (resembles if is_fixed(original) else is_attempt)(each.cell, original)
            ]
            candidates = fitting or copies
            chosen[name] = next((each for each in candidates if each.saved_id == name), candidates[-1])
    return chosen


def _without_our_tools(labelled: Sequence[tuple[NotebookNode, str]]) -> Iterator[tuple[NotebookNode, str]]:
    """Leave out the install, the closing check and the hidden tests, and keep what the student added."""
    for cell, saved_id in labelled:
        if cell.cell_type == "code" and "BEGIN HIDDEN TESTS" in cell.source:  # as in the solutions
            cell = NotebookNode({**cell, "source": split_at_hidden_tests(cell.source)[0]})
        if cell.cell_type == "code" and _TOOL.search(cell.source) and (body := statements(cell.source)):
            comments = [line for line in cell.source.split("\n") if line.startswith("#")]
            kept = [text for text in (*comments, *map(ast.unparse, body)) if not _TOOL.search(text)]
            if is_install_cell(cell) or not kept:
                continue
            cell = new_code_cell("\n".join(kept), metadata=cell.metadata)
        yield cell, saved_id


def _own(cell: NotebookNode) -> NotebookNode:
    """A copy that counts as a cell of the student's own, since it has no part in the sheet."""
    cell = copy.deepcopy(cell)
    cell.metadata.clear()
    return cell


def _around(cell: NotebookNode, original: NotebookNode, middle: list[NotebookNode]) -> list[NotebookNode]:
    """What the student added to a read-only cell, in cells of its own on either side of `middle`."""
    if same_text(cell, original):
        return middle
    if original.cell_type != "code":
        typed = new_markdown_cell("\n".join(added_lines(cell, original)).strip())
        if "attachments" in cell:
            typed.attachments = cell.attachments
        return [*middle, typed]
    protected = bound_names(statements(original.source)) if role(original) == "given" else set()
    before, after = additions(cell.source, original.source, protected)
    return [new_code_cell(before), *middle, new_code_cell(after)]


def _filled(stub: NotebookNode, cell: NotebookNode | None, found: list[Found]) -> list[NotebookNode]:
    """The handout's cell with the student's answer in it."""
    filled = copy.deepcopy(stub)
    if cell and is_attempt(cell, stub):
        is_code = cell.cell_type == "code" and (cell.source.startswith("#") or statements(cell.source))
        if stub.cell_type == "markdown" and is_code:
            return [filled, _own(cell)]
        filled.source = cell.source
        if stub.cell_type == "markdown" and "attachments" in cell:
            filled.attachments = cell.attachments
    elif any(answers(each.cell, stub) and is_attempt(each.cell, stub) for each in found):
        # The stub would overwrite the student's own definition.
        filled.source = "# Answered in another cell."
    return [filled]


def _in_students_order(
    found: list[Found], chosen: dict[str, Found], handout: Sequence[NotebookNode]
) -> list[NotebookNode]:
    originals = {cell_id(cell): cell for cell in handout}
    cells = []
    for each in found:
        original = originals.get(each.stands_for or "")
        if original is None:
            cells.append(_own(each.cell))
        elif chosen[cell_id(original)] is each:
            if is_fixed(original):
                cells += _around(each.cell, original, [copy.deepcopy(original)])
            else:
                cells += _filled(original, each.cell, found)
        elif is_fixed(original) and resembles(each.cell, original):
            cells += _around(each.cell, original, [_own(original)] if is_set_up(original) else [])
        elif is_attempt(each.cell, original):
            cells.append(_own(each.cell))
    return [cell for cell in cells if cell_id(cell) or cell.source.strip()]


def _places(cells: list[NotebookNode], names: Iterable[str]) -> list[int]:
    """The indices of the cells with these ids."""
    wanted = set(names)
    return [index for index, cell in enumerate(cells) if cell_id(cell) in wanted]


def _put_back(cells: list[NotebookNode], found: list[Found], handout: Sequence[NotebookNode]) -> None:
    """Restore the handout's deleted cells: a set-up cell as early as it can go, and any other as late."""
    names = list(map(cell_id, handout))
    for index, original in enumerate(handout):
        if _places(cells, [cell_id(original)]):
            continue
        earliest = max(_places(cells, names[:index]), default=-1) + 1
        latest = min((each for each in _places(cells, names[index:]) if each >= earliest), default=len(cells))
        place = earliest if is_set_up(original) else latest
        cells[place:place] = (
            [copy.deepcopy(original)] if is_fixed(original) else _filled(original, None, found)
        )


def _meet_dependencies(cells: list[NotebookNode], handout: Sequence[NotebookNode]) -> None:
    """Reorder the cells so that the set-up precedes its answers, and a test follows its answer and set-up."""
    for index, original in enumerate(handout):
        (place,) = _places(cells, [cell_id(original)])
        if is_set_up(original):
            later = [cell_id(cell) for cell in handout[index:] if role(cell) == "answer"]
            if (first := min(_places(cells, later), default=place)) < place:
                cells.insert(first, _own(original))
        elif role(original) == "test":
            set_up = [cell_id(cell) for cell in handout[:index] if is_set_up(cell)]
            needed = set_up + answers_tested_by(original, handout)
            if (last := max(_places(cells, needed), default=place)) > place:
                cells.insert(last, cells.pop(place))


def _edits(chosen: dict[str, Found], handout: Sequence[NotebookNode]) -> dict[str, str]:
    """A status and a note for each way in which the set-up or the tests differ from the handout's."""
    present = [cell for cell in handout if cell_id(cell) in chosen]
    given = [cell for cell in present if role(cell) == "given"]
    theirs, ours = seeds(chosen[cell_id(cell)].cell for cell in given), seeds(given)
    edited = [
        cell_id(cell)
        for cell in present
        if is_fixed(cell) and cell.cell_type == "code" and not same_text(cell, chosen[cell_id(cell)].cell)
        if role(cell) == "test" or (theirs == ours and cell_id(cell) != STUDENT_CELL)
    ]
    problems = {}
    if theirs - ours and ours:
        problems["wrong seed"] = f"It has seed {min(theirs - ours)}, and was marked with seed {min(ours)}."
    if edited:
        problems["tests edited"] = f"These were edited, and the originals were used: {', '.join(edited)}."
    return problems


def _rearrangements(
    found: list[Found], chosen: dict[str, Found], handout: Sequence[NotebookNode]
) -> dict[str, str]:
    """A status and a note for each way in which the handout's cells were copied, deleted or moved."""
    names = list(map(cell_id, handout))
    repeated = [name for name in names if sum(each.stands_for == name for each in found) > 1]
    deleted = [name for name in names if name not in chosen]
    order = [each.stands_for for each in found if each.stands_for and chosen[each.stands_for] is each]
    problems = {}
    if repeated:
        problems["cells duplicated"] = f"These appear more than once: {', '.join(repeated)}."
    if deleted:
        problems["cells deleted"] = f"These were missing, and were put back: {', '.join(deleted)}."
    if order != [name for name in names if name in chosen]:
        problems["cells reordered"] = "They were run in your order, with each test after its answer."
    return problems


def mend(
    labelled: Sequence[tuple[NotebookNode, str]], handout: Sequence[NotebookNode], beside: Sequence[str] = ()
) -> Mended:
    """Rebuild a submission. `beside` names the other files handed in, which may hold a written answer."""
    handout = [cell for cell in handout if cell_id(cell)]
    student = typed_student(cell for cell, _ in labelled) if is_personal(handout) else None
    if student is not None:  # so that the id is no edit of the handout, and is shown to no marker
        set_student((cell for cell, _ in labelled), "")
    found = match(list(_without_our_tools(labelled)), handout)
    chosen = _choose(found, handout)
    cells = _in_students_order(found, chosen, handout)
    _put_back(cells, found, handout)
    _meet_dependencies(cells, handout)
    cells = gather_written(cells, found, handout, beside)
    own = [cell for cell in cells if not cell_id(cell)]
    for number, cell in enumerate(own):
        cell.id = f"student-cell-{number}"
        cell.get("outputs", []).clear()
    stubs = {cell_id(cell): cell for cell in handout if not is_fixed(cell)}
    attempted = sum(is_attempt(cell, stubs[cell_id(cell)]) for cell in cells if cell_id(cell) in stubs)
    problems = _edits(chosen, handout) | _rearrangements(found, chosen, handout)
    if not attempted and not any(cell.cell_type == "code" for cell in own):
        problems = {"blank": "No question was attempted."}
    if student:
        set_student(cells, student)
    return Mended(cells, attempted, problems, student)
