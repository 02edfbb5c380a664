"""Abbildung 11 and 13 to 15 with `data=` and `test_data=`."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import reglab
from reglab.course import figures
from reglab.course.figures.custom_data import create_custom_scene
from reglab.errors import UserFacingError
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.plotting.marks import OUT_OF_RANGE_NOTE
from reglab.plotting.panel import format_footnote
from reglab.plotting.primitives import Label, Line
from reglab.plotting.style import TRAIN_SCORE
from reglab.plotting.ticks import estimate_text_width
from reglab.workflow.axes import GRID_LINE, compute_spaced_ticks
from reglab.workflow.scatter_tables import create_scatter_data
from support.figure_driver import collect_texts, generate_boundary_values

NUMBERS = (11, 13, 14, 15)
UNIT_PANEL = {"box": (0, 0, 200, 200), "xlim": (0, 1), "ylim": (0, 1)}


def create_table(row_count, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, row_count)
    return pd.DataFrame({"Dosis": x, "Wirkung": np.sin(x) + rng.normal(0, 0.3, row_count)})


def create_scene(number, data, test_data=None):
    return create_custom_scene(number, create_scatter_data(data, test_data))


def read_text(scene, **values):
    """Return the foreground's texts, one per line. No backdrop is drawn."""
    panels = scene.draw_foreground(
        [UNIT_PANEL] * len(scene.grid.panel_names), scene.defaults | values
    )
    return "\n".join(collect_texts(panels)).replace("\u202f", " ")


def read_scores(scene, **values):
    matches = re.findall(r"R² = ([−\d,]+)", read_text(scene, **values))
    return [float(text.replace("−", "-").replace(",", ".")) for text in matches]


def fit_peer(table, degree):
    steps = StandardScaler(), PolynomialFeatures(degree), LinearRegression(tol=1e-12)
    return make_pipeline(*steps).fit(table[["Dosis"]], table["Wirkung"])


def score_peer(peer, table):
    return peer.score(table[["Dosis"]], table["Wirkung"])


