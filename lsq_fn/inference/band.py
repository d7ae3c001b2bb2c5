"""The band of uncertainty around a fitted line, read from x to y and from y to x."""

from dataclasses import dataclass

from lsq_fn.exact import B, Ratio
from lsq_fn.inference.formulas import Formulas


def either_side(middle: B, multiple: Ratio, variance: B) -> tuple[B, B]:
    """An interval's two bounds: so many standard errors from its middle."""

    def bounds(error: B) -> tuple[B, B]:
        reach = multiple * error
        return middle - reach, middle + reach

    return variance.at_root(bounds)


@dataclass(frozen=True, slots=True)
class Band:
    """t standard errors to each side of a line. `weight`, where given, is that of one new reading."""

    f: Formulas[Ratio]
    t: Ratio

    def of_slope(self) -> tuple[Ratio, Ratio]:
        return either_side(self.f.slope, self.t, self.f.slope_variance)

    def of_height(self, x: B, weight: B | Ratio | None = None) -> tuple[B, B]:
        f, run = self.f, x - self.f.s.x
        height = f.s.y + f.slope * run
        if not f.variance:
            return height, height
        return either_side(height, self.t, self._at_pivot(weight) + f.slope_variance * run**2)

    @property
    def margin(self) -> Ratio:
        """Positive where the slope's interval leaves out 0, so that the band crosses each y only once."""
        return self.f.slope**2 - self.t**2 * self.f.slope_variance

    def of_x(self, y: B, weight: B | Ratio) -> tuple[B, B]:
        """Fieller's interval: the roots of (rise - slope * run)² = t² (at_pivot + slope_variance * run²)."""
        f, margin, rise = self.f, self.margin, y - self.f.s.y
        middle = f.s.x + f.slope / margin * rise
        if not f.variance:
            return middle, middle
        spread = self._at_pivot(weight) * margin + f.slope_variance * rise**2
        return either_side(middle, self.t / margin, spread)

    def _at_pivot(self, weight: B | Ratio | None) -> B | Ratio:
        return self.f.pivot_variance if weight is None else self.f.pivot_variance + self.f.variance / weight
