"""Groups and time in `split`, `tune` and `score`, and the question about them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit

import reglab
from reglab.errors import InvalidValueError, UserFacingError

pytestmark = pytest.mark.filterwarnings("error")


def create_visits():
    person, visit = np.repeat(np.arange(5), 12), np.tile(np.arange(1, 13), 5)
    age, level = np.array([[23, 35, 41, 58, 66], [60, 82, 55, 58, 80]])[:, person]
    y = level + (person + 2 * visit) % 3 - 1
    names = np.array(["Ada", "Ben", "Cem", "Dana", "Eva"])[person]
    table = pd.DataFrame({"Person": names, "Alter": age, "Besuch": visit, "y": y})
    return table, table[["Alter", "Besuch"]], table["y"]


def create_random_walk():
    y = 100 + np.cumsum(np.random.default_rng(1).normal(size=150))
    return pd.DataFrame({"Tag": np.arange(150)}), pd.Series(y, name="y")


def test_repeated_measurements_draw_the_question_with_both_errors():
    X, _, y, _ = reglab.split(*create_visits()[1:])
    with pytest.raises(reglab.DependentRowsError, match="Gruppen") as raised:
        reglab.tune(X, y)
    error, unquestioned = raised.value, reglab.tune(X, y, independent=True)
    assert error.random_rmse == pytest.approx(unquestioned.winner.mse**0.5)
    assert error.block_rmse > 3 * error.random_rmse
    for rmse in (error.random_rmse, error.block_rmse):
        assert f"{rmse:.4g}".replace(".", ",") in error.question
    codes = [answer.code for answer in error.answers]
    assert codes == ['groups="Alter"', "time=True", "independent=True"]
    for answer in error.answers:
        assert answer.code in str(error)
        assert eval(f"dict({answer.code})") == {answer.keyword: answer.value}
        reglab.tune(X, y, **{answer.keyword: answer.value})


@pytest.mark.parametrize("seed", range(4))
def test_repeated_measurements_in_a_shuffled_file_draw_the_question(seed):
    table = create_visits()[0].sample(frac=1, random_state=seed, ignore_index=True)
    X, _, y, _ = reglab.split(table[["Alter", "Besuch"]], table["y"])
    with pytest.raises(reglab.DependentRowsError, match="neuen Werten von „Alter“") as raised:
        reglab.tune(X, y)
    assert [answer.code for answer in raised.value.answers] == [
        'groups="Alter"',
        "independent=True",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_repeated_settings_of_a_smooth_law_draw_no_question(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"Dosis": rng.integers(8, size=80), "Temperatur": rng.normal(size=80)})
    assert reglab.tune(X, X["Dosis"] ** 2 + X["Temperatur"] + rng.normal(size=80)).degree == 2


@pytest.mark.parametrize("is_split_by_group", [True, False])
@pytest.mark.parametrize("form", ["feature", "series", "text column"])
def test_scored_by_person_the_model_is_worse_than_the_mean(form, is_split_by_group):
    table, X, y = create_visits()
    groups = {"feature": "Alter", "series": table["Person"], "text column": "Person"}[form]
    X = X.assign(Person=table["Person"]) if form == "text column" else X
    X, X_test, y, y_test = reglab.split(X, y, groups=groups if is_split_by_group else None)
    tuned = reglab.tune(X, y, groups=groups)
    assert tuned.train.feature_names == ["Alter", "Besuch"]
    ages = [age for fold in tuned.folds for age in set(X["Alter"].iloc[fold])]
    assert len(ages) == len(set(ages))
    score = tuned.score(X_test, y_test)
    assert score.r2 < 0
    assert ("Gruppe auch im Training" in repr(score)) != is_split_by_group


@pytest.mark.parametrize("is_split_by_time", [True, False])
@pytest.mark.parametrize("time", ["Tag", True])
def test_a_random_walk_is_asked_about_and_scored_on_its_last_fifth(time, is_split_by_time):
    all_X, all_y = create_random_walk()
    X, X_test, y, y_test = reglab.split(all_X, all_y, time=time if is_split_by_time else None)
    with pytest.raises(reglab.DependentRowsError, match='Zeit: time="Tag"'):
        reglab.tune(X, y)
    tuned = reglab.tune(X, y, time=time)
    early = reglab.tune(all_X[:120], all_y[:120], time=time)
    model = reglab.fit(all_X[:120], all_y[:120], early.degree, early.lam, standardize=True)
    expected = reglab.r2(all_y[120:], model.predict(all_X[120:]))
    assert tuned.score(X_test, y_test).r2 == pytest.approx(expected) and expected < 0


def test_time_folds_are_those_of_scikit_learn():
    X, y = create_random_walk()
    tuned = reglab.tune(X, y, time="Tag")
    np.testing.assert_equal(
        list(map(tuple, tuned.validation_folds)), list(TimeSeriesSplit().split(X))
    )
    assert list(np.isnan(tuned.out_of_fold_predictions)) == [True] * 25 + [False] * 125
    assert np.isfinite(tuned.forecast({"Tag": 150}).upper)


@pytest.mark.parametrize("name", ["auto", "penguins"])
@pytest.mark.parametrize("numbers_only", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_the_course_tables_draw_no_question(name, numbers_only, seed):
    table = reglab.load(name)
    table = table.select_dtypes("number") if numbers_only else table
    X, X_test, y, y_test = reglab.split(*reglab.examples(table, table.columns[-1]), seed=seed)
    assert reglab.tune(X, y).score(X_test, y_test).r2 > 0.5


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.lists(st.integers(0, 9), min_size=2).filter(lambda v: len(set(v)) > 1), st.integers(0, 99)
)
def test_split_divides_no_group_and_tests_on_the_latest_rows(labels, seed):
    rows, labels = np.arange(len(labels)), np.array(labels)
    for keyword in ("groups", "time"):
        train, test, _, _ = reglab.split(rows, rows, 0.3, seed, **{keyword: labels})
        assert sorted([*train, *test]) == list(rows) and len(train) and len(test)
        assert not set(labels[train]) & set(labels[test])
    assert labels[train].max() < labels[test].min()


def test_arrays_need_the_test_rows_labels_in_score():
    table, X, y = create_visits()
    X, y, groups = X.to_numpy(), y.to_numpy(), table["Person"].to_numpy()
    tuned = reglab.tune(X[:48], y[:48], groups=groups[:48])
    with pytest.raises(InvalidValueError, match="auch in score groups"):
        tuned.score(X[48:], y[48:])
    assert "Keine Gruppe" in repr(tuned.score(X[48:], y[48:], groups=groups[48:]))
    with pytest.raises(InvalidValueError, match="time zuerst in reglab.tune"):
        tuned.score(X[48:], y[48:], time=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"groups": "Person"}, "keine Spalte „Person“"),
        ({"groups": "Alter", "time": "Besuch"}, "nur eines"),
        ({"groups": [1, 2]}, "verschieden lang"),
        ({"groups": True}, "Spaltenname"),
        ({"groups": [1] * 60}, "zwei"),
        ({"time": [1] * 60}, "zwei"),
        ({"time": ["Mai"] * 60}, "Text wie „Mai“"),
        ({"time": [np.nan, *range(59)]}, "1 von 60 Zeilen eine Lücke"),
        ({"time": pd.to_datetime(pd.Series([None, *range(59)]))}, "1 von 60 Zeilen eine Lücke"),
        ({"groups": pd.Series(range(30))}, "nicht aus derselben Tabelle"),
    ],
)
@pytest.mark.parametrize("function", [reglab.split, reglab.tune])
def test_invalid_groups_and_times_are_refused(function, arguments, cause):
    with pytest.raises(UserFacingError, match=cause):
        function(*create_visits()[1:], **arguments)


@pytest.mark.parametrize("index", [range(150), [f"Tag {i}" for i in range(150)]])
def test_a_second_file_follows_the_first_in_time(index):
    X, y = (part.set_axis(index) for part in create_random_walk())
    tuned = reglab.tune(X[:120], y[:120], time=True)
    X_test, y_test = (part[120:].reset_index(drop=True) for part in (X, y))
    score = tuned.score(X_test, y_test)
    assert score.r2 == pytest.approx(reglab.r2(y_test, tuned.model.predict(X_test)))
    assert "Alle Testzeilen liegen nach dem Training" in repr(score)


def test_a_series_of_the_first_table_does_not_label_a_second_table():
    table, X, y = create_visits()
    tuned = reglab.tune(X, y, groups=table["Person"])
    with pytest.raises(InvalidValueError, match="auch in score groups"):
        tuned.score(X + 1, y)
    assert "Keine Gruppe" in repr(tuned.score(X + 1, y, groups=table["Person"] + " jun."))
