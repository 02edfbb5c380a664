"""The numbers of chapter 7, and what its text tells the reader to try."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

import reglab
from reglab.course.figures.chapter_07 import FIGURES, parts, samples
from reglab.formatting import format_number
from reglab.plotting.primitives import Handle, Label, Line
from reglab.plotting.style import BLUE, ORANGE, TEST, TRAIN
from support.course_files import get_code_cells
from support.figure_driver import find_marks, get_renderer, perform_gesture, read_text, read_title


def read_text_lines(name, **values):
    return read_text(name, **values).splitlines()


def count_reference_errors(X, y):
    return sum(np.sign(LinearRegression().fit(X, y).predict(X)) != y)


@pytest.mark.parametrize(
    "text",
    [
        f"θ = {np.round([533 / 7, 2 / 7, -19 / 35], 3)}",
        "mit @: 32\n",
        "cos φ = 32.000",
        f"Abstand zum Ursprung: {4 / math.sqrt(14):.3f}",
        f"(1; 3; 2): +{9 / math.sqrt(14):.3f}",
        f"7 Punkte: Grenze bei {61 / 7 - (1691 - 61**2 / 7) / (49 - 61 / 7) / 7:.2f}",
    ],
)
def test_the_notebook_prints(text):
    assert any(text in out.get("text", "") for cell in get_code_cells(7) for out in cell.outputs)


def test_the_notebook_simulates_the_people_of_the_figures():
    names = {"np": np}
    for cell in get_code_cells(7):
        if "X_three" in cell.source:
            exec(cell.source, names)
    X, y = samples.people()
    assert X[:3].tolist() == [[91, 190], [60, 170], [41, 160]]
    assert np.array_equal(names["X"], X)
    assert np.array_equal(names["y"], y)


@pytest.mark.parametrize("key", ["marker", "color"])
def test_classes_look_like_neither_each_other_nor_training_and_test_data(key):
    assert len({style[key] for style in (parts.MINUS, parts.PLUS, TRAIN, TEST)}) == 4


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("klassen_schwelle", {}, ["Grenze bei 172,5 cm", "zusammen: 10 von 43"]),
        ("klassen_schwelle", {"threshold": -0.5}, ["falsch: 12 von 21", "falsch: 0 von 22"]),
        ("klassen_schwelle", {"threshold": 0.8}, ["falsch: 0 von 21", "falsch: 16 von 22"]),
        ("skalarprodukt", {}, ["⟨u, v⟩ = 10,00"]),
        ("skalarprodukt", {"angle": 90}, ["⟨u, v⟩ = 0,00"]),
        ("skalarprodukt", {"angle": 120}, ["⟨u, v⟩ = −10,00"]),
        ("hyperebene_2d", {"a1": 0, "a2": 2}, ["1·x₁ + 2·x₂ − 4 = 0"]),
        ("hyperebene_2d", {"beta1": -1, "beta2": -2}, ["−1·x₁ − 2·x₂ + 4 = 0"]),
        ("hyperebene_2d", {"beta1": 0, "beta2": 0}, ["Nullvektor"]),
        (
            "hessesche_normalform",
            {},
            [f"β₀ = {format_number(1.5 * math.sqrt(3), 2)}", "θ = (−2,00;"],
        ),
        ("hessesche_normalform", {"angle": 0, "x1": 2}, ["auf der Geraden"]),
        ("hessesche_normalform", {"angle": 0, "x1": 1}, ["β₀ = −1,00", "Gegenseite"]),
        ("hessesche_normalform", {"beta0": -2}, ["0,50·x₁ + 0,87·x₂ + 2,00 = 0"]),
        ("hessesche_normalform", {"angle": 240}, ["−0,50·x₁ − 0,87·x₂ − 2,00 = 0"]),
        ("grenze_von_hand", {}, ["KQ\n24,91\n20,55\n5\n"]),
        ("hyperebene_3d", {}, ["1·x₁ + 2·x₂ + 3·x₃ − 4 = 0", "4 / √14 = 1,069"]),
        ("hyperebene_3d", {"a3": -1}, ["1 / √14"]),
        ("hyperebene_3d", {"beta1": 0, "beta2": 0, "a3": -0.5}, ["= 0,500"]),
        ("hyperebene_3d", {"beta1": 0, "beta2": 0, "beta3": 0}, ["Nullvektor"]),
        ("pinguine_einordnen", {"task": "adelie_gentoo"}, ["\n0 von 265"]),
        ("pinguine_einordnen", {"task": "adelie_chinstrap"}, ["68 von 214", "keine Grenze"]),
        ("trennende_geraden", {"line": 1}, ["Klasse −1"]),
        ("trennende_geraden", {"line": 20}, ["Klasse +1"]),
        ("zufaellige_merkmale", {"n": 14}, ["14: 15 % falsch"]),
        ("zufaellige_merkmale", {"n": 15}, ["15: 0 % falsch"]),
        ("zufaellige_merkmale", {"n": 20}, ["nicht eindeutig"]),
        ("breitester_streifen", {"angle": 0}, ["trennt keine Gerade"]),
        ("verlust_je_beispiel", {"h": 3}, ["quadratisch: 4", "0/1: 0", "Hinge: 0"]),
        ("verlust_je_beispiel", {"h": -1}, ["quadratisch: 4", "0/1: 1", "Hinge: 2"]),
    ],
)
def test_the_figure_says(name, values, expected):
    text = read_text(name, **values)
    assert [part for part in expected if part not in text] == []


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.fixed_dictionaries(
        {
            name: st.sampled_from(control.values)
            for name, control in FIGURES["hessesche_normalform"].controls.items()
        }
    )
)
def test_the_perpendicular_drawn_ends_on_the_line_and_is_as_long_as_stated(values):
    marks = find_marks("hessesche_normalform", Line, **values)
    strokes = {line.style["color"]: line.points for line in marks if len(line.points) == 2}
    (start, end), (x, foot) = strokes[BLUE], strokes[ORANGE]
    along = (end - start) / math.dist(start, end)
    assert x.tolist() == [values["x1"], values["x2"]]
    assert (x - foot) @ along == pytest.approx(0, abs=1e-9)
    assert np.linalg.det([foot - start, along]) == pytest.approx(0, abs=1e-9)
    stated = read_text("hessesche_normalform", **values).replace("= −", "= ")
    assert f"β₀ = {format_number(math.dist(x, foot), 2)}" in stated


def read_hand_fit(angle, shift, length):
    shown = read_text_lines("grenze_von_hand", angle=angle, shift=shift, length=length)
    return [float(text.replace(",", ".")) for text in shown[shown.index("Hand") + 1 :][:3]]


def test_a_boundary_by_hand_can_win_in_every_error_but_the_squared_one():
    X, y = samples.people()
    residuals = y - LinearRegression().fit(X, y).predict(X)
    assert read_hand_fit(215, -1, 0.045)[1:] == [
        round(residuals @ residuals, 2),
        count_reference_errors(X, y),
    ]
    assert read_hand_fit(205, 0, 0.055)[0] < abs(residuals).sum()
    short, long = read_hand_fit(245, -2, 0.05), read_hand_fit(245, -2, 0.1)
    assert short[2] == long[2] == 3 < count_reference_errors(X, y)
    assert residuals @ residuals < short[1] < long[1]


def test_penguins_are_sexed_as_by_scikit_learn():
    birds = reglab.load("penguins").dropna()
    male, mass = birds["Geschlecht"] == "männlich", birds["Masse (g)"]
    wrong = count_reference_errors(birds[["Masse (g)", "Schnabelhöhe (mm)"]], np.where(male, -1, 1))
    assert f"{wrong} von 333 falsch" in read_text_lines("pinguine_einordnen")
    gentoo = birds["Art"] == "Eselspinguin"
    assert mass[gentoo & ~male].median() > mass[~gentoo & male].quantile(0.9)


def test_every_line_of_the_fan_separates():
    for line in FIGURES["trennende_geraden"].controls["line"].values:
        assert "Trainingsfehler: 0 von 12" in read_text_lines("trennende_geraden", line=line)


@pytest.mark.parametrize(("n", "exact"), [(18, False), (19, True), (40, True)])
def test_as_many_parameters_as_examples_hit_any_labels(n, exact):
    marks = find_marks("zufaellige_merkmale", Line, n=n)
    (minus,) = [line for line in marks if line.style.get("marker") == parts.MINUS["marker"]]
    assert np.allclose(minus.points[:, 1], -1) == exact


@pytest.mark.parametrize(
    ("degree", "lam", "percent"), [(1, 0, 48.9), (2, 0, 5.3), (9, 0, 21.6), (9, 1, 10.6)]
)
def test_curved_boundaries_err_as_those_of_scikit_learn(degree, lam, percent):
    columns = PolynomialFeatures(degree, include_bias=False)
    peer = make_pipeline(columns, StandardScaler(), RidgeClassifier(lam, solver="svd"))
    peer.fit(*samples.pattern("circle", 100, 1))
    assert 100 - 100 * peer.score(*samples.pattern("circle", 1000, 2)) == pytest.approx(percent)
    assert f"Test: {format_number(percent)} % falsch" in read_text_lines(
        "gekruemmte_grenze", degree=degree, lam=lam
    )


@pytest.mark.parametrize(("x1", "wrong"), [(15, 0), (16, 1), (30, 2), (31, 3)])
def test_a_far_point_on_the_right_side_causes_errors(x1, wrong):
    X, y = samples.separable()
    assert count_reference_errors(np.vstack([X, [x1, 6]]), np.append(y, 1)) == wrong
    text = read_text("ferner_punkt", x1=x1)
    assert f"mit ihm angepasst: {wrong} von 13" in text
    assert "ohne ihn angepasst: 0 von 13" in text


def test_the_widest_strip_is_that_of_a_support_vector_machine():
    machine = SVC(kernel="linear", C=1e6, tol=1e-8).fit(*samples.separable())
    beta = machine.coef_[0]
    text = read_text("breitester_streifen", angle=round(math.degrees(math.atan2(*beta[::-1]))))
    assert f"Breite: {format_number(2 / math.hypot(*beta), 2)}" in text
    assert f"{len(machine.support_)} Punkte" in text


@pytest.mark.parametrize(
    ("name", "start", "end", "expected"),
    [
        ("klassen_schwelle", (147, 0), (150, -0.52), {"threshold": -0.5}),
        ("klassen_schwelle", (172.5, -0.5), (160.5, 0), {"threshold": 0.8}),
        ("skalarprodukt", (2.5, 4.33), (-2.1, 2.1), {"angle": 135, "length": 3}),
        ("skalarprodukt", (2.5, 4.33), (-3, -1), {"angle": 180}),
        ("hyperebene_2d", (3, 3), (1, -1), {"beta1": -1, "beta2": -2, "a1": 2}),
        ("hyperebene_2d", (2, 1), (0, 2), {"a1": 0, "a2": 2, "beta1": 1}),
        ("hyperebene_2d", (-4, 4), (-4, 2), {"a1": 2, "a2": -1}),
        ("hessesche_normalform", (1.5, 2.6), (-1.5, -2.6), {"angle": 240, "beta0": 2}),
        ("hessesche_normalform", (4, 0), (2, -3.46), {"angle": 60, "beta0": -2}),
        ("hessesche_normalform", (4, 3), (-1, 0.5), {"x1": -1, "x2": 0.5}),
        ("grenze_von_hand", (66.5, 175.1), (75, 160), {"angle": 270, "length": 0.06}),
        ("grenze_von_hand", (75, 172), (78.8, 170.6), {"angle": 160, "shift": -4}),
        ("trennende_geraden", (0.2, 5.3), None, {"line": 20}),
        ("ferner_punkt", (30, 6), (16.2, 3), {"x1": 16}),
        ("breitester_streifen", (3.3, 6.2), (2.35, 5.77), {"angle": 45}),
        ("verlust_je_beispiel", (3, 7), (-1, 5), {"h": -1}),
    ],
)
def test_a_gesture_sets_what_it_stands_for(name, start, end, expected):
    assert expected.items() <= perform_gesture(name, start, end).items()


@pytest.mark.parametrize("beta0", [-3.0, -0.5, 0.0, 3.0])
def test_the_tip_of_the_unit_normal_follows_the_pointer_on_either_side_of_the_origin(beta0):
    start, end = ((beta0 + 1) * parts.direction(angle) for angle in (60, 130))
    assert perform_gesture("hessesche_normalform", start, end, beta0=beta0)["angle"] == 130


def test_in_space_the_support_and_the_normal_go_where_they_are_dragged():
    def get_handle_points(**values):
        handles = find_marks("hyperebene_3d", Handle, **values)
        return [handle.points[0] for handle in handles if handle.kind == "point"]

    (a, tip), front = get_handle_points(azimuth=0, elevation=0), {"azimuth": 0, "elevation": 0}
    assert (
        perform_gesture("hyperebene_3d", a, get_handle_points(a3=-1, **front)[0], **front)["a3"]
        == -1
    )
    moved = perform_gesture(
        "hyperebene_3d", tip, get_handle_points(beta1=-2, beta3=0, **front)[1], **front
    )
    assert [moved[f"beta{j}"] for j in (1, 2, 3)] == [-2, 2, 0]


@pytest.mark.parametrize("narrow", [False, True])
def test_each_side_is_named_on_that_side_and_clear_of_the_arrow(narrow):
    scene, layout = FIGURES["hyperebene_2d"], get_renderer("hyperebene_2d").get_layout(narrow)
    normals = set(itertools.product((-3, -1.5, 0, 0.5, 2, 3), repeat=2)) - {(0, 0)}
    for beta, a in itertools.product(normals, [(3, 2), (-3, 2), (3, -2), (2, 1), (-3, -2)]):
        values = dict(zip(scene.controls, (*beta, *a), strict=True))
        ax, _ = scene.draw_foreground(layout.panels, values)
        labels = {mark.text: mark.point for mark in ax.marks if isinstance(mark, Label)}
        arrow = ax.to_page(np.linspace(a, np.add(a, beta)))
        for text, sign in (("h > 0", 1), ("h < 0", -1)):
            assert sign * (labels[text] - a) @ beta > 0, values
            assert (abs(ax.to_page(labels[text]) - arrow) > (28, 13)).any(axis=1).all(), values


@pytest.mark.parametrize(
    ("name", "claim", "values"),
    [
        ("hyperebene_2d", "Eine Gerade", {"beta1": 0, "beta2": 0}),
        ("hyperebene_3d", "Eine Ebene", {"beta1": 0, "beta2": 0, "beta3": 0}),
        ("ferner_punkt", "ferner", {"x1": 7}),
    ],
)
def test_a_title_drops_its_claim_where_it_is_not_true(name, claim, values):
    assert claim in read_title(name)
    assert claim not in read_title(name, **values)
