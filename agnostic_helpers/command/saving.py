"""Keep explorers' pictures, not their dead widgets, in saved notebooks. Also a Jupyter server extension.

An explorer's output holds both a widget view and a picture. The widget dies with its kernel, and
JupyterLab would then show an error in place of the picture. Widgets that a student made are left as they are.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_explorer_widgets(notebook: dict[str, Any]) -> None:
    outputs = [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
    ours = [output for output in outputs if "agnostic" in output.get("metadata", {})]
    for output in ours:
        output.get("data", {}).pop(WIDGET_VIEW, None)
    if ours and not any(WIDGET_VIEW in output.get("data", {}) for output in outputs):
        notebook.get("metadata", {}).pop("widgets", None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        drop_explorer_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Wait until every extension has loaded: Jupytext replaces the contents manager, hooks and all.
    server.io_loop.add_callback(lambda: server.contents_manager.register_pre_save_hook(_before_saving))
