"""Colours, one fixed style for each role in a plot, and the keywords that a mark can have."""

import colorsys
from functools import lru_cache
from typing import Any

# Distinguishable with colour vision deficiency, and dark enough for text on white.
BLACK, GREY, LIGHT_GREY, WHITE = "#222222", "#6b6b6b", "#d9d9d9", "#ffffff"
BLUE, RED, ORANGE, GREEN, PURPLE = "#0072b2", "#cc3311", "#c77c00", "#00876c", "#aa3377"
GRID_COLOR = "#ebebeb"

# The keywords are matplotlib's, so a style also works in a backdrop. Colours are "#rrggbb".
Style = dict[str, Any]

_POINT: Style = {"linestyle": "", "markeredgecolor": WHITE, "markeredgewidth": 0.7, "zorder": 4}
TRAIN: Style = _POINT | {"color": GREY, "marker": "o", "markersize": 8}
TEST: Style = _POINT | {"color": RED, "marker": "s", "markersize": 8}
SELECTED: Style = _POINT | {"color": ORANGE, "marker": "D", "markersize": 9, "zorder": 5}
MODEL: Style = {"color": BLUE, "linewidth": 2.4, "zorder": 3}
USER_MODEL: Style = {"color": ORANGE, "linewidth": 2.4, "zorder": 3}  # a manual fit
GROUND_TRUTH: Style = {"color": BLACK, "linewidth": 1.6, "linestyle": "--", "zorder": 3}
RESIDUAL: Style = {"color": PURPLE, "linewidth": 1.4, "zorder": 2}
GUIDE: Style = {"color": GREY, "linewidth": 1.2, "linestyle": ":", "zorder": 1}
TRAIN_SCORE: Style = TRAIN | {"linestyle": "-", "linewidth": 2, "markersize": 7}
TEST_SCORE: Style = TEST | {"linestyle": "-", "linewidth": 2, "markersize": 7}
VALIDATION_SCORE: Style = TEST_SCORE | {"color": GREEN, "marker": "^", "markersize": 8}

# The supported keys of each type of mark, with their defaults.
_STROKE: Style = {"linewidth": 1.5, "linestyle": "-", "alpha": 1, "zorder": 2, "clip_on": True}
LINE_DEFAULTS: Style = _STROKE | {
    "color": BLACK,
    "solid_capstyle": "projecting",
    "marker": "",
    "markersize": 6,
    "markerfacecolor": None,  # None means `color`, and "none" is transparent
    "markeredgecolor": None,
    "markeredgewidth": 1,
}
AREA_DEFAULTS: Style = _STROKE | {"facecolor": "none", "edgecolor": "none", "zorder": 1}
LABEL_DEFAULTS: Style = {
    "color": BLACK,
    "size": 12,
    "weight": "normal",
    "ha": "left",  # or "center", "right"
    "va": "baseline",  # or "center", "top", "bottom"
    "rotation": 0,
    "halo": False,  # a white outline, for text on top of lines
    "zorder": 7,
}
# The distance from a label's anchor down to its baseline, in em, for each value of `va`.
BASELINE_OFFSETS = {"baseline": 0, "center": 0.36, "top": 0.76, "bottom": -0.21}


def resolve_style(style: Style, defaults: Style) -> Style:
    """Return `defaults` updated with `style`. Raises `KeyError` for a key not in `defaults`."""
    if unknown_keys := style.keys() - defaults.keys():
        raise KeyError(
            f"Unknown style keys {sorted(unknown_keys)}; this mark supports {list(defaults)}"
        )
    return defaults | style


@lru_cache(maxsize=1024)
def format_css_color(color: str) -> str:
    """Return `color`, "#rrggbb" or "none", as a CSS colour for the light and the dark theme.

    The dark variant keeps the hue and inverts the lightness, so that white becomes #111111.
    """
    if color == "none":
        return color
    rgb = (channel / 255 for channel in bytes.fromhex(color[1:]))
    hue, lightness, saturation = colorsys.rgb_to_hls(*rgb)
    dark_rgb = colorsys.hls_to_rgb(hue, 1 - lightness * (1 - 17 / 255), 0.85 * saturation)
    dark_hex = bytes(round(255 * channel) for channel in dark_rgb).hex()
    return f"light-dark({color},#{dark_hex})"
