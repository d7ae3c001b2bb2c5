"""What the command writes: text, JSON, or a picture."""

from lsq_fn.cli.output.json_report import as_json
from lsq_fn.cli.output.picture import draw
from lsq_fn.cli.output.text_report import as_text, what_was_read

__all__ = ["as_json", "as_text", "draw", "what_was_read"]
