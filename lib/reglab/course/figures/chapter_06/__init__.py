"""Figures of chapter 6: bias and variance."""

from reglab.course.figures.chapter_06 import (
    closed_form,
    decomposition,
    dimension,
    probability,
    random_inputs,
    target,
    u_curves,
)

FIGURES = {
    "zielscheibe": target.TARGET,
    "erwartungswert_und_varianz": probability.RUNNING_MEAN,
    "bias_eines_schaetzers": probability.ESTIMATOR,
    "drei_verluste": probability.BEST_GUESS,
    "viele_kurven": decomposition.MANY_CURVES,
    "versatz_und_streuung": decomposition.AT_ONE_POINT,
    "zerlegung_des_fehlers": decomposition.THE_SUM,
    "u_kurve_grad": u_curves.OVER_DEGREE,
    "u_kurve_lambda": u_curves.OVER_LAM,
    "formel_und_simulation": closed_form.CLOSED_FORM,
    "zufaellige_eingaben": random_inputs.RANDOM_INPUTS,
    "fluch_der_dimension": dimension.DIMENSION,
}
