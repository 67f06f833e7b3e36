"""How long work reports how far it has come, and learns that it should stop."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, float], None]
"""Called with what is being done and the share finished, 0 to 1. It raises `Cancelled` to stop the work."""


def silent(label: str, share: float) -> None:
    """The `Progress` of work that nobody watches."""


def tracked(items: Collection[T], label: str, progress: Progress) -> Iterator[T]:
    """Yield `items`, reporting before each."""
    for done, item in enumerate(items):
        progress(label, done / len(items))
        yield item
