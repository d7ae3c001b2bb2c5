"""The fit and what was read, as text or as JSON."""

import json
from collections.abc import Iterator, Mapping
from math import isfinite
from typing import TypeAlias

from returns.pipeline import is_successful
from returns.result import Result

from lsq_fn.cli.reading import Table
from lsq_fn.cli.rows import MISSING_VALUES
from lsq_fn.errors import LsqError
from lsq_fn.inference import Fit, printable, table, table_of_fits

Outcomes: TypeAlias = Mapping[str, Result[Fit, LsqError]]


def as_text(fits: Outcomes, read: Table) -> str:
    """A heading, the table of the fit or of the groups, and what was read."""
    names = {role: printable(name) for role, name in read.names.items()}
    heading = f"{names['y']} (y) on {names['x']}{f' ({read.clock})' if read.clock else ''} (x)"
    heading += f", weighted by {names['weights']}" if "weights" in names else ""
    if "by" in names:
        body = ["", table_of_fits(names["by"], fits)]
    else:
        fit = fits[""].unwrap()
        interval = fit.slope_interval().map(lambda ends: [_interval(ends.lower, ends.upper)])
        body = [table(fit, names["x"]), *interval.value_or([])]
    return "\n".join([heading, *body, "", *account(read)])


def _interval(lower: float, upper: float) -> str:
    """With digits enough to show the width."""
    digits = next((n for n in range(6, 17) if upper - lower >= abs(upper) * 10.0 ** (2 - n)), 17)
    return f"95% interval of the slope: {lower:.{digits}g} to {upper:.{digits}g}"


def account(read: Table) -> Iterator[str]:
    """The lines used, the rows left out, and the notations chosen."""
    if read.lines:
        yield "Read lines {} to {}".format(*read.lines)
    if read.row_names:
        yield "Read column 1 as: row names, which the header leaves out"
    for reason, (rows, line) in read.left_out.items():
        verb = "dropped" if reason == MISSING_VALUES else "left out"
        yield f"{rows} row{'s' * (rows != 1)} with {reason} {verb} ({'from ' * (rows > 1)}line {line})"
    for name, notation in read.notations.items():
        yield printable(f"Read {name} as: {notation}")


def as_json(fits: Outcomes, read: Table) -> str:
    """One object, with null for what is undefined or infinite."""
    if "by" in read.names:
        groups = [{"key": key, **_numbers(fit, read.groups[key].n)} for key, fit in fits.items()]
        result: dict[str, object] = {"by": read.names["by"], "groups": groups}
    else:
        result = _numbers(fits[""], read.groups[""].n)
    result["dropped"] = read.left_out.get(MISSING_VALUES, [0])[0]
    result |= {"x_unit": str(read.clock)} if read.clock else {}
    left_out = {reason: tally._asdict() for reason, tally in read.left_out.items()}
    result |= {"lines": read.lines, "left_out": left_out, "notation": read.notations}
    return json.dumps(result, allow_nan=False)


def _numbers(outcome: Result[Fit, LsqError], n: int) -> dict[str, object]:
    if not is_successful(outcome):
        return {"n": n, "error": str(outcome.failure())}
    fit = outcome.unwrap()
    ends = fit.slope_interval().map(lambda ends: [_finite(ends.lower), _finite(ends.upper)]).value_or(None)
    return {name: _finite(value) for name, value in fit.to_dict().items()} | {"slope_interval": ends}


def _finite(value: object) -> object:
    return None if isinstance(value, float) and not isfinite(value) else value
