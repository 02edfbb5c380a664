"""Figures of chapter 10: the lasso and feature selection."""

from reglab.course.figures.chapter_10 import constraints, paths, selection, thresholding, twins

FIGURES = {
    "lasso_knick": thresholding.KINK,
    "lasso_schwelle": thresholding.THRESHOLD,
    "lasso_raute": constraints.DIAMOND_AND_CIRCLE,
    "lasso_pfade": paths.PATHS,
    "lasso_zwillinge": twins.TWINS,
    "auswahl_schrittweise": selection.STEPWISE,
    "auswahl_datenleck": selection.LEAKAGE,
}
