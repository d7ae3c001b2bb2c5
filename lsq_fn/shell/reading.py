"""From the text of a CSV file to the columns to fit."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import time, timedelta
from itertools import compress, islice
from typing import NamedTuple, cast

from lsq_fn.columns import elapsed
from lsq_fn.shell.cells import (
    Cells,
    Instant,
    has_decimal_commas,
    holds_dates,
    instants_of,
    is_value,
    line_refusal,
    numbers_of,
    quoted,
)
from lsq_fn.shell.layout import Layout, layout_of, positions_of
from lsq_fn.shell.totals import refuse_totals


class Table(NamedTuple):
    """The complete rows of a file, under the roles x, y and perhaps weights."""

    names: dict[str, str]
    columns: dict[str, list[float]]
    dropped: int
    x_unit: str | None


def read_table(text: str, x: str | None, y: str | None, weights: str | None) -> Table:
    """Read the named columns, or raise `BadInput` with the line, the text and the way out."""
    lines = io.StringIO(text, newline="").readlines()
    asked = {"x": x, "y": y} if weights is None else {"x": x, "y": y, "weights": weights}
    layout = layout_of(lines, [name for name in asked.values() if name is not None])
    cells = _cells(lines, layout, positions_of(layout, asked))
    dated = holds_dates(cells["x"])
    commas = has_decimal_commas(lines[layout.start :], layout.delimiter)
    values = {
        role: instants_of(column) if dated and role == "x" else numbers_of(column, layout.delimiter, commas)
        for role, column in cells.items()
    }
    for row, weight in enumerate(values.get("weights", ())):
        if isinstance(weight, (int, float)) and weight < 0:
            raise cells["weights"].refusal(row, "is negative; give 1 / variance, or 0 to leave the row out")
    complete = [None not in row for row in zip(*values.values(), strict=True)]
    columns = {role: cast(list[float], list(compress(column, complete))) for role, column in values.items()}
    x_unit = None
    if dated and columns["x"]:
        columns["x"], x_unit = _days(cast(list[Instant], columns["x"]))
    return Table(
        {role: column.name for role, column in cells.items()}, columns, complete.count(False), x_unit
    )


def _records(lines: Sequence[str], layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not wholly empty, with the number of its first line."""
    body = islice(lines, layout.start, None)
    # Without `strict`, a quote that is never closed would silently swallow every later row.
    reader = csv.reader(body, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    width, line = len(layout.names), layout.start + 1
    try:
        for row in reader:
            if len(row) != width:
                if extra := next(filter(str.strip, row[width:]), None):
                    raise line_refusal(
                        lines,
                        line,
                        f"has more cells than the {width} "
                        f"columns, from {quoted(extra)} on; remove the extra cell or thousands mark, "
                        "put quotes around text, or name the column in the header",
                    )
                row += [""] * (width - len(row))
            following = layout.start + reader.line_num + 1
            if following > line + 1 and _swallows_data(row, layout.delimiter):
                raise csv.Error("a quoted cell runs on over rows of data")
            if row[0].strip() or any(map(str.strip, row)):
                yield line, row
            line = following
    except csv.Error as error:
        raise line_refusal(lines, line, f"is not valid CSV ({error}); check its quotes") from None


def _swallows_data(row: list[str], delimiter: str) -> bool:
    """Two ditto or inch marks make one valid quoted cell of all the rows between them."""
    inner = (text.split(delimiter) for cell in row for text in cell.splitlines()[1:])
    return any(sum(is_value(cell.strip()) for cell in cells) > 1 for cells in inner)


def _cells(lines: Sequence[str], layout: Layout, positions: dict[str, int]) -> dict[str, Cells]:
    numbers: list[int] = []
    cells = {role: Cells(layout.names[i] or f"column {i + 1}", [], numbers) for role, i in positions.items()}
    keepers = [(cells[role].texts.append, i) for role, i in positions.items()]
    for line, row in _records(lines, layout):
        numbers.append(line)
        for keep, i in keepers:
            keep(row[i].strip())
    refuse_totals(lines, lambda: _records(lines, layout), cells["x"], cells["y"])
    return cells


def _days(instants: list[Instant]) -> tuple[list[float], str]:
    earliest = min(instants)
    days = elapsed([instant.time for instant in instants], since=earliest.time).unwrap()
    days += [
        (instant.beyond - earliest.beyond) / (timedelta(days=1) / timedelta.resolution)
        for instant in instants
    ]
    at_midnight = earliest.time.timetz() == time()
    return days.tolist(), f"days since {earliest.time.date() if at_midnight else earliest.time}"
