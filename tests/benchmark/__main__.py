"""Print the tables of docs/accuracy-and-speed.md:  python tests/benchmark [SECTION [ROWS]]"""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

SECTIONS = {
    "accuracy": "Correct digits",
    "speed": "Beside the peers",
    "avx2": "Beside the peers, with AVX2 only",
    "command": "The command",
    "groups": "The command, with many groups",
    "stops": "Needless stops",
    "shapes": "Shapes of many lines",
    "cube": "A cube with missing values",
    "growth": "Growth",
    "kinds": "Kinds of data",
    "functions": "Other functions",
}
BLAS_SETTINGS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def run_here(section, rows):
    sys.path.append(str(Path(__file__).parent.parent))  # for the oracle
    import scale
    import speed
    from threadpoolctl import threadpool_info

    if section in ("speed", "avx2"):
        kernels = {pool.get("architecture") for pool in threadpool_info()} - {None}
        print(f"OpenBLAS kernel: {', '.join(kernels)}.\n")
        speed.report("`fit`, arrays linregress" if section == "avx2" else rows)
    elif section in ("accuracy", "command"):
        import_module(section).report()
    elif section == "groups":
        import_module("command").report_groups()
    elif section == "stops":
        import_module("needless_stops").report()
    else:
        getattr(scale, section)()


def run_in_fresh_processes(sections, rows):
    """OpenBLAS reads its settings once, on import."""
    packages = ("numpy", "scipy", "pandas", "polars", "duckdb", "scikit-learn", "statsmodels", "returns")
    print(f"Python {platform.python_version()};", ", ".join(f"{name} {version(name)}" for name in packages))
    for section in sections:
        print(f"\n### {SECTIONS[section]}\n", flush=True)
        environment = {name: value for name, value in os.environ.items() if name not in BLAS_SETTINGS}
        if section == "avx2":
            environment["OPENBLAS_CORETYPE"] = "Haswell"
        subprocess.run([sys.executable, __file__, section, rows, "--here"], env=environment, check=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("section", nargs="?", choices=SECTIONS)
parser.add_argument(
    "rows", nargs="?", default="", help="only the speed rows whose call or peer has this text"
)
parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
options = parser.parse_args()
if options.here:
    run_here(options.section, options.rows)
else:
    run_in_fresh_processes([options.section] if options.section else SECTIONS, options.rows)
