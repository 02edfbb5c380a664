"""The start page's card, which lists the completed and open tasks of each chapter."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from reglab.assessment.card import Card, render_button
from reglab.assessment.card_spec import CardSpec
from reglab.markup.markdown import render_inline_markdown
from reglab.markup.templates import Html, render_html

type ChapterEntry = Mapping[str, Any]  # {"title", "link", "optional", "tasks"}
type TaskEntry = Mapping[str, Any]  # {"key", "label", "link", "core"}


class Overview(Card):
    """Shows the progress in `chapters`. `load_state(key)` returns a card's stored state, if any."""

    def __init__(
        self,
        chapters: Sequence[ChapterEntry],
        load_state: Callable[[str], Mapping[str, Any] | None],
    ) -> None:
        self.chapters = chapters
        self.spec = CardSpec("overview", fields={"chapters": chapters})
        self._load_state = load_state

    @property
    def tasks(self) -> list[TaskEntry]:
        return [task for chapter in self.chapters for task in chapter["tasks"]]

    def render_html(self) -> Html:
        done_keys = self._load_done_keys()
        core_chapters = [chapter for chapter in self.chapters if not chapter["optional"]]
        optional_chapters = [chapter for chapter in self.chapters if chapter["optional"]]
        total = _format_progress(core_chapters, done_keys)
        second_part = None
        if optional_chapters:
            second_part = (
                t"<p><b>Zweiter Teil (freiwillig):</b> "
                t"{_format_progress(optional_chapters, done_keys)}</p>"
                t"{[_render_chapter(chapter, done_keys) for chapter in optional_chapters]}"
            )
        return render_html(
            t"<p data-announce><b>Erledigte Aufgaben und Quizfragen:</b> {total}</p>"
            t"{[_render_chapter(chapter, done_keys) for chapter in core_chapters]}"
            t"{second_part}{render_button('update', 'Aktualisieren')}"
        )

    def render_static_html(self) -> Html:
        first_line, *other_lines = repr(self).splitlines()
        return render_html(
            t"<p>{first_line}{[t'<br>{line}' for line in other_lines]}</p>"
            t"<p><i>Führen Sie die Zelle aus, um den neuesten Stand zu sehen.</i></p>"
        )

    def __repr__(self) -> str:
        done_keys = self._load_done_keys()
        if not done_keys:
            return "Hier sehen Sie, welche Aufgaben und Quizfragen Sie erledigt haben."
        return "\n".join(
            f"{chapter['title']}: {_format_progress([chapter], done_keys)}"
            for chapter in self.chapters
        )

    def _load_done_keys(self) -> set[str]:
        keys = (task["key"] for task in self.tasks)
        return {key for key in keys if (self._load_state(key) or {}).get("done") is True}


def _format_progress(chapters: Sequence[ChapterEntry], done_keys: set[str]) -> str:
    """Return the counts of `chapters`, as in "2 von 5 im Kern, 0 von 1 in der Vertiefung"."""
    tasks = [task for chapter in chapters for task in chapter["tasks"]]
    main_label = "erledigt" if any(chapter["optional"] for chapter in chapters) else "im Kern"
    counts = []
    for is_core, label in ((True, main_label), (False, "in der Vertiefung")):
        done_flags = [task["key"] in done_keys for task in tasks if task["core"] == is_core]
        if done_flags:
            counts.append(f"{sum(done_flags)} von {len(done_flags)} {label}")
    return ", ".join(counts)


def _render_chapter(chapter: ChapterEntry, done_keys: set[str]) -> Html:
    tasks = chapter["tasks"]
    done_flags = [task["key"] in done_keys for task in tasks if task["core"]]
    items = [_render_task(task, task["key"] in done_keys) for task in tasks]
    return render_html(
        t'<details class="reglab-chapter"><summary data-name="{chapter["link"]}">'
        t"<b>{chapter['title']}</b> "
        t'<progress aria-hidden="true" max="{len(done_flags)}" value="{sum(done_flags)}">'
        t"</progress> <span>{_format_progress([chapter], done_keys)}</span></summary>"
        t"<ul>{items}</ul></details>"
    )


def _render_task(task: TaskEntry, is_done: bool) -> Html:
    status = "✓ erledigt" if is_done else "○ offen"
    link = t'<a href="{task["link"]}">{render_inline_markdown(task["label"])}</a>'
    suffix = "" if task["core"] else " (Vertiefung)"
    return render_html(t"<li><span>{status}</span><span>{link}{suffix}</span></li>")
