"""Finds out which cards work in the browser's Python, and the best mode for each exercise."""

import json
from typing import Any, NotRequired, TypedDict

from reglab.assessment.store import MemoryStore
from reglab.hosts.site.browser.card_factory import create_card, load_exercise
from reglab.hosts.site.browser.execution import run_exercise
from reglab.hosts.site.browser.page_names import rewrite_notebook_links
from reglab.hosts.site.browser.protocol import EmbeddedCard


class Probe(TypedDict):
    """A card to try. Only exercises have the optional keys."""

    card: EmbeddedCard
    earlier_code: NotRequired[str]  # all definitions that precede the exercise's editor
    value: NotRequired[str | None]  # the serialized expected answer, unless it is a function
    value_template: NotRequired[str]  # the editor's text in mode "value"


def main(probes_json: str) -> str:
    """Return the `probe_card` result of each `Probe` in the JSON list `probes_json`."""
    return json.dumps([probe_card(probe) for probe in json.loads(probes_json)])


def probe_card(probe: Probe) -> dict[str, Any]:
    """Return the "card" with its mode and its initial "html", or else an "error" message."""
    try:
        card = probe["card"]
        if card["spec"]["kind"] == "exercise":
            card = _select_mode(probe)
        html = create_card(card, MemoryStore()).render_html()
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}
    return {"card": card, "html": rewrite_notebook_links(html)}


def _select_mode(probe: Probe) -> EmbeddedCard:
    """Return the card in mode "run" if its own solution passes here, else in a fallback mode."""
    card = probe["card"]
    solved_code = f"{card['code']}\n{load_exercise(card['spec']).code}"
    runnable_card: EmbeddedCard = {**card, "mode": "run"}
    verdict, _ = run_exercise(runnable_card, solved_code, [{"source": probe["earlier_code"]}])
    if verdict.state == "right":
        return runnable_card
    if probe["value"] and probe["value_template"]:
        return {**card, "mode": "value", "code": probe["value_template"], "value": probe["value"]}
    return {**card, "mode": "notebook"}
