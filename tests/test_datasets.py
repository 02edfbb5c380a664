import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes

import reglab
from reglab.resources import DATA

ROW_COUNTS_AND_TARGETS = {
    "ring": (10, "Ringfingerumfang (mm)"),
    "note": (10, "Note"),
    "houses": (10, "Preis (EUR)"),
    "stern": (10, "y"),
    "stern_test": (9, "y"),
    "auto": (392, "Reichweite (mpg)"),
    "penguins": (344, "Masse (g)"),
    "anscombe": (44, "y"),
    "diabetes": (442, "Krankheitsverlauf"),
}


@pytest.mark.parametrize("name", ROW_COUNTS_AND_TARGETS)
def test_rows_and_target(name):
    table = reglab.load(name)
    assert (len(table), table.columns[-1]) == ROW_COUNTS_AND_TARGETS[name]


def test_every_file_is_described():
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    assert [path.stem for path in DATA.glob("*.csv") if f"`{path.stem}`" not in readme] == []


def test_each_load_returns_a_new_table():
    table = reglab.load("stern")
    table.loc[0, "y"] = 0
    assert reglab.load("stern").loc[0, "y"] == 17


@pytest.mark.parametrize("name", ["Ring", "../data/ring", None])
def test_unknown_name_lists_the_choices(name):
    with pytest.raises(ValueError, match="gibt es nicht.*houses"):
        reglab.load(name)


def test_auto():
    auto = reglab.load("auto")
    x, y = auto["Leistung (hp)"], auto["Reichweite (mpg)"]
    assert_allclose(reglab.fit(x, y).theta, [39.935861, -0.157845], rtol=0, atol=5e-7)
    errors = [reglab.cross_validate(x, y, k=392, degree=degree).mse for degree in range(1, 6)]
    expected = [24.231514, 19.248213, 19.334984, 19.424430, 19.033214]
    assert_allclose(errors, expected, rtol=0, atol=5e-7)


def test_penguins():
    penguins = reglab.load("penguins")
    assert penguins["Art"].is_monotonic_increasing
    assert penguins["Geschlecht"].isna().sum() == 11
    rows = penguins[["Flossenlänge (mm)", "Masse (g)"]].dropna().to_numpy()
    assert len(rows) == 342
    assert_allclose(reglab.fit(*rows.T).theta, [-5780.831, 49.686], rtol=0, atol=5e-4)


def test_anscombe():
    sets = dict(list(reglab.load("anscombe").groupby("Datensatz")))
    assert list(sets) == ["I", "II", "III", "IV"]
    for rows in sets.values():
        assert_allclose(reglab.fit(rows.x, rows.y).theta, [3, 0.5], rtol=0, atol=5e-3)
    x, y = sets["I"].x, sets["I"].y
    model = reglab.fit(x, y)
    actual = [*model.theta, reglab.r2(y, model.predict(x))]
    assert_allclose(actual, [3.0001, 0.5001, 0.6665], rtol=0, atol=5e-5)


def test_diabetes_is_unscaled():
    assert_allclose(reglab.load("diabetes"), load_diabetes(as_frame=True, scaled=False).frame)
