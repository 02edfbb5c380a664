"""The HTTP routes of the lecture view. Each requires the access token."""

import json
import secrets
from http import HTTPStatus
from pathlib import Path
from typing import Any, override

import matplotlib
from tornado.web import Application, HTTPError, RequestHandler, StaticFileHandler

from reglab.hosts.lecture.pages import Page
from reglab.hosts.lecture.session import LectureSession
from reglab.resources import FRONTEND

MISSING_TOKEN_PAGE = (
    '<!doctype html><html lang="de"><title>reglab</title><p>Öffnen Sie einmal die Adresse, die '
    "reglab beim Start im Terminal nennt. Danach gilt auch diese hier wieder."
)


def create_application(
    pages: list[Page], media_directory: Path | None, token: str, port: int
) -> Application:
    """Return the application that serves `pages`, and the images and videos in `media_directory`.

    `port` is part of the cookie's name, because browsers share cookies between ports.
    """
    font_directory = Path(matplotlib.get_data_path(), "fonts", "ttf")
    index_options = {"path": str(FRONTEND / "lecture"), "default_filename": "index.html"}
    asset_pattern = r"/reglab/((?:bundles|card|figure|lecture)/\w+\.(?:js|css))"
    routes: list[Any] = [
        (r"/()", _FileHandler, index_options),
        (r"/pages", _PagesHandler),
        (r"/thumbnails/([\w-]+)", _ThumbnailHandler),
        (asset_pattern, _FileHandler, {"path": str(FRONTEND)}),
        (r"/reglab/(DejaVu[\w-]+\.ttf)", _FileHandler, {"path": str(font_directory)}),
    ]
    if media_directory:
        media_pattern = r"(?i)/(.+\.(?:png|jpe?g|gif|svg|webp|mp4))"
        routes.append((media_pattern, _FileHandler, {"path": str(media_directory)}))
    return Application(
        routes,
        lecture=LectureSession(pages),
        token=token,
        cookie_name=f"reglab-{port}",
        log_function=lambda _: None,
    )


class _AuthenticatedHandler(RequestHandler):
    """Moves the token from the URL to a cookie, so that no projector or bookmark shows it."""

    @property
    def lecture(self) -> LectureSession:
        return self.settings["lecture"]

    @override
    def prepare(self) -> None:
        cookie_name = self.settings["cookie_name"]
        if self._matches_token(self.get_query_argument("token", "")):
            self.set_cookie(cookie_name, self.settings["token"], httponly=True, samesite="Lax")
            self.redirect("/")
        elif not self._matches_token(self.get_cookie(cookie_name, "")):
            self.set_status(HTTPStatus.FORBIDDEN)
            self.finish(MISSING_TOKEN_PAGE)

    def _matches_token(self, candidate: str) -> bool:
        return secrets.compare_digest(candidate.encode(), self.settings["token"].encode())


class _FileHandler(_AuthenticatedHandler, StaticFileHandler):
    @override
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")

    @override
    def get_content_type(self) -> str:
        # The Windows registry may map .js to text/plain, which no browser loads as a module.
        return "text/javascript" if self.path.endswith(".js") else super().get_content_type()

    @override
    def compute_etag(self) -> None:
        """Send no ETag: Tornado caches it per path, although a lecturer may replace the file."""


class _PagesHandler(_AuthenticatedHandler):
    @override
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write(self.lecture.create_outline())

    @override
    def post(self) -> None:
        body = json.loads(self.request.body)
        if body.get("run") != self.lecture.run_id:
            self.set_status(HTTPStatus.CONFLICT)
            return
        self.write(self.lecture.handle_request(body["name"], body["tab"], body.get("request")))


class _ThumbnailHandler(_AuthenticatedHandler):
    @override
    def get(self, page_name: str) -> None:
        if not self.lecture.has_figure(page_name):
            raise HTTPError(HTTPStatus.NOT_FOUND)
        self.set_header("Content-Type", "image/png")
        self.write(self.lecture.get_thumbnail(page_name))
