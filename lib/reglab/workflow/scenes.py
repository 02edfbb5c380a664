"""The four figures of a table: its examples, the search, the residuals and a forecast.

The scenes of a model take `get_selection`, and call it only when they are drawn. So the course can
list them without running a search. The control `feature` counts from 1.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from reglab.formatting import format_number
from reglab.interactive.controls import Control, create_dropdown, create_slider, create_switch
from reglab.interactive.scene import Scene
from reglab.plotting.handles import add_x_handle
from reglab.plotting.lam_axis import (
    compute_lam_line,
    compute_lam_position,
    configure_lam_axis,
    find_nearest_lam,
)
from reglab.plotting.layout import Axes, create_row_grid, reserve_readout_space
from reglab.plotting.marks import (
    add_footnote,
    draw_curve,
    draw_readout,
    draw_segments,
    stack_points,
)
from reglab.plotting.panel import Panel
from reglab.plotting.style import (
    BLACK,
    GREEN,
    MODEL,
    PURPLE,
    SELECTED,
    VALIDATION_SCORE,
    WHITE,
    Style,
)
from reglab.solver.inputs import Array
from reglab.workflow.axes import (
    DATA_POINT,
    JITTER,
    PREDICTION_BAND,
    FeatureAxis,
    compute_limits,
    configure_y_axis,
    draw_band,
)
from reglab.workflow.dataset import Dataset
from reglab.workflow.features import Feature
from reglab.workflow.prediction import Prediction
from reglab.workflow.report import count_interval_digits, format_setting, truncate_text
from reglab.workflow.selection import LAMS, MSE_TOLERANCE, ModelSelection

CHOSEN_SETTING: Style = SELECTED | {
    "color": WHITE,
    "markeredgecolor": BLACK,
    "marker": "*",
    "markersize": 15,
}
SLIDER_SETTING: Style = SELECTED | {"markersize": 11}
VALIDATION_ERROR: Style = VALIDATION_SCORE | {"marker": "o", "markersize": 6}  # ▲ marks overflow
MEAN: Style = {"color": BLACK, "linewidth": 1.4, "marker": "D", "markersize": 6, "zorder": 5}
LEVEL_MEAN: Style = MEAN | {"linestyle": "", "markersize": 8, "markeredgecolor": WHITE}
EXTRAPOLATION: Style = MODEL | {"color": PURPLE, "linestyle": "--"}

MAX_BIN_COUNT = 8
MIN_BIN_SIZE = 8
# The forecast's x axis, in percent of the feature's training range.
MARGIN_PERCENT = 55
AXIS_PERCENT = 100 + 2 * MARGIN_PERCENT
FORECAST_PERCENTS = np.linspace(-MARGIN_PERCENT, 100 + MARGIN_PERCENT, 2 * AXIS_PERCENT + 1)

GetSelection = Callable[[], ModelSelection]


def create_examples_scene(dataset: Dataset) -> Scene:
    """Return the target over one selectable feature."""

    def draw_backdrop(ax: Axes) -> None:
        configure_y_axis(ax, dataset.target, compute_limits(dataset.y), readout_line_count=1)

    def draw_foreground(panel: Panel, feature: int) -> None:
        x, association = dataset.X[:, feature - 1], dataset.associations[feature - 1]
        axis = FeatureAxis.from_values(dataset.features[feature - 1], x)
        axis.draw(panel)
        axis.draw_points(panel, x, dataset.y)
        count = f"{format_number(len(x), 0)} Beispiele"
        if axis.feature.kind == "category":
            levels, means = _compute_group_means(x, x, dataset.y)
            draw_curve(panel, axis.to_position(levels), means, LEVEL_MEAN)
            r2 = format_number(association**2, 2)
            draw_readout(panel, (LEVEL_MEAN, f"Mittelwert je Kategorie: R² = {r2} ({count})"))
        else:
            correlation = format_number(association if np.ptp(x) else np.nan, 2)
            draw_readout(panel, (DATA_POINT, f"{count}, Korrelation {correlation}"))

    title = _format_title("Ein Blick auf die Daten", dataset)
    alt = "Die Zielvariable über dem gewählten Merkmal, ein Punkt je Beispiel."
    controls = {"feature": _create_feature_dropdown(dataset)}
    return Scene(title, alt, draw_backdrop, draw_foreground, controls)


def create_search_scene(dataset: Dataset, degrees: list[int], get_selection: GetSelection) -> Scene:
    """Return the validation error over the ascending `degrees`, and over λ for one of them."""

    def draw_backdrop(degree_ax: Axes, lam_ax: Axes) -> None:
        selection, variance = get_selection(), dataset.y.var()
        best, worst = selection.errors.min(), selection.errors.max()
        # Low enough to tell the degrees apart, whether the fit is exact or useless.
        top = max(1.6 * selection.winner.mse, min(1.2 * worst, variance), 1e-4 * variance)
        degree_ax.set(xlim=(degrees[0] - 0.5, degrees[-1] + 0.5), xticks=degrees)
        degree_ax.set_xlabel("Grad d, jeweils mit gewähltem λ")
        for ax in (degree_ax, configure_lam_axis(lam_ax, tick_step=3)):
            ax.set(ylim=(best - 0.12 * (top - best), top), ylabel="Validierungs-MSE")
            ax.axhspan(best, best * (1 + MSE_TOLERANCE), color=GREEN, alpha=0.18, linewidth=0)
            ax.label_outer()
        reserve_readout_space(degree_ax, 2)

    def draw_foreground(degree_panel: Panel, lam_panel: Panel, degree: int, lam: float) -> None:
        selection = get_selection()
        draw_curve(degree_panel, degrees, selection.errors, VALIDATION_ERROR)
        bar_tops = stack_points(degrees, selection.errors)
        bar_bottoms = stack_points(degrees, selection.errors - selection.standard_errors)
        draw_segments(degree_panel, bar_tops, bar_bottoms, {"color": BLACK})
        trial = selection.trials[degree]
        lam_line = compute_lam_line(LAMS, list(trial.mse_by_lam.values()))
        draw_curve(lam_panel, *lam_line, VALIDATION_ERROR | {"marker": ""})
        if lam not in LAMS:  # a keyword can set the slider between two steps
            trial = selection.run_trial(degree, [lam])

        mse, chosen_mse = trial.mse_by_lam[lam], selection.winner.mse
        lam_position = compute_lam_position(lam).item()
        draw_curve(degree_panel, degree, mse, SLIDER_SETTING)
        draw_curve(lam_panel, lam_position, mse, SLIDER_SETTING)
        draw_curve(degree_panel, selection.degree, chosen_mse, CHOSEN_SETTING)
        if degree == selection.degree:
            draw_curve(lam_panel, compute_lam_position(selection.lam), chosen_mse, CHOSEN_SETTING)
        exclusion = "" if lam in trial.allowed_lams else " (scheidet aus)"
        slider_text = f"{format_setting(degree, lam)}, MSE = {format_number(mse, digits=4)}"
        chosen_setting = format_setting(selection.degree, selection.lam)
        chosen_text = f"{chosen_setting}, MSE = {format_number(chosen_mse, digits=4)}"
        draw_readout(
            degree_panel,
            (SLIDER_SETTING, f"Regler: {slider_text}{exclusion}"),
            (CHOSEN_SETTING, f"Gewählt: {chosen_text}"),
        )
        add_x_handle(degree_panel, lambda event: {"degree": event.x}, degree, mse)
        add_x_handle(
            lam_panel, lambda event: {"lam": find_nearest_lam(event.x, LAMS)}, lam_position, mse
        )
        add_footnote(
            degree_panel,
            f"Band: bis {MSE_TOLERANCE * 100:.0f} % über dem Besten; Strich: ein Standardfehler",
        )

    if len(degrees) > 1:
        degree_control = create_slider("Grad", degrees, degrees[0])
    else:
        degree_control = create_dropdown("Grad", {degrees[0]: str(degrees[0])}, degrees[0])
    controls = {"degree": degree_control, "lam": create_slider("λ", LAMS, 0.0)}
    title = _format_title("Grad und λ", dataset)
    alt = (
        "Der Validierungsfehler über dem Grad, und über λ für den eingestellten Grad. "
        "Ein Stern markiert den kleinsten Grad, der fast so gut ist wie der beste."
    )
    return Scene(title, alt, draw_backdrop, draw_foreground, controls, 4.6, create_row_grid(1, 1.3))


def create_residuals_scene(dataset: Dataset, get_selection: GetSelection) -> Scene:
    """Return the out-of-fold residuals over the prediction (`feature` 0) or over a feature.

    With a log target they are on the log scale, on which the model is fitted.
    """
    options = dict(enumerate(["Vorhersage ŷ", *map(str, dataset.feature_names)]))

    @cache
    def compute_residuals() -> tuple[np.ndarray, Array, Array]:
        """Return the indices of the validated rows, their predictions and their residuals."""
        selection = get_selection()
        y_hat, residuals = selection.out_of_fold_predictions, selection.winner.residuals
        if selection.log_target:
            with np.errstate(divide="ignore"):
                residuals = np.log(dataset.y / y_hat)
        rows = np.flatnonzero(np.isfinite(residuals))
        return rows, y_hat[rows], residuals[rows]

    def draw_backdrop(ax: Axes) -> None:
        selection = get_selection()
        rounding_error = 1e-4 * selection.fit_targets.std()
        limit = 1.1 * max(abs(compute_residuals()[2]).max(), rounding_error)
        label = "Residuum ln y − ln ŷ" if selection.log_target else "Residuum y − ŷ"
        configure_y_axis(ax, label, (-limit, limit), readout_line_count=2)

    def draw_foreground(panel: Panel, feature: int, trend: bool) -> None:
        selection, (rows, y_hat, residuals) = get_selection(), compute_residuals()
        if feature:
            x, column = dataset.X[rows, feature - 1], dataset.features[feature - 1]
        else:
            name = options[0] if panel.narrow else f"{options[0]} für {dataset.target}"
            x, column = y_hat, Feature(name)
        axis = FeatureAxis.from_values(column, x)
        draw_curve(panel, [0, 1], 0, MODEL | {"linewidth": 1.4})
        axis.draw(panel)
        axis.draw_points(panel, x, residuals)

        rmse = format_number(selection.winner.mse**0.5, digits=4)
        setting = format_setting(selection.degree, selection.lam)
        lines = [(DATA_POINT, f"Kreuzvalidierung bei {setting}: RMSE = {rmse}")]
        if trend:
            is_category = column.kind == "category"
            mean_x, means = _compute_group_means(
                x if is_category else _assign_bins(x), x, residuals
            )
            style = LEVEL_MEAN if is_category else MEAN
            draw_curve(panel, axis.to_position(mean_x), means, style)
            grouping = "je Kategorie" if is_category else "benachbarter Residuen"
            lines.append((style, f"Mittelwert {grouping}"))
        draw_readout(panel, *lines)
        if np.isnan(selection.winner.residuals).any():
            add_footnote(panel, "Die frühesten Zeilen dienen nur dem Training")

    title = _format_title("Residuen", dataset)
    alt = "Die Residuen der Kreuzvalidierung über der Vorhersage oder über einem Merkmal."
    controls = {
        "feature": create_dropdown("Waagerecht", options, 0),
        "trend": create_switch("Mittelwerte", True),
    }
    return Scene(title, alt, draw_backdrop, draw_foreground, controls, 4.6)


def create_forecast_scene(dataset: Dataset, get_selection: GetSelection) -> Scene:
    """Return the prediction and its interval over one feature, with the others at typical values.

    The control `x0` is in percent of the feature's range. For a category it selects the level at
    the same position in the panel.
    """

    @cache
    def predict_along(feature_index: int) -> tuple[Array, Prediction]:
        """Return the feature's levels or its values at `FORECAST_PERCENTS`, with predictions."""
        feature, x = dataset.features[feature_index], dataset.X[:, feature_index]
        if feature.kind == "category":
            values = np.arange(len(feature.levels), dtype=float)
        else:
            fractions = FORECAST_PERCENTS / 100
            values = (1 - fractions) * x.min() + fractions * x.max()
        rows = np.tile(dataset.typical_row, (len(values), 1))
        rows[:, feature_index] = values
        return values, get_selection().predict_rows(rows)

    def draw_backdrop(ax: Axes) -> None:
        low, high = compute_limits(dataset.y, 0.3)
        limits = max(low, 0) if get_selection().log_target else low, high
        configure_y_axis(ax, dataset.target, limits, readout_line_count=4)

    def draw_foreground(panel: Panel, feature: int, x0: int) -> None:
        x, (values, prediction) = dataset.X[:, feature - 1], predict_along(feature - 1)
        axis = FeatureAxis.from_values(dataset.features[feature - 1], x, MARGIN_PERCENT / 100)
        axis.draw(panel)
        is_held_category = dataset.is_category & (np.arange(len(dataset.features)) != feature - 1)
        has_other_level = (dataset.X[:, is_held_category] != 0).any(axis=1)
        axis.draw_points(panel, x, dataset.y, is_faint=has_other_level)
        if has_other_level.any():
            add_footnote(panel, "Blasse Punkte: Zeilen anderer Kategorien")
        if axis.feature.kind == "category":
            index = int((x0 + MARGIN_PERCENT) / AXIS_PERCENT * len(values))
            _draw_level_predictions(panel, axis, prediction)
        else:
            index = int(FORECAST_PERCENTS.searchsorted(x0 - 1e-9))
            _draw_predictions(panel, axis.to_position(values), prediction)

        position, y_hat = axis.to_position(values[index]).item(), prediction.value[index]
        draw_curve(panel, position, y_hat, SELECTED)
        add_x_handle(
            panel, lambda event: {"x0": AXIS_PERCENT * event.x - MARGIN_PERCENT}, position, y_hat
        )
        bounds = prediction.lower[index], prediction.upper[index]
        digits = count_interval_digits(*bounds)
        lower, upper = (format_number(bound, digits=digits) for bound in bounds)
        location = _format_location(axis, values[index])
        result = f"Bei {location}: ŷ = {format_number(y_hat, digits=digits)}"
        selection = get_selection()
        setting = format_setting(selection.degree, selection.lam)
        draw_readout(
            panel,
            (MODEL, setting + _describe_other_features(dataset, feature - 1)),
            (EXTRAPOLATION, "abseits der Trainingsdaten"),
            (SELECTED, f"{result} (Extrapolation)" if prediction.extrapolates[index] else result),
            (PREDICTION_BAND, f"95-%-Vorhersageintervall, hier {lower} bis {upper}"),
        )

    title = _format_title("Ein Schnitt durch das Modell", dataset)
    alt = (
        "Die Vorhersage mit ihrem Intervall über einem Merkmal, vor den Trainingsdaten. Wo das "
        "Modell extrapoliert, ist seine Kurve gestrichelt."
    )
    controls = {
        "feature": _create_feature_dropdown(dataset),
        "x0": create_slider("Stelle (%)", range(-50, 151, 5), 50),
    }
    return Scene(title, alt, draw_backdrop, draw_foreground, controls, 5.2)


