"""`Batch`: the work behind a `Fits`, which runs the formulas of one fit on columns of sums.

Each key has a *selection* of rows: its group, its window or its series. The selections come in blocks, and
are usually in the order of the keys. Only windows within groups are not, since they are summed one group
after another.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from returns.result import Failure, Result

from lsq_fn.columns import Arranged
from lsq_fn.errors import LsqError, TooFewPoints
from lsq_fn.exact import Array, Floats, Mask, Ratio, Sums, nearest
from lsq_fn.inference.fit import Fit, summarize
from lsq_fn.inference.formulas import Formulas, coefficient_count
from lsq_fn.inference.printing import counted
from lsq_fn.inference.student import two_sided_ps
from lsq_fn.moments import from_sums

K = TypeVar("K")

# A block's formulas hold `Quotient` columns, or single ratios if the block is one selection.
BlockFormulas: TypeAlias = Formulas[Any]

# A p-value is not in `Formulas`. It is computed from the rounded t that is named here.
_T_VALUE_OF = {"p_value": "t_value", "intercept_p_value": "intercept_t_value"}


@dataclass(frozen=True, eq=False)
class Batch(Generic[K]):
    """Arranged rows, and how to fit them. Arrays that it gives are flat, and in the order of the keys."""

    arranged: Arranged[K]
    through_origin: bool
    min_points: int = 0

    # The arrays computed so far. Threads may share this: each array is complete before it is put here.
    _known: dict[str, Array] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Batch, (self.arranged, self.through_origin, self.min_points)

    # One `Fit` at a time

    def result_at(self, position: int) -> Result[Fit, LsqError]:
        """The fit of the key at a position."""
        order = self.arranged.selection_of_key
        selection = position if order is None else order.item(position)
        return self._result(selection, self.arranged.selections.sums(selection))

    def results(self) -> Iterator[Result[Fit, LsqError]]:
        """Every key's fit. The sums are found in blocks, which is far faster than one at a time."""
        selections, order = self.arranged.selections, self.arranged.selection_of_key
        if order is None:
            return (self._result(selection, sums) for selection, sums in enumerate(selections))
        all_sums = list(selections)
        return (self._result(selection, all_sums[selection]) for selection in order.tolist())

    def _result(self, selection: int, sums: Sums[Ratio]) -> Result[Fit, LsqError]:
        selections = self.arranged.selections
        n = selections.counts.item(selection)
        if n < self.min_points:
            return Failure(_window_not_full(n, self.min_points))
        moments = from_sums(n, selections.weighted_counts.item(selection), sums)
        return summarize(moments, through_origin=self.through_origin)

    # Arrays

    def statistics(self, names: Collection[str]) -> dict[str, Array]:
        """Read-only arrays, by the names that `Fit` uses. Each is computed when it is first asked for."""
        # A pass over the sums is the main cost, so whatever needs one shares it.
        # All but n are NaN where a key has no line, and the slope and the intercept show where that is.
        if set(names) != {"n"}:
            from_formulas = {_T_VALUE_OF.get(name, name) for name in names} - {"n", "df"}
            self._run_formulas({"slope", "intercept", *from_formulas})
        for name in names:
            if name not in self._known:
                self._keep(name, self._derived(name))
        return {name: self._known[name] for name in names}

    def statistic(self, name: str) -> Array:
        """One of `statistics`."""
        return self.statistics([name])[name]

    def has_line(self) -> Mask:
        """Which keys have a fit."""
        has_line: Mask = ~np.isnan(self.statistic("slope"))
        return has_line

    def rounded(self, formulas: Sequence[Callable[[BlockFormulas], Any]]) -> list[Floats]:
        """Each formula's value for every key, whether or not it has a line."""
        arrays = [np.empty(len(self.arranged.keys)) for _ in formulas]
        for block, of_block in self.blocks():
            for formula, array in zip(formulas, arrays, strict=True):
                array[block] = nearest(formula(of_block))
        return list(map(self.in_order_of_keys, arrays))

    def _run_formulas(self, names: set[str]) -> None:
        """Compute and keep those that are not yet known, with NaN where a key has no line."""
        new = [name for name in names if name not in self._known]
        if not new:
            return
        found = dict(zip(new, self.rounded(list(map(attrgetter, new))), strict=True))
        arrays = self._known.copy() | found  # a copy, since another thread may be adding to it
        enough_points = self.statistic("n") >= self.min_points
        has_line = enough_points & np.isfinite(arrays["slope"]) & np.isfinite(arrays["intercept"])
        without_line = np.flatnonzero(~has_line)
        for name, array in found.items():
            array[without_line] = np.nan
            self._keep(name, array)

    def _derived(self, name: str) -> Array:
        """A statistic that is not in `Formulas`: a count, or a p-value."""
        if name == "n":
            return self.in_order_of_keys(self.arranged.selections.counts).astype(np.int64, copy=False)
        if name == "df":
            df = self.statistic("n") - coefficient_count(self.through_origin)
            return np.where(self.has_line(), df, np.nan)
        return two_sided_ps(self.statistic("df"), self.statistic(_T_VALUE_OF[name]))

    def _keep(self, name: str, array: Array) -> None:
        array.flags.writeable = False  # users get views, whose flag then cannot be set back
        self._known[name] = array

    # Selections

    def blocks(self) -> Iterator[tuple[slice, BlockFormulas]]:
        """Each block of selections, with its formulas."""
        for block, n, sums in self.arranged.selections.blocks():
            yield block, Formulas(sums, n, self.through_origin)

    def in_order_of_keys(self, of_selections: Array) -> Array:
        order = self.arranged.selection_of_key
        return of_selections if order is None else of_selections.take(order)

    def in_order_of_selections(self, of_keys: Array) -> Array:
        order = self.arranged.selection_of_key
        if order is None:
            return of_keys
        of_selections = np.empty_like(of_keys)
        of_selections[order] = of_keys
        return of_selections


def _window_not_full(n: int, min_points: int) -> TooFewPoints:
    cause = f"this window has {counted(n, 'usable point')}, and min_points is {min_points}"
    return TooFewPoints(f"{cause}; lower that to fit windows that are not full" if n > 1 else cause)
