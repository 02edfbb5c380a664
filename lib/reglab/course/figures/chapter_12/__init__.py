"""Figures of chapter 12: uncertainty."""

from reglab.course.figures.chapter_12 import (
    correlation,
    dummies,
    intervals,
    laboratory,
    normality,
    sampling,
)

FIGURES = {
    "korrelation_rechtecke": correlation.CORRELATION,
    "steigung_stichproben": sampling.SLOPE_DISTRIBUTION,
    "hundert_intervalle": intervals.COVERAGE,
    "qq_plot": normality.QQ_PLOT,
    "p_wert_flaeche": sampling.P_VALUE,
    "konfidenz_und_vorhersage": intervals.BANDS,
    "pinguin_dummys": dummies.PENGUINS,
    "labor_gewichte": laboratory.WEIGHTED_FIT,
}
