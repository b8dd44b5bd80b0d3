"""Put a student's work back into a clean copy of the handout, which nbgrader can always mark."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .cells import cell_id, role, seeds
from .matching import Found, answers, is_attempt, is_fixed, match, resembles, same_text


class Mended(NamedTuple):
    cells: list[NotebookNode]
    attempted: int
    problems: dict[str, str]


def _choose(found: list[Found], handout: Sequence[NotebookNode]) -> dict[str, Found]:
    """One cell for each of the handout's: an attempt before a stub, and the original before a copy."""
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


def _additions(cell: NotebookNode, given: NotebookNode) -> NotebookNode:
    """What to keep of an edit to a read-only cell: imports, or an answer typed under its question."""
    added = [line for line in cell.source.split("\n") if line not in given.source.split("\n")]
    if given.cell_type != "code":
        return new_markdown_cell("\n".join(added))
    return new_code_cell("\n".join(line for line in added if line.startswith(("import ", "from "))))


def _own_cells(
    found: list[Found], chosen: dict[str, Found], handout: Sequence[NotebookNode]
) -> dict[str, list[NotebookNode]]:
    """The student's other cells, by the id of the handout's cell that they come after."""
    originals = {cell_id(cell): cell for cell in handout}
    set_up = next((cell for cell in handout if cell.cell_type == "code" and role(cell) == "given"), None)
    own, anchor = defaultdict(list), ""
    for each in found:
        cell = copy.deepcopy(each.cell)
        cell.metadata.clear()
        if each.stands_for:
            original, is_chosen = originals[each.stands_for], chosen[each.stands_for] is each
            anchor = each.stands_for if is_chosen else anchor
            if is_fixed(original) and (is_chosen or resembles(cell, original)):
                cell = _additions(cell, original)
            elif is_chosen or not is_attempt(cell, original):
                continue
        if cell.source.strip():
            # Code above the whole sheet may need what the set-up cell gives.
            own[anchor or (cell_id(set_up) if set_up and cell.cell_type == "code" else "")].append(cell)
    return own


def _gather_written(answer: NotebookNode, stub: NotebookNode, before: list, after: list) -> None:
    """Take in the text cells that the student added on either side of a written answer."""
    parts = [
        cell for cell in (*before, answer, *after) if cell.cell_type != "code" and is_attempt(cell, stub)
    ]
    if attachments := {name: data for cell in parts for name, data in cell.get("attachments", {}).items()}:
        answer.attachments = attachments
    answer.source = "\n\n".join(cell.source for cell in parts) or stub.source
    for side in (before, after):
        side[:] = [cell for cell in side if cell.cell_type == "code"]


def _problems(
    found: list[Found], chosen: dict[str, Found], handout: Sequence[NotebookNode]
) -> dict[str, str]:
    names = list(map(cell_id, handout))
    present = [cell for cell in handout if cell_id(cell) in chosen]
    given = [cell for cell in present if role(cell) == "given"]
    theirs, ours = seeds(chosen[cell_id(cell)].cell for cell in given), seeds(given)
    edited = [
        cell_id(cell)
        for cell in present
        if is_fixed(cell) and cell.cell_type == "code" and not same_text(cell, chosen[cell_id(cell)].cell)
        if role(cell) == "test" or theirs == ours
    ]
    repeated = [name for name in names if sum(each.stands_for == name for each in found) > 1]
    deleted = [name for name in names if name not in chosen]
    order = [each.stands_for for each in found if each.stands_for and chosen[each.stands_for] is each]
    problems = {}
    if theirs - ours and ours:
        problems["wrong seed"] = f"It has seed {min(theirs - ours)}, and was marked with seed {min(ours)}."
    if edited:
        problems["tests edited"] = f"These were edited, and the originals were used: {', '.join(edited)}."
    if repeated:
        problems["cells duplicated"] = f"These appear more than once: {', '.join(repeated)}."
    if deleted:
        problems["cells deleted"] = f"These were missing, and were put back: {', '.join(deleted)}."
    if order != list(map(cell_id, present)):
        problems["cells reordered"] = "The cells were run in the handout's order."
    return problems


def mend(labelled: Sequence[tuple[NotebookNode, str]], handout: Sequence[NotebookNode]) -> Mended:
    found = match(labelled, handout)
    chosen = _choose(found, handout)
    own = _own_cells(found, chosen, handout)
    skeleton = copy.deepcopy(list(handout))
    attempted = 0
    for cell, stub, previous in zip(skeleton, handout, ["", *map(cell_id, handout)], strict=False):
        if is_fixed(cell):
            continue
        name = cell_id(cell)
        if name in chosen and is_attempt(chosen[name].cell, stub):
            cell.source = chosen[name].cell.source
            if cell.cell_type == "markdown" and "attachments" in chosen[name].cell:
                cell.attachments = chosen[name].cell.attachments
        elif any(answers(each.cell, stub) and is_attempt(each.cell, stub) for each in found):
            # The stub would overwrite the student's own definition.
            cell.source = "# Answered in another cell."
        if cell.cell_type == "markdown":
            _gather_written(cell, stub, own[previous], own[name])
        attempted += is_attempt(cell, stub)
    for number, cell in enumerate(cell for cells in own.values() for cell in cells):
        cell.id = f"student-cell-{number}"
    cells = own[""] + [cell for original in skeleton for cell in (original, *own[cell_id(original)])]
    problems = _problems(found, chosen, handout)
    if not attempted and not any(cell.cell_type == "code" for added in own.values() for cell in added):
        problems = {"blank": "No question was attempted."}
    return Mended(cells, attempted, problems)
