"""Take screenshots of figures in Chromium, as two contact sheets for each figure.

NAME.png has the defaults and both ends of each control. NAME_themes.png has the static output, the
dark theme, and a phone in both themes.

uv run python tools/contact_sheet.py OUTPUT_DIRECTORY NAME [NAME ...]
"""

import io
import sys
from pathlib import Path

from PIL import Image, ImageOps

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from reglab.course import figures
from reglab.interactive import static_output
from support import figure_driver
from support.chromium import launch_chromium
from support.figure_page import open_figure_page
from support.live_figure import wait_for_frame


def make_tile(png: bytes, width: int) -> Image.Image:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return ImageOps.expand(ImageOps.contain(image, (width, 10_000)), 2, "grey")


def join_columns(*columns: list[Image.Image]) -> Image.Image:
    height = max(sum(tile.height for tile in column) for column in columns)
    sheet = Image.new("RGB", (sum(column[0].width for column in columns if column), height), "grey")
    left = 0
    for column in filter(None, columns):
        for row, image in enumerate(column):
            sheet.paste(image, (left, sum(above.height for above in column[:row])))
        left += column[0].width
    return sheet


def main(output_directory: Path, names: list[int | str]) -> None:
    output_directory.mkdir(parents=True, exist_ok=True)
    with launch_chromium() as browser:
        page = browser.new_page()
        mount = open_figure_page(page)

        def capture_figure(
            name: int | str, values: dict, width: int, theme: str = "light"
        ) -> Image.Image:
            scene = figures.get_scene(name)
            page.set_viewport_size({"width": width, "height": 2400})
            page.evaluate("theme => document.documentElement.style.colorScheme = theme", theme)
            figure = mount(figure_driver.get_renderer(name))
            figure.evaluate(
                "(el, to) => el.figure.setPosition(to)",
                figure_driver.encode_position(scene, values),
            )
            figure.locator(".reglab-narrow" if width < 650 else ".reglab-wide").wait_for()
            wait_for_frame(figure, scene, **values)
            return make_tile(figure.screenshot(), width)

        for name in names:
            scene = figures.get_scene(name)
            tiles = [
                capture_figure(name, values, 800)
                for values in figure_driver.generate_boundary_values(scene)
            ]
            join_columns(tiles[::2], tiles[1::2]).save(output_directory / f"{name}.png")
            wide = [
                make_tile(static_output.render_png(scene, scene.defaults), 900),
                capture_figure(name, {}, 900, "dark"),
            ]
            phones = ([capture_figure(name, {}, 340, theme)] for theme in ("light", "dark"))
            join_columns(wide, *phones).save(output_directory / f"{name}_themes.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(name) if name.isdigit() else name for name in sys.argv[2:]])
