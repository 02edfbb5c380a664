"""The state of a running lecture: its pages, and a frame renderer or card session for each."""

import secrets
from copy import deepcopy
from functools import cache, lru_cache
from typing import Any

from reglab.assessment.card import Card
from reglab.assessment.session import CardSession
from reglab.hosts.lecture.catalogue import create_catalogue_page
from reglab.hosts.lecture.pages import Page, create_course_pages
from reglab.interactive import static_output
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.interactive.scene import Scene

MAX_CARD_SESSIONS = 500


class LectureSession:
    """Replies to lecture.js for `pages`, the catalogue, and every figure that it links to."""

    def __init__(self, pages: list[Page]) -> None:
        # Each POST must carry this id, which neither another site nor an outdated tab knows.
        self.run_id = secrets.token_hex(16)
        self._page_order = [page.name for page in pages]
        all_pages = [*create_course_pages(), create_catalogue_page(), *pages]
        self._pages = {page.name: page for page in all_pages}
        self._renderers = {
            name: FrameRenderer(page.content)
            for name, page in self._pages.items()
            if isinstance(page.content, Scene)
        }
        self._get_card_session = lru_cache(MAX_CARD_SESSIONS)(self._create_card_session)
        self.get_thumbnail = cache(self._render_thumbnail)

    def create_outline(self) -> dict[str, Any]:
        """Return the run id, the page order, and [title, section] by page name."""
        labels = {name: [page.title, page.section] for name, page in self._pages.items()}
        return {"run": self.run_id, "order": self._page_order, "pages": labels}

    def has_figure(self, page_name: str) -> bool:
        return page_name in self._renderers

    def handle_request(
        self, page_name: str, tab_id: str, request: dict[str, Any] | None
    ) -> dict[str, Any]:
        """Pass `request` to the page's figure or card. For None, return its initial content."""
        match self._pages[page_name].content:
            case Scene():
                renderer = self._renderers[page_name]
                if request:
                    return renderer.handle_request(request)
                return {"figure": renderer.create_description(collapse=False)}
            case Card():
                session = self._get_card_session(page_name, tab_id)
                if request:
                    return {"card": session.handle_action(request["action"], request["fields"])}
                return {"card": session.save_and_render()}
            case html:
                return {"html": html}

    def _create_card_session(self, page_name: str, tab_id: str) -> CardSession:
        """Copy the card for the tab `tab_id`, so that a rehearsal reveals no answer in another."""
        card = self._pages[page_name].content
        assert isinstance(card, Card)
        return CardSession(deepcopy(card))

    def _render_thumbnail(self, page_name: str) -> bytes:
        """Return the page's figure with its default values, as PNG."""
        scene = self._renderers[page_name].scene
        return static_output.render_png(scene, scene.defaults)
