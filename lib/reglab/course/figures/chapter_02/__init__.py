"""Figures of chapter 2: evaluation."""

from reglab.course.figures.chapter_02.folds import PENGUIN_FOLDS, RING_FOLDS
from reglab.course.figures.chapter_02.holdout import FIRST_SPLIT, FIRST_TITLE, LUCK, holdout_scene
from reglab.course.figures.chapter_02.mean_model import AGAINST_THE_MEAN

FIGURES = {
    "r2_und_mittelwertmodell": AGAINST_THE_MEAN,
    7: holdout_scene(FIRST_TITLE, *FIRST_SPLIT),
    8: holdout_scene("Dieselbe Tabelle, anders aufgeteilt", 8, 9),
    "glueck_der_aufteilung": LUCK,
    "kreuzvalidierung_bloecke": RING_FOLDS,
    "pinguine_mischen": PENGUIN_FOLDS,
}
