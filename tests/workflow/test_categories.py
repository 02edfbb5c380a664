"""Text, yes/no and date columns as features, and their effects."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.errors import InvalidValueError, UserFacingError
from reglab.workflow.default_columns import suggest_columns

pytestmark = pytest.mark.filterwarnings("error")


def simulate_insurance(row_count=600, seed=0):
    """Smoking costs 1,400 more for each point of BMI."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "Alter": rng.integers(18, 65, row_count),
            "BMI": rng.normal(30, 6, row_count),
            "Raucher": rng.choice(["nein", "ja"], row_count, p=[0.8, 0.2]),
            "Region": rng.choice(["Nord", "Süd", "Ost"], row_count, p=[0.5, 0.3, 0.2]),
        }
    )
    smoking = (X["Raucher"] == "ja") * (23_700 + 1400 * (X["BMI"] - 30))
    return X, (260 * X["Alter"] + smoking + rng.normal(0, 2000, row_count)).rename("Kosten")


def test_penguin_effects_are_those_of_least_squares():
    X, y = reglab.examples(reglab.load("penguins"), "Masse (g)", ["Flossenlänge (mm)", "Art"])
    tuned = reglab.tune(X, y, [1])
    assert (len(y), tuned.lam, tuned.train.features[1].reference) == (342, 0, "Adeliepinguin")
    for key, expected, tolerance in [
        ("Flossenlänge (mm)", (40.7054, 3.0710), 1e-4),
        (("Art", "Eselspinguin"), (266.81, 95.26), 1e-2),
        (("Art", "Zügelpinguin"), (-206.51, 57.73), 1e-2),
    ]:
        effect = tuned.effects[key]
        assert (effect.value, effect.standard_error) == pytest.approx(expected, abs=tolerance)
    assert reglab.r2(y, tuned.model.predict(X)) == pytest.approx(0.782648, abs=1e-6)
    assert tuned.model.theta[1:] == pytest.approx([40.7054, 266.81, -206.51], abs=1e-2)
    with pytest.raises(InvalidValueError, match="'Art', 'Eselspinguin'"):
        tuned.effects["Art"]


def test_an_interaction_is_found_and_the_effect_is_the_mean_difference():
    X, y = simulate_insurance()
    tuned = reglab.tune(X, y)
    assert (tuned.degree, tuned.lam, tuned.interactions) == (2, 0, ["BMI × Raucher"])
    reference = smf.ols(
        "Kosten ~ Alter + Region + Raucher * I(BMI - BMI.mean())",
        X.assign(Kosten=y, Raucher=(X["Raucher"] == "ja") * 1),
    ).fit()
    effect = tuned.effects["Raucher"]
    assert effect.value == pytest.approx(reference.params["Raucher"])
    assert effect.standard_error == pytest.approx(reference.bse["Raucher"])
    assert effect.value == pytest.approx(23_700, rel=0.03)
    assert tuned.predict(X).value == pytest.approx(reference.fittedvalues)
    for text in (repr(tuned), tuned._repr_html_()):
        assert "„ja“ statt „nein“" in text and "BMI × Raucher" in text


def test_the_effect_of_a_polynomial_is_its_mean_slope():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.uniform(0, 10, 80)})
    table["y"] = table["x"] ** 2 + rng.normal(size=80)
    tuned = reglab.tune(table[["x"]], table["y"], [2])
    expected = tuned.model.theta[1] + 2 * tuned.model.theta[2] * table["x"].mean()
    assert tuned.effects["x"].value == pytest.approx(expected, rel=1e-4)


def test_dummies_and_two_valued_numbers_are_never_squared():
    X, y = simulate_insurance()
    X["Kind"] = np.arange(len(X)) % 2
    tuned = reglab.tune(X, y + 30 * X["Kind"] * (X["Alter"] - 40) ** 2, [5])
    assert any("Alter" in name and "²" in name for name in tuned.model.names)
    for name in tuned.model.names:
        for factor in name.split("·"):
            assert not ("Kind" in factor or "[" in factor) or factor[-1] in ")]"
        assert name.count("[Region") <= 1


@settings(derandomize=True, max_examples=8, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([1e-6, 1e6]), st.sampled_from([0, 45_000]))
def test_units_and_column_order_do_not_change_the_predictions(seed, factor, offset):
    X, y = simulate_insurance(120, seed)
    converted = X.assign(BMI=X["BMI"] * factor, Alter=X["Alter"] + offset).iloc[:, ::-1]
    expected = reglab.tune(X, y, [1, 2], independent=True).predict(X).value
    actual = reglab.tune(converted, y, [1, 2], independent=True).predict(converted).value
    assert actual == pytest.approx(expected, abs=1e-3 * y.std())


