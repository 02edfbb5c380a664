"""What the figures of lines and those of planes have in common."""

from collections.abc import Sequence

import numpy as np

from reglab.formatting import format_number, format_subscript
from reglab.plotting.style import BLACK, BLUE, GREEN, MODEL, Style
from reglab.solver.model import Model

# The three guesses of Abbildung 3 and 4.
GUESSED: tuple[Style, ...] = (
    MODEL | {"color": BLACK, "linestyle": ":"},
    MODEL | {"color": GREEN, "linestyle": "--"},
    MODEL | {"color": BLUE, "linestyle": "-"},
)


def in_focus(shown: str, moved: bool) -> str:
    """Whose residuals are drawn: a guess that was picked, else one's own once it has been moved.

    One's own line or plane starts hidden in the third guess, and any slider brings it out.
    """
    return "own" if shown == "all" and moved else shown


def faint(key: str, focus: str) -> bool:
    """The guesses step back for whatever is in focus; one's own attempt never does."""
    return key != "own" and focus not in (key, "all")


def signed(value: float, decimals: int | None = None) -> str:
    """A further term of a sum, such as "− 0,5"."""
    return f"{'−' if value < 0 else '+'} {format_number(abs(value), decimals)}"


def pair(theta: Sequence[float] | np.ndarray, decimals: int | None = None) -> str:
    return f"θ = ({'; '.join(format_number(value, decimals) for value in theta)})"


def caption(model: Model, flat: str) -> str:
    """What to call a fitted model; `flat` is its name at degree 1."""
    if model.degree > 1:
        return f"Polynom vom Grad {model.degree}"
    return f"{flat} mit λ > 0" if model.lam else f"beste {flat}"


def parameters(model: Model) -> list[str]:
    """A line for each of the first three parameters."""
    lines = [
        f"θ{format_subscript(j)} = "
        f"{format_number(value, 6 if 1e-3 < abs(value) < 1e3 else None, digits=4)}"
        for j, value in enumerate(model.theta[:3])
    ]
    count = len(model.theta)
    return lines if count <= 3 else [*lines, f"… ({count} Parameter)"]
