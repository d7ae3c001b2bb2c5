"""The fit and what was read, as one JSON object. What is undefined or infinite is null."""

import json
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import isfinite, isnan

from lsq_fn.cli.progress import MISSING_VALUES
from lsq_fn.cli.reading import Reading
from lsq_fn.inference import Fit, error_bar_statistics


def as_json(reading: Reading) -> str:
    """The keys are listed in docs/command.md."""
    if reading.by_name is None:
        result = _of_one_fit(reading.fits[""].unwrap(), reading.has_error_bars)
    else:
        result = {"by": reading.by_name, "groups": list(_of_groups(reading))}
    dropped = reading.left_out.get(MISSING_VALUES)
    result["dropped"] = dropped.rows if dropped else 0
    if reading.time_scale:
        result["x_unit"] = reading.time_scale.dated
    if reading.x_extent and reading.y_extent:
        result["x_range"] = [_as_float(reading.x_as_fitted(bound.value)) for bound in reading.x_extent]
        result["y_range"] = [_as_float(bound.value) for bound in reading.y_extent]
    result["lines"] = reading.lines
    result["left_out"] = {reason: tally._asdict() for reason, tally in reading.left_out.items()}
    result["notation"] = reading.notations
    return json.dumps(result, allow_nan=False)


def _of_one_fit(fit: Fit, has_error_bars: bool) -> dict[str, object]:
    result = _finite_values(fit.to_dict())
    result["slope_interval"] = fit.slope_interval().map(_finite_list).value_or(None)
    return result | _of_error_bars(fit) if has_error_bars else result


def _of_groups(reading: Reading) -> Iterator[dict[str, object]]:
    """The same for each group, but from arrays, which is far faster than from one `Fit` at a time."""
    fits = reading.fits
    columns = {name: array.tolist() for name, array in fits.to_dict().items()}
    intervals = zip(*(bounds.tolist() for bounds in fits.slope_interval()), strict=True)
    for key, interval, *values in zip(fits, intervals, *columns.values(), strict=True):
        numbers = dict(zip(columns, values, strict=True))
        if isnan(numbers["slope"]):
            yield {"key": key, "n": numbers["n"], "error": str(fits[key].failure())}
            continue
        numbers["df"] = int(numbers["df"])  # the array has floats, for the sake of NaN
        group = {"key": key, **_finite_values(numbers)}
        group["slope_interval"] = None if isnan(interval[0]) else _finite_list(interval)
        yield group | _of_error_bars(fits[key].unwrap()) if reading.has_error_bars else group


def _of_error_bars(fit: Fit) -> dict[str, object]:
    return _finite_values(error_bar_statistics(fit)._asdict())


def _finite_values(values: Mapping[str, object]) -> dict[str, object]:
    return dict(zip(values, _finite_list(values.values()), strict=True))


def _finite_list(values: Iterable[object]) -> list[object]:
    return [None if isinstance(value, float) and not isfinite(value) else value for value in values]


def _as_float(value: Fraction) -> float | None:
    try:
        return float(value)
    except OverflowError:
        return None
