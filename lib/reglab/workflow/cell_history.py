"""Detects results that were computed from data or settings which have changed since.

A kernel keeps `tuned` and `X_train` when the cells above them change. The history records which
variables and files each cell execution read and wrote, with digests of their content. Only a
notebook host feeds it, so in a script nothing is ever outdated. docs/projects.md has the rules.
"""

import dis
import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from reglab.errors import InvalidValueError
from reglab.notebook_io.cell_analysis import CellVariables, find_cell_variables
from reglab.notebook_io.check_calls import find_check_calls
from reglab.workflow.digests import InteractiveValue, compute_digest, compute_file_digest

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
RUN_ALL_ADVICE = "Wählen Sie jetzt im Menü Run → Run All Cells."


class OutdatedResultError(InvalidValueError):
    """The running cell uses a value that no longer follows from the notebook's data."""


@dataclass(eq=False)
class Execution:
    """One execution of a cell."""

    index: int  # increases with each execution
    cell_id: Hashable
    is_exercise: bool = False
    inputs: list[Version] = field(default_factory=list)
    # By German description: a function that returns the current digest, or None if unavailable.
    sources: dict[str, Callable[[], Hashable]] = field(default_factory=dict)
    source_digests: dict[str, Hashable] = field(default_factory=dict)


@dataclass(eq=False)
class Version:
    """The content that one execution gave to one variable."""

    name: str
    digest: Hashable
    execution: Execution
    is_derived: bool  # whether the value depends on the execution's inputs and sources
    is_edit: bool = False  # whether the execution also read the variable
    is_trained_on: bool = False


