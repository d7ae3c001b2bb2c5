"""Columns from libraries that ship types. A checker must reject the lines marked wrong, and no others."""

from decimal import Decimal
from typing import assert_type

import numpy as np
import polars as pl
from returns.result import Result

import lsq_fn as lsq
from lsq_fn import Fit, LsqError

assert_type(lsq.fit(np.ones(3), pl.Series([1]), weights=[Decimal(1), None]), Result[Fit, LsqError])
assert_type(lsq.fit_by(pl.Series(["a"]), [1], [2]).unwrap()["a"], Result[Fit, LsqError])

lsq.fit(pl.col("x"), pl.Series([1]))  # wrong
