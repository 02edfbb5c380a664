"""A self-contained HTML page of text, tables and figures: no script, and no request."""

import base64
from collections.abc import Mapping

from reglab.interactive.scene import Scene, Values
from reglab.markup.templates import Html, render_html
from reglab.resources import FRONTEND

CONTENT_SECURITY_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def render_page(title: str, sections: Mapping[str, object]) -> bytes:
    """Return the document as UTF-8. `sections` maps each heading to content for `render_html`."""
    style = Html((FRONTEND / "report" / "report.css").read_text(encoding="utf-8"))
    body = [
        t"<section><h2>{heading}</h2>{content}</section>\n" for heading, content in sections.items()
    ]
    return render_html(
        t'<!doctype html>\n<html lang="de"><head><meta charset="utf-8">'
        t'<meta http-equiv="Content-Security-Policy" content="{CONTENT_SECURITY_POLICY}">'
        t'<meta name="viewport" content="width=device-width, initial-scale=1">'
        t"<title>{title}</title><style>{style}</style></head>\n"
        t"<body><main><h1>{title}</h1>\n{body}</main></body></html>\n"
    ).encode()


def render_figure(scene: Scene, values: Values | None = None) -> Html:
    """Return `scene` as an embedded PNG. `values` override the defaults of its controls."""
    from reglab.interactive.static_output import render_png  # the browser has no matplotlib

    png = base64.b64encode(render_png(scene, {**scene.defaults, **(values or {})})).decode("ascii")
    return render_html(
        t'<figure><img src="data:image/png;base64,{png}" alt="{scene.title}">'
        t"<figcaption>{scene.alt}</figcaption></figure>"
    )