class CellHistory:
    """The executions of one kernel. The host calls `start_cell` and `finish_cell` around each."""

    def __init__(self) -> None:
        self.namespace: Mapping[str, Any] = {}
        self._execution: Execution | None = None
        self._execution_count = 0
        self._values_before: dict[str, Any] = {}
        self._is_verified = False  # whether the running cell's inputs have passed the check
        self._is_verifying = False  # the check itself opens files
        self._versions: dict[str, Version] = {}
        self._outputs_by_cell: dict[Hashable, dict[str, Version]] = {}
        self._failed_outputs_by_cell: dict[Hashable, set[str]] = {}
        self._last_index_by_cell: dict[Hashable, int] = {}

    def start_cell(self, cell_id: str | None, code: str) -> None:
        """Record the start of a cell. Without `cell_id`, it counts as a new cell."""
        self._record_interactive_changes()
        self._execution_count += 1
        names = self._add_function_globals(find_cell_variables(code).required)
        self._execution = Execution(
            self._execution_count,
            cell_id or self._execution_count,
            is_exercise=bool(find_check_calls(code)),
            inputs=[self._versions[name] for name in sorted(names & self._versions.keys())],
        )
        self._values_before = {name: self.namespace.get(name) for name in self._versions}
        self._is_verified = False

    def finish_cell(self, cell_id: str | None, code: str, has_failed: bool) -> None:
        """Record the variables that the cell has assigned or changed in place."""
        execution, self._execution = self._execution, None
        if execution is None:
            return
        execution.cell_id = cell_id or execution.cell_id  # unknown if the cell imported reglab
        execution.source_digests = {label: read() for label, read in execution.sources.items()}
        previous_outputs = self._outputs_by_cell.setdefault(execution.cell_id, {})
        outputs = dict(self._collect_outputs(execution, find_cell_variables(code), has_failed))
        self._failed_outputs_by_cell[execution.cell_id] = (
            previous_outputs.keys() - outputs.keys() if has_failed else set()
        )
        previous_outputs |= outputs
        self._versions |= outputs
        if not has_failed:  # so that a refusal is repeated
            self._last_index_by_cell[execution.cell_id] = execution.index
        self._values_before = {}

    def record_source(self, description: str, read_digest: Callable[[], Hashable]) -> None:
        """Record that the running cell reads data from outside the notebook's variables."""
        if self._execution is not None:
            self._execution.sources[description] = read_digest

    def record_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        """An audit hook that records the table files which any library opens for reading."""
        if event != "open" or self._execution is None:
            return
        file, _, flags = arguments
        if isinstance(file, str | os.PathLike) and not flags & (os.O_WRONLY | os.O_RDWR):
            path = Path(os.fsdecode(file))
            if path.suffix.lower() in TABLE_SUFFIXES and not self._is_verifying:
                path = path.absolute()
                self.record_source(f"Die Datei „{path}“", partial(compute_file_digest, path))

    def require_current_inputs(self, is_training: bool = False) -> None:
        """Raise `OutdatedResultError` if a variable that the running cell reads is outdated.

        `is_training` marks the inputs as the basis of a model, which makes a change among them an
        intended variant that does not outdate earlier models.
        """
        if self._execution is None:
            return
        lineage = _collect_lineage(self._execution.inputs)
        if not self._is_verified:
            self._is_verifying = True
            try:
                cause = next(self._find_changes(self._execution, lineage), None)
            finally:
                self._is_verifying = False
            if cause:
                raise OutdatedResultError(f"Das Ergebnis wäre veraltet. {cause}")
            self._is_verified = True
        for version in lineage:
            version.is_trained_on |= is_training

    def _find_changes(self, running: Execution, lineage: list[Version]) -> Iterator[str]:
        """Yield a German cause and advice for each change that outdates `lineage`."""
        executions = dict.fromkeys(version.execution for version in lineage if version.is_derived)
        # Later items replace earlier ones: `table = table.dropna()` supersedes its own input.
        for version in {(v.execution.cell_id, v.name): v for v in lineage}.values():
            cell_id, name = version.execution.cell_id, version.name
            if cell_id != running.cell_id and name in self._failed_outputs_by_cell[cell_id]:
                yield (
                    f"Die Zelle, die `{name}` berechnet, ist zuletzt mit einem Fehler abgebrochen. "
                    f"Beheben Sie ihn. {RUN_ALL_ADVICE}"
                )
            latest = self._outputs_by_cell[cell_id][name]
            is_own_edit = latest.is_edit and latest.execution in executions
            if latest.digest != version.digest and not is_own_edit:
                yield f"`{name}` hat sich inzwischen geändert. {RUN_ALL_ADVICE}"

        for execution in executions:
            for description, read_digest in execution.sources.items():
                if read_digest() not in (execution.source_digests[description], None):
                    yield f"{description} hat sich seit dem Einlesen geändert. {RUN_ALL_ADVICE}"

        # The kernel does not know the order of the cells. A cell that has already run on these
        # inputs shows that the user went back, whereas a run from top to bottom may reuse names.
        last_index = self._last_index_by_cell.get(running.cell_id, 0)
        has_run_on_lineage = all(version.execution.index < last_index for version in lineage)
        for name, version in {version.name: version for version in lineage}.items():
            current = self._versions[name]
            writer = current.execution
            if (
                current.digest == version.digest
                or current.is_trained_on
                or writer.is_exercise
                or writer in executions
            ):
                continue
            has_gone_back = has_run_on_lineage and last_index < writer.index
            if has_gone_back or current.is_edit and _changes_columns(version, current):
                yield (
                    f"`{name}` hat sich inzwischen geändert. {RUN_ALL_ADVICE} Soll die Änderung "
                    "nicht für dieses Modell gelten, geben Sie dem Geänderten einen eigenen Namen."
                )

    def _collect_outputs(
        self, execution: Execution, variables: CellVariables, has_failed: bool
    ) -> Iterator[tuple[str, Version]]:
        input_names = {version.name for version in execution.inputs}
        for name in (variables.assigned | input_names) & self.namespace.keys():
            value = self.namespace[name]
            if isinstance(value, ModuleType):
                continue
            digest = compute_digest(value)
            is_same_object = name in self._values_before and value is self._values_before[name]
            is_assigned = not is_same_object or (name in variables.assigned and not has_failed)
            if is_assigned or digest != self._versions[name].digest:
                # A function reads its globals when called. A list of results is meant to
                # accumulate values from different settings.
                is_accumulator = is_same_object and isinstance(value, list | dict | set)
                is_derived = not (is_accumulator or isinstance(value, FunctionType))
                yield name, Version(name, digest, execution, is_derived, name in input_names)

    def _record_interactive_changes(self) -> None:
        """Treat a click in a form like a new execution of the cell that created the form."""
        for name, version in self._versions.items():
            value = self.namespace.get(name)
            if isinstance(value, InteractiveValue) and value.get_content() != version.digest:
                changed = Version(name, value.get_content(), version.execution, version.is_derived)
                self._versions[name] = changed
                self._outputs_by_cell[version.execution.cell_id][name] = changed

    def _add_function_globals(self, names: Iterable[str]) -> set[str]:
        """Return `names` and the globals that the notebook's functions among them may read."""
        pending, found = list(names), set[str]()
        while pending:
            name = pending.pop()
            value = self.namespace.get(name)
            if (
                name not in found
                and isinstance(value, FunctionType)
                and value.__globals__ is self.namespace
            ):
                pending += _iterate_global_names(value.__code__)
            found.add(name)
        return found


def _iterate_global_names(code: CodeType) -> Iterator[str]:
    yield from (op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _iterate_global_names(constant)


def _collect_lineage(versions: list[Version]) -> list[Version]:
    """Return `versions` and all that they are derived from, oldest first."""
    pending, found = list(versions), dict[Version, None]()
    while pending:
        version = pending.pop()
        if version not in found and version.is_derived:
            pending += version.execution.inputs
        found[version] = None
    return sorted(found, key=lambda version: version.execution.index)


def _changes_columns(old: Version, new: Version) -> bool:
    """Whether both are tables, and `new` is more than `old` with additional columns."""
    match old.digest, new.digest:
        case frozenset() as old_columns, frozenset() as new_columns:
            return not old_columns <= new_columns
    return False


CELL_HISTORY = CellHistory()
