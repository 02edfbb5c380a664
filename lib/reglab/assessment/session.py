"""Connects one card to a state store, for every host: Jupyter, the lecture view and the website."""

import json
from collections.abc import Mapping

from reglab.assessment.card import Card
from reglab.assessment.store import State, StateStore
from reglab.errors import format_error
from reglab.markup.templates import Html, render_html

SAVE_FAILED_NOTE = render_html(
    t'<p class="reglab-note">Ihr Fortschritt lässt sich in diesem Ordner nicht speichern. Er gilt '
    t"nur bis zum Neustart des Kernels. Arbeiten Sie am besten in einer Kopie des Ordners.</p>"
)


class CardSession:
    """Restores `card` from `store`, applies actions to it, and saves its state after each.

    Without a `store`, or for a card without a key, nothing is loaded or saved.
    """

    def __init__(self, card: Card, store: StateStore | None = None) -> None:
        self.card = card
        self.html = Html()  # the last successful rendering of the card's current state
        self._store = store
        self._synchronized_state: State = {}  # the state that was last loaded or saved
        self.reload_state()

    def reload_state(self) -> None:
        """Restore the card from the store, if another session has saved a different state."""
        if self._store is None or self.card.key is None:
            return
        stored_state = self._store.load_state(self.card.key)
        if stored_state and stored_state != self._synchronized_state:
            self.card.restore_state(stored_state)
            self._synchronized_state = stored_state
            self.html = Html()

    def handle_action(self, action: str, fields: Mapping[str, str]) -> Html:
        """Apply `action` with the form values `fields`, save the state and return the new HTML.

        If the card raises, return its previous HTML followed by the error, which would otherwise
        only reach the host's log.
        """
        try:
            self.card.handle_action(action, fields)
            return self.save_and_render()
        except Exception as error:
            previous_html = self.html or self.card.render_html()
            message = format_error(error, self.card.handle_action)
            return render_html(t"{previous_html}<pre data-announce>{message}</pre>")

    def save_and_render(self) -> Html:
        """Save the card's state and return its HTML, with a note if saving failed."""
        note = None if self._save_state() else SAVE_FAILED_NOTE
        self.html = render_html([self.card.render_html(), note])
        return self.html

    def _save_state(self) -> bool:
        """Return False if the store could not write the state."""
        if self._store is None or self.card.key is None:
            return True
        state = json.loads(json.dumps(self.card.state))  # a copy, as a store would return it
        stored_state = self._store.load_state(self.card.key)
        if not stored_state and not any(state.values()):
            return True  # merely displaying a card creates no entry
        if stored_state.get("done") is True:  # possibly set by another session in the meantime
            state["done"] = True
        self._synchronized_state = state
        return self._store.save_state(self.card.key, state)
