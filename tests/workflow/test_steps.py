"""Each step by itself: what it gives, what it says and what it refuses."""

import re
from html import escape

import numpy as np
import pandas as pd
import pytest

import reglab
from reglab.errors import InvalidValueError, UserFacingError
from reglab.workflow.missing_codes import find_missing_codes
from support.figure_driver import collect_texts

ODD = "Preis $ <b>netto</b> $"
CSV = f"Fläche;Zimmer;{ODD}\n".encode() + b"".join(
    b"%d,5;%d;%d\n" % (30 + 3 * i, 1 + i % 4, 900 + 31 * i + i * i % 17) for i in range(30)
)


def tell(button, name, size, start, piece=b""):
    about = {"id": 1, "name": name, "size": size, "start": start}
    button._handle_custom_msg(about, [memoryview(piece)])


def hand_in(content, name="meine.csv", size=None, lost=0):
    button, size = reglab.upload(), size or len(content)
    tell(button, name, size, 0)
    tell(button, name, size, 0, content[:7])
    tell(button, name, size, 7 + lost, content[7 + lost :])
    return button


def study():
    table = reglab.open_table()
    picks = reglab.pick_columns(table)
    X, y = reglab.examples(table, picks.target, picks.features)
    X_train, X_test, y_train, y_test = reglab.split(X, y)
    return table, picks, (X, y), reglab.tune(X_train, y_train), (X_test, y_test)


def test_auto_mpg_until_a_file_is_given_and_a_path_before_an_upload(tmp_path, capsys):
    assert reglab.open_table().equals(reglab.load("auto"))
    button = hand_in(CSV)
    reglab.upload()  # as Run All does
    assert reglab.open_table()["Fläche"][1] == 33.5
    (tmp_path / "andere.csv").write_text("a,b\n1,2\n3,5\n")
    assert list(reglab.open_table(tmp_path / "andere.csv")) == ["a", "b"]
    tell(button, "", 0, 0)
    reglab.open_table()
    said = capsys.readouterr().out.splitlines()
    assert [line.split()[2] for line in said] == ["Auto", "meine.csv", "andere.csv", "Auto"]
    assert "nicht die hochgeladene „meine.csv“" in said[2]


def test_an_upload_takes_the_arguments_of_read_table():
    with pytest.raises(InvalidValueError, match="keine hochgeladen"):
        reglab.open_table(decimal=",")
    hand_in(b"x;y\n1.200;3\n2.500;4\n")
    with pytest.raises(ValueError, match="decimal="):
        reglab.open_table()
    assert list(reglab.open_table(decimal=",")["x"]) == [1200, 2500]


def test_the_file_is_neither_widget_state_nor_output():
    button = hand_in(CSV)
    kept = str((button.get_state(), button._repr_mimebundle_()))
    assert "meine.csv" in kept and "33,5" not in kept


@pytest.mark.parametrize(
    ("fault", "cause"), [({"size": 10**9}, "zu groß"), ({"lost": 1}, "nicht vollständig")]
)
def test_a_failed_upload_keeps_the_last_file(fault, cause):
    hand_in(CSV)
    assert cause in hand_in(b"a,b\n1,2\n", "neu.csv", **fault).status
    assert reglab.open_table().attrs["source"] == "meine.csv"


def test_no_table_is_opened_while_a_file_is_under_way():
    tell(button := reglab.upload(), "gross.csv", 4 * len(CSV), 0, CSV)
    assert button.status.endswith("25 % …")
    with pytest.raises(InvalidValueError, match="noch übertragen"):
        reglab.open_table()


def test_picks_outlast_run_all_and_their_code_gives_the_same_examples():
    hand_in(CSV)
    table = reglab.open_table()
    reglab.pick_columns(table).handle_action("pick", {"target": "0", "x2": "on"})
    picks = reglab.pick_columns(reglab.open_table())
    assert (picks.target, picks.features) == ("Fläche", [ODD])
    names = {"reglab": reglab, "table": table}
    exec(picks.code, names)
    assert (list(names["X"]), names["y"].name) == ([ODD], "Fläche")
    assert reglab.pick_columns(reglab.load("auto")).target == "Reichweite (mpg)"


