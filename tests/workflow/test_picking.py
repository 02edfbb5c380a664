"""The column picker, and the card that answers `tune`'s question about dependent rows."""

import numpy as np
import pandas as pd
import pytest

import reglab
from reglab.errors import InvalidValueError
from reglab.workflow.picking import REMEMBERED, Dependence, DependenceQuestion


def make_visits():
    """Twelve visits of five persons, whose levels do not follow from their age."""
    person, visit = np.divmod(np.arange(60), 12)
    return pd.DataFrame(
        {
            "Nr": np.arange(1001, 1061),
            "Person": np.array(list("ABCDE"))[person],
            "Alter": np.array([23, 35, 41, 58, 66])[person],
            "Besuch": visit + 1,
            "nüchtern": visit % 2 == 0,
            "Datum": pd.Timestamp("2024-01-01") + pd.to_timedelta(7 * visit + person, "D"),
            "Wert": np.array([60, 82, 55, 58, 80])[person] + (person + 2 * visit + 2) % 3 - 1,
        }
    )


def click(picks, dependence=(), unchecked=(), **fields):
    """Send the form as it stands, with the given changes."""
    for index, name in enumerate(picks.columns):
        if name in picks.features and name not in unchecked:
            fields[f"x{index}"] = "on"
    fields["target"] = str(picks.columns.index(picks.target))
    fields["dependence"] = str(picks.dependences.index(Dependence(*dependence)))
    picks.handle_action("pick", fields)


def test_text_boolean_and_date_columns_are_features_but_no_targets():
    picks = reglab.pick_columns(make_visits())
    assert (picks.target, set(picks.features)) == (
        "Wert",
        {"Person", "Alter", "Besuch", "nüchtern", "Datum"},
    )
    assert "Nr" in picks.columns and "nicht voreingestellt: „Nr“" in repr(picks)
    target_options = picks.render_html().partition("</select>")[0]
    assert "Alter" in target_options and "Person" not in target_options
    assert (picks.groups, picks.time, picks.independent, picks.log_target) == (
        *(None, None),
        *(False, False),
    )


def test_a_category_that_defines_the_groups_stops_being_a_feature():
    table = make_visits()
    click(picks := reglab.pick_columns(table), ("groups", "Person"))
    assert picks.groups.equals(table["Person"]) and "Person" not in picks.features


@pytest.mark.parametrize(
    "dependence", [(), ("independent",), ("groups", "Person"), ("time",), ("time", "Datum")]
)
def test_a_selection_outlasts_run_all_and_its_code_a_restart(dependence):
    table = make_visits()
    click(picks := reglab.pick_columns(table), dependence, unchecked=["Besuch"], log="on")
    assert picks.log_target and picks.selection.dependence == Dependence(*dependence)
    assert reglab.pick_columns(table).selection == picks.selection
    REMEMBERED.clear()
    exec(picks.code, variables := {"reglab": reglab, "table": table})
    assert variables["picks"].selection == picks.selection
    assert set(variables["X"]) == set(picks.features)


def test_edited_arguments_take_precedence_over_an_earlier_click():
    click(reglab.pick_columns(make_visits()), ("independent",))
    picks = reglab.pick_columns(make_visits(), target="Alter", time=True)
    assert (picks.target, picks.time, picks.independent) == ("Alter", True, False)


def test_a_remembered_column_that_is_gone_is_dropped():
    click(reglab.pick_columns(make_visits()), ("time", "Datum"))
    picks = reglab.pick_columns(make_visits().drop(columns="Datum"))
    assert picks.time is None and "Datum" not in picks.features


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": "Person"}, "„Person“ passt nicht zu target="),
        ({"features": ["Wert"]}, "„Wert“ passt nicht zu features="),
        ({"groups": "Tippfehler"}, "groups=. Zur Wahl: „Person“"),
        ({"time": "Person"}, "time=. Zur Wahl: .*„Datum“"),
        ({"groups": "Person", "independent": True}, "nur eines"),
    ],
)
def test_an_unsuitable_argument_is_refused(arguments, cause):
    with pytest.raises(InvalidValueError, match=cause):
        reglab.pick_columns(make_visits(), **arguments)


def test_each_button_answers_the_question():
    table = make_visits()

    def tune(picks):
        X, y = reglab.examples(table, picks.target, picks.features)
        return reglab.tune(
            X, y, groups=picks.groups, time=picks.time, independent=picks.independent
        )

    def pick():
        return reglab.pick_columns(table, features=["Alter", "Besuch"])

    with pytest.raises(reglab.DependentRowsError) as question:
        tune(pick())
    card = DependenceQuestion(pick(), question.value)
    assert card.render_html().count("<button") == len(question.value.answers) >= 3
    for index, answer in enumerate(question.value.answers):
        card.handle_action(str(index), {})
        assert pick().selection.dependence == (answer.keyword, answer.value)
        assert tune(pick()).has_independent_rows == (answer.keyword == "independent")
    index = pick().dependences.index(("groups", "Person"))
    card.handle_action("pick", {"dependence": str(index)})
    assert pick().groups.name == "Person" and "Run All" in card.render_html()
