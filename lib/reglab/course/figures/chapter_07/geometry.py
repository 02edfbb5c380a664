"""Scalar product, hyperplanes and distances."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.course.figures.chapter_07.parts import (
    MINUS,
    PLUS,
    Window,
    axes,
    boundary,
    direction,
    heading,
    movable,
    turned,
    vector,
    write,
)
from reglab.formatting import format_number, format_subscript
from reglab.interactive.controls import Control, create_range, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting import view3d
from reglab.plotting.camera import AZIMUTHS, ELEVATIONS, Camera
from reglab.plotting.handles import add_handle, add_point_handle
from reglab.plotting.layout import Axes, Grid, create_sidebar_grid
from reglab.plotting.marks import add_footnote, draw_arrow, draw_label, draw_points, set_title
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import (
    BLACK,
    BLUE,
    GREY,
    GUIDE,
    MODEL,
    RESIDUAL,
    SELECTED,
    USER_MODEL,
    Style,
)

NORMAL: Style = {"color": BLACK, "linewidth": 2.2, "zorder": 5}
SUPPORT: Style = USER_MODEL | {"linewidth": 1.8, "zorder": 4}
SHADOW: Style = RESIDUAL | {"linewidth": 7, "alpha": 0.45, "solid_capstyle": "butt"}
PLUMB: Style = {"color": BLACK, "linewidth": 2, "linestyle": ":", "zorder": 4}
TO_POINT: Style = USER_MODEL | {"linestyle": "--"}
ORIGIN: Style = {"color": BLACK, "marker": "o", "markersize": 6, "linestyle": "", "zorder": 5}

U = np.array([4.0, 0.0])
# Where the name of the positive side may stand, best first, if β points to the upper right.
LABEL_POSITIONS = np.array(
    [(5.4, 4.7), (5.4, 0.5), (1.5, 4.7), (0.8, 4.9), (-1, 4.7), (5.4, -2), (5.4, -4.7), (-5.4, 4.7)]
)
BOX = ((-3, 5), (-3, 5), (-4, 4))
ZERO = "β ist der Nullvektor: Er hat keine Richtung und legt keine Hyperebene fest"


def _configure_grid_axes(ax: Axes, window: Window, step: int) -> None:
    ticks = np.arange(-6, 7, step)
    ax.set(xticks=ticks, yticks=ticks)
    axes(ax, window)
    for through_origin in (ax.axhline, ax.axvline):
        through_origin(0, color=GREY, linewidth=0.8)


def _draw_symbol(ax: Panel, position: np.ndarray, text: str, color: str, above: float = 0) -> None:
    x, y = position
    draw_label(ax, x, y, text, (0, above), color=color, size=15, ha="center", va="center")


def _equation(beta: np.ndarray, beta0: float, decimals: int | None = None) -> str:
    """For example "2·x₁ − 1·x₂ − 4 = 0"."""
    terms = [
        f"{format_number(value, decimals)}·x{format_subscript(j)}"
        for j, value in enumerate(beta, 1)
    ]
    return " + ".join([*terms, format_number(-beta0, decimals)]).replace("+ −", "− ") + " = 0"


def _support(
    ax: Panel, side: Panel, origin: ArrayLike, tip: ArrayLike, a: np.ndarray, beta: np.ndarray
) -> None:
    """The arrow to a, both vectors as text, and a remark if β cannot be a normal."""
    draw_arrow(ax, origin, tip, SUPPORT)
    draw_points(ax, tip, SELECTED)
    support = SELECTED | {"linestyle": "-"}, f"Stützvektor a = {vector(a)}"
    write(side, 0, support, (NORMAL, f"Normale β = {vector(beta)}"))
    if not beta.any():
        set_title(ax, "Ohne Normalenvektor keine Hyperebene")
        add_footnote(ax, ZERO)


def _product_backdrop(ax: Axes, side: Axes) -> None:
    _configure_grid_axes(ax, ((-5.5, 5.5), (-1.5, 6)), 1)


def _to_v(to: PointerEvent) -> dict[str, float]:
    return {"angle": heading(to[:2], middle=90), "length": np.hypot(to.x, to.y)}


def _product(ax: Panel, side: Panel, angle: int, length: float) -> None:
    v = length * direction(angle)
    draw_points(ax, [(0, 0), (v[0], 0)], SHADOW)
    draw_points(ax, [tuple(v), (v[0], 0)], GUIDE)
    draw_points(
        ax, [0.7 * direction(a) for a in np.linspace(0, angle, 30)], GUIDE | {"linestyle": "-"}
    )
    draw_arrow(ax, (0, 0), U, MODEL)
    draw_arrow(ax, (0, 0), v, USER_MODEL)
    _draw_symbol(ax, U, "u", BLUE, above=-20)
    _draw_symbol(ax, v, "v", USER_MODEL["color"], above=20)
    add_point_handle(ax, v, _to_v)
    write(
        side,
        0,
        (MODEL, "u = (4; 0),  ‖u‖ = 4"),
        (USER_MODEL, f"v = {vector(v, 2)}"),
        (SHADOW, "Schatten von v auf u"),
    )
    write(side, 4, "aus den Koordinaten:", f"4 · {_factor(v[0])} + 0 · {_factor(v[1])}")
    write(side, 7, "aus Längen und Winkel:", f"4 · {format_number(length)} · cos {angle}°")
    write(side, 10, f"⟨u, v⟩ = {format_number(U @ v, 2)}")


def _factor(value: float) -> str:
    return f"({format_number(value, 3)})" if value < 0 else format_number(value, 3)


def _line_backdrop(ax: Axes, side: Axes) -> None:
    _configure_grid_axes(ax, ((-7, 7), (-5.5, 5.5)), 2)


def _find_label_position(
    ax: Panel, a: np.ndarray, beta: np.ndarray, taken: np.ndarray
) -> np.ndarray:
    """For the name of the side that β points to: a place clear of the line and of `taken`."""
    positions = LABEL_POSITIONS * np.copysign(1, beta)
    label_size = 36, 21  # in points
    apart = abs(ax.to_page(positions)[:, None] - ax.to_page(taken)) / label_size
    room = np.minimum(apart.max(axis=2).min(axis=1), (positions - a) @ beta / np.linalg.norm(beta))
    return positions[np.argmax(np.minimum(room, 1))]


def _line(ax: Panel, side: Panel, beta1: float, beta2: float, a1: float, a2: float) -> None:
    beta, a = np.array([beta1, beta2]), np.array([a1, a2])

    def push(to: PointerEvent) -> dict[str, float]:
        return {"a1": a1 + to.dx, "a2": a2 + to.dy}

    _support(ax, side, (0, 0), a, a, beta)
    add_handle(ax, a1, a2, push)
    add_point_handle(ax, a + beta, lambda to: {"beta1": beta1 + to.dx, "beta2": beta2 + to.dy})
    if not beta.any():
        return
    boundary(ax, beta, beta @ a)
    movable(ax, beta, beta @ a, push)
    draw_arrow(ax, a, a + beta, NORMAL)
    along = np.array([-beta2, beta1]) / np.linalg.norm(beta)
    name = a + 0.6 * beta - (1.1 if ax.narrow else 0.7) * along
    _draw_symbol(ax, name, "β", BLACK)
    taken = np.vstack([np.linspace(a, a + beta), name])
    _draw_symbol(ax, _find_label_position(ax, a, beta, taken), "h > 0", PLUS["color"])
    _draw_symbol(ax, _find_label_position(ax, a, -beta, taken), "h < 0", MINUS["color"])
    write(side, 3, f"β₀ = ⟨β, a⟩ = {format_number(beta @ a)}")
    write(side, 5, (MODEL, "Gerade h(x) = 0:"), _equation(beta, beta @ a))


def _hesse_backdrop(ax: Axes, side: Axes) -> None:
    _configure_grid_axes(ax, ((-6.5, 6.5), (-6, 6)), 2)


def _hesse(ax: Panel, side: Panel, angle: int, beta0: float, x1: float, x2: float) -> None:
    beta, x = direction(angle), np.array([x1, x2])
    distance = beta @ x - beta0
    boundary(ax, beta, beta0)
    draw_points(ax, [np.zeros(2), beta0 * beta], PLUMB)
    draw_points(ax, (0, 0), ORIGIN)
    draw_points(ax, [x, x - distance * beta], TO_POINT)
    draw_points(ax, x, SELECTED)
    draw_arrow(ax, beta0 * beta, (beta0 + 1) * beta, NORMAL)

    def push(to: PointerEvent) -> dict[str, float]:
        return {"beta0": beta0 + beta @ (to.dx, to.dy)}

    def turn(to: PointerEvent) -> dict[str, float]:
        return {"angle": turned(to, (0, 0), beta0 + 1, angle, middle=180)}

    movable(ax, beta, beta0, push)
    add_point_handle(ax, beta0 * beta + 2.5 * direction(angle + 90), push, radius=8)
    add_point_handle(ax, (beta0 + 1) * beta, turn)
    add_handle(ax, x1, x2, lambda to: {"x1": to.x, "x2": to.y})
    where = "auf der Geraden" if abs(distance) < 1e-9 else "auf der Seite von β"
    if distance <= -1e-9:
        where = "auf der Gegenseite von β"
    write(side, 0, (NORMAL, f"β = {vector(beta, 2)},  ‖β‖ = 1"), (MODEL, _equation(beta, beta0, 2)))
    write(side, 3, (PLUMB, f"Abstand zum Ursprung: {format_number(abs(beta0))}"))
    write(
        side,
        5,
        (SELECTED, f"x = {vector(x)}"),
        (TO_POINT, f"⟨β, x⟩ − β₀ = {format_number(distance, 2)}"),
        f"x liegt {where}",
    )
    write(side, 9, f"θ = {vector([-beta0, *beta], 2)}")


def _plane_backdrop(ax: Axes, side: Axes) -> None:
    view3d.configure_axes(ax)


def _plane_handles(view: Camera, a: np.ndarray, beta: np.ndarray) -> None:
    """a moves up and down. The tip of β moves parallel to the screen."""
    shadows = (view.project_points(np.eye(3)) - view.project_points(np.zeros(3))) * view.panel.size

    def lift(to: PointerEvent) -> dict[str, float]:
        return {"a3": a[2] + to.dy * view.panel.size[1] / shadows[2, 1]}

    def turn(to: PointerEvent) -> dict[str, float]:
        new = beta + (view.panel.size * (to.dx, to.dy)) @ np.linalg.pinv(shadows)
        return {f"beta{j}": value for j, value in enumerate(new, 1)}

    add_point_handle(view.panel, view.project_points(a), lift)
    add_point_handle(view.panel, view.project_points(a + beta), turn)


def _plane(
    ax: Panel,
    side: Panel,
    beta1: int,
    beta2: int,
    beta3: int,
    a3: float,
    azimuth: int,
    elevation: int,
) -> None:
    beta, a = np.array([beta1, beta2, beta3], float), np.array([2, 1, a3], float)
    view = Camera(ax, BOX, azimuth, elevation, height=1)
    view3d.draw_box(view, ("x₁", "x₂", "x₃"))
    origin, support, tip = view.project_points(np.array([np.zeros(3), a, a + beta]))
    draw_points(ax, origin, ORIGIN)
    _support(ax, side, origin, support, a, beta)
    _plane_handles(view, a, beta)
    if not beta.any():
        return
    beta0, square = beta @ a, beta @ beta
    view3d.draw_plane(view, beta, beta0)
    draw_arrow(ax, support, tip, NORMAL)
    foot = view.project_points(beta0 * beta / square)
    draw_points(ax, [origin, foot], PLUMB)
    draw_points(ax, [foot, support], MODEL | {"linewidth": 1.2})
    draw_points(ax, foot, ORIGIN | {"color": BLUE, "zorder": 3})
    distance = (
        f"{format_number(abs(beta0))} / √{format_number(square)} = "
        f"{format_number(abs(beta0) / square**0.5, 3)}"
    )
    write(side, 3, (MODEL, "Ebene h(x) = 0:"), _equation(beta, beta0))
    write(side, 6, (PLUMB, "Abstand zum Ursprung:"), f"|β₀| / ‖β‖ = {distance}")


def _coordinate(label: str, reach: int, default: float) -> Control:
    return create_slider(label, create_range(-reach, reach, 0.5), default)


PRODUCT = Scene(
    title="Das Skalarprodukt, auf zwei Wegen",
    alt="Zwei Pfeile u und v im Ursprung. Der Schatten von v auf der Richtung von u ist markiert. "
    "Koordinaten und Winkelformel ergeben dasselbe Skalarprodukt.",
    backdrop=_product_backdrop,
    foreground=_product,
    controls={
        "angle": create_slider("Winkel φ (°)", range(0, 181, 5), 60),
        "length": create_slider("Länge ‖v‖", create_range(1, 5, 0.5), 5.0),
    },
    grid=create_sidebar_grid(1.8),
)

LINE = Scene(
    title="Eine Gerade aus Stützvektor und Normalenvektor",
    alt="Der Stützvektor führt vom Ursprung zu einer Geraden. Der Normalenvektor steht senkrecht "
    "auf ihr und zeigt in die positive der beiden Halbebenen.",
    backdrop=_line_backdrop,
    foreground=_line,
    controls={
        "beta1": _coordinate("Normale β₁", 3, 1.0),
        "beta2": _coordinate("Normale β₂", 3, 2.0),
        "a1": _coordinate("Stützvektor a₁", 3, 2.0),
        "a2": _coordinate("Stützvektor a₂", 2, 1.0),
    },
    height=4.8,
    grid=create_sidebar_grid(1.6),
)

HESSE = Scene(
    title="Hessesche Normalform: Einsetzen ergibt den Abstand",
    alt="Eine Gerade mit einem Normalenvektor der Länge 1. Vom Ursprung und von einem Punkt x "
    "führt je ein Lot zur Geraden.",
    backdrop=_hesse_backdrop,
    foreground=_hesse,
    controls={
        "angle": create_slider("Richtung β (°)", range(0, 361, 10), 60),
        "beta0": _coordinate("β₀", 3, 2.0),
        "x1": _coordinate("Punkt x₁", 4, 4.0),
        "x2": _coordinate("Punkt x₂", 3, 3.0),
    },
    height=5,
    grid=Grid("AT", (1.25, 1), narrow_strips=(("A", 3.3), ("T", 0))),
)

PLANE = Scene(
    title="Eine Ebene im Raum",
    alt="Eine Ebene in einem Würfel, mit Stützvektor, Normalenvektor und dem Lot vom Ursprung.",
    backdrop=_plane_backdrop,
    foreground=_plane,
    controls={
        "beta1": create_slider("Normale β₁", range(-3, 4), 1),
        "beta2": create_slider("Normale β₂", range(-3, 4), 2),
        "beta3": create_slider("Normale β₃", range(-3, 4), 3),
        "a3": _coordinate("Stützvektor a₃", 1, 0.0),
        "azimuth": create_slider("Drehung (°)", AZIMUTHS, 60),
        "elevation": create_slider("Neigung (°)", ELEVATIONS, 20),
    },
    height=5.4,
    grid=Grid("AT", (1.6, 1), narrow_strips=(("A", 2.9), ("T", 0))),
)
