"""An IPython shell in this process that keeps displayed figures and cards as live objects."""

import base64
import contextlib
import io
import os
import sys
import traceback
from dataclasses import replace
from typing import Any, override

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from reglab.assessment.card import Card
from reglab.assessment.store import PROGRESS_ENV_VAR
from reglab.errors import UserFacingError
from reglab.hosts.jupyter.figure_widget import LiveFigure
from reglab.hosts.jupyter.server_extension import WIDGET_VIEW_MIME_TYPE
from reglab.hosts.lecture.pages import PageContent
from reglab.hosts.lecture.snapshot import bind_snapshot
from reglab.markup.markdown import render_notebook_markdown
from reglab.markup.templates import Html, render_html
from reglab.markup.tex import TexConverter

IMAGE_MIME_TYPES = ("image/png", "image/jpeg", "image/gif")
UNSUPPORTED_WIDGET_NOTE = render_html(
    t"<p>Dieses Bedienelement gibt es nur in Jupyter. Regler zeigt reglab.explore.</p>"
)


class LectureShell(InteractiveShell):
    """Collects each cell's outputs as scenes, cards and HTML."""

    tex_converter: TexConverter  # shared by Markdown cells and outputs, so that macros persist
    _outputs: list[PageContent]
    _error_message: str
    _stdout: io.StringIO

    def capture_cell(self, source: str) -> tuple[list[PageContent], str]:
        """Execute `source`. Return its outputs, and its error message or an empty string."""
        self._outputs = []
        self._error_message = ""
        self._stdout = io.StringIO()
        original_stdin = sys.stdin
        sys.stdin = io.StringIO()  # input() must fail, since its prompt would be invisible
        try:
            with contextlib.redirect_stdout(self._stdout):
                result = self.run_cell(source, store_history=True)
        finally:
            sys.stdin = original_stdin
        if isinstance(result.error_in_exec, KeyboardInterrupt):
            raise KeyboardInterrupt
        self._flush_stdout()
        return self._outputs, self._error_message

    def add_output(self, output: PageContent) -> None:
        """Append the text printed so far and then `output` to the cell's outputs."""
        self._flush_stdout()
        self._append_output(output)

    def add_figure(self, figure: LiveFigure) -> None:
        """Append the scene of `figure`, with its current values as defaults."""
        scene = figure.scene.replace_defaults(figure.values)
        if not scene.foreground:  # from `explore`: each frame calls a function of the notebook
            scene = replace(scene, backdrop=bind_snapshot(scene.backdrop, self.user_ns))
        self.add_output(scene)

    def add_mime_bundle(self, mime_bundle: dict[str, Any]) -> None:
        self.add_output(_render_mime_bundle(mime_bundle, self.tex_converter))

    def clear_outputs(self) -> None:
        self._flush_stdout()
        self._outputs.clear()

    def _flush_stdout(self) -> None:
        printed_text = self._stdout.getvalue()
        self._stdout.seek(0)
        self._stdout.truncate()
        if printed_text.strip():
            self._append_output(render_html(t"<pre>{printed_text}</pre>"))

    def _append_output(self, output: PageContent) -> None:
        """Append `output`. Consecutive HTML fragments are joined, so that they share a page."""
        if isinstance(output, Html) and self._outputs and isinstance(self._outputs[-1], Html):
            self._outputs[-1] = render_html([self._outputs[-1], output])
        elif output:
            self._outputs.append(output)

    @override
    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        error, error_traceback = (exc_tuple or sys.exc_info())[1:]
        notebook_line_numbers = [
            line_number
            for frame, line_number in traceback.walk_tb(error_traceback)
            if frame.f_globals is self.user_ns
        ]
        location = f"Zeile {notebook_line_numbers[0]}: " if notebook_line_numbers else ""
        type_prefix = "" if isinstance(error, UserFacingError) else f"{type(error).__name__}: "
        self._error_message = f"{location}{type_prefix}{error}"

    @override
    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        error: Any = sys.exception()
        line_number = getattr(error, "lineno", 1)
        self._error_message = f"Zeile {line_number}: {type(error).__name__}: {error.args[0]}"

    showindentationerror = showsyntaxerror

    @override
    def enable_gui(self, gui: Any = None) -> None:
        """Do nothing. `%matplotlib inline` calls this, and the base class raises."""


class _DisplayPublisher(DisplayPublisher):
    """Receives the calls of `display` and `clear_output`."""

    @override
    def publish(self, data: Any, *_: Any, **__: Any) -> None:
        LectureShell.instance().add_mime_bundle(data)

    @override
    def clear_output(self, wait: bool = False) -> None:
        LectureShell.instance().clear_outputs()


class _DisplayHook(DisplayHook):
    """Receives the value of a cell's last expression."""

    @override
    def write_output_prompt(self) -> None:
        pass

    @override
    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        LectureShell.instance().add_mime_bundle(format_dict)


def create_shell() -> LectureShell:
    """Return the process's IPython shell. It stores no progress, and pyplot opens no window."""
    os.environ[PROGRESS_ENV_VAR] = "off"
    config = Config(HistoryManager={"enabled": False}, InlineBackend={"figure_formats": ["retina"]})
    shell = LectureShell.instance(
        config=config, display_pub_class=_DisplayPublisher, displayhook_class=_DisplayHook
    )
    shell.compile.reset_compiler_flags()  # or an unclosed bracket raises _IncompleteInputError
    shell.tex_converter = TexConverter()
    shell.enable_matplotlib("inline")
    formatter = shell.display_formatter.ipython_display_formatter  # type: ignore[union-attr]
    formatter.for_type(Card, shell.add_output)
    formatter.for_type(LiveFigure, shell.add_figure)
    return shell


def format_data_url(mime_type: str, content: bytes | str) -> str:
    """Return a data URL for `content`, which IPython provides as bytes or as base64 text."""
    encoded = base64.b64encode(content).decode() if isinstance(content, bytes) else content
    return f"data:{mime_type};base64,{encoded}"


def _render_mime_bundle(mime_bundle: dict[str, Any], tex_converter: TexConverter) -> Html:
    """Return the richest representation in `mime_bundle`. The lecturer's notebook is trusted."""
    match mime_bundle:
        case {"text/html": html} | {"image/svg+xml": html}:
            return Html(html)
        case {"text/markdown": markdown} | {"text/latex": markdown}:
            return render_notebook_markdown(markdown, tex_converter)
    for mime_type in IMAGE_MIME_TYPES:
        if mime_type in mime_bundle:
            data_url = format_data_url(mime_type, mime_bundle[mime_type])
            return render_html(t'<img src="{data_url}" alt="Ausgabe einer Zelle">')
    if WIDGET_VIEW_MIME_TYPE in mime_bundle:
        return UNSUPPORTED_WIDGET_NOTE
    if "text/plain" in mime_bundle:
        return render_html(t"<pre>{mime_bundle['text/plain']}</pre>")
    return Html()
