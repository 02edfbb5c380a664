"""The probability that the decomposition needs: expectation, estimators and losses."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reglab.course.figures.chapter_06.marks import VARIANCE, area, cursor
from reglab.formatting import format_number
from reglab.interactive.controls import (
    create_dropdown,
    create_range,
    create_sample_slider,
    create_slider,
    create_switch,
)
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_x_handle
from reglab.plotting.layout import Axes, Grid, is_narrow, reserve_readout_space
from reglab.plotting.marks import add_footnote, draw_curve, draw_readout
from reglab.plotting.panel import Panel
from reglab.plotting.primitives import PointerEvent
from reglab.plotting.style import GREY, GROUND_TRUTH, MODEL, SELECTED, USER_MODEL

DRAWS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000)
ESTIMATES = 10_000

DAYS = np.array([1, 2, 4, 8])
CHANCES = np.array([0.4, 0.3, 0.1, 0.2])
LOSSES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "absolut": np.abs,
    "quadratisch": np.square,
    "0/1": lambda residual: residual != 0,
}


@dataclass(frozen=True)
class Source:
    name: str
    draw: Callable[[np.random.Generator, int], np.ndarray]
    mean: float
    variance: float


SOURCES = {
    "die": Source("Würfel", lambda rng, m: rng.integers(1, 7, m), 7 / 2, 35 / 12),
    "uniform": Source("gleichverteilt auf [0, 6]", lambda rng, m: rng.uniform(0, 6, m), 3, 3),
    "normal": Source("normalverteilt um 3, σ = 1", lambda rng, m: rng.normal(3, 1, m), 3, 1),
}


def _running_backdrop(left: Axes, right: Axes) -> None:
    for ax, label in ((left, "Mittelwert"), (right, "mittlere quadr. Abweichung")):
        ax.set(xscale="log", xlim=(0.8, 13_000), ylim=(-0.2, 6.5))
        ax.set(xlabel="Zahl der Ziehungen m", ylabel=label)
        ax.xaxis.set_major_formatter(lambda value, _: format_number(value))
        ax.minorticks_off()
        reserve_readout_space(ax, 2)


def _to_draws(to: PointerEvent) -> dict[str, int]:
    return {"m": min(DRAWS, key=lambda m: max(m / to.x, to.x / m))}  # the axis is logarithmic


def _running(left: Panel, right: Panel, source: str, m: int, sample: int) -> None:
    chosen = SOURCES[source]
    values, count = chosen.draw(np.random.default_rng(sample), m), np.arange(1, m + 1)
    mean = values.cumsum() / count
    spread = (values**2).cumsum() / count - mean**2
    shown = np.unique(np.geomspace(1, m, 300).round().astype(int)) - 1
    panels = (("E(X)", chosen.mean, mean), ("Var(X)", chosen.variance, spread))
    for ax, (name, limit, so_far) in zip((left, right), panels, strict=True):
        draw_curve(ax, ax.xlim, [limit, limit], GROUND_TRUTH)
        draw_curve(ax, count[shown], so_far[shown])
        draw_curve(ax, [m], so_far[-1:], SELECTED)
        add_x_handle(ax, _to_draws, m, so_far[-1])
        draw_readout(
            ax,
            (GROUND_TRUTH, f"{name} = {format_number(limit, 3)}"),
            (SELECTED, f"bei m = {format_number(m)}: {format_number(so_far[-1], 3)}"),
        )


def _estimator_backdrop(ax: Axes) -> None:
    ax.set(xlim=(0, 4), ylim=(0, 12), xlabel="geschätzte Varianz", ylabel="Anteil (%)")
    reserve_readout_space(ax, 2)


def _estimator(ax: Panel, m: int, corrected: bool, sample: int) -> None:
    samples = np.random.default_rng(sample).standard_normal((ESTIMATES, m))
    estimates = samples.var(axis=1, ddof=int(corrected))
    counts, edges = np.histogram(estimates, 80, (0, 4))
    area(ax, edges.repeat(2)[1:-1], 100 * counts.repeat(2) / ESTIMATES, VARIANCE)
    mean = estimates.mean()
    draw_curve(ax, [mean, mean], ax.ylim, MODEL)
    draw_curve(ax, [1, 1], ax.ylim, GROUND_TRUTH)
    draw_readout(
        ax,
        (GROUND_TRUTH, "wahre Varianz: 1"),
        (
            MODEL,
            f"Mittel der Schätzungen: {format_number(mean, 2)}, also Bias "
            f"{format_number(mean - 1, 2)}",
        ),
    )
    divisor = "m − 1" if corrected else "m"
    add_footnote(ax, f"{format_number(ESTIMATES)} Stichproben mit m = {m}, geteilt durch {divisor}")
    if beyond := np.count_nonzero(estimates > edges[-1]):
        add_footnote(ax, f"rechts außerhalb: {beyond}")


def expected_loss(loss: str, guesses: np.ndarray | float) -> np.ndarray:
    return LOSSES[loss](np.subtract.outer(guesses, DAYS)) @ CHANCES


def _losses_backdrop(top: Axes, *below: Axes) -> None:
    top.bar(DAYS, CHANCES, 0.3, color=GREY)
    top.set(xlim=(-0.3, 9.3), ylim=(0, 0.5), xticks=range(10), yticks=(0, 0.2, 0.4))
    top.set(xlabel="Lieferzeit y (Tage)", ylabel="P(Y = y)")
    reserve_readout_space(top)
    guesses = np.array(create_range(0, 9, 0.05))
    for ax, loss, highest in zip(below, LOSSES, (6.5, 45, 1.15), strict=True):
        ax.set(xlim=(-0.3, 9.3), ylim=(0, highest), xticks=range(10), xlabel="Vorhersage ŷ (Tage)")
        reserve_readout_space(ax)
        if loss == "0/1":  # it is 1 everywhere but at the four possible values
            ax.plot([0, 9], [1, 1], **MODEL)
            ax.plot(DAYS, np.ones(len(DAYS)), "o", color=MODEL["color"], mfc="white", zorder=4)
            ax.plot(DAYS, expected_loss(loss, DAYS), "o", color=MODEL["color"])
        else:
            ax.plot(guesses, expected_loss(loss, guesses), **MODEL)
        if is_narrow(ax):  # there, the readout with the name follows only below the panel
            ax.set_title(f"erwarteter Verlust: {loss}")
        elif loss == "absolut":
            ax.set_ylabel("erwarteter Verlust")


def _to_guess(to: PointerEvent) -> dict[str, float]:
    return {"guess": to.x}


def _losses(top: Panel, *below: Panel, guess: float) -> None:
    cursor(top, guess, _to_guess, USER_MODEL)
    draw_readout(top, (USER_MODEL, f"ŷ = {format_number(guess)}"))
    for ax, loss in zip(below, LOSSES, strict=True):
        value = float(expected_loss(loss, guess))
        draw_curve(ax, [guess], [value], SELECTED)
        add_x_handle(ax, _to_guess, guess, value)
        draw_readout(ax, f"{loss}: {format_number(value, 2)}")


RUNNING_MEAN = Scene(
    title="Auf lange Sicht: Erwartungswert und Varianz (simuliert)",
    alt="Mittelwert und mittlere quadratische Abweichung schwanken bei wenigen Ziehungen stark "
    "und nähern sich dann dem Erwartungswert und der Varianz.",
    backdrop=_running_backdrop,
    foreground=_running,
    controls={
        "m": create_slider("Ziehungen m", DRAWS, 100),
        "source": create_dropdown("Verteilung", {key: s.name for key, s in SOURCES.items()}, "die"),
        "sample": create_sample_slider(),
    },
    grid=Grid("AB", narrow_strips=(("A", 2.2), ("B", 3.1))),
)

ESTIMATOR = Scene(
    title="Ein Schätzer streut und kann im Mittel danebenliegen (simuliert)",
    alt="Ein Histogramm vieler Schätzungen einer Varianz. Ihr Mittel liegt links vom wahren Wert.",
    backdrop=_estimator_backdrop,
    foreground=_estimator,
    controls={
        "m": create_slider("Werte m", (3, 4, 5, 6, 8, 10, 15, 20, 30, 50), 5),
        "corrected": create_switch("durch m − 1 teilen"),
        "sample": create_sample_slider(),
    },
)

BEST_GUESS = Scene(
    title="Drei Verluste, drei beste Vorhersagen (erfundene Lieferzeiten)",
    alt="Oben die Verteilung einer Lieferzeit. Unten der erwartete absolute, quadratische und "
    "0/1-Verlust über der Vorhersage; die drei Minima liegen an verschiedenen Stellen.",
    backdrop=_losses_backdrop,
    foreground=_losses,
    controls={"guess": create_slider("Vorhersage ŷ", create_range(0, 9, 0.25), 5.0)},
    height=5.4,
    grid=Grid("AAA;BCD", heights=(1, 2), narrow_strips=(("A", 1.5), ("B", 2), ("C", 2), ("D", 2))),
)
