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
GROUPS = [(30_000, 300_000, "2 decimals"), (30_000, 10**6, "2 decimals"), (30_000, 300_000, "17 digits")]
# The same table as the command's, from sums: `groupby.apply` would be many times slower.
PANDAS_BY = """import sys, numpy, pandas, scipy.stats
t = pandas.read_csv(sys.argv[1])
s = t.assign(n=1, xx=t.x * t.x, xy=t.x * t.y, yy=t.y * t.y).groupby("g").sum()
sxx, sxy, syy = s.xx - s.x * s.x / s.n, s.xy - s.x * s.y / s.n, s.yy - s.y * s.y / s.n
slope = sxy / sxx
error = numpy.sqrt((syy - slope * sxy) / (s.n - 2) / sxx)
table = pandas.DataFrame({"n": s.n, "slope": slope, "error": error, "intercept": (s.y - slope * s.x) / s.n})
table["r2"], table["p"] = slope * sxy / syy, 2 * scipy.stats.t.sf(abs(slope / error), s.n - 2)
print(table.to_string())"""
# A child's peak memory starts from its parent's, so a small parent measures it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


def write(path, kind, rows, groups=0):
    rng, row = np.random.default_rng(rows), "{:.2f},{:.2f}\n" if kind == "2 decimals" else "{!r},{!r}\n"
    with path.open("w") as file:
        file.write("g,x,y\n" if groups else "x,y\n")
        for start in range(0, rows, 10**5):
            count = min(10**5, rows - start)
            x = rng.uniform(0, 1000, count) if kind == "2 decimals" else rng.normal(size=count)
            lines = map(row.format, x.tolist(), (2 * x + rng.normal(size=count)).tolist())
            if groups:
                lines = map("k{},{}".format, rng.integers(groups, size=count).tolist(), lines)
            file.writelines(lines)


def python(*arguments):
    """The seconds that a process takes, and what it prints. Like an installed program, it has bytecode."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


def peak_memory(arguments):
    _, printed = python("-c", PEAK, sys.executable, *arguments)
    return f"{int(printed) / 1e6:.0f} MB"


def beside(peer, ours):
    return f"{duration(peer)} ({int(100 * peer / ours) / 100:.2f}x)"


def report(files=FILES, rounds=5):
    """The least of several runs, taken in turns. A ratio is the peer's time over ours."""
    print_row("Rows", "Numbers", "`lsq-fn`", "Peak memory", "pandas script", "DuckDB", heading=True)
    with tempfile.TemporaryDirectory() as folder:
        for kind, rows in files:
            write(path := Path(folder, "data.csv"), kind, rows)
            laps = [[python(*program, path)[0] for program in PROGRAMS] for _ in range(rounds)]
            ours, *peers = map(min, zip(*laps, strict=True))
            peak = peak_memory([*PROGRAMS[0], path])
            print_row(f"{rows:,}", kind, duration(ours), peak, *(beside(peer, ours) for peer in peers))


def report_groups(files=GROUPS, rounds=5):
    """The same for --by."""
    print_row("Groups", "Rows", "Numbers", "`lsq-fn --by`", "Peak memory", "pandas script", heading=True)
    with tempfile.TemporaryDirectory() as folder:
        for groups, rows, kind in files:
            write(path := Path(folder, "data.csv"), kind, rows, groups)
            command = ["-m", "lsq_fn", path, "--by", "g"]
            laps = [(python(*command)[0], python("-c", PANDAS_BY, path)[0]) for _ in range(rounds)]
            ours, peer = map(min, zip(*laps, strict=True))
            cells = duration(ours), peak_memory(command), beside(peer, ours)
            print_row(f"{groups:,}", f"{rows:,}", kind, *cells)


if __name__ == "__main__":
    report()
    print()
    report_groups()
