"""Handles the requests of a page's figures and cards. `frontend/site/worker.js` calls it.

Each request contains all that is needed to answer it, so the page can restart the interpreter at
any time; renderers and sessions are only cached. The page sends a student's code to a second
interpreter, so that it cannot alter the one that renders HTML.

Figures and cards import their modules on first use, so that neither waits for the other's.
"""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from reglab.assessment.session import CardSession
from reglab.assessment.store import MemoryStore, State
from reglab.hosts.site.browser.deserialization import deserialize_value
from reglab.hosts.site.browser.page_names import rewrite_notebook_links
from reglab.hosts.site.browser.protocol import EarlierCell, EmbeddedCard, FigureSpec

if TYPE_CHECKING:
    from reglab.interactive.frame_renderer import FrameRenderer


class BrowserHost:
    """The figures and cards of one page."""

    def __init__(self) -> None:
        self._renderers: dict[str, FrameRenderer] = {}
        self._sessions: dict[str, CardSession] = {}
        self._store = MemoryStore()  # holds the states of the current request

    def handle_message(self, message: str) -> str:
        """Dispatch the JSON `message` by its keys to one of the methods below, and return JSON."""
        match json.loads(message):
            case {"id": figure_id, "scene": spec, "layouts": layouts, "request": request}:
                reply = self.render_frames(figure_id, spec, layouts, request)
            case {"card": card, "code": code, "earlier": earlier_cells}:
                reply = self.run_code(card, code, earlier_cells)
            case arguments:
                reply = self.update_card(**arguments)
        return json.dumps(reply)

    def render_frames(
        self, figure_id: str, serialized_spec: str, layouts: list[Any], request: dict[str, Any]
    ) -> dict[str, Any]:
        """Answer a `FrameRenderer` request. `layouts` are the prebuilt wide and narrow layout."""
        from reglab.course import figures
        from reglab.interactive.frame_renderer import FrameRenderer

        if figure_id not in self._renderers:
            spec: FigureSpec = deserialize_value(serialized_spec)
            scene = figures.get_scene(spec.source).replace_defaults(spec.start_values)
            self._renderers[figure_id] = FrameRenderer(scene, lambda narrow: layouts[narrow])
        return self._renderers[figure_id].handle_request(request)

    def update_card(
        self,
        card: EmbeddedCard,
        states: dict[str, State],
        action: str | None = None,
        fields: dict[str, str] | None = None,
        code: str | None = None,
        run: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        """Return the card's "html", and the "state" that the page stores if "key" is not None.

        Args:
            states: All stored states by key.
            action: An action to apply, with the form values `fields`.
            code: The text in an exercise's editor. It is never executed here.
            run: The "code" that was just run, and the "verdict" from `run_code`.
        """
        from reglab.assessment.grading.verdict import Verdict
        from reglab.hosts.site.browser.card_factory import create_card
        from reglab.hosts.site.browser.stored_feedback import StoredFeedback

        self._store.states = states
        if card["id"] not in self._sessions:
            self._sessions[card["id"]] = CardSession(create_card(card, self._store), self._store)
        session = self._sessions[card["id"]]
        session.reload_state()  # another tab may have changed it
        if isinstance(session.card, StoredFeedback):
            if code is not None:
                session.card.code = code
            if run is not None:
                session.card.record_run(run["code"], Verdict(**run["verdict"]))
        html = session.handle_action(action, fields or {}) if action else session.save_and_render()
        stored_key = session.card.key if session.card.key in states else None
        return {
            "html": rewrite_notebook_links(html),
            "key": stored_key,
            "state": states[stored_key] if stored_key else session.card.state,
        }

    def run_code(
        self, card: EmbeddedCard, code: str, earlier_cells: list[EarlierCell]
    ) -> dict[str, Any]:
        """Run and judge a student's `code`. Return the "verdict" and the "printed" output."""
        from reglab.hosts.site.browser.execution import run_exercise

        verdict, printed = run_exercise(card, code, earlier_cells)
        return {"verdict": asdict(verdict), "printed": printed}
