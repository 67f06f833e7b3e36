"""Events that are delivered at once, on the thread that raises them."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    def __init__(self) -> None:
        # Replaced, never mutated, so that one thread may subscribe while another emits.
        self._listeners: tuple[Callable[P, object], ...] = ()

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners += (listener,)

    def disconnect(self, listener: Callable[P, object]) -> None:
        self._listeners = tuple(other for other in self._listeners if other != listener)

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)
