"""The `lsq-fn` command. `reading` runs these stages, a block of text at a time:

    find the table      source, top, header, layout; then grid splits it, and rows sifts it
    settle notations    lexicon tells values from gaps; column chooses among those in notation
    convert             shapes groups the cells; numerals and dates make decimals; sums adds them up
    doubt               gap_codes, header_doubts, and summaries among the notables

Around them, `command` goes from `options` to a `report` and a `picture`, or to a `refusal`.
"""

from lsq_fn.cli.command import main

__all__ = ["main"]