@pytest.mark.parametrize(
    ("names", "features", "told"),
    [
        (["Nr", "Fläche", "Miete"], ["Fläche"], True),
        (["Fläche", "Miete", "Index"], ["Fläche"], True),
        (["Kunde", "Lücke", "Gemischt", "Fläche", "Miete"], ["Fläche"], True),
        (["Tag", "Fläche", "Miete"], ["Tag", "Fläche"], False),
        (["Jahr", "Fläche", "Miete"], ["Jahr", "Fläche"], False),
        (["Kunden_ID", "Nr.", "Fläche", "Miete"], ["Fläche"], True),
        (["KW", "Fläche", "Miete"], ["KW", "Fläche"], False),
        (["Nr", "Miete"], ["Nr"], False),
        (["Miete", "Nr"], ["Nr"], False),
    ],
)
def test_a_running_number_is_offered_but_selected_only_without_another_feature(
    names, features, told
):
    i = np.arange(12)
    columns = {"Nr": i + 1, "Index": i, "Jahr": i + 2000, "Fläche": 30 + i * 7 % 23, "Miete": i**2}
    columns |= {
        "Kunde": i + 1001,
        "Lücke": i + 1 + (i > 4),
        "Gemischt": i * 7 % 12,
        "Tag": i + 45000,
        "KW": i + 1,
        "Kunden_ID": 10 * i,
        "Nr.": i.clip(1),
    }
    picks = reglab.pick_columns(pd.DataFrame(columns)[names])
    assert (picks.columns, picks.target, picks.features) == (names, "Miete", features)
    assert ("laufende Nummer" in repr(picks)) == told


def test_close_points_are_no_running_number_but_a_customer_id_is_one():
    points = [12, 15, 19, 10, 23, 14, 17, 21, 16, 18, 11, 13]
    table = pd.DataFrame({"KundenID": np.arange(12) * 7919 % 1000, "Stunden": np.arange(12) % 5})
    picks = reglab.pick_columns(table.assign(Punkte=points))
    assert (picks.target, picks.features) == ("Punkte", ["Stunden"])


def test_an_option_of_pandas_is_answered_with_the_options_that_there_are():
    with pytest.raises(UserFacingError, match="skiprows= gibt es nicht.*header"):
        reglab.open_table("meine.csv", skiprows=1)


def test_arrays_can_be_scored_and_a_row_of_the_table_forecast():
    *_, tuned, (X, y) = study()
    assert tuned.score(X.to_numpy(), y.to_numpy()).rmse == tuned.score(X, y).rmse
    assert tuned.forecast(X.iloc[[0]]).value == tuned.forecast(X.iloc[0].to_dict()).value
    with pytest.raises(UserFacingError, match="Erwartet wird ein Dictionary"):
        tuned.forecast(X)
    with pytest.raises(InvalidValueError, match="andere Spalten"):
        tuned.score(X.to_numpy()[:, 1:], y)


def test_a_leftover_last_says_which_lines_it_skips(tmp_path, capsys):
    (tmp_path / "lang.csv").write_bytes(CSV)
    table = reglab.open_table(tmp_path / "lang.csv", last=22)
    assert len(table) == 21
    for report in (capsys.readouterr().out, repr(reglab.overview(table))):
        assert re.search(r"übersprungen.*23.*31", report)


def readings(mark, low=0.1, high=12):
    values = np.random.default_rng(0).uniform(low, high, 40).round(1)
    values[[3, 17, 30]] = mark
    return pd.DataFrame({'CO "roh"': values, "t": np.arange(40) % 7})


@pytest.mark.parametrize("as_target", [False, True])
@pytest.mark.parametrize(
    "reading",
    [
        (-999,),
        (-200,),
        (-200, 640, 2040),
        (-200, 2, 400),
        (-99.9, -10, 30),
        (9999,),
        (-99.9, -15, 32),
        (-999, -2, 900),
        (0, 990, 1030),
    ],
)
def test_a_recurring_far_reading_is_asked_about_and_each_answer_works(reading, as_target, tmp_path):
    table, (a, b) = readings(*reading), ['CO "roh"', "t"][:: 1 if as_target else -1]
    with pytest.raises(InvalidValueError, match="3-mal.*unbekannt") as asked:
        reglab.examples(table, a, [b])
    everywhere, here, real = re.findall(
        r"(?:table|examples|darunter) (.*?)\.?$", str(asked.value), re.M
    )
    assert len(reglab.examples(table, a, [b], **eval(f"dict({real})"))[1]) == 40
    table.assign(t=table["t"] + 1).to_csv(tmp_path / "t.csv", index=False)
    reread = reglab.open_table(tmp_path / "t.csv", **eval(f"dict({everywhere})"))
    exec(here, {"table": table})
    assert [len(reglab.examples(t, a, [b])[1]) for t in (table, reread)] == [37, 37]


