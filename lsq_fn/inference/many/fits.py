"""`Fits`: a mapping from keys to fits, with each statistic as an array too."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from dataclasses import dataclass
from operator import eq
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from returns.result import Result

from lsq_fn.columns import Column
from lsq_fn.errors import LsqError
from lsq_fn.exact import Array, Floats, Number
from lsq_fn.inference.fit import Fit, FitDict
from lsq_fn.inference.interval import Interval
from lsq_fn.inference.many.after_the_fit import predictions_of, residuals_of, slope_bounds_of
from lsq_fn.inference.many.batch import Batch
from lsq_fn.inference.many.listing import overview, whole_table
from lsq_fn.inference.printing import counted, pretty

K = TypeVar("K")
Outcome: TypeAlias = Result[Fit, LsqError]


class _Statistic:
    """A property of `Fits`: the array of the statistic that has the same name in `Fit`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.__doc__ = f"`Fit.{name}` for each key, as a read-only array; NaN where it is undefined."

    def __get__(self, fits: "Fits[Any] | None", owner: type | None = None) -> Floats:
        if fits is None:  # it was looked up on the class, as `help` does
            return self  # type: ignore[return-value]
        return fits._shaped(fits._batch.statistic(self.name))


@dataclass(frozen=True, eq=False, repr=False)
class Fits(Mapping[K, Result[Fit, LsqError]]):
    """A fit for each key, or the reason why there is none. From `fit_by`, `fit_rolling` or `fit_along`.

    Each statistic is also an array, in the order of the keys, with NaN where it is undefined.

    >>> fits = fit_by(["a", "a", "b"], [1, 2, 1], [3, 5, 4]).unwrap()
    >>> fits.slope, fits["a"].unwrap(), type(fits["b"].failure()).__name__
    (array([ 2., nan]), <Fit y = 2x + 1, n=2>, 'TooFewPoints')
    """

    _batch: Batch[K]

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
        return self._shaped(self._batch.statistic("n"))

    @property
    def through_origin(self) -> bool:
        """Whether the lines were made to pass through (0, 0)."""
        return self._batch.through_origin

    def to_dict(self) -> dict[str, NDArray[np.float64 | np.int64]]:
        """An array for each name in `Fit.to_dict()`: for a data frame."""
        arrays = self._batch.statistics(FitDict.__annotations__)
        return {name: self._shaped(array) for name, array in arrays.items()}

    def residuals(self) -> Floats:
        """One for each input row, in the input's order; for a grid, in the shape of y.

        A row's residual is from its own group, its own series, or the window that ends at it. It is NaN if
        the row has a missing value, or there is no line.

        >>> fit_by(["a", "b", "a", "a"], [0, 0, 1, 2], [0, 9, 3, 0]).unwrap().residuals()
        array([-1., nan,  2., -1.])
        """
        return residuals_of(self._batch)

    def predict(self, x: Number | Column) -> Floats:
        """Each line's y at x, which is one number, or has a value for each key. NaN where there is none.

        If x has labels, they must be the keys, in order.

        >>> fits = fit_by(["a", "a", "b", "b"], [0, 1, 0, 1], [1, 3, 5, 4]).unwrap()
        >>> fits.predict(2), fits.predict([2, 10])
        (array([5., 3.]), array([ 5., -5.]))
        """
        return self._shaped(predictions_of(self._batch, x))

    def slope_interval(self, level: float = 0.95) -> Interval[Floats]:
        """The confidence interval of each slope, as two arrays; NaN where there is none."""
        lower, upper = slope_bounds_of(self._batch, level)
        return Interval(self._shaped(lower), self._shaped(upper))

    def _shaped(self, array: Array) -> Array:
        return array.reshape(self._batch.arranged.shape)

    # The mapping

    def __getitem__(self, key: K) -> Result[Fit, LsqError]:
        try:
            position = self._batch.arranged.keys.index(key)
        except ValueError:
            raise KeyError(key) from None
        return self._batch.result_at(position)

    def __iter__(self) -> Iterator[K]:
        return iter(self._batch.arranged.keys)

    def __len__(self) -> int:
        return len(self._batch.arranged.keys)

    # `Mapping` would supply the next four, but by building each fit through `__getitem__`.

    def __contains__(self, key: object) -> bool:
        return key in self._batch.arranged.keys

    def values(self) -> ValuesView[Result[Fit, LsqError]]:
        """The fits, in the order of the keys."""
        return _Values(self)

    def items(self) -> ItemsView[K, Result[Fit, LsqError]]:
        """Each key with its fit."""
        return _Items(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        if len(self) != len(other):
            return False
        if isinstance(other, Fits):  # both are sorted by key
            return all(map(eq, self.items(), other.items()))
        return all(key in other and other[key] == result for key, result in self.items())

    # Printing

    def __str__(self) -> str:
        return overview(self._batch)

    def __repr__(self) -> str:
        return f"<Fits of {counted(len(self), 'key')}>"

    _repr_pretty_ = pretty


class _Values(ValuesView[Outcome]):
    _mapping: Fits[Any]

    def __iter__(self) -> Iterator[Outcome]:
        return self._mapping._batch.results()


class _Items(ItemsView[K, Outcome]):
    _mapping: Fits[K]

    def __iter__(self) -> Iterator[tuple[K, Outcome]]:
        return zip(self._mapping, self._mapping.values(), strict=True)


def table_of_fits(key_name: str, fits: Fits[K]) -> str:
    """A row for every key, with the reason where there is no line."""
    return whole_table(key_name, fits._batch)
