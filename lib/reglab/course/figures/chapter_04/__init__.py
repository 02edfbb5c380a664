"""Figures of chapter 4: underfitting and overfitting."""

from reglab.course.figures import playground_scene
from reglab.course.figures.chapter_04 import simulation, stern, validation

FIGURES = {
    11: stern.GALLERY,
    "punkt_verschieben": stern.MOVED_POINT,
    "neue_stichprobe": simulation.NEW_SAMPLE,
    12: simulation.TYPICAL_COURSE,
    13: stern.TEST_DATA,
    14: stern.SCORES,
    "gradwahl_stern": validation.STERN_VALIDATION,
    "spielwiese_ueberanpassung": playground_scene.create_scene().replace_defaults({"degree": 6}),
    "gradwahl_auto": validation.CAR_VALIDATION,
    "lernkurven": simulation.LEARNING_CURVES,
    "extrapolation_sinus": simulation.EXTRAPOLATION,
}
