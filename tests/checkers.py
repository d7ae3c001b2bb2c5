"""Run a type checker on a file, as a user would."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
MYPY_SETTINGS = """[mypy]
strict = True
{plugin}
[mypy-pandas.*,dask.*,scipy.*]
ignore_missing_imports = True
follow_imports = skip
"""


def _output(*arguments):
    return subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")


def mypy_errors(path, scratch, plugin):
    """(line, message) for each error."""
    settings = scratch / f"mypy-{plugin}.ini"
    settings.write_text(MYPY_SETTINGS.format(plugin="plugins = returns.contrib.mypy.returns_plugin" * plugin))
    run = _output(
        "mypy", "--config-file", settings, "--cache-dir", settings.with_suffix(""), "-O", "json", path
    )
    assert run.returncode in (0, 1), run.stdout + run.stderr
    found = map(json.loads, run.stdout.split("\n")[:-1] if run.returncode else [])
    return [(error["line"], error["message"]) for error in found if error["severity"] == "error"]


def pyright_errors(path):
    report = json.loads(_output("pyright", "--outputjson", "--pythonpath", sys.executable, path).stdout)
    errors = [error for error in report["generalDiagnostics"] if error["severity"] == "error"]
    return [(error["range"]["start"]["line"] + 1, error["message"]) for error in errors]
