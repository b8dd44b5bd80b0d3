"""A figure in the book: its files, and its HTML."""

import hashlib
import html
import io
import json
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from agnostic_helpers.kit.picture import Gaps, compact
from agnostic_helpers.kit.text import as_html

from .frames import Flipbook
from .phones import panel_edges


def _store(png: bytes, sources: Path) -> tuple[str, Image.Image]:
    """Save the picture under its hash, so that a browser's cache never hides a rebuilt one."""
    address = f"_static/figures/{hashlib.sha256(png).hexdigest()[:16]}.png"
    image = Image.open(io.BytesIO(png))
    if not (sources / address).exists():
        (sources / address).write_bytes(png if image.mode == "P" else compact(image))
    return address, image


def write_flipbook(flipbook: Flipbook, description: str, gaps: Gaps, sources: Path) -> str:
    """Save the frames, and return the figure's HTML. The alt text is `description` and a frame's reading."""
    addresses, images = zip(*(_store(frame.png, sources) for frame in flipbook.frames), strict=True)
    sliders = flipbook.sliders
    start = (
        np.ravel_multi_index([s.start for s in sliders], [len(s.stops) for s in sliders]) if sliders else 0
    )
    reading, (width, height) = flipbook.frames[start].reading, images[0].size
    pieces = list(pairwise(panel_edges(images, gaps)))
    widest = max(right - left for left, right in pieces)
    alt = html.escape(f"{description} {reading}".strip())
    narrow = [_store(frame.narrow or frame.png, sources)[0] for frame in flipbook.frames]
    source = ""
    if flipbook.frames[start].narrow:
        size = 'width="{}" height="{}"'.format(*Image.open(io.BytesIO(flipbook.frames[start].narrow)).size)
        source = f'<source media="screen and (max-width: 540px)" srcset="{narrow[start]}" {size}>'
    # Each panel is a window on the one picture. They sit in a row, or on a phone in a column.
    panels = "".join(
        f'<span style="--left: {left:.4f}; --share: {right - left:.4f}; --widest: {widest:.4f}">'
        f'<picture>{source}<img src="{addresses[start]}" alt="{"" if left else alt}" '
        f'width="{width}" height="{height}"></picture></span>'
        for left, right in pieces
    )
    about = {
        "description": description,
        "sliders": [slider._asdict() for slider in sliders],
        "frames": [
            {"src": wide, "narrow": thin, "reading": frame.reading}
            for wide, thin, frame in zip(addresses, narrow, flipbook.frames, strict=True)
        ],
    }
    frames = f' data-frames="{html.escape(json.dumps(about))}"' if sliders else ""
    caption = as_html(" ".join(reading.split()))
    return (
        f'<figure class="agnostic-figure"{frames}>'
        f'<a class="agnostic-panels" href="{addresses[start]}">{panels}</a>'
        f"<figcaption>{caption}</figcaption></figure>"
    )
