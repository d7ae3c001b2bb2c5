"""How often the command stops on sound tables: the data sets that statsmodels and scikit-learn ship.

They are what the loaders give, and the other CSV files with a header among statsmodels' tests. Each is saved
by pandas, whole and as its first 12 rows. Some ordered pairs of its numeric columns are fitted from that
file, and again from a file of the two columns alone. To measure another release, put it first on PYTHONPATH.
"""

import io
import random
import re
import tempfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas
import sklearn.datasets
import statsmodels.datasets
from inputs import print_row

from lsq_fn.cli import main

SCIKIT_LEARN = ("iris", "wine", "breast_cancer", "diabetes", "linnerud", "digits")


def data_sets():
    for name, module in sorted(vars(statsmodels.datasets).items()):
        if hasattr(module, "load_pandas"):
            yield name, module.load_pandas().data
    for name in SCIKIT_LEARN:
        yield name, getattr(sklearn.datasets, f"load_{name}")(as_frame=True).frame


def files_of_tests():
    for path in sorted(Path(statsmodels.__file__).parent.glob("**/tests/**/*.csv")):
        with suppress(ValueError):
            frame = pandas.read_csv(path, nrows=2000).replace([np.inf, -np.inf], np.nan)
            if all(re.fullmatch(r"[A-Za-z][\w.]*", name) for name in frame.columns):
                yield path.stem, frame


def pairs_of(frame, most):
    """Only pairs that have a line."""
    numeric = frame.select_dtypes("number")
    pairs = list(permutations(numeric.columns[numeric.nunique() > 1], 2))
    chosen = random.Random(0).sample(pairs, min(most, len(pairs)))
    return [(x, y) for x, y in chosen if frame[[x, y]].dropna()[x].nunique() > 1]


def message_of(path, x, y):
    """Empty if the command gives a fit."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        main([str(path), "-x", x, "-y", y, "--json"])
    return errors.getvalue()


def runs(frames, most_pairs):
    """The data set, the pair and the message of each run."""
    with tempfile.TemporaryDirectory() as folder:
        whole, alone = Path(folder, "whole.csv"), Path(folder, "alone.csv")
        for name, full in frames:
            for frame in full, full.head(12):
                frame.to_csv(whole, index=False)
                for x, y in pairs_of(frame, most_pairs):
                    frame[[x, y]].to_csv(alone, index=False)
                    for path in whole, alone:
                        yield name, (x, y), message_of(path, x, y)


def report():
    print_row("Source", "Tables", "Runs", "Stops", "Share", "Where", heading=True)
    for source, frames, most_pairs in ("Data sets", data_sets(), 60), ("Files of tests", files_of_tests(), 8):
        results = list(runs(frames, most_pairs))
        stops = Counter(name for name, _, message in results if message)
        tables = len({name for name, _, _ in results})
        share = f"{stops.total() / len(results):.2%}"
        where = ", ".join(f"{name} {count}" for name, count in stops.most_common())
        print_row(source, str(tables), f"{len(results):,}", str(stops.total()), share, where)


if __name__ == "__main__":
    report()
