"""A totals row looks like data, and would pull the line towards itself."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import isclose

from lsq_fn.shell.cells import Cells, float_in, is_value, line_refusal

_LABEL = re.compile(r"\W*(grand\s+)?(totals?|sum)\s*(\(.*\))?\W*", re.IGNORECASE)
_MENTION = re.compile(r"\b(totals?|sum)\b", re.IGNORECASE)
_OTHER_SUMMARY = re.compile(r"\W*(mean|average|avg|median|count|min|max|sd|stdev|std)\b", re.IGNORECASE)


def refuse_totals(
    lines: Sequence[str], records: Callable[[], Iterable[tuple[int, list[str]]]], x: Cells, y: Cells
) -> None:
    """Raise if one row alone is labelled total or sum, and no data follows. A shared label is a category."""
    if not x.lines or not _MENTION.search("".join(lines[x.lines[-20:][0] - 1 :])):
        return
    exact, loose, last_data = [], [], -1
    for row, (_, cells) in enumerate(records()):
        if any(map(_LABEL.fullmatch, cells)):
            exact.append(row)
        elif any(map(_MENTION.search, cells)):
            loose.append(row)
        if is_value(x.texts[row]) and is_value(y.texts[row]) and not any(map(_OTHER_SUMMARY.match, cells)):
            last_data = row
    # "Total sales" may be a sum or a name, so there the figures decide.
    suspects = exact or [row for row in loose[-1:] if _adds_up(x, row) or _adds_up(y, row)]
    if len(suspects) == 1 and suspects[0] >= last_data:
        raise line_refusal(
            lines, x.lines[suspects[0]], "is a totals row; delete it, or relabel it if it is data"
        )


def _adds_up(cells: Cells, row: int) -> bool:
    *above, claimed = (float_in(text) or 0.0 for text in cells.texts[: row + 1])
    return claimed != 0 and isclose(sum(above), claimed, rel_tol=0.005)
