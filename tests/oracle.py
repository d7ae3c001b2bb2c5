"""The textbook formulas in `Fraction`, by two passes over the points. Shares no code with the library."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations
from statistics import median

import numpy as np


def fractions(column):
    return [Fraction(v) for v in (column.tolist() if isinstance(column, np.ndarray) else column)]


def nearest(value):
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def root(value, digits=1200):
    with localcontext(prec=digits):
        return Fraction((Decimal(value.numerator) / Decimal(value.denominator)).sqrt())


def nearest_root(value):
    return nearest(root(value))


def over_root(value, square):
    """value / √square; None for 0 / 0."""
    size = nearest_root(value * value / square) if square else math.inf if value else None
    return -size if value < 0 else size


def sums(x, y, weights=None):
    """n, Σw, Σwx, Σwy, Σwx², Σwxy, Σwy²."""
    x, y = fractions(x), fractions(y)
    rows = [
        row
        for row in zip([1] * len(x) if weights is None else fractions(weights), x, y, strict=True)
        if row[0]
    ]
    powers = (0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)
    return len(rows), *(sum(w * a**i * b**j for w, a, b in rows) for i, j in powers)


def sums_in(moments):
    m = moments
    return m.n, m.weight, m.sum_x, m.sum_y, m.sum_xx, m.sum_xy, m.sum_yy


@dataclass
class Regression:
    slope: Fraction
    intercept: Fraction
    sxx: Fraction
    sxy: Fraction
    syy: Fraction
    rss: Fraction
    df: int
    center_x: Fraction
    weight: Fraction


def regression(x, y, weights=None, through_origin=False):
    """None where there is no slope."""
    x, y = fractions(x), fractions(y)
    w = [Fraction(1)] * len(x) if weights is None else fractions(weights)
    if not any(w):
        return None

    def total(values):
        return sum(weight * value for weight, value in zip(w, values, strict=True))

    cx, cy = (0, 0) if through_origin else (total(x) / sum(w), total(y) / sum(w))
    sxx, syy = total((a - cx) ** 2 for a in x), total((b - cy) ** 2 for b in y)
    sxy = total((a - cx) * (b - cy) for a, b in zip(x, y, strict=True))
    if sxx == 0:
        return None
    slope = sxy / sxx
    intercept = cy - slope * cx
    rss = total((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True))
    df = sum(map(bool, w)) - (1 if through_origin else 2)
    return Regression(slope, intercept, sxx, sxy, syy, rss, df, cx, sum(w))


def theil_sen(x, y):
    """(intercept, slope), or None."""
    points = list(zip(fractions(x), fractions(y), strict=True))
    slopes = [(d - b) / (c - a) for (a, b), (c, d) in combinations(points, 2) if a != c]
    if not slopes:
        return None
    slope = median(slopes)
    return median(b - slope * a for a, b in points), slope
