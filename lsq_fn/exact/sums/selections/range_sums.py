"""The sums over a block of ranges, in limbs.

Each column is integers that count one unit, so each row's terms (wx, wxy and so on) are integers too. They
are added limb by limb, with no carries: `Limbs.with_room(k)` makes the limbs so small that k of them add up
within an int64. The sum over a range is the running total at its stop, less that at its start.

Windows have about as many ranges as rows, and need a running total at every row. Groups are fewer, so the
rows between one border and the next are added up first, which is faster.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from lsq_fn.exact.arrays import Array, Factor, Fixed, Limbs, Quotient, column_of, known
from lsq_fn.exact.scalars import ONE
from lsq_fn.exact.sums.definition import Sums, scale_of_sums
from lsq_fn.exact.sums.observations import Observations

LONG_RANGE = 4  # with more rows than this for each range, it is faster to add up pieces first
TILE = 2**14  # rows multiplied at once, so that their terms stay in a core's cache; a multiple of PIECE
PIECE = 2**8  # a limb of a product is seldom over 4 · 2⁵², so this many add up within 2⁶², with no carry


def range_sums(columns: Observations[Fixed], starts: Array, stops: Array) -> Sums[Quotient]:
    """The sums of the rows starts[i]:stops[i], where the last range stops at the last row."""
    are_long = stops.item(-1) > LONG_RANGE * len(starts)
    method = _by_pieces if are_long else _by_rows
    return with_units(columns, method(columns, starts, stops))


def with_units(columns: Observations[Fixed], integers: Sums[Factor]) -> Sums[Quotient]:
    """The sums of the columns, from the sums of their integers."""
    weight_unit = ONE if columns.weights is None else columns.weights.unit
    units = scale_of_sums(columns.x.unit, columns.y.unit, weight_unit)
    return Sums(*map(column_of, units, integers))


def _terms(columns: Observations[Fixed], start: int, stop: int) -> Sums[Factor]:
    """What each of the rows start:stop adds to each sum. A term is only worked out if it is asked for."""
    rows = columns.map(lambda column: Factor(partial(column.limbs, slice(start, stop))))
    x, y, w = rows.x, rows.y, rows.weights
    if w is None:
        ones = Factor(lambda: Limbs(np.ones((1, stop - start), np.int64), 1))
        return Sums(ones, x, y, _times(x, x), _times(x, y), _times(y, y))
    wx = Factor(lambda: (w.limbs * x.limbs).carried())
    wy = Factor(lambda: (w.limbs * y.limbs).carried())
    return Sums(w, wx, wy, _times(wx, x), _times(wx, y), _times(wy, y))


def _times(a: Factor, b: Factor) -> Factor:
    return Factor(lambda: a.limbs * b.limbs)


def _by_rows(columns: Observations[Fixed], starts: Array, stops: Array) -> Sums[Factor]:
    over_ranges = _summing_over(starts, stops)

    def total(term: Factor) -> Factor:
        return Factor(lambda: over_ranges(term.limbs))

    return Sums(*map(total, _terms(columns, 0, stops.item(-1))))


def _by_pieces(columns: Observations[Fixed], starts: Array, stops: Array) -> Sums[Factor]:
    """Cut the rows at every start and stop, and after every `PIECE` rows. A range is then a run of pieces."""
    rows = stops.item(-1)
    is_cut = np.zeros(rows + 1, bool)
    is_cut[::PIECE] = True
    is_cut[starts] = True
    is_cut[stops] = True
    cuts = is_cut[:rows].nonzero()[0]
    over_ranges = _summing_over(cuts.searchsorted(starts), cuts.searchsorted(stops))

    def in_one_pass(names: Sequence[str]) -> dict[str, Limbs]:
        pieces: dict[str, list[Limbs]] = {name: [] for name in names}
        for start in range(0, rows, TILE):
            stop = min(start + TILE, rows)
            cuts_in_tile = cuts[cuts.searchsorted(start) : cuts.searchsorted(stop)] - start
            terms = _terms(columns, start, stop)
            for name in names:
                pieces[name].append(_piece_totals(getattr(terms, name).limbs, cuts_in_tile))
        return {name: over_ranges(concatenated(pieces[name])).carried() for name in names}

    def when_needed(name: str) -> Factor:
        return Factor(lambda: in_one_pass([name])[name])

    # Every caller wants the line, so its sums share one pass over the rows. The others wait until asked for.
    for_the_line = ["x", "y", "xx", "xy"] if columns.weights is None else ["weight", "x", "y", "xx", "xy"]
    totals = in_one_pass(for_the_line)
    return Sums(*(known(totals[name]) if name in totals else when_needed(name) for name in Sums._fields))


def _piece_totals(term: Limbs, cuts: Array) -> Limbs:
    term = term.with_room(PIECE)
    return Limbs(np.add.reduceat(term.digits, cuts, axis=1), term.peak * PIECE)


def concatenated(parts: Sequence[Limbs]) -> Limbs:
    """One column after another. Those with fewer limbs get zeros on top."""
    limb_count = max(len(part.digits) for part in parts)
    length = sum(part.digits.shape[1] for part in parts)
    digits = np.zeros((limb_count, length), np.int64)
    start = 0
    for part in parts:
        stop = start + part.digits.shape[1]
        digits[: len(part.digits), start:stop] = part.digits
        start = stop
    return Limbs(digits, max(part.peak for part in parts))


def _summing_over(starts: Array, stops: Array) -> Callable[[Limbs], Limbs]:
    """The function from a column to its sum over each range.

    A running total may overflow. But an int64 wraps round modulo 2⁶⁴, so a difference of two totals is right
    whenever the true difference fits. There need only be room for the longest range.

    >>> over_ranges = _summing_over(np.array([0, 2]), np.array([3, 4]))
    >>> over_ranges(Limbs(np.array([[1, 20, 300, 4000]], np.int64))).digits.tolist()
    [[321, 4300]]
    """
    lengths = stops - starts
    longest = max(1, lengths.item(lengths.argmax()))
    at_starts = _picking(starts)
    at_stops = _picking(stops)

    def over_ranges(column: Limbs) -> Limbs:
        column = column.with_room(longest)
        limb_count, length = column.digits.shape
        running = np.empty((limb_count, length + 1), np.int64)
        running[:, 0] = 0
        column.digits.cumsum(axis=1, out=running[:, 1:])
        return Limbs(at_stops(running) - at_starts(running), column.peak * longest)

    return over_ranges


def _picking(positions: Array) -> Callable[[Array], Array]:
    """The function that gives `table[:, positions]`, with no copy if the positions are consecutive."""
    if (positions[1:] - positions[:-1] == 1).all():
        return lambda table: table[:, positions[0] : positions[-1] + 1]
    return lambda table: table.take(positions, axis=1)
