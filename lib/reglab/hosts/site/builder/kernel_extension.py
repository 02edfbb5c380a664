"""An IPython extension that makes figures and cards output their specs instead of widgets."""

import base64
import contextlib
import pickle
from collections.abc import Mapping
from functools import partial
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from reglab.assessment.card import Card
from reglab.assessment.card_spec import CardSpec
from reglab.assessment.feedback import Feedback
from reglab.assessment.grading.solution import run_solution
from reglab.course import figures
from reglab.course.figures.custom_data import describe_embedded_data
from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.hosts.site.browser.card_factory import get_course_tasks
from reglab.hosts.site.browser.protocol import FigureSpec, SerializedCardSpec
from reglab.hosts.site.builder.serialization import serialize_value
from reglab.interactive import static_output
from reglab.interactive.frame_renderer import FrameRenderer
from reglab.interactive.scene import Scene
from reglab.plotting.layout import Strip
from reglab.registry import merge_chapters

FIGURE_MIME_TYPE = "application/vnd.reglab.figure+json"
CARD_MIME_TYPE = "application/vnd.reglab.card+json"
_PICKLING_ERRORS = (pickle.PicklingError, TypeError, ValueError, RecursionError)


def load_ipython_extension(shell: InteractiveShell) -> None:
    """Register the formatters. `%load_ext` calls this."""
    formatter = shell.display_formatter.mimebundle_formatter  # type: ignore[union-attr]
    formatter.for_type(LiveFigure, describe_figure)
    formatter.for_type(Card, partial(describe_card, namespace=shell.user_global_ns))


def describe_figure(figure: LiveFigure) -> dict[str, Any]:
    """Return a MIME bundle with the "png" and its "alt" text, plus "name" and "live" if live.

    A figure on a lecturer's table adds "published_data", a German description of what it embeds.
    """
    scene = figure.scene.replace_defaults(_find_changed(figure.values, figure.scene.defaults))
    png = static_output.render_png(scene, scene.defaults)
    description: dict[str, Any] = {"alt": scene.summary, "png": base64.b64encode(png).decode()}
    course_scene = scene if scene.source is not None else _find_equal_course_scene(scene)
    if course_scene is not None:
        description |= _describe_source(course_scene.source)
        description["live"] = _describe_live_scene(course_scene)
    return {FIGURE_MIME_TYPE: description}


def _describe_source(source: Any) -> dict[str, Any]:
    """Return the figure's "name" in URLs, and its "published_data" if it has any."""
    if figures.has_custom_data(source):
        return {
            "name": f"{source['number']}-eigene-daten",
            "published_data": describe_embedded_data(source),
        }
    return {"name": "spielwiese" if isinstance(source, dict) else source}


def _describe_live_scene(scene: Scene) -> dict[str, Any]:
    """Return what `figures.js` loads: the first frames, the spec and the layouts."""
    renderer = FrameRenderer(scene)
    description = renderer.create_description()
    start_values = _find_changed(scene.defaults, figures.get_scene(scene.source).defaults)
    layouts = [renderer.get_layout(narrow) for narrow in (False, True)]
    return {
        "description": description,
        "narrow": renderer.handle_request({"positions": [description["start"]], "narrow": True}),
        "scene": serialize_value(FigureSpec(scene.source, start_values)).text,
        # The two first frames contain the backdrops, so the layouts need only their heights.
        "layouts": [
            layout._replace(strips=[Strip("", height) for _, height in layout.strips])
            for layout in layouts
        ],
    }


def _find_equal_course_scene(scene: Scene) -> Scene | None:
    """Return the course figure with the same title, controls and first frame as `scene`.

    Chapter 8's steps on the example table create such scenes, which have no `source`.
    """

    def get_appearance(candidate: Scene) -> tuple[Any, ...]:
        return candidate.controls, FrameRenderer(candidate).render_frame(candidate.defaults)

    for candidate in merge_chapters(figures.get_scenes_by_chapter()).values():
        if candidate.title == scene.title and get_appearance(candidate) == get_appearance(scene):
            return candidate
    return None


def _find_changed(values: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != defaults[name]}


def describe_card(card: Card, namespace: dict[str, Any]) -> dict[str, Any]:
    """Return a MIME bundle with the card's "key" and "static_html".

    A card with a spec adds the "spec" and the "global_names" of the notebook's `namespace` that it
    needs, or an "error" if the spec cannot be serialized. An exercise adds its expected "value".
    """
    description: dict[str, Any] = {"key": card.key, "static_html": card.render_static_html()}
    if card.spec is not None:
        try:
            description["spec"], description["global_names"] = serialize_spec(card.spec, namespace)
        except _PICKLING_ERRORS as error:
            description["error"] = f"{type(error).__name__}: {error}"
    if isinstance(card, Feedback) and not card.exercise.trials:
        with contextlib.suppress(*_PICKLING_ERRORS):
            value = run_solution(card.exercise.name, card.exercise)
            description["value"] = serialize_value(value).text
    return {CARD_MIME_TYPE: description}


def serialize_spec(
    spec: CardSpec, namespace: dict[str, Any] | None = None
) -> tuple[SerializedCardSpec, list[str]]:
    """Return `spec` as JSON, and the globals of `namespace` that its "definitions" must define."""
    fields = None
    global_names: list[str] = []
    if spec.fields is not None and spec.name not in get_course_tasks(spec.kind):
        fields, global_names = serialize_value(spec.fields, namespace)
    serialized_spec = SerializedCardSpec(
        kind=spec.kind, name=spec.name, seed=spec.seed, fields=fields, definitions=""
    )
    return serialized_spec, global_names