def test_spellings_of_one_level_are_one_category():
    table = pd.DataFrame({"Raucher": ["Ja", "ja ", "JA", "Ja", "nein", " "] * 4})
    table["y"] = np.where(table["Raucher"] == "nein", 1, 5) + np.arange(24) % 4 / 100
    X, y = reglab.examples(table, "y", trust=table["y"])
    assert (set(X["Raucher"]), len(y)) == ({"Ja", "nein"}, 20)
    tuned = reglab.tune(table.loc[X.index, ["Raucher"]], y)
    assert tuned.train.features[0].levels == ("nein", "Ja")
    for spelling in ("ja", " JA", True, 1):
        assert tuned.forecast({"Raucher": spelling}).value == pytest.approx(5, abs=0.05)


@pytest.mark.parametrize(
    ("column", "levels"),
    [
        (pd.Series([True, True, False] * 8), ("nein", "ja")),
        (pd.Series([True, True, False] * 8, dtype="boolean"), ("nein", "ja")),
        (pd.Series(["b", "b", "a"] * 8), ("b", "a")),
        (pd.Series([7, 7, 3] * 8, dtype="category"), ("7", "3")),
        (pd.Series(pd.Categorical(["b", "b", "a"] * 8, ["a", "b"], ordered=True)), ("a", "b")),
    ],
)
def test_the_reference_is_no_the_first_in_order_or_the_most_frequent(column, levels):
    X, y = reglab.examples(pd.DataFrame({"g": column, "y": np.arange(24) % 5}), "y")
    tuned = reglab.tune(X, y)
    assert tuned.train.features[0].levels == levels
    assert tuned.forecast(X.median()).value == pytest.approx(tuned.predict(X).value[0])


def test_an_unseen_level_is_named_with_its_column():
    X, X_test, y, y_test = reglab.split(*simulate_insurance())
    tuned = reglab.tune(X, y)
    with pytest.raises(InvalidValueError, match="„Region“.*„West“.*„Nord“"):
        tuned.forecast(tuned.typical_values | {"Region": "West"})
    X_test.iloc[0, 3] = "West"
    assert "1 Testzeile hat „Region“" in repr(score := tuned.score(X_test, y_test))
    assert "„West“" in repr(score) and tuned.last_score is score

    prediction, shares = tuned.predict(X_test), X["Region"].value_counts(normalize=True)
    known = [tuned.predict(X_test.assign(Region=level)).value[0] for level in shares.index]
    assert np.isnan(prediction.value[0])
    assert prediction.reasons[0] == tuned.predict_table(X_test)["Hinweis"].iloc[0]
    assert "„West“ in „Region“" in prediction.reasons[0]
    assert score.rmse**2 == pytest.approx(
        np.mean((y_test - [shares @ known, *prediction.value[1:]]) ** 2)
    )


def test_a_level_of_one_row_gets_a_dummy_and_a_warning_and_an_id_is_left_out(capsys):
    X, y = simulate_insurance(100)
    X.loc[:2, "Region"] = ["Insel", "Alm", "Moor"]
    X["Name"] = [f"Kunde {i}" for i in range(100)]
    tuned = reglab.tune(X, y)
    assert tuned.train.features[3].levels == ("Nord", "Süd", "Ost", "Alm", "Insel", "Moor")
    assert "3 Werten auf einer einzigen Trainingszeile" in repr(tuned)
    assert "„Alm“, „Insel“, „Moor“" in repr(tuned) and "„Name“ ist kein Merkmal" in repr(tuned)
    assert tuned.lam == 0 and tuned.predict(X).value[:3] == pytest.approx(y[:3].to_numpy())
    assert tuned.predict(X).extrapolates.tolist() == [True] * 3 + [False] * 97
    assert "Name" not in reglab.examples(X.assign(Kosten=y), "Kosten")[0]
    assert "„Name“ ist eine Kennung" in capsys.readouterr().out


def test_levels_beyond_the_200_most_frequent_are_pooled():
    codes = np.r_[np.repeat(np.arange(200), 3), 200, 201, 202]
    X = pd.DataFrame({"Ort": [f"Ort {code}" for code in codes]})
    tuned = reglab.tune(X, codes % 7, [1], independent=True)
    assert tuned.train.features[0].levels[200:] == ("(seltene Werte)",)
    assert "3 Werte zu selten für einen eigenen Effekt („Ort 200“," in repr(tuned)
    assert tuned.predict(X.tail(3)).value == pytest.approx([5, 5, 5])  # the mean of 4, 5 and 6