def _draw_predictions(panel: Panel, positions: Array, prediction: Prediction) -> None:
    """Draw the curve and its band. The curve is dashed where it extrapolates."""
    draw_band(panel, positions, prediction.lower, prediction.upper, PREDICTION_BAND)
    y_hat, extrapolates = prediction.value, prediction.extrapolates
    draw_curve(panel, positions, np.where(extrapolates, np.nan, y_hat), MODEL)
    draw_curve(panel, positions, np.where(extrapolates, y_hat, np.nan), EXTRAPOLATION)


def _draw_level_predictions(panel: Panel, axis: FeatureAxis, prediction: Prediction) -> None:
    """Draw each level's prediction as a horizontal segment, separated from the next by NaN."""
    offsets = np.array([-1.4 * JITTER, 1.4 * JITTER, np.nan])
    x = np.add.outer(np.arange(len(prediction.value)), offsets).ravel()
    segments = Prediction(*(np.repeat(field, len(offsets)) for field in prediction))
    for field in (segments.value, segments.lower, segments.upper):
        field[np.isnan(x)] = np.nan
    _draw_predictions(panel, axis.to_position(x), segments)


def _format_location(axis: FeatureAxis, value: float) -> str:
    """Return the encoded `value` as text. A date has a time only on an axis of a few days."""
    if axis.feature.kind == "number":
        return format_number(value)
    is_long_period = axis.feature.kind == "date" and np.ptp(axis.limits) > 40
    return truncate_text(axis.feature.format_value(round(value) if is_long_period else value), 30)


