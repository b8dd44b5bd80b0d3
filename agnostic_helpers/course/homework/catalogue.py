"""The course's own sheets."""

import json
from pathlib import Path

from ..errors import CourseError
from ..materials import folder
from .cells import points, role


def masters() -> list[Path]:
    return sorted(folder("homework").glob("[0-9][0-9]_*.ipynb"))


def find_master(name: str) -> Path:
    """The master at this path, or the course's master with this number or name."""
    if Path(name).is_file():
        return Path(name)
    for path in masters():
        if name.zfill(2) in (path.name[:2], path.stem, path.name):
            return path
    numbers = ", ".join(path.name[:2] for path in masters())
    raise CourseError(f"There is no sheet {name!r}. Give the path of a master, or one of: {numbers}.")


def describe(path: Path) -> str:
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    title = "".join(cells[0]["source"]).splitlines()[0].split(": ", 1)[-1]
    worth = points(cells)
    written = sum(role(cell) == "written" for cell in cells)
    size = f"{sum(worth.values()):g} points, {len(worth)} questions ({written} written)"
    return f"{path.name[:2]}  {size}  {title}"
