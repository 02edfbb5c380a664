"""Decides which cards are live, by trying each in the Python that the browser will run."""

import ast
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from reglab.assessment.card_spec import CardSpec
from reglab.hosts.site.builder.exercise_cells import (
    extract_definitions,
    extract_required_definitions,
    parse_exercise_cell,
)
from reglab.hosts.site.builder.kernel_extension import CARD_MIME_TYPE, serialize_spec
from reglab.hosts.site.builder.pyodide_scripts import probe_cards
from reglab.hosts.site.builder.pyodide_scripts.probe_cards import Probe
from reglab.hosts.site.builder.runtime import run_in_browser_python
from reglab.notebook_io.cell_analysis import parse_statements


def mark_live_cards(
    notebooks: Iterable[NotebookNode], chapters: Sequence[Mapping[str, Any]], package_root: Path
) -> None:
    """Add the result of `probe_card` to the description of each card output in `notebooks`.

    Args:
        chapters: The outline of the published notebooks. The overview lists it in place of its
            own, for which the kernel saw only the notebooks in its working directory.
        package_root: The directory that `pack_runtime` filled.
    """
    candidates = [pair for notebook in notebooks for pair in _create_probes(notebook)]
    overview_spec, _ = serialize_spec(CardSpec("overview", fields={"chapters": chapters}))
    probes = [probe for _, probe in candidates]
    for probe in probes:
        if probe["card"]["spec"]["kind"] == "overview":
            probe["card"]["spec"] = overview_spec
    output = run_in_browser_python(Path(probe_cards.__file__), json.dumps(probes), package_root)
    for (description, _), result in zip(candidates, json.loads(output), strict=True):
        description.update(result)


def _create_probes(notebook: NotebookNode) -> Iterator[tuple[dict[str, Any], Probe]]:
    """Yield the description and the probe of each card in `notebook` that could be live."""
    earlier: list[ast.stmt] = []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        for output in cell.outputs:
            description = output.get("data", {}).get(CARD_MIME_TYPE, {})
            is_result = output.output_type == "execute_result"
            if probe := _create_probe(description, cell.source, earlier, is_result):
                yield description, probe
        earlier += parse_statements(cell.source)


def _create_probe(
    description: Mapping[str, Any], source: str, earlier: Sequence[ast.stmt], is_result: bool
) -> Probe | None:
    """Return None for a card without a spec, and for an exercise that does not end its cell."""
    if "spec" not in description:
        return None
    spec = description["spec"].copy()
    spec["definitions"] = extract_required_definitions(
        description["global_names"], [*earlier, *parse_statements(source)]
    )
    if spec["kind"] != "exercise":
        return {"card": {"key": description["key"], "spec": spec}}
    cell = parse_exercise_cell(source, earlier) if is_result else None
    if cell is None:
        return None
    return {
        "card": {
            "key": description["key"],
            "spec": spec,
            "name": cell.answer_name,
            "code": cell.template,
        },
        "earlier_code": extract_definitions([*earlier, *cell.task_definitions]),
        "value": description.get("value"),
        "value_template": cell.value_template,
    }
