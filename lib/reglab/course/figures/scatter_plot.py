"""Axes, points and texts for `ScatterData`: the course's D*, or a lecturer's table."""

from reglab.course.figures.tables import AXIS_LIMITS, configure_dataset_axes, load_xy
from reglab.formatting import format_count, format_number
from reglab.plotting.layout import Axes
from reglab.plotting.marks import add_footnote, draw_line
from reglab.plotting.panel import Panel
from reglab.plotting.style import TEST, TRAIN, Style
from reglab.plotting.ticks import compute_ticks
from reglab.workflow.axes import (
    CHARACTER_WIDTH,
    MIN_POINTS_FOR_SMALL_MARKERS,
    compute_spaced_ticks,
)
from reglab.workflow.report import truncate_text
from reglab.workflow.scatter_data import RowSet, ScatterData

MAX_TITLE_NAME_LENGTH = 28
MIN_OFFSET_RATIO = 1e4  # of an axis's values to its range, from which ticks show the difference

# The chapters' texts refer to how D* is drawn, so its limits, ticks and wording are fixed.
STERN = ScatterData(
    RowSet.from_rows(*load_xy("stern")),
    RowSet.from_rows(*load_xy("stern_test")),
    "x",
    "y",
    *AXIS_LIMITS["stern"],
)


def configure_scatter_axes(ax: Axes, data: ScatterData, width: float, height: float) -> Axes:
    """In a backdrop, set limits, ticks and labels for a panel of about that size in points."""
    if data is STERN:
        return configure_dataset_axes(ax, "stern")
    x_offset = 0.0 if data.is_date else _compute_offset(data.xlim)
    x_limits = data.xlim[0] - x_offset, data.xlim[1] - x_offset
    ticks, labels = compute_spaced_ticks(x_limits, width, data.is_date)
    ax.set_xticks(ticks + x_offset, labels)
    if y_offset := _compute_offset(data.ylim):
        ticks = compute_ticks(data.ylim[0] - y_offset, data.ylim[1] - y_offset, 5)
        ax.set_yticks(ticks + y_offset, map(format_number, ticks))
    else:
        ax.locator_params(axis="y", steps=[1, 2, 5, 10])
    xlabel, ylabel = format_axis_labels(data, width, height)
    ax.set(xlim=data.xlim, ylim=data.ylim, xlabel=xlabel, ylabel=ylabel)
    return ax


def format_axis_labels(data: ScatterData, width: float, height: float) -> tuple[str, str]:
    """Return the x and the y label for that size in points, with the offset of their ticks."""
    x_offset = 0.0 if data.is_date else _compute_offset(data.xlim)
    return (
        _format_axis_label(data.x_name, x_offset, width),
        _format_axis_label(data.y_name, _compute_offset(data.ylim), height),
    )


def _compute_offset(limits: tuple[float, float]) -> float:
    """Return a round value within `limits` if they share many digits, as timestamps do, or 0."""
    low, high = limits
    return (
        float(compute_ticks(low, high, 3)[0]) if abs(low) > MIN_OFFSET_RATIO * (high - low) else 0
    )


def _format_axis_label(name: str, offset: float, length: float) -> str:
    sign = "−" if offset > 0 else "+"
    suffix = f" {sign} {format_number(abs(offset), digits=15)}" if offset else ""
    return truncate_text(name, max(int(length / CHARACTER_WIDTH) - len(suffix), 6)) + suffix


def has_many_points(data: ScatterData) -> bool:
    """Return whether the points need small markers below the curves."""
    row_sets = filter(None, (data.train, data.test))
    return any(rows.row_count >= MIN_POINTS_FOR_SMALL_MARKERS for rows in row_sets)


def draw_rows(panel: Panel, data: ScatterData, rows: RowSet, style: Style) -> None:
    """Draw `rows`, which are the training or the test rows of `data`."""
    if has_many_points(data):
        size = 0.6 * style["markersize"]
        style = style | {"markersize": size, "markeredgewidth": 0, "alpha": 0.6, "zorder": 2}
    draw_line(panel, rows.x, rows.y, style)


def draw_all_rows(panel: Panel, data: ScatterData) -> None:
    """Draw the training and the test rows, with the footnotes on their origin."""
    draw_rows(panel, data, data.train, TRAIN)
    draw_rows(panel, data, data.get_test_rows(), TEST)
    if data is STERN:
        add_footnote(panel, "Die Testdaten sind für diesen Kurs konstruiert")
    add_data_notes(panel, data)


def add_data_notes(panel: Panel, data: ScatterData) -> None:
    """Add the footnotes on how the rows were selected, and on the sample that is plotted."""
    for note in data.notes:
        add_footnote(panel, note)
    samples = [
        f"{len(rows.x)} der {format_number(rows.row_count, 0)} {noun}"
        for rows, noun in ((data.train, "Trainingszeilen"), (data.test, "Testzeilen"))
        if rows and len(rows.x) < rows.row_count
    ]
    if samples:
        add_footnote(panel, f"Gezeichnet sind {' und '.join(samples)}, gerechnet wird mit allen")


def format_title(subject: str, data: ScatterData) -> str:
    """Return `subject`, followed by the data that it refers to."""
    if data is STERN:
        return f"{subject} auf D*"
    return f"{subject} für „{truncate_text(data.y_name, MAX_TITLE_NAME_LENGTH)}“"


def format_training_label(data: ScatterData) -> str:
    return "Trainingsdaten D*" if data is STERN else "Trainingsdaten"


def format_r2(score: float, decimals: int) -> str:
    """Return `score` with `decimals` places, or with none if it is far below 0."""
    return format_number(score, 0 if abs(score) >= 1000 else decimals)


def describe_columns(data: ScatterData) -> str:
    """Return the two axes in words, for a text alternative."""
    return f"„{data.y_name}“ über „{data.x_name}“"


def describe_points(rows: RowSet, noun: str) -> str:
    """Return the number of plotted points with `noun`, a singular that ends in "punkt"."""
    return format_count(len(rows.x), noun, f"{noun}e")
