"""The Haskell notebook's unwritten ending: finding the best line by comparing lines' errors."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, count, groupby, islice

from returns.converters import result_to_maybe
from returns.maybe import Maybe, Nothing
from returns.result import Result

from lsq_fn.errors import LsqError
from lsq_fn.exact import ZERO, Ratio, approximate_root
from lsq_fn.geometry import Line, Point, exact_line, find_intercept_line
from lsq_fn.lines import through_pivot
from lsq_fn.moments import Data, Scatter, exact_mse, moments_of, scatter, squared_errors
from lsq_fn.pairs import distinct_pairs
from lsq_fn.plumbing import items_of
from lsq_fn.prelude import cat_maybes, curry, each, flow, uncurry


def pair_lines(points: Iterable[Point]) -> tuple[Line, ...]:
    """The line through each pair of at most 3,000 points, where there is one.

    Haskell: `pairLines :: [Point] -> [Line]`

    >>> print(*pair_lines([Point(0, 0), Point(1, 1), Point(1, 3)]), sep="; ")
    y = 1x + 0; y = 3x + 0
    """
    return flow(points, distinct_pairs, each(uncurry(find_intercept_line)), cat_maybes)


@curry
def best_line(points: Data, candidates: Iterable[Line]) -> Maybe[Line]:
    """The candidate of least exact error, the first on a tie; `Nothing` without points or candidates.

    Haskell: `bestLine :: [Point] -> [Line] -> Maybe Line`

    >>> best_line([Point(1, 2), Point(2, 3)])([Line(0, 2), Line(1, 1)])
    <Some: y = 1x + 1>
    """
    m = moments_of(points)
    if m.n == 0:
        return Nothing
    return Maybe.from_optional(min(items_of(candidates), key=partial(exact_mse, m), default=None))


def turns(cost: Callable[[Ratio], Ratio], first_step: Ratio) -> Iterator[Ratio]:
    """Slopes without end, from 0: try a step each way, keep the best of the three, and halve the step."""

    def turn(slope: Ratio, step: Ratio) -> Ratio:
        return min(slope, slope - step, slope + step, key=cost)

    return accumulate((first_step / 2**k for k in count()), turn, initial=ZERO)


def lowest(cost: Callable[[Ratio], Ratio], slope: Ratio) -> Ratio:
    """Where the turns are heading. Three costs fix a parabola, and so its lowest point."""
    left, middle, right = cost(slope - 1), cost(slope), cost(slope + 1)
    return slope + (left - right) / (2 * (left - 2 * middle + right))


def trail(s: Scatter[Ratio]) -> list[Result[Line, LsqError]]:
    """Thirty slopes about the centre, and their limit. No best line is steeper than the first step."""
    cost = partial(squared_errors, s)
    slopes = list(islice(turns(cost, first_step=approximate_root(s.syy / s.sxx)), 30))
    return [exact_line(*through_pivot(s, slope)) for slope, _ in groupby([*slopes, lowest(cost, slopes[-1])])]


def search_lines(data: Data) -> Result[tuple[Line, ...], LsqError]:
    """The trail of a search that turns the flat line about the centre, and ends at the least-squares line.

    Each line is better than the last.

    Haskell: `searchLines :: [Point] -> Either LsqError [Line]`

    >>> print(*search_lines([Point(0, 0), Point(2, 3)]).unwrap(), sep="; ")
    y = 0x + 1.5; y = 1.5x + 0
    """
    return scatter(moments_of(data)).map(trail).bind(_within_range)


def _within_range(lines: list[Result[Line, LsqError]]) -> Result[tuple[Line, ...], LsqError]:
    """The last line must fit in floats. Those on the way that do not are left out."""
    return lines[-1].map(lambda _: cat_maybes(map(result_to_maybe, lines)))
