"""Figures of chapter 1: data, lines and planes, the error landscape, gradient descent."""

from reglab.course.figures import playground_scene
from reglab.course.figures.chapter_01 import descent, landscape, lines, planes, three_points

FIGURES = {
    1: lines.DATA,
    2: planes.DATA,
    "fehlerquadrate": three_points.SQUARES,
    3: lines.BY_HAND,
    4: planes.BY_HAND,
    "fehlerlandschaft": landscape.BOWL,
    "projektion": three_points.PROJECTION,
    5: lines.BEST,
    6: planes.BEST,
    "spielwiese": playground_scene.create_scene(),
    "viele_minima": landscape.TROUGH,
    "gradientenabstieg": descent.DESCENT,
    "abstieg_standardisiert": descent.SCALING,
}
