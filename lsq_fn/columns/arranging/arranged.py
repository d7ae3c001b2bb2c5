"""What groups, windows and grids have in common: a selection of rows for each key."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from lsq_fn.columns.reading import Chunk, FlatColumn, read_numbers
from lsq_fn.exact import Array, Floats, Mask, Selections

K = TypeVar("K")

_NO_ROWS = "these fits were made from sums, so they have no rows"


class OwnedRows(NamedTuple):
    """The rows that a block of selections owns, as flat arrays. Even in a skipped row, x and y are finite."""

    x: Array
    y: Array
    skipped: Mask | None
    owners: Array  # for each row, its selection's index within the block; ascending


@dataclass(frozen=True, eq=False)
class Arranged(ABC, Generic[K]):
    """A copy of the input, as one selection of rows for each key.

    A row may be in many selections, as with windows, but at most one of them *owns* it: the one whose
    line gives the row's residual. That is its group, its series, or the window that ends at it.
    """

    keys: Sequence[K]
    shape: tuple[int, ...]  # of an array that has an entry for each key
    selections: Selections
    # For each key, the index of its selection; None if the selections are in the order of the keys.
    selection_of_key: Array | None = field(default=None, kw_only=True)

    @abstractmethod
    def owned_row_count(self) -> int:
        """How many rows all the selections own."""

    @abstractmethod
    def owned_rows(self, block: slice) -> OwnedRows:
        """The rows that some consecutive selections own."""

    @abstractmethod
    def in_input_order(self, values: Floats) -> Floats:
        """From a value for each owned row, block after block, to one for each row of the input.

        A row that no selection owns gets NaN.
        """


@dataclass(frozen=True, eq=False)
class WithoutRows(Arranged[K]):
    """Selections of which only the sums are known, as when a file was summed while it was read."""

    def owned_row_count(self) -> int:
        raise TypeError(_NO_ROWS)

    def owned_rows(self, block: slice) -> OwnedRows:
        raise TypeError(_NO_ROWS)

    def in_input_order(self, values: Floats) -> Floats:
        raise TypeError(_NO_ROWS)


def without_rows(keys: Sequence[K], selections: Selections) -> Arranged[K]:
    """Keys, and the selections that they have in the same order."""
    return WithoutRows(keys, (len(keys),), selections)


def if_given(**columns: object) -> dict[str, object]:
    """Those of some optional columns that are not None."""
    return {name: column for name, column in columns.items() if column is not None}


def read_observations(columns: Mapping[str, FlatColumn]) -> Chunk:
    """Whichever of x, y and the weights are among the columns, each read in one piece."""
    return {name: read_numbers(name, columns[name]) for name in ("x", "y", "weights") if name in columns}
