"""The reasons why data has no answer: the `Left` of Haskell's `Either LsqError a`."""


class LsqError(ValueError):
    """Why there is no answer: a value inside a `Failure`, and an exception so that `.unwrap()` shows it.

    >>> isinstance(least_squares([]).failure(), LsqError)
    True
    """

    # Equal by content, as a value should be.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, LsqError) and type(self) is type(other) and self.args == other.args

    def __hash__(self) -> int:
        return hash((type(self), self.args))


class TooFewPoints(LsqError):
    """There are fewer points than the answer needs."""


class ConstantX(LsqError):
    """Every x is the same; or, through the origin, every x is 0."""


class ConstantY(LsqError):
    """Every y is the same, so there is no correlation."""


class NoUniqueLine(LsqError):
    """The best line is vertical, or every direction fits equally well."""


class OutOfRange(LsqError):
    """A line's coefficient does not fit a float, or a number has too many digits."""


def no_slope(n: int, through_origin: bool = False) -> LsqError:
    """Why n points with no spread in x give no slope."""
    needed, same = (1, "is 0") if through_origin else (2, "equals the first")
    if n >= needed:
        return ConstantX(f"every x {same}, so there is no slope; add a point at another x")
    usable = f"{n} usable point{'s' * (n != 1)}, not counting gaps or zero weights"
    return TooFewPoints(f"x and y have {usable}; give at least {needed}")


# Faults in the input, which Haskell's types would mostly rule out


class LengthMismatch(LsqError):
    """The columns differ in length."""


class IndexMismatch(LsqError):
    """Two labelled columns, as from pandas or xarray, have different labels."""


class MissingValue(LsqError):
    """A column holds NaN, None or a null."""


class NotFinite(LsqError):
    """A number is infinite, or a `Point` or `Line` was given NaN."""


class NotNumeric(LsqError):
    """A value is of the wrong kind: text, a complex number, a quantity or a date where a number belongs."""


class BadShape(LsqError):
    """What was given is not one column."""


class BadWeight(LsqError):
    """A weight is negative, or a new reading's weight is not positive."""


class BadKey(LsqError):
    """The keys of groups cannot be sorted or hashed."""


class OutOfOrder(LsqError):
    """The times or numbers that windows run along do not ascend."""


class BadRecord(LsqError):
    """Stored sums are damaged, impossible, oversized or from a newer release."""
