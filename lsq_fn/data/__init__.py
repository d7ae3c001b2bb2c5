"""The data floor: from points and columns to exact sums."""
