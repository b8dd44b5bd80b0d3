"""How an explorer's controls, buttons, picture and reading sit on the page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import ipywidgets as widgets

from .canvas import WIDTH
from .style import RED
from .text import caption_html


class Panel:
    def __init__(
        self,
        controls: Mapping[str, widgets.ValueWidget],
        buttons: Sequence[str],
        press: Callable[[str], None],
    ) -> None:
        settings = [control for name, control in controls.items() if name != "seed"]
        longest = max(
            (len(c.description) for c in settings if not isinstance(c, widgets.Checkbox)), default=0
        )
        for control in settings:
            control.layout.width = "auto"
            control.style.description_width = f"{longest + 1}ch"
            if isinstance(control, widgets.Text | widgets.Textarea):
                control.layout.grid_area = "auto / 1 / auto / -1"  # a whole row
        columns = f"repeat(auto-fit, minmax(min(100%, {longest + 36}ch), 1fr))"
        grid = widgets.GridBox(settings, layout={"grid_template_columns": columns, "grid_gap": "0 1em"})

        self.buttons = {
            label: widgets.Button(description=label, layout={"width": "auto"}) for label in buttons
        }
        for button in self.buttons.values():
            button.on_click(lambda pressed: press(pressed.description))
        row = list(self.buttons.values())
        if "seed" in controls:
            controls["seed"].style.description_width = "initial"
            controls["seed"].layout.width = "15em"
            row.append(controls["seed"])
        self.progress = widgets.FloatProgress(
            max=1, style={"description_width": "initial"}, layout={"display": "none", "width": "26em"}
        )
        self._row = widgets.HBox([*row, self.progress], layout={"flex_flow": "row wrap"})

        self.image = widgets.Image(format="png", layout={"width": "100%", "height": "auto", "margin": "0"})
        self.figure = widgets.VBox([grid, self._row, self.image], layout={"max_width": f"{WIDTH}px"})
        self.figure.add_class("agnostic-explorer")
        # Room for two lines, so that the page does not jump as the sentence changes length.
        self.reading = widgets.HTML(layout={"min_height": "3.7em"})

    def add_upload(self, load: Callable[[bytes], None]) -> None:
        self.upload = widgets.FileUpload(description="Upload a file", layout={"width": "auto"})

        def receive(_change: object) -> None:
            if self.upload.value:
                load(bytes(self.upload.value[0]["content"]))

        self.upload.observe(receive, "value")
        self._row.children = (self.upload, *self._row.children)

    def show(self, png: bytes, reading: str) -> None:
        self.image.value, self.reading.value = png, caption_html(reading)

    def show_failure(self, error: Exception) -> None:
        written_for_students = isinstance(error, ValueError | TimeoutError)
        cause = (
            str(error) if written_for_students else f"Something went wrong ({type(error).__name__}: {error})."
        )
        message = caption_html(f"{cause} The picture still shows the last setting that worked.")
        self.reading.value = (
            f'<div role="alert" style="border-left: 4px solid {RED}; padding-left: 0.8em">{message}</div>'
        )

    @contextmanager
    def working(self, seconds: float) -> Iterator[Callable[[float], None]]:
        """Show a progress bar, with the buttons off so that presses cannot pile up."""

        def report(fraction: float) -> None:
            self.progress.value = round(fraction, 2)

        self.progress.value, self.progress.description = 0, f"Working, for up to {seconds:g} s"
        self._set_busy(True)
        try:
            yield report
        finally:
            self._set_busy(False)

    def _set_busy(self, busy: bool) -> None:
        self.progress.layout.display = "flex" if busy else "none"
        for button in self.buttons.values():
            button.disabled = busy
