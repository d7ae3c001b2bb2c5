"""The command as a whole process, beside a pandas script and DuckDB."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from inputs import duration, print_row

FILES = [("2 decimals", 150), ("2 decimals", 10**6), ("2 decimals", 10**7), ("17 digits", 10**6)]
PANDAS = """import sys, pandas, scipy.stats
table = pandas.read_csv(sys.argv[1])
print(scipy.stats.linregress(table.x, table.y))"""
DUCKDB = """import sys, duckdb
query = "select regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x) from read_csv(?)"
print(duckdb.execute(query, [sys.argv[1]]).fetchall())"""
PROGRAMS = [["-m", "lsq_fn"], ["-c", PANDAS], ["-c", DUCKDB]]
# A child's peak memory starts from its parent's, so a small parent measures it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


def write(path, kind, rows):
    rng, row = np.random.default_rng(rows), "{:.2f},{:.2f}\n" if kind == "2 decimals" else "{!r},{!r}\n"
    with path.open("w") as file:
        file.write("x,y\n")
        for start in range(0, rows, 10**5):
            count = min(10**5, rows - start)
            x = rng.uniform(0, 1000, count) if kind == "2 decimals" else rng.normal(size=count)
            file.writelines(map(row.format, x.tolist(), (2 * x + rng.normal(size=count)).tolist()))


def python(*arguments):
    """The seconds that a process takes, and what it prints. Like an installed program, it has bytecode."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


def report(files=FILES, rounds=5):
    """The least of several runs, taken in turns. A ratio is the peer's time over ours."""
    print_row("Rows", "Numbers", "`lsq-fn`", "Peak memory", "pandas script", "DuckDB", heading=True)
    with tempfile.TemporaryDirectory() as folder:
        for kind, rows in files:
            write(path := Path(folder, "data.csv"), kind, rows)
            laps = [[python(*program, path)[0] for program in PROGRAMS] for _ in range(rounds)]
            ours, *peers = map(min, zip(*laps, strict=True))
            peak = int(python("-c", PEAK, sys.executable, *PROGRAMS[0], path)[1])
            beside = (f"{duration(peer)} ({int(100 * peer / ours) / 100:.2f}x)" for peer in peers)
            print_row(f"{rows:,}", kind, duration(ours), f"{peak / 1e6:.0f} MB", *beside)


if __name__ == "__main__":
    report()
