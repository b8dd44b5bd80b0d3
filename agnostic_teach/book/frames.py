"""The frames that let an explorer, or a question about it, work with no kernel."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from agnostic_helpers.kit.controls import labels, stops
from agnostic_helpers.kit.explorer import Explorer, replay
from agnostic_helpers.kit.questions import Step

from .phones import narrow_frame

_MOST_FRAMES = 26
# A slider with fewer stops than this would give the answer away, so it may cost up to `_LIMIT` frames.
_FEWEST_STOPS, _LIMIT = 4, 50


class Shot(NamedTuple):
    """One frame: a picture, and the sentence under it."""

    png: bytes
    reading: str
    narrow: bytes = b""  # the same picture drawn for a phone, if it has one panel


class Slider(NamedTuple):
    label: str
    stops: list[str]
    start: int


class Flipbook(NamedTuple):
    """A frame for each setting of the sliders, the last slider changing fastest."""

    sliders: list[Slider]
    frames: list[Shot]


class Studio:
    """Draws one explorer's flipbooks, and no setting twice."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self._as_shown = explorer.values
        self._drawn: dict[str, Shot] = {}

    def main(self) -> Flipbook:
        """Frames for each stop of the first control that has any, with the others as in the notebook."""
        name = next((name for name, control in self.explorer.controls.items() if stops(control)), None)
        ranges = {name: stops(self.explorer.controls[name])} if name else {}
        return self._grid(self._as_shown, ranges, run_job=self.explorer.job is not None)

    def question(self, steps: list[Step]) -> tuple[Flipbook, bool]:
        """Frames for the question, and whether they let the reader try it, or only watch its steps."""
        explorer = self.explorer
        explorer.press("Reset")
        states, shots = [], []
        for _ in replay(explorer, [{**explorer.defaults, **dict(steps[0])}, *steps[1:]]):  # type: ignore[arg-type]
            states.append(explorer.values)
            shots.append(Shot(*explorer.shown, narrow_frame(explorer.canvas)))
        visited = {name: [state[name] for state in states] for name in states[0]}
        moved = {name: values for name, values in visited.items() if len(set(map(repr, values))) > 1}
        has_sliders = all(name == "seed" or stops(explorer.controls.get(name)) for name in moved)
        if moved and has_sliders and not (explorer.job and explorer.job.label in steps):
            ranges = self._with_room(moved)
            if _size(ranges) <= _LIMIT:
                return self._grid(states[0], ranges, run_job=False), True
        if len(steps) == 1:  # there is only a picture to look at
            return Flipbook([], shots), True
        # Pressing buttons in turn is all that the student would do; anything else shows the way.
        only_presses = all(isinstance(step, str) for step in steps[1:])
        return Flipbook([Slider("Step", ["start", *map(self._described, steps[1:])], 0)], shots), only_presses

    def _with_room(self, visited: dict[str, list[Any]]) -> dict[str, list[Any]]:
        """The values that the question visits, among others, so that the answer has to be looked for."""
        every = {
            name: stops(self.explorer.controls[name]) or sorted(set(seen)) for name, seen in visited.items()
        }
        ranges = {name: [value for value in every[name] if value in seen] for name, seen in visited.items()}
        for name, values in every.items():
            is_slider = self.explorer.controls[name] in self.explorer.panel.sliders
            while is_slider and len(ranges[name]) < min(_FEWEST_STOPS, len(values)):
                # The stop that is farthest from those chosen spreads them out.
                chosen = [values.index(value) for value in ranges[name]]
                farthest = max(range(len(values)), key=lambda at: min(abs(at - other) for other in chosen))
                ranges[name] = [values[at] for at in sorted([*chosen, farthest])]
        for name in reversed(ranges):
            wider = ranges | {name: every[name]}
            ranges = wider if _size(wider) <= _MOST_FRAMES else ranges
        return ranges

    def _grid(self, start: dict[str, Any], ranges: dict[str, list[Any]], run_job: bool) -> Flipbook:
        """A frame for every combination of these ranges, with the other values as in `start`."""
        explorer, frames = self.explorer, []
        explorer.press("Reset")
        explorer.update(**start)
        for setting in product(*ranges.values()):
            changes = dict(zip(ranges, setting, strict=True))
            if (key := repr((start | changes, run_job))) not in self._drawn:
                if run_job:
                    explorer.run_job(**changes)  # the book has no button to press
                self._drawn[key] = Shot(*explorer.frame(**changes), narrow_frame(explorer.canvas))
            frames.append(self._drawn[key])
        sliders = [
            Slider(
                explorer.controls[name].description,
                [self._shown(name, v) for v in values],
                values.index(start[name]),
            )
            for name, values in ranges.items()
        ]
        return Flipbook(sliders, frames)

    def _shown(self, name: str, value: Any) -> str:
        control = self.explorer.controls[name]
        return labels(control)[stops(control).index(value)] if stops(control) else str(value)

    def _described(self, step: Step) -> str:
        if isinstance(step, str):
            return f"press “{step}”"
        controls = self.explorer.controls
        return ", ".join(
            dict.fromkeys(
                f"{controls[name].description}: {self._shown(name, value)}"
                if name in controls
                else "touch the picture"
                for name, value in step.items()
            )
        )


def _size(ranges: Mapping[str, list[Any]]) -> int:
    return math.prod(map(len, ranges.values()))
