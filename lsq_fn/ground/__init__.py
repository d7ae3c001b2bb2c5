"""The ground floor: values and helpers that know nothing of data sets."""
