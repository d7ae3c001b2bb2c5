"""Doubts about the header."""

import re
from collections.abc import Iterator, Sequence

from lsq_fn.cli.grid import ALIGNED
from lsq_fn.cli.header import YEAR, is_counting
from lsq_fn.cli.layout import Layout
from lsq_fn.cli.lexicon import VALUE, WORD, Lexicon
from lsq_fn.cli.refusal import at_line


def header_doubts(layout: Layout, x_and_y: Sequence[int], lexicon: Lexicon) -> Iterator[str]:
    """The questions about a table's header, or its lack of one."""
    if not layout.header:
        yield from _header_of_numbers(layout, x_and_y, lexicon)
        if layout.skip and all(re.fullmatch(r"-?\d+,\d+\s*", row.text) for row in layout.sample):
            yield (  # one name over rows such as 1,5 is more likely one column with decimal commas
                f"{at_line(layout.sample[0].start + 1, layout.sample[0].text)} could be one number or two; "
                "if two, put a header of two names above the data, or give --as-written"
            )
    elif layout.delimiter in ALIGNED and layout.sample and _out_of_step(layout, x_and_y):
        yield (
            f"{at_line(layout.header.start + 1, layout.header.text)} has {len(layout.names)} names for "
            f"{layout.width} columns; write one name for each, starting with any row names and with quotes "
            "around any that has a space, or give --as-written if the first names are in their places"
        )


def _out_of_step(layout: Layout, x_and_y: Sequence[int]) -> bool:
    """Between spaces, two words may be one name, and a note on every row may be the last column."""
    named, rows = len(layout.names), layout.sample
    noted = all(row.kinds[named:] == [WORD] for row in rows) and named - 1 not in x_and_y
    return layout.width < named or (noted and (rows[0].kinds[0] == WORD or is_counting(rows)))


def _header_of_numbers(layout: Layout, x_and_y: Sequence[int], lexicon: Lexicon) -> Iterator[str]:
    """Years or wavelengths show as rising whole numbers that are unlike the rows below."""
    rows = [row for row in layout.sample[:20] if all(VALUE in row.kinds[i : i + 1] for i in x_and_y)]
    if len(rows) < 3 or rows[0].start != layout.skip:
        return
    top, *rest = ([row.cells[i] for i in sorted(x_and_y)] for row in rows)
    numbers = [[lexicon.number(cell) or 0 for cell in cells] for cells in (top, *rest)]
    if not all(cell.isdigit() for cell in top) or top[0] == top[1]:
        return
    far = [
        abs(first - sorted(others)[len(others) // 2]) > 4 * (max(others) - min(others))
        for first, *others in zip(*numbers, strict=True)
    ]
    years = [all(map(YEAR.fullmatch, cells)) for cells in (top, *rest)]
    unlike = not any(cell.isdigit() for cells in rest for cell in cells)
    odd = numbers[0][0] < numbers[0][1] and (all(far) or (unlike and (any(far) or top == ["0", "1"])))
    if odd or (years[0] and not all(years)) or rows[0].cells[:3] == ["", "0", "1"]:
        x, y = (rows[0].cells[i] for i in x_and_y)
        way = f"give -x {x} -y {y}" if max(len(x), len(y)) > 2 else "delete it"
        yield (
            f"{at_line(layout.skip + 1, rows[0].text)} looks like a header of numbers; "
            f"{way} if it is one, or give --as-written if it is a point"
        )
