import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reglab
from reglab.assessment.card import Card
from reglab.assessment.session import CardSession
from reglab.assessment.store import (
    PROGRESS_DIRECTORY_NAME,
    PROGRESS_ENV_VAR,
    FileStore,
    MemoryStore,
)
from reglab.markup.templates import render_html


class CounterCard(Card):
    key = "counter:"
    count = 0

    @property
    def state(self):
        return {"count": self.count}

    def restore_state(self, state):
        self.count = state["count"]

    def handle_action(self, action, fields):
        self.count += 1
        if action == "raise":
            raise ValueError("<b>")

    def render_html(self):
        return render_html(t"<p>{self.count}</p>")


@pytest.fixture
def open_session(tmp_path, monkeypatch):
    """A function that displays a card with a new store in `tmp_path`, as a new kernel would."""
    monkeypatch.delenv(PROGRESS_ENV_VAR, raising=False)

    def open_session(card):
        session = CardSession(card, FileStore(tmp_path))
        session.save_and_render()
        return session

    return open_session


def test_answers_and_hints_survive_a_kernel_restart(open_session):
    open_session(reglab.quiz("standbild")).handle_action("pick", {"option": "1"})
    open_session(reglab.check("warm_up", 1)).handle_action("hint", {})
    assert "Richtig!" in open_session(reglab.quiz("standbild")).html
    assert "Hinweis 1 von" in open_session(reglab.check("warm_up", 2)).html
    assert "Richtig!" not in CardSession(reglab.quiz("standbild")).save_and_render()


def test_an_earlier_pass_does_not_change_the_current_verdict(open_session):
    open_session(reglab.check("warm_up", 5.5))
    session = open_session(reglab.check("warm_up", 1))
    assert session.card.state["done"] and not session.card.passed
    assert "Richtig" not in session.html


def test_no_file_is_written_for_an_empty_state_or_with_progress_disabled(
    open_session, tmp_path, monkeypatch
):
    open_session(reglab.quiz("standbild"))
    open_session(reglab.check("warm_up", ...))
    monkeypatch.setenv(PROGRESS_ENV_VAR, "off")
    open_session(reglab.check("warm_up", 5.5))
    assert list(tmp_path.iterdir()) == []


def test_a_stale_session_does_not_reset_done(open_session):
    stale_session = open_session(reglab.check("warm_up", 1))
    open_session(reglab.check("warm_up", 5.5))
    stale_session.handle_action("hint", {})
    assert open_session(reglab.check("warm_up", ...)).card.state == {"done": True, "hints": 1}


def test_a_write_error_is_reported_and_the_state_stays_in_memory(tmp_path, monkeypatch):
    monkeypatch.delenv(PROGRESS_ENV_VAR, raising=False)
    (tmp_path / PROGRESS_DIRECTORY_NAME).write_text("a file makes mkdir fail, even for root")
    store = FileStore(tmp_path)
    html = CardSession(reglab.quiz("standbild"), store).handle_action("pick", {"option": "1"})
    assert "Richtig!" in html
    assert "nicht speichern" in html
    assert store.load_state("quiz:standbild")["done"]


def test_an_exception_is_appended_escaped_to_the_previous_html_and_nothing_is_saved():
    store = MemoryStore()
    session = CardSession(CounterCard(), store)
    session.handle_action("increment", {})
    html = session.handle_action("raise", {})
    assert html.startswith("<p>1</p><pre data-announce>Zeile ")
    assert html.endswith("ValueError: &lt;b&gt;</pre>")
    assert session.html == "<p>1</p>"
    assert store.states == {"counter:": {"count": 1}}


def test_reload_state_restores_what_another_session_saved():
    store = MemoryStore()
    session, other_session = CardSession(CounterCard(), store), CardSession(CounterCard(), store)
    other_session.handle_action("increment", {})
    session.reload_state()
    assert session.handle_action("increment", {}) == "<p>2</p>"


def test_reload_state_does_not_restore_what_this_session_saved():
    session = CardSession(CounterCard(), MemoryStore())
    session.handle_action("increment", {})
    session.card.count = 5
    session.reload_state()
    assert session.card.count == 5


json_values = (
    st.none() | st.booleans() | st.integers() | st.text(max_size=3) | st.lists(st.integers())
)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.dictionaries(st.sampled_from(["done", "hints", "picked"]), json_values), st.text(max_size=2)
)
def test_cards_accept_any_stored_state_and_field_value(state, option):
    for card in (reglab.quiz("standbild"), reglab.check("warm_up", 1)):
        card.restore_state(state)
        card.handle_action("pick", {"option": option})
        assert ("Richtig!" in card.render_html()) == (option == "1" and card.key.startswith("quiz"))
