"""What `curry` needs to know of a function, and what `help` should say of the result."""

from collections.abc import Callable
from functools import update_wrapper
from inspect import Parameter, cleandoc, signature
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


def arity_of(function: Callable[..., object]) -> int:
    """How many arguments a function waits for; raises `TypeError` unless it can be curried."""
    parameters = signature(function).parameters.values()
    # A default would make f(a, b) mean both "call it" and "wait for more".
    plain = all(p.kind <= p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters)
    if len(parameters) not in (2, 3) or not plain:
        raise TypeError(
            "curry takes a function of two or three positional parameters without defaults; "
            "for any other, use functools.partial"
        )
    return len(parameters)


def documented_as(function: Callable[..., object], curried: F) -> F:
    """Give a curried function its original's name and help, which says how to call it now."""
    update_wrapper(curried, function)
    original = signature(function)
    by_position = [p.replace(kind=Parameter.POSITIONAL_ONLY) for p in original.parameters.values()]
    vars(curried)["__signature__"] = original.replace(parameters=by_position)
    name, names = curried.__name__, original.parameters
    calls = f"{name}({')('.join(names)}) or {name}({', '.join(names)})"
    curried.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\nCurried, by position: {calls}.".lstrip()
    return curried
