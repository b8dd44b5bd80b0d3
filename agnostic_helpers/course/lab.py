"""`agnostic copy` and `agnostic lab`: give a student the notebooks, and open them."""

import os
from collections.abc import Sequence
from pathlib import Path

from . import materials
from .errors import CourseError
from .kernels import use_this_python


def copy_notebooks(destination: Path) -> None:
    """Copy the notebooks that the folder lacks, and say which of its own were kept."""
    if destination.exists() and not destination.is_dir():
        raise CourseError(f"{destination} is a file. Name a folder for the notebooks.")
    destination.mkdir(parents=True, exist_ok=True)
    copied = same = 0
    for source in materials.notebooks():
        target, content = destination / source.name, source.read_bytes()
        if not os.path.lexists(target):
            # Half a notebook, left by an interruption, would be kept for ever as the student's work.
            draft = target.with_name(f".{target.name}.part")
            draft.write_bytes(content)
            draft.rename(target)
            copied += 1
        elif target.is_file() and target.read_bytes() == content:
            same += 1
        else:
            print(
                f"Kept your {source.name}, which differs from the course's. For a new one, move yours away."
            )
    kept = f" and kept {same} identical to the course's" if same else ""
    print(f"Copied {copied} notebook{'s' * (copied != 1)} to {destination}{kept}.", flush=True)


def open_lab(folder: Path | None, options: Sequence[str]) -> None:
    if folder is None and materials.in_checkout():
        folder = materials.folder("notebooks")
    else:
        folder = folder or Path("agnostic-notebooks")
        copy_notebooks(folder)
    use_this_python()
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    first_page = f"/lab/tree/{materials.notebooks()[0].name}"
    LabApp.launch_instance(argv=[f"--LabApp.default_url={first_page}", *options])