@pytest.mark.parametrize(
    ("marks", "levels"),
    [([-999], 2), ([-999], 3), ([-9], 5), ([98, 99], 5), ([-9999, -999], 30), ([77, 88, 99], 11)]
    + [([97, 98, 99], 5), ([-9, -8, -7], 5), ([-8, -5, -2, -1], 50), ([-1], 5), ([9], 5), ([9], 2)],
)
def test_marks_beside_few_levels_or_beside_each_other_are_asked_about(marks, levels):
    x = np.r_[np.repeat(marks, 3), 1 + np.arange(60) % levels]
    with pytest.raises(
        InvalidValueError, match=f"(?s)3-mal.*unbekannt.*missing={re.escape(str(marks))}"
    ):
        reglab.examples(pd.DataFrame({"x": x, "y": range(len(x))}), "y", "x")


@pytest.mark.parametrize(
    ("strays", "marks"),
    [
        ([-999], [-999]),
        ([9999], [9999]),
        ([-999] * 10 + [-9999], [-9999, -999]),
        ([999] * 10 + [1985], [999]),
        ([-99] * 10 + [1985], [-99]),
    ],
)
def test_a_code_among_ages_counts_once_and_beside_a_slip(strays, marks):
    x = [*range(18, 68), *strays]
    with pytest.raises(InvalidValueError, match=f"missing={re.escape(str(marks))}"):
        reglab.examples(pd.DataFrame({"x": x, "y": range(len(x))}), "y", "x")


def test_the_advice_to_trust_keeps_what_is_trusted_already():
    x = np.arange(30) % 5
    table = pd.DataFrame({"a": [*x, 99, 99], "b": [-9, -9, *x], "y": range(32)})
    with pytest.raises(InvalidValueError, match=r"trust=\[99, -9\]"):
        reglab.examples(table, "y", ["a", "b"], trust=99)


@pytest.mark.parametrize(
    "levels",
    [[0, 1, 3, 10, 30, 100, 300, 1000], [0, 1, 10, 100, 1000, 10000], [-10, 0, 10, 20, 30]]
    + [[0, 1000], [-1, 0, 1], range(-1, 30), range(199, 1000, 100), [0, 1, 3, 9]],
)
def test_the_steps_of_an_experiment_are_no_marks(levels):
    x = np.repeat(list(levels), 5)
    assert len(reglab.examples(pd.DataFrame({"x": x, "y": range(len(x))}), "y", "x")[1]) == len(x)


def test_whole_degrees_around_zero_are_seldom_taken_for_marks():
    rng = np.random.default_rng(0)
    columns = [[-3, -3, -1, 2, 8, 13, 17, 19, 18, 14, 9, 3], *rng.normal(8, 7, (200, 30)).round()]
    asked = [bool(find_missing_codes(pd.Series(column))) for column in columns]
    assert not asked[0] and sum(asked) <= 2


def test_a_feature_that_varies_by_rounding_alone_is_constant():
    table = pd.DataFrame({"x": range(30), "dt": np.diff(np.arange(31) * 0.1), "y": range(30)})
    assert list(reglab.examples(table, "y", ["x", "dt"])[0]) == ["x"]


