"""A figure in the book, with the frames that make an explorer's main slider work with no kernel."""

import base64
import html
import io
import json
from functools import cache
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

from ...views.catalogue import explorer_makers, stops
from ...views.explorer import Explorer
from ...views.picture import Gaps, compact
from ...views.text import as_html
from .stacking import stack_panels


@cache
def _explorers() -> dict[str, Explorer]:
    return {explorer.name: explorer for explorer in (make() for make in explorer_makers().values())}


def _write_pictures(pictures: dict[str, bytes], gaps: Gaps, sources: Path) -> None:
    wide = [Image.open(io.BytesIO(png)) for png in pictures.values()]
    for address, wide_image, tall_image in zip(pictures, wide, stack_panels(wide, gaps), strict=True):
        (sources / f"{address}.png").write_bytes(compact(wide_image))
        (sources / f"{address}-tall.png").write_bytes(compact(tall_image))


def _markup(sources: Path, address: str, alt: str, caption: str, attributes: str = "") -> str:
    def size(file: str) -> str:
        with Image.open(sources / file) as image:
            return f'width="{image.width}" height="{image.height}"'

    wide, tall = f"{address}.png", f"{address}-tall.png"
    return (
        f'<figure class="agnostic-figure"{attributes}><a href="{wide}"><picture>'
        f'<source media="(max-width: 540px)" srcset="{tall}" {size(tall)}>'
        f'<img src="{wide}" alt="{html.escape(alt)}" {size(wide)} loading="lazy">'
        f"</picture></a><figcaption>{as_html(caption)}</figcaption></figure>"
    )


def _write_explorer(explorer: Explorer, gaps: Gaps, sources: Path, address: str) -> str:
    name, control = next((name, control) for name, control in explorer.controls.items() if stops(control))
    options = getattr(control, "options", [("no", False), ("yes", True)])
    pictures, frames = {}, []
    for number, (shown, value) in enumerate(options):
        if explorer.job:
            explorer.run_job(**{name: value})  # the book has no button to press
        stem = f"{address}-{number}"
        pictures[stem], reading = explorer.frame(**{name: value})
        frames.append({"value": shown, "src": f"{stem}.png", "tall": f"{stem}-tall.png", "reading": reading})
    _write_pictures(pictures, gaps, sources)
    start = stops(control).index(control.value)
    about = {
        "label": control.description,
        "description": explorer.description,
        "start": start,
        "stops": frames,
    }
    reading, attribute = frames[start]["reading"], f' data-frames="{html.escape(json.dumps(about))}"'
    return _markup(sources, f"{address}-{start}", f"{explorer.description} {reading}", reading, attribute)


def write_figure(output: NotebookNode, caption: str, sources: Path, address: str) -> str:
    """Write the files of a stored picture under this address, and return its HTML."""
    about = output.metadata["agnostic"]
    if "explorer" in about:
        return _write_explorer(_explorers()[about["explorer"]], about["gaps"], sources, address)
    _write_pictures({address: base64.b64decode(output.data["image/png"])}, about["gaps"], sources)
    return _markup(sources, address, output.metadata["image/png"]["alt"], caption)
