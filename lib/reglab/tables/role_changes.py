"""Translates a new role for a line into arguments of `read_table`."""

from typing import Any

from reglab.tables.reader import Role, TableReader


def compute_role_arguments(reader: TableReader, line: int, role: Role) -> dict[str, Any]:
    """Return the arguments to change so that `line` gets `role`. None removes an argument."""
    options, header = reader.options, reader.header_lines
    skip, keep = set(options.skip) - {line}, set(options.keep) - {line}
    changes: dict[str, Any] = {}
    if role == Role.HEADER:
        is_adjacent = bool({line - 1, line, line + 1} & set(header))
        header = sorted({*header, line}) if is_adjacent else [line]
        changes["header"] = _simplify_lines(header)
        keep = {kept for kept in keep if kept > header[-1]}
        if options.last and options.last <= line:
            changes["last"] = None
    elif role == Role.DATA:
        keep.add(line)
        if line in header:
            changes["header"] = _simplify_lines(header[: header.index(line)]) or False
        elif header and line < header[-1]:  # a contradiction, which the options report
            changes["header"] = _simplify_lines(header)
        if options.last and options.last < line:
            changes["last"] = line
    else:
        skip.add(line)
        if line in header:
            changes["header"] = _simplify_lines([other for other in header if other != line])
    for name, lines in {"skip": sorted(skip), "keep": sorted(keep)}.items():
        if lines != getattr(options, name):
            changes[name] = lines or None
    return changes


def _simplify_lines(lines: list[int]) -> int | list[int] | None:
    return lines[0] if len(lines) == 1 else lines or None
