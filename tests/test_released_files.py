"""The progress and the site record that commit e5b8d58 wrote open whole."""

import json
import subprocess
import sys
from html import escape

import pytest

import reglab
from reglab.assessment.store import PROGRESS_ENV_VAR, FileStore
from reglab.hosts.jupyter import card_widget
from reglab.hosts.site.builder.publish import publish_site
from support.releases import extract_release

# Runs in the release. It uses each kind of card, and prints by call what the card then held.
WRITE_PROGRESS = """
import json, sys
from pathlib import Path
import reglab
from reglab.chapters import by_chapter, merged
from reglab.drills.catalogue import TOPICS
from reglab.drills.notation import right_answer
from reglab.tutor import widget
from reglab.tutor.store import Store

widget.store = lambda: Store(Path.cwd())
expected = {}

def open_card(call):
    shown = widget.CardWidget(eval(call))
    def send_action(action, fields={}):
        shown._answer(None, {"id": 1, "action": action, "fields": fields}, None)
        expected[call] = {"state": shown.card.state, "score": getattr(shown.card, "score", None)}
    return shown.card, send_action

def get_answers(attempt):
    right = {name: right_answer(field) for name, field in attempt.fields.items()}
    return right or {attempt.name: "Meine Erklärung"}

for name in merged(by_chapter("reglab.exercises", "QUIZZES")):
    card, send_action = open_card(f"reglab.quiz({name!r})")
    send_action("pick", {"option": str(card.quiz.right)})
_, send_action = open_card("reglab.quiz(reglab.Quiz('Frage', {'a': 'A', 'b': 'B'}, right=1))")
send_action("pick", {"option": "0"})
for task in ("'warm_up'", "reglab.Exercise('slope = 5.5', hints=['Hinweis'])"):
    open_card(f"reglab.check({task}, 5.5)")
    open_card(f"reglab.check({task}, ...)")[1]("hint")
for call in ["reglab.practice()", *(f"reglab.practice({topic!r}, 3)" for topic in TOPICS)]:
    card, send_action = open_card(call)
    send_action("check", get_answers(card.attempt))
for call, is_handed_in in (("reglab.exam(7)", True), ("reglab.exam()", False)):
    card, send_action = open_card(call)
    send_action("begin", {f"chapter{number}": "on" for number in range(1, 8)})
    for page, attempt in enumerate(card.attempts):
        send_action(f"page {page}", get_answers(attempt))
    if is_handed_in:
        send_action("hand-in")
        for attempt in card.attempts:
            send_action("tick", dict.fromkeys([attempt.name, *list(attempt.boxes)[:1]], "on"))
print(json.dumps(expected))
"""
PUBLISH_SITE = """
from pathlib import Path
from reglab.site.publish import publish
publish(Path("old"), Path("web"))
"""


@pytest.fixture(scope="module")
def run_in_release(tmp_path_factory):
    environment = extract_release("e5b8d58", tmp_path_factory.mktemp("release")) | {
        PROGRESS_ENV_VAR: "on"
    }
    return lambda code, directory: subprocess.check_output(
        [sys.executable, "-c", code], cwd=directory, env=environment
    )


def test_every_kind_of_card_restores_its_progress(tmp_path, monkeypatch, run_in_release):
    stored = json.loads(run_in_release(WRITE_PROGRESS, tmp_path))
    monkeypatch.delenv(PROGRESS_ENV_VAR)
    kinds = set()
    for call, expected in stored.items():
        widget = card_widget.CardWidget(eval(call, {"reglab": reglab}), FileStore(tmp_path))
        card, state = widget.card, expected["state"]
        kinds.add(card.key.partition(":")[0])
        assert any(state.values()), call
        assert {key: card.state[key] for key in state} == state, call
        assert getattr(card, "score", None) == expected["score"], call
        if call.startswith("reglab.practice"):
            # Answers are keyed by the task's text: a reworded task would hide them.
            assert set(card.attempt.input_names) == state["answers"].keys(), call
            assert all(escape(answer) in widget.html for answer in state["answers"].values()), call
    assert kinds == {"quiz", "exercise", "practice", "exam"}


def test_site_manifest_separates_own_from_foreign_files(tmp_path, run_in_release):
    files = {
        "old/index.html": "old",
        "old/_static/removed.js": "old",
        "new/index.html": "new",
        "web/CNAME": "foreign",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    run_in_release(PUBLISH_SITE, tmp_path)
    assert (tmp_path / "web/_static/removed.js").exists()
    publish_site(tmp_path / "new", tmp_path / "web")
    actual = {path.name: path.read_text() for path in (tmp_path / "web").glob("[!.]*")}
    assert actual == {"index.html": "new", "CNAME": "foreign"}
