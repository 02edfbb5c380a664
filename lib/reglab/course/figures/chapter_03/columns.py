"""How the number of columns grows with the features and the degree."""

import math
from collections import Counter
from itertools import combinations_with_replacement, islice

from reglab.formatting import format_number, format_subscript, format_superscript
from reglab.interactive.controls import create_degree_slider, create_slider
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_area_handle, add_handle
from reglab.plotting.layout import Axes, Grid, is_narrow, reserve_readout_space
from reglab.plotting.marks import draw_label, draw_line, draw_readout, draw_rectangle
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import BLACK, GREY, LIGHT_GREY, MODEL, ORANGE, SELECTED, Style

DEGREES, FEATURES = range(1, 10), range(1, 51)
LANDMARKS = (1, 3, 10, 50)  # numbers of features whose curves are always there


def _count(n: int, degree: int) -> int:
    return math.comb(n + degree, degree) - 1


def _products(n: int, degree: int, room: int) -> str:
    """The first products of exactly `degree` features, in about `room` letters."""
    shown: list[str] = []
    for term in islice(combinations_with_replacement(range(1, n + 1), degree), room):
        powers = Counter(term).items()
        name = "".join(
            f"x{format_subscript(j)}{format_superscript(k) if k > 1 else ''}" for j, k in powers
        )
        if len(", ".join([*shown, name])) > room:
            return ", ".join([*shown, "…"])
        shown.append(name)
    return ", ".join(shown)


def _backdrop(ax: Axes, table: Axes) -> None:
    ax.set(
        yscale="log", xlim=(0.5, 12.4 if is_narrow(ax) else 11.5), ylim=(0.6, 5e10), xticks=DEGREES
    )
    ax.set(xlabel="Grad d", ylabel="Spalten (logarithmisch)")
    ax.set_yticks([10**power for power in range(0, 11, 2)])
    for n in LANDMARKS:
        ax.plot(DEGREES, [_count(n, degree) for degree in DEGREES], color=LIGHT_GREY, lw=2)
        ax.text(9.5, _count(n, 9), f"n = {n}", va="center", color=GREY, size=11)
    reserve_readout_space(ax)
    table.set_axis_off()
    table.set(xlim=(0, 1), ylim=(9.4, -0.3))
    table.text(0, 0, "Grad", weight="bold", size=11)
    table.text(0.17, 0, "neue Spalten", weight="bold", size=11)
    table.text(1, 0, "Anzahl", weight="bold", size=11, ha="right")
    for degree in DEGREES:
        table.text(0.05, degree, str(degree), ha="center", color=GREY, size=11)


def _foreground(ax: Panel, table: Panel, n: int, degree: int) -> None:
    def moved(to: PointerEvent) -> dict[str, int]:
        d = min(DEGREES, key=lambda d: abs(d - to.x))
        return {"degree": d, "n": min(FEATURES, key=lambda n: abs(math.log(_count(n, d) / to.y)))}

    draw_line(ax, DEGREES, [_count(n, d) for d in DEGREES], MODEL | {"marker": "o"})
    total = _count(n, degree)
    draw_line(ax, degree, total, SELECTED)
    add_handle(ax, degree, total, moved)
    add_area_handle(table, on_tap=lambda at: {"degree": at.y + 0.15})
    columns = f"{format_number(total, digits=4)} {'Spalte' if total == 1 else 'Spalten'}"
    draw_readout(ax, (SELECTED, f"n = {n}, d = {degree}:  {columns}"))
    chosen: Style = {"facecolor": ORANGE, "alpha": 0.14, "clip_on": False}
    draw_rectangle(table, (-0.01, 1.01), (0.35, 0.35 + degree), chosen)
    for d in DEGREES:
        font: Style = {"size": 11, "color": BLACK if d <= degree else GREY}
        draw_label(table, 0.17, d, _products(n, d, 18 if table.narrow else 32), **font)
        draw_label(
            table,
            1,
            d,
            format_number(_count(n, d) - _count(n, d - 1), digits=4),
            ha="right",
            **font,
        )


COLUMN_COUNT = Scene(
    title="So schnell wächst die Zahl der Spalten",
    alt="Links die Zahl der Spalten über dem Grad, auf logarithmischer Achse. Rechts für jeden "
    "Grad die Produkte, die neu hinzukommen. Drei Merkmale ergeben bei Grad 2 neun Spalten.",
    backdrop=_backdrop,
    foreground=_foreground,
    controls={"n": create_slider("Merkmale n", FEATURES, 3), "degree": create_degree_slider(2)},
    grid=Grid("AB", (1, 1.15)),
)
