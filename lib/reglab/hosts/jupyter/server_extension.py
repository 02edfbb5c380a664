"""A Jupyter server extension for reglab's widgets: static output on save, and faster frames.

A widget exists only as long as its kernel. A saved widget view would reopen as "model not found"
and hide the static representation in the same MIME bundle.
"""

from typing import Any

# Kernels import this module too, and must not load the server.
lazy from reglab.hosts.jupyter.kernel_connection import FrameConnection

WIDGET_VIEW_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
OUTPUT_METADATA_KEY = "reglab"  # marks the outputs that have a static representation


def remove_widget_views(notebook: dict[str, Any]) -> None:
    """Remove the widget view from reglab's outputs in `notebook`. Other widgets keep theirs."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if OUTPUT_METADATA_KEY in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW_MIME_TYPE, None)


def _prepare_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        remove_widget_views(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_prepare_save)
    # A connection class that was configured, such as a gateway's, stays.
    if server.kernel_websocket_connection_class is FrameConnection.__base__:
        server.web_app.settings["kernel_websocket_connection_class"] = FrameConnection
