"""The reader's first stage: from a file to rows of cells. It knows nothing of what the cells mean.

source      a file or a pipe, as blocks of whole lines
syntax      delimiters, quotes and comments, for one row at a time
grid        a whole block, split at once by NumPy
splitting   every block as a grid, with the help of `csv` where the quotes are awkward
"""

from lsq_fn.cli.text.grid import CellGrid
from lsq_fn.cli.text.source import Source, TextBlock, is_piped, numbered_blocks, opened
from lsq_fn.cli.text.splitting import grids
from lsq_fn.cli.text.syntax import ALIGNED, COMMENT, SPACES, WIDE_SPACES, split_row, unquoted

__all__ = [
    "Source", "TextBlock", "opened", "is_piped", "numbered_blocks",
    "SPACES", "WIDE_SPACES", "ALIGNED", "COMMENT", "split_row", "unquoted",
    "CellGrid", "grids",
]  # fmt: skip
