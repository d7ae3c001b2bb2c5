"""Hypothesis strategies that favour ties, extremes and mixed kinds of number."""

from hypothesis import strategies as st

from lsq_fn import Point, moments_of_columns

floats = st.floats(allow_nan=False, allow_infinity=False)
moderate = st.floats(-1e6, 1e6).filter(lambda v: v == 0 or abs(v) > 1e-6)
small = st.integers(-3, 3)
numbers = st.one_of(
    floats,
    moderate,
    small,
    st.integers(-(2**70), 2**70),
    st.fractions(max_denominator=50),
    st.decimals(-1000, 1000, places=3),
)
weights = st.sampled_from([0, 1, 1.0, 0.5, 3]) | floats.map(abs)


def points_of(values, **sizes):
    return st.lists(st.builds(Point, values, values), **sizes)


clouds = st.one_of([points_of(values, max_size=12) for values in (numbers, floats, moderate, small)])


def columns(points):
    return [p.x for p in points], [p.y for p in points]


@st.composite
def weighted_clouds(draw):
    x, y = columns(draw(clouds))
    return x, y, draw(st.none() | st.lists(weights, min_size=len(x), max_size=len(x)))


moments = weighted_clouds().map(lambda c: moments_of_columns(c[0], c[1], weights=c[2]).unwrap())
