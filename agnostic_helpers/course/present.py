"""`agnostic present`: a notebook under Voilà, for a projector."""

import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import materials
from .errors import CourseError, require_extra
from .kernels import use_this_python
from .refresh import read_notebook


def presenter_notebook(path: Path) -> NotebookNode:
    """The notebook without its exercises, and with the projector's style."""
    notebook = read_notebook(path)
    cells = [cell for cell in notebook.cells if "exercise" not in cell.metadata.get("tags", [])]
    css = Path(__file__).with_name("present.css").read_text("utf-8")
    preamble = (
        "import os, IPython.display\n"
        f"os.chdir({str(path.parent)!r})\n"  # the copy runs elsewhere, but the notebook's own files are here
        f"IPython.display.HTML({f'<style>{css}</style>'!r})"
    )
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = materials.NOTEBOOK_LINK.sub(r"\g<text>", cell.source)  # only this one is served
    notebook.cells = [nbformat.v4.new_code_cell(preamble), *cells]
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    return notebook


def present(name: str, port: int, open_browser: bool) -> None:
    path = materials.find_notebook(name)
    if not 0 < port < 65536:
        raise CourseError(f"--port must be from 1 to 65535, but it is {port}.")
    require_extra("teach", "voila")
    from voila.app import Voila

    use_this_python()
    with tempfile.TemporaryDirectory(prefix="agnostic-present-") as folder:
        copy = Path(folder) / f"{path.stem}.ipynb"
        copy.write_text(nbformat.writes(presenter_notebook(path)), "utf-8")
        options = [
            "--Voila.ip=127.0.0.1",
            f"--port={port}",
            "--token",
            f"--Voila.open_browser={open_browser}",
        ]
        Voila.launch_instance(argv=[str(copy), *options])
