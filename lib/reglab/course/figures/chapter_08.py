"""Figures of chapter 8: what the notebook draws of the student's table, here of Auto MPG."""

from functools import cache

import numpy as np

from reglab.course.figures import penguin_categories
from reglab.datasets import load_columns
from reglab.solver.splitting import split
from reglab.workflow import scenes
from reglab.workflow.dataset import EXAMPLE_SOURCE, Dataset, encode_complete_columns
from reglab.workflow.features import Feature
from reglab.workflow.selection import TERM_DEGREES, ModelSelection

NUMERIC_FEATURES = [
    "Zylinder",
    "Hubraum (in³)",
    "Leistung (hp)",
    "Gewicht (lb)",
    "Beschleunigung (s)",
]
FEATURES = [*NUMERIC_FEATURES, "Herkunft"]
TARGET = "Reichweite (mpg)"
DEGREES = list(TERM_DEGREES)


def _load_training_rows() -> Dataset:
    """Return the rows that the notebook trains on, without pandas, which the browser lacks."""
    auto = load_columns("auto")
    row_indices, _, y, _ = split(np.arange(len(auto[TARGET])), auto[TARGET])
    columns = {name: auto[name][row_indices] for name in FEATURES}
    features = [Feature.from_column(name, column) for name, column in columns.items()]
    X = encode_complete_columns(features, columns)
    return Dataset(X, y, features, TARGET, attrs={"source": EXAMPLE_SOURCE})


_TRAIN = _load_training_rows()


@cache
def _select_model() -> ModelSelection:
    return ModelSelection(_TRAIN, DEGREES)


FIGURES = {
    "pinguine_kategorien": penguin_categories.SCENE,
    "eigene_daten_ansehen": scenes.create_examples_scene(_TRAIN),
    "eigene_daten_suche": scenes.create_search_scene(_TRAIN, DEGREES, _select_model),
    "eigene_daten_residuen": scenes.create_residuals_scene(_TRAIN, _select_model),
    "eigene_daten_schnitt": scenes.create_forecast_scene(_TRAIN, _select_model),
}
