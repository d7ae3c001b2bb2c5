"""What `curry` needs to know of a function, and what `help` should say of the result."""

from collections.abc import Callable
from functools import update_wrapper
from inspect import Parameter, cleandoc, signature
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


def arity_of(function: Callable[..., object]) -> int:
    """How many arguments a function takes; raises `TypeError` unless it can be curried."""
    parameters = signature(function).parameters.values()
    if len(parameters) not in (2, 3) or not all(map(_is_required_and_positional, parameters)):
        raise TypeError(
            "curry takes a function of two or three positional parameters without defaults; "
            "for any other, use functools.partial"
        )
    return len(parameters)


def _is_required_and_positional(parameter: Parameter) -> bool:
    """With a default, f(a, b) could mean either "call it" or "wait for more"."""
    is_positional = parameter.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    return is_positional and parameter.default is Parameter.empty


def documented_as(function: Callable[..., object], curried: F) -> F:
    """Give a curried function the name and the help of its original, and say there how to call it."""
    update_wrapper(curried, function)

    original = signature(function)
    by_position = [each.replace(kind=Parameter.POSITIONAL_ONLY) for each in original.parameters.values()]
    vars(curried)["__signature__"] = original.replace(parameters=by_position)

    one_at_a_time = curried.__name__ + "".join(f"({name})" for name in original.parameters)
    all_at_once = f"{curried.__name__}({', '.join(original.parameters)})"
    description = cleandoc(function.__doc__ or "")
    curried.__doc__ = f"{description}\n\nCurried, by position: {one_at_a_time} or {all_at_once}.".lstrip()
    return curried