def test_the_folds_divide_a_cell_of_equal_categories_but_no_copies():
    X = pd.DataFrame({"Ort": np.repeat(list("ABCDEFGHIJ"), 6)})
    y = np.repeat(np.arange(10) ** 2, 6) + np.tile([-1, -1, 0, 0, 1, 1], 10)
    tuned = reglab.tune(X, y)
    assert all((row ^ 1) in fold for fold in tuned.folds for row in fold)  # 0 and 1 are copies
    assert tuned.lam == 0 and tuned.predict(X[::6]).value == pytest.approx(np.arange(10) ** 2)


def test_a_level_that_a_fold_lacks_is_predicted_by_the_mean_of_the_others():
    X = pd.DataFrame({"Ort": ["A"] * 12 + ["B"] * 8 + ["C"]})
    y = np.r_[np.arange(12), 100 + np.arange(8), 40]
    tuned = reglab.tune(X, y, independent=True)
    (train,) = [fold.train for fold in tuned.validation_folds if 20 in fold.test]
    assert tuned.out_of_fold_predictions[20] == pytest.approx(y[train].mean())


def test_a_row_with_a_missing_value_keeps_its_position():
    X, y = simulate_insurance(100)
    table = X.head(4).astype(object).assign(Notiz="x")
    table.loc[1, "BMI"], table.loc[2, "Region"] = "k. A.", None
    tuned = reglab.tune(X, y)
    prediction = tuned.predict(table)
    assert prediction.value[[0, 3]] == pytest.approx(tuned.model.predict(X)[[0, 3]])
    assert np.isnan(prediction.value[1:3]).all() and not prediction.extrapolates.any()
    assert list(prediction.reasons[1:3]) == [
        "Keine Vorhersage: „k. A.“ in „BMI“ ist keine Zahl.",
        "Keine Vorhersage: In „Region“ fehlt der Wert.",
    ]
    assert len(tuned.predict(X.head(0)).value) == 0
    with pytest.raises(InvalidValueError, match="fehlen diese Spalten: „BMI“"):
        tuned.predict(X.drop(columns="BMI"))
    with pytest.raises(UserFacingError, match="Lücke.*Zeile 2, Spalte „Region“"):
        reglab.tune(X.assign(Region=X["Region"].mask(X.index == 1)), y)


@pytest.mark.parametrize("timezone", [None, "Europe/Berlin"])
@pytest.mark.parametrize(
    ("step_days", "comparison", "effect"),
    [(1, "ein Tag später", 2), (30, "ein Jahr später", 730.5)],
)
def test_a_date_is_a_feature_in_days_or_years(step_days, comparison, effect, timezone):
    days = step_days * np.arange(60)
    dates = pd.Timestamp("2020-01-01", tz=timezone) + pd.to_timedelta(days, "D")
    X, y = reglab.examples(pd.DataFrame({"Datum": dates, "y": 2.0 * days}), "y")
    tuned = reglab.tune(X, y, time="Datum")
    assert tuned.effects["Datum"][2:4] == (comparison, pytest.approx(effect))
    assert tuned.forecast(X.median()).value == pytest.approx(y.median())
    forecast = tuned.forecast({"Datum": "2019-12-22"})
    assert forecast.value == pytest.approx(-20, abs=0.1) and forecast.extrapolates
    assert "22.12.2019" in repr(forecast)
    for invalid in ("bald", 3):
        with pytest.raises(InvalidValueError, match="„Datum“ braucht ein Datum"):
            tuned.forecast({"Datum": invalid})


@pytest.mark.parametrize(
    ("name", "values", "is_feature"),
    [
        ("Spannung", np.arange(1, 13), True),
        ("Kunde", np.arange(1001, 1013), False),
        ("Kunde", np.delete(np.arange(1, 14), 4), False),
        ("Nr", np.arange(1, 13), False),
    ],
)
def test_an_id_is_no_default_feature_but_a_setting_is(name, values, is_feature):
    i = np.arange(12)
    table = pd.DataFrame({name: values, "Ort": ["A", "B"] * 6, "y": i**2 % 17 / 2})
    assert suggest_columns(table).features == [name] * is_feature + ["Ort"]
    assert list(reglab.examples(table, "y", [name])[0]) == [name]
