"""Figures of chapter 3: nonlinear models."""

from reglab.course.figures.chapter_03.columns import COLUMN_COUNT
from reglab.course.figures.chapter_03.houses import BEST_LINE, EXTENDED, LINEARITY, prices
from reglab.course.figures.chapter_03.residual_plots import ANSCOMBE, AUTO, HOUSES

FIGURES = {
    9: prices(
        BEST_LINE,
        "Zehn Hauspreise über der Fläche. Die Gerade liegt an den Rändern zu tief und in der "
        "Mitte zu hoch; für kleine Häuser sagt sie negative Preise voraus.",
        degree=1,
    ),
    "residuenplot_hauspreise": HOUSES,
    "anscombe_residuen": ANSCOMBE,
    10: prices(
        EXTENDED,
        "Zehn Hauspreise über der Fläche. Die Parabel verläuft dicht an allen Punkten.",
        degree=2,
    ),
    "linear_in_theta": LINEARITY,
    "zahl_der_spalten": COLUMN_COUNT,
    "auto_mpg_residuen": AUTO,
}
