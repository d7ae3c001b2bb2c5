"""The least-squares line from exact sums, rounded once.

Fit two columns. The lack of an answer is a value, so a fit comes inside a `Result`:

>>> fit([1, 2, 3, 4], [2, 5, 5, 8]).map(lambda result: result.line)
<Success: y = 1.8x + 0.5>

Or work with points, one small function at a time:

>>> points = [Point(1, 1), Point(2, 3), Point(4, 4)]
>>> best_line(points)(pair_lines(points))
<Some: y = 1x + 0>

Every statistic comes from `Moments`, which add up exactly, in any order and on any machine:

>>> least_squares(moments_of(points[:1]) + moments_of(points[1:])) == least_squares(points)
True
"""

from lsq_fn.data.column import Column
from lsq_fn.data.dates import elapsed
from lsq_fn.data.fold import Data, moments_of, moments_of_columns
from lsq_fn.data.moments import Moments
from lsq_fn.data.sample import Sample, from_columns
from lsq_fn.data.windows import rolling
from lsq_fn.ground.errors import (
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
    OutOfRange,
    TooFewPoints,
)
from lsq_fn.ground.functional import cat_maybes, curry, uncurry
from lsq_fn.ground.geometry import (
    Line,
    Point,
    error_line_point,
    find_intercept_line,
    get_line_points,
    line_y_at_x,
    point_to_tuple,
    tuple_to_point,
)
from lsq_fn.ground.pairs import distinct_pairs, eq_pairs, get_combinations, nub_by
from lsq_fn.ground.rounding import rounded_sqrt
from lsq_fn.statistics.band import Interval
from lsq_fn.statistics.describe import correlation, dev, find_center, mean, mse
from lsq_fn.statistics.inference import Fit, fit, summarize
from lsq_fn.statistics.lines import deming, least_squares
from lsq_fn.statistics.robust import theil_sen
from lsq_fn.statistics.search import best_line, pair_lines, search_lines

__version__ = "0.1.0"

__all__ = [
    # The Haskell notebook
    "Point", "Line", "tuple_to_point", "point_to_tuple", "find_center", "line_y_at_x", "error_line_point",
    "mse", "find_intercept_line", "get_line_points", "get_combinations", "eq_pairs", "nub_by",
    # Its unwritten ending
    "distinct_pairs", "pair_lines", "best_line", "search_lines",
    # The Python notebook
    "mean", "dev", "correlation", "least_squares",
    # Tools for writing more
    "curry", "uncurry", "cat_maybes", "rounded_sqrt",
    # Columns and sums
    "Column", "Data", "Sample", "Moments", "from_columns", "moments_of", "moments_of_columns", "rolling",
    "elapsed",
    # Other lines
    "deming", "theil_sen",
    # Inference
    "Fit", "Interval", "fit", "summarize",
    # Errors
    "LsqError", "TooFewPoints", "ConstantX", "ConstantY", "NoUniqueLine", "OutOfRange", "LengthMismatch",
    "IndexMismatch", "MissingValue", "NotFinite", "NotNumeric", "BadShape", "BadWeight",
]  # fmt: skip
