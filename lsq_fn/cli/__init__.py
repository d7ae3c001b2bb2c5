"""The `lsq-fn` command. It offers `main`; `reading` shows how the other modules fit together."""

from lsq_fn.cli.command import main

__all__ = ["main"]
