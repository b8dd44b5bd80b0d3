"""A figure's panels one above another, so that their labels can be read on a phone."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image

from ...views.picture import Gaps


def stack_panels(pictures: Sequence[Image.Image], gaps: Gaps) -> list[Image.Image]:
    """Cut all the pictures at the same places: in each gap, the first column that is blank in all of them."""
    images = [picture.convert("RGB") for picture in pictures]
    width, height = images[0].size
    blank = np.min([np.asarray(image.convert("L")).min(axis=0) for image in images], axis=0) > 245
    cuts = [0]
    for start, end in gaps:
        cuts += [x for x in range(round(start * width), round(end * width)) if blank[x : x + 4].all()][:1]
    pieces = list(pairwise([*cuts, width]))
    widest = max(right - left for left, right in pieces)
    stacked = [Image.new("RGB", (widest, height * len(pieces)), "white") for _ in images]
    for image, tall in zip(images, stacked, strict=True):
        for row, (left, right) in enumerate(pieces):
            tall.paste(image.crop((left, 0, right, height)), ((widest - right + left) // 2, row * height))
    return stacked
