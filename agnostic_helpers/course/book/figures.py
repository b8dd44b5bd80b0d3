"""A figure in the book, with the frames that make an explorer's main slider work with no kernel."""

import base64
import html
import io
import json
from functools import cache
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

from ...views.catalogue import explorer_makers, main_slider
from ...views.explorer import Explorer, Frame
from ...views.picture import compact
from ...views.text import as_html
from .stacking import stack_panels


@cache
def _explorers() -> dict[str, Explorer]:
    return {explorer.name: explorer for explorer in (make() for make in explorer_makers().values())}


def _frames(explorer: Explorer, address: str) -> tuple[dict[str, Frame], str]:
    """The frame for each stop of the main slider, by its address, and what book.js needs to show them."""
    name = main_slider(explorer)
    slider = explorer.controls[name]
    if explorer.job and name not in explorer.job.inputs(explorer.values):
        explorer.run_job()  # the book has no button, and one run serves every stop
    frames, stops = {}, []
    for number, (shown, value) in enumerate(slider.options):
        stem = f"{address}-{number}"
        frames[stem] = frame = explorer.frame(**{name: value})
        stops.append(
            {"value": shown, "src": f"{stem}.png", "tall": f"{stem}-tall.png", "reading": frame.reading}
        )
    about = {"label": slider.description, "description": explorer.description, "start": slider.index}
    return frames, json.dumps(about | {"stops": stops})


def write_figure(output: NotebookNode, caption: str, sources: Path, address: str) -> str:
    """Write a stored picture's files under this address, and return its HTML."""
    pictures = {address: base64.b64decode(output.data["image/png"])}
    about, data = output.metadata["agnostic"], ""
    if "explorer" in about:
        frames, script_data = _frames(_explorers()[about["explorer"]], address)
        pictures |= {stem: frame.png for stem, frame in frames.items()}
        data = f' data-frames="{html.escape(script_data)}"'
    wide = [Image.open(io.BytesIO(png)) for png in pictures.values()]
    tall = stack_panels(wide, about["gaps"])
    for stem, wide_image, tall_image in zip(pictures, wide, tall, strict=True):
        (sources / f"{stem}.png").write_bytes(compact(wide_image))
        (sources / f"{stem}-tall.png").write_bytes(compact(tall_image))
    alt = html.escape(output.metadata["image/png"]["alt"])
    wide_size, tall_size = (f'width="{image.width}" height="{image.height}"' for image in (wide[0], tall[0]))
    return (
        f'<figure class="agnostic-figure"{data}><a href="{address}.png"><picture>'
        f'<source media="(max-width: 540px)" srcset="{address}-tall.png" {tall_size}>'
        f'<img src="{address}.png" alt="{alt}" {wide_size} loading="lazy">'
        f"</picture></a><figcaption>{as_html(caption)}</figcaption></figure>"
    )
