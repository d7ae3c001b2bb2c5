"""Rows sorted by their keys, so that each group is a range of rows."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from lsq_fn.columns.arranging.arranged import Arranged, OwnedRows, if_given, read_observations
from lsq_fn.columns.arranging.key_columns import key_columns, rank_keys
from lsq_fn.columns.arranging.keys import GroupKeys
from lsq_fn.columns.arranging.sorting import sort_rows
from lsq_fn.columns.reading import Column, Missing, check_rows, pair_in_memory, require_policy
from lsq_fn.exact import Array, Floats, Ranges


@dataclass(frozen=True, eq=False)
class Groups(Arranged[Hashable]):
    """Each group owns its rows. The rows with a missing value have been left out, so none is skipped."""

    selections: Ranges
    input_rows: Array  # for each row that was kept, its position in the input
    input_length: int

    def owned_row_count(self) -> int:
        return self.selections.observations.y.size

    def owned_rows(self, block: slice) -> OwnedRows:
        starts, stops = self.selections.starts[block], self.selections.stops[block]
        rows = slice(starts[0], stops[-1]) if len(starts) else slice(0)
        owners = np.arange(len(starts)).repeat(stops - starts)
        observations = self.selections.observations
        return OwnedRows(observations.x[rows], observations.y[rows], None, owners)

    def in_input_order(self, values: Floats) -> Floats:
        reordered = np.full(self.input_length, np.nan)
        reordered[self.input_rows] = values
        return reordered


def by_key(
    keys: object, x: Column, y: Column, weights: Column | None, missing: Missing
) -> Arranged[Hashable]:
    """One selection for each distinct key, in ascending order. A key stays even if it has no usable row."""
    require_policy(missing)
    first_keys, *more_keys = key_columns("keys", keys)
    columns = pair_in_memory({"keys": first_keys, "x": x, "y": y, **if_given(weights=weights)})
    ranks = rank_keys("keys", columns["keys"], *more_keys)
    rows = check_rows({"keys": ranks.column, **read_observations(columns)}, missing)
    rows.require_no_negative_weight()

    groups = sort_rows(ranks.column.values, left_out=ranks.column.nulls)
    distinct_keys = GroupKeys(ranks.keys_at(groups.one_row_of_each()))
    order, borders = groups if rows.skipped is None else groups.without(rows.skipped)

    observations = rows.observations().map(lambda column: column.take(order))
    selections = Ranges(observations, None, borders[:-1], borders[1:])
    return Groups(distinct_keys, (len(distinct_keys),), selections, order, len(ranks.column.values))
