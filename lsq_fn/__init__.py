"""The least-squares line, as small typed functions that compose into pipelines.

When there is no answer, a function gives `Nothing` or a `Failure`:

>>> points = [Point(1, 1), Point(2, 3), Point(4, 4)]
>>> flow(points, pair_lines, best_line(points)), find_center([])
(<Some: y = 1x + 0>, <Nothing>)

`fit` takes two columns, and gives the line with its statistics:

>>> fit([1, 2, 3, 4], [2, 5, 5, 8]).map(lambda result: result.line)
<Success: y = 1.8x + 0.5>

Every statistic comes from `Moments`, which add up exactly, in any order and on any machine:

>>> least_squares(moments_of(points[:1]) + moments_of(points[1:])) == least_squares(points)
True
"""

from lsq_fn.columns import Column, Missing, Sample, elapsed, from_columns
from lsq_fn.describe import correlation, dev, find_center, mean, mse
from lsq_fn.errors import (
    BadKey,
    BadRecord,
    BadShape,
    BadWeight,
    ConstantX,
    ConstantY,
    IndexMismatch,
    LengthMismatch,
    LsqError,
    MissingValue,
    NotFinite,
    NotNumeric,
    NoUniqueLine,
    OutOfOrder,
    OutOfRange,
    TooFewPoints,
)
from lsq_fn.exact import Number, rounded_sqrt
from lsq_fn.fold import Fold, fold_map
from lsq_fn.geometry import (
    Line,
    Point,
    error_line_point,
    exact_line,
    find_intercept_line,
    get_line_points,
    line_y_at_x,
    point_to_tuple,
    tuple_to_point,
)
from lsq_fn.inference import (
    Fit,
    Fits,
    Interval,
    fit,
    fit_along,
    fit_by,
    fit_rolling,
    predict,
    residuals,
    summarize,
    theil_sen_interval,
)
from lsq_fn.lines import deming, least_squares, theil_sen
from lsq_fn.moments import Data, Moments, moments_of, moments_of_columns, rolling
from lsq_fn.pairs import distinct_pairs, eq_pairs, get_combinations, nub_by
from lsq_fn.prelude import cat_maybes, curry, each, flow, pipe, traverse, uncurry
from lsq_fn.search import best_line, pair_lines, search_lines

__version__ = "0.3.0"

__all__ = [
    # The Haskell notebook
    "Point", "Line", "tuple_to_point", "point_to_tuple", "find_center", "line_y_at_x", "error_line_point",
    "mse", "find_intercept_line", "get_line_points", "get_combinations", "eq_pairs", "nub_by",
    # Its unwritten ending
    "distinct_pairs", "pair_lines", "best_line", "search_lines",
    # The Python notebook
    "mean", "dev", "correlation", "least_squares",
    # Pipelines
    "flow", "pipe", "curry", "uncurry", "each", "cat_maybes", "traverse",
    # Tools for writing more
    "Number", "Fold", "fold_map", "exact_line", "rounded_sqrt",
    # Columns and sums
    "Column", "Missing", "Data", "Sample", "Moments", "from_columns", "moments_of", "moments_of_columns",
    "rolling", "elapsed",
    # Other lines, and any line on columns
    "deming", "theil_sen", "predict", "residuals",
    # Inference
    "Fit", "Interval", "fit", "summarize", "theil_sen_interval",
    # Many lines at once
    "Fits", "fit_by", "fit_rolling", "fit_along",
    # Errors
    "LsqError", "TooFewPoints", "ConstantX", "ConstantY", "NoUniqueLine", "OutOfRange", "LengthMismatch",
    "IndexMismatch", "MissingValue", "NotFinite", "NotNumeric", "BadShape", "BadWeight", "BadKey",
    "OutOfOrder", "BadRecord",
]  # fmt: skip
