"""A figure on a page of the book, and the frames that make an explorer's main slider work with no kernel."""

import html
import io
import json
from functools import cache
from pathlib import Path
from typing import TypedDict

from PIL import Image

from ...views.catalogue import explorer_makers, main_slider
from ...views.explorer import Explorer
from ...views.picture import compact
from ...views.text import as_html


class Frames(TypedDict):
    label: str
    description: str
    start: int
    stops: list[dict[str, str]]  # each has the value as shown, the picture's address and the reading


@cache
def _explorers() -> dict[str, Explorer]:
    return {explorer.name: explorer for explorer in (make() for make in explorer_makers().values())}


def write_frames(explorer_name: str, sources: Path, address: str) -> Frames:
    explorer = _explorers()[explorer_name]
    name = main_slider(explorer)
    slider, stops = explorer.controls[name], []
    if explorer.job and name not in explorer.job.inputs(explorer.values):
        explorer.run_job()  # the book has no button, and one run serves every stop
    for number, (shown, value) in enumerate(slider.options):
        png, reading = explorer.frame(**{name: value})
        stops.append({"value": shown, "src": f"{address}-{number}.png", "reading": reading})
        (sources / stops[-1]["src"]).write_bytes(compact(png))
    return Frames(label=slider.description, description=explorer.description, start=slider.index, stops=stops)


def figure_html(address: str, png: bytes, alt: str, caption: str, frames: Frames | None) -> str:
    width, height = Image.open(io.BytesIO(png)).size
    data = f' data-frames="{html.escape(json.dumps(frames))}"' if frames else ""
    return (
        f'<figure class="agnostic-figure"{data}><a href="{address}">'
        f'<img src="{address}" alt="{html.escape(alt)}" width="{width}" height="{height}" loading="lazy">'
        f"</a><figcaption>{as_html(caption)}</figcaption></figure>"
    )
