"""Figures of chapter 11: loss functions, likelihood and stochastic gradient descent."""

from reglab.course.figures.chapter_11 import flexible_models, likelihood, losses, minibatch

FIGURES = {
    "verlust_konstante": losses.BEST_CONSTANT,
    "verlust_ausreisser": losses.OUTLIERS,
    "likelihood_gerade": likelihood.LINE_LIKELIHOOD,
    "prior_und_posterior": likelihood.POSTERIOR,
    "minibatch_pfad": minibatch.DESCENT_PATH,
    "early_stopping": flexible_models.EARLY_STOPPING,
    "basis_oder_nachbarn": flexible_models.BASIS_OR_NEIGHBORS,
}
