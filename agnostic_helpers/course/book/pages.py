"""Turn a stored notebook into a page of the book."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode

from .. import materials
from ..refresh import read_notebook
from .figures import write_figure


def book_links(markdown: str) -> str:
    """Links as the book needs them: its pages share one folder, and its anchors are not Jupyter's."""

    def relink(link: re.Match[str]) -> str:
        anchor = f"#{default_slugify(unquote(link['heading']))}" if link["heading"] else ""
        return f"[{link['text']}]({link['name']}.ipynb{anchor})"

    return materials.NOTEBOOK_LINK.sub(relink, markdown).replace("](../docs/", "](")


def _book_outputs(outputs: list[NotebookNode], sources: Path, prefix: str) -> list[NotebookNode]:
    """Each picture and the caption after it become one figure, whose files sit beside the page."""
    converted: list[NotebookNode] = []
    remaining = iter(outputs)
    for output in remaining:
        if "image/png" in output.get("data", {}):
            caption = next(remaining).data["text/plain"]
            markup = write_figure(output, caption, sources, f"{prefix}-{len(converted)}")
            converted.append(nbformat.v4.new_output("display_data", {"text/html": markup}))
        else:
            converted.append(output)
    return converted


def write_notebook_page(path: Path, sources: Path) -> None:
    for folder in ("notebooks", "figures"):
        (sources / "_static" / folder).mkdir(exist_ok=True)
    shutil.copy(path, sources / "_static" / "notebooks")
    notebook = read_notebook(path)
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = book_links(cell.source)
        elif "exercise" in cell.metadata.get("tags", []):
            cell.outputs = []  # "not attempted yet" means nothing where one cannot attempt it
        elif cell.cell_type == "code":
            cell.outputs = _book_outputs(cell.outputs, sources, f"_static/figures/{path.stem[:2]}-{number}")
    title, _, rest = notebook.cells[0].source.partition("\n")
    download = f'<p><a href="_static/notebooks/{path.name}" download>Download this notebook</a></p>'
    notebook.cells[0].source = f"{title}\n\n{download}\n{rest}"
    (sources / path.name).write_text(nbformat.writes(notebook), "utf-8")
