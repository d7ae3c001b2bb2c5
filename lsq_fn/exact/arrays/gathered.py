"""`Gathered`: an exact column as an input of a formula, such as each row's own group's slope."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lsq_fn.exact.arrays.bounded import Bounded
from lsq_fn.exact.arrays.factor import Factor
from lsq_fn.exact.arrays.machine import Indices
from lsq_fn.exact.arrays.quotient import Quotient, as_quotient
from lsq_fn.exact.scalars import Ratio


@dataclass(frozen=True, slots=True)
class Gathered:
    """The column whose row i is `values[positions[i]]`. A single `Ratio` is the value at every position.

    The entries at these positions must be finite. The others may be infinite or undefined.
    """

    values: Quotient | Ratio
    positions: Indices

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, rows: slice | Indices) -> "Gathered":
        return Gathered(self.values, self.positions[rows])

    def bounded(self) -> Bounded:
        """The rows to about 100 bits. The values are approximated only once, however often this is called."""
        return as_quotient(self.values).bounded.take(self.positions)

    def quotient(self, taken: dict[tuple[Factor, bytes], Factor]) -> Quotient:
        """The rows, exactly.

        The columns of one formula share `taken`, the factors gathered so far and their positions. So a slope
        and an intercept that had a denominator in common still have it, which keeps their sum short.
        """
        positions_key = self.positions.astype(np.intp, copy=False).tobytes()

        def take(factor: Factor) -> Factor:
            return taken.setdefault((factor, positions_key), factor.take(self.positions))

        return as_quotient(self.values).with_factors(take)

    def ratios(self) -> dict[int, Ratio]:
        """The exact value at each position that occurs."""
        distinct = np.unique(self.positions)
        values = as_quotient(self.values).with_factors(partial(Factor.take, positions=distinct))
        entries = values.entries(np.ones(len(distinct), bool))
        return dict(zip(distinct.tolist(), entries, strict=True))
