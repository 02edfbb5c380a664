"""A scene as an image without controls: the PNG in a saved notebook, or an exported file."""

import io
from pathlib import Path
from typing import IO, Any

from matplotlib.backend_bases import FigureCanvasBase
from PIL import Image

from reglab.interactive.scene import Scene, Values
from reglab.plotting.backdrop import draw_backdrop, get_panel_geometry
from reglab.plotting.panel import format_footnote
from reglab.plotting.static_output import save_figure

FILE_FORMATS = FigureCanvasBase.get_supported_filetypes()


def save_image(
    scene: Scene, values: Values, file: Path | str | IO[bytes], **savefig_options: Any
) -> None:
    """Save `scene` at `values` in the wide layout. The extension of `file` selects the format."""
    (figure,), axes = draw_backdrop(scene.bind_backdrop(values), scene.grid, scene.height, False)
    panels = scene.draw_foreground([get_panel_geometry(ax) for ax in axes], values)
    title = scene.format_caption(panels)
    notes = [format_footnote(panels, include_hints=False), scene.format_settings(values)]
    save_figure(figure, list(zip(axes, panels, strict=True)), title, notes, file, **savefig_options)


def render_png(scene: Scene, values: Values) -> bytes:
    """Return `scene` at `values` as a PNG, reduced to a palette to keep notebooks small."""
    tiff, png = io.BytesIO(), io.BytesIO()
    save_image(scene, values, tiff, format="tiff")  # uncompressed, and therefore fast
    image = Image.open(tiff).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    # Quantization averages colours, which would leave the background slightly darker than white.
    image.putpalette([255 if level > 252 else level for level in image.getpalette() or []])
    image.save(png, "PNG")
    return png.getvalue()
