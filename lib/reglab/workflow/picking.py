"""Cards that pick the target, the features and the way in which the rows depend on each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, override

import pandas as pd

from reglab.assessment.card import Card, render_button
from reglab.errors import InvalidValueError
from reglab.formatting import format_literal
from reglab.markup.templates import Html, render_html
from reglab.workflow.cell_history import RUN_ALL_ADVICE
from reglab.workflow.dataset import get_source
from reglab.workflow.default_columns import get_named_columns, suggest_columns
from reglab.workflow.dependence import DependentRowsError
from reglab.workflow.digests import InteractiveValue
from reglab.workflow.report import quote_names


class Dependence(NamedTuple):
    """One argument of `tune` that describes the rows. The default stands for no argument."""

    keyword: str = ""  # "independent", "groups" or "time"
    value: str | bool = True  # a column name, or True

    @property
    def label(self) -> str:
        match self:
            case ("independent", _):
                return "sind unabhängig"
            case ("groups", name):
                return f"bilden Gruppen nach „{name}“"
            case ("time", True):
                return "stehen in zeitlicher Reihenfolge"
            case ("time", name):
                return f"folgen der Zeit in „{name}“"
        return "(keine Angabe)"


@dataclass(frozen=True)
class Selection:
    target: str
    features: tuple[str, ...]
    dependence: Dependence = Dependence()
    log_target: bool = False


# The user's last selection, by file name and the arguments of `pick_columns`. It outlasts Run All.
REMEMBERED: dict[tuple[str, str], Selection] = {}


class Picks(Card, InteractiveValue):
    """A form whose attributes are the arguments of `examples`, `split` and `tune`."""

    def __init__(self, table: pd.DataFrame, target: str | None, **settings: Any) -> None:
        """`settings` are the keyword arguments of `_apply_arguments`."""
        self._series_by_name = get_named_columns(table)
        suggestion = suggest_columns(table, target)
        self.columns = list(suggestion.usable)
        self._targets = list(suggestion.targets)
        self._note = f"Quelle: {get_source(table)}."
        if suggestion.excluded:
            reasons = (f"„{name}“ ist {reason}" for name, reason in suggestion.excluded.items())
            self._note += f" Nicht zur Wahl: {', '.join(reasons)}."
        if suggestion.identifiers:
            self._note += (
                f" Als laufende Nummer nicht voreingestellt: {quote_names(suggestion.identifiers)}."
            )
        self._status = ""
        self.dependences = self._list_dependences()

        self._key = get_source(table), repr((target, settings))
        default = Selection(suggestion.target, tuple(suggestion.features))
        self.selection = self._apply_arguments(default, **settings)
        remembered = REMEMBERED.get(self._key)
        if remembered and remembered.target in self._targets:
            self.selection = replace(
                remembered,
                features=tuple(name for name in self.columns if name in remembered.features),
                dependence=(
                    remembered.dependence
                    if remembered.dependence in self.dependences
                    else Dependence()
                ),
            )

    @property
    def target(self) -> str:
        return self.selection.target

    @property
    def features(self) -> list[str]:
        return list(self.selection.features)

    @property
    def groups(self) -> pd.Series | None:
        keyword, name = self.selection.dependence
        return self._series_by_name[str(name)] if keyword == "groups" else None

    @property
    def time(self) -> pd.Series | bool | None:
        """The time column, True for the order of the rows, or None."""
        keyword, value = self.selection.dependence
        if keyword != "time":
            return None
        return self._series_by_name[value] if isinstance(value, str) else value

    @property
    def independent(self) -> bool:
        return self.selection.dependence.keyword == "independent"

    @property
    def log_target(self) -> bool:
        return self.selection.log_target

    @property
    def code(self) -> str:
        """Python statements that give the same selection, X and y in a new kernel."""
        arguments = [
            f"target={format_literal(self.target)}",
            f"features={format_literal(self.features)}",
        ]
        keyword, value = self.selection.dependence
        if keyword:
            arguments.append(
                f"{keyword}={format_literal(value) if isinstance(value, str) else value}"
            )
        if self.log_target:
            arguments.append("log_target=True")
        return (
            f"picks = reglab.pick_columns(table, {', '.join(arguments)})\n"
            "X, y = reglab.examples(table, picks.target, picks.features)"
        )

    @override
    def get_content(self) -> Selection:
        return self.selection

    @override
    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        target = self.columns[int(fields["target"])]
        features = tuple(
            name
            for index, name in enumerate(self.columns)
            if name != target and (action == "all" or action != "none" and f"x{index}" in fields)
        )
        self.selection = replace(
            self.selection, target=target, features=features, log_target="log" in fields
        )
        self.set_dependence(self.dependences[int(fields.get("dependence", 0))])

    def set_dependence(self, dependence: Dependence) -> None:
        """Set and remember `dependence`, as a click does."""
        if dependence != self.selection.dependence:
            self.selection = self._add_dependence(self.selection, dependence)
        REMEMBERED[self._key] = self.selection
        self._status = f"Die Wahl hat sich geändert. {RUN_ALL_ADVICE}"

    @override
    def render_html(self) -> Html:
        options, checkboxes = [], []
        for index, name in enumerate(self.columns):
            selected = "selected" if name == self.target else ""
            checked = "checked" if name in self.selection.features else ""
            if name in self._targets:
                options.append(t'<option value="{index}" {selected}>{name}')
            checkboxes.append(
                _render_checkbox(f"x{index}", name, "disabled" if selected else checked)
            )
        log_state = "checked" if self.log_target else ""
        return render_html(
            t'<p>{self._note}</p><label>Zielvariable <select name="target" data-action="pick">'
            t"{options}</select></label> {_render_checkbox('log', 'logarithmieren', log_state)}"
            t"<fieldset><legend>Merkmale</legend>{checkboxes}</fieldset>"
            t"{render_button('all', 'Alle')}{render_button('none', 'Keine')}"
            t"<p>{self.render_dependence_select()}</p>"
            t"<p>Dieselbe Wahl als Python-Code:</p>"
            t'<pre style="white-space:pre-wrap;word-break:normal">{self.code}</pre>'
            t"<p data-announce>{self._status}</p>"
        )

    def render_dependence_select(self) -> Html:
        options = [
            t'<option value="{index}" {"selected" if item == self.selection.dependence else ""}>'
            t"{item.label}"
            for index, item in enumerate(self.dependences)
        ]
        return render_html(
            t'<label>Die Zeilen <select name="dependence" data-action="pick" '
            t'style="max-width:100%">{options}</select></label>'
        )

    @override
    def render_static_html(self) -> Html:
        return render_html(t'<p class="mathjax_ignore" style="white-space:pre-wrap">{self!r}</p>')

    def __repr__(self) -> str:
        lines = [
            self._note,
            f"Zielvariable: {self.target}{' (logarithmiert)' if self.log_target else ''}",
            f"Merkmale: {', '.join(self.features)}",
        ]
        if self.selection.dependence.keyword:
            lines.append(f"Die Zeilen {self.selection.dependence.label}.")
        return "\n".join(lines)

    def _list_dependences(self) -> list[Dependence]:
        """Groups need a column with repeated values, and time one of dates or numbers."""
        groups, times = [], []
        for name, column in self._series_by_name.items():
            distinct_count = column.nunique()
            if 1 < distinct_count < column.count():
                groups.append(Dependence("groups", name))
            if distinct_count > 2 and column.dtype.kind in "iufmM":
                times.append(Dependence("time", name))
        return [Dependence(), Dependence("independent"), *groups, Dependence("time"), *times]

    def _add_dependence(self, selection: Selection, dependence: Dependence) -> Selection:
        """A category that defines the groups is no feature: every test row has an unseen level."""
        keyword, name = dependence
        features = selection.features
        if keyword == "groups" and self._series_by_name[str(name)].dtype.kind not in "iufmM":
            features = tuple(feature for feature in features if feature != name)
        return replace(selection, features=features, dependence=dependence)

    def _apply_arguments(
        self,
        default: Selection,
        features: list[str] | None,
        dependences: list[Dependence],
        log_target: bool,
    ) -> Selection:
        _require_choice("target", default.target, self._targets)
        if len(dependences) > 1:
            raise InvalidValueError("Geben Sie nur eines von groups=, time= und independent= an.")
        selection = replace(default, log_target=log_target)
        for dependence in dependences:
            values = [value for keyword, value in self.dependences if keyword == dependence.keyword]
            _require_choice(dependence.keyword, dependence.value, values)
            selection = self._add_dependence(selection, dependence)
        if features is None:
            return selection
        choices = [name for name in self.columns if name != default.target]
        for name in features:
            _require_choice("features", name, choices)
        return replace(selection, features=tuple(features))


class DependenceQuestion(Card):
    """Buttons that answer the question of a `DependentRowsError` by setting it in `picks`."""

    def __init__(self, picks: Picks, error: DependentRowsError) -> None:
        self._picks = picks
        answers = (Dependence(answer.keyword, answer.value) for answer in error.answers)
        self._answers = [answer for answer in answers if answer in picks.dependences]
        self._status = ""

    @override
    def handle_action(self, action: str, fields: Mapping[str, str]) -> None:
        if action == "pick":
            dependence = self._picks.dependences[int(fields["dependence"])]
        else:
            dependence = self._answers[int(action)]
        self._picks.set_dependence(dependence)
        self._status = f"Übernommen: Die Zeilen {dependence.label}. {RUN_ALL_ADVICE}"

    @override
    def render_html(self) -> Html:
        buttons = [
            render_button(str(index), f"Die Zeilen {answer.label}")
            for index, answer in enumerate(self._answers)
        ]
        return render_html(
            t"<p>Antworten Sie mit einem Klick:</p>{buttons}"
            t"<p>Oder wählen Sie eine andere Spalte: {self._picks.render_dependence_select()}</p>"
            t"<p data-announce>{self._status}</p>"
        )

    @override
    def render_static_html(self) -> Html:
        return render_html(t"<p>{self!r}</p>")

    def __repr__(self) -> str:
        return "In Jupyter können Sie diese Frage mit einem Klick beantworten."


def _render_checkbox(name: str, label: str, state: str) -> Html:
    return render_html(
        t'<label class="reglab-option" style="display:inline-flex"><input type="checkbox" '
        t'name="{name}" data-action="pick" {state}><span>{label}</span></label>'
    )


def _require_choice(parameter: str, value: str | bool, choices: Iterable[str | bool]) -> None:
    if value not in (choices := list(choices)):
        names = quote_names(name for name in choices if isinstance(name, str)) or "keine Spalte"
        raise InvalidValueError(f"„{value}“ passt nicht zu {parameter}=. Zur Wahl: {names}.")


def pick_columns(
    table: pd.DataFrame,
    *,
    target: str | None = None,
    features: str | Iterable[str] | None = None,
    groups: str | None = None,
    time: str | bool | None = None,
    independent: bool = False,
    log_target: bool = False,
) -> Picks:
    """Return a form with an attribute for each keyword argument, which sets its initial value.

    `target` and `features` default to those of `suggest_columns`. `groups` and `time` name a column
    of `table`; `time=True` is the order of the rows. The kernel remembers a changed selection for
    each file and set of arguments.

    Raises:
        InvalidValueError: If a column does not suit its parameter, or more than one of `groups`,
            `time` and `independent` is given.
    """
    values = {"groups": groups, "time": time, "independent": bool(independent)}
    dependences = [
        Dependence(keyword, value if value is True else str(value))
        for keyword, value in values.items()
        if value is not None and value is not False
    ]
    if features is not None:
        features = [features] if isinstance(features, str) else list(map(str, features))
    return Picks(
        table,
        None if target is None else str(target),
        features=features,
        dependences=dependences,
        log_target=bool(log_target),
    )
