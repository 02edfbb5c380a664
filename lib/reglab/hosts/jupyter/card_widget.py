"""The Jupyter widget that connects card.js to a `CardSession`."""

from typing import override

import traitlets

from reglab.assessment.card import Card
from reglab.assessment.session import CardSession
from reglab.assessment.store import StateStore
from reglab.hosts.jupyter.base_widget import BaseWidget, Message, MimeBundle, read_assets
from reglab.resources import BUNDLE_DIRECTORY, FRONTEND


class CardWidget(BaseWidget):
    """Displays `card`, and keeps its state in `store`."""

    _esm = read_assets(BUNDLE_DIRECTORY / "card_widget.js")
    _css = read_assets(BUNDLE_DIRECTORY / "temml.css", FRONTEND / "card" / "card.css")
    html = traitlets.Unicode().tag(sync=True)
    key = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def __init__(self, card: Card, store: StateStore) -> None:
        self.card = card
        self.session = CardSession(card, store)
        super().__init__(key=card.key, html=self.session.save_and_render())

    @override
    def _handle_request(self, request: Message, buffers: list[memoryview]) -> Message:
        reply_html = self.session.handle_action(request["action"], request["fields"])
        self.html = self.session.html  # for further views; it has no error message
        return {"html": reply_html}

    @override
    def _render_static_output(self, request: Message) -> MimeBundle:
        return {"text/plain": repr(self.card), "text/html": self.card.render_static_html()}
