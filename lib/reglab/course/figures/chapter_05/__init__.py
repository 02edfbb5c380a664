"""Figures of chapter 5: regularisation."""

from reglab.course.figures import playground_scene
from reglab.course.figures.chapter_05 import lines, paths, polynomials, tuning

FIGURES = {
    "ridge_kompromiss": lines.COMPROMISE,
    "ridge_achsenabschnitt": lines.INTERCEPT,
    15: polynomials.RIDGE,
    "ridge_einheiten": lines.UNITS,
    "ridge_beide_enden": tuning.BOTH_ENDS,
    "ridge_pfade": paths.POWERS,
    "ridge_kreuzvalidierung": tuning.VALIDATION,
    "spielwiese_ridge": playground_scene.create_scene().replace_defaults(
        {"degree": 6, "standardize": True}
    ),
    "ridge_karte": tuning.MAP,
    "ridge_diabetes": paths.DIABETES,
}
