"""Bring all that could be a written answer into its cell, so that nothing gets 0 unseen."""

import re
import textwrap
from collections.abc import Sequence
from itertools import takewhile
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..sheets.cells import cell_id, role
from .cell_matching import Found, added_lines, is_attempt

_TYPESET = re.compile(r"\s*%%(latex|markdown|html)\b.*\n")
# A comment, a string of several words, or a call that shows something.
_COULD_BE_PROSE = re.compile(
    r"""#.*\w|%%|["'].*\w \w|"{3}|'{3}|\b(Image|Latex|Markdown|Math|display|imshow)\("""
)


def _as_markdown(cell: NotebookNode, source: str) -> NotebookNode:
    """A cell as Markdown. Code is quoted, with the pictures that it showed when the student saved it."""
    if cell.cell_type != "code":
        return cell
    text = source[magic.end() :] if (magic := _TYPESET.match(source)) else f"````python\n{source}\n````"
    if all(line.lstrip().startswith("#") for line in source.split("\n") if line.strip()):
        text = re.sub(r"(?m)^\s*#+ ?", "", source)
    pictures = {f"output-{number}": output.data for number, output in enumerate(cell.outputs)}
    return new_markdown_cell(text, attachments=pictures)


def _elsewhere(
    found: Sequence[Found], handout: Sequence[NotebookNode], taken: set[str]
) -> list[NotebookNode]:
    """The student's words and pictures anywhere in the notebook, but for those in another written answer."""
    originals = {cell_id(cell): cell for cell in handout}
    parts = []
    for each in found:
        cell, original = each.cell, originals.get(each.stands_for or "")
        text = cell.source if original is None else "\n".join(added_lines(cell, original))
        if not text.strip() or text in taken or (original and role(original) == "written"):
            continue
        if cell.cell_type != "code":
            parts.append(new_markdown_cell(text, attachments=cell.get("attachments", {})))
        elif _COULD_BE_PROSE.search(text) or cell.outputs:
            parts.append(_as_markdown(cell, text))
    return parts


def _join(answer: NotebookNode, parts: Sequence[NotebookNode]) -> None:
    """Make the parts, with their pictures, the content of the answer's cell."""
    texts: list[str] = []
    attachments: dict[str, dict[str, str]] = {}
    for number, part in enumerate(parts):
        texts.append(part.source)
        for name, picture in part.get("attachments", {}).items():
            # Jupyter calls every pasted photo image.png, and keeps them apart only by cell.
            if attachments.setdefault(name, picture) != picture:
                attachments[f"{number}-{name}"] = picture
                for spelling in {name, quote(name)}:
                    texts[-1] = texts[-1].replace(f"attachment:{spelling}", f"attachment:{number}-{spelling}")
    if answer.cell_type == "code":
        answer.source += "\n\n" + textwrap.indent("\n\n".join(texts), "# ")
        return
    answer.source = "\n\n".join(texts)
    if attachments:
        answer.attachments = attachments


def _is_own(cell: NotebookNode) -> bool:
    return not cell_id(cell)


def _near(cells: Sequence[NotebookNode], index: int, stub: NotebookNode) -> list[NotebookNode]:
    """The answer's cell at this index and the student's own cells on either side, less blank ones."""
    before = list(takewhile(_is_own, reversed(cells[:index])))[::-1]
    run = [*before, cells[index], *takewhile(_is_own, cells[index + 1 :])]
    return [cell for cell in run if is_attempt(cell, stub) or cell.get("attachments")]


def _parts(near: Sequence[NotebookNode], elsewhere: Sequence[NotebookNode]) -> list[NotebookNode]:
    """What a marker should read for an answer: the cells near it, or failing those, the text elsewhere."""
    if elsewhere and not near:
        return [new_markdown_cell("*The answer's cell is blank. Elsewhere in the notebook:*"), *elsewhere]
    # An answer's cell that is code keeps its source, and the parts are added under it.
    return [_as_markdown(cell, cell.source) for cell in near if cell.cell_type != "code" or _is_own(cell)]


def gather_written(
    cells: list[NotebookNode], found: Sequence[Found], handout: Sequence[NotebookNode], beside: Sequence[str]
) -> list[NotebookNode]:
    """Fill in the written answers, and return the cells less the text that went into them."""
    stubs = {cell_id(cell): cell for cell in handout if role(cell) == "written"}
    gathered = [
        (answer, _near(cells, index, stubs[cell_id(answer)]))
        for index, answer in enumerate(cells)
        if cell_id(answer) in stubs
    ]
    moved: list[NotebookNode] = []
    for answer, near in gathered:
        for cell in filter(_is_own, near):
            moved.append(cell)
            if cell.cell_type == "code" and not cell.outputs:
                cell.metadata.plots_for = cell_id(answer)
    elsewhere = _elsewhere(found, handout, {cell.source for cell in moved})
    files = [new_markdown_cell(f"*Also handed in:* `{name}`") for name in beside]
    for answer, near in gathered:
        if parts := _parts(near, elsewhere) + files:
            _join(answer, parts)
    merged = {id(cell) for cell in moved if cell.cell_type != "code"}
    return [cell for cell in cells if id(cell) not in merged]


def split_files(source: str) -> tuple[str, list[str]]:
    """A gathered answer's text, and the names of the files that `gather_written` listed under it."""
    listed = re.compile(r"(?m)^(?:# )?\*Also handed in:\* `([\w-]*-[0-9a-f]{12}[\w.-]+)`$")
    return listed.sub("", source).strip(), listed.findall(source)
