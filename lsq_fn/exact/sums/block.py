"""The sums over one block of ranges or of series, in limbs."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

import numpy as np

from lsq_fn.exact.arrays import Array, Factor, Fixed, Limbs, Quotient, column_of, known
from lsq_fn.exact.sums.definition import Sums, monomials

TILE = 2**14  # rows multiplied at once
PIECE = 256  # products that add up within int64, with no carry


def range_sums(columns: Sequence[Fixed], rows: int, starts: Array, stops: Array) -> Sums[Quotient]:
    """Over ranges of rows. Where few begin or end, pieces are added up first."""
    method = _by_pieces if 4 * len(starts) < rows else _by_rows
    return _with_units(columns, method(columns, rows, starts, stops))


def series_sums(columns: Sequence[Fixed], rows: int, width: int) -> Sums[Quotient]:
    """Down the rows, each of which has a number for every series, or one that they share."""
    step = max(1, 2 * TILE // width)

    def in_one_pass(wanted: slice) -> list[Limbs]:
        tiles = (_terms(columns, slice(start, start + step))[wanted] for start in range(0, rows, step))
        parts = ([_down(term.limbs.with_room(step)) for term in terms] for terms in tiles)
        return reduce(lambda totals, more: [a.plus(b, 1) for a, b in zip(totals, more, strict=True)], parts)

    return _with_units(columns, _line_first(in_one_pass))


def _down(term: Limbs) -> Limbs:
    return Limbs(np.add.reduce(term.digits, axis=1), term.peak * term.digits.shape[1])


def _with_units(columns: Sequence[Fixed], sums: list[Factor]) -> Sums[Quotient]:
    """Without weights, Σw is the caller's to fill in."""
    units = monomials(*(column.unit for column in columns))
    return Sums(*map(column_of, units, [sums[0]] * (6 - len(sums)) + sums))


def _line_first(in_one_pass: Callable[[slice], list[Limbs]]) -> list[Factor]:
    """A line needs every sum but the last, which waits for a pass of its own."""
    most = [known(total.carried()) for total in in_one_pass(slice(-1))]
    return [*most, Factor(lambda: in_one_pass(slice(-1, None))[0].carried())]


def _terms(columns: Sequence[Fixed], rows: slice) -> list[Factor]:
    """Each row's w (if there is one), wx, wy, wx², wxy and wy². What no formula asks for is never made."""
    x, y, *w = (Factor(partial(column.limbs, rows)) for column in columns)
    wx, wy = (_weighted(w[0], x), _weighted(w[0], y)) if w else (x, y)
    return [*w, wx, wy, _times(wx, x), _times(wx, y), _times(wy, y)]


def _weighted(w: Factor, values: Factor) -> Factor:
    return Factor(lambda: (w.limbs * values.limbs).carried())


def _times(a: Factor, b: Factor) -> Factor:
    return Factor(lambda: a.limbs * b.limbs)


def _by_rows(columns: Sequence[Fixed], rows: int, starts: Array, stops: Array) -> list[Factor]:
    over = _over_ranges(starts, stops)
    return [Factor(partial(lambda term: over(term.limbs), term)) for term in _terms(columns, slice(rows))]


def _by_pieces(columns: Sequence[Fixed], rows: int, starts: Array, stops: Array) -> list[Factor]:
    is_cut = np.zeros(rows + 1, bool)
    is_cut[::PIECE] = is_cut[starts] = is_cut[stops] = True
    cuts = is_cut[:rows].nonzero()[0]
    over = _over_ranges(cuts.searchsorted(starts), cuts.searchsorted(stops))

    def in_one_pass(wanted: slice) -> list[Limbs]:
        tiles = []
        for start in range(0, rows, TILE):
            here = cuts[cuts.searchsorted(start) : cuts.searchsorted(start + TILE)] - start
            terms = (
                term.limbs.with_room(PIECE) for term in _terms(columns, slice(start, start + TILE))[wanted]
            )
            tiles.append([Limbs(np.add.reduceat(t.digits, here, axis=1), t.peak * PIECE) for t in terms])
        return [over(_joined(parts)) for parts in zip(*tiles, strict=True)]

    return _line_first(in_one_pass)


def _joined(parts: Sequence[Limbs]) -> Limbs:
    digits = np.zeros((max(len(p.digits) for p in parts), sum(p.digits.shape[1] for p in parts)), np.int64)
    end = 0
    for part in parts:
        height, width = part.digits.shape
        digits[:height, end : (end := end + width)] = part.digits
    return Limbs(digits, max(part.peak for part in parts))


def _over_ranges(starts: Array, stops: Array) -> Callable[[Limbs], Limbs]:
    lengths = stops - starts
    longest, before, after = max(1, lengths.item(lengths.argmax())), _picker(starts), _picker(stops)

    def over(term: Limbs) -> Limbs:
        digits = (term := term.with_room(longest)).digits
        totals = np.empty((len(digits), digits.shape[1] + 1), np.int64)
        totals[:, 0] = 0
        digits.cumsum(axis=1, out=totals[:, 1:])  # it may wrap round, which the difference undoes
        return Limbs(after(totals) - before(totals), term.peak * longest)

    return over


def _picker(positions: Array) -> Callable[[Array], Array]:
    if (positions[1:] - positions[:-1] == 1).all():
        return lambda totals: totals[:, positions[0] : positions[-1] + 1]
    return lambda totals: totals.take(positions, axis=1)
