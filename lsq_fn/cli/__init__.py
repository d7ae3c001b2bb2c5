"""The `lsq-fn` command: `command` goes from `options`, through `reading`, to `output/`.

The reader takes a block of text at a time, so that memory does not grow with the file. It has four stages,
each of which imports only from those listed above it:

    text/     from a file to rows of cells
    cells/    from cells to exact numbers; the notations of numbers and dates
    table/    where the table is, and which of its rows are data
    checks/   signs that the file does not mean what it seems to

`plan` looks at the top of the file. `progress` holds all that is gathered, as one frozen value, and its
`step` adds a block. So `reading` is `reduce(step, blocks, start)`, followed by the checks.
"""

from lsq_fn.cli.command import main

__all__ = ["main"]
