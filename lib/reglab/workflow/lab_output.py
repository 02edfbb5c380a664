"""The figure and the report of a `LabFit`."""

import numpy as np

from reglab.formatting import format_count, format_number
from reglab.interactive.controls import create_switch
from reglab.interactive.scene import Scene, Values
from reglab.markup.templates import Html
from reglab.plotting.layout import Axes, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_line,
    draw_readout,
    draw_segments,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import BLACK, MODEL, TRAIN, Style
from reglab.workflow.axes import (
    CONFIDENCE_BAND,
    PREDICTION_BAND,
    compute_limits,
    draw_band,
    sample_points,
)
from reglab.workflow.lab_fit import LabFit
from reglab.workflow.report import Report, format_value, truncate_text
from reglab.workflow.report_page import render_figure, render_page

MEASUREMENT: Style = TRAIN | {"color": BLACK, "markersize": 6}
DENSE_MEASUREMENT: Style = MEASUREMENT | {"markersize": 3, "markeredgewidth": 0, "zorder": 2}
ERROR_BAR: Style = {"color": BLACK, "linewidth": 1.2, "zorder": 2, "solid_capstyle": "butt"}
CAP_HALF_WIDTH = 4  # points
CURVE_POINT_COUNT = 200
MAX_PROMINENT_POINTS = 100  # more would hide the curve
MAX_REPORTED_ROWS = 200


def create_fit_scene(fit: LabFit) -> Scene:
    """Return the measurements with their error bars, the curve, and its two 95 % bands."""
    x_limits = compute_limits(fit.x if fit.model.intercept else np.append(fit.x, 0))
    grid = np.linspace(*x_limits, CURVE_POINT_COUNT)
    confidence_band = fit.compute_band(grid, "confidence")
    prediction_band = fit.compute_band(grid, "prediction")
    sigma = np.zeros_like(fit.y) if fit.sigma is None else fit.sigma
    y_limits = compute_limits(np.concatenate([*prediction_band, fit.y - sigma, fit.y + sigma]))
    estimates = fit.format_estimates()
    if fit.model.degree != 1:
        estimates.insert(0, fit.format_equation())
    results = [*estimates, fit.format_scatter()]
    line_count = max(len(results), 4)
    point_style = MEASUREMENT if len(fit.y) <= MAX_PROMINENT_POINTS else DENSE_MEASUREMENT

    def draw_backdrop(ax: Axes) -> None:
        ax.set(xlim=x_limits, xlabel=truncate_text(fit.x_name, 36))
        ax.set(ylim=y_limits, ylabel=truncate_text(fit.y_name, 28))
        reserve_readout_space(ax, line_count)

    def draw_foreground(panel: Panel, confidence: bool, prediction: bool) -> None:
        shown = sample_points(panel, fit.x, fit.y)
        x, y = fit.x[shown], fit.y[shown]
        draw_line(panel, x, y, point_style)
        draw_line(panel, grid, fit.model.predict(grid), MODEL)
        if fit.sigma is not None:
            _draw_error_bars(panel, x, y, fit.sigma[shown])
        legend = [
            (point_style, "Messwerte" if fit.sigma is None else "Messwerte ± σ"),
            (MODEL, fit.curve_name),
        ]
        if confidence:
            draw_band(panel, grid, *confidence_band, CONFIDENCE_BAND)
            legend.append((CONFIDENCE_BAND, "95-%-Konfidenzband"))
        if prediction:
            draw_band(panel, grid, *prediction_band, PREDICTION_BAND)
            legend.append((PREDICTION_BAND, "95-%-Vorhersageband"))
        line_offset = -line_count - 0.3
        draw_readout(panel, *results, anchor=(0, 1), line_offset=line_offset)
        draw_readout(panel, *legend, anchor=(0.68, 1), line_offset=line_offset)
        origin = "den angegebenen σ" if fit.known_sigma else "der Streuung"
        for note in [f"±: ein Standardfehler, aus {origin}", *fit.list_notes()]:
            add_footnote(panel, note)
        if prediction and fit.has_varying_sigma:
            add_footnote(panel, "Vorhersageband mit interpoliertem σ")

    alt = (
        "Die Messwerte und die angepasste Kurve. Das Konfidenzband zeigt, wie genau die Kurve "
        "bestimmt ist; das Vorhersageband, wo eine neue Messung zu erwarten ist. "
        f"{'; '.join(estimates)}."
    )
    controls = {
        "confidence": create_switch("Konfidenzband", True),
        "prediction": create_switch("Vorhersageband", True),
    }
    title = f"{truncate_text(fit.y_name, 30)} über {truncate_text(fit.x_name, 30)}"
    height = 4.4 + 0.24 * line_count
    return Scene(title, alt, draw_backdrop, draw_foreground, controls, height)


def _draw_error_bars(panel: Panel, x: np.ndarray, y: np.ndarray, sigma: np.ndarray) -> None:
    lower_ends, upper_ends = stack_points(x, y - sigma), stack_points(x, y + sigma)
    draw_segments(panel, lower_ends, upper_ends, ERROR_BAR)
    ends = np.concatenate([lower_ends, upper_ends])
    half_cap = CAP_HALF_WIDTH * np.ptp(panel.xlim) / panel.size[0], 0
    draw_segments(panel, ends - half_cap, ends + half_cap, ERROR_BAR)


def render_fit_report(fit: LabFit, scene: Scene, values: Values) -> bytes:
    """Return the HTML page of `fit`, with its `scene` at the control `values`."""
    weighting = "" if fit.sigma is None else ", gewichtet mit 1/σ²"
    measurement_count = format_count(len(fit.y), "Messung", "Messungen")
    paragraphs = [
        f"{fit.curve_name} nach der Methode der kleinsten Quadrate{weighting}, aus "
        f"{measurement_count}: {fit.format_equation()}.",
        f"{fit.format_scatter()}.",
        *(f"{note}." for note in fit.list_notes()),
    ]
    sections = {
        "Ergebnis": [
            [t"<p><strong>{estimate}</strong></p>" for estimate in fit.format_estimates()],
            [t"<p>{paragraph}</p>" for paragraph in paragraphs],
            render_figure(scene, values),
        ],
        "Parameter": Html(fit.parameters._repr_html_()),
        "Messwerte": _tabulate_measurements(fit),
    }
    return render_page(f"Auswertung: {fit.y_name} über {fit.x_name}", sections)


def _tabulate_measurements(fit: LabFit) -> Html:
    columns = [(fit.x_name, fit.x), (fit.y_name, fit.y)]
    if fit.sigma is not None:
        columns.append(("σ", fit.sigma))
    rows = [[*(name for name, _ in columns), "Residuum"]]
    for index, residual in enumerate(fit.residuals[:MAX_REPORTED_ROWS]):
        cells = [format_value(column[index]) for _, column in columns]
        rows.append([*cells, format_number(residual, digits=3)])
    is_truncated = len(fit.y) > MAX_REPORTED_ROWS
    notes = [f"Gezeigt sind die ersten {MAX_REPORTED_ROWS} Zeilen."] if is_truncated else []
    return Report(fit.provenance, rows, notes)._repr_html_()
