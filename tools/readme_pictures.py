"""Make the README's pictures from the product: a slider in the lecture view, and a gallery.

uv run --group dev python tools/readme_pictures.py
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from reglab.course import figures
from reglab.interactive import static_output

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from support.chromium import launch_chromium
from support.live_figure import (
    locate_control,
    wait_for_frame,
)
from support.processes import start_reglab

GALLERY_FIGURES = (6, 14, "zerlegung_des_fehlers", "gekruemmte_grenze")


def write_animation(path: Path) -> None:
    scene = figures.get_scene(15).replace_defaults({"standardize": True})
    screenshots = []
    with (
        tempfile.TemporaryDirectory() as directory,
        start_reglab(directory, "demo", "--no-browser", "--port=0") as (_, url),
        launch_chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 900, "height": 550})
        page.goto(f"{url}#abbildung-15")
        figure = page.locator("section:visible")
        locate_control(figure, scene.controls["standardize"]).check()
        slider = locate_control(figure, scene.controls["lam"])
        for step, lam in enumerate(scene.controls["lam"].values[:32]):
            slider.fill(str(step))  # after a click, the arrow keys turn the page
            slider.blur()
            wait_for_frame(figure, scene, lam=lam)
            screenshots.append(Image.open(io.BytesIO(figure.screenshot())).convert("RGB"))
    palette = screenshots[0].quantize(32, Image.Quantize.FASTOCTREE)
    first, *rest = [
        screenshot.quantize(palette=palette, dither=Image.Dither.NONE) for screenshot in screenshots
    ]
    first.save(path, save_all=True, append_images=rest + rest[-2::-1], duration=120, loop=0)


def write_gallery(path: Path) -> None:
    scenes = map(figures.get_scene, GALLERY_FIGURES)
    tiles = [
        Image.open(io.BytesIO(static_output.render_png(s, s.defaults))).convert("RGB")
        for s in scenes
    ]
    width, height = tiles[0].width + 60, max(tile.height for tile in tiles) + 40
    page = Image.new("RGB", (2 * width, 2 * height), tiles[0].getpixel((0, 0)))
    for i, tile in enumerate(tiles):
        page.paste(tile, (i % 2 * width + 30, i // 2 * height + 20))
    page.reduce(2).quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


if __name__ == "__main__":
    write_animation(ROOT / "docs" / "slider.gif")
    write_gallery(ROOT / "docs" / "gallery.png")
