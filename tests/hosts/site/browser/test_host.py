"""The browser's host, run natively: student code, stored verdicts and stored text."""

import json
import re

import pytest

import reglab
from reglab.hosts.site.browser.host import BrowserHost
from reglab.hosts.site.builder.kernel_extension import serialize_spec
from reglab.hosts.site.builder.serialization import serialize_value

MARKUP = """"'></textarea><img src=x>![](x)"""


def embed_card(card):
    serialized_spec, _ = serialize_spec(card.spec)
    return {"id": "card", "key": card.key, "spec": serialized_spec}


EXERCISE = embed_card(reglab.check("warm_up", ...)) | {
    "name": "warm_up",
    "mode": "run",
    "code": "warm_up = ...",
}


def send_request(**request):
    """Send `request` to a new host, as after a reload."""
    return json.loads(BrowserHost().handle_message(json.dumps(request)))


def request_card(card, state, **request):
    return send_request(card=card, states={card["key"]: state}, **request)


def run_code(card, code, earlier_cells=()):
    return send_request(card=card, code=code, earlier=earlier_cells)


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (reglab.check("warm_up", ...), ["exercise", "warm_up", None]),
        (reglab.practice("ridge", seed=12), ["practice", "ridge", 12]),
        (reglab.exam(3), ["exam", None, 3]),
    ],
)
def test_a_course_card_is_described_by_its_name_and_seed(card, expected):
    assert list(embed_card(card)["spec"].values()) == [*expected, None, ""]


def test_a_lecturers_quiz_is_created_from_its_fields_under_the_same_key():
    quiz = reglab.quiz(reglab.Quiz("Wie viele?", {"Drei": "Zu wenig.", "Vier": "Genau."}, right=1))
    reply = request_card(embed_card(quiz), {}, action="pick", fields={"option": "1"})
    assert reply["key"] == quiz.key
    assert reply["state"] == {"done": True, "picked": "Vier"}


@pytest.mark.parametrize(("answer", "expected"), [("7.25", "right"), ("5.5", "wrong")])
def test_value_mode_compares_with_the_precomputed_value(answer, expected):
    card = EXERCISE | {"mode": "value", "value": serialize_value(7.25).text}
    assert run_code(card, f"warm_up = {answer}")["verdict"]["state"] == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [("warm_up = 0,05", "Dezimalpunkt"), ("warm_up = −3", "Minus"), ("", "not defined")],
)
def test_invalid_code_gets_a_message(code, expected):
    verdict = run_code(EXERCISE, code)["verdict"]
    assert verdict["state"] == "wrong"
    assert expected in verdict["message"] + verdict["detail"]


def test_a_failure_above_is_named_and_leaves_no_outdated_value():
    earlier = [
        {"source": "a = 5.5"},
        {"source": "b = (", "name": "broken"},
        {"source": "print('oben')\na += 1 / 0", "name": "first"},
    ]
    reply = run_code(EXERCISE, "warm_up = a", earlier)
    assert "Ihr Code für first bricht ab:\nZeile 2: a += 1 / 0" in reply["printed"]
    assert "NameError" in reply["verdict"]["detail"]


@pytest.mark.parametrize(
    ("executed", "current", "expected"),
    [
        (["warm_up = 5.5"], "warm_up = 5.5", "Richtig!"),
        (["warm_up = 5.5"], "warm_up = 6", "Erledigt.*Code geändert"),
        (["warm_up = 5.5"], "warm_up = ...", "Erledigt.*Code geändert"),
        (["warm_up = 5.5", "warm_up = 5,5"], "warm_up = 5,5", r"Noch nicht\..*Dezimalpunkt"),
        (["warm_up = 5,5"], "warm_up = 5.5", "Noch nicht geprüft.*Zuletzt.*Dezimalpunkt"),
        (["warm_up = 5,5"], "warm_up = ...", "noch offen"),
        (["warm_up = 1 / 0"], "warm_up = 1 / 0", "mit einem Fehler ab. Einzelheiten"),
        ([], "warm_up = 5.5", "Noch nicht geprüft"),
    ],
)
def test_the_stored_verdict_describes_the_current_code(executed, current, expected):
    state = {}
    for code in executed:
        run = {"code": code, "verdict": run_code(EXERCISE, code)["verdict"]}
        state = request_card(EXERCISE, state, code=code, run=run)["state"]
    assert re.search(expected, request_card(EXERCISE, state, code=current)["html"])
    assert len(json.dumps(state)) < (60 if state.get("run", [0, 0])[1] == "right" else 300)


@pytest.mark.parametrize("run", [1, "ab", [], ["0"], [0, "right"], ["0", "wrong", 1], {"a": 1}])
def test_a_damaged_verdict_is_ignored(run):
    assert "noch offen" in request_card(EXERCISE, {"run": run}, code="warm_up = ...")["html"]


def replace_strings(value):
    """Yield `value` with each of its parts in turn replaced by, or extended with, MARKUP."""
    yield MARKUP
    if isinstance(value, list):
        yield [*value, MARKUP]
    if isinstance(value, dict):
        yield value | {MARKUP: 1}
        for key, item in value.items():
            yield from (value | {key: changed} for changed in replace_strings(item))


@pytest.mark.parametrize(
    ("card", "actions"),
    [
        (reglab.exam(1), ["begin", "page 1", "page 8", "hand-in", "page 0", "page 8"]),
        (reglab.practice(seed=1), ["check", "reveal"]),
    ],
)
def test_no_part_of_a_stored_state_becomes_markup(card, actions):
    embedded_card = embed_card(card)
    state, html = {}, ""
    for action in ["input", *actions]:
        fields = dict.fromkeys(re.findall(r' name="([^"]+)"', html), MARKUP)
        reply = request_card(embedded_card, state, action=action, fields=fields)
        state, html = reply["state"], reply["html"]
        assert "<img" not in html
        for changed in filter(lambda value: isinstance(value, dict), replace_strings(state)):
            assert "<img" not in request_card(embedded_card, changed)["html"]
    assert MARKUP in state["answers"].values()
