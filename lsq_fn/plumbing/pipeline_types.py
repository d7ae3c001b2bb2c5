"""The types of `flow` and `pipe`, for type checkers only.

Each step takes the type that the step before it gives. Python's types cannot say that of any number of
steps, so there is one overload for each number, up to eight.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar, overload

T0 = TypeVar("T0")
T1 = TypeVar("T1")
T2 = TypeVar("T2")
T3 = TypeVar("T3")
T4 = TypeVar("T4")
T5 = TypeVar("T5")
T6 = TypeVar("T6")
T7 = TypeVar("T7")
T8 = TypeVar("T8")


class Flow(Protocol):
    """The type of `value & step1 & step2 & ...`."""

    @overload
    def __call__(self, value: T0, step1: Callable[[T0], T1], /) -> T1: ...
    @overload
    def __call__(self, value: T0, step1: Callable[[T0], T1], step2: Callable[[T1], T2], /) -> T2: ...
    @overload
    def __call__(
        self, value: T0, step1: Callable[[T0], T1], step2: Callable[[T1], T2], step3: Callable[[T2], T3], /
    ) -> T3: ...
    @overload
    def __call__(
        self,
        value: T0,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        /,
    ) -> T4: ...
    @overload
    def __call__(
        self,
        value: T0,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        /,
    ) -> T5: ...
    @overload
    def __call__(
        self,
        value: T0,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        step6: Callable[[T5], T6],
        /,
    ) -> T6: ...
    @overload
    def __call__(
        self,
        value: T0,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        step6: Callable[[T5], T6],
        step7: Callable[[T6], T7],
        /,
    ) -> T7: ...
    @overload
    def __call__(
        self,
        value: T0,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        step6: Callable[[T5], T6],
        step7: Callable[[T6], T7],
        step8: Callable[[T7], T8],
        /,
    ) -> T8: ...


class Pipe(Protocol):
    """The type of `step1 >>> step2 >>> ...`."""

    @overload
    def __call__(self, step1: Callable[[T0], T1], /) -> Callable[[T0], T1]: ...
    @overload
    def __call__(self, step1: Callable[[T0], T1], step2: Callable[[T1], T2], /) -> Callable[[T0], T2]: ...
    @overload
    def __call__(
        self, step1: Callable[[T0], T1], step2: Callable[[T1], T2], step3: Callable[[T2], T3], /
    ) -> Callable[[T0], T3]: ...
    @overload
    def __call__(
        self,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        /,
    ) -> Callable[[T0], T4]: ...
    @overload
    def __call__(
        self,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        /,
    ) -> Callable[[T0], T5]: ...
    @overload
    def __call__(
        self,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        step6: Callable[[T5], T6],
        /,
    ) -> Callable[[T0], T6]: ...
    @overload
    def __call__(
        self,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        step6: Callable[[T5], T6],
        step7: Callable[[T6], T7],
        /,
    ) -> Callable[[T0], T7]: ...
    @overload
    def __call__(
        self,
        step1: Callable[[T0], T1],
        step2: Callable[[T1], T2],
        step3: Callable[[T2], T3],
        step4: Callable[[T3], T4],
        step5: Callable[[T4], T5],
        step6: Callable[[T5], T6],
        step7: Callable[[T6], T7],
        step8: Callable[[T7], T8],
        /,
    ) -> Callable[[T0], T8]: ...
