"""The reasons why data has no answer: the `Left` of Haskell's `Either LsqError a`."""


class LsqError(ValueError):
    """Why there is no answer. It is returned inside a `Failure`, and `.unwrap()` shows it as the cause.

    >>> isinstance(least_squares([]).failure(), LsqError)
    True
    """

    # Exceptions compare by identity, but two failures with the same message should be equal.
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
    """The reason why n points with no spread in x give no slope."""
    needed = 1 if through_origin else 2
    if n < needed:
        points = "1 usable point" if n == 1 else f"{n} usable points"
        return TooFewPoints(
            f"x and y have {points}, not counting missing values or zero weights; give at least {needed}"
        )
    constant = "every x is 0" if through_origin else "every x equals the first"
    return ConstantX(f"{constant}, so there is no slope; add a point at another x")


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
