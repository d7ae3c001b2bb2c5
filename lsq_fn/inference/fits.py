"""`Fits`: many fits at once, with the formulas of `Fit` run on columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from returns.result import Failure, Result

from lsq_fn.errors import LsqError, TooFewPoints
from lsq_fn.exact import Array, Floats, Selections, nearest
from lsq_fn.inference.fit import Fit, FitDict, summarize
from lsq_fn.inference.formulas import Formulas, degrees_of_freedom
from lsq_fn.inference.student import two_sided_ps
from lsq_fn.inference.table import pretty, short_table
from lsq_fn.moments import from_sums
from lsq_fn.plumbing import cached

K = TypeVar("K")

_LINE = ("slope", "intercept")
_P_OF_T = {"p_value": "t_value", "intercept_p_value": "intercept_t_value"}


class _Statistic:
    """A read-only array of one of `Fit`'s statistics, computed when it is first asked for."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.__doc__ = name, f"`Fit.{name}` for each fit; NaN where it is undefined."

    def __get__(self, fits: "Fits[Any] | None", owner: type | None = None) -> Floats:
        return self if fits is None else fits._arrays([self.name])[self.name]  # type: ignore[return-value]


@dataclass(frozen=True, eq=False, repr=False)
class Fits(Mapping[K, Result[Fit, LsqError]]):
    """A fit for each key, or the reason why there is none. From `fit_by`, `fit_rolling` or `fit_along`.

    Each statistic is also an array, in the order of the keys, with NaN where it is undefined.

    >>> fits = fit_by(["a", "a", "b"], [1, 2, 1], [3, 5, 4]).unwrap()
    >>> fits.slope, fits["a"].unwrap(), type(fits["b"].failure()).__name__
    (array([ 2., nan]), <Fit y = 2x + 1, n=2>, 'TooFewPoints')
    """

    _keys: Sequence[K]
    _shape: tuple[int, ...]
    _rows: Selections
    _n_weighted: Array
    _min_points: int
    through_origin: bool

    slope = _Statistic()
    intercept = _Statistic()
    df = _Statistic()
    r = _Statistic()
    r_squared = _Statistic()
    adjusted_r_squared = _Statistic()
    sigma = _Statistic()
    slope_stderr = _Statistic()
    intercept_stderr = _Statistic()
    t_value = _Statistic()
    intercept_t_value = _Statistic()
    p_value = _Statistic()
    intercept_p_value = _Statistic()

    @property
    def n(self) -> NDArray[np.int64]:
        """The number of usable points for each key, whether or not they give a line."""
        return self._shown(self._rows.counts)

    def to_dict(self) -> dict[str, NDArray[np.float64 | np.int64]]:
        """An array for each name in `Fit.to_dict()`: for a data frame."""
        arrays = self._arrays(FitDict.__annotations__.keys() - {"n"}) | {"n": self.n}
        return {name: arrays[name] for name in FitDict.__annotations__}

    def __getitem__(self, key: K) -> Result[Fit, LsqError]:
        try:
            i = self._keys.index(key)
        except ValueError:
            raise KeyError(key) from None
        return self._at(i)

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __str__(self) -> str:
        return short_table(self._keys, self._at)

    def __repr__(self) -> str:
        return f"<Fits of {len(self):,} key{'s' * (len(self) != 1)}>"

    _repr_pretty_ = pretty

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_known"}

    def _at(self, i: int) -> Result[Fit, LsqError]:
        if (n := self._rows.counts.item(i)) < self._min_points:
            held = f"this window has {n} usable point{'s' * (n != 1)}, and min_points is {self._min_points}"
            return Failure(TooFewPoints(held + "; lower that to fit windows that are not full" * (n > 1)))
        moments = from_sums(n, self._n_weighted.item(i), self._rows.sums(i))
        return summarize(moments, through_origin=self.through_origin)

    @cached
    def _known(self) -> dict[str, Floats]:
        return {}

    def _arrays(self, names: Iterable[str]) -> dict[str, Array]:
        """These statistics, of which the missing ones are computed in one pass."""
        known, names = self._known, list(names)
        needed = {*_LINE, *(_P_OF_T.get(name, name) for name in names)}
        if missing := needed - {"df", *known}:
            found = self._computed(missing)
            slope, intercept = (known[name] if name in known else found[name] for name in _LINE)
            has_line = np.isfinite(slope) & np.isfinite(intercept) & (self._rows.counts >= self._min_points)
            without = np.flatnonzero(~has_line)
            for array in found.values():
                array[without] = np.nan
            known.update(found)
        if "df" not in known and {"df", *_P_OF_T} & {*names}:
            df = degrees_of_freedom(self._rows.counts, self.through_origin)
            known["df"] = np.where(np.isnan(known["slope"]), np.nan, df)
        for name in _P_OF_T.keys() & {*names} - known.keys():
            known[name] = two_sided_ps(known["df"], known[_P_OF_T[name]])
        return {name: self._shown(known[name]) for name in names}

    def _computed(self, names: Iterable[str]) -> dict[str, Floats]:
        arrays = {name: np.empty(len(self)) for name in names}
        for entries, n, sums in self._rows.blocks():
            formulas = Formulas(sums, n, self.through_origin)
            for name, array in arrays.items():
                array[entries] = nearest(getattr(formulas, name))
        return arrays

    def _shown(self, array: Array) -> Array:
        array.flags.writeable = False  # so that the view's flag cannot be set back
        return array.reshape(self._shape)