def test_rows_are_dropped_only_for_used_columns_and_the_count_is_printed(capsys):
    table = pd.DataFrame({name: np.arange(14.0) for name in ("a", "unused", "same", "y")})
    table["same"] = 7.0
    table.loc[[0, 1], "a"] = table.loc[[1, 2], "y"] = table.loc[5:, ["unused", "same"]] = np.nan
    table.loc[3, "a"] = np.inf
    X, y = reglab.examples(table, "y", ["a", "same"])
    assert list(X) == ["a"] and list(y) == list(range(4, 14))
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Das Merkmal „same“ ist konstant und bleibt weg.",
        "10 von 14 Zeilen verwendet, 4 weggelassen:",
        "  Lücke in „a“: 2 Zeilen",
        "  Lücke in „y“: 2 Zeilen",
        "  Unendlicher Wert in „a“: 1 Zeile",
    ]


@pytest.mark.parametrize(
    ("target", "features", "cause"),
    [
        ("y", ["X"], "„X“ gibt es nicht"),
        ("word", ["x"], "Art Text"),
        ("y", ["word"], "„word“ ist konstant"),
        ("day", ["x"], "Art Datum"),
        ("y", ["x", "y"], "nicht zugleich Merkmal"),
        ("y", [None], "„None“ gibt es nicht"),
        ("y", [], "mindestens ein Merkmal"),
        ("y", ["same"], "mindestens ein Merkmal"),
        ("same", ["x"], "ist konstant"),
        ("y", ["rare"], "Lücke in „rare“: 9 Zeilen"),
    ],
)
def test_unfit_columns_are_refused_with_the_cause(target, features, cause):
    x = np.arange(12.0)
    table = pd.DataFrame({"x": x, "y": x**2, "word": "a", "same": 1})
    table["day"], table["rare"] = pd.to_datetime(x, unit="D"), np.where(x < 3, x, np.nan)
    with pytest.raises(UserFacingError, match=cause):
        reglab.examples(table, target, features)


def test_five_rows_get_their_slope_and_code_that_writes_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame({"I (A)": [0.5, 1, 1.5, 2, 2.5], 'U "a" (V)': [2.1, 3.9, 6.2, 7.8, 10.1]})
    with pytest.raises(ValueError, match=r"Steigung = \(3,98 ± 0,12\) V/A") as raised:
        reglab.examples(table, 'U "a" (V)')
    code = str(raised.value).partition("neuen Zelle:\n")[2]
    exec(code, {"reglab": reglab, "table": table})
    assert "(3,98 ± 0,12) V/A" in (tmp_path / "versuch.html").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match=r"mindestens 10(?s:.*)Abschnitt 8\.9\)\.$"):
        reglab.examples(table.head(2), 'U "a" (V)')


def test_columns_may_be_named_by_numbers():
    X, y = reglab.examples(pd.DataFrame(np.arange(36).reshape(12, 3)), 2, [0, 1])
    assert (list(X), list(y)) == (["0", "1"], list(range(2, 36, 3)))
    assert reglab.tune(X, y).forecast({0: 15, 1: 16}).value == pytest.approx(17, abs=1e-4)


def test_a_table_without_two_usable_columns_offers_no_picks():
    with pytest.raises(InvalidValueError, match="mindestens zwei Spalten.*„Ort“ ist eine Kennung"):
        reglab.pick_columns(pd.DataFrame({"Ort": ["a", "b"], "y": [1, 2]}))


def test_the_overview_sums_up_each_kind_of_column():
    table = pd.DataFrame({"a": ["x", "y"], "b": [None, "x"], "c": [2.5, -1], "d": np.nan, "e": 7})
    values = [row[3] for row in reglab.overview(table).rows[1:]]
    assert values == ["2 verschiedene", "immer x", "−1 bis 2,5", "keine", "immer 7"]


def test_an_odd_name_stays_letter_for_letter():
    hand_in(CSV)
    table, picks, _, tuned, test = study()
    html = reglab.overview(table).render_static_html()
    assert escape(ODD) in html and html.startswith('<div class="mathjax_ignore">')
    assert "Trennzeichen: Semikolon" in html
    assert ODD in picks.columns and ODD in repr(tuned.score(*test))
    assert (
        escape(ODD) in picks.render_html()
        and ODD not in picks.render_html() + picks.render_static_html()
    )
    assert escape(ODD) in tuned._repr_html_()
    scene = tuned.plot_residuals().scene
    assert any(
        t.endswith(ODD)
        for t in collect_texts(scene.draw_foreground(scene.render_layout().panels, scene.defaults))
    )
