"""Run a type checker on some files, as a user would."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
TYPED = ROOT / "tests" / "typed"
PLUGIN = "plugins = returns.contrib.mypy.returns_plugin"
MYPY_SETTINGS = """[mypy]
strict = True
follow_imports = silent
{plugin}

# A docstring's example may use the names that its module imports.
[mypy-lsq_fn.*]
implicit_reexport = True

# These libraries ship no types, or only some.
[mypy-pandas.*,dask.*,scipy.*,statsmodels.*,pyarrow.*,sklearn.*]
ignore_missing_imports = True
follow_imports = skip
"""


class Error(NamedTuple):
    file: str  # its name, without the folder
    line: int
    message: str


def _run(*arguments):
    return subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")


def mypy_errors(paths, scratch, plugin=False):
    settings = scratch / "mypy.ini"
    settings.write_text(MYPY_SETTINGS.format(plugin=PLUGIN if plugin else ""))
    run = _run("mypy", "--config-file", settings, "--cache-dir", scratch / "cache", "-O", "json", *paths)
    assert run.returncode in (0, 1), run.stdout + run.stderr
    reports = [json.loads(line) for line in run.stdout.splitlines() if line]
    return [
        Error(Path(report["file"]).name, report["line"], report["message"])
        for report in reports
        if report["severity"] == "error"
    ]


def pyright_errors(paths):
    run = _run("pyright", "--outputjson", "--pythonpath", sys.executable, *paths)
    return [
        Error(Path(report["file"]).name, report["range"]["start"]["line"] + 1, report["message"])
        for report in json.loads(run.stdout)["generalDiagnostics"]
        if report["severity"] == "error"
    ]


def assert_only_marked_lines_fail(path, errors, marks=("# wrong",)):
    """The checker rejected each line of the file that ends in one of these comments, and no other."""
    lines = enumerate(path.read_text("utf-8").splitlines(), 1)
    marked = {number for number, line in lines if line.endswith(marks)}
    found = [error for error in errors if error.file == path.name]
    unexpected = [error for error in found if error.line not in marked]
    accepted = marked - {error.line for error in found}
    assert not unexpected, unexpected
    assert not accepted, f"lines {sorted(accepted)} of {path.name} were accepted"


def with_source_lines(path, errors):
    """The errors in one file, each beside the line that it is about."""
    lines = path.read_text("utf-8").splitlines()
    return [(lines[error.line - 1].strip(), error.message) for error in errors if error.file == path.name]
