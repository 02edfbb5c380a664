"""The page that `Tuned.save_report` writes: data, choices, effects, score and figures."""

import numpy as np

from reglab.formatting import format_count, format_number
from reglab.markup.templates import Html, render_html
from reglab.solver.inputs import Array
from reglab.workflow import scenes
from reglab.workflow.dataset import Dataset, describe_provenance
from reglab.workflow.features import Feature
from reglab.workflow.report import Report
from reglab.workflow.report_page import render_figure, render_page
from reglab.workflow.selection import MSE_TOLERANCE, ModelSelection

MAX_LISTED_LEVELS = 12
KIND_NAMES = {"number": "Zahl", "date": "Datum", "category": "Kategorie"}
NOT_SCORED = (
    "Dieses Modell wurde noch nicht an Testdaten geprüft. Der Validierungsfehler ersetzt das "
    "nicht, denn nach ihm wurde das Modell ausgewählt. Rufen Sie tuned.score(X_test, y_test) auf, "
    "und speichern Sie den Bericht erneut."
)


def render_model_report(
    selection: ModelSelection, search: Report, effects: Report, score: Report | None
) -> bytes:
    """Return the HTML page of `selection` with its three reports. `score` is None if unscored."""
    train = selection.train
    search_scene = scenes.create_search_scene(train, selection.degrees, lambda: selection)
    sections = {
        "Daten": [
            _tabulate_columns(train)._repr_html_(),
            render_figure(scenes.create_examples_scene(train)),
        ],
        "Wahl des Modells": [
            _describe_choice(selection),
            search._repr_html_(),
            render_figure(search_scene, {"degree": selection.degree, "lam": selection.lam}),
        ],
        "Effekte": [
            effects._repr_html_(),
            render_figure(scenes.create_forecast_scene(train, lambda: selection)),
        ],
        "Güte auf den Testdaten": (
            t"<p><strong>{NOT_SCORED}</strong></p>" if score is None else score._repr_html_()
        ),
        "Residuen": render_figure(scenes.create_residuals_scene(train, lambda: selection)),
    }
    return render_page(f"Ein Regressionsmodell für „{train.target}“", sections)


def _tabulate_columns(train: Dataset) -> Report:
    rows = [["Spalte", "Rolle", "Art", "Werte im Training"]]
    target = Feature(train.target)
    for feature, values in [(target, train.y), *zip(train.features, train.X.T, strict=True)]:
        role = "Ziel" if feature is target else "Merkmal"
        rows.append([feature.name, role, KIND_NAMES[feature.kind], _summarize(feature, values)])
    row_count = format_count(len(train.y), "Zeile", "Zeilen")
    above = [
        f"Quelle: {train.source}.",
        *describe_provenance(train),
        f"Das Modell hat aus {row_count} gelernt.",
    ]
    return Report(above, rows, [])


def _summarize(feature: Feature, values: Array) -> str:
    """Return the range and median of the encoded `values`, or each level's row count."""
    if feature.kind == "category":
        counts = np.bincount(values.astype(int), minlength=len(feature.levels)).tolist()
        entries = [
            f"{level} ({format_number(count, 0)}{', Referenz' if index == 0 else ''})"
            for index, (level, count) in enumerate(zip(feature.levels, counts, strict=True))
        ]
        remaining_count = len(entries) - MAX_LISTED_LEVELS
        suffix = f" und {remaining_count} weitere" if remaining_count > 0 else ""
        return ", ".join(entries[:MAX_LISTED_LEVELS]) + suffix
    if feature.kind == "date":
        return f"{feature.format_value(values.min())} bis {feature.format_value(values.max())}"
    low, median, high = map(format_number, np.quantile(values, [0, 0.5, 1]))
    return f"{low} bis {high}, Median {median}"


def _describe_choice(selection: ModelSelection) -> Html:
    return render_html(
        t"<p>Gewählt wurde <strong>{selection.setting}</strong>: der kleinste Grad, dessen Fehler "
        t"in der Kreuzvalidierung mit {len(selection.folds)} Folds höchstens "
        t"{100 * MSE_TOLERANCE:.0f} % oder einen Standardfehler über dem des besten liegt.</p>"
    )