@pytest.mark.parametrize("row_count", [30, 100_000])
def test_scores_are_those_of_scikit_learn_on_all_rows(row_count):
    train, test = create_table(row_count), create_table(row_count // 2, seed=1)
    data = create_scatter_data(train, test)
    gallery, points, scores, ridge = (create_custom_scene(number, data) for number in NUMBERS)
    gallery_scores = read_scores(gallery)
    for degree in (1, 3, 9):
        peer = fit_peer(train, degree)
        expected = [score_peer(peer, train), score_peer(peer, test)]
        assert gallery_scores[degree - 1] == pytest.approx(expected[0], abs=6e-7)
        assert read_scores(points, degree=degree, curve=True) == pytest.approx(expected, abs=6e-4)
        assert read_scores(scores, degree=degree) == pytest.approx(expected, abs=6e-4)
    for standardize in (False, True):
        steps = PolynomialFeatures(4), StandardScaler(with_std=standardize), Ridge(500)
        peer = make_pipeline(*steps).fit(train[["Dosis"]], train["Wirkung"])
        score = read_scores(ridge, degree=4, lam=500.0, standardize=standardize)[-1]
        assert score == pytest.approx(score_peer(peer, train), abs=6e-7)


def test_without_test_data_all_figures_use_the_rows_of_split_and_say_so():
    table = create_table(40)
    train, test, _, _ = reglab.split(table, table["Wirkung"])
    for number in NUMBERS:
        scene = create_scene(number, table)
        assert "Zufällig aufgeteilt in 32 Trainings- und 8 Testzeilen" in read_text(scene)
        assert read_scores(scene) == read_scores(create_scene(number, train, test))
    assert "aufgeteilt" not in read_text(create_scene(14, train, test))


def test_the_course_tables_give_the_course_scores():
    live = reglab.figure(14, data=reglab.load("stern"), test_data=reglab.load("stern_test"))
    for degree in range(1, 10):
        expected = read_scores(figures.get_scene(14), degree=degree)
        assert read_scores(live.scene, degree=degree) == expected


@pytest.mark.parametrize("number", NUMBERS)
def test_the_figure_names_the_table_and_nothing_of_the_course(number, tmp_path):
    table = create_table(20).rename(columns={"Dosis": "<b>$a$"})
    live = reglab.figure(number, data=table, degree=3)
    live.save(tmp_path / "figure.svg")
    svg, html = (tmp_path / "figure.svg").read_text(encoding="utf-8"), str(live.description)
    assert f"Abbildung {number}" in svg and "&lt;b&gt;$a$" in svg and "Wirkung" in svg
    assert "<b>" not in html
    assert not re.search(r"D\*|konstruiert|[Zz]ehn", svg + html + repr(live))


def test_a_large_table_is_sampled_and_its_source_stays_small():
    table = create_table(100_000)
    scene = create_scene(14, table)
    assert "400 der 80 000 Trainingszeilen und 200 der 20 000 Testzeilen" in read_text(scene)
    assert len(json.dumps(scene.source)) < 30_000
    train = scene.source["data"]["train"]
    assert len(set(train["x"])) == 400


@pytest.mark.parametrize("number", NUMBERS)
def test_the_source_recreates_the_figure_and_holds_only_what_is_shown(number):
    table = create_table(1000)
    table.insert(0, "Gehalt", np.random.default_rng(1).choice([54321.5, 65432.5], 1000))
    table.insert(0, "Name", "Erika")
    scene = create_scene(number, table)
    text = json.dumps(scene.source)
    assert not re.search(r"Gehalt|Name|Erika|54321\.5", text)
    assert (scene.source["data"]["test"] is None) == (number in (11, 15))
    restored = figures.get_scene(json.loads(text))
    assert (restored.summary, read_text(restored)) == (scene.summary, read_text(scene))


def test_of_several_features_the_strongest_suitable_one_is_used():
    table = reglab.load("auto").sort_values("Reichweite (mpg)")
    target = table["Reichweite (mpg)"]
    table.insert(0, "Nr", range(len(table)))
    table.insert(0, "Konstante", 1.0)
    table.insert(0, "Fast leer", target.where(table["Nr"] % 100 == 0))
    text = read_text(create_scene(14, table))
    assert "Von 10 Merkmalen zählt nur „Gewicht (lb)“" in text
    test = table[["Reichweite (mpg)", "Zylinder"]]
    assert "nur „Zylinder“" in read_text(create_scene(14, table, test))


def test_incomplete_rows_are_left_out_and_counted():
    train, test = create_table(20), create_table(10, seed=1)
    expected = read_scores(create_scene(14, train[3:], test[1:]))
    train = train.astype("Float64")
    train.iloc[0, 0], train.iloc[1, 1], train.iloc[2, 0] = pd.NA, pd.NA, np.inf
    test.iloc[0, 1] = np.nan
    scene = create_scene(14, train, test)
    assert read_scores(scene) == expected
    assert "3 Zeilen der Tabelle mit Lücke" in read_text(scene)
    assert "1 Zeile der Testdaten mit Lücke" in read_text(scene)


@pytest.mark.parametrize(
    ("names", "is_reversed", "note"),
    [
        (["Dosis", "Wirkung"], True, ""),
        (["DOSIS ", "wirkung"], True, "„wirkung“ der Testdaten gilt als „Wirkung“"),
        (["a", "b"], False, "„a“ der Testdaten gilt als „Dosis“"),
    ],
)
def test_test_columns_match_by_name_or_else_by_position(names, is_reversed, note):
    train, test = create_table(20), create_table(10, seed=1)
    renamed = test.set_axis(names, axis=1)
    scene = create_scene(14, train, renamed.iloc[:, ::-1] if is_reversed else renamed)
    assert read_scores(scene) == read_scores(create_scene(14, train, test))
    assert note in read_text(scene)


@pytest.mark.parametrize("lam", [0.0, 1e6])
def test_the_score_axis_covers_every_score_and_its_ticks_are_true(lam):
    table = create_table(100)
    scene = create_scene(14, table.assign(Wirkung=table["Wirkung"] + 3 * table["Dosis"]))
    values = scene.defaults | {"degree": 1, "lam": lam}
    panel, _ = scene.draw_foreground([UNIT_PANEL] * 2, values)
    assert OUT_OF_RANGE_NOTE not in format_footnote([panel])
    ticks = [float(mark.text.replace(",", ".")) for mark in panel.marks if isinstance(mark, Label)]
    lines = [mark for mark in panel.marks if isinstance(mark, Line)]
    tick_positions = [line.points[0, 1] for line in lines if line.style == GRID_LINE]
    slope, intercept = np.polyfit(tick_positions, ticks, 1)
    (curve,) = (line for line in lines if line.style == TRAIN_SCORE)
    expected = read_scores(scene, **values)[0]
    assert slope * curve.points[0, 1] + intercept == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("is_date", [True, False])
@pytest.mark.parametrize("width", [100, 170])
def test_a_narrow_axis_has_two_ticks_that_do_not_collide(width, is_date):
    rng = np.random.default_rng(0)
    for low, length in zip(rng.uniform(1e4, 2e4, 100), 10 ** rng.uniform(0, 4, 100), strict=True):
        ticks, labels = compute_spaced_ticks((low, low + length), width, is_date)
        assert len(ticks) >= 2
        assert np.diff(ticks).min() / length * width > estimate_text_width(labels[0], 11)


def test_few_rows_and_bad_scores_are_explained():
    text = read_text(create_scene(14, create_table(5)), degree=9)
    assert "3 Trainings- und 2 Testzeilen" in text and "Ab Grad 3" in text
    train = create_table(20)
    assert "Test-R² unter 0" in read_text(
        create_scene(14, train, train.assign(Wirkung=-train["Wirkung"]))
    )
    text = read_text(create_scene(13, train, train[:1]), curve=True)
    assert "Test-R² = nicht definiert" in text and "verschiedene Zielwerte" in text


@pytest.mark.parametrize(
    ("transform", "tick_label"),
    [
        (lambda x: 1990 + 5 * x, ">2000<"),
        (lambda x: 1.7e12 + 1000 * x, ">Dosis − 1,7·10¹²<"),
        (lambda x: 1e-30 * x, ">2·10⁻³⁰<"),
        (lambda x: pd.Timestamp("2020-01-01", tz="UTC") + pd.to_timedelta(365 * x, "D"), ">2022<"),
        (lambda x: pd.to_timedelta(x, "D"), ">Dosis (Tage)<"),
    ],
    ids=["years", "timestamps", "tiny", "dates", "durations"],
)
@pytest.mark.filterwarnings("error")
def test_the_unit_of_x_changes_only_the_axis(transform, tick_label):
    table = create_table(40)
    converted = table.assign(Dosis=transform(table["Dosis"]))
    expected = read_scores(create_scene(11, table))
    assert read_scores(create_scene(11, converted)) == pytest.approx(expected, abs=2e-6)
    renderer = FrameRenderer(create_scene(15, converted))
    assert tick_label in renderer.get_layout(False).strips[0].svg
    for values in generate_boundary_values(renderer.scene):
        assert "nicht definiert" not in "".join(renderer.render_frame(values)["slots"])


TABLE = create_table(10)


@pytest.mark.parametrize(
    ("name", "data", "test_data", "message"),
    [
        (12, TABLE, None, "nur Abbildung 11, 13, 14 und 15, nicht Abbildung 12"),
        ("lernkurven", None, TABLE, "nicht Abbildung 'lernkurven'"),
        (14, None, TABLE, "Ergänzen Sie data="),
        (14, "daten.csv", None, "nicht str.*read_table"),
        (14, TABLE[["Dosis"]], None, "mindestens zwei Spalten"),
        (14, TABLE[:0], None, "keine Zeilen"),
        (14, TABLE[:4], None, "mindestens 5 vollständige Zeilen, die Tabelle hat 4"),
        (11, TABLE[:1], TABLE, "mindestens 2 vollständige Zeilen"),
        (14, TABLE.assign(Wirkung=["1", "viel"] * 5), None, "letzte Spalte.*Text wie „viel“"),
        (14, TABLE.assign(Wirkung=True), None, "Ja/Nein"),
        (14, TABLE.assign(Dosis="1,5"), None, "„Dosis“ enthält Text wie „1,5“"),
        (14, TABLE.assign(Dosis=3), None, "„Dosis“ hat in allen Trainingszeilen denselben Wert"),
        (14, TABLE.assign(Wirkung=0.1), None, "„Wirkung“ hat in allen Trainingszeilen"),
        (14, TABLE.assign(Dosis=np.nan), None, "„Dosis“ der Tabelle ist leer"),
        (14, TABLE * 1e200, None, "andere Einheit"),
        (14, TABLE.set_axis(["a", "a"], axis=1), None, "heißen gleich"),
        (14, TABLE, TABLE.set_axis(["a", "b"], axis=1).assign(c=1), "fehlt die Spalte „Dosis“"),
        (14, TABLE, TABLE.set_axis(["Wirkung", "b"], axis=1), "fehlt die Spalte „Dosis“"),
        (14, TABLE, TABLE.assign(Dosis="hoch"), "„Dosis“ der Testdaten braucht Zahlen"),
        (14, TABLE, TABLE[:1], "Test-R² ist nicht definiert"),
    ],
)
def test_unusable_input_names_its_cause(name, data, test_data, message):
    with pytest.raises(UserFacingError, match=message):
        reglab.figure(name, data=data, test_data=test_data)
