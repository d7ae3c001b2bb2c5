"""How often the command stops on sound tables: the data sets that statsmodels and scikit-learn ship.

Each is saved by pandas, whole and as its first 12 rows. Up to 60 ordered pairs of its numeric columns are
fitted from that file, and again from a file of the two columns alone. To measure another release, put it
first on PYTHONPATH.
"""

import io
import random
import tempfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from itertools import permutations
from pathlib import Path

import sklearn.datasets
import statsmodels.datasets
from inputs import print_row

from lsq_fn.cli import main

PAIRS = 60
SCIKIT_LEARN = ("iris", "wine", "breast_cancer", "diabetes", "linnerud", "digits")


def data_sets():
    for name, module in sorted(vars(statsmodels.datasets).items()):
        if hasattr(module, "load_pandas"):
            yield name, module.load_pandas().data
    for name in SCIKIT_LEARN:
        yield name, getattr(sklearn.datasets, f"load_{name}")(as_frame=True).frame


def pairs_of(frame):
    """Only pairs that have a line."""
    numeric = frame.select_dtypes("number")
    pairs = list(permutations(numeric.columns[numeric.nunique() > 1], 2))
    chosen = random.Random(0).sample(pairs, min(PAIRS, len(pairs)))
    return [(x, y) for x, y in chosen if frame[[x, y]].dropna()[x].nunique() > 1]


def message_of(path, x, y):
    """Empty if the command gives a fit."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        main([str(path), "-x", x, "-y", y, "--json"])
    return errors.getvalue()


def runs():
    """The data set, the pair and the message of each run."""
    with tempfile.TemporaryDirectory() as folder:
        whole, alone = Path(folder, "whole.csv"), Path(folder, "alone.csv")
        for name, full in data_sets():
            for frame in full, full.head(12):
                frame.to_csv(whole, index=False)
                for x, y in pairs_of(frame):
                    frame[[x, y]].to_csv(alone, index=False)
                    for path in whole, alone:
                        yield name, (x, y), message_of(path, x, y)


def report():
    results = list(runs())
    stops = Counter(name for name, _, message in results if message)
    print_row("Data sets", "Runs", "Stops", "Share", "Where", heading=True)
    data_set_count = len({name for name, _, _ in results})
    share = f"{stops.total() / len(results):.2%}"
    where = ", ".join(f"{name} {count}" for name, count in stops.most_common())
    print_row(str(data_set_count), f"{len(results):,}", str(stops.total()), share, where)


if __name__ == "__main__":
    report()
