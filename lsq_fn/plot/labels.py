"""The labels of the axes. They are drawn as typed: a dollar sign does not start a formula."""

from typing import Any

from matplotlib.axis import Axis

from lsq_fn.inference import printable


def label_axis(axis: Axis, *, chosen: str | None, name: str = "", default: str, unit: str = "") -> None:
    """Use the first that exists: the chosen label, the column's name, the present label, the default."""
    if chosen is not None:
        text = chosen
    elif name or not axis.get_label_text():
        text = name or default
        if unit:
            text += f" ({unit})"
    else:
        return
    axis.set_label_text(text, parse_math=False, usetex=False)


def name_of(column: Any) -> str:
    """The name of a series, or of the one column of a frame; empty if there is none."""
    if type(column).__module__.startswith("dask.array"):  # its name is a hash
        return ""
    is_frame = len(getattr(column, "shape", ())) == 2 and hasattr(column, "columns")
    if is_frame:
        names = getattr(column, "column_names", column.columns)  # an Arrow table's `columns` are its data
        name = names[0]
    else:
        name = getattr(column, "name", None)
    return "" if name is None else printable(str(name))
