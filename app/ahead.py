"""Work on other cores, for jobs that spend their time in numpy or a compressor."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_WAITING = 3


def worked_ahead(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int = 1,
    ready: Callable[[], None] | None = None,
) -> Iterator[Result]:
    """As `map`, with only a few results held at once. Each thread first calls `ready`."""
    begun: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads, initializer=ready) as pool:
        for item in items:
            begun.append(pool.submit(work, item))
            if len(begun) > threads + _WAITING:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
