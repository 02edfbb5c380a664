"""`reglab.plot_fit`: the evaluation of a lab's measurements as a live figure."""

from numpy.typing import ArrayLike

from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.workflow.cell_history import CELL_HISTORY
from reglab.workflow.lab_fit import LabFit
from reglab.workflow.lab_output import create_fit_scene, render_fit_report
from reglab.workflow.result_files import PathLike, SavedFile, to_result_path, write_result_file


class FitFigure(LiveFigure):
    """A live figure that also holds its fitted `model` and the table of its `parameters`."""

    def __init__(self, fit: LabFit) -> None:
        super().__init__(create_fit_scene(fit))
        self._fit = fit
        self.model, self.parameters = fit.model, fit.parameters

    def save_report(self, path: PathLike) -> SavedFile:
        """Write result, figure, parameters and measurements to the .html file `path`.

        Raises `InvalidValueError` if `path` exists and is not an unedited result of reglab.
        """
        CELL_HISTORY.require_current_inputs()
        path = to_result_path(path, ".html")
        return write_result_file(path, render_fit_report(self._fit, self.scene, self.values))


def plot_fit(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    sigma: ArrayLike | None = None,
    intercept: bool = True,
    *,
    known_sigma: bool = True,
) -> FitFigure:
    """Fit a polynomial to all rows, and show it with standard errors and 95 % bands.

    Args:
        x, y: Columns of shape (row_count,). Their names label the axes and give the units. Rows
            with a missing value are left out and counted.
        degree: The degree of the polynomial.
        sigma: The measurement error of `y`: one number, or one per row. The weights are 1/σ².
        intercept: If False, the curve passes through the origin.
        known_sigma: If False, `sigma` gives only relative weights, and the scale of the errors is
            estimated from the residuals, as it is without `sigma`.

    Raises `ValueError` or `TypeError` for text, unequal lengths, a `sigma` that is not positive,
    or too few rows for `degree`.
    """
    CELL_HISTORY.require_current_inputs()
    return FitFigure(LabFit(x, y, degree, sigma, intercept, known_sigma))
