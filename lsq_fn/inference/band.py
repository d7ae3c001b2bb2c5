"""The band of uncertainty around a fitted line, read from x to y and from y to x."""

from dataclasses import dataclass

from lsq_fn.exact import EitherSide, Exact, Ratio, Results
from lsq_fn.inference.formulas import Formulas


@dataclass(frozen=True, slots=True)
class Band:
    """t standard errors to each side of a line. `weight`, where given, is that of one new reading."""

    f: Formulas[Ratio]
    t: Ratio

    def of_slope(self) -> Results[Ratio]:
        return EitherSide(self.f.slope, self.t, self.f.slope_variance)

    def of_height(self, x: Exact, weight: Exact | Ratio | None = None) -> Results[Exact]:
        f, run = self.f, x - self.f.s.x
        height = f.s.y + f.slope * run
        if not f.variance:
            return height, height
        return EitherSide(height, self.t, self._at_pivot(weight) + f.slope_variance * run**2)

    @property
    def margin(self) -> Ratio:
        """Positive where the slope's interval leaves out 0, so that the band crosses each y only once."""
        return self.f.slope**2 - self.t**2 * self.f.slope_variance

    def of_x(self, y: Exact, weight: Exact | Ratio) -> Results[Exact]:
        """Fieller's interval: the roots of (rise - slope * run)² = t² (at_pivot + slope_variance * run²)."""
        f, margin, rise = self.f, self.margin, y - self.f.s.y
        middle = f.s.x + f.slope / margin * rise
        if not f.variance:
            return middle, middle
        spread = self._at_pivot(weight) * margin + f.slope_variance * rise**2
        return EitherSide(middle, self.t / margin, spread)

    def _at_pivot(self, weight: Exact | Ratio | None) -> Exact | Ratio:
        return self.f.pivot_variance if weight is None else self.f.pivot_variance + self.f.variance / weight