def _describe_other_features(dataset: Dataset, feature_index: int) -> str:
    """Return at which values the features other than `feature_index` are held."""
    others = [feature for index, feature in enumerate(dataset.features) if index != feature_index]
    references = [feature.reference for feature in others if feature.kind == "category"]
    parts = ["am Median"] if len(references) < len(others) else []
    if references:
        parts.append(f"bei {truncate_text(', '.join(references), 28)}")
    return f", übrige Merkmale {' bzw. '.join(parts)}" if parts else ""


def _format_title(subject: str, dataset: Dataset) -> str:
    return f"{subject}: {truncate_text(dataset.source, 36)}"


def _create_feature_dropdown(dataset: Dataset) -> Control:
    """Return the list of features, with the one most associated with the target selected."""
    options = dict(enumerate(map(str, dataset.feature_names), start=1))
    return create_dropdown("Merkmal", options, 1 + int(abs(dataset.associations).argmax()))


def _assign_bins(x: Array) -> np.ndarray:
    """Return a label per row: its value if there are few, else one of about equally full bins."""
    if len(np.unique(x)) <= min(MAX_BIN_COUNT, len(x) // 4):
        return x
    bin_count = np.clip(len(x) // MIN_BIN_SIZE, 2, MAX_BIN_COUNT)
    return np.searchsorted(np.quantile(x, np.linspace(0, 1, bin_count + 1)[1:-1]), x)


def _compute_group_means(labels: np.ndarray, x: Array, y: Array) -> tuple[Array, Array]:
    """Return the means of `x` and of `y` for each distinct label, in the labels' order."""
    _, group, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.bincount(group, x) / sizes, np.bincount(group, y) / sizes
