"""From the names in the options to the positions of columns."""

from collections.abc import Mapping

from lsq_fn.cli.messages import BadInput, listed, quoted, shell_word
from lsq_fn.cli.table.header import normalized
from lsq_fn.cli.table.layout import TableLayout

_MAX_LISTED = 100  # columns in a message
_MAX_REPEATS_LISTED = 10


def positions_of(layout: TableLayout, asked: Mapping[str, str | None]) -> dict[str, int]:
    """The column for each role, such as x. Roles with no name take the other columns, if just enough."""
    named = {role: _position(layout, name) for role, name in asked.items() if name is not None}
    unnamed = [role for role in asked if role not in named]
    if not unnamed:
        return named
    spare = [i for i in range(len(layout.names)) if i not in named.values()]
    if len(spare) > len(unnamed):
        spare = [i for i in spare if layout.names[i]]  # an index has no name
    if len(spare) != len(unnamed):
        raise BadInput(f"name the columns to fit with -x and -y; {_listing(layout)}")
    return named | dict(zip(unnamed, spare, strict=True))


def _position(layout: TableLayout, name: str) -> int:
    positions = range(len(layout.names))
    wanted = normalized(name)
    matches = (
        [i for i in positions if layout.names[i] == name]  # first, so that t and T can both be columns
        or [i for i in positions if normalized(layout.names[i]) == wanted]
        or [i for i in positions if f"column {i + 1}" == wanted]
    )
    if not matches:
        raise BadInput(f"there is no column {quoted(name)}; {_listing(layout)}")
    if len(matches) > 1:
        choices = " or ".join(shell_word(f"column {i + 1}") for i in matches[:_MAX_REPEATS_LISTED])
        raise BadInput(f"line {layout.skip}: {quoted(name)} is repeated; rename one, or ask for {choices}")
    return matches[0]


def _listing(layout: TableLayout) -> str:
    names = [quoted(layout.name(i)) for i in range(len(layout.names))]
    return f"the columns are {listed(names, _MAX_LISTED)}"
