"""Figures of chapter 7: classification."""

from reglab.course.figures.chapter_07 import boundaries, geometry, limits, margin

FIGURES = {
    "klassen_schwelle": boundaries.THRESHOLD,
    "skalarprodukt": geometry.PRODUCT,
    "hyperebene_2d": geometry.LINE,
    "hessesche_normalform": geometry.HESSE,
    "hyperebene_3d": geometry.PLANE,
    "grenze_von_hand": boundaries.BY_HAND,
    "pinguine_einordnen": boundaries.PENGUINS,
    "trennende_geraden": limits.MANY_LINES,
    "zufaellige_merkmale": limits.NOISE,
    "gekruemmte_grenze": limits.CURVED,
    "ferner_punkt": limits.FAR_POINT,
    "breitester_streifen": margin.MARGIN,
    "verlust_je_beispiel": margin.LOSS,
}
