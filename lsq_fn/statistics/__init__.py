"""The statistics floor: textbook formulas over exact sums, rounded once."""
